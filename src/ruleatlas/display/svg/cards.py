"""Cards, dominoes and tiles, alone and in fans, rows and piles."""

import math
import re

from ruleatlas.core import CONCEALED
from ruleatlas.display.parts.cards import Cards, Kind, card_name, index_of, is_suited
from ruleatlas.display.svg.dice import pips
from ruleatlas.display.svg.markup import (
    Drawing,
    Markup,
    circle,
    fitted,
    group,
    labelled,
    line,
    moved,
    path,
    rect,
    stacked,
    text,
    text_width,
)
from ruleatlas.display.words import counted
from ruleatlas.games.cards.pack import JOKER

SIZES = {"card": (64, 90), "domino": (38, 76), "tile": (42, 58)}
NARROWEST_STEP, FAN_STEP, BACKS_STEP = 25, 40, 9
"""How much of an overlapped card shows."""

_SUITS = {
    "H": "M0 9C-5 4-10 0-10-4a5 5 0 0 1 10-1a5 5 0 0 1 10 1C10 0 5 4 0 9z",
    "D": "M0-10q3 6 8 10q-5 4-8 10q-3-6-8-10q5-4 8-10z",
    "S": "M0-10C4-5 9-2 9 2a4.2 4.2 0 0 1-8 2q0 4 3 6h-8q3-2 3-6a4.2 4.2 0 0 1-8-2C-9-2-4-5 0-10z",
    "C": "M-3-1.5a4.7 4.7 0 1 1 6 0a4.6 4.6 0 1 1-2 5.5q0 4 3 6h-8q3-2 3-6a4.6 4.6 0 1 1-2-5.5z",
}
_DOMINO = re.compile(r"([0-9]{1,2})[^0-9]([0-9]{1,2})|([0-9])([0-9])")
_TILE = re.compile("([1-9])([mpsz])")
_TILE_SUITS = {"m": ("萬", "red"), "p": ("筒", "blue"), "s": ("索", "green")}
_HONOURS = "東南西北白發中??"
_NAMED_HONOURS = dict(zip(("Ew", "Sw", "Ww", "Nw", "Wd", "Gd", "Rd"), _HONOURS, strict=False))
_TAROCK = re.compile("([0-9]{1,2}|SK)T")


def card(code: str, kind: Kind, target: str | None = None) -> Markup:
    width, height = SIZES[kind]
    face = _back(width, height) if code == CONCEALED else _FACES[kind](code)
    outline, halo = (rect(0, 0, width, height, name, 6) for name in ("card", "halo"))
    return labelled(card_name(code, kind), target, outline, face, halo, data_card="" if target else None)


def _back(width: float, height: float) -> Markup:
    return group(
        rect(3, 3, width - 6, height - 6, "back", 4), rect(8, 8, width - 16, height - 16, "back-line", 2)
    )


def _playing_card(code: str) -> Markup:
    if code == JOKER:
        return group(text(13, 16, "★", 18, "brush"), text(40, 62, "★", 40, "suit"), kind="blue")
    if tarock := _TAROCK.fullmatch(code):
        index = text(13, 15, tarock[1], 17, "suit strong index")
        return group(
            index, text(13, 37, "✦", 17, "suit"), text(41, 65, tarock[1], 26, "suit strong"), kind="blue"
        )
    if not is_suited(code):
        return group(
            text(4, 14, fitted(code, 12, 56), 12, "start suit strong"), _written(code, "card"), kind="black"
        )

    suit = path(_SUITS[code[1]], "suit")
    index = text(13, 15, index_of(code), 17 if code[0] == "T" else 21, "suit strong index")
    marks = [index, moved(13, 37, suit, scale=0.8), moved(41, 65, suit, scale=1.7)]
    if code[0] in "KQJ":
        marks.append(path("M31 43l-2-13 7 5 5-8 5 8 7-5-2 13z", "crown"))
    return group(*marks, kind="red" if code[1] in "DH" else "black")


def _domino(code: str) -> Markup:
    width, height = SIZES["domino"]
    if not (ends := _DOMINO.fullmatch(code)):
        return _written(code, "domino")
    upper, lower = (int(end) for end in ends.groups() if end)
    halves = pips(upper, width / 2, height / 4, width), pips(lower, width / 2, height * 3 / 4, width)
    return group(line(5, height / 2, width - 5, height / 2, "divider"), *halves)


