import json

import pytest

from ruleatlas.records import check, read
from tests.support import shared_records

LOVE_SET = ";".join(["SSSS", "RRRR"] * 3)
LOST_SET = ";".join(["RRRR", "SSSS"] * 3)
SET_ALL = f"{LOVE_SET}.{LOST_SET}."
TO_SEVEN, TO_TEN = "S/RR/SS/RR", "S/RR/SS/RR/SS/R"


def holds(games):
    return "SSAS;" * games


@pytest.fixture
def judge(tmp_path):
    def judged(points, score="", winner="1", names="Ana,Bea"):
        path = tmp_path / "matches.csv"
        path.write_text(f"server1,server2,winner,pbp,score\n{names},{winner},{points},{score}\n")
        [record] = read(path)
        return check(record)

    return judged


@pytest.mark.parametrize(
    ("points", "score", "options"),
    [
        (f"{LOVE_SET}.{LOVE_SET}".lower(), "6-0 6-0", ""),
        (f"{LOVE_SET}." * 3, "6-0 6-0 6-0", "?best_of=5"),
        (f"{LOVE_SET}." * 3, "", "?best_of=5"),
        (SET_ALL + LOVE_SET, "", ""),
        (SET_ALL + holds(13) + "RDRR", "6-0 0-6 8-6", "?final_set=advantage"),
        (SET_ALL + holds(12) + TO_SEVEN, "6-0 0-6 7-6(0)", ""),
        (SET_ALL + holds(12) + TO_TEN, "6-0 0-6 7-6(0)", "?final_set=tiebreak_10"),
        (SET_ALL + holds(24) + TO_SEVEN, "6-0 0-6 13-12(0)", "?final_set=tiebreak_at_12"),
        (SET_ALL + TO_TEN, "6-0 0-6 1-0(0)", "?final_set=match_tiebreak"),
        (SET_ALL + TO_TEN, "6-0 0-6 [10-0]", "?final_set=match_tiebreak"),
        (SET_ALL + TO_TEN, "6-0 0-6 10-0", "?final_set=match_tiebreak"),
    ],
)
def test_the_format_is_inferred(judge, points, score, options):
    verdict = judge(points, score)
    assert (verdict["valid"], verdict["declared"]) == (True, "agrees")
    assert verdict["ruleset"] == f"ruleatlas:S029{options}"


def test_a_third_set_after_a_sweep_is_best_of_five_even_if_unfinished(judge):
    verdict = judge(f"{LOVE_SET}.{LOVE_SET}.RRRR", "6-0 6-0 0-1 RET")
    assert (verdict["valid"], verdict["ruleset"]) == (True, "ruleatlas:S029?best_of=5")


def test_pairs_play_doubles(judge):
    assert judge(LOVE_SET, names="Ana/Bea,Cleo/Dina")["ruleset"] == "ruleatlas:S029?doubles=true"


@pytest.mark.parametrize(
    ("points", "law"),
    [
        ("SSSSS;RRRR", "game"),
        ("SSS;RRRR", "game"),
        (f"{LOVE_SET};SSSS", "set"),
        ("SSSS.SSSS", "set"),
        (holds(12) + "SS/RR", "service_order"),
    ],
)
def test_a_faulty_match_cites_its_law(judge, points, law):
    assert judge(points)["issues"][0]["rule_id"].endswith(f"#{law}")


def test_the_score_is_read_from_the_winners_side(judge):
    assert judge(f"{LOST_SET}.{LOST_SET}", "6-0 6-0", winner="2")["declared"] == "agrees"
    assert judge(f"{LOST_SET}.{LOST_SET}", "6-0 6-1", winner="2")["declared"] == "differs"


def test_a_retirement_is_not_made_up(judge):
    assert judge(f"{LOVE_SET}.SSSS", "6-0 1-0 RET")["declared"] == "unverifiable"


@pytest.mark.parametrize(
    ("cells", "saying"),
    [(("SSX",), "'X' in game 1"), (("SS", "six love"), "not written like"), (("SS", "", "Ana"), "1 or 2")],
)
def test_unreadable_cells_are_named(judge, cells, saying):
    assert saying in judge(*cells)["issues"][0]["message"]


@pytest.mark.slow
def test_real_matches():
    folder = shared_records("tennis-pbp")
    expected = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    records = {path.name: list(read(path)) for path in folder.glob("*.csv")}

    for wanted in expected:
        verdict = check(records[wanted["file"]][wanted["index"]])
        if wanted["valid"]:
            assert (verdict["declared"], verdict["final"]["sets"]) == ("agrees", wanted["final"]["sets"])
        else:
            assert verdict["issues"][0]["rule_id"].endswith("#game")
