import pytest

from tests.sports.team.scorer import A, B, Scorer, numbers
from tests.support import assert_impossible, refused, with_data


def fouls(game, side, count, kind="personal", **params):
    for _ in range(count):
        game.foul(side, kind, **params)
    return game


def test_throws_at_the_buzzer_come_first_and_overtime_keeps_the_count():
    game = (
        Scorer("basketball")
        .scores(A, three_pointer=25, two_pointer=2)
        .scores(B, three_pointer=26, two_pointer=1)
    )
    fouls(game.end(3), B, 4).foul(B, at="10:00")
    assert game["free_throws"] == [2, 0]
    game.attempt(A, "missed").score(A, "free_throw").end()
    assert game["score", "phase", "team_fouls", "in_bonus"] == ([80, 80], "interval", [0, 5], [True, False])
    assert game.foul(B, "offensive").foul(B)["free_throws"] == [2, 0]


def test_throws_owed_are_a_ceiling_once_a_foul_is_recorded():
    game = Scorer("basketball").scores(A, free_throw=4).foul(B, basket_made=True, fouled="7", at="1:00")
    game.score(A, "three_pointer", member="7")
    with refused("free_throws"):
        game.score(A, "free_throw", member="8")
    game.attempt(A, "retake").attempt(A, "scored", member="7")
    with refused("free_throws"):
        game.score(A, "free_throw")
    game.foul(B, shot_value=3, fouled="7", at="2:00").swap(A, "7", "8", reason="injury")
    assert game.score(A, "free_throw", member="8").turnover(B, at="2:10")["free_throws"] == [0, 0]


def test_a_technical_is_shot_first_and_equal_penalties_cancel():
    game = Scorer("basketball").foul(B, shot_value=2).foul(A, "technical").score(A, "free_throw")
    with refused("free_throws"):
        game.score(B, "free_throw")
    game = Scorer("basketball").foul(A, "unsportsmanlike")
    assert game["free_throws", "restart"] == ([0, 2], B)
    game.foul(B, "unsportsmanlike", cancelled=True).foul(A, "double").foul(B, "double")
    assert game["free_throws", "team_fouls"] == ([0, 0], [2, 2])


@pytest.mark.parametrize(
    ("code", "kinds", "out"),
    [
        ("fiba", ["personal"] * 4 + ["technical"], True),
        ("fiba", ["technical", "unsportsmanlike"], True),
        ("fiba", ["technical", "technical", "disqualifying"], True),
        ("nba", ["personal"] * 4 + ["technical", "unsportsmanlike"], False),
        ("nba", ["offensive"] * 6, True),
        ("fiba_3x3", ["personal"] * 8, False),
        ("fiba_3x3", ["disqualifying"], True),
    ],
)
def test_fouling_out(code, kinds, out):
    game = Scorer("basketball", code=code)
    for kind in kinds:
        game.foul(A, kind, member="7")
    assert game["dismissed"][A] == ["7"] * out


def test_a_coach_answers_for_the_bench():
    game = fouls(Scorer("basketball"), A, 2, "bench_technical").foul(A, "technical", official="coach")
    assert game["dismissed", "team_fouls"] == ([["coach"], []], [0, 0])
    with refused("fouls"):
        game.foul(A, official="coach")
    with refused("fouls"):
        game.foul(A, "technical", shot_value=2)


def test_the_arrow_alternates():
    game = Scorer("basketball").jump_ball(A).held_ball()
    assert game["restart", "arrow"] == (B, A)
    with refused("possession"):
        game.held_ball(B)
    with refused("possession"):
        game.jump_ball(B)
    assert game.end()["restart", "arrow"] == (A, A)
    assert game.restart(A)["arrow"] == B
    game = Scorer("basketball", code="nba").jump_ball(A)
    assert [game.end()["restart"] for _ in range(4)] == [B, B, A, None]


def test_timeouts():
    game = Scorer("basketball").timeout(A).end(3).timeout(A, at="8:00").timeout(A, at="9:00")
    with refused("timeouts"):
        game.timeout(A)
    assert game.end()["timeouts_left"] == [1, 1]
    assert Scorer("basketball", code="ncaa_men").timeout(A)["timeouts_left"] is None


