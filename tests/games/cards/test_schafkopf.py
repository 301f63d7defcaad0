import pytest

from tests.games.cards.tables import (
    act,
    cards,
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
)
from tests.support import listed

SIE = "QC QS QH QD JC JS JH JD"
CALLER = "QC QS QH JC AH TH KH 7S"


def calling(partner, forehand_calls=True, **variant):
    """One seat calls the ace of leaves, which the other of the first two holds."""
    hands = [CALLER, partner] if forehand_calls else [partner, CALLER]
    match = dealt("schafkopf", [*hands, "", ""], 8, auction=True, **variant)
    passes(match, 1 - forehand_calls).apply("bid", game="partner", ace="S")
    return passes(match, 2 + forehand_calls)


def solo_ending(defenders_cards, runners=0, game="solo"):
    contract = {"game": game, "trumps": "H"}
    taken = {1: defenders_cards}
    match = midway(
        "schafkopf", ["QC", "7C", "7D", "7S"], taken=taken, declarer=0, contract=contract, runners=runners
    )
    return score(play_out(match))


def test_a_solo_with_95_and_three_runners():
    assert solo_ending("AC AS QD 8C", runners=3) == [270, -90, -90, -90]


@pytest.mark.parametrize(
    ("defenders_cards", "each_pays"),
    [("TC TS TD 8C", 50), ("AC TS KC KS", 60), ("8C 8S 8D 9C", 60), ("", 70), ("AC AS AD AH TC KC JC 8C", -50),
     ("AC AS AD AH TC TS TD TH KC JC 8C 8S", -60), ("AC AS AD AH TC TS TD TH QS JC 8C 8S", -50)],
)  # fmt: skip
def test_schneider_and_schwarz(defenders_cards, each_pays):
    assert solo_ending(defenders_cards)[1] == -each_pays


def test_a_tout_pays_double_and_is_lost_with_one_trick():
    assert solo_ending("", runners=4, game="solo_tout")[1] == -180
    match = dealt("schafkopf", ["7C", "JC JS", "", "JH JD"], 8, auction=True)
    match.apply("bid", game="wenz_tout")
    passes(match, 3)
    while phase(match) == "playing":
        match.apply("play", **listed(match, "play")[-1])
    assert last_hand(match)[1] == {"game": 100, "runners": 80}


def test_runners_stop_at_eight_in_a_solo_and_losers_pay_for_them():
    match = dealt("schafkopf", ["", SIE, "AH TH", ""], 8)
    match.apply("contract", declarer=0, trumps="H")
    assert last_hand(play_out(match))[1]["runners"] == 80


def test_sie_wins_unplayed():
    match = dealt("schafkopf", ["", SIE, "", ""], 8, auction=True)
    refuses(match, "sie", "bid", game="sie")
    passes(match, 1).apply("bid", game="sie")
    assert score(passes(match, 2)) == [-520, 1560, -520, -520]


def test_what_may_be_bid():
    match = dealt("schafkopf", ["AC 7C QS JS 7H 8H 9H 7D", "", "", ""], 8, auction=True)
    refuses(match, "calling", "bid", "holds AC", game="partner", ace="C")
    refuses(match, "calling", "bid", "no plain card", game="partner", ace="S")
    refuses(match, "calling", "bid", "trump", game="partner", ace="H")
    refuses(match, "auction", "bid", "with trumps", game="solo")
    refuses(match, "auction", "bid", "with an ace", game="partner")
    refuses(match, "auction", "bid", "without an ace", game="wenz", ace="D")
    assert [each["ace"] for each in listed(match, "bid") if "ace" in each] == ["D"]
    match.apply("bid", game="solo", trumps="H")
    refuses(match, "auction", "bid", "not higher", game="wenz")


def test_four_passes_score_nothing():
    match = passes(dealt("schafkopf", [""] * 4, 8, auction=True), 4)
    assert (phase(match), match.is_over) == ("ended", False)


def test_the_called_ace_falls_when_sought_and_shows_the_partner():
    match = calling("AS 8S QD JS AC TC KC 9C", partner_stake=20)
    assert [seen(match, seat)["partner"] for seat in range(3)] == ["?", 1, "?"]
    assert playable(play(match, "7S")) == {"AS"}
    assert play(match, "AS").summary()["partner"] == 1
    impossible(match, "another player", partner=0)
    impossible(match, "just when", partner=None)
    line = last_hand(play_out(match))
    assert [(items["game"], items["runners"]) for items in line] == [
        (20, 60),
        (20, 60),
        (-20, -60),
        (-20, -60),
    ]


def test_the_called_ace_is_not_thrown_away():
    assert "AS" not in playable(play(calling("AS 8S AC TC KC 9C 8C 7C"), "QC"))


def test_running_away_needs_four_cards_and_frees_the_ace():
    assert playable(calling("AS 8S 9S AC TC KC 9C 8C", forehand_calls=False)) & cards("AS 8S 9S") == {"AS"}
    match = play(calling("AS 8S 9S KS TS TC KC 9C", forehand_calls=False), "TS 7S")
    for _ in range(2):
        match.apply("play", **listed(match, "play")[-1])
    assert data(match)["called_suit_led"]


def test_a_double_comes_before_the_second_card():
    match = calling("AS 8S QD JS AC TC KC 9C", kontra=True)
    refuses(match, "kontra", "double", "not a defender", seat=1)
    act(play(match, "QC"), 2, "double")
    act(match, 1, "redouble")
    assert match.summary()["partner"] == 1
    assert last_hand(play_out(match))[0]["game"] == 40
    refuses(play(calling("AS 8S QD JS AC TC KC 9C", kontra=True), "QC QD"), "kontra", "double", seat=2)


def test_the_first_to_bid_plays_the_agreed_solo():
    match = passes(dealt("schafkopf", [""] * 4, 8), 2)
    refuses(match, "auction", "bid", game="wenz")
    match.apply("bid", game="solo", trumps="D")
    assert (phase(match), match.summary()["declarer"]) == ("playing", 2)
    assert phase(passes(dealt("schafkopf", [""] * 4, 8), 4)) == "ended"


def test_exactly_four_cards_may_run_away():
    assert cards("AS 8S 9S KS") <= playable(calling("AS 8S 9S KS TC KC 9C 8C", forehand_calls=False))


@pytest.mark.parametrize(
    ("hand", "bid", "runners"),
    [("QC QS QH", {"game": "solo", "trumps": "H"}, 3), ("QC QS JD", {"game": "solo", "trumps": "H"}, 0),
     ("JC JS QD", {"game": "wenz"}, 2), ("JC JH QD", {"game": "wenz"}, 0)],
)  # fmt: skip
def test_runners_count_from_three_and_in_a_wenz_from_two(hand, bid, runners):
    match = dealt("schafkopf", [f"{hand} 7C 8C 9C 7D 8D", "", "", ""], 8, auction=True)
    match.apply("bid", **bid)
    assert play_out(passes(match, 3)).summary()["runners"] == runners
