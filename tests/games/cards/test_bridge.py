import pytest

from ruleatlas.games.cards.bridge_scoring import Contract, contract_items, imps
from tests.games.cards.tables import (
    act,
    deal,
    each,
    impossible,
    play,
    play_out,
    refuses,
    score,
    seated,
    seen,
    suit_of,
    turn,
    winners,
)

BY_SUITS = [suit_of(letter) for letter in "SHDC"]


def board(calls="", **variant):
    """North holds the spades, East the hearts, South the diamonds and West the clubs."""
    match = seated("bridge", 4, **variant)
    deal(match, BY_SUITS, forehand=variant.get("board", 1) % 4)
    return each(match, "call", "call", calls.split())


def test_known_scores():
    assert sum(contract_items(Contract(4, "S", 0, 1), 11, True).values()) == 990
    assert sum(contract_items(Contract(4, "S", 0, 1), 6, False).values()) == -800
    assert "game" not in contract_items(Contract(2, "S", 0), 13, False)
    assert "game" in contract_items(Contract(2, "S", 0, 1), 8, False)


@pytest.mark.parametrize(("difference", "won"), [(0, 0), (10, 0), (20, 1), (-420, -9), (430, 10), (4000, 24)])
def test_imps(difference, won):
    assert imps(difference) == won


def test_every_step_of_the_imp_scale():
    """The top of each band in Law 78B."""
    tops = "10 40 80 120 160 210 260 310 360 420 490 590 740 890 1090 1290 1490 1740 1990 2240 2490 2990 3490 3990"
    for won, top in enumerate(map(int, tops.split())):
        assert (imps(top), imps(top + 10)) == (won, won + 1)


def test_a_double_does_not_outlive_its_bid():
    match = board("1H X 2H Pass Pass Pass")
    match.apply("award_tricks", declarer_tricks=8)
    assert [match.summary()[key] for key in ("contract", "declarer", "score_ns")] == ["2H", 0, 110]


@pytest.mark.parametrize(
    ("calls", "call", "law"),
    [("", "X", "doubles"), ("1H", "1D", "sufficient_bid"), ("1H Pass", "X", "doubles"), ("1H", "XX", "doubles"),
     ("1H X Pass", "XX", "doubles"), ("1H X XX", "X", "doubles"), ("", "8C", "auction")],
)  # fmt: skip
def test_illegal_calls(calls, call, law):
    refuses(board(calls), law, "call", call=call)


def test_three_opening_passes_do_not_end_the_auction_and_four_do():
    assert turn(board("Pass Pass Pass 1C Pass Pass")) == 2
    match = board("Pass Pass Pass Pass")
    assert (match.summary()["score_ns"], match.outcome()["result_kind"]) == (0, "draw")


def test_boards_give_the_dealer_and_the_vulnerability():
    summaries = [seated("bridge", 4, board=number).summary() for number in range(1, 18)]
    expected = "none ns ew both ns ew both none ew both none ns both none ns ew none"
    assert [each["vulnerable"] for each in summaries] == expected.split()
    match = deal(board("Pass Pass Pass Pass", deals=2), BY_SUITS)
    assert [match.summary()[key] for key in ("board", "dealer", "vulnerable")] == [2, 1, "ns"]


def test_dummy_is_shown_after_the_lead_and_never_acts():
    match = board("7S Pass Pass Pass")
    assert seen(match, 0)["hands"][2] == ["?"] * 13
    assert seen(play(match, "AH"), 1)["hands"][2][0] == "AD"
    refuses(match, "in_turn", "play", seat=2, card="AD")
    refuses(match, "claims", "claim", seat=2, tricks=1)
    assert score(play_out(match)) == [1510, 0, 1510, 0]


def test_a_claim_needs_both_defenders():
    match = play(board("4S Pass Pass Pass"), "AH AD AC 2S")
    refuses(match, "claims", "claim", "only 12", seat=0, tricks=13)
    act(match, 0, "claim", tricks=10)
    act(match, 3, "accept_claim")
    assert not match.is_over
    impossible(match, "claim", claim={"player": 2, "tricks": 1, "accepted": []})
    match.apply("accept_claim")
    assert match.summary()["score_ns"] == 450


def test_the_declarer_answers_a_defenders_claim():
    match = board("4S Pass Pass Pass")
    act(match, 1, "claim", tricks=4)
    match.apply("accept_claim")
    assert (match.summary()["score_ns"], winners(match)) == (-50, [1, 3])


def test_a_contested_claim_goes_to_the_director():
    match = play(board("4S Pass Pass Pass"), "AH AD AC 2S")
    act(match, 0, "claim", tricks=12)
    act(match, 1, "contest_claim")
    assert match.outcome()["status"] == "awaiting_adjudication"
    refuses(match, "director", "award_tricks", "1 to 13", declarer_tricks=0)
    match.apply("adjust_score", score_ns=-100)
    assert score(match) == [0, 100, 0, 100]


def test_a_claimer_shows_their_hand_and_the_players_may_agree_to_play_on():
    match = play(board("4S Pass Pass Pass"), "AH AD AC 2S")
    act(match, 0, "claim", tricks=12)
    assert seen(match, 1)["hands"][0][0] == "AS"
    act(match, 1, "contest_claim")
    refuses(match, "claims", "play_on", "dummy", seat=2)
    act(match, 1, "play_on")
    act(match, 0, "play_on")
    refuses(match, "claims", "play_on", "already", seat=0)
    assert match.outcome()["status"] == "awaiting_adjudication"
    act(match, 3, "play_on")
    assert play_out(match).summary()["score_ns"] == 510


def test_imps_wait_for_the_other_table():
    match = play_out(board("Pass 4H Pass Pass Pass", scoring="imps"))
    assert match.outcome()["status"] == "indeterminate"
    match.apply("compare", score_ns=-1010)
    assert score(match) == [11, 0, 11, 0]


def test_impossible_auctions():
    impossible(board("1H"), "not higher", calls=["1H", "1C"])
    impossible(board("1H"), "not a call", calls=["hi"])
    impossible(board("1H"), "auction is over", calls=["Pass"] * 5)
    impossible(board("1H"), "auction is over", calls=["Pass"] * 4)
    impossible(board("1H Pass Pass Pass"), "was bid", calls=["1S", "Pass", "Pass", "Pass"])
