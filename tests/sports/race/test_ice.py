"""Speed skating, bobsleigh, luge and skeleton."""

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, assert_no_such_variant, lacking
from tests.support import offered, refused


def in_seat_order(count, first_ms=50_000):
    return [first_ms + 10 * seat for seat in range(count)]


def lanes(race):
    return [(row["player"], row["heat"], row["lane_name"]) for row in race.summary["start_list"]]


class TestSpeedSkating:
    @pytest.mark.parametrize(
        ("tie_break", "board"),
        [("thousandths", ["1 B 34.32", "2 A 34.32"]), ("shared", ["1 A 34.32", "1 B 34.32"])],
    )
    def test_equal_hundredths(self, tie_break, board):
        assert Desk("S081", 2, tie_break=tie_break).times("34.329", "34.321").board == board

    def test_points_are_seconds_per_500_m(self):
        assert Desk("S081", 1, distance_m=1500).times("1:45.679").row(A)["points"] == "35.223"

    def test_all_pairs_are_ranked_together_and_a_fall_leaves_a_time(self):
        race = Desk("S081", 4).fault(D, kind="fall").times("35.0", "35.1", "34.5", "34.9")
        assert race.fault(B, kind="missed_crossover").board == [
            "1 C 34.50",
            "2 D 34.90",
            "3 A 35.00",
            "B dsq",
        ]

    def test_a_false_start_warns_the_pair_and_no_other(self):
        race = Desk("S081", 4).false_start(A).recall(heat=1).false_start(B).recall(heat=1).false_start(C)
        assert race.times("35.0", None, "35.1", "35.2").board == [
            "1 A 35.00",
            "2 C 35.10",
            "3 D 35.20",
            "B dsq",
        ]

    @pytest.mark.parametrize(("reskate", "mark"), [("34.90", "34.90"), ("35.50", "35.00"), ("dnf", "35.00")])
    def test_a_reskate_keeps_the_better_time(self, reskate, mark):
        race = Desk("S081", 1).times("35.00").rerun(A)
        with refused("confirmation"):
            race.confirm()
        assert race.times(reskate).board == [f"1 A {mark}"]

    def test_a_whole_pair_that_skates_again_keeps_nothing(self):
        assert Desk("S081", 2).times("35.00", "35.10").rerun().times("36.00", "35.90").winners() == ["B"]

    def test_successive_rows_make_the_pairs(self):
        race = Desk("S081", 3).start_list(C).start_list(A).start_list(B)
        assert lanes(race) == [(C, 1, "inner"), (A, 1, "outer"), (B, 2, "inner")]

    def test_two_races_swap_lanes_and_sum_official_times(self):
        race = Desk("S081", 2, races=2).times("34.509", "34.600").close_round()
        assert lanes(race) == [(A, 1, "outer"), (B, 1, "inner")]
        with refused("pairs"):
            race.start_list(A, lane=1)
        race.start_list(B).start_list(A).start_list(A, category="senior")
        assert lanes(race) == [(B, 1, "inner"), (A, 1, "outer")]
        assert race.times("34.509", "34.401").board == ["1 B 1:09.00", "2 A 1:09.00"]
        assert race.row(A)["points"] == "69.000"


class TestBobsleigh:
    def test_equal_totals_share_a_place(self):
        race = Desk("S090", 3).runs(
            ["49.10", "49.22", "49.08"],
            ["49.39", "49.46", "49.54"],
            ["49.09", "48.96", "49.08"],
            ["49.289", "49.22", "49.21"],
        )
        assert race.board == ["1 A 3:16.86", "1 B 3:16.86", "3 C 3:16.91"]
        assert race.winners() == ["A", "B"]

    def test_start_orders_and_the_cut(self):
        times, top_reversed = in_seat_order(22), list(range(19, -1, -1))
        race = Desk("S090", 22).times(*times).close_round()
        assert race.order == [*top_reversed, 20, 21]
        assert race.times(*times).close_round().order == list(range(22))
        assert race.times(*times).close_round().order == top_reversed
        race.times(*times[:19], "dnf")
        assert race.confirm().board[18:] == ["19 S 3:20.72", "20 U 2:30.60 dnq", "21 V 2:30.63 dnq", "T dnf"]
        assert "gap" not in race.row(20)

    def test_level_crews_keep_their_previous_order(self):
        race = Desk("S090", 3).start_list(C).start_list(B).start_list(A).times("50.0", "50.0", "49.0")
        assert race.close_round().order == [B, A, C]

    @pytest.mark.parametrize(("cut", "starters"), [(10, 10), (0, 12)])
    def test_of_two_heats_the_second_is_cut_and_reversed(self, cut, starters):
        race = Desk("S090", 12, heats=2, cut=cut).times(*in_seat_order(12)).close_round()
        assert race.order == list(range(starters))[::-1]
        assert_no_such_variant("S090", cut=9)

    def test_a_cancelled_heat_loses_its_times(self):
        race = Desk("S090", 2, heats=2).runs(["50.0", "50.5"], ["52.0", "dnf"]).cancel_round()
        assert race.confirm().board == ["1 A 50.00", "2 B 50.50"]

    def test_faults_and_the_start_window(self):
        race = Desk("S090", 4).start(A, after_signal_ms="60").start(B, after_signal_ms="60.001")
        race.fault(A, kind="overturned").fault(C, kind="crew_incomplete").fault(D, kind="weight")
        assert race.times("55.0").board == ["1 A 55.00", "C dnf", "B dsq", "D dsq"]
        with lacking("start"):
            race.start(after_signal_ms="10")


