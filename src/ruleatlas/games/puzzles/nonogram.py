"""Nonograms, in one colour or several."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Count,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Result,
    Secret,
    Variant,
    between,
    event,
    length,
    loss,
    move,
    note,
    win,
)
from ruleatlas.games.board.grid import put
from ruleatlas.games.puzzles.puzzle import (
    Attempt,
    Column,
    MistakeLimit,
    Puzzle,
    PuzzleLaw,
    Row,
    cell_at,
    in_rows,
    located,
)

UNKNOWN, CROSSED, COLOURS = ".", "x", "12345678"
Mark = Literal["filled", "crossed", "unknown"]
Colour = Annotated[int, between(1, 8)]
Cells = Annotated[str, length(0, 10_000)]
Lengths = Annotated[list[Annotated[list[Annotated[int, between(0, 100)]], length(0, 100)]], length(1, 100)]
Colours = Annotated[list[Annotated[list[Colour], length(0, 100)]], length(1, 100)]
Picture = Annotated[
    list[Annotated[str, length(1, 100)]],
    length(1, 100),
    note("The rows: # or a colour's digit, and a dot for a blank."),
]
_RUN = re.compile(r"([1-8])\1*")
_PICTURE = str.maketrans("#.0", "1xx")


class Law(Laws):
    PUZZLE = (
        "The puzzle is set up once, as the lengths of the runs in each row and column, in order. Runs of one "
        "colour need a gap between them and must fit their line, and the rows must hold as many cells of each "
        "colour as the columns."
    )
    MARK = (
        "The player sets a cell, or a stretch of one row or column, to filled, crossed or unknown. A wrong "
        "mark is legal, and any mark may be changed."
    )
    MISTAKES = (
        "Where mistakes are counted, the puzzle comes with a solution. Each cell that is marked against it is "
        "corrected and counted, and the last mistake allowed loses."
    )
    SOLVED = (
        "The puzzle is won when the filled cells of every line make exactly its runs, in order. A table may "
        "also require that no cell is left unknown."
    )


class Options(Variant):
    finish: Annotated[Literal["filled", "all_marked"], note("Whether the blanks must be crossed too.")] = (
        "filled"
    )
    colours: Annotated[Colour, note("How many colours the runs may have.")] = 1
    max_mistakes: MistakeLimit = 0


class Clue(Data):
    lengths: Annotated[list[Annotated[int, between(1, 100)]], length(0, 100)]
    colours: Annotated[list[Colour], length(0, 100)]

    def runs(self) -> list[str]:
        return [str(colour) * size for size, colour in zip(self.lengths, self.colours, strict=True)]

    def packed(self) -> str:
        """The shortest line that matches."""
        gaps = ["", *(CROSSED * (one == other) for one, other in pairwise(self.colours))]
        return "".join(gap + run for gap, run in zip(gaps, self.runs(), strict=False))

    def matches(self, line: str) -> bool:
        return [run[0] for run in _RUN.finditer(line)] == self.runs()


Clues = Annotated[list[Clue], length(0, 100)]


class Game(Attempt, kw_only=True):
    rows: Clues = []
    columns: Clues = []
    cells: Cells = ""
    """In reading order: a colour's digit, x for a cross, or a dot."""
    mistakes: Count = 0
    solution: Cells = ""


class View(Data):
    rows: Clues
    columns: Clues
    cells: Cells
    mistakes: Count
    solution: Cells
    """Concealed until the end."""


