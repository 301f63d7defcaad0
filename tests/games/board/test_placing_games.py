"""Reversi, Gomoku and Hex."""

import pytest

from ruleatlas.games.board.bits import Bits
from ruleatlas.games.board.gomoku.lines import board_of
from ruleatlas.games.board.hex import HEXAGONAL
from tests.games.board.playing import board_with, drawn, ending, moves_of, play, resumed, start
from tests.support import assert_impossible, offered, refused, with_data

WIPE_OUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
BLACK_IS_STUCK = "d3 c3 b3 b2 f5 a3 a1 c1"


class TestReversi:
    def test_the_game_ends_with_empty_squares_which_go_to_the_winner(self):
        match = start("reversi", WIPE_OUT)
        assert (match.summary()["discs"], match.summary()["score"]) == ([13, 0], [64, 0])
        assert ending(match) == (["ann"], "disc_count")

    def test_playing_for_the_fewest(self):
        match = start("reversi", WIPE_OUT, {"goal": "fewest"})
        assert (ending(match)[0], match.summary()["score"]) == (["bob"], [13, 0])

    def test_a_draw_shares_the_empty_squares(self):
        match = resumed("reversi", {"size": 6}, board=drawn(".bbbbb wbbbbb wwbbwb wwwbwb wwwwbb wwwww."))
        assert (ending(match), match.summary()["score"]) == (([], "disc_count"), [18, 18])

    def test_a_pass_is_forced_and_otherwise_forbidden(self):
        match = start("reversi", BLACK_IS_STUCK)
        assert moves_of(match) == {"pass"}
        assert play(match, "pass").summary()["turn"] == 1
        with refused("pass"):
            play(match, "pass")

    @pytest.mark.parametrize(
        ("move", "law"), [("d4", "empty_square"), ("e3", "outflank"), ("j1", "notation")]
    )
    def test_refusals(self, move, law):
        with refused(law):
            start("reversi", move)

    @pytest.mark.parametrize(("size", "moves"), [(6, "c2 b3 e4 d5"), (10, "e4 d5 g6 f7")])
    def test_other_sizes(self, size, moves):
        assert moves_of(start("reversi", options={"size": size})) == set(moves.split())

    def test_the_free_opening_fills_the_centre_and_flips_nothing(self):
        with refused("centre"):
            start("reversi", "c3", {"opening": "free"})
        match = start("reversi", "d4 d5 e4", {"opening": "free"})
        assert moves_of(match) == {"e5"}
        assert moves_of(play(match, "e5")) == {"c6", "d6", "e6", "f6"}

    def test_impossible_states(self):
        match = start("reversi")
        assert_impossible(with_data(match, board="." * 64), "centre")
        assert_impossible(with_data(match, board="b" + match.state["data"]["board"][1:]), "cut off")
        assert_impossible(with_data(match, board="é" * 64))


def gomoku(rule, black, white="", stone="b"):
    """A position whose colours are evened out with stones that are far apart."""
    spare = [f"{file}{rank}" for rank in (15, 1) for file in "acegikmo"]
    lead = len(black.split()) - len(white.split()) - (stone == "w")
    white, black = " ".join([white, *spare[: max(lead, 0)]]), " ".join([black, *spare[: max(-lead, 0)]])
    return resumed("gomoku", {"rules": rule}, board=board_with(15, b=black, w=white), next_stone=stone)


