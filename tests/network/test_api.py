"""The game browser, the UI finder, the operator's routes, and requests that make no sense."""

import re
from contextlib import closing
from pathlib import Path

import pytest

import ruleatlas
from ruleatlas import registry
from ruleatlas.network.bookkeeper import versions
from ruleatlas.network.settings import Limits
from tests.network.clients import Player, start

DOCS = Path(__file__).parents[2] / "docs"


def test_the_browser_lists_every_profile_and_hosted_pack(stranger):
    listed = {each["game_id"] for each in stranger.get("/rulesets")["items"]}
    assert listed >= {entry.game_id for entry in registry.catalog() if entry.declared_in} | {"user.jury"}

    assert [each["uri"] for each in stranger.get("/rulesets", q="TAC tic")["items"]] == ["ruleatlas:G105"]
    assert stranger.get("/rulesets", q="%' OR 1=1 --zzz") == {"items": [], "next": None}
    assert stranger.get("/rulesets/hearts") == ruleatlas.describe("G047")


def test_a_parlor_serves_every_variant_of_its_ruleset(server, stranger):
    (parlor,) = stranger.get("/parlors", ruleset="ruleatlas:G047?target=50")["items"]
    assert (parlor["ruleset"], parlor["url"]) == (
        "ruleatlas:G047",
        f"{server.url}/api/v1/parlors/G047/tables",
    )


def test_the_ui_finder(server, ann, bob):
    ui = {
        "ruleset": "hearts",
        "url": "https://ui.invalid/hearts.html",
        "name": "Felt",
        "ruleset_version": "1",
    }
    ann.request("POST", "/uis", json=ui | {"owner": "bob"}).raise_for_status()

    def listed(**query):
        return [(each["name"], each["owner"]) for each in bob.get("/uis", **query)["items"] if each["owner"]]

    assert listed(ruleset="ruleatlas:G047?target=50", ruleset_version="1.0.0") == [("Felt", "ann")]
    assert listed(ruleset="chess") == listed(language="fr") == listed(ruleset_version="2.0") == []
    assert bob.request("POST", "/uis", json=ui).status_code == 409
    assert bob.request("POST", "/uis", json=ui | {"url": "javascript:alert(1)"}).status_code == 400
    assert Player.guest(server).request("POST", "/uis", json=ui).status_code == 403

    assert bob.request("DELETE", "/uis", params={"url": ui["url"]}).status_code == 404
    ann.request("DELETE", "/uis", params={"url": ui["url"]}).raise_for_status()
    assert listed() == []


@pytest.mark.parametrize(
    ("spec", "matching", "others"),
    [
        ("2", ["2", "2.9"], ["1.9", "3"]),
        ("2.3", ["2.3", "2.10.beta"], ["2.2", "3.3"]),
        ("2.3.", ["2.3", "2.3.1"], ["2.4"]),
        ("2.3-", ["2.3", "7"], ["2.2"]),
        ("-3.2", ["1", "3.2"], ["3.3"]),
        ("1.5-3.2,5", ["1.5", "2", "3.2", "5.1"], ["1.4", "3.3", "4"]),
    ],
)
def test_volitys_version_specs(spec, matching, others):
    assert [version for version in matching + others if versions.matches(spec, version)] == matching


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b'{"method": 3}',
        b'{"method": "volity.sit", "params": "seat"}',
        b'{"method": "volity.sit", "params": {"seat": NaN}}',
        b'{"method": "volity.sit", "params": {"player": "\\ud800"}}',
        pytest.param(
            b'{"method": "volity.sit", "params": ' + b"[" * 50_000 + b"]" * 50_000 + b"}", id="deep"
        ),
        pytest.param(b" " * 300_000 + b'{"method": "volity.sit"}', id="large"),
    ],
)
def test_a_malformed_body_gets_a_4xx_and_changes_nothing(ann, body):
    table = ann.open("chess")
    response = ann.request("POST", f"/tables/{table}/rpc", content=body)

    assert response.status_code == (413 if len(body) > Limits().body_bytes else 400)
    assert response.json().keys() >= {"token", "message"}
    assert ann.see(table)["seq"] == 1


@pytest.mark.parametrize(
    "cell", [None, True, "4", 4.5, -1, 10**40, [4], {"cell": 4}, "\0", "é" * 10_000], ids=type
)
def test_a_malformed_move_gets_a_short_refusal(ann, bob, cell):
    table = start("tic_tac_toe", ann, bob)
    reply = ann.send(table, "game.place", {"cell": cell})

    assert reply["token"] in ("network.bad_params", "game.empty_cell", "game.illegal_action")
    assert len(reply["message"]) < 300
    assert ann.log(table) == []


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/tables/none", 404),
        ("/tables/none/events", 404),
        ("/tables/%00", 400),
        ("/records/none", 404),
        ("/records?player=%00", 400),
        ("/records?cursor=99999999999999999999", 400),
        ("/records?limit=0", 400),
        ("/ratings?ruleset=ruleatlas:G999", 404),
        ("/ratings?ruleset=hearts%3Ftarget%3Dmany", 404),
        ("/rulesets/chses", 404),
        ("/parlors/chses/tables", 404),
        ("/players/nobody", 404),
        ("/nowhere", 404),
    ],
)
def test_a_bad_address_is_explained(stranger, path, status):
    response = stranger.request("GET", path)
    assert response.status_code == status
    assert response.json()["message"]


def test_metrics_count_commits_and_listeners(server, ann):
    def metric(name):
        return int(
            re.search(rf"^ruleatlas_{name} (\d+)$", server.http.get(f"{server.url}/metrics").text, re.M)[1]
        )

    table, before = ann.open("chess"), metric("entries_total")
    with ann.listening(table):
        ann.do(table, "volity.sit")
        assert metric("entries_total") > before
        assert metric("listeners") >= 1


def test_the_manual_names_every_route_method_and_limit(stranger):
    manual = (DOCS / "http-api.md").read_text() + (DOCS / "network.md").read_text()
    routes = [path.removeprefix("/api/v1") for path in stranger.get("/openapi.json")["paths"]]
    methods = [each["method"] for each in stranger.get("/methods")["items"]]

    assert "/tables/{table_id}/rpc" in routes
    assert [name for name in (*routes, *methods, *Limits.__struct_fields__) if name not in manual] == []


def test_the_manuals_example_plays_a_move(server):
    [example] = re.findall(r"```python\n(.*?)```", (DOCS / "http-api.md").read_text(), re.DOTALL)
    names = {}
    exec(example.replace("http://127.0.0.1:8000", server.url), names)
    with closing(names["api"]) as api:
        assert api.get(f"{names['table']}/log").json()["items"][0]["params"] == {"move": "e4"}
