"""A panel of judges, whose highest and lowest marks may be dropped."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Annotated, TypeVar

from ruleatlas.core import Json, between, length
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.judged.pieces.event import MOST_JUDGES

T = TypeVar("T")
Exact = int | Fraction

Mark = Annotated[int, between(0, 1_000_000)]
ByJudge = Annotated[list[T], length(1, MOST_JUDGES)]
Marks = ByJudge[Mark]

TENTHS = range(101)
HALVES = range(0, 101, 5)
"""Marks out of ten, counted in tenths."""


def mean(marks: Sequence[int]) -> Fraction:
    return Fraction(sum(marks), len(marks))


def trimmed(marks: Sequence[int], drop: int) -> list[int]:
    """Without so many of the highest and as many of the lowest, even if others equal them."""
    return sorted(marks)[drop : len(marks) - drop]


def usual_drop(judges: int) -> int:
    return 0 if judges <= 3 else 1 if judges <= 5 else 2


@dataclass(frozen=True)
class Panel:
    judges: int
    scale: range
    worth: Callable[[Sequence[int]], Exact] = sum
    """From the marks that count to the panel's score, in the unit of the sport's scores."""
    drop: int | None = None
    """How many marks go at each end, where that is not the usual number."""
    decimals: int = 1
    """Those of a mark."""

    def kept(self, marks: Sequence[int]) -> list[int]:
        return trimmed(marks, usual_drop(self.judges) if self.drop is None else self.drop)

    def score(self, marks: Sequence[int]) -> Exact:
        return self.worth(self.kept(marks))

    @property
    def ceiling(self) -> Exact:
        return self.score([self.scale[-1]] * self.judges)

    @property
    def scale_text(self) -> str:
        lowest, highest, step = self.texts([self.scale[0], self.scale[-1], self.scale.step])
        return f"from {lowest} to {highest} in steps of {step}"

    def texts(self, marks: Sequence[int]) -> list[str]:
        return [decimal_text(mark, self.decimals) for mark in marks]

    def working(self, marks: Sequence[int]) -> Json:
        dropped = Counter(marks) - Counter(self.kept(marks))
        return {"marks": self.texts(marks), "dropped": self.texts(sorted(dropped.elements()))}

    def sample(self, rng: Random) -> list[int]:
        upper_third = self.scale[len(self.scale) * 2 // 3 :]
        return [rng.choice(upper_third) for _ in range(self.judges)]
