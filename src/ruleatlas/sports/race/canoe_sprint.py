"""Canoe sprint."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Limits, Participants, Variant, between, note
from ruleatlas.sports.race.pieces import (
    PRECISIONS,
    RACE_LAWS,
    Distance,
    DistanceLaw,
    FalseStartLaw,
    FalseStarts,
    FaultLaw,
    Faults,
    HeatLaw,
    Heats,
    OrderLaw,
    RerunLaw,
    Reruns,
    Sheet,
    SplitLaw,
    Splits,
    WarningRule,
    every,
)

LANES = range(1, 10)
DISTANCES_M = (200, 500, 1000)


class Law(Laws):
    RACE = (
        "Boats race straight, each in the middle 4 m of its lane, and are placed as their bows reach the line with"
        " the whole crew aboard. Boat control may disqualify after the race; nobody is relegated."
    )
    DEAD_HEAT = "All who dead-heat for the last place that advances go through."


class Options(Variant):
    false_start_rule: WarningRule = "per_player"
    precision: Annotated[Literal["thousandth", "hundredth"], note("What times are cut to.")] = "thousandth"
    round: Annotated[Literal["final", "heats"], note("One race, or heats from which boats advance.")] = (
        "final"
    )
    advance_by_place: Annotated[int, between(1, 7), note("How many advance from each heat.")] = 3
    advance_by_time: Annotated[int, between(0, 9), note("How many of the others advance by time.")] = 0


class CanoeSprint(
    Heats[Sheet], FalseStarts[Sheet], Reruns[Sheet], Faults[Sheet], Splits[Sheet], Distance[Sheet]
):
    about = About(
        scope="A canoe sprint final or round of heats: false starts, lanes, boat control, places and qualifiers.",
        basis="ICF Canoe Sprint Competition Rules, 2025.",
        limitations=(
            "Course umpires rule on lanes, wash and pacing; only their decisions are recorded.",
            "Not checked against the rulebook: that a false start warns only the offender, and that all boats in a"
            " dead heat advance.",
        ),
    )
    laws = (Law, DistanceLaw, *RACE_LAWS, OrderLaw, FalseStartLaw, RerunLaw, FaultLaw, SplitLaw, HeatLaw)
    options: Options
    start_mode = "mass"
    lanes = LANES
    by_order = True
    level_all_advance = True
    usual_distance_m = 500
    typical_ms = 95_000
    tariff = {
        **dict.fromkeys(("capsize", "crew_incomplete"), "dnf"),
        **dict.fromkeys(("lane", "wash_riding", "pacing", "boat_control"), "dsq"),
    }

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(1, 90 if options.round == "heats" else len(LANES))

    def configure(self) -> None:
        self.false_start_rule = self.options.false_start_rule
        self.precision = PRECISIONS[self.options.precision]
        self.has_heats = self.qualifying = self.options.round == "heats"
        self.advance_by_place = self.options.advance_by_place
        self.advance_by_time = self.options.advance_by_time

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def setup_values(self) -> Limits:
        return {"distance_m": DISTANCES_M}

    def points(self, sheet: Sheet) -> Sequence[str]:
        return every(250, self.distance_m(sheet))

    def verify_results(self, sheet: Sheet, /) -> None:
        if self.distance_m(sheet) not in DISTANCES_M:
            raise DistanceLaw.DISTANCE.broken("a race is over 200, 500 or 1000 m")
        super().verify_results(sheet)
