"""Finding games, and the bookkeeper's lookups."""

import ast
import sys
from pathlib import Path
from xmlrpc.client import Fault

import pytest

from tests.network.clients import Player
from tests.network.xmpp import volity_client
from tests.network.xmpp.prosody import BOOKKEEPER, DOMAIN, EIGHTS, RPS, RPS_URI, table_id
from tests.network.xmpp.volity_client import OK, XmppError

CAPS = "http://volity.org/protocol/caps"
SVG = "http://volity.org/protocol/ui/svg"


def test_the_client_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(volity_client.__file__).read_text())))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names


def test_a_client_finds_a_parlor_and_plays_rated_rps_against_an_http_player(network, log_in):
    client, rival = log_in("finder"), Player.member(network, "rival")
    [bookkeeper] = [item["jid"] for item in client.items(DOMAIN) if item["name"] == "Bookkeeper"]
    [rulesets] = client.items(bookkeeper)
    games = {item["name"]: item["node"] for item in client.items(bookkeeper, rulesets["node"])}
    uri = games["Rock, Paper, Scissors"]
    [parlor] = client.items(bookkeeper, f"{uri}|parlors")
    assert client.info(parlor["jid"])["ruleset"] == uri == RPS_URI

    table = client.new_table(parlor["jid"])
    table.do("game.best_of", 3.0)
    assert table.sit() == "white"
    [listed] = [
        each["id"] for each in rival.get("/parlors/V001/tables")["items"] if client.jid in each["players"]
    ]
    rival.do(listed, "volity.sit")
    client.hears("volity.player_sat", f"players@{DOMAIN}/rival", "black")
    client.wait(lambda: table.occupants.get("rival") == (f"players@{DOMAIN}/rival", "player"))
    table.do("volity.ready")
    rival.do(listed, "volity.ready")
    assert table.news()[-2:] == [("volity.game_validation", "authorizing"), ("volity.start_game",)]

    rounds = [("rock", "scissors"), ("paper", "paper"), ("rock", "paper"), ("scissors", "paper")]
    for white, black in rounds:
        rival.do(listed, "game.choose_hand", hand=black)
        assert table.news() == []
        table.do("game.choose_hand", white)
        thrown, then = (heard := table.news())[:2], heard[2:]
        assert thrown == [
            ("game.player_chose_hand", "white", white),
            ("game.player_chose_hand", "black", black),
        ]

    assert then == [("volity.end_game",)]
    assert rival.rating(f"{uri}?best_of=3", "finder@localhost") == (1515, 1)
    assert rival.rating(f"{uri}?no_ties=1&best_of=3") == (1485, 1)
    assert rival.rating(uri) is None


def test_a_parlor_describes_itself(network, ann):
    answer = ann.disco(RPS, "info")
    assert answer.find("{*}identity").attrib == {
        "category": "volity",
        "type": "parlor",
        "name": "Rock, Paper, Scissors",
    }
    info = ann.info(RPS)
    assert info.pop("description")
    assert info == {
        "volity-role": "parlor",
        "ruleset": RPS_URI,
        "ruleset-version": "1.5",
        "website": f"{network.url}/rulesets/V001",
        "volity-version": "1.0",
        "visible": "1",
    }
    assert ann.info(RPS, f"{CAPS}#1.0") == ann.info(RPS)
    assert [feature.get("var") for feature in ann.disco(RPS, "info", f"{CAPS}#parlor")] == [f"{CAPS}#parlor"]
    assert ann.call(EIGHTS, "volity.get_info")[1]["ruleset-version"] == "1.1"

    assert [item["node"] for item in ann.items(RPS)] == ["ruleset", "open_games", "bots"]
    assert [(item["jid"], item["node"]) for item in ann.items(RPS, "ruleset")] == [(BOOKKEEPER, RPS_URI)]


def test_a_parlor_in_a_roster_shows_its_role(ann):
    ann.send(f"<presence type='subscribe' to='{RPS.partition('/')[0]}'/>")
    [shown] = ann.wait(lambda: [each for each in ann.presences if each.get("from") == RPS][:1])
    assert shown.find("{*}c").attrib == {"node": CAPS, "ver": "1.0", "ext": "parlor"}


def test_the_game_finder_leads_to_a_table_opened_over_http(ann, web):
    shown, hidden = web.open("crazy_eights"), web.open("crazy_eights", show_table=False)
    web.do(shown, "volity.sit")
    referees = [item["jid"] for item in ann.items(EIGHTS, "open_games")]
    assert not any(hidden in referee for referee in referees)

    info = ann.info(referees[0])
    table = ann.join(info.pop("table"))
    assert (table_id(table), table.referee) == (shown, referees[0])
    assert ("volity.player_sat", f"players@{DOMAIN}/Zo%C3%AB", "player_1") in table.recovered
    assert "Zoë" in table.occupants
    assert ann.items(table.referee) == []
    assert info == {
        "volity-role": "referee",
        "parlor": EIGHTS,
        "state": "setup",
        "players": "1",
        "max-players": "4",
        "language": "en",
        "recorded": "1",
        "visible": "1",
        "kill-game": "0",
    }


