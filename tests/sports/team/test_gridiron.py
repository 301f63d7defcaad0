import csv
import re

import pytest

from ruleatlas import Match
from tests.support import assert_impossible, refused, shared_records, with_data


def start(game="american_football", **options):
    return Match(game, ["A", "B"], options)


def at(spot, down=1, **options):
    match = start(**options)
    match.apply("set_down", side=0, spot=spot, down=down)
    return match


def overtime(game="american_football", **options):
    match = start(game, **options)
    for _ in range(4 if game == "american_football" else 2):
        match.apply("end_period")
    match.apply("toss", side=0)
    return match


def play(match, result, spot=None, **more):
    match.apply("play", result=result, spot=spot, **more)


def scores(match, *made):
    for side, kind in made:
        match.apply("score", side=side, kind=kind)


def ball(match):
    now = match.summary()["play"]
    return (
        (now["side"], now["down"], now["to_go"], now["spot"])
        if now["down"]
        else (now["side"], now["due"], now["spot"])
    )


def test_down_and_distance():
    match = at(25)
    play(match, "gain", 31)
    play(match, "incomplete")
    match.apply("foul", side=0, yards=5)
    assert ball(match) == (0, 3, 9, 26)
    match.apply("end_period")
    play(match, "gain", 36)
    assert (ball(match), match.summary()["play"]["line_to_gain"]) == ((0, 1, 10, 36), 46)
    match.apply("end_period")
    assert ball(match) == (None, "kickoff", 35)


@pytest.mark.parametrize(
    ("spot", "foul", "after"),
    [
        (20, {"side": 0, "yards": 15}, (0, 2, 20, 10)),
        (15, {"side": 0, "yards": 10}, (0, 2, 17, 8)),
        (95, {"side": 1, "yards": 5}, (0, 2, 3, 97)),
        (20, {"side": 1, "yards": 15}, (0, 1, 10, 35)),
        (20, {"side": 1, "yards": 5, "effect": "first_down"}, (0, 1, 10, 25)),
        (20, {"side": 0, "yards": 5, "spot": 18, "effect": "count"}, (0, 3, 17, 13)),
    ],
)
def test_fouls(spot, foul, after):
    match = at(spot, down=2)
    match.apply("foul", **foul)
    assert ball(match) == after


@pytest.mark.parametrize(
    ("spot", "result", "end", "after"),
    [
        (40, "gain", 45, (1, 1, 10, 55)),
        (40, "punt", 15, (1, 1, 10, 15)),
        (40, "touchback", None, (1, 1, 10, 20)),
        (40, "regained", 35, (0, 1, 10, 35)),
        (70, "missed_field_goal", None, (1, 1, 10, 30)),
        (90, "missed_field_goal", None, (1, 1, 10, 20)),
        (2, "gain", 0, (0, "kickoff", 20)),
        (40, "turnover", 100, (1, "try", None)),
    ],
)
def test_fourth_down(spot, result, end, after):
    match = at(spot, down=4)
    play(match, result, end)
    assert ball(match) == after


@pytest.mark.parametrize(
    ("options", "spot"),
    [({}, 20), ({"code": "ncaa"}, 25), ({"code": "nfl"}, 35), ({"kickoff_touchback": 30}, 30)],
)
def test_a_kickoff_touchback(options, spot):
    match = start(**options)
    match.apply("toss", side=0, choice="defend")
    with refused("downs"):
        play(match, "gain", 40)
    with refused("downs"):
        play(match, "kickoff", 30, side=1)
    with refused("downs", "MISSING_INFORMATION"):
        play(match, "kickoff")
    play(match, "touchback")
    assert ball(match) == (1, 1, 10, spot)


def test_a_touchdown_its_try_and_the_kickoff():
    match = at(90, code="nfl")
    with refused("try"):
        scores(match, (0, "extra_point"))
    with refused("downs"):
        scores(match, (1, "field_goal"))
    with refused("downs", "MISSING_INFORMATION"):
        play(match, "missed_field_goal")
    play(match, "gain", 100)
    match.apply("annul")
    assert ball(match) == (0, 1, 10, 90)

    play(match, "gain", 100)
    match.apply("score", side=0, member="22")
    match.apply("foul", side=0, yards=5)
    match.apply("foul", side=1, yards=15, effect="carry")
    assert match.summary()["play"]["try_spots"] == {"extra_point": 80, "two_point": 93}
    for action, params in [
        ("end_period", {}),
        ("score", {"side": 1, "kind": "two_point"}),
        ("score", {"side": 0}),
    ]:
        with refused("try"):
            match.apply(action, **params)
    match.apply("attempt", side=0, kind="two_point", result="retake")
    scores(match, (1, "try_return"))
    assert (match.summary()["score"], ball(match)) == ([6, 2], (0, "kickoff", 50))


