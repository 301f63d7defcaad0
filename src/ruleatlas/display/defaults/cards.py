"""A card table from the fields that card games' views share: `hands`, `trick`, `stock` and so on."""

from collections.abc import Sequence
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.facts import the_rest
from ruleatlas.display.parts import Cards, CardTable, Place, Scene, action_target
from ruleatlas.display.parts.cards import Kind
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined, phrase

ON_THE_TABLE = ("cards_held", "score", "tricks", "dealer", "turn", "to_act", "stock", "top_card", "last_hand")


def card_game(sight: Sight) -> Scene:
    return Scene([card_table(sight, centre=piles(sight)), *the_rest(sight, ON_THE_TABLE)])


def card_table(
    sight: Sight,
    *,
    hands: Sequence[Sequence[str]] | None = None,
    centre: Sequence[Cards] = (),
    melds: Sequence[Sequence[Cards]] | None = None,
    notes: Sequence[str] | None = None,
    kind: Kind = "card",
) -> CardTable:
    """Everyone's hand around the trick, if the view has one. `hands`, `melds` and `notes` are by seat."""
    hands = sight.data["hands"] if hands is None else hands
    played, trick_label = _trick(sight)
    places = [
        Place(
            sight.names[seat],
            Cards(list(hands[seat]), kind=kind, clickable=sight.seat in (seat, None)),
            notes[seat] if notes else _note(sight, seat),
            seat in sight.to_act,
            played.get(seat),
            list(melds[seat]) if melds else [],
        )
        for seat in sight.seats
    ]
    around = places[sight.near :] + places[: sight.near]
    last = sight.data.get("last_trick") if played and not trick_label else None
    tricks = _is_trick(sight.data.get("trick"))
    return CardTable(around, list(centre), tricks, trick_label, last["cards"] if last else [])


def piles(sight: Sight, kind: Kind = "card") -> list[Cards]:
    """The stock, which is clicked to draw, and the discards."""
    found = []
    for key, label, target in (("stock", "Stock", action_target("draw")), ("discards", "Discards", None)):
        if isinstance(cards := sight.data.get(key), list) and all(isinstance(card, str) for card in cards):
            found.append(Cards(cards, label, "pile", kind, target=target))
    return found


def is_dealt(sight: Sight, hands: Any) -> bool:
    """Whether a value is a list of cards for each seat."""
    return sight.is_per_seat(hands) and all(isinstance(hand, list) for hand in hands)


def _is_trick(value: object) -> bool:
    return isinstance(value, dict) and {"leader", "cards"} <= value.keys()


def _trick(sight: Sight) -> tuple[dict[int, str], str]:
    """Each seat's card. The last trick stays on the table until the next is led."""
    trick: Json | None = sight.data.get("trick")
    if trick is None or not _is_trick(trick):
        return {}, ""
    last = None if trick["cards"] else sight.data.get("last_trick")
    shown = last or trick
    played = {(shown["leader"] + turn) % len(sight.names): card for turn, card in enumerate(shown["cards"])}
    return played, "Last trick" if last else ""


def _note(sight: Sight, seat: int) -> str:
    score, tricks = sight.summary.get("score"), sight.summary.get("tricks")
    return joined(
        [
            score and sight.is_per_seat(score) and f"{phrase(score[seat])} pts",
            tricks and sight.is_per_seat(tricks) and tricks[seat] and counted(tricks[seat], "trick"),
            sight.data.get("dealer") == seat and not (tricks and any(tricks)) and "dealer",
        ]
    )
