"""What alpine skiing and snowboarding share: runs through gates, and the provisional rerun."""

from random import Random
from typing import Annotated, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Seat, between, event, who
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    Fault,
    FaultLaw,
    Faults,
    LawList,
    RoundLaw,
    Run,
    RunLaw,
    Runs,
    Sheet,
    SplitLaw,
    Splits,
)

MOST_GATES = 200
START_FAULTS = ("early_start", "late_start")

Gate = Annotated[int, between(1, MOST_GATES)]


class GateLaw(Laws):
    RERUN = (
        "A racer who was hindered may take a provisional rerun, which opens a protest. If that is upheld the rerun"
        " counts, even when slower; otherwise the first attempt does, which is `dnf` if it was broken off. A fault"
        " before the hindrance rules it out."
    )


GATE_LAWS: LawList = (*RACE_LAWS, RoundLaw, RunLaw, FaultLaw, SplitLaw, GateLaw)


class FirstAttempt(Data, kw_only=True):
    """A run that is set aside until the jury has ruled on its rerun."""

    player: Seat
    round: Annotated[int, between(0, 1)]
    run: Run


class GateSheet(Sheet, kw_only=True, omit_defaults=True):
    set_aside: list[FirstAttempt] = []


G = TypeVar("G", bound=GateSheet)


class GateRace(Runs[G], Faults[G], Splits[G]):
    fault_places = range(1, MOST_GATES + 1)
    typical_ms = 50_000

    def record_fault(self, sheet: G, player: int, fault: Fault) -> None:
        if fault.kind in START_FAULTS and fault.at:
            raise FaultLaw.FAULTS.broken("a fault at the start has no gate")
        super().record_fault(sheet, player, fault)

    @event(when=Runs.racing, law=GateLaw.RERUN, weight=0.2)
    def rerun(self, sheet: G, player: Seat, at: Gate | None = None) -> None:
        """Let a racer who was hindered, at this gate, take a provisional rerun."""
        self.check_in_event(sheet, player)
        run = self.on_course(sheet, player)
        if any(attempt.player == player for attempt in sheet.set_aside):
            raise GateLaw.RERUN.broken(f"the jury has yet to rule on the last rerun of {who(player)}")
        if run.status == "dsq":
            _check_hindered_first(player, run, at)

        sheet.set_aside.append(FirstAttempt(player=player, round=len(sheet.rounds) - 1, run=run))
        self.replace_run(sheet, player, Run())
        sheet.entrants[player].under_protest = True

    def rerun_sample(self, sheet: G, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng)

    def ruling(self, sheet: G, player: Seat, upheld: bool) -> None:
        """Close a case. Rejecting a provisional rerun brings the first attempt back."""
        super().ruling(sheet, player, upheld)
        attempt = next((each for each in sheet.set_aside if each.player == player), None)
        if attempt:
            sheet.set_aside.remove(attempt)
            if not upheld:
                if not attempt.run.finished:
                    attempt.run.exclude("dnf", "rerun not allowed")
                sheet.rounds[attempt.round].runs[player] = attempt.run

    def working(self, sheet: G, player: int, run: Run) -> Json:
        gate = min((fault.at for fault in run.faults if fault.at), default=None)
        return super().working(sheet, player, run) | {"gate": gate}

    def verify_results(self, sheet: G, /) -> None:
        for attempt in sheet.set_aside:
            run = attempt.run
            if attempt.round >= len(sheet.rounds) or not sheet.entrants[attempt.player].under_protest:
                raise Impossible("a run is set aside without a provisional rerun", "/set_aside")
            known = run.status in (None, "dnf", "dsq") and all(
                each.kind in self.tariff for each in run.faults
            )
            if not known or not run.started or run.place:
                raise Impossible("a run that is set aside cannot have gone like that", "/set_aside")
            self.check_run(sheet, attempt.player, run)
        super().verify_results(sheet)


def _check_hindered_first(player: int, run: Run, hindered_at: int | None) -> None:
    gates = [fault.at or 0 for fault in run.faults]
    if hindered_at is None and gates and all(gates):
        raise GateLaw.RERUN.needs(f"{who(player)} has a gate fault, so say at which gate they were hindered")
    if min(gates, default=0) < (hindered_at or 1):
        raise GateLaw.RERUN.broken(f"{who(player)} was already disqualified before the hindrance")
