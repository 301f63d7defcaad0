"""What validation refuses, and how it says so."""

import json
import os

import pytest

import ruleatlas
from tests.conformance.contracts import validator
from tests.rulepacks.packs import (
    INTEGERS,
    action,
    edited,
    example,
    expr,
    op,
    pack,
    problems,
    put,
    raises,
    ref,
)

EFFECT = "/actions/0/effects/0"


@pytest.mark.parametrize(
    ("path", "value", "where", "saying"),
    [
        ("/name", ..., "", "'name' is missing"),
        ("/name", "", None, "must not be empty"),
        ("/descripton", "x", None, "did you mean 'description'?"),
        ("/rules", {}, None, 'needs "schema_version": "1.1"'),
        ("/schema_version", 1.0, None, "must be the string"),
        ("/game_id", "G105", None, "user."),
        ("/ruleset_id", "user.other.standard", None, "starts with the game ID"),
        ("/family", "board", None, "use one of finite_turn"),
        ("/participants/min", 3, "/participants", "min is greater than max"),
        ("/participants/max", 513, None, "from 1 to 512"),
        ("/variants", {"fast": {}}, None, "must be {}"),
        ("/provenance/source_refs", [1], "/provenance/source_refs/0", "must be a string"),
        ("/state/fields/turn/minimum", 2, "/state/fields/turn", "minimum is greater than maximum"),
        ("/state/fields/turn/type", "interger", None, "did you mean 'integer'?"),
        ("/state/fields/turn", {"type": "enum", "values": []}, None, "at least one value"),
        ("/state/fields/scores/items", ..., "/state/fields/scores", "'items' is missing"),
        ("/state/initial/scores/1", 4, None, "from 0 to 3"),
        ("/state/initial/turn", True, None, "must be an integer"),
        ("/state/initial/turn", ..., "/state/initial", "no initial value"),
        ("/state/initial/trun", 0, None, "did you mean 'turn'?"),
        ("/actions", [], None, "at least 1"),
        ("/actions/0/params/a b", {"type": "boolean"}, None, "must match"),
        ("/actions/0/when", 1, None, "expected a boolean"),
        ("/actions/0/when", expr("True"), "/actions/0/when/expr", "1.1"),
        ("/actions/0/when", [], None, "an expression is"),
        ("/actions/0/when/op", "equals", None, "unknown operator"),
        ("/actions/0/when/args", [1], None, "at least 2"),
        ("/actions/0/when/args/0", "a", "/actions/0/when", "never equals"),
        ("/actions/0/when/args/1/ref", "state.trun", None, "did you mean 'turn'?"),
        ("/actions/0/when/args/1/ref", "state.scores.01", None, "not an array index"),
        ("/actions/0/when/args/1/ref", "state.turn.0", None, "has no part"),
        ("/actions/0/when/args/1/ref", "turn", None, "a reference looks like"),
        ("/actions/0/params/player/minimum", -1, f"{EFFECT}/path", "minimum is at least 0"),
        (f"{EFFECT}/op", "incr", None, "did you mean 'inc'?"),
        (f"{EFFECT}/path", "scores", None, 'starts with "/"'),
        (f"{EFFECT}/path", "/scores", None, "inc needs a field of type integer or number"),
        (f"{EFFECT}/path", "/scores/{playr}", None, "did you mean 'player'?"),
        (f"{EFFECT}/path", "/scores/{player}0", None, "whole segment"),
        (f"{EFFECT}/path", "/scores/{player", None, "no partner"),
        (f"{EFFECT}/path", "/{player}", None, "starts with the name of a field"),
        (f"{EFFECT}/path", "/turn", "/actions/0/effects/1", f"same place as {EFFECT}"),
        ("/outcomes/0/when/args/0/ref", "params.player", None, "cannot be read here"),
        ("/outcomes/0/result_kind", "none", None, "unknown result kind"),
        ("/outcomes/0/winners", [1, 1], "/outcomes/0/winners/1", "named twice"),
        ("/outcomes/0/winners/0", 2, None, "from 0 to 1"),
        ("/capabilities", {"a/b": float("nan")}, "/capabilities/a~1b", "finite"),
        ("/capabilities", {"a": (1,)}, "/capabilities/a", "not a JSON value"),
        ("/capabilities", {1: 1}, None, "keys must be strings"),
        ("/description", "\ud800", None, "surrogate"),
    ],
)
def test_a_flaw_of_version_1_0(path, value, where, saying):
    [(found, message)] = problems(edited(example("first_to_three"), path, value))
    assert found == (path if where is None else where)
    assert saying in message


