"""Sudoku."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import (
    CONCEALED,
    About,
    Count,
    Data,
    Impossible,
    Json,
    Laws,
    Result,
    Secret,
    Variant,
    event,
    length,
    loss,
    note,
    win,
)
from ruleatlas.games.board.bits import Bits, from_squares, lowest, painted
from ruleatlas.games.board.grid import reader, squares_of
from ruleatlas.games.puzzles.digits import (
    BLANK,
    SYMBOLS,
    Cells,
    Conflicts,
    DigitLaw,
    DigitPuzzle,
    Sheet,
    shown,
)
from ruleatlas.games.puzzles.puzzle import MistakeLimit, PuzzleLaw, in_rows, named

GridText = Annotated[
    str,
    length(1, 2000),
    note("A symbol for each cell, row by row. Spaces and the marks , / | + - are ignored."),
]
BOX_HEIGHTS = {4: 2, 6: 2, 9: 3, 12: 3, 16: 4}
_LAYOUT = re.compile(r"[\s,/|+-]+")


class Law(Laws):
    PUZZLE = (
        "The puzzle is set up once, as {options.size} rows of {options.size} cells, with 0 or a dot for a blank "
        "and A to G for the digits above 9. Its givens may not conflict. A jigsaw comes with as many "
        "connected regions, all of one size."
    )
    NO_REPEAT = (
        "No digit may appear twice in a row, a column, a box or jigsaw region, or, where they count, a long "
        "diagonal. A table may let such a digit stand, and have it reported."
    )
    MISTAKES = (
        "Where mistakes are counted, the puzzle comes with a solution. A digit that differs from it is not "
        "kept, and the last mistake allowed loses."
    )
    SOLVED = "The puzzle is won when every cell is filled and nothing conflicts."


class Options(Variant):
    size: Annotated[Literal[4, 6, 9, 12, 16], note("Cells each way.")] = 9
    diagonals: Annotated[bool, note("Whether the two long diagonals must also be free of repeats.")] = False
    regions: Annotated[
        Literal["boxes", "jigsaw"], note("Whether the regions are boxes, or come with the puzzle.")
    ] = "boxes"
    conflicts: Conflicts = "reject"
    max_mistakes: MistakeLimit = 0


class Game(Sheet, kw_only=True):
    regions: Cells = ""
    """For a jigsaw, the label of each cell's region."""
    mistakes: Count = 0
    solution: Cells = ""


class View(Data):
    givens: Cells
    cells: Cells
    pencil: dict[str, str]
    regions: Cells
    mistakes: Count
    solution: Cells
    """Concealed until the end."""


class Unit(NamedTuple):
    """Cells among which no digit may repeat."""

    kind: str
    cells: Sequence[int]
    read: Callable[[str], Sequence[str]]


