from itertools import product

import pytest

from ruleatlas import Match
from ruleatlas.core.schemas import domain
from ruleatlas.games.puzzles.nonogram import Clue
from tests.support import assert_impossible, law_of, refused, with_data

ONES = {"rows": [[1], [1]], "columns": [[1], [1]]}


def nonogram(options=None, **setup):
    match = Match("nonogram", ["ann"], options)
    match.apply("setup", **setup)
    return match


def mark(match, cells, **params):
    for row, column in cells.split():
        match.apply("mark", row=int(row), column=int(column), **params)
    return match


def test_three_and_two_fit_seven_cells_in_three_ways():
    lines = [line for line in map("".join, product("1.", repeat=7)) if Clue([3, 2], [1, 1]).matches(line)]
    assert lines == ["111.11.", "111..11", ".111.11"]


@pytest.mark.parametrize("cells", ["11 22", "12 21"])
def test_any_picture_that_fits_wins(cells):
    assert law_of(mark(nonogram(**ONES), cells)) == "solved"


def test_the_right_number_of_cells_is_not_enough():
    summary = mark(nonogram(**ONES), "11 21").summary()
    assert (summary["rows_matching"], summary["columns_matching"]) == ([True, True], [False, False])


def test_runs_match_in_order():
    match = mark(nonogram(rows=[[1, 2]], columns=[[1], [0], [1], [1]]), "11 12 14")
    assert match.summary()["rows_matching"] == [False]
    assert mark(mark(match, "12", mark="unknown"), "13").is_over


def test_a_blank_puzzle_is_won_at_once_unless_every_cell_must_be_marked():
    assert nonogram(rows=[[0]], columns=[[]]).is_over
    match = nonogram({"finish": "all_marked"}, rows=[[0]], columns=[[]])
    assert not match.is_over
    assert mark(match, "11", mark="crossed").is_over


def test_stretches_are_straight():
    match = nonogram(**ONES)
    match.apply("mark_stretch", row=2, column=2, to_row=1, to_column=2, mark="crossed")
    assert match.summary()["grid"] == [".x", ".x"]
    with refused("mark"):
        match.apply("mark_stretch", row=1, column=1, to_row=2, to_column=2)
    with refused("cell"):
        mark(match, "13")
    with refused("mark"):
        mark(match, "11", colour=2)


def test_runs_of_different_colours_need_no_gap():
    setup = {"rows": [[1, 1]], "columns": [[1], [1]], "row_colours": [[1, 2]], "column_colours": [[1], [2]]}
    match = mark(nonogram({"colours": 2}, **setup), "11 12")
    assert not match.is_over
    assert mark(match, "12", colour=2).is_over
    with refused("puzzle", saying="totals"):
        nonogram({"colours": 2}, **setup | {"column_colours": [[1], [1]]})


@pytest.mark.parametrize(
    "setup",
    [
        {"rows": [[3, 2]], "columns": [[1]] * 5},
        {"rows": [[1]], "columns": [[1], [1]]},
        {"rows": [[1, 0]], "columns": [[1], []]},
        ONES | {"row_colours": [[1]]},
        ONES | {"row_colours": [[1], [2]]},
    ],
)
def test_faulty_puzzles(setup):
    with refused("puzzle"):
        nonogram(**setup)


def test_mistakes_are_corrected_and_counted():
    match = mark(nonogram({"max_mistakes": 2}, **ONES, solution=["#.", ".#"]), "12")
    assert (match.summary()["grid"], match.summary()["mistakes"]) == ([".x", ".."], 1)
    assert "1xx1" not in str(match.view("ann"))
    match.apply("mark_stretch", row=2, column=1, to_row=2, to_column=2)
    assert (match.outcome()["losers"], law_of(match)) == (["ann"], "mistakes")


@pytest.mark.parametrize("solution", [None, ["##", ".."], ["#..", "#"]])
def test_faulty_solutions(solution):
    with refused("mistakes"):
        nonogram({"max_mistakes": 1}, **ONES, solution=solution)


@pytest.mark.parametrize(
    "changes", [{"cells": "..."}, {"cells": ".1.."}, {"mistakes": 2}, {"cells": "", "rows": []}]
)
def test_impossible_states(changes):
    assert_impossible(with_data(nonogram({"max_mistakes": 1}, **ONES, solution=["#.", ".#"]), **changes))


def test_a_stretch_is_offered_over_the_whole_grid_and_may_run_backward():
    match = nonogram(rows=[[3], [0]], columns=[[1], [1], [1]])
    offers = {each["type"]: each["params_schema"] for each in match.legal_actions("ann")["action_types"]}
    bounds = {name: list(domain(offers["mark_stretch"][name])) for name in ("to_row", "to_column")}
    assert bounds == {"to_row": [1, 2], "to_column": [1, 2, 3]}
    match.apply("mark_stretch", row=1, column=3, to_row=1, to_column=1)
    assert law_of(match) == "solved"
