"""Dragon boat racing."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Limits, Participants, Remark, Seat, Variant, between, note, who
from ruleatlas.sports.field import Standing, demoted, named, placed, ranked
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    THOUSANDTHS,
    Adjustment,
    FalseStartLaw,
    FalseStarts,
    FaultLaw,
    Faults,
    OrderLaw,
    Penalties,
    PenaltyLaw,
    Rank,
    RerunLaw,
    Reruns,
    RoundLaw,
    Run,
    RunLaw,
    Runs,
    Sheet,
    WarningRule,
)

LANES = range(1, 13)
PURSUIT_M = 2000
INSTEAD_OF_DISQUALIFICATION_MS = 5000

StartPenalty = Annotated[int, between(2000, INSTEAD_OF_DISQUALIFICATION_MS)]


class Law(Laws):
    RACE = (
        "Crews race {options.distance_m} m and must finish with everyone aboard. Up to 1000 m they are placed as the"
        " dragons' heads reach the line; over 2000 m they start one by one, and time ranks."
    )
    FALSE_START = (
        "{rules.false_start_wording}, unless the starter gives 5 s instead. For a slight jump the starter may let"
        " the race run and add 2 to 5 s."
    )
    PENALTY = (
        "Officials answer a failure to return, steering, wash riding or a silent drummer with time or, in a single"
        " race, with places. Time reorders the finish, and so needs everyone's time."
    )
    EQUAL_SUMS = "Equal sums of several races go to the crew that did better in the last."


class Options(Variant):
    false_start_rule: WarningRule = "per_player"
    races: Annotated[int, between(1, 3), note("How many races are summed.")] = 1
    distance_m: Annotated[Literal[500, 200, 1000, 2000], note("The distance.")] = 500


class DragonBoat(Runs[Sheet], FalseStarts[Sheet], Penalties[Sheet], Reruns[Sheet], Faults[Sheet]):
    about = About(
        scope="A dragon boat final of one to three races: false starts, penalties, re-races, places and sums.",
        basis="IDBF Rules of Racing; the edition is not established.",
        limitations=(
            "Officials choose each sanction; only their decisions are recorded.",
            "The time penalties for false starts have not been checked against the rulebook.",
            "Separating equal sums by the last race is this library's convention.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, FalseStartLaw, PenaltyLaw, RerunLaw, FaultLaw, RoundLaw, RunLaw, Law)
    participants = Participants(2, len(LANES))
    options: Options
    precision = THOUSANDTHS
    tariff = {"crew_incomplete": "dnf"}

    def configure(self) -> None:
        self.false_start_rule, self.most_rounds = self.options.false_start_rule, self.options.races
        self.typical_ms = self.options.distance_m * 240
        if self.options.distance_m == PURSUIT_M:
            self.columns = ("clock_ms",)
        else:
            self.start_mode, self.lanes, self.by_order = "mass", LANES, True

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def false_start(
        self, sheet: Sheet, player: Seat, *, together: bool | None = None, time_ms: StartPenalty | None = None
    ) -> None:
        """Charge a crew with a false start, and with the time that the starter gives for it, if any."""
        heat = self.count_false_start(sheet, player, together)
        if time_ms is None:
            self.answer_false_start(sheet, player, heat)
            return
        if self.is_past_warning(sheet, player, heat) and time_ms != INSTEAD_OF_DISQUALIFICATION_MS:
            raise Law.FALSE_START.broken(f"{who(player)} has been warned, so it is 5 s or disqualification")
        self.penalty(sheet, player, time_ms, "false start")

    def penalty(
        self,
        sheet: Sheet,
        player: Seat,
        time_ms: Adjustment | None = None,
        reason: Remark | None = None,
        places: Rank | None = None,
    ) -> None:
        """Add time to a crew's race, or move the crew down by so many places."""
        if places is None:
            super().penalty(sheet, player, time_ms, reason)
        elif time_ms is not None:
            raise Law.PENALTY.broken("a penalty is in time or in places, not both")
        else:
            run = self.penalised_run(sheet, player, reason)
            run.places_lost = min(run.places_lost + places, self.players)

    def penalty_values(self) -> Limits:
        return {**super().penalty_values(), "places": range(1, self.players) if self.most_rounds == 1 else ()}

    def working(self, sheet: Sheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {"places_lost": run.places_lost or None}

    def classification(self, sheet: Sheet) -> list[Standing]:
        standings = super().classification(sheet)
        if self.most_rounds == 1:
            return demoted(
                standings,
                {seat: run.places_lost for seat, run in enumerate(sheet.round.runs) if run.places_lost},
            )

        for race in [race for race in sheet.rounds if not race.cancelled][-1:]:
            last = self.round_lines(sheet, race)
            for line in placed(standings):
                line.merit = (line.place, last[line.player].merit or ())
        return ranked(standings)

    def missing_facts(self, sheet: Sheet, standings: Sequence[Standing], /) -> list[str]:
        if sheet.round.cancelled:
            return []
        if self.most_rounds == 1:
            return super().missing_facts(sheet, standings)
        lines = self.round_lines(sheet, sheet.round)
        untimed = [line.player for line in lines if line.merit is not None and line.score is None]
        return [f"a time for {named(untimed)}, since times are summed"] if untimed else []
