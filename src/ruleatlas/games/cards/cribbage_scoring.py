"""What cards are worth in cribbage, in the play and in the show."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, takewhile
from math import comb

from ruleatlas.games.cards.pack import ACE_LOW, pip_value, rank, suit
from ruleatlas.games.cards.sums import subsets_totalling

LIMIT = 31


def count_of(cards: Sequence[str]) -> int:
    return sum(map(pip_value, cards))


def is_run(cards: Sequence[str]) -> bool:
    return "".join(sorted(map(rank, cards), key=ACE_LOW.index)) in ACE_LOW


def play_points(cards: Sequence[str]) -> int:
    """What the last card of a series pegs."""
    alike = len(list(takewhile(lambda card: rank(card) == rank(cards[-1]), reversed(cards))))
    run = max((size for size in range(3, len(cards) + 1) if is_run(cards[-size:])), default=0)
    return 2 * (count_of(cards) in (15, LIMIT)) + 2 * comb(alike, 2) + run


def show_items(hand: Sequence[str], starter: str, *, crib: bool = False) -> dict[str, int]:
    cards = [*hand, starter]
    runs = (size * sum(map(is_run, combinations(cards, size))) for size in (5, 4, 3))
    suits = set(map(suit, hand))
    flush = 5 if suits == {suit(starter)} else 4 * (len(suits) == 1 and not crib)
    return {
        "fifteens": 2 * len(list(subsets_totalling(cards, 15, pip_value))),
        "pairs": sum(2 * comb(alike, 2) for alike in Counter(map(rank, cards)).values()),
        "runs": next(filter(None, runs), 0),
        "flush": flush,
        "nobs": int("J" + suit(starter) in hand),
    }
