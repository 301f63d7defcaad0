"""Fencing, kendo, sanda, sumo and armwrestling."""

import pytest

from ruleatlas import RuleError
from ruleatlas.records import check
from tests.sports.combat.sheets import A, B, C, start
from tests.support import assert_impossible, offered, places, refused, with_data

AWAITING = "awaiting_adjudication"


# Fencing


def fenced(first, second, **options):
    return start("fencing", **options).scores(A, *[1] * first).scores(B, *[1] * second)


def test_double_touches():
    assert fenced(4, 3).then("double_touch").shown("winner", "score") == (A, [5, 4])
    assert fenced(4, 4).then("double_touch").shown("winner", "score") == (None, [4, 4])
    with refused("double_touch"):
        fenced(0, 0, weapon="foil").apply("double_touch")
    with refused("score"):
        fenced(0, 0).apply("exchange", events=[{"type": "score", "player": A}] * 2)


def test_time_and_priority():
    def extra_minute():
        return fenced(2, 2).bell().then("tie_break", order=[B]).then("double_touch")

    assert fenced(2, 1).bell().verdict == ("A", "time")
    assert extra_minute().bell().shown("winner", "method", "score") == (B, "priority", [2, 2])
    assert extra_minute().penalties(B, kind="rear_limit").shown("winner", "score") == (A, [3, 2])


def test_fencing_cards():
    bout = (
        fenced(0, 0).penalties(A, 2, kind="group_1").penalties(B, kind="group_2").penalties(B, kind="group_1")
    )
    assert bout.shown("penalties", "score") == ([["yellow", "red"], ["red", "red"]], [2, 1])
    with refused("penalty"):
        bout.penalties(A, level="yellow")
    with refused("penalty", "MISSING_INFORMATION"):
        bout.penalties(A)
    assert bout.penalties(A, 2, kind="group_3").verdict == ("B", "black_card")
    assert fenced(0, 0).penalties(B, kind="group_4").verdict == ("A", "black_card")


def test_p_cards():
    bout = (
        fenced(1, 1, format="elimination").then("inactivity").then("inactivity").penalties(A, kind="group_1")
    )
    assert bout.shown("score", "penalties") == ([2, 2], [["yellow"], []])
    assert bout.then("inactivity").verdict == "indeterminate"
    assert bout.then("setup", better_seed=B).verdict == ("B", "p_black")
    assert "inactivity" not in offered(fenced(0, 0))


def test_the_first_period_of_sabre_ends_at_eight():
    assert fenced(8, 0, format="elimination", weapon="sabre").shown("resting") is True
    assert fenced(8, 0, format="elimination").shown("resting") is False


def test_a_relay_team_may_catch_up():
    relay = start("fencing", format="relay").then("bout", score=[5, 1]).scores(B, *[1] * 9)
    assert relay.shown("periods", "resting") == ([[5, 1], [0, 9]], True)
    for score in [16, 10], [4, 15]:
        with refused("score"):
            relay.apply("bout", score=score)
    for leg in range(3, 9):
        relay.apply("bout", score=[5 * leg, 5 * leg - 1])
    assert relay.then("bout", score=[43, 43], winner=B).verdict == ("B", "priority")


def test_a_team_may_score_nothing_in_a_leg():
    relay = start("fencing", format="relay").then("bout", score=[5, 2])
    relay.then("bout", score=[5, 10]).then("bout", score=[15, 10])
    assert relay.shown("periods", "rest_ms") == ([[5, 2], [0, 8], [10, 0]], None)


def test_a_whole_fencing_bout():
    assert start("fencing", format="elimination").then("bout", score=[9, 12]).verdict == ("B", "time")
    assert start("fencing", touches=4).then("bout", score=[4, 2]).verdict == ("A", "touches")
    for params in {"score": [5, 5]}, {"score": [6, 1]}, {"score": [5, 1], "winner": B}:
        with refused("score"):
            start("fencing").apply("bout", **params)
    with refused("tie_break", "MISSING_INFORMATION"):
        start("fencing").apply("bout", score=[3, 3])


def pool(players="ABC"):
    sheet = start("fencing", players, format="pool")
    return sheet.then("bout", players=[A, B], score=[5, 3]).then("bout", players=[B, C], score=[5, 1])


