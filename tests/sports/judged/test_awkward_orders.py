"""Figures and rulings that arrive late."""

from tests.sports.judged.judging import column, event, perform
from tests.support import refused


def jump(metres, **more):
    return {"distance_cm": metres * 100, "style_tenths": [180] * 5, **more}


def first_round():
    return perform(event("ski_jumping", "ABC", rounds=2, cut=2), jump(92), jump(91), jump(90))


def test_a_late_deduction_changes_the_cut():
    match = first_round()
    match.apply("penalty", player=1, attempt=1, points_thousandths=3000)
    assert column(match, "made_cut") == [True, False, True]


def test_a_disqualification_lets_the_next_jumper_in_until_the_second_round_begins():
    early, late = first_round(), perform(first_round(), jump(92))
    for match in (early, late):
        match.apply("disqualify", player=1)
    assert (column(early, "made_cut")[2], column(late, "made_cut")[2]) == (True, False)
    assert late.outcome()["winners"] == ["A"]


def test_the_last_jump_waits_for_its_wind_points():
    match = perform(event("ski_jumping", compensation=True), jump(91, wind_tenths=0), jump(90))
    assert column(match, "missing")[1] == [{"attempt": 1, "needs": ["wind"]}]
    match.apply("performance", player=1, wind_tenths=25)
    assert match.outcome()["winners"] == ["B"]


def test_a_gymnast_has_one_routine_on_each_apparatus():
    match = event("artistic_gymnastics", event="team")
    routine = {"member": "Kim", "difficulty_tenths": 58, "execution_score_thousandths": 8500}
    match.apply("performance", player=0, apparatus="floor", **routine)
    match.apply("performance", player=0, apparatus="rings", **routine)
    with refused("event"):
        match.apply("performance", player=0, apparatus="floor", **routine)


def test_a_breaker_who_has_danced_every_battle_cannot_fail_to_finish():
    match = event("breaking", "ABC", format="round_robin")
    for rival in (1, 1, 2, 2):
        match.apply("vote", pairing=[0, rival], tally=[5, 4])
    with refused("status", saying="has finished"):
        match.apply("withdraw", player=0)


def test_a_forfeit_gives_its_reason():
    match = event("breaking")
    match.apply("forfeit", player=0, reason="walkover")
    assert (match.outcome()["winners"], match.outcome()["reason"]) == (["B"], "walkover")


def test_an_elimination_round_has_no_winner():
    match = event("bodybuilding", "ABC", advance=2)
    for judge in range(1, 6):
        match.apply("ranking", judge=judge, order=[2, 0, 1])
    assert (match.is_over, match.outcome()["winners"]) == (True, [])
    assert column(match, "qualified") == ["Q", None, "Q"]


def test_published_element_scores_need_no_card_of_difficulties():
    sheet = {
        "element_scores_ten_thousandths": [475_000, 118_750],
        "panel_scores_ten_thousandths": [240_000] * 3,
    }
    match = perform(event("artistic_swimming", "A"), sheet)
    assert (match.is_over, column(match, "mark")) == (True, ["131.3750"])


def test_seven_swimming_judges_lose_two_marks_at_each_end():
    marks = [600, 700, 750, 800, 850, 950, 1000]
    sheet = {
        "difficulties_thousandths": [2000],
        "elements_hundredths": [marks],
        "panels_hundredths": [marks] * 3,
    }
    assert column(perform(event("artistic_swimming", "A", judges=7), sheet), "mark") == ["88.0000"]


def test_a_judge_who_marks_twice_is_named():
    match = event("diving")
    match.apply("marks", player=0, judge=3, marks_tenths=[70])
    with refused("sheet", saying="judge 3 has already"):
        match.apply("marks", player=0, judge=3, marks_tenths=[75])
