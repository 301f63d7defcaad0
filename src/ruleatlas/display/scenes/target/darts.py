"""Darts: what each player requires, the chalkboard of the leg, and a board to click."""

import math
from itertools import accumulate

from msgspec.structs import replace

from ruleatlas.display.defaults.facts import by_player
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Facts, Scene, Scoreboard, Spot, Table
from ruleatlas.display.parts.boards import Tone
from ruleatlas.display.scenes.target.shared import match_board, tally
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, phrase

CLOCKWISE = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)
RINGS: tuple[tuple[str, float, tuple[Tone, Tone]], ...] = (
    ("T", 3.2, ("red", "green")),
    ("S", 4.2, ("black", "light")),
    ("D", 5.2, ("red", "green")),
)
NUMBER_RING = 6.2


@draws("darts")
def darts(sight: Sight) -> Scene:
    summary = sight.summary
    sets = Facts([(f"Set {number}", phrase(legs)) for number, legs in enumerate(summary["periods"], 1)])
    board = None if summary["over"] else _dartboard()
    return Scene([_required(sight), sets, _chalkboard(sight), board], clicks=("bed",))


def _required(sight: Sight) -> Scoreboard | Table:
    summary, in_sets = sight.summary, sight.options["sets"] > 1
    if len(sight.names) > 2:
        table = by_player(sight, {"requires": summary["remaining"], "average": summary["averages"]})
        return replace(table, highlighted=[] if summary["over"] else [summary["to_play"]])
    notes = [
        [average and f"Average {average}", checkout and f"Highest checkout {checkout}"]
        for average, checkout in zip(summary["averages"], summary["highest_checkouts"], strict=True)
    ]
    return match_board(
        sight,
        summary["score" if summary["over"] else "remaining"],
        in_sets and f"Sets {phrase(summary['score'])}",
        (in_sets or sight.options["legs"] > 1) and f"Legs {phrase(summary['legs'])}",
        f"{counted(summary['darts_in_hand'], 'dart')} in hand",
        notes=notes,
    )


def _chalkboard(sight: Sight) -> Table:
    visits = [thrower.get("visits", []) for thrower in sight.data["throwers"]]
    left = [[sight.options["start"] - scored for scored in accumulate(own)] for own in visits]
    return tally(sight, "Visit", visits, "Left", left)


def _dartboard() -> Board:
    spots = [
        Spot(0, 0, "bull", "50", shape="pit", tone="red", label="50"),
        Spot(0, 1.1, "outer bull", "25", shape="pit", tone="green", label="25"),
        Spot(NUMBER_RING, NUMBER_RING, "miss", "0", shape="pit", tone="light", label="0"),
    ]
    numbers = []
    for sector, number in enumerate(CLOCKWISE):
        angle = math.tau * sector / len(CLOCKWISE)
        x, y = math.sin(angle), -math.cos(angle)
        numbers.append(Caption(x * NUMBER_RING, y * NUMBER_RING, str(number), large=True))
        for ring, radius, tones in RINGS:
            bed = f"{ring}{number}"
            spots.append(
                Spot(x * radius, y * radius, bed, bed, shape="pit", tone=tones[sector % 2], label=ring)
            )
    return Board(spots, captions=numbers, surface="paper", keypad=True)
