import pytest

from tests.games.board.playing import ending, moves_of, play, start
from tests.support import assert_impossible, offered, refused, with_data

SHUFFLE = "a1a2 a10a9 a2a1 a9a10 "
ALMOST_FACING = "9/4k4/9/9/9/9/9/R8/3K5/9 w"


def janggi(moves="", fen=None, formations=("HEEH", "HEEH"), **options):
    match = start("janggi", "", options, fen=fen)
    for formation in () if fen else formations:
        match.apply("arrange", formation=formation)
    return play(match, moves)


def test_han_arranges_first_and_cho_moves_first():
    match = janggi(formations=())
    assert match.awaited() == ["bob"]
    with refused("formation", saying="Han"):
        play(match, "a7b7")
    with refused("formation"):
        match.apply("arrange", formation="HHEE")

    match.apply("arrange", formation="EHHE", actor="bob")
    match.apply("arrange", formation="HEHE", actor="ann")
    assert match.summary()["fen"].startswith(
        "rbna1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ANBR w"
    )
    with refused("formation"):
        match.apply("arrange", formation="HEHE")


def test_the_opening_position():
    match = janggi()
    assert len(moves_of(match) - {"pass"}) == 31
    assert "pass" in moves_of(match)
    assert not moves_of(match, "b3") | moves_of(match, "h3")
    assert match.summary()["points"] == [72, 73.5]


@pytest.mark.parametrize(
    ("fen", "moves", "law"),
    [
        (None, "a7a6", "own_piece"),
        (None, "e2e4", "general_move"),
        (ALMOST_FACING, "d2e3", "general_move"),
        (ALMOST_FACING, "d2c2", "general_move"),
        (None, "c1e3", "elephant_move"),
        (None, "c1e4", "capture"),
        ("9/4k4/9/9/9/9/9/1R7/3K5/B8 w", "a1c4", "clear_path"),
        (None, "b1d2", "clear_path"),
        (None, "b1b2", "horse_move"),
        (None, "a1b2", "chariot_move"),
        (None, "b3b5", "cannon_move"),
        (None, "b3b10", "cannon_move"),
        (None, "a4b4 pass b3b8", "cannon_move"),
        (None, "a4a3", "soldier_move"),
        (None, "a4b5", "soldier_move"),
        ("9/4k4/9/9/9/4r4/9/R8/3K5/9 w", "d2e2", "general_safety"),
        ("9/4k4/9/9/9/3r5/9/R8/3K5/9 w", "pass", "pass"),
        (ALMOST_FACING, "d2e2 pass", "pass"),
        (ALMOST_FACING, "d2e2 e9e10", "bikjang"),
        (None, "resign", "notation"),
    ],
)
def test_an_illegal_move_cites_its_law(fen, moves, law):
    with refused(law):
        janggi(moves, fen)


def test_the_palace_diagonals():
    assert {"d1e2", "d1f3"} <= moves_of(janggi(fen="5k3/9/9/9/9/9/9/9/9/3RK4 w"))
    assert "d1f3" in moves_of(janggi(fen="3k5/9/9/9/9/9/9/9/4K4/3C5 w"))
    assert "d1f3" not in moves_of(janggi(fen="3k5/9/9/9/9/9/9/9/9/3CK4 w"))
    assert moves_of(janggi(fen="5k3/9/3P5/9/9/9/9/9/9/4K4 w"), "d8") == {"d8c8", "d8e8", "d8d9", "d8e9"}


def test_checkmate():
    assert ending(janggi("b1b10", "4k4/R8/9/9/9/9/9/9/9/1R1K5 w")) == (["ann"], "checkmate")


def test_without_a_move_a_player_passes():
    match = janggi(fen="3k5/R8/9/9/9/9/9/9/4R4/5K3 b")
    assert (ending(match), moves_of(match)) == (None, {"pass"})


def test_two_passes_in_a_row_draw():
    assert ending(janggi("pass a7b7 pass")) is None
    assert ending(janggi("e2e2 pass")) == ([], "two_passes")


def test_bikjang_is_broken_or_accepted():
    match = janggi("d2e2", ALMOST_FACING)
    assert match.summary()["bikjang"]
    assert {move[2] for move in moves_of(match)} == {"d", "f"}
    match.apply("accept_bikjang")
    assert ending(match) == ([], "bikjang")


def test_bikjang_cannot_be_accepted_in_check():
    match = janggi("e7d7 pass", "4k4/9/9/4P4/9/9/9/9/9/3K5 w")
    assert "accept_bikjang" not in offered(match)
    with refused("bikjang", saying="in check"):
        janggi("e6d8", "4k4/9/9/9/4N4/9/9/9/4K4/9 w").apply("accept_bikjang")


def test_without_bikjang_facing_means_nothing():
    match = janggi("d2e2", ALMOST_FACING, bikjang=False)
    assert {"pass", "e9e10"} <= moves_of(match)
    assert "accept_bikjang" not in offered(match)


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ({"decision": "loss", "player": 1}, (["ann"], "repetition")),
        ({"decision": "draw"}, ([], "repetition")),
        ({"decision": "play_on"}, None),
    ],
)
def test_a_third_occurrence_waits_for_a_ruling(ruling, expected):
    match = janggi(SHUFFLE * 2)
    assert match.outcome()["status"] == "awaiting_adjudication"
    match.apply("ruling", **ruling)
    assert ending(match) == expected


def test_a_forbidden_repetition():
    match = janggi(SHUFFLE + "a1a2 a10a9 a2a1", repetition="forbidden")
    assert "a9a10" not in moves_of(match)
    with refused("repetition"):
        play(match, "a9a10")


def test_playing_for_points():
    passed = janggi("pass pass", scoring="points")
    assert ending(passed) == (["bob"], "points")
    assert [entry["score"] for entry in passed.outcome()["placements"]] == [735, 720]

    faced = janggi("d2e2", ALMOST_FACING, scoring="points")
    faced.apply("accept_bikjang")
    assert (ending(faced), faced.outcome()["reason"]) == ((["ann"], "points"), "bikjang")

    repeated = janggi(SHUFFLE * 2, scoring="points")
    repeated.apply("ruling", decision="draw")
    assert ending(repeated) == (["bob"], "points")


def test_states_that_cannot_be():
    assert_impossible(with_data(janggi(), arranging=True), "formations")
    assert_impossible(with_data(janggi(), passes=1), "pass")
    assert_impossible(with_data(janggi(), bikjang_accepted=True), "no bikjang")
    with refused("start_position", saying="soldier"):
        janggi(fen="9/4k4/9/9/9/9/9/P8/3K5/9 w")
