"""Games of getting rid of cards: Mau-Mau, Crazy Eights, President, Rummy and Canasta."""

from ruleatlas.display.defaults.cards import card_table, piles
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, Scene, action_target
from ruleatlas.display.scenes.cards.sheets import lying, notes, roles, score_sheet, side_names
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined
from ruleatlas.games.cards.canasta_melds import CANASTA, is_wild
from ruleatlas.games.cards.pack import JOKER


@draws("mau_mau", "crazy_eights")
def matching(sight: Sight) -> Scene:
    data = sight.data
    news = {
        "suit": data["named"],
        "a_suit_is_to_be_named": data["phase"] == "naming",
        "cards_to_draw": data.get("penalty") or None,
        "play_is_reversed": data.get("reversed"),
    }
    table = card_table(sight, centre=piles(sight), notes=[""] * len(sight.names))
    return Scene([table, facts(sight, news), score_sheet(sight)])


@draws("president")
def president(sight: Sight) -> Scene:
    data = sight.data
    finished = data["finished"]
    titles = {place: f"place {place + 1}" for place in sight.seats} | {0: "President"}
    places = [titles[finished.index(seat)] if seat in finished else "" for seat in sight.seats]
    top = Cards(data["top"], sight.name(data["top_player"]) or "Lead")
    table = card_table(sight, centre=[top], notes=notes(sight, places, roles(sight, passed=data["passed"])))
    news = {"revolution": data["reversed"], "cards_are_to_be_given_back": data["phase"] == "exchanging"}
    return Scene([table, facts(sight, news), score_sheet(sight, "Deal")])


@draws("rummy")
def rummy(sight: Sight) -> Scene:
    data = sight.data
    melds = [
        Cards(
            [JOKER if card == meld["joker"] else card for card in meld["cards"]],
            joined([f"Meld {number}", meld["joker"] and f"joker is {meld['joker']}"]),
        )
        for number, meld in enumerate(data["melds"])
    ]
    stock = Cards(data["stock"], "Stock", "pile", target=action_target("draw"))
    discards = Cards(data["discards"], "Discards", "pile", target=action_target("take_discard"))
    table = card_table(sight, centre=[stock, discards, *melds], notes=notes(sight))
    return Scene([table, score_sheet(sight)])


@draws("canasta")
def canasta(sight: Sight) -> Scene:
    data, summary = sight.data, sight.summary
    stock = Cards(data["stock"], "Stock", "pile", target=action_target("draw"))
    pile = Cards(data["pile"], "Frozen pile" if summary["frozen"] else "Pile", "pile")
    table = card_table(sight, centre=[stock, pile], melds=_team_melds(sight), notes=notes(sight))

    needs = zip(side_names(sight), summary["minimum"], strict=False)
    news = {
        "first_meld": ", ".join(f"{side} {needed}" for side, needed in needs if needed),
        "asking_to_go_out": data["phase"] == "asking",
        "told_not_to_go_out": data["forbidden"],
    }
    return Scene([table, facts(sight, news), score_sheet(sight)])


def _team_melds(sight: Sight) -> list[list[Cards]]:
    """A team's melds lie before the viewer, and the other team's are spread before its players."""
    laid: list[list[Cards]] = [[] for _ in sight.seats]
    for side, melds in enumerate(sight.data["melds"]):
        keepers = [sight.near] if sight.near % 2 == side else sight.seats[side::2]
        groups = [*map(_meld, melds.values()), *lying(Cards(sight.data["red_threes"][side], "Red threes"))]
        for index, cards in enumerate(groups):
            laid[keepers[index % len(keepers)]].append(cards)
    return laid


def _meld(cards: list[str]) -> Cards:
    """A canasta is squared up, with a natural card on top."""
    if len(cards) < CANASTA:
        return Cards(cards)
    stacked = sorted(cards, key=is_wild, reverse=True)
    return Cards(stacked, "Mixed" if is_wild(stacked[0]) else "Natural", "pile")
