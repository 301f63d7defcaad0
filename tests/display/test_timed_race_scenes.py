"""Result lists of timed races, as their sports print them."""

import pytest

from ruleatlas import Match
from ruleatlas.display import as_text, scene_of
from ruleatlas.testing import playout
from tests.display.test_every_scene import assert_renders
from tests.sports.race.desk import A, B, C, Desk


def lines(race):
    return {" ".join(line.split()) for line in as_text(scene_of(race.match)).splitlines()}


def test_each_heat_has_its_list_and_its_wind():
    race = Desk("sprint", 3, round="heats", advance_by_place=1).start_list(A, heat=1, lane=4)
    race.start_list(B, heat=2, lane=5).start_list(C, heat=2, lane=6).false_start(C, reaction_ms=95)
    race.finish(A, time_ms="9.781", reaction_ms=141).times(None, "10.00").wind(
        wind_cm_s=203, heat=1
    ).confirm()
    assert lines(race) >= {
        "Heat 1 · Result · wind +2.1 m/s (assisted)",
        "1 A 4 9.79 Q 0.141",
        "Heat 2 · Result",
        "C 6 DSQ 0.095 false start",
    }


def test_a_relay_shows_who_ran_each_leg():
    race = Desk("relay", 1).running_order(A, members=["Al", "Bo", "Cy", "Di"])
    assert "1 A Al 10.40 Bo Cy Di 37.50" in lines(race.split(A, point="1", time_ms="10.40").times("37.50"))


def test_a_long_swim_shows_a_few_even_splits():
    race = Desk("swimming", 1, distance_m=400)
    for length in range(1, 8):
        race.split(A, point=str(50 * length), time_ms=28_000 * length)
    assert "Name Lane 100 m 200 m 300 m Time" in lines(race)


def test_a_slalom_between_its_runs():
    race = Desk("alpine_skiing", 3).start_list(A, bib=7).times("50.00", "51.00")
    race.fault(C, kind="straddle", at=9).close_round()
    assert lines(race) >= {"Run: 2 of 2 · Next: B", "1 A 7 50.00 50.00 0.00", "C DSQ DSQ1 straddle at 9"}


def test_the_slower_run_is_struck_out_where_the_better_counts():
    race = Desk("bmx", 1, runs=2).runs(["35.200"], ["35.100"])
    assert "1 A (35.200) 35.100 35.100 1 1" in lines(race)


def test_a_biathlon_shows_each_bout():
    race = Desk("biathlon", 1).finish(A, time_ms="48:10.46", misses=[0, 1, 0, 1])
    assert "1 A 0+1+0+1 2 48:10.4 2:00.0 50:10.4" in lines(race)


def test_the_jump_gives_the_starts():
    race = Desk("nordic_combined", 2).marks(A, total_tenths=1255).marks(B, total_tenths=1163).close_round()
    assert lines(race) >= {"Name Jump points Start", "2 B 116.3 0:37"}


def test_a_triathlon_shows_its_segments():
    race = Desk("triathlon", 1).finish(A, segments_ms=["18:30", "0:50", "58:00", "0:25", "31:15"])
    assert lines(race) >= {"Name Swim T1 Bike T2 Run Total", "1 A 18:30 0:50 58:00 0:25 31:15 1:49:00"}


def test_orienteering_shows_legs_and_the_control_that_is_lacking():
    race = Desk("orienteering", 2).setup(controls=[31, 32]).finish(B, time_ms="9:00", punches=[31])
    race.finish(A, time_ms="10:00", punches=[31, 32], punch_times_ms=["3:00", "7:30"])
    assert lines(race) >= {"B MP at 32", "31 32 Finish", "A 3:00 4:30 2:30"}


def test_a_trail_race_shows_its_teams():
    race = (
        Desk("trail_running", 2, team_scorers=2).start_list(A, team="Chamois").start_list(B, team="Chamois")
    )
    assert "1 Chamois A, B 9:00:00" in lines(race.times("4:00:00", "5:00:00"))


@pytest.mark.parametrize(
    ("game", "variant"),
    [
        ("snowboard", {"format": "parallel_qualification"}),
        ("alpine_skiing", {"discipline": "downhill"}),
        ("skeleton", {"event": "mixed_team"}),
        ("speed_skating", {"races": 2}),
        ("dragon_boat", {"races": 2}),
        ("track_cycling", {"finals": True}),
        ("rowing", {"round": "time_trial"}),
        ("orienteering", {"format": "score"}),
    ],
)
def test_other_formats_render(game, variant):
    assert_renders(Match.from_record(playout(game, seed=1, players=5, variant=variant)))
