import pytest

from tests.sports.team.scorer import A, B, Scorer, numbers
from tests.support import assert_impossible, offered, refused, with_data


def named(**options):
    game = Scorer("football", **options)
    for side in (A, B):
        game.lineup(side, members=numbers(1, 11), bench=numbers(12, 23), goalkeeper="1", captain="4")
    return game


def test_an_own_goal_counts_for_the_other_side():
    game = named().score(B, member="5", own_goal=True, at="46:10")
    assert game["score", "restart"] == ([0, 1], A)
    assert game["scorers"] == [{"side": B, "member": "5", "minute": "45+2", "kind": "own_goal"}]
    assert game.end(2).verdict == ("B", "regulation")


def test_the_clock_restarts_each_half_and_never_runs_back():
    game = Scorer("football").toss(A, choice="ends").restart(B).score(A, at="10:00")
    with refused("clock"):
        game.score(A, at="9:59")
    with refused("periods"):
        game.end_period(at="44:00")
    game.end_period(at="48:10")
    with refused("restarts"):
        game.restart(B)
    with refused("restarts"):
        game.toss(A)
    assert game.score(B, at="0:20")["periods"] == [[1, 0], [0, 1]]
    with refused("clock"):
        game.score(A, period=1)
    assert game.end().verdict == ("draw", "regulation")


def test_a_half_waits_for_a_penalty():
    game = Scorer("football").award(A)
    assert "end_period" not in offered(game.match)
    with refused("set_pieces"):
        game.score(B)
    game.attempt(A, "retake")
    with refused("set_pieces"):
        game.score(A, period=2)
    assert game.score(A).end()["scorers"][0]["kind"] == "penalty"


def test_a_review_annuls_only_the_latest_goal():
    game = Scorer("football").score(A).score(B).annul()
    assert game["score"] == [1, 0]
    with refused("review"):
        game.annul()


def test_a_second_yellow_dismisses_once_however_the_sheet_lists_it():
    game = named().card(A, "yellow", member="4").card(A, "yellow", member="4").card(A, "red", member="4")
    assert game["players", "dismissed"] == ([10, 11], [["4"], []])
    with refused("eligibility"):
        game.swap(A, "4", "12")
    with refused("cards"):
        game.card(A, "yellow", member="4")
    with refused("cards"):
        game.card(A, "second_yellow", member="5")
    with refused("cards"):
        game.card(A, "red", member="5", official="coach")


def test_dismissals_off_the_field_or_before_kick_off_cost_no_place():
    game = named().dismiss_starter(A, member="9", member_in="12").score(A, member="12")
    game.card(A, "red", member="13").card(A, "red", official="coach")
    assert game["players", "substitutions_left"] == ([11, 11], [5, 5])
    with refused("cards"):
        game.dismiss_starter(A, member="8", member_in="14")


def test_fewer_than_seven_abandons_and_no_result_is_inferred():
    game = named().score(A).withdraw(A, member="2").card(A, "red", member="2")
    for member in numbers(3, 6):
        game.card(A, "red", member=member)
    assert (game.verdict, game["phase"]) == ("awaiting_adjudication", "abandoned")
    with refused("abandonment"):
        game.score(A)
    with refused("abandonment"):
        game.official_result(winner=A, score=[0, 3])
    assert game.official_result(winner=B, score=[0, 3])["score", "awarded_score"] == ([1, 0], [0, 3])
    assert game.verdict == ("B", "official_result")


def test_other_endings():
    assert Scorer("football").abandon().resume().score(A)["score"] == [1, 0]
    assert Scorer("football").abandon().official_result().verdict[0] == "no_contest"
    assert Scorer("football").abandon().official_result(score=[1, 1]).verdict[0] == "draw"
    assert Scorer("football").score(A).forfeit(A, reason="concession").verdict == ("B", "concession")


@pytest.mark.parametrize(
    "lineup",
    [
        {"members": numbers(1, 6)},
        {"members": numbers(1, 11), "bench": numbers(12, 27)},
        {"members": [*numbers(1, 10), "1"]},
        {"members": numbers(1, 11), "goalkeeper": "12"},
    ],
)
def test_a_bad_lineup_is_refused(lineup):
    with refused("lineup"):
        Scorer("football").lineup(A, **lineup)


def test_a_later_lineup_moves_players_and_admits_latecomers_but_substitutes_nobody():
    game = Scorer("football").lineup(A, members=numbers(1, 10), bench=["11", "12"]).restart(A)
    assert game.lineup(A, members=numbers(1, 11), goalkeeper="5")["players"] == [11, 11]
    with refused("substitutions"):
        game.lineup(A, members=numbers(2, 12))
    with refused("lineup"):
        game.lineup(A, members=numbers(1, 12))
    for member in ("12", "99"):
        with refused("eligibility"):
            game.score(A, member=member)


def test_five_substitutions_in_three_windows():
    game = named(tie_break="extra_time_shootout", extra_time_substitute=True).restart(A)
    game.swap(A, "2", "12", window=1, at="20:00").swap(A, "3", "13", window=1, at="20:40").swap(
        A, "4", "14", window=2
    )
    with refused("windows"):
        game.swap(A, "5", "15", window=1)
    game.end().swap(A, "5", "15", window=3).restart(B)
    with refused("substitutions"):
        game.swap(A, "6", "2")
    with refused("substitutions"):
        game.swap(A, "6", "7")
    game.swap(A, "6", "16", window=4)
    with refused("substitutions"):
        game.swap(A, "7", "17")
    assert game.end().restart(A).swap(A, "7", "17", window=5)["substitutions_left"] == [0, 6]


