"""Scopa. Coins are written D, cups H, swords S and batons C; the knight is Q."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    length,
    move,
    note,
)
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal, ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import SUITS, Card, Pile, check_holds, concealed, pack_of, rank, suit, without
from ruleatlas.games.cards.sums import subsets_totalling

RANKS = "A234567JQK"
COINS = "D"
PRIMIERA = {"7": 21, "6": 18, "A": 16, "5": 15, "4": 14, "3": 13, "2": 12, "J": 10, "Q": 10, "K": 10}
LARGEST_LAYOUT = 14


class Law(Laws):
    DEAL = (
        "Each player gets three of the 40 cards and four are laid face up; with three kings there, the same dealer"
        " deals again. Whenever the hands are empty each gets three more. Under `scopone` all are dealt at once."
    )
    CAPTURING = (
        "An ace is worth 1, a jack 8, a knight (Q) 9 and a king 10. A played card must take one card of its value,"
        " or if there is none a set that adds up to it; only otherwise does it stay on the table. What is left at"
        " the end goes to whoever captured last."
    )
    ACES = "Under `ace_takes_all` an ace takes the whole table, for no scopa, unless another ace lies there."
    SCOPA = "Clearing the table scores 1, except with the last card of the deal."
    POINTS = (
        "Most cards, most coins (D), the seven of coins and the best primiera score 1 each, and a tie nothing. Under"
        " `re_bello` the king of coins scores 1; under `napola` the coins in sequence from the ace score 1 each, if"
        " there are three or more."
    )
    PRIMIERA = (
        "A primiera needs all four suits and adds the best card of each: seven 21, six 18, ace 16, five 15, four 14,"
        " three 13, two 12 and a court card 10."
    )
    HIGHEST_TOTAL = (
        "When a deal ends with a side on {options.target} or more, the highest wins. A tie plays on."
    )


class Options(Variant):
    target: Annotated[int, between(1, 200), note("The total that ends the game.")] = 11
    scopone: Annotated[bool, note("Four players get ten cards each, and the table starts empty.")] = False
    napola: Annotated[bool, note("The ace, two and three of coins, and those that follow them, score.")] = (
        False
    )
    re_bello: Annotated[bool, note("The king of coins scores 1.")] = False
    ace_takes_all: Annotated[bool, note("An ace takes the whole table.")] = False


class Table(ScoredTable, kw_only=True):
    phase: Literal["dealing", "playing", "ended"]
    stock: Pile = []
    layout: Annotated[Pile, length(0, LARGEST_LAYOUT)] = []
    taken: PerSeat[Pile]
    scope: PerSeat[Annotated[int, between(0, 20)]]
    last_capturer: Seat | None = None


class View(ScoredView, kw_only=True):
    stock: Pile
    layout: Pile
    taken: list[Pile]
    scope: list[int]


def value(card: str) -> int:
    return RANKS.index(rank(card)) + 1


def primiera(cards: Pile) -> int:
    best = [max((PRIMIERA[rank(card)] for card in cards if suit(card) == each), default=0) for each in SUITS]
    return sum(best) if all(best) else 0


def napola(cards: Pile) -> int:
    run = len(list(takewhile(lambda each: each + COINS in cards, RANKS)))
    return run if run >= 3 else 0


class Scopa(ScoredGame[Table]):
    about = About(
        scope="A whole game for two or three players or two teams: captures, scope and the points of each deal.",
        basis="Italian Scopa, and Scopone scientifico as an option",
        limitations=("Scopa a quindici, Cirulla and going out in the middle of a deal are not covered.",),
    )
    laws = (Law, *SCORED_LAWS)
    participants = Participants(2, 4)
    options: Options

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(4) if options.scopone else cls.participants

    @cached_property
    def pack(self) -> Pile:
        return pack_of(RANKS)

    @property
    def hand_size(self) -> int:
        return 10 if self.options.scopone else 3

    @property
    def sides(self) -> int:
        return 3 if self.players == 3 else 2

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table, taken=self.no_cards(), scope=[0] * self.players)

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.stock, table.layout, *table.taken

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.layout, table.stock = rest[:4], rest[4:]
        table.phase = "ended" if sum(rank(card) == "K" for card in table.layout) >= 3 else "playing"

    def pass_the_deal(self, table: Table) -> None:
        if not any(table.hands):
            super().pass_the_deal(table)

    def sweeps(self, table: Table, card: str) -> bool:
        return self.options.ace_takes_all and rank(card) == "A" and "A" not in map(rank, table.layout)

    def captures(self, table: Table, card: str) -> list[Pile]:
        """Every set that a card could take; only the empty one if it would stay on the table."""
        layout = self.ordered(table.layout)
        if self.sweeps(table, card):
            return [layout]
        matches = [[each] for each in layout if rank(each) == rank(card)]
        return matches or list(subsets_totalling(layout, value(card), value)) or [[]]

    @move(when=during(Law.CAPTURING, "playing"), law=Law.CAPTURING)
    def play(
        self,
        table: Table,
        actor: Seat,
        card: Card,
        take: Annotated[list[Card], length(0, LARGEST_LAYOUT)] | None = None,
    ) -> None:
        """Play a card. Name the cards that it takes if there is a choice."""
        check_holds(actor, table.hands[actor], [card])
        captured, swept = self.chosen_capture(table, card, take), self.sweeps(table, card)
        table.hands[actor].remove(card)
        last_card = not table.stock and not any(table.hands)

        if captured:
            table.layout, table.last_capturer = without(table.layout, captured), actor
            table.taken[actor] += [card, *captured]
            table.scope[actor] += not (table.layout or swept or last_card)
        else:
            table.layout.append(card)

        table.turn = self.after(actor)
        if last_card:
            self.score_hand(table)
        elif not any(table.hands):
            for seat in [*self.dealt_to(table)] * self.hand_size:
                self.draw_from(table.stock, table, seat)

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return (
            {"card": card, "take": take} for card in table.hands[actor] for take in self.captures(table, card)
        )

    def chosen_capture(self, table: Table, card: str, take: Sequence[str] | None) -> Pile:
        captures = self.captures(table, card)
        for capture in captures:
            if len(captures) == 1 if take is None else sorted(take) == sorted(capture):
                return capture

        possible = " or ".join("+".join(capture) or "nothing" for capture in captures)
        if take is None:
            raise Law.CAPTURING.needs(f"name what {card} takes: {possible}")
        raise Law.CAPTURING.broken(f"{card} takes {possible}")

    def score_hand(self, table: Table) -> None:
        table.taken[table.dealer if table.last_capturer is None else table.last_capturer] += table.layout
        table.layout = []

        won = [
            [card for seat in self.seats_of(side) for card in table.taken[seat]] for side in range(self.sides)
        ]
        line = [
            {
                "scope": sum(table.scope[side :: self.sides]),
                "settebello": int("7D" in cards),
                "re_bello": int(self.options.re_bello and "KD" in cards),
                "napola": napola(cards) * self.options.napola,
            }
            for side, cards in enumerate(won)
        ]
        contests = {
            "cards": [len(cards) for cards in won],
            "coins": [sum(suit(card) == COINS for card in cards) for cards in won],
            "primiera": [primiera(cards) for cards in won],
        }
        for name, counts in contests.items():
            line[counts.index(max(counts))][name] = int(counts.count(max(counts)) == 1)
        self.close_hand(table, line)

    def view(self, table: Table, seat: int | None) -> View:
        stock = concealed(table.stock)
        return View(
            **self.shown(table, seat), stock=stock, layout=table.layout, taken=table.taken, scope=table.scope
        )

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "layout": table.layout,
            "stock": len(table.stock),
            "cards_taken": [len(cards) for cards in table.taken],
            "scope": table.scope,
        }

    def verify_hand(self, table: Table) -> None:
        if table.phase == "ended":
            return
        seats = self.dealt_to(table)
        sizes = {
            len(table.hands[seat]) + (place < seats.index(table.turn)) for place, seat in enumerate(seats)
        }
        if len(sizes) > 1 or not 0 < sizes.pop() <= self.hand_size or len(table.stock) % (3 * self.players):
            raise Impossible("the hands and the stock do not fit whose turn it is", "/hands")
