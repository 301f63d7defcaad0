"""Boards, and the players' plates above and below them."""

import math

from ruleatlas.display.parts import Board, Piece, Plate, Spot
from ruleatlas.display.svg.markup import (
    WIDTH,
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
from ruleatlas.display.svg.pieces import piece
from ruleatlas.display.words import joined

SMALLEST_CELL, LARGEST_CELL = 22, 110
SMALLEST_PRINT = 8
PADDING = 10
PLATE_HEIGHT, HELD_CELL = 42, 38
_HEX_PITCH = math.sqrt(3) / 2


def board(shown: Board) -> Drawing:
    pitch = _HEX_PITCH if any(map(_is_staggered, shown.spots)) else 1
    left, top, right, bottom = _extent(shown, pitch)
    cell = min(LARGEST_CELL, max(SMALLEST_CELL, (WIDTH - 2 * PADDING) / (right - left)))
    width, height = (right - left) * cell + 2 * PADDING, (bottom - top) * cell + 2 * PADDING

    inside = moved(PADDING - left * cell, PADDING - top * cell, *_layers(shown, cell, cell * pitch))
    surface = rect(0.5, 0.5, width - 1, height - 1, "surface", 10)
    kind = f"{shown.surface} keypad" if shown.keypad else shown.surface
    drawing = Drawing(width, height, group(surface, inside, kind=kind))
    return with_plates(drawing, shown.far, shown.near)


def _is_staggered(spot: Spot) -> bool:
    return spot.shape == "hex" or (spot.shape == "hole" and spot.x % 1 == 0.5)


def _extent(shown: Board, pitch: float) -> tuple[float, float, float, float]:
    boxes = [(spot.x, spot.y * pitch, spot.width / 2, spot.height / 2 / pitch) for spot in shown.spots]
    boxes += [
        (each.x, each.y * pitch, 0.1 + 0.2 * each.large, 0.1 + 0.2 * each.large) for each in shown.captions
    ]
    boxes += [
        (x, y * pitch, 0, 0) for each in shown.lines for x, y in ((each.x1, each.y1), (each.x2, each.y2))
    ]
    return (
        min(x - half for x, _, half, _ in boxes),
        min(y - half for _, y, _, half in boxes),
        max(x + half for x, _, half, _ in boxes),
        max(y + half for _, y, _, half in boxes),
    )


def _layers(shown: Board, cell: float, row: float) -> list[Markup]:
    """The ground, then the lines, then what stands on them."""
    ground = [
        moved(spot.x * cell, spot.y * row, *_ground(spot, cell))
        for spot in shown.spots
        if spot.shape != "point"
    ]
    for each in shown.lines:
        kind = f"edge {each.colour}" if each.colour else "rule heavy" if each.heavy else "rule"
        ground.append(line(each.x1 * cell, each.y1 * row, each.x2 * cell, each.y2 * row, kind))
    ground += [circle(x * cell, y * row, max(2.5, cell * 0.07), "star") for x, y in shown.stars]
    ground += [
        text(each.x * cell, each.y * row, each.text, min(22, cell * (0.5 if each.large else 0.4)), "caption")
        if each.large
        else text(each.x * cell, each.y * row, each.text, min(13, cell * 0.4), "caption", aria_hidden="true")
        for each in shown.captions
    ]
    # A narrow spot may straddle others, as a split does in roulette, and so lies on top.
    in_reading_order = sorted(shown.spots, key=lambda spot: (spot.width < 1, spot.y, spot.x))
    return ground + [moved(spot.x * cell, spot.y * row, _spot(spot, cell)) for spot in in_reading_order]


def _outline(spot: Spot, cell: float, kind: str) -> Markup:
    half = cell / 2
    if spot.shape == "square":
        return rect(-half * spot.width, -half * spot.height, cell * spot.width, cell * spot.height, kind)
    if spot.shape == "hex":
        reach, angles = cell / math.sqrt(3), [math.pi * corner / 3 for corner in range(6)]
        corners = [f"{reach * math.sin(angle):.1f} {reach * math.cos(angle):.1f}" for angle in angles]
        return path(f"M{'L'.join(corners)}z", kind)
    width, height = cell * (spot.width - 0.08), cell * (spot.height - 0.08)
    return rect(-width / 2, -height / 2, width, height, kind, half)


def _ground(spot: Spot, cell: float) -> list[Markup]:
    if spot.shape == "hole":
        return [
            circle(0, 0, cell * 0.13, "star")
            if spot.tone == "plain"
            else circle(0, 0, cell * 0.3, f"cell tone-{spot.tone}")
        ]
    return [
        _outline(
            spot, cell, "pit" if (spot.shape, spot.tone) == ("pit", "plain") else f"cell tone-{spot.tone}"
        )
    ]


def _spot(spot: Spot, cell: float) -> Markup:
    if spot.label:
        return _printed(spot, cell)
    if not (spot.target or spot.piece or spot.sums or spot.note):
        return Markup()
    return labelled(
        spot_label(spot),
        spot.target,
        _outline(spot, cell, "halo"),
        circle(0, 0, cell * 0.47, "alert") if spot.alert else None,
        text(-cell * 0.46, -cell * 0.36, spot.note, min(12, cell * 0.22), "start note")
        if spot.note
        else None,
        _sums(*spot.sums, cell) if spot.sums else None,
        group(piece(spot.piece, cell), kind=f"on-{spot.tone}")
        if spot.piece
        else circle(0, 0, cell * 0.14, "hint"),
        data_piece="" if spot.piece else None,
    )


def _printed(spot: Spot, cell: float) -> Markup:
    """A spot with words on it. A piece lies at its right end."""
    room = cell * spot.width - 6

    def words(said: str, y: float, largest: float, kind: str) -> Markup:
        size = max(SMALLEST_PRINT, min(largest, room / text_width(said, 1)))
        return text(0, y, fitted(said, size, room), size, kind)

    label = words(spot.label, -7 if spot.note else 0, min(24, cell * 0.45), "pen")
    note = words(spot.note, 11, 11, "pen") if spot.note else None
    lying = moved(cell * (spot.width - 1) / 2, 0, piece(spot.piece, cell)) if spot.piece else None
    return labelled(
        joined([spot.name, spot.note, spot.piece and spot.piece.name]),
        spot.target,
        _outline(spot, cell, "halo"),
        group(label, note, kind=f"on-{spot.tone}"),
        lying,
    )


def spot_label(spot: Spot) -> str:
    if spot.sums:
        clues = [f"{total} {way}" for total, way in zip(spot.sums, ("down", "across"), strict=True) if total]
        return f"{spot.name}: {', '.join(clues)}"
    empty = "filled" if spot.tone == "solid" else "empty"
    return f"{spot.name}: {spot.piece.name if spot.piece else empty}"


def _sums(down: int | None, across: int | None, cell: float) -> Markup:
    near, size = cell * 0.22, cell * 0.3
    slash = line(-cell / 2, -cell / 2, cell / 2, cell / 2, "slash")
    return group(
        slash,
        text(-near, near, str(down or ""), size),
        text(near, -near, str(across or ""), size),
        kind="sums",
    )


def with_plates(drawing: Drawing, far: Plate | None, near: Plate | None) -> Drawing:
    above, below = ([_plate(plate, drawing.width)] if plate else [] for plate in (far, near))
    return stacked([*above, drawing, *below], 6)


def _plate(plate: Plate, width: float) -> Drawing:
    middle, right = PLATE_HEIGHT / 2, width - 12 - HELD_CELL * len(plate.held)
    note = fitted(plate.note, 13, (right - 40) / 2)
    about = labelled(
        ", ".join(filter(None, (plate.name, plate.colour, plate.note, "to move" * plate.active))),
        None,
        rect(1, 1, width - 2, PLATE_HEIGHT - 2, "panel active" if plate.active else "panel", 10),
        group(circle(21, middle, 8, "swatch"), kind=plate.colour),
        text(38, middle, fitted(plate.name, 15, right - 48 - text_width(note, 13)), 15, "start strong"),
        text(right, middle, note, 13, "end muted"),
    )
    held = [
        moved(right + 6 + HELD_CELL * (index + 0.5), middle, _held(*each))
        for index, each in enumerate(plate.held)
    ]
    return Drawing(width, PLATE_HEIGHT, group(about, *held))


def _held(target: str | None, shown: Piece) -> Markup:
    halo = rect(-HELD_CELL / 2, -HELD_CELL / 2, HELD_CELL, HELD_CELL, "halo", 6)
    badge = (
        [circle(12, 10, 8, "badge"), text(12, 10, str(shown.count), 11, "on-badge")]
        if shown.count > 1
        else []
    )
    label = f"{shown.name}, {shown.count} in hand"
    return labelled(label, target, halo, piece(shown, HELD_CELL - 4), *badge, data_piece="")
