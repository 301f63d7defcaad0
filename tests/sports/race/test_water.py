"""Swimming, rowing, canoe sprint and dragon boats."""

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, E, lacking
from tests.support import assert_impossible, offered, refused


class TestSwimming:
    def test_thousandths_never_separate(self):
        assert Desk("S094", 3).times("21.409", "21.401", "21.49").board == [
            "1 A 21.40",
            "1 B 21.40",
            "3 C 21.49",
        ]

    @pytest.mark.parametrize(
        ("watches", "mark"),
        [
            (["22.31", "22.36"], "22.33"),
            (["22.40", "22.31", "22.40"], "22.40"),
            (["22.5", "22.1", "22.2"], "22.20"),
        ],
    )
    def test_backup_watches(self, watches, mark):
        race = Desk("S094", 2).finish(A, watches_ms=watches).finish(B, time_ms="23.00", watches_ms=watches)
        assert race.column("mark") == [mark, "23.00"]

    def test_after_the_signal_the_race_goes_on(self):
        race = Desk("S094", 2).start().false_start(A)
        with refused("false_start", saying="goes on"):
            race.recall()
        assert race.times("21.0", "21.5").board == ["1 B 21.50", "A dsq"]
        assert "time" not in race.row(A)

    def test_before_the_signal_the_others_start_again(self):
        race = Desk("S094", 2).false_start(A).recall().start()
        with refused("status"):
            race.times("21.0")

    def test_seeds_fill_the_lanes_from_the_middle(self):
        assert [row["lane"] for row in Desk("S094", 10).summary["start_list"]] == [
            4,
            5,
            3,
            6,
            2,
            7,
            1,
            8,
            0,
            9,
        ]
        race = (
            Desk("S094", 3)
            .start_list(A, previous_place=3)
            .start_list(B, lane=4)
            .start_list(C, previous_place=2)
        )
        assert [row["lane"] for row in race.summary["start_list"]] == [3, 4, 5]

    def test_heats_make_one_ranking_with_two_reserves(self):
        race = Desk("S094", 11, round="heats").times(*[22_000 + 10 * seat for seat in range(11)])
        assert (race.qualified("Q"), race.qualified("R"), race.row(10)["heat"]) == (list(range(8)), [8, 9], 2)
        race.withdraw(A)
        assert (race.qualified("Q"), race.qualified("R")) == (list(range(1, 9)), [9, 10])
        assert (race.board[0], race.winners()) == ("1 A 22.00", [])

    def test_a_swim_off_orders_the_tied_and_leaves_their_times(self):
        race = Desk("S094", 5, round="heats", advance=2).times("22.0", "22.1", "22.1", "22.2", "22.3")
        assert race.outcome["status"] == "awaiting_adjudication"
        race.tie_break(order=[C, B])
        assert race.board == ["1 A 22.00 Q", "2 C 22.10 Q", "3 B 22.10 R", "4 D 22.20 R", "5 E 22.30"]

    def test_only_a_swimmer_with_a_time_withdraws_and_only_once(self):
        race = Desk("S094", 2, round="heats").times("22.0").withdraw(A)
        for player in (A, B):
            with refused("advancing"):
                race.withdraw(player)
        assert "withdraw" not in offered(Desk("S094", 2).match)

    def test_splits_come_every_length(self):
        race = Desk("S094", 1, distance_m=200).split(A, point="150", time_ms="1:18")
        with refused("splits"):
            race.split(A, point="200", time_ms="1:45")


class TestRowing:
    def test_an_underweight_boat_is_relegated(self):
        race = Desk("S102", 4)
        for seat, time in enumerate(["5:50.12", "5:51.40", "5:51.40", "5:55.00"]):
            race.finish(seat, time_ms=time, place=seat + 1)
        assert race.weighing(A, underweight_g=300).board == [
            "1 B 5:51.40",
            "2 C 5:51.40",
            "3 D 5:55.00",
            "4 A 5:50.12 buw",
        ]
        assert race.weighing(D, underweight_g=500).board[2:] == ["3 A 5:50.12 buw", "4 D 5:55.00 buw"]

    def test_a_warm_up_yellow_and_a_false_start_exclude(self):
        race = (
            Desk("S102", 3)
            .card(A, kind="yellow")
            .false_start(A)
            .recall()
            .false_start(B)
            .recall()
            .false_start(C)
        )
        assert race.times(None, "6:00", "6:01").board == ["1 B 6:00.00", "2 C 6:01.00", "A exc"]

    def test_yellows_and_exclusions_outlast_a_re_row(self):
        race = Desk("S102", 3).false_start(A).times("6:00", "6:01", "6:02").status(C, code="exc").rerun()
        assert race.false_start(A).board == ["B", "A exc", "C exc"]

    def test_a_crew_is_placed_without_a_rower_but_not_without_its_coxswain(self):
        race = (
            Desk("S102", 2)
            .times("6:00", "6:01")
            .fault(A, kind="coxswain_overboard")
            .fault(B, kind="rower_overboard")
        )
        assert race.board == ["1 B 6:01.00", "A dnf"]

    @pytest.mark.parametrize(("round_", "winners"), [("final", ["A"]), ("time_trial", ["A", "B"])])
    def test_equal_hundredths(self, round_, winners):
        assert Desk("S102", 2, round=round_).times("6:00.001", "6:00.009").winners() == winners

    def test_a_dead_heat_for_the_last_place_awaits_a_decision(self):
        race = Desk("S102", 3, round="heats").times("6:00", "6:01", "6:01")
        assert race.outcome["reason"] == "tie_break"
        assert race.tie_break(order=[C, B]).qualified() == [A, C]
        assert race.rerun().times("6:00", "6:02", "6:02").outcome["reason"] == "tie_break"

    def test_a_relegated_boat_does_not_advance_by_time(self):
        race = Desk("S102", 3, round="heats", advance_by_place=1, advance_by_time=2).times(
            "6:00", "6:01", "6:02"
        )
        race.weighing(A, underweight_g=1)
        assert (race.qualified("Q"), race.qualified("q")) == ([B], [C])


