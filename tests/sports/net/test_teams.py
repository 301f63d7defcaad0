"""Volleyball, fistball, sepak takraw and tamburello."""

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
    games,
    play,
    servers,
    shown,
    start,
    verdict,
)
from tests.support import offered, refused, shared_records


def named(game, on, bench="", extra=None, **options):
    """Both sides wear the same numbers."""
    match = start(game, **options)
    for side in (A, B):
        match.apply("lineup", side=side, members=list(on), bench=list(bench), **(extra or {}))
    return match


def change(match, *changes, side=A, action="substitute", **details):
    """Each change is the shirt that leaves and the one that comes on."""
    for member_out, member_in in changes:
        match.apply(action, side=side, member_out=member_out, member_in=member_in, **details)
    return match


def full(bench="789", **options):
    return named("volleyball", "123456", bench, {"liberos": ["L", "M"]}, roster="full", **options)


# Volleyball


def test_the_receivers_rotate_before_their_first_serve():
    match = named("volleyball", "123456")
    assert before_each(match, "BBABA", "serving_member") == ["1", "2", "2", "2", "3"]
    with refused("service_order"):
        match.apply("rally", winner=A, member="1")
    match.apply("set_server", side=A, member="5")
    assert shown(match, "positions")[A] == list("561234")


def test_first_service_alternates_until_the_toss_of_the_fifth_set():
    match = finals(start("volleyball"), "set", (25, 0), (25, 0), (0, 25))
    assert shown(match, "server") == B
    assert shown(finals(match, "set", (0, 25)), "server") is None
    assert changes_of_ends(match, "B" * 15) == [8]
    assert verdict(match) == (["B"], "win")


def test_an_incomplete_side_keeps_its_points():
    match = play(start("volleyball"), "A" * 20 + "B" * 24)
    assert shown(cards(match, B, "expulsion"), "scoreline") == "26-24"
    cards(play(match, "BB"), B, "disqualification", member="4")
    assert (verdict(match), shown(match, "scoreline")) == ((["A"], "forfeit"), "26-24 25-2 25-0")


def test_a_no_show_loses_every_set_to_nil():
    match = start("volleyball")
    match.apply("forfeit", side=A, reason="walkover")
    assert shown(match, "score", "scoreline") == ([0, 3], "0-25 0-25 0-25")


def test_delays_and_improper_requests():
    match = cards(named("volleyball", "123456"), A, "improper_request", "improper_request")
    assert shown(match, "points") == [0, 0]
    assert shown(cards(match, A, "delay"), "points", "serving_member") == ([0, 1], "2")
    assert shown(cards(start("volleyball"), A, "delay", "delay", "improper_request"), "points") == [0, 1]


def test_misconduct_is_counted_for_each_person():
    match = cards(cards(full(), A, "yellow", "red", member="1"), A, "red", member="L")
    assert shown(match, "points") == [0, 2]
    for kind, details in ("yellow", {}), ("red", {"member": "1"}), ("red", {"offence": "offensive"}):
        with refused("conduct"):
            cards(match, A, kind, **details)
    assert shown(cards(match, A, "expulsion", official="coach"), "strength") == [6, 6]


@pytest.mark.parametrize(("rallies", "scoreline"), [("AAAB", "1-2"), ("AB" * 25, "23-25")])
def test_a_rotation_fault_cancels_points(rallies, scoreline):
    match = play(start("volleyball"), rallies)
    with refused("rotation_fault"):
        match.apply("rotation_fault", side=A, points=30)
    match.apply("rotation_fault", side=A, points=2)
    assert shown(match, "scoreline") == scoreline


def test_substitutes_are_tied_to_their_starters():
    assert "substitute" not in offered(start("volleyball"))
    match = change(full(), "17", "28")
    for illegal in "31", "79", "72":
        with refused("substitutions"):
            change(match, illegal)
    change(match, "71")
    for illegal in "19", "37":
        with refused("substitutions"):
            change(match, illegal)
    change(match, "82", "39", "93")
    with refused("substitutions", saying="all 6"):
        match.apply("substitute", side=A)


def test_the_starting_lineup_returns_for_the_next_set():
    match = play(change(full(), "17"), "A" * 25)
    assert shown(match, "positions")[A] == list("123456")
    assert shown(match, "substitutions") == [0, 0]


