"""The usual boards, each built from a flat list of pieces in reading order, with None for an empty spot."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple, Self

from msgspec.structs import replace

from ruleatlas.display.parts.boards import Board, Caption, Colour, Line, Piece, Plate, Shape, Spot, Tone
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted

Pieces = Sequence[Piece | None]
Tones = Mapping[int, Tone]

MARGIN = 0.78
"""From the centre of an outer cell to its coordinate."""


class Layout(NamedTuple):
    """A rectangle of cells: their targets in reading order, and the coordinates printed along its edges."""

    columns: int
    targets: Sequence[str | None]
    files: Sequence[str] = ()
    ranks: Sequence[str] = ()

    @classmethod
    def algebraic(
        cls, columns: int, rows: int, *, letters: str = ascii_lowercase, down: bool = False
    ) -> Self:
        """Cells such as `e4`. Rank 1 is at the bottom, unless the ranks count `down` from the top."""
        ranks = [str(row + 1 if down else rows - row) for row in range(rows)]
        files = letters[:columns]
        return cls(columns, [file + rank for rank in ranks for file in files], files, ranks)

    @classmethod
    def numbered(cls, columns: int, rows: int) -> Self:
        """Cells that count from 0."""
        return cls(columns, [str(cell) for cell in range(columns * rows)])

    @classmethod
    def paired(cls, columns: int, rows: int) -> Self:
        """Cells named by two parameters, `row` and `column`, which count from 0."""
        return cls(columns, [f"{row} {column}" for row in range(rows) for column in range(columns)])

    @property
    def rows(self) -> int:
        return len(self.targets) // self.columns

    def spots(self, pieces: Pieces, shape: Shape, tones: Tones | None, flip: bool) -> list[Spot]:
        spots = []
        for cell, (target, piece) in enumerate(zip(self.targets, pieces, strict=True)):
            row, column = divmod(cell, self.columns)
            name = target if target and self.files and self.ranks else f"row {row + 1}, column {column + 1}"
            x, y = (self.columns - 1 - column, self.rows - 1 - row) if flip else (column, row)
            spots.append(Spot(x, y, name, target, piece, shape, (tones or {}).get(cell, "plain")))
        return spots

    def coordinates(self, flip: bool) -> list[Caption]:
        step = -1 if flip else 1
        files = [Caption(x, self.rows - 1 + MARGIN, file) for x, file in enumerate(self.files[::step])]
        return files + [Caption(-MARGIN, y, rank) for y, rank in enumerate(self.ranks[::step])]


def stone(colour: Colour) -> Piece:
    return Piece(f"{colour} stone", "stone", colour)


def written(value: object, colour: Colour | None = None) -> Piece:
    """A digit or a letter in a cell."""
    return Piece(str(value), "text", colour, str(value))


def checkered(layout: Layout) -> Tones:
    cells = range(len(layout.targets))
    return {cell: "dark" if sum(divmod(cell, layout.columns)) % 2 else "light" for cell in cells}


def squares(pieces: Pieces, layout: Layout, *, tones: Tones | None = None, flip: bool = False) -> Board:
    """Pieces stand in the cells, as in chess."""
    return Board(layout.spots(pieces, "square", tones, flip), captions=layout.coordinates(flip))


def intersections(pieces: Pieces, layout: Layout, *, stars: Iterable[int] = (), flip: bool = False) -> Board:
    """Pieces stand where the lines cross, as in Go."""
    spots, right, bottom = layout.spots(pieces, "point", None, flip), layout.columns - 1, layout.rows - 1
    lines = [Line(0, y, right, y) for y in range(bottom + 1)] + [
        Line(x, 0, x, bottom) for x in range(right + 1)
    ]
    return Board(spots, lines, layout.coordinates(flip), [(spots[star].x, spots[star].y) for star in stars])


def hexes(pieces: Pieces, layout: Layout, *, edges: tuple[Colour, Colour] | None = None) -> Board:
    """A rhombus of hexagons. `edges` colours the top and bottom, then the two sides."""
    spots = [replace(spot, x=spot.x + spot.y / 2) for spot in layout.spots(pieces, "hex", None, flip=False)]
    right, bottom = layout.columns - 1, layout.rows - 1
    captions = [Caption(x, -1.25, file) for x, file in enumerate(layout.files)]
    captions += [Caption(y / 2 - 1.45, y, rank) for y, rank in enumerate(layout.ranks)]

    lines = []
    if edges:
        lines += [
            Line(y / 2, y + out, right + y / 2, y + out, True, edges[0])
            for y, out in ((0, -0.85), (bottom, 0.85))
        ]
        lines += [Line(x, 0, x + bottom / 2, bottom, True, edges[1]) for x in (-0.8, right + 0.8)]
    return Board(spots, lines, captions)


def points_and_lines(
    pieces: Mapping[str, Piece | None],
    places: Mapping[str, tuple[float, float]],
    joins: Iterable[tuple[str, str]] = (),
) -> Board:
    """Any board of named points, as in morris. `places` gives each target's x and y."""
    spots = [Spot(x, y, name, name, pieces.get(name), "hole") for name, (x, y) in places.items()]
    lines = [Line(*places[start], *places[end]) for start, end in joins]
    return Board(spots, lines, sparse=bool(lines))


