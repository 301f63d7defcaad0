"""Shogi moves as text: reading USI and CSA notation, playing what is written, and saying why not."""

import re

from ruleatlas.games.board.shogi.laws import Law
from ruleatlas.games.board.shogi.moves import broken_law
from ruleatlas.games.board.shogi.pieces import (
    ARMIES,
    COLOURS,
    PROMOTED,
    SQUARE_NAMES,
    SQUARES,
    UNPROMOTED,
    owned,
    piece_name,
)
from ruleatlas.games.board.shogi.position import Move, Position, after

CSA_PIECES = dict(zip("FU KY KE GI KI KA HI TO NY NK NG UM RY OU".split(), ARMIES[0], strict=True))  # noqa: SIM905

_USI = re.compile(
    r"(?:(?P<piece>[GK]|\+?[PLNSBR])?(?P<origin>[1-9][a-i])[-x]?|(?P<dropped>[GK]|\+?[PLNSBR])\*)"
    r"(?P<target>[1-9][a-i])(?P<promotion>[+=])?",
    re.IGNORECASE | re.ASCII,
)
_CSA = re.compile(
    rf"(?P<side>[+-])(?P<origin>00|[1-9]{{2}})(?P<target>[1-9]{{2}})(?P<piece>{'|'.join(CSA_PIECES)})"
)

_FACTS = {
    Law.MOVEMENT: "{mover} cannot reach {goal}",
    Law.CLEAR_PATH: "{mover} is blocked on its way to {goal}",
    Law.CAPTURE: "{mover} cannot go to {goal}, which a piece of its own side holds",
    Law.PROMOTION: "{mover} cannot be promoted on going to {goal}",
    Law.IMMOBILE_PIECE: "{mover} could never move again from {goal}",
    Law.DROP: "{mover} cannot be dropped on {goal}, which is occupied",
    Law.TWO_PAWNS: "{colour} already has an unpromoted pawn on file {goal[0]}",
    Law.PAWN_DROP_MATE: "a pawn dropped on {goal} would give mate",
    Law.KING_SAFETY: "playing {mover} to {goal} would leave {colour} in check",
}


def usi(move: Move) -> str:
    start = f"{move.piece.upper()}*" if move.origin is None else SQUARE_NAMES[move.origin]
    return start + SQUARE_NAMES[move.target] + "+" * move.promotes


def numbered_square(digits: str) -> str:
    """The USI name of a square that Japanese notation gives as two digits: 76 is 7f."""
    return digits[0] + "abcdefghi"[int(digits[1]) - 1]


def play(position: Position, text: str) -> Position:
    """The position after a written move, or a refusal that cites the law broken."""
    move = _read(position, text.strip())
    law = broken_law(position, move)
    if law is None:
        return after(position, move)

    colour = COLOURS[position.turn]
    place = "in hand" if move.origin is None else f"on {SQUARE_NAMES[move.origin]}"
    mover = f"{colour}'s {piece_name(move.piece)} {place}"
    raise law.broken(_FACTS[law].format(mover=mover, colour=colour, goal=SQUARE_NAMES[move.target]))


def _read(position: Position, text: str) -> Move:
    if parts := _USI.fullmatch(text):
        spelled = (parts["piece"] or parts["dropped"] or "").upper()
        piece = PROMOTED[spelled[1]] if spelled.startswith("+") else spelled
        target, promotes = SQUARES[parts["target"].lower()], parts["promotion"] == "+"
        if parts["dropped"]:
            return _drop(position, piece, target, promotes)
        return _board_move(position, piece, SQUARES[parts["origin"].lower()], target, promotes)

    if parts := _CSA.fullmatch(text.upper()):
        return _read_csa(position, parts)
    raise Law.NOTATION.broken(f"{text!r} is not a shogi move")


def _read_csa(position: Position, parts: re.Match[str]) -> Move:
    """CSA names the side, and the piece as it stands after the move."""
    if "+-".index(parts["side"]) != position.turn:
        waiting, mover = COLOURS[1 - position.turn], COLOURS[position.turn]
        raise Law.OWN_PIECE.broken(f"{parts[0]} is a move by {waiting}, but it is {mover}'s turn")

    piece, target = CSA_PIECES[parts["piece"]], SQUARES[numbered_square(parts["target"])]
    if parts["origin"] == "00":
        return _drop(position, piece, target, promotes=False)

    origin = SQUARES[numbered_square(parts["origin"])]
    promotes = position.board[origin].upper() == UNPROMOTED.get(piece)
    return _board_move(position, UNPROMOTED[piece] if promotes else piece, origin, target, promotes)


def _board_move(position: Position, named: str, origin: int, target: int, promotes: bool) -> Move:
    piece = position.board[origin]
    if piece not in ARMIES[position.turn] or named not in ("", piece.upper()):
        missing = piece_name(named) if named else "piece"
        raise Law.OWN_PIECE.broken(f"{COLOURS[position.turn]} has no {missing} on {SQUARE_NAMES[origin]}")
    return Move(piece, origin, target, promotes)


def _drop(position: Position, named: str, target: int, promotes: bool) -> Move:
    piece = owned(UNPROMOTED.get(named, named), position.turn)
    if piece not in position.hands:
        raise Law.DROP.broken(f"{COLOURS[position.turn]} has no {piece_name(piece)} in hand")
    return Move(piece, None, target, promotes or named in UNPROMOTED)
