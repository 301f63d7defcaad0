"""Triathlon, orienteering, trail running and parkour."""

import pytest

from tests.sports.race.desk import A, B, C, D, Desk, E, F, assert_no_such_variant, lacking, ms
from tests.support import assert_impossible, offered, refused

SEGMENTS = ["18:30", "0:50", "58:00", "0:25", "31:15"]


class TestTriathlon:
    def test_a_served_stop_is_never_added(self):
        race = Desk("S127", 1).card(A, kind="blue").serve(A).finish(A, segments_ms=SEGMENTS)
        assert race.board == ["1 A 1:49:00"]
        assert race.row(A)["segments"] == dict(
            zip(["swim", "t1", "bike", "t2", "run"], SEGMENTS, strict=True)
        )
        with refused("serving"):
            race.serve(A)
        assert_impossible(race.state_with("entrants", A, "cards", []), "without its card")
        assert_impossible(race.state_with("rounds", 0, "runs", A, {}), "no finish")

    @pytest.mark.parametrize(
        ("distance", "mark", "second_blue"),
        [
            ("standard", "1:50:15", "dsq"),
            ("sprint", "1:49:40", "dsq"),
            ("middle", "1:51:30", None),
            ("long", "1:53:00", None),
        ],
    )
    def test_what_cards_cost(self, distance, mark, second_blue):
        race = Desk("S127", 1, distance=distance, penalty_mode="added").times("1:49:00.9")
        assert race.card(A, kind="blue").card(A, kind="yellow").row(A)["mark"] == mark
        assert "serve" not in offered(race.match)
        assert race.card(A, kind="yellow").card(A, kind="blue").row(A)["status"] == second_blue

    def test_what_disqualifies(self):
        race = Desk("S127", 3).card(A, kind="yellow").serve(A, kind="yellow", done=False)
        assert race.card(B, kind="red").fault(C, kind="skipped_lap").column("status") == ["dsq"] * 3

    def test_the_total_rules_over_rounded_segments(self):
        race = Desk("S127", 2).finish(A, time_ms="1:48:57", segments_ms=SEGMENTS)
        assert race.row(A)["mark"] == "1:48:57"
        for faulty in ({"time_ms": "1:48:00", "segments_ms": SEGMENTS}, {"segments_ms": SEGMENTS[:3]}):
            with refused("segments"):
                race.finish(B, **faulty)
        with refused("segments"):
            race.split(A, point="swim", time_ms="19:00")

    def test_a_missed_mat_is_no_skipped_segment(self):
        race = (
            Desk("S127", 1, legs="duathlon")
            .split(A, point="run1", time_ms="30:00")
            .split(A, point="t2", time_ms="1:30:00")
        )
        assert race.times("1:45:00").confirm().row(A)["segments"] == {"run1": "30:00", "run2": "15:00"}

    def test_cutoffs_may_be_set_late_and_hold_for_segment_times(self):
        race = Desk("S127", 1).finish(A, segments_ms=SEGMENTS)
        assert race.setup(points=[{"name": "bike", "cutoff_ms": ms("1:17:20")}]).row(A)["place"] == 1
        assert race.setup(points=[{"name": "swim", "cutoff_ms": ms("18:29")}]).row(A)["at"] == "swim"
        with refused("segments"):
            race.setup(points=[{"name": "sauna"}])

    def test_waves_are_compared_by_time(self):
        race = Desk("S127", 3).start_list(C, clock_ms="8:10:00").finish(A, time_ms="1:50:00", place=2)
        race.finish(B, time_ms="1:50:00", place=1).finish(C, place=1)
        assert race.outcome["status"] == "indeterminate"
        assert race.finish(C, clock_ms="10:01:00").board == ["1 B 1:50:00", "2 A 1:50:00", "3 C 1:51:00"]

    def test_a_rolling_start(self):
        race = (
            Desk("S127", 1, start="rolling", legs="aquathlon")
            .start(clock_ms="8:00:00")
            .start(A, clock_ms="8:03:00")
        )
        assert race.finish(A, clock_ms="8:33:00").board == ["1 A 30:00"]

    def test_legal_drafting_has_lapping_and_no_blue_card(self):
        race = Desk("S127", 1, drafting="legal").times("lap")
        with refused("cards"):
            race.card(A, kind="blue")
        with refused("status"):
            Desk("S127", 1).times("lap")


def on_course(controls, players=1, **setup):
    return Desk("S128", players).setup(controls=controls, **setup)


