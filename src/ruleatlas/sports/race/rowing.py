"""Rowing."""

from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, PerSeat, Seat, Variant, between, event, note
from ruleatlas.sports.field import CardLaw, Cards, Standing, TieBreaks, TieLaw
from ruleatlas.sports.race.pieces import (
    MINUTE,
    RACE_LAWS,
    FalseStartLaw,
    FalseStarts,
    FaultLaw,
    Faults,
    Heat,
    HeatLaw,
    Heats,
    OrderLaw,
    RerunLaw,
    Reruns,
    Round,
    Run,
    Sheet,
    SplitLaw,
    Splits,
    every,
)

LANES = range(1, 9)

Shortfall = Annotated[int, between(0, 100_000)]


class Law(Laws):
    RACE = (
        "Crews race 2000 m in lanes and are placed as their bows reach the line. In a time trial each is timed"
        " from its own start, and equal times share a place."
    )
    FALSE_START = "A false start gives each crew that is responsible a yellow card."
    CARDS = (
        "False starts, lateness and traffic offences earn yellow cards, which outlast restarts and re-rows. Two"
        " for one race, or a red, exclude the crew (`exc`)."
    )
    BOAT_WEIGHT = (
        "An underweight boat (`buw`) is relegated to last place in its race, and cannot advance by time. Of"
        " several, the nearest to the weight ranks first."
    )


class Options(Variant):
    round: Annotated[
        Literal["final", "heats", "time_trial"],
        note("One race, heats from which crews advance, or a time trial."),
    ] = "final"
    advance_by_place: Annotated[int, between(0, 6), note("How many advance from each heat.")] = 2
    advance_by_time: Annotated[int, between(0, 24), note("How many of the others advance by time.")] = 0


class RegattaSheet(Sheet, kw_only=True, omit_defaults=True):
    underweight_g: PerSeat[Shortfall]


class Rowing(
    Heats[RegattaSheet],
    FalseStarts[RegattaSheet],
    Reruns[RegattaSheet],
    Faults[RegattaSheet],
    Splits[RegattaSheet],
    Cards[RegattaSheet],
    TieBreaks[RegattaSheet],
):
    about = About(
        scope="A rowing final, round of heats or time trial: cards, re-rows, boat weights, places and qualifiers.",
        basis="World Rowing Rules of Racing, 2025.",
        limitations=(
            "The umpire rules on interference and steering; only the decisions are recorded.",
            "The order among several underweight boats has not been checked against the rulebook.",
            "After a re-row of some crews, their new times stand beside the others'. If those would contradict the"
            " umpire's order, enter places alone.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, FalseStartLaw, CardLaw, RerunLaw, FaultLaw, SplitLaw, HeatLaw, TieLaw, Law)
    options: Options
    codes = ("dns", "dnf", "exc", "dsq")
    sent_off_as = "exc"
    tariff = {"rower_overboard": 0, "coxswain_overboard": "dnf"}
    timing_points = every(500, 2000)
    typical_ms = 6 * MINUTE

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return Participants(1, len(LANES) if options.round == "final" else 200)

    def configure(self) -> None:
        self.has_heats = self.qualifying = self.options.round == "heats"
        self.advance_by_place = self.options.advance_by_place
        self.advance_by_time = self.options.advance_by_time
        if self.options.round == "time_trial":
            self.columns = ("clock_ms",)
        else:
            self.start_mode, self.lanes, self.by_order = "mass", LANES, True

    def initial(self) -> RegattaSheet:
        return self.blank(RegattaSheet, underweight_g=[0] * self.players)

    def answer_false_start(self, sheet: RegattaSheet, player: int, heat: Heat) -> None:
        self.card(sheet, player, "yellow")
        sheet.round.runs[player].sent_back = sheet.entrants[player].status is not None

    @event(law=Law.BOAT_WEIGHT, weight=0.2)
    def weighing(self, sheet: RegattaSheet, player: Seat, underweight_g: Shortfall) -> None:
        """Record how far a boat is under its least weight; 0 if it passed. A later weighing replaces this one."""
        self.on_course(sheet, player)
        sheet.underweight_g[player] = underweight_g

    def round_lines(self, sheet: RegattaSheet, round_: Round) -> list[Standing]:
        lines = super().round_lines(sheet, round_)
        for line, shortfall in zip(lines, sheet.underweight_g, strict=True):
            if line.merit is not None:
                line.merit = (shortfall, *line.merit)
                line.status = "buw" if shortfall else None
        return lines

    def contends_on_time(self, sheet: RegattaSheet, line: Standing) -> bool:
        return super().contends_on_time(sheet, line) and not line.status

    def working(self, sheet: RegattaSheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {"underweight_g": sheet.underweight_g[player] or None}
