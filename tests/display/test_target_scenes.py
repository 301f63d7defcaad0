"""The target sports are drawn as their own score sheets."""

from ruleatlas import Match
from ruleatlas.display import as_text, gestures, scene_of


def lines(match):
    return [" ".join(line.split()) for line in as_text(scene_of(match)).splitlines()]


def test_a_golf_card_adds_up_each_nine():
    match = Match("golf", ["Ana", "Bea"], {"holes": 36})
    match.apply("setup", pars=[4] * 18)
    match.apply("scorecard", player=0, holes=[3] + [4] * 16 + [6])
    shown = lines(match)
    assert {"1 Ana +1 F 73 73", "Ana 3 4 4 4 4 4 4 4 4 35", "Ana 4 4 4 4 4 4 4 4 6 38"} <= set(shown)


def test_bowling_frames_wait_for_their_bonus():
    match = Match("ten_pin_bowling", ["Ana"])
    for pins in (10, 7, 3):
        match.apply("shot", player=0, pins=pins)
    assert lines(match)[1:3] == ["Ana X 7/", "20 280"]


def test_a_dart_is_one_click_and_is_chalked_up():
    match = Match("darts", ["Ana", "Bea"])
    clicks = gestures(scene_of(match), match.legal_actions()["actions"])
    [treble] = [gesture.action for gesture in clicks if gesture.targets == ["T20"]]
    for _ in range(3):
        match.apply(treble["type"], **treble["params"])
    assert "1 180 321" in lines(match)


def test_snooker_shows_no_balls_once_they_are_unknown():
    match = Match("snooker", ["Ana", "Bea"])
    assert "pink" in scene_of(match).targets()
    match.apply("visit", player=0, points=30)
    assert not scene_of(match).targets()


def test_unplayed_curling_ends_are_crossed():
    match = Match("curling", ["Ana", "Bea"], {"ends": 6})
    match.apply("end", winner=0, points=5)
    match.apply("forfeit", side=1, reason="concession")
    assert lines(match)[1:] == ["Ana 5 X X X X X 5", "Bea 0 X X X X X 0", "Conceded"]
