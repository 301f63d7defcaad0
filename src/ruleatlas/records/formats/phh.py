"""Poker hand histories: one hand in TOML (`.phh`), or many under table headers (`.phhs`)."""

import re
from collections.abc import Iterator

from ruleatlas.records.limits import MAX_SHORT_GAME
from ruleatlas.records.reader import Chunk, Format, Source, Transcript, split_between

_HEADER = re.compile(r"""\s*\[\s*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')\s*\]\s*(?:#.*)?$""")
_FIELD = re.compile(r"^\s*(?:variant|starting_stacks|blinds_or_straddles)\s*=", re.MULTILINE)
_NOT_A_COMMENT = re.compile(r"^[^\S\n]*+[^\s#]", re.MULTILINE)


def split(source: Source) -> Iterator[Chunk]:
    return split_between(source, _HEADER.match, _NOT_A_COMMENT.search)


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
    longest=MAX_SHORT_GAME,
)
