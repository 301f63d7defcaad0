import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, refused, with_data


def start(*outs, **options):
    match = Match("kho_kho", ["A", "B"], options)
    match.apply("toss", side=0)
    turns(match, *outs)
    return match


def turns(match, *outs):
    for count in outs:
        defenders = 1 - match.summary()["chasing"]
        for _ in range(count):
            match.apply("out", side=defenders)
        match.apply("end_period")


def batched(outs=""):
    match = start()
    match.apply("batches", side=1, members=list("123456789"))
    for member in outs:
        match.apply("out", side=1, member=member, chaser="c")
    return match


def test_a_win_by_an_innings():
    match = start(14, 4, 5)
    assert (match.summary()["score"], match.outcome()["reason"]) == ([14, 9], "by_innings")


def test_bare_scores_show_who_chased():
    match = Match("kho_kho", ["A", "B"])
    for side, points in [(1, 14), (0, 4), (0, 5)]:
        match.apply("score", side=side, points=points)
        match.apply("end_period")
    assert match.outcome()["winners"] == ["B"]


def test_a_lead_of_nine_gives_the_choice():
    with refused("follow_on"):
        start(9, 1).apply("follow_on")
    match = start(10, 1)
    assert match.summary()["chasing"] == 0
    match.apply("follow_on")
    turns(match, 9)
    assert (match.summary()["score"], match.summary()["chasing"]) == ([10, 10], 0)
    with refused("periods"):
        match.apply("end_period", clock_ms=1000)
    match.apply("out", side=1, clock_ms=5000)
    match.apply("end_period", clock_ms=6000)
    assert (match.outcome()["winners"], law_of(match)) == (["A"], "result")


def test_batches_cycle():
    match = batched("1")
    for member in "14x":
        with refused("batches"):
            match.apply("out", side=1, member=member)
    with refused("periods"):
        match.apply("out", side=0)
    match = batched("3126549871")
    assert (match.summary()["score"], match.summary()["defenders"]) == ([10, 0], ["2", "3"])
    match.apply("annul")
    assert match.summary()["defenders"] == ["1", "2", "3"]


def test_khos():
    match = batched("12")
    match.apply("kho", side=0)
    match.apply("out", side=1, member="3", chaser="c")
    with refused("kho"):
        match.apply("out", side=1, member="4", chaser="c")
    match.apply("kho", side=0)
    with refused("kho"):
        match.apply("out", side=1, member="4", kind="late")
    match.apply("kho", side=0)
    match.apply("out", side=1, member="4", kind="late")
    assert match.summary()["score"] == [4, 0]


def test_contact_and_cards_put_a_defender_out():
    match = batched()
    for _ in range(2):
        match.apply("foul", side=1, member="1")
        match.apply("card", side=1, kind="yellow", member="2")
    match.apply("card", side=1, kind="red", member="7")
    assert (match.summary()["score"], match.summary()["defenders"]) == ([2, 0], ["3"])
    assert match.summary()["players"] == [9, 9]


def test_a_defender_is_replaced_only_before_entering():
    match = batched("12")
    for member_out, member_in in ["3x", "45"]:
        with refused("substitutions"):
            match.apply("substitute", side=1, member_out=member_out, member_in=member_in)
    match.apply("substitute", side=1, member_out="4", member_in="x")
    match.apply("out", side=1, member="3")
    assert sorted(match.summary()["defenders"]) == ["5", "6", "x"]


def test_two_points_an_out_and_a_draw():
    match = start(1, 2, 2, 1, points_per_out=2)
    assert (match.summary()["score"], match.outcome()["result_kind"]) == ([6, 6], "draw")


def test_the_minimum_chase():
    match = start(1, 1, 1, 1, 2, 2, tie_break="minimum_chase")
    with refused("tie_break", "MISSING_INFORMATION"):
        match.apply("out", side=1)
    for side, clock_ms in [(1, 30_000), (0, 30_000), (1, 25_000), (0, 24_000)]:
        match.apply("out", side=side, clock_ms=clock_ms)
    assert (match.outcome()["winners"], match.summary()["score"]) == (["B"], [4, 4])
    match.undo()
    match.apply("end_period", clock_ms=26_000)
    assert (match.outcome()["winners"], match.outcome()["reason"]) == (["A"], "minimum_chase")


@pytest.mark.parametrize("change", [{"followed_on": True}, {"chases": [1]}, {"turn": {"fallen": ["1"]}}])
def test_impossible_matches(change):
    assert_impossible(with_data(start(1), **change))
