import pytest

from tests.sports.team.scorer import A, B, Scorer, numbers
from tests.support import refused


def union(**options):
    return Scorer("rugby_union", **options).lineup(A, members=numbers(1, 15), bench=numbers(16, 23))


def test_union_scores():
    game = union().score(A, "try").score(A, "conversion").score(A, "try").attempt(A, "scored")
    game.scores(A, **{"try": 1}, penalty_try=1, penalty_goal=2)
    assert game["score", "tries"] == ([32, 0], [4, 0])


def test_a_conversion_follows_only_its_own_try():
    for before in (
        union().score(A, "penalty_try"),
        union().score(B, "try"),
        union().score(A, "try").restart(B),
    ):
        with refused("set_pieces"):
            before.score(A, "conversion")
    assert union().score(A, "try", at="41:00").score(A, "conversion", at="42:00").end()["score"] == [7, 0]


def test_time_past_the_half_serves_a_sin_bin():
    game = union().card(A, "yellow", member="7", at="36:00").end_period(at="41:00")
    assert game.players_at("4:59", "5:00") == [[14, 15], [15, 15]]
    with refused("eligibility"):
        game.score(A, "try", member="7", at="4:00")
    with refused("suspensions"):
        game.release(A, member="7", at="4:00")
    assert game.release(A, member="7", at="5:00").card(A, "yellow", member="7").players_at("39:00") == [
        [14, 15]
    ]


def test_without_readings_a_release_or_a_reappearance_ends_a_sin_bin():
    game = union().card(A, "yellow", member="7").card(A, "yellow", member="8")
    with refused("suspensions"):
        game.release(B)
    assert game.release(A, member="7")["players"] == [14, 15]
    assert game.end().score(A, "try", member="8")["players"] == [15, 15]


def test_an_upgrade_runs_from_the_yellow():
    game = union(red_card="twenty_minutes").card(A, "yellow", member="7", at="5:00")
    game.card(A, "red", member="7", upgrade=True, at="12:00")
    with refused("eligibility"):
        game.swap(A, "7", "20", at="24:59")
    assert game.swap(A, "7", "20", at="25:00")["players"] == [15, 15]
    assert union().card(A, "yellow").card(A, "red", upgrade=True).end()["players"] == [14, 15]
    with refused("cards"):
        game.card(A, "red", member="8", upgrade=True)
    with refused("cards"):
        union().card(A, "red_20")


def test_who_may_return_in_union():
    game = union().swap(A, "1", "16").swap(A, "2", "17", reason="injury")
    for member_in, reason in (("1", None), ("2", "front_row"), ("18", "front_row_cover")):
        with refused("substitutions"):
            game.swap(A, "16", member_in, reason=reason)
    game.swap(A, "16", "1", reason="front_row").swap(A, "9", "21", reason="blood").swap(A, "21", "9")
    game.card(A, "yellow", member="3").swap(A, "6", "18", reason="front_row_cover")
    assert game["substitutions_left"] == [6, 8]


def test_union_tie_breaks():
    assert union(tie_break="extra_time").end(4).score(A, "try")["score", "owed", "phase"] == (
        [5, 0],
        [],
        "over",
    )
    game = union(tie_break="extra_time").end(5).kicks(" ".join(f"A+{each} B+" for each in numbers(9, 13)))
    with refused("shootout"):
        game.kicks("A+10")
    sevens = Scorer("rugby_union", format="sevens", tie_break="extra_time").card(B, "yellow", at="1:00")
    assert sevens.players_at("2:59", "3:00") == [[7, 6], [7, 7]]
    assert sevens.end(4).score(B, "drop_goal").verdict == ("B", "overtime")
    assert Scorer("rugby_union", format="sevens").score(A, "try")["restart"] == A


@pytest.mark.parametrize(("drop_goal", "total"), [("drop_goal", 25), ("long_drop_goal", 26)])
def test_league_scores(drop_goal, total):
    game = Scorer("rugby_league", long_drop_goal=True)
    for kind in ("try", "try", "penalty_try"):
        game.score(A, kind).score(A, "conversion")
    assert game.score(A, "try").score(A, "penalty_goal").score(A, drop_goal)["score"] == [total, 0]


def test_the_extra_kick_is_owed_even_if_the_conversion_misses():
    game = Scorer("rugby_league").score(A, "try").award(A).attempt(A, "missed")
    with refused("set_pieces"):
        game.end()
    assert game.attempt(A, "scored")["score"] == [6, 0]


def test_league_interchanges():
    game = Scorer("rugby_league").lineup(A, members=numbers(1, 13), bench=numbers(14, 17))
    for _ in range(4):
        game.swap(A, "8", "14").swap(A, "14", "8")
    with refused("substitutions"):
        game.swap(A, "8", "14")
    game.swap(A, "8", "14", reason="concussion").swap(A, "14", "8").swap(A, "9", "18", reason="authorised")
    with refused("substitutions"):
        game.swap(A, "10", "19", reason="authorised")
    game.card(A, "yellow", member="18", at="1:00").card(A, "yellow", member="18", at="20:00")
    assert game.players_at("30:00") == [[13, 13]]


def test_golden_point():
    assert Scorer("rugby_league", tie_break="golden_point").end(4).verdict == ("draw", "overtime")
    game = (
        Scorer("rugby_league", tie_break="finals").end(2).score(A, "drop_goal").score(B, "drop_goal").end(2)
    )
    with refused("tie_break"):
        game.end()
    assert (game.score(B, "try").verdict, game["score"]) == (("B", "overtime"), [1, 5])