def test_a_pool_is_ranked_by_indicators():
    sheet = pool()
    assert (sheet.shown("provisional"), offered(sheet)) == (
        True,
        {"bout", "withdraw", "disqualify", "abandon"},
    )
    with refused("pool"):
        sheet.apply("bout", players=[B, A], score=[5, 0])
    sheet.apply("bout", players=[C, A], score=[5, 4])
    assert [(row["player"], row["indicator"]) for row in sheet.shown("standings")] == [
        (B, 2),
        (A, 1),
        (C, -3),
    ]
    assert places(sheet) == {"B": 1, "A": 2, "C": 3}
    assert_impossible(with_data(sheet, pool=None), "pool")
    assert_impossible(with_data(sheet, pool={"withdrawn": [A, A]}), "twice")


def test_the_bouts_of_a_fencer_who_leaves_are_struck_out():
    sheet = pool("ABCD").then("disqualify", player=3)
    with refused("pool"):
        sheet.apply("bout", players=[A, 3], score=[5, 0])
    with refused("pool", saying="withdraw"):
        sheet.apply("forfeit", player=A)
    with refused("forfeit"):
        start("fencing").apply("withdraw", player=A)
    assert places(sheet.then("withdraw", player=A)) == {"B": 1, "C": 2, "A": None, "D": None}


# Kendo


def test_fouls_carry_into_encho():
    bout = start("kendo").penalties(A).scores(A, "men").scores(B, "kote").bell().penalties(A)
    assert bout.shown("winner", "score", "points") == (B, [1, 2], ["M", "KH"])
    assert start("kendo").penalties(A, 4).shown("winner", "points") == (B, ["", "HH"])


def test_simultaneous_kendo():
    bout = start("kendo").scores(A, "do").scores(B, "do").both("penalty").both("penalty")
    assert bout.shown("score", "fouls") == ([1, 1], [1, 1])
    with refused("score"):
        bout.both("score")


def test_level_kendo_bouts():
    assert start("kendo").penalties(A).bell(2).then("vote", votes=[A, A, B]).verdict == ("A", "hantei")
    assert start("kendo", tie_break="hantei").bell().verdict == AWAITING
    assert start("kendo", tie_break="draw").bell().verdict == ("", "hikiwake")
    assert "end_round" not in offered(start("kendo", tie_break="encho").bell())
    assert start("kendo").scores(B, "tsuki").bell().verdict == ("B", "points")


def test_hantei_gives_a_point():
    assert start("kendo").bell(2).then("vote", votes=[B, A, B]).shown("score") == [0, 1]
    assert start("kendo").then("bout", score=[1, 1], winner=A).shown("score") == [2, 1]


def test_kendo_defaults():
    assert start("kendo").scores(A, "men").then("forfeit", player=A).shown("score") == [1, 2]
    assert start("kendo").bell().then("forfeit", player=A).shown("score") == [0, 1]
    assert start("kendo").scores(A, "men").then("disqualify", player=A).shown("score", "points") == (
        [0, 2],
        ["", ""],
    )


def test_a_whole_kendo_bout():
    assert start("kendo").then("bout", score=[1, 1], winner=B).verdict == ("B", "hantei")
    assert start("kendo", tie_break="draw").then("bout", score=[1, 1]).verdict == ("", "hikiwake")
    with refused("vote", "MISSING_INFORMATION"):
        start("kendo").apply("bout", score=[0, 0])
    with refused("encho"):
        start("kendo", tie_break="encho").apply("bout", score=[0, 0])
    for params in {"score": [2, 2]}, {"score": [2, 1], "winner": B}:
        with refused("score"):
            start("kendo").apply("bout", **params)


def kendo_teams(size, *scores):
    match = start("kendo", team_size=size)
    for score in scores:
        match.apply("bout", score=list(score))
    return match


def test_kendo_teams():
    match = kendo_teams(5, (2, 0), (0, 1), (1, 1), (0, 1), (2, 1))
    assert (match.verdict, match.shown("score", "team_points")) == (("A", "points"), ([2, 2], [5, 4]))
    assert kendo_teams(5, (1, 0), (1, 0), (0, 2), (0, 0), (0, 0)).verdict == ("A", "wins")
    level = kendo_teams(3, (2, 0)).then("forfeit", player=A).bell()
    assert "end_round" not in offered(level)
    assert level.scores(B, "men").verdict == ("B", "representatives")


