"""Sixty-Six and Briscola."""

import pytest

from ruleatlas import Match
from tests.games.cards.tables import (
    data,
    dealt,
    impossible,
    left_over,
    midway,
    phase,
    play,
    play_out,
    playable,
    refuses,
    score,
    seated,
    seen,
    turn,
    whole_pack,
    winners,
)
from tests.support import listed


def sixty_six(hands, taken=("", ""), stock="9D JD QD 9H", variant=None, **more):
    """Hearts are trumps. Whatever is not named lies on top of the stock."""
    piles = [pile.split() for pile in taken]
    spare = left_over(
        whole_pack(seated("sixty_six", 2, **variant or {})), *map(str.split, [*hands, *taken, stock])
    )
    state = seated("sixty_six", 2, **variant or {}).state
    state["data"] |= {
        "phase": "playing",
        "trumps": "H",
        "hands": [hand.split() for hand in hands],
        "taken": piles,
    }
    state["data"] |= {"stock": spare + stock.split()} | more
    return Match.from_state(state)


def closed(by, stake):
    return {"player": by, "stake": stake}


def test_the_trump_marriage_wins_before_the_lead_is_answered():
    match = sixty_six(["KH QH", "9C 9S"], ["AC AS KC JC", "TC TS TD 9D"], "9H")
    assert match.summary()["points_taken"] == [28, 30]
    match.apply("show_marriage", suit="H")
    assert score(match) == [2, 0]


def test_a_marriage_waits_for_a_trick_and_must_be_led():
    match = dealt("sixty_six", ["KC QC AS 9H", "9C"], 6, last="AH")
    refuses(match, "exchange", "exchange", "not won a trick")
    match.apply("show_marriage", suit="C")
    refuses(match, "closing", "close")
    impossible(match, "on show", showing="S")
    assert (playable(match), match.summary()["points_taken"][0]) == ({"KC", "QC"}, 0)
    play(match, "KC 9C").apply("exchange")
    assert (match.summary()["points_taken"][0], match.summary()["upcard"]) == (24, "9H")


def test_closing_ends_drawing_and_marriages_and_makes_play_strict():
    match = sixty_six(["KC QS JD", "AC 9C JH"], stock="9H")
    match.apply("close")
    refuses(match, "marriages", "show_marriage", "closed", suit="C")
    assert playable(play(match, "KC")) == {"AC"}
    play(match, "AC")
    assert match.summary()["cards_held"] == [2, 2]
    match = sixty_six(["QS JD", "AC JH"], stock="9H", closing=closed(0, 1))
    assert playable(play(match, "QS")) == {"JH"}


@pytest.mark.parametrize(
    ("closing", "variant", "totals"),
    [(closed(0, 3), {}, [3, 0]), (closed(0, 3), {"closing": "at_end"}, [2, 0]), (closed(1, 1), {}, [2, 0]),
     (closed(1, 3), {}, [3, 0]), (closed(0, 1), {"claims": "declared"}, [1, 0])],
)  # fmt: skip
def test_the_stakes_of_closing(closing, variant, totals):
    match = sixty_six(["AH", "JH"], ["AC AS AD TC TS TD", "9C 9S"], "9H", variant, closing=closing)
    assert score(play_out(match)) == totals


def test_a_closer_who_falls_short():
    assert score(play_out(sixty_six(["AH", "JH"], ["", "9C 9S"], "9H", closing=closed(0, 2)))) == [0, 2]


def played_out(taken, **variant):
    return play_out(midway("sixty_six", ["JH", "JC"], variant, rest=1, taken={0: taken}, trumps="H"))


def test_the_last_trick_counts_ten_and_65_all_scores_nothing():
    match = played_out("AC AS TC TS QC QS QD 9C")
    assert (match.summary()["points_taken"], score(match), phase(match)) == ([65, 65], [0, 0], "ended")
    assert score(played_out("AC AS TC TS QC QS KD 9C")) == [1, 0]
    assert score(played_out("AC AS", claims="declared")) == [0, 1]


def test_schnapsen():
    assert score(played_out("AC AS TC TS AD KC", pack=20)) == [1, 0]
    match = dealt("sixty_six", ["JH KS QS", ""], 5, last="AH", pack=20)
    match.apply("exchange")
    match.apply("close")
    match.apply("show_marriage", suit="S")
    assert "AH" in data(match)["hands"][0]


@pytest.mark.parametrize(
    ("taken", "closing", "totals"),
    [(["AC AS AD TC TS TD TH 9C", ""], None, [3, 0]), (["AC AS", ""], None, [0, 3]), (["", "AC AS"], None, [0, 2]),
     (["", "AC AS"], closed(0, 3), [0, 3])],
)  # fmt: skip
def test_claims(taken, closing, totals):
    match = sixty_six(["AH", "JH"], taken, "9H", {"claims": "declared"}, closing=closing)
    match.apply("claim")
    assert score(match) == totals


def test_only_the_leader_claims_and_only_where_claims_are_declared():
    refuses(
        play(sixty_six(["AH", "JH"], variant={"claims": "declared"}), "AH"), "claims", "claim", "not on lead"
    )
    refuses(sixty_six(["AH", "JH"]), "claims", "claim", "without a claim")


@pytest.mark.parametrize(("trick", "points"), [("2S AD", [11, 0]), ("AS 2H", [0, 11]), ("KS 3S", [0, 14])])
def test_briscola_tricks(trick, points):
    match = play(dealt("briscola", trick.split(), 3, last="4H"), trick)
    assert match.summary()["points_taken"] == points


def test_the_loser_of_trick_17_draws_the_upcard_and_nobody_need_follow():
    match = dealt("briscola", ["", ""], 3, last="AH")
    for _ in range(34):
        assert len(playable(match)) == 3
        match.apply("play", **listed(match, "play")[0])
    assert "AH" in data(match)["hands"][1 - turn(match)]
    assert sum(score(play_out(match))) == 120


@pytest.mark.parametrize(("upcard", "given"), [("KH", "7H"), ("6H", "2H")])
def test_the_trump_exchange(upcard, given):
    match = dealt("briscola", ["AS 7H 2H", "2S"], 3, last=upcard, trump_exchange=True)
    refuses(match, "exchange", "exchange", "not won")
    play(match, "AS 2S").apply("exchange")
    assert match.summary()["upcard"] == given
    impossible(match, "not a trump", trumps="S")


@pytest.mark.parametrize(("games_to_win", "over"), [(1, True), (2, False)])
def test_sixty_all_is_a_draw(games_to_win, over):
    taken = {1: "AC AS AD 3C 3S KC QC 4C"}
    match = play_out(
        midway("briscola", ["2H", "2C"], {"games_to_win": games_to_win}, taken=taken, trumps="H")
    )
    assert (match.is_over, winners(match), len(set(score(match)))) == (over, [], 1)


def test_partners_may_see_the_last_cards():
    match = midway("briscola", ["2H", "2C", "2D", "2S"], {"show_partner": True}, trumps="H")
    assert seen(match, 0)["hands"] == [["2H"], ["?"], ["2D"], ["?"]]
    assert "2H" not in whole_pack(seated("briscola", 3))
