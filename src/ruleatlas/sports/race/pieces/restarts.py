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
        "A recall voids a start and charges nobody. Offenders at one start are one occasion: those with"
        " no recall or new start between them, or where starts are not recorded, those marked `together`. A race"
        " in which anyone has finished cannot be recalled."
    )


class RerunLaw(Laws):
    RERUN = (
        "Officials may have a run, or a whole race, made again. Only the new run counts; cards, false starts and"
        " disqualifications stand."
    )


def void_run(run: Run) -> Run:
    """What is left of a run that is struck out."""
    if run.status in EXCLUSIONS or run.sent_back:
        return Run(status=run.status, reason=run.reason, sent_back=run.sent_back, reaction_ms=run.reaction_ms)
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
    def false_start(self, sheet: S, player: Seat, *, together: bool | None = None) -> None:
        """Charge a player with a false start, and say whether it was at the same start as the last offender's."""
        self.answer_false_start(sheet, player, self.count_false_start(sheet, player, together))

    def false_start_values(self) -> Limits:
        return {} if self.false_start_rule == "per_race" else {"together": ()}

    def count_false_start(self, sheet: S, player: int, together: bool | None = None) -> Heat:
        self.check_in_event(sheet, player)
        run, slot = self.run_of(sheet, player), sheet.round.slots[player]
        if run.status in ("dns", *EXCLUSIONS) or run.sent_back:
            raise FalseStartLaw.FALSE_START.broken(f"{who(player)} is {run.status}, and not at the start")

        heat = self.heat_of(sheet, player)
        if not self._joins_offenders(heat, player, together):
            heat.false_starts = min(heat.false_starts + 1, MAX_PLAYERS)
            heat.offenders = []
        heat.offenders.append(player)
        slot.false_starts = min(slot.false_starts + 1, MAX_PLAYERS)
        return heat

    def _joins_offenders(self, heat: Heat, player: int, together: bool | None) -> bool:
        possible = bool(heat.offenders) and player not in heat.offenders
        if together and not possible:
            raise FalseStartLaw.RECALL.broken(
                f"{who(player)} cannot have gone with an offender at this start"
            )
        matters = self.false_start_rule == "per_race" and heat.false_starts == 1
        if together is None and possible and matters and not heat.started:
            raise FalseStartLaw.RECALL.needs(
                f"say whether {who(player)} went `together` with {who(heat.offenders[-1])}, or at the next start"
            )
        return possible and together is not False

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

    def fire_gun(self, sheet: S, heat: Heat, clock_ms: int | None) -> None:
        """A new start after a false one implies the recall."""
        if heat.started and heat.offenders:
            self.call_back(sheet, heat)
        super().fire_gun(sheet, heat, clock_ms)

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
            "false_starts": sheet.round_of(player, run).slots[player].false_starts or None
        }


class Reruns(Race[S]):
    @event(when=Race.racing, law=RerunLaw.RERUN, weight=0.2)
    def rerun(self, sheet: S, player: Seat | None = None, heat: Rank | None = None) -> None:
        """Void one player's run, or with no player the whole race, so that it is made again."""
        if player is None:
            self._rerun_race(sheet, self.numbered_heat(sheet, heat))
            return

        self.check_in_event(sheet, player)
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
