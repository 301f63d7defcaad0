import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, refused, with_data

V = [f"v{number}" for number in range(1, 10)]
H = [f"h{number}" for number in range(1, 10)]


def start(*line, game="baseball", **options):
    match = Match(game, ["V", "H"], options)
    halves(match, *line)
    return match


def named(game="baseball", home=None, **options):
    match = start(game=game, **options)
    match.apply("lineup", side=0, members=V, pitcher="v9", catcher="v3")
    match.apply("lineup", side=1, members=H, **(home or {"pitcher": "h9"}))
    return match


def halves(match, *line):
    for runs in line:
        match.apply("half_inning", runs=runs)


def plays(match, *results):
    for result in results:
        match.apply("play", result=result)


def now(match):
    return match.summary()["play"]


def swap(match, side, member_out, member_in, **more):
    match.apply("substitute", side=side, member_out=member_out, member_in=member_in, **more)


def bases_full_in_the_ninth(outs=0):
    match = start(3, 3, *[0] * 15)
    plays(match, *["out"] * outs, "walk", "hit_by_pitch", "interference")
    return match


def test_a_walk_off_counts_only_the_runs_needed():
    match = bases_full_in_the_ninth()
    match.apply("play", result="hit", batter_to=2, first_to="home", second_to="home", third_to="home")
    assert (match.summary()["runs"], match.outcome()["winners"]) == ([3, 4], ["H"])
    match.undo()
    plays(match, "home_run")
    assert match.summary()["runs"] == [3, 7]


def test_no_run_scores_on_a_force_for_the_third_out():
    match = bases_full_in_the_ninth(outs=2)
    force = {"result": "fielders_choice", "first_to": "out", "third_to": "home"}
    with refused("third_out", "MISSING_INFORMATION"):
        match.apply("play", **force)
    with refused("third_out"):
        match.apply("play", **force, runs_before_out=2)
    match.apply("play", **force, third_out="force", runs_before_out=1)
    assert (match.summary()["runs"], match.summary()["inning"]) == ([3, 3], 10)


def test_the_timing_of_other_third_outs():
    match = start()
    plays(match, "out", "out")
    match.apply("play", result="hit", batter_to=3)
    with refused("third_out"):
        match.apply("play", result="hit", batter_to="out", third_to="home", third_out="force")
    match.apply("play", result="out", third_to="home")
    assert match.summary()["runs"] == [0, 0]
    match.undo()
    match.apply("play", result="hit", batter_to="out", third_to="home", runs_before_out=1)
    assert match.summary()["runs"] == [1, 0]


@pytest.mark.parametrize(
    ("play", "law"),
    [
        ({"result": "hit", "batter_to": 2, "first_to": 2}, "runners"),
        ({"result": "hit", "batter_to": 3, "first_to": 2, "third_to": "home"}, "runners"),
        ({"result": "hit", "second_to": 3}, "runners"),
        ({"result": "runner_play", "third_to": 2}, "runners"),
        ({"result": "runner_play", "batter_to": 1}, "runners"),
        ({"result": "out", "batter_to": 1}, "runners"),
        ({"result": "walk", "third_to": "home"}, "awards"),
        ({"result": "home_run", "first_to": 3}, "awards"),
        ({"result": "strikeout", "batter_to": 1}, "count"),
        ({"result": "out", "first_to": "out", "third_to": "out"}, "innings"),
        ({"result": "out", "side": 1}, "innings"),
    ],
)
def test_impossible_plays_with_runners_on_the_corners(play, law):
    match = start()
    match.apply("play", result="hit", batter_to=3)
    plays(match, "walk", "out")
    assert now(match)["bases"] == [True, False, True]
    with refused(law):
        match.apply("play", **play)


