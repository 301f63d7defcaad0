"""Limits and timeouts, on a server where they are small."""

import time

import pytest

from ruleatlas.network.http.events import EventStream
from ruleatlas.network.referee.audience import Audience
from ruleatlas.network.referee.listeners import Call, Event
from ruleatlas.network.referee.table import Table
from tests.network.clients import PASSWORD, Player, place, ready, start
from tests.network.servers import Server, eventually

LIMITS = {
    "failed_logins": 2,
    "open_tables": 2,
    "actions_per_game": 6,
    "listeners_per_table": 2,
    "occupants_per_table": 3,
    "empty_table_seconds": 0.3,
    "abandoned_game_seconds": 0.3,
}


@pytest.fixture(scope="module")
def strict(new_database):
    with Server(new_database(), **LIMITS) as running:
        yield running


@pytest.fixture
def guests(strict):
    return [Player.guest(strict) for _ in range(4)]


def test_failed_logins_shut_the_name_out_even_with_the_right_password(strict):
    def sign_in(password):
        return strict.http.post("/sessions", json={"name": name, "password": password})

    name = Player.member(strict).name
    assert [sign_in(guess).status_code for guess in ("one", "two", PASSWORD)] == [401, 401, 429]
    assert sign_in(PASSWORD).headers["retry-after"] == "900"


def test_open_tables_are_counted_until_played_out_or_closed(guests):
    host, other, *_ = guests
    played, unused = start("tic_tac_toe", host, other), host.open("chess")
    refused = host.request("POST", "/parlors/chess/tables")
    assert (refused.status_code, refused.json()["subject"]) == (429, "open_tables")

    place(played, host, other, (0, 3, 1, 4, 2))
    host.do(unused, "table.close")
    assert host.open("chess") != host.open("chess")


def test_actions_and_occupants(guests):
    first, second, third, fourth = guests
    table = start("tic_tac_toe", first, second)
    place(table, first, second, (0, 1, 2, 4, 3, 5))
    assert first.send(table, "game.place", {"cell": 7})["subject"] == "actions_per_game"

    third.do(table, "table.join")
    assert fourth.send(table, "table.join")["subject"] == "occupants_per_table"
    assert first.send(table, "volity.add_bot")["subject"] == "occupants_per_table"


def test_spectators_fill_the_listeners_but_cannot_keep_a_player_out(strict, guests):
    table, spectator = start("tic_tac_toe", *guests[:2]), Player(strict)

    def admitted():
        with strict.http.stream("GET", f"/tables/{table}/events") as response:
            return response.is_success

    with spectator.listening(table), spectator.listening(table):
        assert not admitted()
        with guests[1].listening(table) as calls:
            assert calls.next("game.state")
    assert eventually(admitted)


def test_a_listener_that_falls_behind_is_dropped_and_the_others_go_on():
    audience, table = Audience(), Table("id")
    slow, quick = EventStream(None, 3, None), EventStream(None, 100, None)
    audience.add(slow, [])
    audience.add(quick, [])

    for seq in range(1, 6):
        audience.tell(table, lambda *_, seq=seq: Event(seq, [Call("game.state", {})]))
    assert len(audience) == 1


def test_a_game_that_all_have_left_is_suspended_then_recorded_unfinished(strict, guests):
    table = start("tic_tac_toe", *guests[:2])
    with Player(strict).listening(table) as calls:
        for player in guests[:2]:
            player.do(table, "table.leave")
        heard = list(calls)

    assert [params["state"] for method, params in heard if method == "volity.game_activity"] == [
        "disrupted",
        "abandoned",
    ]
    assert dict(heard)["volity.suspend_game"] == {"player": "referee"}
    assert guests[0].see(table)["state"] == "closed"
    assert guests[0].record_of(table)["metadata"]["finished"] is False


def test_running_out_of_time_forfeits_without_anybody_calling(strict):
    first, second = Player.member(strict), Player.member(strict)
    table = start("tic_tac_toe", first, second, move_seconds=1)
    with second.listening(table) as calls:
        first.do(table, "game.place", cell=4)
        assert [deadline["seat"] for deadline in first.see(table)["deadlines"]] == [1]
        outcome = calls.next("table.result")["outcome"]

    assert (outcome["result_kind"], outcome["winners"], outcome["reason"]) == (
        "forfeit",
        [first.name],
        "timeout",
    )
    assert first.rating("tic_tac_toe") == (1515, 1)
    assert second.refusal(table, "game.place", cell=0) == "volity.game_not_in_progress"


def test_a_rulesets_own_forfeit_is_used_and_a_draw_offer_buys_no_time(guests):
    white, black, *_ = guests
    table = start("chess", white, black, move_seconds=1)
    deadlines = white.see(table)["deadlines"]
    white.do(table, "game.offer_draw")
    assert white.see(table)["deadlines"] == deadlines

    eventually(lambda: white.see(table)["record"])
    assert white.record_of(table)["actions"][-1] == {
        "type": "forfeit",
        "params": {"player": 0, "reason": "time"},
    }


def test_one_player_alone_cannot_stop_the_clock(guests):
    first, second, *_ = guests
    table = start("tic_tac_toe", first, second, move_seconds=600)
    first.do(table, "volity.suspend_game")
    assert first.see(table)["state"] == "active"

    second.do(table, "volity.suspend_game")
    assert (first.see(table)["state"], first.see(table)["deadlines"]) == ("suspended", [])
    ready(table, first, second)
    assert len(first.see(table)["deadlines"]) == 1


@pytest.mark.slow
def test_a_client_that_sends_too_much_is_slowed_and_others_are_not(sqlite):
    with Server(sqlite, requests_per_minute=10) as server:
        eager, calm = Player.guest(server), Player.guest(server)
        started = time.monotonic()
        responses = [eager.request("GET", "/sessions/current") for _ in range(30)]
        regained = (time.monotonic() - started) / 6

        assert 10 <= sum(each.is_success for each in responses) <= 11 + regained
        refused = next(each for each in responses if not each.is_success)
        assert (refused.status_code, refused.json()["subject"]) == (429, "requests_per_minute")
        assert 1 <= int(refused.headers["retry-after"]) <= 6
        assert calm.get("/sessions/current")["name"] == calm.name
