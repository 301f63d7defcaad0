"""The conformance suite over every built-in profile. Select some with `-k "S029 or S030"`."""

import pytest

import ruleatlas
from ruleatlas import RuleError, registry
from tests.conformance.declarations import check_declarations
from tests.conformance.suite import check_playout

every_profile = pytest.mark.parametrize(
    "game_id", [entry.game_id for entry in registry.catalog() if entry.declared_in]
)
LARGEST_FIELD_TRIED = 10
MOST_VALUES_TRIED = 6


def other_values(option):
    """Each other value of a short list; for a number, its nearest neighbour."""
    schema, default = option["schema"], option["default"]
    if schema["type"] == "boolean":
        values = [not default]
    elif schema["type"] == "enum":
        values = schema["values"]
        values = values if len(values) <= MOST_VALUES_TRIED else [values[0], values[-1]]
    elif schema["type"] == "integer":
        step = schema.get("multipleOf", 1)
        values = [schema["minimum"] if default is None else max(default - step, schema["minimum"])]
        values = [default + step] if values == [default] else values
    else:
        values = []
    return [value for value in values if value != default]


def variants(game_id):
    for option in ruleatlas.describe(game_id)["options"]:
        for value in other_values(option):
            try:
                ruleatlas.get_game(game_id, variant={option["key"]: value})
            except RuleError:
                continue  # it needs a second option
            yield {option["key"]: value}


@every_profile
def test_declarations(game_id):
    check_declarations(game_id)


@every_profile
def test_default_game(game_id):
    check_playout(game_id, seed=1)


@pytest.mark.slow
@every_profile
def test_larger_field(game_id):
    participants = ruleatlas.get_game(game_id)["participants"]
    counts = participants.get("counts") or range(participants["min"], participants["max"] + 1)
    players = max([count for count in counts if count <= LARGEST_FIELD_TRIED], default=None)
    check_playout(game_id, seed=2, players=players, probes=8)


@pytest.mark.slow
@every_profile
def test_every_option(game_id):
    for seed, variant in enumerate(variants(game_id), start=3):
        match = check_playout(game_id, seed, variant=variant, probes=1)
        assert match.state["variant"] == variant
        assert ruleatlas.get_game(match.uri)["uri"] == match.uri
