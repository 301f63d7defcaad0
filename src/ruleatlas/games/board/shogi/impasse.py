"""Counting points when the kings have entered the enemy's camp and neither can be mated."""

from ruleatlas.games.board.shogi.pieces import ARMIES, KINGS, WHITE, ZONES, in_check
from ruleatlas.games.board.shogi.position import Position
from ruleatlas.games.board.shogi.setup import Handicap, pieces_given

ENOUGH_TO_DRAW = 24
ENOUGH_TO_WIN = {"declare_24": (31, 31), "declare_27": (28, 27)}
"""The points with which each seat wins by declaring."""

_ESCORT = 10
_WORTH = dict.fromkeys("RBDHrbdh", 5) | dict.fromkeys(KINGS, 0)


def has_entered(position: Position, seat: int) -> bool:
    """Whether the side's king is in the enemy's three ranks and out of check."""
    return position.board.find(KINGS[seat]) in ZONES[seat] and not in_check(position.board, seat)


def points(position: Position, seat: int, handicap: Handicap | None) -> int:
    given = pieces_given(handicap) if seat == WHITE else ""
    return _worth(position.board + position.hands + given, seat)


def declared_points(position: Position) -> int:
    """What the mover has to show in a declaration: nothing, unless the king and ten pieces have entered."""
    seat = position.turn
    zone = position.board[ZONES[seat].start : ZONES[seat].stop]
    escort = sum(piece in ARMIES[seat] for piece in zone) - 1
    if not has_entered(position, seat) or escort < _ESCORT:
        return 0
    return _worth(zone + position.hands, seat)


def _worth(pieces: str, seat: int) -> int:
    return sum(_WORTH.get(piece, 1) for piece in pieces if piece in ARMIES[seat])
