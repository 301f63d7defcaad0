"""Making a new stock of the cards that have been put down."""

from random import Random
from typing import Generic, TypeVar

from ruleatlas.core import Json, Laws, Limits, chance
from ruleatlas.games.cards.dealing import CardGame, CardTable, Order
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import Pile, difference_of, shuffled

T = TypeVar("T", bound=CardTable)


class RecyclingLaw(Laws):
    RESHUFFLE = (
        "When the stock is too short for a draw, all discards but the top one are shuffled and go under it."
    )


class Recycling(CardGame[T], Generic[T]):
    """A subclass enters the phase `reshuffling`, and takes the shuffled cards back in `restock`."""

    def spent(self, table: T, /) -> Pile:
        """The cards that a reshuffle takes."""
        raise NotImplementedError

    def restock(self, table: T, cards: Pile, /) -> None:
        raise NotImplementedError

    @chance(when=during(RecyclingLaw.RESHUFFLE, "reshuffling"), law=RecyclingLaw.RESHUFFLE)
    def reshuffle(self, table: T, cards: Order) -> None:
        """Give the order of the reshuffled cards, from the top down."""
        if difference := difference_of(cards, self.spent(table)):
            raise RecyclingLaw.RESHUFFLE.broken(f"the reshuffle {difference}")
        self.restock(table, cards)

    def reshuffle_values(self) -> Limits:
        return self.deal_values()

    def reshuffle_sample(self, table: T, rng: Random) -> Json:
        return {"cards": shuffled(self.spent(table), rng)}
