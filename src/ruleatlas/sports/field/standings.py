"""Lines of a result list, and how they are put in order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from ruleatlas.core import Json, Placing, places
from ruleatlas.sports.field.entries import Entrant

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

UNPLACED = (None, "lap", "ot", "nc", "nm", "mp", "mc", "dnf", "el", "exc", "dsq", "dns")
"""The order in which those without a place are listed. Other codes come last."""


class Standing(Struct, gc=False):
    """One entrant's line. A ruleset gives its merit, and `ranked` turns that into a place."""

    player: int
    merit: tuple[Any, ...] | None = None
    """The lower the better. Equal merits share a place, and None earns no place."""
    score: int | None = None
    mark: str | None = None
    status: str | None = None
    working: Json = {}
    """The sport's own columns."""
    group: int = 0
    """Each group, such as a heat, is placed on its own."""
    listing: tuple[int, ...] = ()
    """Orders the lines that share a place, or a status."""
    place: int | None = None
    qualified: str | None = None
    tie: str | None = None
    """What is at stake in a tie that awaits a decision. All who are in that tie give the same words."""

    def placing(self) -> Placing:
        return Placing(self.player, self.place, self.score, self.status or self.qualified)

    def row(self) -> Json:
        row = {"player": self.player, "place": self.place, "mark": self.mark, "status": self.status}
        return row | ({"qualified": self.qualified} if self.qualified else {}) | self.working


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def placed(lines: Iterable[Standing]) -> list[Standing]:
    return [line for line in lines if line.place is not None]


def ranked(lines: Iterable[Standing]) -> list[Standing]:
    """Give the lines their places, and list them group by group with the unplaced last."""
    groups = grouped(sorted(lines, key=lambda line: line.listing), lambda line: line.group)
    return [line for group in sorted(groups) for line in _ranked_group(groups[group])]


def _ranked_group(lines: list[Standing]) -> list[Standing]:
    contenders = places((line for line in lines if line.merit is not None), key=lambda line: line.merit)
    for place, line in contenders:
        line.place = place

    unplaced = [line for line in lines if line.merit is None]
    for line in unplaced:
        line.place = None
    unplaced.sort(key=lambda line: UNPLACED.index(line.status) if line.status in UNPLACED else len(UNPLACED))
    return [line for _, line in contenders] + unplaced


def demoted(standings: Sequence[Standing], places_lost: Mapping[int, int]) -> list[Standing]:
    """Move some players of one group down by so many places. Those whom they pass move up."""
    order = placed(standings)
    for line in reversed(order.copy()):
        if line.place and (lost := places_lost.get(line.player)):
            order.remove(line)
            order.insert(_clear_of_ties(order, line.place - 1 + lost), line)

    ahead = None
    for index, line in enumerate(order):
        shared = (
            ahead and ahead.place == line.place and not (places_lost.keys() & {ahead.player, line.player})
        )
        line.merit = ahead.merit if ahead and shared else (index,)
        ahead = line
    return ranked(standings)


def _clear_of_ties(order: Sequence[Standing], index: int) -> int:
    """Whoever drops behind one of several who share a place drops behind them all."""
    while index < len(order) and order[index].place == order[index - 1].place:
        index += 1
    return index


def rank_categories(standings: Sequence[Standing], entrants: Sequence[Entrant]) -> None:
    """Add each line's team and category, and its place within that category."""
    for line in standings:
        entrant = entrants[line.player]
        if entrant.team:
            line.working["team"] = entrant.team
        if entrant.category:
            line.working |= {"category": entrant.category, "category_place": None}

    categories = grouped(placed(standings), lambda line: (line.group, entrants[line.player].category))
    for (_, category), lines in categories.items():
        for place, line in places(lines, key=lambda line: line.place) if category else ():
            line.working["category_place"] = place
