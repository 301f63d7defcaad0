"""What xiangqi and janggi share: nine files by ten ranks, a general in a palace, and their FEN."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from ruleatlas.core import Data, Impossible, Laws
from ruleatlas.games.board import fen
from ruleatlas.games.board.grid import EMPTY, ORTHOGONAL, Direction, Grid, Leap, moved, reader, squares_of
from ruleatlas.games.board.table import Side

GRID = Grid(9, 10)
ARMIES = ("RNBAKCP", "rnbakcp")
GENERALS, CANNONS, SOLDIERS = "Kk", "Cc", "Pp"

Move = tuple[int, int]
Routes = dict[int, Callable[[str], Sequence[str]]]
"""Where a piece could go if nothing hindered it, each with a way to read the points passed over."""

_FULL_ARMY = (2, 2, 2, 2, 1, 2, 5)
_COORDINATES = re.compile(r"([a-i](?:10|[1-9]))[-x]?([a-i](?:10|[1-9]))")


class PalaceLaw(Laws):
    OWN_PIECE = "The players take turns to move one piece of their own."
    CLEAR_PATH = "Every point that a piece other than a cannon passes over must be empty."
    CAPTURE = "A piece that lands on an enemy captures it. None may land on a piece of its own side."
    GENERAL_SAFETY = "No move may leave the mover's general attacked."


class Position(Data):
    board: Annotated[str, Meta(pattern="^[.RNBAKCPrnbakcp]{90}$", max_length=90)]
    """Rank 10 first, each rank from the a-file."""
    turn: Side
    quiet_plies: Annotated[int, Meta(ge=0, le=9_999_999)]
    """Turns since the last capture."""
    move_number: Annotated[int, Meta(ge=1, le=9_999_999)]


def points(seat: int, names: str) -> frozenset[int]:
    """Points named as seat 0 has them, or their counterparts on the other side."""
    own = (GRID.index[name] for name in names.split())
    return frozenset(GRID.squares[-1] - point if seat else point for point in own)


PALACES = [points(seat, "d1 e1 f1 d2 e2 f2 d3 e3 f3") for seat in (0, 1)]
PALACE_DIAGONALS = [points(seat, "d1 f1 e2 d3 f3") for seat in (0, 1)]


def outward_routes(diagonal_steps: int) -> list[tuple[Direction, ...]]:
    """One point straight, then on diagonally outward: the horse's way, and that of the janggi elephant."""
    return [
        ((right, ahead), *[(right or side, ahead or side)] * diagonal_steps)
        for right, ahead in ORTHOGONAL
        for side in (-1, 1)
    ]


def along(rays: Iterable[Sequence[int]]) -> Routes:
    return {target: reader(ray[:distance]) for ray in rays for distance, target in enumerate(ray)}


def by_leaps(leaps: Iterable[Leap]) -> Routes:
    return {target: reader(passed) for target, passed in leaps}


def generals_face(board: str) -> bool:
    far, near = board.find(GENERALS[1]), board.find(GENERALS[0])
    same_file = GRID.file(far) == GRID.file(near)
    return same_file and not board[far + GRID.files : near : GRID.files].strip(EMPTY)


def identity(position: Position) -> str:
    """All that must be equal for a position to count as repeated."""
    return f"{position.board}{position.turn}"


def after(position: Position, move: Move | None) -> Position:
    """The position that a move, or a pass, leads to. Whether it is legal is not asked here."""
    board, quiet_plies = position.board, position.quiet_plies + 1
    if move is not None:
        origin, target = move
        quiet_plies = quiet_plies if board[target] == EMPTY else 0
        board = moved(board, origin, target, board[origin])
    return Position(board, 1 - position.turn, quiet_plies, position.move_number + position.turn)


def is_irreversible(board: str, move: Move) -> bool:
    origin, target = move
    return board[target] != EMPTY or (board[origin] in SOLDIERS and GRID.rank(origin) != GRID.rank(target))


def read_move(text: str) -> Move | None:
    """A move given by its two points, as b3e3, or None if the text is something else."""
    parts = _COORDINATES.fullmatch(text.strip().lower())
    return (GRID.index[parts[1]], GRID.index[parts[2]]) if parts else None


def write_move(move: Move) -> str:
    return GRID.names[move[0]] + GRID.names[move[1]]


def write_fen(position: Position) -> str:
    placement = fen.write_board(position.board, GRID)
    return f"{placement} {'wb'[position.turn]} - - {position.quiet_plies} {position.move_number}"


