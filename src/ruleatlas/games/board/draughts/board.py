"""The two draughts boards and the moves that can be made on them.

A position is one character for each dark square, in the order of their numbers: b and w for men, B and W for
kings. Squares are counted from zero here, so each is one less than its number.
"""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from ruleatlas.games.board.grid import DIAGONAL, EMPTY, Grid, moved, put

Rules = Literal["english", "international"]
Path = tuple[int, ...]
Ray = tuple[int, ...]

COLOURS = {"b": "Black", "w": "White"}

_FORWARD = {"b": ((-1, -1), (1, -1)), "w": ((-1, 1), (1, 1)), "B": DIAGONAL, "W": DIAGONAL}
_ENEMIES = {"b": "wW", "B": "wW", "w": "bB", "W": "bB"}
_TAKEN = "x"
"""A piece that has been jumped but is still in the way."""


class Board:
    def __init__(self, rules: Rules) -> None:
        self.international = rules == "international"
        side = 10 if self.international else 8
        self.size = side * side // 2
        self.men = (self.size - side) // 2
        self.array = "b" * self.men + EMPTY * side + "w" * self.men
        self.armies = ("wW", "bB") if self.international else ("bB", "wW")
        self.crown_rows = {"w": range(side // 2), "b": range(self.size - side // 2, self.size)}

        self._steps = {piece: self._rays(side, piece, jumping=False) for piece in _FORWARD}
        self._jumps = {piece: self._rays(side, piece, jumping=True) for piece in _FORWARD}
        self._flying = "BW" if self.international else ""

    def slides(self, squares: str, origin: int) -> Iterator[int]:
        """Where the piece on a square can go without capturing."""
        for ray in self._steps[squares[origin]][origin]:
            for target in ray:
                if squares[target] != EMPTY:
                    break
                yield target

    def captures(self, squares: str, seat: int) -> dict[Path, str]:
        """Every complete capture, long or short, with the position that it leaves."""
        army, enemies = self.armies[seat], self.armies[1 - seat]
        found: dict[Path, str] = {}
        for origin, piece in enumerate(squares):
            if piece not in army:
                continue
            for ray in self._jumps[piece][origin]:
                if piece in self._flying or (squares[ray[0]] in enemies and squares[ray[1]] == EMPTY):
                    found.update(self._jump_on(put(squares, origin, EMPTY), piece, (origin,)))
                    break
        return found

    def permitted(self, captures: dict[Path, str]) -> dict[Path, str]:
        """Those of the complete captures among which the player may choose."""
        if not self.international:
            return captures
        longest = max(map(len, captures))
        return {path: squares for path, squares in captures.items() if len(path) == longest}

    def can_move(self, squares: str, seat: int) -> bool:
        for piece in self.armies[seat]:
            origin = -1
            while (origin := squares.find(piece, origin + 1)) >= 0:
                for ray in self._steps[piece][origin]:
                    if squares[ray[0]] == EMPTY:
                        return True
        return bool(self.captures(squares, seat))

    def after_slide(self, squares: str, origin: int, target: int) -> str:
        return moved(squares, origin, target, self._arrived(squares[origin], target))

    def _arrived(self, piece: str, square: int) -> str:
        return piece.upper() if square in self.crown_rows.get(piece, ()) else piece

    def _jump_on(self, squares: str, piece: str, path: Path) -> Iterator[tuple[Path, str]]:
        """Finish a capture in every possible way. The piece itself is off the board meanwhile."""
        finished = len(path) > 1
        for victim, landing in self._leaps(squares, piece, path[-1]):
            finished = False
            yield from self._jump_on(put(squares, victim, _TAKEN), piece, (*path, landing))
        if finished:
            yield path, put(squares, path[-1], self._arrived(piece, path[-1])).replace(_TAKEN, EMPTY)

    def _leaps(self, squares: str, piece: str, origin: int) -> Iterator[tuple[int, int]]:
        """Each single jump from a square: the victim and the landing."""
        for ray in self._jumps[piece][origin]:
            near = 0
            while piece in self._flying and near < len(ray) - 1 and squares[ray[near]] == EMPTY:
                near += 1
            if squares[ray[near]] in _ENEMIES[piece]:
                for landing in ray[near + 1 :]:
                    if squares[landing] != EMPTY:
                        break
                    yield ray[near], landing

    def _rays(self, side: int, piece: str, *, jumping: bool) -> list[list[Ray]]:
        """From each square, the diagonals along which a piece steps or jumps, as far as it reaches."""
        grid = Grid(side, side)
        dark = [square for square in grid.squares if (grid.file(square) + grid.rank(square)) % 2 == 0]
        directions = DIAGONAL if jumping and self.international else _FORWARD[piece]
        shortest = 2 if jumping else 1
        reach = side if piece.isupper() and self.international else shortest
        return [
            [
                tuple(at // 2 for at in ray[:reach])
                for ray in grid.rays(square, directions)
                if len(ray) >= shortest
            ]
            for square in dark
        ]


@cache
def board_for(rules: Rules) -> Board:
    return Board(rules)
