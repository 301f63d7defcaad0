"""The apparatus of a fencing bout, the legs of a relay, and a pool sheet."""

from itertools import accumulate

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.combat.captions import caption, corners
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined, phrase

_POOL_COLUMNS = {"victories": "V", "scored": "TS", "received": "TR", "indicator": "Ind"}


@draws("fencing")
def fencing(sight: Sight) -> Scene:
    if sight.options["format"] == "pool":
        return Scene([_pool_sheet(sight)])
    relay = sight.options["format"] == "relay"
    said = caption(sight, "Leg" if relay else "Period", "Extra minute")
    return Scene(
        [corners(sight, said, [_lamps(sight, seat) for seat in sight.seats]), _legs(sight) if relay else None]
    )


def _lamps(sight: Sight, seat: int) -> list[str]:
    summary = sight.summary
    return [
        "priority" * (summary["priority"] == seat),
        joined(map(heading, summary["penalties"][seat])),
        (summary["p_card"] or "").replace("_", "-"),
    ]


def _legs(sight: Sight) -> Table:
    """The running score, as a relay's sheet keeps it."""
    legs = sight.summary["periods"]
    titles = [str(leg + 1) if leg < sight.summary["rounds"] else "Extra" for leg in range(len(legs))]
    rows = [[name, *map(str, accumulate(leg[seat] for leg in legs))] for seat, name in enumerate(sight.names)]
    return Table("", ["Leg", *titles], rows)


def _pool_sheet(sight: Sight) -> Table:
    lines = sorted(sight.summary["standings"], key=lambda line: line["player"])
    touches = {
        (fencer, bout["players"][1 - end]): "VD"[fencer != bout["winner"]] + str(bout["score"][end])
        for bout in sight.summary["bouts"]
        for end, fencer in enumerate(bout["players"])
    }
    out = {line["player"] for line in lines if line["status"]}
    headings = ["", *(str(seat + 1) for seat in sight.seats), *_POOL_COLUMNS.values(), "Place"]
    return Table(
        "Pool (provisional)" if sight.summary["provisional"] else "Pool",
        headings,
        [_pool_row(sight, line, touches) for line in lines],
        strong=len(headings) - 1,
        struck=[(fencer, rival + 1) for fencer, rival in touches if out & {fencer, rival}],
    )


def _pool_row(sight: Sight, line: Json, touches: dict[tuple[int, int], str]) -> list[str]:
    fencer = line["player"]
    return [
        f"{fencer + 1} {sight.names[fencer]}",
        *("■" if rival == fencer else touches.get((fencer, rival), "") for rival in sight.seats),
        *(phrase(line.get(key)) for key in _POOL_COLUMNS),
        phrase(line["place"] or line["status"]),
    ]
