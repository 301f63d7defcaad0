"""Scoreboards for two sides, standings for a field, and judges' tables."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import the_rest, told
from ruleatlas.display.parts import LineScore, Scene, Scoreboard, ScoreLine, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, is_blank, joined, phrase

ON_THE_BOARD = ("score", "scoreline", "periods", "phase", "period", "clock")
_IN_EVERY_ROW = ("player", "place", "mark", "status", "qualified")


def two_sides(sight: Sight) -> Scene:
    return Scene([scoreboard(sight), by_period(sight), *the_rest(sight, ON_THE_BOARD)])


def scoreboard(
    sight: Sight, *, caption: str | None = None, notes: Sequence[Sequence[str]] = ()
) -> Scoreboard:
    """The summary's `score`. The caption is the phase, the period and the clock, unless one is given."""
    summary = sight.summary
    scores = [phrase(score) for score in summary["score"]]
    if caption is None:
        period, scoreline = summary.get("period"), summary.get("scoreline", "")
        caption = joined(
            [
                heading(phrase(summary.get("phase"))),
                f"Period {period}" if isinstance(period, int) and period else phrase(period),
                summary.get("clock"),
                scoreline if scoreline != "-".join(scores) else "",
            ]
        )
    return Scoreboard(sight.names, scores, caption, [list(lines) for lines in notes])


def by_period(sight: Sight, headings: Sequence[str] = ()) -> Table | None:
    """The summary's `periods`, once there are any. They are numbered where `headings` gives out."""
    periods = sight.summary.get("periods")
    if not periods:
        return None
    titles = [headings[index] if index < len(headings) else str(index + 1) for index in range(len(periods))]
    rows = [
        [name, *(phrase(period[seat]) for period in periods), phrase(sight.summary["score"][seat])]
        for seat, name in enumerate(sight.names)
    ]
    return Table("", ["", *titles, "Score"], rows, strong=len(titles) + 1)


def line_score(
    sight: Sight,
    periods: Sequence[Sequence[Any]],
    totals: Sequence[Any],
    total_heading: str = "Total",
    *,
    active: int | None = None,
    decided: int = 0,
    caption: str = "",
) -> LineScore:
    """A line for each seat. In the first `decided` periods, only the best score is bold."""
    lines = [
        ScoreLine(
            name,
            [phrase(period[seat]) for period in periods],
            phrase(totals[seat]),
            seat == active,
            [period[seat] == max(period) for period in periods[:decided]],
        )
        for seat, name in enumerate(sight.names)
    ]
    return LineScore(lines, [str(index + 1) for index in range(len(periods))], total_heading, caption)


def field(sight: Sight) -> Scene:
    return Scene(
        [standings(sight), *the_rest(sight, ("standings", "provisional", "start_list", "score", "scoreline"))]
    )


def standings(sight: Sight, columns: Mapping[str, str] | None = None, mark: str = "Result") -> Table:
    """The summary's `standings`. `columns` gives the keys and headings of the working; by default, all of it."""
    rows: list[Json] = sight.summary["standings"]
    if columns is None:
        columns = {key: heading(key) for key in _working(rows)}
    columns = {key: title for key, title in columns.items() if not is_blank([row.get(key) for row in rows])}

    cells = [
        [
            phrase(row["place"]),
            sight.names[row["player"]],
            *(told(sight, key, row.get(key)) for key in columns),
            _result(row),
        ]
        for row in rows
    ]
    title = "Standings (provisional)" if sight.summary.get("provisional") else "Result"
    leaders = [index for index, row in enumerate(rows) if row["place"] == 1]
    return Table(title, ["", "Name", *columns.values(), mark], cells, 1, len(columns) + 2, leaders)


def _working(rows: list[Json]) -> list[str]:
    """The keys of the sport's own columns, less any that only repeats the mark."""
    keys = dict.fromkeys(key for row in rows for key in row if key not in _IN_EVERY_ROW)
    return [key for key in keys if any(row.get(key) not in (None, row["mark"]) for row in rows)]


def _result(row: Json) -> str:
    return " ".join(filter(None, (row["mark"], phrase(row["status"]).upper(), row.get("qualified"))))


def judges(
    title: str,
    marks: Mapping[str, Sequence[Any]],
    totals: Sequence[Any] = (),
    dropped: Sequence[Collection[int]] = (),
) -> Table:
    """A row of marks for each name, with a column for each judge. `dropped` gives each row's uncounted judges."""
    panel = max(map(len, marks.values()), default=0)
    rows = [[name, *map(phrase, given), *[""] * (panel - len(given))] for name, given in marks.items()]
    headings = ["", *(f"J{judge + 1}" for judge in range(panel))]
    if totals:
        headings.append("Total")
        rows = [[*row, phrase(total)] for row, total in zip(rows, totals, strict=True)]
    struck = [(row, judge + 1) for row, uncounted in enumerate(dropped) for judge in uncounted]
    return Table(title, headings, rows, strong=panel + 1 if totals else None, struck=struck)
