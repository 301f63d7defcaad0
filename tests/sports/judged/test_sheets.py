"""What all scored sports share, shown on gymnastics."""

import pytest

from tests.cli.running import run
from tests.sports.judged.judging import NEEDS, column, event, perform, tenths, with_performance, working
from tests.support import assert_impossible, offered, refused, with_data

GAME = "artistic_gymnastics"
DEDUCTIONS = tenths("1.2 1.3 1.3 1.4 1.6")
ROUTINE = {"difficulty_tenths": 58, "execution_deductions_tenths": DEDUCTIONS}


def test_a_sheet_in_pieces_scores_as_it_does_whole():
    match = event(GAME)
    match.apply("performance", player=1, line_faults=1, **ROUTINE)
    match.apply("penalty", player=0, kind="Line", points_thousandths=100)
    for judge, deduction in reversed(list(enumerate(DEDUCTIONS, start=1))):
        match.apply("marks", player=0, judge=judge, deductions_tenths=[deduction])
    assert match.summary()["provisional"]
    assert column(match, "missing") == [[{"attempt": 1, "needs": ["difficulty"]}], None]

    match.apply("performance", player=0, difficulty_tenths=58)
    assert (match.outcome()["winners"], column(match, "mark")) == (["A", "B"], ["14.366", "14.366"])
    assert working(match)["panels"]["execution"]["dropped"] == ["8.4", "8.8"]
    assert working(match)["penalties"] == [{"kind": "line", "points": "0.100"}]


def test_shared_places_skip_the_next():
    match = perform(event(GAME, "ABCD"), *(ROUTINE | {"difficulty_tenths": d} for d in (60, 58, 58, 50)))
    assert column(match, "place") == [1, 2, 2, 4]


def test_statuses_failures_and_reruns():
    match = event(GAME, "ABCDE")
    match.apply("withdraw", player=0)
    match.apply("marks", player=1, deductions_tenths=DEDUCTIONS)
    match.apply("withdraw", player=1)
    match.apply("fail", player=2)
    match.apply("performance", player=3, penalty_thousandths=500, **ROUTINE)
    with refused("status", saying="has finished"):
        match.apply("withdraw", player=3)
    match.apply("rerun", player=3)
    match.apply("performance", player=3, **ROUTINE)
    match.apply("disqualify", player=4)
    assert column(match, "status") == ["dns", "dnf", None, None, "dsq"]
    assert column(match, "mark") == [None, None, "0.000", "14.466", None]
    assert column(match, "place") == [None, None, 2, 1, None]
    assert match.is_over


def test_a_protest_holds_the_result_open_and_a_later_inquiry_amends_it():
    match = event(GAME, "A")
    assert "confirm" not in offered(match)
    match.apply("protest", player=0)
    perform(match, ROUTINE)
    assert match.outcome()["status"] == "awaiting_adjudication"
    match.apply("penalty", player=0, kind="conduct", points_thousandths=20_000)
    match.apply("ruling", player=0, upheld=True)
    assert (match.is_over, column(match, "mark")) == (True, ["0.000"])

    match.amend(2)
    match.amend(1, {"type": "performance", "params": ROUTINE | {"player": 0, "difficulty_tenths": 57}})
    assert column(match, "mark") == ["14.366"]


@pytest.mark.parametrize(
    ("action", "params", "law", "code"),
    [
        ("performance", {}, "sheet", NEEDS),
        ("performance", {"difficulty_tenths": 57}, "sheet", None),
        ("performance", {"execution_score_thousandths": 8667}, "published", None),
        ("performance", {"execution_tenths": [1], "execution_deductions_tenths": [1]}, "marks", None),
        ("marks", {"deductions_tenths": DEDUCTIONS}, "sheet", None),
        ("marks", {"deductions_tenths": [1, 2]}, "marks", None),
        ("marks", {}, "marks", NEEDS),
        ("marks", {"player": 1, "marks_tenths": [80] * 4}, "marks", None),
        ("marks", {"player": 1, "marks_tenths": [101] * 5}, "marks", None),
        ("marks", {"player": 1, "marks_tenths": [80], "judge": 6}, "marks", None),
        ("marks", {"player": 1, "marks_tenths": [80] * 5, "panel": "style"}, "marks", None),
        ("performance", {"player": 1, "execution_score_thousandths": 10_001}, "published", None),
        ("penalty", {"kind": "attire"}, "penalty", NEEDS),
        ("penalty", {"kind": "line", "points_thousandths": 200}, "penalty", None),
    ],
)
def test_refusals(action, params, law, code):
    match = perform(event(GAME), ROUTINE)
    with refused(law, code or "ILLEGAL_ACTION"):
        match.apply(action, **{"player": 0} | params)


def test_each_part_is_given_once_and_attempts_run_out():
    match = event(GAME, event="vault")
    match.apply("performance", player=0, execution_score_thousandths=9000)
    with refused("sheet"):
        match.apply("performance", player=0, execution_score_thousandths=9000)
    with refused("sheet", NEEDS):
        match.apply("penalty", player=0, kind="line")
    match.apply("fail", player=0)
    match.apply("fail", player=0)
    with refused("sheet", saying="all 2 attempts"):
        perform(match, ROUTINE)


def test_impossible_states():
    match = perform(event(GAME), ROUTINE)
    assert_impossible(with_performance(match, [{}, {}]), "too many")
    assert_impossible(with_performance(match, {"marks": {"execution": [80]}}), "takes 5 marks")
    assert_impossible(with_performance(match, {"failed": True}, seat=1), "yet the event is open")
    assert_impossible(with_data(match, entrants=[{"status": "dns"}, {}]), "cannot be dns")
    assert_impossible(with_data(match, stage="confirmed"), "neither a result")


DIVING_SHEET = """Club championship, 3 m springboard

Type;Player;Number;Difficulty;Marks;Balks;Code
Performance;Ana;105b;2,4;7 7,5 7,5 8 8 8,5 9;;
Performance;Bea;105B;2,4;8 8 8 8 8 8 8;1;
Status;Cleo;;;;;DNS
Performance;Ana;205C;2,8;6 6 - 6,5 6,5 7 7;;
Performance;Bea;305C;3;8 8,5 8,5 8,5 9 9 9;;
"""


def test_a_sheet_typed_by_an_official(tmp_path):
    path = tmp_path / "diving.csv"
    path.write_text(DIVING_SHEET)
    game = event("diving", dives=2).uri
    [row] = run("check", "--json", str(path), "--game", game, "--players", "Ana,Bea,Cleo").rows
    placements = [
        (each["player_id"], each["place"], each.get("score")) for each in row["outcome"]["placements"]
    ]
    # 18 x 2.4 + 26 x 3.0, and 23.5 x 2.4 + 19.5 x 2.8
    assert placements == [("Bea", 1, 12120), ("Ana", 2, 11100), ("Cleo", None, None)]

    path.write_text(DIVING_SHEET.replace("7 7,5 7,5", "7 7,3 7,5"))
    [row] = run("check", "--json", str(path), "--game", game, "--players", "Ana,Bea,Cleo").rows
    assert row["issues"][0]["rule_id"].endswith("#marks")


def test_a_sheet_reads_four_decimals(tmp_path):
    path = tmp_path / "duets.csv"
    path.write_text("type,player,panel scores,carried\nperformance,A,25.8 35.0667 25.9,85.1234\n")
    game = event("artistic_swimming", system="legacy", carry=True).uri
    [row] = run("check", "--json", str(path), "--game", game).rows
    assert row["outcome"]["placements"][0]["score"] == 867_667 + 851_234
