"""One cell of a score sheet, read or written according to its parameter's schema."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ruleatlas.core.errors import suggestion
from ruleatlas.records.sheets.numbers import (
    BadCell,
    read_integer,
    read_measure,
    read_number,
    refuse_lost_decimals,
    typical_measure,
    unit_of,
    write_measure,
)

Schema = Mapping[str, Any]

MAX_CELL = 20_000
YES = ("true", "yes", "y", "x", "1", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "vero")
NO = ("false", "no", "n", "0", "falsch", "nein", "faux", "non", "falso")
NOTHING = ("null", "none", "-")

_SCORE = re.compile(r"\d+(?:[-–:/]\d+)+|\d+ [-–:/] \d+")
_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_UNIT_WORD = r"(?:[mc]?[sm]|k?g|min|sec|points)\b"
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

        encoding = "" if text.isascii() else ", or the file's encoding with --encoding"
        raise BadCell(
            f"is not one of the players ({', '.join(self.players[:20])}) or a seat from 0 to "
            f"{len(self.players) - 1}; name the players in seat order with --players{encoding}"
        )

    def _named_seats(self, text: str) -> list[int]:
        if text in self.players:
            return [self.players.index(text)]
        return _seats_by_name(tuple(self.players)).get(_folded(text), [])

    def _integer(self, text: str, name: str, schema: Schema) -> int:
        if is_seat(schema):
            return self.seat(text)
        if unit := unit_of(name):
            return read_measure(text, unit, self.heading_unit)
        if name.startswith("handicap") and text.startswith("+"):
            raise BadCell(
                f"could be a plus handicap, which is written -{text[1:20]}; else leave out the sign"
            )
        return read_integer(text)

    def _array(self, text: str, name: str, schema: Schema) -> list[Any]:
        items = schema.get("items", {})
        if text.startswith("["):
            return [self._from_json(item, name, items) for item in _json(text)]
        if text == "-":
            return []
        if is_seat(items) and self._named_seats(text):
            return [self.seat(text)]

        parts = list_items(text, name, items)
        if len(parts) > schema.get("maxItems", MAX_CELL):
            raise BadCell(f"has {len(parts)} items, and the most allowed is {schema['maxItems']}")

        unit = None if self.heading_unit or items.get("type") != "integer" else unit_of(name)
        typical = typical_measure(parts, unit) if unit else None
        values = []
        for part in parts:
            with _pointing_at(part, text):
                values.append(self.read(part, name, items))
                if unit:
                    refuse_lost_decimals(part, unit, typical)
        return values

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


@contextmanager
def _pointing_at(item: str, text: str) -> Iterator[None]:
    try:
        yield
    except BadCell as fault:
        raise (fault if item == text else BadCell(f"holds {item[:40]!r}, which {fault}")) from None


@lru_cache(maxsize=4)
def _seats_by_name(players: tuple[str, ...]) -> dict[str, list[int]]:
    seats: dict[str, list[int]] = {}
    for seat, player in enumerate(players):
        seats.setdefault(_folded(player), []).append(seat)
    return seats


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


def list_items(text: str, name: str, items: Schema) -> list[str]:
    """Cut a list at the strongest separator that it uses, so that weaker ones can stand inside an item."""
    if items.get("type") == "integer" and not unit_of(name) and _SCORE.fullmatch(text):
        return re.findall(r"\d+", text)

    separator = next((each for each in _separators(text, name, items) if re.search(each, text)), None)
    parts = [part.strip() for part in re.split(separator, text)] if separator else [text]
    if "" in parts[:-1]:
        raise BadCell("has an empty place in its list")
    return [part for part in parts if part]


def _separators(text: str, name: str, items: Schema) -> Iterator[str]:
    """Strongest first. A comma may be a decimal one, in a measure or in marks that are kept as text."""
    kind = items.get("type")
    if kind == "integer" and not is_seat(items) and not unit_of(name):
        yield r"\s*[|;,]\s*|\s+"
    yield from (r"\|", ";")
    if kind in ("array", "object"):
        return

    if kind == "number" or unit_of(name):
        yield from (r",\s", rf"\s+(?!{_UNIT_WORD}|½)")
        if "." in text:
            yield ","
        if text.count(",") > 1:
            raise BadCell("has commas that could part decimals or items; part the items with spaces")
    elif kind == "string" and _DECIMAL_COMMA.fullmatch(text):
        raise BadCell("could be one item or two; write a decimal point, or a space after the comma")
    elif kind == "string" and any(map(_DECIMAL_COMMA.fullmatch, re.split(r",?\s+", text))):
        yield from (r",\s", r"\s+")
    else:
        yield from (",", r"\s+")


def could_be_one_name(text: str) -> bool:
    """Whether a list that is parted by spaces alone has words such as `Jo Hart`."""
    words = text.split()
    names = [word for word in words if word.istitle() and not re.search(r"\d", word) and len(word) > 1]
    return len(words) > 1 and bool(names) and not re.search("[|;,[]", text)


def _pairs(text: str) -> dict[str, str]:
    before, *pieces = _FIELD_NAME.split(text)
    pairs = {key.casefold(): value.strip(" ,;") for key, value in zip(pieces[::2], pieces[1::2], strict=True)}
    if before.strip() or len(pairs) * 2 != len(pieces):
        raise BadCell("is not written like name=value name=value, with each name once")
    return pairs


def write_cell(
    value: Any, name: str, schema: Schema, players: Sequence[str], heading_unit: str | None = None
) -> str:
    """The plainest text that reads back as the value, and that no spreadsheet takes for a formula."""
    text = _plain(value, name, schema)
    is_formula = text.startswith(("=", "+", "@", "-")) and not re.fullmatch(r"-[\d.: -]*", text)
    fits_a_cell = text and text == text.strip() and not is_formula

    with suppress(BadCell):
        if fits_a_cell and CellReader(players, heading_unit).read(text, name, schema) == value:
            return text
    return json.dumps(value, ensure_ascii=False)


def _plain(value: Any, name: str, schema: Schema) -> str:
    if isinstance(value, list):
        parts = [_plain(item, name, schema.get("items", {})) for item in value]
        has_spaces = any(" " in part for part in parts)
        return (" | " if has_spaces or could_be_one_name(" ".join(parts)) else " ").join(parts)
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
