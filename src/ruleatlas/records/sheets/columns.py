"""Match a sheet's headings with a ruleset's parameters."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple

from ruleatlas.records.reader import Unreadable
from ruleatlas.records.sheets.numbers import unit_of
from ruleatlas.records.table import column_name

OWN = ("type", "actor")
REMARKS = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "row", "no", "nr"})


class Column(NamedTuple):
    heading: str
    parameter: str
    unit: str | None = None
    """The heading's unit, where it differs from the parameter's, as `time_s` does from `time_ms`."""


def heading_for(parameter: str) -> str:
    """A parameter that shares its name with one of the sheet's own columns is headed `param_type`."""
    return f"param_{parameter}" if column_name(parameter) in OWN else parameter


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
        elif heading not in OWN and heading not in REMARKS:
            unused.append(heading)
    return columns, unused


def refuse_misspelt(unused: Iterable[str], missing: Collection[str], line: int) -> None:
    """To pass over a misspelt heading would lose what its column says."""
    for heading in unused:
        if close := get_close_matches(heading[:80], missing, 1, cutoff=0.8):
            raise Unreadable(f"the game has no parameter {heading!r}; did you mean {close[0]!r}?", line)


def _in_another_unit(heading: str, parameter: str) -> Column | None:
    unit = unit_of(parameter)
    if unit is None:
        return None
    stem = parameter.removesuffix(f"_{unit.name}")
    if heading == stem:
        return Column(heading, parameter, unit.everyday)

    return next(
        (Column(heading, parameter, size) for size in unit.sizes if heading == f"{stem}_{size}"), None
    )
