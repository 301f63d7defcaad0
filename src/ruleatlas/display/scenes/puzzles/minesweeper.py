"""Minesweeper."""

from functools import partial

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import Tones, written
from ruleatlas.display.parts import Facts, Piece, Scene, Spot
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.puzzles import paper
from ruleatlas.display.sight import Sight
from ruleatlas.games.puzzles.minesweeper import COVERED, FLAG, MINE, QUERY

_INKS: dict[int, Colour] = {1: "blue", 2: "green", 3: "red"}
_PIECES = {
    FLAG: Piece("flag", "text", "red", "⚑", "F"),
    QUERY: Piece("question mark", "text", face="?"),
    MINE: Piece("mine", "stone", "black", symbol="*", size=0.6),
    COVERED: Piece("covered", "text", symbol="▒"),
    **{str(number): written(number, _INKS.get(number)) for number in range(1, 9)},
}


@draws("minesweeper")
def minesweeper(sight: Sight) -> Scene:
    field, layout = "".join(sight.summary["field"]), sight.data["layout"]
    tones: Tones = {cell: "shaded" for cell, symbol in enumerate(field) if symbol in COVERED + FLAG + QUERY}
    pieces = [_PIECES.get(symbol) for symbol in field]
    if isinstance(layout, list):
        for cell, symbol in enumerate("".join(layout)):
            if symbol == MINE and field[cell] != FLAG:
                pieces[cell] = _PIECES[MINE]

    board = paper.grid(pieces, sight.options["width"], tones)
    spots = [replace(spot, alert=symbol == MINE) for spot, symbol in zip(board.spots, field, strict=True)]
    board, counter = replace(board, spots=spots), Facts([("Mines left", str(sight.summary["mines_left"]))])
    if sight.seat is None:
        return Scene([board, counter])
    flag_key = Spot(0, 0, "mark with", "flag", _PIECES[FLAG])
    pad = paper.pad("To mark a mine, choose the flag, then its cell.", [flag_key])
    return Scene([board, pad, counter], ways=partial(_ways, sight))


def _ways(sight: Sight, action: Json) -> list[list[str]]:
    """A click reveals, chords or takes a flag off."""
    params = action["params"]
    if "row" not in params:
        return []
    cell = paper.cell_target(params)
    if action["type"] != "flag":
        return [[cell]]
    is_flagged = sight.summary["field"][params["row"] - 1][params["column"] - 1] == FLAG
    return [["flag", cell], *([[cell]] if is_flagged else [])]
