import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, refused, with_data

LINE = list("1234567")


def start(goals="", **options):
    match = Match("ultimate", ["A", "B"], options)
    match.apply("toss", side=0)
    score(match, goals)
    return match


def score(match, goals):
    for side in goals:
        match.apply("score", side="AB".index(side))


def test_fifteen_wins_by_one():
    match = start("AB" * 14 + "B")
    assert (match.outcome()["winners"], match.summary()["periods"]) == (["B"], [[8, 7], [6, 8]])


def test_pulls_holds_and_breaks():
    match = start("BAA")
    assert [goal["kind"] for goal in match.summary()["goals"]] == ["hold", "hold", "break"]
    assert match.summary()["ends_reversed"]
    with refused("pulls"):
        match.apply("restart", side=1)
    with refused("scoring"):
        match.apply("score", side=0, member="1", assist="1")


@pytest.mark.parametrize(("target", "goals"), [(15, "AB" * 6 + "AA"), (11, "A" * 6)])
def test_the_other_side_pulls_after_half_time(target, goals):
    match = start(goals, target=target)
    assert (match.summary()["restart"], match.summary()["period"], match.summary()["ends_reversed"]) == (
        1,
        2,
        True,
    )
    match.apply("annul")
    assert match.summary()["period"] == 1
    with refused("pulls"):
        match.apply("annul")


@pytest.mark.parametrize(
    ("before", "kind", "goal", "key", "value"),
    [
        ("AB" * 9 + "AA", "soft", "B", "target", 12),
        ("AB" * 9 + "AA", "soft", "A", "target", 13),
        ("AB" * 13 + "A", "soft", "B", "target", 15),
        ("AAB", "half", "A", "half_at", 4),
        ("AAB", "hard", "B", "target", 3),
    ],
)
def test_a_cap_takes_effect_after_the_point(before, kind, goal, key, value):
    match = start(before, caps=True)
    match.apply("cap", kind=kind)
    score(match, goal)
    assert (match.summary()[key], match.is_over) == (value, False)


def test_a_hard_cap_ends_the_game():
    with refused("caps"):
        start().apply("cap", kind="hard")
    match = start("AAA", caps=True)
    match.apply("cap", kind="hard")
    score(match, "B")
    assert (match.outcome()["winners"], law_of(match)) == (["A"], "caps")


def test_time_outs():
    match = start(timeouts_per_half=1)
    match.apply("timeout", side=0)
    with refused("timeouts"):
        match.apply("timeout", side=0)
    score(match, "A" * 8)
    match.apply("turnover", side=0)
    with refused("timeouts", saying="has the disc"):
        match.apply("timeout", side=0)


def test_changes_during_a_point():
    match = start()
    match.apply("lineup", side=0, members=LINE, bench=["8"])
    match.apply("restart", side=0)
    with refused("substitutions"):
        match.apply("substitute", side=1)
    match.apply("substitute", side=0, member_out="1", member_in="8", reason="injury")
    match.apply("substitute", side=1)
    with refused("substitutions"):
        match.apply("substitute", side=1)
    with refused("substitutions"):
        match.apply("score", side=0, member="1")
    score(match, "B")
    with refused("eligibility"):
        match.apply("lineup", side=0, members=list("123459"))
    for member in "1234":
        match.apply("withdraw", side=0, member=member)
    assert match.outcome()["status"] == "awaiting_adjudication"


def test_the_mixed_ratio():
    match = start("A", mixed_ratio="abba")
    match.apply("lineup", side=0, members=LINE, majority="male")
    with refused("ratio"):
        match.apply("lineup", side=1, members=LINE, majority="female")
    seen = []
    for _ in range(5):
        score(match, "A")
        seen.append(match.summary()["majority"])
    assert seen == ["male", "female", "female", "male", "male"]


@pytest.mark.parametrize(
    "change", [{"goals": []}, {"goals": [{"side": 0}] * 9}, {"goals": [{"side": 0}] * 16}, {"caps": ["soft"]}]
)
def test_impossible_games(change):
    assert_impossible(with_data(start("A"), **change))


def test_a_goal_is_scored_by_the_line_named_for_its_point():
    match = start()
    match.apply("lineup", side=0, members=LINE, bench=["8", "9"])
    match.apply("restart", side=0)
    with refused("eligibility"):
        match.apply("score", side=0, member="1", assist="8")
    match.apply("substitute", side=0, member_out="2", member_in="8", reason="injury")
    match.apply("score", side=0, member="1", assist="8")
    match.apply("score", side=0, member="9")
    assert match.summary()["score"] == [2, 0]
