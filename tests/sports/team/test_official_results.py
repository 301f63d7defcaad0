"""Real games, replayed from their leagues' play-by-play."""

import csv
import re
from itertools import groupby

from tests.sports.team.scorer import Scorer
from tests.support import shared_records

PENALTIES = {
    "MIN": "minor",
    "BEN": "bench_minor",
    "MAJ": "major",
    "MIS": "misconduct",
    "GAM": "game_misconduct",
}
BASKET, FREE_THROW, FOUL, SUBSTITUTION, TIMEOUT, PERIOD_END = "1", "3", "6", "8", "9", "13"
SHOOTING_FOULS, TECHNICAL = ("2", "29"), "11"


def rows(*path):
    with shared_records("results", *path).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def replay_nhl(events):
    """The game, and at each face-off the feed's skaters beside ours."""
    game = Scorer("ice_hockey", code="nhl", tie_break="overtime_shootout")
    face_offs = []
    for row in events:
        side, member = int(row["team"] == "home"), row["player"] or None
        when = {"period": int(row["period"]), "at": row["time"]}
        if row["period_type"] == "SO":
            if member:
                game.shootout_attempt(side, "scored" if row["event"] == "goal" else "missed", member=member)
        elif row["event"] == "goal":
            game.score(side, member=member, **when)
        elif row["event"] == "penalty":
            kind = "double_minor" if row["minutes"] == "4" else PENALTIES[row["penalty_type"]]
            game.card(side, kind, member=member, **when)
        elif row["event"] == "faceoff":
            away_goalie, away, home, home_goalie = map(int, row["situation"])
            face_offs.append(
                ([away + away_goalie, home + home_goalie], game.restart(side, **when)["players"], row)
            )
        elif row["event"] == "period-end" and not game.match.is_over:
            game.end_period(**when)
    return game, face_offs


def test_nhl_games_reach_their_official_scores_and_strengths():
    events = {
        key: list(group)
        for key, group in groupby(rows("S078-ice-hockey", "events.csv"), lambda row: row["game"])
    }
    games = rows("S078-ice-hockey", "games.csv")
    assert len(games) == 24
    differing = []
    for official in games:
        game, face_offs = replay_nhl(events[official["game"]])
        assert game["score"] == [int(official["away_score"]), int(official["home_score"])]
        assert (
            game.verdict[1] == {"REG": "regulation", "OT": "overtime", "SO": "shootout"}[official["ended_in"]]
        )
        differing += [
            (row["game"], row["period"], row["time"]) for feed, ours, row in face_offs if feed != ours
        ]
    # Times are in whole seconds, and the feed has this face-off just inside a minor that began at 10:36.
    assert differing == [("2024020360", "3", "12:36")]


def nba_foul(row, following):
    if row["EVENTMSGACTIONTYPE"] == TECHNICAL:
        return {"kind": "technical"}
    if row["EVENTMSGACTIONTYPE"] not in SHOOTING_FOULS:
        return {}
    throws = next(
        int(found[1]) for each in following if (found := re.search(r"Throw 1 of (\d)", each["text"]))
    )
    return {"basket_made": True} if throws == 1 else {"shot_value": throws}


def nba_event(game, row, following):
    side = int(row["PLAYER1_TEAM_ABBREVIATION"] == "OKC" or row["text"].startswith("THUNDER"))
    minutes, seconds = map(int, row["PCTIMESTRING"].split(":"))
    period, kind = int(row["PERIOD"]), row["EVENTMSGTYPE"]
    when = {"period": period, "clock_ms": ((12 if period <= 4 else 5) * 60 - minutes * 60 - seconds) * 1000}
    member, other = row["PLAYER1_ID"], row["PLAYER2_ID"]
    if kind == BASKET:
        game.score(side, "three_pointer" if "3PT" in row["text"] else "two_pointer", member=member, **when)
    elif kind == FREE_THROW:
        game.attempt(side, "missed" if "MISS" in row["text"] else "scored", member=member, **when)
    elif kind == FOUL:
        game.foul(
            side, member=member, fouled=None if other == "0" else other, **nba_foul(row, following), **when
        )
    elif kind == SUBSTITUTION:
        game.swap(side, member, other, **when)
    elif kind == TIMEOUT and row["text"]:
        game.timeout(side, **when)
    elif kind == PERIOD_END:
        game.end_period(**when)


def test_an_nba_game_agrees_with_its_running_score_and_team_fouls():
    events = rows("S009-basketball", "0021600270.csv")
    for row in events:
        row["text"] = row["HOMEDESCRIPTION"] + row["VISITORDESCRIPTION"]
    game = Scorer("basketball", code="nba")
    for index, row in enumerate(events):
        nba_event(game, row, events[index:])
        if row["SCORE"]:
            assert game["scoreline"] == row["SCORE"].replace(" ", "")
        if row["EVENTMSGTYPE"] == FOUL and (counts := re.search(r"\(P(\d)\.T(\d)\)", row["text"])):
            side = int(row["PLAYER1_TEAM_ABBREVIATION"] == "OKC")
            ours = game["player_fouls"][side][row["PLAYER1_ID"]], game["team_fouls"][side]
            assert ours == (int(counts[1]), int(counts[2]))
    assert (game["score"], game.verdict) == ([115, 126], ("B", "overtime"))
