"""Match a sheet's headings with a ruleset's parameters."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from ruleatlas.records.reader import Unreadable
from ruleatlas.records.sheets.numbers import CLOCK_FACES, TIME, unit_of
from ruleatlas.records.table import column_name

OWN = ("type", "actor")
REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
NUMBERING = ("row", "no", "nr")
FOREIGN_UNITS = ("lb", "lbs", "pounds", "ft", "feet", "in", "inches", "yd", "yards", "mi", "miles", "mph")


class Column(NamedTuple):
    heading: str
    parameter: str
    unit: str | None = None
    """The heading's unit, where it differs from the parameter's, as `time_s` does from `time_ms`."""
    is_plain: bool = False
    """Whether the heading names no unit, so that the everyday one is only supposed."""


def heading_for(parameter: str) -> str:
    """A parameter that shares its name with one of the sheet's own columns is headed `param_type`."""
    return f"param_{parameter}" if column_name(parameter) in OWN else parameter


def everyday_column(parameter: str, parameters: Collection[str]) -> Column:
    """The column of an example sheet. Under `time_s` a spreadsheet does no harm by saving 10.00 as 10."""
    if unit := unit_of(parameter):
        stem = parameter.removesuffix(f"_{unit.name}")
        for heading in [stem] * (unit.everyday == "points") + [f"{stem}_{unit.everyday}"]:
            columns, _ = match_columns([heading], parameters)
            if [column.parameter for column in columns] == [parameter]:
                return columns[0]
    return Column(heading_for(parameter), parameter)


def match_columns(headings: Iterable[str], parameters: Collection[str]) -> tuple[list[Column], list[str]]:
    """The columns of each parameter, and the headings that are left over."""
    columns: list[Column] = []
    unused: list[str] = []
    exact = {column_name(heading_for(parameter)): parameter for parameter in parameters}

    for heading in headings:
        if heading in exact:
            columns.append(Column(heading, exact[heading]))
        elif measures := [column for name in parameters if (column := _in_another_unit(heading, name))]:
            columns += measures
        elif heading not in OWN + REMARKS + NUMBERING:
            unused.append(heading)
    return columns, unused


def refuse_misspelt(unused: Iterable[str], missing: Collection[str], line: int) -> None:
    """To pass over a misspelt heading would lose what its column says."""
    for heading in unused:
        for parameter in missing:
            _refuse_foreign_unit(heading, parameter, line)
        if close := get_close_matches(heading[:80], missing, 1, cutoff=0.8):
            raise Unreadable(f"the game has no parameter {heading!r}; did you mean {close[0]!r}?", line)


def _refuse_foreign_unit(heading: str, parameter: str, line: int) -> None:
    stem, _, written = heading.rpartition("_")
    unit = unit_of(parameter)
    if unit and written in FOREIGN_UNITS and parameter == f"{stem}_{unit.name}":
        message = f"the column {heading!r} is in {written}, which is not read; convert it to {unit.everyday}"
        raise Unreadable(message, line)


def _in_another_unit(heading: str, parameter: str) -> Column | None:
    unit = unit_of(parameter)
    if unit is None:
        return None
    stem = parameter.removesuffix(f"_{unit.name}")
    if heading == stem:
        return Column(heading, parameter, unit.everyday, is_plain=True)

    written = heading.removeprefix(f"{stem}_")
    is_known = written in unit.sizes or (unit.sizes is TIME and written in CLOCK_FACES)
    return Column(heading, parameter, written) if is_known and written != heading else None