class TestLuge:
    def test_thousandths_are_official(self):
        race = Desk("S091", 2).runs(
            ["57.063", "57.110"], ["57.438", "57.430"], ["57.043", "57.117"], ["57.191", "57.238"]
        )
        assert (race.board, race.row(B)["gap"]) == (["1 A 3:48.735", "2 B 3:48.895"], "+0.160")

    def test_the_second_of_four_runs_is_not_reversed(self):
        race = Desk("S091", 3).times("57.2", "57.3", "57.1").close_round()
        assert race.order == [A, B, C]
        assert race.times("57", "57", "57").close_round().order == [C, A, B]

    def test_a_tie_on_the_cut_lengthens_the_last_run(self):
        times = [*in_seat_order(20), 50_190, 51_000]
        assert Desk("S091", 22, runs=2).times(*times).close_round().order[:3] == [19, 20, 18]

    def test_a_disqualification_lets_the_next_in_until_the_last_run_begins(self):
        race = Desk("S091", 12, runs=2, cut=10).times(*in_seat_order(12)).close_round().disqualify(A)
        assert race.order[0] == 10
        assert 11 not in race.finish(10, time_ms="50").disqualify(B).order
        assert_no_such_variant("S091", cut=9)

    def test_what_ends_a_run(self):
        race = Desk("S091", 4).fault(A, kind="crash").fault(B, kind="sled_lost").fault(C, kind="walking")
        assert race.start(D, after_signal_ms="31").times("59").board == [
            "1 A 59.000",
            "B dnf",
            "C dsq",
            "D dsq",
        ]


class TestSkeleton:
    def test_no_single_heat_breaks_a_tie(self):
        race = Desk("S092", 2).runs(
            ["1:00.00", "1:00.38"], ["1:00.33", "1:00.30"], ["1:00.16", "1:00.21"], []
        )
        assert (race.order, race.row(B)["gap"]) == ([B, A], "+0.40")
        assert race.times("1:00.52", "1:00.12").board == ["1 A 4:01.01", "1 B 4:01.01"]

    def test_with_eighteen_the_second_heat_is_wholly_reversed(self):
        assert Desk("S092", 18).times(*in_seat_order(18)).close_round().order == list(range(17, -1, -1))

    def test_a_rerun_counts_even_if_slower(self):
        assert Desk("S092", 1).times("60.0").rerun(A).times("61.0").board == ["1 A 1:01.00"]

    def test_not_starting_a_heat_leaves_no_place(self):
        race = Desk("S092", 2).runs(["60", "61"], ["60", "61"], ["dns", "61"])
        assert (race.board[1], race.row(A)["status_text"]) == ("A dns", "DNS3")
        assert "penalty" not in offered(race.match)

    def test_a_mixed_team_sums_two_legs_and_its_penalties(self):
        race = (
            Desk("S092", 3, event="mixed_team")
            .finish(A, legs_ms=["1:01.009", "59.509"])
            .penalty(A, time_ms="0.5")
        )
        race.split(B, point="woman", time_ms="1:01.2")
        for faulty in (
            {"legs_ms": ["1:01.3", "59"]},
            {"legs_ms": ["1:01.2", "59"], "time_ms": "2:00"},
            {"legs_ms": [1, 1]},
        ):
            with refused("mixed_team"):
                race.finish(B, **faulty)
        race.finish(B, legs_ms=["1:01.2", "59.6"]).fault(C, kind="off_sled")
        assert race.confirm().board == ["1 B 2:00.80", "2 A 2:01.00", "C dnf"]
        assert race.row(A)["legs"] == ["1:01.00", "59.50"]
