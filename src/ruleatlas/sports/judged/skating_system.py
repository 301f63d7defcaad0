"""The skating system: placing couples by majorities, in one dance and over several."""

from collections.abc import Sequence
from typing import NamedTuple

from ruleatlas.core import places
from ruleatlas.sports.field import grouped
from ruleatlas.sports.judged.pieces.ballots import Placings

Merit = list[tuple[int, int, int]]


class DancePlace(NamedTuple):
    halves: int
    """Twice the place, so that a shared one such as 2.5 is whole."""
    column: int
    """The column that placed the couple, whose marks up to there have this count and sum."""
    majority: int
    total: int


class FinalPlace(NamedTuple):
    place: int
    rule: int


def _merit(marks: Sequence[int], couples: int, first_column: int = 1) -> Merit:
    """Every column in which the marks hold a majority, with its count and sum. The lower the list, the better."""
    columns = (
        (column, [mark for mark in marks if mark <= column]) for column in range(first_column, couples + 1)
    )
    return [(column, -len(within), sum(within)) for column, within in columns if 2 * len(within) > len(marks)]


def place_dance(marks: Placings) -> dict[int, DancePlace]:
    """Rules 5 to 8."""
    merits = {couple: _merit(each, len(marks)) for couple, each in marks.items()}
    placed = {}
    for place, couple in places(merits, merits.__getitem__):
        merit = merits[couple]
        rivals = [other for rival, other in merits.items() if rival != couple]
        deciding = next(
            (
                step
                for index, step in enumerate(merit, 1)
                if all(other[:index] != merit[:index] for other in rivals)
            ),
            merit[-1],
        )
        column, count, total = deciding
        placed[couple] = DancePlace(2 * place + rivals.count(merit), column, -count, total)
    return placed


def place_final(halves: dict[int, list[int]], marks: Placings) -> dict[int, FinalPlace]:
    """Rules 9 to 11, from each couple's dance places and the pooled marks of all dances."""
    placed: dict[int, FinalPlace] = {}
    by_sum = grouped(halves, lambda couple: sum(halves[couple]))
    for total in sorted(by_sum):
        tied, rule = by_sum[total], 9
        while tied:
            levels, rule = _contest(len(placed) + 1, tied, halves, marks) if len(tied) > 1 else ([tied], rule)
            for level in levels:
                placed |= dict.fromkeys(level, FinalPlace(len(placed) + 1, rule))
            tied = [couple for couple in tied if couple not in placed]
    return placed


def _contest(
    place: int, tied: list[int], halves: dict[int, list[int]], marks: Placings
) -> tuple[list[list[int]], int]:
    """Who takes a place, who follows if that is settled too, and by which rule."""

    def dances_won(couple: int) -> tuple[int, int]:
        good_enough = [each for each in halves[couple] if each <= 2 * place]
        return -len(good_enough), sum(good_enough)

    level = [couple for rank, couple in places(tied, dances_won) if rank == 1]
    if len(level) == 1:
        return [level], 10
    ranks = {
        couple: rank for rank, couple in places(level, lambda each: _merit(marks[each], len(marks), place))
    }
    order = list(grouped(ranks, ranks.__getitem__).values())
    return (order if len(level) == 2 else order[:1]), 11