class Nonogram(Puzzle[Game]):
    about = About(
        scope="Marks, matching lines and mistakes in a supplied puzzle of up to 100 by 100 cells and 8 colours.",
        basis="The standard puzzle",
        limitations=(
            "Whether a puzzle has a solution, or only one, is not checked, and none is solved or generated.",
            "Marks of single cells are listed as legal actions; stretches are described, not listed.",
        ),
    )
    laws = (Law, PuzzleLaw)
    lists_moves = False
    options: Options

    def initial(self) -> Game:
        return Game()

    def to_act(self, game: Game) -> tuple[int, ...]:
        return (0,) if game.cells else ()

    def not_set_up(self, game: Game) -> None:
        """No puzzle has been set up."""
        if game.cells:
            raise Law.PUZZLE.broken("the puzzle has already been set up")

    @event(when=not_set_up, law=Law.PUZZLE)
    def setup(
        self,
        game: Game,
        rows: Lengths,
        columns: Lengths,
        row_colours: Colours | None = None,
        column_colours: Colours | None = None,
        solution: Secret[Picture | None] = None,
    ) -> None:
        """Supply each line's run lengths; with colours, each run's colour; and to count mistakes, the solution."""
        game.rows, game.columns = _clues(rows, row_colours), _clues(columns, column_colours)
        game.cells = UNKNOWN * len(rows) * len(columns)
        if any(len(row) != len(columns) for row in solution or ()):
            raise Law.MISTAKES.broken(f"each row of the solution has {len(columns)} cells")
        game.solution = "".join(solution or ()).translate(_PICTURE)
        self._check_puzzle(game)

    def setup_sample(self, game: Game, rng: Random) -> Json:
        """A staircase, whose rows are all packed to the left."""
        steps = sorted(rng.choices(range(1, 6), k=5))
        return {
            "rows": [[step] for step in steps],
            "columns": [[sum(step > column for step in steps)] for column in range(5)],
            "solution": [("#" * step).ljust(5, ".") for step in steps] if self.options.max_mistakes else None,
        }

    @move(law=Law.MARK)
    def mark(self, game: Game, row: Row, column: Column, mark: Mark = "filled", colour: Colour = 1) -> None:
        """Mark one cell."""
        self.mark_stretch(game, row, column, row, column, mark, colour)

    def mark_values(self) -> Limits:
        return {"colour": range(1, self.options.colours + 1)}

    def mark_choices(self, game: Game) -> Iterator[Json]:
        symbols = COLOURS[: self.options.colours] + CROSSED + UNKNOWN
        return (_marking(game, cell, symbol) for cell in range(len(game.cells)) for symbol in symbols)

    def mark_sample(self, game: Game, rng: Random) -> Json | None:
        """Random marks never finish, so draw each row with its runs packed to the left."""
        picture = "".join(clue.packed().ljust(len(game.columns), CROSSED) for clue in game.rows)
        unmarked = [cell for cell, symbol in enumerate(game.cells) if symbol == UNKNOWN]
        return _marking(game, cell := rng.choice(unmarked), picture[cell]) if unmarked else None

    @move(law=Law.MARK, weight=0)
    def mark_stretch(
        self,
        game: Game,
        row: Row,
        column: Column,
        to_row: Row,
        to_column: Column,
        mark: Mark = "filled",
        colour: Colour = 1,
    ) -> None:
        """Mark every cell from one to another in the same row or column."""
        height, width = len(game.rows), len(game.columns)
        first, last = cell_at(row, column, height, width), cell_at(to_row, to_column, height, width)
        if row != to_row and column != to_column:
            raise Law.MARK.broken("a stretch lies in one row or one column")
        symbol = {"filled": str(colour), "crossed": CROSSED, "unknown": UNKNOWN}[mark]
        stride = (1 if row == to_row else width) * (1 if first <= last else -1)

        for cell in range(first, last + stride, stride):
            wrong = bool(game.solution) and symbol not in (UNKNOWN, game.solution[cell])
            game.cells = put(game.cells, cell, game.solution[cell] if wrong else symbol)
            game.mistakes += wrong
            if self._is_lost(game):
                break

    def mark_stretch_values(self) -> Limits:
        return self.mark_values()

    def mark_stretch_limits(self, game: Game) -> Limits:
        rows, columns = range(1, len(game.rows) + 1), range(1, len(game.columns) + 1)
        return {"row": rows, "to_row": rows, "column": columns, "to_column": columns}

    def _check_puzzle(self, game: Game) -> None:
        across = self._cells_by_colour("row", game.rows, len(game.columns))
        if across != self._cells_by_colour("column", game.columns, len(game.rows)):
            raise Law.PUZZLE.broken("the rows and the columns do not have the same totals")
        if bool(game.solution) != bool(self.options.max_mistakes):
            raise Law.MISTAKES.broken("a solution is supplied when mistakes are counted, and only then")
        if game.solution:
            whole = len(game.solution) == len(game.cells) and not game.solution.strip(CROSSED + COLOURS)
            if not whole or not _fits(game, game.solution):
                raise Law.MISTAKES.broken("the solution does not match the clues")

    def _cells_by_colour(self, kind: str, clues: list[Clue], room: int) -> Counter[int]:
        totals: Counter[int] = Counter()
        for number, clue in enumerate(clues, 1):
            if len(clue.colours) != len(clue.lengths) or max(clue.colours, default=1) > self.options.colours:
                raise Law.PUZZLE.broken(
                    f"each run of {kind} {number} needs one of {self.options.colours} colours"
                )
            if len(clue.packed()) > room:
                raise Law.PUZZLE.broken(f"the runs of {kind} {number} do not fit in {room} cells")
            for size, colour in zip(clue.lengths, clue.colours, strict=True):
                totals[colour] += size
        return totals

    def _is_lost(self, game: Game) -> bool:
        return 0 < game.mistakes == self.options.max_mistakes

    def verdict(self, game: Game) -> Result | None:
        if self._is_lost(game):
            return loss(Law.MISTAKES)
        if not game.cells or (self.options.finish == "all_marked" and UNKNOWN in game.cells):
            return None
        return win(0, Law.SOLVED) if _fits(game, game.cells) else None

    def verify(self, game: Game) -> None:
        symbols = UNKNOWN + CROSSED + COLOURS[: self.options.colours]
        if len(game.cells) != len(game.rows) * len(game.columns) or game.cells.strip(symbols):
            raise Impossible("the cells do not fit the puzzle", "/cells")
        if game.mistakes > self.options.max_mistakes:
            raise Impossible("there are more mistakes than the table allows", "/mistakes")
        if game.cells:
            self._check_puzzle(game)
        elif game.rows or game.columns or game.solution or game.mistakes:
            raise Impossible("only a part of the puzzle has been set up")
        if any(
            symbol not in (UNKNOWN, wanted) for symbol, wanted in zip(game.cells, game.solution, strict=False)
        ):
            raise Impossible("a mistake has not been corrected", "/cells")

    def view(self, game: Game, seat: int | None) -> View:
        solution = game.solution if self.is_over(game) else CONCEALED
        return View(game.rows, game.columns, game.cells, game.mistakes, solution)

    def summary(self, game: Game) -> Json:
        return {
            "grid": in_rows(game.cells, len(game.columns)),
            "rows_matching": list(_rows_matching(game, game.cells)),
            "columns_matching": list(_columns_matching(game, game.cells)),
            "mistakes": game.mistakes,
        }


