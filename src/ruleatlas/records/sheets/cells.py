"""One cell of a score sheet, read or written according to its parameter's schema."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ruleatlas.core.errors import suggestion
from ruleatlas.records.sheets.numbers import (
    BadCell,
    read_integer,
    read_measure,
    read_number,
    unit_of,
    write_measure,
)

Schema = Mapping[str, Any]

MAX_CELL = 20_000
YES = ("true", "yes", "y", "1", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "vero")
NO = ("false", "no", "n", "0", "falsch", "nein", "faux", "non", "falso")
NOTHING = ("null", "none", "-")

_SCORE = re.compile(r"\d+(?:[-–:]\d+)+|\d+ [-–:] \d+")
_FIELD_NAME = re.compile(r"(?<!\w)(\w+)\s*=")


def is_seat(schema: Schema) -> bool:
    return schema.get("format") == "seat"


def advice(word: str, choices: Sequence[str]) -> str:
    """The end of a message about an unknown word."""
    listed = ", ".join(choices[:20]) + (", ..." if len(choices) > 20 else "")
    return suggestion(word, choices) or f"; use one of {listed}"


@dataclass(frozen=True)
class CellReader:
    players: Sequence[str]
    heading_unit: str | None = None
    """The unit in the column's heading, where it is not the parameter's own."""

    def read(self, text: str, name: str, schema: Schema) -> Any:
        """The value of the parameter `name`."""
        if len(text) > MAX_CELL:
            raise BadCell(f"is past the limit of {MAX_CELL:,} characters")
        if is_seat(schema) and self._named_seats(text):
            return self.seat(text)
        if schema.get("nullable") and text.casefold() in NOTHING and not _could_be_text(text, schema):
            return None

        match schema.get("type"):
            case "integer":
                return self._integer(text, name, schema)
            case "number":
                return read_number(text)
            case "boolean":
                return _boolean(text)
            case "enum":
                return _choice(text, schema["values"])
            case "array":
                return self._array(text, name, schema)
            case "object":
                return self._object(text, schema)
            case _:
                return _string(text, schema)

    def seat(self, text: str) -> int:
        """A player's name in any letter case, or else a seat counted from 0."""
        seats = self._named_seats(text)
        if len(seats) == 1:
            return seats[0]

        with suppress(BadCell):
            if not seats and 0 <= (seat := read_integer(text)) < len(self.players):
                return seat
        raise BadCell(
            f"is not one of the players ({', '.join(self.players[:20])}) or a seat from 0 to "
            f"{len(self.players) - 1}; name the players in seat order with --players"
        )

    def _named_seats(self, text: str) -> list[int]:
        if text in self.players:
            return [self.players.index(text)]
        return [seat for seat, player in enumerate(self.players) if _folded(player) == _folded(text)]

    def _integer(self, text: str, name: str, schema: Schema) -> int:
        if is_seat(schema):
            return self.seat(text)
        if unit := unit_of(name):
            return read_measure(text, unit, self.heading_unit)
        return read_integer(text)

    def _array(self, text: str, name: str, schema: Schema) -> list[Any]:
        items = schema.get("items", {})
        if text.startswith("["):
            return [self._from_json(item, name, items) for item in _json(text)]
        if text == "-":
            return []
        if is_seat(items) and self._named_seats(text):
            return [self.seat(text)]
        return [self.read(part, name, items) for part in _parts(text, name, items)]

    def _object(self, text: str, schema: Schema) -> dict[str, Any]:
        fields = schema.get("properties", {})
        if text.startswith("{"):
            return dict(self._from_json(_json(text), "", schema))

        given = _pairs(text)
        for key in given:
            if fields and key not in fields:
                raise BadCell(f"has an unknown field {key[:40]!r}{advice(key, list(fields))}")
        return {key: self.read(value, key, fields.get(key, {})) for key, value in given.items()}

    def _from_json(self, value: Any, name: str, schema: Schema) -> Any:
        """JSON is taken as it stands, but that a name or a time may be given for a number."""
        if isinstance(value, str) and schema.get("type") == "integer":
            return self.read(value, name, schema)
        if isinstance(value, list) and schema.get("type") == "array":
            return [self._from_json(item, name, schema.get("items", {})) for item in value]
        if isinstance(value, dict) and schema.get("type") == "object":
            fields = schema.get("properties", {})
            return {key: self._from_json(item, key, fields.get(key, {})) for key, item in value.items()}
        return value


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def _could_be_text(text: str, schema: Schema) -> bool:
    if schema.get("type") == "enum":
        return text.casefold() in schema["values"]
    return schema.get("type") == "string" and text != "null"


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadCell("starts like JSON but is not well formed") from None


