"""Roulette, on a wheel with one zero or two."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Seat,
    between,
    chance,
    event,
    move,
    note,
)
from ruleatlas.games.cards.guards import under
from ruleatlas.games.casino.house import (
    HOUSE_LIMITATION,
    LOSES,
    PUSHES,
    Bet,
    HouseLaw,
    HouseOptions,
    Ledger,
    Stake,
    betting_closed,
    betting_open,
)
from ruleatlas.games.casino.layout import LayoutGame

Pocket = Annotated[int, between(0, 36)] | Literal["00"]
Call = Literal["voisins", "tiers", "orphelins"]

NUMBERS = range(1, 37)
RED = [number for number in NUMBERS if number % 2 == (number <= 10 or 19 <= number <= 28)]
EVEN_MONEY = {
    "red": RED,
    "black": [number for number in NUMBERS if number not in RED],
    "odd": NUMBERS[::2],
    "even": NUMBERS[1::2],
    "low": NUMBERS[:18],
    "high": NUMBERS[18:],
}
ZERO_BETS = {
    "single": "0 0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3",
    "double": "0 00 0-00 0-1 0-2 00-2 00-3 0-1-2 0-00-2 00-2-3 0-00-1-2-3",
}
CALLS: dict[Call, str] = {
    "voisins": "0-2-3 0-2-3 25-26-28-29 25-26-28-29 4-7 12-15 18-21 19-22 32-35",
    "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
    "orphelins": "1 6-9 14-17 17-20 31-34",
}


class Law(Laws):
    LAYOUT = (
        "The layout has twelve rows of three, with the zeros above the first. An inside bet names its numbers, as in"
        " 17-20: one number, two adjacent ones, a row, a square, two adjacent rows, or zero with its neighbours."
        " The others are dozen_1 to dozen_3, column_1 to column_3, red, black, odd, even, low and high."
    )
    ODDS = (
        "A bet on 1, 2, 3, 4, 5 or 6 numbers pays 35, 17, 11, 8, 6 or 5 to 1; a dozen or a column pays 2 to 1,"
        " and the rest even money. Zero loses every outside bet."
    )
    SPIN = "Once the betting has closed, the ball falls in a pocket. A void spin leaves the bets in place."
    ZERO_RULE = (
        "On a zero, an even-money bet loses half under `la_partage`. Under `en_prison` it waits for one more spin,"
        " even after the last round: it is returned if it wins that spin, and otherwise lost."
    )
    CALL_BETS = "Under `call_bets`, voisins, tiers and orphelins place their nine, six and five unit bets."


class Options(HouseOptions):
    wheel: Annotated[Literal["single", "double"], note("The double wheel adds 00.")] = "single"
    zero_rule: Annotated[
        Literal["none", "la_partage", "en_prison"], note("What becomes of even-money bets on a zero.")
    ] = "none"
    call_bets: Annotated[bool, note("Sectors of the single wheel may be called.")] = False

    def __post_init__(self) -> None:
        if self.call_bets and self.wheel != "single":
            raise ValueError("call bets need the single wheel")


class Table(Ledger, kw_only=True):
    pocket: Pocket | None = None
    """The last winning pocket."""
    prison: list[Bet] = []


def inside_bets() -> Iterator[list[int]]:
    """Every bet within the twelve rows: a block of so many rows and columns, wherever it fits."""
    for rows, columns in ((1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (2, 3)):
        for corner in NUMBERS:
            block = [corner + 3 * row + column for row in range(rows) for column in range(columns)]
            if (corner - 1) % 3 + columns <= 3 and block[-1] in NUMBERS:
                yield block


class Roulette(LayoutGame[Table]):
    about = About(
        scope="Bets on the full layout and their exact payouts, over one spin or several.",
        basis="Roulette as commonly dealt",
        limitations=(HOUSE_LIMITATION, "Neighbour bets and finals have no call of their own."),
    )
    laws = (HouseLaw, Law)
    participants = Participants(1, 8)
    options: Options

    @cached_property
    def spots(self) -> dict[str, list[str]]:
        """The pockets that each bet covers."""
        inside = ZERO_BETS[self.options.wheel].split() + [
            "-".join(map(str, block)) for block in inside_bets()
        ]
        outside = dict(EVEN_MONEY)
        outside |= {f"dozen_{index + 1}": NUMBERS[12 * index : 12 * index + 12] for index in range(3)}
        outside |= {f"column_{index + 1}": NUMBERS[index::3] for index in range(3)}
        covered = {name: list(map(str, numbers)) for name, numbers in outside.items()}
        return covered | {name: name.split("-") for name in inside}

    @cached_property
    def pockets(self) -> list[Pocket]:
        return [0, "00", *NUMBERS] if self.options.wheel == "double" else [0, *NUMBERS]

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    def at_stake(self, table: Table) -> list[tuple[int, int]]:
        return super().at_stake(table) + [(bet.player, bet.stake) for bet in table.prison]

    @move(when=(betting_open, under(Law.CALL_BETS, "call_bets")), law=Law.CALL_BETS)
    def call_bet(self, table: Table, actor: Seat, call: Call, unit: Stake) -> None:
        """Cover a sector of the wheel, with this stake on each of its unit bets."""
        spots = CALLS[call].split()
        self.check_affords(table, actor, unit * len(spots))
        for spot in dict.fromkeys(spots):
            self.place(table, actor, spot, unit * spots.count(spot))

    def call_bet_sample(self, table: Table, actor: Seat, rng: Random) -> Json:
        return {"call": rng.choice(list(CALLS)), "unit": table.min_bet}

    @chance(when=betting_closed, law=Law.SPIN)
    def spin(self, table: Table, pocket: Pocket) -> None:
        """The ball comes to rest. The double zero is the text 00."""
        table.pocket = pocket
        held, table.prison = table.prison, []
        for bet in held:
            self.settle(table, bet, PUSHES if str(pocket) in self.spots[bet.on] else LOSES)
        for bet in self.lift_bets(table):
            self.decide(table, bet, str(pocket))
        self.end_round(table)

    def spin_values(self) -> Limits:
        return {"pocket": self.pockets}

    def spin_sample(self, table: Table, rng: Random) -> Json:
        return {"pocket": rng.choice(self.pockets)}

    @event(when=betting_closed, weight=0.05)
    def void(self, table: Table) -> None:
        """The spin does not count. The bets stay for the next."""

    def decide(self, table: Table, bet: Bet, pocket: str) -> None:
        covered = self.spots[bet.on]
        spared = self.options.zero_rule if pocket in ("0", "00") and bet.on in EVEN_MONEY else "none"
        if pocket in covered:
            self.settle(table, bet, len(NUMBERS) // len(covered) - 1)
        elif spared == "en_prison":
            table.prison.append(bet)
        else:
            self.settle(table, bet, Fraction(-1, 2) if spared == "la_partage" else LOSES)

    def summary(self, table: Table) -> Json:
        colour = "red" if table.pocket in RED else "black" if table.pocket in NUMBERS else "green"
        return super().summary(table) | {
            "pocket": table.pocket,
            "colour": None if table.pocket is None else colour,
            "prison": table.prison,
        }

    def verify(self, table: Table) -> None:
        super().verify(table)
        if table.pocket == "00" and self.options.wheel == "single":
            raise Impossible("this wheel has no 00", "/pocket")
        held = self.options.zero_rule == "en_prison" and table.pocket in (0, "00")
        if any(not held or bet.on not in EVEN_MONEY for bet in table.prison):
            raise Impossible("that bet cannot be in prison", "/prison")
