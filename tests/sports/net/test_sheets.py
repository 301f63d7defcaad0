"""Whole games and sets, and penalties that come between them."""

import pytest

from tests.sports.net.sheets import A, B, cards, finals, games, pairs, play, shown, start
from tests.support import assert_impossible, refused, with_data


@pytest.mark.parametrize("games_per_set", [6, 8, 10])
def test_a_set_of_real_tennis_never_passes_its_target(games_per_set):
    match = start("real_tennis", games_per_set=games_per_set)
    with refused("set"):
        finals(match, "set", (games_per_set + 1, games_per_set))
    assert shown(finals(match, "set", (games_per_set, games_per_set - 1)), "score") == [1, 0]


def test_a_game_without_a_margin_cannot_stand_level_at_its_target():
    assert_impossible(with_data(play(start("pelota"), "A"), points=[10, 10]), "10-10")


def test_a_card_between_games_counts_in_the_next_whole_game():
    match = cards(finals(start("badminton"), "game", (21, 10)), A, "red")
    assert shown(match, "points", "change_ends") == ([0, 1], True)
    with refused("game", saying="penalties"):
        finals(match, "game", (21, 0))
    assert shown(finals(match, "game", (21, 1)), "score") == [2, 0]


def test_a_point_penalty_on_a_sheet_of_games_or_sets():
    match = cards(start("tennis"), A, "point")
    with refused("game", saying="penalties"):
        match.apply("game", winner=A, score=[4, 0])
    assert shown(games(match, "A"), "games", "points") == ([1, 0], ["0", "0"])

    match = finals(cards(start("tennis"), A, "point"), "set", (6, 4))
    assert shown(match, "scoreline", "points") == ("6-4", ["0", "0"])


def test_the_line_up_may_follow_a_penalty_given_in_the_interval():
    match = cards(finals(start("volleyball"), "set", (25, 20)), B, "red")
    match.apply("lineup", side=A, members=list("123456"))
    assert shown(match, "points", "server", "serving_member") == ([1, 0], A, "2")


def test_a_pair_chooses_its_server_after_a_point_is_carried_over():
    match = cards(play(pairs("table_tennis", doubles=True), "A" * 10), B, "two_points")
    match.apply("lineup", side=B, members=["B2", "B1"])
    assert shown(match, "points", "serving_member", "receiving_member") == ([1, 0], "B2", "A2")


def test_there_is_no_walkover_after_a_penalty_point():
    with refused("forfeit"):
        cards(start("tennis"), A, "point").apply("forfeit", side=A, reason="walkover")


@pytest.mark.parametrize(
    ("game", "unit", "score"), [("tennis", "set", (6, 0)), ("badminton", "game", (21, 0))]
)
def test_a_match_that_is_won_is_not_also_cut_short(game, unit, score):
    match = finals(start(game), unit, score, score)
    assert_impossible(with_data(match, ending={"kind": "forfeit", "winner": B}), "went on")


def test_on_a_deciding_point_either_receiver_may_take_the_service():
    match = play(pairs("padel", deuce="golden_point"), "AAABBB")
    with refused("courts", saying="does not play"):
        match.apply("rally", winner=A, receiver="A2")
    match.apply("rally", winner=A, receiver="B2")
    assert shown(match, "games") == [1, 0]


@pytest.mark.parametrize(
    ("event", "on_court", "reserves"), [("regu", 3, 2), ("doubles", 2, 1), ("quad", 4, 2)]
)
def test_the_size_of_a_takraw_side(event, on_court, reserves):
    match = start("sepak_takraw", event=event)
    with refused("lineup"):
        match.apply("lineup", side=A, members=list("1234"[:on_court]), bench=list("567"[: reserves + 1]))
    match.apply("lineup", side=A, members=list("1234"[:on_court]), bench=list("567"[:reserves]))
    assert shown(match, "strength") == [on_court, on_court]


def test_a_rotation_fault_cancels_no_points_unless_told_to():
    match = play(start("volleyball"), "AA")
    match.apply("rotation_fault", side=A)
    assert shown(match, "points", "server") == ([2, 1], B)


def test_no_more_players_leave_than_are_on():
    match = start("tamburello")
    for _ in range(3):
        match.apply("withdraw", side=A)
    with refused("eligibility", saying="nobody left"):
        match.apply("withdraw", side=A)