def test_a_try_that_cannot_matter_may_be_skipped():
    match = start()
    match.apply("set_down", side=0, spot=99, period=4)
    play(match, "gain", 100)
    match.apply("end_period")
    assert match.outcome()["winners"] == ["A"]


def test_a_scoring_summary():
    match = start()
    scores(match, (0, "touchdown"), (1, "touchdown"), (1, "two_point"), (1, "safety"), (0, "field_goal"))
    match.apply("attempt", side=1, kind="field_goal", result="missed")
    assert ball(match) == (None, None, None)
    match.apply("score", side=0, period=4)
    match.apply("end_period")
    assert (match.summary()["periods"], match.outcome()["winners"]) == (
        [[9, 10], [0, 0], [0, 0], [6, 0]],
        ["A"],
    )


def test_the_clock():
    match = at(50)
    with refused("periods"):
        match.apply("runoff")
    match.apply("runoff", period=2, clock_ms=715_000)
    match.apply("untimed_down", clock_ms=720_000)
    with refused("periods"):
        match.apply("end_period")
    play(match, "incomplete")
    for _ in range(3):
        match.apply("timeout", side=0)
    with refused("timeouts"):
        match.apply("timeout", side=0)
    match.apply("end_period")
    assert match.summary()["timeouts_left"] == [3, 3]


def test_disqualification():
    match = start()
    for member, kind in [
        ("7", "unsportsmanlike"),
        ("8", "unsportsmanlike"),
        ("9", "flagrant"),
        ("7", "unsportsmanlike"),
    ]:
        match.apply("foul", side=0, member=member, kind=kind)
    assert match.summary()["dismissed"] == [["9", "7"], []]
    with refused("eligibility"):
        match.apply("score", side=0, member="7")


def test_rounds_of_overtime():
    match = overtime()
    assert (ball(match), match.summary()["timeouts_left"]) == ((0, 1, 10, 75), [1, 1])
    play(match, "gain", 100)
    scores(match, (0, "extra_point"), (1, "touchdown"), (1, "extra_point"))
    match.apply("end_period", period=5)
    assert (ball(match), match.summary()["period"]) == ((1, 1, 10, 75), 6)
    with refused("tie_break"):
        match.apply("end_period")

    scores(match, (1, "touchdown"))
    with refused("try"):
        scores(match, (1, "extra_point"))
    match.apply("attempt", side=1, kind="two_point", result="missed")
    scores(match, (0, "touchdown"))
    match.apply("foul", side=0, yards=5, effect="count")
    assert ball(match) == (0, "try", None)
    match.apply("attempt", side=0, kind="two_point", result="scored")
    match.apply("attempt", side=1, kind="two_point", result="missed")
    assert (match.summary()["score"], match.outcome()["winners"]) == ([15, 13], ["A"])


@pytest.mark.parametrize(
    ("options", "made", "winner"),
    [
        ({}, [(0, "field_goal"), (1, "touchdown")], "B"),
        ({}, [(0, "touchdown"), (1, "field_goal")], "A"),
        ({}, [(1, "field_goal")], "B"),
        ({}, [(1, "defensive_touchdown")], "B"),
        ({"code": "nfl"}, [(0, "touchdown"), (0, "extra_point"), (1, "touchdown"), (1, "two_point")], "B"),
        ({"code": "nfl"}, [(0, "field_goal"), (1, "field_goal"), (0, "field_goal")], "A"),
        ({"code": "nfl"}, [(1, "safety")], "B"),
        ({"tie_break": "nfl_2017"}, [(0, "touchdown")], "A"),
    ],
)
def test_overtime_from_its_scores(options, made, winner):
    match = overtime(**options)
    scores(match, *made)
    assert match.outcome()["winners"] == [winner]


def test_a_level_game():
    match = overtime(code="nfl")
    match.apply("end_period")
    assert match.outcome()["result_kind"] == "draw"
    match = start(tie_break="none")
    match.apply("end_period", period=4)
    assert match.outcome()["result_kind"] == "draw"
    match = overtime()
    match.apply("end_period")
    assert match.summary()["period"] == 6


