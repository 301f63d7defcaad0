"""Cross-country skiing, biathlon, Nordic combined and ski mountaineering."""

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, assert_no_such_variant, lacking, ms
from tests.support import assert_impossible, offered, refused


class TestCrossCountrySkiing:
    def test_a_late_skier_is_timed_from_the_schedule(self):
        race = Desk("S084", 2).start(clock_ms="10:03:00").start(B, clock_ms="10:03:34")
        race.finish(B, clock_ms="10:29:41.27").times("25:00.0")
        assert (race.board[1], race.row(B)["race_points"]) == ("2 B 26:11.2", "37.97")

    def test_the_jury_may_correct_one_start(self):
        race = Desk("S084", 3).start(clock_ms="10:03:00").finish(B, clock_ms="10:29:41.27")
        race.start_list(B, clock_ms="10:03:34").finish(C, clock_ms="10:30:00")
        assert race.board[:2] == ["1 C 26:00.0", "2 B 26:07.2"]

    def test_an_early_skier_is_timed_from_the_real_start_and_penalised(self):
        race = (
            Desk("S084", 1)
            .start(clock_ms="10:00:00")
            .start(A, clock_ms="9:59:55")
            .finish(A, clock_ms="10:25:00")
        )
        assert race.penalty(A, time_ms="10").awaits == (
            "awaiting_adjudication",
            "a penalty for the early start of A",
        )
        assert race.penalty(A, time_ms="5").confirm().board == ["1 A 25:20.0"]

    @pytest.mark.parametrize(
        ("variant", "winners"),
        [({}, ["A", "B"]), ({"precision": "hundredth"}, ["A"]), ({"start": "mass"}, ["A"])],
    )
    def test_times_within_a_tenth(self, variant, winners):
        assert Desk("S084", 2, **variant).times("26:11.21", "26:11.29").winners() == winners

    def test_only_a_second_reprimand_changes_anything(self):
        race = (
            Desk("S084", 1).card(A, kind="yellow", reason="last week").times("25:00").card(A, kind="warning")
        )
        assert race.board == ["1 A 25:00.0"]
        assert race.card(A, kind="yellow").board == ["A dsq"]

    def test_a_penalty_on_the_winner_changes_everyones_points(self):
        race = Desk("S084", 3).times("24:50", "25:00", "27:30").penalty(A, time_ms="25")
        assert race.column("race_points") == ["0.00", "8.00", "80.00"]

    @pytest.mark.parametrize(("start", "points"), [("mass", "140.00"), ("pursuit", "120.00")])
    def test_racing_together(self, start, points):
        race = Desk("S084", 4, start=start).times("dnf", "lap", "25:00", "27:30")
        assert (race.board[2:], race.row(D)["race_points"]) == (["B lap", "A dnf"], points)
        with refused("status"):
            Desk("S084", 1).times("lap")

    def test_a_pursuits_time_holds_the_deficit(self):
        race = Desk("S084", 1, start="pursuit").start_list(A, deficit_ms="30:00")
        with refused("finish", saying="includes the deficit"):
            race.times("25:00")


def shoot(race, bout, shots, **more):
    for shot in shots:
        race.shot(A, bout=bout, result={"o": "hit", "x": "miss", "c": "cross_fire"}[shot], **more)
    return race


