"""The shogi board and how far each piece reaches on it.

Black's letters are capitals. So that every piece is one letter, the promoted ones have their own: T (tokin),
Y (lance), M (knight), V (silver), H (horse) and D (dragon).
"""

from functools import cache

from ruleatlas.games.board.grid import COMPASS, DIAGONAL, EMPTY, ORTHOGONAL, Direction, Grid, as_slice, facing

GRID = Grid(9, 9)
SQUARE_NAMES = tuple(f"{file}{rank}" for rank in "abcdefghi" for file in "987654321")
SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}

BLACK, WHITE = 0, 1
COLOURS = ("Black", "White")
ARMIES = ("PLNSGBRTYMVHDK", "plnsgbrtymvhdk")
KINGS, PAWNS = "Kk", "Pp"
PROMOTED = dict(zip("PLNSBRplnsbr", "TYMVHDtymvhd", strict=True))
UNPROMOTED = {promoted: piece for piece, promoted in PROMOTED.items()}
FULL_SET = {"R": 2, "B": 2, "G": 4, "S": 4, "N": 4, "L": 4, "P": 18}
"""How many of each piece but the king there are, in the order in which hands are written."""

ZONES = (range(27), range(54, 81))
"""Where each side promotes."""

DEAD_ENDS = {
    "P": range(9),
    "L": range(9),
    "N": range(18),
    "p": range(72, 81),
    "l": range(72, 81),
    "n": range(63, 81),
}
"""The squares from which a piece could never move again."""

_NAMES = {"P": "pawn", "L": "lance", "N": "knight", "S": "silver", "G": "gold", "B": "bishop", "R": "rook"}
_GOLD = (*ORTHOGONAL, (-1, 1), (1, 1))
_STEPS: dict[str, tuple[Direction, ...]] = {
    "P": ((0, 1),),
    "N": ((-1, 2), (1, 2)),
    "S": (*DIAGONAL, (0, 1)),
    "H": ORTHOGONAL,
    "D": DIAGONAL,
    "K": COMPASS,
    **dict.fromkeys("GTYMV", _GOLD),
}
_SLIDES = {"L": ((0, 1),), "B": DIAGONAL, "H": DIAGONAL, "R": ORTHOGONAL, "D": ORTHOGONAL}


@cache
def routes(piece: str, origin: int) -> dict[int, slice]:
    """Where the piece could go from a square if nothing hindered it, each with the squares passed over."""
    kind, seat = piece.upper(), piece.islower()
    found = dict.fromkeys(GRID.steps(origin, facing(seat, _STEPS.get(kind, ()))), as_slice(()))
    for ray in GRID.rays(origin, facing(seat, _SLIDES.get(kind, ()))):
        found |= {target: as_slice(ray[:distance]) for distance, target in enumerate(ray)}
    return found


def in_check(board: str, seat: int) -> bool:
    lines, posts = _threats(board.find(KINGS[seat]), 1 - seat)
    if any(board[square] in pieces for square, pieces in posts):
        return True
    return any(board[line].lstrip(EMPTY)[:1] in sliders for line, sliders in lines)


def piece_name(piece: str) -> str:
    if piece in UNPROMOTED:
        return f"promoted {piece_name(UNPROMOTED[piece])}"
    return _NAMES.get(piece.upper(), "king")


def owned(piece: str, seat: int) -> str:
    return piece.lower() if seat else piece.upper()


@cache
def _threats(square: int, by: int) -> tuple[list[tuple[slice, set[str]]], list[tuple[int, set[str]]]]:
    """The lines and the single squares from which a side can attack this one, and with which pieces."""

    def attackers(table: dict[str, tuple[Direction, ...]], outward: Direction) -> set[str]:
        return {
            owned(kind, by) for kind, directions in table.items() if outward in facing(1 - by, directions)
        }

    lines = [(as_slice(GRID.ray(square, direction)), attackers(_SLIDES, direction)) for direction in COMPASS]
    posts = [
        (post, attackers(_STEPS, direction))
        for direction in (*COMPASS, *facing(1 - by, _STEPS["N"]))
        for post in GRID.steps(square, [direction])
    ]
    return lines, posts
