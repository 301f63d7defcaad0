"""What lies on a poker table: chips, cards and the state of the betting."""

from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import Count, Data, PerSeat, Seat, between, length
from ruleatlas.games.cards.pack import Piece

UNKNOWN = "??"
"""A card that was dealt and that the record does not name."""
LARGEST_STACK = 10**14

Chips = Annotated[int, between(0, 10 * LARGEST_STACK)]
Stack = Annotated[int, between(1, LARGEST_STACK)]
Decimals = Annotated[int, between(0, 8)]
Phase = Literal["waiting", "dealing", "bring_in", "betting", "drawing", "reshuffling", "showdown", "ended"]


class Street(NamedTuple):
    """A round of betting, and how many cards are out by then."""

    name: str
    hole: int
    board: int = 0


class Round(Data):
    """One round of betting."""

    step: Stack
    """The smallest full bet or raise; in fixed-limit, its size."""
    acted: PerSeat[Chips | None]
    """The price at which each seat last acted."""
    price: Chips = 0
    """The total that a call makes up."""
    opened: bool = False
    """Whether there is a bet to raise. A blind is one, and a bring-in is not."""
    full_bets: Count = 0
    last_full: Chips = 0
    """The total of the last wager that counted as a full bet or raise."""


class Posts(Data):
    """Forced bets that replace those of the options, for one hand."""

    antes: PerSeat[Chips] | None = None
    blinds: PerSeat[Chips] | None = None
    opener: Seat | None = None


class Award(Data):
    player: Seat
    chips: Chips
    share: Literal["whole", "high", "low"] = "whole"
    category: Annotated[str, length(1, 20)] | None = None
    cards: list[Piece] = []
    """The five that won; none if the pot was not contested."""


class Pot(Data):
    chips: Chips
    eligible: list[Seat]
    awards: list[Award] = []


class Table(Data, kw_only=True):
    phase: Phase = "waiting"
    button: Seat
    turn: Seat = 0
    street: Annotated[int, between(0, 4)] = 0
    hands_played: Count = 0
    eliminated: list[list[Seat]] = []
    """Who went broke, earliest first. Those who share a place are listed together."""

    decimals: Decimals = 0
    buy_ins: PerSeat[Stack]
    stacks: PerSeat[Chips]
    bets: PerSeat[Chips]
    """In this round."""
    committed: PerSeat[Chips]
    """In the antes and the earlier rounds of this hand."""
    dead: PerSeat[Chips]
    """Antes that a player paid for the table. They belong to the main pot."""
    returned: PerSeat[Chips]
    posts: Posts | None = None
    round: Round
    pots: list[Pot] = []
    """As the last hand was settled. They stay until the next one is."""

    observed: bool = False
    """The cards are reported as they are dealt, so that the stock is unknown."""
    stock: list[Piece] = []
    burns: list[Piece] = []
    board: list[Piece] = []
    hands: PerSeat[list[Piece]]
    discards: PerSeat[list[Piece]]
    drawn: PerSeat[Annotated[int, between(0, 5)] | None]
    """How many cards each seat took in the latest draw."""
    shown_aces: PerSeat[Piece | None]
    folded: list[Seat] = []
    """Who is out of this hand, in the order of leaving it."""
    shown: list[Seat] = []

    @property
    def pot(self) -> int:
        return sum(self.bets) + sum(self.committed) + sum(self.dead)

    def put_in(self, seat: int, chips: int) -> None:
        """Add to a seat's bet, as far as its stack goes."""
        paid = min(chips, self.stacks[seat])
        self.stacks[seat] -= paid
        self.bets[seat] += paid

    def reach(self, seat: int) -> int:
        """The total to which going all-in would bring a seat's bet."""
        return self.bets[seat] + self.stacks[seat]

    def money(self, chips: int) -> int | float:
        """Chips in the unit in which the stacks were quoted."""
        whole, part = divmod(chips, 10**self.decimals)
        return float(Decimal(chips).scaleb(-self.decimals)) if part else int(whole)
