import csv

import pytest

from tests.sports.measured.cards import column, event, rows, up, winners
from tests.support import assert_impossible, offered, places, refused, shared_records, with_data


def trial(match, player, cell, **more):
    if cell in ("X", "-"):
        match.apply("attempt", player=player, result="foul" if cell == "X" else "pass", **more)
    else:
        match.apply("attempt", player=player, result="valid", distance_mm=cell, **more)


def rounds(match, *each_round):
    for cells in each_round:
        for cell in cells:
            trial(match, up(match), cell)
    return match


def qualifying(game, standard_cm, players="ABC", advance=2):
    match = event(game, players, advance=advance)
    match.apply("setup", standard_cm=standard_cm)
    return match


def test_long_jump_qualifying_by_standard_and_by_the_second_best_mark():
    match = qualifying("long_jump", 815)
    trial(match, 0, 8153, wind_cm_s=203)
    rounds(match, [7980, 7910], ["X", 7980], [7900, "X"])

    assert column(match, "mark") == ["8.15", "7.98", "7.98"]
    assert column(match, "qualified") == ["Q", None, "q"]
    assert (column(match, "wind")[0], column(match, "wind_assisted")[0]) == ("+2.1", True)
    assert winners(match) == []
    assert places(match) == {"A": 1, "C": 2, "B": 3}


def test_a_reading_is_rounded_down_and_a_qualifier_stops():
    match = qualifying("shot_put", 2135, "A")
    trial(match, 0, 21349)
    assert (column(match, "mark"), column(match, "qualified")) == (["21.34"], ["q"])
    trial(match, 0, 21350)
    with refused("qualifying"):
        trial(match, 0, 21500)
    with refused("qualifying"):
        rows(qualifying("shot_put", 2135), "series", "21.35 X")


def test_the_best_legal_jump_needs_a_reading_of_at_most_two_metres_a_second():
    match = event("long_jump", "A")
    match.apply("sheet", player=0, series=["8.30", "8.20", "8.10"], winds_cm_s=[None, 201, 200])
    assert (column(match, "mark"), column(match, "best_legal")) == (["8.30"], ["8.10"])


@pytest.mark.parametrize(("second", "qualified"), [("15.20", [None, "q"]), ("X", ["q", "q"])])
def test_groups_are_merged_and_a_third_mark_beats_a_foul(second, qualified):
    match = qualifying("triple_jump", 1710, "AB", advance=1)
    match.apply("start_list", player=1, group=2)
    assert [call["player"] for call in match.summary()["up"]] == [0, 1]
    rows(match, "series", "16.80 16.95 X", f"16.95 {second} 16.80")
    assert column(match, "qualified") == qualified


def test_all_over_the_standard_advance_and_nobody_else():
    match = rows(qualifying("triple_jump", 1710, "ABCD"), "series", "17.10", "17.20", "X 17.11", "17.09")
    assert column(match, "qualified") == ["Q", "Q", "Q", None]


def test_a_triple_jump_must_reach_the_pit_from_its_board():
    match = event("triple_jump", "A")
    match.apply("start_list", player=0, board_cm=1300)
    with refused("board"):
        trial(match, 0, 12990)
    trial(match, 0, 13000)
    assert column(match, "mark") == ["13.00"]


def test_three_fouls_never_qualify():
    match = rows(event("discus", "AB"), "series", "X X X", "40.01")
    assert (column(match, "status"), column(match, "qualified")) == (["nm", None], [None, "q"])


@pytest.mark.parametrize(("upheld", "qualified"), [(True, ["Q", None, "q"]), (False, ["Q", "q", None])])
def test_a_foul_measured_under_protest(upheld, qualified):
    match = rounds(qualifying("discus", 6600), [66019, 63500, 61000], [62000, "X"], ["X"])
    trial(match, 2, "X", distance_mm=63510, under_protest=True)
    assert column(match, "qualified") == ["Q", "q", None]
    assert match.outcome()["status"] == "awaiting_adjudication"
    with refused("protest"):
        match.apply("confirm")

    match.apply("ruling", player=2, upheld=upheld)
    assert column(match, "qualified") == qualified


