"""An eventing dressage test, from the judges' marks to its penalty."""

from fractions import Fraction
from typing import Annotated

from ruleatlas.core import Data, between, length
from ruleatlas.core.figures import rounded

FULL_PERCENTAGE = 10_000
LOST_FOR_ERRORS_TENTHS = (0, 20, 60)

Marks = Annotated[int, between(1, 10_000)]
PanelMarks = Annotated[list[Marks], length(0, 5)]
Percentage = Annotated[int, between(1, FULL_PERCENTAGE)]
Penalty = Annotated[int, between(0, 1000)]


class DressageTest(Data, kw_only=True, omit_defaults=True):
    """The judges' marks before errors, or else the penalty as the sheet gives it."""

    judges_tenths: PanelMarks = []
    maximum_tenths: Marks = 1
    penalty_tenths: Penalty = 0
    collective_tenths: Marks | None = None

    def percentages(self, errors: int) -> list[int]:
        """Each judge's, in hundredths."""
        lost = LOST_FOR_ERRORS_TENTHS[min(errors, 2)]
        shares = (Fraction(max(marks - lost, 0), self.maximum_tenths) for marks in self.judges_tenths)
        return [rounded(share * FULL_PERCENTAGE) for share in shares]

    def penalty(self, errors: int) -> int:
        """In tenths."""
        if percentages := self.percentages(errors):
            return penalty_for(rounded(Fraction(sum(percentages), len(percentages))))
        return self.penalty_tenths


def penalty_for(percentage_hundredths: int) -> int:
    return rounded(Fraction(FULL_PERCENTAGE - percentage_hundredths, 10))
