import pytest

from tests.games.board.playing import ending, moves_of, play, start, with_position
from tests.support import assert_impossible, listed, offered, refused, with_data

SHUFFLE = "b1c3 b10c8 c3b1 c8b10 "
CHASED = "4k4/R8/9/9/9/9/9/9/9/3K5 w"
CHECKS = "a9a10 e10e9 a10a9 e9e10 "
FIVE_SOLDIERS = "4k4/9/2P6/2P3P2/2P3P2/9/9/9/9/3K5 w"


def xiangqi(moves="", fen=None, **options):
    return start("xiangqi", moves, options, fen=fen)


@pytest.mark.parametrize(
    ("fen", "moves", "law"),
    [
        (None, "a7a6", "own_piece"),
        (None, "车二进一", "own_piece"),
        (None, "前炮平五", "own_piece"),
        (None, "e1d2", "general_move"),
        (CHASED, "d1c1", "general_move"),
        (None, "d1c2", "advisor_move"),
        ("4k4/9/9/9/9/2B6/9/9/9/3K5 w", "c5e7", "elephant_move"),
        ("4k4/9/9/9/9/9/9/9/1R7/2BK5 w", "c1a3", "clear_path"),
        (None, "b1d2", "clear_path"),
        (None, "b1b2", "horse_move"),
        (None, "馬二進五", "horse_move"),
        (None, "a1b2", "chariot_move"),
        (None, "車一退一", "chariot_move"),
        (None, "a1a5", "clear_path"),
        (None, "a1a4", "capture"),
        (None, "b3b8", "cannon_move"),
        (None, "b3b9", "cannon_move"),
        (None, "b3e3 a7a6 e3e10", "cannon_move"),
        (None, "a4b4", "soldier_move"),
        (FIVE_SOLDIERS, "c6c5", "soldier_move"),
        (CHASED, "d1e1", "facing_generals"),
        ("4k4/9/9/9/9/4N4/9/9/9/4K4 w", "e5d7", "facing_generals"),
        ("3k5/4c4/9/9/9/R8/9/9/9/4K4 w", "a5e5", "general_safety"),
        (None, "Nf3", "notation"),
        (None, "炮平五", "notation"),
        (FIVE_SOLDIERS, "兵三平二", "notation"),
    ],
)
def test_an_illegal_move_cites_its_law(fen, moves, law):
    with refused(law):
        xiangqi(moves, fen)


def test_the_opening_cannon_may_take_the_horse():
    assert xiangqi("b3b10").summary()["fen"].startswith("rCbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/")


def test_a_piece_gives_check_by_becoming_a_screen():
    assert xiangqi("d6e6", "4k4/9/9/9/3P5/9/9/4C4/9/3K5 w").summary()["check"]


def test_a_horses_check_is_blocked_at_its_first_point():
    assert moves_of(xiangqi(fen="3k5/9/9/9/9/9/9/5n3/R8/4K4 w"), "a2") == {"a2f2"}


def test_a_soldier_on_the_last_rank_goes_sideways():
    assert moves_of(xiangqi(fen="1P2k4/9/9/9/9/9/9/9/9/3K5 w"), "b10") == {"b10a10", "b10c10"}


@pytest.mark.parametrize(
    ("fen", "written", "by_points"),
    [
        (None, "炮二平五 馬８進７ 傌二进三 象3进5 仕四進五 卒７進１", "h3e3 h10g8 h1g3 c10e8 f1e2 g7g6"),
        (None, "C2=5 h8+7 R1+2 E3+5 R1-1 c2.4", "h3e3 h10g8 i1i3 c10e8 i3i2 b8d8"),
        (FIVE_SOLDIERS, "前七平八", "c8b8"),
        (FIVE_SOLDIERS, "中兵平八", "c7b7"),
        (FIVE_SOLDIERS, "後兵三平二", "g6h6"),
        (FIVE_SOLDIERS, "一兵進一", "g7g8"),
        (FIVE_SOLDIERS, "五兵平八", "c6b6"),
        ("4k4/r8/9/r8/9/9/9/9/9/3K5 b", "前車平２", "a7b7"),
        ("4k4/r8/9/r8/9/9/9/9/9/3K5 b", "R-=2", "a9b9"),
        ("4k4/9/9/9/9/2B6/9/9/9/2BK5 w", "相七退五", "c5e3"),
    ],
)
def test_chinese_and_wxf_notation(fen, written, by_points):
    assert xiangqi(written, fen).state == xiangqi(by_points, fen).state


