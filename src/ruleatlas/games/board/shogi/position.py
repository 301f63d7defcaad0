"""A shogi position, and what a move does to it."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from ruleatlas.core import Data
from ruleatlas.games.board.grid import EMPTY, moved, put
from ruleatlas.games.board.shogi.pieces import PROMOTED, UNPROMOTED
from ruleatlas.games.board.table import Side

HAND_ORDER = "RBGSNLPrbgsnlp"


class Position(Data):
    board: Annotated[str, Meta(pattern="^[.PLNSGBRTYMVHDKplnsgbrtymvhdk]{81}$", max_length=81)]
    """Rank a first, each rank from file 9."""
    turn: Side
    hands: Annotated[str, Meta(pattern="^R*B*G*S*N*L*P*r*b*g*s*n*l*p*$", max_length=38)]
    """One letter for each piece in hand, Black's in capitals."""
    move_number: Annotated[int, Meta(ge=1, le=9_999_999)]


class Move(NamedTuple):
    piece: str
    origin: int | None
    """None for a drop."""
    target: int
    promotes: bool = False


def identity(position: Position) -> str:
    """All that must be equal for a position to count as repeated."""
    return f"{position.board}{position.turn}{position.hands}"


def after(position: Position, move: Move) -> Position:
    """The position that a move leads to. Whether the move is legal is not asked here."""
    hands, victim = position.hands, position.board[move.target]
    if move.origin is None:
        hands = hands.replace(move.piece, "", 1)
    elif victim != EMPTY:
        hands = in_order(hands + UNPROMOTED.get(victim, victim).swapcase())
    return Position(board_after(position.board, move), 1 - position.turn, hands, position.move_number + 1)


def board_after(board: str, move: Move) -> str:
    piece, origin, target, promotes = move
    if origin is None:
        return put(board, target, piece)
    return moved(board, origin, target, PROMOTED[piece] if promotes else piece)


def in_order(hands: str) -> str:
    return "".join(sorted(hands, key=HAND_ORDER.index))
