"""Cricket: checking a Cricsheet file beside parsing it, and the last event of a long match beside an early one."""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.harness import ROUNDS, Comparison, compare, median_round
from ruleatlas import Match, records

TEAMS = [[f"{team} player {number}" for number in range(1, 12)] for team in ("Home", "Away")]
REPEATS = 100


def innings(side: int, balls: int, rng: Random) -> Iterator[dict[str, Any]]:
    """The deliveries of an innings whose tenth wicket falls to its last ball. Five bowlers take turns."""
    striker, non_striker, *waiting = TEAMS[side]
    for ball in range(1, balls + 1):
        bowler = TEAMS[1 - side][6 + (ball - 1) // 6 % 5]
        names = {"batter": striker, "non_striker": non_striker, "bowler": bowler}
        if ball % (balls // 10) == 0:
            yield names | {"wicket": "bowled"}
            striker = waiting.pop(0) if waiting else ""
        else:
            yield names | {"runs": rng.choice([0, 0, 1, 2] if side else [0, 1, 2, 4])}
        if ball % 6 == 0:
            striker, non_striker = non_striker, striker


def cricsheet_delivery(ball: dict[str, Any]) -> dict[str, Any]:
    runs = ball.get("runs", 0)
    delivery = {name: ball[name] for name in ("batter", "bowler", "non_striker")}
    delivery["runs"] = {"batter": runs, "extras": 0, "total": runs}
    if "wicket" in ball:
        delivery["wickets"] = [{"kind": ball["wicket"], "player_out": ball["batter"]}]
    return delivery


def twenty_over_file() -> str:
    played = []
    for side, team in enumerate(("Home", "Away")):
        balls = [cricsheet_delivery(ball) for ball in innings(side, 120, Random(side))]
        overs = [{"over": over, "deliveries": balls[over * 6 : over * 6 + 6]} for over in range(20)]
        played.append({"team": team, "overs": overs})
    info = {"match_type": "T20", "teams": ["Home", "Away"], "players": {"Home": TEAMS[0], "Away": TEAMS[1]}}
    return json.dumps({"meta": {"data_version": "1.1.0"}, "info": info, "innings": played}, indent=2)


def checking(path: Path) -> Comparison:
    def check() -> None:
        [record] = records.read(path)
        assert records.check(record)["valid"]

    def load() -> None:
        with path.open(encoding="utf-8") as file:
            json.load(file)

    return compare("checking a Cricsheet match / json.load", check, load, at_most=15)


def cost_of_event(state: dict[str, Any], ball: dict[str, Any]) -> float:
    costs = []
    for _ in range(REPEATS):
        match = Match.from_state(state)
        start = time.perf_counter()
        match.apply("delivery", **ball)
        costs.append(time.perf_counter() - start)
    return median(costs)


def five_days() -> Comparison:
    """450 overs, with every player named and all forty wickets taken."""
    match = Match("cricket", ["Home", "Away"], {"format": "multi_day"})
    for side, members in enumerate(TEAMS):
        match.apply("lineup", side=side, members=members)

    rng = Random(5)
    balls = [ball for side in (0, 1, 0, 1) for ball in innings(side, 680, rng)]
    moments = []
    for number, ball in enumerate(balls, match.action_count + 1):
        if number == 100 or ball is balls[-1]:
            moments.append((match.state, ball))
        match.apply("delivery", **ball)
    assert match.is_over

    rounds = [[cost_of_event(*moment) for moment in moments] for _ in range(ROUNDS)]
    hundredth, last = median_round(rounds)
    return Comparison("last event of a five-day match / the hundredth", last, hundredth, at_most=2)


def comparisons() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.json")
        path.write_text(twenty_over_file(), encoding="utf-8")
        yield checking(path)
    yield five_days()
