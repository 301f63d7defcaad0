"""Bridge: the four hands with dummy's on the table, and the auction as it is written down."""

from msgspec.structs import replace

from ruleatlas.core import CONCEALED
from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import CardTable, Scene, Table
from ruleatlas.display.parts.cards import SUIT_SYMBOLS
from ruleatlas.display.scenes.cards.sheets import notes, roles, score_sheet
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted

_COMPASS = ("North", "East", "South", "West")
_VULNERABLE = {"none": "neither", "ns": "N–S", "ew": "E–W", "both": "both"}
_SYMBOLS = str.maketrans(SUIT_SYMBOLS)


@draws("bridge")
def bridge(sight: Sight) -> Scene:
    summary, claim = sight.summary, sight.data["claim"]
    declarer, won = summary["declarer"], summary["tricks"]
    contract = (summary["contract"] or "").translate(_SYMBOLS)
    news = {
        "board": summary["board"],
        "vulnerable": _VULNERABLE[summary["vulnerable"]],
        "contract": contract if declarer is None else f"{contract} by {_COMPASS[declarer]}",
        "tricks": summary["phase"] != "ended"
        and any(won)
        and f"N–S {won[0] + won[2]}, E–W {won[1] + won[3]}",
        "claim": claim and f"{counted(claim['tricks'], 'more trick')} by {_COMPASS[claim['player']]}",
        "declarer_took": summary["declarer_tricks"],
        "N–S score": summary["score_ns"],
    }
    return Scene([_hands(sight), facts(sight, news), _auction(sight), score_sheet(sight, "Board")])


def _hands(sight: Sight) -> CardTable:
    """Spades come first, and the declarer clicks dummy's cards too."""
    declarer = sight.summary["declarer"]
    dummy = None if declarer is None else (declarer + 2) % 4
    hands = [
        hand if CONCEALED in hand else sorted(hand, key=lambda card: "SHDC".index(card[1]))
        for hand in sight.data["hands"]
    ]
    table = card_table(
        sight, hands=hands, notes=notes(sight, _COMPASS, roles(sight, declarer=declarer, dummy=dummy))
    )
    if dummy is None or sight.seat != declarer:
        return table
    own, left, partner, right = table.places
    return replace(
        table, places=[own, left, replace(partner, hand=replace(partner.hand, clickable=True)), right]
    )


def _auction(sight: Sight) -> Table:
    calls = [call.translate(_SYMBOLS) for call in sight.data["calls"]]
    cells = [""] * ((sight.data["dealer"] + 1) % 4) + calls + [""] * 3 if calls else []
    rows = [["", *cells[start : start + 4]] for start in range(0, len(cells) - 3, 4)]
    return Table("Auction", ["", _COMPASS[3], *_COMPASS[:3]], rows)
