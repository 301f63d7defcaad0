"""Darts: 501 and its kin, in legs and sets."""

from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Pair,
    Participants,
    PerSeat,
    Placing,
    Result,
    Seat,
    Variant,
    between,
    event,
    length,
    no_winner,
    note,
    quoted,
    who,
    win,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.endings import EndingLaw
from ruleatlas.sports.target.dartboard import ANY_RING, BEDS, BOARD, DOUBLES, checkouts, totals
from ruleatlas.sports.target.duel import DUEL_LAWS, Duel, DuelLaw, DuelSport, check_turn, leader

Finish = Literal["double_out", "double_in_out", "master_out", "straight_out"]
FINISHING_RINGS = {
    "double_out": DOUBLES,
    "double_in_out": DOUBLES,
    "master_out": (2, 3),
    "straight_out": ANY_RING,
}
VisitPoints = Annotated[int, between(0, 180)]
Bed = Annotated[str, length(1, 4)]


class Law(Laws):
    VISIT = (
        "The players take visits of three darts in rotation, counting down from {options.start}. A dart scores the"
        " single, double or treble of 1 to 20, 25, or 50, which is a double. Under `double_in_out` nothing scores"
        " before a player's first double."
    )
    BUST = (
        "A visit is bust when it goes below zero, leaves 1 where that cannot be finished, or reaches zero in the"
        " wrong ring. It ends there and scores nothing."
    )
    CHECKOUT = (
        "A leg is won by reaching exactly zero with a double. Under `master_out` a treble also serves, and under"
        " `straight_out` any dart."
    )
    MATCH = (
        "A set is the best of {options.legs} legs, and the match the best of {options.sets} sets. Legs are started"
        " in turn, and so are sets. Under `two_clear` the deciding set needs a lead of two legs, until both players"
        " are two past the usual target and one leg settles it."
    )


class Options(Variant):
    start: Annotated[Literal[301, 501, 701, 1001], note("The score from which a leg counts down.")] = 501
    finish: Annotated[Finish, note("The darts that may open and finish a leg.")] = "double_out"
    legs: Annotated[
        int, between(1, 99), note("Best of so many legs, in each set. An even number can be drawn.")
    ] = 1
    sets: Annotated[int, between(1, 25), note("Best of so many sets, an odd number.")] = 1
    two_clear: Annotated[bool, note("The deciding set must be won by two legs.")] = False

    def __post_init__(self) -> None:
        if self.sets % 2 == 0:
            raise ValueError("the number of sets is odd")
        if self.legs % 2 == 0 and (self.sets > 1 or self.two_clear):
            raise ValueError("sets and two_clear need an odd number of legs")


class Thrower(Data, omit_defaults=True):
    remaining: Annotated[int, between(0, 1001)]
    """As it stood before the visit in progress."""
    legs: Count = 0
    points: Count = 0
    darts: Count = 0
    highest_checkout: VisitPoints = 0
    out: Label | None = None
    visits: list[VisitPoints] = []
    """What each visit of the present leg scored."""


class Oche(Duel, kw_only=True):
    throwers: PerSeat[Thrower]
    sets: list[Pair[Count]] = []
    turn: Seat = 0
    thrown: Annotated[list[Annotated[int, between(0, 60)]], length(0, 2)] = []


