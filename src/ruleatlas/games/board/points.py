"""Naming the points of a board in moves, and checking what stands on them."""

from collections.abc import Iterable, Iterator, Mapping

from ruleatlas.core import Impossible, Json, Laws, quoted

PASS = "pass"
STONES = "bw"
"""Black's and White's pieces, in the games that Black begins."""


def point_named(index: Mapping[str, int], name: str, law: Laws) -> int:
    point = index.get(name)
    if point is None and (point := index.get(name.strip().lower())) is None:
        raise law.broken(f"{quoted(name)} is not on this board")
    return point


def tidied(move: str) -> str:
    """A move in lower case and without spaces."""
    return "".join(move.lower().split())


def as_moves(moves: Iterable[str]) -> Iterator[Json]:
    return ({"move": move} for move in moves)


def verify_points(board: str, size: int, contents: str) -> None:
    if len(board) != size or not board.isascii() or board.encode().translate(None, contents.encode()):
        raise Impossible(f"the board has {size} points, each one of {contents!r}")
