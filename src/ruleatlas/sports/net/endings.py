"""Matches that are not played out."""

from typing import Literal, TypeVar

from ruleatlas.core import Data, Json, Laws, Result, Ruleset, Seat, event, head_to_head, win

Reason = Literal["retirement", "disqualification", "walkover"]


class EndingLaw(Laws):
    FORFEIT = (
        "A side that retires, is disqualified or gives a walkover loses, and the score stays as it stood."
    )


class Contest(Data, kw_only=True):
    forfeited: Seat | None = None
    reason: Reason | None = None


C = TypeVar("C", bound=Contest)


class TwoSided(Ruleset[C]):
    def score(self, sheet: C) -> list[int]:
        raise NotImplementedError

    def has_begun(self, sheet: C) -> bool:
        raise NotImplementedError

    def played_result(self, sheet: C) -> Result | None:
        raise NotImplementedError

    def scoreboard(self, sheet: C) -> Json:
        raise NotImplementedError

    @event(rare=True, law=EndingLaw.FORFEIT)
    def forfeit(self, sheet: C, side: Seat, reason: Reason) -> None:
        """Record that a side loses without playing on."""
        if reason == "walkover" and self.has_begun(sheet):
            raise EndingLaw.FORFEIT.broken("there is no walkover once play has begun")
        sheet.forfeited, sheet.reason = side, reason

    def result(self, sheet: C) -> Result | None:
        if sheet.forfeited is None:
            return self.played_result(sheet)
        winner = 1 - sheet.forfeited
        placings = head_to_head(winner, self.score(sheet))
        if sheet.reason == "disqualification":
            return win(winner, EndingLaw.FORFEIT, sheet.reason, kind="disqualification", placings=placings)
        return win(winner, EndingLaw.FORFEIT, sheet.reason, kind="forfeit", placings=placings)

    def summary(self, sheet: C) -> Json:
        return self.scoreboard(sheet)