def _clues(lengths: list[list[int]], colours: list[list[int]] | None) -> list[Clue]:
    lengths = [[] if line == [0] else line for line in lengths]
    if any(0 in line for line in lengths):
        raise Law.PUZZLE.broken("0 stands only alone, for an empty line")
    if colours is None:
        return [Clue(line, [1] * len(line)) for line in lengths]
    if len(colours) != len(lengths):
        raise Law.PUZZLE.broken(f"there are lengths for {len(lengths)} lines, but colours for {len(colours)}")
    return list(map(Clue, lengths, colours))


def _marking(game: Game, cell: int, symbol: str) -> Json:
    place: Json = {**located(cell, len(game.columns))}
    if symbol in COLOURS:
        return place | {"mark": "filled", "colour": int(symbol)}
    return place | {"mark": "crossed" if symbol == CROSSED else "unknown"}


def _rows_matching(game: Game, cells: str) -> Iterator[bool]:
    return map(Clue.matches, game.rows, in_rows(cells, len(game.columns)))


def _columns_matching(game: Game, cells: str) -> Iterator[bool]:
    return (clue.matches(cells[start :: len(game.columns)]) for start, clue in enumerate(game.columns))


def _fits(game: Game, cells: str) -> bool:
    return all(_rows_matching(game, cells)) and all(_columns_matching(game, cells))
