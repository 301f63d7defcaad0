"""Boards whose spots have words on them: betting layouts, and keys to click."""

from collections.abc import Sequence

from msgspec.structs import replace

from ruleatlas.display.parts import Board, Caption, Spot, Tone

WIDTH = 10
"""In cells."""


def key(target: str | None, label: str, note: str = "", tone: Tone = "plain") -> Spot:
    """A spot that has yet to be given its place."""
    return Spot(0, 0, label, target, tone=tone, note=note, label=label)


def in_rows(*rows: Sequence[Spot], width: float = WIDTH) -> list[Spot]:
    """Rows of one width, each shared equally among its spots."""
    return [
        replace(spot, x=(index + 0.5) * width / len(row), y=y, width=width / len(row))
        for y, row in enumerate(filter(None, rows))
        for index, spot in enumerate(row)
    ]


def wrapped(keys: Sequence[Spot], abreast: int, top: float = 0) -> list[Spot]:
    """Keys of one size, so many to a row."""
    width = WIDTH / abreast
    return [
        replace(spot, x=(index % abreast + 0.5) * width, y=top + index // abreast, width=width)
        for index, spot in enumerate(keys)
    ]


def keypad(spots: list[Spot]) -> Board:
    return centred(Board(spots, surface="paper", keypad=True))


def centred(board: Board, width: float = WIDTH) -> Board:
    """A narrow board with room on both sides, so that its cells are not blown up."""
    left = min(spot.x - spot.width / 2 for spot in board.spots)
    right = max(spot.x + spot.width / 2 for spot in board.spots)
    if right - left >= width - 0.5:
        return board
    ends = [Caption((left + right + side) / 2, board.spots[0].y, "") for side in (-width, width)]
    return replace(board, captions=[*board.captions, *ends])