def test_the_ui_finder(ann, web):
    url = "https://ui.example/rps.svg"
    listing = {
        "ruleset": RPS_URI,
        "url": url,
        "name": "Hands \uffff<&>",
        "client_types": [SVG],
        "ruleset_version": "1",
    }
    web.request("POST", "/uis", json=listing).raise_for_status()

    assert [item["node"] for item in ann.items(BOOKKEEPER, RPS_URI)] == [
        f"{RPS_URI}|parlors",
        f"{RPS_URI}|uis",
    ]
    assert {"jid": BOOKKEEPER, "node": url, "name": "Hands \ufffd<&>"} in ann.items(
        BOOKKEEPER, f"{RPS_URI}|uis"
    )
    assert ann.disco(BOOKKEEPER, "info", url).find("{*}identity").get("type") == "ui"
    info = ann.info(BOOKKEEPER, url)
    assert (info["client-type"], info["languages"], info["reputation"]) == ([SVG], ["en"], "0")

    assert ann.call(
        BOOKKEEPER, "volity.get_uis", RPS_URI, {"client-type": SVG, "ruleset-version": "1.5"}
    ) == [OK, [url]]
    assert ann.call(BOOKKEEPER, "volity.get_uis", RPS_URI, {"client-type": SVG, "ruleset-version": "2"}) == [
        OK,
        [],
    ]
    _, described = ann.call(BOOKKEEPER, "volity.get_ui_info", url)
    assert (described["url"], described["ruleset"]) == (url, RPS_URI)
    assert ann.call(BOOKKEEPER, "volity.get_ui_info", [url]) == [OK, [described]]
    with pytest.raises(XmppError, match="resource-constraint"):
        ann.call(BOOKKEEPER, "volity.get_ui_info", [url] * 1200)
    assert ann.info(BOOKKEEPER) == {"volity-role": "bookkeeper"}


def test_the_bookkeepers_lookups(ann, web):
    def ask(method, *args):
        return ann.call(BOOKKEEPER, f"volity.{method}", *args)

    assert ask("get_rulesets") == [OK, [each["uri"] for each in web.get("/rulesets", limit=1000)["items"]]]
    assert (
        ask("get_ruleset_info", f"{RPS_URI}?no_ties=0&best_of=1#1.5")[1]["uri"] == f"{RPS_URI}?no_ties=false"
    )
    assert ask("get_parlors", "http://volity.org/games/eights/index.html") == [OK, [EIGHTS]]
    assert ask("get_factories", RPS_URI) == ask("get_resource_uris") == [OK, []]
    for method in (
        "get_ruleset_info",
        "get_parlors",
        "get_factories",
        "get_lobbies",
        "get_uis",
        "get_resources",
    ):
        assert ask(method, "urn:nothing") == ["volity.unknown_uri", "literal.urn:nothing"]
    for method in ("get_ui_info", "get_resource_info"):
        assert ask(method, ["urn:nothing"]) == ["volity.unknown_url", "literal.urn:nothing"]

    for call, code in {
        ("get_uis",): 604,
        ("get_uis", 7): 605,
        ("game_player_authorized", RPS, ann.jid): 603,
    }.items():
        with pytest.raises(Fault) as fault:
            ask(*call)
        assert fault.value.faultCode == code


def test_each_ruleset_has_a_lobby(ann, bob):
    [lobby] = [item["jid"] for item in ann.items(BOOKKEEPER, f"{RPS_URI}|lobby")]
    assert bob.call(BOOKKEEPER, "volity.get_lobbies", RPS_URI) == [OK, [lobby]]
    ann.enter(lobby, "ann")
    bob.enter(lobby, "bob")
    assert bob.rooms[lobby]["ann"] == (ann.jid, "player")


@pytest.mark.parametrize(
    ("jid", "node"),
    [
        (f"nothing@{DOMAIN}/volity", None),
        (f"chess@{DOMAIN}/ref_{'0' * 16}", None),
        (RPS, "open_tables"),
        (BOOKKEEPER, "urn:nothing"),
        (BOOKKEEPER, f"{RPS_URI}|nothing"),
    ],
)
def test_what_is_not_there_is_not_found(ann, jid, node):
    for subject in ("info", "items"):
        with pytest.raises(XmppError, match="item-not-found"):
            ann.disco(jid, subject, node)
