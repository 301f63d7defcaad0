"""Games of ends, in which two sides deliver pieces at a mark and the nearest count."""

from abc import abstractmethod
from random import Random
from typing import Annotated, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Limits, Pair, Seat, between, event, length, who
from ruleatlas.sports.target.best_of import Games, SidesMatch
from ruleatlas.sports.target.duel import check_turn, for_side, leader, scoreline

EndPoints = Annotated[int, between(0, 30)]
Pieces = Annotated[int, between(0, 16)]
Order = Annotated[list[Annotated[list[Seat], length(1, 16)]], length(0, 16)]
"""The owners of the live pieces from best to worst, with equidistant pieces in one group."""


class EndLaw(Laws):
    DELIVERY = "The side that does not lie best plays, until it does or has nothing left to play."
    PIECES = (
        "Each side has {rules.pieces_each} pieces an end, and may give up those that it has not played. The order"
        " after a shot holds only pieces that have been played and are still live."
    )
    COUNT = (
        "The side lying best scores one point for each piece that is nearer than the opponent's best. If the best"
        " pieces of the two sides are level, nobody scores."
    )
    REPLAY = "An end that is replayed starts again, and nothing in it scores."


class Head(Data, kw_only=True, omit_defaults=True):
    """The end in progress."""

    played: Annotated[list[Seat], length(0, 16)] = []
    order: Order = []
    given_up: Annotated[list[Seat], length(0, 16)] = []
    """The owner of each piece that will not be played."""
    deadlock: Pieces = 0
    """How many shots in a row have left neither side lying best."""


class Ends(Games, kw_only=True):
    ends: list[Pair[EndPoints]] = []
    head: Head


E = TypeVar("E", bound=Ends)


def live_pieces(order: Order, side: int) -> int:
    return sum(group.count(side) for group in order)


def lying_best(order: Order) -> int | None:
    return order[0][0] if order and len(set(order[0])) == 1 else None


def closest_count(order: Order) -> list[int]:
    """How many pieces of each side beat the other's best."""
    best = lying_best(order)
    counting = 0
    for group in order:
        if set(group) != {best}:
            break
        counting += len(group)
    return for_side(best, counting)


def totals(ends: list[list[int]]) -> list[int]:
    return [sum(end[0] for end in ends), sum(end[1] for end in ends)]


def again_then_alternately(head: Head) -> int:
    return head.played[-1] if head.deadlock <= 1 else 1 - head.played[-1]


