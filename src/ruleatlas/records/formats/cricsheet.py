"""Cricsheet's ball-by-ball JSON, one match to a file."""

import re

from ruleatlas.records.reader import Chunk, Format, Transcript

OWN_KEY = re.compile(r'"(data_version|balls_per_over|match_type|non_striker)"\s*:')
OTHERS_KEY = re.compile(r'"(record_version|ruleset|params)"\s*:')


def sniff(head: str) -> bool:
    return head.lstrip().startswith("{") and bool(OWN_KEY.search(head)) and not OTHERS_KEY.search(head)


def translate(chunk: Chunk) -> Transcript:
    from ruleatlas.records.formats.cricket.matches import read_match

    return read_match(chunk)


FORMAT = Format(
    name="cricsheet",
    title="Cricsheet ball-by-ball JSON",
    games=("S017",),
    suffixes=(".json",),
    sniff=sniff,
    translate=translate,
)
