"""Bodybuilding, DanceSport and breaking."""

import pytest

from tests.sports.judged.judging import NEEDS, column, event, working
from tests.support import assert_impossible, refused, with_data


def sheets(match, orders):
    for judge, order in enumerate(orders.split(), start=1):
        match.apply("ranking", judge=judge, order=["ABCDEF".index(name) for name in order])
    return match


def marks(match, *couples):
    for seat, places in enumerate(couples):
        match.apply("marks", player=seat, places=[int(place) for place in places])
    return match


def test_relative_placement():
    orders = "ABC ABC ABC BCA BCA"
    match = sheets(event("bodybuilding", "ABC", advance=2), orders)
    assert (column(match, "mark"), column(match, "place")) == (["5", "5", "8"], [1, 2, 3])
    assert (working(match)["dropped"], column(match, "qualified")) == (["1", "3"], ["Q", "Q", None])
    assert column(sheets(event("bodybuilding", "ABC", tie_break="shared"), orders), "place") == [1, 1, 3]


def test_a_circle_is_shared_and_larger_panels_drop_their_own_number():
    assert column(sheets(event("bodybuilding", "ABC", judges=9), "ABC BCA CAB " * 3), "place") == [1, 1, 1]
    assert column(sheets(event("bodybuilding", judges=7), "AB " * 5 + "BA BA"), "mark") == ["6", "9"]
    assert column(sheets(event("bodybuilding", judges=9), "AB " * 7 + "BA BA"), "mark") == ["5", "10"]


def test_two_rounds():
    routine = sheets(sheets(event("bodybuilding", rounds="with_routine"), "AB AB AB BA BA"), "BA " * 5)
    assert column(routine, "mark") == ["14", "13"]
    equal = sheets(sheets(event("bodybuilding", rounds="two_equal"), "AB " * 5), "BA " * 5)
    assert (column(equal, "place"), column(equal, "separated_by")) == ([2, 1], ["final"] * 2)


def test_the_sheets_close_up():
    match = sheets(event("bodybuilding", "ABC"), "ABC ABC BAC ACB")
    assert match.summary()["missing"] == [{"attempt": 1, "judges": [5]}]
    match.apply("withdraw", player=0)
    match.apply("ranking", judge=5, order=[2, 1])
    assert (column(match, "mark"), column(match, "status")) == ([None, "4", "5"], ["dnf", None, None])


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("ranking", {"judge": 2, "order": [0, 1, 1]}),
        ("ranking", {"judge": 2, "order": [0, 1]}),
        ("ranking", {"judge": 1, "order": [0, 1, 2]}),
        ("ranking", {"judge": 2, "order": [1, 0, 2]}),
        ("ranking", {"judge": 6, "order": [0, 1, 2]}),
        ("marks", {"player": 0, "places": [1] * 5}),
        ("marks", {"player": 2, "places": [3] * 4}),
        ("marks", {"player": 2, "places": [3, 3, 3, 3, 2]}),
        ("marks", {"player": 2, "places": [2, 3, 3, 3, 3]}),
    ],
)
def test_sheets_that_are_refused(action, params):
    match = sheets(marks(event("bodybuilding", "ABC"), "11111", "22222"), "ABC")
    with refused("ballot"):
        match.apply(action, **params)


def test_impossible_ballots():
    match = event("dancesport")
    assert_impossible(with_data(match, ballots=[]), "one sheet")
    assert_impossible(with_data(match, ballots=[[[1, 1]] * 5]), "repeats")
    assert_impossible(with_data(match, recalls=[[[]]]), "recall sheet")
    assert_impossible(
        with_data(event("dancesport", recall=1), recalls=[[[0, 1], [], [], [], []]]), "wrong number"
    )


def test_a_majority_beats_most_firsts():
    match = marks(event("dancesport", "ABCD"), "11333", "22224", "33141", "44412")
    assert column(match, "place") == [2, 1, 3, 4]
    assert [(working(match, seat)["column"], working(match, seat)["count"]) for seat in range(3)] == [
        (3, 5),
        (2, 4),
        (3, 4),
    ]


def test_equal_majorities_go_by_their_sum_and_then_the_next_column():
    by_sum = marks(event("dancesport", "ABC", judges=5), "11233", "22321", "33112")
    assert column(by_sum, "place") == [2, 1, 2]
    assert column(by_sum, "mark") == ["2.5", "1.0", "2.5"]
    assert column(marks(event("dancesport", "ABCD", judges=3), "124", "213", "332", "441"), "place") == [
        2,
        1,
        3,
        4,
    ]
    assert column(sheets(event("dancesport", "ABCD"), "ABCD ACBD CABD DBAC DBCA"), "place")[:2] == [1, 2]


def dances(players, *orders, judges=3):
    match = event("dancesport", players, dances=len(orders), judges=judges)
    for order in orders:
        sheets(match, order if " " in order else f"{order} " * judges)
    return match


