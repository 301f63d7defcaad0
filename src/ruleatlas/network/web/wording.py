"""An action's parameters on a button or in the log, where nobody has to type them."""

import re
from collections.abc import Sequence

from ruleatlas.network.rules import Json
from ruleatlas.records.sheets.entries import in_words

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SUITED = re.compile(r"\b([AKQJT1-9]?)([CDHS])\b")


def worded(params: Json, schemas: Json, players: Sequence[str]) -> str:
    """Cards, bids and suits get their signs. Where a player is named, the words stay as they are."""
    words = in_words(params, schemas, players)
    is_suited = any(_has_suits(name, schemas.get(name, {})) for name in params)
    if is_suited and not any(player in words for player in players if _SUITED.search(player)):
        return _SUITED.sub(lambda found: found[1].replace("T", "10") + _SUITS[found[2]], words)
    return words


def _has_suits(name: str, schema: Json) -> bool:
    return name in ("card", "cards", "call") or _SUITS.keys() <= set(schema.get("values", ()))
