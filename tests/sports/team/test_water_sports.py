import pytest

from tests.sports.team.scorer import MINUTE, A, B, Scorer, numbers
from tests.support import refused


def test_a_third_personal_foul_ends_the_match_and_a_goal_the_exclusion():
    game = (
        Scorer("water_polo")
        .card(A, "exclusion", member="5", at="1:00")
        .card(A, "penalty", member="5", at="2:00")
    )
    assert game.card(A, "exclusion", member="5", at="3:00")["players", "owed"] == ([6, 7], [])
    assert game.score(B, at="3:12")["players", "dismissed"] == ([7, 7], [["5"], []])


def test_how_an_exclusion_ends():
    def excluded(**options):
        return Scorer("water_polo", **options).card(A, "exclusion", member="5", at="1:00")

    assert excluded(edition=2025).players_at("1:17", "1:18") == [[6, 7], [7, 7]]
    assert excluded().turnover(B, at="1:05")["players"] == [7, 7]
    assert excluded().score(A, member="5", at="1:15")["players"] == [7, 7]


def test_brutality_costs_four_full_minutes_and_misconduct_in_an_interval_nothing():
    game = Scorer("water_polo").card(A, "brutality", member="5", at="1:00").attempt(B, "scored")
    assert game.players_at("4:59", "5:00") == [[6, 7], [7, 7]]
    assert game.end().card(A, "misconduct", member="6").card(A, "red", official="coach")["players"] == [7, 7]
    with refused("cards"):
        game.card(B, "exclusion", official="coach")


def test_wrong_timeouts_are_punished():
    game = Scorer("water_polo").timeout(A).timeout(A).timeout(A)
    assert game["restart", "timeouts_left"] == (B, [0, 2])
    assert game.timeout(B, in_possession=False)["owed"] == [{"side": A, "kind": "penalty"}]


def test_a_penalty_holds_up_changes_and_may_be_declined_in_the_last_minute():
    game = Scorer("water_polo").award(A, period=4, at="6:59")
    with refused("substitutions"):
        game.substitute(B)
    with refused("set_pieces"):
        game.decline_penalty(at="6:59")
    assert game.decline_penalty(at="7:00").substitute(B)["owed", "restart"] == ([], A)


def test_a_canoe_polo_goal_releases_the_oldest_penalty():
    game = (
        Scorer("canoe_polo").card(A, "green", member="1", at="4:00").card(A, "yellow", member="2", at="4:30")
    )
    assert game.score(B, at="5:00").players_at("5:00", "6:29", "6:30") == [[4, 5], [4, 5], [5, 5]]
    game = Scorer("canoe_polo").card(A, "green").card(B, "ejection")
    assert game.score(B).score(A)["players"] == [5, 4]


def test_canoe_polo_cards_only_rise():
    game = Scorer("canoe_polo").card(A, "yellow", member="1", at="1:00").card(A, "green", official="coach")
    for kind, offender in (
        ("green", {"member": "1"}),
        ("yellow", {"member": "1"}),
        ("yellow", {"official": "x"}),
    ):
        with refused("cards"):
            game.card(A, kind, **offender)
    assert game.card(A, "green", at="1:20").card(A, "red", at="1:30").verdict == "awaiting_adjudication"


def test_canoe_polo_restarts_and_exits():
    game = Scorer("canoe_polo").restart(A, "corner").wrong_exit(A, member="1")
    with refused("scoring"):
        game.score(A, direct=True)
    with refused("substitutions"):
        game.swap(A, "1", "6")
    game.restart(A, "free_shot").swap(A, "1", "6").score(A, direct=True)
    with refused("restarts"):
        game.restart(A)


def test_underwater_hockey_plays_its_extra_halves_out():
    game = (
        Scorer("underwater_hockey").scores(A, goal=2).scores(B, goal=2).end(2).score(A).end().score(B).end()
    )
    assert (game.score(B).verdict, game["score"]) == (("B", "overtime"), [3, 4])


