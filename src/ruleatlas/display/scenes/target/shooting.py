"""Archery sets, pistol series and trap rounds."""

from msgspec.structs import replace

from ruleatlas.core.figures import decimal_text
from ruleatlas.display.defaults.sports import line_score
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.scenes.target.shared import (
    caption,
    column,
    keys,
    leaders,
    numbered,
    playoff_due,
    result_list,
)
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import phrase

RINGS = ("X", *range(10, 0, -1), "M")
TARGETS_A_COLUMN = 5


@draws("archery")
def archery(sight: Sight) -> Scene:
    summary, in_sets = sight.summary, sight.options["scoring"] == "sets"
    ends = summary["periods"]
    shooting = any(summary["this_end"])
    remark = "Measuring" if sight.data["measuring"] else f"{sight.name(summary['opens'])} shoots first"
    board = line_score(
        sight,
        [*ends, summary["this_end"]] if shooting else ends,
        summary["score"],
        "Set pts" if in_sets else "Total",
        decided=len(ends),
        caption=caption(sight, remark),
    )
    if shooting and summary["shoot_off_due"]:
        board = replace(board, headings=[*board.headings[:-1], "SO"])
    shoot_offs = Facts([("Shoot-off", " – ".join(map(" ".join, pair))) for pair in summary["shoot_offs"]])
    return Scene([board, shoot_offs, None if summary["over"] else keys(RINGS)], clicks=("value",))


@draws("air_pistol")
def air_pistol(sight: Sight) -> Scene:
    series = numbered(sight, "series", "S")
    if sight.options["stage"] == "final" or sight.options["scoring"] == "decimal":
        series = {
            title: [None if total is None else decimal_text(total, 1) for total in totals]
            for title, totals in series.items()
        }
    return Scene([result_list(sight, series), playoff_due(sight, "Shoot-off")])


@draws("trap")
def trap(sight: Sight) -> Scene:
    rounds = numbered(sight, "series", "S" if sight.options["stage"] == "final" else "R")
    columns = {"Station": column(sight, "station"), **(rounds if len(rounds) > 1 else {})}
    return Scene([result_list(sight, columns, "Hits"), playoff_due(sight, "Shoot-off"), _targets(sight)])


def _targets(sight: Sight) -> Table:
    """Each athlete's latest series that is known target by target."""
    starts = range(0, 25, TARGETS_A_COLUMN)
    rows = []
    for row in leaders(sight):
        known = [series["shots"] for series in sight.data["series"][row["player"]] if series.get("shots")]
        if known:
            marks = "".join("●" if hit else "○" for hit in known[-1])
            fives = [marks[start : start + TARGETS_A_COLUMN] for start in starts]
            rows.append([sight.names[row["player"]], *fives])
    return Table("", ["Target", *(phrase([start + 1, start + TARGETS_A_COLUMN]) for start in starts)], rows)
