import csv
import io
import re

import pytest

from ruleatlas import Match, registry
from ruleatlas.records import check, read
from ruleatlas.records.reader import Transcript, Unreadable
from ruleatlas.records.sheets.sheet import Sheet, write_sheet
from ruleatlas.records.table import read_table
from ruleatlas.testing import playout

GAMES = [entry.slug for entry in registry.catalog() if entry.declared_in]
ONE_OF_EACH_FAMILY = {entry.family: entry.slug for entry in reversed(registry.catalog()) if entry.declared_in}

RACE = {
    "finish": {"player": {"type": "integer", "format": "seat"}, "time_ms": {"type": "integer"}},
    "false_start": {"player": {"type": "integer", "format": "seat", "nullable": True}},
}


def as_a_german_spreadsheet_saves(sheet):
    """Semicolons, decimal commas, and no zeros at the end of a decimal."""

    def saved(cell):
        is_decimal = re.fullmatch(r"-?\d+\.\d+", cell)
        return cell.rstrip("0").rstrip(".").replace(".", ",") if is_decimal else cell

    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(saved, row) for row in csv.reader(io.StringIO(sheet)))
    return text.getvalue()


def race(text):
    transcript = Transcript("race", ["Ana", "Bea"])
    rows = read_table(text.splitlines(keepends=True), "type")
    sheet = Sheet(rows, RACE, transcript)
    for row in rows:
        sheet.add(row)
    return transcript


@pytest.mark.parametrize(
    "game",
    [
        game if game in ONE_OF_EACH_FAMILY.values() else pytest.param(game, marks=pytest.mark.slow)
        for game in GAMES
    ],
)
def test_a_game_written_as_a_sheet_is_the_same_game(game, tmp_path):
    played = playout(game, seed=0)
    players = [player["id"] for player in played["players"]]
    sheet = write_sheet(played)
    (tmp_path / "written.csv").write_text(sheet, encoding="utf-8")
    (tmp_path / "saved again.csv").write_text(as_a_german_spreadsheet_saves(sheet), encoding="utf-8-sig")

    saved_again, written = read(tmp_path, game=game, players=players)

    assert check(written)["issues"] == []
    assert Match.from_record(written).state == Match.from_record(played).state
    assert saved_again["actions"] == written["actions"]


@pytest.mark.parametrize(
    "text",
    [
        "type,player,time_ms\nfinish,0,9580\nfinish,1,10000\n",
        "Club final;;\n\nTYPE;Player;Time (ms);Notes\nFinish;ana;9,58;record\n;;\nFINISH;BEA;10,00\n",
        "type,player,time\nfinish,Ana,9.58\nfinish,Bea,10\n",
        "Time (s),player,type\n9.58,Ana,finish\n10,Bea,finish\n",
        "type,player,time_ms\nfinish,Ana,9.58\nfinish,Bea,10000\n",
    ],
)
def test_a_sheet_as_people_save_it(text):
    transcript = race(text)

    assert transcript.warnings == []
    assert transcript.actions == [
        {"type": "finish", "params": {"player": 0, "time_ms": 9580}},
        {"type": "finish", "params": {"player": 1, "time_ms": 10_000}},
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("type,time_ms\nfinish,9.58\nfinish,10\n", "row 3, column time_ms: '10' could be in ms or"),
        ("type,player\nfinnish,Ana\n", "row 2, column type: .* did you mean 'finish'"),
        ("type,player\n,Ana\n", "row 2, column type: the empty cell"),
        ("type,actor\nfinish,Cleo\n", "row 2, column actor: 'Cleo' is not one of the players"),
        ("type,time_ms\nfalse_start,1\n", "does not belong to false_start, which takes player"),
        ("type,time,time_ms\nfinish,1.5,1500\n", "gives time_ms a second time"),
        ("type,playr\nfinish,Ana\n", "did you mean 'player'"),
    ],
)
def test_a_doubtful_cell_is_named(text, message):
    with pytest.raises(Unreadable, match=message):
        race(text)


def test_a_column_of_the_scorers_own_is_passed_over_with_a_warning():
    assert race("type,club\nfalse_start,Harriers\n").warnings == [
        (2, "the column 'club' is no parameter, and was not read")
    ]


def test_an_empty_cell_is_null_where_a_value_is_required():
    assert race("type,player\nfalse start,\n").actions == [
        {"type": "false_start", "params": {"player": None}}
    ]


def test_an_illegal_row_is_reported_before_a_later_unreadable_one(tmp_path):
    (tmp_path / "sheet.csv").write_text("type,cell\nplace,4\n\nplace,4\nplace,?\n")

    [[issue]] = [check(record)["issues"] for record in read(tmp_path / "sheet.csv", game="tic_tac_toe")]

    assert (issue["code"], issue["line"]) == ("ILLEGAL_ACTION", 4)
