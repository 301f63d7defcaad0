"""Cards, tiles and dice in a terminal."""

from rich.text import Text

from ruleatlas.core import CONCEALED
from ruleatlas.display.parts import Cards, CardTable, Dice, Place
from ruleatlas.display.parts.cards import SUIT_SYMBOLS, Kind, index_of, is_suited
from ruleatlas.display.text.lines import aligned, marker, styled, wrapped
from ruleatlas.display.words import counted


def laid_out(shown: CardTable | Cards) -> list[Text]:
    if isinstance(shown, Cards):
        return _lines(shown)

    near, *others = shown.places
    heads = aligned([_head(place) for place in shown.places], left=(0, 1))
    lines = [line for place, head in zip(others, heads[1:], strict=True) for line in _place(place, head)]
    middle = [line for cards in shown.centre for line in _lines(cards)]
    if played := [_played(place) for place in (*others, near) if place.played]:
        middle += wrapped([styled(f"{shown.trick_label or 'Trick'}:", "dim"), *played], "  ")
    if shown.caption:
        middle.append(styled(shown.caption, "bold yellow"))
    if middle:
        lines += [Text(), *(Text("  ") + line for line in middle)]
    return [*lines, Text(), *_place(near, heads[0])]


def _head(place: Place) -> list[Text]:
    return [marker(place.active) + styled(place.name, "bold"), styled(place.note, "dim")]


def _place(place: Place, head: Text) -> list[Text]:
    if place.hand.cards and place.hand.face_down:
        head += styled(f"  {counted(len(place.hand.cards), place.hand.kind)}")
    shown = place.melds if place.hand.face_down else [*place.melds, place.hand]
    return [head, *(Text("    ") + line for cards in shown for line in _lines(cards))]


def _played(place: Place) -> Text:
    return styled(f"{place.name} ") + _card(place.played or "", place.hand.kind)


def _lines(shown: Cards) -> list[Text]:
    items = [styled(f"{shown.label}:", "dim")] if shown.label else []
    if shown.face_down:
        items.append(styled(counted(len(shown.cards), shown.kind)))
    elif shown.spread == "pile":
        items += [
            _card(shown.cards[-1], shown.kind),
            styled(f"({len(shown.cards)})" * (len(shown.cards) > 1), "dim"),
        ]
    else:
        items += [_card(card, shown.kind) for card in shown.cards]
    return wrapped(items, " ")


def _card(card: str, kind: Kind) -> Text:
    if card == CONCEALED:
        return styled("▒▒", "dim")
    if kind == "card" and is_suited(card):
        return styled(index_of(card) + SUIT_SYMBOLS[card[1]], "bold red" if card[1] in "DH" else "bold")
    return styled(f"[{card}]", "bold")


def dice(shown: Dice) -> list[Text]:
    label = [styled(f"{shown.label}:", "dim")] if shown.label else []
    return wrapped([*label, *(styled(f"[{face}]", "bold") for face in shown.faces)], " ")
