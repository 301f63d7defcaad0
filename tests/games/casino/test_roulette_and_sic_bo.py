from collections import Counter
from itertools import product

import pytest

import ruleatlas
from tests.games.casino.tables import balance, bet, gains, spots, staked
from tests.games.scripts import act, seated, turn
from tests.support import assert_impossible, listed, refused, with_data


def spun(bets, *pockets, **options):
    match = staked("G076", bets, **options)
    for pocket in pockets:
        match.apply("spin", pocket=pocket)
    return match


# The house ledger


def test_bets_are_affordable_within_the_limits_and_can_be_withdrawn():
    match = seated("G076", 1)
    with refused("table_limits"):
        match.apply("setup", min_bet=50, max_bet=10)
    match.apply("setup", min_bet=10, max_bet=600)
    match.apply("bet", on="red", stake=600)
    for on, stake, law in [("odd", 9, "table_limits"), ("red", 1, "table_limits"), ("odd", 401, "betting")]:
        with refused(law):
            match.apply("bet", on=on, stake=stake)
    with refused("table_limits"):
        match.apply("setup")
    with refused("betting"):
        match.apply("withdraw_bet", on="odd")
    assert listed(match, "withdraw_bet") == [{"on": "red"}]
    match.apply("withdraw_bet", on="red")
    assert balance(match) == 1000


def test_the_betting_closes_when_all_are_done_and_each_plays_the_house():
    match = seated("G076", 3)
    for seat, on in enumerate(["red", "17", "black"]):
        with refused("betting"):
            match.apply("spin", pocket=17)
        act(act(match, seat, "bet", on=on, stake=10), seat, "done")
    with refused("betting"):
        match.apply("close_betting")
    match.apply("void")
    match.apply("spin", pocket=17)
    assert (match.outcome()["winners"], match.summary()["gains"]) == (["p1", "p2"], [-10, 350, 10])


def test_the_broke_sit_out_and_play_ends_when_all_are():
    match = act(seated("G076", 2, rounds=9), 0, "bet", on="1", stake=1000)
    bet(match, {}).apply("spin", pocket=2)
    assert turn(match) == [1]
    bet(match, {"1": 1000}).apply("spin", pocket=2)
    assert (match.is_over, match.outcome()["winners"]) == (True, [])


@pytest.mark.parametrize(("bets", "kind"), [({"red": 5}, "win"), ({"black": 5}, "other"), ({}, "draw")])
def test_a_lone_player_wins_loses_or_breaks_even(bets, kind):
    assert spun(bets, 1).outcome()["result_kind"] == kind


@pytest.mark.parametrize(
    "changes",
    [
        {"balances": [1001]},
        {"min_bet": 9, "max_bet": 8},
        {"rounds_played": 1},
        {"phase": "ended"},
        {"phase": "playing"},
        {"done": [0, 0]},
        {"pocket": "00"},
        {"balances": [998], "bets": [{"player": 0, "on": "1", "stake": 1}] * 2},
        {"balances": [999], "prison": [{"player": 0, "on": "red", "stake": 1}]},
    ],
)
def test_impossible_states(changes):
    assert_impossible(with_data(seated("G076", 1), **changes))


# Roulette


def test_three_bets_on_one_spin():
    match = spun({"17": 10, "20 / 17": 20, "Red": 50}, 17)
    assert (gains(match), balance(match)) == ({"17": 350, "17-20": 340, "red": -50}, 1640)


@pytest.mark.parametrize("pocket", [0, 1, 10, 11, 19, 28, 29, 36])
def test_every_bet_of_the_layout(pocket):
    layout = spots(seated("G076", 1))
    won = {on: gain for on, gain in gains(spun(dict.fromkeys(layout, 1), pocket)).items() if gain > 0}
    inside = {on: gain for on, gain in won.items() if on[0].isdigit()}
    odds = {1: 35, 2: 17, 3: 11, 4: 8, 6: 5}
    assert len(layout) == 157
    assert inside == {on: odds[on.count("-") + 1] for on in layout if str(pocket) in on.split("-")}
    assert sorted(won[on] for on in won.keys() - inside) == ([1, 1, 1, 2, 2] if pocket else [])
    assert ("red" in won) == (pocket in (1, 19, 36))


