import json
from pathlib import Path

import pytest

from ruleatlas.records import check, read
from ruleatlas.records.formats.retrosheet_plays import read_play
from tests.support import shared_records

SAMPLE = Path(__file__).parent / "samples" / "retrosheet" / "2024RIV.EVN"


@pytest.mark.parametrize(
    ("text", "result", "more"),
    [
        ("64(1)3/GDP", "out", {"first_to": "out", "batter_to": "out"}),
        ("8(B)84(2)/LDP", "out", {"second_to": "out", "batter_to": "out"}),
        ("54(1)/FO.3-H", "fielders_choice", {"first_to": "out", "third_to": "home", "third_out": "force"}),
        ("S7.2-H;BX2(74)", "hit", {"batter_to": "out", "second_to": "home", "runs_before_out": 1}),
        ("S7.BX2(7E4)", "hit", {"batter_to": 2}),
        ("S9.1X3(E9/TH)(25)", "hit", {"batter_to": 1, "first_to": "out"}),
        ("K+WP.B-1", "strikeout", {"batter_to": 1}),
        ("W+SB3", "walk", {"second_to": 3, "live_ball": True}),
        ("W.2-3(WP)", "walk", {"second_to": 3, "live_ball": True}),
        ("C/E2", "interference", {"live_ball": True}),
        ("SBH(UR);SB2", "runner_play", {"third_to": "home", "first_to": 2}),
        ("CS2(2E4)", "runner_play", {"first_to": 2}),
        ("PO1(E1/TH).1-3", "runner_play", {"first_to": 3}),
        ("FLE5", "runner_play", {}),
        ("HR9/F", "hit", {"batter_to": "home"}),
        ("3E1/G", "error", {}),
    ],
)
def test_notation(text, result, more):
    assert read_play(text) == {"result": result, **more}


@pytest.mark.parametrize(
    ("old", "new", "code", "law"),
    [
        ("v2,??,,K\n", "v5,??,,K\n", "ILLEGAL_ACTION", "batting_order"),
        ("63/G.2-3", "63/G.1-2", "ILLEGAL_ACTION", "runners"),
        ("64(1)3/GDP", "64(1)/FO", "ILLEGAL_ACTION", "innings"),
        ("SB2", "SB9", "UNREADABLE", ""),
    ],
)
def test_a_faulty_game_does_not_hide_the_next(tmp_path, old, new, code, law):
    text = SAMPLE.read_text(encoding="utf-8")
    path = tmp_path / "games.EVN"
    path.write_text(text.replace(old, new, 1) + text, encoding="utf-8")
    faulty, sound = map(check, read(path))
    [issue] = faulty["issues"]
    assert (issue["code"], (issue["rule_id"] or "").partition("#")[2]) == (code, law)
    assert 0 <= issue["line"] - text[: text.index(old)].count("\n") - 1 <= 3
    assert (sound["final"]["runs"], sound["declared"]) == ([0, 2], "agrees")


def stopped(tmp_path, before, closing):
    text = SAMPLE.read_text(encoding="utf-8")
    path = tmp_path / "games.EVN"
    path.write_text((text[: text.index(before)] if before else text) + closing, encoding="utf-8")
    return check(next(read(path)))


@pytest.mark.parametrize(
    ("before", "closing", "declared"),
    [
        ("play,5,1", 'com,"$Game called for rain"\ndata,er,v9,2\n\x1a', "agrees"),
        ("play,5,1", "", "unverifiable"),
        (None, 'com,"ejected for arguing a called strike"\n', "agrees"),
    ],
)
def test_a_game_is_called_only_where_the_file_says_so(tmp_path, before, closing, declared):
    verdict = stopped(tmp_path, before, closing)
    assert (verdict["issues"], verdict["final"]["runs"], verdict["declared"]) == ([], [0, 2], declared)


def test_a_game_called_too_soon_has_no_winner(tmp_path):
    [issue] = stopped(tmp_path, "play,5,0,v7", 'com,"called for darkness"\n')["issues"]
    assert issue["rule_id"].endswith("#abandonment")


@pytest.mark.parametrize("season", ["2020NYN", pytest.param("", marks=pytest.mark.slow)])
def test_real_games(season):
    folder = shared_records("retrosheet")
    expected = [
        json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    files = dict.fromkeys(row["file"] for row in expected if row["file"].startswith(season))
    verdicts = [check(record) for name in files for record in read(folder / name)]
    assert [verdict["issues"] for verdict in verdicts if verdict["issues"]] == []
    assert {verdict["declared"] for verdict in verdicts} == {"agrees"}
    assert [verdict["final"]["runs"] for verdict in verdicts] == [
        row["final"]["runs"] for row in expected if row["file"] in files
    ]
