"""The tafl boards: movement, captures, and the formations that end a game of Copenhagen."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import Literal

from ruleatlas.games.board.bits import Bits, from_squares, holding, painted
from ruleatlas.games.board.grid import EMPTY, ORTHOGONAL, Direction, Grid, squares_of

Rules = Literal["brandubh", "copenhagen"]
ATTACKER, DEFENDER, KING = "a", "d", "k"
ARMIES = (ATTACKER, DEFENDER + KING)

_UPPER_HALVES = {
    "brandubh": ("...a...", "...a...", "...d...", "aadkdaa"),
    "copenhagen": ("...aaaaa...", ".....a.....", "...........", "a....d....a", "a...ddd...a", "aa.ddkdd.aa"),
}


class Board(Grid):
    def __init__(self, rules: Rules) -> None:
        half = _UPPER_HALVES[rules]
        size = len(half[0])
        super().__init__(size, size)
        self.copenhagen = rules == "copenhagen"
        self.array = "".join(half + half[-2::-1])
        self.throne = self.array.index(KING)
        self.corners = (0, size - 1, size * (size - 1), size * size - 1)
        self.bits = Bits(size, size)
        self.lines = [{way: self.ray(square, way) for way in ORTHOGONAL} for square in self.squares]

    def reach(self, board: str, origin: int) -> Iterator[int]:
        """The squares that a piece can slide to or over."""
        for line in self.lines[origin].values():
            yield from takewhile(lambda square: board[square] == EMPTY, line)

    def may_stop(self, piece: str, square: int, reentry: bool) -> bool:
        if square == self.throne:
            return piece == KING and reentry
        return piece == KING or square not in self.corners

    def moves(self, board: str, pieces: str, reentry: bool) -> Iterator[tuple[int, int]]:
        for piece in pieces:
            for origin in squares_of(board, piece):
                yield from (
                    (origin, to) for to in self.reach(board, origin) if self.may_stop(piece, to, reentry)
                )

    def captives(self, board: str, square: int, seat: int) -> list[int]:
        """What is taken by the piece that has just come to a square."""
        taken = []
        for way, line in self.lines[square].items():
            if len(line) < 2 or board[line[0]] not in ARMIES[1 - seat]:
                continue
            if (
                self._king_falls(board, line)
                if board[line[0]] == KING
                else self._hostile(board, line[1], seat)
            ):
                taken.append(line[0])
            if self.copenhagen:
                taken += self._shieldwall(board, square, way, seat)
        return taken

    def _hostile(self, board: str, square: int, seat: int) -> bool:
        """Whether a square helps the seat to capture."""
        if board[square] == EMPTY:
            return square == self.throne or square in self.corners
        return board[square] in ARMIES[seat]

    def _king_falls(self, board: str, line: tuple[int, ...]) -> bool:
        king, beyond = line[:2]
        beside = self.steps(king, ORTHOGONAL)
        if self.copenhagen or king == self.throne or self.throne in beside:
            return len(beside) == 4 and all(board[at] == ATTACKER or at == self.throne for at in beside)
        return self._hostile(board, beyond, 0)

    def _shieldwall(self, board: str, square: int, way: Direction, seat: int) -> list[int]:
        fronts = [(way[1], way[0]), (-way[1], -way[0])]
        if len(self.steps(square, fronts)) == 2:
            return []
        line = self.lines[square][way]
        wall = list(takewhile(lambda at: board[at] in ARMIES[1 - seat], line))
        if not 2 <= len(wall) < len(line) or not self._hostile(board, line[len(wall)], seat):
            return []
        faced = all(board[front] in ARMIES[seat] for at in wall for front in self.steps(at, fronts))
        return [at for at in wall if faced and board[at] != KING]

    def encircled(self, board: str) -> bool:
        """Whether the attackers cut every defending piece off from the edge."""
        return (
            not self.bits.flood(holding(board, ARMIES[1]), holding(board, EMPTY + ARMIES[1])) & self.bits.edge
        )

    def has_fort(self, board: str) -> bool:
        """Whether the king is on an edge, can move, and is out of the attackers' reach whatever they capture."""
        bits, king = self.bits, holding(board, KING)
        if not king & bits.edge or not bits.around(king) & holding(board, EMPTY):
            return False

        corners, throne = from_squares(self.corners), 1 << self.throne
        defenders, attackers = holding(board, DEFENDER), holding(board, ATTACKER)
        while True:
            outside = bits.flood(attackers, bits.everywhere & ~(defenders | king | corners))
            if outside & bits.around(king):
                return False
            hammers, anvils = outside & ~throne, outside | corners | throne
            lost = 0
            for right, ahead in ORTHOGONAL:
                lost |= (
                    defenders & bits.shifted(hammers, (right, ahead)) & bits.shifted(anvils, (-right, -ahead))
                )
            if not lost:
                return True
            defenders ^= lost

    def after_captures(self, board: str, square: int, seat: int) -> str:
        return painted(board, self.captives(board, square, seat), EMPTY)


@cache
def board_for(rules: Rules) -> Board:
    return Board(rules)
