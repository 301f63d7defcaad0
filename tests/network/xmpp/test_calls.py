"""`game.*` for any ruleset, and calls that are wrong."""

import json
from xmlrpc.client import Binary, Fault

import pytest

import ruleatlas
from ruleatlas.testing import playout
from tests.network.xmpp.prosody import DOMAIN, RPS, TIC_TAC_TOE, begin, playing, seated, table_id
from tests.network.xmpp.volity_client import MUC, OK, XmppError


def nested(depth):
    return "<value><array><data>" * depth + "</data></array></value>" * depth


def written(method, *values):
    params = "".join(f"<param>{value}</param>" for value in values)
    return f"<methodCall><methodName>{method}</methodName><params>{params}</params></methodCall>"


def test_an_action_takes_its_parameters_in_order_or_as_a_struct(ann, bob, web):
    first, second = playing(TIC_TAC_TOE, ann, bob)
    first.do("game.place", 4.0)
    action, (method, view, legal, summary) = second.news()
    assert (action, method) == (("game.action", "seat_0", "place", {"cell": 4}), "game.state")
    assert json.loads(view) == web.see(table_id(first))["view"]
    assert json.loads(legal)["constraints"]["to_act"] == [bob.jid]
    assert second.do("game.get_state") == {"view": view, "legal": legal, "summary": summary}

    for table, cell in [(second, 0), (first, 3), (second, 1), (first, 5)]:
        table.do("game.place", {"cell": cell})
    (result, outcome, *_), ending = second.news()[-2:]
    assert (result, outcome["winners"], ending) == ("table.result", [ann.jid], ("volity.end_game",))


def test_a_refused_move_gets_its_token_and_changes_nothing(ann, bob, web):
    first, second = playing(TIC_TAC_TOE, ann, bob)
    first.do("game.place", 4)
    before, _ = web.see(table_id(first)), first.news()

    assert first.call("game.place", 0) == ["volity.not_your_turn"]
    assert first.call("game.place", {"cell": 0, "actor": bob.jid})[0] != OK
    token, reason = second.call("game.place", 4)
    assert token.removeprefix("game.") in [law["id"] for law in ruleatlas.describe("tic_tac_toe")["rules"]]
    assert reason.startswith("literal.")
    assert second.call("game.place") == second.call("game.place", 0, 1) == 604
    assert (web.see(table_id(first)), first.news()) == (before, [])


def test_a_call_that_is_wrong_in_itself_gets_its_fault_and_changes_nothing(ann, web):
    [table] = seated(RPS, ann)
    before = web.see(table_id(table))
    faults = [
        (603, "volity.set_timeout", 5),
        (603, "game.cheat"),
        (603, "best_of", 3),
        (603, "table.leave"),
        (604, "volity.sit"),
        (604, "volity.ready", True),
        (604, "game.best_of"),
        (605, "volity.sit", 7),
        (605, "volity.show_table", "no"),
        (605, "volity.add_bot", 1, "a@localhost"),
        (605, "volity.set_language", Binary(b"en")),
        (606, "volity.sit", ann.jid, "green"),
        (606, "volity.sit", "a@b@c"),
        (606, "volity.set_language", "english"),
        (606, "game.best_of", 2),
        (606, "game.best_of", float("inf")),
        (606, "game.best_of", 1e300),
        (606, "game.no_ties", 2),
    ]
    assert [(table.call(*call), *call) for _, *call in faults] == faults
    assert (web.see(table_id(table)), table.news()) == (before, [])


@pytest.mark.parametrize(
    ("xml", "code"),
    [
        ("", 601),
        ("<methodCall/>", 601),
        ("<methodCall><params/></methodCall>", 601),
        (written("game.best_of", "<value><int>three</int></value>"), 601),
        (written("game.best_of", "<value><boolean>2</boolean></value>"), 601),
        (written("game.best_of", "<value><struct><member><name>a</name></member></struct></value>"), 601),
        (written("game.best_of", "<value><colour>red</colour></value>"), 601),
        pytest.param(written("game.best_of", f"<value><int>{'9' * 400}</int></value>"), 606, id="huge"),
        pytest.param(written("game.best_of", nested(20)), 606, id="deep"),
        pytest.param(written("game.best_of", nested(1000)), 606, id="deeper"),
    ],
)
def test_what_is_not_xml_rpc_gets_a_fault(ann, xml, code):
    table = ann.new_table(RPS)
    with pytest.raises(Fault) as fault:
        ann.call_written(table.referee, xml)
    assert (fault.value.faultCode, table.news()) == (code, [])


