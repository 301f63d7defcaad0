"""Table tennis, badminton, squash, crossminton, roundnet and pelota."""

import csv
from itertools import groupby

import pytest

from ruleatlas import RuleError
from tests.sports.net.sheets import (
    A,
    B,
    before_each,
    cards,
    changes_of_ends,
    finals,
    pairs,
    play,
    servers,
    shown,
    start,
    verdict,
)
from tests.support import assert_impossible, offered, refused, shared_records, with_data


@pytest.mark.parametrize(
    ("game", "options", "possible", "impossible"),
    [
        ("table_tennis", {}, [(11, 9), (12, 10), (30, 28)], [(11, 10), (12, 9), (10, 8)]),
        ("table_tennis", {"points": 21}, [(21, 19)], [(11, 9)]),
        ("badminton", {}, [(21, 19), (30, 28), (30, 29)], [(31, 29), (23, 20), (21, 20)]),
        ("badminton", {"points": 15}, [(15, 13), (21, 20)], [(22, 20)]),
        ("squash", {"scoring": "hand_out_9"}, [(9, 8), (10, 9), (10, 8)], [(10, 7), (11, 9), (11, 10)]),
        ("squash", {"scoring": "rally_15"}, [(15, 13)], [(15, 14)]),
        ("crossminton", {}, [(16, 14), (17, 15)], [(16, 15)]),
        ("roundnet", {"cap": 25}, [(25, 24)], [(26, 24)]),
        ("pelota", {}, [(10, 9)], [(11, 9), (11, 10)]),
        ("pelota", {"format": "single_22"}, [(22, 21)], [(10, 9)]),
        ("racquetball", {}, [(15, 14), (15, -1)], [(16, 14), (16, 15)]),
        ("fistball", {}, [(15, 14), (11, 9)], [(16, 14), (11, 10)]),
        ("sepak_takraw", {}, [(25, 24), (22, 20)], [(21, 20), (26, 24)]),
        ("sepak_takraw", {"edition": 2024}, [(15, 13), (17, 16), (17, 14)], [(16, 14), (15, 14)]),
        ("volleyball", {}, [(25, 23), (40, 38)], [(25, 24), (26, 23)]),
    ],
)
def test_final_scores(game, options, possible, impossible):
    unit = "game" if "game" in offered(start(game, **options)) else "set"
    for score in possible:
        assert shown(finals(start(game, **options), unit, score), "score") == [1, 0]
    for score in impossible:
        with refused(unit):
            finals(start(game, **options), unit, score)


def test_a_game_that_has_begun_is_not_given_whole():
    with refused("game"):
        finals(play(start("badminton"), "A"), "game", (21, 0))


def test_an_abandoned_match_waits_to_be_resumed_or_decided():
    match = play(start("badminton"), "AAB")
    match.apply("abandon")
    assert offered(match) == {"resume", "official_result", "forfeit"}
    match.apply("resume")
    assert shown(play(match, "A"), "points") == [3, 1]
    match.apply("abandon")
    match.apply("official_result", winner=B)
    assert verdict(match) == (["B"], "technical")


def test_impossible_sheets():
    match = start("badminton")
    assert_impossible(with_data(match, points=[21, 3]), "in progress")
    assert_impossible(with_data(match, finished=[[21, 0]] * 3), "after the match")
    assert_impossible(with_data(match, finished=[[21, 0]] * 2, points=[1, 0]), "after the match")
    assert_impossible(with_data(start("squash"), chosen=9), "before 8-8")


# Table tennis


def test_table_tennis_service_at_deuce_and_in_the_next_game():
    match = play(start("table_tennis"), "AB" * 8 + "A")
    assert servers(match, "BABAA") == "ABBAB"
    assert shown(match, "scoreline", "server", "change_ends") == ("12-10", B, True)


def test_table_tennis_to_21_has_five_serves_each():
    assert servers(start("table_tennis", points=21), "A" * 11) == "AAAAABBBBBA"


def test_table_tennis_doubles_order_and_change_of_receiver():
    match = pairs("table_tennis", doubles=True, best_of=1)
    assert before_each(match, "ABABABAB", "serving_member")[::2] == ["A1", "B1", "A2", "B2"]
    assert shown(match, "serving_member", "receiving_member") == ("A1", "B1")
    assert shown(play(match, "A"), "serving_member", "receiving_member", "change_ends") == ("A1", "B2", True)


def test_table_tennis_receiver_follows_from_the_game_before():
    match = finals(pairs("table_tennis", doubles=True), "game", (11, 0))
    with refused("lineup"):
        match.apply("lineup", side=A, members=["A2", "A1"])
    match.apply("lineup", side=B, members=["B2", "B1"])
    assert shown(match, "serving_member", "receiving_member") == ("B2", "A2")


@pytest.mark.parametrize(("in_rally", "order"), [(True, "ABA"), (False, "BAB")])
def test_expedite_alternates_service_for_the_rest_of_the_match(in_rally, order):
    match = play(start("table_tennis"), "A")
    match.apply("expedite", in_rally=in_rally)
    assert servers(match, "AAA") == order
    assert servers(play(match, "A" * 7), "AAA") == "BAB"
    assert "expedite" not in offered(match)


def test_expedite_is_too_late_after_18_points():
    with refused("expedite"):
        play(start("table_tennis"), "AB" * 9).apply("expedite")


def test_table_tennis_penalty_point_carries_into_the_next_game():
    match = cards(play(start("table_tennis"), "A" * 9), B, "warning", "point", "two_points")
    assert shown(match, "scoreline") == "11-0 1-0"


