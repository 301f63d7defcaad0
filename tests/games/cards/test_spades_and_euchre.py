import pytest

from ruleatlas.games.cards.pack import FULL_PACK
from tests.games.cards.tables import (
    data,
    dealt,
    each,
    impossible,
    last_hand,
    midway,
    passes,
    phase,
    play,
    play_out,
    playable,
    position,
    refuses,
    score,
    seated,
    seen,
    suit_of,
    turn,
    whole_pack,
    winners,
)

LAST_TRICK = ["AS", "2H", "3H", "4H"]


def spades_ending(bids, tricks, variant=None, **more):
    """Seat 0 takes the last trick, which is among its `tricks`."""
    spare = [card for card in FULL_PACK if card not in LAST_TRICK]
    taken = {seat: " ".join(spare.pop() for _ in range(4 * tricks[seat])) for seat in (1, 2, 3)}
    return play_out(midway("spades", LAST_TRICK, variant, taken=taken, bids=bids, **more))


@pytest.mark.parametrize(
    ("bids", "tricks", "bags", "total", "bags_left"),
    [
        ([4, 2, 3, 2], [5, 2, 4, 2], 8, -28, 0),
        ([4, 2, 3, 2], [4, 4, 2, 3], 3, -70, 3),
        ([4, 2, 0, 2], [5, 4, 0, 4], 0, 141, 1),
        ([4, 2, 0, 2], [4, 4, 2, 3], 0, -58, 2),
        ([4, 2, 0, 2], [3, 4, 2, 4], 0, -138, 2),
        ([0, 2, 0, 2], [1, 6, 0, 6], 0, 1, 1),
        ([1, 2, 1, 2], [13, 0, 0, 0], 9, -169, 0),
    ],
)
def test_spades_scores(bids, tricks, bags, total, bags_left):
    match = spades_ending(bids, tricks, bags=[bags, 0])
    assert (score(match)[0], match.summary()["bags"][0]) == (total, bags_left)


def test_spades_options_for_bags_and_losing():
    assert score(spades_ending([4, 2, 3, 2], [5, 2, 4, 2], {"bag_limit": 0}, bags=[8, 0]))[0] == 72
    assert winners(spades_ending([13, 2, 7, 2], [5, 2, 4, 2], {"lose_at": -200})) == [1, 3]
    assert not spades_ending([4, 2, 3, 4], [4, 2, 3, 4], carried=[440, 450]).is_over
    refuses(seated("spades", 4), "bags", "setup", bags=[10, 0])


def test_spades_must_be_broken_and_jokers_are_the_best_spades():
    match = each(dealt("spades", ["BJ AS AH", "LJ", "", ""], 13, jokers=True), "bid", "tricks", [3] * 4)
    assert playable(match).isdisjoint({"BJ", "AS"})
    impossible(match, "bids do not fit", bids=[3, None, 3, 3])
    match = midway("spades", ["AS 5H", "LJ 2H", "BJ 3H", "KS 4H"], {"jokers": True}, bids=[3] * 4)
    assert playable(play(match, "AS")) == {"LJ"}
    assert turn(play(match, "LJ BJ KS")) == 2


def test_blind_nil():
    hands = [suit_of(letter) for letter in "CSDH"]
    match = dealt("spades", hands, scores=[0, 100], blind_nil=True)
    assert (seen(match, 0)["hands"][0], seen(match, 1)["hands"][1][0]) == (["?"] * 13, "AS")
    refuses(match, "blind_nil", "bid", tricks=3)
    match.apply("bid_blind_nil")
    refuses(match, "blind_nil", "bid_blind_nil")
    match.apply("bid", tricks=13)
    match.apply("look")
    each(match, "bid", "tricks", [1, 0])
    impossible(match, "only for a blind nil", blind=[])
    each(match, "pass_cards", "cards", [["AC", "KC"], ["2D", "AC"]])
    assert {"2D", "AC"} <= set(seen(match, 0)["hands"][0])
    assert last_hand(play_out(match))[0] == {"contract": -10, "nil": 200}


BEST = "JH JD AH KH QH"


def euchre(hands=(BEST, "", "", ""), upcard="9H", **variant):
    return dealt("euchre", hands, 5, then=upcard, last="TH", **variant)


def test_the_left_bower_is_a_trump_and_not_of_its_suit():
    match = euchre(["AD", "JD 9C TC QC KC", "AH 9S TS QS KS", "KD"])
    match.apply("order_up")
    match.apply("discard", card="9H")
    assert len(playable(play(match, "AD"))) == 5
    assert turn(play(match, "JD AH KD")) == 1


@pytest.mark.parametrize(
    ("alone", "tricks", "totals"),
    [([], 3, [1, 0]), ([], 5, [2, 0]), ([], 2, [0, 2]), ([0], 4, [1, 0]), ([0], 5, [4, 0]), ([0], 2, [0, 2]),
     ([0, 1], 2, [0, 4])],
)  # fmt: skip
def test_euchre_scores(alone, tricks, totals):
    hands, size = ["JH", "9C", "TC", "QC"], 4 - len(alone)
    spare = [card for card in whole_pack(seated("euchre", 4)) if card not in hands]
    taken = [[spare.pop() for _ in range(size * count)] for count in (tricks - 1, 5 - tricks, 0, 0)]
    also = " ".join(taken[0] + taken[1])
    match = position("euchre", hands, "kitty", also=also, taken=taken, trumps="H", maker=0, alone=alone)
    assert score(play_out(match))[:2] == totals


def test_the_second_round():
    match = passes(euchre(), 4)
    refuses(match, "naming_trumps", "name_trumps", trumps="H")
    refuses(passes(match, 3), "naming_trumps", "pass")
    assert phase(passes(euchre(stick_the_dealer=False), 8)) == "ended"


def test_a_dealer_who_sits_out_does_not_exchange():
    match = passes(euchre(canadian_loner=True), 1)
    refuses(match, "ordering_up", "order_up")
    match.apply("order_up", alone=True)
    assert (phase(match), turn(match)) == ("playing", 0)
    impossible(match, "only the maker", alone=[0])


def test_defending_alone():
    match = euchre(defend_alone=True)
    match.apply("order_up", alone=True)
    impossible(match, "only a defender", turn=2)
    passes(match, 1).apply("defend_alone")
    match.apply("discard", card="9H")
    assert score(play_out(match))[0] == 4
    match = euchre(defend_alone=True)
    match.apply("order_up", alone=True)
    assert phase(passes(match, 2)) == "discarding"


def test_a_turned_joker_is_named_unseen_and_is_the_best_trump():
    match = euchre(upcard="XX", joker=True)
    assert seen(match, 3)["hands"][3] == ["?"] * 5
    match.apply("choose_suit", suit="H")
    match.apply("order_up", alone=True)
    match.apply("discard", card=data(match)["hands"][3][1])
    assert last_hand(play_out(match))[0] == {"made": 1}
