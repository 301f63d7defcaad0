"""Entries that no score sheet can hold, each refused with its law."""

import pytest

import ruleatlas
from tests.sports.target.sheets import A, start
from tests.support import refused

ILLEGAL, NEEDS = "ILLEGAL_ACTION", "MISSING_INFORMATION"


@pytest.mark.parametrize(
    ("game", "action", "params", "law", "code"),
    [
        ("golf", "setup", {"handicap": 5}, "handicap", ILLEGAL),
        ("golf", "setup", {}, "handicap", NEEDS),
        ("golf", "setup", {"pars": [4] * 9}, "hole", ILLEGAL),
        ("golf", "setup", {"stroke_indexes": [1] * 18}, "handicap", ILLEGAL),
        ("golf", "hole", {"strokes": 4, "hole": 19}, "hole", ILLEGAL),
        ("golf", "hole", {"strokes": 4, "round": 2}, "hole", ILLEGAL),
        ("golf", "shot", {"holed": True, "out": True}, "hole", ILLEGAL),
        ("golf", "scorecard", {"holes": [4] * 17}, "scorecard", ILLEGAL),
        ("disc_golf", "scorecard", {"holes": [0] + [3] * 17}, "scorecard", NEEDS),
        ("minigolf", "scorecard", {"holes": [0] + [3] * 17}, "stroke_limit", ILLEGAL),
        ("ten_pin_bowling", "shot", {}, "frame", NEEDS),
        ("ten_pin_bowling", "game", {}, "scoring", NEEDS),
        ("ten_pin_bowling", "game", {"frames": "X X"}, "frame", NEEDS),
        ("ten_pin_bowling", "game", {"frames": "X" * 13}, "frame", ILLEGAL),
        ("ten_pin_bowling", "game", {"score": 30, "playoff": True}, "ties", ILLEGAL),
        ("nine_pin_bowling", "shot", {}, "lane", NEEDS),
        ("nine_pin_bowling", "shot", {"pins": 2, "fallen": [1]}, "lane", ILLEGAL),
        ("nine_pin_bowling", "series", {"full": 135, "clearing": 135, "misses": 1}, "lane", ILLEGAL),
        ("air_pistol", "shot", {}, "shots", NEEDS),
        ("air_pistol", "shot", {"value_tenths": 104}, "shots", ILLEGAL),
        ("air_pistol", "series", {"total_tenths": 1040}, "shots", ILLEGAL),
        ("air_pistol", "series", {}, "series", NEEDS),
        ("air_pistol", "series", {"total": 90, "number": 2}, "series", ILLEGAL),
        ("air_pistol", "series", {"values": [9] * 9}, "series", ILLEGAL),
        ("trap", "series", {"lost": [3, 3]}, "target", ILLEGAL),
        ("trap", "shot", {"hit": True, "barrel": 2, "playoff": True}, "target", ILLEGAL),
        ("trap", "penalty", {"kind": "time", "points": 2}, "penalty", ILLEGAL),
        ("archery", "series", {"values": [9, 9, 9], "total": 28}, "arrows", ILLEGAL),
        ("archery", "shot", {"value": 9, "playoff": True}, "shoot_off", ILLEGAL),
        ("three_cushion", "shot", {}, "point", NEEDS),
        ("nine_ball", "visit", {"lost": [1]}, "foul", ILLEGAL),
        ("snooker", "shot", {"potted": ["black", "black"]}, "ball_on", ILLEGAL),
    ],
)
def test_a_first_entry(game, action, params, law, code):
    with refused(law, code):
        start(game).apply(action, player=A, **params)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("golf", {"cut": 10}),
        ("golf", {"format": "match", "tie_break": "countback"}),
        ("disc_golf", {"cut": 10}),
        ("darts", {"sets": 2}),
        ("cornhole", {"innings": 10, "finish": "win_by_two"}),
    ],
)
def test_options_that_do_not_go_together(game, options):
    with pytest.raises(ruleatlas.RuleError):
        start(game, **options)
