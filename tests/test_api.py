import pickle
import subprocess
import sys

import pytest

import ruleatlas
from ruleatlas import RuleError
from ruleatlas.games.board.tic_tac_toe import TicTacToe
from tests.support import refused

TWO = [{"id": "alice"}, {"id": "bob"}]
FOUR = [{"id": name} for name in "nesw"]
CENTRE = {"type": "place", "params": {"cell": 4}}


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def failure(function, *arguments, **keywords):
    with pytest.raises(RuleError) as caught:
        function(*arguments, **keywords)
    return caught.value


@pytest.fixture
def state():
    return ruleatlas.new_state("G105", TWO)


@pytest.mark.parametrize("name", ["G047", "hearts", "ruleatlas:G047", "ruleatlas:G047?target=100"])
def test_a_game_goes_by_id_slug_or_uri(name):
    state = ruleatlas.new_state(name, FOUR)
    assert (state["game_id"], state["ruleset_id"], state["variant"]) == ("G047", "atlas.hearts", {})


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("hearts", {"target": 50.0, "passing": True, "jack_of_diamonds": True}),
        ("ruleatlas:G047?target=50&moon=add&jack_of_diamonds=1", None),
        ("ruleatlas:G047?target=50", {"jack_of_diamonds": True}),
    ],
)
def test_one_variant_has_one_uri(name, variant):
    state = ruleatlas.new_state(name, FOUR, variant)
    assert state["variant"] == {"jack_of_diamonds": True, "target": 50}
    assert ruleatlas.ruleset_uri(state) == "ruleatlas:G047?jack_of_diamonds=true&target=50"


@pytest.mark.parametrize(
    ("arguments", "code", "saying"),
    [
        (("g105", TWO), "UNKNOWN_GAME", "did you mean 'G105'"),
        (("haerts", FOUR), "UNKNOWN_GAME", "did you mean 'hearts'"),
        (("G010", TWO), "UNKNOWN_GAME", "G010"),
        ((105, TWO), "UNKNOWN_GAME", "105"),
        (("G105",), "MISSING_INFORMATION", "who plays"),
        (("G105", TWO, None, "2.0.0"), "UNKNOWN_RULESET", "1.0.0"),
        (("G105", TWO, None, None, "atlas.chess"), "UNKNOWN_RULESET", "builtin.tic_tac_toe.standard"),
        (("G047", FOUR, {"traget": 50}), "UNKNOWN_RULESET", "did you mean 'target'"),
        (("G047", FOUR, {"target": 0}), "UNKNOWN_RULESET", "target"),
        (("G047", FOUR, {"target": True}), "UNKNOWN_RULESET", "target"),
        (("G047", FOUR, {"passing": 0}), "UNKNOWN_RULESET", "passing"),
        (("G047", FOUR, ["target"]), "UNKNOWN_RULESET", "object"),
        (("ruleatlas:G047?target=many", FOUR), "UNKNOWN_RULESET", "target"),
        (("ruleatlas:G047?target=5&target=6", FOUR), "UNKNOWN_RULESET", "twice"),
        (("ruleatlas:G047?target=5", FOUR, {"target": 6}), "RULESET_CONFLICT", "disagree"),
        (("G047", TWO), "INVALID_STATE", "3 to 5 players, not 2"),
        (("G105", "ab"), "INVALID_STATE", "list"),
        (("G105", ["a", "b"]), "INVALID_STATE", "object"),
        (("G105", [{"id": ""}, {"id": "b"}]), "INVALID_STATE", "nonempty"),
        (("G105", [{"id": "a"}, {"id": "a"}]), "INVALID_STATE", "two players"),
        (("G105", [{"id": "a", "rating": float("inf")}, {"id": "b"}]), "INVALID_STATE", "finite"),
        (("G105", [{"id": "\ud800"}, {"id": "b"}]), "INVALID_STATE", "Unicode"),
        (("G105", [{"id": "a"}] * 10_001), "RESOURCE_LIMIT", "10,000"),
    ],
)
def test_new_state_refuses(arguments, code, saying):
    error = failure(ruleatlas.new_state, *arguments)
    assert error.code == code
    assert saying in error.message


@pytest.mark.parametrize(
    ("change", "code", "path"),
    [
        ({"extra": 1}, "INVALID_STATE", ""),
        ({"game_id": "G999"}, "UNKNOWN_GAME", "/game_id"),
        ({"variant": {"size": 4}}, "UNKNOWN_RULESET", "/variant"),
        ({"variant": {"size": [4]}}, "UNKNOWN_RULESET", "/variant"),
        ({"metadata": None}, "INVALID_STATE", "/metadata"),
        ({"metadata": {1: 2}}, "INVALID_STATE", "/metadata"),
        ({"metadata": {"a/b": {2}}}, "INVALID_STATE", "/metadata/a~1b"),
        ({"metadata": {"big": 2**53}}, "INVALID_STATE", "/metadata/big"),
        ({"metadata": {"many": [0] * 50_000}}, "RESOURCE_LIMIT", "/metadata/many/49998"),
        ({"data": {"board": [-1] * 8 + [True], "turn": 0}}, "INVALID_STATE", "/data/board/8"),
        ({"data": {"board": [-1] * 9, "turn": 1}}, "INVALID_STATE", "/data"),
    ],
)
def test_an_invalid_state_is_reported_and_gets_no_outcome(state, change, code, path):
    verdict = ruleatlas.validate_state(state | change)
    assert not verdict["valid"]
    assert [(issue["code"], issue["path"]) for issue in verdict["issues"]] == [(code, path)]
    assert failure(ruleatlas.outcome, state | change).code == code