@pytest.mark.parametrize(
    ("path", "value", "where", "saying"),
    [
        ("/uri", "javascript:alert(1)", None, "a URI starts with"),
        ("/rules/Bad-ID", "Text.", None, "must match"),
        ("/options/hand_size/default", 11, None, "from 3 to 10"),
        ("/options/hand_size/schema", INTEGERS, None, "an option is a boolean"),
        ("/options/hand_size/schema/maximum", expr("3"), "/options/hand_size/schema", "cannot be computed"),
        ("/constants/actor", 1, None, "reserved"),
        ("/constants/DEALT/expr", "len(hands)", None, "before the game starts"),
        ("/constants/DEALT/expr", "hand_size", None, "did you mean 'options.hand_size'?"),
        ("/constants/DEALT/expr", "6 // (5 - player_count)", None, "positive divisor (with 5 players)"),
        ("/definitions/top", 1, None, "already the name"),
        ("/definitions/is_dealt/expr", "not is_dealt", None, "is_dealt -> is_dealt"),
        ("/state/fields/turn/maximum/expr", "-1", "/state/fields/turn", "minimum is greater"),
        ("/state/fields/hands/minItems/expr", "0.5", "/state/fields/hands", "must be an integer"),
        ("/state/initial/hands/expr", "[[]] * 2", "/state/initial/hands", "5 elements (with 5 players)"),
        ("/state/visible_to/stok", "nobody", None, "did you mean 'stock'?"),
        ("/state/visible_to/turn", "owner", None, "one element for each seat"),
        ("/to_act", "turn", None, 'write {"expr": ...}'),
        ("/actions/0/draw", ..., "/actions/0", "'draw' is missing"),
        ("/actions/0/draw", {}, None, "say how the parameter 'deck' is drawn"),
        ("/actions/0/draw/deck/uniform", expr("DECK"), "/actions/0/draw/deck", "either"),
        ("/actions/0/role", "event", "/actions/0/draw", "only a chance action"),
        ("/actions/0/anytime", True, None, "only a move"),
        ("/actions/0/guards/0/when/expr", "actor == 0", None, "only a move has an actor"),
        ("/actions/1/type", "deal", None, "also called 'deal'"),
        ("/actions/1/secret", ["crad"], "/actions/1/secret/0", "did you mean 'card'?"),
        ("/actions/1/guards/0/rule", "own_crad", None, "did you mean 'own_card'?"),
        ("/actions/1/guards/0/message", "no {crad}", None, "column 5: unknown name 'crad'"),
        (
            "/actions/1/effects/0/path",
            "/hands/{actr}",
            None,
            "column 9: unknown name 'actr'; did you mean 'actor'",
        ),
        ("/actions/1/effects/0/path", "/hands/actor", None, "put it in braces"),
        ("/actions/1/effects/0/path", "/turn/{actor}", None, "braces choose from an array"),
        ("/outcomes/0/ranking", ..., "/outcomes/0", "say who wins"),
        ("/outcomes/0/ranking/best", "least", None, "unknown order"),
    ],
)
def test_a_flaw_of_version_1_1(path, value, where, saying):
    [(found, message)] = problems(edited(example("shedding"), path, value))
    assert found == (path if where is None else where)
    assert saying in message


