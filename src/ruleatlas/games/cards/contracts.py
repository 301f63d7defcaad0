"""What Skat, Schafkopf and Tarock share: a declarer, an optional auction, and doubling."""

from collections.abc import Iterable
from typing import Annotated, Generic, TypeVar

from ruleatlas.core import Impossible, Json, Laws, Seat, between, move, who
from ruleatlas.games.cards.guards import during, known, under
from ruleatlas.games.cards.pack import Pile
from ruleatlas.games.cards.tricks import TrickGame, TrickTable, TrickView

UNDECIDED = ("contract", "bidding", "ended")
"""The phases in which a hand may lack a declarer."""


class ContractLaw(Laws):
    CONTRACT = "Without `auction` there is one agreed game, which a player takes or an official records."
    KONTRA = "Under `kontra` a defender may double the game, and the declaring side may then redouble it."


class ContractTable(TrickTable, kw_only=True):
    declarer: Seat | None = None
    doublers: list[Seat] = []
    """Who doubled, and then who redoubled."""

    @property
    def factor(self) -> int:
        return 1 << len(self.doublers)


class ContractView(TrickView, kw_only=True):
    declarer: Seat | None
    doublers: list[Seat]


T = TypeVar("T", bound=ContractTable)
Matadors = Annotated[int, between(0, 14)]


def unbroken_top(trumps: Iterable[str], cards: Pile) -> int:
    """How many trumps from the top down are all among some cards, or all missing from them."""
    held = [trump in cards for trump in trumps]
    return [*held, not held[0]].index(not held[0])


class ContractGame(TrickGame[T], Generic[T]):
    """A subclass says until when a double may be made."""

    def declarer(self, table: T) -> int:
        return known(table.declarer, "declarer")

    def declarers(self, table: T, /) -> list[int]:
        return [self.declarer(table)]

    def defenders(self, table: T) -> list[int]:
        declarers = self.declarers(table)
        return [seat for seat in self.seats if seat not in declarers]

    def check_in_time(self, table: T, seat: int, /) -> None:
        """Refuse a double or a redouble that comes too late."""

    @move(
        anytime=True,
        when=(under(ContractLaw.KONTRA, "kontra"), during(ContractLaw.KONTRA, "playing")),
        weight=0.1,
    )
    def double(self, table: T, actor: Seat) -> None:
        """Double the game, as a defender."""
        if table.doublers:
            raise ContractLaw.KONTRA.broken("the game is already doubled")
        if actor in self.declarers(table):
            raise ContractLaw.KONTRA.broken(f"{who(actor)} is not a defender")
        self.check_in_time(table, actor)
        table.doublers.append(actor)

    @move(
        anytime=True,
        when=(under(ContractLaw.KONTRA, "kontra"), during(ContractLaw.KONTRA, "playing")),
        weight=0.1,
    )
    def redouble(self, table: T, actor: Seat) -> None:
        """Double the game again, for the declaring side."""
        if len(table.doublers) != 1:
            raise ContractLaw.KONTRA.broken("no double is waiting for an answer")
        if actor not in self.declarers(table):
            raise ContractLaw.KONTRA.broken(f"{who(actor)} is a defender")
        self.check_in_time(table, actor)
        table.doublers.append(actor)

    def shown(self, table: T, seat: int | None) -> Json:
        return super().shown(table, seat) | {"declarer": table.declarer, "doublers": table.doublers}

    def scoreboard(self, table: T) -> Json:
        return super().scoreboard(table) | {"declarer": table.declarer, "doubled": len(table.doublers)}

    def verify_hand(self, table: T, /) -> None:
        if table.phase not in UNDECIDED:
            self.declarer(table)
        if len(table.doublers) > 2:
            raise Impossible("a game is doubled at most twice", "/doublers")
        super().verify_hand(table)
