import pytest

from ruleatlas.games.board.morris.board import board_for
from tests.games.board.playing import board_with, ending, moves_of, play, resumed, start
from tests.support import assert_impossible, refused, with_data

GAME = "nine_mens_morris"


def men(white, black, size=9):
    placed = board_with(7, w=white, b=black)
    return "".join(
        blank if man == "." else man for man, blank in zip(placed, board_for(size).blank, strict=True)
    )


def position(white, black, in_hand=(0, 0), **options):
    return resumed(GAME, options, board=men(white, black, options.get("men", 9)), in_hand=list(in_hand))


@pytest.mark.parametrize(("size", "shape"), [(9, (24, 32, 16)), (12, (24, 40, 20)), (6, (16, 20, 8))])
def test_points_links_and_mills(size, shape):
    board = board_for(size)
    assert (len(board.links), sum(map(len, board.links.values())) // 2, len(board.mills)) == shape


def test_a_mill_made_in_placing_removes_a_man():
    match = start(GAME, "a1 b2 d1 b4")
    assert moves_of(match, "g1") == {"g1xb2", "g1xb4"}
    assert play(match, "g1xb2").summary()["on_board"] == [3, 1]


@pytest.mark.parametrize(
    ("move", "law"),
    [
        ("g1", "mill"),
        ("g4xb2", "mill"),
        ("g1xa1", "mill"),
        ("b2", "placing"),
        ("a1-a4", "placing"),
        ("d4", "notation"),
        ("mill", "notation"),
    ],
)
def test_refusals_in_placing(move, law):
    with refused(law):
        start(GAME, f"a1 b2 d1 b4 {move}")


@pytest.mark.parametrize("move", ["a7", "a1-a7", "b2-d2", "a1-d1"])
def test_refusals_in_moving(move):
    with refused("sliding"):
        play(position("a1 d1 g4 c5", "b2 b4 b6 f6"), move)


def test_a_man_in_a_mill_is_safe_while_another_is_not():
    assert moves_of(position("a1 d1 g4 c5", "b2 b4 b6 f6"), "g4-g1") == {"g4-g1xf6"}
    with refused("protected"):
        play(position("a1 d1 g4 c5", "b2 b4 b6 f6"), "g4-g1xb2")
    assert ending(play(position("a1 d1 g4 c5", "b2 b4 b6"), "g4-g1xb2")) == (["ann"], "two_men")


def test_a_mill_earns_again_only_when_closed_again():
    match = play(position("a1 d1 g1 c5", "b2 b4 f6 e3"), "c5-c4 f6-f4 g1-g4 f4-f6 g4-g1xe3")
    assert match.summary()["on_board"] == [4, 3]


def test_two_mills_at_once():
    white, black = "a1 d1 g4 g7", "b2 b4 f6"
    assert len(moves_of(position(white, black, (2, 2)), "g1")) == 3
    match = position(white, black, (2, 2), double_mill=2)
    assert len(moves_of(match, "g1")) == 3
    assert play(match, "g1xb2xf6").summary()["on_board"] == [5, 1]


def test_who_may_fly():
    white, black = "a1 d1 g7", "b2 b4 f6 f2"
    assert "a1-a7" in moves_of(position(white, black))
    for match in (
        position(white, black, flying=False),
        position(white, black, men=6),
        position(white, black, (1, 1)),
    ):
        assert "a1-a7" not in moves_of(match)


def test_a_blocked_player_loses():
    assert ending(position("a1 g1 a7 g7", "d1 a4 g4 d7")) == (["bob"], "no_move")


def test_twelve_men_draw_on_a_full_board():
    points = list(board_for(12).index)
    assert ending(position(" ".join(points[:12]), " ".join(points[12:]), men=12)) == ([], "board_full")


def test_draws_by_repetition_and_by_the_count():
    match = play(position("a1 c5 g7 e3", "b2 f6 c3 e5"), "a1-a4 b2-b4 a4-a1 b4-b2 " * 2)
    assert ending(match) == ([], "repetition")
    match = resumed(
        GAME, board=men("a1 c5 g7 e3", "b2 f6 c3 e5"), in_hand=[0, 0], ledger=("0" * 16 + " ") * 99
    )
    assert ending(match) is None
    assert ending(play(match, "a1-a4")) == ([], "quiet_moves")


@pytest.mark.parametrize(
    "changes", [{"board": "." * 49}, {"in_hand": [10, 10]}, {"in_hand": [9, 8]}, {"in_hand": [0, 0]}]
)
def test_impossible_states(changes):
    assert_impossible(with_data(start(GAME), **changes))
