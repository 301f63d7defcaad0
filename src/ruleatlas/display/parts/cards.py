"""Cards and tiles, and the table that they lie on."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ruleatlas.core import CONCEALED
from ruleatlas.games.cards.pack import JOKER, SUIT_NAMES

Kind = Literal["card", "domino", "tile"]

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "N": "knight", "C": "cavalier", "T": "10"}
_SUITED = re.compile("[AKQJNCT1-9][CDHS]")


class Cards(Struct, frozen=True):
    """A hand, a meld, a pile or a line of tiles. A card is `QS`, a domino `6-4`, a tile `3m`, and `?` is face down.

    Any other text is written on a blank card or tile.
    """

    cards: list[str]
    label: str = ""
    spread: Literal["fan", "row", "pile", "chain"] = "fan"
    """A pile shows its last card and its size. In a chain, dominoes lie end to end and doubles across."""
    kind: Kind = "card"
    clickable: bool = False
    """Whether each card that is face up is a target."""
    target: str | None = None
    """A target for the whole of it."""

    def targets(self) -> Iterator[str | None]:
        yield self.target
        yield from map(self.target_of, self.cards)

    def target_of(self, card: str) -> str | None:
        return card if self.clickable and card != CONCEALED else None

    @property
    def face_down(self) -> bool:
        return all(card == CONCEALED for card in self.cards)


class Place(Struct, frozen=True):
    """What lies before one player."""

    name: str
    hand: Cards
    note: str = ""
    active: bool = False
    played: str | None = None
    """The player's card in the trick."""
    melds: list[Cards] = []


class CardTable(Struct, frozen=True):
    places: list[Place]
    """Clockwise from the bottom."""
    centre: list[Cards] = []
    tricks: bool = False
    """Whether to keep room for a trick."""
    trick_label: str = ""
    last_trick: list[str] = []
    """Shown small, beside the trick that follows it."""
    caption: str = ""
    """Written on the felt, like the size of a pot."""

    def targets(self) -> Iterator[str | None]:
        for cards in (*self.centre, *(each for place in self.places for each in (place.hand, *place.melds))):
            yield from cards.targets()


def is_suited(card: str) -> bool:
    return _SUITED.fullmatch(card) is not None


def index_of(card: str) -> str:
    """The rank as a suited card prints it."""
    return "10" if card[0] == "T" else card[0]


def card_name(card: str, kind: Kind = "card") -> str:
    if card == CONCEALED:
        return "face down"
    if kind == "card" and is_suited(card):
        return f"{_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"
    return "joker" if card == JOKER else card
