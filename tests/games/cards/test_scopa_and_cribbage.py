import pytest

from ruleatlas.games.cards.cribbage_scoring import play_points, show_items
from ruleatlas.games.cards.scopa import primiera
from tests.games.cards.tables import (
    act,
    asks,
    data,
    deal,
    dealt,
    impossible,
    last_hand,
    passes,
    play,
    position,
    refuses,
    score,
    seated,
    seen,
    turn,
    winners,
)
from tests.support import listed


def scopa(hands, layout, taken="", variant=None, **more):
    """The last round of a deal. Seat 1 has `taken` the cards given, and seat 0 the rest."""
    piles = {"layout": layout.split(), "taken": [[], taken.split()]}
    return position("scopa", hands, ("taken", 0), variant, f"{layout} {taken}", **piles | more)


def takes(match, card):
    return {" ".join(sorted(each["take"])) for each in listed(match, "play") if each["card"] == card}


def test_a_match_overrides_any_sum():
    match = scopa(["JD QD", "2S 6S"], "AC 3C 4C 5C JC")
    assert (takes(match, "JD"), takes(match, "QD")) == ({"JC"}, {"AC JC", "4C 5C", "3C 5C AC"})
    asks(match, "capturing", "play", card="QD")
    refuses(match, "capturing", "play", "takes JC", card="JD", take=["3C", "5C"])
    refuses(match, "capturing", "play", card="JD", take=[])
    impossible(match, "whose turn", turn=1)


def test_a_scopa_but_not_with_the_last_card():
    match = play(scopa(["7S 2S", "KS 2C"], "3C 4C"), "7S KS 2S")
    assert (match.summary()["scope"], match.summary()["layout"]) == ([1, 0], ["KS", "2S"])
    assert play(match, "2C").summary()["cards_taken"] == [37, 3]
    assert play(scopa(["2S", "2C"], ""), "2S 2C").summary()["scope"] == [0, 0]


def test_primiera():
    assert (primiera(["7C", "7D", "6H", "AS", "KS"]), primiera(["7C", "7D", "7H"])) == (76, 0)


def test_the_points_of_a_deal():
    half = "AD 2D 3D 4D KD 7C 7S 7H AC AS AH 3C 3S 3H 4C 4S 4H 5C"
    match = play(scopa(["2S", "2C"], "", half, {"napola": True, "re_bello": True}), "2S 2C")
    assert last_hand(match) == [{"settebello": 1}, {"napola": 4, "re_bello": 1, "primiera": 1}]


def test_an_ace_may_take_all():
    match = play(scopa(["AS 2S", "KS 2C"], "3C 4C", variant={"ace_takes_all": True}), "AS")
    assert (match.summary()["layout"], match.summary()["scope"]) == ([], [0, 0])
    assert takes(scopa(["AS", "KS"], "AC 4C", variant={"ace_takes_all": True}), "AS") == {"AC"}


def test_three_kings_make_the_same_dealer_deal_again():
    match = deal(dealt("scopa", ["", ""], 3, then="KC KD KH"), ["", ""], 3)
    assert [match.summary()[key] for key in ("phase", "dealer", "hands_played")] == ["playing", 1, 0]
    assert dealt("scopa", [""] * 4, 10, scopone=True).summary()["layout"] == []


@pytest.mark.parametrize(
    ("hand", "starter", "as_hand", "as_crib"),
    [("5C 5D 5H JS", "5S", 29, 29), ("4C 4D 5H 6S", "6C", 24, 24), ("2H 4H 8H QS", "KH", 0, 0),
     ("2H 4H 8H QH", "KS", 4, 0), ("2H 4H 8H QH", "KH", 5, 5), ("QC KD AH TS", "2C", 0, 0),
     ("9C TD JH QS", "KC", 5, 5)],
)  # fmt: skip
def test_the_show(hand, starter, as_hand, as_crib):
    assert [sum(show_items(hand.split(), starter, crib=crib).values()) for crib in (False, True)] == [
        as_hand,
        as_crib,
    ]


@pytest.mark.parametrize(
    ("series", "points"),
    [("7C 8D", 2), ("5C 5D 5H", 8), ("2C 2D 2H 2S", 12), ("4C 2D 3H", 3), ("2C 3D 3H 4S", 0), ("TC KD", 0),
     ("QC KD AH", 0), ("TC JD QH AS", 2), ("AC 5D 2H 4S 3C", 7)],
)  # fmt: skip
def test_pegging(series, points):
    assert play_points(series.split()) == points


def cribbage(starter="5S", **variant):
    """Forehand keeps 29 with the five of spades, the dealer 4 and the crib 2."""
    match = dealt("cribbage", ["5C 5D 5H JS 2C 4D", "KC QD 9H 7S 7H 9S"], **variant)
    refuses(match, "crib", "discard", seat=0, cards=["2C"])
    act(match, 1, "discard", cards=["7H", "9S"])
    act(match, 0, "discard", cards=["2C", "4D"])
    refuses(match, "starter", "cut", card="5C")
    match.apply("cut", card=starter)
    return match


def pegged(match):
    play(match, "JS 9H 5C 7S")
    play(match, "5D KC 5H QD")
    return match


def test_a_hand_of_cribbage():
    match = cribbage()
    assert seen(match, 0)["crib"] == ["2C", "4D", "?", "?"]
    refuses(match, "go", "go")
    impossible(match, "count", series=["AC"])
    assert last_hand(pegged(match)) == [{"hand": 29}, {"play": 5, "hand": 4, "crib": 2}]


def test_a_go():
    match = play(cribbage("JD"), "JS KC 5C")
    refuses(match, "pegging", "play", card="7S")
    match.apply("go")
    play(match, "5D").apply("go")
    assert (score(match), match.summary()["count"], turn(match)) == ([3, 2], 0, 1)


def test_the_non_dealer_counts_first():
    match = pegged(cribbage(scores=[100, 115]))
    assert (winners(match), score(match), seen(match)["crib"]) == ([0], [129, 120], ["?"] * 4)
    assert winners(cribbage("JD", scores=[0, 119])) == [1]
    refuses(seated("cribbage", 2), "setup", "setup", scores=[121, 0])


@pytest.mark.parametrize(("loser", "earned"), [(91, 1), (90, 2), (61, 2), (60, 3)])
def test_skunks(loser, earned):
    match = deal(cribbage("JD", scores=[loser, 119], match_points=5), ["", ""], 6)
    assert (match.summary()["match_points"], score(match)) == ([0, earned], [0, 0])


def test_muggins():
    match = pegged(cribbage(counting="muggins"))
    match.apply("count", points=28)
    match.apply("muggins")
    match.apply("count", points=12)
    match.apply("muggins")
    match.apply("count", points=0)
    assert last_hand(passes(match, 1)) == [{"hand": 28}, {"play": 5, "muggins": 1, "hand": 4}]


def test_with_three_players_the_pack_completes_the_crib():
    match = dealt("cribbage", [""] * 3, 5, then="KS")
    assert (data(match)["extra"], seen(match, 2)["crib"]) == (["KS"], ["?"])
    impossible(match, "crib is complete", phase="cutting")
