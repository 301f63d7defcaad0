"""Single figure skating under the ISU judging system."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Literal, NamedTuple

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
from ruleatlas.core.figures import rounded, rounded_up
from ruleatlas.sports.judged.pieces.event import Attempt, Judge
from ruleatlas.sports.judged.pieces.panels import ByJudge, Marks, Panel, mean, trimmed
from ruleatlas.sports.judged.pieces.performances import (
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
from ruleatlas.sports.judged.pieces.sheets import Item, panel_name

MOST_ELEMENTS = 12
GRADES = range(-5, 6)
QUARTERS = range(25, 1001, 25)
CHOREOGRAPHIC_BASE = 500
"""The base whose tenths are the 0.50 steps of a choreographic sequence."""
SECOND_HALF = Fraction(11, 10)
SECONDS_PER_FAULT = 5
COMPONENTS = {
    3: ("composition", "presentation", "skating_skills"),
    5: ("skating_skills", "transitions", "performance", "composition", "interpretation"),
}
FACTORS = {(3, "men"): (167, 333), (3, "women"): (133, 267), (5, "men"): (100, 200), (5, "women"): (80, 160)}
"""In hundredths, for the short program and the free skating."""

Base = Annotated[int, between(0, 5000)]
Value = Annotated[int, between(-2500, 2500)]
Grades = ByJudge[Annotated[int, between(-5, 5)]]
Kind = Literal["jump", "spin", "steps", "choreographic"]
ElementCount = Annotated[int, between(0, MOST_ELEMENTS)]


class Segment(NamedTuple):
    name: str
    elements: int
    bonus_jumps: int
    factor: int


class Law(Laws):
    MARKS = (
        "{options.judges} judges grade each element from -5 to +5, and mark each component from 0.25 to 10 in"
        " quarters. From five judges up, each element and component loses its highest and lowest."
    )
    ELEMENTS = (
        "A short program has up to 7 elements and a free skating up to 12; a sheet with fewer gives their count."
        " An element scores its base plus the rounded mean of its grades' values, and nothing if invalid. A grade"
        " is worth that many tenths of the base, rounded: in a combination of its highest jump's, and 0.50 each"
        " in a choreographic sequence."
    )
    BONUS = (
        "The last jump element, or in free skating each of the last three, has its base raised by a tenth and"
        " rounded if it is in the second half. Its grades are worth no more."
    )
    COMPONENTS = "A component's mean is rounded, multiplied by the segment's factor and rounded again."
    PENALTY = (
        "A first and second `fall` cost 1 each, a third and fourth 2, and any more 3. Each five seconds of `time`"
        " begun cost 1. Other deductions are given as amounts."
    )
    SCORE = (
        "A segment scores elements plus components less deductions, in hundredths, and may be negative. Ties go to"
        " the elements in the short program, the components in the free skating, and over both to the better"
        " free skating."
    )


class Options(Variant):
    judges: Annotated[int, between(3, 9), note("The size of the panel.")] = 9
    components: Annotated[Literal[3, 5], note("Program components; there were five before 2022.")] = 3
    category: Annotated[Literal["men", "women"], note("Sets the factors of the components.")] = "men"
    segments: Annotated[Literal["short", "free", "both"], note("With both, the free is attempt 2.")] = "short"


class Element(Data, kw_only=True, omit_defaults=True):
    base_hundredths: Base
    code: Label | None = None
    kind: Kind | None = None
    second_half: bool = False
    invalid: bool = False
    grade_base_hundredths: Base | None = None
    values_hundredths: ByJudge[Value] | None = None
    """The judges' grades, already turned into points."""
    goe_hundredths: Value | None = None
    """The panel's grade of execution, as published."""

    @property
    def needs_grades(self) -> bool:
        earns = self.base_hundredths and not self.invalid
        return bool(earns) and self.goe_hundredths is None and self.values_hundredths is None

    def grade_value(self, grades: Sequence[int]) -> int:
        base = CHOREOGRAPHIC_BASE if self.kind == "choreographic" else self.base_hundredths
        base = self.grade_base_hundredths or base
        return rounded(mean([rounded(Fraction(grade * base, 10)) for grade in grades]))


class GradedElement(Element, kw_only=True, omit_defaults=True):
    grades: Grades | None = None


class Program(Performance, kw_only=True, omit_defaults=True):
    elements: Annotated[list[Element | None], length(0, MOST_ELEMENTS)] | None = None
    """As long as the program, with None for an element that has not been called."""


class Competition(Meet[Program]):
    pass


def _rounded_mean(marks: Sequence[int]) -> int:
    return rounded(mean(marks))


