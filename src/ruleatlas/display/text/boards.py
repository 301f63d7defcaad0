"""Boards in a terminal."""

import math
from bisect import bisect
from collections import defaultdict

from rich.cells import cell_len
from rich.text import Text

from ruleatlas.display.parts import Board, Line, Piece, Plate, Points, Spot
from ruleatlas.display.text.lines import aligned, marker, styled, wrapped

_STONES = {"white": "○", "black": "●", "red": "R", "blue": "B", "green": "G", "gold": "Y", None: "●"}
_INKS = {"red": "bold red", "blue": "bold blue", "green": "bold green", "gold": "bold yellow"}
_GROUNDS = {
    "light": "#000000 on #f0dfc0",
    "dark": "#000000 on #c19a6b",
    "shaded": "on #808080",
    "red": "#ffffff on #b5443a",
    "blue": "#ffffff on #3a6fb5",
    "green": "#ffffff on #268050",
    "black": "#ffffff on #26262a",
}


class _Canvas:
    """Text at columns and rows. A heavy line between two cells becomes a gap."""

    def __init__(self, lines: list[Line], across: int, down: int) -> None:
        heavy = [line for line in lines if line.heavy and not line.colour]
        self._column_gaps = sorted(line.x1 * across for line in heavy if line.x1 == line.x2)[1:-1]
        self._row_gaps = sorted(line.y1 * down for line in heavy if line.y1 == line.y2)[1:-1]
        self._rows: dict[int, dict[int, Text]] = defaultdict(dict)

    def put(self, column: int, row: int, cell: Text) -> None:
        self._rows[row + bisect(self._row_gaps, row)][column + 2 * bisect(self._column_gaps, column)] = cell

    def lines(self) -> list[Text]:
        margin = min(column for cells in self._rows.values() for column in cells) - 2
        lines = []
        for row in range(min(self._rows), max(self._rows) + 1):
            line = Text()
            for column, cell in sorted(self._rows[row].items()):
                line += Text(" " * (column - margin - line.cell_len)) + cell
            lines.append(line)
        return lines


def board(shown: Board) -> list[Text]:
    if any(spot.label for spot in shown.spots):
        return _printed(shown)
    symbols = [_symbol(spot) for spot in shown.spots]
    width = max(2, *map(cell_len, symbols), *(len(each.text) for each in shown.captions if each.large))
    across, down = (2 * width + 2, 2) if shown.sparse else (width + 1, 1)
    if any(spot.x % 1 for spot in shown.spots):
        across += across % 2

    canvas = _Canvas(shown.lines, across, down)
    for line in shown.lines if shown.sparse else ():
        _join(canvas, line, across, down)
    for caption in shown.captions:
        if not (caption.large and caption.y % 1):
            cell = styled(_centred(caption.text, width + 1), "dim")
            canvas.put(
                round(caption.x * across) if caption.y % 1 else _nearest(caption.x, across),
                round(caption.y * down),
                cell,
            )
    for spot, symbol in zip(shown.spots, symbols, strict=True):
        cell = styled(symbol if shown.sparse else _centred(symbol, across), _style(spot))
        canvas.put(round(spot.x * across) + shown.sparse, math.floor(spot.y * down), cell)
    return [*_plate(shown.far), *canvas.lines(), *_plate(shown.near)]


def _printed(shown: Board) -> list[Text]:
    """Spots with words on them, row by row, each by the name that is typed for it."""
    rows: dict[float, list[Text]] = defaultdict(list)
    for spot in sorted(shown.spots, key=lambda spot: (spot.y, spot.x)):
        if spot.label:
            rows[spot.y].append(styled(f"{spot.target or spot.label:>2}", _GROUNDS.get(spot.tone, "")))
    return [Text("  ") + line for row in rows.values() for line in wrapped(row, "  ")]


def _nearest(x: float, across: int) -> int:
    """A coordinate beside a row keeps a whole cell's room."""
    return math.floor(x * 2) * across // 2


def _centred(symbol: str, width: int) -> str:
    spare = width - cell_len(symbol)
    return " " * ((spare + 1) // 2) + symbol + " " * (spare // 2)


def _join(canvas: _Canvas, line: Line, across: int, down: int) -> None:
    columns, rows = (line.x2 - line.x1) * across, (line.y2 - line.y1) * down
    stroke = "─" if not rows else "│" if not columns else "╲" if columns * rows > 0 else "╱"
    steps = round(abs(rows or columns))
    for step in range(1, steps):
        column, row = line.x1 * across + columns * step / steps, line.y1 * down + rows * step / steps
        canvas.put(round(column) + 1, round(row), styled(stroke, "dim"))


def _symbol(spot: Spot) -> str:
    if spot.piece:
        return _piece(spot.piece)
    if spot.sums:
        return "\\".join(str(total or "") for total in spot.sums)
    if spot.tone == "solid":
        return "██"
    if spot.target is None and spot.tone == "light":
        return " "
    return spot.note or ("▒" if spot.tone == "shaded" else "·")


def _piece(piece: Piece) -> str:
    if piece.look == "seeds":
        return f"({piece.count:2})"
    return (
        piece.symbol
        or piece.face
        or {"cross": "X", "ring": "O"}.get(piece.look)
        or _STONES.get(piece.colour, "●")
    )


def _style(spot: Spot) -> str:
    ink = _INKS.get(spot.piece.colour or "", "") if spot.piece else "dim"
    return f"{_GROUNDS.get(spot.tone, '')} {ink} {'on red' * spot.alert}"


def _plate(plate: Plate | None) -> list[Text]:
    if plate is None:
        return []
    held = " ".join(_piece(piece) + (str(piece.count) if piece.count > 1 else "") for _, piece in plate.held)
    about = styled(f" ({plate.colour})  {plate.note}", "dim")
    return [marker(plate.active) + styled(plate.name, "bold") + about + styled(f"  {held}")]


def points(shown: Points) -> list[Text]:
    def row(spots: list[Spot], bar: Spot, off: Spot) -> list[list[Text]]:
        ordered = [*spots[:6], bar, *spots[6:], off]
        stacks = [
            f"{spot.piece.count}{_STONES[spot.piece.colour]}" if spot.piece else "·" for spot in ordered
        ]
        return [[styled(spot.name, "dim") for spot in ordered], [styled(stack) for stack in stacks]]

    top = row(shown.points[12:], shown.bar[0], shown.off[0])
    bottom = row(shown.points[11::-1], shown.bar[1], shown.off[1])
    lines = aligned([*top, *reversed(bottom)], left=())
    dice = styled(" ".join(f"[{face}]" for face in shown.dice).center(lines[0].cell_len), "bold")
    return [*_plate(shown.far), *lines[:2], dice, *lines[2:], *_plate(shown.near)]
