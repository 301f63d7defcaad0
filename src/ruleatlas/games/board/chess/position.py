"""A chess position, and what a move does to it."""

from typing import Annotated

from msgspec import Meta

from ruleatlas.core import Data
from ruleatlas.games.board.chess.pieces import AHEAD, GRID, KINGS, PAWNS, ROOKS, in_check
from ruleatlas.games.board.grid import EMPTY, moved, put
from ruleatlas.games.board.table import Side

Move = tuple[int, int, str]
"""Origin, target and the letter of the piece promoted to, if any. A castling king's target is its rook."""

ROOK_HOMES = {name[0].upper(): square for name, square in GRID.index.items() if name[1] == "1"}
ROOK_HOMES |= {name[0]: square for name, square in GRID.index.items() if name[1] == "8"}
"""The square of the rook that each castling right belongs to."""

_CASTLERS = KINGS + ROOKS
_RIGHT_AT = {square: right for right, square in ROOK_HOMES.items()}
_WITHOUT_RIGHTS = (str.maketrans("", "", "ABCDEFGH"), str.maketrans("", "", "abcdefgh"))


class Position(Data, gc=False):
    board: Annotated[str, Meta(pattern="^[.PNBRQKpnbrqk]{64}$", max_length=64)]
    """Rank 8 first, each rank from the a-file."""
    turn: Side
    castling: Annotated[str, Meta(pattern="^[A-H]{0,2}[a-h]{0,2}$", max_length=4)]
    """The files of the rooks that may still castle, White's in capitals and each side's kingside first."""
    en_passant: Annotated[str, Meta(pattern="^[a-h][36]$", max_length=2)] | None
    """Set only while the capture is legal."""
    quiet_plies: Annotated[int, Meta(ge=0, le=999_999)]
    move_number: Annotated[int, Meta(ge=1, le=9_999_999)]


def identity(position: Position) -> str:
    """All that must be equal for a position to count as repeated."""
    return f"{position.board}{'wb'[position.turn]}{position.castling}{position.en_passant or ''}"


def after(position: Position, move: Move) -> Position:
    """The position that a move leads to. Whether the move is legal is not asked here."""
    origin, target, _ = move
    turn, board, castling = position.turn, position.board, position.castling
    piece, victim = board[origin], board[target]
    en_passant, quiet_plies = None, 0

    if piece in PAWNS:
        board = board_after(position, move)
        if target - origin == 2 * AHEAD[turn]:
            en_passant = en_passant_square(board, 1 - turn, origin + AHEAD[turn])
    elif victim == ROOKS[turn]:
        board, quiet_plies = board_after(position, move), position.quiet_plies + 1
    else:
        board = moved(board, origin, target, piece)
        quiet_plies = position.quiet_plies + 1 if victim == EMPTY else 0

    if castling and (piece in _CASTLERS or victim in ROOKS):
        castling = _rights_after(castling, piece, origin, target)
    return Position(board, 1 - turn, castling, en_passant, quiet_plies, position.move_number + turn)


def _rights_after(castling: str, piece: str, origin: int, target: int) -> str:
    if piece in KINGS:
        castling = castling.translate(_WITHOUT_RIGHTS[piece.islower()])
    return castling.replace(_RIGHT_AT.get(origin, ""), "").replace(_RIGHT_AT.get(target, ""), "")


def board_after(position: Position, move: Move) -> str:
    origin, target, promotion = move
    board = position.board
    piece, victim = board[origin], board[target]

    if victim == EMPTY:
        if piece in PAWNS and (target - origin) % 8:
            board = put(board, target - AHEAD[position.turn], EMPTY)
    elif victim == ROOKS[position.turn]:
        king_to, rook_to = castled_squares(origin, target)
        cleared = put(put(board, origin, EMPTY), target, EMPTY)
        return put(put(cleared, king_to, piece), rook_to, victim)
    return moved(board, origin, target, promotion or piece)


def castled_squares(king: int, rook: int) -> tuple[int, int]:
    """Where the king and the rook end up."""
    a_file = king - GRID.file(king)
    return (a_file + 6, a_file + 5) if rook > king else (a_file + 2, a_file + 3)


def en_passant_square(board: str, captor: int, passed: int) -> str | None:
    """The name of the square that a pawn has just passed, if the other side can legally capture there."""
    victim, pawn = passed - AHEAD[captor], PAWNS[captor]
    for origin in (victim - 1, victim + 1):
        if board[origin] == pawn and GRID.rank(origin) == GRID.rank(victim):
            captured = moved(put(board, victim, EMPTY), origin, passed, pawn)
            if not in_check(captured, captor):
                return GRID.names[passed]
    return None
