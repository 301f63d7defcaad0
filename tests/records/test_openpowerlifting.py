import json
from pathlib import Path

import pytest

from ruleatlas.records import check, read
from tests.support import shared_records

SAMPLE = (Path(__file__).parent / "samples" / "openpowerlifting" / "entries.csv").read_text()
BESTS = "Place,Name,Event,BodyweightKg,Best3BenchKg,TotalKg\n"


@pytest.fixture
def verdicts(tmp_path):
    def of(text):
        path = tmp_path / "entries.csv"
        path.write_text(text, encoding="utf-8")
        return [check(record) for record in read(path)]

    return of


def test_each_class_is_one_contest(verdicts):
    men, women = verdicts(SAMPLE)
    assert (men["final"]["totals"], men["final"]["places"]) == ([700, 700, None], [2, 1, None])
    assert (women["final"]["totals"], men["declared"], women["declared"]) == ([390.5], "agrees", "agrees")


def test_a_spreadsheet_with_semicolons_and_decimal_commas(verdicts):
    saved = (
        "Club meet\n\n"
        + SAMPLE.replace(",", ";").replace(".", ",").replace("-260", "(260)").replace("Kg", " (kg)").lower()
    )
    assert [each["final"]["totals"] for each in verdicts(saved)] == [[700, 700, None], [390.5]]


@pytest.mark.parametrize(("right", "wrong"), [("-290,700", "-290,702.5"), ("82.9", "82.0"), ("DQ,", "3,")])
def test_a_place_or_total_that_contradicts_the_attempts(verdicts, right, wrong):
    men, _ = verdicts(SAMPLE.replace(right, wrong))
    assert (men["valid"], men["declared"]) == (True, "differs")


def test_a_falling_load_gets_its_law_and_line(verdicts):
    men, women = verdicts(SAMPLE.replace("235,245,250", "235,245,240"))
    [issue] = men["issues"]
    assert (issue["rule_id"].partition("#")[2], issue["line"], women["valid"]) == ("rising_loads", 4, True)


def test_doping_no_shows_and_guests_have_no_place(verdicts):
    [bench] = verdicts(
        BESTS + "DD,A,B,80,200,\nNS,B,B,,,\nG,C,B,80,190,190\n1,D,B,80,180,180\n2,E,B,80,,170\n"
    )
    assert (bench["final"]["places"], bench["declared"]) == ([None, None, None, 1, 2], "agrees")


def test_the_files_places_break_a_tie_that_bodyweights_do_not(verdicts):
    [bench] = verdicts(BESTS + "2,A,B,80,200,200\n1,B,B,80,200,200\n3,C,B,81,200,200\n")
    assert (bench["outcome"]["winners"], bench["declared"]) == (["B"], "agrees")


@pytest.mark.parametrize(
    ("row", "saying"),
    [("1,A,SD,80,,200", "event"), ("first,A,B,80,,200", "place"), ("1,A,B,80,heavy,200", "kilograms")],
)
def test_a_cell_that_cannot_be_read(verdicts, row, saying):
    [verdict] = verdicts(BESTS + row)
    assert (verdict["issues"][0]["code"], verdict["issues"][0]["line"]) == ("UNREADABLE", 2)
    assert saying in verdict["issues"][0]["message"]


@pytest.mark.slow
def test_real_championships():
    folder = shared_records("openpowerlifting")
    expected = [
        json.loads(line) for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    ]
    checked = {
        name: [check(each) for each in read(folder / name)] for name in {row["file"] for row in expected}
    }
    for row in expected:
        verdict = checked[row["file"]][row["index"]]
        assert (verdict["valid"] and verdict["declared"] == "agrees") is row["valid"], row
        assert (row["final"] or {}).items() <= verdict["final"].items(), row
