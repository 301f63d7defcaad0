"""The shogi records of the Computer Shogi Association."""

import re
from collections.abc import Iterator

from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Source, Transcript, split_between

_SIGNS = re.compile(r"^(?:PI(?:[0-9]{2}[A-Z]{2})*\s*$|P1[-+ ]|[-+][0-9]{4}[A-Z]{2}\b)", re.MULTILINE)
_STATEMENT = re.compile(r"^(?!')[ \t/]*+[^\n]", re.MULTILINE)


def split(source: Source) -> Iterator[Chunk]:
    """Games are parted by a line that holds only a slash."""
    return split_between(source, lambda line: line.strip() == "/", _STATEMENT.search)


def translate(chunk: Chunk) -> Transcript:
    from ruleatlas.records.formats.shogi.csa import read_game

    return read_game(chunk)


FORMAT = Format(
    name="csa",
    title="CSA shogi record",
    games=("G003",),
    suffixes=(".csa",),
    sniff=_SIGNS.search,
    split=split,
    translate=translate,
    longest=MAX_NOTATION,
    encodings=("utf_8", "utf_16", "cp932", "euc_jp"),
)
