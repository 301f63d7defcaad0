import pytest

from ruleatlas import Match, RuleError
from tests.games.board.playing import ending, moves_of, start
from tests.support import assert_impossible, offered, refused, with_data


def side(points):
    """Checkers by point; the rest are off."""
    return [15 - sum(points.values()), *(points.get(point, 0) for point in range(1, 26))]


def position(own, enemy, dice=None, **options):
    match = start("backgammon", options=options, checkers=[side(own), side(enemy)])
    return turn(match, dice) if dice else match


def turn(match, dice, move=None):
    match.apply("roll", dice=[int(die) for die in dice])
    if move:
        match.apply("move", move=move)
    return match


def opened(**options):
    """Ann has played, and Bob is to roll."""
    return turn(start("backgammon", options=options), "31", "8/5 6/5")


def act(match, actions):
    for action in actions.split():
        match.apply(action)
    return match


def test_the_opening_roll():
    match = turn(start("backgammon"), "33")
    assert (match.summary()["pips"], match.summary()["phase"]) == ([167, 167], "opening")
    assert "double" not in offered(match)
    assert (turn(match, "56").summary()["turn"], len(moves_of(match))) == (1, 7)


@pytest.mark.parametrize("move", ["24/13", "24/18/13", "18/13, 24/18", "24/18* 18/13"])
def test_spellings_of_one_play(move):
    assert turn(start("backgammon"), "65", move).summary()["checkers"][0][13] == 6


@pytest.mark.parametrize(
    ("move", "law"),
    [
        ("24/19 24/18", "closed_point"),
        ("24/18", "whole_roll"),
        ("13/9 9/2", "dice"),
        ("13/7(2)", "dice"),
        ("13/7(4) 13/8", "dice"),
        ("9/3 8/3", "dice"),
        ("8/13", "dice"),
        ("6/off 13/8", "bearing_off"),
        ("run", "notation"),
        ("30/24", "notation"),
    ],
)
def test_refused_plays(move, law):
    with refused(law):
        turn(start("backgammon"), "65", move)


def test_a_die_with_one_use_does_not_excuse_the_other():
    own, enemy = {24: 1, 10: 1, 4: 6, 3: 7}, {8: 2, 7: 2, 6: 5, 5: 6}
    assert moves_of(position(own, enemy, "61")) == {"10/4 24/23", "10/4 4/3", "10/4 3/2"}
    with refused("whole_roll"):
        turn(position(own, enemy), "61", "10/4")


def test_a_first_step_may_not_strand_the_other_die():
    own, enemy = {24: 1, 8: 1}, {7: 2, 8: 2, 24: 2}
    with refused("whole_roll"):
        turn(position(own, enemy), "61", "8/7")


def test_the_larger_die_when_only_one_can_be_played():
    own, enemy = {24: 1}, {12: 2}
    assert moves_of(position(own, enemy, "56")) == {"24/18"}
    with refused("larger_die"):
        turn(position(own, enemy), "56", "24/19")


def test_one_checker_needs_an_open_point_on_its_way():
    with refused("closed_point"):
        turn(position({24: 1, 13: 2}, {6: 2, 7: 2}), "65", "24/13")


def test_a_hit_on_the_way_must_be_named_unless_it_is_forced():
    def on_bar(enemy, move):
        return turn(position({24: 1}, enemy), "65", move).summary()["checkers"][1][25]

    assert (on_bar({7: 1}, "24/13"), on_bar({7: 1}, "24/18*/13"), on_bar({7: 1, 6: 2}, "24/13")) == (0, 1, 1)
    with refused("notation", "MISSING_INFORMATION"):
        on_bar({7: 1, 6: 1}, "24/13")


def test_the_bar_comes_first_and_a_blocked_roll_passes():
    own, enemy = {25: 1, 13: 2}, {6: 2, 5: 2}
    with refused("bar"):
        turn(position(own, enemy), "21", "13/11 13/12")
    assert position(own, enemy, "65").summary()["turn"] == 1
    assert turn(position(own, enemy), "61", "13/7 bar/24").summary()["pips"][0] == 44


def test_bearing_off():
    with refused("bearing_off"):
        turn(position({5: 1, 2: 2}, {1: 1}), "43", "2/off(2)")
    assert turn(position({5: 1, 2: 2}, {1: 1}), "64", "5/off 2/0").summary()["pips"][0] == 2
    assert ending(turn(position({6: 1}, {1: 1}), "61", "6/off")) == (["ann"], "borne_off")


