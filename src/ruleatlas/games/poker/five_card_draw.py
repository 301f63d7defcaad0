"""Five Card Draw, with triple draw and deuce-to-seven lowball."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Impossible, Json, Laws, Participants, Secret, chance, length, move, note
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import PackLaw, Piece, Pile, check_holds, rank, shuffled, without
from ruleatlas.games.poker.blinds import BlindGame, BlindLaw, BlindOptions
from ruleatlas.games.poker.game import LIMITATIONS, POKER_LAWS
from ruleatlas.games.poker.ranking import Ranking, deuce_to_seven, high
from ruleatlas.games.poker.table import UNKNOWN, Street, Table

HAND = 5
NAMES = ("predraw", "first_draw", "second_draw", "third_draw")


class Law(Laws):
    DRAW = (
        "Each player gets five cards, and any hand may open. After the betting every live player, all-in or not and"
        " starting after the button, stands pat, folds, or discards and draws as many without a burn."
        " Betting follows each draw, and the option `draws` says how many there are."
    )
    MAX_DRAW = (
        "With `max_draw` 3 a player draws at most three cards, or four by keeping an ace and showing it."
    )
    RESHUFFLE = (
        "A stock that runs out is finished first. Then the discards and folded hands are reshuffled,"
        " leaving out the drawing player's own discards."
    )
    DEUCE_TO_SEVEN = (
        "Under `deuce_to_seven` the worst poker hand wins. Aces are only high, and straights and flushes count"
        " against a hand."
    )


class Options(BlindOptions):
    max_draw: Annotated[Literal[5, 3], note("The most cards drawn; with 3, four may be drawn to an ace.")] = 5
    draws: Annotated[Literal[1, 3], note("How many draws there are.")] = 1
    ranking: Annotated[Literal["high", "deuce_to_seven"], note("Which hand wins.")] = "high"


drawing = during(Law.DRAW, "drawing")


class FiveCardDraw(BlindGame):
    about = About(
        scope="One hand or a session of single or triple draw, high or lowball, for two to six players.",
        basis="Five Card Draw with blinds, as commonly played",
        limitations=(*LIMITATIONS, "There is no joker, and no opening requirement such as jacks or better."),
        engines=("PokerKit: turns, calls, raise limits and final stacks in random deuce-to-seven hands",),
    )
    laws = (BlindLaw, Law, PackLaw.OWN_CARDS, *POKER_LAWS)
    participants = Participants(2, 6)
    omits = ("deal_board",)
    options: Options

    @cached_property
    def streets(self) -> Sequence[Street]:
        return [Street(name, HAND) for name in NAMES[: self.options.draws + 1]]

    @property
    def hand_ranking(self) -> Ranking:
        return high if self.options.ranking == "high" else deuce_to_seven

    def betting_is_over(self, table: Table) -> bool:
        last_draw = table.street == self.options.draws
        return last_draw and super().betting_is_over(table)

    # Drawing

    def begin_street(self, table: Table) -> None:
        table.drawn = [None] * self.players
        self.next_drawer(table)

    def next_drawer(self, table: Table) -> None:
        waiting = [seat for seat in self.live(table) if table.drawn[seat] is None]
        if waiting:
            table.phase, table.turn = "drawing", waiting[0]
        else:
            self.deal_on(table)

    def may_fold(self, table: Table) -> None:
        """A round of betting or a draw is open."""
        if table.phase != "drawing":
            super().may_fold(table)

    def end_turn(self, table: Table) -> None:
        if table.phase == "drawing":
            self.next_drawer(table)
        else:
            super().end_turn(table)

    @move(when=drawing)
    def stand_pat(self, table: Table) -> None:
        """Keep all five cards."""
        table.drawn[table.turn] = 0
        self.next_drawer(table)

    @move(when=drawing, law=Law.DRAW, weight=3)
    def discard(self, table: Table, cards: Secret[Annotated[list[Piece], length(1, HAND)]]) -> None:
        """Throw these cards away, and draw as many."""
        seat = table.turn
        check_holds(seat, table.hands[seat], cards)
        kept = without(table.hands[seat], cards)
        if not self.may_keep(kept):
            raise Law.MAX_DRAW.broken(f"{len(cards)} cards are too many: at most three, or four to an ace")

        if len(cards) > self.options.max_draw:
            table.shown_aces[seat] = kept[0]
        else:
            table.shown_aces[seat] = None  # the others cannot tell whether an ace shown earlier is kept
        table.hands[seat], table.drawn[seat] = kept, len(cards)
        table.discards[seat] += sorted(cards)
        self.replace(table)

    def discard_choices(self, table: Table) -> Iterator[Json]:
        hand = table.hands[table.turn]
        for count in range(1, HAND + 1):
            for cards in dict.fromkeys(combinations(hand, count)):
                if self.may_keep(without(hand, cards)):
                    yield {"cards": list(cards)}

    def may_keep(self, kept: Pile) -> bool:
        return HAND - len(kept) <= self.options.max_draw or [rank(card) for card in kept] == ["A"]

    def replace(self, table: Table) -> None:
        hand = table.hands[table.turn]
        while not table.observed and len(hand) < HAND:
            if not table.stock:
                table.phase = "reshuffling"
                return
            hand.append(table.stock.pop(0))
        self.next_drawer(table)

    # A stock that runs out

    def muck_piles(self, table: Table, drawer: int) -> list[Pile]:
        discards = [pile for seat, pile in enumerate(table.discards) if seat != drawer]
        return discards + [table.hands[seat] for seat in table.folded]

    def gather(self, table: Table, drawer: int) -> Pile:
        """Take the muck off the table."""
        cards: Pile = []
        for pile in self.muck_piles(table, drawer):
            cards += pile
            pile.clear()
        for seat in table.folded:
            table.shown_aces[seat] = None
        return cards

    @chance(when=during(Law.RESHUFFLE, "reshuffling"), law=Law.RESHUFFLE)
    def reshuffle(self, table: Table, cards: Secret[Annotated[list[Piece], length(1, 52)]]) -> None:
        """Make a new stock, given from its top down."""
        if sorted(cards) != sorted(self.gather(table, table.turn)):
            raise Law.RESHUFFLE.broken(
                "the new stock is not the other players' discards and the folded hands"
            )
        table.stock = cards
        self.replace(table)

    def reshuffle_sample(self, table: Table, rng: Random) -> Json:
        return {
            "cards": shuffled([card for pile in self.muck_piles(table, table.turn) for card in pile], rng)
        }

    def take_reported(self, table: Table, seat: int | None, cards: Sequence[str]) -> None:
        # A record does not say when the muck came back, and a dealer who burns before each draw needs it sooner.
        owed = sum(HAND - len(table.hands[each]) for each in self.live(table))
        if seat is not None and len(table.stock) < owed + table.street:
            table.stock += [UNKNOWN] * len(self.gather(table, seat))
        super().take_reported(table, seat, cards)

    def verify_own_rules(self, table: Table) -> None:
        for ace, hand in zip(table.shown_aces, table.hands, strict=True):
            if ace and (ace not in hand or rank(ace) != "A"):
                raise Impossible("a shown ace is not in its owner's hand", "/shown_aces")
        if table.phase == "bring_in":
            raise Impossible("this game has no bring-in", "/phase")
        if table.phase in ("drawing", "reshuffling"):
            self.verify_draw(table)

    def verify_draw(self, table: Table) -> None:
        live, seat = self.live(table), table.turn
        waiting = [each for each in live if table.drawn[each] is None]
        short = [each for each in live if len(table.hands[each]) < HAND]
        if table.phase == "drawing":
            possible = waiting[:1] == [seat] and (table.observed or not short)
        else:
            possible = short == [seat] and not table.stock and not table.observed
        if not possible or not table.street or set(waiting) & set(short):
            raise Impossible("the draw is not in order", "/turn")