class TestOrienteering:
    def test_the_course_must_appear_in_the_card(self):
        race = on_course([31, 32, 33], 2).finish(A, time_ms="42:17.9", punches=[31, 33, 32, 45, 33])
        assert race.finish(B, time_ms="40:00", punches=[31, 33, 32]).board == ["1 A 42:17", "B mp"]
        assert race.row(B)["at"] == 33
        assert race.vouch(B, code=33).winners() == ["B"]

    def test_a_butterflys_centre_needs_a_punch_for_each_visit(self):
        race = on_course([40, 41, 40, 42, 40]).finish(A, time_ms="40:00", punches=[40, 41, 42, 40])
        assert race.board == ["A mp"]
        with lacking("punches", "which visit"):
            race.vouch(A, code=40)
        with refused("course"):
            race.vouch(A, code=40, visit=4)
        assert race.vouch(A, code=40, visit=2).board == ["1 A 40:00"]
        with refused("punches"):
            race.vouch(A, code=40, visit=2)

    def test_alternative_codes(self):
        race = on_course([31, 32], alternatives=[[32, 132]])
        assert race.finish(A, time_ms="40:00", punches=[31, 132]).winners() == ["A"]
        with refused("course"):
            on_course([31], alternatives=[[32, 132]])
        with lacking("course"):
            Desk("S128", 1).setup(alternatives=[[32, 132]])

    def test_a_mispunch_comes_before_the_limit(self):
        race = on_course([31], 3, limit_ms="1:00:00").finish(A, time_ms="1:00:00.9", punches=[31])
        race.finish(B, time_ms="1:00:01", punches=[31]).finish(C, time_ms="1:00:01", punches=[])
        assert race.board == ["1 A 1:00:00", "B 1:00:01 ot", "C mp"]

    def test_punch_times_give_legs_and_decide_nothing(self):
        race = on_course([31, 32, 33, 34]).times("20:00")
        assert race.awaits == ("indeterminate", "the card of A")
        with refused("punches"):
            race.read_out(A, punches=[31, 32], punch_times_ms=["3:00"])
        race.read_out(A, punches=[31, 32, 33, 34], punch_times_ms=["3:00", "1:00", None, "19:30"])
        assert race.row(A)["legs"] == ["3:00", None, None, None, "0:30"]
        with refused("punches"):
            race.read_out(A, punches=[31])
        with refused("course"):
            race.setup(controls=[31])
        assert_impossible(race.state_with("cards", A, "times_ms", [1]), "times than punches")
        assert race.winners() == ["A"]

    @pytest.mark.parametrize(
        ("start", "mark"), [("interval", "40:00"), ("punch", "39:30"), ("mass", "42:00")]
    )
    def test_what_the_time_runs_from(self, start, mark):
        race = Desk("S128", 2, start=start).start(clock_ms="10:00:00").start(B, clock_ms="10:02:30")
        assert race.finish(B, clock_ms="10:42:00").row(B)["mark"] == mark

    def test_a_score_course(self):
        race = Desk("S128", 3, format="score", late_points_per_minute=10)
        race.setup(controls=[31, 32, 33], values=[10, 20, 30], limit_ms="1:00:00")
        with refused("score"):
            race.finish(A, time_ms="50:00", points=60)
        race.finish(A, time_ms="1:01:01", punches=[33, 31, 32]).finish(
            B, time_ms="59:00", punches=[33, 31, 31, 99]
        )
        race.finish(C, time_ms="30:00", punches=[32]).vouch(C, code=31)
        assert race.board == ["1 B 40", "2 A 40", "3 C 30"]
        assert race.confirm().outcome["placements"][0]["score"] == 40

    def test_a_score_without_a_course_takes_the_sheets_points(self):
        race = Desk("S128", 2, format="score")
        for setup in ({"controls": [31, 31]}, {"controls": [31], "values": [1, 2]}):
            with refused("score"):
                race.setup(**setup)
        with lacking("score"):
            race.times("50:00")
        assert race.finish(A, time_ms="50:00", points=7).finish(B, time_ms="55:00", points=8).winners() == [
            "B"
        ]


def trail(players, *, variant=None, **pass_rules):
    points = [{"name": "village"}, {"name": "pass", **pass_rules}, {"name": "lake"}]
    return Desk("S129", players, **variant or {}).setup(points=points, limit_ms="12:00:00")


