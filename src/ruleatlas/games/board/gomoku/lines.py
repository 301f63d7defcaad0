"""Lines of stones: finding a five, and the shapes that renju forbids to Black."""

from collections.abc import Iterator
from functools import cache

from ruleatlas.games.board.bits import Bits, holding, lowest
from ruleatlas.games.board.grid import COMPASS, EMPTY, Grid, put

AXES = ((1, 0), (0, -1), (1, -1), (-1, -1))
"""Each leads to higher-numbered points."""

Axis = tuple[tuple[int, ...], tuple[int, ...]]
"""The two rays that make the line through a point."""


class Board(Grid):
    def __init__(self, size: int) -> None:
        super().__init__(size, size)
        self.bits = Bits(size, size, COMPASS)
        self.axes: list[list[Axis]] = [
            [(self.ray(point, (-right, -ahead)), self.ray(point, (right, ahead))) for right, ahead in AXES]
            for point in self.squares
        ]

    def five(self, board: str, stone: str, exact: bool) -> list[int]:
        """The points of a winning line of that colour, if there is one."""
        stones, shifted = holding(board, stone), self.bits.shifted
        for axis, (right, ahead) in enumerate(AXES):
            ends = stones & ~shifted(stones, (right, ahead))
            for _ in range(4):
                ends = ends and shifted(ends, (right, ahead)) & stones
            if ends and exact:
                ends &= ~shifted(stones, (-right, -ahead))
            if ends:
                point = lowest(ends).bit_length() - 1
                return _run(board, point, self.axes[point][axis], stone)
        return []

    def foul(self, board: str, point: int) -> str | None:
        """What renju forbids about a black stone on an empty point, if anything."""
        board = put(board, point, "b")
        lengths = self._lengths(board, point)
        if 5 in lengths:
            return None
        if max(lengths) > 5:
            return "overline"
        if sum(len(_fours(board, point, axis)) for axis in self.axes[point]) > 1:
            return "double_four"

        threats = [each for axis in self.axes[point] for each in _straight_fours(board, point, axis)]
        if len({three for three, _ in threats}) < 2:
            return None
        real = {three for three, extension in threats if self._extends(board, extension)}
        return "double_three" if len(real) > 1 else None

    def _extends(self, board: str, point: int) -> bool:
        """Whether Black could play here without ending the game, by a five or by a foul."""
        return 5 not in self._lengths(put(board, point, "b"), point) and self.foul(board, point) is None

    def _lengths(self, board: str, point: int) -> list[int]:
        return [len(_run(board, point, axis)) for axis in self.axes[point]]


@cache
def board_of(size: int) -> Board:
    return Board(size)


def _run(board: str, point: int, axis: Axis, stone: str = "b") -> list[int]:
    """The unbroken stones through a point, in order."""
    run = [point]
    for ray in axis:
        for along in ray:
            if board[along] != stone:
                break
            run.append(along)
    return sorted(run)


def _extensions(board: str, point: int, axis: Axis) -> Iterator[tuple[int, list[int]]]:
    """Each empty end of Black's run through a point, with the run that a stone there would make."""
    for ray in axis:
        end = next((along for along in ray if board[along] != "b"), None)
        if end is not None and board[end] == EMPTY:
            yield end, _run(put(board, end, "b"), point, axis)


def _fours(board: str, point: int, axis: Axis) -> set[frozenset[int]]:
    return {frozenset(run) - {end} for end, run in _extensions(board, point, axis) if len(run) == 5}


def _straight_fours(board: str, point: int, axis: Axis) -> Iterator[tuple[frozenset[int], int]]:
    """Each three through a point, with the point that would make it a four that is open at both ends."""
    for end, run in _extensions(board, point, axis):
        if len(run) == 4:
            fives = [len(longer) for _, longer in _extensions(put(board, end, "b"), point, axis)]
            if fives == [5, 5]:
                yield frozenset(run) - {end}, end
