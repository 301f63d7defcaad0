import pytest

from ruleatlas import Match, RuleError
from ruleatlas.games.board.chinese_checkers.star import NAMES
from tests.games.board.playing import ending, moves_of, play, resumed, start
from tests.support import assert_impossible, places, refused, with_data

GAME = "chinese_checkers"
TOP, BOTTOM = "a1 b1 b2 c1 c2 c3 d1 d2 d3 d4", "n1 n2 n3 n4 o1 o2 o3 p1 p2 q1"
LEFT, RIGHT = "e1 e2 e3 e4 f1 f2 f3 g1 g2 h1", "j10 k10 k11 l10 l11 l12 m10 m11 m12 m13"


def marbles(*holes):
    owners = {name: str(seat) for seat, names in enumerate(holes) for name in names.split()}
    return "".join(owners.get(name, ".") for name in NAMES)


def table(players, **options):
    return Match(GAME, list("abcdef")[:players], options)


def nearly_home(match, seat, target, last, beside):
    """The match with a seat to move, and its last marble beside its target."""
    data = match.state["data"]
    board = dict(zip(NAMES, data["board"].replace(str(seat), "."), strict=True))
    middle = iter(name for name in NAMES if name[0] in "hij" and 2 < int(name[1:]) < 8 and board[name] == ".")
    for name in target.split():
        if board[name] != ".":
            board[next(middle)] = board[name]
        board[name] = str(seat)
    board[last], board[beside] = ".", str(seat)
    return Match.from_state(with_data(match, board="".join(board.values()), turn=seat))


def test_the_first_player_has_eight_steps_and_six_hops():
    moves = moves_of(start(GAME))
    assert (len(moves), len([move for move in moves if move.startswith("d")])) == (14, 8)


@pytest.mark.parametrize(
    ("move", "law"),
    [
        ("d1", "notation"),
        ("d1-z1", "notation"),
        ("n1-m5", "own_marble"),
        ("c1-d1", "step_or_hop"),
        ("d1-e5-f5", "step_or_hop"),
        ("c1-e5-f5", "step_or_hop"),
        ("c1-e5-c1", "no_return"),
        ("pass", "pass"),
    ],
)
def test_refusals(move, law):
    with refused(law):
        start(GAME, move)


def test_a_chain_may_bend_over_any_colour_and_stop_anywhere():
    match = resumed(GAME, board=marbles(TOP, BOTTOM.replace("q1", "e6")))
    assert {"c1-e5", "c1-e7"} <= moves_of(match)
    assert play(match, "c1-e5-e7").summary()["board"][4] == ".....10......"


def test_long_jumps_are_symmetrical_and_need_a_clear_way():
    own = TOP.replace("a1", "i1")
    board = marbles(own, BOTTOM.replace("q1", "i4"))
    assert "i1-i7" in moves_of(resumed(GAME, {"long_jumps": True}, board=board))
    assert "i1-i7" not in moves_of(resumed(GAME, board=board))
    board = marbles(own, BOTTOM.replace("q1", "i4").replace("p1", "i6"))
    assert "i1-i7" not in moves_of(resumed(GAME, {"long_jumps": True}, board=board))


def test_a_marble_stays_in_its_target_and_the_last_one_wins():
    match = nearly_home(start(GAME), 0, BOTTOM, "n1", "m5")
    with refused("stay_home"):
        play(match, "n4-m9")
    assert ending(play(match, "m5-n1")) == (["ann"], "finish")


@pytest.mark.parametrize(("blocking_rule", "end"), [(True, (["ann"], "finish")), (False, None)])
def test_a_target_can_be_filled_by_the_opponents_move(blocking_rule, end):
    board = marbles(TOP.replace("a1", "n4"), BOTTOM.replace("n1", "m5").replace("n4", "i5"))
    assert ending(play(resumed(GAME, {"blocking_rule": blocking_rule}, board=board, turn=1), "m5-n1")) == end


def test_the_field_plays_on_for_places():
    match = play(nearly_home(table(3), 0, BOTTOM, "n1", "m5"), "m5-n1")
    assert (ending(match), match.summary()["turn"]) == (None, 1)
    with refused("resignation"):
        match.apply("resign", actor="a")
    with refused("award"):
        match.apply("award", winner=1)
    match.apply("resign", actor="b")
    assert places(match) == {"a": 1, "c": 2, "b": 3}


def test_partners_win_when_both_are_home():
    match = play(nearly_home(table(4, teams=True), 0, BOTTOM, "n1", "m5"), "m5-n1")
    assert ending(match) is None
    assert ending(play(nearly_home(match, 2, TOP, "d1", "e5"), "e5-d1")) == (["a", "c"], "finish")


def test_those_who_leave_are_placed_last_and_their_marbles_go():
    match = table(4)
    match.apply("forfeit", player=0, reason="time")
    assert ("0" in "".join(match.summary()["board"]), match.summary()["turn"]) == (False, 1)
    with refused("award"):
        match.apply("award", winner=0)
    match.apply("award", winner=2)
    assert places(match) == {"c": 1, "b": 2, "d": 2, "a": 4}


def test_endings_for_two():
    for action, params, end in (
        ("forfeit", {"player": 0}, (["bob"], "forfeit")),
        ("resign", {"actor": "bob"}, (["ann"], "resignation")),
        ("award", {"winner": None}, ([], "award")),
    ):
        match = start(GAME)
        match.apply(action, **params)
        assert ending(match) == end


def test_fifteen_marbles_and_who_may_play():
    assert table(2, marbles=15).summary()["board"][4] == "....00000...."
    for players, options in (
        (5, {}),
        (3, {"marbles": 15}),
        (2, {"teams": True}),
        (4, {"teams": True, "marbles": 15}),
    ):
        with pytest.raises(RuleError):
            table(players, **options)


@pytest.mark.parametrize(
    "changes",
    [
        {"board": marbles(TOP, LEFT + " i5")},
        {"board": marbles(BOTTOM, RIGHT)},
        {"finished": [0]},
        {"finished": [0, 0]},
        {"departures": [{"player": 0, "reason": "time"}] * 2},
    ],
)
def test_impossible_states(changes):
    assert_impossible(with_data(start(GAME), **changes))
