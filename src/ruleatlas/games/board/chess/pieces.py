"""The chessboard and how far each piece reaches on it. White's letters are capitals."""

from collections.abc import Callable, Sequence
from functools import cache

from ruleatlas.games.board.grid import COMPASS, DIAGONAL, EMPTY, ORTHOGONAL, Grid, as_slice, facing, reader

GRID = Grid(8, 8)
WHITE, BLACK = 0, 1
COLOURS = ("White", "Black")
ARMIES = ("PNBRQK", "pnbrqk")
PAWNS, KNIGHTS, BISHOPS, ROOKS, QUEENS, KINGS = "Pp", "Nn", "Bb", "Rr", "Qq", "Kk"
PIECE_NAMES = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}

AHEAD = (-8, 8)
"""What one step forward adds to a square's number, by seat."""

LAST_RANK = (range(8), range(56, 64))

_SLIDES = {"B": DIAGONAL, "R": ORTHOGONAL, "Q": COMPASS}
_JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
_PAWN_CAPTURES = ((-1, 1), (1, 1))
_NOTHING = as_slice(())

_Rays = tuple[tuple[int, ...], ...]


@cache
def routes(piece: str, origin: int) -> dict[int, slice]:
    """Where the piece could go from a square if nothing hindered it, each with the squares passed over."""
    kind = piece.upper()
    if kind in _SLIDES:
        rays = GRID.rays(origin, _SLIDES[kind])
        return {target: as_slice(ray[:distance]) for ray in rays for distance, target in enumerate(ray)}
    if kind == "P":
        return _pawn_routes(PAWNS.index(piece), origin)
    return dict.fromkeys(GRID.steps(origin, _JUMPS if kind == "N" else COMPASS), _NOTHING)


def attacked(board: str, square: int, by: int) -> bool:
    rays, attackers, jumps = _threats(square, by)
    for ray in rays:
        for post in ray:
            piece = board[post]
            if piece != EMPTY:
                if piece in attackers[post]:
                    return True
                break
    return KNIGHTS[by] in jumps(board)


def in_check(board: str, seat: int) -> bool:
    return attacked(board, board.find(KINGS[seat]), 1 - seat)


def named(piece: str, square: int) -> str:
    """For messages: "the white knight on g1"."""
    return f"the {COLOURS[piece.islower()].lower()} {PIECE_NAMES[piece.upper()]} on {GRID.names[square]}"


def _pawn_routes(seat: int, origin: int) -> dict[int, slice]:
    found = dict.fromkeys(GRID.steps(origin, facing(seat, ((0, 1), *_PAWN_CAPTURES))), _NOTHING)
    if GRID.rank(origin, seat) == 1:
        found[origin + 2 * AHEAD[seat]] = as_slice([origin + AHEAD[seat]])
    return found


@cache
def _threats(square: int, by: int) -> tuple[_Rays, list[str], Callable[[str], Sequence[str]]]:
    """The rays from a square, what would attack it from each post on them, and a reader of the knights' posts."""
    attackers = [""] * len(GRID.squares)
    for direction in COMPASS:
        sliders = QUEENS[by] + (ROOKS[by] if direction in ORTHOGONAL else BISHOPS[by])
        steppers = KINGS[by] + (PAWNS[by] if direction in facing(1 - by, _PAWN_CAPTURES) else "")
        for distance, post in enumerate(GRID.ray(square, direction)):
            attackers[post] = sliders if distance else sliders + steppers
    return GRID.rays(square, COMPASS), attackers, reader(GRID.steps(square, _JUMPS))
