"""A drone's flight: its crossings of the timing gate, and which of its laps are valid."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

from ruleatlas.core import Data, Label, PerSeat, between, length
from ruleatlas.sports.race.pieces.sheet import Sheet
from ruleatlas.sports.race.pieces.timing import Clock, Time

MOST_LAPS = 200
MOST_GATES = 100

Lap = Annotated[int, between(1, MOST_LAPS)]
Distance = Annotated[int, between(1, 50)]
Gate = Annotated[int, between(1, MOST_GATES)]
LapTimes = Annotated[list[Time], length(0, MOST_LAPS)]


class FlownLap(NamedTuple):
    number: int
    time_ms: int
    end_ms: int


class Flight(Data, kw_only=True, omit_defaults=True):
    dash_ms: Clock | None = None
    """When the first gate started the clock, if it does."""
    crossings: LapTimes = []
    """When each lap ended, on that clock."""
    total_ms: Time | None = None
    """A total that the result sheet gave without its laps."""
    void: Annotated[list[Lap], length(0, MOST_LAPS)] = []
    gates: dict[Label, Annotated[int, between(0, MOST_GATES)]] = {}
    """For each lap with gate records, how many gates were taken in order."""

    @property
    def laps(self) -> list[FlownLap]:
        spans = enumerate(pairwise([0, *self.crossings]), 1)
        return [FlownLap(number, ended - began, ended) for number, (began, ended) in spans]

    @property
    def last_ms(self) -> int:
        return self.total_ms or max(self.crossings, default=0)


class DroneSheet(Sheet, kw_only=True, omit_defaults=True):
    flights: list[PerSeat[Flight]]
    laps: Distance = 3
    gates: Gate | None = None

    def is_within_limit(self, time_ms: int) -> bool:
        return time_ms <= (self.limit_ms or 0)

    def whole_laps(self, flight: Flight) -> list[FlownLap]:
        """The laps in which no gate was missed."""
        gates = self.gates or 0
        return [
            lap
            for lap in flight.laps
            if lap.number not in flight.void and flight.gates.get(str(lap.number), gates) >= gates
        ]

    def valid_laps(self, flight: Flight) -> list[FlownLap]:
        return [lap for lap in self.whole_laps(flight) if self.is_within_limit(lap.end_ms)]

    def distance_ms(self, flight: Flight) -> int | None:
        """When the crossings show the distance to have been completed, in time or not."""
        laps = self.whole_laps(flight)
        return laps[self.laps - 1].end_ms if len(laps) >= self.laps else None

    def total_ms(self, flight: Flight) -> int | None:
        """The time for the distance, if it was completed within the limit."""
        total_ms = flight.total_ms or self.distance_ms(flight)
        return total_ms if total_ms and self.is_within_limit(total_ms) else None


def unbroken(laps: Sequence[FlownLap], longest: int) -> Iterator[Sequence[FlownLap]]:
    """Every series of up to so many laps that were flown one after another."""
    for first in range(len(laps)):
        for last in range(first, min(first + longest, len(laps))):
            if laps[last].number - laps[first].number == last - first:
                yield laps[first : last + 1]
