"""Craps: the line bets with their odds, and optionally the full layout."""

from fractions import Fraction
from functools import cached_property
from math import floor
from random import Random
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import About, Impossible, Json, Laws, Pair, Participants, between, chance, note, who
from ruleatlas.games.casino.house import (
    EVENS,
    HOUSE_LIMITATION,
    LARGEST_STAKE,
    LOSES,
    PUSHES,
    Bet,
    HouseLaw,
    HouseOptions,
    Ledger,
    Odds,
    betting_closed,
)
from ruleatlas.games.casino.layout import LayoutGame
from ruleatlas.games.dice.faces import DiceLaw, Face, rolled

POINTS = (4, 5, 6, 8, 9, 10)
PLACE_ODDS = {3: Fraction(9, 5), 4: Fraction(7, 5), 5: Fraction(7, 6)}
"""By the number of ways to roll the point."""
HARD_ODDS = {4: 7, 6: 9, 8: 9, 10: 7}
ONE_ROLL: dict[str, dict[int, int]] = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2},
    "any_7": {7: 4},
    "any_craps": {2: 7, 3: 7, 12: 7},
    "total_2": {2: 30},
    "total_3": {3: 15},
    "total_11": {11: 15},
    "total_12": {12: 30},
}


class Law(Laws):
    LAYOUT = (
        "The bets are pass, dont_pass, pass_odds and dont_pass_odds. The full layout adds come, dont_come, their"
        " odds such as come_odds_6, place_N, hard_N, field, any_7, any_craps, total_2, total_3, total_11 and total_12."
    )
    LINE = (
        "Pass and Don't Pass are made before the come-out, and pay even money. Pass wins on 7 or 11 and loses on 2, 3"
        " or 12; Don't Pass is the reverse, but 12 is a push. Any other total is the point: Pass wins if it repeats"
        " before a 7, and Don't Pass if not. That decision ends the round."
    )
    CONTRACT = (
        "Pass and Come are locked once they have a point. Their opposites may be withdrawn, but not restored."
    )
    ODDS = (
        "A bet with a point may be backed at true odds: 2 to 1 on 4 and 10, 3 to 2 on 5 and 9, 6 to 5 on 6 and 8, and"
        " the reverse for Don't. The limit is 3, 4 and 5 times the stake, or the multiple in the option `odds`;"
        " Don't may lay enough to win that much. The table limits do not apply to odds."
    )
    COME = (
        "Come and Don't Come are made while a point is set, and play like line bets with the next roll as their"
        " come-out. Come odds are off on the table's come-out. After the last round the dice roll on until these bets"
        " are decided, and all others are returned."
    )
    PLACE_AND_HARDWAYS = (
        "A place bet wins if its number comes before a 7, at 9 to 5, 7 to 5 or 7 to 6. A hardway wins if its double"
        " comes before a 7 or another way, at 7 to 1 on 4 and 10 and 9 to 1 on 6 and 8. Both are off on a come-out."
    )
    ONE_ROLL = (
        "The field pays even money on 3, 4, 9, 10 and 11, 2 to 1 on 2 and {options.field_12} to 1 on 12."
        " Any 7 pays 4 to 1, any craps 7 to 1, 2 or 12 pays 30 to 1, and 3 or 11 pays 15 to 1."
    )


class Options(HouseOptions):
    odds: Annotated[
        Literal["3_4_5"] | Annotated[int, between(0, 100)],
        note("The most odds: 3, 4 and 5 times the stake by the point, or one multiple on every point."),
    ] = "3_4_5"
    bets: Annotated[Literal["line", "full"], note("Only the line and its odds, or the whole layout.")] = (
        "line"
    )
    field_12: Annotated[Literal[2, 3], note("What the field pays on 12.")] = 2


class Table(Ledger, kw_only=True):
    point: Annotated[int, between(4, 10)] | None = None
    dice: Pair[Face] | None = None


class Spot(NamedTuple):
    kind: Literal["line", "come", "odds", "place", "hard", "one_roll"]
    number: int | None = None
    """The spot's own number. The line and its odds use the table's point."""
    dont: bool = False
    backs: str = ""
    """For odds, the bet that they are behind."""


def ways(total: int) -> int:
    return 6 - abs(total - 7)


def true_odds(point: int) -> Fraction:
    return Fraction(ways(7), ways(point))


def contract_odds(point: int | None, total: int, dont: bool) -> int | None:
    """What a roll does to a line or come bet; None if it stays."""
    if point is None and total == 12 and dont:
        return PUSHES
    wins, loses = ((7, 11), (2, 3, 12)) if point is None else ((point,), (7,))
    if total not in (*wins, *loses):
        return None
    return EVENS if (total in wins) != dont else LOSES


def contract_spots(prefix: str, full: bool) -> dict[str, Spot]:
    dont, line, come = bool(prefix), f"{prefix}pass", f"{prefix}come"
    spots = {line: Spot("line", None, dont), f"{line}_odds": Spot("odds", None, dont, line)}
    if full:
        spots[come] = Spot("come", None, dont)
        spots |= {f"{come}_{point}": Spot("come", point, dont) for point in POINTS}
        spots |= {f"{come}_odds_{point}": Spot("odds", point, dont, f"{come}_{point}") for point in POINTS}
    return spots


