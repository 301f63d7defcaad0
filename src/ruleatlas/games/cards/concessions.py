"""Ending a card game early: a side concedes, or everybody agrees to a draw."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from ruleatlas.core import Data, Impossible, Laws, Result, Ruleset, Seat, draw, move, who, win


class ConcessionLaw(Laws):
    RESIGNATION = "A side may resign at any time, and loses."
    AGREED_DRAW = "The game is drawn when one player offers a draw and all others accept before play goes on."


class CardTable(Data, kw_only=True):
    resigned: Seat | None = None
    agreeing: list[Seat] = []
    """Who has offered or accepted the open draw."""


T = TypeVar("T", bound=CardTable)


class CardGame(Ruleset[T], Generic[T]):
    """A subclass gives `played_result`, and calls `table.agreeing.clear()` when play goes on."""

    def played_result(self, table: T, /) -> Result | None:
        raise NotImplementedError

    def winners_by_resignation(self, table: T, resigner: int, /) -> Sequence[int]:
        return [seat for seat in self.seats if seat != resigner]

    def no_draw_offered(self, table: T) -> None:
        """No draw is on offer."""
        if table.agreeing:
            raise ConcessionLaw.AGREED_DRAW.broken(f"{who(table.agreeing[0])} has already offered a draw")

    def draw_offered(self, table: T) -> None:
        """A draw is on offer."""
        if not table.agreeing:
            raise ConcessionLaw.AGREED_DRAW.broken("no draw is on offer")

    @move(anytime=True, rare=True)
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

    def verify(self, table: T, /) -> None:
        if len(set(table.agreeing)) != len(table.agreeing):
            raise Impossible("a player has agreed to the draw twice", "/agreeing")

    def result(self, table: T, /) -> Result | None:
        if table.resigned is not None:
            return win(self.winners_by_resignation(table, table.resigned), ConcessionLaw.RESIGNATION)
        if len(table.agreeing) == self.players:
            return draw(ConcessionLaw.AGREED_DRAW)
        return self.played_result(table)
