import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, offered, refused, with_data

A = [f"a{number}" for number in range(1, 12)]
B = [f"b{number}" for number in range(1, 12)]


def start(named=False, **options):
    match = Match("cricket", ["A", "B"], options)
    if named:
        match.apply("lineup", side=0, members=A, bench=["a12", "a13"])
        match.apply("lineup", side=1, members=B, captain="b1")
    return match


def bowl(match, times=1, **ball):
    for _ in range(times):
        match.apply("delivery", **ball)


def play(match):
    return match.summary()["play"]


def card(match, index=-1):
    return match.summary()["scorecards"][index]


def all_out(match, runs):
    bowl(match, runs // 10, runs=10)
    bowl(match, runs % 10, runs=1)
    bowl(match, 10, wicket="bowled")


def tied(**options):
    match = start(overs=5, **options)
    bowl(match, runs=4)
    bowl(match, 10, wicket="bowled")
    all_out(match, 4)
    return match


def test_an_over_with_every_kind_of_ball():
    match = start()
    bowl(match, batter="a1", non_striker="a2", bowler="b1", runs=1)
    bowl(match, wides=1)
    bowl(match, no_balls=1, runs=4)
    with refused("free_hit"):
        bowl(match, wicket="bowled")
    for ball in [{}, {"leg_byes": 2}, {"runs": 6}, {"wicket": "caught"}, {"batter": "a3", "runs": 1}]:
        bowl(match, **ball)

    innings = card(match)
    assert (innings["runs"], innings["wickets"], innings["overs"], innings["extras"]["total"]) == (
        16,
        1,
        "1",
        4,
    )
    assert innings["bowlers"] == [
        {"member": "b1", "overs": "1", "balls": 6, "maidens": 0, "runs": 14, "wickets": 1}
    ]
    assert list(innings["batters"][1].values()) == ["a2", 10, 5, 1, 1, "caught", "b1"]
    assert (play(match)["striker"], play(match)["non_striker"]) == ("a3", "a1")
    assert match.summary()["scoreline"] == "16/1 (1) v yet to bat"


@pytest.mark.parametrize(
    ("ball", "law"),
    [
        ({"wides": 1, "runs": 1}, "extras"),
        ({"wides": 1, "no_balls": 1}, "extras"),
        ({"byes": 1, "runs": 1}, "extras"),
        ({"no_balls": 1, "wicket": "stumped"}, "dismissals"),
        ({"wides": 1, "wicket": "caught"}, "dismissals"),
        ({"runs": 1, "wicket": "caught"}, "dismissals"),
        ({"wicket": "lbw", "member_out": "a2"}, "dismissals"),
        ({"batter": "a3"}, "batters"),
        ({"batter": "a1", "non_striker": "a1"}, "batters"),
        ({"bowler": "a5"}, "eligibility"),
        ({"side": 1}, "innings"),
        ({"over": 2}, "overs"),
    ],
)
def test_impossible_deliveries(ball, law):
    match = start(named=True)
    bowl(match, batter="a1", non_striker="a2", bowler="b1")
    with refused(law):
        bowl(match, **ball)


def test_a_free_hit_waits_for_a_legal_ball():
    match = start()
    bowl(match, no_balls=1, byes=2)
    bowl(match, wides=1)
    assert play(match)["free_hit"]
    bowl(match, wicket="run_out", runs=1)
    bowl(match, wides=1, wicket="stumped")
    assert match.summary()["innings"] == [[6, 2]]


@pytest.mark.parametrize("options", [{"free_hit": False}, {"format": "multi_day"}])
def test_no_free_hit(options):
    match = start(**options)
    bowl(match, no_balls=1)
    bowl(match, wicket="bowled")
    assert match.summary()["innings"] == [[1, 1]]


def test_names_override_ends_and_a_run_out_needs_none():
    match = start()
    bowl(match, batter="a1", non_striker="a2", runs=1)
    bowl(match, batter="a1", runs=4, boundary=False)
    assert card(match)["boundaries"] == 0
    with refused("dismissals", "MISSING_INFORMATION"):
        bowl(match, member_out="a1")
    bowl(match, wicket="run_out")
    assert [line["status"] for line in card(match)["batters"]] == ["unknown", "unknown"]


def test_retiring_hurt_is_no_wicket_and_retiring_out_is_one():
    match = start()
    bowl(match, batter="a1", non_striker="a2", bowler="b1")
    match.apply("wicket", kind="retired_hurt", member_out="a1")
    assert match.summary()["innings"] == [[0, 0]]
    match.apply("wicket", kind="retired_out", member_out="a2")
    assert (card(match)["wickets"], card(match)["balls"], card(match)["bowlers"][0]["wickets"]) == (1, 1, 0)
    with refused("batters"):
        bowl(match, batter="a2")
    match.apply("wicket", kind="timed_out", member_out="a4")
    bowl(match, batter="a1", non_striker="a3")
    with refused("retirement"):
        match.apply("wicket", kind="timed_out")
    match.apply("wicket", kind="run_out")
    assert (card(match)["wickets"], play(match)["non_striker"]) == (3, None)


def test_no_batter_left():
    match = start()
    match.apply("wicket", kind="absent_hurt", member_out="a11")
    bowl(match, 8, wicket="bowled")
    with refused("innings"):
        match.apply("end_innings", reason="no_batter_left")
    match.apply("wicket", kind="retired_hurt", member_out="a9")
    with refused("retirement"):
        match.apply("wicket", kind="absent_hurt", member_out="a9")
    match.apply("end_innings", reason="no_batter_left")
    assert (card(match)["wickets"], card(match)["closed"], play(match)["batting"]) == (8, "all_out", 1)
    match.apply("end_innings")
    assert len(match.summary()["innings"]) == 1
    with refused("innings", saying="has ended"):
        bowl(match, over=2)


def test_a_side_has_only_eleven_batters():
    match = start()
    for member in A:
        match.apply("wicket", kind="retired_not_out", member_out=member)
    with refused("lineup"):
        bowl(match, batter="a12")


def test_bowlers_limits():
    match = start(overs=6)
    bowl(match, 6, bowler="b1")
    with refused("consecutive_overs"):
        bowl(match, bowler="b1")
    bowl(match, 5, bowler="b2")
    bowl(match, bowler="b3")
    for bowler in ("b2", "b3"):
        with refused("consecutive_overs"):
            bowl(match, bowler=bowler)
    bowl(match, 6, bowler="b1", byes=1)
    bowl(match, 6, bowler="b2")
    with refused("bowler_limit"):
        bowl(match, bowler="b1")
    assert [line["maidens"] for line in card(match)["bowlers"]] == [2, 1, 0]


def test_the_hundred():
    match = start(format="hundred")
    bowl(match, 5, batter="a1", non_striker="a2", bowler="b1")
    assert play(match)["striker"] == "a1"
    bowl(match, 5, bowler="b1")
    assert (play(match)["striker"], play(match)["balls_left"]) == ("a2", 90)
    with refused("consecutive_overs"):
        bowl(match, bowler="b1")
    assert match.summary()["scoreline"].startswith("0/0 (10 balls)")


def test_miscounted_overs_stand():
    match = start()
    bowl(match, 6, batter="a1", non_striker="a2", bowler="b1")
    with refused("overs"):
        bowl(match, over=1)
    match.apply("end_over")
    bowl(match, bowler="b1", extra_ball=True, runs=2)
    assert (play(match)["overs"], play(match)["striker"], card(match)["bowlers"][0]["maidens"]) == (
        "1",
        "a2",
        0,
    )
    bowl(match, 5, bowler="b2")
    match.apply("end_over")
    bowl(match, 4, bowler="b1")
    assert play(match)["overs"] == "2.4"


def test_a_winning_boundary_counts_in_full():
    match = start()
    match.apply("toss", side=0, choice="field")
    all_out(match, 1)
    assert "toss" not in offered(match)
    bowl(match, wicket="lbw")
    bowl(match, runs=1)
    bowl(match, runs=6)
    assert (match.outcome()["winners"], match.summary()["score"]) == (["A"], [7, 1])
    assert match.summary()["margin"] == {"wickets": 9}


def test_no_wicket_falls_after_the_winning_run():
    match = start()
    bowl(match, side=1, wicket="bowled")
    bowl(match, 9, wicket="bowled")
    bowl(match, wides=1, wicket="stumped")
    assert (match.outcome()["winners"], match.summary()["margin"]) == (["A"], {"wickets": 10})


def test_penalty_runs_go_to_either_side():
    match = start()
    match.apply("penalty_runs", side=1)
    assert match.summary()["score"] == [0, 5]
    bowl(match, penalty=5)
    all_out(match, 10)
    match.apply("penalty_runs", side=0)
    assert (play(match)["target"], play(match)["runs_needed"]) == (21, 16)


@pytest.mark.parametrize(("target", "winners", "margin"), [(31, [], None), (35, ["A"], 4), (25, ["B"], 6)])
def test_a_revised_target(target, winners, margin):
    match = start()
    with refused("revision"):
        match.apply("revise", target=50)
    all_out(match, 100)
    bowl(match, 30, runs=1)
    match.apply("revise", overs=5, target=target)
    assert (match.outcome()["winners"], match.summary()["margin"]) == (winners, margin and {"runs": margin})


def test_cut_overs():
    match = start()
    bowl(match, 37)
    for revision, law in [({"overs": 6}, "revision"), ({"overs": 21}, "revision")]:
        with refused(law):
            match.apply("revise", **revision)
    with refused("revision", "MISSING_INFORMATION"):
        match.apply("revise")
    with refused("innings", "MISSING_INFORMATION"):
        match.apply("end_innings")
    match.apply("revise", overs=8)
    match.apply("end_innings", reason="curtailed")
    assert play(match)["balls_left"] == 48
    with refused("abandonment"):
        match.apply("revise", overs=4)


@pytest.mark.parametrize(("options", "overs"), [({}, 5), ({"format": "odi"}, 20), ({"minimum_overs": 2}, 2)])
def test_a_result_needs_enough_overs(options, overs):
    match = start(**options)
    all_out(match, 50)
    bowl(match, overs * 6 - 1)
    match.apply("abandon")
    with refused("abandonment"):
        match.apply("official_result", winner=0)
    match.apply("resume")
    bowl(match)
    match.apply("abandon")
    match.apply("official_result", winner=0)
    assert match.outcome()["winners"] == ["A"]


def test_super_overs_repeat():
    assert tied().outcome()["result_kind"] == "tie"
    match = tied(tie_break="super_over")
    assert (play(match)["batting"], play(match)["balls_left"], play(match)["wickets_in_hand"]) == (1, 6, 2)
    bowl(match, batter="b1", bowler="a9", wicket="bowled")
    bowl(match, wicket="bowled")
    bowl(match, 6, bowler="b9")
    assert play(match)["batting"] == 0
    with refused("super_over"):
        bowl(match, bowler="b9")
    bowl(match, 6, runs=1)
    with refused("super_over"):
        bowl(match, batter="b1")
    match.apply("penalty_runs", side=0)
    bowl(match, 6, runs=1)
    assert (match.outcome()["winners"], law_of(match), match.summary()["score"]) == (
        ["A"],
        "super_over",
        [4, 4],
    )


def test_boundaries_decide_a_level_super_over():
    match = tied(tie_break="super_over_boundaries")
    bowl(match, 12)
    assert (match.outcome()["winners"], match.outcome()["reason"]) == (["A"], "boundaries")


def test_a_tie_stands_when_time_is_called():
    with refused("draw"):
        start().apply("call_time")
    match = tied(tie_break="super_over")
    match.apply("call_time")
    assert match.outcome()["result_kind"] == "tie"


@pytest.mark.parametrize(("days", "lead"), [(5, 200), (4, 150), (3, 150), (2, 100)])
def test_the_follow_on_and_a_win_by_an_innings(days, lead):
    match = start(format="multi_day", days=days)
    all_out(match, lead)
    all_out(match, 1)
    with refused("follow_on"):
        match.apply("follow_on")

    match = start(format="multi_day", days=days)
    all_out(match, lead)
    all_out(match, 0)
    match.apply("follow_on")
    all_out(match, 30)
    assert (match.outcome()["winners"], match.summary()["margin"]) == (
        ["A"],
        {"innings": 1, "runs": lead - 30},
    )


def test_declarations_forfeits_and_the_draw():
    with refused("innings"):
        start().apply("end_innings", reason="declared")
    match = start(format="multi_day")
    bowl(match, 2, runs=4)
    match.apply("end_innings", reason="declared")
    match.apply("end_innings", reason="forfeited")
    match.apply("end_innings", reason="forfeited")
    bowl(match, 2, runs=4)
    assert play(match)["runs_needed"] == 1
    match.apply("call_time")
    assert match.outcome()["result_kind"] == "draw"
    assert match.summary()["scoreline"] == "8/0d & forfeited v forfeited & 8/0"


def test_replacements():
    with refused("substitutions"):
        start(named=True).apply("substitute", side=0, member_out="a1", member_in="a12")
    match = start(named=True, impact_player=True)
    bowl(match, batter="a1", non_striker="a2", bowler="b1")
    match.apply("substitute", side=0, member_out="a1", member_in="a12")
    with refused("substitutions"):
        match.apply("substitute", side=0, member_out="a3", member_in="a13")
    with refused("substitutions"):
        match.apply("substitute", side=0, member_out="a3", member_in="a1", reason="concussion")
    with refused("eligibility"):
        bowl(match, batter="a1")
    match.apply("substitute", side=1, member_out="b1", member_in="b12", reason="concussion")
    bowl(match, batter="a12", bowler="b12")
    assert play(match)["wickets_in_hand"] == 10


@pytest.mark.parametrize(
    "change",
    [
        {"wickets": 10},
        {"balls": 121},
        {"byes": 9},
        {"target": 5},
        {"closed": "overs"},
        {"batting": {}},
        {"bowling": {}},
    ],
)
def test_impossible_innings(change):
    match = start()
    bowl(match, batter="a1", bowler="b1")
    assert_impossible(with_data(match, innings=[match.state["data"]["innings"][0] | change]))


def test_impossible_orders_of_innings():
    match = start()
    all_out(match, 3)
    first, second = match.state["data"]["innings"]
    for innings in ([first, second | {"side": 0}], [second, second], [first, first, second]):
        assert_impossible(with_data(match, innings=innings))


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("batting", {"runs": [4]}),
        ("batting", {"runs": [4, 1]}),
        ("batting", {"members": ["a1", "a1"]}),
        ("batting", {"status": ["not_out", "asleep"]}),
        ("bowling", {"maidens": []}),
        ("bowling", {"wickets": [1]}),
    ],
)
def test_the_card_of_a_closed_innings_is_verified(part, change):
    match = start(format="multi_day")
    bowl(match, batter="a1", non_striker="a2", bowler="b1", runs=4)
    match.apply("end_innings", reason="declared")
    first, second = match.state["data"]["innings"]
    assert first["batting"]["runs"] == [4, 0]
    assert_impossible(with_data(match, innings=[first | {part: first[part] | change}, second]))


