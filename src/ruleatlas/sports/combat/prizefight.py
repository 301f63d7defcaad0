"""What the professional ring and cage share: the ten-point must, counts, and fouls that stop a fight."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec.structs import replace

from ruleatlas.core import (
    Data,
    Json,
    Label,
    Laws,
    Limits,
    Result,
    Seat,
    between,
    draw,
    event,
    length,
    no_winner,
    who,
    win,
)
from ruleatlas.sports.combat.bout import CORNERS, Stop, dashed, tally, winner_of
from ruleatlas.sports.combat.cards import CardedBout, CardedSport, CardLaw, penalties
from ruleatlas.sports.combat.rounds import RoundLaw, RoundNumber, Timed

MUST = 10
RECOVERY_MS = 300_000
CountKind = Literal["knockdown", "ring_out", "standing"]
Reached = Annotated[int, between(8, 20)]


class FightLaw(Laws):
    RECOVERY = "A fighter who is fouled has at most five minutes to recover."
    COUNT = "A count runs to at least eight. Ten is a knockout, or twenty for a fighter out of the ring."
    FOUL_INJURY = (
        "An intentional foul that ends the fight at once disqualifies. If the fight goes on it costs 2 points, and a"
        " later stoppage for that injury is a technical decision if the injured fighter leads, and else a technical"
        " draw."
    )


B = TypeVar("B", bound=CardedBout)


class Prizefight(CardedSport[B]):
    """Rounds are marked by the ten-point must."""

    @property
    def marks(self) -> range:
        return range(7, MUST + 1)

    def check_marks(self, bout: B, number: int, scores: Sequence[int]) -> None:
        if max(scores) != MUST or min(scores) not in self.marks:
            raise CardLaw.SCORECARD.broken(
                f"a round is marked 10 to between {self.marks[0]} and 10 before deductions, not {dashed(scores)}"
            )

    @event(when=Timed.fighting, law=FightLaw.RECOVERY, weight=0.1)
    def recovery(self, bout: B, player: Seat, duration_ms: Annotated[int, between(0, 3_600_000)]) -> None:
        """Record the time that a fouled fighter took to recover."""
        self.engage(bout)
        if duration_ms > RECOVERY_MS:
            self.fail_to_recover(bout, player)

    def fail_to_recover(self, bout: B, player: int) -> None:
        raise FightLaw.RECOVERY.broken(f"{who(player)} cannot go on after five minutes: record the `stop`")


class UnifiedRules(Prizefight[B]):
    """Fouls under the Association of Boxing Commissions."""

    to_the_cards = ("accidental_foul", "foul_injury")
    drawn_stoppages = ("technical_draw",)
    void_method: ClassVar[str]
    """What a fight is called that an accidental foul ends too early."""

    def cards_apply(self, bout: B) -> bool:
        """Whether enough has been fought for the judges to decide after an accidental foul."""
        raise NotImplementedError

    @event(law=CardLaw.PENALTY)
    def penalty(
        self,
        bout: B,
        player: Seat,
        kind: Label | None = None,
        points: Annotated[int, between(1, 5)] | None = None,
    ) -> None:
        """Record that the referee deducts `points`: one unless it is said otherwise."""
        if kind == "intentional_foul" and points not in (None, 2):
            raise FightLaw.FOUL_INJURY.broken("an intentional foul that injures costs 2 points")
        self.deduct(bout, player, kind or "foul", points or (2 if kind == "intentional_foul" else 1))

    def penalty_values(self) -> Limits:
        return {"kind": ("foul", "intentional_foul")}

    def stop(
        self,
        bout: B,
        method: Label,
        winner: Seat | None = None,
        technique: Label | None = None,
        injured: Seat | None = None,
    ) -> None:
        """Record that the fight ends early. Between rounds, name the `round` just ended."""
        super().stop(bout, method, winner, technique)
        if method == "accidental_foul":
            self.cards_apply(bout)
        elif method == "foul_injury":
            # The injured fighter is the only one who can win.
            bout.stop = Stop(method, self.victim(bout, injured), technique)

    def victim(self, bout: B, injured: int | None) -> int:
        fouls = penalties(bout, "intentional_foul")
        possible = [seat for seat in CORNERS if fouls[1 - seat] and injured in (None, seat)]
        if not possible:
            raise FightLaw.FOUL_INJURY.broken("the opponent has not been penalised for an intentional foul")
        if len(possible) > 1:
            raise FightLaw.FOUL_INJURY.needs("both have fouled: say who is `injured`")
        return possible[0]

    def technical_decision(self, bout: B, stop: Stop) -> Result:
        if stop.method == "accidental_foul" and not self.cards_apply(bout):
            return no_winner("no_contest", RoundLaw.STOPPAGE, self.void_method)
        verdict = super().technical_decision(bout, stop)
        if stop.method == "foul_injury" and winner_of(verdict) not in (None, stop.winner):
            return draw(FightLaw.FOUL_INJURY, "technical_draw")
        return verdict

    def stopped(self, bout: B, stop: Stop) -> Result:
        if stop.method == "retirement" and stop.winner is not None:
            return win(stop.winner, RoundLaw.STOPPAGE, "tko")
        return super().stopped(bout, stop)

    def verify(self, bout: B) -> None:
        super().verify(bout)
        if bout.stop and bout.stop.method == "accidental_foul":
            self.cards_apply(bout)


class CountCall(Data):
    player: Seat
    reached: Reached = 8
    kind: CountKind = "knockdown"

    @property
    def limit(self) -> int:
        return 20 if self.kind == "ring_out" else 10


class RoundCount(CountCall, kw_only=True):
    round: RoundNumber


class RingBout(CardedBout, kw_only=True):
    counts: list[RoundCount] = []


class RingSport(Prizefight[RingBout]):
    count_kinds: Sequence[CountKind] = ("knockdown", "ring_out")
    knockdown_kinds: ClassVar[Sequence[CountKind]] = ("knockdown", "ring_out", "standing")
    """Those that count towards a limit."""

    @property
    def most_counts(self) -> tuple[int | None, int | None]:
        """How many counts in one round, and in the bout, stop it."""
        raise NotImplementedError

    def initial(self) -> RingBout:
        return RingBout()

    @event(when=Timed.fighting, law=FightLaw.COUNT, weight=0.5)
    def count(
        self,
        bout: RingBout,
        player: Seat,
        reached: Reached = 8,
        kind: CountKind = "knockdown",
        resumed: bool = False,
    ) -> None:
        """Record a whole count over a fighter, or that one was `resumed` after a fall without a new blow."""
        if resumed:
            last = bout.counts.pop() if bout.counts else None
            if last is None or (last.player, last.round) != (player, bout.round) or reached < last.reached:
                raise FightLaw.COUNT.broken(f"{who(player)} has no count to be resumed up to {reached}")
            kind = last.kind
        self.exchange(bout, [CountCall(player, reached, kind)])

    def count_values(self) -> Limits:
        return {"kind": self.count_kinds}

    @event(when=Timed.fighting, law=FightLaw.COUNT, weight=0)
    def exchange(self, bout: RingBout, events: Annotated[list[CountCall], length(1, 2)]) -> None:
        """Record counts over both fighters at once."""
        self.engage(bout)
        if len({call.player for call in events}) < len(events):
            raise FightLaw.COUNT.broken("one fighter cannot take two counts at once")
        for call in events:
            if call.kind not in self.count_kinds:
                raise FightLaw.COUNT.broken(f"there is no {call.kind} count")
            if call.reached > call.limit:
                raise FightLaw.COUNT.broken(f"this count ends at {call.limit}")
            bout.counts.append(RoundCount(call.player, call.reached, call.kind, round=bout.round))

    def knockdowns(self, bout: RingBout, number: int | None = None) -> list[int]:
        """In one round, or in the whole bout."""
        kinds = self.knockdown_kinds
        return tally(
            each.player for each in bout.counts if each.kind in kinds and number in (None, each.round)
        )

    def decision(self, bout: RingBout) -> Result | None:
        if out := {each.player for each in bout.counts if each.reached >= each.limit}:
            return counted_out(out, "ko")

        for limit, number in zip(self.most_counts, (bout.round, None), strict=True):
            knockdowns = self.knockdowns(bout, number)
            if limit and (out := {seat for seat in CORNERS if knockdowns[seat] >= limit}):
                return counted_out(out, "tko")
        return super().decision(bout)

    def before_last_call(self, bout: RingBout) -> RingBout:
        """Counts over both fighters may have run together."""
        together = {(each.player, each.round) for each in bout.counts[-2:]} == {
            (0, bout.round),
            (1, bout.round),
        }
        return replace(super().before_last_call(bout), counts=bout.counts[: -2 if together else -1])

    def rewound(self, bout: RingBout, number: int, *, bell: bool) -> RingBout:
        counts = [each for each in bout.counts if each.round <= number]
        return replace(super().rewound(bout, number, bell=bell), counts=counts)

    def summary(self, bout: RingBout) -> Json:
        in_round = self.knockdowns(bout, bout.round)
        return super().summary(bout) | {"knockdowns": self.knockdowns(bout), "knockdowns_in_round": in_round}


def counted_out(fighters: set[int], method: str) -> Result:
    if len(fighters) > 1:
        return draw(FightLaw.COUNT, f"double_{method}")
    return win(1 - min(fighters), FightLaw.COUNT, method)
