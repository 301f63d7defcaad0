import pytest

from tests.sports.team.scorer import A, B, Scorer, numbers
from tests.support import refused


def hockey(*penalties, **options):
    """Penalties are written as `A minor 7 10:00`."""
    game = Scorer("ice_hockey", **options)
    return penalised(game, *penalties)


def penalised(game, *penalties):
    for penalty in penalties:
        side, kind, member, at = penalty.split()
        game.card("AB".index(side), kind, member=member, at=at)
    return game


def skaters(game, *readings):
    return [f"{own - 1}-{other - 1}" for own, other in game.players_at(*readings)]


def test_a_third_penalty_waits():
    game = hockey("A minor 2 10:00", "A minor 3 10:30", "A minor 4 11:00")
    assert skaters(game, "12:29", "12:30", "13:59", "14:00") == ["3-5", "4-5", "4-5", "5-5"]
    with refused("suspensions"):
        game.release(A, member="4")


def test_a_power_play_goal_ends_the_minor_with_least_time_left():
    game = hockey("A double_minor 2 1:00", "A minor 3 2:00").score(B, at="3:30")
    assert skaters(game, "3:30", "4:59", "5:00") == ["4-5", "4-5", "5-5"]
    game = hockey("A double_minor 2 1:00").score(B, at="1:30", member="9", assists=["8", "7"])
    assert skaters(game, "3:29", "3:30") == ["4-5", "5-5"]
    assert game["scorers"] == [
        {"side": B, "member": "9", "kind": "goal", "assists": ["8", "7"], "tags": ["power_play"]}
    ]


def test_goals_that_end_nothing():
    game = hockey("A minor 2 1:00").score(B, "penalty_shot", at="1:10").score(A, at="1:20")
    assert (game["strength"], game["scorers"][1]["tags"]) == ("4 on 5", ["short_handed"])
    assert hockey("A major 2 1:00").score(B, at="2:00")["strength"] == "4 on 5"
    game = hockey().change_goalkeeper(A, empty_net=True).score(A).score(B)
    assert [goal["tags"] for goal in game["scorers"]] == [["even"], ["empty_net", "even"]]
    with refused("substitutions"):
        game.change_goalkeeper(A, member="30", empty_net=True)


def test_a_goal_during_a_delayed_penalty():
    assert (
        penalised(hockey().score(B, delayed_penalty=True, at="1:00"), "A minor 2 1:00")["strength"]
        == "5 on 5"
    )
    game = penalised(hockey().score(B, delayed_penalty=True, at="1:00"), "A double_minor 2 1:00")
    assert skaters(game, "2:59", "3:00") == ["4-5", "5-5"]
    game = penalised(hockey("A minor 3 0:30").score(B, delayed_penalty=True, at="1:00"), "A minor 2 1:00")
    assert skaters(game, "1:00", "2:59", "3:00") == ["4-5", "4-5", "5-5"]


@pytest.mark.parametrize(
    ("penalties", "expected"),
    [
        (["A minor 2 5:00", "B minor 2 5:00"], ["4-4", "5-5"]),
        (["A major 2 5:00", "B major 2 5:00"], ["5-5", "5-5"]),
        (["A minor 2 5:00", "B minor 2 5:00", "A minor 3 5:00"], ["4-5", "5-5"]),
        (["A minor 3 4:00", "A minor 2 5:00", "B minor 2 5:00"], ["4-5", "5-5"]),
        (["A minor 3 5:00", "A double_minor 2 5:00", "B minor 2 5:00"], ["4-5", "4-5"]),
        (["A major 2 5:00", "B minor 2 5:00"], ["4-4", "4-5"]),
    ],
)
def test_offsetting(penalties, expected):
    assert skaters(hockey(*penalties), "5:00", "7:00") == expected


@pytest.mark.parametrize(
    ("kind", "before", "end"), [("minor", "18:59", "19:00"), ("double_minor", "16:59", "17:00")]
)
def test_late_in_the_game_only_the_difference_is_served(kind, before, end):
    game = penalised(hockey().end(2), "A major 2 16:00", f"B {kind} 2 16:00").score(B, at="16:30")
    assert skaters(game, before, end) == ["4-5", "5-5"]


def test_a_misconduct_follows_the_minor_and_a_goalkeeper_does_not_sit():
    game = hockey("A minor 2 1:00", "A misconduct 2 1:00").change_goalkeeper(B, member="30")
    with refused("eligibility"):
        game.score(A, member="2", at="12:59")
    game.score(A, member="2", at="13:00").card(B, "minor", member="30", served_by="9", at="14:00")
    assert game["suspensions"][0]["member"] == "9"
    with refused("suspensions"):
        game.card(B, "bench_minor", served_by="30")