class Sudoku(DigitPuzzle[Game]):
    about = About(
        scope="Entries, pencil marks, conflicts and mistakes in a supplied puzzle: classic, diagonal or jigsaw.",
        basis="The standard puzzle",
        limitations=(
            "Whether a puzzle has a solution, or only one, is not checked, and none is solved or generated.",
            "A digit that breaks no rule now is legal, even if it leads to a dead end.",
        ),
    )
    laws = (DigitLaw, PuzzleLaw, Law)
    options: Options

    @property
    def symbols(self) -> str:
        return SYMBOLS[1 : self.options.size + 1]

    def initial(self) -> Game:
        return Game(width=self.options.size)

    @event(when=DigitPuzzle.not_set_up, law=Law.PUZZLE)
    def setup(
        self,
        game: Game,
        givens: GridText,
        regions: GridText | None = None,
        solution: Secret[GridText | None] = None,
    ) -> None:
        """Supply the puzzle; for a jigsaw, a label for each cell's region; and to count mistakes, the solution."""
        game.givens = game.cells = _LAYOUT.sub("", givens).upper().replace("0", BLANK)
        game.regions, game.solution = _LAYOUT.sub("", regions or ""), _LAYOUT.sub("", solution or "").upper()
        self._check_puzzle(game)

    def setup_sample(self, game: Game, rng: Random) -> Json:
        """A patterned grid with a few cells blanked, or with diagonals only its first row."""
        size, height = self.options.size, BOX_HEIGHTS[self.options.size]
        digits = rng.sample(self.symbols, size)
        shifts = (size // height * (row % height) + row // height for row in range(size))
        solution = "".join(digits[(shift + column) % size] for shift in shifts for column in range(size))
        blanks = range(size, size**2) if self.options.diagonals else rng.sample(range(size**2), size + 2)
        return {
            "givens": painted(solution, blanks, BLANK),
            "regions": _boxes(size) if self.options.regions == "jigsaw" else None,
            "solution": solution if self.options.max_mistakes else None,
        }

    def _check_puzzle(self, game: Game) -> None:
        size = self.options.size
        if len(game.givens) != size**2 or game.givens.strip(BLANK + self.symbols):
            raise Law.PUZZLE.broken(f"the puzzle has {size**2} cells, each blank or one of {self.symbols}")
        if bool(game.regions) != (self.options.regions == "jigsaw"):
            raise Law.PUZZLE.broken("regions are supplied for a jigsaw, and for no other puzzle")
        if clashes := self._clashes(game, game.givens):
            raise Law.PUZZLE.broken(f"the given at {named(min(clashes), size)} conflicts with another")
        if bool(game.solution) != bool(self.options.max_mistakes):
            raise Law.MISTAKES.broken("a solution is supplied when mistakes are counted, and only then")
        if game.solution and not self._is_completed_by(game, game.solution):
            raise Law.MISTAKES.broken("the solution does not complete the grid")

    def _is_completed_by(self, game: Game, solution: str) -> bool:
        if len(solution) != len(game.cells) or solution.strip(self.symbols) or self._clashes(game, solution):
            return False
        return all(symbol in (BLANK, wanted) for symbol, wanted in zip(game.cells, solution, strict=True))

    def _units(self, game: Game) -> list[Unit]:
        return _units(self.options.size, self.options.diagonals, game.regions)

    def _clashes(self, game: Game, cells: str) -> set[int]:
        clashes: set[int] = set()
        for unit in self._units(game):
            digits = "".join(unit.read(cells)).replace(BLANK, "")
            if len(set(digits)) < len(digits):
                clashes.update(cell for cell in unit.cells if digits.count(cells[cell]) > 1)
        return clashes

    def check_write(self, game: Game, cell: int, symbol: str) -> None:
        if self.options.conflicts == "allow" or game.cells[cell] == symbol:
            return
        for unit in self._units(game):
            if cell in unit.cells and symbol in unit.read(game.cells):
                raise Law.NO_REPEAT.broken(f"the {unit.kind} already has a {SYMBOLS.index(symbol)}")

    def enter(self, game: Game, cell: int, symbol: str) -> None:
        if game.solution and game.solution[cell] != symbol:
            game.mistakes += 1
        else:
            super().enter(game, cell, symbol)

    def verdict(self, game: Game) -> Result | None:
        if game.mistakes and game.mistakes == self.options.max_mistakes:
            return loss(Law.MISTAKES)
        solved = game.cells and BLANK not in game.cells and not self._clashes(game, game.cells)
        return win(0, Law.SOLVED) if solved else None

    def verify(self, game: Game) -> None:
        self.verify_sheet(game)
        if game.width != self.options.size or game.mistakes > self.options.max_mistakes:
            raise Impossible("the width or the count of mistakes does not fit the options")
        if game.cells or game.regions or game.solution or game.mistakes:
            self._check_puzzle(game)
            if self.options.conflicts == "reject" and self._clashes(game, game.cells):
                raise Impossible("a digit repeats, though such entries are refused", "/cells")

    def view(self, game: Game, seat: int | None) -> View:
        solution = game.solution if self.is_over(game) else CONCEALED
        return View(game.givens, game.cells, dict(game.pencil), game.regions, game.mistakes, solution)

    def summary(self, game: Game) -> Json:
        clashes = self._clashes(game, game.cells) if game.cells else set()
        regions = in_rows(game.regions or _boxes(game.width), game.width)
        return shown(game, clashes) | {"regions": regions, "mistakes": game.mistakes}


def _boxes(size: int) -> str:
    height = BOX_HEIGHTS[size]
    width = size // height
    return "".join(
        SYMBOLS[1 + row // height * height + column // width] for row in range(size) for column in range(size)
    )


@lru_cache(maxsize=64)
def _units(size: int, diagonals: bool, regions: str) -> list[Unit]:
    cells = range(size**2)
    kinds: dict[str, Sequence[Sequence[int]]] = {
        "row": [cells[start : start + size] for start in cells[::size]],
        "column": [cells[start::size] for start in range(size)],
        "region" if regions else "box": _partition(size, regions or _boxes(size)),
        "diagonal": [cells[:: size + 1], cells[size - 1 : -1 : size - 1]] if diagonals else [],
    }
    return [Unit(kind, unit, reader(unit)) for kind, units in kinds.items() for unit in units]


def _partition(size: int, labels: str) -> list[list[int]]:
    regions = [squares_of(labels, label) for label in dict.fromkeys(labels)]
    if len(regions) != size or any(len(region) != size for region in regions):
        raise Law.PUZZLE.broken(f"a jigsaw has {size} regions of {size} cells")
    for region in regions:
        cells = from_squares(region)
        if Bits(size, size).flood(lowest(cells), cells) != cells:
            raise Law.PUZZLE.broken(f"the region at {named(region[0], size)} is not connected")
    return regions
