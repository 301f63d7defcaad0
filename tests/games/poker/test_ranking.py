from collections import Counter
from itertools import combinations, pairwise

import pytest

from ruleatlas.games.cards.pack import FULL_PACK
from ruleatlas.games.poker.ranking import CATEGORIES, NO_HAND, ace_to_five, deuce_to_seven, eight_low, high


def assert_descending(ranking, hands):
    for better, worse in pairwise(hands.split(",")):
        assert ranking(better.split()) > ranking(worse.split()), (better, worse)


def test_high_hands():
    assert_descending(
        high,
        """AS KS QS JS TS, 5H 4H 3H 2H AH, 2C 2D 2H 2S 3C, 3C 3D 3H 2S 2C, 2C 2D 2H AS AC, 7C 5C 4C 3C 2C,
        AS KD QS JS TS, 6C 5D 4C 3C 2C, 5C 4D 3C 2C AC, 2C 2D 2H 4S 3C, AC AD KC KD 3C, AH AS QC QD JC,
        2C 2D AH 4S 3C, 2H 2S KH QS JC, QS KD AS 2C 3C, 7C 5D 4C 3C 2C""",
    )


def test_suits_break_no_tie():
    assert high(["AS", "KS", "9S", "5S", "2S"]) == high(["AC", "KC", "9C", "5C", "2C"])


def test_deuce_to_seven():
    assert_descending(
        deuce_to_seven,
        """7C 5D 4C 3C 2C, KC QD JC TC 8C, AC 5D 4C 3C 2C, AC 6D 4C 3C 2C,
        2C 2D 3C 4C 5C, 6C 5D 4C 3C 2C, 7C 5C 4C 3C 2C""",
    )


def test_ace_to_five():
    assert_descending(
        ace_to_five, "5C 4C 3C 2C AC, 6C 4D 3C 2C AC, KC QD JC TC 9C, AC AD 2C 3C 4C, 2C 2D AC 3C 4C"
    )


def test_eight_low():
    assert_descending(eight_low, "5C 4C 3C 2C AC, 7C 6D 5C 4C 3C, 8C 4D 3C 2C AC, 9C 4D 3C 2C AC")
    assert eight_low(["AC", "AD", "2C", "3C", "4C"]) == NO_HAND


@pytest.mark.slow
def test_the_census_of_all_five_card_hands():
    merits = Counter(map(high, combinations(FULL_PACK, 5)))
    census = Counter()
    for merit, hands in merits.items():
        census[CATEGORIES[merit[0]]] += hands

    assert (len(merits), census.total()) == (7462, 2_598_960)
    assert census == {
        "straight_flush": 40,
        "four_of_a_kind": 624,
        "full_house": 3744,
        "flush": 5108,
        "straight": 10_200,
        "three_of_a_kind": 54_912,
        "two_pair": 123_552,
        "pair": 1_098_240,
        "high_card": 1_302_540,
    }
