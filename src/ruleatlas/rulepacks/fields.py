"""Holding a value to a resolved field schema, and copying it in the same pass."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ruleatlas.core.errors import quoted
from ruleatlas.core.values import Json, pointer
from ruleatlas.rulepacks.limits import MAX_NUMBER
from ruleatlas.rulepacks.nodes import unknown
from ruleatlas.rulepacks.values import KINDS, compact, copied, identity, whole

Check = Callable[[Any], Any]


class Mismatch(Exception):
    """A value does not fit its schema. The message says what was wanted, never what was there."""

    def __init__(self, message: str, path: str = "") -> None:
        self.message = message
        self.path = path

    def within(self, key: str | int) -> "Mismatch":
        return Mismatch(self.message, pointer("", key) + self.path)


class Field:
    """`check` gives a private copy of a value that fits, with 3.0 made 3 for an integer, or raises."""

    __slots__ = ("check", "domain", "items", "largest", "properties", "schema")

    def __init__(self, schema: Json) -> None:
        kind = schema["type"]
        self.schema = schema
        self.items = Field(schema["items"]) if kind == "array" else None
        members = schema["properties"] if kind == "object" else {}
        self.properties = {name: Field(member) for name, member in members.items()}

        check = CHECKS[kind](self)
        self.check: Check = _or_null(check) if schema.get("nullable") else check
        self.domain = None if schema.get("nullable") else _domain(schema)
        """Every value that fits, if they can be listed."""
        self.largest = self._largest()
        """The most values that one which fits can hold."""

    def _largest(self) -> float:
        if self.items:
            return float(1 + max(self.schema.get("maxItems", math.inf), 1) * self.items.largest)
        if self.schema["type"] == "enum" and any(
            type(each) in (list, dict) for each in self.schema["values"]
        ):
            return math.inf
        return 1 + sum(member.largest for member in self.properties.values())

    def check_length(self, length: int) -> None:
        shortest, longest = self.schema.get("minItems", 0), self.schema.get("maxItems", math.inf)
        if not shortest <= length <= longest:
            raise Mismatch(f"must have {_extent(self.schema, 'minItems', 'maxItems')} elements")


def _extent(schema: Json, low: str, high: str) -> str:
    if low in schema and high in schema:
        return str(schema[low]) if schema[low] == schema[high] else f"from {schema[low]} to {schema[high]}"
    return f"at least {schema[low]}" if low in schema else f"at most {schema[high]}"


def _numeric_range(schema: Json) -> tuple[Any, Any]:
    return schema.get("minimum", -MAX_NUMBER), schema.get("maximum", MAX_NUMBER)


def _out_of_range(schema: Json) -> Mismatch:
    lowest, highest = _numeric_range(schema)
    return Mismatch(f"must be {_extent({'low': lowest, 'high': highest}, 'low', 'high')}")


def _or_null(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def _integer(field: Field) -> Check:
    lowest, highest = _numeric_range(field.schema)

    def check(value: Any) -> Any:
        if type(value) is not int:
            value = whole(value)
            if value is None:
                raise Mismatch("must be an integer")
        if lowest <= value <= highest:
            return value
        raise _out_of_range(field.schema)

    return check


def _number(field: Field) -> Check:
    lowest, highest = _numeric_range(field.schema)

    def check(value: Any) -> Any:
        if type(value) is not int and type(value) is not float:
            raise Mismatch("must be a number")
        if lowest <= value <= highest:
            return value
        raise _out_of_range(field.schema)

    return check


def _boolean(field: Field) -> Check:
    def check(value: Any) -> Any:
        if type(value) is not bool:
            raise Mismatch("must be true or false")
        return value

    return check


def _string(field: Field) -> Check:
    shortest, longest = field.schema.get("minLength", 0), field.schema.get("maxLength", math.inf)

    def check(value: Any) -> Any:
        if type(value) is not str:
            raise Mismatch("must be a string")
        if not shortest <= len(value) <= longest:
            raise Mismatch(f"must have {_extent(field.schema, 'minLength', 'maxLength')} characters")
        if not value.isascii() and not _is_unicode(value):
            raise Mismatch("must be valid Unicode")
        return value

    return check


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _enum_values(schema: Json) -> list[Any]:
    """An enum's values, less any that a bound beside them rules out."""

    def fits(value: Any) -> bool:
        if type(value) is str:
            return bool(schema.get("minLength", 0) <= len(value) <= schema.get("maxLength", math.inf))
        lowest, highest = _numeric_range(schema)
        return type(value) not in (int, float) or lowest <= value <= highest

    return list(filter(fits, schema["values"]))


def _enum(field: Field) -> Check:
    values = _enum_values(field.schema)
    declared = {identity(value): value for value in values}
    has_structures = any(type(value) in (list, dict) for value in values)

    def check(value: Any) -> Any:
        if type(value) is str and value in declared:
            return value
        if type(value) in KINDS and (has_structures or type(value) not in (list, dict)):
            try:
                return copied(declared[identity(value)])
            except (KeyError, TypeError):
                pass
        shown = ", ".join(quoted(each) if type(each) is str else compact(each)[:60] for each in values[:8])
        raise Mismatch(f"must be one of {shown}{', ...' if len(values) > 8 else ''}")

    return check


def _array(field: Field) -> Check:
    assert field.items
    check_item = field.items.check
    shortest, longest = field.schema.get("minItems", 0), field.schema.get("maxItems", math.inf)

    def check(value: Any) -> Any:
        if not isinstance(value, list):
            raise Mismatch("must be an array")
        if not shortest <= len(value) <= longest:
            field.check_length(len(value))

        copy: list[Any] = []
        try:
            for item in value:
                copy.append(check_item(item))
        except Mismatch as mismatch:
            raise mismatch.within(len(copy)) from None
        return copy

    return check


def _object(field: Field) -> Check:
    checks = {name: member.check for name, member in field.properties.items()}
    required = list(dict.fromkeys(field.schema.get("required", ())))
    size = len(checks)

    def check(value: Any) -> Any:
        if not isinstance(value, dict):
            raise Mismatch("must be an object")

        copy = {}
        for name, member in value.items():
            if name not in checks:
                raise Mismatch(f"has an {unknown('key', str(name), checks)}")
            try:
                copy[name] = checks[name](member)
            except Mismatch as mismatch:
                raise mismatch.within(name) from None

        if len(copy) < size:
            _require(required, copy)
        return copy

    return check


def _require(names: list[str], members: Json) -> None:
    for name in names:
        if name not in members:
            raise Mismatch(f"lacks {quoted(name)}")


def _domain(schema: Json) -> Sequence[Any] | None:
    if schema["type"] == "boolean":
        return (False, True)
    if schema["type"] == "enum":
        return list(schema["values"])
    if schema["type"] == "integer" and "minimum" in schema and "maximum" in schema:
        return range(math.ceil(schema["minimum"]), math.floor(schema["maximum"]) + 1)
    return None


CHECKS: dict[str, Callable[[Field], Check]] = {
    "integer": _integer,
    "number": _number,
    "boolean": _boolean,
    "string": _string,
    "enum": _enum,
    "array": _array,
    "object": _object,
}
