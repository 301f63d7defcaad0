"""Pétanque: singles, doubles and triples."""

from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Laws,
    Pair,
    Seat,
    Variant,
    between,
    event,
    note,
)
from ruleatlas.sports.target.duel import DUEL_LAWS, for_side, leader
from ruleatlas.sports.target.ends import (
    EndLaw,
    Ends,
    EndsSport,
    Head,
    Order,
    again_then_alternately,
    totals,
)


class Law(Laws):
    GAME = "The first side to {options.target} points wins, and the score stops there."
    JACK = (
        "The side that last scored throws the jack, once, to between 6 and 10 metres. If it fails, the opponent"
        " places the jack, and the thrower still plays the first boule."
    )
    DELIVERY = (
        "The side that does not hold the point plays. Until a boule is live the sides alternate. When the best"
        " boules are level or a shot clears the ground, the side that has just played goes again, and then they"
        " alternate."
    )
    DEAD_JACK = (
        "If the jack dies while only one side has boules in hand, that side scores one for each. Otherwise the end"
        " is void."
    )
    CARDS = (
        "A yellow card warns. An orange card cancels a boule, played or in hand. A red card puts the player out,"
        " and a side with nobody left loses."
    )
    LATENESS = "The umpire may award points to the opponents of a side that is late."
    TIME = (
        "In a timed game, the end in progress when time is called is finished and `extra_ends` more are played."
        " The leader then wins; level sides play on until one scores."
    )


class Options(Variant):
    team_size: Annotated[
        Literal[1, 2, 3], note("Players a side. Each has three boules, or two in triples.")
    ] = 1
    target: Annotated[Literal[11, 13], note("The points that win.")] = 13
    extra_ends: Annotated[
        Literal[0, 1, 2] | None,
        note("Makes the game timed: the ends added to the one in which time is called."),
    ] = None


class Terrain(Ends, kw_only=True):
    jack: Literal["thrown", "placed"] | None = None
    awarded: Pair[Count]
    yellow_cards: Pair[Count]
    sent_off: Pair[Annotated[int, between(0, 3)]]
    last_end: Count | None = None


class Petanque(EndsSport[Terrain]):
    about = About(
        scope="A game by ends or boule by boule, with the order of play, dead jacks, cards and timed games.",
        basis="FIPJP Official Rules for the Sport of Pétanque, 2021",
        limitations=(
            "Measuring, the validity of the jack and the choice of card are for the umpire.",
            "Boules belong to a side: which player holds each is not followed, so the boules in hand of a player"
            " who is sent off are taken to be as many as the side can spare.",
            "A void end counts among the extra ends of a timed game.",
        ),
    )
    laws = (EndLaw, Law, *DUEL_LAWS)
    omits = ("game", "concede")
    victory = Law.GAME
    options: Options

    def configure(self) -> None:
        self.boules_a_player = 2 if self.options.team_size == 3 else 3
        self.pieces_each = self.boules_a_player * self.options.team_size

    def initial(self) -> Terrain:
        return Terrain(head=Head(), awarded=[0, 0], yellow_cards=[0, 0], sent_off=[0, 0])

    def pieces(self, match: Terrain, side: int, /) -> int:
        return self.pieces_each - self.boules_a_player * match.sent_off[side]

    def points(self, match: Terrain, /) -> list[int]:
        return [min(points, self.options.target) for points in totals([*match.ends, match.awarded])]

    def game_decided(self, match: Terrain, /) -> bool:
        points = self.points(match)
        out_of_time = match.last_end is not None and len(match.ends) >= match.last_end
        return max(points) == self.options.target or (out_of_time and leader(points) is not None)

    def opener_after(self, match: Terrain, score: list[int], /) -> int:
        scorer = leader(score)
        return match.opener if scorer is None else scorer

    def breaks_deadlock(self, head: Head, /) -> int:
        never_live = not head.order and head.deadlock == len(head.played)
        return 1 - head.played[-1] if never_live else again_then_alternately(head)

    def jack_due(self, match: Terrain) -> None:
        """The jack of this end has not been thrown."""
        self.in_play(match)
        if match.jack or match.head.played:
            raise Law.JACK.broken("the jack of this end has had its one throw")

    @event(when=jack_due, weight=0.5)
    def jack(self, match: Terrain, valid: bool = True) -> None:
        """Throw the jack."""
        match.jack = "thrown" if valid else "placed"

    def shot(self, match: Terrain, side: Seat, order: Order, dead_jack: bool = False) -> None:
        """Play a boule. `order` gives the owners of the live boules, nearest first, with level ones grouped."""
        self.deliver(match, side, order)
        if dead_jack:
            self.dead_jack(match)
        else:
            self.close_if_played_out(match)

    @event(when=EndsSport.in_play, weight=0.1)
    def dead_jack(self, match: Terrain) -> None:
        """The jack dies between shots. A shot that kills it says so itself."""
        holders = self.holders(match)
        scorer = holders[0] if len(holders) == 1 else None
        self.close_end(match, for_side(scorer, self.in_hand(match, holders[0]) if holders else 0))

    def replay(self, match: Terrain) -> None:
        super().replay(match)
        match.jack = None

    def close_end(self, match: Terrain, score: list[int], /) -> None:
        match.jack = None
        super().close_end(match, score)

    @event(when=EndsSport.in_play, law=Law.CARDS, weight=0.1)
    def card(
        self, match: Terrain, side: Seat, kind: Literal["yellow", "orange", "red"], order: Order | None = None
    ) -> None:
        """Show a card. An orange one cancels a boule in hand or, given the new `order`, a boule on the ground."""
        if order is not None and kind != "orange":
            raise Law.CARDS.broken("only an orange card changes the order of the boules")
        if kind == "yellow":
            match.yellow_cards[side] += 1
        elif kind == "orange":
            self.cancel_piece(match, side, order, Law.CARDS)
        else:
            self._send_off(match, side)
        if not match.ending:
            self.close_if_played_out(match)

    def _send_off(self, match: Terrain, side: int) -> None:
        match.sent_off[side] += 1
        if match.sent_off[side] >= self.options.team_size:
            self.lose(match, side, "disqualification")

    @event(when=EndsSport.in_play, law=Law.LATENESS, weight=0.05)
    def penalty(self, match: Terrain, side: Seat, points: Annotated[int, between(1, 13)] = 1) -> None:
        """A side is late, and its opponents are awarded points."""
        match.awarded[1 - side] += points
        self.finish_if_decided(match)

    def clock_running(self, match: Terrain) -> None:
        """The game is timed, and time has not been called."""
        self.in_play(match)
        if self.options.extra_ends is None or match.last_end is not None:
            raise Law.TIME.broken("no clock is running")

    @event(when=clock_running, weight=0.3)
    def time_up(self, match: Terrain) -> None:
        """Time is called. An end begins as soon as the one before it is over."""
        match.last_end = len(match.ends) + 1 + (self.options.extra_ends or 0)

    def scoreboard(self, match: Terrain, /) -> Json:
        return super().scoreboard(match) | {
            "jack_thrower": match.opener,
            "jack": match.jack,
            "last_end": match.last_end,
            "awarded": list(match.awarded),
            "yellow_cards": list(match.yellow_cards),
        }

    def verify(self, match: Terrain, /) -> None:
        super().verify(match)
        if max(match.sent_off) >= self.options.team_size and not match.ending:
            raise Impossible("a side plays on with nobody left", "/sent_off")
        if match.last_end is not None and self.options.extra_ends is None:
            raise Impossible("time was called in a game that is not timed", "/last_end")
