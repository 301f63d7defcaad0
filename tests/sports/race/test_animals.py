import pytest

from tests.sports.race.desk import A, B, C, D, Desk, E, lacking
from tests.support import refused


def test_jumping_faults_and_time_faults():
    desk = Desk("show_jumping", 5).fault(A, kind="knockdown", at=3).fault(B, kind="disobedience_with_rebuild")
    with refused("faults"):
        desk.fault(A, kind="knockdown", at=3)
    with refused("counts"):
        desk.finish(A, time_ms="78.20", knockdowns=0)
    desk.times("78.20", "76.30", "83.01", "80.009").finish(E, time_ms="70", disobediences=2)
    assert desk.confirm().board == ["1 D 0", "2 A 4", "3 C 4", "4 B 7", "E el"]


def test_elimination_in_a_jump_off_stays_ahead():
    desk = Desk("show_jumping", 3, jump_off=True).times("70", "75", "80.01")
    with refused("jump_off"):
        desk.confirm()
    desk.close_round().fault(A, kind="fall").finish(B, time_ms="40")
    assert desk.awaits[0] == "indeterminate"
    assert desk.setup(allowed_ms="45").confirm().board == ["1 B 0", "2 A 0", "3 C 1"]


def test_table_c_and_the_bell():
    desk = Desk("show_jumping", 2, table="c").start(A, clock_ms="10:00:50", bell_clock_ms="10:00:00")
    desk.finish(A, clock_ms="10:01:55", knockdowns=2, disobediences=1).finish(B, time_ms="120.01")
    assert desk.board == ["1 A 78.00", "B el"]
    assert desk.setup(distance_m=600).row(B)["place"] == 2


def test_a_slow_clean_dog_beats_a_fast_one_with_a_bar():
    desk = Desk("dog_agility", 5).fault(A, kind="bar").fault(C, kind="weave_entry")
    desk.times("41.20", "65", "61.37", "120.01").finish(E, time_ms="50", refusals=3)
    assert desk.board == ["1 B 5.00", "2 A 5.00", "3 C 6.37", "D el", "E el"]
    assert desk.column("grade")[:3] == ["excellent", "excellent", "very_good"]
    assert Desk("dog_agility", 2, tie_break="time").fault(A, kind="bar").times("41.20", "65").winners() == [
        "A"
    ]


def test_agility_and_jumping_are_summed():
    desk = Desk("dog_agility", 2, runs=2).times("61", "el").close_round().setup(allowed_ms="40")
    with refused("two_runs"):
        desk.fault(A, kind="seesaw")
    assert desk.fault(A, kind="bar").rerun(A).times("42", "30").confirm().board == ["1 A 3.00", "B el"]


def eventers(players, **variant):
    return Desk("eventing", players, **variant).setup(optimum_ms="10:00", allowed_ms="80")


def test_three_phases():
    desk = (
        eventers(1, teams=True)
        .start_list(A, team="GBR")
        .marks(A, judges_tenths=[1720, 1685], maximum_tenths=2500)
    )
    desk.close_round().times("10:07.2").close_round().fault(A, kind="knockdown").times("81.3")
    assert desk.confirm().board == ["1 A 39.9"]
    assert desk.summary["teams"] == [{"team": "GBR", "place": 1, "mark": "2039.9"}]


def test_refusals_across_country():
    desk = eventers(3)
    for rider in (A, B, C):
        desk.marks(rider, percentage_hundredths=7000)
    desk.close_round()
    for rider, obstacles in ((A, (4, 4)), (B, (4, 5)), (C, (1, 2, 3))):
        for at in obstacles:
            desk.fault(rider, kind="refusal", at=at)
    with refused("faults"):
        desk.fault(A, kind="knockdown")
    assert desk.times("9:00", "10:00").close_round().board == ["1 B 70.0", "2 A 90.0", "C el"]
    with refused("start"):
        desk.finish(C, time_ms="70")


def test_eventing_ties():
    def level(first, second):
        desk = eventers(2, order="short").marks(A, penalty_tenths=300).marks(B, penalty_tenths=300)
        return desk.close_round().times("70", "70").close_round().times(first, second)

    assert level("9:40", "9:55").winners() == ["B"]
    assert level("9:55", "9:55").awaits[0] == "indeterminate"


def test_a_demotion_promotes_those_in_between():
    desk = Desk("horse_racing", 5).setup(prizes=[6000, 2000])
    for horse, place in enumerate((1, 2, 2, 4, 5)):
        desk.finish(horse, place=place)
    with refused("demotion"):
        desk.penalty(E, behind=D)
    assert desk.penalty(A, behind=D).confirm().board == ["1 B", "1 C", "3 D", "4 A", "5 E"]
    assert (desk.column("prize"), desk.row(A)["past_the_post"]) == ([4000, 4000, 0, 0, 0], 1)


