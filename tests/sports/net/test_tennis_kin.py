"""Padel, beach tennis and real tennis."""

import pytest

from tests.sports.net.sheets import (
    A,
    B,
    before_each,
    cards,
    changes_of_ends,
    finals,
    games,
    pairs,
    play,
    shown,
    start,
    verdict,
)
from tests.support import assert_impossible, refused, with_data


@pytest.mark.parametrize(
    ("deuce", "rallies", "won"),
    [
        ("star_point", "ABBA", 0),
        ("star_point", "ABBAA", 1),
        ("advantage", "ABBAA", 0),
        ("golden_point", "A", 1),
    ],
)
def test_padel_deuce(deuce, rallies, won):
    assert shown(play(start("padel", deuce=deuce), "ABABAB" + rallies), "games") == [won, 0]


def test_padel_has_no_golden_point_in_a_tiebreak():
    match = play(games(start("padel", deuce="golden_point"), "AB" * 6), "AB" * 6 + "A")
    assert shown(match, "tiebreak", "points") == (True, ["7", "6"])


def test_padel_order_and_conduct_belong_to_the_pair():
    match = pairs("padel")
    assert before_each(match, "A" * 16, "serving_member")[::4] == ["A1", "B1", "A2", "B2"]
    cards(match, A, "warning", member="A1")
    with refused("conduct"):
        cards(match, A, "warning", member="A2")
    assert verdict(cards(match, A, "point", "disqualification")) == (["B"], "disqualification")


def test_beach_tennis_fault_at_deuce_loses_the_game():
    match = play(start("beach_tennis"), "ABABAB")
    with refused("let"):
        match.apply("let", scope="service")
    match.apply("fault")
    assert shown(match, "games") == [0, 1]


@pytest.mark.parametrize(("option", "changes"), [("four", [1, 5, 9, 13]), ("six", [6, 12])])
def test_beach_tennis_tiebreak_ends(option, changes):
    match = games(start("beach_tennis", tiebreak_ends=option), "AB" * 6)
    assert changes_of_ends(match, "AB" * 6 + "A") == changes
    assert shown(play(match, "A"), "scoreline") == "7-6(6)"


def with_chases(rallies, *ends):
    match = play(start("real_tennis"), rallies)
    for end in ends:
        match.apply("chase", end=end, mark="two yards")
    return match


def test_game_point_brings_up_a_waiting_chase():
    match = with_chases("AA", "service")
    assert shown(match, "server", "change_ends") == (A, False)
    assert shown(play(match, "A"), "server", "attacker", "change_ends") == (B, A, True)
    match.apply("chase_result", result="better")
    assert shown(match, "games", "server", "chases") == ([1, 0], B, [])


def test_two_chases_are_played_in_order():
    match = with_chases("", "hazard", "service")
    with refused("play_off"):
        match.apply("chase", end="service")
    assert shown(match, "attacker") == B
    match.apply("chase_result", result="equal")
    assert shown(match, "attacker", "points") == (A, ["0", "0"])
    match.apply("chase_result", result="wrong_end")
    assert shown(match, "call", "points", "server") == ("15-0", ["0", "15"], B)
    with refused("play_off"):
        match.apply("chase_result", result="worse")


def test_a_let_keeps_the_chase_and_the_fault():
    match = with_chases("AAA", "service")
    match.apply("correct_chase", end="hazard")
    with refused("chase"):
        match.apply("correct_chase", end="hazard", number=2)
    match.apply("fault")
    match.apply("let")
    assert shown(match, "attacker", "attempt") == (B, 2)
    match.apply("fault")
    assert shown(match, "games") == [1, 0]


def test_one_player_may_serve_a_whole_set_which_six_five_wins():
    match = play(pairs("real_tennis", doubles=True), "AAAABBBB" * 5)
    with refused("lineup"):
        match.apply("lineup", side=A, members=["A2", "A1"])
    assert shown(play(match, "AAAA"), "scoreline", "server") == ("6-5", A)


def test_whole_games_hide_the_real_tennis_server():
    assert shown(games(start("real_tennis"), "A"), "server") is None
    assert shown(finals(start("real_tennis", games_per_set=8), "set", (8, 7)), "server") is None


def test_impossible_chases():
    chase = {"end": "service", "mark": None}
    assert_impossible(with_data(start("real_tennis"), playing_off=True), "no chase")
    assert_impossible(with_data(start("real_tennis"), chases=[chase]), "in progress")
    assert_impossible(with_data(with_chases("A"), chases=[chase, chase]), "changed ends")
