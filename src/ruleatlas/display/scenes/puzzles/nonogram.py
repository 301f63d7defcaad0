"""Nonograms."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Piece, Scene, Spot, Tone
from ruleatlas.display.scenes.puzzles import paper
from ruleatlas.display.sight import Sight
from ruleatlas.games.puzzles.nonogram import COLOURS, CROSSED, UNKNOWN

_TONES: tuple[Tone, ...] = ("black", "red", "blue", "green", "dark", "light", "shaded", "solid")
_CROSS = Piece("crossed", "cross", "red", symbol="×", size=0.7)
_LOWERED = "₁₂₃₄₅₆₇₈"
_GUIDE_LINES = (5, 5)


@draws("nonogram")
def nonogram(sight: Sight) -> Scene:
    cells, width = sight.data["cells"], len(sight.data["columns"])
    if not cells:
        return paper.NOT_SET_UP
    board = paper.grid([None] * len(cells), width, {}, _GUIDE_LINES)
    spots = [_marked(sight, spot, symbol) for spot, symbol in zip(board.spots, cells, strict=True)]
    board = replace(board, spots=[*spots, *_clues(sight)])
    mistakes = paper.mistakes(sight.summary["mistakes"], sight.options["max_mistakes"])
    if sight.seat is None:
        return Scene([board, mistakes])

    keys = [
        _marked(sight, Spot(0, 0, "mark as", f"mark {symbol}"), symbol)
        for symbol in COLOURS[: sight.options["colours"]] + CROSSED + UNKNOWN
    ]
    pad = paper.pad("A click fills or clears. Or choose a mark, then a cell.", keys)
    return Scene([board, pad, mistakes], ways=partial(_ways, sight))


def _marked(sight: Sight, spot: Spot, symbol: str) -> Spot:
    if symbol not in COLOURS:
        return replace(spot, piece=_CROSS if symbol == CROSSED else None)
    if sight.options["colours"] == 1:
        return replace(spot, tone="solid")
    return replace(spot, tone=_TONES[int(symbol) - 1], piece=Piece(f"colour {symbol}", "text", symbol=symbol))


def _clues(sight: Sight) -> Iterator[Spot]:
    """The clues of a line that matches are shaded."""
    for kind in ("row", "column"):
        lines = zip(sight.data[f"{kind}s"], sight.summary[f"{kind}s_matching"], strict=True)
        for line, (clue, matching) in enumerate(lines):
            runs = list(zip(clue["lengths"], clue["colours"], strict=True)) or [(0, 1)]
            for back, (length, colour) in enumerate(runs, -len(runs)):
                piece, tone = _run(sight, length, colour)
                x, y = (back, line) if kind == "row" else (line, back)
                yield Spot(
                    x, y, f"clue of {kind} {line + 1}", piece=piece, tone="shaded" if matching else tone
                )


def _run(sight: Sight, length: int, colour: int) -> tuple[Piece, Tone]:
    if sight.options["colours"] == 1 or not length:
        return Piece(str(length), "text", face=str(length)), "plain"
    symbol = f"{length}{_LOWERED[colour - 1]}"
    return Piece(f"{length} in colour {colour}", "text", face=str(length), symbol=symbol), _TONES[colour - 1]


def _ways(sight: Sight, action: Json) -> list[list[str]]:
    params = action["params"]
    if action["type"] != "mark":
        return []
    cell, now = paper.cell_target(params), sight.summary["grid"][params["row"] - 1][params["column"] - 1]
    symbol = {"crossed": CROSSED, "unknown": UNKNOWN}.get(params["mark"]) or str(params["colour"])
    is_plain_click = symbol == (COLOURS[0] if now == UNKNOWN else UNKNOWN)
    return [[f"mark {symbol}", cell], *([[cell]] if is_plain_click else [])]
