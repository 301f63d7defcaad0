"""Our own record: a JSON object, an array of them, or one to a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from ruleatlas.records.jsontext import elements, load_json
from ruleatlas.records.limits import MAX_ACTIONS, MAX_GAME, MAX_LINES
from ruleatlas.records.reader import (
    Chunk,
    Format,
    Place,
    Source,
    Transcript,
    Unreadable,
    too_long,
    too_many_actions,
)

_OWN_KEY = re.compile(r'"(record_version|params)"\s*:')


@dataclass
class StoredRecord(Transcript):
    """A record that needs no translation, and is passed on as it stands."""

    stored: dict[str, Any] = field(default_factory=dict)

    def record(self) -> dict[str, Any]:
        return self.stored


def sniff(head: str) -> bool:
    return head.lstrip().startswith(("{", "[")) and _OWN_KEY.search(head) is not None


def split(source: Source) -> Iterator[Chunk]:
    lines = ((number, line) for number, line in enumerate(source, 1) if not line.isspace())
    opening = list(islice(lines, 2))
    if _one_to_a_line([line for _, line in opening]):
        yield from (Chunk(number, line.rstrip()) for number, line in chain(opening, lines))
        return

    text = _gathered(opening, source)
    document = Chunk(1, text)
    if isinstance(load_json(document), list):
        yield from elements(document)
    else:
        yield document


def _one_to_a_line(opening: list[str]) -> bool:
    """Whether these are JSON Lines, even if one of the two is broken."""
    if len(opening) < 2 or not opening[0].lstrip().startswith("{"):
        return False
    return opening[1].startswith(("{", "\ufeff{")) or opening[0].count("{") == opening[0].count("}")


def _gathered(opening: list[tuple[int, str]], source: Source) -> str:
    """The whole text again, each line under its own number."""
    text = ""
    for number, line in opening:
        if number > MAX_LINES:
            raise too_long("the file")
        text += "\n" * (number - 1 - text.count("\n")) + line

    text += source.read()
    if len(text) > MAX_GAME:
        raise too_long("the file")
    return text


def translate(chunk: Chunk) -> Transcript:
    record = load_json(chunk._replace(text=chunk.text.removeprefix("\ufeff")))
    if not isinstance(record, dict):
        raise Unreadable("a record must be a JSON object", chunk.line)

    actions = record.get("actions")
    count = len(actions) if isinstance(actions, list) else 0
    if count > MAX_ACTIONS:
        raise too_many_actions(chunk.line)

    places: list[Place] = [f"/actions/{index}" for index in range(count)]
    return StoredRecord("", (), places=places, declared_at="/declared", stored=record)


FORMAT = Format(
    name="record",
    title="ruleatlas records (JSON, JSON Lines)",
    games=(),
    suffixes=(".json", ".jsonl", ".ndjson"),
    sniff=sniff,
    split=split,
    translate=translate,
    fallback=True,
)
