"""Version 1.0 against rulesatlas, an independent implementation that is used as a black box."""

from copy import deepcopy
from random import Random

import pytest

import ruleatlas
from tests.rulepacks.packs import PLAYERS, action, example, op, pack
from tests.rulepacks.random_packs import Author, damage, random_value

rulesatlas = pytest.importorskip("rulesatlas")

TURNS = 6


def answer(library, function, *arguments):
    """A call's value or its error code. The words of a message are each library's own."""
    try:
        value = getattr(library, function)(*arguments)
    except library.RuleError as error:
        return error.code
    if function.startswith("validate"):
        return value["valid"], value["scope"], {issue["code"] for issue in value["issues"]}
    return value


def strictly(value):
    """Python's `==` takes True for 1."""
    if isinstance(value, dict):
        return {key: strictly(member) for key, member in value.items()}
    if isinstance(value, list):
        return [strictly(item) for item in value]
    return repr(value) if isinstance(value, bool) else value


def agreed(function, *arguments):
    ours = answer(ruleatlas, function, *arguments)
    try:
        theirs = answer(rulesatlas, function, *arguments)
    except TypeError:  # The peer fails on appending to a null array, and so gives no answer to compare with.
        assert ours != "INTERNAL_ERROR"
        return ours
    assert strictly(ours) == strictly(theirs), (function, arguments)
    return ours


def compare_game(document, rng):
    """Give how many actions both libraries accepted."""
    if agreed("register_rules", document) != document:
        return 0
    try:
        assert agreed("get_game", document["game_id"]) == document
        agreed("get_capabilities", document["game_id"])
        state = agreed("new_state", document["game_id"], PLAYERS)
        return compare_play(document, state, rng) if isinstance(state, dict) else 0
    finally:
        assert agreed("unregister_rules", document["game_id"])


def compare_play(document, state, rng):
    accepted = 0
    for _ in range(TURNS):
        broken = deepcopy(state)
        damage(broken["data"], rng)
        for function in ("validate_state", "outcome"):
            agreed(function, broken)
            agreed(function, state)

        declared = rng.choice(document["actions"])
        guess = {name: random_value(schema, rng) for name, schema in declared["params"].items()}
        if guess and rng.random() < 0.2:
            damage(guess, rng)
        listed = agreed("legal_actions", state)["actions"]
        for move in [{"type": declared["type"], "params": guess}, *rng.sample(listed, min(1, len(listed)))]:
            after = agreed("apply_action", state, move)
            if isinstance(after, dict):
                state, accepted = after, accepted + 1
    return accepted


def compare_random_games(seeds):
    accepted = [compare_game(Author(rng).pack(), rng) for rng in map(Random, seeds)]
    assert sum(count > 0 for count in accepted) > len(accepted) / 4, "too few of the packs could be played"


def compare_damaged_packs(seeds):
    verdicts = set()
    for rng in map(Random, seeds):
        document = Author(rng).pack()
        damage(document, rng)
        verdicts.add(agreed("validate_rules", document)[0])
    assert verdicts == {True, False}


def test_the_bundled_example():
    assert compare_game(example("first_to_three"), Random(0)) == 5


def test_random_packs_play_alike():
    compare_random_games(range(60))


def test_damaged_packs_are_judged_alike():
    compare_damaged_packs(range(100))


@pytest.mark.slow
def test_many_more_packs():
    compare_random_games(range(60, 600))
    compare_damaged_packs(range(100, 1000))


def conjunction(nodes):
    if nodes <= 33:
        return op("and", *[True] * (nodes - 1))
    parts = min(32, -(-(nodes - 1) // 33))
    return op("and", *(conjunction((nodes - 1 + index) // parts) for index in range(parts)))


@pytest.mark.parametrize(("nodes", "valid"), [(1999, True), (2000, False)])
def test_the_node_limit_falls_at_the_same_place(nodes, valid):
    assert agreed("validate_rules", pack("1.0", actions=[action(when=conjunction(nodes))]))[0] is valid


@pytest.mark.parametrize(("choices", "nodes", "fits"), [(100, 496, True), (100, 497, False), (513, 2, True)])
def test_the_step_limit_falls_at_the_same_place(choices, nodes, fits):
    params = {"p": {"type": "integer", "minimum": 1, "maximum": choices}}
    document = pack("1.0", actions=[action(params=params, when=conjunction(nodes))])
    agreed("register_rules", document)
    legal = agreed("legal_actions", agreed("new_state", document["game_id"], PLAYERS))
    assert (legal != "RESOURCE_LIMIT") is fits
