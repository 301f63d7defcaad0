"""A parlor elsewhere on XMPP, with this network's bookkeeper."""

import json
from xmlrpc.client import Fault

import pytest

from tests.network.xmpp.prosody import BOOKKEEPER, RPS, RPS_URI
from tests.network.xmpp.volity_client import OK

PARLOR = "arcade@localhost"
THROWS = [
    {"seat": 0, "type": "choose_hand", "params": {"hand": "rock"}},
    {"seat": 1, "type": "choose_hand", "params": {"hand": "paper"}},
]
RECORD = {
    "game_uri": f"{RPS_URI}?no_ties=0&best_of=1",
    "parlor": PARLOR,
    "seats": {"white": ["ann@localhost"], "black": ["bob@localhost"]},
    "winners": [["black"], ["white"]],
    "end_time": "2006-07-16T18:20:30Z",
    "history": json.dumps(THROWS),
}


def ask(client, method, *args):
    try:
        return client.call(BOOKKEEPER, method, *args)
    except Fault as fault:
        return fault.faultCode


@pytest.fixture(scope="module")
def admitted(network):
    network.admin("add-parlor", PARLOR)


@pytest.fixture
def parlor(admitted, log_in):
    client = log_in("arcade", "volity", "parlor")
    assert ask(client, "admin.register_parlor", RPS_URI) == OK
    return client


@pytest.fixture
def referee(log_in):
    return log_in("arcade", role="referee")


def test_only_an_admitted_parlor_is_heard(ann):
    assert ask(ann, "admin.register_parlor", RPS_URI) == 607
    assert ask(ann, "volity.prepare_game", ann.jid, True, [ann.jid]) == 607
    assert ask(ann, "volity.record_game", RECORD) == 608


def test_players_are_asked_to_verify_a_game(parlor, referee, ann, bob):
    def prepare(is_new, *players):
        return ask(parlor, "volity.prepare_game", referee.jid, is_new, players)

    bob.answers["volity.verify_game"] = lambda *_: False
    assert prepare(False, ann.jid) == ["game_record_missing"]
    assert prepare(True, ann.jid, bob.jid) == ["players_not_authorized", [bob.jid]]
    assert ann.calls == [("volity.verify_game", referee.jid, 0)]
    assert prepare(True, ann.jid, "bob@localhost/off") == ["players_not_responding", ["bob@localhost/off"]]
    assert ask(referee, "volity.record_game", RECORD) == ["game_record_missing"]
    assert [prepare(is_new, ann.jid) for is_new in (True, False, True)] == [True] * 3
    assert ask(parlor, "volity.prepare_game", ann.jid, True, []) == 607


def test_a_proved_record_is_rated_once_and_a_tampered_one_never(parlor, referee, ann, bob, web):
    def record(**changes):
        return ask(referee, "volity.record_game", RECORD | changes)

    assert [item["jid"] for item in ann.items(BOOKKEEPER, f"{RPS_URI}|parlors")] == [RPS, parlor.jid]
    assert ask(parlor, "volity.prepare_game", referee.jid, True, [ann.jid, bob.jid]) is True

    assert record(winners=[["white"], ["black"]]) == record(history="[]") == record(history="{") == 606
    assert record(finished=False) == record(end_time="yesterday") == 606
    assert record(history=json.dumps([THROWS[0], THROWS[1] | {"seat": 5}])) == 606
    assert record(seats={"white": ["ann@localhost"], "green": ["bob@localhost"]}) == 606
    assert record(parlor="ann@localhost") == 607
    assert record(game_uri="urn:nothing") == 608
    stranger = RECORD["seats"] | {"white": ["cyd@localhost"]}
    assert record(seats=stranger) == ["player_mismatch", ["ann@localhost", "cyd@localhost"]]
    assert web.rating(RECORD["game_uri"], f"{PARLOR}:bob@localhost") is None

    assert (record(), record()) == (OK, ["game_record_missing"])
    assert web.rating(RECORD["game_uri"], f"{PARLOR}:bob@localhost") == (1515, 1)
    _, record_id = ann.hears("volity.notify_game_record")
    assert web.get(f"/records/{record_id}")["metadata"]["parlor"] == PARLOR
