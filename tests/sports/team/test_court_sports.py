import pytest

from tests.sports.team.scorer import MINUTE, A, B, Scorer, numbers
from tests.support import refused


@pytest.mark.parametrize(("pass_taken", "opener"), [(True, A), (False, B)])
def test_centre_passes_alternate_whoever_scores(pass_taken, opener):
    game = Scorer("netball").toss(A)
    assert [game.score(A)["restart"] for _ in range(3)] == [B, A, B]
    assert game.score(A).annul().score(A).score(A).end_period(pass_taken=pass_taken)["restart"] == opener
    with refused("restarts"):
        game.end_period(pass_taken=False)


def test_shooting_follows_the_position():
    game = Scorer("netball").lineup(A, members=numbers(1, 7), bench=["8"]).restart(A)
    with refused("scoring"):
        game.attempt(A, "missed", member="3")
    game.lineup(A, members=["3", "2", "1", *numbers(4, 7)]).score(A, member="3").swap(
        A, "4", "8", reason="injury"
    )
    assert game["positions"][A]["C"] == "8"
    with refused("substitutions"):
        game.swap(A, "8", "4", reason="tactical")
    assert Scorer("netball", edition=2024).score(A).substitute(A, reason="tactical")["score"] == [1, 0]


def test_a_vacancy_may_be_anywhere_but_centre():
    game = Scorer("netball").lineup(A, members=numbers(1, 7)).card(A, "suspension", member="4", at="1:00")
    six = ["1", "2", "3", "5", "6", "7"]
    with refused("lineup", "MISSING_INFORMATION"):
        game.lineup(A, members=six)
    for vacant in (["C"], ["WA", "WD"]):
        with refused("lineup"):
            game.lineup(A, members=six, vacant=vacant)
    assert game.lineup(A, members=six, vacant=["WA"])["positions"][A]["C"] == "3"
    assert game.card(A, "ordering_off").card(A, "ordering_off", at="1:30").verdict == ("B", "too_few_players")


def test_ordering_off_by_edition():
    assert Scorer("netball").card(A, "ordering_off", at="1:00").players_at("14:00") == [[6, 7]]
    game = Scorer("netball", edition=2024).card(A, "ordering_off", at="1:00")
    assert game.players_at("4:59", "5:00") == [[6, 7], [7, 7]]


def test_netball_extra_time_and_super_shots():
    assert Scorer("netball", tie_break="extra_time").end(4).score(A).end(2).verdict == ("A", "overtime")
    game = Scorer("netball", tie_break="extra_time").end(6).score(A)
    assert (game.verdict, game.score(A).verdict) == ("ongoing", ("A", "overtime"))
    game = Scorer("netball", super_shot=True)
    with refused("scoring"):
        game.score(A, "super_shot", at="9:59")
    assert game.score(A, "super_shot", at="10:00")["score"] == [2, 0]


def korfball():
    women = ["1", "2", "5", "6", "9"]
    lineup = {"members": numbers(1, 8), "bench": ["9", "10"], "attackers": numbers(1, 4), "women": women}
    return Scorer("korfball").lineup(A, **lineup)


def test_roles_swap_after_every_second_goal():
    game = korfball()
    assert [game.score(side)["roles_swapped"] for side in (A, B, A, A, B)] == [
        False,
        True,
        True,
        False,
        False,
    ]
    with refused("zones"):
        game.end(2).score(A, member="5")
    assert game.score(B, member="5", own_goal=True)["attackers"] == [numbers(5, 8), None]


def test_korfball_substitutions_are_like_for_like():
    game = korfball()
    for attackers in (["1", "2", "5", "3"], ["9"]):
        with refused("lineup"):
            game.lineup(A, members=numbers(1, 8), attackers=attackers, women=["1", "2", "5", "6"])
    with refused("substitutions"):
        game.swap(A, "1", "10")
    game.swap(A, "1", "9", at="1:00").score(A, member="9", at="1:00")
    with refused("substitutions"):
        game.swap(A, "9", "1", at="1:00")
    game.card(A, "yellow", member="3", at="2:00").swap(A, "3", "10")
    with refused("eligibility"):
        game.swap(A, "10", "3", at="5:59")
    for _ in range(6):
        game.substitute(A)
    with refused("substitutions"):
        game.substitute(A)
    assert game.substitute(A, reason="injury").card(A, "red", member="2")["players"] == [7, 8]


def test_the_korfball_shootout_is_sudden_death_in_the_declared_order():
    game = korfball().end(5)
    with refused("shootout"):
        game.shootout_order(A, members=["1"])
    game.shootout_order(A, members=numbers(1, 8)[::-1])
    with refused("shootout"):
        game.kicks("A+1")
    assert game.kicks("A+8 B-4").verdict == ("A", "shootout")


