"""Aerobic gymnastics."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.judged.pieces.event import Attempt
from ruleatlas.sports.judged.pieces.gymnastics import (
    Deductions,
    Difficulty,
    DifficultyScore,
    Gymnastics,
    OutOfTen,
    out_of_ten,
    rounded_mean,
)
from ruleatlas.sports.judged.pieces.panels import TENTHS, Panel, mean
from ruleatlas.sports.judged.pieces.performances import (
    Amount,
    Faults,
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    by_panel,
    given,
    penalties,
)
from ruleatlas.sports.judged.pieces.scored import SCORED_LAWS

TOLERANCES = {80: 3, 70: 4, 60: 5, 0: 6}
"""The widest spread of the counting marks, by the lowest mean to which it applies; both in tenths."""


class Law(Laws):
    MARKS = (
        "Artistry and execution each have {options.judges} judges, who mark out of 10 in tenths. Four or five lose"
        " their highest and lowest, and six two of each. The mean is rounded to thousandths."
    )
    TOLERANCE = (
        "With `tolerance`, the whole panel is averaged if the counting marks differ by more than 0.3 at a mean from"
        " 8, 0.4 from 7, 0.5 from 6, or 0.6 below that."
    )
    DIFFICULTY = (
        "D is the sum of the credited values, divided by {rules.divisor_text} and rounded to thousandths."
    )
    PENALTY = (
        "Each touch outside the area (`line`) costs 0.1. Penalties of the difficulty judges and the chair are given"
        " as amounts, and are not divided."
    )
    SCORE = (
        "A routine scores A plus E plus D less penalties. Ties go to E, then A, then D. One who does not appear"
        " within 60 s of the call is `dns`."
    )


class Options(Variant):
    judges: Annotated[int, between(3, 6), note("Judges on each panel.")] = 4
    difficulty_divisor: Annotated[
        Literal[10, 18, 19, 20], note("In tenths, as the season's code sets it.")
    ] = 20
    tolerance: Annotated[bool, note("Whether a panel that disagrees widely is averaged whole.")] = False


class Routine(Performance, kw_only=True, omit_defaults=True):
    difficulty_sum_tenths: Difficulty | None = None
    difficulty_score_thousandths: DifficultyScore | None = None


class Final(Meet[Routine]):
    pass


class PanelWithTolerance(Panel):
    def kept(self, marks: Sequence[int]) -> list[int]:
        middle = super().kept(marks)
        tolerance = next(spread for lowest, spread in TOLERANCES.items() if mean(middle) >= lowest)
        return middle if max(middle) - min(middle) <= tolerance else list(marks)


class AerobicGymnastics(Gymnastics[Final, Routine]):
    about = About(
        scope="Artistry, execution and difficulty scores, line faults and penalties for one routine.",
        basis="FIG Aerobic Gymnastics Code of Points, 2022-2024.",
        limitations=(
            "The sum of the difficulty values is entered; the elements behind it are not.",
            "The tolerances have not been checked against the code.",
        ),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 100)
    options: Options
    blank = Routine
    tariff = {"line": (100,)}

    def configure(self) -> None:
        panel = PanelWithTolerance if self.options.tolerance else Panel
        self.panels = dict.fromkeys(
            ("artistry", "execution"), panel(self.options.judges, TENTHS, rounded_mean)
        )
        self.divisor_text = decimal_text(self.options.difficulty_divisor, 1)

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        artistry_tenths: OutOfTen | None = None,
        execution_tenths: OutOfTen | None = None,
        artistry_deductions_tenths: Deductions | None = None,
        execution_deductions_tenths: Deductions | None = None,
        artistry_score_thousandths: PanelScore | None = None,
        execution_score_thousandths: PanelScore | None = None,
        difficulty_sum_tenths: Difficulty | None = None,
        difficulty_score_thousandths: DifficultyScore | None = None,
        line_faults: Faults = 0,
        penalty_thousandths: Amount = 0,
    ) -> None:
        """Enter a routine, or a part of its sheet. A published D score is already divided."""
        marks = {
            "artistry": out_of_ten(artistry_tenths, artistry_deductions_tenths),
            "execution": out_of_ten(execution_tenths, execution_deductions_tenths),
        }
        routine = Routine(
            difficulty_sum_tenths=difficulty_sum_tenths,
            difficulty_score_thousandths=difficulty_score_thousandths,
            marks=by_panel(marks),
            published=given(artistry=artistry_score_thousandths, execution=execution_score_thousandths),
            penalties=penalties(penalty_thousandths, line=line_faults),
        )
        self.enter(meet, player, attempt, routine)

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        return self.sample_marks(rng) | {"difficulty_sum_tenths": rng.randrange(40, 90)}

    def difficulty(self, routine: Routine, /) -> int | None:
        if routine.difficulty_sum_tenths is None:
            return routine.difficulty_score_thousandths
        return rounded(Fraction(routine.difficulty_sum_tenths * 1000, self.options.difficulty_divisor))

    def check_performance(self, meet: Final, routine: Routine, /) -> None:
        if routine.difficulty_score_thousandths not in (None, score := self.difficulty(routine)):
            raise Law.DIFFICULTY.broken(f"that sum gives a D score of {self.text(score or 0)}")
