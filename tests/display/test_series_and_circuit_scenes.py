"""Regattas, timing screens and rounds with faults, as their sports print them."""

import pytest

from ruleatlas import Match
from ruleatlas.display import as_text, scene_of
from ruleatlas.testing import playout
from tests.display.test_every_scene import assert_renders
from tests.sports.race.desk import A, B, Desk


def lines(desk):
    return {" ".join(line.split()) for line in as_text(scene_of(desk.match)).splitlines()}


def test_a_discard_is_struck_through():
    desk = Desk("sailing", 2, races=2).finish(A, place=1).status(B, code="ocs").close_round()
    desk.finish(B, place=1).finish(A, place=2)
    assert {"Name R1 R2 Total Net", "1 B (3 OCS) 1 4 1", "2 A 1 (2) 3 1"} <= lines(desk)


def test_a_timing_screen():
    desk = Desk("circuit_racing", 2).lap(A, lap_ms="60").lap(A, lap_ms="59").lap(B, lap_ms="61")
    desk.penalty(B, kind="drive_through")
    assert "Laps: 2 of 10 · Flag: green · Fastest lap: A · 59.000 · lap 2" in lines(desk)
    assert "2 B 1 1:01.000 +1 lap 1:01.000 drive through due" in lines(desk)


def test_a_void_race_has_an_empty_screen():
    assert_renders(Desk("karting", 2).lap(A, lap_ms="60").flag(colour="red").close_round().match)


def test_a_long_rally_shows_its_latest_stages():
    desk = Desk("rally", 1).setup(stages=20).finish(A, stage=10, time_ms="5:00", notional=True)
    assert {"Name SS3 SS4 SS5 SS6 SS7 SS8 SS9 SS10 Total", "1 A 5:00.0 N 5:00.0"} <= lines(desk)


def test_a_void_lap_is_struck_through():
    desk = (
        Desk("drone_racing", 1).fault(A, kind="missed_gate", lap=2).finish(A, laps_ms=["10", "9", "11", "12"])
    )
    assert "1 A 10.000 (9.000) 11.000 12.000 42.000" in lines(desk)


def test_the_gates_of_a_slalom():
    desk = Desk("canoe_slalom", 1).fault(A, kind="touch", at=11).fault(A, kind="miss", at=3).times("90.1")
    assert {"1 A 90.10 52 142.10", "3 11", "A 50 2"} <= lines(desk)


def test_a_dead_heat_and_a_demotion():
    desk = Desk("horse_racing", 2).finish(A, place=1).finish(B, place=1).penalty(A, behind=B)
    assert {"1 B 1 dead heat", "2 A 1 dead heat"} <= lines(desk)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "variant"),
    [
        ("sailing", {"medal_race": True, "races": 2}),
        ("karting", {"heats": 2}),
        ("motocross", {"motos": 2}),
        ("drone_racing", {"runs": 2, "scoring": "best_laps"}),
        ("canoe_slalom", {"runs": 2, "team": True}),
        ("show_jumping", {"jump_off": True}),
        ("show_jumping", {"table": "c"}),
        ("dog_agility", {"runs": 2}),
        ("eventing", {"order": "short", "teams": True}),
    ],
)
def test_other_formats_render(game, variant):
    record = playout(game, variant=variant, seed=1)
    for count in (0, len(record["actions"]) // 2, None):
        assert_renders(Match.from_record(record | {"actions": record["actions"][:count]}))