class Pieces(ABC):
    """One game's pieces. The game says how each moves; check, legal moves and refusals follow from that."""

    sides: ClassVar[tuple[str, str]]
    kinds: ClassVar[dict[str, tuple[str, Laws]]]
    """For each capital letter, the piece's name and the law of its move."""
    haunts: ClassVar[dict[str, frozenset[int]]]
    """For each piece that cannot go everywhere, the points that it can reach."""

    def __init__(self) -> None:
        self._threats: dict[int, list[tuple[int, str]]] = {}

    @staticmethod
    @abstractmethod
    def routes(piece: str, origin: int) -> Routes: ...

    @abstractmethod
    def cannon_may(self, screens: str, victim: str) -> bool:
        """Whether a cannon may pass over those pieces to land on the victim or on an empty point."""

    def obstacle(self, board: str, origin: int, target: int) -> Laws | None:
        """The law that keeps a piece from a point, leaving aside the safety of its general."""
        piece, victim = board[origin], board[target]
        route = self.routes(piece, origin).get(target)
        if route is None:
            return self.kinds[piece.upper()][1]
        if victim in ARMIES[piece.islower()]:
            return PalaceLaw.CAPTURE

        screens = "".join(route(board)).replace(EMPTY, "")
        if piece in CANNONS:
            return None if self.cannon_may(screens, victim) else self.kinds["C"][1]
        return PalaceLaw.CLEAR_PATH if screens else None

    def in_check(self, board: str, seat: int) -> bool:
        general = board.find(GENERALS[seat])
        if general not in self._threats:
            self._threats[general] = self._threats_to(general, ARMIES[1 - seat])

        for origin, attackers in self._threats[general]:
            if board[origin] in attackers and self.obstacle(board, origin, general) is None:
                return True
        return False

    def _threats_to(self, point: int, enemies: str) -> list[tuple[int, str]]:
        """The points from which a point could be attacked, each with the pieces that could do it."""
        posts = [
            (origin, "".join(piece for piece in enemies if point in self.routes(piece, origin)))
            for origin in GRID.squares
        ]
        return [post for post in posts if post[1]]

    def exposure(self, board: str, seat: int) -> Laws | None:
        """The law that forbids a side to leave the board like this, if any."""
        return PalaceLaw.GENERAL_SAFETY if self.in_check(board, seat) else None

    def broken_law(self, position: Position, move: Move) -> Laws | None:
        board, (origin, target) = position.board, move
        law = self.obstacle(board, origin, target)
        return law or self.exposure(moved(board, origin, target, board[origin]), position.turn)

    def legal_moves(self, position: Position) -> Iterator[Move]:
        for origin, piece in enumerate(position.board):
            if piece in ARMIES[position.turn]:
                moves = ((origin, target) for target in self.routes(piece, origin))
                yield from (move for move in moves if self.broken_law(position, move) is None)

    def require_legal(self, position: Position, move: Move) -> None:
        side, piece = self.sides[position.turn], position.board[move[0]]
        start, goal = GRID.names[move[0]], GRID.names[move[1]]
        if piece not in ARMIES[position.turn]:
            raise PalaceLaw.OWN_PIECE.broken(f"{side} has no piece on {start}")

        law = self.broken_law(position, move)
        if law is not None:
            name, own_law = self.kinds[piece.upper()]
            reasons = {
                own_law: "it does not move that way",
                PalaceLaw.CLEAR_PATH: "its way is blocked",
                PalaceLaw.CAPTURE: "a piece of its own side stands there",
                PalaceLaw.GENERAL_SAFETY: f"{side} would be in check",
            }
            reason = reasons.get(law, "the generals would face each other")
            raise law.broken(f"{side}'s {name} on {start} cannot go to {goal}: {reason}")

    def read_fen(self, text: str) -> Position:
        """Read FEN, also with h and e for the horse and elephant and r for the first player."""
        placement, side, _, _, quiet_plies, number = fen.read_fields(text, ("-", "-", "0", "1"))
        position = Position(
            fen.read_board(placement.translate(str.maketrans("HEhe", "NBnb")), GRID, "".join(ARMIES)),
            fen.read_turn(side, {"w": 0, "r": 0, "b": 1}),
            fen.read_counter(quiet_plies),
            fen.read_counter(number) or 1,
        )
        self.verify(position)
        return position

    def verify(self, position: Position) -> None:
        board, waiting = position.board, 1 - position.turn
        for seat, side in enumerate(self.sides):
            if GENERALS[seat] not in board:
                raise Impossible(f"{side} has no general")
            for piece, most in zip(ARMIES[seat], _FULL_ARMY, strict=True):
                if board.count(piece) > most:
                    raise Impossible(f"{side} has {board.count(piece)} {self.kinds[piece.upper()][0]}s")

        for piece, haunt in self.haunts.items():
            for point in squares_of(board, piece):
                if point not in haunt:
                    side, name = self.sides[piece.islower()], self.kinds[piece.upper()][0]
                    raise Impossible(f"{side}'s {name} can never reach {GRID.names[point]}")

        if self.exposure(board, waiting) is not None:
            raise Impossible(f"{self.sides[waiting]}'s general is exposed, but it is the other side's move")
