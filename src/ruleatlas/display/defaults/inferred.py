"""A scene for a game that has none, as rulepacks do not: boards, cards and dice are known by their shape."""

import math
import re
from collections import Counter
from typing import Any

from ruleatlas import registry
from ruleatlas.core.values import Json
from ruleatlas.display import layouts
from ruleatlas.display.defaults.cards import card_table, is_dealt
from ruleatlas.display.defaults.facts import the_rest
from ruleatlas.display.layouts import Layout
from ruleatlas.display.parts import (
    CLICKS,
    Board,
    Caption,
    Cards,
    Dice,
    Part,
    Piece,
    Scene,
    Scoreboard,
    Spot,
    action_target,
)
from ruleatlas.display.parts.boards import Colour
from ruleatlas.display.parts.cards import is_suited
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, phrase

COLOURS: tuple[Colour, ...] = ("red", "gold", "green", "blue", "black", "white")
MOST_CELLS = 2500
HEAP_WIDTH = 10
_BOARD = re.compile("board|grid|cells|squares")
_DICE = re.compile(r"(^|_)(dice|die|roll)$")
_PILE = re.compile("stock|deck|pile|discard|talon")
_HEAP = re.compile("pile|heap|stones|sticks|counters")
_BLANKS = (None, -1, "", ".", " ")


def inferred_scene(sight: Sight) -> Scene:
    data = sight.data
    boards = {
        key: board
        for key, value in data.items()
        if _BOARD.search(key) and (board := _board(sight, key, value))
    }
    dice = {
        key: Dice(faces, heading(key))
        for key, value in data.items()
        if _DICE.search(key) and (faces := _faces(value))
    }
    cards, card_keys = _cards(sight, {key: value for key, value in data.items() if key not in boards})

    heaps = {key: _heap(key, value) for key, value in data.items() if _is_heap(key, value)}
    scores = {} if boards or cards else _scoreboards(sight)

    parts: list[Part | None] = [*boards.values(), *cards, *heaps.values(), *scores.values(), *dice.values()]
    shown = {*boards, *dice, *card_keys, *scores, "turn", "to_act"}
    rest = the_rest(sight, shown, sight.summary or data)
    return Scene([*parts, *rest], clicks=_clicks(sight) if boards else CLICKS)


def _scoreboards(sight: Sight) -> dict[str, Scoreboard]:
    facts, active = sight.summary or sight.data, next(iter(sight.to_act), None)
    return {
        key: Scoreboard(sight.names, [phrase(score) for score in facts[key]], active=active)
        for key in ("score", "scores")
        if len(sight.names) == 2 and sight.is_per_seat(facts.get(key))
    }


def _is_heap(key: str, value: Any) -> bool:
    return bool(_HEAP.search(key)) and type(value) is int and 0 <= value <= 10 * HEAP_WIDTH


