"""What all combat sports share: the ways in which a bout is cut short, and how its result is reported."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from msgspec.structs import replace

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Placing,
    Result,
    Ruleset,
    Seat,
    event,
    head_to_head,
    no_winner,
    quoted,
    win,
)

CORNERS = (0, 1)
Absence = Literal["walkover", "retirement"]
Criterion = tuple[str, Sequence[Any]]
"""A name, and each corner's merit under it: the greater wins."""


class BoutLaw(Laws):
    FORFEIT = (
        "A fighter who gives a walkover before any action, or retires after it, loses. The score stands."
    )
    DISQUALIFICATION = "A disqualified fighter loses whatever the score. If both are disqualified, both lose."
    ABANDONMENT = "A bout that the officials abandon is no contest."


class Stop(Data, omit_defaults=True):
    """An ending that an official declared."""

    method: Label
    winner: Seat | None = None
    technique: Label | None = None


class Contest(Data, kw_only=True):
    stop: Stop | None = None


C = TypeVar("C", bound=Contest)


class Combat(Ruleset[C]):
    """Only what officials declare is stored. The `decision` is derived, so simultaneous events need no order."""

    method_names: ClassVar[Mapping[str, str]] = {}
    """The sport's own words for `walkover`, `retirement` and `disqualification`."""
    overruling: ClassVar[Sequence[str]] = ()
    """The methods that can end a bout at the very moment when its scoring does."""

    def decision(self, bout: C) -> Result | None:
        """The result by the sport's own scoring, or what it awaits; None while the fighting goes on."""
        raise NotImplementedError

    def has_begun(self, bout: C) -> bool:
        raise NotImplementedError

    def standing(self, bout: C) -> list[int]:
        """The score, by seat."""
        raise NotImplementedError

    @event(rare=True, law=BoutLaw.FORFEIT)
    def forfeit(self, bout: C, player: Seat, reason: Absence | None = None) -> None:
        """Record that a fighter does not appear or cannot go on."""
        begun = self.has_begun(bout)
        if reason == "walkover" and begun:
            raise BoutLaw.FORFEIT.broken("there is no walkover once the bout has begun")
        bout.stop = Stop(reason or ("retirement" if begun else "walkover"), 1 - player)

    def forfeit_limits(self, bout: C) -> Limits:
        return {"reason": ["retirement"]} if self.has_begun(bout) else {}

    @event(rare=True, law=BoutLaw.DISQUALIFICATION)
    def disqualify(self, bout: C, player: Seat | None = None, both: bool = False) -> None:
        """Disqualify one fighter, or `both`."""
        if player is None and not both:
            raise BoutLaw.DISQUALIFICATION.broken("name the `player`, or say `both`")
        bout.stop = Stop("disqualification", None if player is None or both else 1 - player)

    @event(rare=True)
    def abandon(self, bout: C) -> None:
        """End the bout as no contest."""
        bout.stop = Stop("no_contest")

    def stopped(self, bout: C, stop: Stop) -> Result:
        method = self.method_names.get(stop.method, stop.method)
        if stop.method == "disqualification":
            losers = CORNERS if stop.winner is None else [1 - stop.winner]
            return disqualified(losers, BoutLaw.DISQUALIFICATION, method)
        if stop.winner is None:
            return no_winner("no_contest", BoutLaw.ABANDONMENT, method)
        return win(stop.winner, BoutLaw.FORFEIT, method, kind="forfeit")

    def verdict(self, bout: C) -> Result | None:
        return self.stopped(bout, bout.stop) if bout.stop else self.decision(bout)

    def is_over(self, bout: C) -> bool:
        return is_final(self.verdict(bout))

    def result(self, bout: C) -> Result | None:
        verdict = self.verdict(bout)
        if verdict is None or not is_final(verdict) or verdict.placings or verdict.kind == "no_contest":
            return verdict
        return replace(verdict, placings=self.placings(bout, verdict))

    def placings(self, bout: C, verdict: Result) -> Sequence[Placing]:
        score = self.standing(bout)
        if verdict.lost_alone:
            return [Placing(seat, None, score[seat], "disqualified") for seat in CORNERS]
        return head_to_head(winner_of(verdict), score)

    def summary(self, bout: C) -> Json:
        verdict, score = self.verdict(bout), self.standing(bout)
        final = verdict if is_final(verdict) else None
        return {
            "score": score,
            "scoreline": dashed(score),
            "winner": winner_of(final),
            "method": final.reason if final else None,
            "technique": bout.stop.technique if bout.stop else None,
            "awaiting": list(verdict.needs) if verdict else [],
        }

    def verify(self, bout: C) -> None:
        if bout.stop is not None and not self.is_possible(bout.stop):
            raise Impossible(
                f"the bout cannot have ended by {quoted(bout.stop.method)} with that winner", "/stop"
            )
        for moment in self.earlier_moments(bout):
            if self.is_over(moment):
                raise Impossible("the fighting went on after the bout was won", "")

    def earlier_moments(self, bout: C) -> Iterator[C]:
        """The bout as it stood before the last things to happen in it, when it cannot have been over."""
        if bout.stop is not None and bout.stop.method not in self.overruling:
            yield replace(bout, stop=None)

    def is_possible(self, stop: Stop) -> bool:
        if stop.winner is None:
            return stop.method in ("disqualification", "no_contest")
        return stop.method in ("disqualification", "walkover", "retirement")


def is_final(result: Result | None) -> bool:
    return result is not None and result.status == "terminal"


def winner_of(result: Result | None) -> int | None:
    return result.winners[0] if result and result.winners else None


def disqualified(losers: Sequence[int], law: Laws, method: str) -> Result:
    if len(losers) == 1:
        return win(1 - losers[0], law, method, kind="disqualification")
    return Result(law.id, method, "disqualification", lost_alone=True)


def ahead(merits: Sequence[Any]) -> int | None:
    """The corner with the greater merit; None if they are level."""
    return None if merits[0] == merits[1] else int(merits[1] > merits[0])


def first_ahead(criteria: Iterable[Criterion]) -> tuple[int, str] | None:
    """Who is ahead on the first criterion that separates the two, and its name."""
    for name, merits in criteria:
        if (winner := ahead(merits)) is not None:
            return winner, name
    return None


def fewer(counts: Sequence[int]) -> list[int]:
    """Counts as merits, where it is better to have few."""
    return [-count for count in counts]


def tally(seats: Iterable[int | None]) -> list[int]:
    """How often each corner is named."""
    named = list(seats)
    return [named.count(0), named.count(1)]


def dashed(score: Iterable[object]) -> str:
    return "-".join(map(str, score))