def test_rules_10_and_11():
    more_firsts = dances("ABC", "ABC", "ABC", "BCA")
    assert (column(more_firsts, "place"), column(more_firsts, "separated_by")) == (
        [1, 2, 3],
        ["rule 10", "rule 10", None],
    )
    pooled = dances("AB", "AB AB BA", "BA")
    assert (column(pooled, "place"), column(pooled, "separated_by")) == ([2, 1], ["rule 11"] * 2)
    assert column(dances("AB", "AB", "BA"), "place") == [1, 1]


def test_rule_11_places_both_of_two_couples():
    # All have 4, and rule 10 leaves A and C level for first. C follows A, though B has more dances in the top two.
    assert column(dances("ABC", "ABC", "CBA CBA ABC"), "place") == [1, 3, 2]


def test_of_three_level_couples_the_rest_return_to_rule_10():
    # All have 6 and a first. A has a majority of firsts. B and C are level again for second, where B has more.
    match = dances("ABCD", "ABCD", "BCAD BCAD ABCD", "CABD CABD ABCD")
    assert (column(match, "place"), column(match, "separated_by")) == ([1, 2, 3, 4], ["rule 11"] * 3 + [None])


def test_a_callback_round():
    match = event("dancesport", "ABCD", recall=2, judges=3)
    match.apply("recall", judge=1, players=[0, 1])
    for judge, players in ((1, [0, 1]), (2, [0]), (2, [0, 0])):
        with refused("recall"):
            match.apply("recall", judge=judge, players=players)
    match.apply("recall", judge=2, players=[0, 2])
    match.apply("recall", judge=3, players=[0, 3])
    assert (column(match, "qualified"), match.outcome()["winners"]) == (["Q"] * 4, [])
    match.amend(
        2,
        {"type": "cut", "params": {"couples": 1}},
        {"type": "recall", "params": {"judge": 3, "players": [0, 3]}},
    )
    assert column(match, "qualified") == ["Q", None, None, None]


def battle(*votes, match=None, pairing=None, **options):
    match = match or event("breaking", **options)
    for count in votes:
        match.apply("vote", tally=[count, 9 - count], pairing=pairing)
    return match


def test_rounds_win_a_battle_and_not_votes():
    match = battle(5, 0, 5)
    assert (match.outcome()["winners"], match.summary()["scoreline"], match.summary()["votes"]) == (
        ["A"],
        "2-1",
        [10, 17],
    )
    assert battle(5, 0, rounds=2).outcome()["result_kind"] == "draw"
    assert battle(5, 5).is_over
    assert not battle(5, 5, all_rounds=True).is_over
    assert battle(5, 5, 5, all_rounds=True).summary()["score"] == [3, 0]


@pytest.mark.parametrize(
    ("params", "law", "code"),
    [
        ({"tally": [5, 3]}, "vote", "ILLEGAL_ACTION"),
        ({"votes": [0] * 9, "tally": [5, 4]}, "vote", "ILLEGAL_ACTION"),
        ({"tally": [5, 4], "attempt": 1}, "vote", "ILLEGAL_ACTION"),
        ({"tally": [5, 4]}, "battle", "ILLEGAL_ACTION"),
        ({}, "vote", NEEDS),
    ],
)
def test_votes_that_are_refused(params, law, code):
    match = battle(5)
    match.apply("vote", votes=[1] * 9, attempt=3, first=1)
    with refused(law, code):
        match.apply("vote", **params)


@pytest.mark.parametrize(
    ("action", "kind"), [("forfeit", "forfeit"), ("withdraw", "forfeit"), ("disqualify", "disqualification")]
)
def test_losing_without_dancing_on(action, kind):
    match = battle(9)
    match.apply(action, player=0)
    assert (match.outcome()["winners"], match.outcome()["result_kind"], column(match, "place")[1]) == (
        ["B"],
        kind,
        1,
    )


def test_a_round_robin():
    match = event("breaking", "ABC", format="round_robin")
    with refused("round_robin", NEEDS):
        battle(5, match=match)
    with refused("round_robin"):
        battle(5, match=match, pairing=[1, 1])
    with refused("vote"):
        match.apply("vote", votes=[2] * 9, pairing=[0, 1])
    for pairing, votes in (([0, 1], (5, 4)), ([2, 0], (9, 4)), ([2, 1], (9, 4))):
        battle(*votes, match=match, pairing=pairing)
    assert match.outcome()["evidence_required"] == ["the seeding, to separate A, B"]
    with refused("battle"):
        battle(5, match=match, pairing=[0, 1])
    with refused("round_robin"):
        match.apply("setup", seeding=[1, 0])
    match.apply("setup", seeding=[1, 0, 2])
    assert (column(match, "place"), column(match, "qualified")) == ([3, 2, 1], [None, "Q", "Q"])
    assert_impossible(with_data(match, seeding=[0]), "seeding")


def test_forfeits_in_a_round_robin():
    match = battle(9, 4, match=event("breaking", "ABC", format="round_robin"), pairing=[0, 1])
    match.apply("withdraw", player=0)
    match.apply("forfeit", player=2, opponent=1)
    assert (column(match, "mark"), column(match, "votes")) == (["1", "3", "2"], [13, 23, 18])
    assert column(match, "place") == [None, 1, 2]
