"""Sudoku and Kakuro."""

import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, listed, refused, with_data

SOLVED = "".join(str((3 * (row % 3) + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
SMALL = "1234 3412 2143 4321"
BLOCK = {"layout": ["..", ".."], "across": [3, 4], "down": [4, 3]}


def puzzle(game, options, **setup):
    match = Match(game, ["ann"], options)
    match.apply("setup", **setup)
    return match


def sudoku(givens="1" + "." * 15, regions=None, solution=None, **options):
    return puzzle("sudoku", {"size": 4} | options, givens=givens, regions=regions, solution=solution)


def write(match, entries):
    """Each entry is a row, a column and a digit."""
    for entry in entries.split():
        match.apply("write", **dict(zip(("row", "column", "digit"), map(int, entry), strict=True)))
    return match


class TestSudoku:
    def test_the_last_digit_wins(self):
        match = write(sudoku("0" + SOLVED[1:], size=9), "111")
        assert (match.outcome()["winners"], law_of(match)) == (["ann"], "solved")

    def test_the_same_grid_fails_on_its_diagonal(self):
        with refused("puzzle", saying="conflicts"):
            sudoku(SOLVED, size=9, diagonals=True)

    @pytest.mark.parametrize(
        ("entry", "unit"), [("141", "row"), ("411", "column"), ("221", "box"), ("441", "diagonal")]
    )
    def test_repeats(self, entry, unit):
        with refused("no_repeat", saying=unit):
            write(sudoku(diagonals=True), entry)

    @pytest.mark.parametrize(
        ("size", "inside", "outside"), [(6, (2, 3), (3, 2)), (12, (3, 4), (4, 3)), (16, (4, 4), (5, 4))]
    )
    def test_the_shape_of_a_box(self, size, inside, outside):
        match = sudoku("0123456789abcdefg"[size] + "." * (size**2 - 1), size=size)
        cells = {(each["row"], each["column"]) for each in listed(match, "write") if each["digit"] == size}
        assert (inside in cells, outside in cells) == (False, True)

    @pytest.mark.parametrize(("entry", "law"), [("112", "given"), ("125", "given"), ("512", "cell")])
    def test_refusals(self, entry, law):
        with refused(law):
            write(sudoku(), entry)

    def test_overwriting_erasing_and_a_dead_end(self):
        match = write(sudoku("12.. ...4 .... ...."), "313 313 314 143")
        assert not [
            each
            for each in listed(match, "write")
            if (each["row"], each["column"]) == (1, 3) and each["digit"] != 4
        ]
        assert listed(match, "erase") == [{"row": 1, "column": 4}, {"row": 3, "column": 1}]
        match.apply("erase", row=1, column=4)
        with refused("given"):
            match.apply("erase", row=1, column=4)

    def test_pencil_marks_toggle_and_bind_nobody(self):
        match = sudoku()
        for digit in (1, 3, 2, 3):
            match.apply("pencil", row=1, column=2, digit=digit)
        assert match.summary()["pencil"] == [{"row": 1, "column": 2, "digits": [1, 2]}]
        assert write(match, "124").summary()["pencil"] == []
        with refused("pencil"):
            match.apply("pencil", row=1, column=2, digit=1)

    def test_a_full_grid_with_conflicts_is_not_won(self):
        match = write(sudoku("." + SMALL[1:], conflicts="allow"), "112")
        assert [tuple(cell.values()) for cell in match.summary()["conflicts"]] == [(1, 1), (1, 2), (3, 1)]
        assert not match.is_over
        assert write(match, "111").is_over

    def test_jigsaw_regions_replace_the_boxes(self):
        match = puzzle(
            "sudoku", {"size": 4, "regions": "jigsaw"}, givens="1" + "." * 15, regions="aabb cabb cadd ccdd"
        )
        with refused("no_repeat", saying="region"):
            write(match, "321")

    @pytest.mark.parametrize("regions", [None, "aaab bbba cccc dddd", "aaaa abbb cccc dddd"])
    def test_faulty_regions(self, regions):
        with refused("puzzle"):
            puzzle("sudoku", {"size": 4, "regions": "jigsaw"}, givens="." * 16, regions=regions)

    @pytest.mark.parametrize("givens", ["123", "5" + "." * 15, "11" + "." * 14])
    def test_faulty_givens(self, givens):
        with refused("puzzle"):
            sudoku(givens)

    def test_mistakes_are_counted_against_a_hidden_solution(self):
        match = write(sudoku(solution=SMALL, max_mistakes=2), "123 122")
        assert (match.summary()["grid"][0], match.summary()["mistakes"]) == ("12..", 1)
        assert "3412" not in str(match.view("ann"))
        write(match, "134")
        assert (match.outcome()["losers"], law_of(match)) == (["ann"], "mistakes")

    @pytest.mark.parametrize("solution", [None, "1" * 16, "2143 4321 1234 3412"])
    def test_faulty_solutions(self, solution):
        with refused("mistakes"):
            sudoku(solution=solution, max_mistakes=1)

    def test_giving_up_loses_and_a_puzzle_is_set_once(self):
        match = sudoku()
        with refused("puzzle"):
            match.apply("setup", givens="." * 16)
        match.apply("resign")
        assert (match.outcome()["losers"], law_of(match)) == (["ann"], "resignation")

    @pytest.mark.parametrize(
        "changes",
        [
            {"cells": "2" + "." * 15},
            {"cells": "11" + "." * 14},
            {"cells": "1"},
            {"pencil": {"0": "1"}},
            {"mistakes": 1},
        ],
    )
    def test_impossible_states(self, changes):
        assert_impossible(with_data(sudoku(), **changes))


class TestKakuro:
    def test_a_block_of_four(self):
        match = write(puzzle("kakuro", {}, **BLOCK), "112 111 122 213 221")
        assert (match.summary()["grid"], law_of(match)) == (["12", "31"], "solved")

    def test_only_the_exact_check_refuses_two_of_four_at_once(self):
        with refused("run_sum"):
            write(puzzle("kakuro", {"run_check": "exact"}, **BLOCK), "212")
        with refused("no_repeat"):
            write(puzzle("kakuro", {}, **BLOCK), "212 222")

    @pytest.mark.parametrize("entries", ["113", "212 221"])
    def test_a_run_must_be_able_to_reach_its_clue(self, entries):
        with refused("run_sum"):
            write(puzzle("kakuro", {}, **BLOCK), entries)

    def test_a_digit_may_recur_beyond_a_black_cell(self):
        match = puzzle("kakuro", {}, layout=["1.#..", "..#.."], across=[3, 3, 4, 4], down=[4, 3, 4, 3])
        assert write(match, "141").summary()["grid"][0] == "1.#1."
        for entry in ("131", "112"):
            with refused("given"):
                write(match, entry)

    def test_broken_runs_may_stand_but_do_not_win(self):
        match = write(puzzle("kakuro", {"conflicts": "allow"}, **BLOCK), "111 122 213 229")
        assert [run["broken"] for run in match.summary()["runs"]] == [False, True, False, True]
        assert not match.is_over

    @pytest.mark.parametrize(("clue", "fits"), [(5, False), (6, True), (24, True), (25, False)])
    def test_the_range_of_a_clue_for_three_cells(self, clue, fits):
        setup = {"layout": ["..."] * 2, "across": [clue, 30 - clue], "down": [10] * 3}
        if fits:
            assert puzzle("kakuro", {}, **setup).summary()["empty"] == 6
        else:
            with refused("puzzle", saying="cannot total"):
                puzzle("kakuro", {}, **setup)

    @pytest.mark.parametrize(
        ("changes", "saying"),
        [
            ({"layout": ["..", "."]}, "differ"),
            ({"layout": ["..", ".x"]}, "rectangle"),
            ({"layout": ["##"]}, "no white"),
            ({"layout": ["..", ".#"]}, "length of 1"),
            ({"layout": ["9.", ".."]}, "fixed digits"),
            ({"across": [3]}, "2 runs"),
            ({"across": [3, 5]}, "total 8"),
        ],
    )
    def test_faulty_puzzles(self, changes, saying):
        with refused("puzzle", saying=saying):
            puzzle("kakuro", {}, **BLOCK | changes)

    def test_a_broken_run_is_impossible_where_it_is_refused(self):
        assert_impossible(with_data(puzzle("kakuro", {}, **BLOCK), cells="9..."))


def test_the_summary_numbers_the_boxes_in_reading_order():
    regions = puzzle("sudoku", {"size": 6}, givens="." * 36).summary()["regions"]
    assert regions == ["111222"] * 2 + ["333444"] * 2 + ["555666"] * 2


def test_a_kakuro_run_has_at_most_nine_cells():
    assert not puzzle("kakuro", None, layout=["." * 9] * 2, across=[45, 45], down=[10] * 9).is_over
    with refused("puzzle", saying="length of 10"):
        puzzle("kakuro", None, layout=["." * 10] * 2, across=[45, 45], down=[9] * 10)


@pytest.mark.parametrize("part", [{"width": 2}, {"across": [3]}, {"down": [3]}])
def test_a_part_of_a_kakuro_is_impossible(part):
    assert_impossible(with_data(Match("kakuro", ["ann"]), **part))
