import pytest

from ruleatlas import Match
from tests.support import assert_impossible, law_of, refused, with_data

CAUGHT = {"result": "caught"}


def start(*raids, **options):
    match = Match("kabaddi", ["A", "B"], options)
    match.apply("toss", side=0)
    raid(match, *raids)
    return match


def raid(match, *raids):
    for each in raids:
        match.apply("raid", side=match.summary()["raiding"], **each)


def board(match):
    return match.summary()["score"], match.summary()["players"]


def test_an_all_out():
    match = start({"touches": 5}, {}, CAUGHT, CAUGHT, CAUGHT, CAUGHT)
    match.apply("raid", side=0)
    raid(match, {"result": "stepped_out"})
    assert board(match) == ([8, 4], [7, 1])
    raid(match, {"touches": 1})
    match.apply("score", side=0, kind="all_out")
    with refused("all_out"):
        match.apply("score", side=1, kind="all_out")
    assert board(match) == ([11, 4], [7, 7])


def test_the_last_two_defenders_and_then_a_bonus():
    queues = [{"waiting": ["x", "y", "z"]}, {"waiting": [None] * 5}]
    match = Match.from_state(with_data(start(), mat={"raiding": 0, "queues": queues}))
    raid(match, {"touches": 2})
    assert (board(match), match.summary()["queues"]) == (([4, 0], [6, 7]), [["z"], []])
    raid(match, {}, {"bonus": True, "touches": 2, **CAUGHT})
    assert board(match) == ([5, 1], [5, 7])


def test_a_super_tackle_revives_one():
    match = start({"touched": ["p", "q"], "self_outs": 2}, {})
    with refused("bonus"):
        raid(match, {"bonus": True})
    with refused("queue"):
        raid(match, {"touched": ["p"]})
    raid(match, CAUGHT)
    assert board(match) == ([4, 2], [6, 4])
    match.apply("annul")
    assert (board(match), match.summary()["raiding"]) == (([4, 0], [7, 3]), 0)


@pytest.mark.parametrize(
    "params",
    [
        {"side": 1},
        {"side": 0, "touches": 4, "self_outs": 4},
        {"side": 0, "touched": ["p", "p"]},
        {"side": 0, "touched": ["p", "q"], "touches": 1},
        {"side": 0, "result": "short", "bonus": True},
    ],
)
def test_impossible_raids(params):
    with refused("raids"):
        start().apply("raid", **params)


def test_do_or_die():
    match = start({}, {}, {}, {})
    assert match.summary()["do_or_die"]
    raid(match, {})
    assert board(match) == ([0, 1], [6, 7])
    match.apply("end_period")
    assert (match.summary()["raiding"], match.summary()["do_or_die"], board(match)[1]) == (1, False, [6, 7])


def test_declaring_out():
    match = start({"touches": 5})
    with refused("all_out"):
        match.apply("declare_out", side=0)
    match.apply("declare_out", side=1)
    assert board(match) == ([9, 0], [7, 7])


def test_cards():
    match = start({"touches": 1})
    for kind in ("green", "green", "yellow"):
        match.apply("card", side=1, kind=kind, member="p", clock_ms=1000)
    match.apply("score", side=0, kind="technical")
    assert board(match) == ([2, 0], [7, 5])
    raid(match, {}, {"bonus": True})
    match.apply("timeout", side=1, clock_ms=121_000)
    assert board(match) == ([3, 0], [7, 6])
    match.apply("card", side=1, kind="yellow", member="p")
    assert (board(match), match.summary()["dismissed"]) == (([4, 0], [7, 5]), [[], ["p"]])


def test_the_suspension_of_an_out_player_starts_on_revival():
    match = start({"touched": ["p"]})
    match.apply("card", side=1, kind="yellow", member="p", clock_ms=0)
    raid(match, {"touches": 1, "clock_ms": 200_000})
    assert (match.summary()["suspensions"][0]["left"], board(match)[1]) == ("2:00", [6, 6])


def test_substitutions():
    match = start({"touched": ["p"]})
    with refused("substitutions"):
        match.apply("substitute", side=1, member_out="p", member_in="x")
    for member_out, member_in in ["qx", "xq", "qx", "xq", "qx"]:
        match.apply("substitute", side=1, member_out=member_out, member_in=member_in)
    with refused("substitutions"):
        match.apply("substitute", side=1, member_out="x", member_in="q")
    match.apply("withdraw", side=1, member="p")
    assert (match.summary()["queues"], board(match)[1]) == ([[], []], [7, 6])


def test_five_raids_and_then_golden_ones():
    match = start(tie_break="five_raids")
    match.apply("end_period", period=2)
    raid(match, {"member": "p", "touches": 3}, {"touches": 2, "bonus": True})
    with refused("tie_break"):
        raid(match, {"member": "p"})
    raid(match, *[{}] * 8)
    assert board(match) == ([3, 3], [7, 7])
    match.apply("toss", side=1)
    raid(match, {}, {"member": "p", "bonus": True})
    assert (match.outcome()["winners"], law_of(match)) == (["A"], "tie_break")


@pytest.mark.parametrize("mat", [{"queues": [{"waiting": [None] * 7}, {}]}, {"extra_raids": 1}])
def test_impossible_mats(mat):
    assert_impossible(with_data(start(), mat=mat))


def test_a_sheet_without_raids_lists_its_all_outs():
    match = start()
    match.apply("score", side=1, kind="all_out")
    assert board(match) == ([0, 2], [7, 7])


def test_a_captain_can_declare_after_one_out():
    match = start()
    for _ in range(4):
        match.apply("withdraw", side=1)
    raid(match, {"touches": 1})
    match.apply("declare_out", side=1)
    assert match.summary()["score"] == [1 + 2 + 2, 0]
