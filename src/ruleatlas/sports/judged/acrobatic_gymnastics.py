"""Acrobatic gymnastics."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note
from ruleatlas.sports.judged.pieces.event import Attempt
from ruleatlas.sports.judged.pieces.gymnastics import (
    Deductions,
    DifficultyScore,
    Gymnastics,
    OutOfTen,
    out_of_ten,
    rounded_mean,
)
from ruleatlas.sports.judged.pieces.panels import TENTHS, Panel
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
from ruleatlas.sports.judged.pieces.scored import SCORED_LAWS

THOUSANDTHS_PER_VALUE = 10

Value = Annotated[int, between(0, 1000)]


class Law(Laws):
    MARKS = (
        "Execution and artistry each have {options.judges} judges, who mark out of 10 in tenths, falls included."
        " Four or five lose their highest and lowest, and six two of each. E is twice the mean and A the mean, each"
        " then rounded to thousandths."
    )
    DIFFICULTY = "D is a hundredth of the value credited, which counts only up to any `difficulty_cap`."
    SCORE = (
        "An exercise, of at most 150 s, scores E plus A plus D less the penalties of the difficulty judges and the"
        " chair. An incomplete one is ranked if it is marked. Exercises are added; ties go to E, then A, then D."
    )


class Options(Variant):
    judges: Annotated[int, between(3, 6), note("Judges on each panel.")] = 4
    routines: Annotated[int, between(1, 3), note("Balance, dynamic and combined exercises.")] = 1
    difficulty_cap: Annotated[Value, note("The most value credited to one exercise; 0 for no cap.")] = 0


class Exercise(Performance, kw_only=True, omit_defaults=True):
    difficulty_value: Value | None = None
    difficulty_score_thousandths: DifficultyScore | None = None


class Final(Meet[Exercise]):
    pass


def _doubled_mean(marks: Sequence[int]) -> int:
    return rounded_mean([2 * mark for mark in marks])


class AcrobaticGymnastics(Gymnastics[Final, Exercise]):
    about = About(
        scope="Execution, artistry and difficulty scores and penalties, over one to three exercises.",
        basis="FIG Acrobatic Gymnastics Code of Points, 2022-2024.",
        limitations=(
            "The difficulty value and all penalties, those for time too, are entered as amounts.",
            "The order of the tie-breaks has not been checked against the regulations.",
        ),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 60)
    options: Options
    blank = Exercise

    def configure(self) -> None:
        judges = self.options.judges
        self.attempts = self.options.routines
        self.panels = {
            "execution": Panel(judges, TENTHS, _doubled_mean),
            "artistry": Panel(judges, TENTHS, rounded_mean),
        }

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        execution_tenths: OutOfTen | None = None,
        artistry_tenths: OutOfTen | None = None,
        execution_deductions_tenths: Deductions | None = None,
        artistry_deductions_tenths: Deductions | None = None,
        execution_score_thousandths: PanelScore | None = None,
        artistry_score_thousandths: PanelScore | None = None,
        difficulty_value: Value | None = None,
        difficulty_score_thousandths: DifficultyScore | None = None,
        penalty_thousandths: Amount = 0,
    ) -> None:
        """Enter an exercise, or a part of its sheet. A published E score is already doubled."""
        marks = {
            "execution": out_of_ten(execution_tenths, execution_deductions_tenths),
            "artistry": out_of_ten(artistry_tenths, artistry_deductions_tenths),
        }
        exercise = Exercise(
            difficulty_value=difficulty_value,
            difficulty_score_thousandths=difficulty_score_thousandths,
            marks=by_panel(marks),
            published=given(execution=execution_score_thousandths, artistry=artistry_score_thousandths),
            penalties=penalties(penalty_thousandths),
        )
        self.enter(meet, player, attempt, exercise)

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        return self.sample_marks(rng) | {"difficulty_value": rng.randrange(60, 200)}

    def difficulty(self, exercise: Exercise, /) -> int | None:
        value, cap = exercise.difficulty_value, self.options.difficulty_cap * THOUSANDTHS_PER_VALUE
        score = exercise.difficulty_score_thousandths if value is None else value * THOUSANDTHS_PER_VALUE
        return min(score, cap) if score and cap else score

    def check_performance(self, meet: Final, exercise: Exercise, /) -> None:
        credited = self.difficulty(exercise)
        if exercise.difficulty_value is not None and exercise.difficulty_score_thousandths not in (
            None,
            credited,
        ):
            raise Law.DIFFICULTY.broken(f"that value gives a D score of {self.text(credited or 0)}")
