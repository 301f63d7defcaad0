"""JSON values as a rulepack sees them: six kinds, and `true` never equal to `1`."""

import json
from collections.abc import Hashable, Iterable
from typing import Any

from ruleatlas.rulepacks.limits import MAX_DEPTH, MAX_VALUES, exceeded

NULL = "null"
BOOLEAN = "boolean"
NUMBER = "number"
STRING = "string"
ARRAY = "array"
OBJECT = "object"

KINDS: dict[type, str] = {
    type(None): NULL,
    bool: BOOLEAN,
    int: NUMBER,
    float: NUMBER,
    str: STRING,
    list: ARRAY,
    dict: OBJECT,
}


def kind_of(value: object) -> str:
    return KINDS[type(value)]


def name_kinds(kinds: Iterable[str]) -> str:
    """Kinds for a message: "an array or a string"."""
    articles = {NULL: "", ARRAY: "an ", OBJECT: "an "}
    return " or ".join(articles.get(kind, "a ") + kind for kind in sorted(kinds)) or "nothing"


def whole(value: object) -> int | None:
    """The integer that a value stands for (3 or 3.0), or None."""
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    return None


def identity(value: Any) -> Hashable:
    """A key that two values share exactly when they are equal."""
    if isinstance(value, bool):
        return (BOOLEAN, value)
    if isinstance(value, list):
        return (ARRAY, *map(identity, value))
    if isinstance(value, dict):
        return (OBJECT, frozenset((key, identity(member)) for key, member in value.items()))
    scalar: Hashable = value
    return scalar


def copied(value: Any) -> Any:
    if type(value) is list:
        return [copied(item) for item in value]
    if type(value) is dict:
        return {key: copied(member) for key, member in value.items()}
    return value


def compact(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def count_values(value: object, what: str, path: str, besides: int = 0) -> int:
    """Count the values in anything, refusing it as soon as it proves too large or too deep."""
    count = 1 + besides
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        below: list[object] = []
        for parent in level:
            if isinstance(parent, list | dict):
                count += len(parent)
                if count > MAX_VALUES:
                    raise exceeded(f"{what} holds more than {MAX_VALUES:,} values", path)
                below.extend(parent.values() if isinstance(parent, dict) else parent)
        if not below:
            return count
        level = below
    raise exceeded(f"{what} is nested more than {MAX_DEPTH} deep", path)