def test_an_exceptional_substitution_ends_the_injured_players_match():
    match = change(full(), "17")
    with refused("substitutions", saying="legal"):
        change(match, "78", reason="injury")
    change(change(match, "71"), "18", reason="injury")
    with refused("eligibility"):
        change(play(match, "A" * 25), "21")


def test_an_expelled_player_must_be_replaced_and_returns_next_set():
    match = cards(full(), A, "expulsion", member="3")
    with refused("substitutions", "MISSING_INFORMATION"):
        play(match, "A")
    with refused("eligibility"):
        change(change(match, "37"), "73")
    assert shown(play(match, "A" * 25), "positions")[A] == list("123456")
    assert shown(cards(full(bench=""), A, "expulsion", member="3"), "scoreline") == "0-25"


def test_disqualified_players_are_out_of_the_match():
    match = full(bench="7")
    for member in "L7":
        cards(match, A, "disqualification", member=member)
    assert verdict(cards(match, A, "disqualification", member="1")) == (["B"], "forfeit")


def test_liberos():
    match = full()
    for illegal in "3L", "1L", "67":
        with refused("libero"):
            change(match, illegal, action="libero_change")
    with refused("libero"):
        change(match, "6L")
    change(match, "5L", action="libero_change")
    with refused("libero", saying="a rally"):
        change(match, "LM", action="libero_change")
    with refused("libero", saying="came on for"):
        change(play(match, "B"), "L7", action="libero_change")
    assert shown(change(match, "LM", action="libero_change"), "positions")[A] == list("1234M6")
    assert shown(play(match, "A"), "positions")[A] == list("234561")


def test_the_size_of_a_volleyball_team():
    with refused("lineup"):
        named("volleyball", "12345")
    with refused("lineup"):
        full(bench="789abcd")
    with pytest.raises(RuleError, match="no bench"):
        start("volleyball", format="beach", roster="full")


def test_beach_volleyball():
    match = named("volleyball", "12", format="beach")
    assert before_each(match, "BABA", "serving_member") == ["1", "1", "2", "2"]
    assert changes_of_ends(match, "A" * 10) == [3, 10]
    match.apply("timeout", side=A)
    with refused("timeout"):
        match.apply("timeout", side=A)
    assert verdict(finals(play(match, "A" * 9), "set", (21, 19))) == (["A"], "win")


def test_real_volleyball_match():
    folder = shared_records("results", "S013-volleyball")
    rallies = csv.DictReader((folder / "rallies.csv").read_text(encoding="utf-8").splitlines())
    official = csv.DictReader((folder / "sets.csv").read_text(encoding="utf-8").splitlines())
    sides = ["home", "away"]
    match = start("volleyball", server=B, roster="full", substitutions=12)

    for _, rows in groupby(rallies, lambda row: row["set"]):
        for number, row in enumerate(rows):
            courts = [row[f"{side}_court"].split() for side in sides]
            for side, court in enumerate(courts):
                if number == 0:
                    match.apply("lineup", side=side, members=court)
                moved = [
                    pair
                    for pair in zip(shown(match, "positions")[side], court, strict=True)
                    if pair[0] != pair[1]
                ]
                change(match, *moved, side=side)
            serve = {"server": sides.index(row["serving"]), "member": row["server"]} if row["server"] else {}
            match.apply("rally", winner=sides.index(row["winner"]), **serve)
            assert shown(match, "periods")[-1] == [int(row["home_score"]), int(row["away_score"])]

    assert shown(match, "periods") == [[int(row["home"]), int(row["away"])] for row in official]
    assert verdict(match) == (["A"], "win")


# Fistball


def test_the_loser_serves_except_at_the_change_on_six():
    assert servers(start("fistball"), "AABB") == "ABBA"
    match = finals(start("fistball"), "set", (11, 0), (11, 0), (0, 11), (0, 11))
    match.apply("toss", side=B)
    assert changes_of_ends(match, "BB" + "A" * 6) == [8]
    assert shown(match, "server") == A


def test_a_suspension_lasts_ten_points_across_sets():
    match = cards(play(named("fistball", "12345", "6"), "A" * 5), B, "suspension", member="1")
    with refused("eligibility"):
        change(match, "16", side=B)
    with refused("eligibility"):
        match.apply("rally", winner=A, member="1")
    assert shown(play(match, "A" * 9), "strength") == [5, 4]
    assert shown(play(match, "A"), "strength") == [5, 5]


