import csv
import re
from itertools import pairwise

import pytest

from tests.sports.measured.cards import column, event, winners
from tests.support import assert_impossible, refused, shared_records, with_data

HOLDS = {"-": "none", "z": "zone", "T": "top"}


def climb(match, player, *boulders):
    for number, attempts in enumerate(boulders, 1):
        for hold in attempts:
            match.apply("attempt", player=player, boulder=number, hold=HOLDS[hold])
    return match


@pytest.mark.parametrize(
    ("scoring", "marks", "winner"),
    [("points", ["24.7", "29.5"], "B"), ("tops_zones", ["1T1z 4 4", "0T3z 0 8"], "A")],
)
def test_one_top_against_three_zones(scoring, marks, winner):
    match = event("bouldering", scoring=scoring, advance=0)
    climb(match, 0, "---T", "-----")
    climb(match, 1, "z--", "-z", "----z")
    assert column(match, "mark") == marks
    match.apply("close_round")
    assert winners(match) == [winner]


def test_failures_after_a_zone_cost_only_if_a_top_follows():
    match = climb(climb(event("bouldering"), 0, "z--T"), 1, "z-z-")
    assert (column(match, "mark"), column(match, "boulders")) == (["24.7", "10.0"], [["T4 z1"], ["z1"]])


def test_what_closes_a_boulder():
    match = climb(event("bouldering", "A", boulders=3, max_attempts=2), 0, "T", "--")
    for boulder in (1, 2):
        with refused("boulders"):
            match.apply("attempt", player=0, boulder=boulder, hold="top")
    match.apply("time_up", player=0)
    with refused("boulders"):
        match.apply("attempt", player=0, hold="top")
    with refused("boulders"):
        match.apply("close_round")
    assert winners(match) == []


def test_an_illegal_start_counts_and_a_technical_incident_does_not():
    match = event("bouldering", "A")
    with refused("attempt"):
        match.apply("rerun", player=0)
    with refused("attempt"):
        match.apply("attempt", player=0, hold="top", reason="illegal_start")
    match.apply("attempt", player=0, hold="none", reason="illegal_start")
    climb(match, 0, "z").apply("rerun", player=0)
    assert column(climb(match, 0, "T"), "boulders") == [["T2 z2"]]


def test_two_groups_are_ranked_apart_and_merged_by_place():
    match = event("bouldering", "ABCD", advance=2)
    for seat, (group, tenths) in enumerate([(1, 1200), (1, 1100), (2, 300), (2, 200)]):
        match.apply("start_list", player=seat, group=group)
        match.apply("sheet", player=seat, points_tenths=tenths)
    assert (column(match, "place"), column(match, "qualified")) == ([1, 3, 1, 3], ["Q", None, "Q", None])


def test_equal_sums_share_or_count_back():
    shared, later = event("bouldering", advance=1), event("bouldering", advance=1, tie_break="previous_round")
    for match in (shared, later):
        match.apply("sheet", player=0, top_on=[1, 0], zone_on=[0, 2])
        match.apply("sheet", player=1, top_on=[0, 2], zone_on=[1, 1])
    assert column(shared, "qualified") == ["Q", "Q"]
    assert later.outcome()["status"] == "indeterminate"

    later.apply("start_list", player=0, previous_place=7)
    later.apply("start_list", player=1, previous_place=3)
    assert column(later, "qualified") == [None, "Q"]


def test_a_second_yellow_card_disqualifies():
    match = climb(event("bouldering"), 0, "T")
    for _ in range(2):
        match.apply("card", player=0, kind="yellow")
    assert column(match, "status")[0] == "dsq"


@pytest.mark.parametrize(
    ("params", "law"),
    [
        ({"top_on": [2], "zone_on": [3]}, "attempt"),
        ({"top_on": [1] * 6}, "boulders"),
        ({"top_on": [11]}, "boulders"),
        ({"top_on": [1], "tops": 2}, "sheet"),
        ({"tops": 2, "zones": 1, "top_attempts": 2, "zone_attempts": 1}, "attempt"),
        ({"tops": 1, "zones": 1, "top_attempts": 2, "zone_attempts": 3}, "attempt"),
    ],
)
def test_a_faulty_scorecard(params, law):
    with refused(law):
        event("bouldering", scoring="tops_zones", max_attempts=10).apply("sheet", player=0, **params)


def test_totals_do_not_give_points():
    with refused("points", "MISSING_INFORMATION"):
        event("bouldering").apply("sheet", player=0, tops=1, zones=2, top_attempts=1, zone_attempts=3)
    assert_impossible(with_data(event("bouldering", "A"), climbers=[{"boulders": [{"zone": 1}]}]), "not made")


def round_places(climbers, name, previous):
    tie_break = "previous_round" if previous else "shared"
    match = event(
        "bouldering", [each["athlete"] for each in climbers], scoring="tops_zones", tie_break=tie_break
    )
    for seat, each in enumerate(climbers):
        tops, zones, top_attempts, zone_attempts = map(int, re.findall(r"\d+", each[name]))
        match.apply("start_list", player=seat, previous_place=previous.get(each["athlete"]))
        match.apply(
            "sheet",
            player=seat,
            tops=tops,
            zones=zones,
            top_attempts=top_attempts,
            zone_attempts=zone_attempts,
        )
    return dict(zip(match.players, column(match, "place"), strict=True))


def test_the_ranks_of_real_events():
    with shared_records("results", "S136-bouldering", "rounds.csv").open(encoding="utf-8") as file:
        table = list(csv.DictReader(file))

    # Two events share a name, so each is told by its winner.
    firsts = [index for index, each in enumerate(table) if each["rank"] == "1"]
    for first, following in pairwise([*firsts, None]):
        climbers, ranks = table[first:following], {}
        one_group = climbers[0]["one_group"] == "1"
        for name in ("qualification", "semi_final", "final")[not one_group :]:
            ranks |= round_places([each for each in climbers if each[name]], name, ranks)

        for each in climbers:
            unbroken_tie = not one_group and list(ranks.values()).count(ranks[each["athlete"]]) > 1
            assert unbroken_tie or ranks[each["athlete"]] == int(each["rank"]), each
