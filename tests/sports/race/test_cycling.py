"""The road time trial, the track pursuit, the downhill and BMX."""

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, E, assert_no_such_variant, ms
from tests.support import refused


class TestRoadCycling:
    def test_the_percentage_limit(self):
        race = Desk("S123", 3, time_limit_percent=25).times(None, "45:16.00", "45:16.01")
        assert race.column("status") == [None] * 3
        race.start_list(A, clock_ms="14:02:00").start(A, clock_ms="14:02:20").finish(
            A, clock_ms="14:38:12.168"
        )
        assert (race.board, race.summary["time_limit"]) == (
            ["1 A 36:12.16", "2 B 45:16.00", "C 45:16.01 ot"],
            "45:16",
        )
        assert race.penalty(B, time_ms="20").row(B)["place"] == 2

    def test_readmission(self):
        race = Desk("S123", 3, time_limit_percent=10).setup(limit_ms="50:00").times("40:00", "45:00", "51:00")
        with refused("readmission"):
            race.readmit(A)
        assert race.readmit(B).readmit(C).column("place") == [1, 2, 3]

    def test_controls_have_their_own_rankings_and_decide_nothing(self):
        points = [{"name": "hill", "mandatory": True, "cutoff_ms": ms("25:00")}]
        race = (
            Desk("S123", 4)
            .setup(points=points, distance_m=32_400)
            .times("37:00", "36:12.16", "36:00", "46:00")
        )
        for seat, time in [(A, "18:00"), (B, "18:05.5"), (D, "25:00.01")]:
            race.split(seat, point="hill", time_ms=time)
        assert race.board == ["1 B 36:12.16", "2 A 37:00.00", "D 46:00.00 ot", "C mp"]
        assert race.summary["splits"]["hill"][1] == {
            "player": B,
            "place": 2,
            "mark": "18:05.50",
            "gap": "+5.50",
        }
        assert race.split(C, point="hill").column("speed_km_h") == ["54.000", "53.697", "52.540", None]

    def test_an_early_start_awaits_its_penalty(self):
        race = Desk("S123", 2, interval_s=120, precision="second").start(clock_ms="14:00:00")
        race.start(B, clock_ms="14:01:58").finish(B, clock_ms="14:42:00.9").fault(A, kind="illegal_bicycle")
        assert race.outcome["reason"] == "decision_due"
        assert race.penalty(B, time_ms="10").confirm().board == ["1 B 40:10", "A dsq"]


def qualified(**variant):
    race = Desk("S124", 5, **variant).times("4:05.120", None, None, "4:09.000", "4:09.001")
    race.split(B, point="15", time_ms="3:52.090").finish(B, time_ms="4:07.300")
    return race.finish(C, time_ms="4:07.300", last_lap_ms="15.105")


class TestTrackCycling:
    def test_the_last_lap_separates_equal_times(self):
        race = qualified()
        assert race.board == [
            "1 A 4:05.120 Q",
            "2 C 4:07.300 Q",
            "3 B 4:07.300 Q",
            "4 D 4:09.000 Q",
            "5 E 4:09.001",
        ]
        assert race.column("final") == ["gold", "gold", "bronze", "bronze", None]
        assert (race.row(B)["last_lap"], race.winners()) == ("15.210", [])

    def test_only_a_tie_that_affects_a_final_is_broken(self):
        assert Desk("S124", 4).times("4:05", "4:05", "4:07", "4:07").confirm().column("place") == [1, 1, 3, 3]
        race = Desk("S124", 3, finals=True).times("4:05", "4:07").finish(C, time_ms="4:07", last_lap_ms="15")
        with refused("rounds", saying="tie_break between B, C"):
            race.close_round()
        assert race.tie_break(order=[C, B]).close_round().order == [B, A, C]

    def test_a_catch_in_qualifying_is_no_result(self):
        race = Desk("S124", 3).catch(A)
        for player in (B, C):
            with refused("catch"):
                race.catch(player)
        assert race.times("4:05", "4:20", "4:30").qualified() == [A, B, C]
        assert race.fault(B, kind="passing_again").row(B)["status"] == "dsq"

    def test_a_restart_erases_splits_and_there_are_two_starts(self):
        race = Desk("S124", 2).start().split(B, point="0.5", time_ms="12").mishap(A, first_half_lap=True)
        assert "splits" not in race.row(B)
        assert race.start().false_start(A).recall().board == ["B", "A dnf"]
        with refused("false_start"):
            race.mishap(A)

    def test_after_a_later_mishap_the_victim_rides_again(self):
        race = Desk("S124", 2).split(A, point="3", time_ms="50").split(B, point="3", time_ms="51").mishap(A)
        assert ("splits" in race.row(A), "splits" in race.row(B)) == (False, True)
        with refused("false_start", saying="has finished"):
            race.times(None, "4:10").mishap(B)
        assert race.times("4:09").row(A)["place"] == 1

    def test_a_faster_bronze_final_does_not_outrank_the_gold(self):
        race = qualified(finals=True).close_round()
        with refused("finals"):
            race.start_list(B, heat=2)
        race.times("4:12", "4:06", "4:11", "4:04")
        assert race.confirm().board == [
            "1 C 4:11.000",
            "2 A 4:12.000",
            "3 D 4:04.000",
            "4 B 4:06.000",
            "5 E 4:09.001",
        ]

    def test_a_catch_ends_a_final_and_a_non_starter_loses(self):
        race = qualified(finals=True).close_round().catch(C).status(B, code="dns")
        with refused("catch"):
            race.finish(A, time_ms="4:05")
        assert race.confirm().board == ["1 C", "2 A", "3 D", "4 B dns", "5 E 4:09.001"]

    def test_a_late_mishap_loses_a_final(self):
        race = qualified(finals=True).close_round().mishap(A).finish(B, time_ms="4:08")
        with refused("catch"):
            race.catch(D)
        assert race.status(D, code="dsq").confirm().board == [
            "1 C",
            "2 A dnf",
            "3 B 4:08.000",
            "4 E 4:09.001",
            "D dsq",
        ]

    def test_another_track(self):
        with refused("pursuit"):
            Desk("S124", 1).setup(track_cm=30_000)
        race = Desk("S124", 1, distance_m=3000).setup(track_cm=33_333).split(A, point="8", time_ms="3:00")
        with refused("splits"):
            race.finish(A, time_ms="3:22", last_lap_ms="21")
        with refused("pursuit"):
            race.setup(track_cm=25_000)
        assert race.times("3:22").row(A)["last_lap"] == "22.000"


