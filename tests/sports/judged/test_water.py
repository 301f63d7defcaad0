"""Diving, artistic swimming and surfing."""

import pytest

from ruleatlas import RuleError
from tests.sports.judged.judging import (
    NEEDS,
    column,
    event,
    hundredths,
    mark,
    perform,
    series,
    tenths,
    with_performance,
    working,
)
from tests.support import assert_impossible, refused

DIVE = {"marks_tenths": tenths("7 7.5 7.5 8 8 8.5 9"), "difficulty_tenths": 31}


@pytest.mark.parametrize(
    ("changes", "options", "expected"),
    [
        ({}, {}, "72.85"),
        ({"balks": 1}, {}, "54.25"),
        ({"balks": 2}, {}, "0.00"),
        ({"call": "wrong_position"}, {}, "18.60"),
        ({"call": "arm_position", "balks": 1}, {}, "23.25"),
        ({"marks_tenths": tenths("1 1.5 3"), "balks": 1}, {"judges": 3}, "3.10"),
        ({"marks_tenths": [60, 70, None, 70, 90]}, {"judges": 5}, "66.65"),
        ({"marks_tenths": None, "execution_score_hundredths": 2350}, {}, "72.85"),
        ({}, {"kept_marks": 5}, "73.47"),
    ],
)
def test_a_dive(changes, options, expected):
    assert mark("diving", DIVE | changes, dives=1, **options) == expected


@pytest.mark.parametrize(
    ("marks", "five"), [("6 7 9  5 5.5 6  7 8 8 8.5 9", 37.0), ("6 7 9 5  7 8 8 8.5 9", 37.5)]
)
def test_synchro(marks, five):
    dive = {"marks_tenths": tenths(marks), "difficulty_tenths": 30}
    match = series(event("diving", synchro=True, judges=len(marks.split())), 0, dive, dive, dive)
    scores = [float(working(match, 0, attempt)["score"]) for attempt in (1, 2, 3)]
    assert scores == pytest.approx([five * 0.6 * difficulty for difficulty in (2, 2, 3)])


def dive_list(numbers, **options):
    match = event("diving", **options)
    match.apply("setup", player=0, numbers=numbers.split(), difficulties_tenths=[31] * len(numbers.split()))
    return match


@pytest.mark.parametrize(
    ("numbers", "options"),
    [
        ("105B 205B 305B 405B 5152B 105C", {}),
        ("105B 205B 305B 405B 107B 207C", {}),
        ("105B 205B 305B 405B 5152B 612B", {}),
        ("105B 205B 305B 405B 5152B 107B", {"board": "platform"}),
        ("105B 205B 305B 405B 107B", {"dives": 5}),
        ("105B", {}),
    ],
)
def test_lists_that_are_refused(numbers, options):
    with refused("list"):
        dive_list(numbers, **options)


def test_a_contest_judge_by_judge():
    dive_list("105B 205B 305B 405B 5152B 612B", board="platform")
    match = dive_list("105B 205B 305B 405B 5152B 107B")
    match.apply("balk", player=0)
    match.apply("marks", player=0, judge=1, marks_tenths=[70])
    with refused("marks", NEEDS):
        match.apply("missing_mark", player=0, judge=7)
    for judge, award in enumerate(tenths("7.5 7.5 8 8 8.5"), start=2):
        match.apply("marks", player=0, judge=judge, marks_tenths=[award])
    match.apply("missing_mark", player=0, judge=7)
    assert (working(match)["score"], working(match)["number"]) == ("54.25", "105B")

    match.apply("balk", player=0)
    match.apply("balk", player=0)
    with refused("calls"):
        match.apply("balk", player=0, attempt=2)
    with refused("marks"):
        series(match, 0, {"marks_tenths": [50] * 5})
    series(match, 0, *[{"marks_tenths": [0] * 7}] * 4)
    series(match, 1, DIVE).apply("withdraw", player=1)
    assert (column(match, "mark"), column(match, "place")) == (["54.25", "72.85"], [1, 2])


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("diving", {"synchro": True}),
        ("diving", {"kept_marks": 5, "judges": 5}),
        ("rhythmic_gymnastics", {"counted": 3}),
    ],
)
def test_options_that_do_not_go_together(game, options):
    with pytest.raises(RuleError):
        event(game, **options)


SWIMMING = "artistic_swimming"
QUARTERS = hundredths("7.5 7.75 8 8 8.5")
CARD = {"difficulties_thousandths": [6000], "base_difficulties_thousandths": [1500]}
DUET = CARD | {"elements_hundredths": [QUARTERS], "panels_hundredths": [[0] * 5] * 3}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "47.5000"),
        ({"base_marks": [1]}, "11.8750"),
        ({"small_errors": 2, "obvious_errors": 1, "major_errors": 1}, "43.8000"),
        ({"major_errors": 20, "panels_hundredths": [QUARTERS] * 3, "penalty_thousandths": 2000}, "69.2500"),
    ],
)
def test_a_duet(changes, expected):
    assert mark(SWIMMING, DUET | changes) == expected


