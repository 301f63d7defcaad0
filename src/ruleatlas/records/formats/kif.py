"""The Kakinoki format (KIF), in which most Japanese shogi games are published."""

import re

from ruleatlas.records.limits import MAX_NOTATION
from ruleatlas.records.reader import Chunk, Format, Transcript

_SIGNS = re.compile(r"^(?:手数-|手合割[：:]|\s*1\s+[▲△]?[１-９1-9][一二三四五六七八九])", re.MULTILINE)


def translate(chunk: Chunk) -> Transcript:
    from ruleatlas.records.formats.shogi.kif import read_game

    return read_game(chunk)


FORMAT = Format(
    name="kif",
    title="KIF shogi record",
    games=("G003",),
    suffixes=(".kif", ".kifu"),
    sniff=_SIGNS.search,
    translate=translate,
    longest=MAX_NOTATION,
    encodings=("utf_8", "utf_16", "cp932"),
)
