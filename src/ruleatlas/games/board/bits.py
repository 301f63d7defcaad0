"""Sets of squares as integers, for questions about a whole board: what is connected, what is in line.

Bit n stands for square n of a board that is a string in reading order.
"""

from collections.abc import Iterable
from functools import cache

from ruleatlas.games.board.grid import ORTHOGONAL, Direction, squares_of


class Bits:
    """A rectangle in which each square touches its neighbours in the given directions."""

    def __init__(self, files: int, ranks: int, directions: Iterable[Direction] = ORTHOGONAL) -> None:
        self.everywhere = (1 << files * ranks) - 1
        self.top = (1 << files) - 1
        self.bottom = self.top << files * (ranks - 1)
        self.left = self.everywhere // self.top
        self.right = self.left << files - 1
        self.edge = self.top | self.bottom | self.left | self.right

        staying = {-1: self.everywhere ^ self.left, 0: self.everywhere, 1: self.everywhere ^ self.right}
        self._shifts = {
            (right, ahead): (staying[right], right - ahead * files) for right, ahead in directions
        }

    def shifted(self, bits: int, direction: Direction) -> int:
        """Every square moved one step; those that leave the board are lost."""
        staying, stride = self._shifts[direction]
        return (bits & staying) << stride & self.everywhere if stride > 0 else (bits & staying) >> -stride

    def around(self, bits: int) -> int:
        """The squares that touch any of these."""
        touched = 0
        for staying, stride in self._shifts.values():
            touched |= (bits & staying) << stride if stride > 0 else (bits & staying) >> -stride
        return touched & self.everywhere

    def flood(self, seeds: int, within: int) -> int:
        """The squares of `within` that are joined, through it, to a seed that lies in it."""
        reached = frontier = seeds & within
        while frontier and reached != within:
            frontier = self.around(frontier) & within & ~reached
            reached |= frontier
        return reached


def holding(board: str, pieces: str) -> int:
    """The squares of an ASCII board that hold any of the pieces."""
    return int(board.encode().translate(_binary(pieces))[::-1], 2)


def from_squares(squares: Iterable[int]) -> int:
    return sum(1 << square for square in set(squares))


def to_squares(bits: int) -> list[int]:
    return squares_of(f"{bits:b}"[::-1], "1")


def lowest(bits: int) -> int:
    """The set that holds only the first of these squares."""
    return bits & -bits


def painted(board: str, squares: Iterable[int], piece: str) -> str:
    """The board with one kind of piece on all of those squares."""
    cells = list(board)
    for square in squares:
        cells[square] = piece
    return "".join(cells)


@cache
def _binary(pieces: str) -> bytes:
    return bytes(ord("1" if chr(code) in pieces else "0") for code in range(256))
