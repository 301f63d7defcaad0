"""The cards on a blackjack table, and what a hand is worth."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import Data, Seat, between
from ruleatlas.games.cards.pack import Card, pip_value, rank
from ruleatlas.games.casino.house import LARGEST_STAKE, Ledger


def is_soft(cards: Sequence[str]) -> bool:
    """Whether an ace counts 11."""
    return sum(map(pip_value, cards)) <= 11 and any(rank(card) == "A" for card in cards)


def total(cards: Sequence[str]) -> int:
    return sum(map(pip_value, cards)) + 10 * is_soft(cards)


def is_blackjack(cards: Sequence[str]) -> bool:
    return len(cards) == 2 and total(cards) == 21


class Hand(Data):
    player: Seat
    stake: Annotated[int, between(1, 2 * LARGEST_STAKE)]
    cards: list[Card] = []
    size: Annotated[int, between(2, 22)] = 2
    """How many cards it has called for. It holds fewer only while it waits for one."""
    split: bool = False
    decision: Literal["stood", "doubled", "surrendered"] | None = None

    @property
    def natural(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def finished(self) -> bool:
        return len(self.cards) == self.size and (self.decision is not None or total(self.cards) >= 21)

    @property
    def contests(self) -> bool:
        """Whether the dealer's total matters to it."""
        return not self.natural and self.decision != "surrendered" and total(self.cards) <= 21


class Table(Ledger, kw_only=True):
    stage: Literal["dealing", "insurance", "players", "dealer"] = "dealing"
    """How far the round in play, or the last one, has come."""
    shoe: list[Card] = []
    discards: list[Card] = []
    dealer: list[Card] = []
    hands: list[Hand] = []
    undecided: list[Seat] = []
    """Who has yet to answer the offer of insurance."""

    @property
    def current(self) -> Hand | None:
        return next((hand for hand in self.hands if not hand.finished), None)

    def cards_out(self) -> list[Card]:
        return self.dealer + [card for hand in self.hands for card in hand.cards]
