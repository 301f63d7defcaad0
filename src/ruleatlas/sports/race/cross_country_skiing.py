"""Cross-country skiing."""

from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, Variant, between, note
from ruleatlas.sports.field import CardLaw, Cards, Standing
from ruleatlas.sports.race.pieces import (
    MINUTE,
    PRECISIONS,
    RACE_LAWS,
    SECOND,
    Course,
    CourseLaw,
    OrderLaw,
    Penalties,
    PenaltyLaw,
    Sheet,
    SplitLaw,
)
from ruleatlas.sports.race.race_points import RacePointLaw, award_race_points

POINTS_FACTORS = {"interval": 800, "pursuit": 1200, "mass": 1400}


class Law(Laws):
    INTERVAL_START = (
        "In an interval start skiers leave {options.interval_s} s apart, and equal times share a place. A late"
        " skier is timed from the schedule, unless the jury corrects the start list. An early one is timed from"
        " the real start, and takes a penalty of at least 15 s."
    )
    LAPPED = (
        "Mass starts and pursuits are decided at the line, and a lapped skier is listed after the finishers."
    )
    CARDS = (
        "A verbal warning has no effect. A written reprimand (yellow) adds no time, but the second of the season"
        " disqualifies; one from an earlier race is entered before the start."
    )


class Options(Variant):
    start: Annotated[Literal["interval", "mass", "pursuit"], note("How the skiers leave.")] = "interval"
    interval_s: Annotated[int, between(10, 120), note("The gap between interval starts.")] = 30
    precision: Annotated[Literal["tenth", "hundredth"], note("Sprint qualifying uses hundredths.")] = "tenth"


class CrossCountrySkiing(Course[Sheet], Penalties[Sheet], Cards[Sheet]):
    about = About(
        scope="A free-technique race from an interval, mass or pursuit start: times, sanctions and race points.",
        basis="FIS Cross-Country International Competition Rules, 2024.",
        limitations=(
            "The jury judges technique, obstruction and force majeure; only its decisions are recorded.",
            "The least penalty for an early start has not been checked against the rulebook.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, CourseLaw, SplitLaw, PenaltyLaw, CardLaw, Law, RacePointLaw)
    participants = Participants(1, 500)
    options: Options
    card_kinds = ("warning", "yellow")
    early_start_ms = 15 * SECOND
    typical_ms = 25 * MINUTE

    def configure(self) -> None:
        self.start_mode, self.interval_ms = self.options.start, self.options.interval_s * SECOND
        self.precision = PRECISIONS[self.options.precision]
        self.points_factor = POINTS_FACTORS[self.options.start]
        self.by_order = self.options.start != "interval"
        if self.by_order:
            self.codes = (*self.codes, "lap")

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def timed_from(self, sheet: Sheet, player: int) -> int | None:
        if self.start_mode == "interval" and self.left_early(sheet, player):
            return sheet.round.runs[player].start_clock_ms
        return super().timed_from(sheet, player)

    def annotate(self, sheet: Sheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        award_race_points(standings, self.points_factor)
