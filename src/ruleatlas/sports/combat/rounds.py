"""Bouts against the clock: rounds, the bell, stoppages, and the officials' last word on a level bout."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace

from ruleatlas.core import (
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Millis,
    Result,
    Seat,
    awaiting,
    between,
    event,
    length,
    win,
)
from ruleatlas.core.figures import time_text
from ruleatlas.sports.combat.bout import CORNERS, Combat, Contest, Stop, ahead, tally

RoundNumber = Annotated[int, between(1, 99)]
Votes = Annotated[list[Seat], length(0, 5)]


class RoundLaw(Laws):
    CLOCK = (
        "A reading of the clock is the fighting time since the round began, and never goes back. Full time does not"
        " end the round, so that an action at the bell can be awarded; `end_round` does, or an event of a later one."
    )
    STOPPAGE = "The referee may stop the bout and name its winner, whatever the score."


class DecisionLaw(Laws):
    VOTE = "The officials vote only where the rules leave the bout level, and none abstains."
    TIE_BREAK = "An official names the winner only where the rules leave the bout level."


class TimedBout(Contest, kw_only=True):
    round: RoundNumber = 1
    """The last one to have begun."""
    bell: bool = False
    """Whether it is over."""
    clock_ms: Millis | None = None
    """The last reading of its clock."""
    clocked: bool = False
    """Whether the last event came at that reading, and not at some unknown time after it."""
    running: bool = False
    begun: bool = False
    votes: Votes = []
    ruling: Seat | None = None

    @property
    def now_ms(self) -> int | None:
        return self.clock_ms if self.clocked else None


B = TypeVar("B", bound=TimedBout)


class Timed(Combat[B]):
    stoppages: ClassVar[Sequence[str]] = ()
    """The methods by which the referee ends the bout with a winner."""
    rest_s: int | None = None

    @property
    def rounds(self) -> int:
        """How many are scheduled."""
        return 1

    @property
    def most_rounds(self) -> int:
        return self.rounds

    def round_s(self, bout: B) -> int | None:
        """The length of this round; None if it has no limit."""
        raise NotImplementedError

    def has_begun(self, bout: B) -> bool:
        return bout.begun or bout.round > 1 or bout.bell or bool(bout.clock_ms)

    def went_the_distance(self, bout: B) -> bool:
        return bout.bell and bout.round >= self.rounds

    # The clock

    def before_event(self, bout: B, round: RoundNumber | None = None, clock_ms: Millis | None = None) -> None:
        """An event belongs to the next round once the bell has gone, unless it names the one just ended."""
        if round is not None:
            self.go_to(bout, round)
        elif bout.bell and self.verdict(bout) is None:
            self.go_to(bout, bout.round + 1)
        if clock_ms is not None:
            self.read_clock(bout, clock_ms)
        elif not bout.bell and bout.stop is None:
            bout.clocked = False

    def go_to(self, bout: B, number: int) -> None:
        if number < bout.round:
            raise RoundLaw.CLOCK.broken(f"round {number} is over, and round {bout.round} has begun")
        while bout.round < number:
            if not bout.bell and self.verdict(bout) is None:
                self.expire(bout)
                self.after_action(bout)
            if self.verdict(bout) is not None or bout.round == self.most_rounds:
                raise RoundLaw.CLOCK.broken(f"no round {bout.round + 1} is due")
            self.open_round(bout)

    def open_round(self, bout: B) -> None:
        bout.round += 1
        bout.bell, bout.clock_ms, bout.clocked = False, None, False

    def read_clock(self, bout: B, clock_ms: int) -> None:
        limit = self.round_s(bout)
        if limit is not None and clock_ms > limit * 1000:
            raise RoundLaw.CLOCK.broken(f"this round ends at {time_text(limit * 1000)}")
        if bout.clock_ms is not None and clock_ms < bout.clock_ms:
            raise RoundLaw.CLOCK.broken(f"the clock already stood at {time_text(bout.clock_ms)}")
        bout.clock_ms, bout.clocked = clock_ms, True

    def expire(self, bout: B) -> None:
        limit = self.round_s(bout)
        if limit is None:
            raise RoundLaw.CLOCK.broken("this round has no time limit")
        self.read_clock(bout, limit * 1000)
        self.ring_bell(bout)

    def ring_bell(self, bout: B) -> None:
        bout.bell, bout.running = True, False

    def fighting(self, bout: B) -> None:
        """The fighting is not over, and no official's decision is awaited."""
        if (verdict := self.verdict(bout)) is not None:
            raise RoundLaw.CLOCK.broken(f"time is up, and the bout awaits {' and '.join(verdict.needs)}")

    def engage(self, bout: B) -> None:
        """Something happens in the present round."""
        if bout.bell:
            raise RoundLaw.CLOCK.broken(f"round {bout.round} is over")
        bout.begun = True

    @event(when=fighting, weight=0)
    def clock(self, bout: B, clock_ms: Millis, running: bool = False) -> None:
        """Give a reading of the clock, for a live scoreboard."""
        self.engage(bout)
        bout.running = running

    def round_has_limit(self, bout: B) -> None:
        """The round in progress, or the next, ends on time."""

    @event(when=(fighting, round_has_limit), weight=2)
    def end_round(self, bout: B) -> None:
        """Record that time has expired in this round or period."""
        self.engage(bout)
        self.expire(bout)

    # Stoppages

    @event(when=fighting, rare=True, law=RoundLaw.STOPPAGE)
    def stop(self, bout: B, method: Label, winner: Seat, technique: Label | None = None) -> None:
        """Record that the referee ends the bout early."""
        bout.stop = Stop(method, winner, technique)

    def stop_values(self) -> Limits:
        return {"method": self.stoppages}

    def stopped(self, bout: B, stop: Stop) -> Result:
        if stop.method in self.stoppages and stop.winner is not None:
            return win(stop.winner, RoundLaw.STOPPAGE, self.method_names.get(stop.method, stop.method))
        return super().stopped(bout, stop)

    def is_possible(self, stop: Stop) -> bool:
        return (stop.method in self.stoppages and stop.winner is not None) or super().is_possible(stop)

    def awaits(self, bout: B, reason: str) -> bool:
        verdict = self.verdict(bout)
        return verdict is not None and verdict.status != "terminal" and verdict.reason == reason

    def summary(self, bout: B) -> Json:
        live = self.verdict(bout) is None
        resting = live and bout.bell
        clock_ms = bout.clock_ms if live else bout.now_ms
        return super().summary(bout) | {
            "round": bout.round,
            "rounds": self.rounds,
            "clock_ms": clock_ms,
            "time": None if clock_ms is None else time_text(clock_ms),
            "running": live and bout.running,
            "resting": resting,
            "rest_ms": self.rest_s * 1000 if resting and self.rest_s else None,
        }

    def verify(self, bout: B) -> None:
        if bout.round > self.most_rounds:
            raise Impossible(f"there is no round {bout.round}", "/round")
        limit = self.round_s(bout)
        if limit is not None and (bout.clock_ms or 0) > limit * 1000:
            raise Impossible("the clock has run past the end of the round", "/clock_ms")
        if (bout.votes or bout.ruling is not None) and not self.has_begun(bout):
            raise Impossible("the officials decided a bout that has not begun", "/votes")
        super().verify(bout)

    def earlier_moments(self, bout: B) -> Iterator[B]:
        yield from super().earlier_moments(bout)
        if bout.round > 1:
            yield self.rewound(bout, bout.round - 1, bell=True)

    def rewound(self, bout: B, number: int, *, bell: bool) -> B:
        """A copy that lacks all that came after a round and, without `bell`, the end of that round."""
        return replace(bout, round=number, bell=bell, stop=None, votes=[])