def test_a_broken_javelin_is_thrown_again_and_a_retired_thrower_qualifies():
    match = qualifying("javelin", 8400)
    match.apply("attempt", player=0, result="broken")
    assert up(match, "player", "attempt") == (0, 1)
    rounds(match, [84006, 82100, 82090])
    match.apply("retire", player=1)
    with refused("retirement"):
        trial(match, 1, 83000)
    rounds(match, [82050, 81900])
    assert column(match, "series")[0] == ["84.00"]
    assert column(match, "qualified") == ["Q", "q", None]


def test_hammer_countback_sorts_the_marks_and_a_disqualification_moves_the_next_up():
    cards = "74.10 75.50 73.00", "75.50 73.00 74.10", "77.00", "70.00"
    match = rows(qualifying("hammer_throw", 7700, "ABCD"), "series", *cards)
    assert (column(match, "place"), column(match, "qualified")) == ([2, 2, 1, 4], ["q", "q", "Q", None])

    match.apply("disqualify", player=2)
    assert column(match, "qualified") == ["q", "q", None, None]
    match.apply("status", player=0, code="wd")
    assert (column(match, "place"), column(match, "qualified")) == ([1, 1, None, 3], [None, "q", None, "q"])


@pytest.mark.parametrize(
    ("game", "params", "law"),
    [
        ("shot_put", {"result": "valid", "distance_mm": 20000, "wind_cm_s": 10}, "trials"),
        ("shot_put", {"result": "broken"}, "trials"),
        ("shot_put", {"result": "valid", "distance_mm": 90000}, "trials"),
        ("javelin", {"result": "foul", "reason": "touched_rim"}, "trials"),
        ("javelin", {"result": "pass", "reason": "sector"}, "foul"),
        ("long_jump", {"result": "valid"}, "measurement"),
        ("long_jump", {"result": "foul", "distance_mm": 8000}, "measurement"),
    ],
)
def test_a_trial_that_the_event_does_not_know(game, params, law):
    with refused(law):
        event(game).apply("attempt", player=0, **params)


def test_order_and_time_allowed():
    match = event("discus")
    match.apply("start_list", player=1, lot=1)
    with refused("start_list"):
        match.apply("start_list", player=0, lot=1)
    with refused("order", saying="B is up"):
        trial(match, 0, 60000)

    trial(match, 0, 60000, out_of_order=True)
    trial(match, 1, "X")
    assert up(match, "player", "attempt", "time_allowed_ms") == (1, 2, 120_000)
    trial(match, 1, "-")
    assert up(match, "player", "time_allowed_ms") == (0, 60_000)
    with refused("start_list"):
        match.apply("start_list", player=0, group=2)
    with refused("sheet"):
        match.apply("sheet", player=0, series=["X"])
    with refused("status"):
        match.apply("status", player=0, code="nm")
    assert "setup" not in offered(match)


def test_a_replacement_fills_the_same_cell_and_a_fourth_trial_is_refused():
    match = event("discus", "A")
    with refused("trials"):
        match.apply("rerun", player=0)
    trial(match, 0, "X", distance_mm=60000, under_protest=True)
    match.apply("rerun", player=0)
    rounds(match, [61000, "-", "X"])
    assert column(match, "series") == [["61.00", "-", "X"]]
    with refused("trials"):
        trial(match, 0, 62000)
    with refused("retirement"):
        match.apply("retire", player=0)


def test_in_a_final_of_nine_only_those_with_marks_go_on_in_reverse_order():
    first = ["X", 20000, 19000, 21000, 18000, 17000, 16000, 15000, "X"]
    match = rounds(event("shot_put", "ABCDEFGHI", round="final"), first, "X" * 9, "X" * 9)
    with refused("cut"):
        trial(match, 0, 22000, out_of_order=True)

    called = []
    for _ in range(7):
        called.append(up(match))
        trial(match, called[-1], "X")
    assert called == [7, 6, 5, 4, 2, 1, 3]
    rounds(match, "X" * 7, "X" * 7)
    assert winners(match) == ["D"]


def test_in_a_final_of_eight_an_athlete_without_a_mark_goes_first():
    match = rounds(event("shot_put", "ABCDEFGH", round="final"), [20000] * 7 + ["X"], "X" * 8, "X" * 8)
    assert up(match, "player", "attempt") == (7, 4)
    trial(match, 7, 21000)
    assert column(match, "place")[7] == 1
    with refused("trials"):
        match.apply("rerun", player=0)


