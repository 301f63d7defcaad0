"""The scene of baseball and softball: the line score, the bases and the count."""

from itertools import pairwise

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Board, Caption, Line, Piece, Scene, Spot, Table
from ruleatlas.display.sight import Sight

_BASES = {"first": (2, 1), "second": (1, 0), "third": (0, 1)}
_HOME = (1, 2)
_LAMPS = {"balls": 3, "strikes": 2, "outs": 2}
_LAMPS_FROM = 5
_MOST_INNINGS = 12


@draws("baseball", "softball")
def ballgame(sight: Sight) -> Scene:
    summary, play = sight.summary, sight.summary["play"]
    ending = {key: summary[key] for key in ("ending", "awarded_score")}
    if play is None:
        return Scene([_line_score(sight), facts(sight, ending)])
    runners = {f"on_{base}": runner for base, runner in zip(_BASES, play["runners"], strict=True)}
    named = {"at_bat": play["batter"], "pitching": play["pitcher"], **runners}
    return Scene([_line_score(sight), _infield(play), facts(sight, named | ending)])


def _line_score(sight: Sight) -> Table:
    """The side that bats first is on top. A long game loses its early innings, as in a ballpark."""
    summary, first = sight.summary, sight.data["first"]
    innings = range(max(sight.options["innings"], summary["inning"]))[-_MOST_INNINGS:]
    rows = []
    for side in (first, 1 - first):
        line = summary["line_score"][side]
        cells = [line[inning] if inning < len(line) else "" for inning in innings]
        rows.append([sight.names[side], *cells, str(summary["runs"][side]), str(summary["hits"][side])])

    headings = ["", *(str(inning + 1) for inning in innings), "R", "H"]
    if summary["play"] is None:
        return Table("Final", headings, rows, strong=len(innings) + 1)
    title = f"{summary['half'].capitalize()} of inning {summary['inning']}"
    return Table(title, headings, rows, strong=len(innings) + 1, highlighted=[summary["half"] == "bottom"])


def _infield(play: Json) -> Board:
    spots = [Spot(*_HOME, "home plate", piece=Piece("batter", "ring", size=0.6), shape="point")]
    for (base, (x, y)), taken in zip(_BASES.items(), play["bases"], strict=True):
        runner = Piece("runner", "stone", "gold", symbol="◆", size=0.7) if taken else None
        spots.append(Spot(x, y, f"{base} base", piece=runner, shape="hole"))

    captions = []
    for row, (name, lamps) in enumerate(_LAMPS.items()):
        captions.append(Caption(_LAMPS_FROM - 1, row, name[0].upper(), large=True))
        lit = Piece("lit", "stone", "red" if name == "outs" else "gold", symbol="●", size=0.5)
        spots += [
            Spot(
                _LAMPS_FROM + lamp,
                row,
                f"{name} {lamp + 1}",
                piece=lit if lamp < play[name] else None,
                shape="hole",
            )
            for lamp in range(lamps)
        ]
    paths = [Line(*start, *end) for start, end in pairwise([_HOME, *_BASES.values(), _HOME])]
    return Board(spots, paths, captions, surface="baize", sparse=True)
