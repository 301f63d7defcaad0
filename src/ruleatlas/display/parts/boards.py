"""Boards. One shape serves them all: spots at coordinates, with lines and captions around them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

Colour = Literal["white", "black", "red", "blue", "green", "gold", "brown", "pink", "orange"]
Look = Literal["stone", "disc", "chess", "wedge", "token", "octagon", "cross", "ring", "seeds", "text"]
Shape = Literal["square", "hex", "point", "hole", "pit"]
Tone = Literal["plain", "light", "dark", "shaded", "solid", "red", "blue", "green", "black"]


class Piece(Struct, frozen=True):
    name: str
    """What a screen reader says: `white knight`."""
    look: Look = "stone"
    colour: Colour | None = None
    face: str = ""
    """What is written on it. For the look `chess`, one of KQRBNP."""
    symbol: str = ""
    """How a terminal shows it, if not by its face or its colour."""
    count: int = 1
    inverted: bool = False
    size: float = 1


class Spot(Struct, frozen=True):
    """A place for a piece. Its centre is measured in cells, with y growing downwards."""

    x: float
    y: float
    name: str
    target: str | None = None
    piece: Piece | None = None
    shape: Shape = "square"
    tone: Tone = "plain"
    note: str = ""
    """Small print in the corner, like a draughts square's number."""
    sums: tuple[int | None, int | None] | None = None
    """A Kakuro clue: down, and across."""
    alert: bool = False
    height: float = 1
    width: float = 1
    label: str = ""
    """Printed on the spot, above its note and under any piece, like a bet's name on a layout."""


class Line(Struct, frozen=True):
    x1: float
    y1: float
    x2: float
    y2: float
    heavy: bool = False
    colour: Colour | None = None


class Caption(Struct, frozen=True):
    x: float
    y: float
    text: str
    large: bool = False


class Plate(Struct, frozen=True):
    """A player's name beside a board, and any pieces held off it, by target."""

    name: str
    colour: Colour
    note: str = ""
    active: bool = False
    held: list[tuple[str | None, Piece]] = []


class Board(Struct, frozen=True):
    spots: list[Spot]
    lines: list[Line] = []
    captions: list[Caption] = []
    stars: list[tuple[float, float]] = []
    surface: Literal["wood", "paper", "baize", "frame"] = "wood"
    sparse: bool = False
    """Whether the lines tell which spots are joined, so that a terminal must leave room for them."""
    far: Plate | None = None
    near: Plate | None = None
    keypad: bool = False
    """Whether its spots are only keys to click, which a terminal leaves out."""

    def targets(self) -> Iterator[str | None]:
        yield from (spot.target for spot in self.spots)
        for plate in filter(None, (self.far, self.near)):
            yield from (target for target, _ in plate.held)


class Points(Struct, frozen=True):
    """A backgammon board. Each spot's piece has a `count`, and its coordinates are not used."""

    points: list[Spot]
    """All 24, clockwise from the bottom right."""
    bar: tuple[Spot, Spot]
    """The far player's, then the near player's; `off` likewise."""
    off: tuple[Spot, Spot]
    far: Plate | None = None
    near: Plate | None = None
    dice: list[int] = []

    def targets(self) -> Iterator[str | None]:
        return (spot.target for spot in (*self.points, *self.bar, *self.off))
