"""The two public functions: `read` a path, `check` a record."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ruleatlas.core.errors import RuleError
from ruleatlas.records.games import Reading, read_game
from ruleatlas.records.opening import Hints
from ruleatlas.records.scan import Game, Scan
from ruleatlas.records.verdict import UNREADABLE, Issue, Places, Verdict, judge, refused


class _Origin(msgspec.Struct):
    """The part of a record's `metadata.origin` that places an issue."""

    line: int | None = None
    action_lines: list[int | str | None] = []
    declared_line: int | str | None = None


def read(
    path: str | os.PathLike[str],
    *,
    game: str | None = None,
    players: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
) -> Iterator[dict[str, Any]]:
    """Yield the record of each game in a file, an archive or a folder, reading no further than asked.

    A game that cannot be read whole gives a record with the key `unreadable`, which `check` reports and
    `Match.from_record` refuses. A file that cannot be read raises `RuleError` with the code `UNREADABLE`.
    """
    hints = Hints.given(game, players, format, encoding)
    for item in Scan([os.fspath(path)], hints):
        if isinstance(item, Game):
            yield _record(item, read_game(item, hints))
        elif not item.skipped:
            raise RuleError(UNREADABLE, str(item))


def _record(game: Game, reading: Reading) -> dict[str, Any]:
    record = reading.record or {}
    if record and game.format != "record":
        origin = _Origin(reading.places.start, list(reading.places.actions), reading.places.declared)
        place = {"file": str(game.origin), "index": game.position, **msgspec.to_builtins(origin)}
        if reading.warnings:
            place["warnings"] = list(reading.warnings)
        record["metadata"] = {**record["metadata"], "origin": place}
    return {**record, "unreadable": reading.fault} if reading.fault else record


def check(record: object) -> Verdict:
    """Replay one record and give the verdict on it. It never raises, whatever it is given."""
    if not isinstance(record, dict):
        return judge(record, Places())

    readable = {key: value for key, value in record.items() if key != "unreadable"}
    try:
        unread = msgspec.convert(record.get("unreadable"), Issue | None)
    except msgspec.ValidationError:
        return refused(record, Places().issue(UNREADABLE, "the record is marked as unreadable"))
    verdict = judge(readable, _places(record), unread)
    verdict["issues"] += _warnings(record)
    return verdict


def _warnings(record: dict[str, Any]) -> list[Issue]:
    """What the reader passed over in the file."""
    try:
        return msgspec.convert(record["metadata"]["origin"]["warnings"], list[Issue])
    except (KeyError, TypeError, msgspec.ValidationError):
        return []


def _places(record: dict[str, Any]) -> Places:
    try:
        origin = msgspec.convert(record["metadata"]["origin"], _Origin)
    except (KeyError, TypeError, msgspec.ValidationError):
        return Places()
    # Without the file's text a pointer has no line, and the game's first line would mislead.
    by_pointer = any(isinstance(place, str) for place in origin.action_lines[:1])
    return Places(None if by_pointer else origin.line, origin.action_lines, origin.declared_line)
