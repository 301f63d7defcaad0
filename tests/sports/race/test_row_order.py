"""Rows that come late, early or twice, as they do from a real results desk."""

from itertools import permutations

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, lacking
from tests.support import assert_impossible, refused


def in_every_order(game, players, rows, **variant):
    for order in permutations(rows):
        race = Desk(game, players, **variant)
        for action, player, params in order:
            getattr(race, action)(player, **params)
        yield race


def pairs(race):
    return [(row["player"], row["heat"], row["lane"]) for row in race.summary["start_list"]]


class TestSanctions:
    def test_a_disqualified_runner_keeps_readings_that_come_later(self):
        rows = [
            ("disqualify", A, {}),
            ("split", A, {"point": "top", "time_ms": "1:00:00"}),
            ("finish", A, {"time_ms": "2:00:00"}),
            ("penalty", A, {"time_ms": "60"}),
        ]
        for race in in_every_order("S129", 2, rows):
            assert race.times(None, "3:00:00").confirm().board == ["1 B 3:00:00", "A dsq"]
            assert race.row(A)["splits"] == {"top": "1:00:00"}

    def test_a_triathlete_finishes_after_the_second_blue_card(self):
        blue = ("card", A, {"kind": "blue"})
        rows = [blue, blue, ("card", A, {"kind": "yellow"}), ("finish", A, {"time_ms": "1:49:00"})]
        for race in in_every_order("S127", 1, rows):
            assert (race.board, race.row(A)["reason"]) == (["A dsq"], "drafting")

    def test_whoever_is_out_neither_false_starts_nor_runs_again(self):
        race = Desk("S110", 2).disqualify(A)
        for action in (race.false_start, race.rerun):
            with refused("disqualification"):
                action(A)

    def test_whoever_was_disqualified_before_a_run_has_no_time_in_it(self):
        race = Desk("S083", 2).times("50", "51").close_round().disqualify(A)
        with refused("disqualification"):
            race.times("50")

    def test_the_sheet_may_repeat_the_status_that_a_fault_gave(self):
        rows = [
            ("fault", A, {"kind": "straddle", "at": 7}),
            ("status", A, {"code": "dsq", "reason": "629.3"}),
        ]
        for race in in_every_order("S083", 1, rows):
            assert (race.row(A)["status_text"], race.row(A)["runs"][0]["reason"]) == ("DSQ1", "629.3")

    def test_a_sled_without_its_crew_still_stops_the_clock(self):
        rows = [("fault", A, {"kind": "crew_incomplete"}), ("finish", A, {"time_ms": "55"})]
        assert [race.board for race in in_every_order("S090", 1, rows)] == [["A dnf"]] * 2
        with refused("status"):
            Desk("S090", 1).fault(A, kind="overturned").times("dnf").times("55")

    def test_the_graver_sanction_stands_in_rowing(self):
        race = Desk("S102", 2).times("dnf").status(A, code="exc").card(B, kind="red").status(B, code="dsq")
        assert race.board == ["A exc", "B dsq"]
        with refused("status"):
            race.status(B, code="exc")

    def test_a_crew_that_is_excluded_at_the_start_does_not_race(self):
        race = Desk("S102", 2).card(A, kind="yellow").false_start(A).false_start(B).recall()
        with refused("status", saying="at the start"):
            race.times("6:00")
        assert race.times(None, "6:01").board == ["1 B 6:01.00", "A exc"]

    def test_an_upheld_start_protest_does_not_excuse_a_hurdle_fault(self):
        race = Desk("S111", 2).false_start(A, reaction_ms=99).recall().protest(A).times("13.00", "13.10")
        assert race.row(A)["reaction_ms"] == 99
        race.fault(A, kind="trailing_leg", at=6).ruling(A, upheld=True)
        assert (race.board, race.row(A)["reason"]) == (["1 B 13.10", "A dsq"], "trailing leg at 6")

    @pytest.mark.parametrize("game", ["S110", "S112"])
    def test_the_referee_advances_whoever_was_obstructed(self, game):
        race = Desk(game, 2, round="heats", advance_by_place=1).times("dnf", "40.00").advance(A)
        assert race.board == ["1 B 40.00 Q", "A dnf qR"]