def test_the_count():
    match = named()
    for call in ["foul", "foul", "foul", "ball", "ball", "ball"]:
        match.apply("pitch", call=call)
    assert (now(match)["balls"], now(match)["strikes"]) == (3, 2)
    match.apply("pitch", call="foul_bunt")
    assert now(match)["outs"] == 1
    match.apply("play", result="strikeout", batter="v1", batter_to=1)
    assert (now(match)["outs"], now(match)["runners"]) == (0, ["v1", None, None])
    for _ in range(4):
        match.apply("pitch", call="ball")
    match.apply("play", result="walk", first_to=3, live_ball=True)
    assert (now(match)["runners"], now(match)["batter"]) == (["v2", None, "v1"], "v3")


def test_a_fourth_out_on_appeal_cancels_a_run():
    match = start()
    plays(match, "out", "out", "walk", "walk", "walk")
    match.apply("play", result="hit", first_to=3, second_to="out", third_to="home", runs_before_out=1)
    assert (match.summary()["runs"], match.summary()["half"]) == ([1, 0], "bottom")
    for appeal in ({"runner": "second", "base": 3}, {"runner": "first", "base": "home"}):
        with refused("appeals"):
            match.apply("appeal", **appeal)
    for appeal in ({"runner": "batter"}, {"runner": "first"}):
        with refused("appeals", "MISSING_INFORMATION"):
            match.apply("appeal", **appeal)
    match.apply("appeal", runner="first", base=2)
    assert (match.summary()["runs"], match.summary()["half"], now(match)["outs"]) == ([0, 0], "bottom", 0)


@pytest.mark.parametrize(("outs", "runs"), [(0, 2), (2, 1)])
def test_nobody_scores_behind_a_third_out_on_appeal(outs, runs):
    match = start()
    plays(match, *["out"] * outs, "walk", "walk", "home_run")
    match.apply("appeal", runner="first", base=3)
    assert match.summary()["runs"] == [runs, 0]
    match.apply("pitch", call="ball")
    with refused("appeals"):
        match.apply("appeal", runner="second", base=3)


def test_the_batting_order():
    match = named()
    with refused("batting_order", saying="out_of_turn"):
        match.apply("play", result="hit", batter="v4")
    with refused("batting_order"):
        match.apply("play", result="hit", batter="h4")
    match.apply("play", result="home_run", batter="v4", out_of_turn=True)
    assert now(match)["batter"] == "v5"
    match.apply("appeal", out_of_turn=True)
    assert (now(match)["batter"], now(match)["outs"], match.summary()["runs"]) == ("v2", 1, [0, 0])

    plays(match, "out", "hit")
    with refused("batting_order"):
        match.apply("appeal", out_of_turn=True)
    match.apply("play", result="runner_play", first_to="out")
    halves(match, 0)
    assert now(match)["batter"] == "v4"
    plays(match, "out", "out", "out", "hit")
    assert now(match)["batter"] is None
    match.apply("play", result="walk", batter="h7")
    assert now(match)["runners"] == ["h7", "h6", None]


def test_an_unplayed_half_is_an_x():
    match = start(0, 1, *[0] * 15)
    assert (match.outcome()["winners"], match.summary()["line_score"][1]) == (["H"], [*"10000000X"])
    with refused("result"):
        start(*[0] * 17, 5)
    assert start(*[0] * 19, 4).outcome()["reason"] == "extra_innings"


def test_the_home_side_may_bat_first():
    match = start()
    match.apply("toss", side=1, choice="bat")
    halves(match, 2)
    assert match.summary()["periods"] == [[None, 2]]


@pytest.mark.parametrize(
    ("rule", "runners"),
    [("none", [None] * 3), ("second", [None, "v9", None]), ("first_and_second", ["v9", "v8", None])],
)
def test_placed_runners(rule, runners):
    match = named(innings=6, extra_runner=rule)
    plays(match, *["out"] * 36)
    assert (now(match)["runners"], now(match)["batter"]) == (runners, "v1")


@pytest.mark.parametrize(
    ("halves_played", "home", "official"), [(8, 1, False), (9, 1, True), (9, 0, False), (10, 0, True)]
)
def test_a_called_game(halves_played, home, official):
    match = start(0, home, *[0] * (halves_played - 2))
    match.apply("abandon")
    if official:
        match.apply("official_result", score=[0, home], winner=home or None)
        assert match.is_over
    else:
        with refused("abandonment"):
            match.apply("official_result", winner=1)


