"""Dice, and the pips that dominoes share with them."""

from ruleatlas.display.parts import Dice
from ruleatlas.display.svg.markup import (
    WIDTH,
    Drawing,
    Markup,
    circle,
    fitted,
    flowed,
    framed,
    group,
    labelled,
    rect,
    stacked,
    text,
)

DIE = 46
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
"""For each number, which of nine places hold a pip."""


def pips(count: int, x: float, y: float, size: float) -> Markup:
    """The spots of a square face whose centre is at x and y."""
    if not 0 <= count < len(_PIPS):
        return text(x, y, str(count), size * 0.5, "on-card strong")
    places = [divmod(int(place), 3) for place in _PIPS[count]]
    step = size * 0.26
    return group(
        *(circle(x + (column - 1) * step, y + (row - 1) * step, size * 0.09, "pip") for row, column in places)
    )


def dice(shown: Dice) -> Drawing:
    rows = [flowed(map(_die, shown.faces), WIDTH - 24, 10)]
    if shown.label:
        rows.append(Drawing(0, 14, text(0, 7, fitted(shown.label, 13, WIDTH - 24), 13, "muted")))
    width, height, markup = framed(stacked(rows, 8), "panel", 12)
    label = f"{shown.label or 'dice'}: {', '.join(map(str, shown.faces))}"
    return Drawing(
        width, height, labelled(label, shown.target, markup, rect(1, 1, width - 2, height - 2, "halo", 14))
    )


def _die(face: int | str) -> Drawing:
    middle = DIE / 2
    if isinstance(face, int) and 1 <= face <= 6:
        marks = pips(face, middle, middle, DIE)
    else:
        marks = text(middle, middle, fitted(str(face), 20, DIE), 20, "on-card strong")
    return Drawing(DIE, DIE, group(rect(0, 0, DIE, DIE, "card", 9), marks))
