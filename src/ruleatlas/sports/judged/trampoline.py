"""Individual trampoline, under the scoring of three eras."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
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
from ruleatlas.sports.judged.pieces.event import Attempt
from ruleatlas.sports.judged.pieces.gymnastics import Difficulty, Gymnastics, OutOfTen
from ruleatlas.sports.judged.pieces.panels import TENTHS, ByJudge, Exact, Panel
from ruleatlas.sports.judged.pieces.performances import (
    Amount,
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    by_panel,
    given,
    penalties,
)
from ruleatlas.sports.judged.pieces.scored import SCORED_LAWS, StatedTieLaw, StatedTies
from ruleatlas.sports.judged.pieces.scores import Score, added, best_of, dropping_the_lowest

ELEMENTS = 10
POINT = 10
MOST_PER_ELEMENT = 5

Elements = Annotated[int, between(0, 2 * ELEMENTS)]
Values = Annotated[list[Annotated[int, between(0, 50)]], length(1, 2 * ELEMENTS)]
Skills = Annotated[list[Label], length(1, 2 * ELEMENTS)]
Deductions = ByJudge[Annotated[list[Annotated[int, between(0, 2 * POINT)]], length(1, ELEMENTS + 1)]]
Flight = Annotated[int, between(0, 30_000)]
Displacement = Annotated[int, between(0, 1000)]


class Law(Laws):
    ROUTINE = (
        "A routine has ten elements. After an interruption only those before it count, and the gymnast is still"
        " ranked; with none, everything scores 0. More than ten cost 1.0 on each execution mark."
    )
    MARKS = (
        "Each judge starts from a point for each valid element, and deducts up to 0.5 for each and more for the"
        " landing. The middle three of five marks are added; in modern scoring the middle two, element by element"
        " if the deductions are given so."
    )
    DIFFICULTY = "Difficulty is the sum of the valid elements' values. A repeated element earns none."
    SCORE = (
        "Execution and difficulty are added and penalties taken off, in thousandths. Time of flight is added from"
        " 2011, and from 2017 horizontal displacement, at most a point for each valid element."
    )
    TIES = (
        "Unless shared, ties go to execution, then the sum of all five marks, then that sum without the lowest mark,"
        " again and again. In modern scoring they go to flight, displacement, then difficulty."
    )


class Options(Variant):
    scoring: Annotated[
        Literal["e_d", "e_d_t", "modern"], note("Before 2011; with time of flight; or as from 2017.")
    ] = "e_d"
    modern_judges: Annotated[Literal[4, 6], note("Execution judges in modern scoring.")] = 6
    routines: Annotated[Literal[1, 2], note("Routines for each gymnast.")] = 1
    combine: Annotated[Literal["sum", "best"], note("How two routines make a result.")] = "sum"
    tie_break: Annotated[Literal["rules", "shared"], note("What separates equal scores.")] = "rules"


class Routine(Performance, kw_only=True, omit_defaults=True):
    elements: Elements | None = None
    difficulty_tenths: Difficulty | None = None
    values_tenths: Values | None = None
    skills: Skills | None = None
    deductions_tenths: Deductions | None = None
    flight_ms: Flight | None = None
    displacement_hundredths: Displacement | None = None

    @property
    def valid(self) -> int:
        return ELEMENTS if self.elements is None else min(self.elements, ELEMENTS)

    @property
    def overrun(self) -> int:
        """What too many elements cost on each mark."""
        return POINT if (self.elements or 0) > ELEMENTS else 0

    def credited_tenths(self) -> int | None:
        if self.values_tenths is None:
            return self.difficulty_tenths
        values, skills = self.values_tenths[: self.valid], self.skills
        return sum(
            value for index, value in enumerate(values) if not skills or skills[index] not in skills[:index]
        )


class Final(Meet[Routine]):
    pass


class Trampoline(Gymnastics[Final, Routine], StatedTies[Final, Routine]):
    about = About(
        scope="Execution, difficulty, interruptions and penalties; optionally time of flight and displacement.",
        basis="FIG Trampoline Code of Points, as scored before 2011, from 2011 and from 2017.",
        limitations=(
            "The values of elements are entered. Synchronised trampoline is not covered.",
            "Of the tie-breaks, only the first of the oldest scoring is certain; the rest have not been checked.",
        ),
    )
    laws = (*SCORED_LAWS, StatedTieLaw, Law)
    participants = Participants(1, 120)
    options: Options
    blank = Routine

    def configure(self) -> None:
        options = self.options
        self.attempts = options.routines
        self.modern = options.scoring == "modern"
        self.timed = options.scoring != "e_d"
        judges = options.modern_judges if self.modern else 5
        self.panels = {"execution": Panel(judges, TENTHS, lambda marks: sum(marks) * 100)}
        order = (
            ("flight", "displacement", "difficulty")
            if self.modern
            else ("execution", "all_marks", "best_marks")
        )
        self.tie_order = order if options.tie_break == "rules" else ()

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        elements: Elements | None = None,
        execution_tenths: OutOfTen | None = None,
        deductions_tenths: Deductions | None = None,
        execution_score_thousandths: PanelScore | None = None,
        difficulty_tenths: Difficulty | None = None,
        values_tenths: Values | None = None,
        skills: Skills | None = None,
        flight_ms: Flight | None = None,
        displacement_hundredths: Displacement | None = None,
        penalty_thousandths: Amount = 0,
    ) -> None:
        """Enter a routine, or a part of its sheet. `elements` counts those before any interruption, ten by default.
        A judge's deductions are one for each valid element, then any for the landing. `skills` names the elements
        whose values are given, so that repeats are found.
        """
        routine = Routine(
            elements=elements,
            difficulty_tenths=difficulty_tenths,
            values_tenths=values_tenths,
            skills=skills,
            deductions_tenths=deductions_tenths,
            flight_ms=flight_ms,
            displacement_hundredths=displacement_hundredths,
            marks=by_panel({"execution": execution_tenths}),
            published=given(execution=execution_score_thousandths),
            penalties=penalties(penalty_thousandths),
        )
        self.enter(meet, player, attempt, routine)

    def performance_values(self) -> Limits:
        measured = {"flight_ms": self.timed, "displacement_hundredths": self.modern}
        return {**super().performance_values(), **{name: () for name, used in measured.items() if not used}}

    def marks_values(self) -> Limits:
        return {**super().performance_values(), "deductions_tenths": ()}

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        flight = rng.randrange(15_000, 18_000, 5) if self.timed else None
        displacement = rng.randrange(850, 1000, 5) if self.modern else None
        figures = given(
            difficulty_tenths=rng.randrange(100, 180), flight_ms=flight, displacement_hundredths=displacement
        )
        return self.sample_marks(rng) | figures

    def check_performance(self, meet: Final, routine: Routine, /) -> None:
        valid = routine.valid
        if any(mark and mark > valid * POINT for mark in routine.marks.get("execution", ())):
            raise SheetLaw.MARKS.broken(f"after {valid} valid elements no mark is above {valid}.0")
        if routine.published.get("execution", 0) * ELEMENTS > self.panels["execution"].ceiling * valid:
            raise SheetLaw.PUBLISHED.broken(f"{valid} valid elements cannot earn that execution score")
        if (routine.displacement_hundredths or 0) > valid * 100:
            raise Law.SCORE.broken(f"after {valid} valid elements displacement is at most {valid}.0")
        if routine.deductions_tenths:
            self._check_deductions(routine, routine.deductions_tenths)
        if values := routine.values_tenths:
            if len(values) < valid or len(routine.skills or values) != len(values):
                raise Law.DIFFICULTY.broken(
                    f"each of {valid} valid elements takes a value, and one name or none"
                )
            if routine.difficulty_tenths not in (None, routine.credited_tenths()):
                raise Law.DIFFICULTY.broken("the values of the elements give another difficulty")

    def _check_deductions(self, routine: Routine, rows: Sequence[Sequence[int]]) -> None:
        valid, judges = routine.valid, self.panels["execution"].judges
        if routine.marks or len(rows) != judges:
            raise SheetLaw.MARKS.broken(f"{judges} judges give either marks or deductions")
        if any(
            len(row) - valid not in (0, 1) or max(row[:valid], default=0) > MOST_PER_ELEMENT for row in rows
        ):
            raise SheetLaw.MARKS.broken(
                f"a judge deducts up to 0.5 for each of {valid} elements, then for landing"
            )

    def lacks(self, meet: Final, routine: Routine, /) -> list[str]:
        known = {
            "execution": routine.has_score("execution") or routine.deductions_tenths is not None,
            "difficulty": routine.credited_tenths() is not None,
            "flight": not self.timed or routine.flight_ms is not None,
            "displacement": not self.modern or routine.displacement_hundredths is not None,
        }
        return [name for name, is_known in known.items() if not is_known] if routine.valid else []

    def counted_marks(self, routine: Routine, panel: str, /) -> list[int] | None:
        rows = routine.deductions_tenths
        marks = [routine.valid * POINT - sum(row) for row in rows] if rows else routine.full_marks(panel)
        return marks and [max(mark - routine.overrun, 0) for mark in marks]

    def marked_score(self, routine: Routine, name: str, panel: Panel, /) -> Exact | None:
        if not (self.modern and routine.deductions_tenths):
            return super().marked_score(routine, name, panel)
        by_element = zip_longest(*routine.deductions_tenths, fillvalue=0)
        full = panel.score([routine.valid * POINT - routine.overrun] * panel.judges)
        return max(full - sum(panel.score(deductions) for deductions in by_element), 0)

    def panel_working(self, meet: Final, routine: Routine, /) -> Json:
        working = super().panel_working(meet, routine)
        if self.modern and routine.deductions_tenths:
            by_element = zip_longest(*routine.deductions_tenths, fillvalue=0)
            deductions = [self.panels["execution"].working(each) for each in by_element]
            working["execution"] = {"score": working["execution"]["score"], "deductions": deductions}
        return working

    def difficulty(self, routine: Routine, /) -> int | None:
        return (routine.credited_tenths() or 0) * 100

    def adjustments(self, routine: Routine, /) -> dict[str, int]:
        flight = routine.flight_ms if self.timed else None
        displacement = (routine.displacement_hundredths or 0) * 10 if self.modern else None
        return given(flight=flight, displacement=displacement)

    def score(self, meet: Final, routine: Routine, attempt: int, /) -> Score:
        if not routine.valid:
            return Score(0, working={"elements": 0})
        score = super().score(meet, routine, attempt)
        marks = self.counted_marks(routine, "execution")
        score.parts["all_marks"] = sum(marks) if marks else None
        score.parts["best_marks"] = dropping_the_lowest(marks) if marks else None
        score.working["elements"] = routine.valid
        return score

    def total(self, meet: Final, player: int, scores: Sequence[Score], /) -> Score | None:
        counting = best_of(scores, 1, self.tie_order) if self.options.combine == "best" else scores
        return added(counting) if counting else None

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        return self.options.combine == "best"
