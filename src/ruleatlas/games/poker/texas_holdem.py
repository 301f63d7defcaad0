"""Texas Hold'em."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from ruleatlas.core import About, Laws, Participants, note
from ruleatlas.games.poker.blinds import BlindGame, BlindLaw, BlindOptions
from ruleatlas.games.poker.game import LIMITATIONS, POKER_LAWS
from ruleatlas.games.poker.table import Street, Table


class Law(Laws):
    STREETS = (
        "Each player gets two cards. A flop of three shared cards, a turn and a river follow, each after a burn,"
        " and there is a round of betting on each of the four streets."
    )
    BEST_FIVE = "The best five of a player's two cards and the five shared ones play."
    BIG_BLIND_ANTE = "Under `big_blind_ante` only the big blind pays the ante, out of what the blind leaves."
    STRADDLE = (
        "Under `straddle`, with three or more players, the seat after the big blind posts a live double blind,"
        " which sets the smallest raise, and acts last before the flop."
    )


class Options(BlindOptions):
    big_blind_ante: Annotated[bool, note("The big blind alone pays the ante.")] = False
    straddle: Annotated[bool, note("With three or more, the seat after the big blind posts double.")] = False


def flop_streets(hole: int) -> Sequence[Street]:
    return Street("preflop", hole), Street("flop", hole, 3), Street("turn", hole, 4), Street("river", hole, 5)


class TexasHoldem(BlindGame):
    about = About(
        scope="One hand or a session, for two to ten players: blinds, betting, side pots and the showdown.",
        basis="Texas Hold'em as commonly played in card rooms",
        limitations=LIMITATIONS,
        engines=("PokerKit: turns, calls, raise limits and final stacks in random hands of 2 to 9 players",),
        records=("PHH hand histories of Pluribus and the 2023 World Series of Poker",),
    )
    laws = (BlindLaw, Law, *POKER_LAWS)
    participants = Participants(2, 10)
    options: Options

    @cached_property
    def streets(self) -> Sequence[Street]:
        return flop_streets(2)

    def post_forced_bets(self, table: Table) -> None:
        options, posts, seats = self.options, table.posts, self.blind_seats(table)
        self.post_antes(table, 0 if options.big_blind_ante else options.ante)
        self.post_live_bets(table)
        if options.big_blind_ante and not (posts and posts.antes):
            big_blind = seats[1]
            table.dead[big_blind] = min(options.ante, table.stacks[big_blind])
            table.stacks[big_blind] -= table.dead[big_blind]
        if options.straddle and len(seats) > 2 and not (posts and posts.blinds):
            self.post_straddle(table, seats[2])

    def post_straddle(self, table: Table, seat: int) -> None:
        """A player who cannot afford the straddle posts none."""
        straddle, current = 2 * self.options.big_blind, table.round
        if table.stacks[seat] < straddle:
            return
        table.put_in(seat, straddle)
        table.turn = seat
        current.price = current.last_full = straddle
        current.full_bets += 1
        if self.structure != "fixed_limit":
            current.step = straddle
