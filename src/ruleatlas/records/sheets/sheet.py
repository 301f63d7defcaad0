"""Turn a sheet's rows into actions, and a played game into an example sheet."""

import csv
import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median
from string import ascii_uppercase
from typing import Any

import ruleatlas
from ruleatlas.records.reader import Transcript, Unreadable
from ruleatlas.records.sheets.cells import CellReader, Schema, advice, write_cell
from ruleatlas.records.sheets.columns import Column, heading_for, match_columns, refuse_misspelt
from ruleatlas.records.sheets.numbers import BadCell, is_bare, read_measure, unit_of
from ruleatlas.records.table import Row, column_name

Actions = dict[str, Mapping[str, Schema]]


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
        raise Unreadable(fault.message, fault.place, so_far=transcript) from None
    return transcript


class Sheet:
    """Reads rows into a transcript, knowing what each column holds."""

    def __init__(self, rows: Sequence[Row], actions: Actions, transcript: Transcript) -> None:
        self.actions = actions
        self.types = {column_name(name): name for name in actions}
        self.transcript = transcript

        parameters = _parameters(actions)
        self.columns, unused = match_columns(rows[0].cells, parameters)
        self.typical = {column: _typical_measure(rows, column) for column in self.columns}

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
                self._fill(params, kind, column, cells[column])
        except BadCell as problem:
            shown = repr(cells[column][:40]) if cells[column] else "the empty cell"
            raise Unreadable(f"row {row.line}, column {column}: {shown} {problem}", row.line) from None

        self.transcript.add(row.line, kind, actor)
        self.transcript.actions[-1]["params"] = _with_nulls(params, self.actions[kind])

    def _kind(self, text: str) -> str:
        kind = text if text in self.actions else self.types.get(column_name(text))
        if kind is None:
            raise BadCell(f"is no action of this game{advice(text, list(self.actions))}")
        return kind

    def _fill(self, params: dict[str, Any], kind: str, heading: str, text: str) -> None:
        schemas = self.actions[kind]
        fitting = [each for each in self.columns if each.heading == heading and each.parameter in schemas]
        if len(fitting) != 1:
            raise BadCell(f"does not belong to {kind}, which takes {', '.join(schemas) or 'no parameters'}")

        column = fitting[0]
        if column.parameter in params:
            raise BadCell(f"gives {column.parameter} a second time")

        _refuse_lost_decimals(text, column, self.typical[column])
        reader = CellReader(self.transcript.players, column.unit)
        params[column.parameter] = reader.read(text, column.parameter, schemas[column.parameter])


def _with_nulls(params: dict[str, Any], schemas: Mapping[str, Schema]) -> dict[str, Any]:
    """An empty cell is null where the parameter may be null but may not be left out."""
    nulls = {
        name: None
        for name, schema in schemas.items()
        if schema.get("nullable") and not schema.get("optional")
    }
    return nulls | params


def _typical_measure(rows: Sequence[Row], column: Column) -> float | None:
    """The middle one of the measures that a column writes in the everyday way, if it has any."""
    unit = unit_of(column.parameter)
    if unit is None or column.unit:
        return None

    measures = []
    for text in (row.cells[column.heading] for row in rows):
        with suppress(BadCell):
            if text and not is_bare(text):
                measures.append(abs(read_measure(text, unit)))
    return median(measures) if measures else None


def _refuse_lost_decimals(text: str, column: Column, typical: float | None) -> None:
    """A spreadsheet saves 10.00 as 10, which beside 9.58 is hardly ten milliseconds."""
    unit = unit_of(column.parameter)
    if not (typical and unit and unit.scale > 1 and is_bare(text)):
        return

    number = abs(read_measure(text, unit))
    nearer_in_everyday_unit = 0 < number**2 * unit.scale < typical**2
    if nearer_in_everyday_unit:
        raise BadCell(
            f"could be in {unit.name} or, like the rest of its column, in {unit.everyday}; "
            f"write the unit after it, or head the column {column.parameter.rpartition('_')[0]}"
        )


def write_sheet(record: Mapping[str, Any]) -> str:
    """A record as a sheet. Seats are numbers, so that it holds for players of any name."""
    actions = _actions(record["ruleset"])
    seats = {player["id"]: seat for seat, player in enumerate(record["players"])}
    has_actor = any(action.get("actor") for action in record["actions"])

    text = io.StringIO()
    headings = ["type", *["actor"] * has_actor, *map(heading_for, _parameters(actions))]
    writer = csv.DictWriter(text, headings, lineterminator="\n")
    writer.writeheader()

    for action in record["actions"]:
        schemas = actions[action["type"]]
        cells = {
            heading_for(name): write_cell(value, name, schemas[name], list(seats))
            for name, value in action["params"].items()
            if value is not None or schemas[name].get("default") is not None
        }
        actor = {"actor": seats[action["actor"]]} if action.get("actor") else {}
        writer.writerow({"type": action["type"], **actor, **cells})
    return text.getvalue()
