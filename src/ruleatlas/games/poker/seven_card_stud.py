"""Seven Card Stud, with its high-low form and razz."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Impossible, Laws, Participants, move, note, who
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import Pile
from ruleatlas.games.poker.betting import Structure
from ruleatlas.games.poker.dealing import check_known
from ruleatlas.games.poker.game import (
    EIGHT_LOW,
    LIMITATIONS,
    POKER_LAWS,
    BetSize,
    ForcedBet,
    PokerGame,
    PokerOptions,
)
from ruleatlas.games.poker.ranking import ACE_HIGH, ACE_LOW, PAIR, Ranking, ace_to_five, high, matched
from ruleatlas.games.poker.table import Street, Table

NAMES = ("third_street", "fourth_street", "fifth_street", "sixth_street", "seventh_street")
FOURTH, SEVENTH = 1, 4
SHARED_SEVENTH = Street(NAMES[SEVENTH], hole=6, board=1)


class Law(Laws):
    STREETS = (
        "All ante {options.ante} and get two cards down and one up. Three more cards come up and the last one down,"
        " each after a burn. If the stock cannot supply a burn and a card each, one shared card is turned instead."
    )
    BRING_IN = (
        "The lowest upcard, ace high and then by suit from clubs up to spades, must bring in for"
        " {options.bring_in} or bet in full. Completing is the round's first bet, and a bring-in that is only"
        " called gets no option. If that card's owner is all-in, each next player may also fold."
    )
    ORDER_OF_PLAY = (
        "From fourth street the best exposed cards act first, counting a shared card, and only matched ranks and"
        " high cards; ties go to the earliest seat after the dealer. If the player due to open is all-in, the next"
        " with chips does."
    )
    BET_SIZES = (
        "Bets are {options.small_bet} on third and fourth streets and double afterwards. In the high game a pair"
        " showing on fourth street lets anyone bet or raise double, which then fixes that street's size."
    )
    BEST_FIVE = "The best five of a player's seven cards play."
    HIGH_LOW = "In `hi_lo` each pot is halved between the best high hand and the best eight-low. " + EIGHT_LOW
    RAZZ = (
        "In razz the lowest hand wins: aces are low, straights and flushes do not count, and pairs are bad."
        " The highest upcard brings in, spades being the highest suit, and the lowest board acts first."
    )


class Options(PokerOptions):
    ante: Annotated[ForcedBet, note("What each player pays before the deal.")] = 5
    bring_in: Annotated[BetSize, note("The forced opening bet; less than the small bet.")] = 10
    small_bet: Annotated[BetSize, note("The bet on third and fourth streets. The big bet is double.")] = 20
    game: Annotated[Literal["high", "hi_lo", "razz"], note("Which hands win.")] = "high"
    cap_heads_up: Annotated[bool, note("Raises stay capped when only two players are left in a hand.")] = True

    def __post_init__(self) -> None:
        if self.bring_in >= self.small_bet:
            raise ValueError("the bring-in must be less than the small bet")


class SevenCardStud(PokerGame):
    about = About(
        scope="One hand or a session of stud, stud high-low or razz, for two to eight players, at fixed limits.",
        basis="Seven Card Stud as commonly played in card rooms",
        limitations=(
            *LIMITATIONS[:2],
            "Odd chips go by position, not by the suit of a card, and burn cards are never shuffled back.",
        ),
        engines=("PokerKit: turns, calls, bet sizes and final stacks in random hands",),
        records=("PHH hand histories of the 2023 World Series of Poker",),
    )
    laws = (Law, *POKER_LAWS)
    participants = Participants(2, 8)
    options: Options

    @property
    def structure(self) -> Structure:
        return "fixed_limit"

    @property
    def small_bet(self) -> int:
        return self.options.small_bet

    @property
    def hand_ranking(self) -> Ranking:
        return ace_to_five if self.options.game == "razz" else high

    @property
    def splits_with_low(self) -> bool:
        return self.options.game == "hi_lo"

    @cached_property
    def streets(self) -> Sequence[Street]:
        return [Street(name, hole) for hole, name in enumerate(NAMES, 3)]

    def due(self, table: Table) -> Street:
        if table.street == SEVENTH:
            waiting = sum(len(table.hands[seat]) < 7 for seat in self.live(table))
            if table.board or len(table.stock) < waiting:
                return SHARED_SEVENTH
        return super().due(table)

    def face_up(self, hand: Pile) -> Pile:
        return hand[2:6]

    def post_forced_bets(self, table: Table) -> None:
        self.post_antes(table, self.options.ante)

    def open_round(self, table: Table) -> None:
        opener = self.best_board(table) if table.street else self.worst_upcard(table)
        self.pass_turn(table, opener - 1)
        if table.street == 0:
            table.phase = "bring_in"

    def worst_upcard(self, table: Table) -> int:
        upcards = {table.hands[seat][2]: seat for seat in self.live(table)}
        if self.options.game == "razz":
            return upcards[max(upcards, key=lambda card: (ACE_LOW[card[0]], card[1]))]
        return upcards[min(upcards, key=lambda card: (ACE_HIGH[card[0]], card[1]))]

    def best_board(self, table: Table) -> int:
        merit: Ranking = ace_to_five if self.options.game == "razz" else matched
        return max(self.live(table), key=lambda seat: merit(self.face_up(table.hands[seat]) + table.board))

    @move(when=during(Law.BRING_IN, "bring_in"), weight=3)
    def bring_in(self, table: Table) -> None:
        """Post the forced opening bet."""
        table.put_in(table.turn, self.options.bring_in)
        table.round.price = self.options.bring_in
        self.end_turn(table)

    def may_fold(self, table: Table) -> None:
        """A round of betting is open, and the player does not owe the bring-in."""
        if table.phase != "bring_in":
            super().may_fold(table)
        elif table.turn == self.worst_upcard(table):
            raise Law.BRING_IN.broken("the bring-in must be posted, or a full bet made")

    def end_turn(self, table: Table) -> None:
        if table.phase == "bring_in" and table.turn in table.folded:
            self.open_round(table)
        else:
            super().end_turn(table)

    def check_may_raise(self, table: Table) -> None:
        if table.phase == "bring_in" and table.stacks[table.turn] <= self.options.bring_in:
            raise Law.BRING_IN.broken(f"{who(table.turn)} has no more than it takes to bring in")
        super().check_may_raise(table)

    def bet_sizes(self, table: Table) -> Sequence[int]:
        size_is_open = table.street == FOURTH and table.round.step == self.small_bet
        if size_is_open and self.options.game == "high" and self.has_open_pair(table):
            return (self.small_bet, 2 * self.small_bet)
        return super().bet_sizes(table)

    def has_open_pair(self, table: Table) -> bool:
        """A pair that has been dealt counts for the whole street, even once it is folded."""
        return any(matched(self.face_up(hand))[0] == PAIR for hand in table.hands)

    def capped(self, table: Table) -> bool:
        return super().capped(table) and (self.options.cap_heads_up or len(self.live(table)) > 2)

    def verify_own_rules(self, table: Table) -> None:
        for hand in table.hands if table.observed else ():
            check_known(self.face_up(hand), "a card dealt face up")
        if table.phase != "bring_in":
            super().verify_own_rules(table)
        elif table.street or table.round != self.new_round(0) or any(table.discards):
            raise Impossible("the bring-in is due only at the start of third street", "/phase")
