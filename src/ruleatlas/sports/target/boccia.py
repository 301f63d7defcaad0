"""Boccia: individuals, pairs and teams."""

from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Millis,
    Pair,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.target.duel import DUEL_LAWS, check_turn, for_side, leader
from ruleatlas.sports.target.ends import (
    EndLaw,
    EndPoints,
    Ends,
    EndsSport,
    Head,
    Order,
    again_then_alternately,
    closest_count,
    end_score,
    totals,
)

Division = Literal["bc1", "bc2", "bc3", "bc4", "pair_bc3", "pair_bc4", "team"]
SECONDS = {"bc1": 270, "bc2": 210, "bc3": 360, "bc4": 210, "pair_bc3": 420, "pair_bc4": 240, "team": 300}
MOST_PENALTY_BALLS = 12
FORFEIT_MARGIN = 6
PenaltyBalls = Annotated[list[Seat], length(0, MOST_PENALTY_BALLS)]


class Law(Laws):
    GAME = "All {rules.scheduled} ends are played, and the higher total wins."
    JACK = (
        "Red, the side that starts, throws the jack in odd ends and blue in even ones. A fouled jack passes to the"
        " other side for that end alone. Whoever throws a valid jack plays the first ball, and a jack that is"
        " knocked out goes to the cross."
    )
    DELIVERY = (
        "The side that is not nearest plays, and with no ball on court the same side goes on. If the nearest balls"
        " are equidistant, the side with fewer of them plays; with as many each, the side that has just played,"
        " and then they alternate."
    )
    COUNT = (
        "The nearest side scores one point for each ball nearer than the opponent's best. If balls of both sides"
        " are equally nearest, each of those scores."
    )
    TIME = "A side has {rules.seconds} seconds an end. Balls that it has not played by then are dead."
    PENALTY_BALL = (
        "A violation may cost the retraction of a ball, give the opponent a penalty ball, or both. Penalty balls"
        " follow the end, with a minute for each: the side with more begins, or else the side first awarded one,"
        " and they alternate. One that stops in the target box scores a point."
    )
    TIE_BREAK = (
        "Level sides play a tie-break end with the jack on the cross, after a toss for the first ball. It is"
        " repeated with the other side first until one wins it. Its points are not added."
    )
    CARDS = (
        "A red card, or a side's second yellow card of the competition, forfeits the match. A forfeit is scored"
        " 6-0, or by the widest margin in the pool if that is more."
    )
    REPLAY = "A disrupted end starts again, without the balls that were retracted in it."


class Options(Variant):
    division: Annotated[Division, note("Sets the time for an end. Teams play six ends, and others four.")] = (
        "bc2"
    )


class Violations(Data, omit_defaults=True):
    """What has been given against the sides in the present end."""

    jack_fouls: Count = 0
    retracted: Annotated[list[Seat], length(0, 12)] = []
    awarded: PenaltyBalls = []
    taken: PenaltyBalls = []
    scored: PenaltyBalls = []


class Court(Ends, kw_only=True):
    violations: Violations
    jack_valid: bool = False
    tie_breaks: list[Pair[EndPoints]] = []
    tie_break_tossed: bool = False
    yellow_cards: Pair[Annotated[int, between(0, 2)]]
    forfeit_margin: Count = 0


