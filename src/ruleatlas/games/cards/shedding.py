"""Games in which a card must match the last one in suit or rank, and the first empty hand wins."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Generic, TypeVar

from ruleatlas.core import Impossible, Json, Laws, Seat, between, move
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.ledger import ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import SUIT_NAMES, Pile, Suit, concealed, rank, suit
from ruleatlas.games.cards.recycling import Recycling


class SheddingLaw(Laws):
    MATCHING = "Play a card of the current suit, or of the top discard's rank."
    NAMING_SUIT = "Whoever plays a wild card names the suit that must follow it."


class SheddingTable(ScoredTable, kw_only=True):
    stock: Pile = []
    discards: Pile = []
    """The top card is the last."""
    named: Suit | None = None
    """The suit named for the wild card on top."""
    owed: Annotated[int, between(0, 100)] = 0
    """How many cards the player in turn draws once the reshuffle is made."""

    @property
    def current_suit(self) -> str:
        return self.named or suit(self.discards[-1])

    def matches(self, card: str) -> bool:
        return suit(card) == self.current_suit or rank(card) == rank(self.discards[-1])


class SheddingView(ScoredView, kw_only=True):
    stock: Pile
    discards: Pile
    named: Suit | None


T = TypeVar("T", bound=SheddingTable)


class Shedding(Recycling[T], ScoredGame[T], Generic[T]):
    """A subclass says what follows a draw and the end of a turn."""

    shows_hands = True

    def after_drawing(self, table: T, cards: Pile, /) -> None:
        raise NotImplementedError

    def end_turn(self, table: T, /) -> None:
        raise NotImplementedError

    def piles(self, table: T, /) -> Iterable[Sequence[str]]:
        return table.stock, table.discards

    def check_matches(self, table: T, card: str) -> None:
        if not table.matches(card):
            wanted = f"{SUIT_NAMES[table.current_suit]} or the rank of {table.discards[-1]}"
            raise SheddingLaw.MATCHING.broken(f"{card} does not match {wanted}")

    def shed(self, table: T, seat: int, card: str) -> None:
        table.hands[seat].remove(card)
        table.discards.append(card)
        table.named = None

    @move(when=during(SheddingLaw.NAMING_SUIT, "naming"), law=SheddingLaw.NAMING_SUIT)
    def choose_suit(self, table: T, actor: Seat, suit: Suit) -> None:
        """Name the suit that must follow your wild card."""
        table.named = suit
        self.end_turn(table)

    def draw_cards(self, table: T, count: int) -> None:
        if len(table.stock) < count and self.spent(table):
            table.phase, table.owed = "reshuffling", count
        else:
            table.phase, table.owed = "playing", 0
            self.after_drawing(table, self.draw_from(table.stock, table, table.turn, count))

    def spent(self, table: T, /) -> Pile:
        return table.discards[:-1]

    def restock(self, table: T, cards: Pile, /) -> None:
        table.stock += cards
        del table.discards[:-1]
        self.draw_cards(table, table.owed)

    def shown(self, table: T, seat: int | None) -> Json:
        piles = {"stock": concealed(table.stock), "discards": table.discards, "named": table.named}
        return super().shown(table, seat) | piles

    def scoreboard(self, table: T) -> Json:
        return super().scoreboard(table) | {
            "top_card": table.discards[-1] if table.discards else None,
            "suit": table.current_suit if table.discards else None,
            "stock": len(table.stock),
        }

    def verify_hand(self, table: T, /) -> None:
        if not table.discards:
            raise Impossible("no card is turned up", "/discards")
        if table.hands.count([]) != (table.phase == "ended"):
            raise Impossible("a hand ends just when one player is out of cards", "/hands")
        if (table.phase == "reshuffling") != bool(table.owed > len(table.stock) and self.spent(table)):
            raise Impossible("a reshuffle is due just when a draw waits for it", "/owed")
