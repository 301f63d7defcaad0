"""A field's result list, with the columns that its sport prints."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ruleatlas.core.values import Json
from ruleatlas.display.parts import Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined, phrase


class Column(NamedTuple):
    heading: str
    cell: Callable[[Json], object]
    """From a row of the standings to what is printed."""
    struck: Callable[[Json], bool] = lambda row: False
    always: bool = False
    """Whether it is shown while it is empty, like a round still to come."""


def keyed(heading: str, key: str) -> Column:
    return Column(heading, lambda row: row.get(key))


def nth(heading: str, key: str, index: int) -> Column:
    """One cell of a list that fills up as the event goes on."""
    return Column(heading, lambda row: item(row, key, index), always=True)


def item(row: Json, key: str, index: int) -> str:
    cells = row.get(key, ())
    return phrase(cells[index]) if index < len(cells) else ""


def result_list(
    sight: Sight,
    columns: Sequence[Column],
    mark: str,
    after: Sequence[Column] = (),
    *,
    rows: Sequence[Json] = (),
    title: str = "",
) -> Table:
    """The summary's `standings`, or other `rows`: places and names, some columns, the mark, and any `after` it."""
    rows = rows or sight.summary["standings"]
    result = Column(mark, _result, always=True)
    entries = [keyed("Team", "team"), keyed("Category", "category"), keyed("Group", "group")]
    wanted = [*entries, *columns, result, *after, Column("", _remarks)]
    shown = [each for each in wanted if each.always or any(phrase(each.cell(row)) for row in rows)]

    cells = [
        [phrase(row["place"]), sight.names[row["player"]], *(phrase(each.cell(row)) for each in shown)]
        for row in rows
    ]
    return Table(
        title or ("Standings (provisional)" if sight.summary["provisional"] else "Result"),
        ["", "Name", *(each.heading for each in shown)],
        cells,
        names=1,
        strong=2 + shown.index(result),
        highlighted=[index for index, row in enumerate(rows) if row["place"] == 1],
        struck=[
            (index, column)
            for index, row in enumerate(rows)
            for column, each in enumerate(shown, start=2)
            if each.struck(row)
        ],
    )


def _result(row: Json) -> str:
    return " ".join(filter(None, (row["mark"], (row["status"] or "").upper(), row.get("qualified"))))


def _remarks(row: Json) -> str:
    return joined(
        [
            *(f"{card} card" for card in row.get("cards", ())),
            row.get("under_protest") and "under protest",
            row.get("separated_by") and f"on {row['separated_by']}",
        ]
    )
