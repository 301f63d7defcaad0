"""Artistic swimming, by declared elements or by the three panels used before 2023."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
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
)
from ruleatlas.core.figures import rounded
from ruleatlas.sports.judged.pieces.event import Attempt, Judge
from ruleatlas.sports.judged.pieces.panels import Marks, Panel, mean
from ruleatlas.sports.judged.pieces.performances import (
    Amount,
    Faults,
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
from ruleatlas.sports.judged.pieces.sheets import Item, numbered, panel_name

MOST_ELEMENTS = 15
ONE = 1000
HARDEST = 50 * ONE
QUARTERS = range(0, 1001, 25)
TENTHS = range(0, 1001, 10)
IMPRESSION = ("choreography", "performance", "transitions")
LEGACY_WEIGHTS = {"execution": 3, "artistic_impression": 4, "difficulty": 3}
SYNCHRONISATION = {"small_error": (100,), "obvious_error": (500,), "major_error": (3000,)}

Factor = Annotated[int, between(1, 10 * ONE)]
Difficulties = Annotated[list[Annotated[int, between(0, HARDEST)]], length(1, MOST_ELEMENTS)]
Items = Annotated[list[Annotated[int, between(1, MOST_ELEMENTS)]], length(0, MOST_ELEMENTS)]


class Law(Laws):
    MARKS = (
        "Panels of {options.judges} mark from 0 to 10, in quarters or under the legacy system in tenths. Five"
        " judges lose their highest and lowest mark, and seven two of each."
    )
    ELEMENTS = (
        "An element scores its exact mean times its declared difficulty and its factor. A base mark puts the"
        " base difficulty in place of the declared one, and leaves the marks alone."
    )
    SYNCHRONISATION = (
        "A `small_error` of synchronisation costs 0.1, an `obvious_error` 0.5 and a `major_error` 3. They come"
        " off the elements alone, down to 0."
    )
    IMPRESSION = (
        "Choreography, performance and transitions each score three times their mean, times a factor."
    )
    LEGACY = (
        "Before 2023 the means of execution, artistic impression and difficulty counted 3, 4 and 3 times."
    )
    SCORE = (
        "Each product is rounded to ten-thousandths. Penalties come off the sum once, and any carried score is"
        " added. Ties go to the elements, and under the legacy system are shared."
    )
    RERUN = "A duet that stops on purpose is disqualified. A re-swim, if granted, replaces the first swim."


class Options(Variant):
    system: Annotated[Literal["elements", "legacy"], note("The legacy system ended with 2022.")] = "elements"
    judges: Annotated[Literal[3, 5, 7], note("Judges on each panel.")] = 5
    carry: Annotated[bool, note("Whether each duet brings a score from figures or a technical routine.")] = (
        False
    )


class Factors(Data, omit_defaults=True):
    element_thousandths: Factor = ONE
    acrobatic_thousandths: Factor = ONE
    choreography_thousandths: Factor = ONE
    performance_thousandths: Factor = ONE
    transitions_thousandths: Factor = ONE


class Routine(Performance, kw_only=True, omit_defaults=True):
    difficulties_thousandths: Difficulties | None = None
    base_difficulties_thousandths: Difficulties | None = None
    acrobatics: Items | None = None
    base_marks: Items | None = None
    carried_ten_thousandths: PanelScore | None = None

    def credited(self) -> list[int]:
        """The difficulty that each element counts with. Until the card is given, any is possible."""
        credited = list(self.difficulties_thousandths or [HARDEST] * MOST_ELEMENTS)
        for item, base in enumerate((self.base_difficulties_thousandths or [])[: len(credited)], start=1):
            if item in (self.base_marks or ()):
                credited[item - 1] = base
        return credited


class Final(Meet[Routine], kw_only=True, omit_defaults=True):
    factors: Factors


def _weighted(weight: Fraction, marks: Sequence[int]) -> int:
    return rounded(mean(marks) * 100 * weight)


class ArtisticSwimming(Scored[Final, Routine]):
    about = About(
        scope="A routine's elements, base marks, synchronisation errors, artistic impression and penalties.",
        basis="World Aquatics Artistic Swimming Rules, 2022-2025.",
        limitations=(
            "Difficulties and the season's factors are entered; the tables are not included.",
            "The formula for artistic impression and the tie-break have not been checked against the rulebook.",
        ),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 50)
    options: Options
    blank = Routine
    decimals = 4
    declared = (
        "difficulties_thousandths",
        "base_difficulties_thousandths",
        "acrobatics",
        "carried_ten_thousandths",
    )

    def configure(self) -> None:
        self.legacy = self.options.system == "legacy"
        if not self.legacy:
            self.tariff, self.tie_order = SYNCHRONISATION, ("elements",)

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances(), factors=Factors())

    def _panel(self, weight: int | Fraction) -> Panel:
        scale = TENTHS if self.legacy else QUARTERS
        return Panel(self.options.judges, scale, partial(_weighted, Fraction(weight)), decimals=2)

    def panels_of(self, meet: Final, routine: Routine, /) -> Mapping[str, Panel]:
        if self.legacy:
            return {name: self._panel(weight) for name, weight in LEGACY_WEIGHTS.items()}
        factors, panels = meet.factors, {}
        for item, difficulty in enumerate(routine.credited(), start=1):
            acrobatic = item in (routine.acrobatics or ())
            factor = factors.acrobatic_thousandths if acrobatic else factors.element_thousandths
            panels[f"element_{item}"] = self._panel(Fraction(difficulty * factor, ONE * ONE))
        for name in IMPRESSION:
            panels[name] = self._panel(Fraction(3 * getattr(factors, f"{name}_thousandths"), ONE))
        return panels

    def unmarked(self, meet: Final) -> None:
        """The system has factors, and no routine has been marked."""
        if self.legacy:
            raise Law.LEGACY.broken("the legacy system has no factors")
        if any(self.has_begun(meet, seat) for seat in self.seats):
            raise Law.ELEMENTS.broken("the first marks have fixed the factors")

    @event(when=unmarked, law=Law.ELEMENTS, weight=0)
    def setup(
        self,
        meet: Final,
        element_factor_thousandths: Factor = ONE,
        acrobatic_factor_thousandths: Factor | None = None,
        choreography_factor_thousandths: Factor = ONE,
        performance_factor_thousandths: Factor = ONE,
        transitions_factor_thousandths: Factor = ONE,
    ) -> None:
        """Give the season's factors. Acrobatics have that of the other elements, unless given their own."""
        meet.factors = Factors(
            element_factor_thousandths,
            acrobatic_factor_thousandths or element_factor_thousandths,
            choreography_factor_thousandths,
            performance_factor_thousandths,
            transitions_factor_thousandths,
        )

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        difficulties_thousandths: Difficulties | None = None,
        base_difficulties_thousandths: Difficulties | None = None,
        acrobatics: Items | None = None,
        base_marks: Items | None = None,
        elements_hundredths: Annotated[list[Marks], length(1, MOST_ELEMENTS)] | None = None,
        panels_hundredths: Annotated[list[Marks], length(3)] | None = None,
        element_scores_ten_thousandths: Annotated[list[PanelScore], length(1, MOST_ELEMENTS)] | None = None,
        panel_scores_ten_thousandths: Annotated[list[PanelScore], length(3)] | None = None,
        small_errors: Faults = 0,
        obvious_errors: Faults = 0,
        major_errors: Faults = 0,
        penalty_thousandths: Amount = 0,
        carried_ten_thousandths: PanelScore | None = None,
    ) -> None:
        """Enter a routine, or a part of its sheet. `acrobatics` and `base_marks` list elements by number. The three
        panels are choreography, performance and transitions, or execution, artistic impression and difficulty.
        """
        panels = list(LEGACY_WEIGHTS) if self.legacy else IMPRESSION
        marks = in_order(numbered("element", len(elements_hundredths or ())), elements_hundredths)
        scores = element_scores_ten_thousandths
        routine = Routine(
            difficulties_thousandths=difficulties_thousandths,
            base_difficulties_thousandths=base_difficulties_thousandths,
            acrobatics=acrobatics,
            base_marks=base_marks,
            carried_ten_thousandths=carried_ten_thousandths,
            marks=by_panel(marks | in_order(panels, panels_hundredths)),
            published=in_order(numbered("element", len(scores or ())), scores)
            | in_order(panels, panel_scores_ten_thousandths),
            penalties=penalties(
                penalty_thousandths,
                small_error=small_errors,
                obvious_error=obvious_errors,
                major_error=major_errors,
            ),
        )
        self.enter(meet, player, attempt, routine)

    def performance_values(self) -> Limits:
        unused = () if self.options.carry else ("carried_ten_thousandths",)
        if self.legacy:
            card = ("difficulties_thousandths", "base_difficulties_thousandths", "acrobatics", "base_marks")
            return {"attempt": [1]} | dict.fromkeys((*card, *unused), ())
        return {"attempt": [1]} | dict.fromkeys(unused, ())

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        panel = self._panel(1)
        sheet: Json = {"panels_hundredths": [panel.sample(rng) for _ in range(3)]}
        if not self.legacy:
            sheet["difficulties_thousandths"] = [rng.randrange(2000, 9000, 50) for _ in range(4)]
            sheet["elements_hundredths"] = [panel.sample(rng) for _ in range(4)]
        return sheet | ({"carried_ten_thousandths": rng.randrange(10**6)} if self.options.carry else {})

    def marks(  # type: ignore[override]
        self,
        meet: Final,
        player: Seat,
        marks_hundredths: Marks,
        attempt: Attempt | None = None,
        panel: Label = "element",
        item: Item | None = None,
        judge: Judge | None = None,
    ) -> None:
        """Enter the marks of element `item` or of another `panel`; with `judge`, the one mark of that judge."""
        self.enter_marks(meet, player, attempt, panel_name(panel, item), judge, marks_hundredths)

    def check_performance(self, meet: Final, routine: Routine, /) -> None:
        declared, base = routine.difficulties_thousandths, routine.base_difficulties_thousandths
        if routine.base_marks and not (declared and base):
            raise Law.ELEMENTS.needs("a base mark needs the card's declared and base difficulties")
        if not declared:
            return
        if max([*(routine.base_marks or ()), *(routine.acrobatics or ()), 0]) > len(declared):
            raise Law.ELEMENTS.broken(f"the card has {len(declared)} elements")
        if base and (len(base) != len(declared) or any(map(int.__gt__, base, declared))):
            raise Law.ELEMENTS.broken("each element has one base difficulty, no higher than the declared one")

    def lacks(self, meet: Final, routine: Routine, /) -> list[str]:
        card = routine.difficulties_thousandths or ()
        panels = LEGACY_WEIGHTS if self.legacy else [*numbered("element", len(card)), *IMPRESSION]
        missing = [name for name in panels if not routine.has_score(name)]
        has_element_scores = "element_1" in routine.published and set(routine.marks) <= set(IMPRESSION)
        if not (self.legacy or card or has_element_scores):
            missing.append("difficulties")
        if self.options.carry and routine.carried_ten_thousandths is None:
            missing.append("carried")
        return missing

    def score(self, meet: Final, routine: Routine, attempt: int, /) -> Score:
        scores = self.panel_scores(meet, routine)
        marked = rounded(sum(scores.values()))
        if self.legacy:
            return Score(max(marked - self.deducted(routine), 0))

        impression = rounded(sum(scores[name] for name in IMPRESSION))
        errors = sum(cost for kind, cost in self.costs(routine) if kind in SYNCHRONISATION)
        elements = max(marked - impression - errors, 0)
        working = {
            "elements": self.text(elements),
            "artistic_impression": self.text(impression),
            "base_marks": sorted(routine.base_marks or ()),
        }
        return Score(
            max(elements + impression - (self.deducted(routine) - errors), 0), {"elements": elements}, working
        )

    def total(self, meet: Final, player: int, scores: Sequence[Score], /) -> Score | None:
        total = super().total(meet, player, scores)
        if total and self.options.carry:
            carried = meet.performances[player][0].carried_ten_thousandths or 0
            total.points += carried
            total.working["carried"] = self.text(carried)
        return total
