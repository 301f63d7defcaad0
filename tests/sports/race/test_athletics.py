"""The sprint, the hurdles, the relay and the walk."""

import pytest

from ruleatlas import RuleError
from tests.sports.race.desk import A, B, C, D, Desk, E, F, assert_no_such_variant, lacking
from tests.support import assert_impossible, offered, refused


def two_heats(game="S110", **variant):
    """A to C against D to F."""
    race = Desk(game, 6, round="heats", **variant)
    for seat in (D, E, F):
        race.start_list(seat, heat=2)
    return race


class TestSprint:
    def test_thousandths_rank_and_hundredths_are_published(self):
        assert Desk("S110", 3).times("9.784", "9.789", "9.810").board == ["1 A 9.79", "2 B 9.79", "3 C 9.81"]

    def test_times_are_rounded_up_and_level_thousandths_tie(self):
        assert Desk("S110", 3).times("9.781", "9.780", "9.781").board == ["1 B 9.78", "2 A 9.79", "2 C 9.79"]

    def test_equal_hundredths_may_have_different_places(self):
        race = Desk("S110", 2).finish(A, time_ms="9.79", place=2).finish(B, time_ms="9.79", place=1)
        assert race.winners() == ["B"]

    def test_a_final_has_nine_lanes(self):
        with pytest.raises(RuleError, match="1 to 9"):
            Desk("S110", 10)

    @pytest.mark.parametrize(
        ("reading", "wind", "assisted"),
        [(203, "+2.1", True), (200, "+2.0", False), (-203, "-2.0", False), (-3, "0.0", False)],
    )
    def test_wind(self, reading, wind, assisted):
        race = Desk("S110", 1).wind(wind_cm_s=reading).times("9.80")
        assert [race.row(A)[key] for key in ("place", "wind", "wind_assisted")] == [1, wind, assisted]
        with refused("wind"):
            race.wind(wind_cm_s=0)

    def test_each_heat_has_its_own_wind(self):
        race = two_heats()
        with lacking("start", "which heat"):
            race.wind(wind_cm_s=10)
        assert race.wind(wind_cm_s=10, heat=2).column("wind") == [None] * 3 + ["+0.1"] * 3

    def test_a_quick_reaction_is_only_evidence(self):
        race = (
            Desk("S110", 2).finish(A, time_ms="9.9", reaction_ms=99).finish(B, time_ms="10", reaction_ms=100)
        )
        assert race.column("reaction_too_quick") == [True, None]
        assert race.winners() == ["A"]

    def test_a_false_start_disqualifies_at_once(self):
        race = (
            Desk("S110", 2)
            .start()
            .false_start(A)
            .recall()
            .card(B, kind="green")
            .card(B, kind="green")
            .start()
        )
        with refused("status", saying="put out at the start"):
            race.finish(A, time_ms="9.90")
        with refused("false_start"):
            race.false_start(A)
        assert race.times(None, "10.00").board == ["1 B 10.00", "A dsq"]

    @pytest.mark.parametrize(("upheld", "winner"), [(True, "A"), (False, "B")])
    def test_running_under_protest(self, upheld, winner):
        race = Desk("S110", 2).false_start(A).recall().protest(A).times("9.90", "10.00")
        assert race.ruling(A, upheld=upheld).winners() == [winner]

    def test_combined_events_allow_one_false_start_for_the_race(self):
        race = (
            Desk("S110", 3, false_start_rule="per_race").false_start(A).false_start(B, together=True).recall()
        )
        assert race.column("status") == [None] * 3
        assert race.false_start(C).row(C)["status"] == "dsq"

    @pytest.mark.parametrize(
        ("watches", "mark"),
        [(["10.11"], "10.2"), (["10.1", "10.3"], "10.3"), (["10.5", "10.1", "10.2"], "10.2")],
    )
    def test_hand_timing(self, watches, mark):
        assert Desk("S110", 1, timing="hand").finish(A, watches_ms=watches).row(A)["mark"] == mark

    def test_watches_must_fit_the_timing_and_the_time(self):
        with refused("finish"):
            Desk("S110", 1).finish(A, watches_ms=["10.1"])
        with refused("timing"):
            Desk("S110", 1, timing="hand").finish(A, time_ms="10.0", watches_ms=["10.1"])

    def test_qualifiers_by_place_and_by_thousandths(self):
        race = two_heats(advance_by_place=1, advance_by_time=1)
        race.times("10.00", "10.109", "10.20", "10.105", "10.108", "10.30")
        assert (race.qualified("Q"), race.qualified("q")) == ([A, D], [E])
        assert race.column("place") == [1, 2, 3, 1, 2, 3]
        assert race.winners() == []

    @pytest.mark.parametrize(("everyone", "through"), [(False, [E]), (True, [B, E])])
    def test_a_tie_for_the_last_place_by_time_awaits_the_referee(self, everyone, through):
        race = two_heats(advance_by_place=1, advance_by_time=1).times("10.0", "10.1", "10.2", "10.0", "10.1")
        with refused("tie_break", saying="no tie"):
            race.tie_break(order=[E, B])
        race.finish(F, time_ms="10.3")
        assert race.awaits == ("awaiting_adjudication", "a tie_break between B, E for a place by time")
        with refused("confirmation"):
            race.confirm()
        with refused("tie_break", saying="between B, E"):
            race.tie_break(order=[E, C])
        assert race.tie_break(order=[E, B], all_advance=everyone).confirm().qualified("q") == through

    def test_an_extra_qualifier_by_place_costs_one_by_time(self):
        race = two_heats(advance_by_place=1, advance_by_time=1).times(
            "10.0", "10.0", "10.2", "10.0", "10.1", "10.3"
        )
        race.tie_break(order=[A, B], all_advance=True)
        assert (race.qualified("Q"), race.qualified("q")) == ([A, B, D], [])

    def test_hand_times_are_compared_across_heats_in_tenths(self):
        race = two_heats(advance_by_place=1, advance_by_time=1, timing="hand")
        assert race.times("10.0", "10.11", "11", "10.0", "10.19", "11").outcome["reason"] == "tie_break"

    def test_qualifying_by_time_needs_times(self):
        race = Desk("S110", 2, round="heats", advance_by_place=1).finish(A, place=1).finish(B, place=2)
        assert race.awaits == ("indeterminate", "a time for B, to find who advances by time")