class Voting(Timed[B]):
    """A sport whose officials settle a level bout with flags."""

    @property
    def voters(self) -> Sequence[int]:
        """How many votes there may be."""
        raise NotImplementedError

    def vote_is_due(self, bout: B) -> None:
        """The rules leave it to a vote."""
        if not self.awaits(bout, "vote"):
            raise DecisionLaw.VOTE.broken("no vote is due")

    @event(when=vote_is_due, law=DecisionLaw.VOTE, bare=True)
    def vote(self, bout: B, votes: Votes) -> None:
        """Record for whom each official votes, the referee first."""
        if len(votes) not in self.voters:
            needed = " or ".join(map(str, self.voters))
            raise DecisionLaw.VOTE.broken(f"the votes of {needed} officials are needed, not {len(votes)}")
        bout.votes = votes

    def vote_sample(self, bout: B, rng: Random) -> Json:
        return {"votes": rng.choices(CORNERS, k=self.voters[0])}

    def by_vote(self, bout: B, method: str) -> Result:
        if not bout.votes:
            return awaiting(DecisionLaw.VOTE, "the officials' vote")
        majority = ahead(tally(bout.votes))
        return win(bout.votes[0] if majority is None else majority, DecisionLaw.VOTE, method)

    def summary(self, bout: B) -> Json:
        return super().summary(bout) | {"votes": tally(bout.votes) if bout.votes else None}


class Ruling(Timed[B]):
    """A sport in which a lot or one official separates level fighters."""

    def ruling_is_due(self, bout: B) -> None:
        """The rules leave it to a lot or an official."""
        if not self.awaits(bout, "tie_break"):
            raise DecisionLaw.TIE_BREAK.broken("there is no tie to break")

    @event(when=ruling_is_due, law=DecisionLaw.TIE_BREAK, bare=True)
    def tie_break(self, bout: B, order: Annotated[list[Seat], length(1, 2)]) -> None:
        """Record whom the lot or the official puts first."""
        if len(set(order)) < len(order):
            raise DecisionLaw.TIE_BREAK.broken("the order names one fighter twice")
        bout.ruling = order[0]
