"""The Go board: groups, liberties, captures and territory."""

from collections.abc import Collection
from functools import cache

from ruleatlas.core import Impossible
from ruleatlas.games.board.bits import Bits, from_squares, holding, painted, to_squares
from ruleatlas.games.board.grid import EMPTY, ORTHOGONAL, Grid, put
from ruleatlas.games.board.points import STONES, verify_points

COLUMNS = "abcdefghjklmnopqrst"


class Goban(Grid):
    def __init__(self, size: int) -> None:
        super().__init__(size, size, COLUMNS)
        self.neighbours = tuple(self.steps(point, ORTHOGONAL) for point in self.squares)
        self.bits = Bits(size, size)

    def placed(self, board: str, point: int, seat: int) -> tuple[str, list[int]]:
        """The board after a stone and its captures, and the points of the captives."""
        board, enemy = put(board, point, STONES[seat]), STONES[1 - seat]
        captives: list[int] = []
        for beside in self.neighbours[point]:
            if board[beside] == enemy and (group := self.smothered(board, beside)):
                captives += group
                board = painted(board, group, EMPTY)
        return board, captives

    def smothered(self, board: str, point: int) -> list[int]:
        """The group on a point if it has no liberty, else nothing. The search stops at the first liberty."""
        stone, group = board[point], [point]
        for member in group:
            for beside in self.neighbours[member]:
                found = board[beside]
                if found == EMPTY:
                    return []
                if found == stone and beside not in group:
                    group.append(beside)
        return group

    def is_eye(self, board: str, point: int, seat: int) -> bool:
        return all(board[beside] == STONES[seat] for beside in self.neighbours[point])

    def rest_of_groups(self, board: str, points: Collection[int]) -> list[int]:
        """The stones that belong to the same groups as these, and are not among them."""
        named = from_squares(points)
        black, white = (self.bits.flood(named, holding(board, stone)) for stone in STONES)
        return to_squares((black | white) & ~named)

    def territories(self, board: str) -> list[int]:
        """For each seat, the empty points from which only its colour can be reached."""
        empty = holding(board, EMPTY)
        black, white = (self.bits.flood(self.bits.around(holding(board, stone)), empty) for stone in STONES)
        return [black & ~white, white & ~black]

    def verify(self, board: str) -> None:
        verify_points(board, len(self.squares), EMPTY + STONES)
        black, white = holding(board, "b"), holding(board, "w")
        breathing = self.bits.around(self.bits.everywhere ^ black ^ white)
        for stones in (black, white):
            if smothered := stones ^ self.bits.flood(breathing, stones):
                raise Impossible(
                    f"the group at {self.names[to_squares(smothered)[0]]} has no liberty", "/board"
                )


@cache
def goban(size: int) -> Goban:
    return Goban(size)