class TestFalseStarts:
    def test_two_bare_rows_must_say_whether_they_are_one_start(self):
        with lacking("recall", "whether B went `together` with A"):
            Desk("S081", 2).false_start(A).false_start(B)

    @pytest.mark.parametrize(("together", "status"), [(True, None), (False, "dsq")])
    def test_the_second_offender_is_out_only_at_a_later_start(self, together, status):
        race = Desk("S081", 2).false_start(A).false_start(B, together=together)
        assert [race.row(seat)["status"] for seat in (A, B)] == [None, status]

    def test_offenders_at_one_recorded_start_went_together(self):
        assert Desk("S081", 2).start().false_start(A).false_start(B).column("status") == [None, None]

    def test_nobody_goes_together_with_nobody(self):
        with refused("recall", saying="cannot have gone"):
            Desk("S081", 2).false_start(A, together=True)

    def test_a_new_start_implies_the_recall(self):
        race = Desk("S081", 2).start(clock_ms="10:00:00").false_start(A).start(clock_ms="10:01:00")
        assert race.false_start(B).finish(A, clock_ms="10:01:35").board == ["1 A 35.00", "B dsq"]

    def test_a_swimming_race_is_not_started_again_after_the_signal(self):
        with refused("false_start", saying="goes on"):
            Desk("S094", 2).start().false_start(A).start()

    def test_a_swimming_race_may_be_swum_again(self):
        assert Desk("S094", 2).times("22.00", "23.00").rerun().times("22.50", "22.40").winners() == ["B"]


class TestStartLists:
    def test_those_left_off_a_list_fill_the_free_lanes(self):
        race = Desk("S081", 4).start_list(C)
        assert pairs(race) == [(C, 1, 1), (A, 1, 2), (B, 2, 1), (D, 2, 2)]
        assert race.times("35", "36", "37", "38").winners() == ["A"]

    def test_a_pair_holds_two(self):
        with refused("start_list", saying="already has lane"):
            Desk("S081", 3).start_list(A).start_list(B).start_list(C, heat=1)

    def test_pairs_may_be_listed_as_they_skate(self):
        race = Desk("S081", 4).start_list(D).start_list(B).times(None, "35", None, "36")
        race.start_list(C).start_list(A).false_start(C).recall(heat=2).false_start(A)
        assert pairs(race) == [(D, 1, 1), (B, 1, 2), (C, 2, 1), (A, 2, 2)]
        assert race.row(A)["status"] == "dsq"

    def test_a_second_race_pairs_an_inner_with_an_outer(self):
        race = (
            Desk("S081", 4, races=2).times("35", "36", "37", "38").close_round().start_list(C).start_list(A)
        )
        assert pairs(race) == [(C, 1, 2), (A, 2, 2), (B, 1, 1), (D, 2, 1)]
        assert [run["heat"] for run in race.row(A)["runs"]] == [1, 2]

    def test_heats_and_lanes_may_follow_the_times(self):
        race = Desk("S110", 3, round="heats", advance_by_place=1, advance_by_time=0)
        race.finish(A, time_ms="10.00", place=1).times(None, "10.10", "10.20").start_list(A, heat=2, lane=4)
        assert race.confirm().board == ["1 B 10.10 Q", "2 C 10.20", "1 A 10.00 Q"]

    def test_a_row_cannot_move_someone_who_has_raced(self):
        with refused("start_list", saying="already started"):
            Desk("S110", 2).start_list(A, lane=4).times("10.00").start_list(A, lane=5)

    def test_a_late_category_moves_nobody_in_the_schedule(self):
        race = Desk("S123", 2).start(clock_ms="14:00:00")
        race.finish(A, clock_ms="14:40:00").finish(B, clock_ms="14:40:30").start_list(B, category="U23")
        assert race.confirm().board == ["1 B 39:30.00", "2 A 40:00.00"]

    def test_a_late_list_must_hold_all_who_were_timed_by_the_clock(self):
        race = Desk("S123", 2).start(clock_ms="14:00:00")
        race.finish(A, clock_ms="14:40:00").finish(B, clock_ms="14:40:30").start_list(B)
        assert race.awaits == ("indeterminate", "a row of the start list for A")
        assert race.start_list(A).confirm().board == ["1 A 39:00.00", "2 B 40:30.00"]

    def test_a_real_start_replaces_the_listed_one_even_after_the_finish(self):
        rows = [("start", A, {"clock_ms": "12:00:04"}), ("finish", A, {"clock_ms": "12:03:24"})]
        for order in permutations(rows):
            race = Desk("S125", 1).start_list(A, clock_ms="12:00:00")
            for action, player, params in order:
                getattr(race, action)(player, **params)
            assert race.board == ["1 A 3:20.000"]

    def test_listed_times_override_the_reversed_qualifying(self):
        race = Desk("S125", 2).start_list(B, previous_place=2, clock_ms="12:02:00")
        assert race.start_list(A, previous_place=1, clock_ms="12:00:00").order == [A, B]

    def test_a_list_takes_only_those_who_reached_the_run(self):
        with refused("start", saying="has not reached"):
            Desk("S083", 2).times("50", "dnf").close_round().start_list(B)

    def test_opening_the_last_run_closes_the_cut(self):
        race = Desk("S091", 11, runs=2, cut=10).times(*(f"50.{seat:02}" for seat in range(11))).close_round()
        assert 10 not in race.start().disqualify(A).order

    def test_a_withdrawal_does_not_fix_the_course(self):
        race = Desk("S128", 2).status(B, code="dns").setup(controls=[31, 32])
        assert race.finish(A, time_ms="30:00", punches=[31]).board == ["A mp", "B dns"]


