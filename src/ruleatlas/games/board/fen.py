"""The parts of FEN-style text that chess, shogi, xiangqi and janggi share."""

import re
from typing import Annotated

from ruleatlas.core import Impossible, length, note, quoted
from ruleatlas.games.board.grid import EMPTY, Grid

Fen = Annotated[str, length(1, 300), note("A position in FEN.")]

_GAP = re.compile("[1-9]")
_EMPTY_RUN = re.compile(r"\.+")
_COUNTER = re.compile("[0-9]{1,6}")


def read_board(placement: str, grid: Grid, pieces: str) -> str:
    """Expand ranks such as `4k3/8/...` into a board that holds only the given letters."""
    if strays := set(placement) - set(f"{pieces}123456789/"):
        raise Impossible(f"{min(strays)!r} is not a piece")

    rows = [_GAP.sub(lambda gap: EMPTY * int(gap[0]), row) for row in placement.split("/")]
    if len(rows) != grid.ranks:
        raise Impossible(f"the board has {grid.ranks} ranks, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != grid.files:
            raise Impossible(f"row {number} from the top has {len(row)} squares, not {grid.files}")
    return "".join(rows)


def write_board(board: str, grid: Grid) -> str:
    return _EMPTY_RUN.sub(lambda run: str(len(run[0])), "/".join(grid.rows(board)))


def read_fields(text: str, defaults: tuple[str, ...]) -> list[str]:
    """Split into the board, the side to move and further fields, which may be left off the end."""
    fields = text.split()
    if not 2 <= len(fields) <= 2 + len(defaults):
        raise Impossible(
            f"a position has 2 to {2 + len(defaults)} fields, the board and the side to move first"
        )
    return [*fields, *defaults[len(fields) - 2 :]]


def read_turn(letter: str, seats: dict[str, int]) -> int:
    if letter.lower() not in seats:
        raise Impossible(f"the side to move is {' or '.join(seats)}, not {quoted(letter)}")
    return seats[letter.lower()]


def read_counter(text: str) -> int:
    if not _COUNTER.fullmatch(text):
        raise Impossible(f"{quoted(text)} is not a count of moves")
    return int(text)