def test_calls_may_be_written_as_loosely_as_volitys_clients_write_them(ann):
    table = ann.new_table(RPS)
    assert ann.call_written(table.referee, written("volity.sit", f"<value>{ann.jid}</value>")) == [
        OK,
        "white",
    ]
    assert ann.call_written(table.referee, written("game.best_of", "<value><i4>5</i4></value>")) == [OK]
    assert ann.call_written(
        table.referee, "<methodCall><methodName>volity.unready</methodName></methodCall>"
    ) == [OK]
    assert table.news() == [("volity.player_sat", ann.jid, "white"), ("game.best_of", ann.jid, 5)]


def test_an_oversized_call_is_refused_and_other_queries_are_unavailable(ann):
    table = ann.new_table(RPS)
    assert table.call("volity.set_language", "x" * 100_001) == [
        "network.over_limit",
        "literal.A call may have 100000 bytes.",
    ]
    with pytest.raises(XmppError, match="service-unavailable"):
        ann.iq(table.referee, "get", "<query xmlns='jabber:iq:version'/>")
    with pytest.raises(XmppError, match="item-not-found"):
        ann.call(f"chess@{DOMAIN}/ref_{table_id(table)}", "volity.ready")
    assert table.news() == []


def test_whoever_cannot_come_to_the_table_is_turned_out_of_the_room(ann, log_in):
    def is_turned_out(client):
        client.send(f"<presence to='{table.room}/late'><x xmlns='{MUC}'/></presence>")
        return client.wait(
            lambda: [p for p in client.presences if p.find("{*}x/{*}status[@code='307']") is not None]
        )

    table = ann.new_table(RPS)
    assert is_turned_out(log_in("bob", "x" * 200))
    for _ in range(5):
        table.do("volity.add_bot")
    assert is_turned_out(log_in("bob"))


def test_a_chat_room_cannot_be_made_ahead_of_its_referee(ann, web):
    room = f"ref_{web.open('chess')}@rooms.{DOMAIN}"
    ann.send(f"<presence to='{room}/referee'><x xmlns='{MUC}'/></presence>")
    [refusal] = ann.wait(lambda: [each for each in ann.presences if each.get("from").startswith(room)])
    assert refusal.get("type") == "error"


def test_nobody_hears_a_card_of_another_seat(ann, bob, cyd):
    first, second = seated(f"hearts@{DOMAIN}/volity", ann, bob)
    first.do("game.jack_of_diamonds", 1)
    assert ("game.jack_of_diamonds", ann.jid, True) in second.news()
    for _ in range(2):
        first.do("volity.sit", first.do("volity.add_bot"))
    watcher = cyd.join(first.room)
    begin(first, second)

    hand = json.loads(first.do("game.get_state")["view"])["data"]["hands"][0]
    first.do("game.pass_cards", hand[:3])
    second.do("volity.send_state")
    assert len(hand) == 13
    for other in (second, watcher):
        heard = other.news()
        assert ("game.action", "seat_0", "pass_cards", {"cards": ["?"] * 3}) in heard
        told = [call[1] if call[0] == "game.state" else json.dumps(call) for call in heard]
        assert [card for card in hand if f'"{card}"' in "".join(told)] == []


@pytest.mark.parametrize("game", ["tennis", "backgammon"])
def test_an_official_keeps_a_score_sheet(ann, web, game):
    sheet = playout(game, seed=1)
    actions = sheet["actions"][:40]
    table = ann.new_table(f"{game}@{DOMAIN}/volity")
    table.do("table.set_names", [player["id"] for player in sheet["players"]])
    table.do("table.start")
    for action in actions:
        table.do(
            f"game.{action['type']}",
            {key: "" if value is None else value for key, value in action["params"].items()},
        )
    expected = ruleatlas.Match.from_record(sheet | {"actions": actions, "declared": None})
    assert web.see(table_id(table))["summary"] == expected.summary()


def test_a_rulepack_has_a_parlor_and_only_the_official_enters_events(ann, bob):
    official, other = playing(f"user.jury@{DOMAIN}/volity", ann, bob)
    assert other.call("game.mark", 10)[0] == "table.not_official"
    official.do("game.mark", 3)
    assert other.news()[0] == ("game.action", "", "mark", {"points": 3})


@pytest.mark.slow
def test_every_parlor_opens_a_table_and_starts_a_game(ann):
    for parlor in [item["jid"] for item in ann.items(DOMAIN)][1:]:
        table = ann.new_table(parlor)
        [(_, required)] = [call for call in table.recovered if call[0] == "volity.required_seat_list"]
        if parlor.startswith(("rock_paper_scissors@", "crazy_eights@")):
            table.leave()
            continue

        table.do("table.set_names", [f"name {number}" for number in range(len(required))])
        table.do("table.start")
        assert {"volity.start_game", "game.state"} <= {call[0] for call in table.news()}, parlor
        table.do("table.close")
        ann.wait(lambda room=table.room: room in ann.destroyed)
        ann.calls.clear()
