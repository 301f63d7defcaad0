"""A database of release 1.0.0 opens whole, and the routes and methods of that release still answer."""

import sqlite3
from contextlib import closing

from tests.compatibility import corpus, interface
from tests.network.clients import PASSWORD, Player, place
from tests.network.servers import Server

DECADES = 10**9
"""In seconds. The stored tables must not be closed as idle."""


def signed_in(server, name):
    session = server.http.post("/sessions", json={"name": name, "password": PASSWORD}).raise_for_status()
    return Player(server, name, session.json()["token"])


def test_accounts_records_ratings_rulepacks_and_a_game_under_way(tmp_path):
    with closing(sqlite3.connect(tmp_path / "stored.db")) as connection:
        connection.executescript(corpus.DATABASE.read_text(encoding="utf-8"))

    with Server(
        f"sqlite:///{tmp_path}/stored.db", idle_game_seconds=DECADES, idle_table_seconds=DECADES
    ) as server:
        ann, bob = signed_in(server, "ann"), signed_in(server, "bob")
        assert (ann.rating("G105"), bob.rating("G105")) == ((1515, 1), (1485, 1))
        assert [record["ruleset"] for record in ann.get("/records")["items"]] == [
            "ruleatlas:user.jury/standard",
            "ruleatlas:G105",
        ]

        [table] = [each["id"] for each in ann.get("/tables")["items"] if each["state"] == "active"]
        place(table, ann, bob, (1, 4, 2))
        assert ann.rating("G105")[1] == 2


def test_routes_and_methods(stranger):
    promised = corpus.loaded(corpus.INTERFACE)["network"]
    assert list(interface.breaks(promised, interface.of_network(stranger))) == []