def test_table_tennis_has_one_timeout_in_the_match():
    match = start("table_tennis")
    match.apply("timeout", side=A)
    with refused("timeout"):
        finals(match, "game", (11, 0)).apply("timeout", side=A)


# Badminton


def test_badminton_doubles_courts():
    match = pairs("badminton", doubles=True)
    seen = [shown(play(match, winner), "serving_member", "court", "receiving_member") for winner in "ABA"]
    assert seen == [("A1", "left", "B2"), ("B2", "left", "A1"), ("A2", "right", "B1")]
    match.apply("set_server", side=A, member="A1")
    assert shown(match, "serving_member", "court") == ("A1", "right")


def test_badminton_interval_comes_once_and_the_winner_opens():
    match = play(start("badminton"), "B" * 11)
    assert shown(match, "interval_ms", "change_ends") == (60_000, False)
    assert shown(play(match, "A" * 11), "interval_ms") is None
    assert shown(play(match, "B" * 10), "interval_ms", "server") == (120_000, B)
    assert changes_of_ends(finals(match, "game", (21, 0)), "A" * 12) == [11]


def test_badminton_cards():
    match = cards(start("badminton"), A, "yellow", "red")
    assert shown(match, "points", "server") == ([0, 1], B)
    assert verdict(cards(match, A, "black")) == (["B"], "disqualification")


def test_real_badminton_matches():
    with shared_records("results", "S031-badminton", "games.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 35
    for _, games in groupby(rows, lambda row: row["match"]):
        match = start("badminton", server=None)
        for row in games:
            first, *rest = row["rally_winners"]
            match.apply("rally", winner="AB".index(first), server="AB".index(row["first_server"]))
            play(match, "".join(rest))
            assert shown(match, "periods")[-1] == [int(row["score_A"]), int(row["score_B"])]
        assert verdict(match) == (["A"], "win")


# Squash


def test_squash_boxes():
    match = start("squash")
    assert shown(match, "box") is None
    match.apply("rally", winner=A, box="right")
    match.apply("let", box="left")
    with refused("box"):
        match.apply("rally", winner=A, box="right")
    assert "rally" in offered(match)
    assert shown(cards(match, B, "stroke"), "box", "points") == ("left", [2, 0])
    match.apply("rally", winner=B, reason="stroke")
    assert shown(match, "box", "server") == (None, B)
    match.apply("let", box="left")
    match.apply("set_server", side=A)
    assert shown(match, "box") is None


@pytest.mark.parametrize(("target", "rallies", "final"), [(9, "B", "8-9"), (10, "BAAA", "10-9")])
def test_squash_hand_out_and_the_choice_at_eight_all(target, rallies, final):
    match = play(start("squash", scoring="hand_out_9"), "A" * 8 + "B" * 9)
    with refused("eight_all", "MISSING_INFORMATION"):
        play(match, "A")
    match.apply("choose", points=target)
    assert shown(play(match, rallies), "scoreline", "score")[0] == final


def test_squash_conduct_and_conceded_games():
    match = cards(play(start("squash"), "AAAB"), A, "game", offence="dissent")
    with refused("conduct"):
        cards(match, A, "stroke", offence="dissent")
    cards(match, A, "warning", offence="delay").apply("concede_game", side=A)
    assert shown(match, "scoreline", "server") == ("3-11 0-11", B)


# Crossminton, roundnet and pelota


def test_crossminton_service():
    match = start("crossminton")
    assert servers(match, "AB" * 15)[:7] == "AAABBBA"
    assert servers(match, "AA") == "AB"
    assert shown(match, "scoreline", "server") == ("17-15", B)


def test_crossminton_ends_and_back_players():
    match = finals(pairs("crossminton", doubles=True, best_of=3), "set", (16, 0), (0, 16))
    assert changes_of_ends(match, "AB" * 3) == [6]
    assert shown(match, "back_players") == ["A2", "B1"]


def test_roundnet_serving_orders():
    assert before_each(pairs("roundnet"), "AABAA", "serving_member") == ["A1", "A1", "A1", "B1", "A2"]
    equal = pairs("roundnet", serving="equal")
    assert before_each(equal, "AAAAA", "serving_member") == ["A1", "B1", "B1", "A2", "A2"]


def test_roundnet_let_keeps_the_first_fault():
    match = start("roundnet")
    match.apply("fault")
    match.apply("let", scope="service")
    match.apply("fault")
    for _ in range(4):
        match.apply("timeout", side=A)
    assert shown(match, "points", "server", "timeouts_taken") == ([0, 1], B, [4, 0])


def test_roundnet_decider_has_a_new_toss_and_a_cap_is_above_the_target():
    assert shown(finals(start("roundnet", best_of=3), "game", (21, 0), (0, 21)), "server") is None
    with pytest.raises(RuleError, match="cap"):
        start("roundnet", cap=21)


def test_pelota_only_a_long_serve_is_repeated():
    match = start("pelota")
    with refused("fault", "MISSING_INFORMATION"):
        match.apply("fault")
    match.apply("fault", kind="long")
    match.apply("fault", kind="long")
    assert shown(match, "points", "server") == ([0, 1], B)
    match.apply("fault", kind="short")
    assert shown(match, "points", "server") == ([1, 1], A)


def test_pelota_is_not_decided_by_total_points():
    match = finals(start("pelota"), "game", (10, 9))
    match.apply("timeout", side=A)
    assert shown(match, "server") == B
    assert shown(finals(match, "game", (2, 10)), "server") is None
    assert verdict(finals(match, "game", (5, 4))) == (["A"], "win")
