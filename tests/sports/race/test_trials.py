import pytest

from tests.sports.race.desk import A, B, C, Desk, lacking
from tests.support import refused


def test_a_gate_costs_its_worst_fault():
    desk = Desk("canoe_slalom", 3).fault(A, kind="touch", at=3).fault(A, kind="touch", at=3)
    desk.fault(A, kind="touch", at=11).fault(B, kind="miss", at=7).fault(B, kind="touch", at=7)
    for total in (3, 42):
        with refused("faults"):
            desk.finish(C, time_ms="90", penalty_s=total)
    assert desk.times("92.478", "90.10", "96.46").board == ["1 C 1:36.46", "2 A 1:36.47", "3 B 2:20.10"]


def test_a_slalom_team_finishes_together():
    desk = (
        Desk("canoe_slalom", 2, team=True)
        .fault(A, kind="touch", at=1, boat=1)
        .fault(A, kind="touch", at=1, boat=2)
    )
    desk.finish(A, time_ms="100", spread_ms="15").finish(B, time_ms="100", spread_ms="15.01")
    assert desk.board == ["1 A 1:44.00", "2 B 2:30.00"]


@pytest.mark.parametrize(
    ("counts", "mark"),
    [
        ([92, 94, 96], "95.00"),
        ([84, 85, 90], "84.50"),
        ([80, 90], "85.00"),
        ([1, 80, 81, 81, 99], "80.67"),
        ([0], "0.00"),
    ],
)
def test_the_panels_count(counts, mark):
    desk = Desk("rope_skipping", 1).marks(A, counts=counts)
    assert (desk.board, desk.row(A)["open_to_recount"]) == ([f"1 A {mark}"], counts == [80, 90])


def test_skipping_deductions():
    desk = (
        Desk("rope_skipping", 1, event="double_under_relay")
        .marks(A, counts=[92, 94, 96])
        .false_start(A)
        .false_switch(A)
    )
    for action in (desk.false_start, desk.false_switch):
        with refused("deductions"):
            action(A)
    assert desk.board == ["1 A 75.00"]
    assert desk.rerun(A).marks(A, score_hundredths=9000).board == ["1 A 90.00"]


def drive(desk, crew, *times):
    for stage, time in enumerate(times, 1):
        desk.finish(crew, stage=stage, time_ms=time)
    return desk


def test_a_rally_tie_goes_to_the_first_stage():
    desk = drive(drive(Desk("rally", 2), A, "5:12.4", "8:07.9", "6:05.0"), B, "5:20", "8:40.3", "6:45")
    desk.check_in(A, control=1, late_min=2).check_in(A, control=3, late_min=-1)
    assert desk.board == ["1 A 20:45.3", "2 B 20:45.3"]
    assert desk.false_start(B).false_start(B).cancel_round(stage=3).confirm().board == [
        "1 A 14:40.3",
        "2 B 15:10.3",
    ]


def test_lateness_is_charged_once_and_never_repaid():
    desk = Desk("rally", 1).setup(targets_min=[20, 20, 20]).start(A, clock_ms="9:00:00")
    desk.check_in(A, control=1, clock_ms="9:50:59").check_in(A, control=2, clock_ms="10:09:59")
    assert (desk.row(A)["late_min"], desk.row(A)["status"]) == ([30, -1, 0], None)
    assert desk.check_in(A, control=3, late_min=1).board == ["A ot"]


def test_a_crew_restarts():
    desk = drive(Desk("rally", 3, restart=True), A, "5:00", "6:00", "7:00").status(B, code="dnf", stage=1)
    drive(desk.finish(B, stage=3, time_ms="7:00"), C, "5:30", "6:30").status(C, code="dnf", stage=3)
    assert desk.confirm().board == ["1 A 18:00.0", "2 B 38:00.0", "C dnf"]


LAPS = ["21", "19.5", "22", "19", "19.4"]


@pytest.mark.parametrize(
    ("scoring", "mark", "with_void_lap"),
    [
        ("total", "1:02.500", "1:21.500"),
        ("best_consecutive", "1:00.400", "38.400"),
        ("best_laps", "19.300", "19.300"),
        ("most_laps", "1:40.900", "1:40.900"),
    ],
)
def test_drone_scoring(scoring, mark, with_void_lap):
    desk = Desk("drone_racing", 1, scoring=scoring).finish(A, laps_ms=LAPS)
    assert desk.board == [f"1 A {mark}"]
    assert desk.fault(A, kind="missed_gate", lap=3).confirm().board == [f"1 A {with_void_lap}"]


def test_drone_gates_and_the_limit():
    desk = Desk("drone_racing", 2, clock="first_gate").setup(laps=1, gates=2).finish(B, time_ms="180.001")
    desk.gate(A, lap=1, at=2).gate(A, lap=1, at=1).lap(A, time_ms="3").lap(A, time_ms="23")
    with lacking("laps"):
        desk.finish(A)
    assert desk.gate(A, lap=1, at=2).confirm().board == ["1 A 20.000", "B ot"]