def test_totals_alone_replay_a_match():
    match = start()
    match.apply("innings_total", side=1, runs=164, wickets=7)
    match.apply("innings_total", runs=170, wickets=4, overs=19, balls=4)
    assert match.summary()["scoreline"] == "170/4 (19.4) v 164/7 (20)"
    assert (match.outcome()["winners"], match.summary()["margin"]) == (["A"], {"wickets": 6})


def test_totals_replay_headingley_1981():
    match = start(format="multi_day")
    match.apply("innings_total", runs=401, wickets=9)
    match.apply("end_innings", reason="declared")
    match.apply("innings_total", runs=174, wickets=10)
    match.apply("follow_on")
    match.apply("innings_total", runs=356, wickets=10)
    match.apply("innings_total", runs=111, wickets=10)
    assert (match.outcome()["winners"], match.summary()["margin"]) == (["B"], {"runs": 18})


def test_play_goes_on_from_a_total():
    match = start()
    match.apply("innings_total", runs=50, wickets=1, overs=6, balls=5)
    bowl(match, batter="a1", bowler="b1", runs=4)
    assert match.summary()["scoreline"] == "54/1 (7) v yet to bat"
    with refused("innings"):
        match.apply("innings_total", runs=60, wickets=1)


@pytest.mark.parametrize(
    ("total", "law"),
    [
        ({"runs": 109, "wickets": 2}, "result"),
        ({"runs": 101, "wickets": 10}, "result"),
        ({"runs": 4, "wickets": 10}, "penalty_runs"),
        ({"runs": 90, "wickets": 2, "overs": 20, "balls": 1}, "innings"),
        ({"runs": 90, "wickets": 2, "balls": 1}, "overs"),
        ({"runs": 90, "wickets": 2, "side": 0}, "innings"),
    ],
)
def test_impossible_totals(total, law):
    match = start()
    match.apply("penalty_runs", side=1)
    match.apply("innings_total", runs=100, wickets=3)
    with refused(law):
        match.apply("innings_total", **total)


