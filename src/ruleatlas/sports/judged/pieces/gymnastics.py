"""The sheet of every gymnastics discipline: difficulty, plus the panels' scores, less penalties."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Annotated

from ruleatlas.core import Json, Label, Seat, between
from ruleatlas.core.figures import rounded, rounded_down
from ruleatlas.sports.judged.pieces.event import Attempt, Judge
from ruleatlas.sports.judged.pieces.panels import ByJudge, Marks, mean
from ruleatlas.sports.judged.pieces.performances import P, SheetLaw
from ruleatlas.sports.judged.pieces.scored import Scored
from ruleatlas.sports.judged.pieces.scores import Part, Score
from ruleatlas.sports.judged.pieces.sheets import M, panel_name

TEN = 100
AFTER_DEDUCTIONS = range(-TEN, TEN + 1)
"""Deductions may pass ten points. It is the panel's score that stops at 0, not the judge's mark."""

Deductions = ByJudge[Annotated[int, between(0, 2 * TEN)]]
OutOfTen = ByJudge[Annotated[int, between(0, TEN)]]
Difficulty = Annotated[int, between(0, 1000)]
DifficultyScore = Annotated[int, between(0, 100_000)]


def truncated_mean(marks: Sequence[int]) -> int:
    return max(rounded_down(mean(marks) * 100), 0)


def rounded_mean(marks: Sequence[int]) -> int:
    return max(rounded(mean(marks) * 100), 0)


def out_of_ten(marks: Sequence[int] | None, deductions: Sequence[int] | None) -> Sequence[int] | None:
    """A panel's marks, whichever way it hands them in."""
    if marks and deductions:
        raise SheetLaw.MARKS.broken("a panel gives either marks or deductions")
    return [TEN - deduction for deduction in deductions] if deductions else marks


class Gymnastics(Scored[M, P]):
    decimals = 3
    tie_order: Sequence[str] = ("execution", "artistry", "difficulty")

    @abstractmethod
    def difficulty(self, routine: P, /) -> int | None:
        """The D score, once it is known."""

    def adjustments(self, routine: P, /) -> dict[str, int]:
        """What else is added to the score, or if negative taken off."""
        return {}

    def lacks(self, meet: M, routine: P, /) -> list[str]:
        return super().lacks(meet, routine) + (["difficulty"] if self.difficulty(routine) is None else [])

    def score(self, meet: M, routine: P, attempt: int, /) -> Score:
        figures = {"difficulty": self.difficulty(routine) or 0} | self.adjustments(routine)
        working = {name: self.text(figure) for name, figure in figures.items()}
        figures |= {name: rounded(score) for name, score in self.panel_scores(meet, routine).items()}
        parts: dict[str, Part] = dict(figures)
        return Score(max(sum(figures.values()) - self.deducted(routine), 0), parts, working)

    def marks(
        self,
        meet: M,
        player: Seat,
        marks_tenths: Marks | None = None,
        attempt: Attempt | None = None,
        panel: Label | None = None,
        judge: Judge | None = None,
        deductions_tenths: Deductions | None = None,
    ) -> None:
        """Enter a panel's marks out of ten or its deductions; with `judge`, those of one judge."""
        marks = out_of_ten(marks_tenths, deductions_tenths)
        if marks is None:
            raise SheetLaw.MARKS.needs("the marks or the deductions")
        self.enter_marks(meet, player, attempt, panel_name(panel), judge, marks)

    def sample_marks(self, rng: Random) -> Json:
        return {f"{name}_tenths": panel.sample(rng) for name, panel in self.panels.items()}
