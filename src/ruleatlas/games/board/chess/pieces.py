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

_Lookout = tuple[Callable[[str], Sequence[str]], str]
_Line = tuple[slice, frozenset[str]]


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
    lines, lookouts = _threats(square, by)
    for line, sliders in lines:
        if board[line].lstrip(EMPTY)[:1] in sliders:
            return True
    for look, piece in lookouts:  # noqa: SIM110 - every move comes here, and any() costs twice as much
        if piece in look(board):
            return True
    return False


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
def _threats(square: int, by: int) -> tuple[list[_Line], list[_Lookout]]:
    """The lines and the single squares from which a side can attack this one, and with which pieces."""
    lines = [
        (as_slice(ray), frozenset((slider[by], QUEENS[by])))
        for slider, directions in ((ROOKS, ORTHOGONAL), (BISHOPS, DIAGONAL))
        for ray in GRID.rays(square, directions)
    ]
    lookouts = [
        (reader(GRID.steps(square, directions)), piece[by])
        for piece, directions in (
            (KNIGHTS, _JUMPS),
            (PAWNS, facing(1 - by, _PAWN_CAPTURES)),
            (KINGS, COMPASS),
        )
    ]
    return lines, lookouts
