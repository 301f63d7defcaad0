"""Draughts moves as text: listing them, playing what is written, and saying why not."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NoReturn

from ruleatlas.games.board.draughts.board import COLOURS, Board, Path
from ruleatlas.games.board.draughts.laws import Law
from ruleatlas.games.board.grid import EMPTY

_MOVE = re.compile(r"[0-9]{1,2}(?:\s*[-xX:×]\s*[0-9]{1,2})+")
_NUMBER = re.compile("[0-9]+")


def legal_moves(board: Board, squares: str, seat: int) -> Iterator[str]:
    if captures := board.captures(squares, seat):
        yield from map(_written, board.permitted(captures))
        return
    for origin, piece in enumerate(squares):
        if piece in board.armies[seat]:
            yield from (f"{origin + 1}-{target + 1}" for target in board.slides(squares, origin))


def play(board: Board, squares: str, seat: int, text: str) -> tuple[str, bool]:
    """The squares after a written move, and whether the move could be taken back.

    Printed games mix up - and x, so the sign alone decides nothing.
    """
    path, army = _read(text, board.size), board.armies[seat]
    origin = path[0]
    if squares[origin] not in army:
        raise Law.OWN_PIECE.broken(f"{COLOURS[army[0]]} has no piece on {origin + 1}")

    captures = board.captures(squares, seat)
    slides = len(path) == 2 and path[1] in board.slides(squares, origin)
    if not captures:
        if slides:
            return board.after_slide(squares, origin, path[1]), squares[origin].isupper()
        _refuse_step(board, squares, path, text)

    permitted = board.permitted(captures)
    if path in permitted:
        return permitted[path], False

    # A flying king's capture can end where a plain move would; only then is the sign all there is to go by.
    fitting = (
        {} if slides and "-" in text else {full: permitted[full] for full in permitted if _fits(path, full)}
    )
    if not fitting:
        _refuse_capture(board, squares, path, captures, slides=slides)
    if len(set(fitting.values())) > 1:
        raise Law.NOTATION.broken(f"{text} could mean {' or '.join(map(_written, list(fitting)[:4]))}")
    return next(iter(fitting.values())), False


@lru_cache(maxsize=2048)
def _read(text: str, size: int) -> Path:
    if not _MOVE.fullmatch(text.strip()):
        raise Law.NOTATION.broken(f"{text!r} is not a draughts move")
    path = tuple(int(number) - 1 for number in _NUMBER.findall(text))
    if min(path) < 0 or max(path) >= size:
        raise Law.NOTATION.broken(f"{text} leaves the board, whose squares are 1 to {size}")
    return path


def _written(path: Path) -> str:
    return "x".join(str(square + 1) for square in path)


def _fits(written: Path, path: Path) -> bool:
    """Whether the written squares are the path's ends and, in order, any of the squares between."""
    between = iter(path[1:-1])
    same_ends = written[0] == path[0] and written[-1] == path[-1]
    return same_ends and all(square in between for square in written[1:-1])


def _refuse_step(board: Board, squares: str, path: Path, text: str) -> NoReturn:
    piece = squares[path[0]]
    law, name = (Law.KING_MOVE, "king") if piece.isupper() else (Law.MAN_MOVE, "man")
    alone = EMPTY * path[0] + piece.upper() + EMPTY * (board.size - path[0] - 1)
    if len(path) > 2 or ("-" not in text and path[1] not in board.slides(alone, path[0])):
        raise Law.JUMP.broken(f"the {name} on {path[0] + 1} has nothing to jump")
    raise law.broken(f"the {name} on {path[0] + 1} cannot move to {path[1] + 1}")


def _refuse_capture(
    board: Board, squares: str, path: Path, captures: dict[Path, str], *, slides: bool
) -> NoReturn:
    best = next(iter(board.permitted(captures)))
    if slides or all(full[0] != path[0] for full in captures):
        raise Law.COMPULSORY_CAPTURE.broken(f"a capture is on offer, such as {_written(best)}")

    for full in captures:
        if _fits(path, full):
            raise Law.MAJORITY_CAPTURE.broken(f"{_written(full)} takes fewer pieces than {_written(best)}")
    for full in captures:
        if any(_fits(path, full[:length]) for length in range(2, len(full))):
            raise Law.COMPLETE_CAPTURE.broken(f"{_written(path)} stops short of {_written(full)}")
        crowned = full[-1] in board.crown_rows.get(squares[path[0]], ())
        if crowned and path[: len(full)] == full and not board.international:
            raise Law.CROWNING.broken(f"the man is crowned on {full[-1] + 1}, which ends the move")
    raise Law.JUMP.broken(f"the piece on {path[0] + 1} cannot jump {_written(path)}")
