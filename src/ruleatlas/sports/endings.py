"""The ways in which a match between two sides ends other than by being played out."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from ruleatlas.core import (
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Result,
    Ruleset,
    Seat,
    awaiting,
    event,
    head_to_head,
    no_winner,
    who,
    win,
)
from ruleatlas.core.results import Kind


class EndingLaw(Laws):
    FORFEIT = "A side that forfeits loses. The score as played is kept beside any score that is awarded."
    ABANDONMENT = (
        "An abandoned match has no result, whatever its score. Either play resumes where it stopped, or the"
        " organisers declare a result."
    )


class Ending(Data):
    kind: Literal["abandoned", "forfeit", "official"]
    winner: Seat | None = None
    reason: Label | None = None
    score: Pair[Count] | None = None
    """The score awarded, where it is not the one played."""


class Contest(Data, kw_only=True):
    """The base of a two-sided match's data."""

    ending: Ending | None = None

    @property
    def abandoned(self) -> bool:
        return self.ending is not None and self.ending.kind == "abandoned"


C = TypeVar("C", bound=Contest)


class TwoSided(Ruleset[C]):
    """A match of two sides. A sport gives `played_score` and `played_result`, and guards play with `live`."""

    forfeit_reasons: Sequence[str] = ("concession", "walkover", "too_few_players", "disqualification")

    def played_score(self, contest: C, /) -> list[int]:
        """Each side's score, as the placements give it."""
        raise NotImplementedError

    def played_result(self, contest: C, /) -> Result | None:
        raise NotImplementedError

    def forfeit_score(self, contest: C, loser: int, reason: str | None, /) -> list[int] | None:
        """The score that the sport awards for a forfeit, by seat."""
        return None

    def live(self, contest: C, /) -> None:
        """The match is not abandoned."""
        if contest.abandoned:
            raise EndingLaw.ABANDONMENT.broken("the match is abandoned, and has not been resumed")

    def halted(self, contest: C, /) -> None:
        """The match is abandoned."""
        if not contest.abandoned:
            raise EndingLaw.ABANDONMENT.broken("the match has not been abandoned")

    @event(rare=True, law=EndingLaw.FORFEIT)
    def forfeit(self, contest: C, side: Seat, reason: Label | None = None) -> None:
        """The side loses without playing on."""
        contest.ending = Ending("forfeit", 1 - side, reason, self.forfeit_score(contest, side, reason))

    def forfeit_values(self) -> Limits:
        return {"reason": self.forfeit_reasons}

    @event(when=live, rare=True)
    def abandon(self, contest: C, reason: Label | None = None) -> None:
        """Play stops with the match unfinished."""
        contest.ending = Ending("abandoned", reason=reason)

    @event(when=halted)
    def resume(self, contest: C) -> None:
        """An abandoned match goes on from where it stopped."""
        contest.ending = None

    @event(when=halted, law=EndingLaw.ABANDONMENT)
    def official_result(
        self, contest: C, winner: Seat | None = None, score: Pair[Count] | None = None
    ) -> None:
        """The organisers decide an abandoned match. With no winner it is void, or drawn if a score is given."""
        _check_agrees(winner, score)
        contest.ending = Ending("official", winner, score=score)

    def result(self, contest: C, /) -> Result | None:
        ending = contest.ending
        if ending is None:
            return self.played_result(contest)
        if ending.kind == "abandoned":
            return awaiting(EndingLaw.ABANDONMENT, "a resumption or an official result", reason="abandoned")

        score = ending.score or self.played_score(contest)
        if ending.winner is None and ending.score is None:
            return no_winner("no_contest", EndingLaw.ABANDONMENT, "official_result")
        if ending.winner is None:
            placings = head_to_head(None, score)
            return no_winner("draw", EndingLaw.ABANDONMENT, "official_result", placings=placings)
        if ending.kind == "forfeit":
            kind: Kind = "disqualification" if ending.reason == "disqualification" else "forfeit"
            placings = head_to_head(ending.winner, score, "forfeit")
            return win(ending.winner, EndingLaw.FORFEIT, ending.reason, kind=kind, placings=placings)
        placings = head_to_head(ending.winner, score)
        return win(
            ending.winner, EndingLaw.ABANDONMENT, "official_result", kind="technical", placings=placings
        )

    def summary(self, contest: C, /) -> Json:
        ending = contest.ending
        return {
            "score": self.played_score(contest),
            "ending": ending.kind if ending else None,
            "awarded_score": list(ending.score) if ending and ending.score else None,
        }

    def verify(self, contest: C, /) -> None:
        ending = contest.ending
        if ending is None:
            return
        if ending.kind == "forfeit" and ending.winner is None:
            raise Impossible("a forfeit has no winner", "/ending")
        if ending.kind == "official":
            _check_agrees(ending.winner, ending.score)


def _check_agrees(winner: int | None, score: Sequence[int] | None) -> None:
    if score is None or score[0] == score[1]:
        return
    ahead = score.index(max(score))
    if winner != ahead:
        raise EndingLaw.ABANDONMENT.broken(f"a score of {score[0]}-{score[1]} makes {who(ahead)} the winner")
