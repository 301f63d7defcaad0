"""Tic-tac-toe."""

from collections.abc import Iterator
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Result,
    Ruleset,
    between,
    draw,
    length,
    move,
    note,
    win,
)

EMPTY: Literal[-1] = -1
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

Cell = Annotated[int, between(0, 8), note("Numbered row by row from the top left.")]


class Law(Laws):
    EMPTY_CELL = "The players take turns to put their mark in an empty cell. The first seat is X and starts."
    THREE_IN_A_ROW = "Three of your marks in a row, a column or a diagonal win at once."
    BOARD_FULL = "A full board without such a line is a draw. No game is drawn earlier."


class Grid(Data):
    board: Annotated[list[Annotated[int, between(-1, 1)]], length(9)]
    turn: Annotated[int, between(0, 1)]


def has_line(board: list[int], seat: int) -> bool:
    return board.count(seat) >= 3 and any(board[a] == board[b] == board[c] == seat for a, b, c in LINES)


class TicTacToe(Ruleset[Grid]):
    about = About(
        scope="The whole game on a board of three by three. Exactly the reachable positions are valid.",
        basis="The traditional game",
        limitations=("A game cannot be resigned or agreed drawn: it is always played out.",),
        engines=("rulesatlas: every reachable position", "OpenSpiel: random games move by move"),
    )
    laws = (Law,)
    validation_scope = "history_consistency"

    def initial(self) -> Grid:
        return Grid(board=[EMPTY] * 9, turn=0)

    def to_act(self, grid: Grid) -> tuple[int]:
        return (grid.turn,)

    @move(law=Law.EMPTY_CELL)
    def place(self, grid: Grid, cell: Cell) -> None:
        """Put your mark in a cell."""
        if grid.board[cell] != EMPTY:
            raise Law.EMPTY_CELL.broken(f"cell {cell} is taken")
        grid.board[cell] = grid.turn
        grid.turn = 1 - grid.turn

    def place_choices(self, grid: Grid) -> Iterator[Json]:
        return ({"cell": cell} for cell, mark in enumerate(grid.board) if mark == EMPTY)

    def verify(self, grid: Grid) -> None:
        if grid.board.count(0) - grid.board.count(1) != grid.turn:
            raise Impossible("the marks do not show that the players took turns, X first")
        if has_line(grid.board, grid.turn):
            raise Impossible("play went on after a line was made")

    def result(self, grid: Grid) -> Result | None:
        last_mover = 1 - grid.turn
        if has_line(grid.board, last_mover):
            return win(last_mover, Law.THREE_IN_A_ROW)
        return None if EMPTY in grid.board else draw(Law.BOARD_FULL)

    def summary(self, grid: Grid) -> Json:
        marks = "".join("XO."[mark] for mark in grid.board)
        return {"board": [marks[0:3], marks[3:6], marks[6:9]], "turn": grid.turn}
