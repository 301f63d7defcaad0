"""Tricks: who is to play, what must be followed, and which card takes it."""

from collections.abc import Sequence

from ruleatlas.core import Data, Laws, Seat, who
from ruleatlas.games.cards.pack import RANKS, SUIT_NAMES, Card, rank, suit


class TrickLaw(Laws):
    FOLLOW_SUIT = "Follow the suit that was led if you can; otherwise play any card."
    BEST_CARD = (
        "The best trump takes the trick, or else the best card of the suit led. Its player leads next."
    )


class Trick(Data):
    leader: Seat
    cards: list[Card] = []

    def seat_of(self, index: int, players: int) -> int:
        return (self.leader + index) % players

    def next_seat(self, players: int) -> int:
        return self.seat_of(len(self.cards), players)


class CardOrder:
    """How cards follow and beat each other. A game with roving trumps overrides `suit_of` and `strength`."""

    def __init__(self, trumps: str | None = None, ranks: str = RANKS) -> None:
        self.trumps = trumps
        self.ranks = ranks

    def suit_of(self, card: Card) -> str:
        return suit(card)

    def strength(self, card: Card) -> int:
        return -self.ranks.index(rank(card))

    def check_follows(self, trick: Trick, seat: int, hand: Sequence[Card], card: Card) -> None:
        if not trick.cards:
            return
        led = self.suit_of(trick.cards[0])
        if self.suit_of(card) == led:
            return
        if held := [each for each in hand if self.suit_of(each) == led]:
            facts = f"{SUIT_NAMES.get(led, 'trumps')} were led and {who(seat)} holds {held[-1]}"
            raise TrickLaw.FOLLOW_SUIT.broken(facts)

    def taker(self, trick: Trick, players: int) -> int:
        """The seat whose card is best so far; of two equal cards, the first."""
        led = self.suit_of(trick.cards[0])

        def power(card: Card) -> tuple[bool, bool, int]:
            return self.suit_of(card) == self.trumps, self.suit_of(card) == led, self.strength(card)

        return trick.seat_of(trick.cards.index(max(trick.cards, key=power)), players)