def test_factors_a_carried_score_and_a_re_swim():
    match = event(SWIMMING, carry=True)
    match.apply("setup", acrobatic_factor_thousandths=500, choreography_factor_thousandths=2000)
    perform(match, DUET | {"acrobatics": [1], "base_marks": [1], "carried_ten_thousandths": 1_000_000})
    with refused("elements"):
        match.apply("setup")
    match.apply("rerun", player=0)
    match.apply("marks", player=0, item=1, marks_hundredths=QUARTERS)
    for panel in ("choreography", "performance", "transitions"):
        match.apply("marks", player=0, panel=panel, marks_hundredths=QUARTERS)
    assert column(match, "mark")[0] == "218.7500"  # 23.75 x (1 + 2 + 1 + 1) + 100
    assert column(match, "missing")[1][0]["needs"][-2:] == ["difficulties", "carried"]


def test_swimming_ties_and_the_legacy_system():
    impressive = DUET | {
        "difficulties_thousandths": [3000],
        "panels_hundredths": [QUARTERS, [0] * 5, [0] * 5],
    }
    assert column(perform(event(SWIMMING), impressive, DUET), "place") == [2, 1]
    panels = [hundredths(each) for each in ("8 8.6 8.6 8.6 9", "8 8.7 8.8 8.8 9", "8 8.6 8.6 8.7 9")]
    assert mark(SWIMMING, {"panels_hundredths": panels}, system="legacy") == "86.7667"


@pytest.mark.parametrize(
    ("sheet", "law", "code"),
    [
        ({"base_marks": [1]}, "elements", NEEDS),
        (CARD | {"base_marks": [2]}, "elements", "ILLEGAL_ACTION"),
        (CARD | {"difficulties_thousandths": [1000]}, "elements", "ILLEGAL_ACTION"),
        (CARD | {"elements_hundredths": [[810] * 5]}, "marks", "ILLEGAL_ACTION"),
    ],
)
def test_swimming_refusals(sheet, law, code):
    with refused(law, code):
        perform(event(SWIMMING), sheet)


def rides(match, seat, scores):
    return series(match, seat, *({"score_hundredths": score} for score in hundredths(scores)))


def heat(**options):
    match = perform(event("surfing", **options), {"marks_tenths": tenths("7.0 7.5 7.5 7.8 8.0")})
    return rides(match, 0, "6.4")


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ("", "14.00"),
        ("non_priority", "10.80"),
        ("priority", "7.60"),
        ("non_priority non_priority", "7.00"),
        ("non_priority priority", "3.80"),
        ("priority priority", None),
    ],
)
def test_interference(calls, expected):
    match = heat()
    for kind in calls.split():
        match.apply("interference", player=0, kind=kind)
    assert column(match, "mark")[0] == expected
    if len(calls.split()) == 2:
        with refused("interference" if expected else "disqualification"):
            rides(match, 0, "9")


def test_the_penalty_follows_the_second_best_ride():
    match = heat()
    match.apply("interference", player=0, kind="non_priority", attempt=1)
    with refused("interference"):
        match.apply("interference", player=0, kind="priority", attempt=1)
    assert column(rides(match, 0, "9 6.45"), "mark")[0] == "12.23"
    assert_impossible(with_performance(match, [{"interference": "priority"}] * 2), "disqualified")
    assert_impossible(with_performance(match, [{"interference": "non_priority"}] * 3), "two calls")
    assert_impossible(with_performance(match, [{}] * 16), "too many")


@pytest.mark.parametrize(
    ("best", "needs", "two"), [("6.5", "7.51", False), ("8", "6.00", False), ("3", "11.00", True)]
)
def test_what_a_surfer_needs(best, needs, two):
    match = rides(heat(), 1, best)
    assert (column(match, "needs"), column(match, "needs_two_rides")) == ([None, needs], [None, two])


def test_a_surfer_held_to_one_score_cannot_catch_up():
    match = rides(heat(), 1, "9")
    match.apply("interference", player=1, kind="priority")
    assert column(match, "needs") == [None, None]


def test_marks_after_the_horn():
    match = heat(players="ABC", advance=2)
    match.apply("priority", order=[1, 2, 0])
    with refused("priority"):
        match.apply("priority", order=[1, 1])
    with refused("heat"):
        match.apply("ride", player=1, elapsed_ms=1_200_001)
    match.apply("withdraw", player=0)
    match.apply("time_up", riding=[1])
    assert (match.is_over, match.summary()["priority"]) == (False, [2, 1])
    with refused("heat"):
        rides(match, 2, "5")
    rides(match, 1, "5")
    assert (match.is_over, column(match, "place"), column(match, "qualified")) == (
        True,
        [1, 2, 3],
        ["Q", "Q", None],
    )


def test_the_limit_on_rides():
    match = heat(max_rides=2)
    with refused("rides"):
        rides(match, 0, "9")
    match.apply("extra_rides", player=0)
    assert column(rides(match, 0, "9"), "mark")[0] == "16.60"


def test_surfing_ties():
    match = event("surfing", "ABC")
    for seat, scores in enumerate(("7 7 7", "8 6", "8 6 0.5")):
        rides(match, seat, scores)
    assert column(match, "place") == [3, 2, 1]

    match = perform(event("surfing"), {"marks_tenths": [60, 70, 70, 70, 70]}, {"score_hundredths": 700})
    match.apply("time_up")
    assert match.outcome()["status"] == "indeterminate"
    match.apply("marks", player=1, attempt=1, marks_tenths=[70] * 5)
    assert match.outcome()["winners"] == ["B"]