@pytest.mark.parametrize("junk", [None, 3, "state", [], {}, object(), {"game_id": []}])
def test_validation_never_raises(junk):
    assert not ruleatlas.validate_state(junk)["valid"]


def test_deep_or_circular_input_is_a_resource_limit(state):
    circle = {}
    circle["again"] = circle
    for change in ({"metadata": circle}, {"data": {"board": nested(5000), "turn": 0}}):
        assert failure(ruleatlas.outcome, state | change).code == "RESOURCE_LIMIT"
    deep_action = {"type": "place", "params": {"cell": nested(5000)}}
    assert failure(ruleatlas.apply_action, state, deep_action).code == "RESOURCE_LIMIT"


def test_whole_doubles_are_integers(state):
    state["data"] = {"board": [-1.0] * 9, "turn": 0.0}
    after = ruleatlas.apply_action(state, {"type": "place", "params": {"cell": 3.0}})
    assert repr(after["data"]["board"][2:4]) == "[-1, 0]"


@pytest.mark.parametrize(
    "action",
    [
        None,
        {"type": "place"},
        {"type": "plaec", "params": {"cell": 4}},
        CENTRE | {"params": {"cell": 3.5}},
        CENTRE | {"params": {"cell": "3"}},
        CENTRE | {"params": {"cell": True}},
        CENTRE | {"params": {"cell": 3, "mark": "X"}},
        CENTRE | {"actor": "carol"},
        CENTRE | {"metadata": {"when": float("nan")}},
        CENTRE | {"extra": 1},
    ],
)
def test_a_malformed_action_is_illegal(state, action):
    assert failure(ruleatlas.apply_action, state, action).code == "ILLEGAL_ACTION"


def test_a_move_out_of_turn_names_both_players(state):
    with refused("in_turn", saying="the turn of alice, not of bob"):
        ruleatlas.apply_action(state, CENTRE | {"actor": "bob"})
    assert ruleatlas.legal_actions(state, "bob")["actions"] == []
    assert ruleatlas.legal_actions(state, "bob")["constraints"] == {"to_act": ["alice"]}


def test_extras_are_carried_along_as_copies():
    state = ruleatlas.new_state("G105", [{"id": "a", "club": {"name": "Rooks"}}, {"id": "b"}])
    state["metadata"] = {"tags": [1.0]}
    after = ruleatlas.apply_action(state, CENTRE)
    assert (after["players"], repr(after["metadata"])) == (state["players"], "{'tags': [1.0]}")
    assert after["metadata"]["tags"] is not state["metadata"]["tags"]
    assert after["players"][0]["club"] is not state["players"][0]["club"]
    assert "metadata" not in ruleatlas.view(after)


@pytest.mark.parametrize("function", [ruleatlas.describe, ruleatlas.get_game])
def test_nothing_returned_is_shared_with_the_registry(function):
    def empty(value):
        for part in list(value.values() if isinstance(value, dict) else value):
            if isinstance(part, dict | list):
                empty(part)
        value.clear()

    before = repr(function("hearts"))
    empty(function("hearts"))
    assert repr(function("hearts")) == before


def test_describe_quotes_the_variant_and_marks_secrets():
    about = ruleatlas.describe("ruleatlas:G047?target=57")
    assert any("57" in law["text"] for law in about["rules"])
    deal = next(action for action in about["actions"] if action["type"] == "deal")
    assert (deal["role"], deal["params_schema"]["cards"]["secret"]) == ("chance", True)
    assert about["hidden_information"]


def test_a_builtin_cannot_be_removed():
    assert failure(ruleatlas.unregister_rules, "G105").code == "RULESET_CONFLICT"
    assert failure(ruleatlas.unregister_rules, None).code == "UNKNOWN_GAME"
    assert ruleatlas.unregister_rules("user.never_registered") is False


def test_the_catalogue_is_complete():
    games = [
        game
        for game in ruleatlas.list_games(include_candidates=True)
        if not game["game_id"].startswith("user.")
    ]
    assert len({game["game_id"] for game in games}) == len(games) == 214


def test_our_own_bug_is_an_internal_error(state, monkeypatch):
    monkeypatch.setattr(TicTacToe, "summary", lambda *_: 1 / 0)
    assert failure(ruleatlas.summary, state).code == "INTERNAL_ERROR"


def test_an_error_survives_pickling(state):
    error = failure(ruleatlas.apply_action, state, CENTRE | {"actor": "bob"})
    assert pickle.loads(pickle.dumps(error)).to_dict() == error.to_dict()


def test_making_a_state_loads_one_profile_and_no_library_but_msgspec():
    program = f"import sys, ruleatlas; ruleatlas.new_state('G105', {TWO}); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"rich", "typer", "sgfmill", "charset_normalizer", "litestar", "ruleatlas.sports"} & set(
        loaded
    )
    assert [name for name in loaded if name.startswith("ruleatlas.games.board.")] == [
        "ruleatlas.games.board.tic_tac_toe"
    ]