def test_forfeit_and_default():
    assert Scorer("basketball").forfeit(A)["awarded_score"] == [0, 20]
    for scorer, awarded in ((A, [0, 2]), (B, None)):
        game = Scorer("basketball").lineup(A, members=numbers(1, 5), bench=[]).score(scorer)
        for member in numbers(1, 3):
            game.foul(A, "disqualifying", member=member)
        assert (game.withdraw(A, member="4").verdict, game["awarded_score"]) == (
            ("B", "too_few_players"),
            awarded,
        )


def test_an_own_basket_is_two():
    game = Scorer("basketball").score(B, own_goal=True)
    assert game["score"] == [0, 2]
    with refused("scoring"):
        game.score(B, "three_pointer", own_goal=True)


def test_the_nba_penalty_in_the_last_two_minutes():
    game = Scorer("basketball", code="nba").foul(A, at="10:00").foul(A, "offensive", at="10:30")
    assert game.foul(A, at="11:00")["free_throws", "team_fouls"] == ([0, 2], [2, 0])
    untimed = fouls(Scorer("basketball", code="nba"), A, 2)
    assert untimed["free_throws"] == [0, 0]
    assert untimed.score(B, "free_throw")["score"] == [0, 1]


def test_a_missed_front_end_forfeits_the_bonus():
    game = fouls(Scorer("basketball", code="ncaa_men"), A, 7).attempt(B, "missed")
    assert game["free_throws"] == [0, 0]
    assert fouls(game, A, 2, "offensive").foul(A).attempt(B, "missed")["free_throws"] == [0, 1]


def test_three_a_side():
    assert Scorer("basketball", code="fiba_3x3").scores(A, two_pointer=10, one_pointer=1).verdict[0] == "A"
    game = fouls(Scorer("basketball", code="fiba_3x3"), A, 9, "offensive").end().foul(A, shot_value=1)
    assert game["free_throws", "restart", "timeouts_left"] == ([0, 2], B, [1, 1])
    assert game.score(B, "free_throw").score(A).score(B).verdict == ("B", "overtime")


def test_impossible_sheets():
    match = Scorer("basketball").match
    assert_impossible(with_data(match, fouls=[{"side": A, "kind": "clear_path", "period": 1}]))
    assert_impossible(with_data(match, throws=[{"side": A, "left": 2, "foul": 0}]))


def test_only_the_nba_gives_a_fouled_out_player_a_technical():
    game = fouls(Scorer("basketball", code="nba"), A, 6, "offensive", member="7").foul(
        A, "technical", member="7"
    )
    assert game["free_throws", "dismissed"] == ([0, 1], [["7"], []])
    with refused("eligibility"):
        fouls(Scorer("basketball"), A, 5, member="7").foul(A, "technical", member="7")


def test_in_three_a_side_a_second_unsportsmanlike_foul_also_gives_the_ball():
    game = Scorer("basketball", code="fiba_3x3")
    assert [game.foul(A, "unsportsmanlike", member="7")["restart"] for _ in range(2)] == [None, B]


def test_the_nba_jump_decides_the_quarters_whoever_wins_it():
    game = Scorer("basketball", code="nba").jump_ball(B)
    assert [game.end()["restart"] for _ in range(3)] == [A, A, B]


@pytest.mark.parametrize(
    ("code", "kind", "throws", "ball", "team_fouls"),
    [
        ("fiba", "offensive", 0, B, 1),
        ("fiba", "technical", 1, None, 1),
        ("fiba", "disqualifying", 2, B, 1),
        ("nba", "offensive", 0, B, 0),
        ("nba", "double", 0, None, 0),
        ("nba", "team_technical", 1, None, 0),
        ("nba", "away_from_play", 1, B, 1),
        ("nba", "transition_take", 1, B, 1),
        ("nba", "clear_path", 2, B, 1),
        ("ncaa_men", "technical", 2, None, 1),
        ("fiba_3x3", "unsportsmanlike", 2, None, 2),
        ("fiba_3x3", "disqualifying", 2, B, 2),
    ],
)
def test_what_a_foul_costs(code, kind, throws, ball, team_fouls):
    game = Scorer("basketball", code=code).foul(A, kind)
    assert game["free_throws", "restart", "team_fouls"] == ([0, throws], ball, [team_fouls, 0])


def test_an_unrecorded_throw_for_a_basket_lapses_at_the_next_one():
    game = Scorer("basketball").foul(B, basket_made=True).score(A)
    assert (game["free_throws"], game.score(A)["free_throws"]) == ([1, 0], [0, 0])
