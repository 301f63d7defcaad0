"""Canasta's cards and melds: what they are worth, and what may be laid."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Annotated, Literal, get_args

from ruleatlas.core import Json, Laws, length, note
from ruleatlas.games.cards.pack import JOKER, Piece, Pile, rank

Rank = Literal["A", "K", "Q", "J", "T", "9", "8", "7", "6", "5", "4", "3"]
Melds = dict[str, Pile]
"""A team's melds, by rank."""

RED_THREES = ("3D", "3H")
BLACK_THREES = ("3C", "3S")
VALUES = {rank(JOKER): 50, "2": 20, "A": 20} | dict.fromkeys("KQJT98", 10)
CANASTA = 7
MOST_WILD = 3


class MeldLaw(Laws):
    MELDS = (
        "A meld is three or more cards of a rank, of which at least two are natural and at most three are wild: twos"
        " and jokers (XX). A team has one meld of a rank, and seven cards make it a canasta."
    )
    BLACK_THREES = "Three or four black threes, without wild cards, may be melded only in going out."


Laid = Annotated[list[Piece], length(0, 100)]
WildsOn = Annotated[
    list[Rank],
    length(0, 12),
    note(
        "The rank that each wild card joins, in their order, or one for all. Needed only if there is a choice."
    ),
]


def is_wild(card: str) -> bool:
    return card == JOKER or rank(card) == "2"


def naturals(cards: Iterable[str]) -> Pile:
    return [card for card in cards if not is_wild(card)]


def value(cards: Iterable[str]) -> int:
    return sum(VALUES.get(rank(card), 5) for card in cards)


def minimum(score: int) -> int:
    return 15 if score < 0 else 50 if score < 1500 else 90 if score < 3000 else 120


def canastas(melds: Melds) -> Melds:
    return {each: cards for each, cards in melds.items() if len(cards) >= CANASTA}


def by_rank(cards: Sequence[str], wilds_on: Sequence[str], open_ranks: Iterable[str]) -> Melds:
    """Sort cards into melds. A wild card's rank may go unsaid if only one of `open_ranks` is meant."""
    wilds = [card for card in cards if is_wild(card)]
    ranks = list(wilds_on) or sorted(set(open_ranks))
    if wilds and not wilds_on and len(ranks) != 1:
        raise MeldLaw.MELDS.needs(f"name the rank that {' and '.join(wilds)} should join")
    if len(wilds_on) not in (0, len(wilds), min(len(wilds), 1)):
        raise MeldLaw.MELDS.broken(f"{len(wilds_on)} ranks are named for {len(wilds)} wild cards")

    laid: Melds = {}
    for card in naturals(cards):
        laid.setdefault(rank(card), []).append(card)
    for card, joined in zip(wilds, cycle(ranks)):
        laid.setdefault(joined, []).append(card)
    return laid


def check_meld(named: str, cards: Pile) -> None:
    natural, written = naturals(cards), " ".join(cards)
    if any(rank(card) != named for card in natural):
        raise MeldLaw.MELDS.broken(f"{written} are not of one rank")
    if len(cards) < 3 or len(natural) < 2:
        raise MeldLaw.MELDS.broken(f"{written} is short of three cards with two naturals")
    if len(cards) - len(natural) > MOST_WILD:
        raise MeldLaw.MELDS.broken(f"{written} has more than {MOST_WILD} wild cards")
    if named == "3" and any(card not in BLACK_THREES for card in cards):
        raise MeldLaw.BLACK_THREES.broken(f"{written} are not all black threes")


def greedy_melds(hand: Pile, melds: Melds, top: str | None = None) -> Json:
    """A practice player's melds: every natural that can go down, and wild cards where they complete something."""
    wild = [card for card in hand if is_wild(card)]
    laid: Pile = []
    wilds_on: list[str] = []
    for each in get_args(Rank)[:-1]:
        cards = [card for card in hand if rank(card) == each]
        tabled = melds.get(each, []) + ([top] if top and rank(top) == each else [])
        size = len(cards) + len(tabled)
        wanted = 1 if size == 2 else CANASTA - size if size >= 5 else 0
        if 0 < wanted <= min(len(wild), MOST_WILD - len(tabled) + len(naturals(tabled))):
            cards, wild, size = cards + wild[:wanted], wild[wanted:], size + wanted
        if cards and size >= 3:
            laid += cards
            wilds_on += [each for card in cards if is_wild(card)]
    return {"cards": laid, "wilds_on": wilds_on}
