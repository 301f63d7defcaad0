"""Xiangqi moves as text: by their points, in Chinese notation, or in its WXF spelling.

Chinese notation names a piece and its file, counted from the mover's right, then a direction, then a file
or a number of points. Pieces that share a file are called front, middle and rear, or numbered from the front.
"""

import re
from unicodedata import normalize

from ruleatlas.games.board.grid import squares_of
from ruleatlas.games.board.palace import GRID, Move, PalaceLaw, Position, read_move
from ruleatlas.games.board.xiangqi.laws import Law
from ruleatlas.games.board.xiangqi.pieces import PIECES

_SPELLINGS = {
    "R": "車车俥伡",
    "N": "馬马傌㐷H",
    "B": "相象E",
    "A": "仕士",
    "K": "帥帅將将",
    "C": "炮砲包",
    "P": "兵卒",
    "+": "進进前",
    "-": "退後后",
    "=": "平中.",
    **dict(zip("123456789", "一二三四五六七八九", strict=True)),
}
_TO_WXF = str.maketrans({sign: wxf for wxf, signs in _SPELLINGS.items() for sign in signs})
_MOVE = re.compile(
    r"(?P<place>[-+=1-5])?(?P<piece>[RNBAKCP])?(?P<file>[-+=1-9])?(?P<direction>[-+=])(?P<number>[1-9])"
)
_RANKS_COVERED = {"N": {1: 2, 2: 1}, "B": {2: 2}, "A": {1: 1}}
"""For the pieces that never move straight: how many ranks go with a change of so many files."""


def read(position: Position, text: str) -> Move:
    """The move that a text means. It need not be legal, but a legal reading is preferred."""
    if move := read_move(text):
        return move

    parts = _MOVE.fullmatch(normalize("NFKC", text).strip().upper().translate(_TO_WXF))
    if parts is None or not (parts["place"] or (parts["piece"] and parts["file"])):
        raise Law.NOTATION.broken(f"{text!r} is not a xiangqi move")

    kind, side = parts["piece"] or "P", PIECES.sides[position.turn]
    name, law = PIECES.kinds[kind]
    origins = _origins(position, kind, parts["place"], parts["file"])
    if not origins:
        raise PalaceLaw.OWN_PIECE.broken(f"{side} has no {name} where {text} says")

    targets = (_target(position.turn, kind, at, parts["direction"], int(parts["number"])) for at in origins)
    moves = [(at, target) for at, target in zip(origins, targets, strict=True) if target is not None]
    if not moves:
        raise law.broken(f"{side}'s {name} on {GRID.names[origins[0]]} cannot move as {text} says")

    legal = [move for move in moves if PIECES.broken_law(position, move) is None]
    if len(legal) > 1:
        raise Law.NOTATION.broken(f"{text} fits more than one {name}")
    return (legal or moves)[0]


def _origins(position: Position, kind: str, place: str | None, file: str | None) -> list[int]:
    seat = position.turn
    if file and not file.isdigit():
        place, file = file, None

    columns: dict[int, list[int]] = {}
    for point in sorted(squares_of(position.board, kind.lower() if seat else kind), reverse=bool(seat)):
        if file is None or GRID.file(point) == _file(seat, int(file)):
            columns.setdefault(GRID.file(point), []).append(point)
    if place is None:
        return [point for column in columns.values() for point in column]

    right_to_left = sorted(columns, reverse=not seat)
    tandems = [columns[file] for file in right_to_left if len(columns[file]) > 1]
    if place.isdigit():
        numbered = [point for column in tandems for point in column]
        return numbered[int(place) - 1 : int(place)]
    if place == "=":
        return [column[1] for column in tandems if len(column) == 3]
    return [column[0 if place == "+" else -1] for column in tandems]


def _target(seat: int, kind: str, origin: int, direction: str, number: int) -> int | None:
    across = _file(seat, number) - GRID.file(origin)
    if direction == "=":
        return GRID.step(origin, (across, 0)) if across else None

    forward = 1 if (direction == "+") == (seat == 0) else -1
    if kind not in _RANKS_COVERED:
        return GRID.step(origin, (0, forward * number))
    ranks = _RANKS_COVERED[kind].get(abs(across))
    return GRID.step(origin, (across, forward * ranks)) if ranks else None


def _file(seat: int, number: int) -> int:
    return number - 1 if seat else GRID.files - number
