"""Trick games with a stock to draw from, whose last card lies face up and shows the trumps."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from ruleatlas.core import Impossible, Json
from ruleatlas.games.cards.pack import Pile, Suit, as_suit, concealed, suit
from ruleatlas.games.cards.tricks import TrickGame, TrickTable, TrickView


class StockTable(TrickTable, kw_only=True):
    stock: Pile = []
    trumps: Suit | None = None


class StockView(TrickView, kw_only=True):
    stock: Pile
    trumps: Suit | None


T = TypeVar("T", bound=StockTable)


def with_last_shown(stock: Pile) -> Pile:
    return concealed(stock[:-1]) + stock[-1:]


class StockGame(TrickGame[T], Generic[T]):
    def set_aside(self, table: T, /) -> Iterable[Sequence[str]]:
        return (table.stock,)

    def begin_hand(self, table: T, rest: Pile, /) -> None:
        table.stock, table.trumps = rest, as_suit(rest[-1])
        self.begin_play(table)

    def draw_round(self, table: T, first: int) -> None:
        for seat in self.round_from(first):
            self.draw_from(table.stock, table, seat)

    def swap_for_upcard(self, table: T, seat: int, card: str) -> None:
        table.hands[seat].remove(card)
        self.give(table, seat, [table.stock.pop()])
        table.stock.append(card)

    def shown(self, table: T, seat: int | None) -> Json:
        return super().shown(table, seat) | {"stock": with_last_shown(table.stock), "trumps": table.trumps}

    def scoreboard(self, table: T) -> Json:
        upcard = table.stock[-1] if table.stock else None
        return super().scoreboard(table) | {
            "trumps": table.trumps,
            "upcard": upcard,
            "stock": len(table.stock),
        }

    def verify_hand(self, table: T, /) -> None:
        super().verify_hand(table)
        if table.stock and suit(table.stock[-1]) != table.trumps:
            raise Impossible("the upcard is not a trump", "/trumps")
