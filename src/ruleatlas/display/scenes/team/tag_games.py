"""Scenes of the games in which players are put out: dodgeball, kabaddi and kho kho."""

from msgspec.structs import replace

from ruleatlas.display.defaults.facts import by_player, facts
from ruleatlas.display.defaults.sports import by_period, scoreboard
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Facts, Line, Piece, Scene, Spot, Table
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined

_HALVES = ("1st half", "2nd half")
_COLOURS: tuple[Colour, Colour] = ("blue", "red")
_MOST_SETS = 10
_KABADDI_POINTS = {
    "Raid": ("touch", "bonus"),
    "Tackle": ("tackle", "super_tackle"),
    "All out": ("all_out",),
    "Extra": ("technical", "self_out", "declared", "point"),
}


@draws("dodgeball")
def dodgeball(sight: Sight) -> Scene:
    summary = sight.summary
    over = sight.data["over"] or summary["ending"] in ("forfeit", "official")
    stage = (*_HALVES, "Tie-break")[summary["period"] - 1] if sight.options["format"] != "single_set" else ""
    caption = "Final" if over else joined([stage, f"Set {len(summary['periods']) + 1}"])
    return Scene(
        [
            scoreboard(sight, caption=caption),
            None if over else _court(sight, places=6),
            _sets(sight),
            by_player(sight, {"next_back": _queues(sight), "dismissed": summary["dismissed"]}),
            _ending(sight),
        ]
    )


def _sets(sight: Sight) -> Table:
    sets = list(enumerate(sight.summary["periods"], 1))[-_MOST_SETS:]
    rows = [
        [name, *(str(points[side]) for _, points in sets), str(sight.summary["score"][side])]
        for side, name in enumerate(sight.names)
    ]
    headings = ["Set", *(str(number) for number, _ in sets), "Points"]
    return Table("", headings, rows if sets else [], strong=len(sets) + 1)


@draws("kabaddi")
def kabaddi(sight: Sight) -> Scene:
    summary = sight.summary
    over, periods = summary["phase"] == "over", (*_HALVES, "Tie-break")
    caption = joined(
        [periods[summary["period"] - 1], summary["clock"], "Do-or-die raid" * summary["do_or_die"]]
    )
    rows = [
        [name, *(str(sum(points[kind] for kind in kinds)) for kinds in _KABADDI_POINTS.values())]
        for name, points in zip(sight.names, summary["points"], strict=True)
    ]
    return Scene(
        [
            replace(scoreboard(sight, caption="Final" if over else caption), active=summary["raiding"]),
            None if over else _court(sight, places=7),
            by_period(sight, periods),
            Table("", ["Points", *_KABADDI_POINTS], rows),
            None if over else by_player(sight, {"next_back": _queues(sight)}),
            _ending(sight),
        ]
    )


def _court(sight: Sight, places: int) -> Board:
    """Each side's players in its own half, from the centre line outwards. An empty place is one who is off."""
    spots = []
    for side, name in enumerate(sight.names):
        player = Piece(f"a player of {name}", "stone", _COLOURS[side], symbol="●")
        for place in range(places):
            piece = player if place < sight.summary["players"][side] else None
            x = (place + 1) * (1 if side else -1)
            spots.append(Spot(x, 0, f"{name} {place + 1}", piece=piece, shape="hole"))
    return Board(spots, [Line(0, -0.8, 0, 0.8, heavy=True)], surface="paper")


def _queues(sight: Sight) -> list[str]:
    """Who is out, in the order of return, where any of them is named."""
    queues = sight.summary["queues"]
    return [", ".join(member or "?" for member in queue) if any(queue) else "" for queue in queues]


@draws("kho_kho")
def kho_kho(sight: Sight) -> Scene:
    summary = sight.summary
    over = summary["phase"] == "over"
    turns = [f"Turn {turn}" for turn in range(1, summary["period"] + 1)]
    caption = joined(["Final"] if over else [turns[-1], summary["clock"], "Follow-on" * summary["follow_on"]])
    chasing = summary["chasing"]
    notes = (
        [] if chasing is None else [["Chasing" if side == chasing else "Defending"] for side in sight.seats]
    )
    chases = ", ".join(time or "no point" for time in summary["chases"])
    return Scene(
        [
            replace(scoreboard(sight, caption=caption, notes=notes), active=chasing),
            None if over else _batches(sight),
            by_period(sight, turns),
            facts(sight, {"on_the_field": ", ".join(summary["defenders"]), "minimum_chases": chases}),
            _ending(sight),
        ]
    )


def _batches(sight: Sight) -> Board:
    """Three batches of three: those still to be caught on the field, and those waiting to enter."""
    summary = sight.summary
    colour = "black" if summary["chasing"] is None else _COLOURS[1 - summary["chasing"]]
    running, waiting = (
        Piece("on the field", "stone", colour, symbol="●"),
        Piece("waiting", "ring", symbol="○"),
    )
    spots, captions = [], []
    for batch in (1, 2, 3):
        captions.append(Caption(4 * batch + 1, 1, f"Batch {batch}"))
        for place in range(3):
            piece = waiting if batch > summary["batch"] else None
            if batch == summary["batch"] and place < summary["defenders_left"]:
                piece = running
            spots.append(Spot(4 * batch + place, 0, f"batch {batch}", piece=piece, shape="hole"))
    return Board(spots, captions=captions, surface="paper")


def _ending(sight: Sight) -> Facts:
    return facts(sight, {key: sight.summary[key] for key in ("ending", "awarded_score")})