def _boolean(text: str) -> bool:
    if text.casefold() not in YES + NO:
        raise BadCell("is neither yes nor no")
    return text.casefold() in YES


def _string(text: str, schema: Schema) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return str(_json(text))

    spellings = (text, text.upper(), text.lower())
    return next((each for each in spellings if re.search(schema.get("pattern", ""), each)), text)


def _choice(text: str, values: Sequence[Any]) -> Any:
    written = {_scalar(value): value for value in values}
    written |= {json.dumps(value, ensure_ascii=False): value for value in values if text.startswith('"')}
    if text in written:
        return written[text]

    fitting = [value for key, value in written.items() if _loosely(key) == _loosely(text)]
    if len(fitting) == 1:
        return fitting[0]

    with suppress(BadCell, ValueError):
        return values[values.index(read_number(text))]
    raise BadCell(f"is not allowed here{advice(text, list(written))}")


def _loosely(word: str) -> str:
    """`Double fault` and `double-fault` are both `double_fault`."""
    return re.sub(r"(?<=\w)[ -]+(?=\w)", "_", word.casefold())


def _parts(text: str, name: str, items: Schema) -> list[str]:
    """Cut a list at the strongest separator that it uses, so that weaker ones can stand inside an item."""
    if items.get("type") == "integer" and not unit_of(name) and _SCORE.fullmatch(text):
        return re.findall(r"\d+", text)

    separators = [r"\|", ";"]
    if items.get("type") not in ("array", "object"):
        has_decimals = items.get("type") == "number" or unit_of(name)
        separators += [
            r",\s" if has_decimals else ",",
            r"\s+(?!(?:[mc]?[sm]|k?g)\b)" if has_decimals else r"\s+",
        ]

    separator = next((each for each in separators if re.search(each, text)), None)
    parts = [part.strip() for part in re.split(separator, text)] if separator else [text]
    if "" in parts[:-1]:
        raise BadCell("has an empty place in its list")
    return [part for part in parts if part]


def _pairs(text: str) -> dict[str, str]:
    before, *pieces = _FIELD_NAME.split(text)
    pairs = {key.casefold(): value.strip(" ,;") for key, value in zip(pieces[::2], pieces[1::2], strict=True)}
    if before.strip() or len(pairs) * 2 != len(pieces):
        raise BadCell("is not written like name=value name=value, with each name once")
    return pairs


def write_cell(value: Any, name: str, schema: Schema, players: Sequence[str]) -> str:
    """The plainest text that reads back as the value, and that no spreadsheet takes for a formula."""
    text = _plain(value, name, schema)
    is_formula = text.startswith(("=", "+", "@", "-")) and not re.fullmatch(r"-[\d.: -]*", text)
    fits_a_cell = text and text == text.strip() and not is_formula

    with suppress(BadCell):
        if fits_a_cell and CellReader(players).read(text, name, schema) == value:
            return text
    return json.dumps(value, ensure_ascii=False)


def _plain(value: Any, name: str, schema: Schema) -> str:
    if isinstance(value, list):
        parts = [_plain(item, name, schema.get("items", {})) for item in value]
        return (" | " if any(" " in part for part in parts) else " ").join(parts)
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return " ".join(f"{key}={_plain(item, key, fields.get(key, {}))}" for key, item in value.items())
    if isinstance(value, int) and schema.get("type") == "integer" and (unit := unit_of(name)):
        return write_measure(value, unit)
    return _scalar(value)


def _scalar(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "null" if value is None else str(value)
