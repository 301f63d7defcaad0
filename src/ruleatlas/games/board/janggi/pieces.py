"""How the janggi pieces move and what they are worth. Cho's letters are capitals."""

from functools import cache
from typing import Literal

from ruleatlas.games.board.grid import DIAGONAL, ORTHOGONAL
from ruleatlas.games.board.janggi.laws import Law
from ruleatlas.games.board.palace import (
    ARMIES,
    CANNONS,
    GRID,
    PALACE_DIAGONALS,
    PALACES,
    Pieces,
    Routes,
    along,
    by_leaps,
    outward_routes,
)

CHO, HAN = 0, 1
ARRAY = "r2a1a2r/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/R2A1A2R b"
"""The board before the horses and elephants are placed."""

Formation = Literal["HEEH", "EHHE", "HEHE", "EHEH"]
"""Horses and elephants on files b, c, g and h."""

_WORTH = {"R": 13, "C": 7, "N": 5, "B": 3, "A": 3, "P": 2}
_FOR_MOVING_SECOND = 1.5
_DIAGONAL_POINTS = PALACE_DIAGONALS[CHO] | PALACE_DIAGONALS[HAN]


class JanggiPieces(Pieces):
    sides = ("Cho", "Han")
    kinds = {
        "K": ("general", Law.GENERAL_MOVE),
        "A": ("guard", Law.GENERAL_MOVE),
        "B": ("elephant", Law.ELEPHANT_MOVE),
        "N": ("horse", Law.HORSE_MOVE),
        "R": ("chariot", Law.CHARIOT_MOVE),
        "C": ("cannon", Law.CANNON_MOVE),
        "P": ("soldier", Law.SOLDIER_MOVE),
    }
    haunts = {
        **dict.fromkeys("KA", PALACES[CHO]),
        **dict.fromkeys("ka", PALACES[HAN]),
        "P": frozenset(point for point in GRID.squares if GRID.rank(point, CHO) >= 3),
        "p": frozenset(point for point in GRID.squares if GRID.rank(point, HAN) >= 3),
    }

    @staticmethod
    @cache
    def routes(piece: str, origin: int) -> Routes:
        kind, seat = piece.upper(), piece.islower()
        if kind in "NB":
            return by_leaps(GRID.leaps(origin, outward_routes(1 if kind == "N" else 2)))

        lines = _lines(origin)
        if kind in "RC":
            return along(lines)
        if kind == "P":
            return along(line[:1] for line in lines if GRID.rank(line[0], seat) >= GRID.rank(origin, seat))
        return along(line[:1] for line in lines if line[0] in PALACES[seat])

    def cannon_may(self, screens: str, victim: str) -> bool:
        return len(screens) == 1 and screens not in CANNONS and victim not in CANNONS


PIECES = JanggiPieces()


def arranged(board: str, seat: int, formation: Formation) -> str:
    letters = formation.replace("H", "N").replace("E", "B")
    rank = f"R{letters[:2]}A.A{letters[2:]}R"
    return rank.lower() + board[GRID.files :] if seat == HAN else board[: -GRID.files] + rank


def material(board: str, seat: int) -> float:
    """A side's points. Han's half point is exact as a float, and rules out a tie."""
    pieces = sum(_WORTH.get(piece.upper(), 0) * board.count(piece) for piece in ARMIES[seat])
    return pieces + _FOR_MOVING_SECOND if seat == HAN else pieces


def _lines(origin: int) -> list[tuple[int, ...]]:
    """The lines drawn on the board that lead away from a point."""
    lines = list(GRID.rays(origin, ORTHOGONAL))
    if origin in _DIAGONAL_POINTS:
        diagonals = (
            tuple(p for p in ray[:2] if p in _DIAGONAL_POINTS) for ray in GRID.rays(origin, DIAGONAL)
        )
        lines += filter(None, diagonals)
    return lines
