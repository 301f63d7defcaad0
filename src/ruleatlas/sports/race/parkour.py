"""Parkour speed."""

from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note, who
from ruleatlas.sports.race.pieces import (
    PRECISIONS,
    SECOND,
    Course,
    CourseLaw,
    Fault,
    Rank,
    Run,
    Sheet,
    keeping_penalties,
)
from ruleatlas.sports.race.solo import SOLO_LAWS, RunCount, SoloLaw, SoloRace, TieRule

MOST_GATES = 100


class Law(Laws):
    GATES = (
        "Athletes pass the gates in order, by any movement, and only the clock ranks. A gate that was passed over"
        " may be retaken before the next. A passage is required only at a gate that is set as mandatory."
    )
    FAULTS = "A missed gate {rules.missed_gate_wording}. A fall costs only the time that it takes."
    RERUN = (
        "A rerun clears that run's gates and time, but keeps its penalties. It cannot bring back an athlete who is"
        " disqualified."
    )


class Options(Variant):
    missed_gate_s: Annotated[int, between(0, 30), note("What each missed gate adds; 0 if it excludes.")] = 0
    runs: RunCount = 1
    precision: Annotated[Literal["hundredth", "thousandth"], note("What times are cut to.")] = "hundredth"
    tie_break: TieRule = "shared"
    advance: Annotated[int, between(0, 32), note("How many qualify; 0 for a final.")] = 0


class Parkour(SoloRace[Sheet], Course[Sheet]):
    about = About(
        scope="A parkour speed final or qualifying round: gates, limits, penalties, reruns, times and qualifiers.",
        basis="FIG Parkour Code of Points, 2025-2028, with the organiser's course rules.",
        limitations=(
            "The details have not been checked against the Code of Points.",
            "The judges choose between a restart, a penalty and disqualification; only their decisions are recorded.",
        ),
    )
    laws = (*SOLO_LAWS, CourseLaw, SoloLaw, Law)
    participants = Participants(1, 100)
    options: Options
    tariff = {"missed_gate": 0, "fall": 0}
    fault_places = range(1, MOST_GATES + 1)
    typical_ms = 25_000

    def configure(self) -> None:
        self.set_format(self.options.runs, self.options.advance, self.options.tie_break)
        self.precision = PRECISIONS[self.options.precision]

    @property
    def missed_gate_wording(self) -> str:
        return f"adds {self.options.missed_gate_s} s" if self.options.missed_gate_s else "makes the run `mp`"

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def record_fault(self, sheet: Sheet, player: int, fault: Fault) -> None:
        if fault.at and sheet.course and fault.at > len(sheet.course):
            raise Law.GATES.broken(f"the course has {len(sheet.course)} gates")
        if fault.kind == "missed_gate" and fault.at is None:
            raise Law.GATES.needs("say which gate was missed")
        if fault.kind == "missed_gate" and fault in sheet.round.runs[player].faults:
            raise Law.GATES.broken(f"{who(player)} has already missed gate {fault.at}")
        super().record_fault(sheet, player, fault)

    @event(when=SoloRace.racing, law=Law.GATES, weight=0.1)
    def retake(self, sheet: Sheet, player: Seat, at: Rank) -> None:
        """An athlete goes back through a gate that was passed over."""
        run, fault = self.on_course(sheet, player), Fault(kind="missed_gate", at=at)
        if fault not in run.faults:
            raise Law.GATES.broken(f"{who(player)} has not missed gate {at}")
        if run.finished or any(gate.name in run.splits for gate in sheet.course[at:]):
            raise Law.GATES.broken(f"{who(player)} has gone on past the next gate")
        run.faults = [each for each in run.faults if each != fault]

    def _missed_gates(self, sheet: Sheet, run: Run) -> list[int]:
        missed = {fault.at for fault in run.faults if fault.kind == "missed_gate" and fault.at}
        for number, gate in enumerate(sheet.course if run.finished else (), 1):
            if gate.mandatory and gate.name not in run.splits:
                missed.add(number)
        return sorted(missed)

    def point_missed(self, sheet: Sheet, player: int, run: Run) -> str | None:
        missed = self._missed_gates(sheet, run)
        if self.options.missed_gate_s or not missed:
            return None
        return sheet.course[missed[0] - 1].name if missed[0] <= len(sheet.course) else str(missed[0])

    def added_ms(self, sheet: Sheet, player: int, run: Run) -> int:
        for_gates = len(self._missed_gates(sheet, run)) * self.options.missed_gate_s * SECOND
        return super().added_ms(sheet, player, run) + for_gates

    def fresh_run(self, sheet: Sheet, player: int, voided: Run) -> Run:
        return keeping_penalties(voided)

    def working(self, sheet: Sheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {"missed_gates": self._missed_gates(sheet, run) or None}
