"""Minesweeper."""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Result,
    Secret,
    Variant,
    allowed,
    between,
    chance,
    length,
    loss,
    move,
    note,
    win,
)
from ruleatlas.games.board.bits import Bits, from_squares, holding, painted, to_squares
from ruleatlas.games.board.grid import COMPASS, put, squares_of
from ruleatlas.games.board.points import verify_points
from ruleatlas.games.puzzles.puzzle import (
    Attempt,
    Column,
    Puzzle,
    PuzzleLaw,
    Row,
    cell_at,
    in_rows,
    located,
    named,
)

COVERED, FLAG, QUERY, OPEN = "#", "F", "Q", "o"
MINE, SAFE = "*", "."
UNFLAGGED = COVERED + QUERY

Cells = Annotated[str, length(0, 10_000)]
Cell = Annotated[int, between(0, 9999)]
Places = Annotated[
    list[Annotated[list[Annotated[int, between(1, 100)]], length(2)]],
    length(1, 9999),
    note("Each a row and a column."),
]


class Law(Laws):
    MINES = (
        "The field of {options.height} rows and {options.width} columns has mines in {options.mines} different "
        "cells. They are laid first or, where the first click is protected, just after it: away from that "
        "cell, and for an opening away from its neighbours too."
    )
    REVEAL = (
        "The player reveals a covered cell that has no flag. It shows how many of the eight cells around it "
        "are mines, and a zero reveals those of them that have no flag."
    )
    FLAG = (
        "A flag may be put on any covered cell, or taken off. Where the table has question marks, a flag turns "
        "into one before it clears; it protects nothing."
    )
    CHORD = (
        "On a revealed number with exactly that many flags around it, the player may reveal all of its other "
        "covered neighbours at once, if it has any."
    )
    EXPLOSION = "Revealing a mine loses."
    CLEARED = "Revealing every safe cell wins. No flag is needed."


class Options(Variant):
    width: Annotated[int, between(2, 100), note("Columns.")] = 9
    height: Annotated[int, between(2, 100), note("Rows.")] = 9
    mines: Annotated[int, between(1, 9999), note("How many mines there are.")] = 10
    first_click: Annotated[
        Literal["unprotected", "safe", "opening"],
        note("What the mines must avoid of the first cell revealed."),
    ] = "unprotected"
    question_marks: Annotated[bool, note("Whether a cell may be marked as doubtful.")] = False

    def __post_init__(self) -> None:
        free = 9 if self.first_click == "opening" else 1
        if self.mines > self.width * self.height - free:
            raise ValueError(f"the mines must leave at least {free} of the cells free")


class Game(Attempt):
    cells: Cells
    """In reading order: # covered, F flagged, Q queried, o revealed."""
    layout: Cells = ""
    """In reading order: * for a mine, else a dot. Empty until the mines are laid."""
    first_click: Cell | None = None
    """The cell that waits for the mines to be laid."""


class View(Data):
    field: list[str]
    """The rows, with each revealed cell as its number, or * for a mine."""
    layout: list[str] | str
    """Concealed until the end."""


