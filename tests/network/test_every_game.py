"""Every game profile played to its end at a running server, and one sport of each family scored."""

import time
from contextlib import closing
from random import Random

import pytest

import ruleatlas
from ruleatlas import registry
from ruleatlas.network.referee.entries import fold
from ruleatlas.network.store.database import Database
from ruleatlas.network.store.log import read_entries
from ruleatlas.testing import playout
from tests.network.clients import Player
from tests.network.servers import Server

pytestmark = pytest.mark.slow

PROFILES = [entry for entry in registry.catalog() if entry.declared_in]
GAMES = [entry.game_id for entry in PROFILES if not entry.declared_in.startswith("sports.")]
SPORTS = {entry.family: entry.game_id for entry in reversed(PROFILES) if entry.game_id not in GAMES}

# One or two games in a hundred of Oware, Rummy or xiangqi can end only by agreement, and bots play on.
ENDLESS_AFTER = 4_000
TRIES = 3


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('games')}/network.db"
    with Server(database, requests_per_minute=10**6) as server:
        yield Player.guest(server)


def next_event(host, table):
    """An official sees the real game; the test sees it by reading the log."""
    with closing(Database(host.server.database)) as database, database.reading() as connection:
        seen = fold(table, read_entries(connection, table))
    if seen.state == "setup" or seen.unsettled:
        return None

    action = seen.current.match.random_action(Random())
    assert action, "the game is stuck"
    assert seen.rules.role(action["type"]) == "event", f"nobody at the table made {action}"
    return action


@pytest.mark.parametrize("game_id", GAMES)
def test_practice_bots_play_a_game_to_its_end(host, game_id):
    table = next(filter(None, (played_by_bots(host, game_id) for _ in range(TRIES))), None)
    assert table, f"none of {TRIES} games came to an end"

    record = host.record_of(table)
    assert record["metadata"]["finished"]
    assert record["metadata"]["reason"] != "unproved"
    assert host.see(table)["outcome"] == ruleatlas.Match.from_record(record).outcome()


def played_by_bots(host, game_id):
    """A table whose game has ended, or None if it proved endless."""
    table = host.open(game_id)
    for _ in range(host.see(table)["min_seats"]):
        host.do(table, "volity.sit", player=host.do(table, "volity.add_bot"))
    host.do(table, "table.start")

    while (seen := settled(host, table))["state"] != "setup":
        if seen["seq"] > ENDLESS_AFTER:
            host.do(table, "volity.suspend_game")
            return None
        if event := next_event(host, table):
            host.do(table, f"game.{event['type']}", **event["params"])
    return table


def settled(host, table):
    """The table once it has stopped moving, or has moved too often."""
    earlier = host.see(table)
    while earlier["state"] != "setup" and earlier["seq"] <= ENDLESS_AFTER:
        time.sleep(0.03)
        if (seen := host.see(table))["seq"] == earlier["seq"]:
            break
        earlier = seen
    return earlier


@pytest.mark.parametrize("game_id", SPORTS.values(), ids=SPORTS)
def test_an_official_scores_a_sport_to_its_end(umpire, stranger, game_id):
    sheet = playout(game_id, seed=1)
    table = umpire.open(game_id, names=[player["id"] for player in sheet["players"]])
    umpire.do(table, "table.start")
    for action in sheet["actions"]:
        umpire.do(table, f"game.{action['type']}", **action["params"])

    played, seen = ruleatlas.Match.from_record(sheet), stranger.see(table)
    assert (seen["outcome"], seen["summary"]) == (played.outcome(), played.summary())
    assert stranger.record_of(table)["actions"] == sheet["actions"]
