"""Small games of tic-tac-toe, for tests of everything around the rules."""

import json

WON = [0, 3, 1, 4, 2]
DRAWN = [0, 1, 2, 4, 3, 5, 7, 6, 8]
UNFINISHED = [4, 0]
REPEATED = [4, 0, 4, 1]


def noughts(cells, **more):
    return {
        "record_version": 1,
        "ruleset": "ruleatlas:G105",
        "players": [{"id": "x"}, {"id": "o"}],
        "actions": [{"type": "place", "params": {"cell": cell}} for cell in cells],
        **more,
    }


def json_lines(*games):
    return "".join(json.dumps(noughts(cells)) + "\n" for cells in games)
