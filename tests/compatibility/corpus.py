"""What release 1.0.0 and its successors wrote. `python -m tools.freeze` adds to it, and never changes an entry."""

import json
import lzma
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("corpus")
PROFILES = FOLDER / "profiles.jsonl.xz"
INTERFACE = FOLDER / "interface.json"
DATABASE = FOLDER / "network.sql"
RULEPACKS = FOLDER / "rulepacks.json"


@cache
def profiles():
    """For each ID: its interface, a whole game's record, a state from its middle, and its last state."""
    lines = lzma.decompress(PROFILES.read_bytes()).splitlines() if PROFILES.exists() else []
    return {entry["game_id"]: entry for entry in map(json.loads, lines)}


def loaded(path):
    return json.loads(path.read_text(encoding="utf-8"))
