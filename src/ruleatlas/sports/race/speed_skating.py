"""Long-track speed skating."""

from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import About, Json, Laws, Participants, Variant, note, who
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing, placed
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    FalseStartLaw,
    FalseStarts,
    FaultLaw,
    Faults,
    Pairs,
    RerunLaw,
    Reruns,
    RoundLaw,
    Run,
    RunLaw,
    Runs,
    Sheet,
    Slot,
    SplitLaw,
    Splits,
)

SPRINT_M = 500


class Law(Laws):
    PAIRS = (
        "Skaters race {options.distance_m} m in pairs, the first in the inner lane (1) and the second in the outer"
        " (2). They change lanes on the back straight, where whoever comes from the outer has the right of way."
        " Only the time ranks, across all pairs. In a second race each starts in the other lane."
    )
    EQUAL_TIMES = "With `tie_break` set to `thousandths`, the unrounded readings separate equal results."
    POINTS = "A skater's points are the official seconds per 500 m, rounded down to 0.001 in each race."


class Restated(Laws):
    FALSE_START = "A pair's first false start warns both skaters, and either is disqualified for the next."
    RERUN = (
        "A skater who was hindered may be given a reskate, and keeps the better of the two times. If a whole pair is"
        " voided, only the new times count."
    )


class Options(Variant):
    distance_m: Annotated[Literal[500, 1000, 1500, 3000, 5000, 10000], note("The distance.")] = 500
    races: Annotated[Literal[1, 2], note("One race, or two whose times are summed.")] = 1
    tie_break: Annotated[Literal["thousandths", "shared"], note("What becomes of equal times.")] = (
        "thousandths"
    )


class SpeedSkating(
    Pairs[Sheet], Runs[Sheet], FalseStarts[Sheet], Reruns[Sheet], Faults[Sheet], Splits[Sheet]
):
    about = About(
        scope="One long-track distance skated in pairs: lanes, false starts, reskates, times and points.",
        basis="ISU Speed Skating Technical Rules, 2024.",
        limitations=(
            "The referee judges crossings, cuts and collisions; only the decisions are recorded.",
            "That a reskate keeps the better time has not been checked against the rulebook.",
            "A second race keeps the pairs of the first, unless its start list gives others.",
        ),
    )
    laws = (Law, *RACE_LAWS, RoundLaw, RunLaw, FalseStartLaw, RerunLaw, FaultLaw, SplitLaw, Restated)
    participants = Participants(1, 80)
    options: Options
    lane_names = ("inner", "outer")
    false_start_rule = "per_race"
    tariff = {"missed_crossover": "dsq", "inside_cut": "dsq", "collision": "dsq", "fall": 0}

    def configure(self) -> None:
        self.most_rounds = self.options.races
        self.typical_ms = self.options.distance_m * 70

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def next_round(self, sheet: Sheet) -> None:
        first = sheet.round
        super().next_round(sheet)
        for seat, slot in enumerate(sheet.round.slots):
            slot.heat, slot.lane = self.heat_number(first, seat), self._second_lane(sheet, seat)

    def _second_lane(self, sheet: Sheet, player: int) -> int:
        return 2 if self.lane_of(sheet.rounds[0], player) == 1 else 1

    def complete_row(self, sheet: Sheet, player: int, row: Slot) -> None:
        if len(sheet.rounds) > 1 and row.lane not in (None, self._second_lane(sheet, player)):
            raise Law.PAIRS.broken(f"{who(player)} started the first race in lane {row.lane}")
        super().complete_row(sheet, player, row)

    def replace_run(self, sheet: Sheet, player: int, fresh: Run) -> None:
        counting = _counting(sheet.round.runs[player])
        fresh.earlier_time_ms = None if counting.status else counting.time_ms
        super().replace_run(sheet, player, fresh)

    def line(self, sheet: Sheet, player: int, run: Run) -> Standing:
        return super().line(sheet, player, _counting(run))

    def countback(self, sheet: Sheet, player: int) -> tuple[int, ...]:
        if self.options.tie_break == "shared":
            return ()
        return (sum(self._readings(sheet, player)),)

    def _readings(self, sheet: Sheet, player: int) -> list[int]:
        runs = (_counting(race.runs[player]) for race in sheet.rounds if not race.cancelled)
        return [run.time_ms for run in runs if run.time_ms]

    def working(self, sheet: Sheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {"reskated": bool(run.earlier_time_ms) or None}

    def annotate(self, sheet: Sheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        for line in placed(standings):
            times = map(self.precision.official, self._readings(sheet, line.player))
            thousandths = sum(time * SPRINT_M // self.options.distance_m for time in times)
            line.working["points"] = decimal_text(thousandths, 3)


def _counting(run: Run) -> Run:
    """The run, or the one before a reskate if that was the better."""
    earlier = run.earlier_time_ms
    if earlier is None or run.status == "dsq" or (run.time_ms and run.time_ms <= earlier and not run.status):
        return run
    return replace(run, time_ms=earlier, status=None, reason=None, splits={})
