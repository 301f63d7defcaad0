import json
import zipfile
from pathlib import Path

import pytest

from ruleatlas.records import check, read
from ruleatlas.records.games import check_all
from ruleatlas.records.opening import Hints
from ruleatlas.records.scan import Scan
from tests.support import shared_records

SAMPLE = Path(__file__).parent / "samples" / "cricsheet" / "village.json"


@pytest.fixture
def judge(tmp_path):
    def verdict(match):
        path = tmp_path / "match.json"
        path.write_text(json.dumps(match, indent=1), encoding="utf-8")
        [record] = read(path)
        return check(record)

    return verdict


def innings(team, runs, wickets=0, balls=6, over_balls=6, **more):
    """Fours, then dot balls, and the wickets last. Five bowlers take turns."""
    deliveries = []
    for number in range(balls):
        fallen = max(number - (balls - wickets), 0)
        scored = 4 if number < runs // 4 else 0
        ball = {
            "batter": f"{team}{fallen}",
            "non_striker": f"{team}-opener",
            "bowler": f"v{team}{number // over_balls % 5}",
        }
        ball["runs"] = {"batter": scored, "extras": 0, "total": scored}
        if number >= balls - wickets:
            ball["wickets"] = [{"kind": "bowled", "player_out": ball["batter"]}]
        deliveries.append(ball)
    starts = range(0, balls, over_balls)
    overs = [
        {"over": over, "deliveries": deliveries[start : start + over_balls]}
        for over, start in enumerate(starts)
    ]
    return {"team": team, "overs": overs, **more}


def match_of(match_type, outcome, *played, **info):
    info = {
        "match_type": match_type,
        "teams": ["A", "B"],
        "outcome": outcome,
        "dates": ["2024-01-01"] * 5,
        **info,
    }
    return {"meta": {"data_version": "1.1.0"}, "info": info, "innings": list(played)}


def won(winner, method=None, **by):
    return {"winner": winner, "by": by or None, "method": method}


ALL_OUT = {"wickets": 10, "balls": 70}
MATCHES = {
    "follow-on": match_of(
        "Test",
        won("A", innings=1, runs=200),
        innings("A", 200, **ALL_OUT),
        innings("B", 0, **ALL_OUT),
        innings("B", 0, **ALL_OUT),
    ),
    "draw": match_of("MDM", {"result": "draw"}, innings("B", 8, declared=True), innings("A", 4)),
    "forfeits": match_of(
        "Test",
        won("B", wickets=10),
        innings("A", 8, declared=True),
        {"team": "B", "forfeited": True},
        {"team": "A", "forfeited": True},
        innings("B", 12, balls=3),
    ),
    "awarded": match_of("Test", won("B", "Awarded"), innings("A", 8)),
    "hundred": match_of(
        "T20",
        won("A", runs=4),
        innings("A", 8, balls=100, over_balls=5),
        innings("B", 4, balls=100, over_balls=5),
        balls_per_over=5,
    ),
    "ten overs": match_of(
        "ODM", won("A", "VJD"), innings("A", 80, **ALL_OUT), innings("B", 4, balls=61), overs=40
    ),
    "unfinished super over": match_of(
        "T20",
        {"result": "tie"},
        innings("A", 4, **ALL_OUT),
        innings("B", 4, **ALL_OUT),
        innings("B", 4, balls=2, super_over=True),
    ),
    "twenty overs headed with fifty": match_of(
        "T20",
        won("A", runs=4),
        innings("A", 8, balls=120),
        innings("B", 4, balls=120, target={"overs": 50, "runs": 9}),
        overs=50,
    ),
    "fewer wickets": match_of(
        "ODI",
        won("B", "Lost fewer wickets"),
        innings("A", 8, **ALL_OUT),
        innings("B", 8, balls=300),
    ),
    "tied on par": match_of(
        "T20",
        {"result": "tie", "method": "D/L"},
        innings("A", 80, **ALL_OUT),
        innings("B", 40, balls=50, target={"overs": 20, "runs": 81}),
    ),
    "past the first total and ahead of par": match_of(
        "ODI",
        won("B", "D/L", runs=9),
        innings("A", 40, balls=150),
        innings("B", 60, balls=123, target={"overs": 20.3, "runs": 52}),
    ),
    "ahead of par, by wickets": match_of(
        "ODI",
        won("B", "D/L", wickets=10),
        innings("A", 200, balls=300),
        innings("B", 60, balls=123, target={"overs": 20.3, "runs": 52}),
    ),
    "won by a penalty": match_of(
        "T20",
        won("B", wickets=10),
        innings("A", 8, **ALL_OUT),
        innings("B", 4, penalty_runs={"post": 6}),
    ),
    "penalty and absentee": match_of(
        "T20",
        won("B", wickets=10),
        innings("A", 4, 9, 12, absent_hurt=["A9"]),
        innings("B", 0, balls=0, penalty_runs={"pre": 5}),
    ),
}


@pytest.mark.parametrize("name", MATCHES)
def test_kinds_of_match(judge, name):
    verdict = judge(MATCHES[name])
    assert (verdict["issues"], verdict["declared"]) == ([], "agrees")


def test_a_retired_batter_who_cannot_return_ends_the_innings(judge):
    first = innings("A", 4, 10, 12)
    first["overs"][-1]["deliveries"][-1]["wickets"][0]["kind"] = "retired hurt"
    verdict = judge(match_of("T20", won("B", wickets=10), first, innings("B", 8, balls=2)))
    assert (verdict["final"]["innings"], verdict["declared"]) == ([[4, 9], [8, 0]], "agrees")


