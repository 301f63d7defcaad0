import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, refused, with_data


def start(outs="", **options):
    match = Match("dodgeball", ["A", "B"], options)
    for side, letter in enumerate("ab"):
        match.apply("lineup", side=side, members=[f"{letter}{n}" for n in range(1, 7)], bench=[f"{letter}7"])
    put_out(match, outs)
    return match


def put_out(match, members, **more):
    for member in members.split():
        match.apply("out", side="ab".index(member[0]), member=member, **more)


def test_a_catch_brings_back_the_first_out():
    match = start("a4 a2 a3 a5 a6 b1 b4 b5 b6")
    match.apply("catch", side=0, member="a1", thrower="b3")
    assert match.summary()["on_court"] == [["a1", "a4"], ["b2"]]
    with refused("queue"):
        put_out(match, "a2")
    with refused("substitutions"):
        match.apply("substitute", side=0, member_out="a1", member_in="a7")
    put_out(match, "b2")
    assert match.outcome()["winners"] == ["A"]


def test_a_thrower_is_queued_once_and_a_catch_banks_nothing():
    match = start("b1")
    match.apply("catch", side=0, thrower="b1")
    put_out(match, "a1")
    assert match.summary()["queues"] == [["a1"], ["b1"]]


@pytest.mark.parametrize(("tie_break", "kind"), [("none", "draw"), ("extra_set", "none")])
def test_an_exchange_can_empty_both_sides(tie_break, kind):
    match = start("a1 a2 a3 a4 a5 b1 b2 b3 b4 b5", tie_break=tie_break)
    put_out(match, "a6", continues=True)
    with refused("outs"):
        match.apply("catch", side=0)
    with refused("exchanges"):
        match.apply("end_set", winner=1)
    put_out(match, "b6")
    assert (match.outcome()["result_kind"], match.summary()["periods"]) == (kind, [[0, 0]])


def test_a_dismissed_player_never_returns():
    match = start("a1", format="foam")
    match.apply("card", side=0, kind="red", member="a1")
    match.apply("card", side=0, kind="red", member="a7")
    with refused("cards"):
        match.apply("card", side=0, kind="yellow", member="a1")
    with refused("periods"):
        match.apply("end_period")
    put_out(match, "a2 a3 a4 a5 a6")
    match.apply("end_set", winner=1)
    assert (match.summary()["score"], match.summary()["players"]) == ([0, 1], [5, 6])
    with refused("lineup"):
        match.apply("lineup", side=0, members=list("123456"))
    for number in range(2, 7):
        match.apply("withdraw", side=0, member=f"a{number}")
    assert law_of(match) == "forfeit"


def test_a_cloth_match():
    match = start("a1", format="cloth", tie_break="extra_set")
    with refused("sets"):
        match.apply("end_set", winner=0)
    match.apply("end_set")
    match.apply("end_set")
    match.apply("end_period")
    match.apply("substitute", side=1, member_out="b1", member_in="b7")
    put_out(match, "b7")
    match.apply("end_period")
    assert match.summary()["score"] == [3, 3]
    match.apply("end_set", winner=1)
    assert (match.outcome()["winners"], law_of(match)) == (["B"], "tie_break")


@pytest.mark.parametrize(
    "change", [{"queues": [{"waiting": [None] * 6}, {}]}, {"under_way": False}, {"end_implied": True}]
)
def test_impossible_sets(change):
    assert_impossible(with_data(start("a1"), **change))


def test_the_listed_end_of_a_set_is_not_another_set():
    match = start("b1 b2 b3 b4 b5 b6", format="cloth")
    match.apply("end_set")
    assert match.summary()["score"] == [2, 0]


def test_one_player_can_start_a_set():
    match = start()
    match.apply("lineup", side=0, members=["a1"])
    put_out(match, "a1")
    assert match.outcome()["winners"] == ["B"]
