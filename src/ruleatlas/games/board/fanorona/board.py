"""The Fanorona board: its lines, and what a step along one captures."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ruleatlas.games.board.bits import painted
from ruleatlas.games.board.grid import COMPASS, EMPTY, ORTHOGONAL, Direction, Grid, moved, squares_of

GRID = Grid(9, 5)
ARRAY = "b" * 18 + "bwbw.bwbw" + "w" * 18
STONES = "wb"
APPROACH, WITHDRAWAL = "A", "W"


class Step(NamedTuple):
    origin: int
    target: int
    direction: Direction
    ahead: tuple[int, ...]
    behind: tuple[int, ...]

    def captures(self, board: str) -> dict[str, list[int]]:
        """The stones that the step could take, by approach and by withdrawal."""
        enemy = STONES.replace(board[self.origin], "")
        lines = {APPROACH: self.ahead, WITHDRAWAL: self.behind}
        taken = {way: list(takewhile(lambda at: board[at] == enemy, line)) for way, line in lines.items()}
        return {way: stones for way, stones in taken.items() if stones}

    def made(self, board: str, taken: list[int]) -> str:
        return painted(moved(board, self.origin, self.target, board[self.origin]), taken, EMPTY)


def _steps_from(point: int) -> Iterator[Step]:
    strong = (GRID.file(point) + GRID.rank(point)) % 2 == 0
    for right, ahead in COMPASS if strong else ORTHOGONAL:
        if ray := GRID.ray(point, (right, ahead)):
            yield Step(point, ray[0], (right, ahead), ray[1:], GRID.ray(point, (-right, -ahead)))


STEPS = tuple({step.target: step for step in _steps_from(point)} for point in GRID.squares)


def open_steps(board: str, seat: int) -> Iterator[Step]:
    for origin in squares_of(board, STONES[seat]):
        yield from (step for step in STEPS[origin].values() if board[step.target] == EMPTY)


def can_capture(board: str, seat: int) -> bool:
    return any(step.captures(board) for step in open_steps(board, seat))


def capturing_turns(board: str, step: Step, visited: tuple[int, ...], relay: bool) -> Iterator[str]:
    """Each way to capture by this step and perhaps go on, written from the step's target."""
    for way, taken in step.captures(board).items():
        text, after = f"-{GRID.names[step.target]}{way}", step.made(board, taken)
        yield text
        for onward in STEPS[step.target].values() if relay else ():
            if (
                after[onward.target] == EMPTY
                and onward.target not in visited
                and onward.direction != step.direction
            ):
                yield from (
                    text + rest for rest in capturing_turns(after, onward, (*visited, step.target), relay)
                )
