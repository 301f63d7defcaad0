"""Official times, and the clock readings from which they come."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from ruleatlas.core import Limits, between, length
from ruleatlas.core.figures import rounded_down, rounded_up, time_text

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = 60 * DAY

Time = Annotated[int, between(1, LONGEST)]
Clock = Annotated[int, between(0, LONGEST)]
"""A time of day, counted from the midnight before the start. On later days it may run on past 24 hours."""
Watches = Annotated[list[Time], length(1, 3)]


class Precision(NamedTuple):
    """How a reading becomes an official time."""

    decimals: int
    rounds_up: bool = False

    @property
    def step_ms(self) -> int:
        return (1000, 100, 10, 1)[self.decimals]

    def official(self, reading_ms: int) -> int:
        return (rounded_up if self.rounds_up else rounded_down)(reading_ms, self.step_ms)

    def text(self, time_ms: int) -> str:
        return time_text(time_ms, self.decimals)

    def __str__(self) -> str:
        unit = ("whole seconds", "tenths", "hundredths", "thousandths")[self.decimals]
        return f"rounded {'up' if self.rounds_up else 'down'} to {unit}"


SECONDS, TENTHS, HUNDREDTHS, THOUSANDTHS = map(Precision, range(4))
PRECISIONS = {"second": SECONDS, "tenth": TENTHS, "hundredth": HUNDREDTHS, "thousandth": THOUSANDTHS}


def elapsed(start_ms: int, end_ms: int) -> int:
    """The time from one clock reading to a later one, which may have passed midnight."""
    return end_ms - start_ms if end_ms >= start_ms else (end_ms - start_ms) % DAY


def lateness(due_ms: int, actual_ms: int) -> int:
    """How long after its due time something happened, on either side of midnight; negative if early."""
    return (actual_ms - due_ms + DAY // 2) % DAY - DAY // 2


def only(wanted: Collection[str], among: Collection[str]) -> Limits:
    """Rule out those optional parameters of a shared action that a sport has no use for."""
    return {name: () for name in among if name not in wanted}
