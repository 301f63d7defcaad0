"""Ending a card game early: a side concedes, or everybody agrees to a draw."""

from typing import Generic, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Result, Ruleset, Seat, draw, move, who

DRAW_ACTIONS = ("offer_draw", "accept_draw")


class ConcessionLaw(Laws):
    RESIGNATION = "A side may resign at any time, and loses."
    AGREED_DRAW = "The game is drawn when one player offers a draw and all others accept before play goes on."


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
        table.resigned = actor

    @move(anytime=True, rare=True, when=no_draw_offered)
    def offer_draw(self, table: T, actor: Seat) -> None:
        """Propose to end the game as a draw."""
        table.agreeing.append(actor)

    @move(anytime=True, rare=True, when=draw_offered)
    def accept_draw(self, table: T, actor: Seat) -> None:
        """Agree to the draw on offer."""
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
        if len(table.agreeing) == self.players:
            return draw(ConcessionLaw.AGREED_DRAW)
        return self.played_result(table)
