"""The arithmetic of every game, set and tie-break: a race to a target."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Struct

from ruleatlas.core import Pair, between

SIDES = (0, 1)

Tally = Pair[Annotated[int, between(0, 10_000)]]
"""Points or games, by side."""


class Race(Struct, frozen=True):
    """First to `target` with a lead of `margin`, or first to `cap` with any lead."""

    target: int
    margin: int = 2
    cap: int | None = None
    to_the_cap: bool = False
    """Once both are a point short of the target, only the cap wins."""

    def is_won(self, score: Sequence[int]) -> bool:
        first, second = score
        if first < self.target and second < self.target:
            return False
        return self.ends_at(first, second) if first > second else self.ends_at(second, first)

    def is_final(self, score: Sequence[int]) -> bool:
        """Whether the race can end on this score: it is won, and was not a point earlier."""
        high, low = score
        if high < low:
            high, low = low, high
        return high > low and self.ends_at(high, low) and not self.ends_at(high - 1, low)

    def ends_at(self, high: int, low: int) -> bool:
        if high < self.target:
            return False
        if self.cap is not None and high >= self.cap:
            return True
        if self.to_the_cap and low >= self.target - 1:
            return False
        return self.margin == 1 or high - low >= self.margin

    def is_one_short(self, score: Sequence[int], side: int) -> bool:
        return self.is_won(plus(score, side))

    def is_level_at_cap(self, score: Sequence[int]) -> bool:
        return score[0] + 1 == score[1] + 1 == self.cap

    def awarded(self, score: Sequence[int], side: int) -> list[int]:
        """The score once a side is given all that it still needs."""
        final = plus(score, side)
        while not self.is_won(final):
            final[side] += 1
        return final

    def __str__(self) -> str:
        margin = f" by {self.margin}" if self.margin > 1 and not self.to_the_cap else ""
        cap = f", capped at {self.cap}" if self.cap else ""
        return f"to {self.target}{margin}{cap}"


def plus(score: Sequence[int], side: int, points: int = 1) -> list[int]:
    return [score[0], score[1] + points] if side else [score[0] + points, score[1]]


def leader(score: Sequence[int]) -> int:
    return int(score[1] > score[0])


def wins(finals: Iterable[Sequence[int]]) -> list[int]:
    """How many of these finished games or sets each side won."""
    won = [0, 0]
    for first, second in finals:
        won[second > first] += 1
    return won


def other(side: int | None) -> int | None:
    """The opponent of a side that may not be known."""
    return None if side is None else 1 - side


def dashed(score: Iterable[object]) -> str:
    return "-".join(map(str, score))
