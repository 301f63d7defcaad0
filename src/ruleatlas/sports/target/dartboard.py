"""The beds of a dartboard, and the totals that a few darts can make."""

from functools import cache
from typing import NamedTuple


class Bed(NamedTuple):
    points: int
    ring: int
    """1, 2 or 3 for a single, a double or a treble."""


ANY_RING = (1, 2, 3)
DOUBLES = (2,)
BEDS = {
    f"{letter}{number}": Bed(ring * number, ring)
    for letter, ring in (("", 1), ("S", 1), ("D", 2), ("T", 3))
    for number in range(1, 21)
}
BEDS |= dict.fromkeys(("0", "M", "MISS"), Bed(0, 1))
BEDS |= dict.fromkeys(("25", "S25", "SB"), Bed(25, 1))
BEDS |= dict.fromkeys(("50", "D25", "DB", "BULL"), Bed(50, 2))
BOARD = (*(f"{letter}{number}" for letter in "SDT" for number in range(1, 21)), "25", "50", "0")
"""One name for each bed, and for a miss."""


def _values(rings: tuple[int, ...]) -> set[int]:
    return {bed.points for bed in BEDS.values() if bed.ring in rings and bed.points}


@cache
def totals(darts: int, opened: bool = True) -> frozenset[int]:
    """What so many darts can score. A player who has not opened scores from a double on."""
    if not darts:
        return frozenset({0})
    first = _values(ANY_RING if opened else DOUBLES)
    return totals(darts - 1, opened) | {value + rest for value in first for rest in totals(darts - 1)}


@cache
def checkouts(darts: int, rings: tuple[int, ...], opened: bool = True) -> frozenset[int]:
    """What so many darts can score when the last of them is in one of these rings."""
    if not darts:
        return frozenset()
    return frozenset(before + last for before in totals(darts - 1, opened) for last in _values(rings))
