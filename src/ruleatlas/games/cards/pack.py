"""Cards and packs. A card is its rank and its suit: QS, TH."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal

from ruleatlas.core import CONCEALED, Impossible, Laws, who

Card = Literal[
    "AC", "KC", "QC", "JC", "TC", "9C", "8C", "7C", "6C", "5C", "4C", "3C", "2C",
    "AD", "KD", "QD", "JD", "TD", "9D", "8D", "7D", "6D", "5D", "4D", "3D", "2D",
    "AH", "KH", "QH", "JH", "TH", "9H", "8H", "7H", "6H", "5H", "4H", "3H", "2H",
    "AS", "KS", "QS", "JS", "TS", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S",
]  # fmt: skip
Suit = Literal["C", "D", "H", "S"]

RANKS = "AKQJT98765432"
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


def in_order(cards: Iterable[Card]) -> list[Card]:
    """By suit, then from the ace down. A sorted hand does not tell in what order it was dealt."""
    return sorted(cards, key=_PACK_ORDER.__getitem__)


def shuffled(pack: Sequence[Card], rng: Random) -> list[Card]:
    return rng.sample(pack, len(pack))


def concealed(cards: Sequence[object]) -> list[str]:
    return [CONCEALED] * len(cards)


def dealt(cards: list[Card], players: int, forehand: int, each: int) -> list[list[Card]]:
    """Every seat's hand when cards go out singly from the top, starting with forehand."""
    return [
        in_order(cards[(seat - forehand) % players : each * players : players]) for seat in range(players)
    ]


def check_whole_pack(cards: Sequence[str], pack: Sequence[str]) -> None:
    if difference := _difference(cards, pack):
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


def _difference(cards: Sequence[str], pack: Sequence[str]) -> str:
    missing, extra = Counter(pack) - Counter(cards), Counter(cards) - Counter(pack)
    faults = [f"lacks {', '.join(missing)}"] if missing else []
    faults += [f"has too many of {', '.join(extra)}"] if extra else []
    return " and ".join(faults)
