"""Scores, and the ways in which several make a total."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest

from msgspec import Struct

from ruleatlas.core import Json
from ruleatlas.sports.judged.pieces.panels import Exact

Part = Exact | tuple[Exact, ...] | None
"""A figure that breaks ties, or several in turn; the higher the better. None where the sheet lacks it."""


class Score(Struct):
    points: int
    parts: dict[str, Part] = {}
    working: Json = {}
    attempt: int = 0

    def merit(self, name: str) -> tuple[Exact, ...] | None:
        """A part as a merit, the lower the better. Figures that are absent count as 0."""
        part = self.parts.get(name, 0)
        if part is None:
            return None
        figures = list(_figures(part))
        while figures and figures[-1] == 0:
            figures.pop()
        return (*(-figure for figure in figures), 0)


def _figures(part: Exact | tuple[Exact, ...]) -> tuple[Exact, ...]:
    return part if isinstance(part, tuple) else (part,)


def _sum(parts: Sequence[Part]) -> Part:
    known = [_figures(part) for part in parts if part is not None]
    return tuple(map(sum, zip_longest(*known, fillvalue=0))) if len(known) == len(parts) else None


def added(scores: Sequence[Score]) -> Score:
    """The sum of the points, and of each part."""
    names = {name for score in scores for name in score.parts}
    parts = {name: _sum([score.parts.get(name, 0) for score in scores]) for name in names}
    return Score(sum(score.points for score in scores), parts)


def best_of(scores: Sequence[Score], count: int, tie_order: Sequence[str] = ()) -> list[Score]:
    """The best so many, which are marked as counting. Of two equal scores, the one that wins ties is taken."""
    order = sorted(
        scores, key=lambda score: (-score.points, [score.merit(name) or (0,) for name in tie_order])
    )
    for index, score in enumerate(order):
        score.working["counts"] = index < count
    return order[:count]


def dropping_the_lowest(figures: Iterable[int]) -> tuple[int, ...]:
    """The sum without the lowest figure, then without the two lowest, and so on."""
    sums = list(accumulate(sorted(figures, reverse=True)))
    return tuple(reversed(sums[:-1]))
