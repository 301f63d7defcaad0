"""An action's parameters as a person types them, on one line or in a form. Each value is read like a cell."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ruleatlas.core import CONCEALED
from ruleatlas.records.sheets.cells import CellReader, Schema, advice, is_seat, write_cell
from ruleatlas.records.sheets.numbers import BadCell, unit_of

Schemas = Mapping[str, Schema]


def label_of(parameter: str) -> str:
    """A parameter's name in words, without its unit."""
    unit = unit_of(parameter)
    return (parameter.removesuffix(f"_{unit.name}") if unit else parameter).replace("_", " ")


def required(schemas: Schemas) -> list[str]:
    return [name for name, schema in schemas.items() if not schema.get("optional")]


def read_fields(fields: Mapping[str, str], schemas: Schemas, players: Sequence[str]) -> dict[str, Any]:
    """Parameters from their texts. An empty one is left out. `BadCell` names the one at fault."""
    params: dict[str, Any] = {name: None for name in required(schemas) if schemas[name].get("nullable")}
    for name, text in fields.items():
        if name not in schemas:
            raise BadCell(f"there is no parameter {name[:40]!r}{advice(name, list(schemas))}")
        try:
            if text.strip():
                params[name] = CellReader(players).read(text.strip(), name, schemas[name])
        except BadCell as fault:
            # A score sheet's advice about the command line does not apply here.
            raise BadCell(
                f"{label_of(name)}: {text[:40]!r} {str(fault).partition('; name the')[0]}"
            ) from None
    return params


def read_line(line: str, schemas: Schemas, players: Sequence[str]) -> dict[str, Any]:
    """Values in order, those that are required first, and then any as `name=value`."""
    names = {label_of(name).replace(" ", "_"): name for name in schemas} | {name: name for name in schemas}
    bare, *named = re.split(rf"(?<!\S)({'|'.join(map(re.escape, names)) or '(?!)'})=", line)
    fields = {names[name]: text for name, text in zip(named[::2], named[1::2], strict=True)}

    waiting = [name for name in dict.fromkeys([*required(schemas), *schemas]) if name not in fields]
    words = _words(bare, players)
    for index, name in enumerate(waiting):
        if words:
            last = not required({later: schemas[later] for later in waiting[index + 1 :]})
            taken = len(words) if last and schemas[name].get("type") in ("array", "string") else 1
            fields[name], words = " ".join(words[:taken]), words[taken:]
    if words:
        raise BadCell(f"{' '.join(words)[:40]!r} is more than this action takes")
    return read_fields(fields, schemas, players)


def _words(text: str, players: Sequence[str]) -> list[str]:
    """A player's name is one word, whatever spaces it has."""
    names = [rf"{re.escape(name)}(?!\S)" for name in sorted(players, key=len, reverse=True) if " " in name]
    return re.findall("|".join([*names, r'"[^"]*"', r"\S+"]), text, flags=re.IGNORECASE)


def write_fields(params: Mapping[str, Any], schemas: Schemas, players: Sequence[str]) -> dict[str, str]:
    """Texts that `read_fields` reads back, with players' names for seats."""
    return {name: _written(value, name, schemas.get(name, {}), players) for name, value in params.items()}


def _written(value: Any, name: str, schema: Schema, players: Sequence[str]) -> str:
    if value == CONCEALED or (isinstance(value, list) and CONCEALED in value):
        return CONCEALED
    if is_seat(schema) and type(value) is int and 0 <= value < len(players):
        return players[value]
    return write_cell(value, name, schema, players)


def write_line(params: Mapping[str, Any], schemas: Schemas, players: Sequence[str]) -> str:
    """A line that `read_line` reads back."""
    fields = write_fields(params, schemas, players)
    bare = [name for name in required(schemas) if name in fields]
    if any(" " in fields[name] for name in bare[:-1]):
        bare = []
    named = [f"{name}={text}" for name, text in fields.items() if name not in bare]
    return " ".join([*(fields[name] for name in bare), *named])


def _is_concealed(value: Any) -> bool:
    return bool(value) and all(map(_is_concealed, value)) if isinstance(value, list) else value == CONCEALED


def in_words(params: Mapping[str, Any], schemas: Schemas, players: Sequence[str]) -> str:
    """Parameters for reading alone: `Ana, time 9.58`. What is secret is left out."""
    phrases = []
    for name, text in write_fields(params, schemas, players).items():
        schema, value = schemas.get(name, {}), params[name]
        if _is_concealed(value) or (value in (None, []) and schema.get("optional")):
            continue
        if value is True or value is None:
            phrases.append(label_of(name) if value else f"no {label_of(name)}")
        elif isinstance(value, str) and schema.get("type") == "enum":
            phrases.append(value.replace("_", " "))
        else:
            obvious = len(schemas) == 1 or (
                not schema.get("optional") and (is_seat(schema) or isinstance(value, str))
            )
            phrases.append(text if obvious else f"{label_of(name)} {text}")
    return ", ".join(phrases)
