"""Punto Banco Baccarat."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Impossible, Json, Laws, Participants, between, chance, length, note
from ruleatlas.games.cards.pack import FULL_PACK, Card, pip_value, rank
from ruleatlas.games.casino.house import (
    EVENS,
    HOUSE_LIMITATION,
    LOSES,
    PUSHES,
    HouseLaw,
    HouseOptions,
    Ledger,
    Odds,
    betting_closed,
)
from ruleatlas.games.casino.layout import LayoutGame

Side = Literal["player", "banker"]
Hand = Annotated[list[Card], length(0, 3)]

LONGEST_COUP = 6
BANKER_DRAWS_AGAINST = {
    0: range(10), 1: range(10), 2: range(10), 3: (0, 1, 2, 3, 4, 5, 6, 7, 9), 4: range(2, 8), 5: range(4, 8), 6: (6, 7),
}  # fmt: skip
"""For Banker's total, the values of Player's third card against which Banker draws."""


class Law(Laws):
    LAYOUT = "The bets are player, banker and tie, and under `pair_bets` also player_pair and banker_pair."
    SHOE = (
        "Cards come from a shoe of {options.decks} packs, to Player, Banker, Player and Banker."
        " The shoe may be renewed between coups, and must be when fewer than six cards are left."
    )
    TOTALS = (
        "Aces count 1, tens and courts 0, and a total is taken modulo 10."
        " A two-card 8 or 9 on either side stops all drawing. The higher total wins."
    )
    THIRD_CARDS = (
        "Player draws on 0 to 5, and so does Banker if Player stood. Otherwise Banker draws on 0 to 2; on 3 unless"
        " Player's third card was an 8; on 4 if it was 2 to 7; on 5 if 4 to 7; and on 6 if 6 or 7."
    )
    ODDS = (
        "Player pays even money, Banker 19 to 20 and Tie {options.tie_pays} to 1; a tie returns the other two."
        " A side's first two cards being of one rank pays 11 to 1."
    )
    COMMISSION = (
        "Under `six_pays_half` Banker pays even money, but 1 to 2 on a win with 6."
        " Under `seven_pushes` it pays even money, but a win with a three-card 7 is a push."
    )


class Options(HouseOptions):
    decks: Annotated[Literal[8, 6], note("How many packs the shoe holds.")] = 8
    commission: Annotated[
        Literal["standard", "six_pays_half", "seven_pushes"], note("How the house takes its edge on Banker.")
    ] = "standard"
    tie_pays: Annotated[Literal[8, 9], note("The odds on Tie.")] = 8
    pair_bets: Annotated[bool, note("Seats may bet on a pair for either side.")] = False


class Table(Ledger, kw_only=True):
    player_hand: Hand = []
    banker_hand: Hand = []
    dealt: dict[Card, Annotated[int, between(1, 8)]] = {}
    """How many copies of each card have left the shoe."""


def total(cards: Sequence[str]) -> int:
    return sum(map(pip_value, cards)) % 10


def next_card(player: Sequence[str], banker: Sequence[str]) -> Side | None:
    """Which side is due a card; None once the coup is complete."""
    if len(banker) < 2:
        return "player" if len(player) == len(banker) else "banker"
    if len(banker) == 3 or max(total(player[:2]), total(banker)) >= 8:
        return None
    if len(player) == 3:
        return "banker" if total(player[2:]) in BANKER_DRAWS_AGAINST.get(total(banker), ()) else None
    return "player" if total(player) <= 5 else "banker" if total(banker) <= 5 else None


def winner(table: Table) -> str:
    player, banker = total(table.player_hand), total(table.banker_hand)
    return "tie" if player == banker else "player" if player > banker else "banker"


class Baccarat(LayoutGame[Table]):
    about = About(
        scope="Coups from a shoe: the drawing rules, and the exact payout of each bet.",
        basis="Punto Banco as commonly dealt",
        limitations=(HOUSE_LIMITATION, "Burn cards and the cut card are not recorded."),
    )
    laws = (HouseLaw, Law)
    participants = Participants(1, 14)
    options: Options

    @cached_property
    def spots(self) -> list[str]:
        return [
            "player",
            "banker",
            "tie",
            *(["player_pair", "banker_pair"] if self.options.pair_bets else []),
        ]

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    def close_betting(self, table: Table) -> None:
        super().close_betting(table)
        table.player_hand, table.banker_hand = [], []

    def copies_left(self, table: Table, card: Card) -> int:
        return self.options.decks - table.dealt.get(card, 0)

    def cards_left(self, table: Table) -> int:
        return self.options.decks * len(FULL_PACK) - sum(table.dealt.values())

    def shoe_suffices(self, table: Table) -> None:
        """The shoe holds enough cards for the coup."""
        if not table.player_hand and self.cards_left(table) < LONGEST_COUP:
            raise Law.SHOE.broken(f"only {self.cards_left(table)} cards are left, so a new shoe is due")

    @chance(when=(betting_closed, shoe_suffices), law=Law.SHOE)
    def deal_card(self, table: Table, card: Card) -> None:
        """Deal the next card, to the side that is due one."""
        if not self.copies_left(table, card):
            raise Law.SHOE.broken(f"all {self.options.decks} copies of {card} have been dealt")
        table.dealt[card] = table.dealt.get(card, 0) + 1
        hand = (
            table.player_hand
            if next_card(table.player_hand, table.banker_hand) == "player"
            else table.banker_hand
        )
        hand.append(card)
        if next_card(table.player_hand, table.banker_hand) is None:
            for bet in self.lift_bets(table):
                self.settle(table, bet, self.odds(table, bet.on))
            self.end_round(table)

    def deal_card_choices(self, table: Table) -> Iterator[Json]:
        return ({"card": card} for card in FULL_PACK if self.copies_left(table, card))

    def deal_card_sample(self, table: Table, rng: Random) -> Json:
        [card] = rng.sample(FULL_PACK, 1, counts=[self.copies_left(table, card) for card in FULL_PACK])
        return {"card": card}

    def between_coups(self, table: Table) -> None:
        """Cards have been dealt from the shoe, and no coup is under way."""
        if not table.dealt or (table.phase == "closed" and table.player_hand):
            raise Law.SHOE.broken("a used shoe is renewed between coups")

    @chance(when=between_coups)
    def new_shoe(self, table: Table) -> None:
        """Start a full shoe."""
        table.dealt = {}

    def new_shoe_sample(self, table: Table, rng: Random) -> Json | None:
        return {} if self.cards_left(table) < LONGEST_COUP else None

    def odds(self, table: Table, on: str) -> Odds:
        if on.endswith("_pair"):
            first, second, *_ = table.player_hand if on == "player_pair" else table.banker_hand
            return 11 if rank(first) == rank(second) else LOSES
        if on != winner(table):
            return PUSHES if winner(table) == "tie" else LOSES
        if on == "banker":
            return self.banker_odds(table.banker_hand)
        return self.options.tie_pays if on == "tie" else EVENS

    def banker_odds(self, banker: Sequence[str]) -> Odds:
        if self.options.commission == "six_pays_half":
            return Fraction(1, 2) if total(banker) == 6 else EVENS
        if self.options.commission == "seven_pushes":
            return PUSHES if total(banker) == 7 and len(banker) == 3 else EVENS
        return Fraction(19, 20)

    def summary(self, table: Table) -> Json:
        due = next_card(table.player_hand, table.banker_hand)
        return super().summary(table) | {
            "hands": {"player": table.player_hand, "banker": table.banker_hand},
            "totals": {"player": total(table.player_hand), "banker": total(table.banker_hand)},
            "next_card": due if table.phase == "closed" else None,
            "coup": None if due else winner(table),
            "cards_left": self.cards_left(table),
        }

    def verify(self, table: Table) -> None:
        super().verify(table)
        if max(table.dealt.values(), default=0) > self.options.decks:
            raise Impossible("more copies of a card are out than the shoe holds", "/dealt")
        if table.phase == "closed":
            self.verify_open_coup(table)
        self.verify_drawing(table)

    def verify_drawing(self, table: Table) -> None:
        """Deal the same cards again, each side taking one when the rules say."""
        hands: dict[Side, list[str]] = {"player": [], "banker": []}
        given = {"player": table.player_hand, "banker": table.banker_hand}
        while (side := next_card(hands["player"], hands["banker"])) and len(hands[side]) < len(given[side]):
            hands[side].append(given[side][len(hands[side])])
        complete = side is None
        if hands != given or (table.player_hand and complete == (table.phase == "closed")):
            raise Impossible("the cards do not follow the drawing rules", "/player_hand")

    def verify_open_coup(self, table: Table) -> None:
        cards = table.player_hand + table.banker_hand
        uncounted = any(cards.count(card) > table.dealt.get(card, 0) for card in cards)
        if uncounted or (cards and self.cards_left(table) + len(cards) < LONGEST_COUP):
            raise Impossible("the coup's cards did not come from this shoe", "/dealt")
