"""Snowboard giant slalom, and qualifying for the parallel event."""

from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    note,
    places,
    who,
)
from ruleatlas.sports.field import Standing, best, grouped, placed
from ruleatlas.sports.race.gates import GATE_LAWS, START_FAULTS, GateRace, GateSheet
from ruleatlas.sports.race.pieces import Clock, Rank, Time, leaders_reversed, qualify

REVERSED = 15
FINALISTS = 16
SMALLEST_CUT = 8

Colour = Literal["red", "blue"]
OTHER: dict[Colour, Colour] = {"red": "blue", "blue": "red"}


class Law(Laws):
    GATES = (
        "The board and both feet must cross each gate's line, and one foot must be attached at the finish."
    )
    SECOND_RUN = (
        "Where runs are summed on one course, those who finished the first ride the second: the best 15 in reverse,"
        " then the others by rank. All who tie for the last place of a cut go on."
    )
    COURSES = (
        "In parallel qualifying odd bibs ride red first and even bibs blue. The best 16 of each course then ride"
        " the other one."
    )
    QUALIFYING = (
        "In parallel qualifying the best 16 sums go through, equal sums being separated by the better single run."
        " The first meets the sixteenth, the second the fifteenth, and so on."
    )


class Options(Variant):
    format: Annotated[
        Literal["giant_slalom", "parallel_qualification"], note("One course, or a red and a blue one.")
    ] = "giant_slalom"
    scoring: Annotated[
        Literal["sum", "best"], note("Both runs count, or as in banked slalom the better.")
    ] = "sum"
    cut: Annotated[int, between(0, 60), note("How many ride the second run, from 8 up; 0 for all.")] = 0

    def __post_init__(self) -> None:
        if 0 < self.cut < SMALLEST_CUT:
            raise ValueError(f"a cut keeps at least {SMALLEST_CUT} riders")
        if self.format != "giant_slalom" and (self.cut or self.scoring == "best"):
            raise ValueError("parallel qualifying sums both runs, and has its own cut")
        if self.cut and self.scoring == "best":
            raise ValueError("where the better run counts, everyone rides both")


class SnowboardSheet(GateSheet, kw_only=True, omit_defaults=True):
    first_courses: PerSeat[Colour | None]


class Snowboard(GateRace[SnowboardSheet]):
    about = About(
        scope="Two timed snowboard runs, on one course or two: gate faults, reruns, cuts, totals and pairings.",
        basis="FIS Snowboard International Competition Rules, 2024.",
        limitations=(
            "The second run's order, and the better run as the tie-break of parallel qualifying, have not been"
            " checked against the rulebook.",
            "The head-to-head finals are not refereed, and no pairings are given if a tie lets more than 16 through.",
        ),
    )
    laws = (*GATE_LAWS, Law)
    participants = Participants(1, 120)
    options: Options
    tariff = dict.fromkeys(("missed_gate", "feet_detached", *START_FAULTS), "dsq")

    def configure(self) -> None:
        self.most_rounds = 2
        self.scoring = self.options.scoring
        self.parallel = self.qualifying = self.options.format == "parallel_qualification"

    def initial(self) -> SnowboardSheet:
        return self.blank(SnowboardSheet, first_courses=[None] * self.players)

    def finish(
        self,
        sheet: SnowboardSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        course: Colour | None = None,
    ) -> None:
        """Record a finish: its time or the time of day, and where there are two courses, which was ridden."""
        super().finish(sheet, player, time_ms, clock_ms, place)
        if course is None:
            return
        if len(sheet.rounds) == 1 and sheet.entry(player).bib is None:
            sheet.first_courses[player] = course
        elif course != (due := self._course(sheet, player)):
            raise Law.COURSES.broken(f"{who(player)} is to ride {due} in this run")

    def finish_values(self) -> Limits:
        return {**super().finish_values(), "course": list(OTHER) if self.parallel else ()}

    def _first_course(self, sheet: SnowboardSheet, player: int) -> Colour:
        return sheet.first_courses[player] or ("red" if self.bib(sheet, player) % 2 else "blue")

    def _course(self, sheet: SnowboardSheet, player: int) -> Colour:
        first = self._first_course(sheet, player)
        return first if len(sheet.rounds) == 1 else OTHER[first]

    def start_row(self, sheet: SnowboardSheet, player: int) -> Json:
        row = super().start_row(sheet, player)
        return row | {"course": self._course(sheet, player)} if self.parallel else row

    def later_order(self, sheet: SnowboardSheet, still_in: list[Standing]) -> list[int]:
        if not self.parallel:
            return leaders_reversed(still_in, REVERSED, self.options.cut)
        courses = grouped(still_in, lambda line: self._first_course(sheet, line.player))
        ranks = [
            pair
            for lines in courses.values()
            for pair in places(best(lines, FINALISTS), lambda line: line.place)
        ]
        return [line.player for _, line in sorted(ranks, key=lambda pair: -pair[0])]

    def countback(self, sheet: SnowboardSheet, player: int) -> tuple[int, ...]:
        if not self.parallel:
            return ()
        times = (
            self.official_ms(sheet, player, each.runs[player]) for each in sheet.rounds if not each.cancelled
        )
        return (min(filter(None, times), default=0),)

    def annotate(self, sheet: SnowboardSheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        if self.parallel and len(sheet.rounds) == self.most_rounds:
            complete = [
                line for line in placed(standings) if all(run["mark"] for run in line.working["runs"])
            ]
            qualify([line for line in complete if not line.status], FINALISTS)

    def summary(self, sheet: SnowboardSheet, /) -> Json:
        summary = super().summary(sheet)
        if not self.parallel:
            return summary
        seeds = [row["player"] for row in summary["standings"] if row.get("qualified")]
        return summary | {"pairings": _pairings(seeds) if len(seeds) <= FINALISTS else None}


def _pairings(seeds: list[int]) -> list[list[int | None]]:
    """The best against the worst. A missing opponent is a bye."""
    draw = [*seeds, *[None] * (FINALISTS - len(seeds))]
    return [[seed, draw[-1 - index]] for index, seed in enumerate(seeds[: FINALISTS // 2])]
