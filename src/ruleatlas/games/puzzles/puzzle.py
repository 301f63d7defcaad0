"""What every puzzle shares: one player, cells named by row and column, and giving up."""

from abc import abstractmethod
from typing import Annotated, TypeVar

from ruleatlas.core import Data, Laws, Participants, Result, Ruleset, between, loss, move, note

Row = Annotated[int, between(1, 100), note("Counted from 1 at the top.")]
Column = Annotated[int, between(1, 100), note("Counted from 1 at the left.")]
MistakeLimit = Annotated[
    int, between(0, 100), note("The mistake that loses, judged by a supplied solution; 0 for none.")
]


class PuzzleLaw(Laws):
    CELL = "A cell is named by its row, from 1 at the top, and its column, from 1 at the left."
    RESIGNATION = "The player may give up at any time, and so loses."


class Attempt(Data, kw_only=True):
    resigned: bool = False


A = TypeVar("A", bound=Attempt)


class Puzzle(Ruleset[A]):
    participants = Participants(1)

    @abstractmethod
    def verdict(self, attempt: A, /) -> Result | None:
        """What the play itself has decided."""

    def result(self, attempt: A) -> Result | None:
        return loss(PuzzleLaw.RESIGNATION) if attempt.resigned else self.verdict(attempt)

    @move(anytime=True, rare=True)
    def resign(self, attempt: A) -> None:
        """Give up."""
        attempt.resigned = True


def cell_at(row: int, column: int, height: int, width: int) -> int:
    """A cell's index in reading order."""
    if row > height or column > width:
        raise PuzzleLaw.CELL.broken(f"a grid of {height} by {width} has no row {row}, column {column}")
    return (row - 1) * width + column - 1


def located(cell: int, width: int) -> dict[str, int]:
    row, column = divmod(cell, width)
    return {"row": row + 1, "column": column + 1}


def named(cell: int, width: int) -> str:
    return "row {row}, column {column}".format_map(located(cell, width))


def in_rows(cells: str, width: int) -> list[str]:
    return [cells[start : start + width] for start in range(0, len(cells), width or 1)]
