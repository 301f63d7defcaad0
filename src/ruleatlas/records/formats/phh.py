"""Poker hand histories: one hand in TOML (`.phh`), or many under table headers (`.phhs`)."""

import re
from collections.abc import Iterator
from itertools import count

from ruleatlas.records.reader import Chunk, Format, Source, Transcript, split_before

_HEADER = re.compile(r"""\s*\[\s*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')\s*\]\s*(?:#.*)?$""")
_FIELD = re.compile(r"^\s*(?:variant|starting_stacks|blinds_or_straddles)\s*=", re.MULTILINE)


def split(source: Source) -> Iterator[Chunk]:
    """The first line begins a hand whether or not it is a header. A part with only comments is none."""
    numbers = count()
    for chunk in split_before(source, lambda line: next(numbers) == 0 or _HEADER.match(line)):
        if any(line.strip()[:1] not in ("", "#") for line in chunk.text.split("\n")):
            yield chunk


def translate(chunk: Chunk) -> Transcript:
    from ruleatlas.records.formats import phh_hand

    header, newline, rest = chunk.text.partition("\n")
    return phh_hand.translate(chunk._replace(text=newline + rest) if _HEADER.match(header) else chunk)


FORMAT = Format(
    name="phh",
    title="Poker hand history",
    games=("G068", "G069", "G070", "G071"),
    suffixes=(".phh", ".phhs"),
    sniff=_FIELD.search,
    split=split,
    translate=translate,
)