class TestTrailRunning:
    def test_cutoffs_and_their_extension(self):
        race = trail(2, cutoff_ms=ms("5:00:00")).times("11:49:59.2", "11:00:00").penalty(A, time_ms="15:00")
        race.split(A, point="pass", time_ms="5:00:00").split(B, point="pass", time_ms="5:00:01")
        assert (race.board[0], race.row(B)["status"], race.row(B)["at"]) == ("1 A 12:05:00", "ot", "pass")
        race.setup(
            points=[{"name": "village"}, {"name": "pass", "cutoff_ms": ms("5:15:00")}, {"name": "lake"}]
        )
        assert race.winners() == ["B"]

    def test_a_cutoff_by_the_time_of_day_needs_the_gun(self):
        race = (
            trail(1, cutoff_clock_ms=ms("3:00:00"))
            .split(A, point="pass", time_ms="5:00:01")
            .times("11:00:00")
        )
        assert race.outcome["status"] == "indeterminate"
        assert race.start(clock_ms="22:00:00").row(A)["status"] == "ot"

    def test_a_cutoff_on_departure(self):
        race = trail(2, cutoff_ms=ms("5:00:00"), on_departure=True).split(A, point="pass", time_ms="4:50:00")
        for faulty in ({"point": "pass", "time_ms": "4:40:00"}, {"point": "moon", "time_ms": "5:00:00"}):
            with refused("departures"):
                race.depart(A, **faulty)
        with lacking("departures"):
            race.depart(A, point="pass")
        race.depart(A, point="pass", time_ms="5:00:01").depart(B, point="pass", time_ms="5:00:00")
        assert [race.row(seat)["status"] for seat in (A, B)] == ["ot", None]
        with refused("departures"):
            race.depart(B, point="pass", time_ms="5:00:00")

    def test_a_mandatory_checkpoint_may_be_vouched_for(self):
        race = trail(1, mandatory=True).times("11:00:00")
        assert race.board == ["A mp"]
        assert race.split(A, point="pass").winners() == ["A"]

    def test_non_finishers_are_listed_by_how_far_they_got(self):
        race = trail(5, cutoff_ms=ms("5:00:00")).split(B, point="village", time_ms="2:00:00")
        race.split(C, point="pass", time_ms="6:00:00").split(D, point="lake", time_ms="9:00:00")
        race.times("dns", "dnf", None, "dnf", "12:00:01")
        assert race.board == ["E 12:00:01 ot", "D dnf", "C ot", "B dnf", "A dns"]
        assert race.column("last_point") == [None, "lake", "pass", "village", None]

    def test_times_may_pass_a_day(self):
        assert Desk("S129", 1).times("46:30:00.001").board == ["1 A 46:30:01"]

    def test_net_time_ranks_and_gun_time_meets_the_limit(self):
        race = trail(3, variant={"timing": "net"})
        with lacking("race"):
            race.start(B, clock_ms="6:05:00")
        race.start(clock_ms="6:00:00").start(B, clock_ms="6:05:00")
        for faulty in ({"time_ms": "10:03:00", "net_time_ms": "10:00:00"}, {"time_ms": "4:00"}):
            with refused("race"):
                race.finish(B, **faulty)
        with refused("race"):
            race.start(A, clock_ms="5:59:00")
        race.finish(A, net_time_ms="10:00:00").finish(B, clock_ms="16:03:00")
        race.finish(C, time_ms="12:01:00", net_time_ms="11:55:00")
        assert race.board == ["1 B 9:58:00", "2 A 10:00:00", "C 11:55:00 ot"]

    def test_teams(self):
        race = Desk("S129", 6, team_scorers=2)
        for seat, team in [(A, "Fell"), (B, "Fell"), (C, "Moor"), (D, "Moor"), (E, "Moor"), (F, "Dale")]:
            race.start_list(seat, team=team)
        race.times("1:00:00", "1:30:00", "1:10:00", "1:20:00", "1:25:00", "50:00")
        assert race.summary["teams"] == [
            {"team": "Moor", "place": 1, "mark": "2:30:00", "scorers": [C, D]},
            {"team": "Fell", "place": 2, "mark": "2:30:00", "scorers": [A, B]},
            {"team": "Dale", "place": None, "mark": None, "scorers": [F]},
        ]
        assert_no_such_variant("S129", team_scorers=1)


class TestParkour:
    @pytest.mark.parametrize(("missed_gate_s", "last"), [(0, "C mp"), (2, "3 C 25.95")])
    def test_a_missed_gate(self, missed_gate_s, last):
        race = (
            Desk("S135", 3, missed_gate_s=missed_gate_s)
            .fault(C, kind="missed_gate", at=4)
            .penalty(B, time_ms="1")
        )
        assert race.times("25.309", "24.80", "23.95").board == ["1 A 25.30", "2 B 25.80", last]

    def test_a_gate_may_be_retaken_before_the_next(self):
        race = Desk("S135", 2).setup(points=[{"name": "wall"}, {"name": "rail"}])
        race.fault(A, kind="missed_gate", at=1).retake(A, at=1).fault(B, kind="missed_gate", at=1).split(
            B, point="rail"
        )
        for action in (
            lambda: race.retake(A, at=1),
            lambda: race.retake(B, at=1),
            lambda: race.fault(B, kind="missed_gate", at=1),
            lambda: race.fault(B, kind="missed_gate", at=3),
        ):
            with refused("gates"):
                action()
        with lacking("gates"):
            race.fault(A, kind="missed_gate")
        assert (race.times("26", "25").board, race.row(B)["at"]) == (["1 A 26.00", "B mp"], "wall")

    def test_a_timed_gate_needs_its_passage_and_is_priced_once(self):
        race = Desk("S135", 1, missed_gate_s=2).setup(
            points=[{"name": "wall", "mandatory": True}], limit_ms="25"
        )
        assert race.times("25").board == race.fault(A, kind="missed_gate", at=1).board == ["1 A 27.00"]

    def test_a_rerun_keeps_penalties_and_revives_nobody(self):
        race = Desk("S135", 2).fault(A, kind="missed_gate", at=2).penalty(A, time_ms="1").times("25", "dsq")
        assert race.rerun(A).times("24").row(A)["mark"] == "25.00"
        with refused("rerun"):
            race.rerun(B)

    def test_qualifying_keeps_ties(self):
        assert Desk("S135", 3, advance=1).times("25.001", "25.009", "26").qualified() == [A, B]
        assert Desk("S135", 2, advance=1, precision="thousandth").times("25.001", "25.009").qualified() == [A]