class TestBiathlon:
    def test_each_miss_adds_a_minute(self):
        race = Desk("S085", 2).finish(A, time_ms="48:10.46", misses=[0, 1, 0, 1]).times(None, "50:10.41")
        assert race.board == ["1 A 50:10.4", "1 B 50:10.4"]
        assert [race.row(A)[key] for key in ("ski_time", "misses", "total_misses")] == [
            "48:10.4",
            [0, 1, 0, 1],
            2,
        ]

    def test_a_published_time_does_not_take_the_minutes_twice(self):
        race = Desk("S085", 2).finish(A, time_ms="50:10.4", misses=[0, 1, 0, 1], includes_misses=True)
        assert (race.row(A)["mark"], race.row(A)["ski_time"]) == ("50:10.4", "48:10.4")
        with refused("result"):
            race.finish(B, time_ms="1:00", misses=[0, 1, 0, 1], includes_misses=True)
        with lacking("result"):
            race.finish(B, includes_misses=True)

    @pytest.mark.parametrize(
        ("variant", "mark"),
        [
            ({"format": "short_individual"}, "41:30.0"),
            ({"miss_penalty_s": 20}, "40:40.0"),
            ({"format": "mass_start"}, "40:00.0"),
        ],
    )
    def test_what_a_miss_costs(self, variant, mark):
        assert (
            Desk("S085", 1, **variant).fault(A, kind="miss", at=2, count=2).times("40:00").row(A)["mark"]
            == mark
        )

    def test_correcting_a_shot_moves_the_result_by_a_minute(self):
        race = shoot(Desk("S085", 1), 1, "xoooc").times("48:00")
        assert race.board == ["1 A 50:00.0"]
        race.match.amend(0, {"type": "shot", "params": {"player": A, "bout": 1, "result": "hit"}})
        assert race.board == ["1 A 49:00.0"]
        with refused("shooting"):
            shoot(race, 1, "o")

    def test_a_bout_that_was_begun_must_be_complete(self):
        race = shoot(Desk("S085", 1), 1, "oooo").times("48:00")
        assert race.awaits == ("indeterminate", "the remaining shots of A")
        for bout in (2, 3, 4):
            shoot(race, bout, "ooooo")
        assert race.fault(A, kind="unfired_round", at=1).confirm().board == ["1 A 51:00.0"]

    @pytest.mark.parametrize("misses", [[0, 2, 0, 0], [2, 2, 0, 0], [1, 1, 0, 0], [1, 3, 0, 0], [1, 2, 0]])
    def test_the_sheet_must_agree_with_the_detail(self, misses):
        race = shoot(Desk("S085", 1), 1, "oooox").fault(A, kind="miss", at=2, count=2)
        with refused("shooting"):
            race.finish(A, time_ms="48:00", misses=misses)
        assert race.finish(A, time_ms="48:00", misses=[1, 2, 0, 0]).board == ["1 A 51:00.0"]

    def test_one_who_stops_may_have_fewer_bouts(self):
        race = Desk("S085", 1).fault(A, kind="miss", at=1, count=0).fault(A, kind="miss", at=2).times("dnf")
        assert race.confirm().row(A)["misses"] == [0, 1]

    def test_a_skipped_loop_adds_two_minutes(self):
        race = Desk("S085", 1, format="sprint").finish(A, time_ms="24:00", misses=[1, 0])
        assert race.fault(A, kind="skipped_loop", at=1).board == ["1 A 26:00.0"]
        for bout in (1, 2, 3):
            with refused("faults"):
                race.fault(A, kind="skipped_loop", at=bout)
        with refused("faults"):
            Desk("S085", 1).fault(A, kind="skipped_loop", at=1)
        assert_no_such_variant("S085", format="sprint", miss_penalty_s=30)

    @pytest.mark.parametrize(("format_", "status"), [("individual", "dsq"), ("pursuit", None)])
    def test_the_second_bout_lying_down(self, format_, status):
        assert shoot(Desk("S085", 1, format=format_), 2, "o", position="prone").row(A)["status"] == status

    def test_faults_need_their_details(self):
        race = Desk("S085", 1, format="pursuit").finish(A, place=1, misses=[0, 0, 0, 0])
        with lacking("faults"):
            race.fault(A, kind="miss")
        with refused("faults"):
            race.fault(A, kind="rifle_safety", count=2)
        with refused("shooting"):
            race.finish(A, time_ms="30:00", misses=[1, 0, 0, 0])
        assert_impossible(Desk("S085", 1).state_with("shooting", A, "misses", [0]), "without starting")


def jumped(*totals, **variant):
    race = Desk("S087", len(totals), **variant)
    for seat, total in enumerate(totals):
        race.marks(seat, total_tenths=total)
    return race.close_round()


def deficits(race):
    return [row["deficit"] for row in race.summary["start_list"]]


