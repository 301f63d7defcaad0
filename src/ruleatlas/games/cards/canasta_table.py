"""Canasta's laws, options and table."""

from typing import Annotated, Literal

from ruleatlas.core import Laws, Seat, Variant, between, length, note
from ruleatlas.games.cards.canasta_melds import Melds
from ruleatlas.games.cards.ledger import ScoredTable, ScoredView
from ruleatlas.games.cards.pack import Pile


class Law(Laws):
    DEAL = (
        "From two packs and four jokers, four players get eleven cards each and two get fifteen. Cards are turned up"
        " to start the pile until one is neither wild nor a three."
    )
    RED_THREES = "A red three is laid out at once and replaced from the stock, unless it came from the pile."
    TURN = (
        "A turn is to draw or take the pile, to meld if you wish, and to discard. Four players draw one card and two"
        " players two, unless `draw` says otherwise."
    )
    MINIMUM = (
        "A team's first melds of a hand are laid together, and must be worth 15 if its score is negative, 50 below"
        " 1500, 90 below 3000 and otherwise 120. Of the pile, only the top card counts."
    )
    TAKING_THE_PILE = (
        "To take the pile, meld its top card: with two naturals, with a natural and a wild card, or on your team's"
        " meld. A wild card or a black three on top stops it, and while there is a stock a hand of one card cannot"
        " take a pile of one."
    )
    FROZEN_PILE = (
        "The pile needs a natural pair while it holds a wild card or a red three, or under `black_three_freezes` a"
        " black one, and always for a team that has not melded."
    )
    GOING_OUT = (
        "Going out, with or without a discard, needs one canasta, or two between two players, unless"
        " `canastas_to_go_out` says otherwise. A player who cannot go out must keep a card after discarding."
    )
    PERMISSION = "A player who is ready to go out may first ask partner, and is bound by the answer."
    END_OF_STOCK = (
        "With no stock, a player must take an unfrozen pile whose top card fits a meld of the team. The hand ends"
        " when a player takes nothing, or draws a red three as its last card."
    )
    SCORING = (
        "A team scores its melded cards less those in hand: joker 50, two and ace 20, eight to king 10, others 5."
        " A natural canasta adds 500 and a mixed one 300; going out 100; and each red three 100, or 800 for four,"
        " which count against a team with no meld."
    )
    CONCEALED = (
        "Going out is worth 200 if the whole hand is melded in one turn, with a canasta of its own and nothing added"
        " to partner's melds. After a draw from the stock it needs no minimum."
    )
    HIGHEST_TOTAL = (
        "When a hand ends with a team on {options.target} or more, the higher team wins. A tie plays on."
    )


OneOrTwo = Annotated[int, between(1, 2)] | None


class Options(Variant):
    target: Annotated[int, between(1, 20_000), note("The total that ends the game.")] = 5000
    canastas_to_go_out: Annotated[OneOrTwo, note("By default 1, or 2 for two players.")] = None
    draw: Annotated[OneOrTwo, note("How many cards are drawn: by default 1, or 2 for two players.")] = None
    black_three_freezes: Annotated[bool, note("A black three in the pile freezes it.")] = False


class Table(ScoredTable, kw_only=True):
    phase: Literal["dealing", "drawing", "playing", "asking", "ended"]
    stock: Pile = []
    pile: Pile = []
    """The top card is the last."""
    melds: Annotated[list[Melds], length(2)]
    red_threes: Annotated[list[Pile], length(2)]
    melded_earlier: list[Seat] = []
    """Who has melded in an earlier turn."""
    opened_now: list[str] = []
    """The ranks of the melds that were begun in this turn."""
    added_now: bool = False
    """Whether this turn has added to an older meld."""
    proposal: Melds = {}
    """How the player who has asked partner would go out."""
    forbidden: bool = False
    """Whether partner has said no in this turn."""


class View(ScoredView, kw_only=True):
    stock: Pile
    pile: Pile
    melds: list[Melds]
    red_threes: list[Pile]
    forbidden: bool
