"""Poker with a button and blinds: hold'em, Omaha and draw."""

from typing import Annotated

from ruleatlas.core import Laws, PerSeat, Seat, between, event, note
from ruleatlas.games.cards.guards import during
from ruleatlas.games.poker.betting import Structure
from ruleatlas.games.poker.game import BetSize, ForcedBet, PokerGame, PokerLaw, PokerOptions
from ruleatlas.games.poker.table import Chips, Posts, Round, Table

BettingOption = Annotated[
    Structure, note("Fixed-limit bets are the big blind in the first half of the rounds, and double after.")
]


class BlindLaw(Laws):
    BLINDS = (
        "Any antes are posted first. The two seats after the button post blinds of {options.small_blind} and"
        " {options.big_blind}; heads-up the button posts the small one. A big blind who is all-in for less does"
        " not lower the price of a call."
    )
    ORDER_OF_PLAY = (
        "The first round of betting starts after the big blind, who may still raise if only called."
        " Later rounds start with the first live seat after the button."
    )


class BlindOptions(PokerOptions):
    small_blind: Annotated[ForcedBet, note("The small blind.")] = 20
    big_blind: Annotated[BetSize, note("The big blind, which is also the smallest bet.")] = 40
    ante: Annotated[ForcedBet, note("What each player pays before the blinds.")] = 0
    betting: BettingOption = "no_limit"
    max_raises: Annotated[int, between(1, 100), note("In fixed-limit, the most raises in a round.")] = 3

    def __post_init__(self) -> None:
        if self.small_blind > self.big_blind:
            raise ValueError("the small blind is larger than the big blind")


class BlindGame(PokerGame):
    options: BlindOptions

    @property
    def structure(self) -> Structure:
        return self.options.betting

    @property
    def small_bet(self) -> int:
        return self.options.big_blind

    @property
    def max_raises(self) -> int:
        return self.options.max_raises

    @event(when=during(PokerLaw.SETUP, "waiting"), weight=0, law=PokerLaw.SETUP)
    def post_blinds(self, table: Table, blinds: PerSeat[Chips], opener: Seat) -> None:
        """Replace the first hand's blinds with these live bets, seat by seat, and name who acts first."""
        table.posts = table.posts or Posts()
        table.posts.blinds, table.posts.opener = blinds, opener

    def blind_seats(self, table: Table) -> list[int]:
        """The live seats, starting with the small blind."""
        live = self.live(table)
        return live[::-1] if len(live) == 2 else live

    def post_forced_bets(self, table: Table) -> None:
        self.post_antes(table, self.options.ante)
        self.post_live_bets(table)

    def post_live_bets(self, table: Table) -> None:
        """Until the cards are out, `turn` holds the seat after which the betting starts."""
        posts = table.posts
        if posts and posts.blinds and posts.opener is not None:
            blinds = dict(enumerate(posts.blinds))
            table.turn = (posts.opener - 1) % self.players
        else:
            small, table.turn, *_ = self.blind_seats(table)
            blinds = {small: self.options.small_blind, table.turn: self.options.big_blind}

        for seat, blind in blinds.items():
            table.put_in(seat, blind)
        if price := max(blinds.values()):
            table.round = Round(self.small_bet, [None] * self.players, price, True, 1, price)

    def open_round(self, table: Table) -> None:
        self.pass_turn(table, table.button if table.street else table.turn)
