"""Places by the order in which players leave a game."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from ruleatlas.core import Impossible, Placing, Result, Seat, draw, win
from ruleatlas.games.cards.concessions import ConcessionLaw
from ruleatlas.games.cards.dealing import CardGame, CardTable


class LeavingTable(CardTable, kw_only=True):
    out: list[list[Seat]] = []
    """Who has left the game, in groups that left together."""

    @property
    def departed(self) -> list[int]:
        return [seat for group in self.out for seat in group]


T = TypeVar("T", bound=LeavingTable)


def verify_each_once(seats: Sequence[int], field: str) -> None:
    if len(set(seats)) != len(seats):
        raise Impossible("a player is listed twice", f"/{field}")


class LeavingGame(CardGame[T], Generic[T]):
    """A game that players leave one after another. A subclass says whether leaving early is good or bad."""

    def finishing_order(self, table: T, *remaining: Sequence[int]) -> Iterable[Sequence[int]]:
        """Groups from the best to the worst, given those into which the remaining players fall."""
        raise NotImplementedError

    def left_from(self, table: T, first: int) -> list[int]:
        """The players who are still in, in playing order."""
        departed = table.departed
        return [seat for seat in self.round_from(first) if seat not in departed]

    def still_in(self, table: T, /) -> Sequence[int]:
        return self.left_from(table, 0)

    def placings(self, table: T, *remaining: Sequence[int]) -> list[Placing]:
        placings: list[Placing] = []
        for group in self.finishing_order(table, *remaining):
            place = len(placings) + 1
            placings += [
                Placing(seat, place, status="resigned" if seat == table.resigned else None) for seat in group
            ]
        return placings

    def resigned_result(self, table: T, resigner: int, /) -> Result:
        others = [seat for seat in self.still_in(table) if seat != resigner]
        placings = self.placings(table, others, [resigner])
        order = [placing.seat for placing in placings]
        return win(sorted(order[: order.index(resigner)]), ConcessionLaw.RESIGNATION, placings=placings)

    def drawn_result(self, table: T, /) -> Result:
        return draw(ConcessionLaw.AGREED_DRAW, placings=self.placings(table, self.still_in(table)))

    def verify(self, table: T, /) -> None:
        verify_each_once(table.departed, "out")
        if table.resigned is not None:
            self.check_still_in(table, table.resigned, ConcessionLaw.RESIGNATION)
        super().verify(table)
