"""CSV as people and spreadsheets save it: any separator and letter case, with titles and empty rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ruleatlas.records.limits import MAX_CELLS, MAX_COLUMNS, MAX_GAME, MAX_LINES, MAX_ROWS
from ruleatlas.records.reader import Unreadable, too_long

SEPARATORS = ",;\t|"
LONGEST_HEADER = 20_000
WIDEST_ROW = 20_000
HEADER_WITHIN = 50
"""Lines in which the header is looked for."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Trimmed text by column name. Every column is there, so a short row has empty cells."""
    surplus: tuple[str, ...] = ()
    """Text under no heading, most often from a separator inside a value."""

    def whole(self) -> dict[str, str]:
        """The cells, unless the row has more of them than the header."""
        if self.surplus:
            raise Unreadable(
                f"{self.surplus[0][:40]!r} stands under no heading; "
                "put quotes around a value that holds the separator",
                self.line,
            )
        return self.cells


class Header(NamedTuple):
    line: int
    separator: str
    columns: list[str]


def column_name(heading: str) -> str:
    """One spelling for a heading: `Time (ms)` is `time_ms`, and `TotalKg` is `totalkg`."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def find_header(lines: Iterable[str], required: Collection[str]) -> Header | None:
    """The first line that names every required column."""
    for number, line in enumerate(islice(lines, HEADER_WITHIN), 1):
        readings = [Header(number, separator, _headings(line, separator)) for separator in SEPARATORS]
        fitting = [header for header in readings if set(required) <= set(header.columns)]
        if fitting:
            return max(fitting, key=lambda header: len(header.columns))
    return None


def has_columns(head: str, *required: str) -> bool:
    """Whether the opening of a file holds such a header, for a format's `sniff`."""
    return find_header(head.split("\n"), required) is not None


def _headings(line: str, separator: str) -> list[str]:
    if len(line) > LONGEST_HEADER:
        return []
    try:
        return [
            column_name(cell)
            for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        ]
    except csv.Error:
        return []


def read_rows(lines: Iterable[str], *required: str) -> Iterator[Row]:
    """The rows under the header, one at a time. Empty rows and repeats of the header are skipped."""
    rest = iter(lines)
    header = find_header(rest, required)
    if header is None:
        raise Unreadable(f"no header names the columns {', '.join(required)}", 1)

    if sum(map(bool, header.columns)) > MAX_COLUMNS:
        raise Unreadable(f"the table has more than the limit of {MAX_COLUMNS} columns", header.line)
    for name, count in Counter(header.columns).items():
        if name and count > 1:
            raise Unreadable(f"the header has the column {name!r} twice", header.line)

    empty_row = dict.fromkeys(filter(None, header.columns), "")
    for line, cells in _filled_rows(rest, header):
        named = empty_row.copy()
        named.update((name, cell) for name, cell in zip(header.columns, cells, strict=False) if name)
        if all(column_name(named[name]) == name for name in required):
            continue

        unnamed = [cell for name, cell in zip(header.columns, cells, strict=False) if not name]
        yield Row(line, named, tuple(filter(None, unnamed + cells[len(header.columns) :])))


def read_table(lines: Iterable[str], *required: str) -> list[Row]:
    """All the rows at once, for a format in which a game is spread over many."""
    rows: list[Row] = []
    for row in read_rows(_within_limits(lines), *required):
        rows.append(row)
        if len(rows) > MAX_ROWS or len(rows) * len(row.cells) > MAX_CELLS:
            message = f"the table is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells"
            raise Unreadable(message, row.line)
    return rows


def _within_limits(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_GAME or number > MAX_LINES:
            raise too_long("the table", number)
        yield line


def _filled_rows(lines: Iterable[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    line = header.line + 1
    try:
        for row in reader:
            if len(row) > WIDEST_ROW:
                raise Unreadable(f"the row is past the limit of {WIDEST_ROW:,} cells", line)

            cells = [cell.strip() for cell in row]
            if any(
                cell.count("\n") and cell.count(header.separator) >= len(header.columns) - 1 for cell in row
            ):
                raise csv.Error("a cell runs on over the rows below it")
            if any(cells):
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"the row cannot be read, perhaps for an unclosed quote: {error}", line) from None
