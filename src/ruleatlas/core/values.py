"""Plain JSON values: checking them, copying them, and reading them into typed data."""

import math
import re
from typing import Any, TypeVar

from msgspec import ValidationError, convert, json

from ruleatlas.core.errors import RuleError

T = TypeVar("T")
Json = dict[str, Any]

MAX_INTEGER = 2**53 - 1
MAX_DEPTH = 32
MAX_VALUES = 50_000
MAX_DATA_VALUES = 1_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")
_PATH_STEP = re.compile(r"\.([^.\[]+)|\[(\d+)\]")


class _Copier:
    def __init__(self, code: str, budget: int, whole_numbers: bool) -> None:
        self.code = code
        self.limit = self.budget = budget
        self.whole_numbers = whole_numbers

    def copy(self, value: Any, path: str, depth: int) -> Any:
        self.budget -= 1
        if self.budget < 0:
            raise RuleError("RESOURCE_LIMIT", f"more than {self.limit:,} values", path)
        if depth > MAX_DEPTH:
            raise RuleError("RESOURCE_LIMIT", f"nested more than {MAX_DEPTH} deep", path)
        if isinstance(value, dict):
            return {
                self.key(key, path): self.copy(item, pointer(path, key), depth + 1)
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.copy(item, f"{path}/{index}", depth + 1) for index, item in enumerate(value)]
        return self.scalar(value, path)

    def key(self, key: Any, path: str) -> Any:
        if not isinstance(key, str):
            raise RuleError(self.code, "an object's keys must be strings", path)
        return self.scalar(key, path)

    def scalar(self, value: Any, path: str) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            if not value.isascii() and _SURROGATE.search(value):
                raise RuleError(self.code, "text must be valid Unicode", path)
            return value
        if not isinstance(value, int | float):
            raise RuleError(self.code, f"a {type(value).__name__} is not a JSON value", path)
        if abs(value) > MAX_INTEGER or math.isnan(value):
            raise RuleError(self.code, "a number must be finite, and at most 2^53 - 1 in magnitude", path)
        return int(value) if self.whole_numbers and value == int(value) else value


def pointer(path: str, key: str | int) -> str:
    """Extend a JSON Pointer by one step."""
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


def plain(value: T, code: str, path: str = "", *, budget: int = MAX_VALUES) -> T:
    """Copy a caller's value, refusing with `code` whatever is not plain JSON."""
    copy: T = _Copier(code, budget, whole_numbers=False).copy(value, path, path.count("/"))
    return copy


def detached(value: object) -> Json:
    """Structs, tuples and dicts as plain JSON that shares nothing with them."""
    copy: Json = json.decode(json.encode(value))
    return copy


def typed(value: object, shape: type[T], code: str, path: str = "") -> T:
    """Check a caller's value against a type and copy it into that type, in one pass."""
    try:
        return convert(value, shape)
    except (ValidationError, UnicodeError):
        # R and JavaScript send 3.0 for 3. That is rare, so only a failure pays for the search.
        whole = _Copier(code, MAX_DATA_VALUES, whole_numbers=True).copy(value, path, path.count("/"))
    try:
        return convert(whole, shape)
    except ValidationError as error:
        raise _located(error, code, path) from None


def _located(error: ValidationError, code: str, path: str) -> RuleError:
    complaint, _, place = str(error).partition(" - at `")
    for name, index in _PATH_STEP.findall(place.rstrip("`")):
        path = pointer(path, name or index)
    complaint = (
        complaint[:200].replace("`", "").replace("Object ", "").replace("Invalid enum value", "not allowed:")
    )
    complaint = complaint[0].lower() + complaint[1:]
    return RuleError(code, f"{path.lstrip('/')}: {complaint}" if path else complaint, path)