# Sanda


def tallied(bout, *cards):
    return bout.cards(None, *cards)


def test_a_level_tally_goes_to_fewer_warnings():
    bout = tallied(start("sanda").penalties(A, kind="warning"), (8, 6), (7, 6), (6, 6), (5, 7), (4, 6))
    assert bout.shown("round_winners") == [B]


def test_a_level_tally_then_goes_to_the_lighter_and_the_head_judge():
    def split():
        return start("sanda").then("vote", votes=[A, A, None, B, B])

    assert split().verdict == "indeterminate"
    assert split().then("setup", weights_g=[65_000, 64_900]).shown("round_winners") == [B]
    equal = split().then("setup", weights_g=[65_000, 65_000])
    assert (equal.verdict, "scorecard" in offered(equal)) == (AWAITING, False)
    assert equal.then("round_result").then("round_result").then("round_result", winner=A).verdict == (
        "A",
        "rounds",
    )


def test_live_sanda_scores_keep_the_judges_apart():
    bout = (
        start("sanda", judges=3).scores(A, 2, 2, 2, judges=["1"]).scores(B, "thigh_kick", judges=["2", "3"])
    )
    assert bout.shown("tallies") == [[6, 0], [0, 1], [0, 1]]
    with refused("scorecard"):
        bout.scores(A, 1, judges=["4"])
    with refused("score"):
        bout.scores(A, "takedown", value=1)
    with refused("scorecard"):
        bout.apply("round_result", winner=A)
    assert bout.bell().scores(A, *["takedown"] * 6).shown("score", "winner", "method") == (
        [0, 1],
        A,
        "point_gap",
    )


def test_sanda_exits_counts_and_warnings():
    bout = start("sanda").penalties(A, kind="exit").then("vote", votes=[A] * 5).penalties(A, kind="exit")
    assert bout.shown("round_winners") == [A]
    assert bout.penalties(A, kind="exit").shown("round_winners") == [A, B]
    counted = start("sanda").then("count", player=A).then("count", player=A)
    assert counted.then("count", player=A).verdict == ("B", "three_counts")
    assert start("sanda").then("count", player=A, reached=10).verdict == ("B", "ko")
    assert start("sanda").penalties(A, 9, kind="admonition").penalties(A, 3, kind="warning").verdict == (
        "B",
        "three_warnings",
    )


def test_sanda_cards_that_cannot_be():
    bout = start("sanda").penalties(A, kind="exit")
    with refused("scorecard", saying="every tally"):
        tallied(bout, (3, 1))
    with refused("scorecard", saying="already"):
        tallied(tallied(bout, (3, 2)), (3, 2))
    with refused("scorecard"):
        bout.apply("vote", votes=[A] * 3)
    with refused("scorecard", saying="decided"):
        bout.then("round_result", winner=A).apply("round_result", round=1)
    assert_impossible(with_data(bout, round_winners=[A, A]), "do not fit")


def test_level_round_wins():
    def level(bout):
        return bout.then("round_result", winner=A).then("round_result", winner=B).then("round_result")

    assert level(start("sanda", draws=True)).outcome()["result_kind"] == "draw"
    assert level(start("sanda").penalties(A, kind="admonition")).verdict == ("B", "fewer_admonitions")
    assert level(start("sanda")).then("round_result", winner=B).verdict == ("B", "rounds")


# Sumo


def test_a_deciding_call_is_final_unless_the_judges_confer():
    bout = start("sumo").then("false_start").then("bout", winner=A)
    assert (bout.verdict, bout.shown("false_starts")) == (("A", "bout"), 1)
    with refused("game_over"):
        bout.apply("review", result="rematch")

    bout.amend(1, {"type": "bout", "params": {"winner": A, "conference": True}})
    assert bout.then("review", result="rematch").verdict == "ongoing"
    bout.apply("bout", winner=B, technique="yorikiri")
    assert bout.shown("winner", "technique", "rematches", "score") == (B, "yorikiri", 1, [0, 1])
    assert check(bout.record())["outcome"]["winners"] == ["B"]


