"""The backgammon board."""

from collections.abc import Iterator

from msgspec.structs import replace

from ruleatlas.display.parts import Points, Spot
from ruleatlas.display.svg.boards import spot_label, with_plates
from ruleatlas.display.svg.dice import pips
from ruleatlas.display.svg.markup import (
    WIDTH,
    Drawing,
    Markup,
    circle,
    group,
    labelled,
    moved,
    path,
    rect,
    text,
)
from ruleatlas.display.svg.pieces import piece

POINT, LENGTH, HEIGHT, RIM = 33, 158, 390, 22
LEFT = (WIDTH - 14 * POINT) / 2 - 2
BAR, TRAY = LEFT + 6.5 * POINT, LEFT + 13.5 * POINT + 5
TALLEST_STACK = 5
DIE = 28


def points(shown: Points) -> Drawing:
    drawn = [rect(0.5, 0.5, WIDTH - 1, HEIGHT - 1, "surface", 10)]
    drawn += [rect(LEFT + POINT * start, RIM, 6 * POINT, HEIGHT - 2 * RIM, "tone-light") for start in (0, 7)]
    drawn.append(rect(TRAY - POINT / 2, RIM, POINT, HEIGHT - 2 * RIM, "pit", 4))

    for index, spot in enumerate(shown.points):
        top = index >= 12
        column = index - 12 if top else 11 - index
        x = LEFT + POINT * (column + (column >= 6) + 0.5)
        drawn.append(
            text(x, RIM / 2 if top else HEIGHT - RIM / 2, spot.name, 11, "caption", aria_hidden="true")
        )
        drawn.append(_stack(spot, x, top, "tone-dark" if index % 2 else "tone-red"))
    for x, (far, near) in ((BAR, shown.bar), (TRAY, shown.off)):
        drawn += [_stack(far, x, top=True), _stack(near, x, top=False)]
    if shown.dice:
        drawn.append(labelled(f"dice: {', '.join(map(str, shown.dice))}", None, *_dice(shown.dice)))
    return with_plates(Drawing(WIDTH, HEIGHT, group(*drawn, kind="wood")), shown.far, shown.near)


def _dice(faces: list[int]) -> Iterator[Markup]:
    """Between the rows of points, on the right half."""
    for index, face in enumerate(faces):
        x = LEFT + 10 * POINT + (DIE + 8) * (index - (len(faces) - 1) / 2)
        yield rect(x - DIE / 2, (HEIGHT - DIE) / 2, DIE, DIE, "card", 6)
        yield pips(face, x, HEIGHT / 2, DIE)


def _stack(spot: Spot, x: float, top: bool, tone: str = "") -> Markup:
    inward = 1 if top else -1
    drawn = [path(f"M{-POINT / 2} 0h{POINT}L0 {inward * LENGTH}z", tone)] if tone else []
    drawn.append(rect(-POINT / 2, 0 if top else -LENGTH, POINT, LENGTH, "halo"))

    if men := spot.piece:
        for height in range(min(men.count, TALLEST_STACK)):
            numbered = height == TALLEST_STACK - 1 and men.count > TALLEST_STACK
            man = piece(replace(men, face=str(men.count) if numbered else ""), POINT * 1.17)
            drawn.append(moved(0, inward * (POINT - 2) * (height + 0.5), man))
    drawn.append(circle(0, inward * (LENGTH - 14), 6, "hint"))
    stack = labelled(spot_label(spot), spot.target, *drawn, data_piece="" if men else None)
    return moved(x, RIM if top else HEIGHT - RIM, stack)