def test_majors_add_up_to_a_game_misconduct():
    majors = ["A major 2 1:00", "A major 2 10:00"]
    game = hockey(*majors, "A game_misconduct 2 10:00", "A minor 2 10:00")
    assert game["dismissed", "penalty_minutes"] == ([["2"], []], [32, 0])
    with refused("cards"):
        penalised(game, "A minor 2 11:00")
    assert hockey(*majors, code="nhl")["dismissed"] == [[], []]


def test_icing_holds_a_side_until_the_face_off():
    game = hockey().icing(A, at="3:00").substitute(B, at="3:00").substitute(A, reason="injury", at="3:00")
    for action in (game.substitute, game.timeout):
        with refused("icing"):
            action(A, at="3:00")
    penalised(game.restart(A).timeout(A, at="3:00"), "A minor 2 4:00")
    with refused("icing"):
        game.icing(A, at="4:30")


def test_an_overtime_penalty_adds_a_skater():
    game = penalised(hockey(tie_break="overtime_shootout").end(3), "A minor 2 1:00", "A minor 3 2:00")
    assert skaters(game, "2:00", "3:00", "4:00") == ["3-5", "3-4", "3-3"]
    assert hockey(code="nhl", tie_break="overtime").end(5)["strength"] == "5 on 5"


def test_a_shootout_adds_one_goal():
    game = (
        hockey(tie_break="overtime_shootout", shootout_attempts=3).end(4).kicks("A+1 B+ A+2 B+ A+3 B+ B- A+3")
    )
    assert game["score", "shootout"] == ([1, 0], [4, 3])
    game = hockey(tie_break="overtime_shootout", code="nhl").end(4).kicks("A+1 B+ A+2 B+ A+3 B+")
    with refused("shootout"):
        game.kicks("A+1")


def floorball(*penalties, **options):
    return penalised(Scorer("floorball", **options), *penalties)


def test_a_goal_ends_half_a_floorball_major():
    game = floorball("A major 2 5:00").score(B, at="6:30")
    assert game.players_at("8:29", "8:30") == [[5, 6], [6, 6]]
    assert floorball("A minor 2 5:00", "B minor 2 5:00").score(B, at="6:00")["players"] == [5, 5]
    assert penalised(game, "A major 2 15:00")["dismissed"] == [["2"], []]


@pytest.mark.parametrize("kinds", [["personal"], ["minor", "personal"], ["personal", "minor"]])
def test_a_personal_penalty_follows_one_minor(kinds):
    game = floorball(*(f"A {kind} 2 1:00" for kind in kinds))
    assert game.players_at("2:59", "3:00") == [[5, 6], [6, 6]]
    with refused("eligibility"):
        game.score(A, member="2", at="12:59")
    assert game.score(A, member="2", at="13:00")["score"] == [1, 0]


def test_a_match_penalty_brings_one_major():
    assert floorball("A match 2 1:00", "A major 2 1:00").players_at("4:59", "5:00") == [[5, 6], [6, 6]]


def test_a_floorball_goal_cancels_only_the_delayed_minor():
    game = penalised(floorball("A minor 3 0:30").score(B, delayed_penalty=True, at="1:00"), "A minor 2 1:00")
    assert game.players_at("2:29", "2:30") == [[5, 6], [6, 6]]


def test_a_floorball_goalkeeper_takes_no_penalty_shot():
    game = floorball(tie_break="overtime_shootout").lineup(A, members=numbers(1, 6), goalkeeper="1").end(4)
    with refused("shootout"):
        game.kicks("A+1")


def test_a_goal_has_no_strength_where_an_untimed_penalty_may_be_over():
    game = hockey().card(A, "minor", member="2").change_goalkeeper(A, empty_net=True).end().score(B)
    assert game["scorers"][0]["tags"] == []


def test_a_penalty_shot_has_no_assists():
    with refused("scoring"):
        hockey().score(A, "penalty_shot", assists=["8"])


def test_an_ejection_ends_a_misconduct_but_not_a_minor():
    game = hockey("A minor 2 1:00", "A misconduct 2 1:00", "A game_misconduct 2 2:00")
    assert [each["kind"] for each in game["suspensions"]] == ["minor"]


def test_an_annulled_goal_gives_back_the_half_of_a_double_minor():
    game = hockey("A double_minor 2 1:00").score(B, at="1:30").annul(at="1:40")
    assert skaters(game, "4:59", "5:00") == ["4-5", "5-5"]
