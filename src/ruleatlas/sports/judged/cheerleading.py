"""Cheerleading, marked by category on a sheet of 100 points."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Participants,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
)
from ruleatlas.core.figures import rounded
from ruleatlas.sports.judged.pieces.event import Attempt, Judge
from ruleatlas.sports.judged.pieces.panels import Marks, Panel, mean
from ruleatlas.sports.judged.pieces.performances import (
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    by_panel,
    in_order,
    penalties,
)
from ruleatlas.sports.judged.pieces.scored import SCORED_LAWS, Scored
from ruleatlas.sports.judged.pieces.scores import Score
from ruleatlas.sports.judged.pieces.sheets import panel_name

FULL_SCORE = 10_000
TEN = 10_000
MOST_CATEGORIES = 30
SHEETS = {
    "standard": {
        "stunts": 25,
        "pyramids": 25,
        "tosses": 15,
        "standing_tumbling": 10,
        "running_tumbling": 10,
        "jumps": 5,
        "choreography": 5,
        "overall_impression": 5,
    },
    "icu": {
        "cheer": 10,
        "partner_stunts": 25,
        "pyramids": 25,
        "basket_tosses": 15,
        "tumbling": 10,
        "flow": 5,
        "presentation": 10,
    },
}

Maximum = Annotated[int, between(1, FULL_SCORE)]
Judges = Annotated[int, between(1, 7)]
EACH_CATEGORY = length(1, MOST_CATEGORIES)


class Law(Laws):
    CATEGORIES = (
        "The sheet's categories and their maxima are: {rules.sheet_text}. A custom sheet is scaled to 100 points"
        " before deductions."
    )
    MARKS = (
        "Each judge marks a category in hundredths up to its maximum, or on the scale of ten in thousandths, which"
        " stands for that share of the maximum. In each category four or five judges lose their highest and lowest,"
        " and more lose two of each."
    )
    SCORE = "The categories' exact means are added, deductions come off once, and the rest is rounded to hundredths."
    DAYS = "Of two performances, each net score carries its day's share, and the sum is rounded again."
    TIES = "Ties are shared, or if so chosen go to the fewer deduction points, weighted like the days."


class Options(Variant):
    sheet: Annotated[Literal["standard", "icu", "custom"], note("A custom one is given by `setup`.")] = (
        "standard"
    )
    mark_scale: Annotated[Literal["points", "ten"], note("Marks up to the maximum, or out of ten.")] = (
        "points"
    )
    judges: Annotated[Judges, note("Judges for each category.")] = 5
    first_day_percent: Annotated[Literal[0, 25, 50], note("The first day's share; 0 for a single day.")] = 0
    tie_break: Annotated[Literal["shared", "deductions"], note("What separates equal scores.")] = "shared"


class Category(Data):
    name: Label
    maximum_hundredths: Maximum
    judges: Judges


class Final(Meet[Performance], kw_only=True, omit_defaults=True):
    categories: Annotated[list[Category], length(0, MOST_CATEGORIES)] = []
    """Those of a custom sheet."""


class Cheerleading(Scored[Final, Performance]):
    about = About(
        scope="A routine marked by category, on a built-in or custom sheet, with deductions, over one or two days.",
        basis="A typical 100-point sheet, and one in the style of the International Cheer Union.",
        limitations=(
            "Cheerleading has no single score sheet. The `icu` sheet has not been checked against the union's own.",
            "Deductions are entered as amounts; the legality of skills is not checked.",
        ),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 60)
    options: Options
    blank = Performance
    decimals = 2

    def configure(self) -> None:
        options = self.options
        maxima = SHEETS.get(options.sheet, {})
        self.sheet_text = (
            ", ".join(f"`{name}` {points}" for name, points in maxima.items()) or "as `setup` gives"
        )
        self.panels = {name: self._panel(points * 100, options.judges) for name, points in maxima.items()}
        first_day = options.first_day_percent
        self.shares = (first_day, 100 - first_day) if first_day else (100,)
        self.attempts = len(self.shares)
        self.tie_order = ("deductions",) if options.tie_break == "deductions" else ()

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    def _panel(self, maximum: int, judges: int) -> Panel:
        if self.options.mark_scale == "ten":
            return Panel(judges, range(TEN + 1), lambda marks: mean(marks) * maximum / TEN, decimals=3)
        return Panel(judges, range(0, maximum * 10 + 1, 10), lambda marks: mean(marks) / 10, decimals=3)

    def panels_of(self, meet: Final, routine: Performance, /) -> Mapping[str, Panel]:
        return self.panels or {
            each.name: self._panel(each.maximum_hundredths, each.judges) for each in meet.categories
        }

    def sheet_is_open(self, meet: Final) -> None:
        """The sheet is a custom one, and has not been given."""
        if self.panels or meet.categories:
            raise Law.CATEGORIES.broken("the categories are fixed")

    @event(when=sheet_is_open, law=Law.CATEGORIES, weight=30)
    def setup(
        self,
        meet: Final,
        categories: Annotated[list[Label], EACH_CATEGORY],
        maxima_hundredths: Annotated[list[Maximum], EACH_CATEGORY],
        judges: Annotated[list[Judges], EACH_CATEGORY] | None = None,
    ) -> None:
        """Give a custom sheet: its categories, their maxima and, if they differ, how many judges mark each."""
        names = [name for category in categories if (name := panel_name(category))]
        judges = judges or [self.options.judges] * len(names)
        if not len(set(names)) == len(categories) == len(maxima_hundredths) == len(judges):
            raise Law.CATEGORIES.broken(
                "each category takes a name of its own, a maximum and a number of judges"
            )
        meet.categories = list(map(Category, names, maxima_hundredths, judges))

    def setup_sample(self, meet: Final, rng: Random) -> Json | None:
        return {"categories": ["building", "tumbling"], "maxima_hundredths": [3000, 2000]}

    def sheet_for(self, meet: Final, player: int, attempt: int | None) -> Performance:
        self._categories(meet)
        return super().sheet_for(meet, player, attempt)

    def _categories(self, meet: Final) -> list[str]:
        if not (self.panels or meet.categories):
            raise Law.CATEGORIES.needs("a custom sheet must first be given by setup")
        return list(self.panels) or [category.name for category in meet.categories]

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        categories_thousandths: Annotated[list[Marks], EACH_CATEGORY] | None = None,
        category_scores_hundredths: Annotated[list[PanelScore], EACH_CATEGORY] | None = None,
        deduction_hundredths: Annotated[int, between(0, FULL_SCORE)] = 0,
    ) -> None:
        """Enter a routine: the marks or the score of each category in the sheet's order, and its deductions."""
        categories = self._categories(meet)
        routine = Performance(
            marks=by_panel(in_order(categories, categories_thousandths)),
            published=in_order(categories, category_scores_hundredths),
            penalties=penalties(deduction_hundredths * 10),
        )
        self.enter(meet, player, attempt, routine)

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        return {
            "categories_thousandths": [
                panel.sample(rng) for panel in self.panels_of(meet, Performance()).values()
            ]
        }

    def marks(  # type: ignore[override]
        self,
        meet: Final,
        player: Seat,
        panel: Label,
        marks_thousandths: Marks,
        attempt: Attempt | None = None,
        judge: Judge | None = None,
    ) -> None:
        """Enter the marks of the category that `panel` names; with `judge`, the one mark of that judge."""
        self.enter_marks(meet, player, attempt, panel_name(panel), judge, marks_thousandths)

    def lacks(self, meet: Final, routine: Performance, /) -> list[str]:
        return super().lacks(meet, routine) if self.panels or meet.categories else ["setup"]

    def score(self, meet: Final, routine: Performance, attempt: int, /) -> Score:
        maximum = sum(category.maximum_hundredths for category in meet.categories) or FULL_SCORE
        raw = sum(self.panel_scores(meet, routine).values()) * Fraction(FULL_SCORE, maximum)
        return Score(max(rounded(raw - self.deducted(routine)), 0), working={"raw_score": self.text(raw)})

    def total(self, meet: Final, player: int, scores: Sequence[Score], /) -> Score | None:
        if not scores:
            return None
        days = [(score, self.shares[score.attempt - 1]) for score in scores]
        points = sum(score.points * share for score, share in days)
        deductions = sum(
            self.deducted(meet.performances[player][score.attempt - 1]) * share for score, share in days
        )
        return Score(rounded(Fraction(points, 100)), {"deductions": -deductions})

    def verify_results(self, meet: Final, /) -> None:
        names = {category.name for category in meet.categories}
        if len(names) != len(meet.categories) or (names and self.panels):
            raise Impossible("only a custom sheet has categories of its own, each named once", "/categories")
        super().verify_results(meet)
