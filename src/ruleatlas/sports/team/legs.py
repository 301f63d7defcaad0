"""The second leg of a tie that is decided on aggregate."""

from typing import Annotated, TypeVar

from ruleatlas.core import Data, Json, Laws, Pair, Seat, between, event
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame, ahead
from ruleatlas.sports.team.sheet import LAST_PERIOD, Sheet

LegScore = Pair[Annotated[int, between(0, 999)]]


class LegLaw(Laws):
    AGGREGATE = (
        "In a second leg, the two matches' scores are added. That total decides who wins, and whether a tie-break"
        " is played. The first leg's score is given before play starts."
    )


class FirstLeg(Data):
    score: LegScore
    home: Seat | None = None
    """The side that is at home in the second leg."""


class LegSheet(Sheet, kw_only=True):
    first_leg: FirstLeg | None = None


L = TypeVar("L", bound=LegSheet)


class TwoLegs(PeriodGame[L]):
    def before_play(self, sheet: L) -> None:
        """Play has not started."""
        self.live(sheet)
        if sheet.period > 1 or sheet.under_way:
            raise LegLaw.AGGREGATE.broken("play has started")

    @event(when=before_play, law=LegLaw.AGGREGATE, weight=0, bare=True)
    def first_leg(self, sheet: L, score: LegScore, home: Seat | None = None) -> None:
        """Make this a second leg: give the first leg's score by seat, and the side that is at home today."""
        sheet.first_leg = FirstLeg(score, home)

    def aggregate(self, sheet: L, through: int = LAST_PERIOD) -> list[int]:
        carried = sheet.first_leg.score if sheet.first_leg else [0, 0]
        return [before + today for before, today in zip(carried, self.totals(sheet, through), strict=True)]

    def leader(self, sheet: L, through: int, by: int = 1) -> int | None:
        return ahead(self.aggregate(sheet, through), by)

    def deciding_stage(self, sheet: L) -> tuple[Laws, str]:
        law, stage = super().deciding_stage(sheet)
        return (LegLaw.AGGREGATE, "aggregate") if sheet.first_leg and law is TeamLaw.RESULT else (law, stage)

    def scoreline(self, sheet: L) -> str:
        if sheet.first_leg is None:
            return super().scoreline(sheet)
        first, second = self.aggregate(sheet)
        return f"{super().scoreline(sheet)} ({first}-{second} on aggregate)"

    def summary(self, sheet: L, /) -> Json:
        return super().summary(sheet) | {"aggregate": self.aggregate(sheet) if sheet.first_leg else None}
