"""Filling a quota of places, and the ties that officials must break to do so."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Any

from ruleatlas.core import Json, Laws, Seat, event, length, places
from ruleatlas.core.fields import MAX_PLAYERS
from ruleatlas.sports.field.entries import TieBreak
from ruleatlas.sports.field.event import F, FieldEvent, named, open_ties
from ruleatlas.sports.field.standings import Standing, grouped, placed, ranked

Order = Annotated[list[Seat], length(2, MAX_PLAYERS)]
Merit = Callable[[Standing], Any]


class TieLaw(Laws):
    TIE_BREAK = (
        "Where a tie must be broken, officials give the order of exactly those who are tied, once everyone has a"
        " result. Their marks stand."
    )


def by_place(line: Standing) -> int | None:
    return line.place


def best(lines: Sequence[Standing], quota: int, merit: Merit = by_place) -> list[Standing]:
    """The best so many of those with a place, and all who tie with the last of them."""
    return [line for place, line in places(placed(lines), merit) if place <= quota]


def exactly_the_best(
    lines: Sequence[Standing], quota: int, tie_breaks: Sequence[TieBreak], stake: str, merit: Merit = by_place
) -> list[Standing]:
    """The best so many. Those tied across the last place are left out and marked, until a tie-break orders them."""
    chosen = best(lines, quota, merit)
    if len(chosen) <= quota:
        return chosen

    last = merit(chosen[-1])
    safe = [line for line in chosen if merit(line) != last]
    tied = chosen[len(safe) :]
    decision = decision_on(tied, tie_breaks)
    if decision is None:
        for line in tied:
            line.tie = stake
        return safe
    if decision.all_advance:
        return chosen
    return [*safe, *sorted(tied, key=lambda line: decision.order.index(line.player))][:quota]


def decision_on(tied: Sequence[Standing], tie_breaks: Sequence[TieBreak]) -> TieBreak | None:
    """The latest tie-break in which all of these took part."""
    players = {line.player for line in tied}
    return next((each for each in reversed(tie_breaks) if players <= set(each.order)), None)


def with_ties_broken(standings: Sequence[Standing], tie_breaks: Sequence[TieBreak]) -> list[Standing]:
    """Rank again, giving those whom a tie-break has ordered places of their own."""
    for level in grouped(placed(standings), lambda line: (line.group, line.place)).values():
        decision = decision_on(level, tie_breaks)
        for line in level:
            line.merit = (line.place, decision.order.index(line.player) if decision else 0)
    return ranked(standings)


class TieBreaks(FieldEvent[F]):
    """For rules that call for a lot or a run-off. `standings` marks each such tie in `Standing.tie`."""

    @event(law=TieLaw.TIE_BREAK)
    def tie_break(self, field: F, order: Order) -> None:
        """Give the result of a lot or a run-off, best first."""
        ties = list(open_ties(self.standings(field)).values())
        if not ties or self.unresolved(field):
            raise TieLaw.TIE_BREAK.broken("no tie awaits a decision")
        if sorted(order) not in map(sorted, ties):
            raise TieLaw.TIE_BREAK.broken(f"the tie is between {named(ties[0])}, each to be named once")
        field.tie_breaks.append(TieBreak(order=order))

    def tie_break_sample(self, field: F, rng: Random) -> Json | None:
        ties = [] if self.unresolved(field) else list(open_ties(self.standings(field)).values())
        return {"order": rng.sample(ties[0], len(ties[0]))} if ties else None
