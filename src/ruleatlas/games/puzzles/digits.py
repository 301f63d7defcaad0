"""What Sudoku and Kakuro share: a grid of digits that are given, written, erased or pencilled in.

A grid is a string in reading order. The digits from ten to sixteen are the letters A to G.
"""

from abc import abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Annotated, Literal, TypeVar

from ruleatlas.core import Impossible, Json, Laws, Limits, allowed, between, length, move, note
from ruleatlas.games.board.grid import put, squares_of
from ruleatlas.games.puzzles.puzzle import Attempt, Column, Puzzle, Row, cell_at, in_rows, located, named

BLANK = "."
SYMBOLS = ".123456789ABCDEFG"
"""Each digit's symbol, by its value."""

Cells = Annotated[str, length(0, 900)]
Digit = Annotated[int, between(1, 16)]
Conflicts = Annotated[
    Literal["reject", "allow"], note("Whether a digit that breaks a rule is refused, or kept and reported.")
]


class DigitLaw(Laws):
    PUZZLE = "The puzzle is set up once, before anything is written."
    GIVEN = "The player may write, overwrite or erase a digit in any cell that the puzzle left blank."
    PENCIL = (
        "Pencil marks may be made or rubbed out in an empty cell. They bind nobody, and a digit clears them."
    )


class Sheet(Attempt, kw_only=True):
    width: Annotated[int, between(0, 30)] = 0
    givens: Cells = ""
    """The puzzle as it was set up; empty until then."""
    cells: Cells = ""
    pencil: Annotated[dict[str, Annotated[str, length(1, 16)]], length(0, 900)] = {}
    """The symbols that are pencilled in, by the index of their cell."""


S = TypeVar("S", bound=Sheet)


class DigitPuzzle(Puzzle[S]):
    @property
    @abstractmethod
    def symbols(self) -> str:
        """The digits of this puzzle."""

    @abstractmethod
    def check_write(self, sheet: S, cell: int, symbol: str) -> None:
        """Refuse a digit that may not go in an open cell."""

    def enter(self, sheet: S, cell: int, symbol: str) -> None:
        sheet.cells = put(sheet.cells, cell, symbol)
        sheet.pencil.pop(str(cell), None)

    def to_act(self, sheet: S) -> tuple[int, ...]:
        return (0,) if sheet.cells else ()

    def not_set_up(self, sheet: S) -> None:
        """No puzzle has been set up."""
        if sheet.cells:
            raise DigitLaw.PUZZLE.broken("the puzzle has already been set up")

    @move(law=DigitLaw.GIVEN)
    def write(self, sheet: S, row: Row, column: Column, digit: Digit) -> None:
        """Write a digit, in place of any that you wrote there before."""
        cell = _open_cell(sheet, row, column)
        self.check_write(sheet, cell, SYMBOLS[digit])
        self.enter(sheet, cell, SYMBOLS[digit])

    def write_values(self) -> Limits:
        return {"digit": range(1, len(self.symbols) + 1)}

    def write_choices(self, sheet: S) -> Iterator[Json]:
        for cell in squares_of(sheet.givens, BLANK):
            yield from self._writes(sheet, cell)

    def write_sample(self, sheet: S, rng: Random) -> Json | None:
        """Filling the tightest cell first makes a dead end less likely."""
        tightest = min(
            (self._writes(sheet, cell) for cell in squares_of(sheet.cells, BLANK)), key=len, default=[]
        )
        return rng.choice(tightest) if tightest else None

    def _writes(self, sheet: S, cell: int) -> list[Json]:
        fitting = (symbol for symbol in self.symbols if allowed(self.check_write, sheet, cell, symbol))
        return [{**located(cell, sheet.width), "digit": SYMBOLS.index(symbol)} for symbol in fitting]

    @move(weight=0)
    def erase(self, sheet: S, row: Row, column: Column) -> None:
        """Erase a digit that you wrote."""
        cell = _open_cell(sheet, row, column)
        if sheet.cells[cell] == BLANK:
            raise DigitLaw.GIVEN.broken(f"{named(cell, sheet.width)} is empty")
        sheet.cells = put(sheet.cells, cell, BLANK)

    def erase_choices(self, sheet: S) -> list[Json]:
        return [
            located(cell, sheet.width)
            for cell in squares_of(sheet.givens, BLANK)
            if sheet.cells[cell] != BLANK
        ]

    @move(weight=0, law=DigitLaw.PENCIL)
    def pencil(self, sheet: S, row: Row, column: Column, digit: Digit) -> None:
        """Make a pencil mark, or rub it out."""
        cell = _open_cell(sheet, row, column)
        if sheet.cells[cell] != BLANK:
            raise DigitLaw.PENCIL.broken(f"{named(cell, sheet.width)} holds a digit")
        if marks := set(sheet.pencil.pop(str(cell), "")) ^ {SYMBOLS[digit]}:
            sheet.pencil[str(cell)] = "".join(sorted(marks))

    def pencil_values(self) -> Limits:
        return self.write_values()

    def pencil_choices(self, sheet: S) -> Iterator[Json]:
        for cell in squares_of(sheet.cells, BLANK):
            yield from (
                {**located(cell, sheet.width), "digit": digit} for digit in self.write_values()["digit"]
            )

    def verify_sheet(self, sheet: S) -> None:
        if len(sheet.cells) != len(sheet.givens):
            raise Impossible("the grid is not the size of the puzzle", "/cells")
        writable = BLANK + self.symbols
        for given, symbol in zip(sheet.givens, sheet.cells, strict=True):
            if symbol not in (writable if given == BLANK else given):
                raise Impossible(
                    "a cell holds no digit of this puzzle, or a given has been changed", "/cells"
                )

        empty = set(map(str, squares_of(sheet.cells, BLANK))) if sheet.pencil else ()
        if any(cell not in empty or marks.strip(self.symbols) for cell, marks in sheet.pencil.items()):
            raise Impossible("a pencil mark is no digit, or is not in an empty cell", "/pencil")


def shown(sheet: Sheet, conflicts: set[int]) -> Json:
    """The part of a summary that is the same for every grid of digits."""
    return {
        "givens": in_rows(sheet.givens, sheet.width),
        "grid": in_rows(sheet.cells, sheet.width),
        "empty": sheet.cells.count(BLANK),
        "conflicts": [located(cell, sheet.width) for cell in sorted(conflicts)],
        "pencil": [
            {**located(cell, sheet.width), "digits": list(map(SYMBOLS.index, sheet.pencil[str(cell)]))}
            for cell in sorted(map(int, sheet.pencil))
        ],
    }


def _open_cell(sheet: Sheet, row: int, column: int) -> int:
    cell = cell_at(row, column, len(sheet.cells) // sheet.width, sheet.width)
    if sheet.givens[cell] != BLANK:
        raise DigitLaw.GIVEN.broken(f"{named(cell, sheet.width)} is part of the puzzle")
    return cell
