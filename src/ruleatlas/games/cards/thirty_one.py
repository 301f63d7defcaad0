"""Thirty-One, or Schwimmen."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Result,
    Seat,
    Variant,
    between,
    by_score,
    move,
    note,
    ranking,
    who,
)
from ruleatlas.games.cards.dealing import TABLE_LAWS, CardView
from ruleatlas.games.cards.finishing import LeavingGame, LeavingTable
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import (
    SUITS,
    Card,
    Pile,
    check_holds,
    concealed,
    pack_of,
    pip_value,
    rank,
    suit,
)
from ruleatlas.games.cards.recycling import Recycling

THREE_OF_A_KIND, THIRTY_ONE, FIRE = 305, 310, 320


class Law(Laws):
    DEAL = "Each player gets three of the 32 cards from seven to ace, and three are laid face up."
    DEALER_CHOICE = (
        "Under `dealer_choice` the dealer first keeps their hand, or trades it for those three unseen."
    )
    TURNS = (
        "From forehand, a turn is to swap one card with the table, to swap all three, to pass or to knock."
    )
    KNOCKING = (
        "After a knock each other player has one more turn, and the hands are shown. Under `knock_after_swap` a"
        " knock may go with a swap."
    )
    RESHUFFLE = (
        "If all pass in succession before a knock, three new cards replace those on the table. When the stock is too"
        " short for that, the cards set aside are shuffled and go under it."
    )
    BEST_HAND = (
        "A hand is worth its best total in one suit, an ace counting 11 and a court card 10, or 30.5 for three of a"
        " rank; scores are in tenths. A hand of 31 ends the play at once, and under `fire` so do three aces, worth"
        " 32. The hands rank by value, and equal ones share a place."
    )
    LIVES = (
        "With `lives`, each lowest hand loses one, or every other hand after fire. A player with none left swims, and"
        " is out at the next loss unless nobody would remain. The last one left wins."
    )


class Options(Variant):
    lives: Annotated[int, between(0, 10), note("How many lives each player has; 0 plays one hand.")] = 0
    dealer_choice: Annotated[bool, note("The dealer may trade their hand for the unseen table cards.")] = (
        False
    )
    fire: Annotated[bool, note("Three aces count 32 and end the hand.")] = False
    knock_after_swap: Annotated[bool, note("A knock may go with a swap.")] = False


class Table(LeavingTable, kw_only=True):
    phase: Literal["dealing", "choosing", "playing", "reshuffling", "ended"]
    layout: Pile = []
    stock: Pile = []
    set_aside: Pile = []
    passes: Annotated[int, between(0, 8)] = 0
    knocker: Seat | None = None
    lives: PerSeat[Annotated[int, between(0, 10)]]


class View(CardView, kw_only=True):
    layout: Pile
    stock: Pile
    set_aside: Pile
    knocker: Seat | None
    lives: list[int]
    out: list[list[Seat]]


class ThirtyOne(Recycling[Table], LeavingGame[Table]):
    about = About(
        scope="One hand or a game for lives: swaps, passes, knocks, 31 and fire.",
        basis="German Schwimmen as commonly played",
        limitations=(
            "The American game with a draw pile and 52 cards, and play for stakes, are not covered.",
        ),
    )
    laws = (Law, *TABLE_LAWS)
    participants = Participants(2, 8)
    options: Options
    shows_hands = True
    hand_size = 3
    lasting = ("lives", "out")

    @cached_property
    def pack(self) -> Pile:
        return pack_of("AKQJT987")

    def initial(self) -> Table:
        return self.laid(Table, lives=[self.options.lives] * self.players)

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.layout, table.stock, table.set_aside

    def forehand(self, table: Table) -> int:
        return self.left_from(table, table.dealer + 1)[0]

    def dealt_to(self, table: Table) -> Sequence[int]:
        return self.left_from(table, table.dealer + 1)

    def pass_the_deal(self, table: Table) -> None:
        table.dealer = self.forehand(table)

    def tenths(self, hand: Pile) -> int:
        if len(set(map(rank, hand))) == 1:
            return FIRE if self.options.fire and rank(hand[0]) == "A" else THREE_OF_A_KIND
        values = {card: 11 if rank(card) == "A" else pip_value(card) for card in hand}
        return 10 * max(sum(values[card] for card in hand if suit(card) == each) for each in SUITS)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase, table.layout, table.stock = "playing", rest[:3], rest[3:]
        if not self.ends_on_thirty_one(table) and self.options.dealer_choice:
            table.phase, table.turn = "choosing", table.dealer

    @move(when=during(Law.DEALER_CHOICE, "choosing"), law=Law.DEALER_CHOICE)
    def choose_hand(self, table: Table, actor: Seat, keep: bool) -> None:
        """Keep your hand, or trade it for the three unseen cards."""
        if not keep:
            self.trade_hand(table, actor)
        table.phase, table.turn = "playing", self.forehand(table)
        self.ends_on_thirty_one(table)

    def trade_hand(self, table: Table, seat: int) -> None:
        table.hands[seat], table.layout = self.ordered(table.layout), table.hands[seat]

    # A turn

    @move(when=during(Law.TURNS, "playing"), law=Law.TURNS)
    def swap(self, table: Table, actor: Seat, give: Card, take: Card, knock: bool = False) -> None:
        """Swap one card with the table."""
        check_holds(actor, table.hands[actor], [give])
        if take not in table.layout:
            raise Law.TURNS.broken(f"{take} is not on the table")
        table.hands[actor].remove(give)
        self.give(table, actor, [take])
        table.layout[table.layout.index(take)] = give
        self.after_swap(table, knock)

    def swap_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        may_knock = self.options.knock_after_swap and table.knocker is None
        for give, take in product(table.hands[actor], table.layout):
            yield {"give": give, "take": take}
            if may_knock:
                yield {"give": give, "take": take, "knock": True}

    @move(when=during(Law.TURNS, "playing"), law=Law.TURNS, weight=0.3)
    def swap_all(self, table: Table, actor: Seat, knock: bool = False) -> None:
        """Swap your whole hand with the table."""
        self.trade_hand(table, actor)
        self.after_swap(table, knock)

    def after_swap(self, table: Table, knock: bool) -> None:
        if knock:
            if not self.options.knock_after_swap:
                raise Law.KNOCKING.broken("at this table a knock is a turn of its own")
            self.note_knock(table)
        table.passes = 0
        if not self.ends_on_thirty_one(table):
            self.next_turn(table)

    @move(when=during(Law.KNOCKING, "playing"), weight=0.2)
    def knock(self, table: Table) -> None:
        """Give every other player one last turn."""
        self.note_knock(table)
        self.next_turn(table)

    def note_knock(self, table: Table) -> None:
        if table.knocker is not None:
            raise Law.KNOCKING.broken(f"{who(table.knocker)} has knocked")
        table.knocker = table.turn

    @move(name="pass", when=during(Law.TURNS, "playing"))
    def pass_(self, table: Table) -> None:
        """Keep your hand as it is."""
        table.passes += table.knocker is None
        self.next_turn(table)
        if table.passes < len(self.dealt_to(table)) or table.knocker is not None:
            return

        table.set_aside += table.layout
        table.layout, table.passes = [], 0
        if len(table.stock) < 3:
            table.phase = "reshuffling"
        else:
            self.turn_up(table)

    def spent(self, table: Table) -> Pile:
        return table.set_aside

    def restock(self, table: Table, cards: Pile) -> None:
        table.stock, table.set_aside = table.stock + cards, []
        self.turn_up(table)

    def turn_up(self, table: Table) -> None:
        table.phase, table.layout, table.stock = "playing", table.stock[:3], table.stock[3:]

    def next_turn(self, table: Table) -> None:
        table.turn = self.left_from(table, table.turn + 1)[0]
        if table.turn == table.knocker:
            self.show_hands(table)

    # The showdown

    def ends_on_thirty_one(self, table: Table) -> bool:
        if max(map(self.tenths, table.hands)) >= THIRTY_ONE:
            self.show_hands(table)
        return table.phase == "ended"

    def show_hands(self, table: Table) -> None:
        table.phase = "ended"
        if not self.options.lives:
            return
        values = {seat: self.tenths(table.hands[seat]) for seat in self.still_in(table)}
        worst = FIRE - 1 if FIRE in values.values() else min(values.values())
        losers = [seat for seat, value in values.items() if value <= worst]

        drowned = [seat for seat in losers if not table.lives[seat]]
        for seat in losers:
            table.lives[seat] = max(table.lives[seat] - 1, 0)
        if 0 < len(drowned) < len(values):
            table.out.append(drowned)

    def finishing_order(self, table: Table, *remaining: Sequence[int]) -> Iterable[Sequence[int]]:
        return *remaining, *reversed(table.out)

    def played_result(self, table: Table) -> Result | None:
        if table.phase != "ended":
            return None
        if not self.options.lives:
            return ranking(by_score([self.tenths(hand) for hand in table.hands]), Law.BEST_HAND)
        left = self.still_in(table)
        return ranking(self.placings(table, left), Law.LIVES) if len(left) == 1 else None

    # What is shown, and what cannot be

    def public_facts(self, table: Table) -> Json:
        layout = concealed(table.layout) if table.phase == "choosing" else table.layout
        return {"layout": layout, "knocker": table.knocker, "lives": table.lives, "out": table.out}

    def view(self, table: Table, seat: int | None) -> View:
        facts = self.shown(table, seat) | self.public_facts(table)
        return View(**facts, stock=concealed(table.stock), set_aside=table.set_aside)

    def summary(self, table: Table) -> Json:
        values = [self.tenths(hand) if hand and table.phase == "ended" else None for hand in table.hands]
        return self.scoreboard(table) | self.public_facts(table) | {"values_tenths": values}

    def verify(self, table: Table) -> None:
        out = table.departed
        if len(out) > self.players - (1 if table.phase == "ended" else 2) or (out and not self.options.lives):
            raise Impossible("too many players are out", "/out")
        super().verify(table)

    def verify_hand(self, table: Table) -> None:
        seats = self.dealt_to(table)
        if any(len(table.hands[seat]) != 3 for seat in seats):
            raise Impossible("every player holds three cards", "/hands")
        if len(table.layout) != (0 if table.phase == "reshuffling" else 3):
            raise Impossible("three cards lie on the table", "/layout")
        if table.phase != "ended" and (table.turn not in seats or table.knocker not in (None, *seats)):
            raise Impossible("a player who is out takes no turn", "/turn")
