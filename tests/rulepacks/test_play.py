"""Packs at play: effects, outcomes, listing, options, turns, chance and secrets."""

from copy import deepcopy
from random import Random

import pytest

import ruleatlas
from ruleatlas import Match
from ruleatlas.testing import playout
from tests.rulepacks.packs import (
    INTEGER,
    INTEGERS,
    PLAYERS,
    action,
    data,
    example,
    expr,
    op,
    pack,
    put,
    raises,
    ref,
    start,
)
from tests.support import listed, offered, refused, with_data

INDEX = {"type": "integer", "minimum": 0, "maximum": 2}


def with_row(*effects, version="1.1", **keys):
    fields = {"row": INTEGERS | {"minItems": 2, "maxItems": 3}}
    return start(pack(version, fields, {"row": [5, 6]}, actions=[action(effects=list(effects), **keys)]))


def ending(**outcome):
    return [{"when": op("gte", ref("state.n"), 1), "result_kind": "win", "winners": [0]} | outcome]


def test_effects_read_the_old_state():
    match = with_row(put("/row/0", ref("state.row.1")), put("/row/1", ref("state.row.0")), version="1.0")
    match.apply("go")
    assert data(match)["row"] == [6, 5]


def test_paths_that_meet_after_substitution_are_illegal():
    match = with_row(put("/row/{i}", 0), put("/row/0", 1), params={"i": INDEX}, version="1.0")
    assert listed(match, "go") == [{"i": 1}]
    with raises("ILLEGAL_ACTION", "same place"):
        match.apply("go", i=0)


def test_effects_with_conditions_may_share_a_path():
    match = with_row(put("/n", 1, when=expr("i < 2")), put("/n", 2, when=expr("i > 0")), params={"i": INDEX})
    assert listed(match, "go") == [{"i": 0}, {"i": 2}]
    match.apply("go", i=2)
    assert data(match)["n"] == 2


@pytest.mark.parametrize(
    ("effect", "saying"),
    [
        (put("/row/2", 0), "does not exist"),
        (put("/row/{n - 1}", 0), "does not exist"),
        (put("/row", expr("[1]")), "from 2 to 3 elements"),
        (put("/row", expr("[1, 0.5]")), "must be an integer"),
        ({"op": "inc", "path": "/row/0", "by": True}, "by a number"),
        ({"op": "append", "path": "/row", "value": 0.5}, "must be an integer"),
        ({"op": "remove_at", "path": "/row", "index": 0}, "from 2 to 3 elements"),
        ({"op": "remove_at", "path": "/row", "index": -1}, "no element"),
    ],
)
def test_a_failed_effect_changes_nothing(effect, saying):
    match = with_row(put("/n", 9), effect)
    with raises("ILLEGAL_ACTION", saying):
        match.apply("go")
    assert (data(match), offered(match)) == ({"n": 0, "row": [5, 6]}, set())


def test_a_computed_path_may_name_a_property():
    purse = {"type": "object", "properties": {"gold": INDEX, "salt": INTEGER}}
    params = {"good": {"type": "enum", "values": ["gold", "salt", "silk"]}}
    effects = [{"op": "inc", "path": "/purse/{good}", "by": 3}]
    document = pack(fields={"purse": purse}, initial={"purse": {"gold": 0, "salt": 0}})
    match = start(document | {"actions": [action(params=params, effects=effects)]})
    assert listed(match, "go") == [{"good": "salt"}]


def test_nothing_returned_shares_a_part_with_anything_else():
    grid = {"type": "array", "items": INTEGERS}
    effects = [put("/grid", expr("[row, row, ROW]"))]
    document = pack(fields={"grid": grid}, initial={"grid": []}, constants={"ROW": [1]})
    document["actions"] = [action(params={"row": INTEGERS}, effects=effects)]
    state, move = start(document).state, {"type": "go", "params": {"row": [2]}}

    document["constants"]["ROW"].append(0)
    ruleatlas.get_game(document["game_id"])["constants"]["ROW"].append(0)
    for _ in range(2):
        rows = ruleatlas.apply_action(state, move)["data"]["grid"]
        for row in rows:
            row.append(9)
        assert rows == [[2, 9], [2, 9], [1, 9]]


def test_every_argument_of_an_operation_is_evaluated():
    match = with_row(put("/n", 1), when=op("or", True, op("eq", ref("state.row.2"), 0)), version="1.0")
    with raises("ILLEGAL_ACTION", "points at nothing"):
        match.apply("go")


def test_two_outcomes_at_once():
    match = start(pack("1.0", outcomes=ending() * 2))
    with raises("ILLEGAL_ACTION", "both hold"):
        match.apply("go")
    with raises("INVALID_STATE", "both hold"):
        ruleatlas.outcome(with_data(match, n=1))


