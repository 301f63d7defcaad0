"""Ending a card game early: a side concedes, or everybody agrees to a draw."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Result, Ruleset, Seat, draw, move, who

DRAW_ACTIONS = ("offer_draw", "accept_draw")


class ConcessionLaw(Laws):
    RESIGNATION = "A side that is still in the game may resign at any time, and loses."
    AGREED_DRAW = (
        "The game is drawn when a player offers a draw and all who are still in accept before play goes on."
    )


class Concessions(Data, kw_only=True):
    resigned: Seat | None = None
    agreeing: list[Seat] = []
    """Who has offered or accepted the open draw."""


T = TypeVar("T", bound=Concessions)


class Conceding(Ruleset[T], Generic[T]):
    """Resignation and the agreed draw, around the result that play gives."""

    def played_result(self, table: T, /) -> Result | None:
        raise NotImplementedError

    def resigned_result(self, table: T, resigner: int, /) -> Result:
        raise NotImplementedError

    def drawn_result(self, table: T, /) -> Result:
        return draw(ConcessionLaw.AGREED_DRAW)

    def still_in(self, table: T, /) -> Sequence[int]:
        return self.seats

    def check_still_in(self, table: T, seat: int, law: Laws) -> None:
        if seat not in self.still_in(table):
            raise law.broken(f"{who(seat)} has left the game")

    def no_draw_offered(self, table: T) -> None:
        """No draw is on offer."""
        if table.agreeing:
            raise ConcessionLaw.AGREED_DRAW.broken(f"{who(table.agreeing[0])} has already offered a draw")

    def draw_offered(self, table: T) -> None:
        """A draw is on offer."""
        if not table.agreeing:
            raise ConcessionLaw.AGREED_DRAW.broken("no draw is on offer")

    @move(anytime=True, rare=True, weight=0.05)
    def resign(self, table: T, actor: Seat) -> None:
        """Concede the game."""
        self.check_still_in(table, actor, ConcessionLaw.RESIGNATION)
        table.resigned = actor

    @move(anytime=True, rare=True, when=no_draw_offered)
    def offer_draw(self, table: T, actor: Seat) -> None:
        """Propose to end the game as a draw."""
        self.check_still_in(table, actor, ConcessionLaw.AGREED_DRAW)
        table.agreeing.append(actor)

    @move(anytime=True, rare=True, when=draw_offered)
    def accept_draw(self, table: T, actor: Seat) -> None:
        """Agree to the draw on offer."""
        self.check_still_in(table, actor, ConcessionLaw.AGREED_DRAW)
        if actor in table.agreeing:
            raise ConcessionLaw.AGREED_DRAW.broken(f"{who(actor)} has already agreed")
        table.agreeing.append(actor)

    def perform(self, data: T, name: str, params: Json, actor: int | None) -> None:
        super().perform(data, name, params, actor)
        if data.agreeing and name not in DRAW_ACTIONS:
            data.agreeing.clear()

    def verify(self, table: T, /) -> None:
        if table.agreeing and len(set(table.agreeing)) != len(table.agreeing):
            raise Impossible("a player has agreed to the draw twice", "/agreeing")

    def result(self, table: T, /) -> Result | None:
        if table.resigned is not None:
            return self.resigned_result(table, table.resigned)
        if table.agreeing and set(table.agreeing).issuperset(self.still_in(table)):
            return self.drawn_result(table)
        return self.played_result(table)
