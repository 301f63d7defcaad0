"""JSON within the readers' limits, with the line of a fault and of any value."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ruleatlas.records.limits import MAX_VALUES
from ruleatlas.records.reader import Chunk, Unreadable

_DECODER = json.JSONDecoder()
_PATH_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_GAP = re.compile(r"[\s,:]*")


def refuse_oversized(chunk: Chunk) -> None:
    """Every value but the outermost follows a comma or an opening bracket."""
    if sum(map(chunk.text.count, ",[{")) > MAX_VALUES:
        raise Unreadable(f"the JSON is past the limit of {MAX_VALUES:,} values", chunk.line)


def misshapen(what: str, error: Exception, within: str = "") -> Unreadable:
    """The complaint of msgspec about a value, placed by a JSON Pointer."""
    complaint, _, path = str(error).replace("`", "").partition(" - at ")
    pointer = "".join(f"/{key or index}" for key, index in _PATH_STEP.findall(path))
    return Unreadable(f"this is not {what}: {complaint[:200]}", within + pointer)


def load_json(chunk: Chunk) -> Any:
    refuse_oversized(chunk)
    try:
        return _DECODER.decode(chunk.text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        line = chunk.line + error.lineno - 1
        raise Unreadable(f"the JSON is broken at column {error.colno}: {cause}", line) from None
    except RecursionError:
        raise Unreadable("the JSON is nested too deeply", chunk.line) from None
    except ValueError:
        raise Unreadable("the JSON holds a number with too many digits", chunk.line) from None


def elements(array: Chunk) -> Iterator[Chunk]:
    """The text of each element of a well-formed array."""
    text = array.text
    line, seen = array.line, 0
    start = _skip(text, text.index("[") + 1)
    while text[start] != "]":
        line += text.count("\n", seen, start)
        _, end = _DECODER.raw_decode(text, start)
        yield Chunk(line, text[start:end])
        seen, start = start, _skip(text, end)


def line_of(chunk: Chunk, pointer: str) -> int | None:
    """The line on which the value at a JSON Pointer starts, or else its nearest container."""
    text = chunk.text
    position = _skip(text, 0)
    if not text.startswith(("{", "["), position):
        return None

    try:
        for step in pointer.split("/")[1:]:
            position = _child(text, position, step.replace("~1", "/").replace("~0", "~"))
    except (ValueError, RecursionError):
        pass
    return chunk.line + text.count("\n", 0, position)


def _child(text: str, start: int, wanted: str) -> int:
    if text[start] not in "{[":
        raise ValueError(wanted)

    position = _skip(text, start + 1)
    index = 0
    while True:
        key = str(index)
        if text[start] == "{":
            key, position = _value_at(text, position)
        if key == wanted:
            return position

        _, position = _value_at(text, position)
        index += 1


def _value_at(text: str, position: int) -> tuple[Any, int]:
    """The value that starts here, and where the next one starts."""
    value, end = _DECODER.raw_decode(text, position)
    return value, _skip(text, end)


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position