def test_having_no_move_loses_in_check_or_not():
    assert ending(xiangqi("b1b10", "4k4/R8/9/9/9/9/9/9/9/1R1K5 w")) == (["ann"], "checkmate")
    assert ending(xiangqi("a8a9", "3k5/9/R8/9/9/9/9/9/9/4K4 w")) == (["ann"], "stalemate")


def test_a_third_occurrence_waits_for_a_ruling():
    match = xiangqi(CHECKS * 2, CHASED)
    assert match.outcome()["status"] == "awaiting_adjudication"
    assert match.summary()["perpetual_check"] == [True, False]
    assert len(listed(match, "ruling")) == 4
    assert "move" not in offered(match)
    with refused("in_turn"):
        play(match, "a9a8")


@pytest.mark.parametrize(
    ("ruling", "winners"), [({"decision": "loss", "player": 0}, ["bob"]), ({"decision": "draw"}, [])]
)
def test_a_ruling_may_end_the_game(ruling, winners):
    match = xiangqi(SHUFFLE * 2)
    match.apply("ruling", **ruling)
    assert ending(match) == (winners, "repetition")


def test_after_play_on_the_next_recurrence_asks_again():
    match = xiangqi(SHUFFLE * 2)
    match.apply("ruling", decision="play_on")
    assert ending(match) is None
    assert play(match, "b1c3").outcome()["status"] == "awaiting_adjudication"


def test_a_ruling_must_be_due_and_make_sense():
    with refused("repetition"):
        xiangqi(SHUFFLE).apply("ruling", decision="draw")
    with refused("repetition"):
        xiangqi(SHUFFLE * 2).apply("ruling", decision="loss")


def test_automatic_rulings():
    assert ending(xiangqi(CHECKS * 2, CHASED, repetition="automatic")) == (["bob"], "perpetual_check")
    assert ending(xiangqi(SHUFFLE * 2, repetition="automatic")) == ([], "repetition")


def test_only_a_capture_restarts_the_quiet_limit():
    assert ending(xiangqi("a4a5 a7a6 c4c5 c7c6", quiet_limit=2)) == ([], "quiet_moves")
    assert ending(xiangqi("a4a5 a7a6 a5a6 c7c6", quiet_limit=2)) is None


@pytest.mark.parametrize(
    ("fen", "saying"),
    [
        ("4k4/9/9/9/9/9/9/9/3A5/3K5 w", "advisor can never reach d2"),
        ("4k4/9/9/9/9/4B4/9/9/9/3K5 w", "elephant can never reach e5"),
        ("4k4/9/9/1p7/9/9/9/9/9/3K5 w", "soldier can never reach b7"),
        ("4k4/9/9/9/9/9/9/9/9/2K6 w", "general can never reach c1"),
        ("4k4/9/9/9/9/9/9/9/9/RRRK5 w", "3 chariots"),
        ("9/9/9/9/9/9/9/9/9/3K5 w", "no general"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "exposed"),
        ("R3k4/9/9/9/9/9/9/9/9/3K5 w", "exposed"),
    ],
)
def test_an_impossible_start_is_refused(fen, saying):
    with refused("start_position", saying=saying):
        xiangqi(fen=fen)


def test_fen_may_use_the_english_letters():
    match = xiangqi(fen="rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r")
    assert match.summary() == xiangqi().summary()


def test_states_that_cannot_be():
    assert_impossible(with_data(xiangqi(), ruling={"decision": "draw", "loser": None}), "ruling")
    assert_impossible(with_position(xiangqi("b1c3"), quiet_plies=0), "ledger")
