"""Spades, Euchre, Jass and Belote."""

from msgspec.structs import replace

from ruleatlas.core import CONCEALED
from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, CardTable, Scene
from ruleatlas.display.scenes.cards.sheets import SWISS_SUITS, notes, roles, score_sheet, suit_words, tricks
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined


@draws("spades")
def spades(sight: Sight) -> Scene:
    data, summary = sight.data, sight.summary

    def bid(seat: int) -> str:
        if data["bids"][seat] is None:
            return ""
        wanted = "blind nil" if seat in data["blind"] else data["bids"][seat] or "nil"
        return f"bid {wanted} · won {summary['tricks'][seat]}"

    news = {"bags": data["bags"] if any(data["bags"]) else None, "spades_broken": summary["spades_broken"]}
    table = card_table(sight, notes=notes(sight, [bid(seat) for seat in sight.seats]))
    return Scene([table, facts(sight, news), score_sheet(sight)])


@draws("euchre")
def euchre(sight: Sight) -> Scene:
    data = sight.data
    resting = [(seat + 2) % 4 for seat in data["alone"]]
    turned = data["phase"] in ("joker", "ordering")
    centre = [Cards([data["upcard"]], "Upcard", "row")] if turned else []
    parts = roles(sight, maker=data["maker"], alone=data["alone"], sits_out=resting)
    table = card_table(sight, centre=centre, notes=notes(sight, parts, tricks(sight)))
    news = {
        "trumps": suit_words(data["trumps"]),
        "turned_down": data["phase"] == "naming" and suit_words(data["proposed"]),
        "joker_stands_for": turned and data["upcard"] == "XX" and suit_words(data["proposed"]),
    }
    return Scene([_skipping(sight, table, resting), facts(sight, news), score_sheet(sight)])


def _skipping(sight: Sight, table: CardTable, resting: list[int]) -> CardTable:
    """Put the trick's cards before those who played them, though some seats play none."""
    trick = sight.data["last_trick" if table.trick_label else "trick"]
    order = [seat for step in sight.seats if (seat := (trick["leader"] + step) % 4) not in resting]
    played = dict(zip(map(sight.name, order), trick["cards"], strict=False))
    return replace(table, places=[replace(place, played=played.get(place.name)) for place in table.places])


@draws("jass")
def jass(sight: Sight) -> Scene:
    data = sight.data
    table = card_table(sight, melds=_declared(sight, "Weis"), notes=_declaring_notes(sight, "Weis"))
    news = {
        "trumps": suit_words(data["trumps"], SWISS_SUITS),
        "Stöck": sight.name(data["royal_pair"]),
        "this_hand": _points_so_far(sight),
    }
    return Scene([table, facts(sight, news), score_sheet(sight)])


@draws("belote")
def belote(sight: Sight) -> Scene:
    data = sight.data
    centre = [Cards(data["stock"][:1], "Upcard", "row")] if data["stock"] else []
    melds, said = _declared(sight, "Declared"), _declaring_notes(sight, "declares")
    news = {
        "second_round": data["phase"] == "second_round",
        "trumps": suit_words(data["trumps"]),
        "taker": sight.name(data["taker"]),
        "belote": sight.name(data["royal_pair"]),
        "this_hand": _points_so_far(sight),
        "in_dispute": data["in_dispute"] or None,
    }
    table = card_table(sight, centre=centre, melds=melds, notes=said)
    return Scene([table, facts(sight, news), score_sheet(sight)])


def _points_so_far(sight: Sight) -> list[int] | None:
    by_side = sight.summary["points_taken"][:2]
    return by_side if sight.data["phase"] == "playing" and any(by_side) else None


def _declared(sight: Sight, word: str) -> list[list[Cards]]:
    """Declarations lie on the table until the second trick is over."""
    early = sum(sight.summary["tricks"]) < 2
    shown = [each for each in sight.data["declarations"] if early and CONCEALED not in each["cards"]]
    return [
        [Cards(each["cards"], f"{word} {each['points']}") for each in shown if each["player"] == seat]
        for seat in sight.seats
    ]


def _declaring_notes(sight: Sight, word: str) -> list[str]:
    said = [
        joined(f"{word} {each['points']}" for each in sight.data["declarations"] if each["player"] == seat)
        for seat in sight.seats
    ]
    return notes(sight, tricks(sight), said)