@pytest.mark.parametrize(
    ("enemy", "points"), [({6: 14}, 1), ({6: 14, 18: 1}, 2), ({6: 14, 19: 1}, 3), ({6: 14, 25: 1}, 3)]
)
def test_gammons(enemy, points):
    assert turn(position({1: 1}, enemy), "21", "1/off").summary()["points"] == [points, 0]
    assert turn(position({1: 1}, enemy, jacoby=True), "21", "1/off").summary()["points"] == [1, 0]


def test_a_gammon_with_the_cube_on_four():
    match = act(position({1: 1}, {13: 15}, beavers=True, jacoby=True), "double beaver")
    assert match.summary()["cube_owner"] == 1
    assert turn(match, "21", "1/off").summary()["score"] == [8, 0]


def test_the_cube_changes_hands_and_a_drop_pays_the_old_value():
    match = turn(act(opened(), "double take"), "31", "8/5 6/5")
    assert "double" in offered(match)
    turn(match, "42", "8/4 6/4")
    with refused("double"):
        match.apply("double", actor="bob")
    act(turn(match, "42", "8/4 6/4"), "double drop")
    assert (ending(match), match.summary()["points"]) == ((["ann"], "double"), [2, 0])


def test_refusals_around_the_cube():
    for options, actions, law in (
        ({}, "take", "double"),
        ({}, "double beaver", "beaver"),
        ({"beavers": True, "cube_limit": 2}, "double beaver", "cube_limit"),
        ({"cube_limit": 1}, "double", "cube_limit"),
    ):
        with refused(law):
            act(opened(**options), actions)
    with refused("double"):
        turn(act(opened(), "double"), "21")
    with refused("whole_roll"):
        turn(turn(opened(), "21"), "21")
    with refused("double"):
        act(turn(opened(), "21"), "double")
    with refused("roll"):
        opened().apply("move", move="13/11")


def test_the_crawford_game_comes_once():
    match = act(opened(match_length=2), "double drop")
    assert (ending(match), match.summary()["score"], match.summary()["crawford"]) == (None, [0, 1], True)
    turn(match, "31", "8/5 6/5")
    with refused("crawford"):
        match.apply("double", actor="bob")
    match.apply("offer_resignation", actor="bob")
    act(turn(act(match, "accept_resignation"), "31", "8/5 6/5"), "double drop")
    assert (ending(match), match.summary()["score"]) == ((["bob"], "match"), [1, 2])


@pytest.mark.parametrize("how", [{"crawford": True}, {"options": {"match_length": 1}}])
def test_a_lone_crawford_game_has_no_cube(how):
    match = turn(start("backgammon", **how), "31", "8/5 6/5")
    with refused("crawford"):
        match.apply("double")
    with pytest.raises(RuleError, match="turned in the Crawford game"):
        Match.from_state(with_data(match, cube=2, cube_owner=0))


def test_a_match_taken_up_at_a_score():
    options = {"match_length": 5}
    assert start("backgammon", options=options, score=[4, 1]).summary()["crawford"]
    later = start("backgammon", options=options)
    later.apply("setup", score=[4, 1], crawford=False)
    assert act(turn(later, "31", "8/5 6/5"), "double take").summary()["cube"] == 2
    for setup in ({"score": [5, 1]}, {"score": [3, 1], "crawford": True}):
        with refused("start_position"):
            start("backgammon", options=options, **setup)


def test_a_declined_resignation_changes_nothing():
    match = turn(opened(), "21")
    before = match.state
    match.apply("offer_resignation", actor="ann", multiple=2)
    with refused("offered_resignation"):
        match.apply("move", move="13/10")
    assert act(match, "decline_resignation").state == before
    match.apply("offer_resignation", actor="ann", multiple=2)
    assert act(match, "accept_resignation").summary()["points"] == [0, 2]


def test_resigning_outright():
    for match, score in (
        (opened(), [3, 0]),
        (position({1: 5}, {6: 15}), [2, 0]),
        (position({1: 5}, {6: 14}), [1, 0]),
        (opened(match_length=7), [7, 0]),
    ):
        match.apply("resign", actor="bob")
        assert (ending(match), match.summary()["score"]) == ((["ann"], "resignation"), score)


def test_money_rules_do_not_go_with_a_match():
    with pytest.raises(RuleError):
        start("backgammon", options={"match_length": 3, "jacoby": True})


@pytest.mark.parametrize(
    "changes",
    [
        {"checkers": [side({6: 2}), side({19: 2})]},
        {"checkers": [side({}), side({})]},
        {"checkers": [side({}), side({1: 1})]},
        {"checkers": [[1] * 26, side({1: 1})]},
        {"cube": 3, "cube_owner": 0},
        {"cube": 2},
        {"dice": [1, 2]},
        {"phase": "doubled", "cube": 2, "cube_owner": 0},
    ],
)
def test_impossible_states(changes):
    assert_impossible(with_data(opened(), **changes))
