"""How the xiangqi pieces move. Red's letters are capitals."""

from functools import cache

from ruleatlas.core import Laws
from ruleatlas.games.board.grid import DIAGONAL, EMPTY, ORTHOGONAL, facing
from ruleatlas.games.board.palace import (
    GRID,
    PALACE_DIAGONALS,
    PALACES,
    Pieces,
    Routes,
    along,
    by_leaps,
    generals_face,
    outward_routes,
    points,
)
from ruleatlas.games.board.xiangqi.laws import Law

ARRAY = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"

_FAR_BANKS = (frozenset(range(45)), frozenset(range(45, 90)))
_HAUNTS = {
    piece: haunt
    for seat in (0, 1)
    for piece, haunt in {
        "Kk"[seat]: PALACES[seat],
        "Aa"[seat]: PALACE_DIAGONALS[seat],
        "Bb"[seat]: points(seat, "c1 g1 a3 e3 i3 c5 g5"),
        "Pp"[seat]: points(seat, "a4 c4 e4 g4 i4 a5 c5 e5 g5 i5") | _FAR_BANKS[seat],
    }.items()
}


class XiangqiPieces(Pieces):
    sides = ("Red", "Black")
    kinds = {
        "K": ("general", Law.GENERAL_MOVE),
        "A": ("advisor", Law.ADVISOR_MOVE),
        "B": ("elephant", Law.ELEPHANT_MOVE),
        "N": ("horse", Law.HORSE_MOVE),
        "R": ("chariot", Law.CHARIOT_MOVE),
        "C": ("cannon", Law.CANNON_MOVE),
        "P": ("soldier", Law.SOLDIER_MOVE),
    }
    haunts = _HAUNTS

    @staticmethod
    @cache
    def routes(piece: str, origin: int) -> Routes:
        kind, seat = piece.upper(), piece.islower()
        if kind in "RC":
            return along(GRID.rays(origin, ORTHOGONAL))
        if kind == "N":
            return by_leaps(GRID.leaps(origin, outward_routes(1)))

        sideways = ((-1, 0), (1, 0)) if origin in _FAR_BANKS[seat] else ()
        directions = {"K": ORTHOGONAL, "A": DIAGONAL, "B": DIAGONAL, "P": facing(seat, ((0, 1), *sideways))}
        steps = 2 if kind == "B" else 1
        leaps = GRID.leaps(origin, ([direction] * steps for direction in directions[kind]))
        return by_leaps(leap for leap in leaps if leap[0] in _HAUNTS[piece])

    def cannon_may(self, screens: str, victim: str) -> bool:
        return len(screens) == (0 if victim == EMPTY else 1)

    def exposure(self, board: str, seat: int) -> Laws | None:
        return Law.FACING_GENERALS if generals_face(board) else super().exposure(board, seat)


PIECES = XiangqiPieces()
