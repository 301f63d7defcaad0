"""Volity's checklist for referees, an item to a test. The two about timeouts are in test_lifetimes."""

import pytest

from tests.network.xmpp.prosody import DOMAIN, RPS, begin, caught_up, playing, seated, table_id
from tests.network.xmpp.volity_client import MUC, OK, XmppError, fields_of

IN_PROGRESS, NOT_IN_PROGRESS = ["volity.game_in_progress"], ["volity.game_not_in_progress"]
NOT_SEATED = ["volity.not_seated"]


def ready_at(web, table):
    return [each["name"] for each in web.see(table_id(table))["occupants"] if each["ready"]]


def test_it_starts_on_a_parlors_request_and_configures_its_room(ann, bob):
    table = ann.new_table(RPS)
    assert table.occupants["referee"] == (f"rock_paper_scissors@{DOMAIN}/ref_{table_id(table)}", "referee")
    assert bob.join(table.room).occupants[table.nick] == (ann.jid, "player")

    room = ann.disco(table.room, "info")
    assert room.find("{*}identity").get("name") == "Rock, Paper, Scissors"
    assert "muc_nonanonymous" in [feature.get("var") for feature in room.findall("{*}feature")]
    with pytest.raises(XmppError, match="forbidden"):
        ann.iq(table.room, "set", f"<query xmlns='{MUC}#owner'><destroy/></query>")


def test_it_tracks_arrivals_and_departures_including_non_ascii_jids(ann, log_in, web):
    table, visitor = ann.new_table(RPS), log_in("žofie", "书房")
    absent = ["volity.jid_not_present", "literal.žofie@localhost/书房"]
    assert table.call("volity.sit", visitor.jid) == absent

    visit = visitor.join(table.room)
    assert table.do("volity.sit", "ŽOFIE@LocalHost/书房") == "white"
    assert table.news() == visit.news() == [("volity.player_sat", "žofie@localhost/书房", "white")]

    visitor.close()
    ann.hears("volity.player_stood", visitor.jid)
    assert table.call("volity.sit", visitor.jid) == absent
    assert [each["name"] for each in web.see(table_id(table))["occupants"]] == [ann.jid]


@pytest.mark.parametrize("nick", [None, "shared"])
def test_two_resources_of_one_account_are_two_players(log_in, web, nick):
    desk, phone = log_in("ann", "desk"), log_in("ann", "phone")
    _, room = desk.call(RPS, "volity.new_table")
    white, black = desk.join(room, nick), phone.join(room, nick)
    assert (white.sit(), black.sit()) == ("white", "black")
    begin(white, black)
    white.do("game.choose_hand", "rock")
    black.do("game.choose_hand", "paper")
    assert web.record_of(table_id(white))["metadata"]["reason"] == "no_opponent"

    caught_up(white)
    phone.close()
    assert desk.hears("volity.player_stood") == ("volity.player_stood", phone.jid)


def test_long_jids_that_share_a_seat_are_rated_as_a_team(log_in, bob, web):
    clients = [log_in(user, f"Tom &amp; {'x' * 100}") for user in ("ann", "cyd")]
    first, black = seated(RPS, clients[0], bob)
    partner = clients[1].join(first.room)
    partner.sit("white")
    begin(first, partner, black)
    partner.do("game.choose_hand", "rock")
    black.do("game.choose_hand", "scissors")
    assert web.rating("V001", "ann@localhost & cyd@localhost")[1] == 1


def test_a_change_of_nick_is_no_departure(ann, bob, web):
    white, black = seated(RPS, ann, bob)
    black.do("volity.ready")
    caught_up(white)
    black.rename("Robert")
    assert white.news() == []
    assert ready_at(web, white) == [bob.jid]

    black.leave()
    assert white.news() == [("volity.player_stood", bob.jid)]


def test_it_serves_the_calls_for_setting_up(ann, bob):
    white, black = seated(RPS, ann, bob)
    told = {
        ("volity.ready",): ("volity.player_ready", ann.jid),
        ("volity.unready",): ("volity.player_unready", ann.jid),
        ("volity.set_language", "fr"): ("volity.language", ann.jid, "fr"),
        ("volity.record_games", False): ("volity.record_games", ann.jid, False),
        ("volity.show_table", False): ("volity.show_table", ann.jid, False),
        ("volity.stand", bob.jid): ("volity.player_stood", bob.jid),
    }
    for call, broadcast in told.items():
        assert white.call(*call) == [OK]
        assert black.news() == [broadcast]

    info = fields_of(ann.disco(white.referee, "info"))
    assert (info["language"], info["recorded"], info["visible"], info["players"]) == ("fr", "0", "0", "1")
    assert white.call("volity.ready") == ["volity.empty_seats"]
    assert black.call("volity.ready") == NOT_SEATED
    assert white.call("volity.suspend_game") == white.call("game.choose_hand") == NOT_IN_PROGRESS


