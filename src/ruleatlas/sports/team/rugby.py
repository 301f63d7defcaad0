"""What both codes of rugby share: tries, the conversions that they earn, and the sin bin."""

from collections.abc import Sequence

from ruleatlas.core import Json, Limits, Seat
from ruleatlas.sports.team.periods import S
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Owed, Scored
from ruleatlas.sports.team.suspensions import Suspensions


class Rugby(Suspensions[S], SetPieces[S], Restarts[S]):
    converted: Sequence[str]
    """The kinds of score that earn a conversion."""

    added_time = True
    own_goals = False
    goalkeepers = False
    set_pieces = {"penalty_goal": "penalty_goal", "conversion": "conversion", "drop_goal": "drop_goal"}
    earned = ("conversion",)

    @property
    def awardable(self) -> list[str]:
        return ["penalty_goal"]

    def add_score(self, sheet: S, scored: Scored) -> None:
        super().add_score(sheet, scored)
        if scored.kind in self.converted and sheet.phase == "play":
            sheet.owed = [Owed(scored.side, "conversion", awarded=False)]

    def restart(self, sheet: S, side: Seat) -> None:
        """The side kicks off. A conversion that has not been recorded was missed."""
        super().restart(sheet, side)
        sheet.owed = [owed for owed in sheet.owed if owed.awarded]

    def score_limits(self, sheet: S) -> Limits:
        return {**super().score_limits(sheet), "kind": self.open_kinds(sheet, list(self.points))}

    def attempt_limits(self, sheet: S) -> Limits:
        return {**super().attempt_limits(sheet), "kind": self.open_kinds(sheet, list(self.set_pieces))}

    def open_kinds(self, sheet: S, kinds: list[str]) -> list[str]:
        owed = [each.kind for each in sheet.owed]
        return [kind for kind in kinds if kind in owed or kind not in self.earned]

    def summary(self, sheet: S, /) -> Json:
        return super().summary(sheet) | {
            "tries": [sheet.count(side, "try", "penalty_try") for side in self.seats],
            "scoring": [{kind: sheet.count(side, kind) for kind in self.points} for side in self.seats],
        }
