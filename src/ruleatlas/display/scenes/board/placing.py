"""Go, Gomoku, Reversi and Hex: the games in which stones are placed and never moved."""

from msgspec.structs import replace

from ruleatlas.display import layouts
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import Layout
from ruleatlas.display.parts import Board, Facts, Piece, Scene, Spot
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.board.duel import STONES, plates, seated, with_winning_line
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted
from ruleatlas.games.board.go.board import COLUMNS, goban

_COLOURS: tuple[Colour, Colour] = ("black", "white")
_KO = Piece("ko", "ring", symbol="□", size=0.8)
_TERRITORY = [
    Piece(f"{colour} territory", "stone", colour, symbol=colour[0], size=0.3) for colour in _COLOURS
]
_DISCS = {colour[0]: Piece(f"{colour} disc", "stone", colour, size=0.92) for colour in _COLOURS}


@draws("go")
def go(sight: Sight) -> Scene:
    summary, size = sight.summary, sight.options["size"]
    board = _lined_board(sight, Layout.algebraic(size, size, letters=COLUMNS))
    board = replace(board, spots=[replace(spot, piece=_on_go_point(sight, spot)) for spot in board.spots])
    notes = [f"{captured} captured" for captured in summary["captures"]]
    notes[1] += f", komi {summary['komi']:g}"
    if summary["score"]:
        notes = [f"{score:g} points" for score in summary["score"]]

    if summary["phase"] != "scoring":
        return Scene([seated(sight, board, _COLOURS, notes), _go_stage(sight)])

    board = replace(board, spots=[_as_group(sight, spot) for spot in board.spots])
    proposer = sight.data["marks"] and sight.data["marks"]["proposer"]
    by_seat = [
        replace(plate, active=seat != proposer) for seat, plate in enumerate(plates(sight, _COLOURS, notes))
    ]
    return Scene([layouts.between(board, by_seat, sight.near), _go_stage(sight)], clicks=("dead",))


def _on_go_point(sight: Sight, spot: Spot) -> Piece | None:
    if spot.piece and spot.name in sight.summary["dead"]:
        return replace(spot.piece, name=f"dead {spot.piece.name}", face="×", size=0.75)
    owners = [
        mark for mark, owned in zip(_TERRITORY, sight.summary["territory"], strict=True) if spot.name in owned
    ]
    if owners:
        return owners[0]
    return _KO if spot.name == sight.summary["ko"] else spot.piece


def _as_group(sight: Sight, spot: Spot) -> Spot:
    """At the count, a click on a stone names its whole group."""
    grid, stones = goban(sight.options["size"]), sight.data["board"]
    point = grid.index[spot.name]
    if stones[point] not in STONES:
        return replace(spot, target=None)
    group = sorted([point, *grid.rest_of_groups(stones, [point])])
    return replace(spot, target=" ".join(grid.names[member] for member in group))


def _go_stage(sight: Sight) -> Facts | None:
    phase, marks = sight.summary["phase"], sight.data["marks"]
    if phase == "handicap":
        left = sight.options["handicap"] - sight.summary["stones"][0]
        return Facts([("Handicap", f"{counted(left, 'stone')} to place")])
    if phase == "scoring":
        proposal = f"proposed by {sight.name(marks['proposer'])}" if marks else "not yet proposed"
        return Facts([("Dead stones", proposal)])
    if phase == "play" and sight.data["passed"]:
        return Facts([(f"{sight.name(1 - sight.summary['turn'])} has passed", "")])
    return None


@draws("gomoku")
def gomoku(sight: Sight) -> Scene:
    size, black = sight.options["size"], sight.summary["black"]
    board = with_winning_line(
        _lined_board(sight, Layout.algebraic(size, size)), sight.summary["winning_line"]
    )
    if black is not None:
        return Scene([seated(sight, board, _COLOURS[::-1] if black else _COLOURS, ("", ""))])
    next_stone = STONES[sight.summary["next_stone"]].name
    return Scene(
        [seated(sight, board, ("blue", "red"), ["no colour yet"] * 2), Facts([("Next", next_stone)])]
    )


def _lined_board(sight: Sight, layout: Layout) -> Board:
    size = layout.columns
    edge, middle = 3 if size > 11 else 2, size // 2
    lines = [edge, size - 1 - edge, *([middle] if size % 2 and size > 15 else [])] if size > 6 else []
    stars = {row * size + column for row in lines for column in lines}
    if size % 2:
        stars.add(middle * size + middle)
    return layouts.intersections(_pieces(sight, STONES), layout, stars=sorted(stars))


@draws("reversi")
def reversi(sight: Sight) -> Scene:
    size = sight.options["size"]
    board = layouts.squares(_pieces(sight, _DISCS), Layout.algebraic(size, size, down=True))
    notes = [counted(discs, "disc") for discs in sight.summary["discs"]]
    return Scene([seated(sight, replace(board, surface="baize"), _COLOURS, notes)])


@draws("hex")
def hex_(sight: Sight) -> Scene:
    size = sight.options["size"]
    board = layouts.hexes(_pieces(sight, STONES), Layout.algebraic(size, size, down=True), edges=_COLOURS)
    board = with_winning_line(board, sight.summary["winning_chain"])
    return Scene([seated(sight, board, _COLOURS, ("top to bottom", "left to right"))])


def _pieces(sight: Sight, by_letter: dict[str, Piece]) -> list[Piece | None]:
    return [by_letter.get(letter) for letter in sight.data["board"]]