def test_every_problem_is_reported_at_once():
    document = example("tic_tac_toe")
    edited(document, "/family", "grid")
    edited(document, "/actions/0/guards/0/when/expr", "bord[cell] == EMPTI")
    edited(document, "/outcomes/1/rule", "full")
    assert [(path, message.partition(";")[0]) for path, message in problems(document)] == [
        ("/family", "unknown family 'grid'"),
        ("/actions/0/guards/0/when/expr", "column 1: unknown name 'bord'"),
        ("/actions/0/guards/0/when/expr", "column 15: unknown name 'EMPTI'"),
        ("/outcomes/1/rule", "unknown rule 'full'"),
    ]
    with raises("INVALID_RULEPACK", "(and 3 more)") as caught:
        ruleatlas.register_rules(document)
    assert caught.value.path == "/family"


def test_a_nullable_field_is_no_number_to_an_operation():
    fields = {"maybe": {"type": "integer", "nullable": True}}
    document = pack("1.0", fields, {"maybe": 1}, actions=[action(when=op("lt", ref("state.maybe"), 2))])
    assert problems(document) == [
        ("/actions/0/when/args/0/ref", "expected a number, but this may be null or a number")
    ]


def test_a_move_needs_turns():
    assert "to_act" in problems(pack(actions=[action(role="move")]))[0][1]


def test_likely_mistakes_are_warnings():
    document = pack(
        fields={"flag": {"type": "boolean", "maximum": 1}},
        initial={"flag": True},
        definitions={"spare": expr("n + 1")},
        actions=[action(effects=[put("/n", "n + 1")])],
    )
    assert ruleatlas.validate_rules(document)["valid"]
    assert [path for path, _ in problems(document, "warning")] == [
        "/state/fields/flag/maximum",
        f"{EFFECT}/value",
        "/definitions/spare",
    ]


@pytest.mark.parametrize("junk", [None, 3, [], b"{}", "", "a\0b", {}, {"state": 1}])
def test_validation_never_raises(junk):
    assert {issue["code"] for issue in ruleatlas.validate_rules(junk)["issues"]} == {"INVALID_RULEPACK"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(tmp_path, encoding):
    document = example("pig") | {"name": "Cochon à dés"}
    path = tmp_path / "pig.json"
    path.write_text(json.dumps(document, indent="\t", ensure_ascii=False), encoding, newline="\r\n")
    assert ruleatlas.register_rules(path) == document


@pytest.mark.parametrize(
    ("content", "where", "saying"),
    [
        (b'{"state": {"fields": 1, "fields": 2}}', "/state/fields", "appears twice"),
        (b'{\n  "name": "Pig",\n}', "", "line "),
        (b'{"name": NaN}', "/name", "finite"),
        (b'{"name": "d\xe9s"}', "", "save the file as UTF-8"),
        (b"9" * 5000, "", "too many digits"),
        (b"", "", "not JSON"),
    ],
    ids=["repeated key", "trailing comma", "NaN", "Latin-1", "long number", "empty"],
)
def test_a_damaged_file(tmp_path, content, where, saying):
    (tmp_path / "pack.json").write_bytes(content)
    [(path, message)] = problems(tmp_path / "pack.json")
    assert (path, saying in message) == (where, True)


@pytest.mark.skipif(os.name != "posix", reason="makes a symbolic link and a pipe")
def test_only_a_regular_file_is_read(tmp_path):
    (tmp_path / "pig.json").write_text(json.dumps(example("pig")))
    (tmp_path / "link.json").symlink_to("pig.json")
    os.mkfifo(tmp_path / "pipe.json")
    for place, saying in [
        (tmp_path / "link.json", "symbolic link"),
        (tmp_path / "pipe.json", "not a regular file"),
        (tmp_path, "not a regular file"),
        (tmp_path / "absent.json", "cannot read"),
        ((tmp_path / "pig.json").as_uri(), "never from a URL"),
    ]:
        with raises("INVALID_RULEPACK", saying):
            ruleatlas.register_rules(place)


def test_the_json_schema_keeps_the_versions_apart():
    assert validator("rulepack").is_valid(example("first_to_three") | {"schema_version": "1.1"})
    assert not validator("rulepack").is_valid(example("pig") | {"schema_version": "1.0"})
