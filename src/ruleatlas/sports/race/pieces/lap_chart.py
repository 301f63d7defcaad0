"""The lap chart of a circuit race, and how far it shows each to have got when the flag fell."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Annotated, NamedTuple

from ruleatlas.core import Data, Label, PerSeat, between, length
from ruleatlas.sports.race.pieces.sheet import MOST_FAULTS, Rank, Sheet
from ruleatlas.sports.race.pieces.timing import Clock, Time

MOST_LAPS = 2000
MOST_CROSSINGS = MOST_LAPS + 10
"""Cars go on crossing the line after the flag."""

Lap = Annotated[int, between(1, MOST_LAPS)]
LapCount = Annotated[int, between(0, MOST_LAPS)]
Stops = Annotated[list[Label], length(0, MOST_FAULTS)]


class Drive(Data, kw_only=True, omit_defaults=True):
    """One player's race. `laps`, `time_ms`, `fastest_lap_ms` and `photo` are as the result sheet gives them."""

    crossings: Annotated[list[Time], length(0, MOST_CROSSINGS)] = []
    deleted: Annotated[list[Lap], length(0, MOST_LAPS)] = []
    laps: LapCount | None = None
    time_ms: Time | None = None
    fastest_lap_ms: Time | None = None
    photo: Rank | None = None
    laps_lost: LapCount = 0
    owed: Stops = []
    unserved: Stops = []

    @property
    def on_sheet_only(self) -> bool:
        return self.laps is not None and len(self.crossings) < self.laps

    def lap_times(self) -> list[int]:
        return [ended - began for began, ended in pairwise([0, *self.crossings])]

    def timed_laps(self, counted: int) -> Iterator[tuple[int, int, int]]:
        """The time, the end and the number of each lap whose time stands."""
        deleted = set(self.deleted)
        for number, (began, ended) in enumerate(pairwise([0, *self.crossings[:counted]]), 1):
            if number not in deleted:
                yield ended - began, ended, number


class LapChart(Data, kw_only=True, omit_defaults=True):
    drives: PerSeat[Drive]
    suspended: bool = False
    red_ms: Clock | None = None
    chequered: bool = False
    chequered_ms: Clock | None = None
    stopped: bool = False
    """The race was suspended and will not resume."""
    cutoff_ms: Time | None = None

    def lead_times(self) -> list[int]:
        """When each lap was first completed."""
        laps = zip_longest(*(drive.crossings for drive in self.drives))
        return [min(filter(None, crossings)) for crossings in laps]

    def latest_ms(self) -> int | None:
        return max((drive.crossings[-1] for drive in self.drives if drive.crossings), default=None)

    def laps_led_by(self, time_ms: int | None) -> int:
        return len(until(self.lead_times(), time_ms))

    def first_to_complete(self, laps: int) -> int | None:
        times = [drive.crossings[laps - 1] for drive in self.drives if len(drive.crossings) >= laps > 0]
        times += [drive.time_ms for drive in self.drives if drive.laps == laps and drive.time_ms]
        return min(times, default=None)


class LapSheet(Sheet, kw_only=True, omit_defaults=True):
    charts: Annotated[list[LapChart], length(1, 8)]
    laps: Lap | None = None

    @property
    def chart(self) -> LapChart:
        return self.charts[len(self.rounds) - 1]


class Ending(NamedTuple):
    laps: int | None
    """The distance, once it is known."""
    flag_ms: int | None
    """When the leader completed it."""
    last_ms: int | None = None
    """No later crossing counts."""
    void: bool = False


class Progress(NamedTuple):
    laps: int
    time_ms: int | None
    took_flag: bool


def until(crossings: Sequence[int], time_ms: int | None) -> Sequence[int]:
    return crossings if time_ms is None else crossings[: bisect_right(crossings, time_ms)]


def lap_ending_from(lead_times: Sequence[int], time_ms: int) -> int | None:
    """The first lap that the leader completes at or after a moment."""
    index = bisect_left(lead_times, time_ms)
    return index + 1 if index < len(lead_times) else None


def shortest(distances: Iterable[int | None]) -> int | None:
    return min(filter(None, distances), default=None)


def progress(drive: Drive, finished: bool, ending: Ending) -> Progress:
    """Everyone ends at their first crossing from the moment that the flag fell."""
    if drive.on_sheet_only:
        if ending.laps is None or (drive.laps or 0) <= ending.laps:
            return Progress(drive.laps or 0, drive.time_ms, finished)
        if len(drive.crossings) < ending.laps:  # the row's time is of a lap that does not count
            return Progress(ending.laps, None, finished)
    crossings = until(drive.crossings, ending.last_ms)
    lap = lap_ending_from(crossings, ending.flag_ms) if ending.flag_ms else None
    if lap:
        return Progress(lap, crossings[lap - 1], took_flag=True)
    return Progress(len(crossings), crossings[-1] if crossings else None, took_flag=False)
