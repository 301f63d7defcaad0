"""Oware and toguz kumalak."""

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display import layouts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Piece, Scene
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.scenes.board.duel import seated
from ruleatlas.display.sight import Sight

_COLOURS: tuple[Colour, Colour] = ("white", "black")


@draws("oware", "toguz_kumalak")
def sowing(sight: Sight) -> Scene:
    seeds, stores, turn = sight.data["pits"], sight.summary["score"], sight.summary["turn"]
    width = len(seeds) // 2
    numbers = [str(pit % width + 1) for pit in range(len(seeds))]
    board = layouts.pits(seeds, numbers, stores, flip=sight.near == 1)

    spots = list(board.spots)
    for pit, spot in enumerate(spots[: len(seeds)]):
        seat = pit // width
        spots[pit] = replace(
            spot, name=f"{sight.name(seat)}'s {spot.name}", target=spot.name if seat == turn else None
        )
    for seat, number in enumerate(sight.summary.get("tuzdyks", ())):
        if number:
            pit = (1 - seat) * width + number - 1
            marker = Piece(f"{sight.name(seat)}'s tuzdyk", "stone", _COLOURS[seat], symbol="( ×)", size=0.55)
            spots[pit] = replace(spots[pit], piece=marker)

    notes = [f"{store} stored" for store in stores]
    return Scene([seated(sight, replace(board, spots=spots), _COLOURS, notes)], clicks=(), ways=_pit_clicked)


def _pit_clicked(action: Json) -> list[list[str]]:
    return [[f"pit {action['params']['pit']}"]] if action["type"] == "sow" else []
