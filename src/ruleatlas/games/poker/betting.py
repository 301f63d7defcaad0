"""A round of betting under no-limit, pot-limit or fixed-limit rules."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Literal

from ruleatlas.core import Json, Laws, Limits, Ruleset, allowed, move, who
from ruleatlas.games.cards.guards import during
from ruleatlas.games.poker.table import Stack, Table

Structure = Literal["no_limit", "pot_limit", "fixed_limit"]


class BettingLaw(Laws):
    BETTING = (
        "In turn a player folds, checks if nothing is owed, calls, or bets or raises to a total. A round ends when"
        " all who can act have acted and matched the bet. Once at most one live player has chips and the bets are"
        " matched, there is no more betting."
    )
    TABLE_STAKES = "Nobody bets more than their stack, and nobody raises when all opponents are all-in."
    MINIMUM_RAISE = (
        "In no-limit and pot-limit the smallest bet is the big blind, and the smallest raise is the round's last"
        " full bet or raise. Less is allowed only to go all-in."
    )
    POT_LIMIT = "In pot-limit a player may at most call and then raise by the whole pot, even to go all-in."
    FIXED_LIMIT = (
        "In fixed-limit, bets and raises have a set size, and a round has at most one bet and {rules.max_raises}"
        " raises. An all-in of half a bet or more counts as a full one; a smaller one may be completed."
    )
    REOPENING = (
        "A player who has acted may raise again only when facing at least a full raise in total,"
        " or half a bet in fixed-limit."
    )


betting = during(BettingLaw.BETTING, "betting")


class Betting(Ruleset[Table]):
    """The betting moves. A subclass gives the `structure`, and goes on from `close_round`."""

    lists_moves = False

    @property
    def structure(self) -> Structure:
        raise NotImplementedError

    @property
    def max_raises(self) -> int:
        return 3

    def close_round(self, table: Table) -> None:
        raise NotImplementedError

    # Seats

    @cached_property
    def _rotations(self) -> list[list[int]]:
        return [[*self.seats[first:], *self.seats[:first]] for first in self.seats]

    def left_of(self, seat: int) -> list[int]:
        """Every seat in playing order, ending with this one."""
        return self._rotations[(seat + 1) % self.players]

    def live(self, table: Table) -> list[int]:
        """Who is in the hand, from the button's left."""
        return [seat for seat in self.left_of(table.button) if seat not in table.folded]

    def with_chips(self, table: Table, after: int) -> list[int]:
        """Who can still bet, from the left of a seat."""
        return [seat for seat in self.left_of(after) if table.stacks[seat] and seat not in table.folded]

    def pass_turn(self, table: Table, after: int) -> None:
        """Give the turn to the next player who has a decision, or end the round."""
        current, able = table.round, self.with_chips(table, after)
        if len(able) == 1:
            # With nobody left to bet against, only what is really on the table has to be matched.
            current.price = max(table.bets[seat] for seat in self.live(table))
        for seat in able:
            if table.bets[seat] < current.price or (current.acted[seat] is None and len(able) > 1):
                table.phase, table.turn = "betting", seat
                return
        self.close_round(table)

    def end_turn(self, table: Table) -> None:
        current = table.round
        current.acted[table.turn] = current.price if current.opened else 0
        self.pass_turn(table, table.turn)

    def owed(self, table: Table) -> int:
        return min(table.round.price - table.bets[table.turn], table.stacks[table.turn])

    # Folding, checking and calling

    def may_fold(self, table: Table) -> None:
        """A round of betting is open."""
        betting(self, table)

    @move(when=may_fold, weight=0.3)
    def fold(self, table: Table) -> None:
        """Give up the hand."""
        table.folded.append(table.turn)
        if len(table.folded) == self.players - 1:
            self.close_round(table)
        else:
            self.end_turn(table)

    def nothing_owed(self, table: Table) -> None:
        """The player has matched the bet."""
        if owed := self.owed(table):
            raise BettingLaw.BETTING.broken(
                f"{who(table.turn)} cannot check with {table.money(owed)} to call"
            )

    def something_owed(self, table: Table) -> None:
        """The player faces a bet."""
        if not self.owed(table):
            raise BettingLaw.BETTING.broken(f"{who(table.turn)} has nothing to call, and may check")

    @move(when=(betting, nothing_owed), weight=2)
    def check(self, table: Table) -> None:
        """Stay in without betting."""
        self.end_turn(table)

    @move(when=(betting, something_owed), weight=2)
    def call(self, table: Table) -> None:
        """Match the bet, or go all-in for less."""
        table.put_in(table.turn, self.owed(table))
        self.end_turn(table)

    # Betting and raising

    def unopened(self, table: Table) -> None:
        """Nobody has bet in this round."""
        if table.phase != "bring_in":
            betting(self, table)
        if table.round.opened:
            raise BettingLaw.BETTING.broken(
                f"there is already a bet of {table.money(table.round.price)} to raise"
            )

    def opened(self, table: Table) -> None:
        """There is a bet to raise."""
        if not table.round.opened:
            raise BettingLaw.BETTING.broken("there is no bet to raise")

    @move(when=unopened, law=BettingLaw.TABLE_STAKES)
    def bet(self, table: Table, to: Stack) -> None:
        """Make the round's first bet, of this total."""
        self.wager(table, to)

    @move(name="raise", when=(betting, opened), law=BettingLaw.TABLE_STAKES)
    def raise_(self, table: Table, to: Stack) -> None:
        """Raise your bet in this round to this total."""
        self.wager(table, to)

    def bet_limits(self, table: Table) -> Limits:
        return {"to": self.totals(table) if allowed(self.check_may_raise, table) else ()}

    def bet_sample(self, table: Table, rng: Random) -> Json | None:
        if not allowed(self.check_may_raise, table):
            return None
        totals = self.totals(table)
        return {"to": rng.choice([totals[0], totals[0], totals[-1], rng.choice(totals)])}

    raise_limits, raise_sample = bet_limits, bet_sample

    def wager(self, table: Table, to: int) -> None:
        self.check_may_raise(table)
        self.check_total(table, to)
        current = table.round
        if self.structure != "fixed_limit":
            current.step = max(current.step, to - current.price)
        elif 2 * (to - current.last_full) >= current.step:
            current.step = next(size for size in self.bet_sizes(table) if to <= current.last_full + size)
            current.full_bets, current.last_full = current.full_bets + 1, to

        table.put_in(table.turn, to - table.bets[table.turn])
        current.price, current.opened = to, True
        self.end_turn(table)

    def check_may_raise(self, table: Table) -> None:
        seat, current = table.turn, table.round
        if table.reach(seat) <= current.price:
            raise BettingLaw.TABLE_STAKES.broken(f"{who(seat)} has no more than it takes to call")
        if len(self.with_chips(table, seat)) == 1:
            raise BettingLaw.TABLE_STAKES.broken(f"every opponent of {who(seat)} is all-in")

        fixed = self.structure == "fixed_limit"
        if fixed and self.capped(table):
            raise BettingLaw.FIXED_LIMIT.broken(f"the round has had its bet and {self.max_raises} raises")
        acted_at = current.acted[seat]
        if acted_at is not None and (current.price - acted_at) * (2 if fixed else 1) < current.step:
            faced = table.money(current.price - table.bets[seat])
            raise BettingLaw.REOPENING.broken(
                f"{who(seat)} has acted, and {faced} more does not reopen the betting"
            )

    def check_total(self, table: Table, to: int) -> None:
        totals, money = self.totals(table), table.money
        if to in totals:
            return
        player = who(table.turn)
        if to > (reach := table.reach(table.turn)):
            raise BettingLaw.TABLE_STAKES.broken(
                f"{player} is all-in at {money(reach)}, short of {money(to)}"
            )
        if self.structure == "fixed_limit":
            sizes = " or ".join(str(money(total)) for total in totals)
            raise BettingLaw.FIXED_LIMIT.broken(f"{player} may go to {sizes}, not to {money(to)}")
        if to < totals[0]:
            raise BettingLaw.MINIMUM_RAISE.broken(
                f"{player} must go to at least {money(totals[0])}, not {money(to)}"
            )
        raise BettingLaw.POT_LIMIT.broken(f"{player} may go to at most {money(totals[-1])}, not {money(to)}")

    def totals(self, table: Table) -> Sequence[int]:
        """Every total, in rising order, to which a player who may bet or raise can go."""
        seat, current = table.turn, table.round
        reach = table.reach(seat)
        if self.structure == "fixed_limit":
            return sorted({min(current.last_full + size, reach) for size in self.bet_sizes(table)})
        smallest = current.price + current.step
        if self.structure == "pot_limit":
            whole_pot = 2 * current.price + table.pot - table.bets[seat]
            reach = min(reach, max(smallest, whole_pot))
        return range(min(smallest, reach), reach + 1)

    def bet_sizes(self, table: Table) -> Sequence[int]:
        """In fixed-limit, the sizes that a bet or raise may have now, in rising order."""
        return (table.round.step,)

    def capped(self, table: Table) -> bool:
        return table.round.full_bets > self.max_raises