def test_margins_weights_and_walkovers():
    desk = Desk("horse_racing", 2).times("60", "60.25").weighing(A, out_g=57_000, in_g=56_499)
    assert (desk.weighing(B, out_g=57_000, in_g=56_500).winners(), desk.row(B)["margin"]) == (["B"], "1.50")
    desk = Desk("horse_racing", 2).status(A, code="nr").recall()
    with lacking("demotion"):
        desk.penalty(B)
    assert desk.winners() == ["B"]
    assert Desk("horse_racing", 2).times("dnf", "dnf").confirm().outcome["result_kind"] == "no_contest"


def test_time_faults_by_four_seconds():
    assert Desk("show_jumping", 2, time_fault_s=4).times("84", "84.01").board == ["1 A 1", "2 B 2"]


@pytest.mark.parametrize(("time", "status"), [("154", None), ("154.01", "el")])
def test_a_rebuild_counts_towards_the_time_limit(time, status):
    assert Desk("show_jumping", 1).finish(A, time_ms=time, rebuilds=1).row(A)["status"] == status


@pytest.mark.parametrize(("metres", "limit"), [(599, 120), (600, 180)])
def test_the_limit_of_table_c_ignores_knockdowns(metres, limit):
    desk = Desk("show_jumping", 2, table="c").setup(distance_m=metres)
    desk.finish(A, time_ms=limit * 1000, knockdowns=1).finish(B, time_ms=limit * 1000 + 10)
    assert desk.board == [f"1 A {limit + 4}.00", "B el"]


def test_an_eliminated_rider_cannot_retire_instead():
    desk = Desk("show_jumping", 1).fault(A, kind="disobedience").fault(A, kind="disobedience")
    assert desk.status(A, code="dnf").board == ["A el"]


def test_faults_that_follow_the_sheet_must_make_its_count():
    desk = Desk("show_jumping", 1).finish(A, time_ms="70", knockdowns=2).fault(A, kind="knockdown", at=1)
    assert desk.awaits[0] == "indeterminate"
    assert desk.fault(A, kind="knockdown", at=5).confirm().board == ["1 A 8"]


def test_a_jump_off_that_nobody_completes():
    desk = Desk("show_jumping", 5, jump_off=True).times("70", "71", "72", "73", "81").close_round()
    assert desk.times("dns", "dnf", "el", "dsq").confirm().board == [
        "1 B 0",
        "1 C 0",
        "3 A 0",
        "4 E 1",
        "D dsq",
    ]


def test_missed_poles_cost_five_in_all():
    desk = Desk("dog_agility", 1).fault(A, kind="missed_poles").fault(A, kind="missed_poles")
    assert desk.fault(A, kind="weave_entry").finish(A, time_ms="50", faults=1).board == ["1 A 10.00"]


def test_the_grades_of_agility():
    desk = Desk("dog_agility", 6).times("65.99", "66", "75.99", "76", "85.99", "86")
    assert desk.column("grade") == ["excellent", "very_good", "very_good", "good", "good", None]


@pytest.mark.parametrize(("errors", "line"), [(0, "1 A 30.0"), (1, "1 A 31.0"), (2, "1 A 33.0"), (3, "A el")])
def test_errors_of_course_may_follow_the_marks(errors, line):
    desk = eventers(1).marks(A, judges_tenths=[1400], maximum_tenths=2000)
    for _ in range(errors):
        desk.fault(A, kind="error")
    assert desk.board == [line]


def test_collective_marks_may_be_supplied_once_a_tie_calls_for_them():
    desk = (
        eventers(2).marks(A, penalty_tenths=0).marks(B, penalty_tenths=9).rerun(B).marks(B, penalty_tenths=0)
    )
    desk.close_round().times("9:55", "9:54.2").close_round().times("70", "70")
    desk.collective_marks(A, collective_tenths=140).collective_marks(B, collective_tenths=145)
    assert desk.winners() == ["B"]


@pytest.mark.parametrize(
    ("kind", "mark"), [("frangible_device", "41.4"), ("missed_flag", "45.4"), ("dangerous_riding", "55.4")]
)
def test_the_prices_across_country(kind, mark):
    desk = eventers(1).marks(A, penalty_tenths=300).close_round().fault(A, kind=kind)
    assert desk.finish(A, time_ms="12:00.5", held_ms="2:00").board == [f"1 A {mark}"]


def test_a_team_counts_its_best_three():
    desk = eventers(4, teams=True)
    for rider in (A, B, C, D):
        desk.start_list(rider, team="NZL").marks(rider, penalty_tenths=400 - 10 * rider)
    assert desk.summary["teams"][0]["mark"] == "114.0"


def test_a_horse_put_last_stays_behind_later_finishers():
    desk = Desk("horse_racing", 4).finish(A, place=1).finish(B, place=2, margin_hundredths=25)
    desk.penalty(A, last=True).finish(C, place=3).fault(D, kind="pulled_up")
    assert (desk.confirm().board, desk.row(B)["margin"]) == (["1 B", "2 C", "3 A", "D dnf"], "0.25")