@pytest.mark.parametrize(("game", "runs"), [("baseball", 9), ("softball", 7)])
def test_a_side_of_eight_forfeits(game, runs):
    match = named(game)
    match.apply("withdraw", side=0, member="v1")
    assert match.summary()["awarded_score"] == [0, runs]


def test_substitutes_and_ejections():
    match = named()
    plays(match, "hit")
    swap(match, 0, "v1", "x")
    assert now(match)["runners"][0] == "x"
    for member_out, member_in, law in [
        ("v2", "v1", "substitutions"),
        ("v2", "v3", "substitutions"),
        ("v1", "y", "eligibility"),
    ]:
        with refused(law):
            swap(match, 0, member_out, member_in)
    with refused("substitutions", "MISSING_INFORMATION"):
        match.apply("substitute", side=0)
    with refused("lineup"):
        match.apply("lineup", side=0, members=V)
    match.apply("card", side=0, member="v2")
    with refused("cards"):
        plays(match, "out")
    swap(match, 0, "v2", "y")
    assert now(match)["batter"] == "y"


def test_pitchers():
    match = named(pitcher_minimum=3)
    plays(match, "hit", "hit")
    with refused("pitchers"):
        swap(match, 1, "h9", "r1")
    swap(match, 1, "h9", "r1", reason="injury")
    match.apply("visit", side=1)
    match.apply("visit", side=1)
    with refused("cards"):
        plays(match, "out")
    swap(match, 1, "r1", "r2")
    match.apply("play", result="out", first_to="out", second_to="out")
    swap(match, 1, "r2", "r3")
    with refused("visits"):
        match.apply("visit", side=1)


def test_the_designated_hitter():
    home = {"pitcher": "p1", "designated": "h4"}
    with refused("designated"):
        named(home=home)
    with refused("designated"):
        named(home=home | {"pitcher": "h9"}, designated_hitter=True)
    match = named(home=home, designated_hitter=True)
    plays(match, "out")
    swap(match, 1, "p1", "p2")
    plays(match, "out")
    match.apply("change_position", side=1, member="h4", position="first_base")
    with refused("designated"):
        plays(match, "out")
    swap(match, 1, "h1", "p2", position="pitcher")
    plays(match, "out")
    assert now(match)["batter"] == "p2"


def test_a_fielder_who_pitches_displaces_the_pitcher():
    match = named(home={"pitcher": "p1", "designated": "h4"}, designated_hitter=True)
    plays(match, "out")
    match.apply("change_position", side=1, member="h2", position="pitcher")
    plays(match, "out")
    with refused("substitutions"):
        swap(match, 1, "h1", "p1")


def test_a_pitcher_may_be_his_own_designated_hitter():
    match = named(home={"pitcher": "h1", "designated": "h1"}, designated_hitter=True)
    plays(match, "out")
    swap(match, 1, "h1", "p2", position="pitcher")
    assert now(match)["pitcher"] == "p2"
    plays(match, "out", "out")
    assert now(match)["batter"] == "h1"


@pytest.mark.parametrize(
    ("game", "options", "line"),
    [
        ("softball", {}, [10, *[0] * 7]),
        ("softball", {}, [10, 0, 0, 0, 0, 0, 0, 1, 0, 0]),
        ("softball", {}, [0, 15, 0, 0, 0]),
        ("softball", {"run_ahead": "eight_after_five"}, [20, *[0] * 9]),
        ("baseball", {"run_ahead": "wbsc"}, [10, *[0] * 13]),
    ],
)
def test_run_ahead(game, options, line):
    assert law_of(start(*line, game=game, **options)) == "run_ahead"


def test_run_ahead_ends_a_half_in_progress():
    match = start(0, 14, 0, 0, 0, game="softball")
    plays(match, *["walk"] * 4)
    assert match.summary()["runs"] == [0, 15]
    assert match.is_over


def test_softball_places_a_runner_from_the_eighth():
    assert now(start(*[0] * 14, game="softball"))["bases"] == [False, True, False]