def test_state_recovery_comes_in_order_and_only_when_asked_for(ann, bob, cyd):
    white, black = seated(RPS, ann, bob)
    watcher = cyd.join(white.room, recover=False)
    white.do("game.no_ties", 0)
    white.do("volity.ready")
    assert watcher.news() == []
    assert white.call("volity.sit", cyd.jid, "black") == ["volity.jid_not_ready", f"literal.{cyd.jid}"]

    seats = [
        ("volity.seat_list", ["white", "black"]),
        ("volity.required_seat_list", ["white", "black"]),
        ("volity.player_sat", ann.jid, "white"),
        ("volity.player_sat", bob.jid, "black"),
    ]
    options = [("game.best_of", "", 1), ("game.no_ties", "", 0)]
    watcher.do("volity.send_state")
    assert watcher.news() == [
        ("volity.receive_state", {"state": "setup"}),
        *seats,
        ("volity.player_ready", ann.jid),
        *options,
        ("volity.state_sent",),
    ]
    assert watcher.call("volity.sit", cyd.jid) == ["volity.no_seat"]

    black.do("volity.ready")
    white.do("game.choose_hand", "rock")
    watcher.leave()
    cyd.calls.clear()
    assert cyd.join(white.room).recovered == [
        ("volity.receive_state", {"state": "active"}),
        *seats,
        *options,
        ("volity.game_has_started",),
        ("volity.state_sent",),
    ]


def test_a_suspended_game_resumes_or_is_killed(ann, bob, web):
    white, black = playing(RPS, ann, bob)
    assert white.call("volity.sit", ann.jid, "nowhere") == white.call("game.best_of", 3) == IN_PROGRESS
    white.do("game.choose_hand", "rock")
    black.do("volity.suspend_game")
    assert white.news() == [("volity.suspend_game", bob.jid)]
    assert black.call("game.choose_hand", "paper") == NOT_IN_PROGRESS
    begin(white, black)
    assert white.news()[-1] == ("volity.resume_game",)

    white.do("volity.suspend_game")
    white.do("volity.kill_game", True)
    begin(white, black)
    assert ("volity.kill_game", ann.jid, True) in black.news()
    assert white.news()[-1] == ("volity.end_game",)
    assert web.record_of(table_id(white))["metadata"]["finished"] is False


def test_a_leavers_seat_is_held_for_any_resource_of_the_account(ann, bob, log_in):
    white, black = playing(RPS, ann, bob)
    black.leave()
    assert white.news() == [("volity.player_stood", bob.jid), ("volity.game_activity", "disrupted")]

    back = log_in("bob").join(white.room)
    assert white.news() == [("volity.player_sat", back.jid, "black"), ("volity.game_activity", "active")]
    white.do("game.choose_hand", "rock")
    back.do("game.choose_hand", "paper")
    assert back.news()[-1] == ("volity.end_game",)
    assert bob.calls == []


def test_it_refuses_outsiders_and_moves_by_observers(ann, bob, cyd, web):
    white, _ = playing(RPS, ann, bob)
    before = web.see(table_id(white))
    for call in [("volity.send_state",), ("table.join",), ("volity.add_bot",), ("game.choose_hand", "rock")]:
        assert cyd.call(white.referee, *call) == ["volity.jid_not_present", f"literal.{cyd.jid}"]
    assert cyd.call(white.referee, "volity.get_info")[1]["state"] == "active"
    assert web.see(table_id(white)) == before

    watcher = cyd.join(white.room)
    before = web.see(table_id(white))
    assert watcher.call("game.choose_hand", "rock") == watcher.call("volity.suspend_game") == NOT_SEATED
    assert web.see(table_id(white)) == before


def test_a_seated_leaver_stands_and_clears_all_readiness(ann, bob, web):
    white, black = seated(RPS, ann, bob)
    white.do("volity.ready")
    caught_up(white)
    black.leave()
    assert white.news() == [("volity.player_stood", bob.jid)]
    assert ready_at(web, white) == []


def test_seats_can_be_changed_without_standing(ann):
    [table] = seated(RPS, ann)
    assert table.sit("black") == "black"
    assert table.news() == [("volity.player_sat", ann.jid, "black")]


def test_a_redundant_sit_or_stand_broadcasts_nothing_and_keeps_readiness(ann, bob, cyd, web):
    white, black = seated(RPS, ann, bob)
    watcher = cyd.join(white.room)
    white.do("volity.ready")
    caught_up(black)
    assert (white.sit(), black.sit("black")) == ("white", "black")
    watcher.do("volity.stand", cyd.jid)
    assert black.news() == []
    assert ready_at(web, white) == [ann.jid]