@pytest.mark.parametrize("on", ["3-4", "00", "0-4", "3-4-6-7", "37", "17-17", "2-3-4"])
def test_a_bet_must_match_the_layout(on):
    with refused("layout"):
        staked("G076", {on: 1})


def test_double_zero_is_not_zero():
    match = spun({"0": 1, "00": 1, "0-00-1-2-3": 1, "even": 1}, "00", wheel="double")
    assert gains(match) == {"0": -1, "00": 35, "0-00-1-2-3": 6, "even": -1}
    with refused("spin"):
        spun({}, "00")


def test_la_partage_returns_half_of_even_money_only():
    assert gains(spun({"red": 11, "dozen_1": 10}, 0, zero_rule="la_partage")) == {"red": -6, "dozen_1": -10}


@pytest.mark.parametrize(("second", "final"), [(1, 1000), (2, 990), (0, 990)])
def test_en_prison_outlasts_the_last_round(second, final):
    match = spun({"red": 10}, 0, second, zero_rule="en_prison")
    assert (match.is_over, balance(match)) == (True, final)


@pytest.mark.parametrize(
    ("call", "pocket", "gain"), [("voisins", 0, 15), ("tiers", 5, 12), ("orphelins", 17, 31)]
)
def test_call_bets(call, pocket, gain):
    match = act(seated("G076", 1, call_bets=True), 0, "call_bet", call=call, unit=1)
    bet(match, {}).apply("spin", pocket=pocket)
    assert balance(match) == 1000 + gain


def test_call_bets_need_their_option_and_the_single_wheel():
    with refused("call_bets"):
        seated("G076", 1).apply("call_bet", call="tiers", unit=1)
    with pytest.raises(ruleatlas.RuleError, match="single wheel"):
        seated("G076", 1, call_bets=True, wheel="double")


# Sic Bo


def thrown(names, dice, **options):
    match = staked("G078", dict.fromkeys(names.split(), 10), **options)
    match.apply("roll", dice=list(dice))
    return list(gains(match).values())


def test_a_triple_loses_small_and_wins_the_rest():
    assert thrown("small total_9 double_3 any_triple face_3", [3, 3, 3]) == [-10, 60, 100, 300, 30]


def test_two_faces_pay_once_and_must_differ():
    assert thrown("faces_5_2 face_2 total_9", [2, 5, 2]) == [50, 20, 60]
    for name in ("faces_2_2", "total_3", "odd"):
        with refused("layout"):
            thrown(name, [1, 1, 1])
    with refused("dice"):
        thrown("big", [1, 7, 1])


def test_how_often_each_bet_wins():
    names = "small big odd four_2356 faces_1_2 double_1 total_4 total_17"
    wins = Counter()
    for dice in product(range(1, 7), repeat=3):
        wins.update(
            name
            for name, gain in zip(names.split(), thrown(names, dice, extra_bets=True), strict=True)
            if gain > 0
        )
    assert [wins[name] for name in names.split()] == [105, 105, 105, 24, 30, 16, 3, 3]


@pytest.mark.parametrize(
    ("paytable", "odds"),
    [("standard", [10, 30, 180, 14]), ("macau", [8, 24, 150, 14]), ("atlantic_city", [10, 30, 180, 17])],
)
def test_paytables(paytable, odds):
    assert thrown("double_5 any_triple triple_5 total_15", [5, 5, 5], paytable=paytable) == [
        10 * each for each in odds
    ]


@pytest.mark.parametrize(
    ("paytable", "odds"),
    [("standard", [50, 18, 14, 12, 8, 6, 6]), ("atlantic_city", [60, 30, 17, 12, 8, 6, 6])],
)
def test_every_total_pays_like_its_mirror(paytable, odds):
    throws = {sum(dice): list(dice) for dice in product(range(1, 7), repeat=3)}
    for total, expected in enumerate(odds + odds[::-1], start=4):
        match = staked("G078", {f"total_{total}": 1}, paytable=paytable)
        match.apply("roll", dice=throws[total])
        assert gains(match) == {f"total_{total}": expected}
