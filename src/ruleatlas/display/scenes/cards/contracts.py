"""Skat, Schafkopf, Doppelkopf and Tarock."""

from msgspec.structs import replace

from ruleatlas.core import CONCEALED
from ruleatlas.core.values import Json
from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, Scene, action_target
from ruleatlas.display.scenes.cards.sheets import (
    GERMAN_SUITS,
    lying,
    notes,
    roles,
    score_sheet,
    suit_words,
    tricks,
)
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined, spaced

_DOUBLES = ("", "Kontra", "Kontra and Re")


def _verdict(sight: Sight) -> Json:
    return {"doubled": _DOUBLES[sight.summary["doubled"]], "card_points": sight.summary["declarer_points"]}


@draws("skat")
def skat(sight: Sight) -> Scene:
    data, contract = sight.data, sight.data["contract"]
    target = action_target("take_skat") if data["phase"] == "choosing" else None
    centre = [] if data["phase"] == "playing" else lying(Cards(data["skat"], "Skat", target=target))
    parts = roles(sight, declarer=data["declarer"], passed=None if contract else data["passed"])
    game = contract and joined(
        [suit_words(contract["game"]), "hand" * contract["hand"], contract["announced"]]
    )
    news = {
        "game": game,
        "bid": data["bid"],
        **_verdict(sight),
        "matadors": sight.summary["matadors"] or None,
    }
    table = card_table(sight, centre=centre, notes=notes(sight, parts, tricks(sight)))
    return Scene([table, facts(sight, news), score_sheet(sight, "Game")])


@draws("schafkopf")
def schafkopf(sight: Sight) -> Scene:
    data = sight.data
    partner = None if data["partner"] == CONCEALED else data["partner"]
    parts = roles(sight, declarer=data["declarer"], partner=partner)
    news = {
        "highest_bid" if data["phase"] == "bidding" else "game": _schafkopf_game(data["contract"]),
        **_verdict(sight),
        "runners": sight.summary["runners"] or None,
    }
    table = card_table(sight, notes=notes(sight, parts, tricks(sight)))
    return Scene([table, facts(sight, news), score_sheet(sight, "Game")])


def _schafkopf_game(contract: Json | None) -> str:
    if contract is None:
        return ""
    suit = suit_words(contract["trumps"] or contract["ace"], GERMAN_SUITS)
    if contract["game"] == "partner":
        return f"Calling the ace of {suit}"
    return joined([heading(contract["game"]), suit])


@draws("doppelkopf")
def doppelkopf(sight: Sight) -> Scene:
    data, summary = sight.data, sight.summary
    parties = ["" if party == CONCEALED else heading(party) for party in data["parties"]]
    solo = data["game"] not in ("normal", "marriage")
    news = {
        "game": heading(data["game"]) + " solo" * solo,
        **{f"{party}_said": ", ".join(map(spaced, calls)) for party, calls in summary["announced"].items()},
        "card_points_for_Re": summary["re_points"],
    }
    table = card_table(sight, notes=notes(sight, parties, tricks(sight)))
    return Scene([table, facts(sight, news), score_sheet(sight, "Game")])


@draws("tarock")
def tarock(sight: Sight) -> Scene:
    data = sight.data
    parts = roles(sight, declarer=data["declarer"])
    news = {
        "game": heading(data["game"] or ""),
        "pagat_announced": data["pagat_announced"],
        **_verdict(sight),
    }
    table = card_table(sight, centre=_talon(data), notes=notes(sight, parts, tricks(sight)))
    table = replace(table, tricks=data["phase"] in ("playing", "ended"))
    return Scene([table, facts(sight, news), score_sheet(sight, "Game")], clicks=("card", "cards", "half"))


def _talon(data: Json) -> list[Cards]:
    talon, discards = data["talon"], data["discards"]
    if data["phase"] == "talon":
        return [Cards(talon[:3], "First half", target="0"), Cards(talon[3:], "Second half", target="1")]
    if data["phase"] == "playing":
        return lying(Cards([card for card in discards if card.endswith("T")], "Laid away"))
    return lying(Cards(talon, "Talon"), Cards(discards, "Laid away"))
