"""A rally's itinerary, and the time card that each crew carries round it."""

from typing import Annotated

from ruleatlas.core import Data, Label, PerSeat, Remark, between, length
from ruleatlas.core.figures import rounded_down
from ruleatlas.sports.field import Field
from ruleatlas.sports.race.pieces.sheet import MOST_FAULTS, Adjustment
from ruleatlas.sports.race.pieces.timing import MINUTE, TENTHS, Clock, Time, lateness

MOST_STAGES = 30
MOST_CONTROLS = 90
START = "0"

Stage = Annotated[int, between(1, MOST_STAGES)]
Stages = Annotated[list[Stage], length(0, MOST_STAGES)]
Control = Annotated[int, between(1, MOST_CONTROLS)]
Minutes = Annotated[int, between(-720, 720)]
Targets = Annotated[list[Annotated[int, between(1, 600)]], length(0, MOST_CONTROLS)]


class TimeCard(Data, kw_only=True, omit_defaults=True):
    """Stages and controls are keyed by number; the start is departure 0."""

    times: dict[Label, Time] = {}
    notional: Stages = []
    stopped_on: Stages = []
    late_minutes: dict[Label, Minutes] = {}
    arrivals: dict[Label, Clock] = {}
    departures: dict[Label, Clock] = {}
    jump_starts: Annotated[int, between(0, 3)] = 0
    penalty_ms: Adjustment = 0
    penalty_reasons: Annotated[list[Remark], length(0, MOST_FAULTS)] = []

    def has_time(self, stage: int) -> bool:
        return str(stage) in self.times

    def has_result(self, stage: int) -> bool:
        return self.has_time(stage) or stage in self.stopped_on

    def left_before_arriving(self, control: str) -> bool:
        if control not in self.arrivals or control not in self.departures:
            return False
        return lateness(rounded_down(self.arrivals[control], MINUTE), self.departures[control]) < 0


class Leg(Field, kw_only=True, omit_defaults=True):
    cards: PerSeat[TimeCard]
    stages: Stage = 3
    super_specials: Stages = []
    controls: Control = 3
    target_minutes: Targets = []
    cancelled: Stages = []

    @property
    def held(self) -> list[int]:
        return [stage for stage in range(1, self.stages + 1) if stage not in self.cancelled]

    @property
    def tie_stages(self) -> list[int]:
        """The first stage that is not a super special, and all that follow it."""
        held = self.held
        while held and held[0] in self.super_specials:
            del held[0]
        return held

    def due_ms(self, control: int, left_ms: int | None) -> int | None:
        """When the minute begins in which a crew is due, if that is known."""
        if left_ms is None or not self.target_minutes:
            return None
        return rounded_down(left_ms, MINUTE) + self.target_minutes[control - 1] * MINUTE

    def minutes_late(self, card: TimeCard) -> list[int | None]:
        """At each control; negative if early, and None where an arrival has no known due time."""
        late: list[int | None] = []
        left_ms = card.departures.get(START)
        for control in range(1, self.controls + 1):
            due_ms, arrived_ms = self.due_ms(control, left_ms), card.arrivals.get(str(control))
            if arrived_ms is None:
                minutes = card.late_minutes.get(str(control), 0)
                arrived_ms = None if due_ms is None else due_ms + minutes * MINUTE
                late.append(minutes)
            else:
                late.append(None if due_ms is None else lateness(due_ms, arrived_ms) // MINUTE)
            left_ms = card.departures.get(str(control), arrived_ms)
        return late

    def official_times(self, card: TimeCard) -> dict[int, int]:
        return {stage: TENTHS.official(card.times[str(stage)]) for stage in self.held if card.has_time(stage)}

    def missed_stages(self, card: TimeCard) -> list[int]:
        """From each stage on which a crew stopped until it next has a time. The last cannot be missed."""
        missed, stopped = [], False
        for stage in range(1, self.held[-1]):
            stopped = (stopped or stage in card.stopped_on) and not card.has_time(stage)
            if stopped and stage not in self.cancelled:
                missed.append(stage)
        return missed

    def best_in_class(self) -> dict[tuple[str | None, int], int]:
        """The fastest time that was really driven, by category and stage."""
        best: dict[tuple[str | None, int], int] = {}
        for entrant, card in zip(self.entrants, self.cards, strict=True):
            for stage, time_ms in self.official_times(card).items():
                if entrant.status != "dsq" and stage not in card.notional:
                    best[entrant.category, stage] = min(time_ms, best.get((entrant.category, stage), time_ms))
        return best