class TestMountainBike:
    @pytest.mark.parametrize(
        ("tie_break", "behind"),
        [("shared", ["2 A 3:21.456", "2 B 3:21.456"]), ("previous_round", ["2 B 3:21.456", "3 A 3:21.456"])],
    )
    def test_a_red_flag_and_equal_times(self, tie_break, behind):
        race = Desk("S125", 3, tie_break=tie_break)
        for seat, place in [(A, 2), (B, 1), (C, 3)]:
            race.start_list(seat, previous_place=place)
        assert race.order == [C, A, B]
        assert race.times("3:21.456", "3:21.456", "dnf").rerun(C).summary["leaders"] == (
            [A, B] if tie_break == "shared" else [B]
        )
        with refused("confirmation"):
            race.confirm()
        assert race.finish(C, time_ms="3:21.455").confirm().board == ["1 C 3:21.455", *behind]

    def test_the_fastest_split_earns_no_place(self):
        race = (
            Desk("S125", 2)
            .split(A, point="1", time_ms="50")
            .split(B, point="1", time_ms="51.2")
            .fault(B, kind="crash")
        )
        assert race.times("dnf", "3:30").board == ["1 B 3:30.000", "A dnf"]
        assert [row["gap"] for row in race.summary["splits"]["1"]] == ["+0.000", "+1.200"]

    def test_protected_riders_who_started_advance_in_addition(self):
        race = Desk("S125", 5, advance=2)
        for seat in (A, D, E):
            race.start_list(seat, protected=True)
        race.times("3:20", "3:21", "3:22", "dnf", "dns")
        assert (race.qualified("Q"), race.qualified("P"), race.winners()) == ([A, B], [D], [])


class TestBmx:
    def test_seeds_snake_through_the_fewest_heats(self):
        times = [35_100 + 100 * seat for seat in range(10)]
        assert Desk("S126", 10).times(*times).summary["heats"] == [[0, 3, 4, 7, 8], [1, 2, 5, 6, 9]]
        assert Desk("S126", 9).times(*times[:9]).summary["heats"] == [[0, 3, 4, 7, 8], [1, 2, 5, 6]]
        assert Desk("S126", 9, heat_size=4).times(*times[:9]).summary["heats"] == [
            [0, 5, 6],
            [1, 4, 7],
            [2, 3, 8],
        ]

    def test_shared_ranks_and_non_finishers_have_seeds(self):
        race = (
            Desk("S126", 4)
            .start_list(C)
            .start_list(B)
            .times("dnf", "35.1", "35.1")
            .fault(D, kind="missed_point")
        )
        assert race.board == ["1 C 35.100", "1 B 35.100", "D mp", "A dnf"]
        assert race.column("seed") == [1, 2, None, 3]

    def test_only_so_many_are_seeded(self):
        race = Desk("S126", 10, advance=8).times(*range(35_000, 35_009), "dnf")
        assert (race.qualified(), race.summary["heats"]) == (list(range(8)), [list(range(8))])
        assert_no_such_variant("S126", advance=7)

    def test_a_crash_in_the_second_run_leaves_the_first(self):
        assert Desk("S126", 2, runs=2).runs(["35.1", "35.3"], ["dnf", "35.2"]).winners() == ["A"]

    def test_only_the_tracks_failures_earn_a_rerun(self):
        race = Desk("S126", 1).times("39")
        with refused("rerun"):
            race.rerun(A, cause="mechanical")
        assert race.rerun(A, cause="gate").times("35").board == ["1 A 35.000"]