def _tile(code: str) -> Markup:
    if honour := _NAMED_HONOURS.get(code):
        colour = {"Rd": "red", "Gd": "green"}.get(code, "black")
        return group(
            text(21, 14, code[0], 15, "on-card strong"), text(21, 38, honour, 26, "suit"), kind=colour
        )
    if not (tile := _TILE.fullmatch(code)):
        return _written(code, "tile")
    if tile[2] == "z":
        return _written(_HONOURS[int(tile[1]) - 1], "tile")
    character, colour = _TILE_SUITS[tile[2]]
    return group(
        text(21, 16, tile[1], 21, "on-card strong"), text(21, 40, character, 22, "suit"), kind=colour
    )


def _written(code: str, kind: Kind) -> Markup:
    width, height = SIZES[kind]
    size = max(11, min(26, (width - 8) / (text_width(code, 1) or 1)))
    return text(width / 2, height / 2, fitted(code, size, width - 4), size, "on-card strong")


_FACES = {"card": _playing_card, "domino": _domino, "tile": _tile}


def cards(shown: Cards, width: float, scale: float = 1) -> Drawing:
    """Laid out to fit a width, with the label beneath."""
    lay = _chain if shown.spread == "chain" else _spread
    laid = _pile(shown) if shown.spread == "pile" or not shown.cards else lay(shown, width / scale)
    markup, name = laid.markup, shown.label or f"{shown.kind}s"
    if shown.target or shown.face_down:
        halo = rect(0, 0, laid.width, laid.height, "halo", 6)
        top = "" if shown.face_down else f", {card_name(shown.cards[-1], shown.kind)} on top"
        markup = labelled(f"{name}: {counted(len(shown.cards), shown.kind)}{top}", shown.target, markup, halo)
    else:
        markup = group(markup, role="group", aria_label=name)

    if shown.spread == "pile" and len(shown.cards) > 1:
        markup = group(markup, _badge(laid.width - 6, len(shown.cards)))

    rows = [Drawing(laid.width * scale, laid.height * scale, moved(0, 0, markup, scale=scale))]
    if label := fitted(shown.label, 12, width):
        room = text_width(label, 12)
        rows.append(Drawing(room, 13, text(room / 2, 7, label, 12, "on-felt", aria_hidden="true")))
    return stacked(rows, 4)


def _pile(shown: Cards) -> Drawing:
    width, height = SIZES[shown.kind]
    if not shown.cards:
        return Drawing(width, height, rect(1, 1, width - 2, height - 2, "vacant", 6))

    top = shown.cards[-1]
    drawn = [card(top, shown.kind, shown.target_of(top))]
    if len(shown.cards) > 1:
        drawn.insert(0, rect(3, 3, width, height, "card", 6))
    return Drawing(width, height, group(*drawn))


def _badge(x: float, count: int) -> Markup:
    """It lies over the pile's halo, and lets clicks through."""
    return group(circle(x, 6, 12, "badge"), text(x, 6, str(count), 12, "on-badge"), pointer_events="none")


def _chain(shown: Cards, room: float) -> Drawing:
    width, height = SIZES["domino"]
    drawn, x, y, widest = [], 0, 0, 0
    for code in shown.cards:
        across = code == code[::-1]
        reach = width if across else height
        if x + reach > room:
            x, y = 0, y + height + 4
        face = card(code, "domino")
        drawn.append(moved(x, y, face) if across else moved(x, y + (height + width) / 2, face, turn=-90))
        x += reach
        widest = max(widest, x)
    return Drawing(widest, y + height, group(*drawn))


def _spread(shown: Cards, room: float) -> Drawing:
    width, height = SIZES[shown.kind]
    if shown.face_down and shown.spread == "fan":
        widest, narrowest = BACKS_STEP, 1
    elif shown.kind == "card" and shown.spread == "fan":
        widest, narrowest = FAN_STEP, NARROWEST_STEP
    else:
        widest = narrowest = width + 4

    rows = math.ceil(len(shown.cards) / max(1, 1 + (room - width) // narrowest))
    across = math.ceil(len(shown.cards) / rows)
    step = min(widest, (room - width) / max(1, across - 1))
    drop = height * 0.58 if step < width else height + 4

    drawn = [
        moved(index % across * step, index // across * drop, card(code, shown.kind, shown.target_of(code)))
        for index, code in enumerate(shown.cards)
    ]
    return Drawing(width + step * (across - 1), height + drop * (rows - 1), group(*drawn))
