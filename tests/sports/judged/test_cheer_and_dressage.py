import pytest

from tests.sports.judged.judging import (
    NEEDS,
    column,
    event,
    hundredths,
    mark,
    perform,
    series,
    tenths,
    units,
    with_performance,
    working,
)
from tests.support import assert_impossible, refused, with_data

CHEER = "cheerleading"
OTHERS = hundredths("20 12.67 9 9 4 4 4")


def test_a_cheer_routine_and_two_days():
    match = event(CHEER, "A", first_day_percent=25)
    perform(match, {"category_scores_hundredths": [1833, *OTHERS], "deduction_hundredths": 100})
    match.apply("marks", player=0, panel="Stunts", marks_thousandths=units("20 21 21.5 22 24", 1000))
    match.apply("penalty", player=0, attempt=2, kind="fall", points_thousandths=1000)
    perform(match, {"category_scores_hundredths": [2150, *OTHERS]})
    assert [working(match, 0, day)["score"] for day in (1, 2)] == ["80.00", "83.17"]
    assert column(match, "mark") == ["82.38"]


def test_cheer_means_are_exact_until_the_end():
    assert mark(CHEER, {"categories_thousandths": [[1000, 1000, 1010]] * 8}, judges=3) == "8.03"
    assert (
        mark(CHEER, {"categories_thousandths": [[8125]] * 7}, judges=1, sheet="icu", mark_scale="ten")
        == "81.25"
    )
    with refused("marks", saying="jumps"):
        mark(CHEER, {"categories_thousandths": [[5010] * 5] * 8})


def test_a_custom_cheer_sheet():
    match = event(CHEER, sheet="custom", tie_break="deductions")
    assert column(match, "missing")[0][0]["needs"] == ["setup"]
    with refused("categories", NEEDS):
        match.apply("fail", player=0)
    with refused("categories"):
        match.apply("setup", categories=["Dance", "dance"], maxima_hundredths=[3000, 2000])
    match.apply("setup", categories=["Stunts", "Dance"], maxima_hundredths=[3000, 2000], judges=[2, 1])
    perform(
        match,
        {"categories_thousandths": [[25_000, 26_000], [15_000]], "deduction_hundredths": 100},
        {"category_scores_hundredths": [2500, 1500]},
    )
    assert (column(match, "mark"), column(match, "place")) == (["80.00"] * 2, [2, 1])
    assert_impossible(with_data(event(CHEER), categories=match.state["data"]["categories"]), "custom")


TOTALS = {"totals_tenths": tenths("322 325.5 319 330 327.5")}


def dressage(players="A", setup=None, **options):
    match = event("dressage", players, **options)
    match.apply("setup", **(setup or {"maximum": 460}))
    return match


@pytest.mark.parametrize(
    ("faults", "errors", "expected"),
    [
        ({}, "senior", "70.609"),
        ({"errors": 1}, "senior", "68.609"),
        ({"errors": 1, "technical_faults": 2}, "senior", "67.609"),
        ({"errors": 2}, "senior", None),
        ({"errors": 2}, "youth", "69.109"),
        ({"errors": 2}, "national", "69.304"),
        ({"errors": 3}, "national", None),
    ],
)
def test_errors_of_course(faults, errors, expected):
    match = perform(dressage(errors=errors), TOTALS | faults)
    assert (column(match, "mark"), column(match, "status")) == ([expected], [None if expected else "el"])


def test_each_judges_percentage_and_placing():
    match = perform(dressage("AB"), TOTALS, {"totals_tenths": [3240] * 5})
    verdicts = [(each["judge"], each["percentage"], each["place"]) for each in working(match)["judges"]]
    assert verdicts == [
        ("E", "70.000", 2),
        ("H", "70.761", 1),
        ("C", "69.348", 2),
        ("M", "71.739", 1),
        ("B", "71.196", 1),
    ]


SHORT_TEST = {"coefficients": [1, 2], "collective_coefficients": [2], "judges": ["C", "B"]}


def test_marks_by_judge_or_by_movement_and_the_collective_tie_break():
    match = dressage("AB", SHORT_TEST, judges=2, tie_break="collective")
    for judge in "cB":
        match.apply("scorecard", player=0, judge=judge, marks_tenths=tenths("7 8 6.5"))
    for panel, item, award in (("movement", 1, 70), ("movement", 2, 65), ("collective", 1, 80)):
        match.apply("marks", player=1, panel=panel, item=item, marks_tenths=[award] * 2)
    assert (column(match, "mark"), column(match, "place")) == (["72.000"] * 2, [2, 1])
    assert (
        perform(dressage("AB", tie_break="collective"), TOTALS, TOTALS).outcome()["status"] == "indeterminate"
    )


def test_the_median_decides_medals_only():
    totals = ("70 70 70", "68 71 71", "65 65 65", "60 60 60", "58 61 61")
    match = dressage("ABCDE", {"maximum": 100}, judges=3)
    assert column(perform(match, *({"totals_tenths": tenths(each)} for each in totals)), "place") == [
        2,
        1,
        3,
        4,
        4,
    ]


def test_a_freestyle():
    match = dressage("AB", {"coefficients": [1], "artistic_coefficients": [4]}, judges=1, test="freestyle")
    match.apply("scorecard", player=0, judge="C", marks_tenths=tenths("8 7.2"))
    series(match, 1, {"totals_tenths": [75], "artistic_totals_tenths": [308]})
    assert (column(match, "mark"), column(match, "place")) == (["76.000"] * 2, [2, 1])


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"judges": list("EHCMB")}, NEEDS),
        ({"coefficients": [1, 2], "maximum": 20}, "ILLEGAL_ACTION"),
        ({"coefficients": [1] * 50, "collective_coefficients": [1]}, "ILLEGAL_ACTION"),
        ({"maximum": 460, "artistic_maximum": 200}, "ILLEGAL_ACTION"),
        ({"maximum": 460, "judges": ["C"]}, "ILLEGAL_ACTION"),
    ],
)
def test_tests_that_are_refused(setup, code):
    with refused("test", code):
        dressage(setup=setup)


def test_dressage_refusals():
    with refused("test", NEEDS):
        perform(event("dressage"), TOTALS)
    match = dressage("AB", SHORT_TEST, judges=2)
    for judge, marks in (("E", "7 7 7"), ("C", "7 7"), ("C", "7 7 7.2")):
        with refused("marks"):
            match.apply("scorecard", player=0, judge=judge, marks_tenths=tenths(marks))
    perform(match, {"totals_tenths": [350, 355]}).apply(
        "scorecard", player=0, judge="C", marks_tenths=[70] * 3
    )
    with refused("published"):
        match.apply("scorecard", player=0, judge="B", marks_tenths=[70] * 3)
    assert_impossible(with_performance(match, {"penalties": [{"kind": "error"}] * 2}), "eliminated")