def pits(
    seeds: Sequence[int], targets: Sequence[str | None], stores: Sequence[int], *, flip: bool = False
) -> Board:
    """A mancala board. Pits count anticlockwise from seat 0's left, and each seat's store is on its right."""
    half = len(seeds) // 2
    spots, captions = [], []
    for pit, (count, target) in enumerate(zip(seeds, targets, strict=True)):
        near = (pit < half) != flip
        x = pit % half if near else half - 1 - pit % half
        spots.append(Spot(x, 1 if near else 0, f"pit {target or pit}", target, _seeds(count), "pit"))
        captions.append(Caption(x, 1 + MARGIN if near else -MARGIN, target or ""))
    for seat, count in enumerate(stores):
        x = half if bool(seat) == flip else -1
        spots.append(Spot(x, 0.5, "store", None, _seeds(count), "pit", height=2))
    return Board(spots, captions=captions)


def _seeds(count: int) -> Piece:
    return Piece(counted(count, "seed"), "seeds", face=str(count), count=count)


def puzzle(
    pieces: Pieces,
    layout: Layout,
    *,
    tones: Tones | None = None,
    boxes: tuple[int, int] | None = None,
    row_clues: Sequence[Sequence[int]] = (),
    column_clues: Sequence[Sequence[int]] = (),
) -> Board:
    """A grid on paper. `boxes` is the width and height of the blocks that heavy lines mark off."""
    across, down = boxes or (layout.columns, layout.rows)
    right, bottom = layout.columns - 0.5, layout.rows - 0.5
    lines = [
        Line(x - 0.5, -0.5, x - 0.5, bottom, True)
        for x in {*range(0, layout.columns, across), layout.columns}
    ]
    lines += [Line(-0.5, y - 0.5, right, y - 0.5, True) for y in {*range(0, layout.rows, down), layout.rows}]

    captions = layout.coordinates(flip=False)
    for y, clue in enumerate(row_clues):
        captions += [Caption(index - len(clue), y, str(run), True) for index, run in enumerate(clue)]
    for x, clue in enumerate(column_clues):
        captions += [Caption(x, index - len(clue), str(run), True) for index, run in enumerate(clue)]
    return Board(layout.spots(pieces, "square", tones, flip=False), lines, captions, surface="paper")


def plates(sight: Sight, colours: Sequence[Colour], notes: Sequence[str] = ("", "")) -> list[Plate]:
    """The two players' plates, by seat."""
    return [Plate(sight.names[seat], colours[seat], notes[seat], seat in sight.to_act) for seat in (0, 1)]


def between(board: Board, by_seat: Sequence[Plate], near: int) -> Board:
    """A board with one player's plate below it and the other's above."""
    return replace(board, near=by_seat[near], far=by_seat[1 - near])
