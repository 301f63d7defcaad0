import pytest

from ruleatlas import Match
from tests.games.board.playing import ending, moves_of, play, start
from tests.support import assert_impossible, offered, refused, with_data

WALLS = " ".join(f"e{row} f{row}" for row in range(1, 10))
KO = {"black": ["a2", "b1", "b3"], "white": ["b2", "c1", "c3", "d2"]}


def go(moves="", **options):
    return start("go", moves, options)


def count(match, **marks):
    match.apply("propose_count", actor="ann", **marks)
    match.apply("accept_count")
    return match.summary()


@pytest.mark.parametrize(
    ("options", "score", "result"),
    [
        ({}, [45, 43.5], ["ann"]),
        ({"scoring": "territory", "komi_tenths": 65}, [36, 33.5], ["ann"]),
        ({"komi_tenths": 90}, [45, 45], []),
        ({"komi_tenths": 95}, [45, 45.5], ["bob"]),
    ],
)
def test_the_count_of_two_walls(options, score, result):
    match = go(f"{WALLS} pass pass", **options)
    summary = count(match)
    assert (summary["score"], summary["margin"]) == (score, abs(score[0] - score[1]))
    assert ending(match) == (result, "count")


def test_points_are_named_without_i_and_in_any_case():
    assert go("J9 PASS").summary()["board"][0] == "........b"
    with refused("notation"):
        go("i5")
    with refused("empty_point"):
        go("e5 e5")


def test_a_stone_without_a_liberty_is_legal_only_if_it_captures():
    with refused("suicide"):
        go("a2 e5 b1 a1")
    assert "a1" not in moves_of(go("a2 e5 b1", suicide=True))
    assert start("go", "c2", **KO).summary()["captures"] == [1, 0]


def test_a_group_may_give_itself_up_only_where_suicide_is_allowed():
    position = {"black": ["a1"], "white": ["a2", "b2", "c1"]}
    with refused("suicide"):
        start("go", "b1", **position)
    summary = start("go", "b1", {"suicide": True}, **position).summary()
    assert (summary["stones"], summary["captures"]) == ([0, 3], [0, 2])


@pytest.mark.parametrize("ko", ["positional", "situational", "simple"])
def test_a_ko_is_retaken_only_after_a_threat(ko):
    match = start("go", "c2", {"ko": ko}, **KO)
    assert match.summary()["ko"] == "b2"
    with refused("ko"):
        play(match, "b2")
    assert play(match, "j9 j8 b2").summary()["captures"] == [1, 1]


def test_a_snapback_is_no_ko():
    match = start("go", "a1 b1 a1", black=["a3", "b3", "c2", "c1"], white=["a2", "b2"])
    assert match.summary()["captures"] == [3, 1]


def sending_two(ko):
    match = start("go", options={"ko": ko}, black=["a1", "a2", "b2", "c1"], white=["c2", "d2", "e1"])
    return play(match, "d1 b1")


def test_sending_two_and_returning_one_repeats_the_board_but_not_the_turn():
    with refused("superko"):
        play(sending_two("positional"), "c1")
    match = play(sending_two("situational"), "c1 pass")
    with refused("superko"):
        play(match, "d1")


def test_under_simple_ko_an_official_may_void_a_cycle():
    match = play(sending_two("simple"), "c1")
    with refused("long_cycle"):
        match.apply("void_game")
    play(match, "pass").apply("void_game")
    assert match.outcome()["result_kind"] == "no_contest"
    with refused("long_cycle"):
        go().apply("void_game")


def test_handicap_stones_are_placed_freely_and_compensated_by_area():
    with refused("handicap"):
        go("c3 pass", handicap=2)
    assert "setup" not in offered(go(handicap=2))
    assert go("c3 g7", handicap=2).summary()["turn"] == 1
    assert count(go("c3 g7 e5 pass pass", handicap=2))["score"] == [2, 3.5]
    assert count(go("c3 g7 e5 pass pass", handicap=2, scoring="territory"))["score"] == [0, 0.5]


def test_dead_stones_come_off_for_the_count():
    moves = f"{WALLS} pass a1 pass a2 pass pass"
    assert go(moves).summary()["score"] == [9, 45.5]
    assert count(go(moves), dead=["a1", "a2"])["score"] == [45, 43.5]
    assert count(go(moves, scoring="territory"), dead=["a1", "a2"])["score"] == [38, 34.5]


def test_eyes_in_seki_count_nothing_by_territory():
    assert count(go(f"{WALLS} pass pass", scoring="territory"), seki=["a1"])["score"] == [35, 34.5]


def test_an_empty_board_belongs_to_nobody():
    assert count(go("pass pass"))["score"] == [0, 7.5]


@pytest.mark.parametrize(
    ("scoring", "marks", "law"),
    [
        ("area", {"dead": ["e1"]}, "dead_stones"),
        ("area", {"dead": ["a1"]}, "dead_stones"),
        ("area", {"seki": ["a1"]}, "seki"),
        ("territory", {"seki": ["e1"]}, "seki"),
    ],
)
def test_marks_that_are_refused(scoring, marks, law):
    with refused(law):
        count(go(f"{WALLS} pass pass", scoring=scoring), **marks)


def test_proposals_alternate_and_resuming_restores_play():
    match = go("e5 pass pass")
    with refused("two_passes"):
        match.apply("move", actor="bob", move="a1")
    with refused("dead_stones"):
        match.apply("accept_count", actor="bob")
    match.apply("propose_count", actor="ann")
    with refused("in_turn"):
        match.apply("accept_count", actor="ann")
    match.apply("propose_count", actor="bob", dead=["e5"])
    match.apply("resume", actor="ann")

    summary = match.summary()
    assert (summary["turn"], summary["dead"], summary["stones"]) == (1, [], [1, 0])
    assert play(match, "pass").summary()["phase"] == "play"


def test_an_officials_list_binds_both():
    match = go("e5 a1 pass pass")
    match.apply("official_count", dead=["a1"])
    assert (ending(match), match.summary()["score"]) == ((["ann"], "count"), [81, 7.5])


@pytest.mark.parametrize(
    "position", [{"black": ["a1"], "white": ["a1"]}, {"black": ["a1"], "white": ["a2", "b1"]}]
)
def test_positions_that_cannot_be_set_up(position):
    with refused("start_position"):
        start("go", **position)


@pytest.mark.parametrize(
    "changes",
    [
        {"board": "bw.......w" + "." * 71},
        {"ko": 40},
        {"started": False},
        {"phase": "handicap"},
        {"phase": "counted"},
        {"phase": "counted", "marks": {"proposer": 0, "dead": [99], "seki": []}},
    ],
)
def test_impossible_states(changes):
    assert_impossible(with_data(go("e5"), **changes))


def test_the_size_bounds_the_board():
    assert len(moves_of(Match("go", ["ann", "bob"], {"size": 19}))) == 362