class TestRulingsOnTheCourse:
    def test_a_run_broken_off_for_a_rerun_that_is_refused_is_not_finished(self):
        race = Desk("S083", 2).rerun(A).times("50", "51").close_round().times("50", "51")
        assert race.ruling(A, upheld=False).confirm().board == ["1 B 1:42.00", "A dnf"]

    def test_a_gate_missed_at_the_hindrance_leaves_the_rerun_open(self):
        race = Desk("S083", 1).fault(A, kind="missed_gate", at=12)
        with refused("rerun", saying="before the hindrance"):
            race.rerun(A, at=13)
        assert race.rerun(A, at=12).row(A)["under_protest"]

    def test_a_catch_ends_a_final_whatever_befalls_the_catcher(self):
        race = Desk("S124", 2, finals=True).times("4:05", "4:06").close_round().catch(B)
        with refused("catch", saying="has ended"):
            race.mishap(B)
        assert race.status(B, code="dnf").winners() == ["B"]

    def test_a_passage_after_the_limit_is_out_of_time(self):
        race = Desk("S129", 2).setup(limit_ms="12:00:00")
        race.split(A, point="lake", time_ms="12:00:01").split(B, point="lake", time_ms="12:00:00")
        assert [race.row(seat)["status"] for seat in (A, B)] == ["ot", None]

    def test_minutes_for_misses_do_not_count_against_a_limit(self):
        race = Desk("S085", 1).setup(limit_ms="50:00")
        assert race.finish(A, time_ms="52:00", misses=[1, 0, 1, 0], includes_misses=True).board == [
            "1 A 52:00.0"
        ]

    def test_a_biathlete_whose_shots_are_recorded_has_shot_every_bout(self):
        race = Desk("S085", 1, format="sprint")
        for _ in range(5):
            race.shot(A, bout=1, result="hit")
        assert race.times("25:00").awaits == ("indeterminate", "the remaining shots of A")
        with refused("shooting"):
            race.finish(A, misses=[1, 2])
        assert race.finish(A, misses=[0, 2]).confirm().row(A)["total_misses"] == 2

    @pytest.mark.parametrize(("served", "mark"), [(True, "1:19:55"), (False, "1:21:55")])
    def test_a_walk_sheet_says_whether_the_stop_is_in_the_time(self, served, mark):
        race = Desk("S113", 1, penalty_zone_s=120)
        with lacking("penalty_zone", "stop_served"):
            race.finish(A, time_ms="1:19:54.2", red_cards="~~<")
        assert race.finish(A, time_ms="1:19:54.2", red_cards="~~<", stop_served=served).board == [
            f"1 A {mark}"
        ]

    def test_a_segment_time_vouches_for_its_mat(self):
        race = Desk("S127", 2, legs="aquathlon").setup(points=[{"name": "swim", "mandatory": True}])
        race.finish(A, time_ms="50:00", segments_ms=["18:00", None, None])
        race.finish(B, time_ms="49:00", segments_ms=[None, None, "30:00"])
        assert (race.board, race.row(A)["segments"]) == (["1 A 50:00", "B mp"], {"swim": "18:00"})

    def test_a_disqualification_in_the_race_moves_no_deficit(self):
        race = Desk("S087", 2).marks(A, total_tenths=1200).marks(B, total_tenths=1050).close_round()
        assert race.start().status(A, code="dsq").row(B)["deficit"] == "1:00"


def test_a_run_cannot_be_set_aside_in_a_round_that_has_not_come():
    assert_impossible(Desk("S083", 1).rerun(A).state_with("set_aside", 0, "round", 1), "set aside")