class TestGomoku:
    def test_an_overline_under_each_rule(self):
        row = "c8 d8 e8 g8 h8"
        match = play(gomoku("freestyle", row), "f8")
        assert ending(match) == (["ann"], "five_in_a_row")
        assert match.summary()["winning_line"] == ["c8", "d8", "e8", "f8", "g8", "h8"]
        assert ending(play(gomoku("exact_five", row), "f8")) is None
        with refused("overline"):
            play(gomoku("renju", row), "f8")
        assert ending(play(gomoku("renju", "", row, "w"), "f8")) == (["bob"], "five_in_a_row")

    def test_the_board_holds_572_lines(self):
        board, lines = board_of(15), 0
        for start_point in range(225):
            for stride in (1, 14, 15, 16):
                points = range(start_point, start_point + 5 * stride, stride)
                lines += bool(board.five("".join(".b"[at in points] for at in range(225)), "b", True))
        assert lines == 572

    @pytest.mark.parametrize(
        ("black", "white", "law"),
        [
            ("f8 g8 h9 h10", "", "double_three"),
            ("e8 g8 h9 h11", "", "double_three"),
            ("e8 f8 g8 h9 h10 h11", "d8 h12", "double_four"),
            ("e8 g8 i8 k8", "", "double_four"),
            ("e8 f8 i8 k8 l8", "", "double_four"),
        ],
    )
    def test_what_renju_forbids(self, black, white, law):
        match = gomoku("renju", black, white)
        assert "h8" not in moves_of(match)
        with refused(law):
            play(match, "h8")

    @pytest.mark.parametrize(
        ("black", "white"),
        [
            pytest.param("e8 f8 g8 h9 h10", "", id="a four and a three"),
            pytest.param("f8 g8 h9 h10", "e8", id="a blocked three"),
            pytest.param("f8 g8 h9 h10", "d8 j8", id="no room for an open four"),
            pytest.param("f8 g8 h9 h10 c8 k8", "", id="a three that could only become an overline"),
            pytest.param("e8 g8 h9 h10 f5 f6 f7 f9 f10", "", id="the extension is forbidden"),
            pytest.param("e8 g8 h9 h10 f5 f6 f7 f9", "", id="the extension makes five"),
            pytest.param("d8 e8 f8 g8 h9 h10 i9 j10", "", id="five outranks a foul"),
        ],
    )
    def test_what_renju_allows(self, black, white):
        assert "h8" in moves_of(gomoku("renju", black, white))

    def test_only_renju_has_passes(self):
        with refused("pass"):
            start("gomoku", "pass")
        match = start("gomoku", "pass h8 pass", {"rules": "renju"})
        assert ending(match) is None
        assert ending(play(match, "pass")) == ([], "pass")

    def test_a_full_board_is_drawn_unless_its_last_stone_wins(self):
        board = "".join("bw"[(column // 2 + row) % 2] for row in range(9) for column in range(9))
        assert ending(play(resumed("gomoku", {"size": 9}, board="." + board[1:]), "a9")) == ([], "board_full")
        winning = ".bbbbwwww" + board[9:]
        assert ending(play(resumed("gomoku", {"size": 9}, board=winning), "a9"))[0] == ["ann"]

    def test_after_a_swap_the_result_follows_the_seat(self):
        match = start("gomoku", "a1 h8 a2", {"opening": "swap"})
        assert "move" not in offered(match)
        match.apply("choose_colour", actor="bob", colour="black")
        assert match.summary()["turn"] == 0
        assert ending(play(match, "h9 a3 h10 a4 c3 a5")) == (["bob"], "five_in_a_row")

    def test_swap2_may_hand_the_choice_back(self):
        match = start("gomoku", "a1 h8 a2 h9", {"opening": "swap2"})
        with refused("swap"):
            match.apply("choose_colour", colour="white")
        play(match, "a3").apply("choose_colour", actor="ann", colour="white")
        assert [match.summary()[key] for key in ("black", "turn", "next_stone")] == [1, 0, "w"]

    def test_refusals_and_impossible_states(self):
        with refused("empty_point"):
            start("gomoku", "h8 h8")
        for changes in ({"black": None}, {"black": 1}, {"next_stone": "w"}, {"passes": 1}):
            assert_impossible(with_data(start("gomoku"), **changes))
        board = board_with(15, b="a1 a2 a3 a4 a5", w="c1 c2 c3 c4 c6")
        assert_impossible(with_data(start("gomoku"), board=board), "went on")


class TestHex:
    def test_the_board_has_320_adjacent_pairs(self):
        bits = Bits(11, 11, HEXAGONAL)
        assert sum(bits.around(1 << cell).bit_count() for cell in range(121)) == 2 * 320

    def test_only_one_diagonal_connects(self):
        match = start("hex", "c1 a1 b2 b1 a3", {"size": 3})
        assert (ending(match), match.summary()["winning_chain"]) == (
            (["ann"], "connection"),
            ["c1", "b2", "a3"],
        )
        assert ending(start("hex", "a1 c1 b2 b1 c3", {"size": 3})) is None

    def test_each_seat_joins_only_its_own_sides(self):
        match = start("hex", "a1 a3 b1 b3 c1", {"size": 3})
        assert ending(match) is None
        assert ending(play(match, "c3")) == (["bob"], "connection")

    def test_the_swap_mirrors_the_stone(self):
        match = start("hex", "c2 swap", {"size": 3, "swap": True})
        assert (match.summary()["board"], match.summary()["turn"]) == (["...", "...", ".w."], 0)
        with refused("swap"):
            play(match, "a1 swap")
        with refused("swap"):
            start("hex", "c2 swap")

    def test_there_are_no_draws(self):
        match = start("hex", "a1")
        assert "offer_draw" not in offered(match)
        with refused("award"):
            match.apply("award", winner=None)
        with refused("empty_cell"):
            play(match, "a1")
        match.apply("award", winner=1)
        assert ending(match) == (["bob"], "award")

    @pytest.mark.parametrize("changes", [{"swapped": True}, {"turn": 1}, {"board": "bwbw"}])
    def test_impossible_states(self, changes):
        assert_impossible(with_data(start("hex", options={"size": 2}), **changes))
