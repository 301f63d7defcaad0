"""The numbers of every timed team sport: its periods, its squad and its time-outs."""

import pytest

from tests.sports.team.scorer import A, B, Scorer, numbers
from tests.support import refused


@pytest.mark.parametrize(
    ("sport", "periods", "length", "players", "listed", "timeouts"),
    [
        ("football", 2, "45:00", 11, 26, None),
        ("futsal", 2, "20:00", 5, 14, 1),
        ("rugby_union", 2, "40:00", 15, 23, None),
        ("rugby_league", 2, "40:00", 13, 17, None),
        ("australian_football", 4, "20:00", 18, 22, None),
        ("gaelic_football", 2, "30:00", 15, 30, None),
        ("hurling", 2, "30:00", 15, 30, None),
        ("basketball", 4, "10:00", 5, 12, 2),
        ("netball", 4, "15:00", 7, 12, None),
        ("korfball", 4, "12:30", 8, 14, 2),
        ("handball", 2, "30:00", 7, 16, 2),
        ("tchoukball", 3, "15:00", 7, 12, None),
        ("field_hockey", 4, "15:00", 11, 18, None),
        ("ice_hockey", 3, "20:00", 6, 22, 1),
        ("floorball", 3, "20:00", 6, 20, 1),
        ("lacrosse", 4, "8:00", 6, 12, 2),
        ("polo", 6, "7:00", 4, 8, None),
        ("water_polo", 4, "8:00", 7, 13, 2),
        ("canoe_polo", 2, "10:00", 5, 8, None),
        ("underwater_hockey", 2, "15:00", 6, 10, 1),
        ("underwater_rugby", 2, "15:00", 6, 12, 1),
    ],
)
def test_regulation(sport, periods, length, players, listed, timeouts):
    game = Scorer(sport)
    with refused("lineup"):
        game.lineup(A, members=numbers(1, players), bench=numbers(players + 1, listed + 1))
    game.lineup(A, members=numbers(1, players), bench=numbers(players + 1, listed))
    assert game["players"] == [players, players]
    assert game.match.summary().get("timeouts_left") == (timeouts and [timeouts, timeouts])

    assert_lasts(game.score(B).end(periods - 1), length)
    assert game.verdict == ("B", "regulation")


@pytest.mark.parametrize(
    ("sport", "options", "regulation", "lengths"),
    [
        ("football", {"tie_break": "extra_time_shootout"}, 2, ["15:00"] * 2),
        ("futsal", {"tie_break": "extra_time_shootout"}, 2, ["5:00"] * 2),
        ("rugby_union", {"tie_break": "extra_time"}, 2, ["10:00"] * 3),
        ("rugby_union", {"tie_break": "extra_time", "format": "sevens"}, 2, ["5:00"] * 3),
        ("rugby_league", {"tie_break": "finals"}, 2, ["5:00"] * 2),
        ("australian_football", {"tie_break": "extra_time"}, 4, ["3:00"] * 4),
        ("hurling", {"tie_break": "extra_time_shootout"}, 2, ["10:00"] * 2),
        ("basketball", {}, 4, ["5:00"] * 2),
        ("netball", {"tie_break": "extra_time"}, 4, ["7:00"] * 2),
        ("korfball", {}, 4, ["10:00"]),
        ("handball", {"tie_break": "overtime"}, 2, ["5:00"] * 4),
        ("tchoukball", {"tie_break": "overtime"}, 3, ["5:00"] * 2),
        ("ice_hockey", {"tie_break": "overtime_shootout"}, 3, ["5:00"]),
        ("ice_hockey", {"tie_break": "overtime"}, 3, ["20:00"] * 2),
        ("floorball", {"tie_break": "overtime_shootout"}, 3, ["10:00"]),
        ("lacrosse", {}, 4, ["4:00"] * 2),
        ("canoe_polo", {}, 2, ["5:00"] * 2),
        ("underwater_hockey", {}, 2, ["5:00"] * 2),
        ("underwater_rugby", {"tie_break": "overtime_shootout"}, 2, ["15:00"]),
    ],
)
def test_extra_periods(sport, options, regulation, lengths):
    game = Scorer(sport, **options).end(regulation)
    for length in lengths:
        assert_lasts(game, length)
    assert game.verdict == "ongoing"


def assert_lasts(game, length):
    minutes, seconds = map(int, length.split(":"))
    with refused("periods"):
        game.end_period(clock_ms=(minutes * 60 + seconds) * 1000 - 1)
    game.end_period(at=length)