class TestHurdles:
    def test_fair_knocks_cost_nothing_and_a_trailing_leg_disqualifies(self):
        race = (
            Desk("S111", 4).times("12.981", "13.081", "13.090", "12.950").fault(D, kind="trailing_leg", at=6)
        )
        for hurdle in range(1, 11):
            race.fault(A, kind="knocked_down", at=hurdle)
        assert race.fault(B, kind="fall").board == ["1 A 12.99", "2 B 13.09", "3 C 13.09", "D dsq"]
        assert race.row(D)["reason"] == "trailing leg at 6"
        with refused("hurdles", saying="only once"):
            race.fault(A, kind="knocked_down", at=3)

    @pytest.mark.parametrize(("event", "hurdle"), [("110m", 11), ("60m", 6)])
    def test_there_are_only_so_many_hurdles(self, event, hurdle):
        race = Desk("S111", 1, event=event).split(A, point=str(hurdle - 1), time_ms="6")
        with refused("faults"):
            race.fault(A, kind="not_cleared", at=hurdle)
        with refused("splits"):
            race.split(A, point=str(hurdle), time_ms="7")
        with lacking("hurdles"):
            race.fault(A, kind="not_cleared")

    @pytest.mark.parametrize(
        ("event", "has_wind"), [("110m", True), ("100m", True), ("400m", False), ("60m", False)]
    )
    def test_wind_is_read_on_the_straight(self, event, has_wind):
        assert ("wind" in offered(Desk("S111", 1, event=event).match)) == has_wind

    def test_an_obstructed_athlete_takes_nobodys_place(self):
        race = two_heats("S111", advance_by_place=1, advance_by_time=1).times(
            "13.0", "13.1", "dnf", "13.0", "13.2", "dsq"
        )
        race.advance(C)
        assert [race.qualified(mark) for mark in ("Q", "q", "qR")] == [[A, D], [B], [C]]
        for player in (C, F):
            with refused("obstruction"):
                race.advance(player)
        assert "advance" not in offered(Desk("S111", 2).match)


class TestRelay:
    def test_a_late_zone_ruling_promotes_every_team_behind(self):
        race = (
            Desk("S112", 4).fault(D, kind="dropped_baton", at=2).times("37.491", "37.570", "37.402", "37.601")
        )
        assert race.fault(C, kind="out_of_zone", at=1).board == [
            "1 A 37.50",
            "2 B 37.57",
            "3 D 37.61",
            "C dsq",
        ]
        with refused("baton"):
            race.fault(A, kind="out_of_zone", at=4)
        assert "wind" not in offered(race.match)

    def test_a_lost_baton_is_no_finish(self):
        assert Desk("S112", 1).fault(A, kind="baton_lost").board == ["A dnf"]

    def test_leg_times_are_differences_of_splits(self):
        race = (
            Desk("S112", 1)
            .times("37.491")
            .split(A, point="1", time_ms="10.3")
            .split(A, point="3", time_ms="28.7")
        )
        assert race.row(A)["legs"] == ["10.30", None, None, "8.80"]
        with refused("splits"):
            race.split(A, point="2", time_ms="29")

    def test_the_running_order(self):
        race = Desk("S112", 1, event="4x400_mixed")
        with refused("running_order", saying="two legs"):
            race.running_order(A, members=list("wxyw"))
        with refused("running_order", saying="man, woman"):
            race.running_order(A, members=list("wxyz"), sexes=["man", "man", "woman", "woman"])
        race.running_order(A, members=list("wxyz"), sexes=["man", "woman"] * 2).start()
        with refused("running_order", saying="cannot change"):
            race.running_order(A, members=list("zyxw"))
        assert race.row(A)["members"] == list("wxyz")
        assert_impossible(race.state_with("members", A, list("wwww")), "two legs")


