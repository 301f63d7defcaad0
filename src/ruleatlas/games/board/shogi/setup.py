"""Shogi positions that come from outside: SFEN, the handicaps, and what no game can reach."""

import re
from itertools import groupby
from typing import Literal

from ruleatlas.core import Impossible
from ruleatlas.games.board import fen
from ruleatlas.games.board.grid import EMPTY, put, squares_of
from ruleatlas.games.board.shogi.pieces import (
    ARMIES,
    BLACK,
    COLOURS,
    DEAD_ENDS,
    FULL_SET,
    GRID,
    KINGS,
    PAWNS,
    PROMOTED,
    SQUARES,
    UNPROMOTED,
    WHITE,
    in_check,
    piece_name,
)
from ruleatlas.games.board.shogi.position import HAND_ORDER, Position, in_order

Handicap = Literal[
    "lance",
    "right_lance",
    "bishop",
    "rook",
    "rook_lance",
    "two_piece",
    "three_piece",
    "four_piece",
    "five_piece",
    "left_five_piece",
    "six_piece",
    "eight_piece",
    "ten_piece",
]

HANDICAPS: dict[Handicap, str] = {
    "lance": "1a",
    "right_lance": "9a",
    "bishop": "2b",
    "rook": "8b",
    "rook_lance": "8b 1a",
    "two_piece": "8b 2b",
    "three_piece": "8b 2b 1a",
    "four_piece": "8b 2b 1a 9a",
    "five_piece": "8b 2b 1a 9a 8a",
    "left_five_piece": "8b 2b 1a 9a 2a",
    "six_piece": "8b 2b 1a 9a 2a 8a",
    "eight_piece": "8b 2b 1a 9a 2a 8a 3a 7a",
    "ten_piece": "8b 2b 1a 9a 2a 8a 3a 7a 4a 6a",
}
"""The squares that White leaves empty."""

ARRAY = fen.read_board("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL", GRID, "".join(ARMIES))

_PROMOTED_PIECE = re.compile(r"\+([PLNSBRplnsbr])")
_HELD = re.compile(rf"([1-9][0-9]?)?([{HAND_ORDER}])")
_SFEN_LETTERS = str.maketrans({promoted: f"+{piece}" for promoted, piece in UNPROMOTED.items()})
_KINDS = str.maketrans({piece: UNPROMOTED.get(piece, piece).upper() for piece in "".join(ARMIES)})


def starting_position(handicap: Handicap | None = None) -> Position:
    board = ARRAY
    for square in _vacated(handicap):
        board = put(board, square, EMPTY)
    return Position(board, WHITE if handicap else BLACK, "", 1)


def pieces_given(handicap: Handicap | None) -> str:
    return "".join(ARRAY[square] for square in _vacated(handicap))


def read_sfen(text: str) -> Position:
    placement, side, held, number = fen.read_fields(text.strip().removeprefix("sfen "), ("-", "1"))
    if strays := set(placement) & set(UNPROMOTED):
        raise Impossible(f"{min(strays)!r} is not a piece")
    if held != "-" and _HELD.sub("", held):
        raise Impossible(f"{held!r} is not a list of pieces in hand")

    placement = _PROMOTED_PIECE.sub(lambda piece: PROMOTED[piece[1]], placement)
    position = Position(
        fen.read_board(placement, GRID, "".join(ARMIES)),
        fen.read_turn(side, {"b": BLACK, "w": WHITE}),
        in_order("".join(piece * int(count or 1) for count, piece in _HELD.findall(held))),
        fen.read_counter(number) or 1,
    )
    verify_position(position)
    return position


def write_sfen(position: Position) -> str:
    counts = {piece: len(list(held)) for piece, held in groupby(position.hands)}
    hands = "".join(f"{count}{piece}" if count > 1 else piece for piece, count in counts.items())
    placement = fen.write_board(position.board, GRID).translate(_SFEN_LETTERS)
    return f"{placement} {'bw'[position.turn]} {hands or '-'} {position.move_number}"


def verify_position(position: Position, handicap: Handicap | None = None) -> None:
    if position.hands.strip(HAND_ORDER):
        raise Impossible("a hand holds something that is not a piece")
    kinds = (position.board + position.hands + pieces_given(handicap)).translate(_KINDS)
    for kind, most in FULL_SET.items():
        if kinds.count(kind) > most:
            raise Impossible(f"a set has only {most} {piece_name(kind)}s, not {kinds.count(kind)}")

    for piece, squares in DEAD_ENDS.items():
        if piece in position.board[squares.start : squares.stop]:
            raise Impossible(f"a {piece_name(piece)} stands where it could never move again")
    for seat in (BLACK, WHITE):
        _verify_side(position.board, seat)

    if in_check(position.board, 1 - position.turn):
        raise Impossible(
            f"{COLOURS[1 - position.turn]} is in check, but it is {COLOURS[position.turn]}'s move"
        )


def _verify_side(board: str, seat: int) -> None:
    if board.count(KINGS[seat]) != 1:
        raise Impossible(f"{COLOURS[seat]} has {board.count(KINGS[seat])} kings")
    pawns = squares_of(board, PAWNS[seat])
    if len({square % GRID.files for square in pawns}) < len(pawns):
        raise Impossible(f"{COLOURS[seat]} has two unpromoted pawns on one file")


def _vacated(handicap: Handicap | None) -> list[int]:
    return [SQUARES[name] for name in HANDICAPS[handicap].split()] if handicap else []