def test_a_match_is_drawn_with_nine_down_and_one_retired(judge):
    last = innings("B", 4, 10, 12)
    last["overs"][-1]["deliveries"][-1]["wickets"][0]["kind"] = "retired hurt"
    earlier = [innings(team, 8, declared=True) for team in "ABA"]
    verdict = judge(match_of("Test", {"result": "draw"}, *earlier, last))
    assert (verdict["outcome"]["result_kind"], verdict["declared"]) == ("draw", "agrees")


def test_a_batter_is_replaced_without_being_named(judge):
    first = innings("A", 4)
    first["overs"][0]["deliveries"][-1] |= {
        "batter": "A1",
        "replacements": {"role": [{"in": "A1", "reason": "injury", "role": "batter"}]},
    }
    [card] = judge(match_of("T20", {"result": "no result"}, first))["final"]["scorecards"]
    assert [line["status"] for line in card["batters"]] == ["retired_hurt", "not_out", "not_out"]


@pytest.mark.parametrize("listed", [["A0"], []])
def test_a_concussion_substitute_bats(judge, listed):
    first = innings("A", 4)
    change = {"in": "A10", "out": "A0", "team": "A", "reason": "concussion_substitute"}
    first["overs"][0]["deliveries"][-1] |= {"batter": "A10", "replacements": {"match": [change]}}
    players = {"A": [*listed, "A-opener", *(f"A{number}" for number in range(1, 11))]}
    verdict = judge(match_of("Test", {"result": "draw"}, first, players=players))
    assert (verdict["issues"], verdict["final"]["innings"]) == ([], [[4, 0]])


def test_a_super_over_needs_a_tie(judge):
    [issue] = judge(match_of("T20", {"result": "tie"}, innings("A", 4, super_over=True)))["issues"]
    assert (issue["code"], issue["path"]) == ("UNREADABLE", "/innings/0")


@pytest.mark.parametrize(
    ("day", "code"), [("2017-12-31", None), ("2018-01-01", "ILLEGAL_ACTION"), ("1.2.2024", "UNREADABLE")]
)
def test_the_date_says_whether_there_are_free_hits(judge, day, code):
    first = innings("A", 0, 1, 2)
    first["overs"][0]["deliveries"][0] |= {"extras": {"noballs": 1}, "runs": {"batter": 0, "total": 1}}
    verdict = judge(match_of("T20", {"result": "no result"}, first, dates=[day]))
    assert [issue["code"] for issue in verdict["issues"]] == ([code] if code else [])


def test_a_wrong_margin_differs(judge):
    assert (
        judge(match_of("T20", won("A", runs=9), innings("A", 8, **ALL_OUT), innings("B", 4, **ALL_OUT)))[
            "declared"
        ]
        == "differs"
    )


@pytest.mark.parametrize(
    ("change", "code", "path"),
    [
        ({"bowler": "Asha"}, "ILLEGAL_ACTION", ""),
        ({"runs": {"batter": 1, "total": 2}}, "UNREADABLE", "/runs"),
        ({"runs": "one"}, "UNREADABLE", "/runs"),
    ],
)
def test_a_fault_has_its_place(judge, change, code, path):
    match = json.loads(SAMPLE.read_text(encoding="utf-8"))
    match["innings"][0]["overs"][0]["deliveries"][2] |= change
    [issue] = judge(match)["issues"]
    assert (issue["code"], issue["path"]) == (code, f"/innings/0/overs/0/deliveries/2{path}")


def test_the_command_gives_the_line_of_a_fault_and_the_library_its_pointer(tmp_path):
    match = json.loads(SAMPLE.read_text(encoding="utf-8"))
    ball = match["innings"][0]["overs"][0]["deliveries"][2]
    match["innings"][0]["overs"][0]["deliveries"][2] = {"mark": 1} | ball | {"bowler": "Asha"}
    text = json.dumps(match, indent=2)
    path = tmp_path / "match.json"
    path.write_text(text, encoding="utf-8")

    hints = Hints.given(None, (), None, None)
    [checked] = check_all(Scan([str(path)], hints), hints)
    assert checked.verdict["issues"][0]["line"] == text[: text.index('"mark"')].count("\n")
    [issue] = check(next(read(path)))["issues"]
    assert (issue["line"], issue["path"]) == (None, "/innings/0/overs/0/deliveries/2")


def test_an_archive_with_its_readme(tmp_path):
    with zipfile.ZipFile(tmp_path / "matches.zip", "w") as archive:
        archive.writestr("README.txt", "This zip archive contains data files in JSON format.")
        for name in ("1.json", "2.json"):
            archive.write(SAMPLE, name)
    assert [check(record)["final"]["innings"] for record in read(tmp_path / "matches.zip")] == [
        [[8, 2], [9, 0]]
    ] * 2


def test_real_matches():
    folder = shared_records("cricsheet")
    laws = []
    for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines():
        expected = json.loads(line)
        [verdict] = map(check, read(folder / expected["file"]))
        assert verdict["valid"] == expected["valid"], expected["file"]
        if expected["valid"]:
            assert (verdict["final"]["innings"], verdict["declared"]) == (
                expected["final"]["innings"],
                "agrees",
            )
        else:
            laws.append(verdict["issues"][0]["rule_id"].partition("#")[2])
    assert laws == ["bowler_limit", "consecutive_overs"]
