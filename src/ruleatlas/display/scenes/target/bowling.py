"""Ten-pin frames and nine-pin lanes."""

from collections.abc import Iterator, Sequence
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.target.shared import column, keys, leaders, numbered, playoff_due, result_list
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import phrase

FRAMES = 10
LANE_COLUMNS = ("full", "clearing", "misses", "total")


@draws("ten_pin_bowling")
def ten_pin(sight: Sight) -> Scene:
    rows = []
    for name, sheet in _bowlers(sight):
        if sheet.get("frames"):
            rows.append([name, *_across(sheet["frames"]), ""])
            rows.append(["", *_across(sheet["running"]), str(sheet["maximum"])])
    headings = ["Frame", *(str(frame + 1) for frame in range(FRAMES)), "Max"]
    frames = Table("", headings, rows, highlighted=list(range(0, len(rows), 2)))

    games = numbered(sight, "games", "G") if sight.options["games"] > 1 else {}
    totals = result_list(
        sight, games | {"Scratch": column(sight, "scratch"), "Hcp": column(sight, "handicap")}
    )
    pins = keys(range(11)) if sight.summary["provisional"] else None
    return Scene([frames, totals, playoff_due(sight, "Roll-off"), pins], clicks=("pins",))


@draws("nine_pin_bowling")
def nine_pin(sight: Sight) -> Scene:
    columns = {key.capitalize(): column(sight, key) for key in LANE_COLUMNS}
    if sight.options["scoring"] == "sets":
        totals = result_list(sight, columns, "Sets" if sight.options["team_size"] == 1 else "Points")
    else:
        totals = result_list(sight, columns | {"Total": []})
    rows = [
        [name if number == 1 else "", str(number), *(phrase(lane[key]) for key in LANE_COLUMNS)]
        for name, sheet in _bowlers(sight)
        for number, lane in enumerate(sheet["lanes"], 1)
    ]
    lanes = Table("", ["", "Lane", *columns], rows, strong=len(columns) + 1)
    pins = keys(range(10)) if sight.summary["provisional"] else None
    return Scene([totals, playoff_due(sight, "Roll-off"), lanes, pins], clicks=("pins",))


def _bowlers(sight: Sight) -> Iterator[tuple[str, Json]]:
    for row in leaders(sight):
        if "members" in row:
            yield from ((sheet["member"], sheet) for sheet in row["members"])
        else:
            yield sight.names[row["player"]], row


def _across(frames: Sequence[Any]) -> list[str]:
    return [*map(phrase, frames), *[""] * (FRAMES - len(frames))]
