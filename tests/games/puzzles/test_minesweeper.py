import pytest

from ruleatlas import Match, RuleError
from tests.support import assert_impossible, law_of, listed, offered, refused, with_data

TOP_ROW = [[1, column] for column in range(1, 10)] + [[2, 1]]


def field(mines=TOP_ROW, **options):
    match = Match("minesweeper", ["ann"], {"mines": len(mines)} | options)
    match.apply("lay_mines", mines=mines)
    return match


def act(match, action, cells):
    for row, column in cells.split():
        match.apply(action, row=int(row), column=int(column))
    return match


def test_one_click_opens_every_safe_cell():
    match = act(field(), "reveal", "99")
    summary = match.summary()
    assert (summary["revealed"], summary["field"][1], law_of(match)) == (71, "#43333332", "cleared")


def test_the_largest_field_opens_at_once_and_edges_do_not_wrap():
    match = act(field([[50, 100]], width=100, height=100), "reveal", "11")
    assert (law_of(match), match.summary()["field"][50][0]) == ("cleared", "0")


def test_a_mine_loses_and_only_then_is_the_layout_shown():
    match = field()
    assert "*" not in str(match.view("ann"))
    act(match, "reveal", "11")
    assert (match.outcome()["losers"], law_of(match)) == (["ann"], "explosion")
    assert "*********" in str(match.view("ann"))


def test_a_flag_stops_the_flood_and_a_question_mark_does_not():
    match = act(act(field(), "flag", "55"), "reveal", "99")
    assert (match.is_over, match.summary()["revealed"]) == (False, 70)
    for action, cell, law in (("reveal", "55", "reveal"), ("reveal", "99", "reveal"), ("flag", "99", "flag")):
        with refused(law):
            act(match, action, cell)
    assert act(act(match, "flag", "55"), "chord", "56").is_over
    assert act(act(field(question_marks=True), "flag", "55 55"), "reveal", "99").is_over


def test_flags_never_win_and_are_unlimited():
    match = act(field([[1, 1]]), "flag", "11")
    assert not match.is_over
    assert act(match, "flag", "12").summary()["mines_left"] == -1


def test_chords():
    match = act(field([[1, 1], [1, 4]]), "reveal", "22")
    for cell in ("22", "33"):
        with refused("chord"):
            act(match, "chord", cell)
    assert listed(act(match, "flag", "11"), "chord") == [{"row": 2, "column": 2}]
    assert act(match, "chord", "22").summary()["field"][0][:4] == "F11#"
    assert law_of(act(act(act(field([[1, 1]]), "reveal", "22"), "flag", "12"), "chord", "22")) == "explosion"


@pytest.mark.parametrize(
    ("first_click", "barred", "free"), [("safe", [5, 5], [4, 4]), ("opening", [4, 4], [3, 3])]
)
def test_a_protected_first_click(first_click, barred, free):
    match = Match("minesweeper", ["ann"], {"mines": 1, "first_click": first_click})
    assert "lay_mines" not in offered(match)
    act(match, "reveal", "55")
    with refused("mines"):
        match.apply("lay_mines", mines=[barred])
    match.apply("lay_mines", mines=[free])
    assert match.summary()["field"][4][4] == ("1" if first_click == "safe" else "0")


def test_faulty_layouts_and_options():
    with refused("mines"):
        field([[1, 1], [1, 1]])
    with refused("cell"):
        field([[1, 10]])
    for options in ({"mines": 81}, {"mines": 73, "first_click": "opening"}):
        with pytest.raises(RuleError):
            Match("minesweeper", ["ann"], options)


@pytest.mark.parametrize(
    "changes",
    [{"layout": "." * 81}, {"layout": "", "cells": "o" * 81}, {"first_click": 3}, {"cells": "Q" * 81}],
)
def test_impossible_states(changes):
    assert_impossible(with_data(field(), **changes))


def test_a_protected_first_click_reveals_that_cell_alone():
    match = act(Match("minesweeper", ["ann"], {"mines": 1, "first_click": "safe"}), "reveal", "55")
    match.apply("lay_mines", mines=[[4, 4]])
    assert (match.summary()["field"][4], match.summary()["revealed"]) == ("####1####", 1)