@pytest.mark.parametrize(
    ("changes", "path"),
    [({"turn": True}, "/data/turn"), ({"scores": [0, 4]}, "/data/scores/1"), ({"extra": 0}, "/data")],
)
def test_an_invalid_state_is_pointed_at(changes, path):
    [issue] = ruleatlas.validate_state(with_data(start(example("first_to_three")), **changes))["issues"]
    assert (issue["code"], issue["path"]) == ("INVALID_STATE", path)


def test_whole_floats_are_integers():
    state = with_data(start(example("first_to_three")), scores=[2.0, 0.0])
    after = ruleatlas.apply_action(state, {"type": "score", "params": {"player": 0.0}})
    assert repr(after["data"]["scores"]) == "[3, 0]"
    assert ruleatlas.outcome(after)["rule_id"] == "user.first_to_three.standard@1.0.0#outcome/0"


def test_listing_is_in_the_order_of_compact_json():
    match = start(
        pack("1.0", actions=[action(params={"p": {"type": "integer", "minimum": 9, "maximum": 10}})])
    )
    assert listed(match, "go") == [{"p": 10}, {"p": 9}]


@pytest.mark.parametrize(("highest", "mode"), [(511, "enumerated"), (512, "event_types")])
def test_listing_stops_past_512(highest, mode):
    params = {"p": {"type": "integer", "minimum": 0, "maximum": highest}}
    assert start(pack("1.0", actions=[action(params=params)])).legal_actions()["mode"] == mode


def test_action_types_give_their_preconditions():
    guards = [{"when": expr("word != ''"), "rule": "speak"}]
    say = action("say", params={"word": {"type": "string"}}, when=op("not", False), guards=guards)
    match = start(pack(rules={"speak": "Say something."}, actions=[say, action("shut", when=False)]))
    [offer] = match.legal_actions()["action_types"]
    assert offer["preconditions"] == ['{"args":[false],"op":"not"}', "Say something."]
    with refused("speak", saying="Say something."):
        match.apply("say", word="")


def test_a_1_0_pack_plays_the_same_as_1_1():
    old = example("first_to_three")
    games = []
    for document in (old, old | {"schema_version": "1.1", "ruleset_version": "2"}):
        ruleatlas.register_rules(document)
        record = playout(old["game_id"], 0, ruleset_version=document["ruleset_version"])
        games.append((record["actions"], Match.from_record(record).outcome()["winners"]))
    assert games[0] == games[1]
    assert [each["role"] for each in ruleatlas.describe(old["game_id"], "2")["actions"]] == ["event"]


def test_options_have_one_spelling():
    document = example("connect_four")
    assert start(document, rows=5.0, columns=7).uri == "ruleatlas:user.connect_four/standard?rows=5"
    assert Match("ruleatlas:user.connect_four/standard?columns=4", ["a", "b"]).state["variant"] == {
        "columns": 4
    }
    for variant, saying in [
        ({"row": 5}, "did you mean 'rows'?"),
        ({"rows": 3}, "from 4"),
        ({"rows": True}, "integer"),
    ]:
        with raises("UNKNOWN_RULESET", saying):
            start(document, **variant)


def test_a_variant_that_cannot_be_set_up():
    options = {"size": {"description": "", "schema": INDEX, "default": 1}}
    with raises("INVALID_RULEPACK", "cannot be set up"):
        start(pack(options=options, constants={"SHARE": expr("6 // options.size")}), size=0)


def test_uris():
    assert (
        start(pack(game_id="user.a", ruleset_id="user.a.fast & loose")).uri
        == "ruleatlas:user.a/fast%20%26%20loose"
    )
    assert start(pack(uri="https://example.org/go")).uri == "https://example.org/go"
    with raises("RULESET_CONFLICT"):
        start(pack(uri="https://example.org/go"))


def test_an_initial_object_may_have_a_property_called_expr():
    fields = {"note": {"type": "object", "properties": {"expr": {"type": "string"}}}}
    assert data(start(pack(fields=fields, initial={"note": {"expr": "1 + 1"}})))["note"] == {"expr": "1 + 1"}


def test_a_ranking_shares_places_and_leaves_some_out():
    ranking = {"scores": expr("[7, None, 3, 3]"), "best": "lowest"}
    match = start(pack(outcomes=[{"when": True, "result_kind": "ranking", "ranking": ranking}]), "abcd")
    assert match.outcome()["winners"] == ["c", "d"]
    assert match.outcome()["placements"] == [
        {"player_id": "c", "place": 1, "score": 3},
        {"player_id": "d", "place": 1, "score": 3},
        {"player_id": "a", "place": 3, "score": 7},
        {"player_id": "b", "place": None},
    ]
    with raises("INVALID_STATE", "for each seat"):
        Match(match.uri, ["a", "b"])