def test_the_cut_keeps_a_tie_and_waits_for_a_protest_that_would_change_it():
    match = rounds(
        event("discus", "ABCD", round="final", finalists=2), [60000, 59000, 59000, 50000], "XXXX", "XXX"
    )
    trial(match, 3, "X", distance_mm=61000, under_protest=True)
    assert match.summary()["up"] == []
    with refused("cut"):
        trial(match, 1, 59500)
    match.apply("ruling", player=3, upheld=False)
    assert match.state["data"]["finalists"] == [1, 2, 0]


def test_with_four_trials_nobody_is_cut_and_first_place_can_be_shared():
    match = event("javelin", "ABC", round="final", final_trials=4, finalists=1)
    rounds(match, [80000, "X", "X"], "XXX", "XXX", ["X", 80000, 70000])
    assert winners(match) == ["A", "B"]


def test_a_sheet_may_not_give_later_trials_to_one_who_missed_the_cut():
    match = rows(event("discus", round="final", finalists=1), "series", "60.00 X X", "59.00 X X 62.00")
    with refused("cut"):
        match.apply("confirm")


def test_a_tie_between_bare_rows_needs_their_places():
    match = event("hammer_throw", "ABC", round="final")
    for seat, distance_mm in enumerate((75000, 75000, 74000)):
        match.apply("sheet", player=seat, distance_mm=distance_mm)
    assert match.outcome()["status"] == "indeterminate"
    assert match.outcome()["evidence_required"] == ["the next best marks or the places of A, B"]

    match.apply("sheet", player=0, distance_mm=75000, place=2)
    match.apply("sheet", player=1, distance_mm=75000, place=1)
    match.apply("sheet", player=2, distance_mm=74000, place=1)
    with refused("sheet", saying="but their marks"):
        match.apply("confirm")
    match.undo()
    assert winners(match) == ["B"]


@pytest.mark.parametrize(
    ("params", "law", "code"),
    [
        ({}, "sheet", "MISSING_INFORMATION"),
        ({"series": ["7.98"], "distance_mm": 7990}, "sheet", "ILLEGAL_ACTION"),
        ({"series": ["79.8"]}, "measurement", "ILLEGAL_ACTION"),
        ({"series": ["far"]}, "measurement", "ILLEGAL_ACTION"),
        ({"series": ["X"], "winds_cm_s": [1, 2]}, "measurement", "ILLEGAL_ACTION"),
        ({"series": ["X"] * 4}, "trials", "ILLEGAL_ACTION"),
    ],
)
def test_a_faulty_row(params, law, code):
    with refused(law, code):
        event("long_jump").apply("sheet", player=0, **params)


def test_a_row_as_people_write_it():
    match = event("long_jump", "A", round="final")
    match.apply("sheet", player=0, series=["7,9", "x", "–", "8.009m", "", ""])
    assert column(match, "series") == [["7.90", "X", "-", "8.00"]]
    with refused("sheet"):
        trial(match, 0, 8000)


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"finalists": [0]}, "no cut"),
        ({"athletes": [{"trials": [{"result": "valid"}]}, {}]}, "without a distance"),
        ({"athletes": [{"trials": [{"result": "foul", "distance_cm": 800}]}, {}]}, "no protest"),
    ],
)
def test_impossible_states(changes, saying):
    assert_impossible(with_data(event("long_jump"), **changes), saying)


def test_a_final_has_no_standard():
    match = event("long_jump", round="final")
    with refused("setup"):
        match.apply("setup", standard_cm=800)
    assert_impossible(with_data(match, standard_cm=800), "standard")


def test_a_college_final_with_nine_finalists():
    with shared_records("results", "S116-long-jump", "series.csv").open(encoding="utf-8") as file:
        sheet = list(csv.DictReader(file))
    match = event("long_jump", [row["place"] for row in sheet], round="final", finalists=9)
    for seat, row in enumerate(sheet):
        match.apply("sheet", player=seat, series=[row[f"jump{number}"] for number in range(1, 7)])
    match.apply("confirm")

    assert column(match, "place") == [None if row["place"] == "FOUL" else int(row["place"]) for row in sheet]
    assert [mark or "FOUL" for mark in column(match, "mark")] == [
        row["best"].removesuffix("m") for row in sheet
    ]
