import pytest

from ruleatlas.games.cards.skat import BIDS, Contract, game_value
from tests.games.cards.tables import (
    act,
    cards,
    deal,
    dealt,
    impossible,
    passes,
    play,
    play_out,
    playable,
    refuses,
    score,
    seen,
    turn,
    winners,
)
from tests.support import listed

STRONG = "JC JS JH JD AH TH KH QH 9H 8H"
CLUBS = "AC TC KC QC 9C 8C 7C AS TS KS"


def auction(hands=(STRONG, CLUBS, ""), last="7H 7D", **variant):
    return dealt("skat", hands, 10, last=last, auction=True, **variant)


def forehand_at_18(**more):
    match = passes(auction(**more), 2)
    match.apply("bid", value=18)
    return match


@pytest.mark.parametrize(
    ("game", "hand", "announced", "matadors", "bid", "points", "tricks", "verdict"),
    [
        ("H", True, None, 2, 18, 61, 5, (True, 40)),
        ("H", True, None, 2, 18, 90, 7, (True, 50)),
        ("H", True, None, 2, 18, 60, 5, (False, 40)),
        ("H", True, None, 2, 18, 30, 2, (False, 50)),
        ("H", True, None, 2, 18, 0, 0, (False, 60)),
        ("H", True, None, 2, 18, 120, 9, (True, 50)),
        ("D", False, None, 1, 18, 89, 6, (True, 18)),
        ("C", True, "schneider", 1, 18, 89, 8, (False, 60)),
        ("C", True, "schwarz", 1, 18, 120, 9, (False, 84)),
        ("grand", True, "ouvert", 4, 18, 120, 10, (True, 264)),
        ("S", False, None, 1, 30, 80, 6, (False, 33)),
        ("S", False, None, 1, 30, 90, 6, (True, 33)),
        ("null", False, None, 0, 23, 0, 0, (True, 23)),
        ("null", True, None, 0, 18, 0, 1, (False, 35)),
        ("null", False, "ouvert", 0, 18, 0, 0, (True, 46)),
        ("null", True, "ouvert", 0, 18, 0, 0, (True, 59)),
    ],
)
def test_game_values(game, hand, announced, matadors, bid, points, tricks, verdict):
    assert game_value(Contract(game, hand, announced), matadors, bid, points, tricks) == verdict


def test_the_ladder_of_bids():
    assert BIDS[:14] == [18, 20, 22, 23, 24, 27, 30, 33, 35, 36, 40, 44, 45, 46]
    assert BIDS[-4:] == [204, 216, 240, 264]


def test_the_agreed_hand_game_counts_the_skat_among_the_matadors():
    match = dealt("skat", [STRONG, CLUBS, ""], 10, last="7H 7D")
    match.apply("contract", declarer=0, trumps="H")
    assert seen(match, 0)["skat"] == ["?", "?"]
    play_out(match)
    assert score(match) == [(11 + 4) * 10, 0, 0]
    assert (match.summary()["declarer_points"], seen(match)["skat"]) == (120, ["7H", "7D"])


def test_a_jack_in_the_skat_can_overbid():
    match = auction(["AH TH KH QH 9H 8H 7H AD TD KD", "JS JH JD AC TC KC QC 9C 8C 7C", ""], last="JC 7D")
    match.apply("bid", value=50)
    match.apply("hold")
    passes(match, 2).apply("declare", game="H")
    play_out(match)
    assert (match.summary()["matadors"], score(match)) == (1, [-100, 0, 0])
    assert winners(match) == [1, 2]


def test_the_order_of_the_auction():
    match = auction()
    refuses(match, "auction", "hold")
    refuses(match, "auction", "bid", value=19)
    match.apply("bid", value=20)
    refuses(match, "auction", "bid", "cannot bid", value=22)
    match.apply("pass")
    assert turn(match) == 2
    refuses(match, "auction", "bid", "the next bid is 22", value=20)
    match.apply("bid", value=22)
    match.apply("hold")
    match.apply("pass")
    assert (match.summary()["declarer"], match.summary()["bid"]) == (1, 22)


