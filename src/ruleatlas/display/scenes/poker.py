"""The poker table, for all four games."""

from ruleatlas.core import CONCEALED
from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, CardTable, Facts, Place, Scene, Table
from ruleatlas.display.parts.cards import SUIT_SYMBOLS, index_of
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined, spaced
from ruleatlas.games.poker.table import UNKNOWN


@draws("poker")
def poker(sight: Sight) -> Scene:
    data = sight.data
    places = [_place(sight, seat) for seat in sight.seats]
    centre = [Cards(data["board"], "Board", "row")] if data["board"] else []
    table = CardTable(places[sight.near :] + places[: sight.near], centre, caption=_pot(sight))
    return Scene(
        [table, _betting(sight), _pots(sight)], clicks=("cards",) if data["phase"] == "drawing" else ()
    )


def _money(sight: Sight, chips: int) -> str:
    decimals = sight.summary["decimals"]
    whole, part = divmod(chips, 10**decimals)
    return f"{whole}.{part:0{decimals}}" if decimals else str(whole)


def _pot(sight: Sight) -> str:
    data = sight.data
    return f"{heading(data['street'])} · Pot {_money(sight, data['pot'])}" if data["pot"] else ""


def _place(sight: Sight, seat: int) -> Place:
    data = sight.data
    cards = [CONCEALED if card == UNKNOWN else card for card in data["hands"][seat]]
    mucked = seat in data["folded"] and set(cards) == {CONCEALED}
    discarding = data["phase"] == "drawing" and seat in sight.to_act
    name = f"{sight.names[seat]} (D)" if seat == data["button"] else sight.names[seat]
    return Place(
        name, Cards([] if mucked else cards, clickable=discarding), _note(sight, seat), seat in sight.to_act
    )


def _note(sight: Sight, seat: int) -> str:
    data = sight.data
    stack, bet, drawn = data["stacks"][seat], data["bets"][seat], data["drawn"][seat]
    if seat in data["folded"] or (data["phase"] == "ended" and not stack):
        return f"{_money(sight, stack)} · folded" if stack else "out"
    return joined(
        [
            _money(sight, stack) if stack else "all-in",
            bet and f"bet {_money(sight, bet)}",
            drawn is not None and (f"drew {drawn}" if drawn else "pat"),
        ]
    )


def _betting(sight: Sight) -> Facts:
    summary, rows = sight.summary, []
    if summary["to_call"]:
        rows.append(("To call", _money(sight, summary["to_call"])))
    if summary["raise_to"]:
        totals = dict.fromkeys(_money(sight, total) for total in summary["raise_to"])
        rows.append(("Raise to" if any(summary["bets"]) else "Bet", "–".join(totals)))
    if sight.options["hands"] != 1:
        hand = summary["hands_played"] + (summary["phase"] != "ended")
        rows.append(("Hand", f"{hand} of {sight.options['hands']}" if sight.options["hands"] else str(hand)))
    return Facts(rows)


def _pots(sight: Sight) -> Table:
    rows = [
        [
            joined([f"Side {index}" if index else "Main", award["share"] != "whole" and award["share"]]),
            sight.names[award["player"]],
            _winning_hand(award),
            _money(sight, award["chips"]),
        ]
        for index, pot in enumerate(sight.data["pots"])
        for award in pot["awards"]
    ]
    title = "" if sight.data["phase"] == "ended" else "Last hand"
    return Table(title, ["Pot", "Won by", "With", "Chips"], rows, strong=3)


def _winning_hand(award: Json) -> str:
    cards = " ".join(index_of(card) + SUIT_SYMBOLS[card[1]] for card in award["cards"])
    category = None if award["share"] == "low" else award["category"]
    return joined([spaced(category or ""), cards]) or "uncontested"
