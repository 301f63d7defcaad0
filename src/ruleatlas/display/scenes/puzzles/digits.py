"""Sudoku and Kakuro."""

from collections.abc import Iterator
from string import ascii_lowercase

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import Tones, written
from ruleatlas.display.parts import Board, Facts, Line, Piece, Scene, Spot
from ruleatlas.display.scenes.puzzles import paper
from ruleatlas.display.sight import Sight
from ruleatlas.games.puzzles.digits import BLANK, SYMBOLS
from ruleatlas.games.puzzles.kakuro import BLACK
from ruleatlas.games.puzzles.sudoku import BOX_HEIGHTS

_RAISED = str.maketrans(SYMBOLS, ".¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍ")
_PENCIL_SIZE = 0.5


@draws("sudoku")
def sudoku(sight: Sight) -> Scene:
    size, jigsaw = sight.options["size"], sight.options["regions"] == "jigsaw"
    if not sight.summary["grid"]:
        return paper.NOT_SET_UP
    diagonals = [row * size + column for row in range(size) for column in (row, size - 1 - row)]
    tones: Tones = dict.fromkeys(diagonals if sight.options["diagonals"] else (), "shaded")
    board = _digit_grid(sight, tones, None if jigsaw else (size // BOX_HEIGHTS[size], BOX_HEIGHTS[size]))
    if jigsaw:
        board = _with_regions(board, sight.summary["regions"])
    return _with_pad(
        sight, board, size, paper.mistakes(sight.summary["mistakes"], sight.options["max_mistakes"])
    )


def _with_regions(board: Board, regions: list[str]) -> Board:
    """Each region gets a border, and a letter for where borders cannot be drawn."""
    labels = "".join(regions)
    letters = dict(zip(dict.fromkeys(labels), ascii_lowercase, strict=False))
    spots = [replace(spot, note=letters[label]) for spot, label in zip(board.spots, labels, strict=True)]
    return replace(board, spots=spots, lines=[*board.lines, *_borders(regions)])


def _borders(regions: list[str]) -> Iterator[Line]:
    for y, row in enumerate(regions):
        for x, label in enumerate(row):
            if x and label != row[x - 1]:
                yield Line(x - 0.5, y - 0.5, x - 0.5, y + 0.5, colour="blue")
            if y and label != regions[y - 1][x]:
                yield Line(x - 0.5, y - 0.5, x + 0.5, y - 0.5, colour="blue")


@draws("kakuro")
def kakuro(sight: Sight) -> Scene:
    rows = sight.summary["grid"]
    if not rows:
        return paper.NOT_SET_UP
    board = _digit_grid(sight, {})
    spots = {(spot.x, spot.y): spot for spot in board.spots}

    # A layout may leave out the black row and column that hold its first clues.
    top, left = -bool(rows[0].strip(BLACK)), -any(row[0] != BLACK for row in rows)
    sums = _sums(sight.summary["runs"])
    for y in range(top, len(rows)):
        for x in range(left, len(rows[0])):
            if min(x, y) < 0 or rows[y][x] == BLACK:
                spots[x, y] = Spot(x, y, f"row {y + 1}, column {x + 1}", tone="solid", sums=sums.get((x, y)))
    return _with_pad(sight, replace(board, spots=list(spots.values()), lines=[]), 9)


def _sums(runs: list[Json]) -> dict[tuple[int, int], tuple[int | None, int | None]]:
    """The clues down and across, by the place of the black cell before their runs."""
    down = {(run["column"] - 1, run["row"] - 2): run["clue"] for run in runs if run["direction"] == "down"}
    across = {
        (run["column"] - 2, run["row"] - 1): run["clue"] for run in runs if run["direction"] == "across"
    }
    return {place: (down.get(place), across.get(place)) for place in down | across}


def _digit_grid(sight: Sight, tones: Tones, boxes: tuple[int, int] | None = None) -> Board:
    summary = sight.summary
    cells = zip("".join(summary["grid"]), "".join(summary["givens"]), strict=True)
    pieces = [
        None if digit == BLANK else written(digit, "blue" if given == BLANK else None)
        for digit, given in cells
    ]
    board = paper.grid(pieces, len(summary["grid"][0]), tones, boxes)

    pencilled = {paper.cell_target(marks): _pencilled(marks["digits"]) for marks in summary["pencil"]}
    conflicts = set(map(paper.cell_target, summary["conflicts"]))
    spots = [
        replace(spot, piece=pencilled.get(spot.target or "", spot.piece), alert=spot.target in conflicts)
        for spot in board.spots
    ]
    return replace(board, spots=spots)


def _pencilled(digits: list[int]) -> Piece:
    marks = "".join(SYMBOLS[digit] for digit in digits)
    # A face of more than two letters shrinks by itself.
    size = min(_PENCIL_SIZE * max(len(marks) / 2, 1), 1.15)
    return Piece(f"pencilled {' '.join(marks)}", "text", "green", marks, marks.translate(_RAISED), size=size)


def _with_pad(sight: Sight, board: Board, highest: int, facts: Facts | None = None) -> Scene:
    if sight.seat is None:
        return Scene([board, facts])
    digits = range(1, highest + 1)
    pen = [Spot(0, 0, "write", f"write {digit}", written(SYMBOLS[digit], "blue")) for digit in digits]
    pencil = [Spot(0, 0, "pencil", f"pencil {digit}", _pencilled([digit])) for digit in digits]
    eraser = Spot(0, 0, "erase", "erase", Piece("eraser", "cross", "red", symbol="×", size=0.7))
    pad = paper.pad("Choose a cell, then a digit or a pencil mark.", [*pen, eraser], pencil)
    return Scene([board, pad, facts], ways=_cell_and_key)


def _cell_and_key(action: Json) -> list[list[str]]:
    params = action["params"]
    if "row" not in params:
        return []
    key = f"{action['type']} {params['digit']}" if "digit" in params else action["type"]
    return [[paper.cell_target(params), key]]
