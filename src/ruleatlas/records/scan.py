"""Walk the given paths and cut them into games, in order. Nothing here parses a game."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import IO, NamedTuple

from ruleatlas.records.files import (
    STANDARD_INPUT,
    Document,
    File,
    documents,
    find_files,
    open_file,
    read_errors,
    suffix_of,
)
from ruleatlas.records.opening import Hints, NoRecords, may_hold_records, open_source
from ruleatlas.records.reader import Chunk, Unreadable


class Origin(NamedTuple):
    file: str
    member: str | None = None
    """The name inside a zip archive."""

    def __str__(self) -> str:
        return f"{self.file}/{self.member}" if self.member else self.file


class Game(NamedTuple):
    origin: Origin
    position: int
    format: str
    chunk: Chunk


class Trouble(NamedTuple):
    """Why a file, or the rest of it, was not read."""

    origin: Origin
    message: str
    line: int | None = None
    skipped: bool = False
    """Whether it is only some other file that lay among the records."""

    def __str__(self) -> str:
        return f"{self.origin}{f':{self.line}' if self.line else ''}: {self.message}"


class Scan:
    """The games in some paths, and how far the reading has come."""

    def __init__(self, paths: Iterable[str], hints: Hints) -> None:
        self.hints = hints
        self.files = [(path, list(filter(_is_wanted, find_files(path)))) for path in paths]
        self.total_bytes = sum(_size(file) for _, files in self.files for file in files)
        self._finished_bytes = 0
        self._stream: IO[bytes] | None = None

    @property
    def bytes_read(self) -> int:
        with suppress(OSError, ValueError):
            return self._finished_bytes + (self._stream.tell() if self._stream else 0)
        return self._finished_bytes

    def __iter__(self) -> Iterator[Game | Trouble]:
        for path, files in self.files:
            yield from _or_nothing_found((item for file in files for item in self._file(file)), path)

    def _file(self, file: File) -> Iterator[Game | Trouble]:
        positions = count()
        try:
            with read_errors(), open_file(file.path) as self._stream:
                for document in documents(file.path, self._stream):
                    yield from self._document(file, document, positions)
        except Unreadable as fault:
            yield Trouble(Origin(file.path), fault.message)

        self._stream = None
        self._finished_bytes += _size(file)

    def _document(self, file: File, document: Document, positions: Iterator[int]) -> Iterator[Game | Trouble]:
        if document.member and not may_hold_records(document.suffix):
            return

        origin = Origin(file.path, document.member)
        named = file.named and not document.member
        try:
            with read_errors(), document.open() as stream:
                found, source = open_source(stream, str(origin), document.suffix, self.hints, named=named)
                chunk = None
                for chunk in found.split(source):
                    yield Game(origin, next(positions), found.name, chunk)
                if chunk is None:
                    raise NoRecords(f"no game was found in it, read as {found.name}")
        except Unreadable as fault:
            line = fault.place if isinstance(fault.place, int) else None
            yield Trouble(origin, fault.message, line, skipped=isinstance(fault, NoRecords) and not named)
        except Exception as error:  # A bug in one reader must not hide the other files.
            yield Trouble(origin, f"internal error in the reader: {error!r}")


def _or_nothing_found(items: Iterable[Game | Trouble], path: str) -> Iterator[Game | Trouble]:
    found = False
    for item in items:
        found = found or isinstance(item, Game) or not item.skipped
        yield item

    if not found:
        yield Trouble(Origin(path), "no records were found in it")


def _is_wanted(file: File) -> bool:
    return file.named or may_hold_records(suffix_of(file.path))


def _size(file: File) -> int:
    with suppress(OSError, ValueError):
        return 0 if file.path == STANDARD_INPUT else os.path.getsize(file.path)  # noqa: PTH202
    return 0
