from random import Random

import pytest

from ruleatlas import Match
from tests.games.casino.tables import balance, bet, gains, staked
from tests.games.scripts import seated
from tests.support import assert_impossible, refused, with_data


def roll(match, total, bets=None, hard=False):
    """Roll a total the easy way, if there is one."""
    if match.summary()["phase"] == "betting":
        bet(match, bets or {})
    first = total // 2 if hard else max(1, total - 6)
    match.apply("roll", dice=[first, total - first])
    return match


def full(**options):
    return seated("G077", 1, bets="full", **options)


@pytest.mark.parametrize(
    ("total", "line"), [(7, [10, -10]), (11, [10, -10]), (2, [-10, 10]), (3, [-10, 10]), (12, [-10, 0])]
)
def test_the_come_out(total, line):
    match = roll(staked("G077", {"pass": 10, "Don't Pass": 10}), total)
    assert (list(gains(match).values()), match.is_over) == (line, True)


@pytest.mark.parametrize(("point", "most"), [(4, 30), (5, 40), (6, 50), (8, 50), (9, 40), (10, 30)])
def test_full_odds_win_the_same_on_every_point(point, most):
    match = roll(staked("G077", {"pass": 10}), point)
    for total in (2, 3, 11, 12):
        roll(match, total)
    with refused("odds", saying=f"at most {most}"):
        match.apply("bet", on="pass_odds", stake=most + 1)
    assert balance(roll(match, point, {"pass_odds": most})) == 1070


@pytest.mark.parametrize(("odds", "most", "final"), [("3_4_5", 60, 1040), (2, 40, 1030)])
def test_laying_odds(odds, most, final):
    match = roll(staked("G077", {"dont_pass": 10}, odds=odds), 4)
    with refused("odds"):
        match.apply("bet", on="dont_pass_odds", stake=most + 1)
    assert balance(roll(match, 7, {"dont_pass_odds": most})) == final


def test_pass_is_locked_and_dont_pass_leaves_for_good_with_its_odds():
    match = roll(staked("G077", {"pass": 10, "dont_pass": 10}), 6)
    with refused("contract"):
        match.apply("withdraw_bet", on="pass")
    match.apply("bet", on="dont_pass_odds", stake=6)
    match.apply("withdraw_bet", on="dont_pass")
    assert balance(match) == 990
    with refused("line"):
        match.apply("bet", on="dont_pass", stake=10)


@pytest.mark.parametrize(("on", "law"), [("come", "come"), ("come_6", "come"), ("pass_odds", "odds")])
def test_bets_that_need_a_point(on, law):
    with refused(law):
        full().apply("bet", on=on, stake=5)


def test_a_come_out_seven_kills_come_bets_and_returns_their_odds():
    match = roll(roll(full(rounds=2), 4), 6, {"come": 10, "dont_come": 10})
    roll(match, 4, {"come_odds_6": 50, "dont_come_odds_6": 12, "place_8": 6, "hard_8": 1})
    assert gains(roll(match, 7)) == {
        "come_6": -10, "dont_come_6": 10, "come_odds_6": 0, "dont_come_odds_6": 10, "place_8": 0, "hard_8": 0,
    }  # fmt: skip


def test_the_dice_roll_on_for_come_bets_after_the_last_round():
    match = roll(roll(roll(full(), 4), 9, {"come": 10}), 4, {"come_odds_9": 10})
    assert match.summary()["phase"] == "closed"
    assert (balance(roll(roll(match, 5), 9)), match.is_over) == (1025, True)


@pytest.mark.parametrize(
    ("on", "total", "hard", "gain"),
    [
        ("place_4", 4, False, 54), ("place_9", 9, False, 42), ("place_6", 6, True, 35), ("place_6", 7, False, -30),
        ("hard_10", 10, True, 210), ("hard_6", 6, True, 270), ("hard_6", 6, False, -30), ("hard_6", 7, False, -30),
        ("field", 9, False, 30), ("field", 2, True, 60), ("field", 12, True, 90), ("field", 5, False, -30),
        ("any_7", 7, False, 120), ("any_craps", 3, False, 210), ("total_12", 12, True, 900),
        ("total_11", 11, False, 450), ("come", 7, False, 30), ("dont_come", 12, True, 0),
    ],
)  # fmt: skip
def test_the_full_layout(on, total, hard, gain):
    assert gains(roll(roll(full(field_12=3), 8), total, {on: 30}, hard)) == {on: gain}


def test_impossible_states():
    assert_impossible(with_data(full(), point=7))
    for on in ("pass_odds", "come"):
        assert_impossible(with_data(full(), balances=[999], bets=[{"player": 0, "on": on, "stake": 1}]))


@pytest.mark.parametrize(
    ("on", "pays"),
    [
        ("field", {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2}),
        ("any_7", {7: 4}),
        ("any_craps", {2: 7, 3: 7, 12: 7}),
        ("total_2", {2: 30}),
        ("total_3", {3: 15}),
        ("total_11", {11: 15}),
        ("total_12", {12: 30}),
    ],
)
def test_one_roll_bets_on_every_total(on, pays):
    settled = {total: gains(roll(full(), total, {on: 1}))[on] for total in range(2, 13)}
    assert settled == dict.fromkeys(range(2, 13), -1) | pays


def test_the_odds_are_named_in_a_uri():
    assert Match("craps?odds=3_4_5", ["ann"]).uri == Match("craps", ["ann"]).uri
    assert Match("craps?odds=10", ["ann"]).uri.endswith("?odds=10")


def test_a_bot_that_can_no_longer_bet_finds_its_only_move():
    match = roll(seated("G077", 1), 9)
    [player] = match.players

    moves = {(match.random_move(player, Random(seed)) or {}).get("type") for seed in range(300)}
    assert moves == {"done"}
