"""What the scenes of board games for two share."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ruleatlas.display import layouts
from ruleatlas.display.parts import Board, Plate, Spot
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.sight import Sight

STONES = {"b": layouts.stone("black"), "w": layouts.stone("white")}

_OFFERS = {"draw_offer": "offers a draw", "stop_offer": "offers to stop", "impasse_offer": "offers to count"}


def plates(sight: Sight, colours: Sequence[Colour], notes: Sequence[str]) -> list[Plate]:
    """An offer that awaits an answer takes the place of a player's note."""
    offers = {sight.summary.get(key): words for key, words in _OFFERS.items()}
    return layouts.plates(sight, colours, [offers.get(seat, notes[seat]) for seat in sight.seats])


def seated(sight: Sight, board: Board, colours: Sequence[Colour], notes: Sequence[str]) -> Board:
    return layouts.between(board, plates(sight, colours, notes), sight.near)


def with_winning_line(board: Board, targets: Collection[str]) -> Board:
    def ringed(spot: Spot) -> Spot:
        if spot.piece is None or spot.target not in targets:
            return spot
        return replace(
            spot, piece=replace(spot.piece, name=f"winning {spot.piece.name}", size=0.75), alert=True
        )

    return replace(board, spots=list(map(ringed, board.spots)))