def test_a_passed_out_hand_is_dealt_again_by_the_next_dealer():
    match = passes(auction(), 2)
    assert listed(match, "bid") == [{"value": 18}]
    deal(passes(match, 1), ["", "", ""], 10)
    assert (match.summary()["dealer"], match.summary()["hands_played"]) == (0, 0)


def test_the_skat_is_taken_and_two_cards_are_laid_away_unseen():
    match = forehand_at_18()
    match.apply("take_skat")
    assert len(listed(match, "discard")) == 66
    match.apply("discard", cards=["7D", "AH"])
    assert (set(seen(match, 0)["skat"]), seen(match, 1)["skat"]) == ({"7D", "AH"}, ["?", "?"])
    refuses(match, "announcements", "declare", game="H", announce="schneider")
    refuses(match, "announcements", "declare", game="null", announce="schwarz")
    match.apply("declare", game="grand")
    assert playable(play(match, "JC")) == cards(CLUBS)


def test_a_null_may_not_be_below_the_bid_and_ends_with_the_first_trick():
    match = auction(scoring="seeger_fabian")
    match.apply("bid", value=36)
    match.apply("hold")
    passes(match, 2)
    refuses(match, "overbid", "declare", game="null")
    match.apply("declare", game="null", announce="ouvert")
    assert set(seen(match, 1)["hands"][0]) == cards(STRONG)
    assert playable(play(match, "JS")) == {"AS", "TS", "KS"}
    play(match, "TS 7S")
    assert score(match) == [-118 - 50, 40, 40]


def test_kontra_and_re_have_their_time():
    match = forehand_at_18(kontra=True)
    match.apply("declare", game="grand")
    refuses(match, "kontra", "double", "not a defender", seat=0)
    refuses(match, "kontra", "redouble", "no double", seat=0)
    play(match, "JC 7C")
    refuses(match, "kontra", "double", "has played", seat=1)
    act(match, 2, "double")
    refuses(match, "kontra", "double", "already", seat=2)
    refuses(match, "kontra", "redouble", "is a defender", seat=2)
    act(match, 0, "redouble")
    assert score(play_out(match)) == [4 * 24 * (4 + 4), 0, 0]


def test_a_redouble_comes_before_the_declarers_next_card():
    match = forehand_at_18(kontra=True)
    match.apply("declare", game="grand")
    act(match, 1, "double")
    refuses(play(match, "JC"), "kontra", "redouble", "has played", seat=0)


def test_impossible_states():
    impossible(auction(), "turn to speak", turn=2)
    impossible(auction(), "game value", bid=19)
    impossible(forehand_at_18(), "declarer is to choose", turn=1)
    impossible(forehand_at_18(), "at most twice", doublers=[1, 0, 1])


def test_a_player_may_take_the_agreed_game():
    match = passes(dealt("skat", [CLUBS, STRONG, ""], 10, last="7H 7D"), 1)
    assert [params["game"] for params in listed(match, "declare")] == ["C", "D", "H", "S"]
    refuses(match, "games", "declare", game="grand")
    refuses(match, "games", "declare", game="H", announce="schneider")
    impossible(match, "turn to speak", turn=0)
    match.apply("declare", game="H")
    summary = match.summary()
    assert (summary["declarer"], summary["bid"], summary["contract"]["hand"], turn(match)) == (1, 18, True, 0)


def test_nobody_takes_the_agreed_game():
    match = passes(dealt("skat", [""] * 3, 10), 3)
    assert (match.summary()["phase"], match.is_over) == ("ended", False)


def test_forehand_answers_each_bid_and_the_bidder_goes_on():
    match = auction()
    match.apply("bid", value=18)
    assert turn(match) == 0
    match.apply("hold")
    assert turn(match) == 1
