"""A contest between two sides: who starts, whose turn it is, and the ways of losing without playing on."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from ruleatlas.core import Json, Laws, Result, Seat, event, head_to_head, no_winner, who, win
from ruleatlas.sports.endings import Contest, Ending, EndingLaw, TwoSided


class DuelLaw(Laws):
    TOSS = "The first side listed starts, unless a toss, lag or draw shot is recorded before play."
    DISQUALIFICATION = "A side that is disqualified loses. If both are, nobody wins."


DUEL_LAWS = (DuelLaw, EndingLaw)


class Duel(Contest, kw_only=True):
    first: Seat = 0
    both_disqualified: bool = False


D = TypeVar("D", bound=Duel)


def scoreline(score: Sequence[int]) -> str:
    return "-".join(map(str, score))


def leader(score: Sequence[int]) -> int | None:
    """Which of two sides has more."""
    return None if score[0] == score[1] else int(score[1] > score[0])


def for_side(side: int | None, points: int) -> list[int]:
    """The score of a unit in which only this side scored."""
    return [points if seat == side else 0 for seat in (0, 1)]


def check_turn(side: int, due: int | None, law: Laws) -> None:
    if due is not None and side != due:
        raise law.broken(f"{who(due)} is to play, not {who(side)}")


class DuelSport(TwoSided[D]):
    forfeit_reasons: Sequence[str] = ("concession", "walkover", "retirement", "time", "disqualification")

    @abstractmethod
    def begun(self, duel: D, /) -> bool:
        """Whether any play has been recorded."""

    @abstractmethod
    def scoreboard(self, duel: D, /) -> Json:
        """The sport's own part of the summary."""

    def before_play(self, duel: D, /) -> None:
        """Play has not begun."""
        self.live(duel)
        if self.begun(duel):
            raise DuelLaw.TOSS.broken("play has begun")

    def toss_open(self, duel: D, /) -> None:
        """It is still open who starts."""
        self.before_play(duel)

    @event(when=toss_open, law=DuelLaw.TOSS, weight=0.5)
    def toss(self, duel: D, first: Seat) -> None:
        """Say who starts."""
        self.start_with(duel, first)

    def start_with(self, duel: D, first: int, /) -> None:
        duel.first = first

    @event(rare=True, law=DuelLaw.DISQUALIFICATION)
    def disqualify(self, duel: D, player: Seat | None = None, both: bool = False) -> None:
        """Put one side out of the match, or both."""
        if both:
            duel.both_disqualified = True
        elif player is None:
            raise DuelLaw.DISQUALIFICATION.needs("name the player, or both")
        else:
            self.lose(duel, player, "disqualification")

    def lose(self, duel: D, side: int, reason: str) -> None:
        duel.ending = Ending("forfeit", 1 - side, reason, self.forfeit_score(duel, side, reason))

    def verdict(self, duel: D, winner: int | None, law: Laws, reason: str | None = None) -> Result:
        placings = head_to_head(winner, self.played_score(duel))
        if winner is None:
            return no_winner("draw", law, reason, placings=placings)
        return win(winner, law, reason, placings=placings)

    def result(self, duel: D, /) -> Result | None:
        if duel.both_disqualified:
            return no_winner("disqualification", DuelLaw.DISQUALIFICATION, "both_disqualified")
        return super().result(duel)

    def summary(self, duel: D, /) -> Json:
        shared = super().summary(duel)
        over = self.is_over(duel)
        board = shared | {"scoreline": scoreline(shared["score"]), "over": over} | self.scoreboard(duel)
        return board | {"to_play": None} if over else board
