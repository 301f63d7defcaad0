"""Figure skating, ski jumping and aerials."""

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
    with_performance,
    working,
)
from tests.support import assert_impossible, refused, with_data

SKATING = "figure_skating"
NO_COMPONENTS = {"component_scores_hundredths": [0, 0, 0]}


def element(base, grade=0, **more):
    return {"base_hundredths": base, "grades": [grade] * 9} | more


def test_a_protocol_row_by_row():
    match = event(SKATING, "A", judges=7)
    match.apply("marks", player=0, item=1, grades=[2, 2, 3, 3, 1, 2, 4])
    match.apply("element", player=0, base_hundredths=800, kind="jump", second_half=True)
    for component in ("Composition", "Presentation", "Skating skills"):
        match.apply(
            "marks", player=0, panel=component, marks_hundredths=hundredths("5 8.25 8.5 8.5 8.5 8.75 10")
        )
    assert column(match, "missing")[0][0]["needs"] == [f"element_{item}" for item in range(2, 8)]
    match.apply("performance", player=0, element_count=1)
    assert working(match)["elements"] == [{"code": None, "base": "8.80", "goe": "1.92", "score": "10.72"}]
    assert (working(match)["component_score"], column(match, "mark")) == ("42.60", ["53.32"])


@pytest.mark.parametrize(
    ("elements", "segments", "expected"),
    [
        ([element(1370, 3, grade_base_hundredths=950)], "short", "16.55"),
        ([element(300, 3, kind="choreographic")], "free", "4.50"),
        ([element(325, -1)], "short", "2.92"),
        ([element(800, 5, invalid=True)], "short", "0.00"),
        (
            [{"base_hundredths": 500, "values_hundredths": [0, 50, 50, 50, 50, 50, 50, 100, 300]}],
            "short",
            "5.57",
        ),
        ([element(1000, kind="jump", second_half=True)] * 4, "short", "41.00"),
        ([element(1000, kind="jump", second_half=True)] * 4, "free", "43.00"),
        ([element(1000, kind="spin", second_half=True)], "short", "10.00"),
    ],
)
def test_elements(elements, segments, expected):
    assert mark(SKATING, NO_COMPONENTS | {"elements": elements}, segments=segments) == expected


@pytest.mark.parametrize(
    ("faults", "expected"),
    [
        ({"falls": 3}, "-4.00"),
        ({"falls": 6}, "-12.00"),
        ({"time_fault_s": 6, "deduction_hundredths": 100}, "-3.00"),
    ],
)
def test_deductions_may_make_a_total_negative(faults, expected):
    assert mark(SKATING, NO_COMPONENTS | {"elements": []} | faults) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"category": "women"}, "31.92"),
        ({"segments": "free"}, "79.92"),
        ({"components": 5, "category": "women", "segments": "free"}, "64.00"),
    ],
)
def test_component_factors(options, expected):
    sheet = {"elements": [], "components_hundredths": [[700, 800, 800, 900]] * options.get("components", 3)}
    assert mark(SKATING, sheet, judges=4, **options) == expected


def test_skating_ties():
    technical = NO_COMPONENTS | {"elements": [element(333)]}
    artistic = {"elements": [element(166)], "component_scores_hundredths": [100, 0, 0]}
    assert column(perform(event(SKATING), artistic, technical), "place") == [2, 1]
    free = perform(event(SKATING, segments="free"), artistic | {"elements": []}, technical)
    assert column(free, "place") == [1, 2]

    both, empty = event(SKATING, segments="both"), NO_COMPONENTS | {"elements": []}
    series(series(both, 0, technical, empty), 1, empty, technical)
    assert (column(both, "place"), column(both, "separated_by")) == ([2, 1], ["free skating"] * 2)


@pytest.mark.parametrize(
    ("action", "params", "law", "code"),
    [
        ("performance", {"elements": [element(100)] * 8}, "elements", None),
        ("performance", {"element_count": 0}, "elements", None),
        ("performance", {"components_hundredths": [[810] * 9] * 3}, "marks", None),
        ("performance", {"component_scores_hundredths": [800] * 5}, "marks", None),
        ("element", element(100, item=8), "elements", None),
        ("element", element(100, item=1), "sheet", None),
        ("element", element(100, 6), "elements", None),
        ("element", element(100, second_half=True), "bonus", NEEDS),
        ("element", element(100, 1, goe_hundredths=20), "published", None),
        ("element", {"base_hundredths": 100, "values_hundredths": [10]}, "marks", None),
        ("marks", {"panel": "composition"}, "marks", NEEDS),
        ("penalty", {"points_thousandths": 5}, "penalty", None),
    ],
)
def test_skating_refusals(action, params, law, code):
    match = event(SKATING)
    match.apply("element", player=0, **element(100))
    with refused(law, code or "ILLEGAL_ACTION"):
        match.apply(action, player=0, **params)


STYLE = tenths("17.5 18 18 18.5 19")


def jump(metres, **more):
    return {"distance_cm": int(metres * 100), "style_tenths": STYLE} | more


