import pytest

from tests.sports.race.desk import A, B, C, Desk
from tests.support import refused


def test_a_gate_costs_its_worst_fault():
    desk = Desk("canoe_slalom", 3).fault(A, kind="touch", at=3).fault(A, kind="touch", at=3)
    desk.fault(A, kind="touch", at=11).fault(B, kind="miss", at=7).fault(B, kind="touch", at=7)
    for total in (3, 42):
        with refused("faults"):
            desk.finish(C, time_ms="90", penalty_s=total)
    assert desk.times("92.478", "90.10", "96.46").board == ["1 C 96.46", "2 A 96.47", "3 B 140.10"]


def test_a_slalom_team_finishes_together():
    desk = (
        Desk("canoe_slalom", 2, team=True)
        .fault(A, kind="touch", at=1, boat=1)
        .fault(A, kind="touch", at=1, boat=2)
    )
    desk.finish(A, time_ms="100", spread_ms="15").finish(B, time_ms="100", spread_ms="15.01")
    assert desk.board == ["1 A 104.00", "2 B 150.00"]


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


def test_gates_that_follow_the_total_must_make_it():
    desk = Desk("canoe_slalom", 1).finish(A, time_ms="90", penalty_s=52).fault(A, kind="touch", at=2)
    assert desk.awaits[0] == "indeterminate"
    assert desk.fault(A, kind="wrong_direction", at=9).confirm().board == ["1 A 142.00"]


def test_each_gate_passed_over_costs_fifty():
    desk = Desk("canoe_slalom", 2, runs=2).fault(A, kind="passed_over", at=19, count=2).times("80", "95")
    assert desk.board == ["1 B 95.00", "2 A 180.00"]
    desk.close_round().fault(B, kind="left_boat").fault(A, kind="touch", at=1).rerun(A).times("95")
    assert desk.confirm().board == ["1 A 95.00", "2 B 95.00"]


@pytest.mark.parametrize(("counts", "flagged"), [([80, 83, 90], False), ([80, 84, 88], True)])
def test_judges_within_three_agree(counts, flagged):
    assert Desk("rope_skipping", 1).marks(A, counts=counts).row(A)["open_to_recount"] == flagged


def test_a_score_of_nothing_is_ranked():
    desk = Desk("rope_skipping", 3).marks(A, counts=[4]).false_start(A).status(B, code="dns")
    desk.status(C, code="dnf").rerun(C).marks(C, counts=[70]).marks(C, counts=[72], recount=True)
    assert desk.penalty(C, points=5).confirm().board == ["1 C 67.00", "2 A 0.00", "B dns"]


@pytest.mark.parametrize("upstream", [[1, 2, 3, 4, 5, 6, 7], [1, 2, 3, 4, 5, 5], [1, 2, 3, 4, 5, 21]])
def test_six_or_eight_gates_of_the_course_are_upstream(upstream):
    desk = Desk("canoe_slalom", 1).setup(upstream=[3, 6, 9, 12, 15, 20])
    with refused("course"):
        desk.setup(upstream=upstream)
