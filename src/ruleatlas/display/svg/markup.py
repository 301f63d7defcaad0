"""SVG elements, and laying drawings out. Only `element` makes markup, and it escapes whatever is not."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from rich.cells import cell_len

from ruleatlas.display.words import clipped, showable

WIDTH = 480
"""The width that parts aim for. A phone shows it at about three quarters of its size."""

_CELL = 0.6
"""A letter's width in ems, on the wide side, since the reader's font is unknown."""


class Markup(str):
    __slots__ = ()


Child = str | None
Attribute = str | float | None


class Drawing(NamedTuple):
    width: float
    height: float
    markup: Markup


def element(tag: str, *children: Child, kind: str = "", **attributes: Attribute) -> Markup:
    """`kind` lists style classes, which get a prefix so that they cannot meet a page's own."""
    attributes["class"] = " ".join(f"ra-{name}" for name in kind.split()) or None
    given = "".join(
        f' {name.replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    inner = "".join(child if isinstance(child, Markup) else _value(child) for child in children if child)
    return Markup(f"<{tag}{given}>{inner}</{tag}>" if inner else f"<{tag}{given}/>")


def _value(value: str | float) -> str:
    return escape(showable(value)) if isinstance(value, str) else f"{round(value, 2):g}"


def group(*children: Child, kind: str = "", **attributes: Attribute) -> Markup:
    return element("g", *children, kind=kind, **attributes)


def moved(x: float, y: float, *children: Child, scale: float = 1, turn: float = 0) -> Markup:
    transform = f"translate({_value(x)} {_value(y)})"
    transform += f" scale({scale:.3g})" if scale != 1 else ""
    transform += f" rotate({turn:g})" if turn else ""
    return group(*children, transform=transform)


def labelled(label: str, target: str | None, *children: Child, **attributes: Attribute) -> Markup:
    """One thing to a screen reader, and to a client if it has a target."""
    return group(*children, kind="", role="img", aria_label=label, data_target=target, **attributes)


def rect(x: float, y: float, width: float, height: float, kind: str, radius: float | None = None) -> Markup:
    return element("rect", kind=kind, x=x, y=y, width=width, height=height, rx=radius)


def circle(x: float, y: float, radius: float, kind: str) -> Markup:
    return element("circle", kind=kind, cx=x or None, cy=y or None, r=radius)


def path(outline: str, kind: str) -> Markup:
    return element("path", kind=kind, d=outline)


def line(x1: float, y1: float, x2: float, y2: float, kind: str) -> Markup:
    return element("line", kind=kind, x1=x1, y1=y1, x2=x2, y2=y2)


def text(x: float, y: float, words: str, size: float, kind: str = "", **attributes: Attribute) -> Markup:
    """Text whose middle is at y. It is centred on x, unless its kind is `start` or `end`."""
    return element("text", words, kind=kind, x=x, y=y + size * 0.35, font_size=size, **attributes)


def text_width(words: str, size: float) -> float:
    return cell_len(words) * size * _CELL


def fitted(words: str, size: float, width: float) -> str:
    return clipped(words, max(2, int(width / (size * _CELL) + 0.01)))


def stacked(drawings: Sequence[Drawing], gap: float) -> Drawing:
    """One below another, centred."""
    width, y, placed = max((each.width for each in drawings), default=0), 0.0, []
    for each in drawings:
        placed.append(moved((width - each.width) / 2, y, each.markup))
        y += each.height + gap
    return Drawing(width, max(0, y - gap), Markup("".join(placed)))


def abreast(drawings: Sequence[Drawing], gap: float) -> Drawing:
    """Side by side, with their tops level."""
    x, placed = 0.0, []
    for each in drawings:
        placed.append(moved(x, 0, each.markup))
        x += each.width + gap
    return Drawing(
        max(0, x - gap), max((each.height for each in drawings), default=0), Markup("".join(placed))
    )


def flowed(drawings: Iterable[Drawing], width: float, gap: float) -> Drawing:
    """In centred rows that are no wider than `width`."""
    rows: list[list[Drawing]] = []
    room = 0.0
    for each in drawings:
        if not rows or each.width > room:
            rows.append([])
            room = width
        rows[-1].append(each)
        room -= each.width + gap
    return stacked([abreast(row, gap) for row in rows], gap)


def framed(drawing: Drawing, kind: str, padding: float, radius: float = 14) -> Drawing:
    """On a background of at least the usual width."""
    width, height = max(WIDTH, drawing.width + 2 * padding), drawing.height + 2 * padding
    inside = moved((width - drawing.width) / 2, padding, drawing.markup)
    return Drawing(width, height, group(rect(0.5, 0.5, width - 1, height - 1, kind, radius), inside))
