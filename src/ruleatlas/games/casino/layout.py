"""The two ways to bet against the house: on the named spots of a layout, or on one's own hand."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from random import Random
from typing import Generic

from ruleatlas.core import Impossible, Json, Label, Laws, Limits, Seat, allowed, move, quoted
from ruleatlas.games.casino.house import HouseGame, HouseLaw, Stake, T, betting_open

HAND = "hand"


class LayoutLaw(Laws):
    LAYOUT = "A bet names one of the layout's spots."


def spelling(name: str) -> tuple[str, ...]:
    """What is left of a spot's name without letter case, separators and the order of its numbers."""
    return tuple(sorted(re.findall("[a-z]+|[0-9]+", name.casefold().replace("'", ""))))


class LayoutGame(HouseGame[T], Generic[T]):
    """A subclass gives its `spots`."""

    @cached_property
    def spots(self) -> Collection[str]:
        raise NotImplementedError

    @cached_property
    def _spellings(self) -> dict[tuple[str, ...], str]:
        return {spelling(spot): spot for spot in self.spots}

    def spot(self, name: str) -> str:
        spot = self._spellings.get(spelling(name))
        if spot is None:
            raise LayoutLaw.LAYOUT.broken(f"this layout has no bet {quoted(name)}")
        return spot

    def check_open(self, table: T, seat: int, on: str) -> None:
        """Refuse a spot that takes no bet now."""

    def open_spots(self, table: T, seat: int) -> list[str]:
        return [spot for spot in self.spots if allowed(self.check_open, table, seat, spot)]

    @move(when=betting_open, law=HouseLaw.BETTING, weight=2)
    def bet(self, table: T, actor: Seat, on: Label, stake: Stake) -> None:
        """Put chips on a spot, or add to your bet there."""
        spot = self.spot(on)
        self.check_open(table, actor, spot)
        self.place(table, actor, spot, stake)

    def bet_limits(self, table: T, actor: Seat) -> Limits:
        return {"on": self.open_spots(table, actor), "stake": self.affordable(table, actor)}

    def bet_sample(self, table: T, actor: Seat, rng: Random) -> Json | None:
        spots = self.open_spots(table, actor)
        return {"on": rng.choice(spots), "stake": self.modest_stake(table, actor, rng)} if spots else None

    def check_removable(self, table: T, on: str) -> None:
        """Refuse to release a bet that is locked."""

    @move(when=betting_open, law=HouseLaw.BETTING, weight=0.1)
    def withdraw_bet(self, table: T, actor: Seat, on: Label) -> None:
        """Take back your bet on a spot."""
        spot = self.spot(on)
        self.check_removable(table, spot)
        self.take_back(table, actor, spot)

    def withdraw_bet_choices(self, table: T, actor: Seat) -> Iterator[Json]:
        own = (bet.on for bet in table.bets if bet.player == actor)
        return ({"on": spot} for spot in own if allowed(self.check_removable, table, spot))

    def verify(self, table: T, /) -> None:
        super().verify(table)
        if table.phase == "playing" or any(bet.on not in self.spots for bet in table.bets):
            raise Impossible("the bets or the phase do not fit the layout", "/bets")


class HandGame(HouseGame[T], Generic[T]):
    """Each seat that bets is dealt a hand. A round without a bet passes undealt."""

    @move(when=betting_open, law=HouseLaw.BETTING)
    def bet(self, table: T, actor: Seat, stake: Stake) -> None:
        """Stake chips on your next hand, or add to your stake."""
        self.place(table, actor, HAND, stake)

    def bet_limits(self, table: T, actor: Seat) -> Limits:
        return {"stake": self.affordable(table, actor)}

    def bet_sample(self, table: T, actor: Seat, rng: Random) -> Json:
        return {"stake": self.modest_stake(table, actor, rng)}

    @move(when=betting_open, weight=0.1)
    def withdraw_bet(self, table: T, actor: Seat) -> None:
        """Take back your stake."""
        self.take_back(table, actor, HAND)

    def close_betting(self, table: T) -> None:
        super().close_betting(table)
        table.bets.sort(key=lambda bet: bet.player)
        if not table.bets:
            self.end_round(table)

    def verify(self, table: T, /) -> None:
        super().verify(table)
        if table.phase != "playing" and any(bet.on != HAND for bet in table.bets):
            raise Impossible("a seat bets only on its own hand", "/bets")
        if table.phase == "closed" and (not table.bets or table.rounds_played == self.options.rounds):
            raise Impossible("there is no round to deal", "/phase")
