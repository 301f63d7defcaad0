"""The scenes of cricket, the diamond and gridiron games, ultimate, dodgeball, kabaddi and kho kho."""

import pytest

from ruleatlas import Match
from ruleatlas.display import as_text, scene_of

OPENING_BALL = ("delivery", {"batter": "Asha", "non_striker": "Bela", "bowler": "Dana", "runs": 4})
GAMES = {
    "a scorecard": (
        "cricket",
        [OPENING_BALL, ("delivery", {"wicket": "lbw"}), ("delivery", {"no_balls": 1})],
        ["Asha lbw b Dana 4 2 1 0", "Extras nb 1 1", "Dana 0.2 0 5 1", "Free hit"],
    ),
    "a chase": (
        "cricket",
        [("innings_total", {"runs": 9, "wickets": 10}), OPENING_BALL],
        ["6 runs needed from 119"],
    ),
    "a line score": (
        "baseball",
        [("half_inning", {"runs": 2}), ("play", {"result": "hit", "batter_to": 2})],
        ["Bottom of inning 1", "A 2 2 0", "B 0 0 1", "◆"],
    ),
    "a down": (
        "american_football",
        [("set_down", {"side": 0, "spot": 94, "down": 3})],
        ["3rd & goal at opp. 6"],
    ),
    "a flag down": ("flag_football", [("toss", {"side": 1})], ["1st & 20 at own 5"]),
    "a break": (
        "ultimate",
        [("toss", {"side": 0}), ("score", {"side": 0, "member": "Asha", "assist": "Bela"})],
        ["A Asha from Bela break 1–0"],
    ),
    "a queue": ("dodgeball", [("out", {"side": 0, "member": "Asha"})], ["A Asha", "· ● ● ● ● ● ●"]),
    "a raid": ("kabaddi", [("raid", {"side": 0, "touches": 2, "bonus": True})], ["A 3 0 0 0", "● · ·"]),
    "a batch": ("kho_kho", [("out", {"side": 1})], ["A: Chasing", "● ● · ○"]),
}


@pytest.mark.parametrize("name", GAMES)
def test_what_a_scene_shows(name):
    game, events, phrases = GAMES[name]
    match = Match(game, ["A", "B"])
    for kind, params in events:
        match.apply(kind, **params)
    text = " ".join(as_text(scene_of(match)).split())
    assert [phrase for phrase in phrases if phrase not in text] == [], text