class TestNordicCombined:
    def test_the_jump_gives_the_starts(self):
        race = Desk("S087", 2).marks(A, distance_cm=9599, style_tenths=[180, 185, 175, 180, 190])
        race.marks(B, distance_cm=9100, style_tenths=[170] * 5, wind_tenths=33)
        assert race.board == ["1 A 125.5", "2 B 116.3"]
        assert deficits(race.close_round()) == ["0:00", "0:37"]
        race.finish(A, time_ms="25:10.0").finish(B, ski_time_ms="24:32.4")
        assert race.confirm().board == ["1 B 25:09.4", "2 A 25:10.0"]
        assert (race.row(B)["deficit"], race.row(B)["ski_time"]) == ("0:37", "24:32.4")

    def test_each_deficit_is_rounded_from_the_leader(self):
        assert deficits(jumped(1200, 1199, 1198, 1197)) == ["0:00", "0:00", "0:01", "0:01"]
        assert deficits(jumped(1200, 1100, points_per_minute=10)) == ["0:00", "1:00"]

    def test_another_hill_and_a_total_of_at_least_nothing(self):
        race = Desk("S087", 2).setup(k_point_m=120, metre_value_tenths=18)
        race.marks(A, distance_cm=12_550, style_tenths=[180] * 5, gate_tenths=-30, deduction_tenths=10)
        race.marks(B, distance_cm=4000, style_tenths=[50] * 5)
        assert race.board == ["1 A 119.9", "2 B 0.0"]
        with refused("jump"):
            race.setup(k_point_m=90)
        assert race.close_round().order == [A, B]

    def test_disqualifying_the_leader_shifts_the_deficits_until_the_race(self):
        race = jumped(1300, 1250, 1200, 1050).disqualify(A)
        assert deficits(race) == ["0:00", "0:20", "1:20"]
        assert deficits(race.status(B, code="dsq")) == ["0:00", "1:00"]
        assert deficits(race.start().disqualify(C)) == ["0:00", "1:00"]

    def test_a_leader_who_does_not_ski_shifts_nothing(self):
        assert jumped(1300, 1150).status(A, code="dns").row(B)["deficit"] == "1:00"

    def test_the_wave(self):
        race = jumped(1300, 700, wave_after_s=120)
        assert deficits(race) == ["0:00", "2:00"]
        assert race.finish(B, ski_time_ms="24:00").row(B)["mark"] == "28:00.0"
        assert_no_such_variant("S087", wave_after_s=59)

    def test_the_jump_comes_first(self):
        race = Desk("S087", 3).marks(A, total_tenths=1200).status(C, code="dsq")
        assert "finish" not in offered(race.match)
        for action in (race.close_round, race.confirm, lambda: race.times("25:00")):
            with refused("deficits"):
                action()
        for action in (lambda: race.status(A, code="dns"), lambda: race.status(C, code="dnf")):
            with refused("status"):
                action()
        race.status(B, code="dnf").close_round()
        for action in (lambda: race.marks(B, total_tenths=1), lambda: race.finish(C, time_ms="26:00")):
            with refused("deficits"):
                action()
        assert race.order == [A]

    def test_faulty_marks(self):
        race = Desk("S087", 2).marks(A, total_tenths=1200)
        for player, marks in [
            (A, {"total_tenths": 1}),
            (B, {"distance_cm": 9000, "style_tenths": [172] * 5}),
            (B, {"distance_cm": 9000, "style_tenths": [170] * 5, "total_tenths": 1}),
        ]:
            with refused("jump"):
                race.marks(player, **marks)
        with lacking("jump"):
            race.marks(B, distance_cm=9000)

    def test_a_race_sheet_may_stand_alone(self):
        race = Desk("S087", 2)
        with lacking("pursuit"):
            race.finish(A, ski_time_ms="25:00")
        assert race.finish(A, time_ms="25:00", place=2).finish(B, time_ms="25:00", place=1).winners() == ["B"]
        assert_impossible(race.state_with("phase", "jump"))

    def test_an_early_start_awaits_its_penalty(self):
        race = jumped(1300, 1150).start(clock_ms="15:00:00").start(B, clock_ms="15:00:58")
        with refused("pursuit"):
            race.finish(B, time_ms="25:00", ski_time_ms="25:00")
        assert race.times("25:10", "25:00").outcome["reason"] == "decision_due"
        assert race.penalty(B, time_ms="30").winners() == ["A"]


class TestSkiMountaineering:
    def test_a_penalty_after_the_finish_changes_the_winner(self):
        race = Desk("S093", 3).setup(limit_ms="20:15").finish(A, time_ms="19:58.47", place=1)
        race.finish(C, time_ms="20:10.2", place=3).finish(B, time_ms="20:10.2", place=2).penalty(
            A, time_ms="30"
        )
        assert race.board == ["1 B 20:10.2", "2 C 20:10.2", "3 A 20:28.4"]
        assert (race.row(A)["time"], race.row(A)["penalty"]) == ("19:58.4", "30.0")

    def test_each_wave_has_its_own_gun(self):
        race = Desk("S093", 2).start_list(B, clock_ms="10:05:00").start(clock_ms="10:00:00")
        assert race.finish(A, clock_ms="10:21:00").finish(B, clock_ms="10:25:00").winners() == ["B"]

    def test_equal_times_of_an_interval_start_tie(self):
        assert Desk("S093", 2, start="interval", precision="second").times(
            "20:00.1", "20:00.9"
        ).winners() == ["A", "B"]

    def test_a_stopped_race_is_decided_at_a_checkpoint(self):
        points = [{"name": "hut"}, {"name": "col", "mandatory": True, "cutoff_ms": ms("15:00")}]
        race = Desk("S093", 4).setup(points=points).split(A, point="hut", time_ms="10:05")
        race.split(A, point="col", time_ms="16:00").split(B, point="hut", time_ms="10:00").split(
            C, point="col"
        )
        with refused("stopped_race"):
            race.stop(point="summit")
        assert race.stop(point="hut").awaits == ("indeterminate", "a time at 'hut' for C")
        with refused("stopped_race"):
            race.stop(point="col")
        race.split(C, point="hut", time_ms="10:10")
        assert race.confirm().board == ["1 B 10:00.0", "2 A 10:05.0", "3 C 10:10.0", "D nc"]