class Boccia(EndsSport[Court]):
    about = About(
        scope="A match by ends or ball by ball, with jacks, time, retractions, penalty balls, cards and tie-breaks.",
        basis="World Boccia International Rules, 2025-2028",
        limitations=(
            "Measuring and the choice of sanction are for the referee.",
            "The times for divisions other than BC2 have not been confirmed against the rulebook.",
            "In pairs and teams, balls and cards belong to the side: which athlete has each is not followed.",
        ),
    )
    laws = (EndLaw, Law, *DUEL_LAWS)
    omits = ("game", "concede")
    victory = Law.GAME
    pieces_each = 6
    options: Options

    def configure(self) -> None:
        self.scheduled = 6 if self.options.division == "team" else 4
        self.seconds = SECONDS[self.options.division]

    def initial(self) -> Court:
        return Court(head=Head(), violations=Violations(), yellow_cards=[0, 0])

    def game_begun(self, match: Court, /) -> bool:
        return super().game_begun(match) or match.jack_valid or match.violations != Violations()

    @event(when=EndsSport.before_play, law=Law.CARDS, weight=0.2)
    def setup(
        self,
        match: Court,
        yellow_cards: Pair[Literal[0, 1]] | None = None,
        forfeit_margin: EndPoints | None = None,
    ) -> None:
        """Give each side's earlier yellow cards, and the widest winning margin in the pool."""
        if yellow_cards is not None:
            match.yellow_cards = list(yellow_cards)
        if forfeit_margin is not None:
            match.forfeit_margin = forfeit_margin

    # The jack and the order of play

    def tie_breaking(self, match: Court) -> bool:
        return len(match.ends) >= self.scheduled

    def jack_due(self, match: Court) -> None:
        """The jack of this end is still to be thrown."""
        self.in_play(match)
        if match.jack_valid or match.head.played or self.tie_breaking(match):
            raise Law.JACK.broken("the jack is already in place")

    @event(when=jack_due, weight=0.5)
    def jack(self, match: Court, valid: bool = True) -> None:
        """Throw the jack."""
        match.jack_valid = valid
        if not valid:
            match.violations.jack_fouls += 1
            match.opener = 1 - match.opener

    def opener_after(self, match: Court, score: list[int], /) -> int:
        return (match.first + len(match.ends)) % 2

    def _awaits_toss(self, match: Court) -> bool:
        return self.tie_breaking(match) and not (
            match.tie_break_tossed or match.tie_breaks or match.head.played
        )

    def toss_open(self, match: Court, /) -> None:
        """Play has not begun, or the first tie-break is about to."""
        self.live(match)
        if not self._awaits_toss(match):
            self.before_play(match)

    def start_with(self, match: Court, first: int, /) -> None:
        if self.tie_breaking(match):
            match.opener, match.tie_break_tossed = first, True
        else:
            super().start_with(match, first)

    def shot_limits(self, match: Court) -> Limits:
        return {"side": self.holders(match)} if self._awaits_toss(match) else super().shot_limits(match)

    def deliver(self, match: Court, side: int, order: Order) -> None:
        if self._awaits_toss(match):
            self.start_with(match, side)
        super().deliver(match, side, order)

    def deadlocked(self, order: Order, /) -> bool:
        return bool(order) and order[0].count(0) == order[0].count(1)

    def breaks_deadlock(self, head: Head, /) -> int:
        if not head.order:
            return head.played[-1]
        more = leader([head.order[0].count(side) for side in self.seats])
        return again_then_alternately(head) if more is None else 1 - more

    @event(when=EndsSport.in_play, law=Law.TIME, weight=0.1)
    def time_up(self, match: Court, side: Seat) -> None:
        """A side's time for the end runs out."""
        match.head.given_up += [side] * self.in_hand(match, side)
        self.close_if_played_out(match)

    @event(when=EndsSport.in_play, law=Law.TIME, weight=0.1)
    def clock(self, match: Court, side: Seat, used_ms: Millis) -> None:
        """Give the time that a side has used in this end."""
        if used_ms >= self.seconds * 1000:
            self.time_up(match, side)

    # Violations

    @event(when=EndsSport.in_play, law=Law.PENALTY_BALL, weight=0.2)
    def penalty(
        self,
        match: Court,
        side: Seat,
        kind: Literal["penalty_ball", "retraction", "both"] = "penalty_ball",
        order: Order | None = None,
    ) -> None:
        """Sanction a side. A retraction takes the ball being played or, given the new `order`, one on court."""
        if kind != "retraction":
            if len(match.violations.awarded) == MOST_PENALTY_BALLS:
                raise Law.PENALTY_BALL.broken(f"an end has at most {MOST_PENALTY_BALLS} penalty balls")
            match.violations.awarded.append(1 - side)
        if kind != "penalty_ball":
            self.cancel_piece(match, side, order, Law.PENALTY_BALL)
            match.violations.retracted.append(side)
            self.close_if_played_out(match)

    def _penalty_balls_left(self, match: Court) -> list[int]:
        given = match.violations
        return [given.awarded.count(side) - given.taken.count(side) for side in self.seats]

    def _penalty_taker(self, match: Court) -> int:
        left, given = self._penalty_balls_left(match), match.violations
        if given.taken and all(left):
            return 1 - given.taken[-1]
        more = leader(left)
        return given.awarded[0] if more is None else more

    def penalty_ball_due(self, match: Court) -> None:
        """The balls of the end are played, and a penalty ball is owed."""
        self.in_play(match)
        if self.holders(match) or not any(self._penalty_balls_left(match)):
            raise Law.PENALTY_BALL.broken("no penalty ball is due now")

    @event(when=penalty_ball_due, law=Law.PENALTY_BALL, weight=6)
    def penalty_ball(self, match: Court, side: Seat, scored: bool) -> None:
        """Play a penalty ball."""
        check_turn(side, self._penalty_taker(match), Law.PENALTY_BALL)
        match.violations.taken.append(side)
        if scored:
            match.violations.scored.append(side)
        self.close_if_played_out(match)

    def penalty_ball_limits(self, match: Court) -> Limits:
        return {"side": [self._penalty_taker(match)]}

    @event(when=EndsSport.in_play, law=Law.CARDS, weight=0.02)
    def card(self, match: Court, side: Seat, kind: Literal["yellow", "red"]) -> None:
        """Show a card."""
        match.yellow_cards[side] += kind == "yellow"
        if kind == "red" or match.yellow_cards[side] > 1:
            self.lose(match, side, "red_card" if kind == "red" else "second_yellow_card")

    def forfeit_score(self, match: Court, loser: int, reason: str | None, /) -> list[int]:
        return for_side(1 - loser, max(FORFEIT_MARGIN, match.forfeit_margin))

    def replay(self, match: Court) -> None:
        given = match.violations
        match.head = Head(given_up=list(given.retracted))
        given.taken, given.scored = [], []
        self.close_if_played_out(match)

    # Scoring

    @property
    def best_end(self) -> int:
        return self.pieces_each + MOST_PENALTY_BALLS

    def check_end(self, score: list[int], /) -> None:
        """Both sides may score."""

    def most_points(self, match: Court, side: int, /) -> int:
        penalty_balls = match.violations.scored.count(side) + self._penalty_balls_left(match)[side]
        return self.could_count(match, side) + penalty_balls

    def end(
        self,
        match: Court,
        winner: Seat | None = None,
        points: EndPoints = 0,
        score: Pair[EndPoints] | None = None,
        penalty_balls: Pair[Annotated[int, between(0, 6)]] | None = None,
    ) -> None:
        """Record an end by both sides' `score`, or by its `winner` and `points`.

        `penalty_balls` says how many of each side's points they made, where no `penalty` was recorded.
        """
        given = end_score(winner, points, score, Law.COUNT)
        for side, scored in enumerate(penalty_balls or ()):
            if scored > given[side]:
                raise Law.COUNT.broken(f"the score of {who(side)} includes its penalty balls")
            match.violations.awarded += [side] * (scored - match.violations.awarded.count(side))
        if max(given) > self.pieces_each and not match.violations.awarded:
            raise Law.COUNT.needs(f"a score of {max(given)} takes `penalty_balls`, so say how many scored")
        if not self.holders(match):
            for side, (certain, left) in enumerate(
                zip(self.lying(match), self._penalty_balls_left(match), strict=True)
            ):
                if not certain <= given[side] <= certain + left:
                    raise Law.COUNT.broken(f"{who(side)} lies {certain}, with {left} penalty balls to play")
        super().end(match, winner, points, score)

    def lying(self, match: Court, /) -> list[int]:
        order = match.head.order
        shared = order and len(set(order[0])) > 1
        balls = [order[0].count(side) for side in self.seats] if shared else closest_count(order)
        return [balls[side] + match.violations.scored.count(side) for side in self.seats]

    def close_if_played_out(self, match: Court, /) -> None:
        if not any(self._penalty_balls_left(match)):
            super().close_if_played_out(match)

    def close_end(self, match: Court, score: list[int], /) -> None:
        match.violations, match.jack_valid = Violations(), False
        if not self.tie_breaking(match):
            super().close_end(match, score)
            return
        match.tie_breaks.append(score)
        match.head, match.opener = Head(), 1 - match.opener
        if leader(score) is not None:
            self.finish_game(match, leader(score), self.points(match))

    def game_decided(self, match: Court, /) -> bool:
        return self.tie_breaking(match) and leader(totals(match.ends)) is not None

    def scoreboard(self, match: Court, /) -> Json:
        box = (len(match.ends) + match.violations.jack_fouls) % 6 + 1
        throws_from_box = self.options.division == "team" and not self.tie_breaking(match)
        return super().scoreboard(match) | {
            "red": match.first,
            "jack_box": box if throws_from_box else None,
            "penalty_balls": self._penalty_balls_left(match),
            "tie_break_due": self.tie_breaking(match) and not self.is_over(match),
            "tie_breaks": [list(end) for end in match.tie_breaks],
            "yellow_cards": list(match.yellow_cards),
        }

    def verify(self, match: Court, /) -> None:
        super().verify(match)
        if len(match.ends) > self.scheduled or (match.tie_breaks and not self.tie_breaking(match)):
            raise Impossible(f"a match has {self.scheduled} ends, and then any tie-breaks", "/ends")
        if min(self._penalty_balls_left(match)) < 0:
            raise Impossible("a penalty ball was played that was not awarded", "/violations")
        if max(match.yellow_cards) > 1 and not match.ending:
            raise Impossible("a side plays on after a second yellow card", "/yellow_cards")
