"""The morris boards: nested squares on a grid of seven by seven."""

from functools import cache
from itertools import pairwise

from ruleatlas.games.board.bits import painted
from ruleatlas.games.board.grid import COMPASS, EMPTY, Grid, squares_of

NO_POINT = " "
MEN = "wb"


class Board(Grid):
    def __init__(self, men: int) -> None:
        super().__init__(7, 7)
        rings = (3, 2) if men == 6 else (3, 2, 1)
        sides = [line for ring in rings for line in self._sides(ring)]
        spokes = [
            tuple(self.at(3 + right * ring, 3 + ahead * ring) for ring in rings)
            for right, ahead in COMPASS
            if men == 12 or not (right and ahead)
        ]
        lines = sides + spokes

        points = sorted({point for line in lines for point in line})
        self.index = {self.names[point]: point for point in points}
        self.blank = painted(NO_POINT * len(self.squares), points, EMPTY)
        self.mills = [line for line in lines if len(line) == 3]
        self.mills_through = {point: [mill for mill in self.mills if point in mill] for point in points}
        self.links: dict[int, list[int]] = {point: [] for point in points}
        for line in lines:
            for one, other in pairwise(line):
                self.links[one].append(other)
                self.links[other].append(one)

    def _sides(self, ring: int) -> list[tuple[int, ...]]:
        span, ends = (3 - ring, 3, 3 + ring), (3 - ring, 3 + ring)
        rows = [tuple(self.at(file, rank) for file in span) for rank in ends]
        return rows + [tuple(self.at(file, rank) for rank in span) for file in ends]

    def mills_at(self, board: str, point: int) -> int:
        """In how many mills the man on a point stands."""
        return sum(board[a] == board[b] == board[c] for a, b, c in self.mills_through[point])

    def exposed(self, board: str, man: str) -> list[int]:
        """The men of one colour that may be removed."""
        men = squares_of(board, man)
        return [point for point in men if not self.mills_at(board, point)] or men


@cache
def board_for(men: int) -> Board:
    return Board(men)
