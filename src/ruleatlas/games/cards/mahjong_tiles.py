"""Mahjong tiles and winning shapes.

A suit tile is its number and m, p or s. The winds are Ew, Sw, Ww and Nw, the dragons Rd, Gd and Wd, and the bonus
tiles 1f to 8f.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ruleatlas.games.cards.pack import Pile

Shape = Literal["four_sets", "seven_pairs", "thirteen_orphans"]

SUITS = "mps"
HONOURS = ("Ew", "Sw", "Ww", "Nw", "Rd", "Gd", "Wd")
TILES = (*(f"{number}{suit}" for suit in SUITS for number in range(1, 10)), *HONOURS)
FLOWERS = tuple(f"{number}f" for number in range(1, 9))
ORPHANS = frozenset({*(number + suit for number in "19" for suit in SUITS), *HONOURS})
CHOWS = {
    f"{low}{suit}": [f"{low + step}{suit}" for step in range(3)] for suit in SUITS for low in range(1, 8)
}
"""Every chow, by its lowest tile."""


def splits_into_sets(tiles: Counter[str]) -> bool:
    if not tiles:
        return True
    lowest = min(tiles)
    groups = (Counter(group) for group in ([lowest] * 3, CHOWS.get(lowest)) if group)
    return any(group <= tiles and splits_into_sets(tiles - group) for group in groups)


def winning_shape(concealed: Sequence[str], special_hands: bool) -> Shape | None:
    """The shape that some concealed tiles complete, beside the sets that are laid out."""
    tiles = Counter(concealed)
    pairs = (Counter({tile: 2}) for tile, count in tiles.items() if count >= 2)
    if any(splits_into_sets(tiles - pair) for pair in pairs):
        return "four_sets"
    if not special_hands or len(concealed) != 14:
        return None
    if set(tiles.values()) == {2}:
        return "seven_pairs"
    return "thirteen_orphans" if tiles.keys() == ORPHANS else None


def is_set(kind: str, tiles: Pile) -> bool:
    if kind == "chow":
        return tiles in CHOWS.values()
    return len(set(tiles)) == 1 and len(tiles) == (3 if kind == "pung" else 4)