class Minesweeper(Puzzle[Game]):
    about = About(
        scope="Reveals, flags and chords on a field of up to 100 by 100 cells, with the mines hidden from view.",
        basis="The standard computer game",
        limitations=(
            "A layout is not checked for whether it can be cleared without guessing.",
            "No time is kept.",
        ),
    )
    laws = (Law, PuzzleLaw)
    options: Options

    @cached_property
    def bits(self) -> Bits:
        return Bits(self.options.width, self.options.height, COMPASS)

    def initial(self) -> Game:
        return Game(COVERED * self.options.width * self.options.height)

    def to_act(self, game: Game) -> tuple[int, ...]:
        return () if allowed(self.mines_are_due, game) else (0,)

    def mines_are_due(self, game: Game) -> None:
        """The mines have not been laid, and any first click that they must avoid has been made."""
        if game.layout:
            raise Law.MINES.broken("the mines have already been laid")
        if self.options.first_click != "unprotected" and game.first_click is None:
            raise Law.MINES.broken("the first cell has not been chosen")

    @chance(when=mines_are_due, law=Law.MINES)
    def lay_mines(self, game: Game, mines: Secret[Places]) -> None:
        """Lay the mines."""
        cells = {self._cell(row, column) for row, column in mines}
        if not len(cells) == len(mines) == self.options.mines:
            raise Law.MINES.broken(f"{self.options.mines} different cells are needed")
        if forbidden := to_squares(from_squares(cells) & self._protected(game)):
            raise Law.MINES.broken(f"{self._name(forbidden[0])} is protected by the first click")

        game.layout = painted(SAFE * len(game.cells), cells, MINE)
        if game.first_click is not None:
            self._open(game, 1 << game.first_click)
            game.first_click = None

    def lay_mines_sample(self, game: Game, rng: Random) -> Json:
        cells = rng.sample(to_squares(self.bits.everywhere ^ self._protected(game)), self.options.mines)
        return {"mines": [list(self._located(cell).values()) for cell in sorted(cells)]}

    @move(law=PuzzleLaw.CELL)
    def reveal(self, game: Game, row: Row, column: Column) -> None:
        """Reveal a covered cell."""
        cell = self._cell(row, column)
        if game.cells[cell] not in UNFLAGGED:
            raise Law.REVEAL.broken(
                f"{self._name(cell)} is {'flagged' if game.cells[cell] == FLAG else 'revealed'}"
            )
        if game.layout:
            self._open(game, 1 << cell)
        else:
            game.first_click = cell

    def reveal_choices(self, game: Game) -> Iterator[Json]:
        return map(self._located, to_squares(holding(game.cells, UNFLAGGED)))

    @move(law=PuzzleLaw.CELL, weight=0.3)
    def flag(self, game: Game, row: Row, column: Column) -> None:
        """Put a flag on a covered cell, or change its mark to the next."""
        cell = self._cell(row, column)
        if game.cells[cell] == OPEN:
            raise Law.FLAG.broken(f"{self._name(cell)} is revealed")
        marks = self._marks
        game.cells = put(game.cells, cell, marks[(marks.index(game.cells[cell]) + 1) % len(marks)])

    def flag_choices(self, game: Game) -> Iterator[Json]:
        return map(self._located, to_squares(holding(game.cells, self._marks)))

    @move(law=PuzzleLaw.CELL)
    def chord(self, game: Game, row: Row, column: Column) -> None:
        """Reveal the unflagged neighbours of a number that has all of its flags."""
        self._open(game, from_squares(self._chorded(game, self._cell(row, column))))

    def chord_choices(self, game: Game) -> Iterator[Json]:
        border = holding(game.cells, OPEN) & self.bits.around(holding(game.cells, UNFLAGGED))
        return (self._located(cell) for cell in to_squares(border) if allowed(self._chorded, game, cell))

    def _chorded(self, game: Game, cell: int) -> list[int]:
        if game.cells[cell] != OPEN:
            raise Law.CHORD.broken(f"{self._name(cell)} is not revealed")
        around = self._around(cell)
        flags, number = sum(game.cells[at] == FLAG for at in around), self._number(game, cell)
        if flags != number:
            raise Law.CHORD.broken(f"the cell shows {number}, and the flags around it number {flags}")
        if not (covered := [at for at in around if game.cells[at] in UNFLAGGED]):
            raise Law.CHORD.broken("there is nothing left to reveal around the cell")
        return covered

    def _open(self, game: Game, chosen: int) -> None:
        mines, unflagged = holding(game.layout, MINE), holding(game.cells, UNFLAGGED)
        zeros = self.bits.flood(chosen, unflagged & ~(mines | self.bits.around(mines)))
        game.cells = painted(game.cells, to_squares(chosen | self.bits.around(zeros) & unflagged), OPEN)

    def _protected(self, game: Game) -> int:
        clicked = 0 if game.first_click is None else 1 << game.first_click
        return clicked | self.bits.around(clicked) if self.options.first_click == "opening" else clicked

    @property
    def _marks(self) -> str:
        return COVERED + FLAG + QUERY * self.options.question_marks

    def _cell(self, row: int, column: int) -> int:
        return cell_at(row, column, self.options.height, self.options.width)

    def _located(self, cell: int) -> dict[str, int]:
        return located(cell, self.options.width)

    def _name(self, cell: int) -> str:
        return named(cell, self.options.width)

    def _around(self, cell: int) -> list[int]:
        width, height = self.options.width, self.options.height
        row, column = divmod(cell, width)
        places = ((row + down, column + right) for right, down in COMPASS)
        return [y * width + x for y, x in places if 0 <= y < height and 0 <= x < width]

    def _number(self, game: Game, cell: int) -> int:
        return sum(game.layout[at] == MINE for at in self._around(cell))

    def verdict(self, game: Game) -> Result | None:
        if not game.layout:
            return None
        revealed, mines = holding(game.cells, OPEN), holding(game.layout, MINE)
        if revealed & mines:
            return loss(Law.EXPLOSION)
        return win(0, Law.CLEARED) if revealed | mines == self.bits.everywhere else None

    def verify(self, game: Game) -> None:
        size = self.options.width * self.options.height
        verify_points(game.cells, size, self._marks + OPEN)
        if game.layout:
            verify_points(game.layout, size, MINE + SAFE)
            if game.layout.count(MINE) != self.options.mines:
                raise Impossible(f"there are not {self.options.mines} mines", "/layout")
        elif OPEN in game.cells:
            raise Impossible("a cell is revealed before the mines are laid", "/cells")

        if game.first_click is not None:
            waits = not game.layout and self.options.first_click != "unprotected"
            if not waits or game.first_click >= size or game.cells[game.first_click] == FLAG:
                raise Impossible("no such first click can be waiting for the mines", "/first_click")

    def _field(self, game: Game) -> list[str]:
        symbols = list(game.cells)
        for cell in squares_of(game.cells, OPEN):
            symbols[cell] = MINE if game.layout[cell] == MINE else str(self._number(game, cell))
        return in_rows("".join(symbols), self.options.width)

    def view(self, game: Game, seat: int | None) -> View:
        return View(
            self._field(game), in_rows(game.layout, self.options.width) if self.is_over(game) else CONCEALED
        )

    def summary(self, game: Game) -> Json:
        return {
            "field": self._field(game),
            "mines_left": self.options.mines - game.cells.count(FLAG),
            "revealed": game.cells.count(OPEN),
        }