class FigureSkating(Scored[Competition, Program]):
    about = About(
        scope="Single skating: elements, grades, the second-half bonus, components, deductions and ties.",
        basis="ISU Special Regulations and Technical Rules, Single and Pair Skating, 2022.",
        limitations=(
            "Base values are entered after the technical panel's calls; the scale of values is not included.",
            "Required elements and repeated jumps are the technical panel's to call, and are not checked.",
            "Grades of before 2018 need that season's scale, so they are entered as points.",
        ),
        records=(
            "75 men's short programs of 2016 and 2017 from BuzzFeed News, with grades as published points",
        ),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 40)
    options: Options
    blank = Program
    decimals = 2
    tariff = {"fall": (1000, 1000, 2000, 2000, 3000), "time": (1000,)}

    def configure(self) -> None:
        options = self.options
        short_factor, free_factor = FACTORS[options.components, options.category]
        both = Segment("short", 7, 1, short_factor), Segment("free", MOST_ELEMENTS, 3, free_factor)
        self.segments = [segment for segment in both if options.segments in (segment.name, "both")]
        self.attempts = len(self.segments)
        self.tie_order = {"short": ("elements",), "free": ("components",), "both": ("free_skating",)}[
            options.segments
        ]

        self.drop = int(options.judges >= 5)
        self.components = COMPONENTS[options.components]
        self.panels = dict.fromkeys(
            self.components, Panel(options.judges, QUARTERS, _rounded_mean, self.drop, 2)
        )
        self.grading = partial(Panel, options.judges, GRADES, drop=self.drop, decimals=0)

    def initial(self) -> Competition:
        return Competition(entrants=self.new_entrants(), performances=self.no_performances())

    def panels_of(self, meet: Competition, program: Program, /) -> Mapping[str, Panel]:
        panels = dict(self.panels)
        for item, element in enumerate(self._elements(program), start=1):
            panels[f"element_{item}"] = self.grading((element or Element(base_hundredths=0)).grade_value)
        return panels

    def _elements(self, program: Program) -> Sequence[Element | None]:
        return [None] * self.segments[-1].elements if program.elements is None else program.elements

    # The sheets

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Competition,
        player: Seat,
        attempt: Attempt | None = None,
        elements: Annotated[list[GradedElement], length(0, MOST_ELEMENTS)] | None = None,
        element_count: ElementCount | None = None,
        components_hundredths: Annotated[list[Marks], length(3, 5)] | None = None,
        component_scores_hundredths: Annotated[list[PanelScore], length(3, 5)] | None = None,
        falls: Faults = 0,
        time_fault_s: Annotated[int, between(0, 60)] = 0,
        deduction_hundredths: Annotated[int, between(0, 10_000)] = 0,
    ) -> None:
        """Enter a program, or a part of its sheet. Components are in the protocol's order, before factoring."""
        attempt = attempt or min(self.first_unscored(meet, player), self.attempts)
        time_faults = rounded_up(time_fault_s, SECONDS_PER_FAULT) // SECONDS_PER_FAULT
        part = Program(
            marks=by_panel(in_order(self.components, components_hundredths)),
            published=in_order(self.components, component_scores_hundredths),
            penalties=penalties(deduction_hundredths * 10, fall=falls, time=time_faults),
        )
        count = element_count if element_count is not None or elements is None else len(elements)
        if count is not None:
            self._set_length(meet, player, attempt, count)
        for item, element in enumerate(elements or (), start=1):
            self._call(meet, player, attempt, item, element)
        if count is None or part != Program():
            self.enter(meet, player, attempt, part)

    def sample_performance(self, meet: Competition, rng: Random, /) -> Json:
        grading = self.grading()
        elements = [
            {"base_hundredths": rng.randrange(200, 1200, 10), "grades": grading.sample(rng)} for _ in range(7)
        ]
        return {
            "elements": elements,
            "components_hundredths": [each.sample(rng) for each in self.panels.values()],
        }

    def _set_length(self, meet: Competition, player: int, attempt: int, count: int) -> None:
        program = self.sheet_for(meet, player, attempt)
        called = program.elements or []
        if any(called[count:]):
            raise Law.ELEMENTS.broken(f"more than {count} elements have been called")
        program.elements = called[:count] + [None] * (count - len(called))
        self.check_sheet(meet, program)
        self.check_series(meet, player)

    @event(law=Law.ELEMENTS, weight=0)
    def element(
        self,
        meet: Competition,
        player: Seat,
        base_hundredths: Base,
        attempt: Attempt | None = None,
        item: Item | None = None,
        code: Label | None = None,
        kind: Kind | None = None,
        second_half: bool = False,
        invalid: bool = False,
        grade_base_hundredths: Base | None = None,
        grades: Grades | None = None,
        values_hundredths: ByJudge[Value] | None = None,
        goe_hundredths: Value | None = None,
    ) -> None:
        """Enter one element, by default the next: its base before any bonus, and its grades or their points."""
        attempt = attempt or min(self.first_unscored(meet, player), self.attempts)
        if self.sheet_for(meet, player, attempt).elements is None:
            self._set_length(meet, player, attempt, self.segments[attempt - 1].elements)
        element = GradedElement(
            base_hundredths=base_hundredths,
            code=code,
            kind=kind,
            second_half=second_half,
            invalid=invalid,
            grade_base_hundredths=grade_base_hundredths,
            grades=grades,
            values_hundredths=values_hundredths,
            goe_hundredths=goe_hundredths,
        )
        self._call(meet, player, attempt, item, element)

    def element_values(self) -> Limits:
        return self.performance_values()

    def _call(
        self, meet: Competition, player: int, attempt: int, item: int | None, called: GradedElement
    ) -> None:
        program = self.sheet_for(meet, player, attempt)
        elements = program.elements or []
        item = item or [*elements, None].index(None) + 1
        if item > len(elements):
            raise Law.ELEMENTS.broken(f"the program has {len(elements)} elements")
        if elements[item - 1]:
            raise SheetLaw.SHEET.broken(f"element {item} has been called; amend it instead")
        elements[item - 1] = Element(**{name: getattr(called, name) for name in Element.__struct_fields__})
        program.add(Program(marks=by_panel({f"element_{item}": called.grades})))
        self.check_sheet(meet, program)

    def marks(  # type: ignore[override]
        self,
        meet: Competition,
        player: Seat,
        panel: Label = "element",
        attempt: Attempt | None = None,
        item: Item | None = None,
        judge: Judge | None = None,
        marks_hundredths: Marks | None = None,
        grades: Grades | None = None,
    ) -> None:
        """Enter the marks of the component that `panel` names, or the grades of element `item`."""
        marks = grades if item else marks_hundredths
        if marks is None or (grades and marks_hundredths):
            raise SheetLaw.MARKS.needs("either a component with its marks, or an item with its grades")
        self.enter_marks(meet, player, attempt, panel_name(panel, item), judge, marks)

    def check_performance(self, meet: Competition, program: Program, /) -> None:
        for item, element in enumerate(program.elements or (), start=1):
            if element is None:
                continue
            if element.second_half and element.kind is None:
                raise Law.BONUS.needs(f"the kind of element {item}, since only a jump earns the bonus")
            if element.values_hundredths and len(element.values_hundredths) != self.options.judges:
                raise SheetLaw.MARKS.broken(f"element {item} takes {self.options.judges} values")
            if element.goe_hundredths not in (None, goe := self._goe(program, item, element)):
                raise SheetLaw.PUBLISHED.broken(f"the grades of element {item} are worth {self.text(goe)}")

    def check_series(self, meet: Competition, player: int, /) -> None:
        for segment, program in zip(self.segments, meet.performances[player], strict=False):
            if len(program.elements or ()) > segment.elements:
                raise Law.ELEMENTS.broken(
                    f"the {segment.name} program has at most {segment.elements} elements"
                )

    def lacks(self, meet: Competition, program: Program, /) -> list[str]:
        missing = [name for name in self.components if not program.has_score(name)]
        if program.elements is None:
            return ["elements", *missing]
        for item, element in enumerate(program.elements, start=1):
            if element is None or (element.needs_grades and not program.full_marks(f"element_{item}")):
                missing.append(f"element_{item}")
        return missing

    # Scores

    def _goe(self, program: Program, item: int, element: Element) -> int:
        if element.values_hundredths:
            return _rounded_mean(trimmed(element.values_hundredths, self.drop))
        if grades := program.full_marks(f"element_{item}"):
            return element.grade_value(trimmed(grades, self.drop))
        return element.goe_hundredths or 0

    def _element_scores(self, program: Program, segment: Segment) -> list[tuple[Element, int, int]]:
        """Each element with its base, bonus included, and its grade of execution."""
        elements = {item: each for item, each in enumerate(program.elements or (), start=1) if each}
        last_jumps = [item for item, each in elements.items() if each.kind == "jump"][-segment.bonus_jumps :]
        scores = []
        for item, element in elements.items():
            base = 0 if element.invalid else element.base_hundredths
            if element.second_half and item in last_jumps:
                base = rounded(base * SECOND_HALF)
            scores.append((element, base, self._goe(program, item, element) if base else 0))
        return scores

    def score(self, meet: Competition, program: Program, attempt: int, /) -> Score:
        segment = self.segments[attempt - 1]
        lines = self._element_scores(program, segment)
        elements = sum(base + goe for _, base, goe in lines)
        marks = self.panel_scores(meet, program)
        components = sum(rounded(marks[name] * Fraction(segment.factor, 100)) for name in self.components)
        working = {
            "segment": segment.name,
            "element_score": self.text(elements),
            "component_score": self.text(components),
            "elements": [
                {
                    "code": each.code,
                    "base": self.text(base),
                    "goe": self.text(goe),
                    "score": self.text(base + goe),
                }
                for each, base, goe in lines
            ],
        }
        points = elements + components - self.deducted(program)
        score = Score(points, {"elements": elements, "components": components}, working)
        if segment.name == "free":
            score.parts["free_skating"] = (points, components)
        return score
