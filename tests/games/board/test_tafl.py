import pytest

from tests.games.board.playing import board_with, ending, moves_of, play, resumed, start
from tests.support import assert_impossible, refused, with_data


def brandubh(attackers, defenders, king, turn=0, **options):
    return resumed("brandubh", options, board=board_with(7, a=attackers, d=defenders, k=king), turn=turn)


def copenhagen(attackers, defenders, king, turn=0):
    board = board_with(11, a=attackers, d=defenders, k=king)
    return resumed("brandubh", {"rules": "copenhagen"}, board=board, turn=turn)


@pytest.mark.parametrize(
    ("move", "law"),
    [
        ("d1-a1", "kings_squares"),
        ("d1-c2", "rook_move"),
        ("d2-d4", "rook_move"),
        ("d3-c3", "rook_move"),
        ("d1", "notation"),
    ],
)
def test_refusals(move, law):
    with refused(law):
        start("brandubh", move)


def test_the_empty_throne_is_crossed_by_all_and_entered_by_the_king():
    assert {"d2-d4", "d2-d5"} & moves_of(brandubh("d2", "", "b4")) == {"d2-d5"}
    assert "b4-d4" in moves_of(brandubh("d2", "", "b4", 1))
    assert "b4-d4" not in moves_of(brandubh("d2", "", "b4", 1, throne_reentry=False))


@pytest.mark.parametrize(
    ("position", "move", "pieces"),
    [
        pytest.param(("c1 a3 e3 c5", "b3 d3 c4", "f6"), "c1-c3", [4, 1], id="three at once"),
        pytest.param(("c2", "b1", "f6"), "c2-c1", [1, 1], id="against a corner"),
        pytest.param(("c2", "d3", "f6"), "c2-d2", [1, 1], id="against the empty throne"),
        pytest.param(("c2", "d3", "d4"), "c2-d2", [1, 2], id="not against the king's throne"),
        pytest.param(("c2", "d1", "f6"), "c2-d2", [1, 2], id="not against the edge"),
        pytest.param(("c2", "b3 d3", "f6"), "c2-c3", [1, 3], id="safe between two enemies"),
        pytest.param(("d3 g6", "c2", "d4", 1), "c2-d2", [1, 2], id="the king is armed"),
    ],
)
def test_captures(position, move, pieces):
    assert play(brandubh(*position), move).summary()["pieces"] == pieces


@pytest.mark.parametrize(
    ("attackers", "king", "move", "falls"),
    [
        ("c4 e4 d5 d1", "d4", "d1-d3", True),
        ("c4 d5 d1", "d4", "d1-d3", False),
        ("c3 e3 d1", "d3", "d1-d2", True),
        ("c3 e1", "d3", "e1-e3", False),
        ("a2 c1", "b2", "c1-c2", True),
        ("c2", "b1", "c2-c1", True),
        ("a2 c2 b5", "b2", "b5-b3", False),
    ],
)
def test_when_the_king_falls(attackers, king, move, falls):
    assert ending(play(brandubh(attackers, "", king), move)) == ((["ann"], "king_capture") if falls else None)


def test_the_king_escapes_to_a_corner_and_a_side_that_cannot_move_loses():
    assert ending(play(brandubh("d2", "", "a4", 1), "a4-a7")) == (["bob"], "escape")
    assert ending(brandubh("", "", "a4")) == (["bob"], "no_move")


def test_repetition():
    shuffle = "d1-c1 d5-c5 c1-d1 c5-d5 " * 2
    assert ending(start("brandubh", shuffle)) == ([], "repetition")
    assert ending(start("brandubh", shuffle, {"repetition": "defenders_lose"})) == (["ann"], "repetition")
    match = start("brandubh", "d1-c1 f8-f9 c1-d1 f9-f8 " * 2, {"rules": "copenhagen"})
    assert ending(match) == (["ann"], "repetition")


@pytest.mark.parametrize(
    ("attackers", "king", "move", "falls"),
    [
        ("b3 d3 c4 c1", "c3", "c1-c2", True),
        ("e5 g5 f1", "f5", "f1-f4", True),
        ("d1 f1 e4", "e1", "e4-e2", False),
    ],
)
def test_the_copenhagen_king_needs_four_sides(attackers, king, move, falls):
    assert ending(play(copenhagen(attackers, "j10", king), move)) == (
        (["ann"], "king_capture") if falls else None
    )


@pytest.mark.parametrize(
    ("attackers", "defenders", "king", "left"),
    [
        ("c1 d2 e2 f4", "d1 e1 j10", "h8", 2),
        ("c1 d2 e2 f4", "d1 j10", "e1", 2),
        ("c1 d2 f4", "d1 e1 j10", "h8", 4),
        ("d2 e2 f4", "d1 e1 j10", "h8", 4),
        ("b2 c2 d2 e2 f4", "b1 c1 d1 e1", "h8", 1),
    ],
)
def test_shieldwalls(attackers, defenders, king, left):
    assert play(copenhagen(attackers, defenders, king), "f4-f1").summary()["pieces"][1] == left


def test_encirclement_must_hold_every_defender():
    ring = "b3 c4 d4 e3 c2 d1"
    assert ending(play(copenhagen(ring, "", "c3"), "d1-d2")) == (["ann"], "encirclement")
    assert ending(play(copenhagen(ring, "h8", "c3"), "d1-d2")) is None


def test_an_edge_fort_must_be_unbreakable():
    assert ending(play(copenhagen("j9 b9", "d1 e2 f2 g4", "e1", 1), "g4-g1")) == (["bob"], "edge_fort")
    assert ending(copenhagen("j9 b9", "d1 e2 f1", "e1")) is None
    assert ending(copenhagen("j9 b9", "d1 d2 e3 f2 f1", "e1")) is None


@pytest.mark.parametrize("pieces", [{"k": "b2 b3"}, {"k": "b2", "a": "d4"}, {"a": "b2"}])
def test_impossible_states(pieces):
    assert_impossible(with_data(start("brandubh"), board=board_with(7, **pieces)))