def test_a_play_off_period_does_not_cut_a_possession_short():
    match = overtime(code="nfl", tie_break="nfl_playoff")
    play(match, "touchback")
    scores(match, (0, "field_goal"))
    play(match, "kickoff", 30)
    match.apply("end_period")
    assert ball(match) == (1, 1, 10, 30)
    play(match, "turnover", 50)
    assert match.outcome()["winners"] == ["A"]


def test_a_recovered_kickoff_ends_overtime():
    match = overtime(code="nfl")
    play(match, "touchback")
    scores(match, (0, "field_goal"))
    play(match, "kick_recovered", 46)
    assert match.outcome()["winners"] == ["A"]


@pytest.mark.parametrize(("loser", "awarded"), [(0, [0, 1]), (1, None)])
def test_a_forfeit(loser, awarded):
    match = start()
    scores(match, (0, "field_goal"))
    match.apply("forfeit", side=loser)
    assert match.summary()["awarded_score"] == awarded


@pytest.mark.parametrize("change", [{"spot": 100}, {"line": 30}, {"due": "try"}, {"series": 1}])
def test_impossible_balls(change):
    match = at(30)
    assert_impossible(with_data(match, ball=match.state["data"]["ball"] | change))


def test_flag_downs():
    match = start("flag_football")
    match.apply("toss", side=0)
    play(match, "gain", 24)
    assert ball(match) == (0, 2, 1, 24)
    play(match, "gain", 26)
    play(match, "gain", 20)
    play(match, "gain", 27)
    assert ball(match) == (0, 3, 23, 27)
    play(match, "incomplete")
    play(match, "incomplete")
    assert ball(match) == (1, 1, 20, 5)
    play(match, "turnover", 46)
    assert ball(match) == (0, 1, 4, 46)
    with refused("no_running"):
        play(match, "gain", 50, forward_pass=False)
    with refused("downs"):
        play(match, "punt", 10)

    match.apply("sit_out", side=0, member="3")
    with refused("substitutions"):
        play(match, "gain", 50, member="3")
    play(match, "gain", 50, forward_pass=True)
    match.apply("foul", side=0, yards=10, effect="carry")
    match.apply("attempt", side=0, kind="two_point", result="scored", member="3")
    assert ball(match) == (1, 1, 10, 15)
    play(match, "gain", 0)
    assert (match.summary()["score"], ball(match)) == ([10, 0], (0, 1, 20, 5))
    match.apply("end_period")
    assert ball(match) == (1, 1, 20, 5)
    with refused("restarts"):
        match.apply("toss", side=0)


def test_flag_overtime():
    match = overtime("flag_football")
    assert (ball(match), match.summary()["timeouts_left"]) == ((0, 1, 25, 25), [0, 0])
    play(match, "turnover", 10)
    play(match, "touchback")
    with refused("try"):
        scores(match, (0, "two_point"))
    scores(match, (0, "extra_point"), (1, "extra_point"))
    match.apply("attempt", side=0, kind="extra_point", result="missed")
    scores(match, (1, "extra_point"))
    assert match.outcome()["winners"] == ["B"]


# Real games

GAMES = ["2019012000", "2019010500", "2019010600", "2019011201", "2019011301"]
SCRIMMAGE = ("run", "pass", "qb_kneel", "qb_spike")
ENFORCED = re.compile(r"enforced at (?:(\w+) )?(\d+)")


