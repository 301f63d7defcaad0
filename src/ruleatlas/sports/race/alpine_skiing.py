"""Alpine skiing."""

from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, Variant, note
from ruleatlas.sports.field import Standing
from ruleatlas.sports.race.gates import GATE_LAWS, START_FAULTS, GateRace, GateSheet
from ruleatlas.sports.race.pieces import leaders_reversed
from ruleatlas.sports.race.race_points import RacePointLaw, award_race_points

POINTS_FACTORS = {"slalom": 730, "giant_slalom": 1010, "super_g": 1190, "downhill": 1250}
SPEED_EVENTS = ("super_g", "downhill")


class Law(Laws):
    SECOND_RUN = (
        "Only those who finished the first run start a second: the best {options.reverse} and all who tie with the"
        " last of them in reverse, then the others by rank, unless there is a cut. Of equals, the lower bib goes"
        " first."
    )
    EQUAL_TIMES = (
        "Equal results share a place, and the higher bib is listed first. Bibs default to the start order."
    )


class Options(Variant):
    discipline: Annotated[
        Literal["slalom", "giant_slalom", "super_g", "downhill"], note("Super-G and downhill have one run.")
    ] = "slalom"
    reverse: Annotated[Literal[30, 15], note("How many leaders start the second run in reverse.")] = 30
    cut: Annotated[Literal[0, 30], note("How many start the second run; 0 for every finisher.")] = 0


class AlpineSkiing(GateRace[GateSheet]):
    about = About(
        scope="An alpine race of one or two runs: start orders, gate faults, reruns, totals and race points.",
        basis="FIS Alpine International Competition Rules, 2024.",
        limitations=(
            "Gate judges and the start referee rule on gates and the start window; only their decisions are recorded.",
            "The draw and the penalty that turns race points into FIS points are not computed.",
        ),
    )
    laws = (*GATE_LAWS, Law, RacePointLaw)
    participants = Participants(1, 140)
    options: Options
    tariff = dict.fromkeys(("missed_gate", "straddle", *START_FAULTS), "dsq")

    def configure(self) -> None:
        self.most_rounds = 1 if self.options.discipline in SPEED_EVENTS else 2
        self.points_factor = POINTS_FACTORS[self.options.discipline]

    def initial(self) -> GateSheet:
        return self.blank(GateSheet)

    def later_order(self, sheet: GateSheet, still_in: list[Standing]) -> list[int]:
        by_bib = sorted(still_in, key=lambda line: (line.place, self.bib(sheet, line.player)))
        return leaders_reversed(by_bib, self.options.reverse, self.options.cut)

    def listing(self, sheet: GateSheet, player: int) -> tuple[int, ...]:
        return (-self.bib(sheet, player),)

    def annotate(self, sheet: GateSheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        award_race_points(standings, self.points_factor)
