import pytest

from tests.sports.race.desk import A, B, C, Desk, lacking

LAPS = ["21", "19.5", "22", "19", "19.4"]


@pytest.mark.parametrize(
    ("scoring", "mark", "with_void_lap"),
    [
        ("total", "1:02.500", "1:21.500"),
        ("best_consecutive", "1:00.400", "2/38.400"),
        ("best_laps", "19.300", "19.300"),
        ("most_laps", "5/1:40.900", "4/1:40.900"),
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


def test_lap_times_hold_no_dash_to_the_first_gate():
    desk = Desk("drone_racing", 1, clock="first_gate").lap(A, lap_ms="21").lap(A, lap_ms="20")
    with lacking("laps"):
        desk.lap(A, time_ms="65")
    assert desk.finish(A, laps_ms=["21", "20", "19"]).board == ["1 A 1:00.000"]


def test_laps_that_follow_a_total_must_make_it():
    desk = Desk("drone_racing", 1).finish(A, time_ms="80")
    for _ in range(4):
        desk.lap(A, lap_ms="20")
    assert (desk.board, desk.awaits[0]) == (["1 A 1:20.000"], "indeterminate")
    assert desk.fault(A, kind="missed_gate", lap=2).winners() == ["A"]


def test_the_longest_course_can_be_flown():
    desk = Desk("drone_racing", 1).setup(laps=1, gates=100)
    for gate in range(1, 101):
        desk.gate(A, lap=1, at=gate)
    assert desk.lap(A, time_ms="180").board == ["1 A 3:00.000"]


def test_those_who_fall_short_are_listed_by_their_laps():
    desk = Desk("drone_racing", 3).lap(A, lap_ms="100").lap(A, lap_ms="100").false_start(C)
    desk.lap(B, lap_ms="20").lap(B, lap_ms="20").status(B, code="dnf")
    assert desk.board == ["B dnf", "A ot", "C dsq"]


def test_a_pilot_who_flew_once_is_no_non_starter():
    assert Desk("drone_racing", 2, runs=2).runs(["dnf", "dns"], ["dns", "dns"]).board == ["A dnf", "B dns"]


def test_the_limit_ends_a_flight():
    desk = Desk("drone_racing", 2, scoring="most_laps").lap(A, time_ms="90").lap(A, time_ms="180")
    assert desk.lap(B, time_ms="181").confirm().board == ["1 A 2/3:00.000", "B nc"]


@pytest.mark.parametrize(
    ("scoring", "board"),
    [("best_consecutive", ["1 B 1:30.000", "2 A 2/39.000"]), ("best_laps", ["1 A 19.667", "2 B 30.000"])],
)
def test_only_best_laps_come_from_several_flights(scoring, board):
    desk = Desk("drone_racing", 2, scoring=scoring, runs=2).finish(B, laps_ms=["30"] * 3)
    desk.lap(A, lap_ms="20").lap(A, lap_ms="19").status(A, code="dnf").close_round()
    desk.finish(A, laps_ms=["20", "21"]).lap(B, lap_ms="10").false_start(B)
    assert desk.confirm().board == board


def test_the_other_flight_breaks_a_tie():
    desk = (
        Desk("drone_racing", 3, runs=2).runs(["60", "62", "60"], ["dnf", "60", "59"]).penalty(C, time_ms="2")
    )
    assert desk.column("player") == [C, B, A]
