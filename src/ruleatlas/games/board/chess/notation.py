"""Chess moves as text: reading UCI and algebraic notation, playing what is written, and saying why not."""

import re
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct

from ruleatlas.games.board.chess.laws import Law
from ruleatlas.games.board.chess.moves import MOVEMENT, castling_obstacle, castling_rooks, obstacle
from ruleatlas.games.board.chess.pieces import (
    ARMIES,
    COLOURS,
    GRID,
    KINGS,
    LAST_RANK,
    PAWNS,
    PIECE_NAMES,
    ROOKS,
    in_check,
    named,
    routes,
)
from ruleatlas.games.board.chess.position import Move, Position, after, castled_squares
from ruleatlas.games.board.grid import squares_of

_MOVE = re.compile(
    r"(?P<piece>[PNBRQKpnrqk])?(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<target>[a-h][1-8])"
    r"(?:[=/(]?(?P<promotion>[NBRQKPnbrqkp])\)?)?"
)
_COMMENT = re.compile(r"(?:[+#!?]|\s*e\.?p\.?)*$")
_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×–", "KQRBNPKQRBNPx-")
_CASTLES = {"O-O": "kingside", "OO": "kingside", "O-O-O": "queenside", "OOO": "queenside"}


class Written(Struct, frozen=True):
    """What the text of a move says, before any board is consulted."""

    piece: str
    """Empty if the move is given by its two squares alone."""
    origins: tuple[int, ...]
    """The squares that the text allows and from which the piece could reach the target."""
    target: int
    promotion: str
    start: str
    """What the text tells of the origin: a file, a rank, both or nothing."""


def uci(position: Position, move: Move, chess960: bool) -> str:
    origin, target, promotion = move
    if not chess960 and position.board[target] == ROOKS[position.turn]:
        target, _ = castled_squares(origin, target)
    return GRID.names[origin] + GRID.names[target] + promotion.lower()


def play(position: Position, text: str, chess960: bool) -> Position:
    """The position after a written move, or a refusal that cites the law broken."""
    board, turn = position.board, position.turn
    written = _read(text, turn)
    if isinstance(written, str):
        return _castle(position, written)

    piece, origins, target, promotion = written.piece, written.origins, written.target, written.promotion
    if not piece:
        piece = _piece_on(position, origins[0])
        if piece in KINGS and not promotion and (wing := _wing_meant(position, origins[0], target, chess960)):
            return _castle(position, wing)

    reached = None
    for origin in origins:
        if board[origin] == piece and obstacle(position, origin, target) is None:
            candidate = after(position, (origin, target, promotion))
            if in_check(candidate.board, turn):
                continue
            if reached is not None:
                raise Law.NOTATION.broken(f"{text} fits more than one {PIECE_NAMES[piece.upper()]}")
            reached = candidate

    if reached is None:
        _refuse(position, piece, written)
    if promotion or (piece in PAWNS and target in LAST_RANK[turn]):
        _check_promotion(text, promotion, due=piece in PAWNS and target in LAST_RANK[turn])
    return reached


@lru_cache(maxsize=8192)
def _read(text: str, seat: int) -> Written | str:
    """Take a move apart. For castling, give the wing."""
    bare = _COMMENT.sub("", text.strip().translate(_FIGURINES))
    if wing := _CASTLES.get(bare.upper().replace("0", "O")):
        return wing

    parts = _MOVE.fullmatch(bare) or _MOVE.fullmatch(bare.lower())
    if parts is None:
        raise Law.NOTATION.broken(f"{text!r} is not a chess move")

    own = str.lower if seat else str.upper
    target, promotion = GRID.index[parts["target"]], own(parts["promotion"] or "")
    file, rank = parts["file"] or "", parts["rank"] or ""
    if file and rank and not parts["piece"]:
        return Written("", (GRID.index[file + rank],), target, promotion, file + rank)

    piece = own(parts["piece"] or "P")
    start = (file or parts["target"][0]) + rank if piece in PAWNS else file + rank
    origins = (square for square, name in enumerate(GRID.names) if start in name)
    return Written(piece, tuple(o for o in origins if target in routes(piece, o)), target, promotion, start)


def _piece_on(position: Position, square: int) -> str:
    piece = position.board[square]
    if piece not in ARMIES[position.turn]:
        raise Law.OWN_PIECE.broken(f"{COLOURS[position.turn]} has no piece on {GRID.names[square]}")
    return piece


def _wing_meant(position: Position, king: int, target: int, chess960: bool) -> str | None:
    """Whether a king's move stands for castling: onto its own rook, or two squares along its back rank."""
    if GRID.rank(king, position.turn) or GRID.rank(target, position.turn):
        return None
    two_squares = not chess960 and GRID.file(king) == 4 and abs(target - king) == 2
    if two_squares or target in castling_rooks(position):
        return "kingside" if target > king else "queenside"
    return None


def _castle(position: Position, wing: str) -> Position:
    king, colour = position.board.find(KINGS[position.turn]), COLOURS[position.turn]
    rooks = [rook for rook in castling_rooks(position) if (rook > king) == (wing == "kingside")]
    if not rooks:
        raise Law.CASTLING_RIGHT.broken(f"{colour} no longer has the right to castle {wing}")

    if hindrance := castling_obstacle(position, king, rooks[0]):
        law, square = hindrance
        fault = "occupied" if law is Law.CASTLING_PATH else "attacked"
        raise law.broken(f"{colour} cannot castle {wing}: {GRID.names[square]} is {fault}")
    return after(position, (king, rooks[0], ""))


def _check_promotion(text: str, promotion: str, *, due: bool) -> None:
    if promotion and not due:
        raise Law.PROMOTION.broken(f"{text} does not bring a pawn to the last rank")
    if due and promotion.upper() not in ("Q", "R", "B", "N"):
        raise Law.PROMOTION.broken(f"{text} must name a queen, rook, bishop or knight for the pawn to become")


def _refuse(position: Position, piece: str, written: Written) -> NoReturn:
    """Explain a move that no piece can make, by the piece that comes nearest to making it."""
    target, goal = written.target, GRID.names[written.target]
    meant = [square for square in squares_of(position.board, piece) if written.start in GRID.names[square]]
    if not meant:
        where = f" on {_describe_start(written.start)}" if written.start else ""
        raise Law.OWN_PIECE.broken(f"{COLOURS[position.turn]} has no {PIECE_NAMES[piece.upper()]}{where}")

    hindrances = {origin: obstacle(position, origin, target) or Law.KING_SAFETY for origin in meant}
    farthest_first = [MOVEMENT[piece.upper()], Law.CLEAR_PATH, Law.CAPTURE, Law.EN_PASSANT, Law.KING_SAFETY]
    origin = max(meant, key=lambda square: farthest_first.index(hindrances[square]))

    mover, law = named(piece, origin), hindrances[origin]
    facts = {
        Law.CLEAR_PATH: f"{mover} is blocked on its way to {goal}",
        Law.CAPTURE: f"{mover} cannot go to {goal}, which a piece of its own side holds",
        Law.EN_PASSANT: f"{mover} has no legal capture en passant on {goal}",
        Law.KING_SAFETY: f"moving {mover} to {goal} would leave {COLOURS[position.turn]} in check",
    }
    raise law.broken(facts.get(law, f"{mover} cannot reach {goal}"))


def _describe_start(start: str) -> str:
    if start in GRID.index:
        return start
    return f"rank {start}" if start.isdigit() else f"the {start}-file"
