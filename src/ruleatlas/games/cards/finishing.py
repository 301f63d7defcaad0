"""Places by the order in which players leave a game."""

from collections.abc import Iterable, Sequence

from ruleatlas.core import Impossible, Placing


def placed_in_order(groups: Iterable[Sequence[int]]) -> list[Placing]:
    """The best group comes first, and those in one group share a place."""
    placings: list[Placing] = []
    for group in groups:
        place = len(placings) + 1
        placings += [Placing(seat, place) for seat in group]
    return placings


def verify_each_once(seats: Sequence[int], field: str) -> None:
    if len(set(seats)) != len(seats):
        raise Impossible("a player is listed twice", f"/{field}")
