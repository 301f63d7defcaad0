from random import Random

import pytest

from ruleatlas import Match
from tests.games.board.playing import ending, moves_of, play, start
from tests.support import assert_impossible, offered, refused, with_data

KINGS = "B:WK32:BK1"
SHUFFLE = "1-5 32-28 5-1 28-32 "
TWO_WAYS = "B:W6,7,14,15:B2"


def english(moves="", fen=None, **options):
    return start("english_draughts", moves, options, fen=fen)


def international(moves="", fen=None):
    return english(moves, fen, rules="international")


@pytest.mark.parametrize(
    ("fen", "moves", "law"),
    [
        (None, "22-18", "own_piece"),
        (None, "9-15", "man_move"),
        (None, "5-9", "man_move"),
        (None, "9-13 22-18 13-9", "man_move"),
        (KINGS, "1-10", "king_move"),
        (None, "9x18", "jump"),
        ("B:W10:B14", "14x7", "jump"),
        (None, "11-15 22-18 9-13", "compulsory_capture"),
        (None, "11-15 22-18 15-19", "compulsory_capture"),
        (None, "11-15 22-18 15x24", "jump"),
        (TWO_WAYS, "2x9", "complete_capture"),
        (TWO_WAYS, "2x18", "notation"),
        ("B:W26,27:B22", "22x31x24", "crowning"),
        (None, "11-33", "notation"),
        (None, "e2e4", "notation"),
    ],
)
def test_an_illegal_move_cites_its_law(fen, moves, law):
    with refused(law):
        english(moves, fen)


def test_crowning_ends_the_move():
    match = english(fen="B:W26,27:B22")
    assert moves_of(match) == {"22x31"}
    assert play(match, "22x31").summary()["fen"] == "W:W27:BK31"


def test_two_paths_with_the_same_ends_are_different_moves():
    assert moves_of(english(fen=TWO_WAYS)) == {"2x9x18", "2x11x18"}
    assert english("2x9x18", TWO_WAYS).summary()["fen"] == "W:W7,15:B18"


def test_a_king_may_come_back_to_its_square_but_jumps_nothing_twice():
    assert moves_of(english(fen="B:W6,7,14,15:BK2")) == {"2x9x18x11x2", "2x11x18x9x2"}


def test_any_complete_capture_may_be_chosen_and_men_take_kings():
    assert moves_of(english(fen="B:WK6,7,15:B2")) == {"2x9", "2x11x18"}


@pytest.mark.parametrize("written", ["2x11x18", "2x18", "2-18", "2:11:18"])
def test_a_jump_may_be_given_by_its_ends(written):
    summary = english(written, "B:WK6,7,15:B2").summary()
    assert (summary["pieces"], summary["kings"]) == ([1, 1], [0, 1])


def test_a_plain_move_may_be_printed_with_an_x():
    assert english("10x14").state == english("10-14").state


@pytest.mark.parametrize(("fen", "moves"), [("B:W6:B2", "2x9"), ("B:W5:B1,K14", "14-9")])
def test_a_player_without_a_piece_or_a_move_loses(fen, moves):
    assert ending(english(moves, fen)) == (["ann"], "no_move")


def test_a_third_occurrence_draws():
    assert ending(english(SHUFFLE, KINGS)) is None
    assert ending(english(SHUFFLE * 2, KINGS)) == ([], "repetition")


def test_a_draw_may_have_to_be_claimed():
    match = english(SHUFFLE, KINGS, draw_claims="claim")
    with refused("draw_claim"):
        match.apply("claim_draw")
    assert ending(play(match, SHUFFLE)) is None
    assert "claim_draw" not in offered(match, "bob")
    match.apply("claim_draw")
    assert ending(match) == ([], "repetition")


def wander(match, kings):
    """Move kings at random, neither repeating nor offering a capture, and count the plies to the end."""
    rng, plies = Random(1), 0
    while not match.is_over:
        origins = [
            item[1:] for item in match.summary()["fen"].replace(":W", ",").replace(":B", ",").split(",")
        ]
        move = rng.choice(sorted(each for each in moves_of(match) if each.split("-")[0] in origins))
        trial = play(Match.from_state(match.state), move)
        quiet = sum(trial.summary()["kings"]) == kings and trial.summary()["quiet_plies"] > plies
        if quiet and trial.summary()["occurrences"] < 3 and not any("x" in each for each in moves_of(trial)):
            match, plies = trial, plies + 1
    return plies, ending(match)


@pytest.mark.parametrize(
    ("rules", "fen", "plies", "law"),
    [
        ("english", "B:WK31,K32:BK1,K2", 80, "quiet_moves"),
        ("international", "W:WK47,K48:BK2,K3", 50, "quiet_moves"),
        ("international", "W:WK47,K48,50:BK2", 32, "lone_king"),
        ("international", "W:WK47,50:BK2", 10, "lone_king"),
        ("international", "W:WK47:BK2", 10, "lone_king"),
        ("international", "W:WK47,K48,K49,50:BK2", 50, "quiet_moves"),
    ],
)
def test_the_counts_of_moves(rules, fen, plies, law):
    assert wander(english(fen=fen, rules=rules), fen.count("K")) == (plies, ([], law))


def test_a_mans_move_restarts_the_quiet_count_but_not_that_against_a_lone_king():
    match = international("47-41 2-7 50-44", "W:WK47,50:BK2")
    assert (match.summary()["quiet_plies"], match.state["data"]["lone_king_plies"]) == (0, 3)


def test_white_begins_the_international_game():
    assert international("32-28").summary()["fen"].startswith("B:W28,31,33,")


def test_international_men_jump_backward():
    assert moves_of(international(fen="W:W28:B33")) == {"28x39"}


def test_a_flying_king_lands_anywhere_beyond():
    assert moves_of(international(fen="W:WK46:B23")) == {"46x19", "46x14", "46x10", "46x5"}


def test_the_longest_capture_is_compulsory_and_a_king_counts_as_one():
    fen = "W:W32:BK27,28,19"
    assert moves_of(international(fen=fen)) == {"32x23x14"}
    with refused("majority_capture"):
        international("32x21", fen)


def test_victims_stay_in_the_way_until_the_turn_ends():
    # Having taken 28, the king may not turn back over it to take 37.
    assert moves_of(international(fen="W:WK32:B28,37,41")) == {f"32x{end}" for end in (23, 19, 14, 10, 5)}


def test_a_man_that_only_passes_the_far_row_is_not_crowned():
    assert international("13x2x11", "W:W13:B7,8,45").summary()["fen"] == "B:W11:B45"


@pytest.mark.parametrize(
    ("fen", "saying"),
    [
        ("B:W20-32:B1", "more than 12"),
        ("B:W1:B9", "uncrowned"),
        ("B:W9:B9", "twice"),
        ("B:W33:B9", "1 to 32"),
        ("B:W:B9", "no piece"),
        ("checkers", "side to move"),
    ],
)
def test_an_impossible_start_is_refused(fen, saying):
    with refused("start_position", saying=saying):
        english(fen=fen)


def test_a_position_may_use_ranges_and_end_with_a_full_stop():
    assert english(fen="b: B1-12 : W21-32.").summary() == english().summary()


def test_states_that_cannot_be():
    assert_impossible(with_data(english(), board="." * 50), "32 squares")
    assert_impossible(with_data(english(), lone_king_plies=1), "lone king")
    assert_impossible(with_data(english(), claimed=True))
