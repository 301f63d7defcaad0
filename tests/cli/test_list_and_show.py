import json
from pathlib import Path

import pytest

from ruleatlas import describe, registry
from ruleatlas.records.formats import formats
from tests.cli.running import run

GAMES = [entry for entry in registry.catalog() if entry.declared_in]


def listed(*arguments):
    return [game["game_id"] for game in json.loads(run("list", "--json", *arguments).out)]


def test_list_has_every_game():
    table = run("list").out

    assert all(entry.slug in table for entry in GAMES)
    assert listed()[: len(GAMES)] == [entry.game_id for entry in GAMES]


def test_search_and_filters():
    assert "G105" in listed("TIC-TAC", "toe", "--family", "Board", "--players", "2")
    assert "G105" not in listed("tic", "--players", "3")
    assert set(listed("--family", "board")) == {entry.game_id for entry in GAMES if entry.family == "board"}


def test_a_search_that_finds_nothing_suggests_a_game():
    result = run("list", "tic", "tac", "tow")

    assert result.status == 1
    assert "did you mean 'tic_tac_toe'" in result.err


def test_an_unknown_family_lists_the_real_ones():
    result = run("list", "--family", "video")

    assert result.status == 2
    assert "board" in result.err


def test_formats_are_listed():
    assert [each["name"] for each in json.loads(run("list", "--formats", "--json").out)] == sorted(formats())
    assert ".jsonl" in run("list", "--formats").out


def test_show_gives_rules_actions_and_limits():
    page = run("show", "tic_tac_toe").out

    assert "1. empty_cell: " in page
    assert "cell: integer, 0 to 8" in page
    assert "Limits" in page


def test_show_as_markdown_and_as_json():
    assert run("show", "G105", "--markdown").out.startswith("# Tic-Tac-Toe\n")
    assert json.loads(run("show", "G105", "--json").out).items() >= describe("G105").items()


@pytest.mark.slow
@pytest.mark.parametrize("game", [entry.slug for entry in GAMES])
def test_every_page_names_all_that_the_game_has(game):
    page, described = run("show", game, "--markdown").out, describe(game)
    names = [
        *(law["id"] for law in described["rules"]),
        *(option["key"] for option in described["options"]),
        *(name for action in described["actions"] for name in [action["type"], *action["params_schema"]]),
    ]

    assert [name for name in names if f"`{name}`" not in page] == []


@pytest.mark.parametrize("players", [[], ["--players", "Ana,Bea"]])
def test_the_example_sheet_checks_cleanly(players, tmp_path):
    sheet = Path(tmp_path, "sheet.csv")
    sheet.write_text(run("show", "G105", "--sheet").out)

    [row] = run("check", "--json", sheet, "--game", "G105", *players).rows

    assert (row["valid"], row["outcome"]["status"]) == (True, "terminal")


def test_a_mistyped_game_gets_a_suggestion():
    assert run("show", "tictactoe") == (
        2,
        "",
        "ruleatlas: there is no game 'tictactoe'; did you mean 'tic_tac_toe'?\n",
    )


def test_a_bug_shows_no_traceback(monkeypatch):
    monkeypatch.delenv("RULEATLAS_TRACEBACK", raising=False)
    monkeypatch.setattr("ruleatlas.cli.show.manual", None)

    result = run("show", "G105")

    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "internal error" in result.err


def test_version_and_help():
    assert run("--version").out.startswith("ruleatlas 1.")
    assert "check" in run("--help").out
