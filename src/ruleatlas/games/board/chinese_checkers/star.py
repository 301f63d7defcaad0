"""The six-pointed star: its holes, its camps, and the routes of a marble."""

from itertools import groupby
from string import ascii_lowercase

from ruleatlas.games.board.grid import EMPTY, put

Cube = tuple[int, int, int]
"""Three coordinates that add up to zero. The first is the row, and the second grows from left to right."""

_SPAN = range(-8, 9)
_CUBES: list[Cube] = [
    (row, along, -row - along)
    for row in _SPAN
    for along in _SPAN
    if min(row, along, -row - along) >= -4 or max(row, along, -row - along) <= 4
]
_HOLE_AT = {cube: hole for hole, cube in enumerate(_CUBES)}
_DIRECTIONS = ((0, 1, -1), (0, -1, 1), (1, 0, -1), (-1, 0, 1), (1, -1, 0), (-1, 1, 0))

HOLES = range(len(_CUBES))
ROWS = [list(row) for _, row in groupby(HOLES, key=lambda hole: _CUBES[hole][0])]
NAMES = [
    f"{letter}{place + 1}"
    for letter, row in zip(ascii_lowercase, ROWS, strict=False)
    for place in range(len(row))
]
INDEX = {name: hole for hole, name in enumerate(NAMES)}
TIPS = [INDEX[name] for name in ("a1", "e13", "m13", "q1", "m1", "e1")]
"""The six points, clockwise from the top."""
POINTS_USED = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
"""Where the seats start, by the number of players."""


def _line(hole: int, direction: Cube) -> list[int]:
    (a, b, c), (da, db, dc) = _CUBES[hole], direction
    ahead = _HOLE_AT.get((a + da, b + db, c + dc))
    return [] if ahead is None else [ahead, *_line(ahead, direction)]


LINES = [[line for direction in _DIRECTIONS if (line := _line(hole, direction))] for hole in HOLES]
NEIGHBOURS = [[line[0] for line in lines] for lines in LINES]


def distance(one: int, other: int) -> int:
    return max(abs(a - b) for a, b in zip(_CUBES[one], _CUBES[other], strict=True))


def far_tips(players: int) -> list[int]:
    """The tip of each seat's target."""
    return [TIPS[(point + 3) % 6] for point in POINTS_USED[players]]


def camp(tip: int, marbles: int) -> frozenset[int]:
    depth = 3 if marbles == 10 else 4
    return frozenset(hole for hole in HOLES if distance(hole, tip) <= depth)


def hops(board: str, hole: int, long_jumps: bool) -> list[int]:
    """Where one hop from a hole can land."""
    landings = []
    for line in LINES[hole]:
        gap = 0
        while long_jumps and gap < len(line) and board[line[gap]] == EMPTY:
            gap += 1
        behind = line[gap + 1 : 2 * gap + 2]
        if len(behind) > gap and board[line[gap]] != EMPTY and all(board[at] == EMPTY for at in behind):
            landings.append(behind[-1])
    return landings


def routes(board: str, origin: int, long_jumps: bool) -> list[list[int]]:
    """A shortest route to each hole that a marble can reach in one turn."""
    board = put(board, origin, EMPTY)
    chains, seen = [[origin]], {origin}
    for chain in chains:
        for landing in hops(board, chain[-1], long_jumps):
            if landing not in seen:
                seen.add(landing)
                chains.append([*chain, landing])
    return [[origin, beside] for beside in NEIGHBOURS[origin] if board[beside] == EMPTY] + chains[1:]