class Darts(DuelSport[Oche]):
    about = About(
        scope="A match by legs, visits or darts, with busts, checkouts, sets and averages.",
        basis="World Darts Federation playing rules",
        limitations=(
            "Which bed a dart is in is for the marker.",
            "Averages cover only the visits recorded, and a visit counts three darts unless it says otherwise.",
            "With more than two players there is one leg, and all but its winner share second place.",
        ),
        records=("Professional 501 matches, dart by dart",),
    )
    laws = (Law, *DUEL_LAWS)
    participants = Participants(2, 8)
    options: Options

    @classmethod
    def participants_for(cls, options: Options, /) -> Participants:
        return (
            cls.participants
            if options.legs == options.sets == 1 and not options.two_clear
            else Participants(2)
        )

    def configure(self) -> None:
        self.rings = FINISHING_RINGS[self.options.finish]
        self.lowest_leave = 1 if self.options.finish == "straight_out" else 2

    def initial(self) -> Oche:
        return Oche(throwers=[Thrower(self.options.start) for _ in self.seats])

    def begun(self, match: Oche, /) -> bool:
        return bool(match.sets or match.thrown) or any(
            each.darts or each.legs or each.out for each in match.throwers
        )

    def start_with(self, match: Oche, first: int, /) -> None:
        match.first = match.turn = first

    # Darts and visits

    def _needed(self, match: Oche) -> int:
        return match.throwers[match.turn].remaining - sum(match.thrown)

    def _opened(self, match: Oche) -> bool:
        return self.options.finish != "double_in_out" or self._needed(match) < self.options.start

    @event(when=DuelSport.live, law=Law.VISIT)
    def shot(self, match: Oche, player: Seat, bed: Bed) -> None:
        """Throw one dart: `T20`, `D16`, `S5` or `5`, `25`, `50` or `0`."""
        check_turn(player, match.turn, Law.VISIT)
        self._throw(match, bed)

    def shot_choices(self, match: Oche) -> list[Json]:
        return [{"player": match.turn, "bed": bed} for bed in BOARD]

    def _throw(self, match: Oche, name: str) -> int | None:
        """Score a dart. If that ends the visit, return what the visit scored."""
        bed = BEDS.get(name.upper())
        if bed is None:
            raise Law.VISIT.broken(f"the board has no bed {quoted(name)}")
        points = bed.points if self._opened(match) or bed.ring in DOUBLES else 0
        left = self._needed(match) - points
        bust = left < self.lowest_leave and not (left == 0 and bed.ring in self.rings)
        match.thrown.append(points)
        if left and not bust and len(match.thrown) < 3:
            return None
        scored = 0 if bust else sum(match.thrown)
        self._end_visit(match, scored, len(match.thrown))
        return scored

    @event(when=DuelSport.live, law=Law.VISIT, weight=3)
    def visit(
        self,
        match: Oche,
        player: Seat,
        points: VisitPoints | None = None,
        *,
        darts: Annotated[int, between(1, 3)] = 3,
        bust: bool = False,
        beds: Annotated[list[Bed], length(1, 3)] | None = None,
    ) -> None:
        """Record a whole visit, by its `points` and the `darts` used, or by its `beds`."""
        check_turn(player, match.turn, Law.VISIT)
        if beds is not None:
            self._throw_all(match, beds, 0 if bust else points)
            return
        if points is None and not bust:
            raise Law.VISIT.needs("give the visit's points or its beds")
        if darts <= len(match.thrown):
            raise Law.VISIT.broken(
                f"{who(player)} has thrown {len(match.thrown)} darts without ending the visit"
            )
        scored = self._bust(match, points, darts) if bust else self._total(match, points or 0, darts)
        self._end_visit(match, scored, darts)

    def visit_limits(self, match: Oche) -> Limits:
        return {"player": [match.turn]}

    def visit_sample(self, match: Oche, rng: Random) -> Json:
        remaining = match.throwers[match.turn].remaining
        points = remaining if remaining <= 170 and rng.random() < 0.5 else rng.randint(26, 140)
        return {"player": match.turn, "points": points}

    def _throw_all(self, match: Oche, beds: list[str], points: int | None) -> None:
        begun, match.thrown = match.thrown, []
        scored = None
        for count, bed in enumerate(beds, 1):
            if scored is not None:
                raise Law.VISIT.broken(f"the visit was over before {quoted(bed)}")
            scored = self._throw(match, bed)
            if count <= len(begun) and match.thrown != begun[:count]:
                raise Law.VISIT.broken(f"dart {count} of this visit has already scored {begun[count - 1]}")
        if scored is None:
            raise Law.VISIT.needs("a visit that neither finishes nor busts has three darts; a miss is 0")
        if points not in (None, scored):
            raise Law.VISIT.broken(f"those darts score {scored}, not {points}")

    def _check_possible(self, match: Oche, points: int, darts: int) -> None:
        if points - sum(match.thrown) not in totals(darts - len(match.thrown), self._opened(match)):
            raise Law.VISIT.broken(f"{who(match.turn)} cannot have scored {points} with {darts} darts")

    def _total(self, match: Oche, points: int, darts: int) -> int:
        self._check_possible(match, points, darts)
        left = match.throwers[match.turn].remaining - points
        if left == 0:
            if self._needed(match) not in checkouts(
                darts - len(match.thrown), self.rings, self._opened(match)
            ):
                raise Law.CHECKOUT.broken(f"{points} cannot be checked out with {darts} darts")
            return points
        if left < self.lowest_leave:
            return 0
        if darts < 3:
            raise Law.VISIT.broken("only a checkout or a bust ends a visit before its third dart")
        return points

    def _bust(self, match: Oche, points: int | None, darts: int) -> int:
        if points:
            self._check_possible(match, points, darts)
        most = points or sum(match.thrown) + 60 * (darts - len(match.thrown))
        remaining = match.throwers[match.turn].remaining
        if remaining - most >= self.lowest_leave or (points == remaining and self.rings == ANY_RING):
            raise Law.BUST.broken(f"{most} does not bust {remaining}")
        return 0

    def _end_visit(self, match: Oche, points: int, darts: int) -> None:
        thrower = match.throwers[match.turn]
        thrower.remaining -= points
        thrower.points += points
        thrower.darts += darts
        thrower.visits.append(points)
        if thrower.remaining:
            self._pass_turn(match)
        else:
            thrower.highest_checkout = max(thrower.highest_checkout, points)
            self._win_leg(match, match.turn)

    def _pass_turn(self, match: Oche) -> None:
        following = ((match.turn + step) % self.players for step in range(1, self.players + 1))
        match.turn = next(seat for seat in following if not match.throwers[seat].out)
        match.thrown = []

    @event(when=DuelSport.live, weight=0.02)
    def replay(self, match: Oche) -> None:
        """Void the visit in progress."""
        match.thrown = []

    # Legs and sets

    @event(name="game", when=DuelSport.live, law=Law.MATCH, weight=0.02)
    def game_(self, match: Oche, winner: Seat) -> None:
        """Record a leg by its winner alone."""
        self._check_in(match, winner)
        self._win_leg(match, winner)

    @event(when=DuelSport.live, law=Law.MATCH, rare=True)
    def concede(self, match: Oche, player: Seat) -> None:
        """Give up the present leg. Giving up the match is a `forfeit`."""
        if self.players == 2:
            self._win_leg(match, 1 - player)
        else:
            self.forfeit(match, player, "concession")

    def _win_leg(self, match: Oche, winner: int) -> None:
        match.thrown = []
        match.throwers[winner].legs += 1
        if self.options.sets > 1 and self._set_over(match):
            match.sets.append(_legs(match))
            for thrower in match.throwers:
                thrower.legs = 0
        if not self._played_out(match):
            match.turn = (match.first + len(match.sets) + sum(_legs(match))) % 2
            for thrower in match.throwers:
                thrower.remaining, thrower.visits = self.options.start, []

    def _set_over(self, match: Oche) -> bool:
        legs, target = _legs(match), self.options.legs // 2 + 1
        if self.options.two_clear and len(match.sets) == self.options.sets - 1:
            return max(legs) >= target + 3 or max(legs) >= max(target, min(legs) + 2)
        return max(legs) >= target or sum(legs) >= self.options.legs

    def _played_out(self, match: Oche) -> bool:
        if self.options.sets == 1:
            return self._set_over(match)
        return 2 * max(self.played_score(match)) > self.options.sets

    def played_score(self, match: Oche, /) -> list[int]:
        if self.options.sets == 1:
            return _legs(match)
        return [sum(leader(legs) == seat for legs in match.sets) for seat in self.seats]

    def played_result(self, match: Oche, /) -> Result | None:
        if not self._played_out(match):
            return None
        law = Law.CHECKOUT if self.options.legs == self.options.sets == 1 else Law.MATCH
        return self.verdict(match, leader(self.played_score(match)), law)

    # More than two players

    def _check_in(self, match: Oche, player: int) -> None:
        if match.throwers[player].out:
            raise EndingLaw.FORFEIT.broken(f"{who(player)} has left the match")

    def forfeit(self, match: Oche, side: Seat, reason: Label | None = None) -> None:
        """The player loses without playing on. Any others go on without them."""
        if self.players == 2:
            super().forfeit(match, side, reason)
            return
        self._check_in(match, side)
        match.throwers[side].out = "dsq" if reason == "disqualification" else "dnf"
        if side == match.turn:
            self._pass_turn(match)

    def disqualify(self, match: Oche, player: Seat | None = None, both: bool = False) -> None:
        if self.players == 2:
            super().disqualify(match, player, both)
        elif player is None or both:
            raise DuelLaw.DISQUALIFICATION.needs("name one player at a time")
        else:
            self.forfeit(match, player, "disqualification")

    def result(self, match: Oche, /) -> Result | None:
        if self.players == 2:
            return super().result(match)
        if match.abandoned:
            return no_winner("no_contest", EndingLaw.ABANDONMENT, "abandoned")
        left = [seat for seat in self.seats if not match.throwers[seat].out]
        winners = [seat for seat in left if match.throwers[seat].legs or len(left) == 1]
        if not winners:
            return None
        placings = [
            Placing(seat, None if each.out else 1 if seat in winners else 2, each.legs, each.out)
            for seat, each in enumerate(match.throwers)
        ]
        return win(winners, Law.CHECKOUT if len(left) > 1 else EndingLaw.FORFEIT, placings=placings)

    def scoreboard(self, match: Oche, /) -> Json:
        remaining = [thrower.remaining for thrower in match.throwers]
        remaining[match.turn] = self._needed(match)
        return {
            "periods": [list(legs) for legs in match.sets],
            "legs": _legs(match),
            "remaining": remaining,
            "to_play": match.turn,
            "darts_in_hand": 3 - len(match.thrown),
            "averages": [_average(thrower) for thrower in match.throwers],
            "highest_checkouts": [thrower.highest_checkout or None for thrower in match.throwers],
        }

    def verify(self, match: Oche, /) -> None:
        super().verify(match)
        if any(thrower.remaining > self.options.start for thrower in match.throwers):
            raise Impossible(f"a leg starts from {self.options.start}", "/throwers")
        if match.throwers[match.turn].out or (self.players == 2 and any(each.out for each in match.throwers)):
            raise Impossible("a player has left, and yet plays on", "/throwers")
        if self.players > 2 and (match.both_disqualified or sum(_legs(match)) > 1):
            raise Impossible("more than two players play one leg, for one winner")
        if len(match.sets) > (self.options.sets if self.options.sets > 1 else 0):
            raise Impossible("there are too many sets", "/sets")
        lowest = min(self._needed(match), *(thrower.remaining for thrower in match.throwers))
        if lowest < self.lowest_leave and not self._played_out(match):
            raise Impossible(f"nobody can be left on {lowest}", "/throwers")


def _legs(match: Oche) -> list[int]:
    return [thrower.legs for thrower in match.throwers]


def _average(thrower: Thrower) -> str | None:
    return decimal_text(rounded(Fraction(300 * thrower.points, thrower.darts)), 2) if thrower.darts else None
