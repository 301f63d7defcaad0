"""Bouts on points: awards, ladders of penalties, and exchanges in which several come at once."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from ruleatlas.core import (
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Seat,
    between,
    event,
    length,
    quoted,
    who,
)
from ruleatlas.sports.combat.bout import CORNERS, Criterion, first_ahead, tally
from ruleatlas.sports.combat.rounds import RoundNumber, Timed, TimedBout

Value = Annotated[int, between(0, 10)]


class PointsLaw(Laws):
    SCORE = "The officials award each score."
    PENALTY = "Penalties follow the sport's scale."
    EXCHANGE = "Scores and penalties of one exchange count together, before any ending is tested."


class Call(Data, omit_defaults=True):
    """A score or a penalty within an exchange, with the parameters of that event."""

    type: Literal["score", "penalty"]
    player: Seat
    value: Value | None = None
    technique: Label | None = None
    kind: Label | None = None
    level: Label | None = None
    points: Value | None = None


Calls = Annotated[list[Call], length(1, 8)]


class Award(Data, omit_defaults=True):
    player: Seat
    value: Annotated[int, between(0, 999)]
    technique: Label | None
    round: RoundNumber
    exchange: Count
    technical: bool = True
    """False for what the opponent conceded."""


class Sanction(Data, omit_defaults=True):
    player: Seat
    kind: Label | None
    level: Label
    round: RoundNumber
    exchange: Count
    loses: bool = False


class Step(NamedTuple):
    """A rung of a ladder of penalties."""

    level: str
    points: int = 0
    """Conceded to the opponent."""
    loses: bool = False


class PointsBout(TimedBout, kw_only=True):
    awards: list[Award] = []
    sanctions: list[Sanction] = []
    exchanges: Count = 0


B = TypeVar("B", bound=PointsBout)


class PointsSport(Timed[B]):
    techniques: Mapping[str, int] = {}
    """What scores, and how much."""
    penalty_kinds: Sequence[str] = ()
    penalty_levels: Sequence[str] = ()
    """Those that an official may name."""
    penalty_points: Sequence[int] = ()
    """Where an official says what a penalty costs."""

    @property
    def values(self) -> Collection[int]:
        """The scores that may be given without naming a technique."""
        return sorted({value for value in self.techniques.values() if value})

    def penalise(self, bout: B, call: Call) -> None:
        raise NotImplementedError

    def after_exchange(self, bout: B) -> None:
        """Let follow what depends on the whole of an exchange."""

    def tie_criteria(self, bout: B) -> Iterable[Criterion]:
        """What separates fighters who are level on points, in order."""
        return ()

    # Events

    @event(when=Timed.fighting, law=PointsLaw.SCORE, weight=10)
    def score(
        self, bout: B, player: Seat, value: Value | None = None, technique: Label | None = None
    ) -> None:
        """Record a score that the officials have awarded, by its `value` or its `technique`."""
        self.exchange(bout, [Call("score", player, value, technique)])

    def score_values(self) -> Limits:
        return {"value": self.values, "technique": list(self.techniques)}

    def score_sample(self, bout: B, rng: Random) -> Json:
        if self.techniques:
            return {"player": rng.choice(CORNERS), "technique": rng.choice(list(self.techniques))}
        return {"player": rng.choice(CORNERS), "value": rng.choice(list(self.values))}

    def may_penalise(self, bout: B) -> None:
        """The fighting is not over."""
        self.fighting(bout)

    @event(when=may_penalise, law=PointsLaw.PENALTY)
    def penalty(
        self,
        bout: B,
        player: Seat,
        kind: Label | None = None,
        level: Label | None = None,
        points: Value | None = None,
    ) -> None:
        """Penalise a fighter. The step on the scale, and what it costs, follow by themselves."""
        self.exchange(bout, [Call("penalty", player, kind=kind, level=level, points=points)])

    def penalty_values(self) -> Limits:
        return {"kind": self.penalty_kinds, "level": self.penalty_levels, "points": self.penalty_points}

    @event(when=Timed.fighting, law=PointsLaw.EXCHANGE, weight=0.5)
    def exchange(self, bout: B, events: Calls) -> None:
        """Record scores and penalties that came at the same time."""
        self.begin_exchange(bout)
        for call in events:
            self.check_call(call)
            if call.type == "score":
                self.award(bout, call.player, *self.appraise(call))
            else:
                self.penalise(bout, call)
        self.after_exchange(bout)

    def exchange_sample(self, bout: B, rng: Random) -> Json:
        return {
            "events": [self.score_sample(bout, rng) | {"type": "score", "player": seat} for seat in CORNERS]
        }

    def begin_exchange(self, bout: B) -> None:
        self.engage(bout)
        bout.exchanges += 1

    def check_call(self, call: Call) -> None:
        law = PointsLaw.SCORE if call.type == "score" else PointsLaw.PENALTY
        possible = self.score_values() if call.type == "score" else self.penalty_values()
        for name in ("value", "technique", "kind", "level", "points"):
            given = getattr(call, name)
            if given is not None and given not in possible.get(name, ()):
                raise law.broken(f"a {call.type} cannot have the {name} {quoted(given)}")

    # Awards

    def appraise(self, call: Call) -> tuple[int, str | None]:
        """A score's value and its technique, where one tells the other."""
        if call.technique is not None:
            value = self.techniques[call.technique]
            if call.value not in (None, value):
                raise PointsLaw.SCORE.broken(f"{call.technique} scores {value}, not {call.value}")
            return value, call.technique

        values = list(self.values) if call.value is None else [call.value]
        if len(values) != 1:
            raise PointsLaw.SCORE.needs("say what was scored")
        alike = [technique for technique, value in self.techniques.items() if value == values[0]]
        return values[0], alike[0] if len(alike) == 1 else None

    def award(self, bout: B, player: int, value: int, technique: str | None) -> None:
        bout.awards.append(Award(player, value, technique, bout.round, bout.exchanges))

    def concede(self, bout: B, offender: int, value: int, label: str | None) -> None:
        bout.awards.append(Award(1 - offender, value, label, bout.round, bout.exchanges, technical=False))

    def standing(self, bout: B) -> list[int]:
        return total(bout.awards)

    # Ladders

    def sanction(self, bout: B, call: Call, step: Step) -> None:
        bout.sanctions.append(
            Sanction(call.player, call.kind, step.level, bout.round, bout.exchanges, step.loses)
        )
        if step.points:
            self.concede(bout, call.player, step.points, step.level)

    def next_step(self, call: Call, ladder: Sequence[Step], earlier: Iterable[Sanction]) -> Step:
        """The next rung, or the next of the level that the official named: a ladder is never gone down."""
        rungs = iter(ladder)
        for sanction in earlier:
            if sanction.player == call.player:
                next((step for step in rungs if step.level == sanction.level), None)
        step = next((step for step in rungs if call.level in (None, step.level)), None)
        if step is None:
            raise PointsLaw.PENALTY.broken(
                f"{who(call.player)} is already past {call.level or 'the last step'}"
            )
        return step

    def summary(self, bout: B) -> Json:
        score = self.standing(bout)
        broke_tie = bout.bell and bout.stop is None and score[0] == score[1] and self.is_over(bout)
        separated = first_ahead(self.tie_criteria(bout)) if broke_tie else None
        return super().summary(bout) | {
            "periods": [total(in_round(bout.awards, number + 1)) for number in range(bout.round)],
            "penalties": [[each.level for each in bout.sanctions if each.player == seat] for seat in CORNERS],
            "criterion": separated[1] if separated else None,
        }

    def verify(self, bout: B) -> None:
        for entries, path in ((bout.awards, "/awards"), (bout.sanctions, "/sanctions")):
            if any(each.round > bout.round or each.exchange > bout.exchanges for each in entries):
                raise Impossible("an entry lies in the future", path)
        for award in bout.awards:
            if award.technical and not self.is_awardable(award):
                raise Impossible(f"no such score is worth {award.value}", "/awards")
        super().verify(bout)

    def earlier_moments(self, bout: B) -> Iterator[B]:
        yield from super().earlier_moments(bout)
        last_entries: list[Award | Sanction] = [*bout.awards[-1:], *bout.sanctions[-1:]]
        rounds = {each.round for each in last_entries if each.exchange == bout.exchanges}
        if bout.exchanges > 1 and rounds <= {bout.round}:
            yield self.before_last_exchange(bout)

    def before_last_exchange(self, bout: B) -> B:
        earlier = self.rewound(bout, bout.round, bell=False)
        earlier.exchanges -= 1
        earlier.awards = [each for each in bout.awards if each.exchange < bout.exchanges]
        earlier.sanctions = [each for each in bout.sanctions if each.exchange < bout.exchanges]
        return earlier

    def rewound(self, bout: B, number: int, *, bell: bool) -> B:
        return replace(
            super().rewound(bout, number, bell=bell),
            awards=[each for each in bout.awards if each.round <= number],
            sanctions=[each for each in bout.sanctions if each.round <= number],
        )

    def is_awardable(self, award: Award) -> bool:
        if award.technique is None:
            return award.value in self.values
        return self.techniques.get(award.technique) == award.value


