"""Draughts positions that come from outside: PDN's FEN, and what no game can reach."""

import re

from ruleatlas.core import Impossible
from ruleatlas.games.board.draughts.board import COLOURS, Board
from ruleatlas.games.board.grid import EMPTY, put

_FEN = re.compile(r"([bw])((?::[bw][k0-9,-]*){1,2})(?::[hf][0-9]+)*\.?")
_PIECES = re.compile(r"(k?)([0-9]{1,2})(?:-([0-9]{1,2}))?")


def read_fen(board: Board, text: str) -> tuple[str, int]:
    """The squares and the seat to move, from text such as `B:W21-24,K30:B1,K9`."""
    parts = _FEN.fullmatch("".join(text.lower().split()))
    if parts is None:
        raise Impossible("a position is the side to move and each side's squares, as in B:W21,K30:B1,K9")

    squares = EMPTY * board.size
    for listing in parts[2].split(":")[1:]:
        for item in filter(None, listing[1:].split(",")):
            squares = _place(squares, listing[0], item)

    seat = int(parts[1] not in board.armies[0])
    verify_squares(board, squares, seat)
    return squares, seat


def write_fen(board: Board, squares: str, seat: int) -> str:
    fields = [board.armies[seat][1]]
    for army in ("wW", "bB"):
        pieces = (f"{'K' * piece.isupper()}{at}" for at, piece in enumerate(squares, 1) if piece in army)
        fields.append(army[1] + ",".join(pieces))
    return ":".join(fields)


def verify_squares(board: Board, squares: str, seat: int) -> None:
    if len(squares) != board.size or squares.strip(".bBwW"):
        raise Impossible(f"the board has {board.size} squares, each empty or with a piece")

    for man, king in (("b", "B"), ("w", "W")):
        pieces, far_row = squares.count(man) + squares.count(king), board.crown_rows[man]
        if pieces > board.men:
            raise Impossible(f"{COLOURS[man]} has more than {board.men} pieces")
        if man in squares[far_row.start : far_row.stop]:
            raise Impossible(f"{COLOURS[man]} has an uncrowned man on the far row")
        if not pieces and man not in board.armies[seat]:
            raise Impossible(f"{COLOURS[man]} has no piece, so cannot have made the last move")


def _place(squares: str, man: str, item: str) -> str:
    parts = _PIECES.fullmatch(item)
    numbers = range(int(parts[2]), int(parts[3] or parts[2]) + 1) if parts else range(0)
    if parts is None or not numbers or numbers[0] < 1 or numbers[-1] > len(squares):
        raise Impossible(f"{item.upper()!r} is not a square or a range of squares from 1 to {len(squares)}")

    for number in numbers:
        if squares[number - 1] != EMPTY:
            raise Impossible(f"square {number} is listed twice")
        squares = put(squares, number - 1, man.upper() if parts[1] else man)
    return squares