def test_a_concussion_substitute_is_free_and_helps_the_opponents():
    game = named().restart(A)
    for window in (1, 2, 3):
        game.substitute(B, window=window)
    with refused("windows"):
        game.substitute(B, window=4)
    game.swap(A, "2", "12", reason="concussion").substitute(B, window=4)
    assert game["substitutions_left"] == [5, 2]
    with refused("concussion"):
        game.swap(A, "3", "13", reason="concussion")


def test_rolling_substitutes_return():
    game = named(substitutions="rolling").swap(A, "2", "12").swap(A, "12", "2").swap(A, "14", "13")
    assert game.score(A, member="15")["score"] == [1, 0]
    with refused("substitutions"):
        game.swap(A, "2", "2")


def test_a_shootout_ends_when_a_side_cannot_catch_up():
    game = Scorer("football", tie_break="extra_time_shootout").score(A).score(B).end(4).toss(A)
    game.shootout_attempt(A, "retake").kicks("A+ B- A+ B+ A- B- A+")
    assert (game["shootout"], game.verdict) == ([3, 1], "ongoing")
    with refused("shootout"):
        game.kicks("A+")
    with refused("periods"):
        game.score(A)
    assert (game.kicks("B-").verdict, game["scoreline"]) == (("A", "shootout"), "1-1 (3-1 in the shoot-out)")


def test_everyone_kicks_before_anyone_repeats_and_the_larger_side_reduces():
    game = named(tie_break="shootout").card(A, "yellow", member="2").card(B, "red", member="11").end(2)
    assert game.card(A, "yellow", member="2")["dismissed"] == [[], ["11"]]
    with refused("shootout"):
        game.reduce(A, members=["10", "11"])
    game.reduce(A, members=["11"]).kicks(" ".join(f"A+{each} B+{each}" for each in numbers(1, 9)))
    for taker in ("A+1", "A+11"):
        with refused("shootout"):
            game.kicks(taker)
    assert game.kicks("A+10 B+10 A+10 B-3").verdict == ("A", "shootout")


def test_only_a_goalkeeper_is_replaced_in_a_shootout_and_inherits_the_turn():
    game = named(tie_break="shootout").card(B, "red", member="11").end(2).reduce(A, members=["11"])
    with refused("shootout"):
        game.swap(A, "2", "12")
    game.kicks("A+1 B+2").swap(A, "1", "11").swap(B, "1", "12")
    with refused("shootout"):
        game.kicks("A+11")
    for member in numbers(3, 7):
        game.card(B, "red", member=member)
    assert game.kicks("A+2 B+12")["shootout"] == [2, 2]


def test_a_golden_goal_wins_at_once():
    assert Scorer("football", tie_break="golden_goal").score(B, period=3).verdict == ("B", "overtime")


def test_a_second_leg_goes_by_the_aggregate():
    game = Scorer("football", tie_break="shootout").first_leg(score=[0, 1]).score(A).end(2)
    assert game["phase", "score", "aggregate"] == ("shootout", [1, 0], [1, 1])
    game = Scorer("football", tie_break="shootout").first_leg(score=[2, 0]).score(B)
    with refused("aggregate"):
        game.first_leg(score=[0, 0])
    assert (game.end(2).verdict, game["scoreline"]) == (("A", "aggregate"), "0-1 (2-1 on aggregate)")


def test_away_goals_count_after_extra_time_too():
    game = Scorer("football", tie_break="extra_time_shootout", away_goals=True)
    with refused("away_goals", "MISSING_INFORMATION"):
        game.first_leg(score=[1, 1])
    game.first_leg(score=[1, 1], home=A).score(A).score(B).end(2).score(A).score(B).end(2)
    assert game.verdict == ("B", "away_goals")


@pytest.mark.parametrize(
    "change",
    [
        {"period": 5},
        {"phase": "over"},
        {"period": 3, "scores": [{"side": A, "kind": "goal", "period": 1}]},
        {"scores": [{"side": A, "kind": "try", "period": 1}]},
        {"cards": [{"side": A, "kind": "green", "period": 1}]},
        {"owed": [{"side": A, "kind": "corner"}]},
        {"review": {"clock_ms": 0}},
        {"ending": {"kind": "forfeit"}},
        {"rosters": [{"lost": 12}, {}]},
        {"period": 4, "phase": "over", "shootout": {}},
        {
            "period": 4,
            "phase": "shootout",
            "shootout": {"first": A, "attempts": [{"side": B, "scored": True}]},
        },
    ],
)
def test_impossible_sheets(change):
    assert_impossible(with_data(Scorer("football", tie_break="golden_goal").match, **change))


@pytest.mark.parametrize(("reason", "kind"), [("disqualification",) * 2, ("walkover", "forfeit")])
def test_the_kind_of_a_forfeit(reason, kind):
    assert Scorer("football").forfeit(A, reason=reason).match.outcome()["result_kind"] == kind


def test_an_event_in_a_period_that_the_match_lacks_does_not_end_it():
    with refused("periods"):
        Scorer("football").card(A, "yellow", period=3)
    with refused("periods"):
        Scorer("football", tie_break="shootout").score(A).lineup(A, members=numbers(1, 11), period=3)


def test_a_review_overturns_a_penalty_and_leaves_the_last_goal():
    assert Scorer("football").award(A).annul().end()["period"] == 2
    assert Scorer("football").score(B).award(A).annul()["score", "owed"] == ([0, 1], [])


def test_minutes_run_on_through_extra_time():
    game = Scorer("football", tie_break="extra_time_shootout")
    for period, at in ((3, "15:30"), (4, "0:00"), (4, "15:00")):
        game.score(A, period=period, at=at)
    assert [goal["minute"] for goal in game["scorers"]] == ["105+1", "106", "120+1"]


def test_a_substitute_who_is_sent_off_cannot_come_on():
    with refused("eligibility"):
        named().card(A, "red", member="12").swap(A, "2", "12")