class TestCanoeSprint:
    def test_boat_control_removes_the_winner(self):
        race = Desk("S103", 4).times("1:35.216", "1:35.219", "1:35.219", "1:36.004")
        assert race.column("place") == [1, 2, 2, 4]
        assert race.fault(A, kind="boat_control").board == [
            "1 B 1:35.219",
            "1 C 1:35.219",
            "3 D 1:36.004",
            "A dsq",
        ]

    @pytest.mark.parametrize(("rule", "status"), [("per_player", None), ("per_race", "dsq")])
    def test_two_boats_false_start_in_turn(self, rule, status):
        race = Desk("S103", 2, false_start_rule=rule).recall().false_start(A).recall().false_start(B).recall()
        assert [race.row(seat)["status"] for seat in (A, B)] == [None, status]
        assert race.false_start(A).row(A)["status"] == "dsq"

    def test_a_dead_heat_for_the_last_place_all_advance(self):
        race = Desk("S103", 5, round="heats", precision="hundredth").times(
            "95", "96", "97.009", "97.009", "98"
        )
        assert (race.confirm().qualified(), race.row(C)["mark"], race.row(E)["place"]) == (
            [A, B, C, D],
            "1:37.00",
            5,
        )

    def test_the_distance_gives_the_splits(self):
        with refused("splits"):
            Desk("S103", 1).split(A, point="750", time_ms="2:30")
        with refused("distance"):
            Desk("S103", 1).setup(distance_m=300)
        race = (
            Desk("S103", 1)
            .setup(distance_m=1000)
            .split(A, point="750", time_ms="2:30")
            .fault(A, kind="capsize")
        )
        assert race.board == ["A dnf"]
        assert_impossible(race.state_with("distance_m", 300))


class TestDragonBoat:
    def test_a_time_penalty_reorders_the_finish(self):
        race = Desk("S106", 3).false_start(A, time_ms="3")
        for seat, time in enumerate(["2:01.350", "2:02.900", "2:04.349"]):
            race.finish(seat, time_ms=time, place=seat + 1)
        assert race.board == ["1 B 2:02.900", "2 C 2:04.349", "3 A 2:04.350"]

    def test_a_time_penalty_asks_for_times(self):
        race = Desk("S106", 2).finish(A, place=1).finish(B, place=2).penalty(A, time_ms="3")
        assert race.outcome["status"] == "indeterminate"
        assert race.times("2:00", "2:02").winners() == ["B"]

    def test_a_penalty_in_places_does_not(self):
        race = Desk("S106", 3).finish(A, place=1).finish(B, place=2).finish(C, place=3).penalty(A, places=1)
        with refused("penalty"):
            race.penalty(A, places=1, time_ms="3")
        assert race.confirm().board == ["1 B", "2 A", "3 C"]

    def test_a_second_false_start_costs_the_race_or_five_seconds(self):
        race = Desk("S106", 2).false_start(A).false_start(B).recall()
        with refused("false_start", saying="5 s"):
            race.false_start(A, time_ms="2")
        assert race.false_start(A, time_ms="5").false_start(B).recall().times("2:00").board == [
            "1 A 2:05.000",
            "B dsq",
        ]

    def test_a_false_start_may_warn_every_crew(self):
        race = Desk("S106", 2, false_start_rule="per_race").false_start(A).recall()
        assert race.false_start(B).recall().times("2:00").board == ["1 A 2:00.000", "B dsq"]

    def test_equal_sums_go_to_the_better_last_race(self):
        race = Desk("S106", 3, races=2).runs(["2:00", "2:01", "1:50"], ["2:01", "2:00", "dnf"])
        assert race.board == ["1 B 4:01.000", "2 A 4:01.000", "C dnf"]
        assert race.cancel_round().winners() == ["C"]

    def test_races_that_are_summed_need_times(self):
        race = Desk("S106", 2, races=2).finish(A, place=1).finish(B, place=2)
        with lacking("rounds", "times are summed"):
            race.close_round()

    def test_over_2000_m_time_ranks(self):
        race = (
            Desk("S106", 2, distance_m=2000).start_list(A, clock_ms="12:00:00").start(B, clock_ms="12:00:10")
        )
        assert race.finish(A, clock_ms="12:09:00").finish(B, clock_ms="12:09:05").winners() == ["B"]
