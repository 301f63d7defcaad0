"""Programs written against a release keep working, and what users stored keeps opening."""

import pytest

import ruleatlas
from ruleatlas import Match, registry
from tests.compatibility import corpus, interface

every_profile = pytest.mark.parametrize("game_id", [entry.game_id for entry in registry.catalog()])


def holds(whole, part):
    """Whether a value has all that another has. A later release may add fields."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(
            key in whole and holds(whole[key], each) for key, each in part.items()
        )
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@every_profile
def test_a_profile_keeps_its_names_and_its_stored_games(game_id):
    frozen = corpus.profiles()[game_id]
    assert list(interface.breaks(frozen["interface"], interface.of_profile(game_id))) == []

    for state in frozen["states"]:
        assert holds(Match.from_state(state).state, state)
    replayed = Match.from_record(frozen["record"])
    assert replayed.record() == frozen["record"]
    assert holds(replayed.state, frozen["states"][-1])
    assert holds(replayed.summary(), frozen["summary"])
    assert replayed.outcome() == frozen["outcome"]


def test_no_profile_is_gone():
    assert corpus.profiles().keys() == {entry.game_id for entry in registry.catalog()}


def test_functions_and_commands():
    promised = corpus.loaded(corpus.INTERFACE)
    assert list(interface.breaks(promised["library"], interface.of_library())) == []
    assert list(interface.breaks(promised["command"], interface.of_command())) == []


@pytest.mark.parametrize(
    "frozen", corpus.loaded(corpus.RULEPACKS), ids=lambda frozen: frozen["pack"]["game_id"]
)
def test_a_stored_rulepack_plays_its_stored_game(frozen):
    ruleatlas.register_rules(frozen["pack"])
    try:
        assert Match.from_record(frozen["record"]).state == frozen["state"]
    finally:
        ruleatlas.unregister_rules(frozen["pack"]["game_id"])


@pytest.mark.parametrize(
    ("present", "broken"),
    [
        ({"cell": {"maximum": 9, "required": False}, "note": {"required": False}}, []),
        ({"cell": {"maximum": 7, "required": True}}, ["/parameters/cell/maximum was 8, and is 7"]),
        (
            {"square": {"required": True}},
            ["/parameters/cell is gone", "/parameters/square is new, and required"],
        ),
    ],
)
def test_what_counts_as_a_break(present, broken):
    promised = {"cell": {"maximum": 8, "required": True}}
    assert list(interface.breaks({"parameters": promised}, {"parameters": present})) == broken
