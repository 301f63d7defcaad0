"""Late rulings and statuses, two groups, and sheets as they are really printed."""

import pytest

from tests.sports.measured.cards import column, event, rows, up, winners
from tests.sports.measured.test_barbell import declare, lift, opened
from tests.sports.measured.test_distances import qualifying, rounds, trial
from tests.sports.measured.test_heights import announced, tries
from tests.support import offered, places, refused


def three_rounds_for_two_spots():
    final = event("discus", "ABCD", round="final", finalists=2)
    return rounds(final, [60_000, 59_000, 58_000, 57_000], "XXXX", "XXXX")


def test_a_disqualification_before_the_fourth_round_lets_the_next_athlete_in():
    match = three_rounds_for_two_spots()
    match.apply("disqualify", player=0)
    assert up(match, "player", "attempt") == (2, 4)


def test_the_cut_stands_once_the_fourth_round_has_begun():
    match = rounds(three_rounds_for_two_spots(), "X")
    match.apply("disqualify", player=0)
    with refused("cut"):
        trial(match, 2, 61_000, out_of_order=True)


def test_a_finalist_who_retires_is_not_replaced():
    match = three_rounds_for_two_spots()
    match.apply("retire", player=1)
    assert winners(rounds(match, "XXX")) == ["A"]


def test_a_protest_upheld_after_the_cut_changes_the_order():
    match = rounds(event("discus", round="final"), [60_000, 59_000], "XX", "X")
    match.apply("attempt", player=1, result="foul", distance_mm=61_000, under_protest=True)
    assert up(match) == 1
    match.apply("ruling", player=1, upheld=True)
    assert up(match) == 0


def test_two_fouls_under_protest_are_ruled_on_one_by_one():
    match = event("discus", "A")
    for distance_mm in (62_000, 61_000):
        match.apply("attempt", player=0, result="foul", distance_mm=distance_mm, under_protest=True)
    match.apply("ruling", player=0, upheld=False)
    assert match.outcome()["status"] == "awaiting_adjudication"
    match.apply("ruling", player=0, upheld=True)
    assert (column(match, "series"), column(match, "under_protest")) == ([["X", "61.00"]], [None])


def test_a_pass_is_spent_for_good():
    with refused("trials"):
        rounds(event("javelin"), "-").apply("rerun", player=0)


def test_dashes_fill_the_row_of_a_qualifier_and_of_one_who_missed_the_cut():
    match = rows(qualifying("long_jump", 815, "AB"), "series", "8.20 - -", "X 8 —")
    assert (column(match, "qualified"), column(match, "mark")) == (["Q", "q"], ["8.20", "8.00"])
    final = event("discus", round="final", finalists=1)
    assert winners(rows(final, "series", "60.00 X X X X X", "59.00 X X - - -")) == ["A"]


def best_marks_in_two_groups(stated):
    match = event("long_jump", "ABCDE", advance=4)
    sheet = zip((1, 1, 2, 2, 2), (8100, 7900, 8200, 8000, 7900), stated, strict=True)
    for seat, (group, distance_mm, place) in enumerate(sheet):
        match.apply("start_list", player=seat, group=group)
        match.apply("sheet", player=seat, distance_mm=distance_mm, place=place)
    return match


def test_only_overall_places_break_a_tie_between_groups():
    assert best_marks_in_two_groups([1, 2, 1, 2, 3]).outcome()["status"] == "indeterminate"
    assert column(best_marks_in_two_groups([2, 5, 1, 3, 4]), "qualified") == ["q", None, "q", "q", "q"]


def test_each_group_has_its_own_bar():
    match = announced("high_jump", "AB", [220, 224], standard_cm=224)
    match.apply("start_list", player=1, group=2)
    match.apply("attempt", player=0, result="valid")
    assert [(call["group"], call["height_cm"]) for call in match.summary()["up"]] == [(1, 224), (2, 220)]


def level_at_237(*stated):
    match = announced("high_jump", "ABC", [235, 237, 239], round="final")
    for seat, (card, place) in enumerate(zip(("O O XXX", "O O XXX", "XO O XXX"), stated, strict=True)):
        match.apply("sheet", player=seat, tries=card.split(), place=place)
    return match


@pytest.mark.parametrize("stated", [(1, 1, 3), (2, 1, 3)])
def test_the_places_of_a_sheet_stand_in_for_its_jump_off(stated):
    match = level_at_237(*stated)
    assert match.summary()["up"] == []
    match.apply("confirm")
    assert places(match) == dict(zip("ABC", stated, strict=True))


def test_a_jump_off_that_is_given_must_bear_out_the_places():
    match = level_at_237(2, 1, 3)
    match.apply("attempt", player=0, result="valid")
    tries(match, "X")
    with refused("sheet"):
        match.apply("confirm")


def test_a_late_disqualification_can_bring_on_a_jump_off():
    match = rows(announced("high_jump", "ABC", [230, 233], round="final"), "tries", "O O", "O XXX", "O XXX")
    assert "share_first" not in offered(match)
    match.apply("disqualify", player=0)
    assert winners(tries(match, "XO")) == ["C"]


def test_a_replacement_try_takes_back_the_height_that_the_winner_chose():
    match = tries(announced("high_jump", "AB", [230, 233], round="final"), "OO OXXX")
    match.apply("height", height_cm=246)
    match.apply("rerun", player=1)
    tries(match, "O").apply("height", height_cm=235)
    assert up(match, "player", "height_cm") == (0, 235)


def test_one_who_withdraws_keeps_the_place_but_not_the_spot():
    match = rows(event("shot_put", "ABC", advance=1), "series", "21.00", "20.00")
    for seat in (0, 2):
        match.apply("withdraw", player=seat)
    assert (column(match, "status"), column(match, "place")) == (["wd", None, "dns"], [1, 2, None])
    assert column(match, "qualified") == [None, "q", None]


def test_a_decathlete_withdraws_and_dashes_end_a_row():
    match = rows(event("decathlon", "ABC"), "marks", "10.55 7.80", "10.55 DNS - - - - - - - -")
    for seat in (0, 2):
        match.apply("withdraw", player=seat)
    assert column(match, "status") == ["dnf", "dnf", "dns"]
    with refused("status"):
        match.apply("withdraw", player=0)


def test_the_jury_reverses_a_lift_after_the_next_attempt_was_declined():
    match = opened("weightlifting", 100)
    lift(match, "OO-")
    match.apply("reversal", player=0)
    assert column(match, "snatch") == [["100", "-101", "-"]]
    with refused("attempts"):
        match.apply("rerun", player=0)


def test_a_late_reversal_does_not_bring_the_bar_down():
    match = opened("weightlifting", 100, 103)
    lift(match, "O")
    declare(match, 0, 106)
    lift(match, "O")
    match.apply("reversal", player=0)
    assert lift(match, "XXO") == [(1, 104), (1, 104), (0, 106)]


def test_a_replacement_keeps_its_load_and_makes_its_total_later():
    match = opened("powerlifting", 200, 200, event="bench")
    for seat in (0, 1):
        match.apply("start_list", player=seat, bodyweight_g=82_000)
    lift(match, "X")
    match.apply("rerun", player=0)
    with refused("declarations"):
        declare(match, 0, 205)
    assert lift(match, "OOXXXX")[:2] == [(1, 200), (0, 200)]
    assert winners(match) == ["B"]
