"""Nothing acknowledged is lost, whenever the server dies."""

import json
import random
import secrets
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from ruleatlas.network.store.database import Database
from ruleatlas.network.store.schema import entries
from tests.network.clients import FIRST_PLAYER_WINS, OK, Player, ready, start, tic_tac_toe
from tests.network.servers import RULEPACKS, Server, eventually, ruleatlas_command

pytestmark = pytest.mark.slow

KILLS = 20
TABLES = 12


def insist(player, table, method, **params):
    """Repeat one request until it is answered, as a careful client does."""
    request_id = secrets.token_hex(8)
    while True:
        try:
            reply = player.send(table, method, params, request_id=request_id)
        except httpx.TransportError:
            time.sleep(0.1)
        else:
            assert reply["token"] == OK, (method, params, reply)
            return


def play_until(stop, table, players):
    """Play game after game, and count them. A lost or doubled move would put the next one out of turn."""
    games = 0
    while not stop.is_set():
        for turn, cell in enumerate(FIRST_PLAYER_WINS):
            insist(players[turn % 2], table, "game.place", cell=cell)
        games += 1
        for player in players:
            insist(player, table, "volity.ready")
    return games


def every(player, path, **query):
    page = {"next": ""}
    while page["next"] is not None:
        page = player.get(path, cursor=page["next"], limit=200, **query)
        yield from page["items"]


def test_twenty_kills_lose_no_action_and_rate_no_game_twice(new_database):
    with Server(new_database(), "--only", "G105", requests_per_minute=10**6) as server:
        players = ann, bob = Player.member(server), Player.member(server)
        tables = [start("G105", ann, bob) for _ in range(TABLES)]

        stop = threading.Event()
        with ThreadPoolExecutor(TABLES) as pool:
            playing = [pool.submit(play_until, stop, table, players) for table in tables]
            try:
                for _ in range(KILLS):
                    time.sleep(random.uniform(0.1, 0.25))
                    server.restart()
            finally:
                stop.set()
            games = sum(each.result() for each in playing)

        records = list(every(ann, "/records"))
        history = list(every(ann, f"/players/{ann.name}/history"))
        assert games == len(records) == ann.rating("G105")[1] == bob.rating("G105")[1] > TABLES
        assert sorted(each["record"] for each in history) == sorted(
            each["metadata"]["id"] for each in records
        )
        assert {tuple(action["params"]["cell"] for action in each["actions"]) for each in records} == {
            FIRST_PLAYER_WINS
        }

        ratings = ann.get("/ratings")
        assert server.admin("rebuild-ratings") == f"Rebuilt the ratings from {games:,} games."
        assert ann.get("/ratings") == ratings


def test_a_restart_keeps_hands_clocks_bots_streams_and_rulepacks(new_database, tmp_path):
    pack = shutil.copy(RULEPACKS / "jury.json", tmp_path)
    with Server(new_database(), "--rules", pack) as server:
        ann, bob = Player.guest(server), Player.guest(server)
        hearts, jury = start("hearts", ann, bots=3), start("user.jury", ann, bob)
        eventually(lambda: ann.see(hearts)["legal"]["constraints"]["to_act"] == [ann.name])
        hand, listened_to = ann.see(hearts), start("tic_tac_toe", ann, bob)
        last_id = str(ann.see(listened_to)["seq"])
        ann.do(listened_to, "game.place", cell=4)

        timed, bots = (
            start("tic_tac_toe", ann, bob, move_seconds=2),
            ann.open("hearts", variant={"target": 40}),
        )
        for _ in range(4):
            ann.do(bots, "volity.sit", player=ann.do(bots, "volity.add_bot"))
        ann.do(bots, "table.start")

        server.kill()
        server.arguments = []
        server.start()

        assert ann.see(hearts) == hand
        with bob.listening(listened_to, last_id) as calls:
            assert calls.until("game.action") == [
                ("game.action", {"seat": 0, "type": "place", "params": {"cell": 4}})
            ]

        ann.do(jury, "game.mark", points=1)
        assert ann.request("POST", "/parlors/user.jury/tables").status_code == 404

        # Asking for records wakes no table, so these two must have ended by themselves.
        eventually(lambda: len(ann.get("/records")["items"]) == 2, 60)
        assert ann.see(timed)["outcome"]["winners"] == [bob.name]
        assert ann.see(bots)["outcome"]["status"] == "terminal"

    changed = json.loads((RULEPACKS / "jury.json").read_text()) | {"name": "Another jury"}
    (tmp_path / "jury.json").write_text(json.dumps(changed))
    refused = ruleatlas_command(
        "serve", "--database", server.database, "--port", server.port, "--rules", pack
    )
    assert (refused.returncode, "raise the version" in refused.stderr) == (2, True)


def test_a_log_that_no_longer_replays_is_suspended_not_lost(sqlite):
    with Server(sqlite) as server:
        ann, bob = Player.guest(server), Player.guest(server)
        table = tic_tac_toe(ann, bob, cells=(0, 3))

        with ann.listening(table) as calls:
            server.process.send_signal(signal.SIGTERM)
            assert list(calls)[-1][0] == "volity.state_sent"
        server.process.wait(30)

        with closing(Database(sqlite)) as database, database.writing() as connection:
            last = connection.execute(entries.select().order_by(entries.c.seq.desc())).first()
            taken_cell = last.document.replace('"cell":3', '"cell":0')
            connection.execute(entries.update().filter_by(seq=last.seq).values(document=taken_cell))
        server.start()

        assert (ann.see(table)["state"], ann.see(table)["fault"]) == ("suspended", "ILLEGAL_ACTION")
        assert ann.refusal(table, "volity.ready") == "table.unplayable"
        ann.do(table, "volity.kill_game", value=True)
        ready(table, ann, bob)
        assert len(ann.record_of(table)["actions"]) == 2
