"""Geometry of a rectangular board: names, steps, rays and leaps that can be blocked.

Squares are numbered in reading order, from seat 0's far left, so a board is a string with one character per
square. Such a board costs nothing to copy, and a whole ray of it can be read as one slice.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from string import ascii_lowercase

EMPTY = "."

Direction = tuple[int, int]
"""Files to the right and ranks ahead, as seat 0 sees them."""

ORTHOGONAL: tuple[Direction, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL: tuple[Direction, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))
COMPASS = ORTHOGONAL + DIAGONAL

Leap = tuple[int, tuple[int, ...]]
"""The square reached, and the squares passed on the way."""


class Grid:
    """A rectangle whose squares are named by file letter and rank number, with a1 at seat 0's near left.

    With `from_top` the names count rows downward instead, as in Reversi and Hex.
    """

    def __init__(
        self, files: int, ranks: int, letters: str = ascii_lowercase, from_top: bool = False
    ) -> None:
        self.files = files
        self.ranks = ranks
        self.squares = range(files * ranks)
        self.names = tuple(
            f"{letters[self.file(square)]}{self.rank(square, from_top) + 1}" for square in self.squares
        )
        self.index = {name: square for square, name in enumerate(self.names)}

    def file(self, square: int) -> int:
        """The square's file, counted from zero at seat 0's left."""
        return square % self.files

    def rank(self, square: int, seat: int = 0) -> int:
        """The square's rank, counted from zero at the seat's own edge."""
        row = square // self.files
        return row if seat else self.ranks - 1 - row

    def at(self, file: int, rank: int) -> int:
        return (self.ranks - 1 - rank) * self.files + file

    def step(self, square: int, direction: Direction) -> int | None:
        """The square one step away, or None beyond the edge."""
        file, rank = self.file(square) + direction[0], self.rank(square) + direction[1]
        return self.at(file, rank) if 0 <= file < self.files and 0 <= rank < self.ranks else None

    def steps(self, square: int, directions: Iterable[Direction]) -> tuple[int, ...]:
        reached = (self.step(square, direction) for direction in directions)
        return tuple(target for target in reached if target is not None)

    def ray(self, square: int, direction: Direction) -> tuple[int, ...]:
        """The squares from here to the edge, nearest first."""
        passed = []
        ahead = self.step(square, direction)
        while ahead is not None:
            passed.append(ahead)
            ahead = self.step(ahead, direction)
        return tuple(passed)

    def rays(self, square: int, directions: Iterable[Direction]) -> tuple[tuple[int, ...], ...]:
        """The rays in those directions that do not leave the board at once."""
        return tuple(ray for direction in directions if (ray := self.ray(square, direction)))

    def leaps(self, square: int, routes: Iterable[Sequence[Direction]]) -> Iterator[Leap]:
        """Follow each route, a series of steps, that stays on the board."""
        for route in routes:
            path = [square]
            for direction in route:
                path += self.steps(path[-1], [direction])
            if len(path) > len(route):
                yield path[-1], tuple(path[1:-1])

    def rows(self, board: str) -> list[str]:
        """The board's ranks, farthest from seat 0 first."""
        return [board[start : start + self.files] for start in self.squares[:: self.files]]


def facing(seat: int, directions: Iterable[Direction]) -> tuple[Direction, ...]:
    """The same directions for the seat on either side of the board."""
    return tuple((-right, -ahead) if seat else (right, ahead) for right, ahead in directions)


def as_slice(ray: Sequence[int]) -> slice:
    """The slice that reads a straight run of squares from a board."""
    if not ray:
        return slice(0, 0)
    stride = ray[1] - ray[0] if len(ray) > 1 else 1
    stop = ray[-1] + stride
    return slice(ray[0], stop if stop >= 0 else None, stride)


def reader(squares: Sequence[int]) -> Callable[[str], Sequence[str]]:
    """A function that reads what stands on those squares, in one call."""
    return itemgetter(*squares) if squares else itemgetter(slice(0, 0))


def squares_of(board: str, piece: str) -> list[int]:
    found = []
    square = board.find(piece)
    while square >= 0:
        found.append(square)
        square = board.find(piece, square + 1)
    return found


def put(board: str, square: int, piece: str) -> str:
    return f"{board[:square]}{piece}{board[square + 1 :]}"


def moved(board: str, origin: int, target: int, piece: str) -> str:
    """The board with `origin` emptied and `piece` on `target`, a different square."""
    if origin < target:
        return f"{board[:origin]}.{board[origin + 1 : target]}{piece}{board[target + 1 :]}"
    return f"{board[:target]}{piece}{board[target + 1 : origin]}.{board[origin + 1 :]}"
