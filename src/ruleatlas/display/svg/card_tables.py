"""The card table: the others along the top, the trick and the piles in the middle, and one's own hand below."""

import math

from ruleatlas.display.parts import Cards, CardTable, Place
from ruleatlas.display.svg.cards import SIZES, card, cards
from ruleatlas.display.svg.markup import (
    WIDTH,
    Drawing,
    fitted,
    flowed,
    framed,
    group,
    labelled,
    moved,
    rect,
    stacked,
    text,
)
from ruleatlas.display.words import joined

PADDING, GAP = 14, 12
ROOM = WIDTH - 2 * PADDING
PLATE_WIDTH, PLATE_HEIGHT = 142, 40
TRICK_WIDTH, TRICK_HEIGHT, TRICK_SCALE = 210, 176, 0.9


def on_felt(shown: CardTable | Cards) -> Drawing:
    return framed(_table(shown) if isinstance(shown, CardTable) else cards(shown, ROOM), "felt", PADDING, 18)


def _table(table: CardTable) -> Drawing:
    near, *others = table.places
    abreast = min(3, len(others) or 1)
    share = (ROOM - GAP * (abreast - 1)) / abreast
    middle = [cards(each, ROOM, 0.9) for each in table.centre]
    if table.tricks:
        middle.insert(len(middle) // 2, _trick(table))

    bands = [
        flowed([_far_place(place, share) for place in others], ROOM + 1, GAP),
        flowed(middle, ROOM, 18),
        Drawing(0, 18 if table.caption else 0, text(0, 9, fitted(table.caption, 16, ROOM), 16, "lit strong")),
        flowed([cards(meld, ROOM, 0.7) for meld in near.melds], ROOM, GAP),
        _hand(near.hand, ROOM, 1),
        _plate(near, 2 * PLATE_WIDTH),
    ]
    return stacked([band for band in bands if band.height], 16)


def _hand(hand: Cards, room: float, scale: float) -> Drawing:
    """An empty hand keeps its room, so that the table does not jump."""
    return cards(hand, room, scale) if hand.cards else Drawing(0, SIZES[hand.kind][1] * scale, group())


def _far_place(place: Place, room: float) -> Drawing:
    rows = [
        _plate(place, min(room, 2 * PLATE_WIDTH)),
        _hand(place.hand, room, 0.5 if place.hand.face_down else 0.66),
    ]
    if place.melds:
        rows.append(flowed([cards(meld, room, 0.6) for meld in place.melds], room, 6))
    width, height, markup = stacked(rows, 6)
    return Drawing(
        room, height, moved((room - width) / 2, 0, group(markup, role="group", aria_label=place.name))
    )


def _plate(place: Place, width: float) -> Drawing:
    drawn = labelled(
        joined([place.name, place.note, "to play" * place.active]),
        None,
        rect(0, 0, width, PLATE_HEIGHT, "seat active" if place.active else "seat", 10),
        text(width / 2, 13 if place.note else 20, fitted(place.name, 14, width - 12), 14, "on-felt strong"),
        text(width / 2, 29, fitted(place.note, 11, width - 4), 11, "on-felt"),
    )
    return Drawing(width, PLATE_HEIGHT, drawn)


def _trick(table: CardTable) -> Drawing:
    """Each card lies towards its player."""
    drawn = []
    for index, place in enumerate(table.places):
        width, height = (side * TRICK_SCALE for side in SIZES[place.hand.kind])
        angle = 2 * math.pi * index / len(table.places)
        x = (TRICK_WIDTH - width) / 2 * (1 - 0.85 * math.sin(angle))
        y = (TRICK_HEIGHT - height) / 2 * (1 + 0.92 * math.cos(angle))
        if place.played:
            played = moved(x, y, card(place.played, place.hand.kind), scale=TRICK_SCALE)
            drawn.append(group(played, role="group", aria_label=f"played by {place.name}"))
        else:
            drawn.insert(0, rect(x, y, width, height, "vacant", 6))

    last = None
    if table.last_trick and not table.centre:
        small = cards(Cards(table.last_trick, "Last trick", kind=table.places[0].hand.kind), 104, 0.55)
        last = moved(TRICK_WIDTH + 12, TRICK_HEIGHT - small.height, small.markup)

    label = text(TRICK_WIDTH / 2, TRICK_HEIGHT + 6, table.trick_label, 12, "on-felt")
    trick = group(
        group(*drawn, kind="past" if table.trick_label else ""), label, role="group", aria_label="trick"
    )
    return Drawing(TRICK_WIDTH, TRICK_HEIGHT + 8, group(trick, last))