@pytest.mark.parametrize(("wickets", "winners"), [(4, ["B"]), (5, []), (6, ["A"])])
def test_fewer_wickets_break_a_tie(wickets, winners):
    match = start(tie_break="fewer_wickets")
    match.apply("innings_total", runs=100, wickets=5)
    match.apply("innings_total", runs=100, wickets=wickets)
    assert (match.is_over, match.outcome()["winners"], match.summary()["margin"]) == (True, winners, None)


def test_a_retired_batter_can_be_ruled_out_while_two_others_are_in():
    match = start()
    match.apply("wicket", kind="retired_not_out", member_out="a1")
    bowl(match, batter="a2", non_striker="a3", penalty=6)
    match.apply("wicket", kind="retired_out", member_out="a1")
    assert (match.summary()["innings"], play(match)["striker"]) == ([[6, 1]], "a2")
    bowl(match, 8, wicket="bowled")
    with refused("innings"):
        match.apply("end_innings", reason="no_batter_left")


@pytest.mark.parametrize(("over", "bowler"), [(1, None), (2, "b2")])
def test_a_ball_too_many_goes_to_the_over_that_is_named(over, bowler):
    match = start()
    bowl(match, 6, bowler="b1")
    bowl(match, bowler=f"b{over}", extra_ball=True, over=over)
    assert (play(match)["overs"], play(match)["bowler"]) == ("1", bowler)


@pytest.mark.parametrize(
    ("ball", "striker"),
    [({"leg_byes": 1}, "a2"), ({"byes": 3}, "a2"), ({"wides": 2}, "a2"), ({"no_balls": 2}, "a1")],
)
def test_extras_that_are_run_change_the_ends(ball, striker):
    match = start()
    bowl(match, batter="a1", non_striker="a2", **ball)
    assert play(match)["striker"] == striker


def test_the_first_ball_of_an_innings_reopens_no_over():
    match = start()
    bowl(match, extra_ball=True)
    bowl(match, 6)
    assert play(match)["overs"] == "1"
