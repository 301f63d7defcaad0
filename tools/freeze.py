"""Add to the compatibility corpus whatever it lacks. What it already holds is a promise, and stays as it is."""

import json
import lzma
import sqlite3
from contextlib import closing
from importlib.resources import files
from tempfile import TemporaryDirectory

import ruleatlas
from ruleatlas import Match, registry
from ruleatlas.testing import playout
from tests.compatibility import corpus, interface
from tests.network.clients import Player, start, tic_tac_toe
from tests.network.servers import Server, hosting

SEEDS = range(5)
ORDINARY_ENDINGS = ("win", "draw", "tie", "ranking", "other")


def ordinary_game(game_id):
    """Of a few random games that end in the ordinary way, the one of middling length."""
    matches = [Match.from_record(playout(game_id, seed)) for seed in SEEDS]
    ordinary = [match for match in matches if match.outcome()["result_kind"] in ORDINARY_ENDINGS]
    return sorted(ordinary, key=lambda match: match.action_count)[len(ordinary) // 2]


def frozen_profile(game_id):
    match = ordinary_game(game_id)
    record = match.record()
    halfway = Match.from_record(record | {"actions": record["actions"][: match.action_count // 2]})
    return {
        "game_id": game_id,
        "interface": interface.of_profile(game_id),
        "record": record,
        "states": [halfway.state, match.state],
        "summary": match.summary(),
        "outcome": match.outcome(),
    }


def freeze_profiles():
    entries = [
        corpus.profiles().get(each.game_id) or frozen_profile(each.game_id) for each in registry.catalog()
    ]
    lines = "".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries)
    corpus.PROFILES.write_bytes(lzma.compress(lines.encode(), preset=9))


def freeze_rulepacks():
    frozen = []
    for path in sorted(files("ruleatlas").joinpath("examples").glob("*.json")):
        pack = json.loads(path.read_text(encoding="utf-8").replace("user.", "user.stored_"))
        ruleatlas.register_rules(pack)
        match = ordinary_game(pack["game_id"])
        frozen.append({"pack": pack, "record": match.record(), "state": match.state})
    corpus.RULEPACKS.write_text("[" + ",\n".join(map(json.dumps, frozen)) + "]\n", encoding="utf-8")


def play_at(server):
    """A rated game, a rulepack's game, and a game left under way."""
    ann, bob, umpire = (Player.member(server, name) for name in ("ann", "bob", "umpire"))
    tic_tac_toe(ann, bob)
    judged = start("user.jury", ann, bob, official=umpire)
    for points in (9, 5):
        umpire.do(judged, "game.mark", points=points)
    tic_tac_toe(ann, bob, (0, 3))


def freeze_network():
    with TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/network.db", *hosting("jury")) as server:
        if not corpus.INTERFACE.exists():
            promised = {
                "library": interface.of_library(),
                "command": interface.of_command(),
                "network": interface.of_network(Player(server)),
            }
            corpus.INTERFACE.write_text(json.dumps(promised, indent=1) + "\n", encoding="utf-8")
        if not corpus.DATABASE.exists():
            play_at(server)
            with closing(sqlite3.connect(f"{folder}/network.db")) as connection:
                connection.execute("DELETE FROM sessions")
                corpus.DATABASE.write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    corpus.FOLDER.mkdir(exist_ok=True)
    freeze_network()
    if not corpus.RULEPACKS.exists():
        freeze_rulepacks()
    freeze_profiles()
