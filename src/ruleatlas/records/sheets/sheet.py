"""Turn a sheet's rows into actions, and a played game into an example sheet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

import ruleatlas
from ruleatlas.records.reader import Transcript, Unreadable
from ruleatlas.records.sheets.cells import (
    MAX_CELL,
    CellReader,
    Schema,
    advice,
    could_be_one_name,
    list_items,
    write_cell,
)
from ruleatlas.records.sheets.columns import REMARKS, Column, everyday_column, match_columns, refuse_misspelt
from ruleatlas.records.sheets.doubts import Habits
from ruleatlas.records.sheets.numbers import BadCell, is_bare, spelt_unit, unit_of
from ruleatlas.records.table import Row, column_name

Actions = dict[str, Mapping[str, Schema]]

LONGEST_MARK = 12
"""Texts that may be longer than this are names."""

_DATE = re.compile(
    r"\d{1,2}[-. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[- ]\d\d|\d+([-./])\d+\1\d{4}|\d{4}-\d\d-\d\d.*|.* [AP]M"
)
"""What a spreadsheet makes of a score such as 10-9, or of a time."""


def _actions(game: str) -> Actions:
    return {action["type"]: action["params_schema"] for action in ruleatlas.describe(game)["actions"]}


def _parameters(actions: Actions) -> list[str]:
    return list(dict.fromkeys(name for schemas in actions.values() for name in schemas))


def unnamed_players(game: str) -> list[str]:
    """A, B and so on, for the fewest players that the game takes."""
    count = ruleatlas.describe(game)["participants"]["min"]
    return [ascii_uppercase[seat % 26] * (seat // 26 + 1) for seat in range(count)]


def read_sheet(rows: Sequence[Row], game: str, players: Sequence[str]) -> Transcript:
    transcript = Transcript(game, players or unnamed_players(game))
    sheet = Sheet(rows, _actions(game), transcript)

    try:
        for row in rows:
            sheet.add(row)
    except Unreadable as fault:
        raise fault.after(transcript) from None
    return transcript


class Sheet:
    """Reads rows into a transcript, knowing what each column holds."""

    def __init__(self, rows: Sequence[Row], actions: Actions, transcript: Transcript) -> None:
        self.actions = actions
        self.types = {column_name(name): name for name in actions}
        self.transcript = transcript

        parameters = _parameters(actions)
        self.columns, unused = match_columns(rows[0].cells, parameters)
        self.rows_by_type: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            self.rows_by_type[column_name(row.cells["type"])].append(row)
        self.habits: dict[tuple[str, Column], Habits] = {}
        self.before_remarks = {left: right for left, right in pairwise(rows[0].cells) if right in REMARKS}

        for heading in unused:
            if line := next((row.line for row in rows if row.cells[heading]), None):
                refuse_misspelt([heading], {"actor", *parameters} - rows[0].cells.keys(), line)
                transcript.warnings.append(
                    (line, f"the column {heading!r} is no parameter, and was not read")
                )

    def add(self, row: Row) -> None:
        cells = row.whole()
        column = "type"
        try:
            kind = self._kind(cells["type"])

            column = "actor"
            actor = CellReader(self.transcript.players).seat(cells["actor"]) if cells.get("actor") else None

            params: dict[str, Any] = {}
            for column in dict.fromkeys(each.heading for each in self.columns if cells[each.heading]):
                self._fill(params, kind, column, row)
        except BadCell as problem:
            shown = repr(cells[column][:40]) if cells[column] else "the empty cell"
            message = f"row {row.line}, column {column}: {shown} {problem}"
            if _DATE.fullmatch(cells[column]):
                message += "; if a spreadsheet made a date of it, format the column as text and type it again"
            raise Unreadable(message, row.line) from None

        self.transcript.add(row.line, kind, actor)
        self.transcript.actions[-1]["params"] = _with_nulls(params, self.actions[kind])

    def _kind(self, text: str) -> str:
        kind = text if text in self.actions else self.types.get(column_name(text))
        if kind is None:
            raise BadCell(f"is no action of this game{advice(text, list(self.actions))}")
        return kind

    def _fill(self, params: dict[str, Any], kind: str, heading: str, row: Row) -> None:
        schemas, text = self.actions[kind], row.cells[heading]
        fitting = [each for each in self.columns if each.heading == heading and each.parameter in schemas]
        if len(fitting) != 1:
            raise BadCell(f"does not belong to {kind}, which takes {', '.join(schemas) or 'no parameters'}")

        column = fitting[0]
        if column.parameter in params:
            raise BadCell(f"gives {column.parameter} a second time")

        schema = schemas[column.parameter]
        value = CellReader(self.transcript.players, column.unit).read(text, column.parameter, schema)
        self._refuse_doubtful(kind, column, row)
        _refuse_too_large(value, text, column, schema)
        params[column.parameter] = value

        if _holds_names(schema) and could_be_one_name(text):
            message = f"{text[:40]!r} was read as {len(value)} names; part names with commas, or end one with a comma"
            self.transcript.warnings.append((row.line, message))

    def _refuse_doubtful(self, kind: str, column: Column, row: Row) -> None:
        unit, schema = unit_of(column.parameter), self.actions[kind][column.parameter]
        if unit is None:
            return

        text = row.cells[column.heading]
        remark = row.cells.get(self.before_remarks.get(column.heading, ""), "")
        if column.unit and is_bare(text) and remark.isdecimal():
            raise BadCell(
                f"and the remark {remark[:20]!r} could be one number, cut at its comma; put it in quotes"
            )

        if (kind, column) not in self.habits:
            texts = (each.cells[column.heading] for each in self.rows_by_type[column_name(kind)])
            measures = (measure for each in texts for measure in _measures(each, column, schema))
            self.habits[kind, column] = Habits(column, unit, measures)
        for measure in _measures(text, column, schema):
            self.habits[kind, column].refuse_doubtful(measure)


def _measures(text: str, column: Column, schema: Schema) -> list[str]:
    """The measures in a cell, each as it is written. JSON says for itself what it means."""
    if not text or text.startswith("["):
        return []
    if schema.get("type") != "array":
        return [text]
    with suppress(BadCell):
        return list_items(text[:MAX_CELL], column.parameter, schema.get("items", {}))
    return []


def _holds_names(schema: Schema) -> bool:
    items = schema.get("items", {})
    return (
        items.get("type") == "string"
        and "pattern" not in items
        and items.get("maxLength", 100) > LONGEST_MARK
    )


def _refuse_too_large(value: Any, text: str, column: Column, schema: Schema) -> None:
    """The rules would refuse it too, but in a unit that the sheet does not show."""
    unit, most = unit_of(column.parameter), schema.get("maximum")
    if unit and most and type(value) is int and value > most and text != str(value):
        read, allowed = (f"{float(each / unit.scale):.10g}" for each in (value, most))
        raise BadCell(f"is read as {read} {spelt_unit(unit.everyday)}, and the most allowed is {allowed}")


def _with_nulls(params: dict[str, Any], schemas: Mapping[str, Schema]) -> dict[str, Any]:
    """An empty cell is null where the parameter may be null but may not be left out."""
    nulls = {
        name: None
        for name, schema in schemas.items()
        if schema.get("nullable") and not schema.get("optional")
    }
    return nulls | params


def write_sheet(record: Mapping[str, Any]) -> str:
    """A record as a sheet. Seats are numbers, so that it holds for players of any name."""
    actions = _actions(record["ruleset"])
    seats = {player["id"]: seat for seat, player in enumerate(record["players"])}
    has_actor = any(action.get("actor") for action in record["actions"])

    text = io.StringIO()
    parameters = _parameters(actions)
    columns = {name: everyday_column(name, parameters) for name in parameters}
    headings = ["type", *["actor"] * has_actor, *(column.heading for column in columns.values())]
    writer = csv.DictWriter(text, headings, lineterminator="\n")
    writer.writeheader()

    for action in record["actions"]:
        schemas = actions[action["type"]]
        cells = {
            columns[name].heading: write_cell(value, name, schemas[name], list(seats), columns[name].unit)
            for name, value in action["params"].items()
            if value is not None or schemas[name].get("default") is not None
        }
        actor = {"actor": seats[action["actor"]]} if action.get("actor") else {}
        writer.writerow({"type": action["type"], **actor, **cells})
    return text.getvalue()
