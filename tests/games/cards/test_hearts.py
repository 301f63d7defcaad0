from random import Random

import pytest

from tests.games.cards.tables import (
    act,
    cards,
    data,
    dealt,
    play,
    play_out,
    playable,
    position,
    score,
    seated,
    seen,
    suit_of,
    turn,
    whole_pack,
    winners,
)
from tests.support import assert_impossible, law_of, offered, places, refused, with_data

SUITS = [suit_of(letter) for letter in "CDHS"]


def by_suits(**options):
    """Each player holds one suit, so whoever has the clubs takes every trick."""
    return dealt("hearts", SUITS, **{"passing": False} | options)


def ending(hands, **variant):
    return position("hearts", hands, ("taken", 3), {"passing": False} | variant)


def test_the_moon_gives_every_opponent_26_and_can_end_the_game():
    match = play_out(by_suits(scores=[90, 80, 60, 75]))
    assert score(match) == [90, 106, 86, 101]
    assert (winners(match), law_of(match)) == ([2], "lowest_total")


@pytest.mark.parametrize(
    ("options", "totals"),
    [({"moon": "subtract"}, [-26, 0, 0, 0]), ({"jack_of_diamonds": True}, [-10, 26, 26, 26])],
)
def test_scoring_options(options, totals):
    assert score(play_out(by_suits(**options))) == totals


@pytest.mark.parametrize(("choice", "totals"), [("add", [0, 26, 26, 26]), ("subtract", [-26, 0, 0, 0])])
def test_the_shooter_may_choose(choice, totals):
    match = play_out(by_suits(moon="choice"))
    assert_impossible(with_data(match, turn=1), "no moon")
    match.apply("score_moon", choice=choice)
    assert score(match) == totals


def test_the_jack_is_not_needed_for_the_moon():
    match = play(ending(["JD", "2D", "3D", "4D"], jack_of_diamonds=True), "JD 2D 3D 4D")
    assert score(match) == [16, 26, 26, 0]


def test_points_are_itemised_and_a_tie_is_shared():
    match = play(ending(["AC", "QS", "2H", "3H"], target=15), "AC QS 2H 3H")
    assert match.summary()["last_hand"] == [{"hearts": 2, "queen": 13}, {}, {}, {"hearts": 11}]
    assert places(match) == {"bob": 1, "cy": 1, "di": 3, "ann": 4}


def test_the_game_does_not_end_in_mid_hand():
    match = play(by_suits(scores=[99, 0, 0, 0]), "2C 2D 2H 2S")
    assert match.outcome()["status"] == "ongoing"


def test_the_leader_is_found_after_the_pass_which_stays_secret():
    match = by_suits(passing=True)
    for seat, letter in enumerate("CDH"):
        act(match, seat, "pass_cards", cards=suit_of(letter, "234").split())
    assert seen(match, 1)["passed"][0] == ["?"] * 3
    assert_impossible(with_data(match, passed=[["AS", "KS", "QS"], [], [], []]), "own hand")
    with refused("tricks"):
        act(match, 3, "play", card="2S")

    act(match, 3, "pass_cards", cards=["2S", "3S", "4S"])
    assert (turn(match), playable(match)) == (1, {"2C"})
    assert seen(match, 1)["passed"] == [["4C", "3C", "2C"], ["4D", "3D", "2D"], ["?"] * 3, ["?"] * 3]


@pytest.mark.parametrize(
    ("players", "cycle"),
    [(4, ["next", "previous", "across", None, "next"]), (3, ["next", "previous", None, "next"])],
)
def test_the_pass_rotates(players, cycle):
    match, rng, directions = seated("hearts", players, target=1000), Random(1), {}
    while len(directions) < len(cycle):
        directions.setdefault(match.summary()["hands_played"], match.summary()["pass_to"])
        match.apply(match.random_action(rng))
    assert list(directions.values()) == cycle


@pytest.mark.parametrize(("players", "size", "lead"), [(3, 17, "2C"), (5, 10, "3C")])
def test_other_tables_strip_the_pack(players, size, lead):
    match = dealt("hearts", [""] * players, each=size, passing=False)
    assert match.summary()["cards_held"] == [size] * players
    assert playable(match) == {lead}


def test_the_first_trick():
    match = by_suits()
    with refused("opening_lead"):
        play(match, "AC")
    play(match, "2C 2D 2H")
    assert match.summary()["hearts_broken"]
    with refused("first_trick"):
        play(match, "QS")


def test_suit_must_be_followed():
    match = play(ending(["AC 2D", "2C 3D", "4D 5D", "6D 7D"]), "AC")
    with refused("follow_suit", saying="bob holds 2C"):
        play(match, "3D")


def test_a_leader_with_the_queen_and_hearts_leads_the_queen():
    hearts = suit_of("H").split()
    hands = ["QS 2H 3H 4H", " ".join(hearts[:4]), " ".join(hearts[4:8]), "6H 5H 2D 3D"]
    match = ending(hands)
    assert playable(match) == {"QS"}
    with refused("breaking_hearts"):
        play(match, "2H")


@pytest.mark.parametrize(("queen_breaks", "leads"), [(False, "2S"), (True, "2S 2H 3H 4H")])
def test_the_queen_breaks_hearts_only_by_option(queen_breaks, leads):
    hands = ["AD 2S 2H 3H 4H", "QS AH KH QH JH", "2D TH 9H 8H 7H", "3D 6H 5H 4D 5D"]
    assert playable(play(ending(hands, queen_breaks_hearts=queen_breaks), "AD QS 2D 3D")) == cards(leads)


def test_a_draw_offer_lapses_when_play_goes_on():
    match = by_suits()
    act(match, 1, "offer_draw")
    with refused("agreed_draw"):
        act(match, 1, "accept_draw")
    play(match, "2C")
    assert "accept_draw" not in offered(match)

    act(match, 0, "offer_draw")
    for seat in (1, 2, 3):
        act(match, seat, "accept_draw")
    assert match.outcome()["result_kind"] == "draw"


def test_whoever_resigns_comes_last_and_the_rest_stand():
    match = by_suits(scores=[0, 30, 20, 40])
    act(match, 0, "resign")
    assert places(match) == {"cy": 1, "bob": 2, "di": 3, "ann": 4}


def test_setting_up_and_dealing():
    match = seated("hearts", 4)
    for scores in ([100, 0, 0, 0], [0, 0]):
        with refused("setup"):
            match.apply("setup", scores=scores)
    with refused("whole_pack", saying="lacks"):
        match.apply("deal", cards=whole_pack(match)[1:])

    match.apply("setup", dealer=1)
    pack = whole_pack(match)
    match.apply("deal", cards=pack)
    assert pack[0] in data(match)["hands"][2]
    with refused("setup"):
        match.apply("setup", dealer=0)
    with refused("deal"):
        match.apply("deal", cards=pack)


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"hands": [SUITS[0].split()] * 4}, "not exactly the pack"),
        ({"phase": "dealing"}, "nothing is dealt"),
        ({"phase": "passing"}, "no pass is open"),
        ({"trick": {"leader": 1, "cards": []}}, "not led by 2C"),
        ({"sheet": [[{"hearts": 1}, {}, {}, {}]]}, "do not add up"),
        ({"carried": [100, 0, 0, 0]}, "after the game has ended"),
        ({"carried": [0]}, "4 sides"),
        ({"agreeing": [1, 1]}, "twice"),
        ({"passed": [["AC"], [], [], []]}, "passed 0 cards"),
    ],
)
def test_impossible_states(changes, saying):
    assert_impossible(with_data(by_suits(), **changes), saying)
