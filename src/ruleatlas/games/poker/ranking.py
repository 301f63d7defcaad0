"""What a poker hand is worth. A merit is a tuple, and under every ranking the greater merit wins."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

Merit = tuple[int, ...]
"""A category, then the ranks that decide within it."""
Ranking = Callable[[Sequence[str]], Merit]

CATEGORIES = (
    "high_card", "pair", "two_pair", "three_of_a_kind", "straight",
    "flush", "full_house", "four_of_a_kind", "straight_flush", "five_of_a_kind",
)  # fmt: skip
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE_ALIKE = range(10)
ACE_HIGH = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
ACE_LOW = ACE_HIGH | {"A": 1}
NO_HAND: Merit = ()

_WHEEL = [14, 5, 4, 3, 2]
_BY_MATCHES: dict[tuple[int, ...], int] = {
    (): HIGH_CARD, (2,): PAIR, (2, 2): TWO_PAIR, (3,): TRIPS, (3, 2): FULL_HOUSE, (4,): QUADS, (5,): FIVE_ALIKE,
}  # fmt: skip


class Hand(NamedTuple):
    merit: Merit
    cards: Sequence[str]

    @property
    def category(self) -> str:
        return CATEGORIES[abs(self.merit[0])]


def matched(cards: Iterable[str], values: dict[str, int] = ACE_HIGH) -> Merit:
    """Up to five cards by their matched ranks and high cards alone, without straights and flushes."""
    counts = Counter(values[card[0]] for card in cards)
    ranks = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    return (_BY_MATCHES[tuple(counts[value] for value in ranks if counts[value] > 1)], *ranks)


def high(five: Sequence[str]) -> Merit:
    return _five_cards(five, wheel_counts=True)


def deuce_to_seven(five: Sequence[str]) -> Merit:
    return _inverted(_five_cards(five, wheel_counts=False))


def ace_to_five(cards: Sequence[str]) -> Merit:
    return _inverted(matched(cards, ACE_LOW))


def eight_low(five: Sequence[str]) -> Merit:
    """`NO_HAND` unless the cards are five different ranks of 8 or below."""
    return ace_to_five(five) if len({card[0] for card in five if ACE_LOW[card[0]] <= 8}) == 5 else NO_HAND


def any_five(cards: Iterable[str]) -> Iterable[Sequence[str]]:
    return combinations(cards, 5)


def best(fives: Iterable[Sequence[str]], ranking: Ranking) -> Hand:
    five = max(fives, key=ranking)
    return Hand(ranking(five), five)


def _five_cards(five: Sequence[str], wheel_counts: bool) -> Merit:
    """The ranks in a fixed order, and whether the suits agree, are all that a merit depends on."""
    letters = "".join(five)
    return _merit("".join(sorted(letters[::2])), letters.count(letters[1]) == 5, wheel_counts)


@cache
def _merit(ranks: str, suited: bool, wheel_counts: bool) -> Merit:
    category, *values = matched(ranks)
    if category != HIGH_CARD:
        return (category, *values)
    if values[0] - values[4] == 4 or (wheel_counts and values == _WHEEL):
        return (STRAIGHT_FLUSH if suited else STRAIGHT, 5 if values == _WHEEL else values[0])
    return (FLUSH if suited else HIGH_CARD, *values)


def _inverted(merit: Merit) -> Merit:
    return tuple(-part for part in merit)
