"""The periods of a match: those that are always played, and those that break a tie."""

from collections.abc import Sequence
from typing import NamedTuple

SECOND = 1000
MINUTE = 60 * SECOND


class Period(NamedTuple):
    length_ms: int | None
    """None for a period that lasts until it is won."""
    opens: bool = True
    """Whether it is the first of its stage."""
    decides: bool = True
    """Whether a lead at its end wins."""
    winning_lead: int | None = None
    """A lead that wins at once."""


def in_full(count: int, length_ms: int) -> list[Period]:
    """A stage of periods that are all played out."""
    return [Period(length_ms, opens=index == 0, decides=index == count - 1) for index in range(count)]


def sudden_death(length_ms: int | None, count: int = 1, lead: int = 1) -> list[Period]:
    return [Period(length_ms, opens=index == 0, winning_lead=lead) for index in range(count)]


class Schedule(NamedTuple):
    regulation: Sequence[Period]
    extra: Sequence[Period] = ()
    """Played once, for as long as the sides are level."""
    repeated: Sequence[Period] = ()
    """Played after those, again and again."""
    shootout: bool = False

    def period(self, number: int) -> Period | None:
        """A period, counted from 1; None if the match has no such period."""
        index = number - 1
        for stage in (self.regulation, self.extra):
            if index < len(stage):
                return stage[index]
            index -= len(stage)
        return self.repeated[index % len(self.repeated)] if self.repeated else None
