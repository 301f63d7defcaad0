"""Dressage: a prescribed test or a freestyle."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from statistics import median
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    places,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.field import Standing, placed, ranked
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, Judge
from ruleatlas.sports.judged.pieces.panels import HALVES, TENTHS, ByJudge, Mark, Marks, Panel, mean
from ruleatlas.sports.judged.pieces.performances import (
    Faults,
    Meet,
    Performance,
    SheetLaw,
    by_panel,
    in_order,
    penalties,
)
from ruleatlas.sports.judged.pieces.scored import StatedTieLaw, StatedTies
from ruleatlas.sports.judged.pieces.scores import Score
from ruleatlas.sports.judged.pieces.sheets import Item, panel_name

MOST_LINES = 50
HUNDRED_PERCENT = 100_000
MEDALS = 3
POSITIONS = {1: "C", 5: "EHCMB", 7: "KEHCMBF"}
ERROR_COSTS = {"senior": (2000, 0), "youth": (500, 1000, 0), "national": (0, 0, 0)}
"""In thousandths of a percent. The last error of each list eliminates."""
NATIONAL_ERRORS_TENTHS = (20, 40)

Coefficients = Annotated[list[Annotated[int, between(1, 10)]], length(0, MOST_LINES)]
Maximum = Annotated[int, between(0, 5000)]


class Law(Laws):
    TEST = (
        "The test lists up to 50 movements and collective marks, each with a coefficient that raises the maximum"
        " too. Where only the judges' totals are entered, the maximum is enough."
    )
    MARKS = "Each of {options.judges} judges marks every line from 0 to 10 in halves, and artistic lines in tenths."
    SCORE = (
        "A judge's percentage is their weighted points out of the maximum; in a freestyle, the mean of a technical"
        " and an artistic one. The result is the mean of all judges. Each is rounded to thousandths."
    )
    PENALTY = (
        "An `error` of course costs seniors 2 percentage points, and a second eliminates. Youth lose 0.5 and then 1"
        " more, and national riders 2 and then 4 more marks with each judge; for both a third eliminates. A"
        " `technical_fault` costs 0.5 percentage points and is no error."
    )
    ELIMINATION = (
        "A fall, lameness, blood, leaving the arena or long resistance eliminates on the judge's call (`el`)."
        " Whoever is eliminated or retires has no place, whatever their marks."
    )
    TIES = (
        "By default, ties for the first three places go to the higher median of the judges' percentages. The"
        " weighted collective marks may decide all ties instead. In a freestyle, the artistic percentage decides."
    )


class Options(Variant):
    judges: Annotated[int, between(1, 7), note("The size of the ground jury.")] = 5
    errors: Annotated[Literal["senior", "youth", "national"], note("The scale for errors of course.")] = (
        "senior"
    )
    test: Annotated[Literal["prescribed", "freestyle"], note("A freestyle has artistic marks.")] = (
        "prescribed"
    )
    tie_break: Annotated[Literal["median", "collective", "shared"], note("What separates equal scores.")] = (
        "median"
    )


class Test(Data, kw_only=True, omit_defaults=True):
    movement: Coefficients = []
    collective: Coefficients = []
    artistic: Coefficients = []
    maximum: Maximum
    artistic_maximum: Maximum = 0
    judges: ByJudge[Label]

    def lines(self, *sections: str) -> dict[str, int]:
        """The coefficient of each line of some sections, by the line's name."""
        return {
            f"{section}_{item}": coefficient
            for section in sections
            for item, coefficient in enumerate(getattr(self, section), start=1)
        }


class Competition(Meet[Performance], kw_only=True, omit_defaults=True):
    test: Test | None = None


TOTALS = {
    "total": ("movement", "collective"),
    "artistic_total": ("artistic",),
    "collective_total": ("collective",),
}
"""The judges' totals, and the sections that each adds up."""


