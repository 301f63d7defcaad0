"""What every ruleset must say about itself."""

import re

import ruleatlas
from tests.conformance.contracts import assert_fits

SNAKE_CASE = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
BOUNDS = {"integer": ("minimum", "maximum"), "string": ("maxLength",), "array": ("maxItems",)}


def check_declarations(game_id):
    profile, about = ruleatlas.get_game(game_id), ruleatlas.describe(game_id)
    assert_fits(profile, "profile_record")
    assert profile["known_limitations"]
    assert len(about["rules"]) >= 3
    for law in about["rules"]:
        assert SNAKE_CASE.fullmatch(law["id"])
        assert law["text"].endswith((".", ".)", '."')), law
    for entry in about["actions"] + about["options"]:
        assert SNAKE_CASE.fullmatch(entry.get("type") or entry["key"])
        assert entry["description"], f"{entry} has no description"
    for action in about["actions"]:
        for name, schema in action["params_schema"].items():
            assert_bounded(schema, f"{action['type']}.{name}")
    assert_numbers_bounded(about["data_schema"], "data")


def assert_bounded(schema, where):
    assert all(bound in schema for bound in BOUNDS.get(schema["type"], ())), f"{where} is not bounded"
    parts = [schema["items"]] if "items" in schema else schema.get("properties", {}).values()
    for part in parts:
        assert_bounded(part, where)


def assert_numbers_bounded(schema, where):
    if isinstance(schema, dict):
        if schema.get("type") in ("integer", "number") and "enum" not in schema:
            assert {"minimum", "maximum"} <= schema.keys(), f"{where} is not bounded"
        for key, part in schema.items():
            assert_numbers_bounded(part, f"{where}.{key}")
    elif isinstance(schema, list):
        for part in schema:
            assert_numbers_bounded(part, where)
