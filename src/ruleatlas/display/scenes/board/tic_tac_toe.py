"""Tic-tac-toe."""

from ruleatlas.display import layouts
from ruleatlas.display.finder import draws
from ruleatlas.display.layouts import Layout
from ruleatlas.display.parts import Piece, Scene
from ruleatlas.display.sight import Sight

MARKS = {0: Piece("X", "cross", "blue"), 1: Piece("O", "ring", "red")}


@draws("tic_tac_toe")
def tic_tac_toe(sight: Sight) -> Scene:
    board = layouts.puzzle([MARKS.get(mark) for mark in sight.data["board"]], Layout.numbered(3, 3))
    return Scene([layouts.between(board, layouts.plates(sight, ("blue", "red"), "XO"), sight.near)])
