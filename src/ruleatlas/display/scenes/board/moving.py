"""Morris, Fanorona and tafl: the games in which plain men move along lines."""

from msgspec.structs import replace

from ruleatlas.display import layouts
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import Layout, Tones
from ruleatlas.display.parts import Board, Facts, Piece, Scene
from ruleatlas.display.scenes.board.duel import STONES, plates, seated
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted
from ruleatlas.games.board.fanorona import board as fanorona_board
from ruleatlas.games.board.grid import Grid
from ruleatlas.games.board.morris import board as morris_board
from ruleatlas.games.board.tafl import board as tafl_board

_MEN = {"w": Piece("white man", "disc", "white"), "b": Piece("black man", "disc", "black")}
_TAFLMEN = {
    "a": Piece("attacker", "disc", "black"),
    "d": Piece("defender", "disc", "white"),
    "k": Piece("king", "disc", "white", "K", "♔"),
}
_SPACED = 0.8
"""The size of a stone that leaves the lines between the points in view."""


@draws("nine_mens_morris")
def morris(sight: Sight) -> Scene:
    grid = morris_board.board_for(sight.options["men"])
    board = _network(sight, grid, grid.links, _MEN)
    by_seat = plates(sight, ("white", "black"), [f"{men} on the board" for men in sight.summary["on_board"]])
    for seat, in_hand in enumerate(sight.summary["in_hand"]):
        if in_hand:
            by_seat[seat] = replace(by_seat[seat], held=[(None, replace(_MEN["wb"[seat]], count=in_hand))])
    return Scene([layouts.between(board, by_seat, sight.near)])


@draws("fanorona")
def fanorona(sight: Sight) -> Scene:
    stones = {letter: replace(stone, size=_SPACED) for letter, stone in STONES.items()}
    links = dict(enumerate(map(list, fanorona_board.STEPS)))
    board = _network(sight, fanorona_board.GRID, links, stones, flip=sight.near == 1)
    notes = [counted(count, "stone") for count in sight.summary["stones"]]
    vela = Facts([("Vela", "White takes one stone a turn, Black none")]) if sight.summary["vela"] else None
    return Scene([seated(sight, board, ("white", "black"), notes), vela])


def _network(
    sight: Sight, grid: Grid, links: dict[int, list[int]], pieces: dict[str, Piece], flip: bool = False
) -> Board:
    """Some points of a grid, and the lines that join them."""
    names = grid.names
    places = {names[point]: _place(grid, point, flip) for point in links}
    standing = {names[point]: pieces.get(sight.data["board"][point]) for point in links}
    joins = [(names[one], names[other]) for one in links for other in links[one] if one < other]
    board = layouts.points_and_lines(standing, places, joins)
    return replace(board, captions=Layout.algebraic(grid.files, grid.ranks).coordinates(flip))


def _place(grid: Grid, point: int, flip: bool) -> tuple[float, float]:
    row, column = divmod(grid.squares[-1] - point if flip else point, grid.files)
    return column, row


@draws("brandubh")
def tafl(sight: Sight) -> Scene:
    grid = tafl_board.board_for(sight.options["rules"])
    pieces = [_TAFLMEN.get(letter) for letter in sight.data["board"]]
    tones: Tones = dict.fromkeys((grid.throne, *grid.corners), "shaded")
    board = layouts.squares(pieces, Layout.algebraic(grid.files, grid.ranks), tones=tones)
    count = sight.data["board"].count
    notes = [counted(count("a"), "attacker"), counted(count("d"), "defender")]
    return Scene([seated(sight, board, ("black", "white"), notes)])
