"""The timekeeper's sheet: who was to start where and when, and what was read of each run."""

from collections.abc import Sequence
from typing import Annotated

from ruleatlas.core import Data, Label, PerSeat, Remark, Seat, between, length
from ruleatlas.core.fields import MAX_PLAYERS
from ruleatlas.sports.field import Field, Seats
from ruleatlas.sports.field.entries import EXCLUSIONS as EXCLUSIONS
from ruleatlas.sports.field.entries import is_graver
from ruleatlas.sports.race.pieces.timing import LONGEST, Clock, Time
from ruleatlas.sports.wind import Wind

MOST_POINTS = 200
MOST_FAULTS = 100

Rank = Annotated[int, between(1, MAX_PLAYERS)]
Bib = Annotated[int, between(1, 999_999)]
Lane = Annotated[int, between(0, 12)]
Tally = Annotated[int, between(0, MAX_PLAYERS)]
Adjustment = Annotated[int, between(-LONGEST, LONGEST)]
Reaction = Annotated[int, between(-5000, 5000)]
Metres = Annotated[int, between(1, 10_000_000)]


class Slot(Data, kw_only=True, omit_defaults=True, gc=False):
    """A player's row on a round's start list. It outlasts a rerun."""

    position: Rank | None = None
    heat: Rank | None = None
    lane: Lane | None = None
    clock_ms: Clock | None = None
    deficit_ms: Clock | None = None
    bib: Bib | None = None
    previous_place: Rank | None = None
    protected: bool = False
    absent: bool = False
    """The player did not reach this round."""
    false_starts: Tally = 0


class Fault(Data, kw_only=True, omit_defaults=True):
    kind: Label
    at: Rank | None = None
    count: Rank = 1


class Run(Data, kw_only=True, omit_defaults=True, gc=False):
    """What was recorded of one player in one round. Times are as read, not yet made official."""

    started: bool = False
    start_clock_ms: Clock | None = None
    reaction_ms: Reaction | None = None
    splits: Annotated[dict[Label, Time | None], length(0, MOST_POINTS)] = {}
    faults: Annotated[Sequence[Fault], length(0, MOST_FAULTS)] = ()
    """Most runs have none. An empty list for each of thousands would keep the garbage collector busy."""
    finish_clock_ms: Clock | None = None
    time_ms: Time | None = None
    earlier_time_ms: Time | None = None
    """The time of a run that was made again, where the rules keep it."""
    place: Rank | None = None
    penalty_ms: Adjustment = 0
    places_lost: Tally = 0
    penalty_reasons: Annotated[Sequence[Remark], length(0, MOST_FAULTS)] = ()
    status: Label | None = None
    reason: Remark | None = None
    sent_back: bool = False
    """The player was put out at the start, and so does not race."""

    @property
    def finished(self) -> bool:
        return self.time_ms is not None or self.place is not None

    def count(self, kind: str) -> int:
        return sum(fault.count for fault in self.faults if fault.kind == kind)

    def exclude(self, code: str, reason: str) -> None:
        """Give the run a status. The first one stands, unless this is a graver sanction."""
        if self.status is None or is_graver(code, self.status):
            self.status, self.reason = code, reason


class Heat(Data, kw_only=True, omit_defaults=True):
    """Those who share a start. Its lists of seats spare each action a walk through the field."""

    started: bool = False
    gun_ms: Clock | None = None
    wind_cm_s: Wind | None = None
    false_starts: Tally = 0
    """On how many occasions anyone has false-started."""
    offenders: Seats = []
    """Who false-started at the present attempt."""
    lanes: dict[str, Seat] = {}
    away: Seats = []
    """Everyone whose run has `started`."""
    judged: Seats = []
    """Everyone with both a place and a time, in order of place."""


class Round(Data, kw_only=True, omit_defaults=True):
    slots: PerSeat[Slot]
    runs: PerSeat[Run]
    heats: dict[str, Heat] = {}
    listed: Tally = 0
    """How many rows the official start list has."""
    order: Seats | None = None
    """Who starts, as it was derived when the round began."""
    cancelled: bool = False


class Point(Data, kw_only=True, omit_defaults=True):
    """A checkpoint, control or gate. Its cut-off is an elapsed time or a time of day."""

    name: Label
    mandatory: bool = False
    cutoff_ms: Time | None = None
    cutoff_clock_ms: Clock | None = None
    on_departure: bool = False


Points = Annotated[list[Point], length(0, MOST_POINTS)]


class Sheet(Field, kw_only=True, omit_defaults=True):
    rounds: Annotated[list[Round], length(1, 50)]
    course: Points = []
    limit_ms: Time | None = None
    distance_m: Metres | None = None

    @property
    def round(self) -> Round:
        """The round in progress."""
        return self.rounds[-1]

    @property
    def begun(self) -> bool:
        return self.rounds[0].order is not None

    @property
    def under_way(self) -> bool:
        """Whether anyone has been seen racing. A withdrawal before the start does not count."""
        return len(self.rounds) > 1 or any(heat.away for heat in self.round.heats.values())

    def round_of(self, player: int, run: Run) -> Round:
        return next((each for each in self.rounds if each.runs[player] is run), self.round)

    def entry(self, player: int) -> Slot:
        """The row that holds what is true of a player throughout: the bib, and the place in qualifying."""
        return self.rounds[0].slots[player]
