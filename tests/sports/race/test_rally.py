import pytest

from tests.sports.race.desk import A, B, C, D, Desk
from tests.support import assert_impossible, refused


def drive(desk, crew, *times):
    for stage, time in enumerate(times, 1):
        desk.finish(crew, stage=stage, time_ms=time)
    return desk


def test_a_rally_tie_goes_to_the_first_stage():
    desk = drive(drive(Desk("rally", 2), A, "5:12.4", "8:07.9", "6:05.0"), B, "5:20", "8:40.3", "6:45")
    desk.check_in(A, control=1, late_minutes=2).check_in(A, control=3, late_minutes=-1)
    assert desk.board == ["1 A 20:45.3", "2 B 20:45.3"]
    assert desk.false_start(B).false_start(B).cancel_round(stage=3).confirm().board == [
        "1 A 14:40.3",
        "2 B 15:10.3",
    ]


def test_lateness_is_charged_once_and_never_repaid():
    desk = Desk("rally", 1).setup(target_minutes=[20, 20, 20]).start(A, clock_ms="9:00:00")
    desk.check_in(A, control=1, clock_ms="9:50:59").check_in(A, control=2, clock_ms="10:09:59")
    assert (desk.row(A)["late_minutes"], desk.row(A)["status"]) == ([30, -1, 0], None)
    assert desk.check_in(A, control=3, late_minutes=1).board == ["A ot"]


def test_a_crew_restarts():
    desk = drive(Desk("rally", 3, restart=True), A, "5:00", "6:00", "7:00").status(B, code="dnf", stage=1)
    drive(desk.finish(B, stage=3, time_ms="7:00"), C, "5:30", "6:30").status(C, code="dnf", stage=3)
    assert desk.confirm().board == ["1 A 18:00.0", "2 B 38:00.0", "C dnf"]


def test_road_penalties_leave_stage_results_alone():
    desk = drive(drive(Desk("rally", 2), A, "5:00.09", "6:00", "7:02"), B, "5:01", "6:00", "7:00")
    desk.check_in(B, control=2, late_minutes=1).penalty(B, time_ms="5", reason="speeding")
    assert (desk.board, desk.row(B)["gap"]) == (["1 A 18:02.0", "2 B 18:16.0"], "+14.0")
    assert [stage["place"] for stage in desk.row(B)["stages"]] == [2, 1, 1]


def test_an_opening_super_special_breaks_no_tie():
    desk = Desk("rally", 2).setup(super_specials=[1, 3])
    assert drive(drive(desk, A, "1:00", "6:01", "1:00"), B, "1:01", "6:00", "1:00").winners() == ["B"]


def test_a_target_time_runs_from_the_departure():
    desk = Desk("rally", 1).setup(stages=1, target_minutes=[10, 10])
    desk.check_in(A, control=1, clock_ms="0:05:30").check_in(A, control=2, clock_ms="0:20:00")
    assert drive(desk, A, "5:00").awaits[0] == "indeterminate"
    with refused("controls"):
        desk.start(A, control=1, clock_ms="0:04:00")
    desk.start(A, clock_ms="23:55:40").start(A, control=1, clock_ms="0:08:00")
    assert (desk.row(A)["late_minutes"], desk.confirm().board) == ([0, 2], ["1 A 5:20.0"])


@pytest.mark.parametrize(("minutes", "status"), [(15, None), (16, "ot")])
def test_the_limit_at_one_control(minutes, status):
    desk = Desk("rally", 1, max_late_minutes=15).check_in(A, control=1, late_minutes=minutes)
    assert desk.row(A)["status"] == status


def test_jump_starts_cost_more_each_time():
    desk = Desk("rally", 1)
    assert [desk.false_start(A).row(A)["penalty"] for _ in range(3)] == ["10.0", "1:10.0", "4:10.0"]


def test_a_missed_stage_is_scored_from_a_time_driven_in_the_class():
    desk = Desk("rally", 4, restart=True).setup(stages=2)
    for crew, category in enumerate(("rc2", "rc4", "rc4", "rc4")):
        desk.start_list(crew, category=category).finish(crew, stage=2, time_ms="1:00")
    desk.finish(A, stage=1, time_ms="4:00").finish(B, stage=1, time_ms="5:00")
    desk.finish(C, stage=1, time_ms="4:30", notional=True).status(D, code="dnf", stage=1)
    assert (desk.row(D)["mark"], desk.row(D)["stages"][0]["missed"]) == ("16:00.0", True)


def test_a_stored_itinerary_is_checked():
    assert_impossible(Desk("rally", 1).state_with("target_minutes", [10]))
    assert_impossible(drive(Desk("rally", 1), A, "5:00").state_with("cards", 0, "times", {"4": 9}))
