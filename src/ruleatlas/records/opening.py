"""Recognise a stream's format and encoding from its name and its first lines."""

import codecs
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import IO, Any

import charset_normalizer

from ruleatlas import registry
from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.uris import read_query, variant_uri
from ruleatlas.records.formats import formats
from ruleatlas.records.reader import Format, Source, Unreadable

HEAD_BYTES = 1 << 18
SNIFFED_CHARACTERS = 16_000
PLAIN_SUFFIXES = ("", ".txt")
COMMON_SUFFIXES = (*PLAIN_SUFFIXES, ".csv", ".tsv", ".json", ".jsonl", ".ndjson")
"""Suffixes that files of every kind have."""
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True)
class Hints:
    """What the user says about the files, beyond what they show themselves."""

    game: str | None = None
    """The game's ID."""
    ruleset: str | None = None
    """The game as a URI, with its options."""
    options: tuple[tuple[str, Any], ...] = ()
    """The options that the user spelled out, defaults included. They win over what a reader infers."""
    players: tuple[str, ...] = ()
    format: str | None = None
    encoding: str | None = None

    @classmethod
    def given(
        cls, game: str | None, players: Iterable[str], format_name: str | None, encoding: str | None
    ) -> "Hints":
        """Check what the user said. `game` is an ID, a slug or a URI."""
        if format_name is not None and format_name.lower() not in formats():
            message = f"there is no format {quoted(format_name)}; use one of {', '.join(sorted(formats()))}"
            raise RuleError("UNSUPPORTED_CAPABILITY", message)
        try:
            _decoded(io.BytesIO(), encoding or "utf_8")
        except (LookupError, ValueError):
            raise RuleError(
                "UNSUPPORTED_CAPABILITY", f"there is no text encoding {quoted(encoding)}"
            ) from None

        hints = cls(players=tuple(players), format=format_name and format_name.lower(), encoding=encoding)
        if len(set(hints.players)) < len(hints.players) or "" in hints.players:
            raise RuleError("INVALID_STATE", "each player needs a name of their own", "/players")
        if game is None:
            return hints

        found, variant = registry.resolve(game)
        if hints.players:
            registry.rulebook(found, variant, len(hints.players))  # refuses a wrong number of players

        options = tuple(read_query(game.partition("?")[2], found.options()).items())
        return replace(hints, game=found.game_id, ruleset=variant_uri(found.uri, variant), options=options)


class NoRecords(Unreadable):
    """A file that does not look like any format. In a folder or an archive it is passed over."""


def may_hold_records(suffix: str) -> bool:
    return suffix in (".zip", ".txt") or any(suffix in each.suffixes for each in formats().values())


def open_source(
    stream: IO[bytes] | io.BufferedIOBase, name: str, suffix: str, hints: Hints, *, named: bool
) -> tuple[Format, Source]:
    """The format of a stream, and its text. A file that was not `named` must show its format clearly."""
    if suffix in WORKBOOKS:
        raise NoRecords("this is a workbook; save the sheet as CSV")

    head = stream.read(HEAD_BYTES)
    candidates = _candidates(suffix, hints)
    encoding = _encoding(head, candidates, hints)

    opening = _decoded(io.BytesIO(head), encoding).read(SNIFFED_CHARACTERS)
    if not opening.strip() and len(head) < SNIFFED_CHARACTERS:
        raise NoRecords("the file is empty")
    if opening.count("\0") > len(opening) // 1000:
        raise NoRecords("this is not text, or its encoding has to be named with --encoding")

    chosen = _chosen(candidates, opening, suffix, named or bool(hints.format))
    if encoding.removesuffix("_sig") not in chosen.encodings:
        encoding = _encoding(head, [chosen], hints)

    text = _decoded(io.BufferedReader(_Rejoined(head, stream)), encoding)
    return chosen, Source(text, name, hints.ruleset, hints.players)


def _candidates(suffix: str, hints: Hints) -> list[Format]:
    if hints.format:
        return [formats()[hints.format]]

    every = list(formats().values())
    by_suffix = [each for each in every if suffix in each.suffixes and suffix not in PLAIN_SUFFIXES] or every
    if hints.game is None:
        return by_suffix
    return [each for each in by_suffix if not each.games or hints.game in each.games] or by_suffix


def _chosen(candidates: Sequence[Format], opening: str, suffix: str, trusted: bool) -> Format:
    for each in candidates:
        if each.sniff(opening):
            return each

    # The reader that the name points to can tell best what is wrong with the text.
    last = candidates[-1]
    owns_suffix = last.fallback and suffix in last.suffixes and suffix not in PLAIN_SUFFIXES
    if (len(candidates) == 1 or owns_suffix) and (trusted or suffix not in COMMON_SUFFIXES):
        return last
    raise NoRecords(f"the format is not recognised; name it with --format ({', '.join(sorted(formats()))})")


def _encoding(head: bytes, candidates: Iterable[Format], hints: Hints) -> str:
    if hints.encoding:
        name = hints.encoding
    else:
        likely = list(dict.fromkeys(name for each in candidates for name in each.encodings))
        best = charset_normalizer.from_bytes(_whole_characters(head), cp_isolation=likely, threshold=1).best()
        name = best.encoding if best else likely[0]
    return "utf_8_sig" if codecs.lookup(name).name in ("utf-8", "ascii") else name


def _whole_characters(head: bytes) -> bytes:
    """The head, cut back to a space or a punctuation mark, which no encoding puts inside a character."""
    if len(head) < HEAD_BYTES:
        return head
    return head[: next((end for end in range(len(head), 0, -2) if head[end - 1] < ord("0")), None)]


def _decoded(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, encoding, errors="replace")


class _Rejoined(io.RawIOBase):
    """A stream with its head put back, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes] | io.BufferedIOBase) -> None:
        self.head = io.BytesIO(head)
        self.rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self.head.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(block)] = block
        return len(block)