class Dressage(StatedTies[Competition, Performance]):
    about = About(
        scope="A test's marks and coefficients, each judge's percentage and placing, errors, faults and elimination.",
        basis="FEI Dressage Rules, 2023.",
        limitations=(
            "The test sheet is entered; no federation's tests are included.",
            "The tie-break by median has not been checked against the rulebook.",
            "Corrections by a supervisory panel are entered as amended marks.",
        ),
    )
    laws = (*JUDGED_LAWS, SheetLaw, StatedTieLaw, Law)
    participants = Participants(1, 100)
    omits = ("confirm", "fail", "rerun")
    options: Options
    codes = ("dns", "dnf", "el", "dsq")
    blank = Performance
    decimals = 3

    def configure(self) -> None:
        options = self.options
        self.freestyle = options.test == "freestyle"
        self.tariff = {"error": ERROR_COSTS[options.errors], "technical_fault": (500,)}
        self.needed_totals = ("total", "artistic_total") if self.freestyle else ("total",)
        if options.tie_break != "shared":
            self.tie_order = ("artistic" if self.freestyle else options.tie_break,)

    def initial(self) -> Competition:
        return Competition(entrants=self.new_entrants(), performances=self.no_performances())

    # The test

    def test_is_open(self, meet: Competition) -> None:
        """The test has not been given."""
        if meet.test:
            raise Law.TEST.broken("the test has been given")

    @event(when=test_is_open, law=Law.TEST, weight=30)
    def setup(
        self,
        meet: Competition,
        coefficients: Coefficients | None = None,
        collective_coefficients: Coefficients | None = None,
        artistic_coefficients: Coefficients | None = None,
        maximum: Maximum | None = None,
        artistic_maximum: Maximum | None = None,
        judges: ByJudge[Label] | None = None,
    ) -> None:
        """Give the test: each line's coefficient or just the maximum points, and the judges' letters or names."""
        movement, collective, artistic = (
            coefficients or [],
            collective_coefficients or [],
            artistic_coefficients or [],
        )
        count = self.options.judges
        meet.test = Test(
            movement=movement,
            collective=collective,
            artistic=artistic,
            maximum=maximum or 10 * sum(movement + collective),
            artistic_maximum=artistic_maximum or 10 * sum(artistic),
            judges=judges or list(POSITIONS.get(count, "123456"[:count])),
        )
        self._check_test(meet.test)

    def setup_sample(self, meet: Competition, rng: Random) -> Json | None:
        return {"maximum": 460} | ({"artistic_maximum": 200} if self.freestyle else {})

    def _check_test(self, test: Test) -> None:
        if not test.maximum or (self.freestyle and not test.artistic_maximum):
            raise Law.TEST.needs("the coefficients or the maximum, in a freestyle of the artistic marks too")
        if test.artistic_maximum and not self.freestyle:
            raise Law.TEST.broken("only a freestyle has artistic marks")
        if len(test.movement + test.collective + test.artistic) > MOST_LINES:
            raise Law.TEST.broken(f"a test has at most {MOST_LINES} lines")
        for lines, maximum in (
            (test.movement + test.collective, test.maximum),
            (test.artistic, test.artistic_maximum),
        ):
            if lines and 10 * sum(lines) != maximum:
                raise Law.TEST.broken(f"the coefficients give a maximum of {10 * sum(lines)}")
        if not len({name.casefold() for name in test.judges}) == len(test.judges) == self.options.judges:
            raise Law.TEST.broken(f"there are {self.options.judges} judges, each with a name of their own")

    def _test(self, meet: Competition) -> Test:
        if meet.test is None:
            raise Law.TEST.needs("the test must first be given by setup")
        return meet.test

    def panels_of(self, meet: Competition, ride: Performance, /) -> Mapping[str, Panel]:
        test, judges = self._test(meet), self.options.judges
        panels = dict.fromkeys(test.lines("movement", "collective"), Panel(judges, HALVES))
        panels |= dict.fromkeys(test.lines("artistic"), Panel(judges, TENTHS))
        panels["total"] = panels["collective_total"] = Panel(judges, range(0, test.maximum * 10 + 1, 5))
        if self.freestyle:
            panels["artistic_total"] = Panel(judges, range(test.artistic_maximum * 10 + 1))
        return panels

    # The sheets

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Competition,
        player: Seat,
        totals_tenths: Marks | None = None,
        artistic_totals_tenths: Marks | None = None,
        collective_totals_tenths: Marks | None = None,
        errors: Annotated[int, between(0, 3)] = 0,
        technical_faults: Faults = 0,
    ) -> None:
        """Enter each judge's weighted points before any deduction, and the errors and faults."""
        totals = (totals_tenths, artistic_totals_tenths, collective_totals_tenths)
        ride = Performance(
            marks=by_panel(in_order(list(TOTALS), totals)),
            penalties=penalties(error=errors, technical_fault=technical_faults),
        )
        self.enter(meet, player, 1, ride)

    def performance_values(self) -> Limits:
        return {}

    def sample_performance(self, meet: Competition, rng: Random, /) -> Json:
        panels = self.panels_of(meet, Performance()) if meet.test else {}
        return {f"{name}s_tenths": panel.sample(rng) for name, panel in panels.items() if name in TOTALS}

    @event(law=SheetLaw.MARKS, weight=0)
    def scorecard(
        self,
        meet: Competition,
        player: Seat,
        judge: Label,
        marks_tenths: Annotated[list[Mark], length(1, MOST_LINES)],
    ) -> None:
        """Enter one judge's mark for every line: the movements, the collective marks, then any artistic ones."""
        test = self._test(meet)
        if judge.casefold() not in (names := [name.casefold() for name in test.judges]):
            raise SheetLaw.MARKS.broken(f"the judges are {', '.join(test.judges)}")
        lines = list(test.lines("movement", "collective", "artistic"))
        if len(marks_tenths) != len(lines):
            raise SheetLaw.MARKS.broken(f"the test lists {len(lines)} lines, not {len(marks_tenths)}")
        marks = {
            line: [mark if name == judge.casefold() else None for name in names]
            for line, mark in zip(lines, marks_tenths, strict=True)
        }
        self.enter(meet, player, 1, Performance(marks=marks))

    def marks(  # type: ignore[override]
        self,
        meet: Competition,
        player: Seat,
        marks_tenths: Marks,
        panel: Label = "movement",
        item: Item | None = None,
        judge: Judge | None = None,
    ) -> None:
        """Enter the marks for one `movement`, `collective` or `artistic` line, or a `total`; or one judge's mark."""
        self.enter_marks(meet, player, 1, panel_name(panel, item), judge, marks_tenths)

    marks_values = performance_values

    def enter(self, meet: Competition, player: int, attempt: int | None, part: Performance) -> None:
        super().enter(meet, player, attempt, part)
        if self._errors_eliminate(meet, player):
            self.status(meet, player, "el", "errors of course")

    def _errors_eliminate(self, meet: Competition, player: int) -> bool:
        return any(ride.count("error") >= len(self.tariff["error"]) for ride in meet.performances[player])

    def check_performance(self, meet: Competition, ride: Performance, /) -> None:
        for total in TOTALS:
            summed, stated = self._summed(meet, ride, total), ride.full_marks(total)
            if summed and stated and summed != stated:
                points = ", ".join(decimal_text(each, 1) for each in summed)
                raise SheetLaw.PUBLISHED.broken(f"the marks add up to {points} for the {total}")

    # Scores

    def _summed(self, meet: Competition, ride: Performance, total: str) -> list[int] | None:
        weighted = []
        for line, coefficient in self._test(meet).lines(*TOTALS[total]).items():
            if not (marks := ride.full_marks(line)):
                return None
            weighted.append([mark * coefficient for mark in marks])
        return [sum(marks) for marks in zip(*weighted, strict=True)] or None

    def _points(self, meet: Competition, ride: Performance, total: str) -> list[int]:
        """Each judge's weighted points in tenths, or none while some are missing."""
        return ride.full_marks(total) or self._summed(meet, ride, total) or []

    def lacks(self, meet: Competition, ride: Performance, /) -> list[str]:
        if meet.test is None:
            return ["setup"]
        missing = []
        for total in self.needed_totals:
            if not ride.has_score(total):
                lines = meet.test.lines(*TOTALS[total])
                missing += [line for line in lines if not ride.has_score(line)] if lines else [total]
        return missing

    def score(self, meet: Competition, ride: Performance, attempt: int, /) -> Score:
        test = self._test(meet)
        lost = sum(NATIONAL_ERRORS_TENTHS[: ride.count("error")]) if self.options.errors == "national" else 0
        points = [max(each - lost, 0) for each in self._points(meet, ride, "total")]
        percentages = _percentages(points, test.maximum)
        artistic = _percentages(self._points(meet, ride, "artistic_total"), test.artistic_maximum)
        if self.freestyle:
            percentages = [rounded(mean(pair)) for pair in zip(percentages, artistic, strict=True)]
        percentages = [max(each - self.deducted(ride), 0) for each in percentages]

        collective = self._points(meet, ride, "collective_total")
        has_none = bool(test.movement) and not test.collective
        return Score(
            rounded(mean(percentages)),
            {
                "median": median(map(Fraction, percentages)),
                "collective": sum(collective) if collective or has_none else None,
                "artistic": sum(artistic),
            },
            {
                "judges": [
                    {"judge": judge, "points": decimal_text(each, 1), "percentage": self.text(percentage)}
                    for judge, each, percentage in zip(test.judges, points, percentages, strict=True)
                ]
            },
        )

    def panel_working(self, meet: Competition, ride: Performance, /) -> Json:
        panels = self.panels_of(meet, ride)
        return {
            name: {"marks": panel.texts(marks)}
            for name, panel in panels.items()
            if (marks := ride.full_marks(name))
        }

    def contested(self, lines: Sequence[Standing], /) -> Sequence[Standing]:
        if self.tie_order != ("median",):
            return lines
        return [line for line in ranked(lines) if line.place and line.place <= MEDALS]

    def standings(self, meet: Competition, /) -> list[Standing]:
        lines = super().standings(meet)
        verdicts = (line.working["attempts"][0]["judges"] for line in placed(lines))
        for of_one_judge in zip(*verdicts, strict=True):
            for place, verdict in places(of_one_judge, lambda verdict: -Fraction(verdict["percentage"])):
                verdict["place"] = place
        return lines

    def verify_results(self, meet: Competition, /) -> None:
        if meet.test:
            self._check_test(meet.test)
        super().verify_results(meet)
        for seat in self.remaining(meet):
            if self._errors_eliminate(meet, seat):
                raise Impossible(f"the errors of {who(seat)} should have eliminated them")


def _percentages(points_tenths: Sequence[int], maximum: int) -> list[int]:
    return [rounded(Fraction(points * HUNDRED_PERCENT, maximum * 10)) for points in points_tenths]