class EndsSport(SidesMatch[E]):
    pieces_each: int
    placed = 0
    """How many pieces of each side are in play before the first shot."""

    @abstractmethod
    def game_decided(self, match: E, /) -> bool:
        """Whether the ends played finish the game."""

    @abstractmethod
    def opener_after(self, match: E, score: list[int], /) -> int:
        """Who plays first after the end just added, which had this score."""

    def points(self, match: E, /) -> list[int]:
        return totals(match.ends)

    def game_begun(self, match: E, /) -> bool:
        return bool(match.ends or match.head.played or match.head.given_up)

    def new_game(self, match: E, /) -> None:
        match.ends, match.head = [], Head()

    # Whose turn

    def pieces(self, match: E, side: int, /) -> int:
        return self.pieces_each

    def in_hand(self, match: E, side: int) -> int:
        return max(
            0, self.pieces(match, side) - match.head.played.count(side) - match.head.given_up.count(side)
        )

    def holders(self, match: E) -> list[int]:
        return [side for side in self.seats if self.in_hand(match, side)]

    def to_play(self, match: E) -> int | None:
        holders = self.holders(match)
        if len(holders) < 2:
            return holders[0] if holders else None
        return self.next_side(match.head) if match.head.played else match.opener

    def next_side(self, head: Head, /) -> int:
        """Who follows the last shot, when both sides could."""
        best = lying_best(head.order)
        return self.breaks_deadlock(head) if best is None else 1 - best

    def breaks_deadlock(self, head: Head, /) -> int:
        return head.played[-1]

    def deadlocked(self, order: Order, /) -> bool:
        return lying_best(order) is None

    # Shots

    def in_play(self, match: E, /) -> None:
        """Nothing holds up play."""
        self.live(match)

    def delivering(self, match: E, /) -> None:
        """A side has a piece to play."""
        self.in_play(match)
        if not self.holders(match):
            raise EndLaw.PIECES.broken("every piece of this end has been played")

    @event(when=delivering, law=EndLaw.PIECES, weight=6)
    def shot(self, match: E, side: Seat, order: Order) -> None:
        """Deliver a piece. `order` gives the owners of the live pieces, best first, with level ones grouped."""
        self.deliver(match, side, order)
        self.close_if_played_out(match)

    def shot_limits(self, match: E) -> Limits:
        return {"side": [self.to_play(match)]}

    def shot_sample(self, match: E, rng: Random) -> Json:
        side = self.to_play(match)
        order = [list(group) for group in match.head.order]
        if side is not None and rng.random() < 0.8:
            order.insert(rng.randint(0, len(order)), [side])
        return {"side": side, "order": order}

    def deliver(self, match: E, side: int, order: Order) -> None:
        check_turn(side, self.to_play(match), EndLaw.DELIVERY)
        self.check_order(order, [self.still_live(match, owner) + (owner == side) for owner in self.seats])
        head = match.head
        unchanged = bool(order) == bool(head.order)
        head.deadlock = (head.deadlock if unchanged else 0) + 1 if self.deadlocked(order) else 0
        head.played.append(side)
        head.order = order

    def still_live(self, match: E, side: int, /) -> int:
        """The most pieces, of those already played, that could yet count."""
        return live_pieces(match.head.order, side)

    def could_count(self, match: E, side: int) -> int:
        return self.still_live(match, side) + self.in_hand(match, side)

    def check_order(self, order: Order, most: list[int]) -> None:
        for side in self.seats:
            if (listed := live_pieces(order, side)) > most[side]:
                raise EndLaw.PIECES.broken(f"{who(side)} can have {most[side]} live, not {listed}")

    def cancel_piece(self, match: E, side: int, order: Order | None, law: Laws) -> None:
        """Take away one that is in hand or, given the order without it, one that is live."""
        if order is None:
            if not self.in_hand(match, side):
                raise law.needs(f"{who(side)} has nothing in hand, so give the order that is left")
            match.head.given_up.append(side)
            return
        left = [live_pieces(match.head.order, owner) - (owner == side) for owner in self.seats]
        if [live_pieces(order, owner) for owner in self.seats] != left:
            raise law.broken(f"the order must lose exactly one piece of {who(side)}")
        match.head.order = order

    @event(name="pass", when=delivering, law=EndLaw.PIECES, weight=0.1)
    def pass_(self, match: E, side: Seat) -> None:
        """Give up the pieces that a side has not played in this end."""
        if not self.in_hand(match, side):
            raise EndLaw.PIECES.broken(f"{who(side)} has nothing left to play")
        match.head.given_up += [side] * self.in_hand(match, side)
        self.close_if_played_out(match)

    def pass_limits(self, match: E) -> Limits:
        return {"side": self.holders(match)}

    @event(when=in_play, weight=0.05)
    def replay(self, match: E) -> None:
        """Void the end in progress, and start it again."""
        match.head = Head()

    # Whole ends

    @event(when=in_play, law=EndLaw.COUNT, weight=3)
    def end(
        self,
        match: E,
        winner: Seat | None = None,
        points: EndPoints = 0,
        score: Pair[EndPoints] | None = None,
    ) -> None:
        """Record an end by its `winner` and `points`, or by both sides' `score`. With neither, it is blank."""
        score = end_score(winner, points, score, EndLaw.COUNT)
        self.check_end(score)
        for side in self.seats:
            if score[side] > (most := self.most_points(match, side)):
                raise EndLaw.COUNT.broken(
                    f"{who(side)} can score at most {most} in this end, not {score[side]}"
                )
        self.close_end(match, score)

    def end_sample(self, match: E, rng: Random) -> Json:
        return {"winner": rng.choice(self.seats), "points": self.worth(rng.randint(1, 3))}

    @event(when=delivering, law=EndLaw.PIECES, weight=0.2)
    def measure(self, match: E, order: Order) -> None:
        """Record an end by the final order of its live pieces."""
        self.check_order(order, [self.could_count(match, side) for side in self.seats])
        match.head.order = order
        match.head.played += [side for side in self.seats for _ in range(self.in_hand(match, side))]
        self.close_if_played_out(match)

    def worth(self, pieces: int, /) -> int:
        """The most that so many counting pieces score."""
        return pieces

    def most_points(self, match: E, side: int, /) -> int:
        return self.worth(self.could_count(match, side))

    def check_end(self, score: list[int], /) -> None:
        if min(score):
            raise EndLaw.COUNT.broken(f"only one side scores in an end, so it cannot be {scoreline(score)}")

    def lying(self, match: E, /) -> list[int]:
        """What the end would score as the pieces lie."""
        return [self.worth(pieces) for pieces in closest_count(match.head.order)]

    def close_if_played_out(self, match: E, /) -> None:
        if not self.holders(match):
            self.close_end(match, self.lying(match))

    def close_end(self, match: E, score: list[int], /) -> None:
        match.ends.append(score)
        match.head = Head()
        match.opener = self.opener_after(match, score)
        self.finish_if_decided(match)

    def finish_if_decided(self, match: E) -> None:
        if self.game_decided(match):
            points = self.points(match)
            self.finish_game(match, leader(points), points)

    def scoreboard(self, match: E, /) -> Json:
        return {
            "periods": [list(end) for end in match.ends],
            "end": None if self.is_over(match) else len(match.ends) + 1,
            "to_play": self.to_play(match),
            "in_hand": [self.in_hand(match, side) for side in self.seats],
            "lying": self.lying(match),
        }

    @property
    def best_end(self) -> int:
        return self.worth(self.pieces_each)

    def verify(self, match: E, /) -> None:
        super().verify(match)
        for end in match.ends:
            self.check_end(end)
            if max(end) > self.best_end:
                raise Impossible(f"no end is worth {max(end)}", "/ends")
        head = match.head
        for side in self.seats:
            if head.played.count(side) + head.given_up.count(side) > self.pieces_each:
                raise Impossible(f"{who(side)} has used too many pieces", "/head")
        self.check_order(head.order, [head.played.count(side) + self.placed for side in self.seats])
        if not match.games and self.game_decided(match):
            raise Impossible("the game is decided, but has no result", "/games")


def end_score(winner: int | None, points: int, score: list[int] | None, law: Laws) -> list[int]:
    """An end's score, from either way of writing it."""
    if score is not None:
        if winner not in (None, leader(score)) or points not in (0, max(score)):
            raise law.broken(f"the winner and points do not agree with a score of {scoreline(score)}")
        return score
    if winner is None and points:
        raise law.needs(f"say who scored the {points}")
    if winner is not None and not points:
        raise law.needs(f"say how many {who(winner)} scored; a blank end has no winner")
    return for_side(winner, points)
