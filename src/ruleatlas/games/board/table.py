"""What happens at the table rather than on the board: resigning, draw offers, and an official's decisions.

A two-player board game derives its data from `Table` and its ruleset from `BoardGame`, states `TableLaw` and
`DrawLaw` among its laws, and calls `end_turn` whenever a player has moved.
"""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeVar, get_args

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Laws,
    Result,
    Ruleset,
    Seat,
    between,
    draw,
    event,
    move,
    who,
    win,
)

Side = Annotated[int, between(0, 1)]
"""One of the two seats."""

Reason = Literal["time", "walkover", "illegal_move", "other"]

DRAW_OFFERS = ("offer_draw", "accept_draw", "decline_draw")
"""The `omits` of a game that cannot be agreed drawn."""


class TableLaw(Laws):
    RESIGNATION = "A player may resign at any time, and so loses."
    FORFEIT = "A player loses whose time runs out, or whom an official declares to have forfeited the game."
    AWARD = "An official may end the game and award it to either player, or to neither as a draw."


class DrawLaw(Laws):
    DRAW_OFFER = "A draw may be offered at any time. The offer stands until the opponent answers it or moves."
    AGREED_DRAW = "The game is drawn when an offer of a draw is accepted."


class Ending(Data):
    cause: Literal["resignation", "forfeit", "award", "agreed_draw"]
    winner: Side | None
    reason: Reason | None = None
    """Why the game was forfeited."""


class Table(Data, kw_only=True):
    started: bool = False
    """Whether it is too late to set up a position."""
    draw_offer: Side | None = None
    """Who has offered a draw."""
    ending: Ending | None = None


T = TypeVar("T", bound=Table)

_LAWS: dict[str, Laws] = {
    "resignation": TableLaw.RESIGNATION,
    "forfeit": TableLaw.FORFEIT,
    "award": TableLaw.AWARD,
    "agreed_draw": DrawLaw.AGREED_DRAW,
}


class BoardGame(Ruleset[T]):
    """A game for two that can also end at the table. It gives `verdict` and `verify_board` for the board."""

    @abstractmethod
    def verdict(self, game: T, /) -> Result | None:
        """What the play itself has decided."""

    @abstractmethod
    def verify_board(self, game: T, /) -> None:
        """Raise `Impossible` for a position that cannot be."""

    def end_turn(self, game: T, seat: int) -> None:
        """Note that a player has moved, which turns down the opponent's offer."""
        game.started = True
        if game.draw_offer != seat:
            game.draw_offer = None

    def result(self, game: T) -> Result | None:
        return self.verdict(game) if game.ending is None else self.table_result(game, game.ending)

    def table_result(self, game: T, ending: Ending) -> Result:
        law = _LAWS[ending.cause]
        if ending.winner is None:
            return draw(law)
        if ending.cause == "forfeit":
            return win(
                ending.winner, law, None if ending.reason == "other" else ending.reason, kind="forfeit"
            )
        return win(ending.winner, law)

    def verify(self, game: T) -> None:
        self.verify_board(game)
        if game.draw_offer is not None and "offer_draw" in self.omits:
            raise Impossible("no draw can be offered in this game", "/draw_offer")
        if game.ending is not None:
            self._verify_ending(game, game.ending)

    def _verify_ending(self, game: T, ending: Ending) -> None:
        agreed = ending.cause == "agreed_draw"
        if ending.cause != "award" and agreed != (ending.winner is None):
            raise Impossible(f"the winner does not fit an ending by {ending.cause}", "/ending")
        if (ending.cause == "forfeit") != (ending.reason is not None):
            raise Impossible("a forfeit has a reason, and no other ending has", "/ending")
        if agreed and game.draw_offer is None:
            raise Impossible("a draw was agreed that nobody had offered", "/ending")

        verdict = self.verdict(game)
        if verdict is not None and verdict.status == "terminal":
            raise Impossible("the game had already ended on the board", "/ending")

    def no_draw_offered(self, game: T) -> None:
        """No offer of a draw stands."""
        if game.draw_offer is not None:
            raise DrawLaw.DRAW_OFFER.broken(f"{who(game.draw_offer)} has already offered a draw")

    def draw_offered(self, game: T) -> None:
        """An offer of a draw stands."""
        if game.draw_offer is None:
            raise DrawLaw.DRAW_OFFER.broken("no draw is on offer")

    @move(anytime=True, rare=True)
    def resign(self, game: T, actor: int) -> None:
        """Give up the game."""
        game.ending = Ending("resignation", 1 - actor)

    @move(anytime=True, rare=True, when=no_draw_offered)
    def offer_draw(self, game: T, actor: int) -> None:
        """Offer the opponent a draw."""
        game.draw_offer = actor

    @move(anytime=True, rare=True, when=draw_offered)
    def accept_draw(self, game: T, actor: int) -> None:
        """Accept the opponent's offer of a draw."""
        _require_other(game, actor)
        game.ending = Ending("agreed_draw", None)

    @move(anytime=True, when=draw_offered)
    def decline_draw(self, game: T, actor: int) -> None:
        """Turn down the opponent's offer of a draw."""
        _require_other(game, actor)
        game.draw_offer = None

    @event(rare=True)
    def forfeit(self, game: T, player: Seat, reason: Reason = "other") -> None:
        """An official records that a player has lost on time, by absence, by an illegal move or otherwise."""
        game.ending = Ending("forfeit", 1 - player, reason)

    def forfeit_choices(self, game: T) -> list[Json]:
        named = [{"reason": reason} for reason in get_args(Reason) if reason != "other"]
        return [{"player": player, **reason} for player in (0, 1) for reason in ({}, *named)]

    @event(rare=True)
    def award(self, game: T, winner: Seat | None) -> None:
        """An official awards the game to a player or, with no winner, declares it drawn."""
        game.ending = Ending("award", winner)

    def award_choices(self, game: T) -> list[Json]:
        return [{"winner": 0}, {"winner": 1}, {"winner": None}]


@contextmanager
def setting_up(game: Table, law: Laws) -> Iterator[None]:
    """Set up a position: one that is impossible is refused under the law, and no second one may follow."""
    try:
        yield
    except Impossible as fault:
        raise law.broken(fault.message) from None
    game.started = True


def require_unstarted(game: Table, law: Laws) -> None:
    if game.started:
        raise law.broken("a position can be set up only once, before the first move")


def _require_other(game: Table, actor: int) -> None:
    if game.draw_offer == actor:
        raise DrawLaw.DRAW_OFFER.broken(f"{who(actor)} made the offer, so cannot answer it")
