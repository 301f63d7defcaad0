"""Races that are decided by the order at the line, which the judge knows better than the clock."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from ruleatlas.core import Laws, places, who
from ruleatlas.sports.field import Standing
from ruleatlas.sports.race.pieces.sheet import Heat, Run
from ruleatlas.sports.race.pieces.timing import Precision

Crossing = tuple[int, int]
"""A reading that agrees with the judge's order, and the judge's place."""


class OrderLaw(Laws):
    FINISH_ORDER = (
        "Where a race is decided at the line, the judge's places rank it: equal places are a dead heat, equal times"
        " need not be one, and times may be missing. Without places the unrounded readings decide. No place may"
        " contradict the official times."
    )


def enter_judged(heat: Heat, runs: Sequence[Run], player: int, precision: Precision) -> None:
    """Fit a player with a place and a time among the others. Only the two neighbours can contradict them."""
    index = bisect_right(heat.judged, runs[player].place or 0, key=lambda seat: runs[seat].place or 0)
    heat.judged.insert(index, player)
    check_judged(heat.judged[max(index - 1, 0) : index + 2], runs, precision)


def check_judged(judged: Sequence[int], runs: Sequence[Run], precision: Precision) -> None:
    rows = [(runs[seat].place or 0, precision.official(runs[seat].time_ms or 0), seat) for seat in judged]
    for (place, time, seat), (next_place, next_time, next_seat) in pairwise(rows):
        if time > next_time or place > next_place or (place == next_place and time != next_time):
            raise OrderLaw.FINISH_ORDER.broken(
                f"{who(seat)} cannot have place {place} in {precision.text(time)}"
                f" if {who(next_seat)} has place {next_place} in {precision.text(next_time)}"
            )


def crossings(finishers: Sequence[int], runs: Sequence[Run]) -> dict[int, Crossing]:
    """Keys that sort one heat's finishers as they crossed the line, by place where given and else by time."""
    keys: dict[int, Crossing] = {}
    reading = 0
    judged = sorted((place, seat) for seat in finishers if (place := runs[seat].place))
    for place, level in groupby(judged, key=lambda pair: pair[0]):
        seats = [seat for _, seat in level]
        reading = max(reading, *(runs[seat].time_ms or 0 for seat in seats))
        keys |= dict.fromkeys(seats, (reading, place))

    place_at = dict(keys.values())
    for seat in finishers:
        reading = runs[seat].time_ms or 0
        keys.setdefault(seat, (reading, place_at.get(reading, 0)))
    return keys


def rank_by_order(heat: Sequence[Standing], runs: Sequence[Run], precision: Precision) -> None:
    """Give one heat's lines their merits: the time with its penalties, then the order among those who share it."""
    crossed = crossings([line.player for line in heat], runs)
    totals = [
        precision.official(crossed[line.player][0]) if line.score is None else line.score for line in heat
    ]
    sharing = Counter(totals)
    level: dict[int, list[Standing]] = {total: [] for total, count in sharing.items() if count > 1}
    for line, total in zip(heat, totals, strict=True):
        line.merit = (total, 1)
        if total in level:
            level[total].append(line)
    for total, lines in level.items():
        for rank, line in places(lines, key=lambda line: crossed[line.player]):
            line.merit = (total, rank)
