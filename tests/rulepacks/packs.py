"""Small packs to test with, and ways to run them."""

import json
from contextlib import contextmanager
from importlib.resources import files
from itertools import count

import pytest

import ruleatlas
from ruleatlas import Match, RuleError

EXAMPLES = ("first_to_three", "take_away", "tic_tac_toe", "connect_four", "pig", "shedding")
PLAYERS = [{"id": "ana"}, {"id": "bea"}]
INTEGER = {"type": "integer"}
INTEGERS = {"type": "array", "items": INTEGER}

_serials = count()


def example(name):
    return json.loads(files("ruleatlas").joinpath(f"examples/{name}.json").read_text(encoding="utf-8"))


def expr(text):
    return {"expr": text}


def ref(path):
    return {"ref": path}


def op(name, *args):
    return {"op": name, "args": list(args)}


def put(path, value, **more):
    return {"op": "set", "path": path, "value": value, **more}


def action(name="go", **keys):
    return {
        "type": name,
        "params": {},
        "when": True,
        "effects": [{"op": "inc", "path": "/n", "by": 1}],
    } | keys


def pack(version="1.1", fields=None, initial=None, visible_to=None, **keys):
    """A pack with an ID of its own, a counter `n` and an action `go` that raises it."""
    game_id = f"user.test_{next(_serials)}"
    state = {"fields": {"n": INTEGER, **(fields or {})}, "initial": {"n": 0, **(initial or {})}}
    document = {
        "schema_version": version,
        "game_id": game_id,
        "ruleset_id": f"{game_id}.standard",
        "ruleset_version": "1.0.0",
        "name": "Test",
        "family": "custom",
        "participants": {"min": 1, "max": 4},
        "state": state | ({"visible_to": visible_to} if visible_to else {}),
        "actions": [action()],
        "outcomes": [],
        "provenance": {"basis": "A test.", "verification_status": "none"},
    }
    return json.loads(json.dumps(document | keys))


def edited(document, path, value):
    """The document with the value at a JSON Pointer replaced, or for `...` removed."""
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("/")[1:])
    node = document
    for key in parents:
        node = node[key]
    if value is ...:
        del node[last]
    else:
        node[last] = value
    return document


def start(document, players=("ana", "bea"), **variant):
    ruleatlas.register_rules(document)
    return Match(document["game_id"], list(players), variant)


def data(match):
    return match.state["data"]


def problems(document, severity="error"):
    issues = ruleatlas.validate_rules(document)["issues"]
    return [(issue["path"], issue["message"]) for issue in issues if issue["severity"] == severity]


@contextmanager
def raises(code, saying=""):
    with pytest.raises(RuleError) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
    assert saying in caught.value.message
