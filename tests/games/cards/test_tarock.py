import pytest

from ruleatlas.games.cards.tarock import PACK, card_points
from tests.games.cards.tables import (
    data,
    dealt,
    impossible,
    last_hand,
    midway,
    passes,
    phase,
    play,
    play_out,
    playable,
    refuses,
    score,
    seen,
    turn,
)
from tests.support import listed

TOP = " ".join(["SKT", *(f"{number}T" for number in range(21, 7, -1))])


def dreier(hand=TOP + " 1T", talon="KC 7C 8C 9C TC JC", **variant):
    match = dealt("tarock", [hand, "", ""], 16, last=talon, **variant)
    match.apply("contract", declarer=0)
    return match


def ending(hands, lost="", variant=None, **more):
    facts = {"declarer": 0, "game": "dreier"} | more
    return play_out(midway("tarock", hands, variant, taken={1: lost}, **facts))


def test_counting():
    assert (card_points(["KH", "CH", "5T"]), card_points(PACK)) == (7, 70)


def test_the_talon_and_the_discards():
    match = dreier(talon="KC 7C 8C 9C TC JC")
    assert seen(match)["talon"] == ["KC", "7C", "8C", "9C", "TC", "JC"]
    impossible(match, "to exchange", turn=1)
    match.apply("take_talon", half=0)
    refuses(match, "discards", "discard", "never", cards=["KC", "7C", "8C"])
    refuses(match, "discards", "discard", "would keep", cards=["8T", "9T", "8C"])
    assert len(listed(match, "discard")) == 13
    match.apply("discard", cards=["8T", "7C", "8C"])
    assert seen(match, 1)["discards"] == ["8T", "?", "?"]


def test_following_trumping_and_red_pips():
    match = midway("tarock", ["4H 7S", "1H SKT", "5T 7C"], declarer=0, game="dreier")
    assert playable(play(match, "4H")) == {"1H"}
    assert playable(play(match, "1H")) == {"5T"}
    assert data(ending(["4H", "1H", "7C"]))["trick"]["leader"] == 1


@pytest.mark.parametrize(("last", "total"), [("JC", -6), ("7S", 6)])
def test_35_loses_and_36_wins(last, total):
    lost = f"KC KD KH KS 21T 1T QC QD 8C 9C 7C {last}"
    match = ending(["SKT", "2T", "3T"], lost)
    assert (match.summary()["declarer_points"], score(match)[0]) == (35 if total < 0 else 36, total)


@pytest.mark.parametrize(("emperor_trick", "taker"), [(False, 1), (True, 0)])
def test_the_emperor_trick(emperor_trick, taker):
    assert (
        data(ending(["1T", "SKT", "21T"], variant={"emperor_trick": emperor_trick}))["trick"]["leader"]
        == taker
    )


@pytest.mark.parametrize(
    ("hands", "facts", "bonus"),
    [
        (["1T", "7C", "8C"], {}, 4),
        (["1T", "7C", "8C"], {"game": "solo"}, 8),
        (["1T", "2T", "8C"], {}, -4),
        (["7C", "1T", "8C"], {}, -4),
        (["2T", "1T", "8C"], {}, 4),
        (["1T", "7C", "8C"], {"pagat_announced": True}, 8),
        (["2T", "7C", "8C"], {"pagat_announced": True}, -8),
        (["2T", "7C", "8C"], {}, 0),
    ],
)
def test_the_pagat_in_the_last_trick(hands, facts, bonus):
    assert last_hand(ending(hands, "7S 8S 9S", {"bonuses": True}, **facts))[0].get("pagat", 0) == 2 * bonus


def test_a_redoubled_solo_slam_with_the_trull():
    match = dealt(
        "tarock",
        [TOP + " 1T", "KC", "KD"],
        16,
        last="2T 3T 4T 5T 6T 7T",
        auction=True,
        bonuses=True,
        kontra=True,
    )
    match.apply("bid", game="solo")
    assert seen(match, 0)["talon"] == ["?"] * 6
    match.apply("announce_pagat")
    refuses(match, "announcing", "announce_pagat")
    passes(match, 1).apply("double")
    match.apply("redouble")
    assert last_hand(play_out(match))[1] == {"game": -8 * 4 * 4, "pagat": -16, "trull": -3}


def test_the_auction():
    match = dealt("tarock", [""] * 3, 16, auction=True)
    passes(match, 1).apply("bid", game="dreier")
    refuses(match, "auction", "bid", game="dreier")
    impossible(match, "go together", game=None)
    assert (phase(passes(match, 1)), turn(match)) == ("talon", 1)
    assert phase(passes(dealt("tarock", [""] * 3, 16, auction=True), 3)) == "ended"


def test_another_leader_may_be_agreed():
    match = dealt("tarock", [""] * 3, 16)
    match.apply("contract", declarer=1, leader=2)
    match.apply("take_talon", half=1)
    match.apply("discard", **listed(match, "discard")[0])
    assert turn(match) == 2


def test_the_first_to_bid_plays_the_agreed_dreier():
    match = passes(dealt("tarock", [""] * 3, 16), 1)
    refuses(match, "auction", "bid", game="solo")
    match.apply("bid", game="dreier")
    assert (phase(match), turn(match)) == ("talon", 1)
    assert phase(passes(dealt("tarock", [""] * 3, 16), 3)) == "ended"
