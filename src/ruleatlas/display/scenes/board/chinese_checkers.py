"""Chinese checkers."""

from collections.abc import Iterator

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Line, Piece, Scene, Spot, Table
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.sight import Sight
from ruleatlas.games.board.chinese_checkers import star

_COLOURS: tuple[Colour, ...] = ("red", "blue", "green", "gold", "black", "white")
_MARBLES = {
    str(seat): Piece(f"{colour} marble", "stone", colour, size=0.9) for seat, colour in enumerate(_COLOURS)
}
_PLACES = [(place - (len(row) - 1) / 2, y) for y, row in enumerate(star.ROWS) for place in range(len(row))]
_BESIDE_A_ROW = 1.5


@draws("chinese_checkers")
def chinese_checkers(sight: Sight) -> Scene:
    spots = [
        Spot(x, y, name, name, _MARBLES.get(marble), "hole")
        for (x, y), name, marble in zip(_PLACES, star.NAMES, sight.data["board"], strict=True)
    ]
    firsts = [spots[row[0]] for row in star.ROWS]
    captions = [Caption(spot.x - _BESIDE_A_ROW, spot.y, spot.name[0]) for spot in firsts]
    return Scene([Board(spots, list(_targets(sight)), captions), _progress(sight)], ways=_ends_clicked)


def _targets(sight: Sight) -> Iterator[Line]:
    """Each player's target, outlined in their colour."""
    for colour, tip in zip(_COLOURS, star.far_tips(len(sight.seats)), strict=False):
        camp = star.camp(tip, sight.options["marbles"])
        corners = [
            _PLACES[hole] for hole in sorted(camp) if len(camp.intersection(star.NEIGHBOURS[hole])) == 2
        ]
        yield from (Line(*corners[side - 1], *corners[side], colour=colour) for side in range(3))


def _progress(sight: Sight) -> Table:
    summary = sight.summary
    rows = []
    for seat, arrived in enumerate(summary["in_target"]):
        status = "left" if seat in summary["departed"] else "finished" if seat in summary["finished"] else ""
        rows.append([sight.name(seat), _COLOURS[seat], status or f"{arrived} of {sight.options['marbles']}"])
    return Table("", ["", "Marbles", "In the target"], rows, highlighted=sight.to_act)


def _ends_clicked(action: Json) -> list[list[str]]:
    """One route is listed for each origin and destination, so those two are enough."""
    route = action["params"].get("move", "").split("-")
    return [[route[0], route[-1]]] if len(route) > 1 else []
