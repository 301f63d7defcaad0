"""Cells that can be read, but that the rest of their column shows may mean something else."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from ruleatlas.records.sheets.columns import Column
from ruleatlas.records.sheets.numbers import (
    HOURS,
    TIME,
    BadCell,
    Unit,
    is_bare,
    read_measure,
    refuse_lost_decimals,
    typical_measure,
)

SAMPLE = 2_000
"""The measures of a column that are looked at to learn how it is written."""

_SHORT_CLOCK = re.compile(r"\d{1,2}:\d\d")
_LONG_CLOCK = re.compile(r"0?[1-9]\d?:\d\d:\d\d(?:[.,]\d+)?")
_DECIMALS = re.compile(r"\d[.,]\d")


class Habits:
    """How the rows of one type of action write the measures in one column."""

    def __init__(self, column: Column, unit: Unit, measures: Iterable[str]) -> None:
        self.column = column
        self.unit = unit
        written = list(islice(measures, SAMPLE))
        self.typical = None if column.unit else typical_measure(written, unit)
        self.has_decimals = any(map(_DECIMALS.search, written))
        self.shortest_with_hours = min(self._with_hours(written), default=None)

    def _with_hours(self, measures: list[str]) -> Iterable[int]:
        for text in filter(_LONG_CLOCK.fullmatch, measures):
            with suppress(BadCell):
                yield read_measure(text, self.unit)

    def refuse_doubtful(self, text: str) -> None:
        refuse_lost_decimals(text, self.unit, self.typical)
        if self.unit.sizes is TIME:
            self._refuse_unknown_unit(text)
            self._refuse_lost_seconds(text)

    def _refuse_unknown_unit(self, text: str) -> None:
        """Under a plain `clock`, 23 is as likely to be minutes. Beside 9.58, 10 is seconds."""
        stem = self.column.heading
        if self.column.is_plain and is_bare(text) and text.strip("0") and not self.has_decimals:
            raise BadCell(f"has no unit; write one after it, or head the column {stem}_s or {stem}_min")

    def _refuse_lost_seconds(self, text: str) -> None:
        """Beside 2:05:33, 2:10 is hardly two minutes. And a spreadsheet turns 25:03 into 25:03:00."""
        if not self.shortest_with_hours or self.column.unit in HOURS or not _SHORT_CLOCK.fullmatch(text):
            return

        as_hours = read_measure(f"{text}:00", self.unit)
        if as_hours < 2 * self.shortest_with_hours:
            raise BadCell(
                "could be minutes and seconds or, like other times in its column, hours and minutes; "
                "write every time as h:mm:ss"
            )
