import pytest

from ruleatlas.games.board.fanorona.board import GRID
from tests.games.board.playing import ending, moves_of, play, resumed, start
from tests.support import assert_impossible, refused, with_data


def position(white, black, turn=0, **options):
    owners = dict.fromkeys(white.split(), "w") | dict.fromkeys(black.split(), "b")
    return resumed(
        "fanorona", options, board="".join(owners.get(name, ".") for name in GRID.names), turn=turn
    )


def test_the_five_openings():
    taken = {
        move: 22 - start("fanorona", move).summary()["stones"][1] for move in moves_of(start("fanorona"))
    }
    assert taken == {"d2-e3A": 2, "e2-e3A": 2, "f2-e3A": 2, "d3-e3A": 1, "d3-e3W": 1}


def test_the_way_of_capture_is_needed_only_when_there_are_two():
    assert start("fanorona", "e2-e3").summary()["stones"] == [22, 20]
    assert start("fanorona", "d3-e3w").summary()["board"][2] == "bw..wbwbw"
    with refused("capture", "MISSING_INFORMATION"):
        start("fanorona", "d3-e3")
    with refused("capture"):
        start("fanorona", "e2-e3W")


def test_a_gap_or_a_friend_ends_the_line():
    assert play(position("a1", "c1 d1 f1"), "a1-b1").summary()["stones"] == [1, 1]
    assert play(position("a1 d1", "c1 e1"), "a1-b1").summary()["stones"] == [2, 1]


def test_a_relay_may_stop_and_may_reuse_a_direction_later():
    match = position("a1", "c1 b3 d2")
    assert moves_of(match) == {"a1-b1A", "a1-b1A-b2A", "a1-b1A-b2A-c2A"}
    assert ending(play(match, "a1-b1-b2-c2")) == (["ann"], "no_move")


@pytest.mark.parametrize(
    ("black", "move", "law"),
    [
        ("e1 i5", "c1-c2", "compulsory_capture"),
        ("b1 f1", "c1-d1W-e1A", "relay"),
        ("b1 e1", "c1-d1A-c1A", "relay"),
        ("e1 i5", "c1-d1-d2", "relay"),
        ("c4 i5", "c1-c2-c3", "relay"),
        ("d1 i5", "c1-d1", "step"),
        ("e1 i5", "c1-d1-e2", "step"),
        ("e1 i5", "e1-f1", "step"),
        ("e1 i5", "c1", "notation"),
    ],
)
def test_refusals(black, move, law):
    with refused(law):
        play(position("c1", black), move)


def test_draws():
    shuffle = "a1-a2 i5-i4 a2-a1 i4-i5 "
    assert ending(play(position("a1", "i5"), shuffle * 2)) == ([], "repetition")
    assert ending(play(position("a1", "i5", quiet_limit=2), shuffle)) == ([], "quiet_moves")


def test_in_the_vela_white_takes_one_stone_and_black_none():
    match = start("fanorona", "e2-e3", {"vela": True})
    assert match.summary()["stones"] == [22, 21]
    assert not any(move.endswith(("A", "W")) for move in moves_of(match))
    with refused("vela"):
        play(match, "e5-e4A")
    assert play(match, "e5-e4").summary()["stones"] == [22, 21]


def test_in_the_vela_black_must_leave_a_capture_until_five_stones_remain():
    assert ending(play(position("a1", "d5 e5 f5 g5 h5 i5", 1, vela=True), "i5-i4")) == (["ann"], "vela")
    assert ending(play(position("a1", "e5 f5 g5 h5 i5", 1, vela=True), "i5-i4")) is None


@pytest.mark.parametrize("board", ["w" * 23 + "b" * 22, "w" + "." * 44])
def test_impossible_states(board):
    assert_impossible(with_data(start("fanorona"), board=board))
