"""The bundled packs: the conformance suite, then each against its game's rules."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from jsonschema import Draft202012Validator

import ruleatlas
from ruleatlas import Match
from ruleatlas.testing import playout
from tests.conformance.contracts import assert_fits
from tests.conformance.suite import check_playout
from tests.rulepacks.packs import EXAMPLES, PLAYERS, data, example, start
from tests.support import law_of, listed, offered, places, refused, with_data

DECK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def reshuffle_unseen(state, seat, rng):
    piles = [state["stock"], *(hand for owner, hand in enumerate(state["hands"]) if owner != seat)]
    unseen = [card for pile in piles for card in pile]
    rng.shuffle(unseen)
    for pile in piles:
        pile[:] = [unseen.pop() for _ in pile]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_valid_without_warnings(name):
    assert ruleatlas.validate_rules(example(name)) == {"valid": True, "scope": "structural", "issues": []}
    assert_fits(example(name), "rulepack")


@pytest.mark.parametrize(
    ("name", "players", "variant"),
    [
        *((name, None, {}) for name in EXAMPLES),
        ("take_away", 4, {"stones": 30}),
        ("connect_four", 2, {"columns": 4, "rows": 5}),
        ("connect_four", 2, {"columns": 20, "rows": 20}),
        ("pig", 6, {"target": 20}),
        ("shedding", 5, {"hand_size": 10}),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_conformance(name, players, variant, seed):
    ruleatlas.register_rules(example(name))
    match = check_playout(f"user.{name}", seed, players, variant, disguise=reshuffle_unseen)
    assert match.state["variant"] == variant


def ruling(state):
    outcome, legal = ruleatlas.outcome(state), ruleatlas.legal_actions(state)
    return state["data"], legal, outcome | {"rule_id": (outcome["rule_id"] or "").partition("#")[2]}


def test_tic_tac_toe_agrees_with_the_built_in_game_on_every_position():
    ruleatlas.register_rules(example("tic_tac_toe"))
    waiting = [(ruleatlas.new_state("user.tic_tac_toe", PLAYERS), ruleatlas.new_state("G105", PLAYERS))]
    seen = {tuple(waiting[0][0]["data"]["board"])}

    while waiting:
        packed, built_in = waiting.pop()
        expected = ruling(built_in)
        assert ruling(packed) == expected
        for move in expected[1]["actions"]:
            after = ruleatlas.apply_action(packed, move), ruleatlas.apply_action(built_in, move)
            assert after[0]["data"] == after[1]["data"]
            if (board := tuple(after[0]["data"]["board"])) not in seen:
                seen.add(board)
                waiting.append(after)
    assert len(seen) == 5478


def test_tic_tac_toe_refusals():
    match = start(example("tic_tac_toe"))
    match.apply("place", cell=4)
    with refused("empty_cell", saying="cell 4 is taken"):
        match.apply("place", cell=4)
    with refused("in_turn", saying="bea"):
        match.apply("place", cell=0, actor="ana")


def fours(board):
    """The owners of every line of four, found by looking everywhere."""
    discs = {(x, y): disc for x, column in enumerate(board) for y, disc in enumerate(column)}
    return {
        disc
        for ((x, y), disc), (dx, dy) in product(discs.items(), [(1, 0), (0, 1), (1, 1), (1, -1)])
        if all(discs.get((x + step * dx, y + step * dy)) == disc for step in range(4))
    }


def test_connect_four_ends_exactly_at_a_line_or_a_full_board():
    ruleatlas.register_rules(example("connect_four"))
    endings = Counter()
    for seed, (columns, rows) in product(range(12), [(7, 6), (4, 4), (5, 8)]):
        record = playout("user.connect_four", seed, variant={"columns": columns, "rows": rows})
        match = Match.from_record(record | {"actions": record["actions"][:-1]})
        assert not fours(data(match)["board"])

        match.apply(record["actions"][-1])
        assert match.outcome()["winners"] == [f"p{seat + 1}" for seat in fours(data(match)["board"])]
        assert match.outcome()["winners"] or match.action_count == columns * rows
        endings[law_of(match)] += 1
    assert set(endings) == {"four_in_a_row", "board_full"}


def test_connect_four_columns_follow_the_options():
    match = start(example("connect_four"), columns=5, rows=4)
    for _ in range(4):
        match.apply("drop", column=2)
    assert [params["column"] for params in listed(match, "drop")] == [0, 1, 3, 4]
    with refused("open_column", saying="column 2 is full"):
        match.apply("drop", column=2)


def roll(match, *faces):
    for face in faces:
        match.apply("roll")
        match.apply("die", face=face)


def test_pig():
    match = start(example("pig"), ["ana", "bea", "cy"], target=10)
    with refused("hold"):
        match.apply("hold")
    with refused("roll"):
        match.apply("die", face=6)

    roll(match, 6, 6, 1)
    assert match.summary() == {"scores": [0, 0, 0], "at_stake": 0}
    roll(match, 4)
    match.apply("hold")
    roll(match, 5, 5)
    assert not match.is_over
    match.apply("hold")
    assert (match.outcome()["winners"], places(match)) == (["cy"], {"cy": 1, "bea": 2, "ana": 3})


def test_pig_waits_for_the_die_and_draws_every_face_evenly():
    match, rng = start(example("pig")), Random(0)
    assert match.draw(rng) is None
    match.apply("roll")
    assert (match.awaited(), offered(match)) == ([], {"die"})

    faces = Counter(match.draw(rng)["params"]["face"] for _ in range(1200))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(150 < count < 250 for count in faces.values())


@pytest.fixture
def dealt():
    """Ana holds 2C 4C 6C, Bea 3C 5C 7C, and 8C is turned up."""
    match = start(example("shedding"), hand_size=3)
    match.apply("deal", deck=DECK)
    return match


def test_shedding_deals_only_a_whole_deck():
    match = start(example("shedding"))
    for deck in (DECK[:51], ["AS", *DECK[1:]]):
        with refused("deal"):
            match.apply("deal", deck=deck)


def test_shedding_shows_each_player_one_hand(dealt):
    view = dealt.view("bea")["data"]
    assert view == {"hands": [["?"] * 3, ["3C", "5C", "7C"]], "stock": ["?"] * 45, "top": "8C", "turn": 0}
    assert dealt.view()["data"]["hands"] == [["?"] * 3] * 2
    assert dealt.summary() == {"top": "8C", "cards": [3, 3], "stock": 45}

    about = ruleatlas.describe(dealt.uri)
    Draft202012Validator(about["view_schema"]).validate(view)
    Draft202012Validator(about["data_schema"]).validate(data(dealt))
    assert not Draft202012Validator(about["view_schema"]).is_valid(data(dealt))


def test_shedding_announces_a_play_but_not_the_deal(dealt):
    assert dealt.redact({"type": "deal", "params": {"deck": DECK}}, "ana")["params"] == {"deck": ["?"] * 52}
    assert dealt.redact({"type": "play", "params": {"card": "2C"}}, "bea")["params"] == {"card": "2C"}


def test_shedding_refusals(dealt):
    with refused("own_card", saying="you do not hold 3C"):
        dealt.apply("play", card="3C")
    with refused("draw"):
        dealt.apply("draw")

    stranded = Match.from_state(with_data(dealt, top="AH"))
    with refused("match", saying="2C does not match AH"):
        stranded.apply("play", card="2C")
    with refused("pass"):
        stranded.apply("pass")
    stranded.apply("draw")
    assert data(stranded)["hands"][0] == ["2C", "4C", "6C", "9C"]


def test_shedding_endings(dealt):
    blocked = Match.from_state(with_data(dealt, top="AH", stock=[]))
    assert (law_of(blocked), blocked.outcome()["winners"]) == ("blocked", ["ana", "bea"])

    for card in ("2C", "3C", "4C", "5C", "6C"):
        dealt.apply("play", card=card)
    assert (law_of(dealt), places(dealt)) == ("out", {"ana": 1, "bea": 2})