def table(name):
    with shared_records("results", "S003-american-football", name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def spot_of(row):
    return 100 - int(row["yardline_100"])


class Replay:
    """The file gives gains and penalties; where a kick or a turnover ended is taken from the next snap."""

    def __init__(self, game):
        self.teams = [game["home_team"], game["away_team"]]
        options = {"code": "nfl", "kickoff_touchback": 25, "tie_break": "nfl_2017_playoff"}
        self.match = Match("american_football", self.teams, options)
        self.exact = self.rounded = 0

    def send(self, action, row, **params):
        self.match.apply(action, period=int(row["qtr"]), **params)

    def add(self, row, following):
        side = self.teams.index(row["posteam"])
        if row["down"]:
            official = (side, int(row["down"]), int(row["ydstogo"]), spot_of(row))
            self.check(official, row)

        if row["extra_point_result"] or row["two_point_conv_result"]:
            kind = "extra_point" if row["extra_point_result"] else "two_point"
            good = row["extra_point_result"] == "good" or row["two_point_conv_result"] == "success"
            self.send("attempt", row, side=side, kind=kind, result="scored" if good else "missed")
        elif row["td_team"]:
            self.send("score", row, side=self.teams.index(row["td_team"]))
        elif row["field_goal_result"] == "made":
            self.send("score", row, side=side, kind="field_goal")
        elif row["play_type"] != "no_play":
            self.add_play(row, side, following)
        elif row["down"]:
            self.add_foul(row)

    def check(self, official, row):
        now = ball(self.match)
        if now == official:
            self.exact += 1
            return

        # The file rounds to whole yards, and not always the same way for the same spot.
        assert now[:2] == official[:2], row["desc"]
        assert max(abs(now[2] - official[2]), abs(now[3] - official[3])) == 1, row["desc"]
        side, down, to_go, spot = official
        self.send("set_down", row, side=side, spot=spot, down=down, line_to_gain=spot + to_go)
        self.rounded += 1

    def add_play(self, row, side, following):
        kind = row["play_type"]
        if kind == "kickoff":
            touchback = "Touchback" in row["desc"] and not row["penalty_team"]
            result = (
                {"result": "touchback"} if touchback else {"result": "kickoff", "spot": spot_of(following)}
            )
            self.send("play", row, side=1 - side, **result)
        elif kind not in SCRIMMAGE or "1" in (row["interception"], row["fumble_lost"]):
            result = {"punt": "punt", "field_goal": "missed_field_goal"}.get(kind, "turnover")
            self.send("play", row, side=side, result=result, spot=spot_of(following))
        elif row["penalty_team"]:
            self.send("play", row, side=side, result="gain", spot=spot_of(row) + int(row["yards_gained"]))
            self.add_foul(row)
        elif "FUMBLES" in row["desc"]:
            self.send("play", row, side=side, result="gain", spot=spot_of(following))
        else:
            self.send("play", row, side=side, result="gain", spot=spot_of(row) + int(row["yards_gained"]))

    def add_foul(self, row):
        offender = self.teams.index(row["penalty_team"])
        half, yard = ENFORCED.search(row["desc"]).groups()
        spot = int(yard) if half == row["posteam"] else 100 - int(yard)
        yards = int(row["penalty_yards"])
        if yards not in (5, 10, 15) or "Defensive Pass Interference" in row["desc"]:
            spot, yards = spot + (-yards if row["penalty_team"] == row["posteam"] else yards), 0
        automatic = row["penalty_team"] != row["posteam"] and re.search(
            "Holding|Interference|Rough|Illegal (Con|Use)", row["desc"]
        )
        self.send(
            "foul", row, side=offender, yards=yards, spot=spot, effect="first_down" if automatic else "repeat"
        )


@pytest.mark.parametrize("game_id", GAMES)
def test_nfl_play_off_games_replay_down_by_down(game_id):
    [game] = [row for row in table("games.csv") if row["game_id"] == game_id]
    rows = [row for row in table("plays.csv") if row["game_id"] == game_id and row["play_type"]]
    rows = [row for row in rows if row["play_type"] != "no_play" or row["penalty_team"]]
    replay = Replay(game)
    for row, following in zip(rows, [*rows[1:], rows[-1]], strict=True):
        replay.add(row, following)
    if not replay.match.is_over:
        replay.match.apply("end_period")

    score = [int(game["home_score"]), int(game["away_score"])]
    assert replay.match.summary()["score"] == score
    assert replay.match.outcome()["winners"] == [replay.teams[score.index(max(score))]]
    assert replay.exact > max(100, 30 * replay.rounded)


@pytest.mark.parametrize(("code", "spot"), [("ifaf", 20), ("ncaa", 25), ("nfl", 35)])
def test_each_code_has_its_kickoff_touchback(code, spot):
    match = start(code=code)
    play(match, "touchback", side=1)
    assert ball(match) == (0, 1, 10, spot)


def test_a_flag_toss_can_be_corrected_and_is_needed_at_half_time_only_if_there_was_none():
    match = start("flag_football")
    match.apply("toss", side=0)
    match.apply("toss", side=1)
    match.apply("end_period")
    with refused("restarts"):
        match.apply("toss", side=1)

    match = start("flag_football")
    match.apply("end_period")
    match.apply("toss", side=1)
    assert ball(match) == (1, 1, 20, 5)


@pytest.mark.parametrize(("code", "kick", "two_point"), [("ifaf", 97, 97), ("ncaa", 97, 97), ("nfl", 85, 98)])
def test_each_code_has_its_try_spots(code, kick, two_point):
    match = start(code=code)
    scores(match, (0, "touchdown"))
    assert match.summary()["play"]["try_spots"] == {"extra_point": kick, "two_point": two_point}
