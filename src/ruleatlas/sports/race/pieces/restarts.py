"""Starts that are called back, and runs that are made again."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import Json, Laws, Limits, Seat, event, note, who
from ruleatlas.core.fields import MAX_PLAYERS
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import EXCLUSIONS, Heat, Rank, Run, Sheet
from ruleatlas.sports.race.pieces.start_lists import S

FalseStartRule = Literal["immediate", "per_race", "per_player"]
WarningRule = Annotated[
    Literal["per_player", "per_race"], note("Whether a first false start warns the offender, or everyone.")
]

WORDING = {
    "immediate": "Whoever false-starts is disqualified",
    "per_race": "The first false start of a race warns everyone in it, and any later offender is disqualified",
    "per_player": "A false start warns the offender alone, whose second disqualifies",
}


class FalseStartLaw(Laws):
    FALSE_START = "{rules.false_start_wording}."
    RECALL = (
        "A recall voids a start and charges nobody. Offenders with no recall or new start between them"
        " false-started together. A race in which anyone has finished cannot be recalled."
    )


class RerunLaw(Laws):
    RERUN = (
        "Officials may have a run, or a whole race, made again. Only the new run counts; cards, false starts and"
        " disqualifications stand."
    )


def void_run(run: Run) -> Run:
    """What is left of a run that is struck out."""
    if run.status in EXCLUSIONS or run.sent_back:
        return Run(status=run.status, reason=run.reason, sent_back=run.sent_back)
    return Run()


def keeping_penalties(voided: Run) -> Run:
    run = void_run(voided)
    run.penalty_ms, run.penalty_reasons = voided.penalty_ms, voided.penalty_reasons
    return run


def _forget_tie_breaks(sheet: Sheet, racing_again: set[int]) -> None:
    """A tie-break does not outlast the runs that were tied."""
    sheet.tie_breaks = [each for each in sheet.tie_breaks if racing_again.isdisjoint(each.order)]


class FalseStarts(Race[S]):
    false_start_rule: FalseStartRule = "immediate"

    @property
    def false_start_wording(self) -> str:
        return WORDING[self.false_start_rule]

    @event(when=Race.racing, weight=0.2)
    def false_start(self, sheet: S, player: Seat) -> None:
        """Charge a player with a false start."""
        self.answer_false_start(sheet, player, self.count_false_start(sheet, player))

    def count_false_start(self, sheet: S, player: int) -> Heat:
        run, slot = self.run_of(sheet, player), sheet.round.slots[player]
        if run.status in ("dns", *EXCLUSIONS) or run.sent_back:
            raise FalseStartLaw.FALSE_START.broken(f"{who(player)} is {run.status}, and not at the start")

        heat = self.heat_of(sheet, player)
        if not heat.offenders or player in heat.offenders:
            heat.false_starts = min(heat.false_starts + 1, MAX_PLAYERS)
            heat.offenders = []
        heat.offenders.append(player)
        slot.false_starts = min(slot.false_starts + 1, MAX_PLAYERS)
        return heat

    def false_start_sample(self, sheet: S, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng)

    def answer_false_start(self, sheet: S, player: int, heat: Heat) -> None:
        if self.is_past_warning(sheet, player, heat):
            run = sheet.round.runs[player]
            run.exclude("dsq", "false start")
            run.sent_back = True

    def is_past_warning(self, sheet: S, player: int, heat: Heat) -> bool:
        if self.false_start_rule == "per_race":
            return heat.false_starts > 1
        return self.false_start_rule == "immediate" or sheet.round.slots[player].false_starts > 1

    @event(when=Race.racing, law=FalseStartLaw.RECALL, weight=0.2)
    def recall(self, sheet: S, heat: Rank | None = None) -> None:
        """Call a start back, after a false start or for a fault that is nobody's."""
        self.call_back(sheet, self.numbered_heat(sheet, heat))

    def recall_values(self) -> Limits:
        return self.heat_values()

    def call_back(self, sheet: S, heat: Heat) -> None:
        runs = sheet.round.runs
        for seat in heat.away:
            if runs[seat].finished:
                raise FalseStartLaw.RECALL.broken(f"{who(seat)} has finished; the race can only be run again")
            earlier_time_ms = runs[seat].earlier_time_ms
            runs[seat] = keeping_penalties(runs[seat])
            runs[seat].earlier_time_ms = earlier_time_ms
        heat.started, heat.gun_ms, heat.offenders, heat.away = False, None, [], []

    def working(self, sheet: S, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {
            "false_starts": sheet.round.slots[player].false_starts or None
        }


class Reruns(Race[S]):
    @event(when=Race.racing, law=RerunLaw.RERUN, weight=0.2)
    def rerun(self, sheet: S, player: Seat | None = None, heat: Rank | None = None) -> None:
        """Void one player's run, or with no player the whole race, so that it is made again."""
        if player is None:
            self._rerun_race(sheet, self.numbered_heat(sheet, heat))
            return

        run = self.run_of(sheet, player)
        if run.status in EXCLUSIONS:
            raise RerunLaw.RERUN.broken(f"{who(player)} is {run.status}, which a rerun does not undo")
        if run.status == "dns":
            raise RerunLaw.RERUN.broken(f"{who(player)} did not start, and has no run to repeat")

        self.replace_run(sheet, player, self.fresh_run(sheet, player, run))
        _forget_tie_breaks(sheet, {player})

    def rerun_values(self) -> Limits:
        return self.heat_values()

    def rerun_sample(self, sheet: S, rng: Random) -> Json | None:
        return {"player": rng.choice(self.seats)}

    def _rerun_race(self, sheet: S, heat: Heat) -> None:
        if not heat.started and not heat.away:
            raise RerunLaw.RERUN.broken("the race has not been run")
        runs = sheet.round.runs
        for seat in heat.away:
            runs[seat] = self.fresh_run(sheet, seat, runs[seat])
        _forget_tie_breaks(sheet, set(heat.away))
        heat.started, heat.gun_ms, heat.wind_cm_s = False, None, None
        heat.offenders, heat.away, heat.judged = [], [], []

    def fresh_run(self, sheet: S, player: int, voided: Run) -> Run:
        return void_run(voided)
