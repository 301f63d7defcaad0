"""Alpine skiing and snowboarding."""

import pytest

from tests.sports.race.desk import A, B, C, Desk, assert_no_such_variant, lacking
from tests.support import assert_impossible, refused


def in_seat_order(count):
    return [50_000 + 10 * seat for seat in range(count)]


class TestAlpineSkiing:
    def test_clocks_are_subtracted_before_the_time_is_cut(self):
        race = Desk("S083", 2).start(A, clock_ms="10:00:00.009").finish(A, clock_ms="10:00:52.341")
        race.runs([None, "51.90"], ["50.10", "51.55"])
        assert race.board == ["1 A 1:42.43", "2 B 1:43.45"]
        assert race.column("race_points") == ["0.00", "7.27"]

    @pytest.mark.parametrize(
        ("discipline", "points"), [("giant_slalom", "10.10"), ("super_g", "11.90"), ("downhill", "12.50")]
    )
    def test_each_discipline_has_its_factor(self, discipline, points):
        race = Desk("S083", 2, discipline=discipline)
        race.runs(*[["100", "101"]] * (2 if discipline == "giant_slalom" else 1))
        assert race.confirm().row(B)["race_points"] == points

    def test_equal_totals_list_the_higher_bib_first(self):
        race = Desk("S083", 3).start_list(A, bib=7).start_list(B, bib=9).start_list(C, bib=8)
        assert race.runs(["50"] * 3, ["50"] * 3).board == ["1 B 1:40.00", "1 C 1:40.00", "1 A 1:40.00"]

    def test_all_who_tie_for_thirtieth_are_reversed(self):
        times = [*in_seat_order(30), 50_290, 52_000, 51_000]
        assert Desk("S083", 33).times(*times).close_round().order == [29, 30, *range(28, -1, -1), 32, 31]
        assert Desk("S083", 33, cut=30).times(*times).close_round().order == [29, 30, *range(28, -1, -1)]

    def test_fifteen_may_be_reversed(self):
        assert Desk("S083", 17, reverse=15).times(*in_seat_order(17)).close_round().order == [
            *range(14, -1, -1),
            15,
            16,
        ]

    def test_statuses_carry_their_run_and_gate(self):
        race = Desk("S083", 3).times("50", "51", "dnf").close_round()
        assert race.order == [B, A]
        race.fault(A, kind="straddle", at=17).times(None, "51")
        assert race.column("status_text") == [None, "DNF1", "DSQ2"]
        assert (race.row(A)["place"], race.row(A)["runs"][1]["gate"]) == (None, 17)
        with refused("faults"):
            race.fault(B, kind="late_start", at=1)

    @pytest.mark.parametrize(("upheld", "mark"), [(True, "53.00"), (False, "52.00")])
    def test_a_provisional_rerun(self, upheld, mark):
        race = Desk("S083", 1, discipline="downhill").times("52").rerun(A).times("53")
        assert race.outcome["status"] == "awaiting_adjudication"
        with refused("rerun", saying="yet to rule"):
            race.rerun(A)
        assert race.ruling(A, upheld=upheld).confirm().row(A)["mark"] == mark

    def test_a_rerun_may_be_rejected_after_its_run_is_closed(self):
        race = Desk("S083", 2).times("dnf", "51").rerun(A).times("50").close_round().times("50", "51")
        assert race.ruling(A, upheld=False).board == ["1 B 1:42.00", "A dnf"]

    def test_a_fault_before_the_hindrance_rules_out_a_rerun(self):
        race = Desk("S083", 1).fault(A, kind="missed_gate", at=20)
        with lacking("rerun"):
            race.rerun(A)
        with refused("rerun", saying="before the hindrance"):
            race.rerun(A, at=21)
        assert race.rerun(A, at=19).times("55").ruling(A, upheld=True).board == ["1 A 55.00"]

    def test_what_is_set_aside_must_be_possible(self):
        race = Desk("S083", 1).times("52").rerun(A)
        assert_impossible(
            race.state_with("entrants", A, "under_protest", False), "without a provisional rerun"
        )
        assert_impossible(race.state_with("set_aside", 0, "run", "status", "lap"), "like that")


class TestSnowboard:
    RUNS = (["41.23", "41.90", "40.95"], ["42.10", "41.43", "dnf"])

    def test_sums(self):
        assert Desk("S088", 3).runs(*self.RUNS).board == ["1 A 1:23.33", "1 B 1:23.33", "C dnf"]

    def test_the_better_run(self):
        assert Desk("S088", 3, scoring="best").runs(*self.RUNS).winners() == ["C"]

    def test_under_the_better_run_a_first_failure_may_win_and_the_other_run_breaks_ties(self):
        race = Desk("S088", 4, scoring="best").runs(["dnf", "41", "42", "dns"], ["40", "43", "41", "dsq"])
        assert race.board == ["1 A 40.00", "2 C 41.00", "3 B 41.00", "D dsq"]

    def test_the_best_fifteen_are_reversed_and_a_cut_keeps_ties(self):
        assert Desk("S088", 17).times(*in_seat_order(17)).close_round().order == [*range(14, -1, -1), 15, 16]
        assert len(Desk("S088", 10, cut=8).times(*in_seat_order(8), 50_070, 51_000).close_round().order) == 9

    def test_parallel_qualifying_cuts_each_course(self):
        times = [40_000 + 10 * seat + 5000 * (seat % 2) for seat in range(34)]
        race = Desk("S088", 34, format="parallel_qualification").times(*times).close_round()
        assert set(race.order) == set(range(32))
        assert race.summary["start_list"][-2:] == [
            {"player": A, "course": "blue"},
            {"player": B, "course": "red"},
        ]
        race.times(*[45_000 - 5000 * (seat % 2) for seat in range(32)])
        assert race.qualified() == list(range(16))
        assert race.summary["pairings"] == [[seat, 15 - seat] for seat in range(8)]
        assert (race.row(32)["status"], race.winners()) == ("dnq", [])

    def test_nobody_rides_one_colour_twice(self):
        race = Desk("S088", 2, format="parallel_qualification").start_list(B, bib=4)
        with refused("courses"):
            race.finish(B, time_ms="41", course="red")
        race.finish(A, time_ms="41", course="blue").finish(B, time_ms="40", course="blue").close_round()
        with refused("courses", saying="red"):
            race.finish(A, time_ms="41", course="blue")
        assert race.times("41", "42").board == ["1 B 1:22.00 Q", "2 A 1:22.00 Q"]
        assert race.summary["pairings"] == [[B, None], [A, None]]

    @pytest.mark.parametrize(
        "variant",
        [{"cut": 7}, {"format": "parallel_qualification", "scoring": "best"}, {"scoring": "best", "cut": 8}],
    )
    def test_options_that_do_not_go_together(self, variant):
        assert_no_such_variant("S088", **variant)
