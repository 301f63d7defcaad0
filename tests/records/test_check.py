import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleatlas import Match, RuleError
from ruleatlas.records import check, read
from ruleatlas.records.declared import compare
from tests.records.games import DRAWN, REPEATED, UNFINISHED, WON, noughts


def test_a_legal_game_gets_its_computed_result():
    verdict = check(noughts(WON))

    assert (verdict["valid"], verdict["actions"], verdict["issues"]) == (True, 5, [])
    assert (verdict["ruleset"], verdict["players"]) == ("ruleatlas:G105", ["x", "o"])
    assert verdict["outcome"]["winners"] == ["x"]


def test_the_first_illegal_action_is_cited_with_the_state_before_it():
    verdict = check(noughts(REPEATED))
    [issue] = verdict["issues"]

    assert (verdict["valid"], verdict["actions"], issue["action_index"]) == (False, 2, 2)
    assert issue["rule_id"].endswith("#empty_cell")
    assert verdict["final"] == check(noughts(REPEATED[:2]))["final"]


def test_a_record_may_start_from_a_state():
    match = Match.from_record(noughts(WON[:4]))

    assert check({**noughts(WON[4:]), "start": match.state})["outcome"]["winners"] == ["x"]


@pytest.mark.parametrize(
    ("cells", "declared", "expected"),
    [
        (WON, None, "absent"),
        (WON, {"winners": None, "final": {}}, "absent"),
        (WON, {"winners": ["x"], "result_kind": "win"}, "agrees"),
        (WON, {"winners": ["o"]}, "differs"),
        (WON, {"winners": []}, "differs"),
        (WON, {"result_kind": "none"}, "differs"),
        (WON, {"winners": ["x"], "result_kind": "forfeit"}, "differs"),
        (WON, {"winners": ["x"], "final": {"board": []}}, "differs"),
        (WON, {"winners": ["x"], "final": {"attendance": 12}}, "unverifiable"),
        (DRAWN, {"winners": []}, "agrees"),
        (DRAWN, {"result_kind": "tie"}, "agrees"),
        (DRAWN, {"winners": ["x"]}, "differs"),
        (UNFINISHED, {"winners": ["o"]}, "unverifiable"),
        (UNFINISHED, {"winners": []}, "unverifiable"),
        (UNFINISHED, {"result_kind": "win", "final": {"board": []}}, "unverifiable"),
        (UNFINISHED, {"result_kind": "none", "winners": []}, "agrees"),
        (UNFINISHED, {"final": {"board": []}}, "differs"),
        (REPEATED, {"winners": ["x"]}, "unverifiable"),
        (REPEATED, None, "absent"),
    ],
)
def test_declared(cells, declared, expected):
    assert check(noughts(cells, declared=declared))["declared"] == expected


def test_a_wrong_claim_is_explained_and_never_copied():
    verdict = check(noughts(WON, declared={"winners": ["o"]}))

    assert (verdict["valid"], verdict["outcome"]["winners"]) == (True, ["x"])
    assert [issue["message"] for issue in verdict["issues"]] == [
        "the source gives the win to o, the rules to x"
    ]


def test_a_plain_win_covers_a_forfeit_and_partners_come_in_any_order():
    outcome = {"status": "terminal", "result_kind": "forfeit", "winners": ["n", "s"]}

    assert compare({"winners": ["s", "n"], "result_kind": "win"}, outcome, {}).agreement == "agrees"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"ruleset": "ruleatlas:G999"}, "UNKNOWN_GAME"),
        ({"record_version": 2}, "UNSUPPORTED_CAPABILITY"),
        ({"players": [{"id": "x"}]}, "INVALID_STATE"),
        ({"declared": {"winner": "x"}}, "UNREADABLE"),
        ({"actions": [7]}, "ILLEGAL_ACTION"),
    ],
)
def test_a_faulty_record_gets_a_verdict(change, code):
    verdict = check(noughts(WON) | change)

    assert (verdict["valid"], verdict["issues"][0]["code"]) == (False, code)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "final", "origin"]), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([*noughts(WON), "start", "declared", "metadata", "unreadable"]), VALUES)
def test_check_never_raises(key, value):
    for record in (value, noughts(WON) | {key: value}):
        assert "INTERNAL_ERROR" not in [issue["code"] for issue in check(record)["issues"]]


def test_read_gives_our_records_as_they_stand(tmp_path):
    records = [noughts(WON, metadata={"round": 1}), noughts(DRAWN)]
    (tmp_path / "both.json").write_text(json.dumps(records, indent=2))

    assert list(read(tmp_path / "both.json")) == records


def test_half_a_game_cannot_pass_for_a_whole_one(tmp_path):
    (tmp_path / "sheet.csv").write_text("type,cell\nplace,4\nplace,middle\n")
    [record] = read(tmp_path / "sheet.csv", game="G105")
    verdict = check(json.loads(json.dumps(record)))

    assert (verdict["valid"], verdict["actions"], verdict["issues"][0]["line"]) == (False, 1, 3)
    with pytest.raises(RuleError):
        Match.from_record(record)


def test_a_missing_file_raises(tmp_path):
    with pytest.raises(RuleError, match="no such file") as caught:
        next(read(tmp_path / "missing.pgn"))

    assert caught.value.code == "UNREADABLE"