Entry = TypeVar("Entry", Award, Sanction)


def total(awards: Iterable[Award]) -> list[int]:
    points = [0, 0]
    for award in awards:
        points[award.player] += award.value
    return points


def lead(score: Sequence[int]) -> int:
    return abs(score[0] - score[1])


def counted(entries: Iterable[Entry]) -> list[int]:
    return tally(entry.player for entry in entries)


def of_technique(awards: Iterable[Award], technique: str) -> list[int]:
    return counted(award for award in awards if award.technique == technique)


def of_value(awards: Iterable[Award], value: int) -> list[int]:
    return counted(award for award in awards if award.technical and award.value == value)


def in_round(entries: Iterable[Entry], number: int) -> list[Entry]:
    return [entry for entry in entries if entry.round == number]


def of_this_exchange(bout: PointsBout) -> list[Award]:
    return [award for award in bout.awards if award.exchange == bout.exchanges]


def annul_awards(bout: PointsBout) -> None:
    """Take back what the present exchange awarded."""
    bout.awards = [award for award in bout.awards if award.exchange != bout.exchanges]


def latest(entries: Iterable[Entry]) -> list[list[int]]:
    """Each corner's exchanges from the last back, so that the greater list is the one to have been last alone."""
    exchanges: list[set[int]] = [set(), set()]
    for entry in entries:
        exchanges[entry.player].add(entry.exchange)
    return [sorted(own, reverse=True) for own in exchanges]


def penalised_out(bout: PointsBout) -> list[int]:
    """Who has lost by penalties."""
    return sorted({sanction.player for sanction in bout.sanctions if sanction.loses})
