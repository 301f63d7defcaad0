"""Timing two things side by side."""

import time
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 15
SECONDS_PER_ROUND = 0.03


class Comparison(NamedTuple):
    """What one piece of work costs here and what it is compared with, in the same unit."""

    name: str
    ours: float
    theirs: float
    at_least: float | None = None
    """The target for theirs / ours."""
    at_most: float | None = None
    """The target for ours / theirs."""
    unit: str = "s"

    @property
    def met(self) -> bool:
        fast_enough = self.at_least is None or self.theirs >= self.at_least * self.ours
        return fast_enough and (self.at_most is None or self.ours <= self.at_most * self.theirs)

    def __str__(self) -> str:
        if self.at_most is not None:
            ratio = f"costs {self.ours / self.theirs:.2f}x (target: at most {self.at_most:g}x)"
        else:
            target = f" (target: {self.at_least:g}x)" if self.at_least else ""
            ratio = f"{self.theirs / self.ours:.2f}x as fast{target}"
        figures = f"{self._figure(self.ours)} against {self._figure(self.theirs)}"
        return f"{'  ' if self.met else '! '}{self.name}: {figures}, {ratio}"

    def _figure(self, value: float) -> str:
        if self.unit != "s":
            return f"{value:,.1f} {self.unit}"
        scale, unit = (1e6, "us") if value < 1e-3 else (1e3, "ms") if value < 1 else (1, "s")
        return f"{value * scale:.1f} {unit}"


def compare(
    name: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    clock: Callable[[], float] = time.process_time,
) -> Comparison:
    rounds = [(seconds_per_call(ours, clock), seconds_per_call(theirs, clock)) for _ in range(ROUNDS)]
    return Comparison(name, *median_round(rounds), at_least, at_most)


def median_round(rounds: list[tuple[float, float]]) -> tuple[float, float]:
    """The round with the median ratio. A shared machine's speed drifts, so only neighbouring times compare."""
    return sorted(rounds, key=lambda times: times[0] / times[1])[len(rounds) // 2]


def seconds_per_call(
    work: Callable[[], object],
    clock: Callable[[], float] = time.process_time,
    seconds: float = SECONDS_PER_ROUND,
) -> float:
    calls, batch, start = 0, 1, clock()
    while (elapsed := clock() - start) < seconds:
        for _ in range(batch):
            work()
        calls += batch
        batch = calls
    return elapsed / calls