class Craps(LayoutGame[Table]):
    about = About(
        scope="Rounds from the come-out to the line decision, with odds and optionally the full layout.",
        basis="Casino craps as commonly dealt",
        limitations=(
            HOUSE_LIMITATION,
            "A winning place or hardway bet comes down with its winnings, and cannot be called on for a come-out.",
            "Buy, lay, hop and horn bets are not offered, and the shooter is not tracked.",
        ),
    )
    laws = (HouseLaw, DiceLaw, Law)
    participants = Participants(1, 12)
    options: Options

    @cached_property
    def spots(self) -> dict[str, Spot]:
        full = self.options.bets == "full"
        spots = contract_spots("", full) | contract_spots("dont_", full)
        if full:
            spots |= {f"place_{point}": Spot("place", point) for point in POINTS}
            spots |= {f"hard_{point}": Spot("hard", point) for point in HARD_ODDS}
            spots |= {name: Spot("one_roll") for name in ONE_ROLL}
        return spots

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    # Betting

    def check_open(self, table: Table, seat: int, on: str) -> None:
        spot = self.spots[on]
        if spot.kind == "line" and table.point:
            raise Law.LINE.broken(f"the point is {table.point}, and {on} is bet before the come-out")
        if spot.kind == "come" and spot.number:
            raise Law.COME.broken(f"only a roll moves a bet to {on}")
        if spot.kind == "come" and not table.point:
            raise Law.COME.broken(f"{on} is bet while a point is set")
        if spot.kind == "odds" and not self.most_odds(table, seat, spot):
            raise Law.ODDS.broken(f"{who(seat)} has no {spot.backs} bet that can take odds")

    def most_odds(self, table: Table, seat: int, spot: Spot) -> int:
        point = spot.number or table.point
        if point is None:
            return 0
        multiple = ways(point) if self.options.odds == "3_4_5" else self.options.odds
        most = multiple * self.staked_on(table, seat, spot.backs)
        return min(floor(most * true_odds(point)) if spot.dont else most, LARGEST_STAKE)

    def place(self, table: Table, seat: int, on: str, stake: int) -> None:
        spot = self.spots[on]
        if spot.kind != "odds":
            super().place(table, seat, on, stake)
            return
        if self.staked_on(table, seat, on) + stake > (most := self.most_odds(table, seat, spot)):
            raise Law.ODDS.broken(f"{who(seat)} may have at most {most} on {on}")
        self.charge(table, seat, stake)
        self.add_stake(table, seat, on, stake)

    def check_removable(self, table: Table, on: str) -> None:
        spot = self.spots[on]
        has_point = table.point if spot.kind == "line" else spot.kind == "come" and spot.number
        if has_point and not spot.dont:
            raise Law.CONTRACT.broken(f"{on} has its point, and stays until it is decided")

    def take_back(self, table: Table, seat: int, on: str) -> None:
        super().take_back(table, seat, on)
        for bet in table.bets.copy():
            if bet.player == seat and self.spots[bet.on].backs == on:
                super().take_back(table, seat, bet.on)

    # Rolling

    @chance(when=betting_closed, law=DiceLaw.DICE)
    def roll(self, table: Table, dice: Pair[Face]) -> None:
        """Throw the two dice."""
        table.dice, total = dice, sum(dice)
        for bet in self.lift_bets(table):
            if (odds := self.odds(table, bet.on, dice)) is not None:
                self.settle(table, bet, odds)
            else:
                travels = bet.on in ("come", "dont_come")
                table.bets.append(Bet(bet.player, f"{bet.on}_{total}", bet.stake) if travels else bet)

        if contract_odds(table.point, total, dont=False) is not None:
            table.point = None
            self.end_round(table)
            return
        table.point = table.point or total
        if table.rounds_played < self.options.rounds:
            table.phase = "betting"
        else:
            self.end_round(table)

    def roll_sample(self, table: Table, rng: Random) -> Json:
        return {"dice": rolled(2, rng)}

    def odds(self, table: Table, on: str, dice: list[int]) -> Odds | None:
        """What a roll does to a bet; None if it stays."""
        spot, total = self.spots[on], sum(dice)
        if spot.kind == "one_roll":
            return self.options.field_12 if (on, total) == ("field", 12) else ONE_ROLL[on].get(total, LOSES)
        if spot.kind in ("line", "come"):
            return contract_odds(table.point if spot.kind == "line" else spot.number, total, spot.dont)

        number = spot.number or table.point
        if number is None or total not in (number, 7):
            return None
        if table.point is None and not spot.dont:
            return PUSHES if spot.kind == "odds" else None
        return self.number_odds(spot, number, dice)

    def number_odds(self, spot: Spot, number: int, dice: list[int]) -> Odds:
        """A working bet on a number, when that number or a 7 is rolled."""
        if (sum(dice) == number) == spot.dont:
            return LOSES
        if spot.kind == "odds":
            return 1 / true_odds(number) if spot.dont else true_odds(number)
        if spot.kind == "place":
            return PLACE_ODDS[ways(number)]
        return HARD_ODDS[number] if dice[0] == dice[1] else LOSES

    def end_round(self, table: Table) -> None:
        if table.rounds_played + 1 >= self.options.rounds:
            for bet in self.lift_bets(table):
                if self.spots[bet.on].kind in ("come", "odds"):
                    table.bets.append(bet)
                else:
                    self.settle(table, bet, PUSHES)
        super().end_round(table)

    def summary(self, table: Table) -> Json:
        return super().summary(table) | {"point": table.point, "dice": table.dice}

    def verify(self, table: Table) -> None:
        super().verify(table)
        if table.point == 7:
            raise Impossible("7 is never the point", "/point")
        for bet in table.bets:
            spot = self.spots[bet.on]
            if spot.kind == "odds" and bet.stake > self.most_odds(table, bet.player, spot):
                raise Impossible("odds exceed what their bet allows", "/bets")
            if spot.kind == "come" and not (spot.number or table.point):
                raise Impossible("a come bet waits though no point is set", "/bets")