def test_a_softball_starter_comes_back_once():
    match = named("softball")
    swap(match, 0, "v1", "x")
    with refused("substitutions", saying="same slot"):
        swap(match, 0, "v2", "v1")
    swap(match, 0, "x", "v1")
    with refused("substitutions"):
        swap(match, 0, "v1", "x")
    swap(match, 0, "v1", "x", reason="blood")
    swap(match, 0, "x", "v1")
    swap(match, 0, "v1", "y")
    with refused("substitutions", saying="already come back"):
        swap(match, 0, "y", "v1")


def test_a_temporary_runner():
    match = named("softball")
    plays(match, "out")
    with refused("temporary_runner"):
        swap(match, 0, "v3", "v1", reason="temporary_runner")
    plays(match, "out", "hit")
    for member_out, member_in in [("v2", "v1"), ("v3", "v4")]:
        with refused("temporary_runner"):
            swap(match, 0, member_out, member_in, reason="temporary_runner")
    swap(match, 0, "v3", "v2", reason="temporary_runner")
    assert now(match)["runners"][0] == "v2"
    assert match.state["data"]["teams"][0]["order"] == V


def test_the_dp_and_the_flex():
    match = named("softball", {"designated": "h1", "flex": "f", "pitcher": "f"}, designated_player=True)

    def exits():
        return match.state["data"]["teams"][1].get("exits")

    with refused("designated"):
        swap(match, 1, "h2", "f")
    swap(match, 1, "h1", "f")
    swap(match, 1, "f", "h1")
    assert (exits(), now(match)["pitcher"]) == ({"h1": 1}, "f")
    swap(match, 1, "f", "h1")
    assert (exits(), now(match)["pitcher"]) == ({"h1": 1, "f": 1}, "h1")
    swap(match, 1, "h1", "f", position="pitcher")
    swap(match, 1, "f", "g")
    assert (exits(), now(match)["pitcher"]) == ({"h1": 1, "f": 2}, "g")
    with refused("substitutions"):
        swap(match, 1, "g", "f")


def test_softball_conferences():
    match = named("softball")
    match.apply("visit", side=0)
    with refused("visits"):
        match.apply("visit", side=0)
    for _ in range(3):
        match.apply("visit", side=1)
    match.apply("change_position", side=1, member="h2", position="pitcher")
    match.apply("change_position", side=1, member="h9", position="pitcher")
    halves(match, 0, 0)
    match.apply("visit", side=1)
    with refused("visits"):
        plays(match, "out")
    match.apply("change_position", side=1, member="h2", position="pitcher")
    with refused("visits"):
        match.apply("change_position", side=1, member="h9", position="pitcher")


@pytest.mark.parametrize(
    "change",
    [
        {"over": True},
        {"outs": 3},
        {"under_way": False},
        {"halves": [1] + [0] * 18},
        {"teams": [{"order": ["x"]}, {}]},
    ],
)
def test_impossible_games(change):
    match = start()
    plays(match, "out")
    assert_impossible(with_data(match, **change))


@pytest.mark.parametrize("home", [0, 1])
def test_a_called_game_goes_to_a_side_that_is_not_ahead_only_if_the_score_reverts(home):
    match = start(0, home, *[0] * 8)
    plays(match, "home_run")
    match.apply("abandon")
    with refused("abandonment", "MISSING_INFORMATION"):
        match.apply("official_result", winner=1)
    match.apply("official_result", winner=1, score=[0, 1])
    assert match.outcome()["winners"] == ["H"]


@pytest.mark.parametrize(
    ("options", "lead", "over"),
    [
        ({"run_ahead": "eight_after_five"}, 8, True),
        ({"run_ahead": "eight_after_five"}, 7, False),
        ({"innings": 5}, 1, True),
    ],
)
def test_softball_after_five_innings(options, lead, over):
    assert start(lead, *[0] * 9, game="softball", **options).is_over == over


def test_play_cannot_go_on_after_the_winning_run():
    match = start(*[0] * 17)
    plays(match, "out")
    assert_impossible(with_data(match, halves=[0] * 17 + [1]))
