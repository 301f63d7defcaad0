"""Sheets as officials type them and spreadsheets save them: each is read as meant, or refused by row."""

import pytest

from ruleatlas.records import check, read


@pytest.fixture
def sheet(tmp_path):
    def record(game, text):
        (tmp_path / "sheet.csv").write_text(text, encoding="cp1252")
        [found] = read(tmp_path / "sheet.csv", game=game, players=["Zoë", "Bea"])
        return found

    return record


@pytest.mark.parametrize(
    ("game", "text", "read_as"),
    [
        (
            "trail_running",
            "Type;Player;Time (h:mm:ss)\nFinish;Zoë;58:30\nFinish;Bea;1:02:10,4",
            {"time_ms": [3_510_000, 3_730_400]},
        ),
        ("trail_running", "type,player,Time (h:mm)\nfinish,Zoë,2:05", {"time_ms": [7_500_000]}),
        (
            "trail_running",
            "type,player,time\nfinish,Zoë,2:05:33\npenalty,Zoë,2:00",
            {"time_ms": [7_533_000, 120_000]},
        ),
        (
            "long_jump",
            "type;player;result;Distance (m);Wind (m/s)\nattempt;Zoë;valid;7;2\nattempt;Bea;valid;7,1;-0,4",
            {"distance_mm": [7000, 7100], "wind_cm_s": [200, -40]},
        ),
        (
            "powerlifting",
            "type;player;Squat (kg)\nsheet;Zoë;200 207,5 -220",
            {"squat_g": [[200_000, 207_500, -220_000]]},
        ),
        (
            "football",
            "type,side,Clock (min),Own goal\nscore,Zoë,23,\nscore,Bea,40',x",
            {"clock_ms": [1_380_000, 2_400_000], "own_goal": [None, True]},
        ),
        ("golf", "type,player,strokes\nhole,Zoë,4\nhole,Bea,5.0", {"strokes": [4, 5]}),
        (
            "diving",
            "type;player;difficulty;marks\nperformance;Zoë;3;7 7½ 8 7 7 7,5 8",
            {"difficulty_tenths": [30], "marks_tenths": [[70, 75, 80, 70, 70, 75, 80]]},
        ),
        (
            "artistic_gymnastics",
            "type;player;apparatus;difficulty;execution score\nperformance;Zoë;Floor;6;8,433",
            {"difficulty_tenths": [60], "execution_score_thousandths": [8433]},
        ),
        ("boxing", "type,judge,scores,round\nend_round\nscorecard,1,10/9,1", {"scores": [None, [10, 9]]}),
    ],
)
def test_a_sheet_is_read_as_meant(sheet, game, text, read_as):
    record = sheet(game, text)

    assert check(record)["issues"] == []
    for name, values in read_as.items():
        assert [action["params"].get(name) for action in record["actions"]] == values


@pytest.mark.parametrize(
    ("game", "text", "line", "cause"),
    [
        ("trail_running", "type,player,time\nfinish,Zoë,2:05:33\nfinish,Bea,2:10", 3, "hours and minutes"),
        ("trail_running", "type,player,time\nfinish,Zoë,23:10\nfinish,Bea,25:03:00", 2, "hours and minutes"),
        ("trail_running", "type,player,Time (mm:ss)\nfinish,Zoë,25:03:00", 2, "has hours"),
        ("trail_running", "type,player,Time (h:mm:ss)\nfinish,Zoë,0.0875", 2, "not written like h:mm:ss"),
        ("sprint", "type,player,time_s,notes\nfinish,Zoë,9,58", 2, "cut at its comma"),
        ("football", "type,side,clock\nscore,Zoë,23", 2, "clock_s or clock_min"),
        ("football", "type,side,members\nlineup,Zoë,Al Bo Cy Di Ed Fa Gu Hy Io Jo Hart", 2, "as 11 names"),
        (
            "long_jump",
            "type,player,result,distance,wind_cm_s\nattempt,Zoë,valid,7,0.1\nattempt,Bea,valid,7,2",
            3,
            "in cm/s or",
        ),
        ("long_jump", "type,player,result,distance\nattempt,Zoë,valid,712", 2, "is read as 712 m"),
        ("powerlifting", "type,player,Squat (lb)\nsheet,Zoë,440", 2, "convert it to kg"),
        ("powerlifting", "type,player,squat_g\nsheet,Zoë,207.5\nsheet,Bea,200 210", 3, "in g or"),
        ("boxing", "type,judge,scores\nend_round\nscorecard,1,09-Oct", 3, "made a date of it"),
    ],
)
def test_what_may_be_misread_is_named(sheet, game, text, line, cause):
    [issue] = check(sheet(game, text))["issues"]

    assert issue["line"] == line
    assert cause in issue["message"]