def test_a_foul_found_in_conference():
    bout = start("sumo").then("bout", winner=A, conference=True)
    assert (bout.verdict, offered(bout)) == (AWAITING, {"review", "disqualify", "abandon"})
    bout.apply("review", result="reversed", technique="hansoku")
    assert (bout.verdict, bout.shown("reversed")) == (("B", "hansoku"), True)
    with refused("game_over"):
        bout.apply("review", result="reversed")


def test_absence_from_a_rematch():
    bout = start("sumo").then("bout", winner=A, conference=True).then("review", result="rematch")
    assert bout.then("forfeit", player=A).verdict == ("B", "fusen")


def test_a_call_that_decides_nothing_may_be_reviewed_until_the_next_bout():
    match = start("sumo", team_size=3).then("bout", winner=A).then("review", result="reversed")
    assert match.shown("score") == [0, 1]
    with refused("review"):
        match.then("bout", winner=A).then("false_start").apply("review", result="reversed")


def test_all_the_bouts_of_a_sumo_team_are_fought():
    match = start("sumo", team_size=3).then("foul", player=B).then("forfeit", player=B)
    assert match.verdict == "ongoing"
    assert match.then("bout", winner=B).shown("winner", "score") == (A, [2, 1])
    assert_impossible(with_data(match, calls=[{"winner": A, "loser": B}] * 4), "after the result")


def test_a_three_way_play_off():
    match = start("sumo", "ABC", format="three_way")
    with refused("three_way", "MISSING_INFORMATION"):
        match.apply("bout", winner=A)
    with refused("three_way"):
        match.then("bout", winner=A, opponent=B).apply("bout", winner=B)
    match.then("bout", winner=C).then("bout", winner=C, conference=True).then("review", result="rematch")
    assert match.shown("next") == [B, C]
    assert match.then("bout", winner=B).then("bout", winner=B).verdict == ("B", "two_in_a_row")
    with pytest.raises(RuleError, match="individuals"):
        start("sumo", "ABC", format="three_way", team_size=3)


# Armwrestling


def test_warnings_fouls_and_a_losing_position():
    match = (
        start("armwrestling")
        .penalties(A, 2, kind="early_start")
        .penalties(A, kind="elbow")
        .then("score", player=A)
    )
    assert match.penalties(B, losing_position=True).shown("winner", "bouts") == (A, [B, A, A])


def test_the_table_is_cleared_only_by_the_end_of_a_bout():
    match = (
        start("armwrestling").penalties(A, 3, kind="delay").penalties(B, kind="peg").penalties(B).then("slip")
    )
    assert match.shown("warnings", "fouls", "straps", "referees_grip") == ([1, 1], [1, 1], True, True)
    assert match.both("penalty").shown("fouls", "score") == ([1, 1], [0, 0])
    assert match.penalties(B, kind="late").shown("warnings", "fouls", "straps") == ([0, 0], [0, 0], False)


def test_a_pin_while_fouling_does_not_count():
    events = [{"type": "score", "player": A}, {"type": "penalty", "player": A, "kind": "elbow"}]
    assert start("armwrestling").then("exchange", events=events).shown("score", "fouls") == ([0, 0], [1, 0])
    with refused("pin"):
        start("armwrestling").both("score")


def test_a_table_may_allow_a_second_foul():
    match = start("armwrestling", fouls_to_lose=3).penalties(A, 2)
    assert match.shown("fouls", "bouts") == ([2, 0], [])
    assert match.penalties(A).shown("fouls", "bouts") == ([0, 0], [B])


def test_supermatches_and_withdrawals():
    match = start("armwrestling", all_bouts=True).then("bout", winner=A).then("bout", winner=A)
    assert match.then("grip_timeout").verdict == "ongoing"
    assert match.then("forfeit", player=A).shown("winner", "score") == (A, [2, 1])
    retired = start("armwrestling", best_of=5).then("bout", winner=A).then("forfeit", player=A)
    assert (retired.verdict, retired.shown("score")) == (("B", "retirement"), [1, 3])
    assert_impossible(with_data(start("armwrestling"), winners=[A] * 3), "after the match")
