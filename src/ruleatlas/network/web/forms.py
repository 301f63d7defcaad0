"""Forms from schemas. What is typed into an action's form is text, read on the server like a score sheet's cells."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ruleatlas.core.schemas import domain
from ruleatlas.display.words import heading
from ruleatlas.network.rules import Json, Rules
from ruleatlas.records.sheets.cells import is_seat
from ruleatlas.records.sheets.entries import label_of, write_fields
from ruleatlas.records.sheets.numbers import unit_of

MOST_CHOICES = 60
MOST_NUMBERS = 12
"""A longer run of numbers is quicker to type than to pick."""

BOOKKEEPING = ("attempt", "period", "clock_ms", "at_ms", "out_of_order")
"""Parameters that the rules can work out or do without, and so come last."""

_UNIT_HINTS = {"m": "Metres", "kg": "Kilograms", "points": "Points"}


class Field(msgspec.Struct, omit_defaults=True):
    name: str
    label: str
    required: bool = False
    hint: str = ""
    choices: list[tuple[Any, str]] = []
    """Values and their labels."""
    parts: list[str] = []
    """The labels of a list's items, where each has a box of its own."""
    keypad: str = ""
    several: bool = False
    """Whether it takes a list of words or numbers."""
    value: Any = None


def action_fields(schemas: Mapping[str, Json], players: Sequence[str]) -> list[Field]:
    fields = [_field(name, schema, players) for name, schema in schemas.items()]
    return sorted(fields, key=lambda field: (not field.required, field.name in BOOKKEEPING))


def suggest(fields: Sequence[Field], up: str | None) -> None:
    """Most attempts are valid, and by whoever is up."""
    likely = {"player": up, "result": "valid"}
    for field in fields:
        if field.required and likely.get(field.name) in dict(field.choices):
            field.value = likely[field.name]


def _field(name: str, schema: Json, players: Sequence[str]) -> Field:
    field = Field(name, heading(label_of(name)), not (schema.get("optional") or schema.get("nullable")))
    items = schema.get("items", {})
    if values := _few_values(name, schema, players):
        texts = [write_fields({name: value}, {name: schema}, players)[name] for value in values]
        field.choices = [(text, text if is_seat(schema) else heading(text)) for text in texts]
        field.value = texts[0] if field.required and len(texts) == 1 else None
    elif _is_by_seat(name, schema, players):
        field.parts = list(players)
        field.keypad = _keypad(name, items)
    else:
        field.keypad = _keypad(name, schema)
        field.several = items.get("type") in ("string", "enum", "integer")

    hints = [
        schema.get("description"),
        None if field.choices else _how_to_write(name, items if field.parts else schema),
    ]
    field.hint = " ".join(filter(None, hints))
    return field


def _few_values(name: str, schema: Json, players: Sequence[str]) -> list[Any]:
    values = domain(schema) or ()
    if is_seat(schema):
        return [seat for seat in range(len(players)) if seat in values]
    most = MOST_CHOICES if schema["type"] == "enum" else 0 if unit_of(name) else MOST_NUMBERS
    return list(values) if len(values) <= most else []


def _is_by_seat(name: str, schema: Json, players: Sequence[str]) -> bool:
    one_each = name in ("score", "scores") and schema.get("minItems") == schema.get("maxItems") == len(
        players
    )
    return (one_each or schema.get("format") == "per_seat") and len(players) <= MOST_NUMBERS


def _keypad(name: str, schema: Json) -> str:
    """A phone's number pads have no minus sign and no colon."""
    unit = unit_of(name)
    if schema.get("type") != "integer" or schema.get("minimum", -1) < 0 or (unit and unit.everyday == "s"):
        return ""
    return "decimal" if unit else "numeric"


def _how_to_write(name: str, schema: Json) -> str:
    match schema:
        case {"type": "array", "items": {"format": "seat"}}:
            return "Names, with commas between."
        case {"type": "array", "items": {"type": "array" | "object"} as items}:
            return f"A list, with | between. Each: {_how_to_write(name, items)}"
        case {"type": "array"}:
            size = schema.get("minItems") if schema.get("minItems") == schema.get("maxItems") else None
            return f"{size or 'One or more'}, with spaces between."
        case {"type": "object", "properties": properties}:
            return " ".join(f"{key}=…" for key in properties)
        case {"type": "integer"} if (unit := unit_of(name)) and unit.everyday == "s":
            is_brief = schema.get("maximum", math.inf) < 60 * unit.scale
            return "Seconds." if is_brief else "As in 9.58 or 1:02.5."
        case {"type": "integer"} if unit := unit_of(name):
            everyday = _UNIT_HINTS.get(unit.everyday, unit.everyday.replace("_", "/"))
            return f"{everyday}, as in 9.5."
        case {"type": "integer", "minimum": lowest, "maximum": highest} if highest <= 100_000 or lowest > 1:
            return f"{lowest} to {highest}."
    return ""


def option_fields(rules: Rules) -> list[Field]:
    """Options are scalars, so these fields hold values rather than texts."""
    fields = []
    for option in rules.description["options"]:
        key, schema = option["key"], option["schema"]
        field = Field(key, heading(key), hint=option["description"], value=rules.settings[key])
        if schema["type"] in ("enum", "boolean"):
            values = [*(domain(schema) or ()), *[None] * bool(schema.get("nullable"))]
            field.choices = [(value, _option_label(value)) for value in values]
        elif schema["type"] in ("integer", "number"):
            field.keypad = "decimal"
        fields.append(field)
    return fields


def _option_label(value: object) -> str:
    return ("Yes" if value else "No") if isinstance(value, bool) else heading(str(value))
