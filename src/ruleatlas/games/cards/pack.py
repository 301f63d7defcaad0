"""Cards and packs. A card is its rank and its suit: QS, TH."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated, Literal, TypeVar

from ruleatlas.core import CONCEALED, Impossible, Laws, length, who

Card = Literal[
    "AC", "KC", "QC", "JC", "TC", "9C", "8C", "7C", "6C", "5C", "4C", "3C", "2C",
    "AD", "KD", "QD", "JD", "TD", "9D", "8D", "7D", "6D", "5D", "4D", "3D", "2D",
    "AH", "KH", "QH", "JH", "TH", "9H", "8H", "7H", "6H", "5H", "4H", "3H", "2H",
    "AS", "KS", "QS", "JS", "TS", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S",
]  # fmt: skip
Suit = Literal["C", "D", "H", "S"]
Piece = Annotated[str, length(2, 3)]
"""A card or tile of any pack. Each game holds it to its own."""
Pile = list[str]
P = TypeVar("P", bound=str)

RANKS = "AKQJT98765432"
ACE_LOW = "A23456789TJQK"
ACE_TEN_RANKS = "ATKQJ987"
ACE_TEN_VALUES = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
JOKER = "XX"
SUITS: tuple[Suit, ...] = ("C", "D", "H", "S")
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
FULL_PACK: tuple[Card, ...] = Card.__args__  # type: ignore[attr-defined]
_PACK_ORDER: dict[str, int] = {card: index for index, card in enumerate(FULL_PACK)}


class PackLaw(Laws):
    WHOLE_PACK = "A deal gives the order of the whole pack, with no card missing and none added."
    OWN_CARDS = "You may only use cards that you hold."


def rank(card: str) -> str:
    return card[0]


def suit(card: str) -> str:
    return card[1]


def as_suit(card: str) -> Suit:
    """A card's suit, where it is known to have one."""
    return next(each for each in SUITS if each == suit(card))


def pack_of(ranks: str) -> Pile:
    """The four suits in these ranks."""
    return [each + family for family in SUITS for each in ranks]


def ace_ten_points(cards: Iterable[str]) -> int:
    return sum(ACE_TEN_VALUES.get(rank(card), 0) for card in cards)


def pip_value(card: str) -> int:
    """An ace counts 1, a numeral its number and a court card 10."""
    return min(ACE_LOW.index(rank(card)) + 1, 10)


def without(pile: Iterable[str], cards: Iterable[str]) -> Pile:
    """A pile less one copy of each of some cards that it holds."""
    rest = list(pile)
    for card in cards:
        rest.remove(card)
    return rest


def in_order(cards: Iterable[P]) -> list[P]:
    """By suit, then from the ace down. A sorted hand does not tell in what order it was dealt."""
    return sorted(cards, key=_PACK_ORDER.__getitem__)


def shuffled(pack: Sequence[P], rng: Random) -> list[P]:
    return rng.sample(pack, len(pack))


def concealed(cards: Sequence[object]) -> list[str]:
    return [CONCEALED] * len(cards)


def check_whole_pack(cards: Sequence[str], pack: Sequence[str]) -> None:
    if difference := difference_of(cards, pack):
        raise PackLaw.WHOLE_PACK.broken(f"the deal {difference}")


def check_holds(seat: int, hand: Sequence[str], cards: Sequence[str]) -> None:
    for card in cards:
        if card not in hand:
            raise PackLaw.OWN_CARDS.broken(f"{who(seat)} does not hold {card}")
        if cards.count(card) > hand.count(card):
            raise PackLaw.OWN_CARDS.broken(f"{card} is named more often than {who(seat)} holds it")


def verify_conserved(piles: Iterable[Sequence[str]], pack: Sequence[str]) -> None:
    """Every card is in exactly one place. The message names none, since any may be hidden."""
    cards: list[str] = []
    for pile in piles:
        cards += pile
    if sorted(cards) != sorted(pack):
        raise Impossible("the cards in play are not exactly the pack")


def difference_of(cards: Sequence[str], pack: Sequence[str]) -> str:
    """How some cards differ from a pack, as the end of a sentence; empty if they do not."""
    missing, extra = Counter(pack) - Counter(cards), Counter(cards) - Counter(pack)
    faults = [f"lacks {', '.join(missing)}"] if missing else []
    faults += [f"has too many of {', '.join(extra)}"] if extra else []
    return " and ".join(faults)