def _heap(key: str, count: int) -> Board:
    counter = Piece("counter", "disc", "gold")
    rows = max(1, math.ceil(count / HEAP_WIDTH))
    spots = [
        Spot(cell % HEAP_WIDTH, cell // HEAP_WIDTH, key, None, counter if cell < count else None, "point")
        for cell in range(rows * HEAP_WIDTH)
    ]
    return Board(spots, surface="baize")


def _parameters(sight: Sight) -> list[str]:
    manual = registry.rulebook(sight.game, sight.variant, len(sight.names)).manual()
    return [name for action in manual["actions"] for name in action["params_schema"]]


def _clicks(sight: Sight) -> tuple[str, ...]:
    if _is_dropped_into(sight):
        return ("column", "col")
    return (*CLICKS, "square", "index", "position", "row col", "y x")


def _is_dropped_into(sight: Sight) -> bool:
    names = set(_parameters(sight))
    return "row" not in names and bool(names & {"column", "col"})


def _board(sight: Sight, key: str, value: Any) -> Board | None:
    if not isinstance(value, list) or not value:
        return None
    nested = all(isinstance(row, list) for row in value)
    cells = [cell for row in value for cell in row] if nested else value
    if len(cells) > MOST_CELLS or any(
        isinstance(cell, list | dict) or is_suited(str(cell)) for cell in cells
    ):
        return None

    opening = _opening(sight).get(key) or []
    if nested and _is_dropped_into(sight) and not any(opening):
        return _stacks(sight, value)
    if not cells or (nested and len(set(map(len, value))) > 1):
        return None

    layout = Layout.paired(len(value[0]), len(value)) if nested else _flat_layout(sight, len(cells))
    if _is_dropped_into(sight):
        layout = layout._replace(targets=[str(cell % layout.columns) for cell in range(len(cells))])
    elif "row" not in _parameters(sight) and "y" not in _parameters(sight):
        layout = Layout.numbered(layout.columns, layout.rows)
    blank = _blank(opening)
    board = layouts.puzzle([_mark(sight, cell, blank) for cell in cells], layout)
    return _between(sight, board, ("blue", "red"))


def _opening(sight: Sight) -> Json:
    rules = registry.rulebook(sight.game, sight.variant, len(sight.names))
    opening: Json = rules.view(rules.initial(), None)
    return opening


def _blank(opening: Any) -> Any:
    """Zero is an empty cell, and not seat 0's mark, on a board that begins mostly as zeros."""
    rows = opening if isinstance(opening, list) else []
    cells = Counter(str(cell) for row in rows for cell in (row if isinstance(row, list) else [row]))
    return 0 if cells and cells.most_common(1)[0][0] in ("0", "False") else None


def _flat_layout(sight: Sight, cells: int) -> Layout:
    widths = [sight.options.get(name) for name in ("columns", "width", "size")]
    fitting = [
        width
        for width in (*widths, math.isqrt(cells))
        if type(width) is int and width > 1 and cells % width == 0
    ]
    columns = fitting[0] if fitting and cells > 3 else cells
    return Layout.paired(columns, cells // columns)


def _mark(sight: Sight, cell: Any, blank: Any) -> Piece | None:
    if cell in _BLANKS or cell == blank:
        return None
    seat = cell - 1 if blank == 0 and type(cell) is int else cell
    if not sight.is_seat(seat) or len(sight.names) == 1:
        return layouts.written(phrase(cell)[:4])
    if len(sight.names) == 2:
        return Piece(sight.names[seat], "ring" if seat else "cross", "red" if seat else "blue")
    return _counter(sight, seat)


def _counter(sight: Sight, cell: Any) -> Piece:
    if not sight.is_seat(cell):
        return layouts.written(phrase(cell)[:4])
    return Piece(sight.names[cell], "disc", COLOURS[cell % len(COLOURS)], size=1.1)


def _stacks(sight: Sight, columns: list[list[Any]]) -> Board | None:
    """Columns that fill from the bottom."""
    stated = sight.options.get("rows", sight.options.get("height"))
    height = max(stated if type(stated) is int else len(columns) - 1, 1, *map(len, columns))
    if height * len(columns) > MOST_CELLS:
        return None
    spots = [
        Spot(
            x,
            -y,
            f"column {x}, height {y + 1}",
            str(x),
            _counter(sight, column[y]) if y < len(column) else None,
            "pit",
        )
        for x, column in enumerate(columns)
        for y in range(height)
    ]
    captions = [Caption(x, layouts.MARGIN, str(x)) for x in range(len(columns))]
    return _between(sight, Board(spots, captions=captions, surface="frame"), COLOURS)


def _between(sight: Sight, board: Board, colours: tuple[Colour, ...]) -> Board:
    return (
        layouts.between(board, layouts.plates(sight, colours), sight.near) if len(sight.names) == 2 else board
    )


def _faces(value: Any) -> list[int | str]:
    faces = value if isinstance(value, list) else [value]
    return faces if all((type(face) is int and face > 0) or face == "?" for face in faces) else []


def _is_cards(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(card, str) and (card == "?" or is_suited(card)) for card in value
    )


def _cards(sight: Sight, data: Json) -> tuple[list[Part], list[str]]:
    """The hands around a table, with any other cards in the middle; and the keys that this shows."""
    hands: Any = data.get("hands")
    seated = is_dealt(sight, hands)
    centre = {}
    for key, value in data.items():
        cards = [value] if isinstance(value, str) else value
        if _is_cards(cards) and (any(map(is_suited, cards)) or (seated and _PILE.search(key))):
            stock = action_target("draw") if _PILE.search(key) and set(cards) <= {"?"} else None
            spread: Any = "pile" if _PILE.search(key) else "fan"
            centre[key] = Cards(
                cards, heading(key), spread, clickable=spread == "fan" and not seated, target=stock
            )

    if not seated:
        return [*centre.values()], [*centre]
    spelt = [[str(card) if isinstance(card, str | int) else phrase(card) for card in hand] for hand in hands]
    return [card_table(sight, hands=spelt, centre=list(centre.values()))], ["hands", *centre]