def test_a_lone_player_can_lose():
    match = start(pack(outcomes=[{"when": True, "result_kind": "other"}]), ["ana"])
    assert match.outcome()["losers"] == ["ana"]


@pytest.mark.parametrize("seats", ["[0, 0]", "[2]", "[-1]", "[0.5]"])
def test_winners_and_turns_are_distinct_seats(seats):
    for keys in ({"outcomes": ending(winners=expr(seats))}, {"to_act": expr(f"{seats} if n > 0 else 0")}):
        with raises("ILLEGAL_ACTION", "distinct seats from 0 to 1"):
            start(pack(**keys)).apply("go")


@pytest.fixture
def pennies():
    """Both players choose a side in secret, in either order, and either may resign."""
    side = {"type": "enum", "values": ["heads", "tails"]}
    guards = [{"when": expr("n < 0"), "rule": "no_peeking", "message": "the coins are {coins}"}]
    return start(
        pack(
            fields={"coins": {"type": "array", "items": side | {"nullable": True}}, "quitter": INTEGER},
            initial={"coins": [None, None], "quitter": -1},
            visible_to={"coins": "owner"},
            rules={"no_peeking": "Nobody looks."},
            to_act=expr("[seat for seat in range(2) if coins[seat] is None]"),
            actions=[
                action("choose", params={"side": side}, effects=[put("/coins/{actor}", expr("side"))]),
                action("peek", guards=guards),
                action("resign", anytime=True, rare=True, effects=[put("/quitter", expr("actor"))]),
            ],
            outcomes=[
                {
                    "when": expr("None not in coins"),
                    "result_kind": "win",
                    "winners": expr("[0 if coins[0] == coins[1] else 1]"),
                },
                {"when": expr("quitter >= 0"), "result_kind": "forfeit", "winners": [expr("1 - quitter")]},
            ],
        )
    )


def test_simultaneous_moves_name_their_actor(pennies):
    assert pennies.awaited() == ["ana", "bea"]
    with raises("MISSING_INFORMATION"):
        pennies.apply("choose", side="heads")
    assert {each["actor"] for each in pennies.legal_actions("bea")["actions"]} == {"bea"}

    pennies.apply("choose", side="heads", actor="bea")
    with refused("in_turn"):
        pennies.apply("choose", side="tails", actor="bea")
    pennies.apply("choose", side="tails")
    assert pennies.outcome()["winners"] == ["bea"]


def test_a_secret_leaks_through_no_view_summary_message_or_announcement(pennies):
    move = {"type": "choose", "params": {"side": "heads"}, "actor": "bea"}
    pennies.apply(deepcopy(move))
    assert [pennies.view(player)["data"]["coins"] for player in ("ana", "bea")] == [
        [None, "?"],
        ["?", "heads"],
    ]
    assert pennies.summary() == {"n": 0, "quitter": -1}
    assert pennies.redact(move, "ana")["params"] == {"side": "?"}
    with refused("no_peeking", saying='the coins are ["?","?"]'):
        pennies.apply("peek")


def test_resigning_needs_no_turn_and_bots_never_do_it(pennies):
    assert {pennies.random_move("ana", Random(seed))["type"] for seed in range(40)} == {"choose"}
    pennies.apply("choose", side="heads", actor="ana")
    assert offered(pennies, "ana") == {"resign"}
    pennies.apply("resign", actor="ana")
    assert (pennies.outcome()["result_kind"], pennies.outcome()["winners"]) == ("forfeit", ["bea"])


def test_a_draw_is_held_to_its_pool():
    draw = {"card": {"uniform": expr("row"), "rule": "draw"}}
    take = action(
        params={"card": INTEGER}, draw=draw, effects=[put("/row", expr("[c for c in row if c != card]"))]
    )
    match = start(
        pack(fields={"row": INTEGERS}, initial={"row": [5, 6]}, rules={"draw": "Draw."}, actions=[take])
    )
    match.apply("go", card=5)
    with refused("draw", saying="possible draw"):
        match.apply("go", card=5)

    match.apply(match.draw(Random(0)))
    assert (data(match)["row"], match.draw(Random(0))) == ([], None)


def test_a_playout_guesses_parameters_that_cannot_be_listed():
    params = {
        "word": {"type": "string", "minLength": 2},
        "share": {"type": "number", "minimum": 0.2, "maximum": 0.4},
        "debt": {"type": "integer", "maximum": -5, "nullable": True},
        "marks": {"type": "array", "items": {"type": "object", "properties": {"ok": {"type": "boolean"}}}},
    }
    document = pack("1.0", actions=[action(params=params)], outcomes=ending(when=op("eq", ref("state.n"), 9)))
    ruleatlas.register_rules(document)
    assert len(playout(document["game_id"], 0)["actions"]) == 9
    assert ruleatlas.legal_actions(ruleatlas.new_state(document["game_id"], PLAYERS))["mode"] == "event_types"
