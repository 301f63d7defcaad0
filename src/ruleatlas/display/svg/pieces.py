"""Pieces, each drawn around the origin to fit a cell 100 wide."""

import math
from collections.abc import Callable

from ruleatlas.display.parts import Piece
from ruleatlas.display.svg.markup import Markup, circle, element, group, moved, path, text

_FOOT = "M-27 39h54v-6q0-5-6-5h-42q-6 0-6 5z"
_CHESS = {
    "P": ("M-18 28q11-13 11-28h-7q-1-7 7-9a13 13 0 1 1 14 0q8 2 7 9h-7q0 15 11 28z", ""),
    "R": ("M-19 28l4-40-8-6v-17h10v8h8v-8h10v8h8v-8h10v17l-8 6 4 40z", "M-14-12h28M-17 20h34"),
    "N": (
        "M-19 28c0-15 15-19 17-33-5 4-9 4-13 6-3 3-5 7-9 6-5-1-10-5-8-11 4-7 8-13 11-19 2-4 5-5 7-7l-1-10 9 7 4-8 "
        "4 9c20 3 26 26 22 60z",
        "M-14-18l2-2M7-24q12 10 11 42",
    ),
    "B": (
        "M-16 28q7-7 7-15c-17-9-11-29 6-42a6 6 0 1 1 6 0c17 13 23 33 6 42q0 8 7 15z",
        "M-8 13h16M0-14v16M-7-6h14",
    ),
    "Q": (
        "M-20 28l-3-15-10-32a5 5 0 1 1 3-1l13 22 0-29a5 5 0 1 1 3-1l9 27 3-31a5 5 0 1 1 4 0l3 31 9-27a5 5 0 1 1 3 1"
        "l0 29 13-22a5 5 0 1 1 3 1l-10 32-3 15z",
        "M-21 15q21-6 42 0",
    ),
    "K": (
        "M-20 28l-1-13c-22-16-12-42 13-29q0-7 5-10v-6h-7v-6h7v-7h6v7h7v6h-7v6q5 3 5 10c25-13 35 13 13 29l-1 13z",
        "M-20 16q20-6 40 0M-8-13q6 10 8 24q2-14 8-24",
    ),
}
_CROWN = "M-19 13l-4-25 13 10 10-16 10 16 13-10-4 25z"
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
MOST_SEEDS = 20


def piece(shown: Piece, cell: float) -> Markup:
    drawn = group(*_LOOKS[shown.look](shown), kind=f"piece {shown.colour or 'ink'}")
    return moved(0, 0, drawn, scale=cell / 100 * shown.size, turn=180 * shown.inverted)


def _face(shown: Piece, size: float, kind: str, y: float = 0) -> Markup:
    return text(0, y, shown.face, size * min(1, 2 / (len(shown.face) or 1)), kind)


def _stone(shown: Piece) -> list[Markup]:
    shine = element("ellipse", kind="shine", cx=-14, cy=-18, rx=15, ry=10, transform="rotate(-12)")
    body = [circle(2, 3, 45, "shadow"), circle(0, 0, 45, "body")]
    return [*body, _face(shown, 46, "relief") if shown.face else shine]


def _disc(shown: Piece) -> list[Markup]:
    body = [circle(0, 4, 40, "shadow"), circle(0, 0, 40, "body"), circle(0, 0, 30, "detail faint")]
    return [*body, path(_CROWN, "crown") if shown.face == "K" else _face(shown, 40, "relief")]


def _chess(shown: Piece) -> list[Markup]:
    outline, detail = _CHESS[shown.face]
    return [path(outline, "body"), path(_FOOT, "body"), path(detail, "detail")]


def _wedge(shown: Piece) -> list[Markup]:
    return [path("M0-45l29 12 10 76h-78l10-76z", "boxwood"), _face(shown, 50, "brush", y=6)]


def _token(shown: Piece) -> list[Markup]:
    body = [circle(0, 4, 45, "shadow"), circle(0, 0, 45, "boxwood"), circle(0, 0, 37, "stroke thin")]
    return [*body, _face(shown, 50, "brush")]


def _octagon(shown: Piece) -> list[Markup]:
    return [path("M-19-46h38l27 27v38l-27 27h-38l-27-27v-38z", "boxwood"), _face(shown, 56, "brush")]


def _seeds(shown: Piece) -> list[Markup]:
    """Scattered like a sunflower's, so that any number looks natural."""
    seeds = []
    for index in range(min(shown.count, MOST_SEEDS)):
        reach, angle = 7.6 * math.sqrt(index + 0.6), index * _GOLDEN_ANGLE
        seeds.append(circle(reach * math.cos(angle), reach * math.sin(angle), 6.5, "seed"))
    return [*seeds, circle(28, 30, 20, "badge"), text(28, 30, shown.face, 25, "on-badge")]


_LOOKS: dict[str, Callable[[Piece], list[Markup]]] = {
    "stone": _stone,
    "disc": _disc,
    "chess": _chess,
    "wedge": _wedge,
    "token": _token,
    "octagon": _octagon,
    "seeds": _seeds,
    "cross": lambda _: [path("M-24-24l48 48m0-48l-48 48", "stroke")],
    "ring": lambda _: [circle(0, 0, 26, "stroke")],
    "text": lambda shown: [_face(shown, 56, "pen")],
}