@pytest.mark.parametrize(
    ("sheet", "options", "expected"),
    [
        (jump(94.5), {}, "123.5"),
        (jump(94.75, deduction_tenths=20), {}, "121.5"),
        (jump(94.5, wind_tenths=-43, gate_tenths=32), {"compensation": True}, "122.4"),
        (jump(50), {}, "34.5"),
        (jump(20, wind_tenths=100), {"compensation": True}, "0.0"),
        (jump(121), {"k_point": 120}, "116.3"),
        (jump(210), {"k_point": 200}, "186.5"),
        (jump(21), {"k_point": 20}, "119.3"),
    ],
)
def test_a_ski_jump(sheet, options, expected):
    assert mark("ski_jumping", sheet, **options) == expected


def test_ski_jumping_shares_ties_and_refuses_what_it_does_not_use():
    match = perform(event("ski_jumping"), jump(91))
    with refused("compensation"):
        series(match, 1, jump(90, wind_tenths=5))
    with refused("marks", saying="in steps of 0.5, not 18.2"):
        series(match, 1, jump(90, style_tenths=[182] * 5))
    assert column(series(match, 1, {"distance_cm": 9000, "style_score_tenths": 565}), "place") == [1, 1]


def first_round():
    return perform(event("ski_jumping", "ABCDE", rounds=2, cut=2), *map(jump, (95, 90, 90, 85, 60)))


def test_the_cut():
    match = first_round()
    assert column(match, "made_cut") == [True, True, True, False, False]
    with refused("cut"):
        series(match, 3, jump(99))
    match.apply("admit", player=4)
    with refused("cut"):
        match.apply("admit", player=4)
    series(match, 4, jump(30))
    perform(match, jump(90), jump(90)).apply("withdraw", player=2)
    assert (match.is_over, column(match, "place")) == (True, [1, 2, 3, 5, 4])
    assert column(match, "mark")[2] == "114.5"


def test_a_second_jump_by_one_who_turns_out_to_be_cut_awaits_the_jury():
    match = event("ski_jumping", rounds=2, cut=1)
    series(series(match, 0, jump(80), jump(99)), 1, jump(90), jump(80))
    assert match.outcome()["status"] == "awaiting_adjudication"
    match.apply("rerun", player=0, attempt=2)
    assert match.outcome()["winners"] == ["B"]


def test_a_repeated_first_jump_reopens_the_cut():
    match = first_round()
    match.apply("rerun", player=4, attempt=1)
    assert column(series(match, 4, jump(99)), "made_cut") == [True, False, False, False, True]


def test_cancelled_rounds():
    match = perform(first_round(), jump(50))
    match.apply("cancel_round", round=2, rerun=True)
    assert (match.is_over, column(match, "mark")[0]) == (False, "124.5")
    match.apply("cancel_round", round=2)
    assert (match.is_over, column(match, "place")) == (True, [1, 2, 2, 4, 5])
    match.undo()
    match.apply("cancel_round", round=1)
    assert column(match, "mark") == [None] * 5
    with refused("cancellation"):
        match.apply("cancel_round", round=3)
    assert_impossible(with_data(match, through=[0]), "the cut")
    assert_impossible(with_data(match, rounds=3), "more rounds")


def test_eight_teams_reach_the_last_round():
    match = event("ski_jumping", "ABCDEFGHI", rounds=2, team_size=2)
    match.apply("fail", player=0)
    series(match, 0, jump(90))
    for seat in range(1, 9):
        series(match, seat, jump(80 + seat), jump(90))
    assert column(match, "made_cut") == [False] + [True] * 8
    assert column(match, "mark")[:2] == ["114.5", "211.0"]


AERIAL = {
    "air_tenths": tenths("1.8 1.9 1.7 1.8 2.0"),
    "form_tenths": tenths("4.5 4.2 4.4 4.6 4.3"),
    "landing_tenths": tenths("2.5 2.8 2.4 2.3 2.7"),
    "difficulty_thousandths": 4425,
}


def sums(text, difficulty=4000, **more):
    return {"panel_scores_hundredths": hundredths(text), "difficulty_thousandths": difficulty} | more


def test_an_aerial():
    assert mark("aerials", AERIAL) == mark("aerials", sums("5.5 13.2 7.6", 4425)) == "116.37"
    assert (
        mark("aerials", AERIAL | {"landing_tenths": [25, 26]}, judges=7) == "116.59"
    )  # (18.7 + 7.65) x 4.425
    for judges in (5, 7):
        with refused("marks"):
            mark("aerials", AERIAL | {"air_tenths": [21] * 5}, judges=judges)


def test_aerial_ties():
    sheets = sums("5 10 5", 5000), sums("6 12 7"), sums("5 13 7"), sums("4 13 8")
    assert column(perform(event("aerials", "ABCD"), *sheets), "place") == [4, 3, 2, 1]
    assert column(perform(event("aerials", "ABCD", tie_break="shared"), *sheets), "place") == [1] * 4


@pytest.mark.parametrize(("combine", "marks"), [("best", ["100.00", "100.00"]), ("sum", ["180.00", "80.00"])])
def test_two_aerials(combine, marks):
    match = event("aerials", "ABC", jumps=2, combine=combine)
    series(match, 0, sums("5 10 5", code="bFF"), sums("6 12 7", code="bLF"))
    series(match, 1, sums("5 10 5", code="bFF"), sums("6 12 7", code="bFF"))
    match.apply("fail", player=2)
    match.apply("fail", player=2)
    assert (column(match, "mark"), column(match, "status")) == ([*marks, None], [None, None, "dnf"])
    assert_impossible(with_performance(match, {"penalties": [{"kind": "late"}]}), "no penalties")