def test_an_underwater_hockey_penalty_starts_at_the_restart():
    game = Scorer("underwater_hockey").card(A, "caution", member="1").card(A, "caution", member="1")
    with refused("suspensions", "MISSING_INFORMATION"):
        game.card(A, "time_penalty")
    game.card(A, "time_penalty", member="1", duration_ms=2 * MINUTE, at="1:00").restart(
        B, "advantage_puck", at="1:20"
    )
    game.score(B).card(A, "time_penalty", member="1", duration_ms=MINUTE, at="2:00").award(B)
    assert game.players_at("4:19", "4:20") == [[5, 6], [6, 6]]
    with refused("timeouts"):
        game.timeout(A)
    with refused("eligibility"):
        game.attempt(B, "missed", member="1", partner="2", defender="1")
    assert game.score(B, "penalty_goal").release(A, at="3:00").release(A)["players"] == [6, 6]


@pytest.mark.parametrize(
    ("kind", "before", "end"), [("double_time_penalty", "5:59", "6:00"), ("expulsion", "7:59", "8:00")]
)
def test_an_underwater_rugby_goal_ends_one_part(kind, before, end):
    game = Scorer("underwater_rugby").card(A, kind, member="1", at="3:00").score(B, at="4:00")
    assert game.players_at(before, end) == [[5, 6], [6, 6]]


def test_expulsions_are_left_out_of_the_comparison():
    game = Scorer("underwater_rugby").card(B, "expulsion").card(A, "time_penalty").score(B)
    assert game["players"] == [6, 5]


def test_a_repeated_warning_is_one_time_penalty_that_an_expulsion_may_cancel():
    game = (
        Scorer("underwater_rugby")
        .card(A, "warning", offence="holding")
        .card(A, "warning", member="1", offence="talk")
    )
    assert game["players"] == [6, 6]
    game.card(A, "warning", member="1", offence="holding", at="1:00").card(
        A, "time_penalty", member="1", at="1:00"
    )
    assert game.players_at("2:59", "3:00") == [[5, 6], [6, 6]]
    with refused("cards", "MISSING_INFORMATION"):
        game.card(A, "expulsion", member="1")
    game.card(A, "expulsion", member="1", keep_penalty=False, at="2:00")
    assert game.players_at("6:59", "7:00") == [[5, 6], [6, 6]]


def test_a_reserve_replaces_a_player_for_good():
    game = Scorer("underwater_rugby").lineup(A, members=numbers(1, 6), bench=numbers(7, 12), reserves=["13"])
    with refused("substitutions"):
        game.score(A, member="13")
    game.swap(A, "1", "7").swap(A, "8", "13").score(A, member="13")
    with refused("eligibility"):
        game.score(A, member="8")
    with refused("eligibility"):
        game.lineup(A, members=numbers(3, 8))
    with refused("substitutions"):
        game.swap(A, "2", "9", reason="reserve")
    game.substitute(A, reason="reserve").substitute(A, reason="reserve")
    with refused("substitutions"):
        game.substitute(A, reason="reserve")


def test_water_polo_shooters_keep_their_order():
    game = Scorer("water_polo", tie_break="shootout").end(3).card(A, "exclusion", member="2", at="7:55").end()
    game.kicks(" ".join(f"A+{each} B+" for each in numbers(2, 6)))
    with refused("shootout"):
        game.kicks("A+3")
    assert game.kicks("A+2 B-").verdict == ("A", "shootout")


def test_a_pending_penalty_shot_uses_up_no_timeout():
    assert Scorer("underwater_hockey").award(A)["timeouts_left"] == [1, 1]


def test_an_exclusion_lasts_twenty_seconds_and_is_a_personal_foul():
    game = Scorer("water_polo").card(A, "exclusion", member="5", at="1:00")
    assert (game.players_at("1:19", "1:20"), game["player_fouls"]) == ([[6, 7], [7, 7]], [{"5": 1}, {}])


def test_brutality_out_of_play_gives_no_penalty_throw():
    assert Scorer("water_polo").end().card(B, "brutality", member="5")["owed"] == []
    assert Scorer("water_polo").card(B, "brutality", member="5", on_bench=True, at="1:00")["owed"] == []
    assert Scorer("water_polo").card(B, "brutality", at="1:00")["owed"] == [{"side": A, "kind": "penalty"}]


def test_reserves_may_be_named_late():
    game = Scorer("underwater_rugby").score(A).lineup(A, members=numbers(1, 6), reserves=["13"])
    with refused("substitutions"):
        game.score(A, member="13")
