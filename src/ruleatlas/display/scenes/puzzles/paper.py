"""What the scenes of puzzles share: a numbered grid, and a pad of keys below it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display import layouts
from ruleatlas.display.layouts import MARGIN, Layout, Pieces, Tones
from ruleatlas.display.parts import Board, Caption, Facts, Scene, Spot

NOT_SET_UP = Scene([Facts([("No puzzle has been set up", "")])])

_PAD_WIDTH = 10
"""In keys. A shorter pad keeps this width, so that its keys are no larger."""


def cell_target(place: Json) -> str:
    return f"{place['row']} {place['column']}"


def grid(pieces: Pieces, width: int, tones: Tones, boxes: tuple[int, int] | None = None) -> Board:
    """Cells that count from 1, with the columns' numbers below and the rows' on the right."""
    rows, columns = range(1, len(pieces) // width + 1), range(1, width + 1)
    targets = [cell_target({"row": row, "column": column}) for row in rows for column in columns]
    board = layouts.puzzle(
        pieces, Layout(width, targets, [f"c{column}" for column in columns]), tones=tones, boxes=boxes
    )
    numbers = [Caption(width - 0.05, row - 1, f"r{row}") for row in rows]
    return replace(board, captions=board.captions + numbers)


def pad(hint: str, *rows: Sequence[Spot]) -> Board:
    """Rows of keys, which are given their places here."""
    keys = [replace(key, x=x, y=y) for y, row in enumerate(rows) for x, key in enumerate(row)]
    longest = max(map(len, rows))
    margin = max(_PAD_WIDTH - longest, 0) / 2
    ends = [Caption(x, 0, "") for x in (-margin - 0.4, longest + margin - 0.6)] if margin else []
    below = Caption((longest - 1) / 2, len(rows) - 1 + MARGIN, hint)
    return Board(keys, captions=[*ends, below], surface="paper", keypad=True)


def mistakes(made: int, limit: int) -> Facts:
    return Facts([("Mistakes", f"{made} of {limit}")] if limit else [])