def test_a_third_suspension_disqualifies_and_costs_two_minutes():
    game = Scorer("handball")
    for at in ("5:00", "15:00", "29:10"):
        game.card(A, "suspension", member="9", at=at)
    game.card(A, "red", member="9").card(A, "blue", member="9").score(B).end()
    assert game.players_at("1:09", "1:10") == [[6, 7], [7, 7]]
    with refused("eligibility"):
        game.score(A, member="9", at="5:00")


@pytest.mark.parametrize("first", [None, "suspension", "red"])
def test_a_further_offence_makes_four_minutes(first):
    game = Scorer("handball")
    if first:
        game.card(A, first, member="9", at="1:00")
    game.card(A, "suspension", member="9", duration_ms=4 * MINUTE, at="1:00")
    assert game.players_at("4:59", "5:00") == [[6, 7], [7, 7]]


def test_handball_quotas():
    game = Scorer("handball").card(A, "yellow", member="1").card(A, "suspension", official="A")
    with refused("cards"):
        game.card(A, "yellow", member="1")
    game.card(A, "yellow").card(A, "yellow").card(A, "yellow", official="A")
    for kind, official in (("yellow", None), ("yellow", "B"), ("suspension", "B")):
        with refused("cards"):
            game.card(A, kind, official=official)
    assert game.card(A, "suspension").card(A, "suspension")["players"] == [4, 7]


def test_handball_timeouts_and_tie_break():
    game = Scorer("handball", tie_break="overtime").timeout(A).timeout(A)
    assert game["timeouts_left"] == [0, 2]
    assert game.end().timeout(B, at="25:00")["timeouts_left"] == [1, 0]
    game.end(4).card(A, "suspension", member="9", at="4:00").end()
    with refused("eligibility"):
        game.kicks("A+9")
    assert game.kicks("A+ B+ " * 5 + "B+ A-").verdict == ("B", "shootout")
    assert Scorer("handball", timeouts="one_per_half")["timeouts_left"] == [1, 1]


@pytest.mark.parametrize(("at", "left"), [("14:59", 1), ("15:00", 0)])
def test_the_last_five_minutes_of_shorter_handball_halves(at, left):
    game = Scorer("handball", period_minutes=20).end().timeout(B, at=at)
    assert game["timeouts_left"][B] == left


def test_three_shots_close_a_frame_and_a_miss_scores_for_the_opponents():
    game = Scorer("tchoukball")
    with refused("shots"):
        game.shot(A, "scored", crossed=False)
    for side in (A, B, A):
        game.shot(side, "caught", frame=0)
    for params in ({"frame": 0}, {"passes": 4}):
        with refused("shots"):
            game.shot(B, "scored", **params)
    with refused("substitutions"):
        game.substitute(A)
    assert game.shot(B, "conceded", frame=1)["score", "restart"] == ([1, 0], B)
    assert game.shot(B, "faulty_rebound").turnover(A)["score", "possession"] == ([1, 0], B)


def test_a_tchoukball_place_is_filled_after_the_next_point():
    game = Scorer("tchoukball").lineup(A, members=numbers(1, 6), bench=[])
    game.card(B, "yellow", member="1").card(B, "yellow", member="1")
    with refused("cards"):
        game.swap(B, "1", "8")
    assert (game["players"], game.score(A).swap(B, "1", "8")["players"]) == ([6, 6], [6, 7])
    assert game.card(A, "red", member="1").card(A, "red", member="2")["awarded_score"] == [0, 30]


def test_a_side_that_starts_short_may_still_list_its_whole_squad():
    assert Scorer("handball").lineup(A, members=numbers(1, 5), bench=numbers(6, 16))["players"] == [5, 7]
    with refused("lineup"):
        Scorer("handball").lineup(A, members=numbers(1, 5), bench=numbers(6, 17))


def test_a_blue_card_may_follow_a_red_but_nothing_else_does():
    game = Scorer("handball").card(A, "red", member="9", at="1:00").card(A, "blue", member="9", at="1:00")
    assert game.players_at("2:59", "3:00") == [[6, 7], [7, 7]]
    with refused("cards"):
        game.card(A, "yellow", member="9")


def test_a_toss_says_who_throws_off_in_korfball():
    game = Scorer("korfball").toss(B)
    with refused("restarts"):
        game.restart(A)
    assert game.restart(B).end()["restart"] is None


def test_a_netball_goal_opens_the_way_for_a_change_until_the_next_shot():
    game = Scorer("netball", edition=2024).score(A).attempt(B, "missed")
    with refused("substitutions"):
        game.substitute(A, reason="tactical")


def test_a_short_tchoukball_side_is_shorter_still_until_the_next_point():
    game = Scorer("tchoukball").lineup(A, members=numbers(1, 6)).card(A, "red", member="1")
    assert game["players"] == [5, 7]
