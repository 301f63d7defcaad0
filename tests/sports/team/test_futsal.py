from tests.sports.team.scorer import MINUTE, A, B, Scorer, numbers
from tests.support import assert_impossible, refused, with_data


def test_a_goal_against_the_short_side_restores_its_place():
    game = Scorer("futsal").card(A, "red", member="4", at="10:00").score(A, at="10:30")
    assert game.players_at("11:59", "12:00") == [[4, 5], [5, 5]]
    assert game.score(B, at="11:10")["players"] == [5, 5]
    assert game.annul(at="11:20").players_at("11:59", "12:00") == [[4, 5], [5, 5]]


def test_a_goal_restores_nobody_at_equal_strength_and_only_the_oldest_otherwise():
    game = Scorer("futsal").card(A, "red", at="1:00").card(B, "red", at="1:00").score(B, at="1:10")
    assert game["players"] == [4, 4]
    game.card(A, "red", at="5:00").card(A, "red", at="5:30").card(A, "red", member="9", on_bench=True)
    assert game.score(B, at="6:00").players_at("7:29", "7:30") == [[4, 5], [5, 5]]


def test_the_sixth_foul_gives_a_kick_and_the_count_runs_into_extra_time():
    game = Scorer("futsal", tie_break="extra_time_shootout").foul(A).end()
    for kind in ("direct", "penalty", "indirect", "direct", "direct", "direct"):
        game.foul(A, kind)
    assert game.foul(A, "penalty", accumulated=False)["team_fouls"] == [5, 0]
    with refused("fouls"):
        game.score(B, "ten_metre")
    assert game.end().foul(A)["owed"] == [{"side": B, "kind": "ten_metre"}]
    with refused("timeouts"):
        game.timeout(A)
    assert game.attempt(B, "scored")["score", "owed"] == ([0, 1], [])


def test_substitutes_kick_in_the_shootout():
    game = Scorer("futsal", tie_break="shootout", shootout_kicks=3).lineup(
        A, members=numbers(1, 5), bench=["6"]
    )
    game.end(2).kicks("A+6 B+1 A+5 B+2 A+4 B+3 A+3 B+4 A+2 B+5")
    with refused("shootout"):
        game.kicks("A+6")
    assert game.kicks("A+1 B-1").verdict == ("A", "shootout")


def test_a_side_that_runs_out_of_players_cannot_go_on():
    game = Scorer("futsal").lineup(A, members=numbers(1, 4), bench=[])
    game.card(A, "red", member="1", at="1:00").card(A, "red", member="2", at="9:00")
    assert game.verdict == "awaiting_adjudication"


def test_impossible_sheets():
    match = Scorer("futsal").match
    assert_impossible(with_data(match, clock_ms=21 * MINUTE))
    assert_impossible(with_data(match, suspensions=[{"side": A, "card": 0, "left_ms": 1}]))
