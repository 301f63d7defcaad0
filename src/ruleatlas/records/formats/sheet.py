"""Score sheets: one game of any profile as CSV, with a row for each action."""

from collections.abc import Iterator

from ruleatlas.records.reader import Chunk, Format, Source, Transcript, Unreadable
from ruleatlas.records.table import has_columns, read_table


def split(source: Source) -> Iterator[Chunk]:
    rows = read_table(source, "type")
    if source.game is None:
        raise Unreadable("a score sheet does not say what was played; name the game with --game")
    if rows:
        yield Chunk(rows[0].line, context=(rows, source.game, source.players))


def translate(chunk: Chunk) -> Transcript:
    from ruleatlas.records.sheets.sheet import read_sheet

    return read_sheet(*chunk.context)


FORMAT = Format(
    name="sheet",
    title="Score sheet (CSV)",
    games=(),
    suffixes=(".csv", ".tsv"),
    sniff=lambda head: not head.lstrip().startswith(("{", "[")) and has_columns(head, "type"),
    split=split,
    translate=translate,
    fallback=True,
)
