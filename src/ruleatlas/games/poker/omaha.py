"""Omaha, high or high-low, with four to six hole cards."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, note
from ruleatlas.games.cards.pack import Pile
from ruleatlas.games.poker.blinds import BettingOption, BlindGame, BlindLaw, BlindOptions
from ruleatlas.games.poker.game import EIGHT_LOW, LIMITATIONS, POKER_LAWS
from ruleatlas.games.poker.table import Street
from ruleatlas.games.poker.texas_holdem import flop_streets

MOST_PLAYERS = {4: 10, 5: 8, 6: 7}


class Law(Laws):
    STREETS = (
        "Each player gets {options.hole_cards} cards. A flop of three shared cards, a turn and a river follow, each"
        " after a burn, and there is a round of betting on each of the four streets."
    )
    TWO_AND_THREE = "A hand is exactly two of the player's own cards and exactly three from the board."
    HIGH_LOW = (
        "Under `hi_lo` each pot is halved between the best high hand and the best eight-low, each made of its"
        " own two and three cards. " + EIGHT_LOW
    )


class Options(BlindOptions):
    betting: BettingOption = "pot_limit"
    hi_lo: Annotated[bool, note("Each pot is halved with the best eight-low.")] = False
    hole_cards: Annotated[Literal[4, 5, 6], note("How many cards each player gets.")] = 4


class Omaha(BlindGame):
    about = About(
        scope="One hand or a session, for two to ten players: blinds, pot-limit betting, side pots and split pots.",
        basis="Omaha as commonly played in card rooms",
        limitations=(*LIMITATIONS, "The pot limit counts a short blind as it was posted, not as a full one."),
        engines=("PokerKit: turns, calls, raise limits and final stacks in random hands of 2 to 9 players",),
        records=("PHH hand histories of the 2023 World Series of Poker",),
    )
    laws = (BlindLaw, Law, *POKER_LAWS)
    options: Options

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(2, MOST_PLAYERS[options.hole_cards])

    @cached_property
    def streets(self) -> Sequence[Street]:
        return flop_streets(self.options.hole_cards)

    @property
    def splits_with_low(self) -> bool:
        return self.options.hi_lo

    def fives(self, hand: Pile, board: Pile) -> Iterable[Sequence[str]]:
        return (two + three for two, three in product(combinations(hand, 2), combinations(board, 3)))
