"""The house ledger: seats stake chips, the betting closes, chance arrives, and each bet settles on its own line."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from random import Random
from typing import Annotated, Generic, Literal, TypeVar

from ruleatlas.core import (
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    PerSeat,
    Result,
    Ruleset,
    Seat,
    Variant,
    between,
    by_score,
    draw,
    event,
    loss,
    move,
    note,
    who,
    win,
)
from ruleatlas.core.actions import Guard
from ruleatlas.core.values import MAX_INTEGER
from ruleatlas.games.cards.guards import during

LARGEST_STAKE = 10**9
LOSES, PUSHES, EVENS = -1, 0, 1
SITTING_OUT = 0.25
"""How often a bot with nothing at stake is content with that. One that cannot bet must hit on it in its tries."""

Odds = Fraction | int
"""What a chip staked gains, net of its own return."""
Stake = Annotated[int, between(1, LARGEST_STAKE)]
Chips = Annotated[int, between(0, MAX_INTEGER)]
Gain = Annotated[int, between(-MAX_INTEGER, MAX_INTEGER)]


class HouseLaw(Laws):
    BETTING = (
        "While the betting is open, seats place or withdraw bets that they can afford."
        " It closes when every seat is done, or when the house closes it."
    )
    TABLE_LIMITS = (
        "Before the first bet the house may set the least and the most that a seat stakes on one bet."
    )
    PAYOUTS = "Each bet settles by itself. Odds are net of the returned stake, and winnings round down."
    SESSION = (
        "Each seat starts with {options.bankroll} chips. Play ends after round {options.rounds}, or when nobody can"
        " afford a bet. Whoever then has more has beaten the house."
    )


HOUSE_LIMITATION = "Chips are abstract whole numbers, and the house can pay any win."


class HouseOptions(Variant):
    bankroll: Annotated[Stake, note("The chips with which each seat starts.")] = 1000
    rounds: Annotated[int, between(1, 10_000), note("How many rounds are played.")] = 1


class Bet(Data):
    player: Seat
    on: Label
    stake: Stake


class Line(Data):
    """A settled bet."""

    player: Seat
    on: Label
    stake: Chips
    gain: Gain


class Ledger(Data, kw_only=True):
    phase: Literal["betting", "closed", "playing", "ended"] = "betting"
    balances: PerSeat[Chips]
    """Not counting what is staked."""
    house: Gain = 0
    """What the house has won."""
    rounds_played: Count = 0
    min_bet: Stake = 1
    max_bet: Stake = LARGEST_STAKE
    bets: list[Bet] = []
    done: list[Seat] = []
    """Who has finished betting."""
    settled: list[Line] = []
    """Since the betting last closed."""


T = TypeVar("T", bound=Ledger)

betting_closed = during(HouseLaw.BETTING, "closed")


class HouseGame(Ruleset[T], Generic[T]):
    """A subclass adds its bets and its chance, calls `settle` for each bet, and then `end_round`."""

    lists_moves = False
    options: HouseOptions

    def bankrolls(self) -> list[int]:
        return [self.options.bankroll] * self.players

    def at_stake(self, table: T) -> list[tuple[int, int]]:
        """The seat and the chips of everything that is staked and not settled."""
        return [(bet.player, bet.stake) for bet in table.bets]

    def before_first_bet(self, table: T) -> None:
        """No bet has been made."""
        if (
            table.phase != "betting"
            or table.rounds_played
            or table.done
            or table.house
            or self.at_stake(table)
        ):
            raise HouseLaw.TABLE_LIMITS.broken("play has begun")

    @event(when=before_first_bet, weight=0, law=HouseLaw.TABLE_LIMITS)
    def setup(self, table: T, min_bet: Stake = 1, max_bet: Stake = LARGEST_STAKE) -> None:
        """Set the table limits."""
        if min_bet > min(max_bet, self.options.bankroll):
            raise HouseLaw.TABLE_LIMITS.broken(f"no bet could be made with a minimum of {min_bet}")
        table.min_bet, table.max_bet = min_bet, max_bet

    # Betting

    def to_act(self, table: T, /) -> Sequence[int]:
        if table.phase != "betting":
            return ()
        staking = {seat for seat, _ in self.at_stake(table)}
        able = (seat for seat in self.seats if seat in staking or table.balances[seat] >= table.min_bet)
        return [seat for seat in able if seat not in table.done]

    def betting_open(self, table: T) -> None:
        """The betting is open."""
        if table.phase != "betting":
            raise HouseLaw.BETTING.broken("the betting has closed")

    def check_limits(self, table: T, stake: int) -> None:
        if stake < table.min_bet:
            raise HouseLaw.TABLE_LIMITS.broken(f"a stake of {stake} is below the minimum of {table.min_bet}")
        if stake > table.max_bet:
            raise HouseLaw.TABLE_LIMITS.broken(f"a stake of {stake} is above the maximum of {table.max_bet}")

    def check_affords(self, table: T, seat: int, chips: int) -> None:
        if chips > table.balances[seat]:
            raise HouseLaw.BETTING.broken(f"{who(seat)} needs {chips} chips and has {table.balances[seat]}")

    def charge(self, table: T, seat: int, chips: int) -> None:
        self.check_affords(table, seat, chips)
        table.balances[seat] -= chips

    def bet_on(self, table: T, seat: int, on: str) -> Bet | None:
        return next((bet for bet in table.bets if bet.player == seat and bet.on == on), None)

    def staked_on(self, table: T, seat: int, on: str) -> int:
        bet = self.bet_on(table, seat, on)
        return bet.stake if bet else 0

    def add_stake(self, table: T, seat: int, on: str, stake: int) -> None:
        if bet := self.bet_on(table, seat, on):
            bet.stake += stake
        else:
            table.bets.append(Bet(seat, on, stake))

    def place(self, table: T, seat: int, on: str, stake: int) -> None:
        self.check_limits(table, self.staked_on(table, seat, on) + stake)
        self.charge(table, seat, stake)
        self.add_stake(table, seat, on, stake)

    def take_back(self, table: T, seat: int, on: str) -> None:
        bet = self.bet_on(table, seat, on)
        if bet is None:
            raise HouseLaw.BETTING.broken(f"{who(seat)} has no such bet to withdraw")
        table.bets.remove(bet)
        table.balances[seat] += bet.stake

    def affordable(self, table: T, seat: int) -> range:
        return range(1, min(table.balances[seat], LARGEST_STAKE) + 1)

    def modest_stake(self, table: T, seat: int, rng: Random) -> int:
        return min(max(table.min_bet, rng.randint(1, table.balances[seat] // 10 + 1)), table.max_bet)

    @move(when=betting_open)
    def done(self, table: T, actor: Seat) -> None:
        """Finish your betting."""
        table.done.append(actor)

    def done_choices(self, table: T, actor: Seat) -> list[Json]:
        return [{}]

    def done_sample(self, table: T, actor: Seat, rng: Random) -> Json | None:
        staking = any(seat == actor for seat, _ in self.at_stake(table))
        return {} if staking or rng.random() < SITTING_OUT else None

    @event(when=betting_open, weight=0)
    def close_betting(self, table: T) -> None:
        """No more bets."""
        table.phase, table.done, table.settled = "closed", [], []

    def after_action(self, table: T, /) -> None:
        if table.phase == "betting" and not self.to_act(table):
            self.close_betting(table)

    # Settling

    def settle(self, table: T, bet: Bet, odds: Odds) -> None:
        """Pay or take a bet that has been lifted from the table."""
        self.enter(table, Line(bet.player, bet.on, bet.stake, floor(bet.stake * odds)))

    def enter(self, table: T, line: Line) -> None:
        table.balances[line.player] += line.stake + line.gain
        table.house -= line.gain
        table.settled.append(line)

    def lift_bets(self, table: T) -> list[Bet]:
        bets, table.bets = table.bets, []
        return bets

    def end_round(self, table: T) -> None:
        table.rounds_played = min(table.rounds_played + 1, self.options.rounds)
        last = table.rounds_played == self.options.rounds
        if self.at_stake(table):
            table.phase = "closed" if last else "betting"
        else:
            table.phase = "ended" if last or max(table.balances) < table.min_bet else "betting"

    def result(self, table: T, /) -> Result | None:
        if table.phase != "ended":
            return None
        placings = by_score(table.balances)
        ahead = [seat for seat in self.seats if table.balances[seat] > self.options.bankroll]
        if self.players > 1:
            return win(ahead, HouseLaw.SESSION, "session_over", kind="ranking", placings=placings)
        if ahead:
            return win(ahead, HouseLaw.SESSION, "session_over", placings=placings)
        return (loss if table.house else draw)(HouseLaw.SESSION, "session_over", placings=placings)

    def summary(self, table: T, /) -> Json:
        staked = [0] * self.players
        for seat, chips in self.at_stake(table):
            staked[seat] += chips
        return {
            "phase": table.phase,
            "rounds_played": table.rounds_played,
            "to_act": list(self.to_act(table)),
            "score": table.balances,
            "staked": staked,
            "gains": [table.balances[seat] + staked[seat] - self.options.bankroll for seat in self.seats],
            "min_bet": table.min_bet,
            "max_bet": table.max_bet if table.max_bet < LARGEST_STAKE else None,
            "bets": table.bets,
            "settled": table.settled,
        }

    def verify(self, table: T, /) -> None:
        staked = sum(chips for _, chips in self.at_stake(table))
        if sum(table.balances) + staked + table.house != self.options.bankroll * self.players:
            raise Impossible("the chips do not add up to the bankrolls", "/balances")
        if table.min_bet > table.max_bet:
            raise Impossible("the minimum bet is above the maximum", "/min_bet")
        if len({(bet.player, bet.on) for bet in table.bets}) != len(table.bets):
            raise Impossible("a seat has the same bet twice", "/bets")
        if table.rounds_played > self.options.rounds - (table.phase in ("betting", "playing")):
            raise Impossible("play goes on after the last round", "/rounds_played")
        if table.phase == "ended" and (staked or not table.rounds_played):
            raise Impossible("play has ended before it is settled", "/phase")
        if len(set(table.done)) != len(table.done) or (table.done and table.phase != "betting"):
            raise Impossible("who is done does not fit the betting", "/done")


betting_open: Guard = HouseGame.betting_open
