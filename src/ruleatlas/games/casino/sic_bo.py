"""Sic Bo."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, chance, event, length, note
from ruleatlas.games.casino.house import (
    EVENS,
    HOUSE_LIMITATION,
    LOSES,
    HouseLaw,
    HouseOptions,
    Ledger,
    betting_closed,
)
from ruleatlas.games.casino.layout import LayoutGame
from ruleatlas.games.dice.faces import FACES, DiceLaw, Face, rolled

Throw = Annotated[list[Face], length(3)]

STANDARD = {
    "double": 10, "any_triple": 30, "triple": 180,
    "total_4": 50, "total_5": 18, "total_6": 14, "total_7": 12, "total_8": 8, "total_9": 6, "total_10": 6,
}  # fmt: skip
"""The totals from 11 to 17 pay as those from 10 down to 4."""
PAYTABLES = {
    "standard": STANDARD,
    "macau": STANDARD | {"double": 8, "any_triple": 24, "triple": 150},
    "atlantic_city": STANDARD | {"total_4": 60, "total_5": 30, "total_6": 17},
}
FOUR_NUMBERS = ("1234", "2345", "2356", "3456")


class Law(Laws):
    LAYOUT = (
        "The bets are small, big, any_triple, total_4 to total_17, face_N, double_N and triple_N for each face,"
        " and faces_N_M for two different ones."
    )
    SMALL_AND_BIG = "Small (4 to 10) and big (11 to 17) pay even money, and lose on any triple."
    FACES = "A face pays 1, 2 or 3 to 1 as it appears once, twice or three times. Two named faces pay 5 to 1, once."
    DOUBLES_AND_TRIPLES = (
        "At least two of a named face pay {rules.pays[double]} to 1, any triple {rules.pays[any_triple]} to 1"
        " and a named triple {rules.pays[triple]} to 1."
    )
    TOTALS = (
        "A total of 4 or 17 pays {rules.pays[total_4]} to 1, 5 or 16 {rules.pays[total_5]}, 6 or 15"
        " {rules.pays[total_6]}, 7 or 14 12, 8 or 13 8, and 9 to 12 6, whether or not it is a triple."
    )
    EXTRA_BETS = (
        "Under `extra_bets`, odd and even pay even money and lose on triples. four_1234, four_2345, four_2356 and"
        " four_3456 pay 7 to 1 when the dice show three different faces of the four."
    )


class Options(HouseOptions):
    paytable: Annotated[
        Literal["standard", "macau", "atlantic_city"],
        note("The odds on doubles, triples and the rarest totals."),
    ] = "standard"
    extra_bets: Annotated[bool, note("Odd, even and the four-number bets are offered.")] = False


class Table(Ledger, kw_only=True):
    dice: Throw | None = None


class SicBo(LayoutGame[Table]):
    about = About(
        scope="Bets on three dice and their exact payouts, over one throw or several.",
        basis="Sic Bo as commonly dealt",
        limitations=(HOUSE_LIMITATION, "Paytables differ between houses, and only three are offered."),
    )
    laws = (HouseLaw, DiceLaw, Law)
    participants = Participants(1, 8)
    options: Options

    @property
    def pays(self) -> dict[str, int]:
        return PAYTABLES[self.options.paytable]

    @cached_property
    def spots(self) -> list[str]:
        spots = ["small", "big", "any_triple", *(f"total_{total}" for total in range(4, 18))]
        spots += [f"{kind}_{face}" for kind in ("face", "double", "triple") for face in FACES]
        spots += [f"faces_{low}_{high}" for low, high in combinations(FACES, 2)]
        if self.options.extra_bets:
            spots += ["odd", "even", *(f"four_{faces}" for faces in FOUR_NUMBERS)]
        return spots

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    @chance(when=betting_closed, law=DiceLaw.DICE)
    def roll(self, table: Table, dice: Throw) -> None:
        """Throw the three dice."""
        table.dice = dice
        winners = self.winning_bets(dice)
        for bet in self.lift_bets(table):
            self.settle(table, bet, winners.get(bet.on, LOSES))
        self.end_round(table)

    def roll_sample(self, table: Table, rng: Random) -> Json:
        return {"dice": rolled(3, rng)}

    @event(when=betting_closed, weight=0.05)
    def void(self, table: Table) -> None:
        """The throw does not count. The bets stay for the next."""

    def winning_bets(self, dice: Sequence[int]) -> dict[str, int]:
        total, faces = sum(dice), sorted(set(dice))
        winners = {f"face_{face}": dice.count(face) for face in faces}
        winners |= {f"faces_{low}_{high}": 5 for low, high in combinations(faces, 2)}
        winners |= {f"double_{face}": self.pays["double"] for face in faces if dice.count(face) > 1}
        if 4 <= total <= 17:
            winners[f"total_{total}"] = self.pays[f"total_{min(total, 21 - total)}"]
        if len(faces) == 1:
            return winners | {
                "any_triple": self.pays["any_triple"],
                f"triple_{faces[0]}": self.pays["triple"],
            }

        if len(faces) == 3:
            winners |= {
                f"four_{four}": 7 for four in FOUR_NUMBERS if all(str(face) in four for face in faces)
            }
        return winners | {"small" if total <= 10 else "big": EVENS, "odd" if total % 2 else "even": EVENS}

    def summary(self, table: Table) -> Json:
        return super().summary(table) | {"dice": table.dice}
