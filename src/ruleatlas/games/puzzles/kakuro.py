"""Kakuro."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import About, Impossible, Json, Laws, Result, Variant, between, event, length, note, win
from ruleatlas.games.board.grid import put
from ruleatlas.games.puzzles.digits import BLANK, Conflicts, DigitLaw, DigitPuzzle, Sheet, shown
from ruleatlas.games.puzzles.puzzle import PuzzleLaw, located, named

BLACK = "#"
DIGITS = "123456789"
Layout = Annotated[
    list[Annotated[str, length(1, 30)]],
    length(1, 30),
    note("The rows: # for a black cell, a dot for a white one, or a fixed digit."),
]
Clues = Annotated[
    list[Annotated[int, between(1, 45)]],
    length(0, 300),
    note("The sums, in the reading order of each run's first cell."),
]
_WHITE_RUN = re.compile(f"[^{BLACK}]+")


class Law(Laws):
    PUZZLE = (
        "The puzzle is set up once. Each white cell lies in one run across and one down, of two to nine cells. "
        "Each run has one clue that so many different digits could total, the clues across total the same as "
        "those down, and any fixed digits keep the rules."
    )
    NO_REPEAT = "No digit may appear twice in a run."
    RUN_SUM = (
        "A full run totals its clue. Until then the remainder must lie between the least and the most that the "
        "unused digits could add; with the exact check, some of them must make it. A table may let a digit "
        "that breaks a run stand, and have it reported."
    )
    SOLVED = "The puzzle is won when every white cell is filled and no run is broken."


class Options(Variant):
    conflicts: Conflicts = "reject"
    run_check: Annotated[
        Literal["bounds", "exact"], note("How strictly the remainder of an unfinished run is checked.")
    ] = "bounds"


class Game(Sheet, kw_only=True):
    across: Clues = []
    down: Clues = []


class Run(NamedTuple):
    direction: str
    cells: range
    clue: int

    def read(self, grid: str) -> str:
        return grid[self.cells.start : self.cells.stop : self.cells.step]


class Kakuro(DigitPuzzle[Game]):
    about = About(
        scope="Entries, pencil marks and broken runs in a supplied puzzle of up to 30 by 30 cells.",
        basis="The standard puzzle",
        limitations=(
            "Whether a puzzle has a solution, or only one, is not checked, and none is solved or generated.",
            "Each run is checked by itself, so a legal digit may still lead to a dead end.",
        ),
    )
    laws = (DigitLaw, PuzzleLaw, Law)
    options: Options

    @property
    def symbols(self) -> str:
        return DIGITS

    def initial(self) -> Game:
        return Game()

    @event(when=DigitPuzzle.not_set_up, law=Law.PUZZLE)
    def setup(self, game: Game, layout: Layout, across: Clues, down: Clues) -> None:
        """Supply the puzzle: its cells, and the clue of each run across and down."""
        if len(set(map(len, layout))) > 1:
            raise Law.PUZZLE.broken("the rows differ in length")
        game.givens = game.cells = "".join(layout).replace("0", BLANK)
        game.width, game.across, game.down = len(layout[0]), across, down
        self._check_puzzle(game)

    def setup_sample(self, game: Game, rng: Random) -> Json:
        a, b, c, d = rng.sample(range(1, 10), 4)
        return {"layout": ["###", f"#{a}.", "#.."], "across": [a + b, c + d], "down": [a + c, b + d]}

    def _check_puzzle(self, game: Game) -> None:
        for run in _runs_of(game):
            if self._broken_law(run.read(game.givens), run.clue):
                raise Law.PUZZLE.broken(f"the fixed digits break the {_name(run, game.width)}")

    def _broken_law(self, symbols: str, clue: int) -> Law | None:
        return _broken_law(symbols, clue, self.options.run_check == "exact")

    def _broken_runs(self, game: Game) -> list[Run]:
        return [run for run in _runs_of(game) if self._broken_law(run.read(game.cells), run.clue)]

    def check_write(self, game: Game, cell: int, symbol: str) -> None:
        if self.options.conflicts == "allow":
            return
        cells = put(game.cells, cell, symbol)
        for run in _runs_of(game):
            if cell in run.cells and (law := self._broken_law(run.read(cells), run.clue)):
                fault = "already has that digit" if law is Law.NO_REPEAT else f"could not total {run.clue}"
                raise law.broken(f"the {_name(run, game.width)} {fault}")

    def verdict(self, game: Game) -> Result | None:
        solved = game.cells and BLANK not in game.cells and not self._broken_runs(game)
        return win(0, Law.SOLVED) if solved else None

    def verify(self, game: Game) -> None:
        self.verify_sheet(game)
        if game.cells or game.width or game.across or game.down:
            self._check_puzzle(game)
            if self.options.conflicts == "reject" and self._broken_runs(game):
                raise Impossible("a run is broken, though such entries are refused", "/cells")

    def summary(self, game: Game) -> Json:
        runs, broken = (_runs_of(game), self._broken_runs(game)) if game.cells else ([], [])
        return shown(game, {cell for run in broken for cell in run.cells}) | {
            "runs": [
                {
                    **located(run.cells[0], game.width),
                    "direction": run.direction,
                    "length": len(run.cells),
                    "clue": run.clue,
                    "broken": run in broken,
                }
                for run in runs
            ]
        }


@lru_cache(maxsize=4096)
def _broken_law(symbols: str, clue: int, exact: bool) -> Law | None:
    digits = [int(symbol) for symbol in symbols if symbol != BLANK]
    if len(set(digits)) < len(digits):
        return Law.NO_REPEAT
    unused = [digit for digit in range(1, 10) if digit not in digits]
    empty, remainder = len(symbols) - len(digits), clue - sum(digits)
    if exact:
        possible = remainder in map(sum, combinations(unused, empty))
    else:
        possible = sum(unused[:empty]) <= remainder <= sum(unused[len(unused) - empty :])
    return None if possible else Law.RUN_SUM


def _runs_of(game: Game) -> list[Run]:
    return _runs(game.givens, game.width, tuple(game.across), tuple(game.down))


@lru_cache(maxsize=64)
def _runs(givens: str, width: int, across: tuple[int, ...], down: tuple[int, ...]) -> list[Run]:
    """A puzzle's runs, or the refusal of a puzzle that is not well formed."""
    if not width or len(givens) % width or len(givens) > 30 * width or givens.strip(BLACK + BLANK + DIGITS):
        raise Law.PUZZLE.broken("the layout is a rectangle of #, dots and digits")
    if not givens.strip(BLACK):
        raise Law.PUZZLE.broken("there is no white cell")

    cells = range(len(givens))
    rows, columns = (
        (cells[at : at + width] for at in cells[::width]),
        (cells[at::width] for at in range(width)),
    )
    runs = [*_clued("across", givens, rows, across, width), *_clued("down", givens, columns, down, width)]
    if sum(across) != sum(down):
        raise Law.PUZZLE.broken(f"the clues total {sum(across)} across but {sum(down)} down")
    return runs


def _clued(
    direction: str, givens: str, lines: Iterator[range], clues: Sequence[int], width: int
) -> Iterator[Run]:
    stretches = [
        line[white.start() : white.end()]
        for line in lines
        for white in _WHITE_RUN.finditer(givens[line.start : line.stop : line.step])
    ]
    if len(stretches) != len(clues):
        raise Law.PUZZLE.broken(f"there are {len(stretches)} runs {direction}, but {len(clues)} clues")

    for cells, clue in zip(sorted(stretches, key=min), clues, strict=True):
        run, size = Run(direction, cells, clue), len(cells)
        if not 2 <= size <= 9:
            raise Law.PUZZLE.broken(f"the {_name(run, width)} has a length of {size}")
        if not size * (size + 1) <= 2 * clue <= size * (19 - size):
            raise Law.PUZZLE.broken(
                f"the {_name(run, width)} cannot total {clue} with {size} different digits"
            )
        yield run


def _name(run: Run, width: int) -> str:
    return f"run {run.direction} from {named(run.cells[0], width)}"