def red_cards(race, player, judges, **more):
    for judge in judges:
        race.red_card(player, offence="bent_knee", judge=judge, **more)
    return race


class TestRaceWalking:
    def test_a_third_card_after_the_finish_disqualifies_until_it_is_deleted(self):
        race = red_cards(Desk("S113", 2).times("1:19:54.2", "1:20:30.0"), A, "123")
        assert (race.board, race.row(A)["reason"]) == (["1 B 1:20:30", "A dsq"], "red cards")
        race.match.amend(4)
        assert race.board == ["1 A 1:19:55", "2 B 1:20:30"]

    def test_a_stop_that_was_not_served_is_added(self):
        race = red_cards(Desk("S113", 2, penalty_zone_s=120).times("1:19:54.2", "1:20:30.0"), A, "123")
        assert race.board == ["1 B 1:20:30", "2 A 1:21:55"]
        assert red_cards(race, A, "4").row(A)["status"] == "dsq"

    def test_a_served_stop_is_already_in_the_time(self):
        race = red_cards(Desk("S113", 2, penalty_zone_s=120), A, "123").serve(A).times("1:22:00")
        for player in (A, B):
            with refused("penalty_zone"):
                race.serve(player)
        assert red_cards(race, B, "123").serve(B, done=False).board == ["1 A 1:22:00", "B dsq"]

    def test_paddles_have_no_effect_and_end_with_a_red_card(self):
        race = Desk("S113", 1).paddle(A, offence="bent_knee", judge="1")
        with refused("paddles", saying="already cautioned"):
            race.paddle(A, offence="bent_knee", judge="1")
        red_cards(race, A, "1")
        with refused("paddles", saying="red card"):
            race.paddle(A, offence="loss_of_contact", judge="1")
        with refused("red_cards", saying="second red card"):
            red_cards(race, A, "1")
        for judge in "23456789":
            race.paddle(A, offence="loss_of_contact", judge=judge)
        with refused("judges", saying="tenth"):
            red_cards(race, A, "X")
        assert race.card(A, kind="yellow").times("1:20:00").winners() == ["A"]

    def test_judges_of_one_nation_may_count_once(self):
        race = red_cards(
            red_cards(Desk("S113", 1, distinct_nations=True), A, "12", nation="ITA"), A, "3", nation="MEX"
        )
        assert race.row(A)["status"] is None
        with lacking("red_cards", "nation"):
            red_cards(race, A, "4")
        with lacking("red_cards", "which judge"):
            race.red_card(A, offence="bent_knee", nation="JPN")
        with refused("judges", saying="ITA"):
            red_cards(race, A, "1", nation="JPN")
        assert red_cards(race, A, "4", nation="JPN").row(A)["status"] == "dsq"
        assert_impossible(race.state_with("judges", {}), "unknown judge")

    def test_the_sheets_symbols_stand_for_the_cards(self):
        race = (
            Desk("S113", 3)
            .finish(A, time_ms="1:20:00", red_cards="~ ~ >")
            .finish(B, time_ms="1:21:00", red_cards="~<")
        )
        assert (race.board, race.row(A)["red_cards"]) == (["1 B 1:21:00", "C", "A dsq"], "~~<")
        with refused("red_cards", saying="symbols"):
            red_cards(race, B, "12")
        red_cards(race, C, "1")
        for symbols, law in [("~", "red_cards"), ("<<", "red_cards"), ("x", "judges")]:
            with refused(law):
                race.finish(C, time_ms="1:22:00", red_cards=symbols)

    def test_the_chief_judge_acts_alone_only_near_the_finish(self):
        race = Desk("S113", 1)
        with refused("chief_judge"):
            race.chief_judge(A, to_go_m=101)
        assert race.chief_judge(A, to_go_m=100).board == ["A dsq"]

    def test_a_track_walk(self):
        race = Desk("S113", 1, surface="track").setup(distance_m=10_000).times("38:10.231")
        assert (race.board, race.summary["distance_m"]) == (["1 A 38:10.24"], 10_000)
        with refused("distance"):
            race.setup(distance_m=5000)
        assert_no_such_variant("S113", penalty_zone_s=29)
