"""`ruleatlas rules new`, `validate` and `test`."""

import json
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

import ruleatlas
from ruleatlas.testing import playout
from tests.cli.running import run
from tests.rulepacks.packs import EXAMPLES, INTEGER, action, edited, example, expr, pack, put


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(document):
    Path("pack.json").write_text(json.dumps(document))
    return "pack.json"


def draw_when(text):
    return {"when": expr(text), "result_kind": "draw"}


def findings(document, *arguments):
    result = run("rules", "test", saved(document), "--games", 8, "--json", *arguments)
    [report] = result.rows
    assert result.status == (0 if report["valid"] else 1)
    return {(finding["kind"], finding["severity"]): finding for finding in report["findings"]}


@pytest.mark.parametrize("name", EXAMPLES[1:])
def test_a_new_pack_is_valid_and_plays(name):
    assert run("rules", "new", 'Café "Noir"', "--from", name).status == 0
    document = json.loads(Path("cafe_noir.json").read_text(encoding="utf-8"))
    assert (document["name"], document["ruleset_id"]) == ('Café "Noir"', "user.cafe_noir.standard")
    assert (
        json.loads(Path(url2pathname(urlparse(document["$schema"]).path)).read_text())["title"] == "rulepack"
    )

    assert run("rules", "validate", "cafe_noir.json") == (0, "cafe_noir.json is valid.\n", "")
    assert run("rules", "test", "cafe_noir.json", "--games", 40).status == 0


def test_new_never_replaces_a_file():
    Path("nim.json").write_text("mine")
    for name in ("Nim", "nim.json"):
        result = run("rules", "new", name)
        assert (result.status, "already exists" in result.err) == (2, True)
    assert Path("nim.json").read_text() == "mine"


def test_a_name_is_not_a_path():
    assert run("rules", "new", "../up").status == 0
    assert [path.name for path in Path().iterdir()] == ["up.json"]


def test_a_name_needs_a_letter():
    assert run("rules", "new", "?!").status == 2


@pytest.mark.parametrize("command", ["validate", "test"])
def test_problems_are_listed_with_their_places(command):
    document = edited(example("pig"), "/to_act/expr", "trun") | {"\x1b[2J": 1}
    result = run("rules", command, saved(document))
    assert result.status == 1
    assert result.out.splitlines()[1:] == [
        "error: /to_act/expr: column 1: unknown name 'trun'; did you mean 'turn'?",
        "pack.json is not valid: 2 errors.",
    ]
    assert "\x1b" not in result.out
    assert run("rules", command, "pack.json", "--json").rows == [ruleatlas.validate_rules(document)]


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (["validate", "absent.json"], "cannot read"),
        (["test", "."], "not a regular file"),
        (["test", "pack.json", "--players", 7], "takes 2 to 6 players"),
        (["test", "pack.json", "--option", "targt=20"], "did you mean 'target'?"),
        (["test", "pack.json", "--option", "target=high"], "must be an integer"),
    ],
)
def test_a_wrong_call(arguments, saying):
    saved(example("pig"))
    result = run("rules", *arguments)
    assert (result.status, result.out) == (2, "")
    assert saying in result.err


def test_a_dead_end_comes_with_the_record_that_reaches_it():
    document = pack(actions=[action(when=expr("n < 3"))], outcomes=[draw_when("n == 4")])
    found = findings(document)
    assert list(found) == [("dead_end", "error"), ("never_reached", "warning")]

    ruleatlas.register_rules(document)
    stuck = ruleatlas.Match.from_record(found["dead_end", "error"]["example"])
    assert (stuck.action_count, stuck.legal_actions()["actions"], stuck.is_over) == (3, [], False)
    ruleatlas.unregister_rules(document["game_id"])


def test_a_game_that_never_finishes():
    assert findings(pack(), "--max-actions", 20)["never_finishes", "error"]["games"] == 3


def test_conflicting_outcomes():
    finding = findings(pack(outcomes=[draw_when("n == 2"), draw_when("n > 1")]))[
        "conflicting_outcomes", "error"
    ]
    assert (finding["path"], len(finding["example"]["actions"])) == ("/outcomes/1", 2)


def test_an_action_that_is_never_legal():
    document = pack(actions=[action(), action("back", when=expr("n < 0"))], outcomes=[draw_when("n == 2")])
    [(kind, finding)] = findings(document).items()
    assert kind == ("never_legal", "error")
    assert finding["message"] == "back was never legal: /actions/1/when/expr did not hold"


def test_what_rests_on_guesses_is_only_a_warning():
    document = pack(actions=[action(params={"pin": INTEGER}, when=expr("pin == 4711"))])
    assert set(findings(document)) == {("dead_end", "warning"), ("never_legal", "warning")}


def test_faults_and_limits():
    failing = action("halve", effects=[put("/n", expr("4 // n"))])
    assert ("fault", "warning") in findings(pack(actions=[action(), failing], outcomes=[draw_when("n > 2")]))
    assert ("fault", "error") in findings(pack(summary={"share": expr("4 // n")}))
    assert ("resource_limit", "error") in findings(pack(summary={"all": expr("range(99999)")}))

    loaded_die = edited(example("pig"), "/actions/1/draw/face/uniform/expr", "range(7)")
    assert "does not fit" in findings(loaded_die, "--option", "target=10")["fault", "error"]["message"]


def test_options_are_varied_unless_they_are_fixed():
    schema = {"type": "integer", "minimum": 2, "maximum": 99}
    document = pack(
        options={"goal": {"description": "", "schema": schema, "default": 2}},
        actions=[action(when=expr("n < 2"))],
        outcomes=[draw_when("n == options.goal")],
    )
    assert "?goal=" in findings(document)["dead_end", "error"]["example"]["ruleset"]
    assert findings(document, "--option", "goal=2") == {}


def test_one_seed_plays_the_same_games():
    saved(example("take_away"))
    first, again, other = (
        run("rules", "test", "pack.json", "--games", 3, "--seed", seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_check_takes_a_pack():
    ruleatlas.register_rules(example("shedding"))
    Path("game.json").write_text(json.dumps(playout("user.shedding", 1)))
    ruleatlas.unregister_rules("user.shedding")

    [row] = run("check", "game.json", "--rules", saved(example("shedding")), "--json").rows
    assert (row["valid"], row["outcome"]["status"]) == (True, "terminal")
    ruleatlas.unregister_rules("user.shedding")