def test_fistball_cards():
    match = cards(named("fistball", "12345", "67"), A, "delay", "delay", "illegal_substitution")
    assert shown(match, "points") == [0, 2]
    with refused("conduct"):
        cards(match, A, "caution", "caution", member="1")
    assert shown(cards(match, A, "expulsion", member="6"), "strength") == [5, 5]
    cards(cards(match, A, "expulsion", member="1"), A, "suspension", member="2")
    assert match.outcome()["status"] == "awaiting_adjudication"
    with refused("abandonment"):
        match.apply("resume")


def test_fistball_substitution_at_own_service():
    match = change(named("fistball", "12345", "6", substitution="own_service"), "16")
    with refused("substitutions"):
        change(match, "16", side=B)


# Sepak takraw


def test_takraw_service_blocks_and_deuce():
    order = servers(start("sepak_takraw"), "AB" * 22)
    assert (order[:7], order[39:43]) == ("AAABBBA", "BBAB")
    assert servers(start("sepak_takraw", edition=2024), "AAAA") == "ABAB"


def test_takraw_tosses_and_ends():
    match = finals(start("sepak_takraw"), "set", (21, 0), (0, 21))
    match.apply("toss", side=B)
    assert shown(match, "server") == B
    assert changes_of_ends(match, "A" * 12) == [11]


def test_the_tekong_serves_and_doubles_partners_take_turns():
    match = named("sepak_takraw", "123")
    match.apply("tekong", side=A, member="3")
    assert shown(match, "serving_member") == "3"
    doubles = named("sepak_takraw", "12", event="doubles")
    assert before_each(doubles, "A" * 12, "serving_member")[::3] == ["1", "1", "2", "2"]


def test_a_change_before_a_set_counts_in_it():
    match = finals(named("sepak_takraw", "123", "45"), "set", (21, 0))
    match.apply("lineup", side=A, members=list("124"))
    with refused("substitutions"):
        change(match, "43", "34")


def test_a_dismissed_takraw_player_is_replaced_or_the_set_is_lost():
    match = cards(named("sepak_takraw", "123", "45"), A, "yellow", "yellow", member="1")
    assert "rally" not in offered(match)
    assert shown(change(match, "14", "25"), "serving_member") == "4"
    match.apply("withdraw", side=A, member="3")
    assert shown(match, "scoreline") == "0-21"
    assert shown(cards(change(match, "32"), A, "delay", "delay"), "points") == [0, 1]
    assert verdict(cards(match, A, "red", member="2")) == (["B"], "win")


# Tamburello


def test_tamburello_games_and_ends():
    match = play(start("tamburello"), "AAABBB")
    assert shown(match, "call", "deciding_point") == ("45-45", True)
    assert shown(games(play(match, "A"), "B" * 11), "server", "change_ends", "ends_swapped") == (
        A,
        True,
        False,
    )


@pytest.mark.parametrize(("lost", "points"), [(10, [3, 0]), (11, [2, 1]), (12, [2, 1])])
def test_table_points(lost, points):
    match = games(start("tamburello"), "B" * lost + "A" * 13)
    assert shown(match, "score", "table_points") == ([13, lost], points)
    assert [entry["score"] for entry in match.outcome()["placements"]] == points


def test_the_last_game_has_a_toss_and_alternate_serves():
    match = games(start("tamburello"), "AB" * 12)
    match.apply("toss", side=B)
    assert servers(match, "AAAA") == "BABA"
    assert verdict(match) == (["A"], "win")


def test_one_player_serves_a_whole_game():
    match = named("tamburello", "123", "4")
    match.apply("rally", winner=A, member="2")
    with refused("service_order"):
        match.apply("rally", winner=A, member="1")
    with refused("substitutions"):
        change(match, "24")
    change(match, "24", reason="injury").apply("rally", winner=A, member="1")
    assert shown(cards(match, A, "exclusion", member="1"), "serving_member") is None


def test_an_incomplete_tamburello_side_loses_without_table_points():
    match = cards(named("tamburello", "123"), A, "exclusion", member="1")
    match.apply("timeout", side=A)
    match.apply("withdraw", side=A, member="2")
    assert verdict(match) == (["B"], "forfeit")
    assert not any("score" in entry for entry in match.outcome()["placements"])
