"""Blackjack, baccarat and Pai Gow Poker."""

from ruleatlas.core import CONCEALED
from ruleatlas.core.values import Json
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, CardTable, Facts, Place, Scene
from ruleatlas.display.printed import in_rows, key
from ruleatlas.display.scenes.casino.chips import accounts, betting_scene, layout
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined
from ruleatlas.games.cards.pack import without

_BANKER_PAYS = {
    "standard": "19:20",
    "six_pays_half": "1:1, half on 6",
    "seven_pushes": "1:1, bar three-card 7",
}


def _table(sight: Sight, piles: list[list[Cards]], dealer: list[Cards], caption: str) -> CardTable:
    """Each seat's first pile is its hand, and the others lie before it."""
    places = []
    for seat, name in enumerate(sight.names):
        hand, *others = piles[seat] or [Cards([])]
        staked = sight.summary["staked"][seat]
        note = joined([str(sight.summary["score"][seat]), staked and f"bet {staked}"])
        places.append(Place(name, hand, note, seat in sight.to_act, melds=others))
    said = "Place your bets" if sight.summary["phase"] == "betting" else caption
    return CardTable(places[sight.near :] + places[: sight.near], dealer, caption=said)


@draws("blackjack")
def blackjack(sight: Sight) -> Scene:
    summary = sight.summary
    in_play_first = sorted(summary["hands"], key=lambda hand: not hand["in_play"])
    piles = [
        [Cards(hand["cards"], _count(hand)) for hand in in_play_first if hand["player"] == seat]
        for seat in sight.seats
    ]
    dealer = (
        [Cards(summary["dealer"], f"Dealer {summary['dealer_total']}", "row")] if summary["dealer"] else []
    )
    pays = f"Blackjack pays {sight.options['blackjack_pays'].replace('_', ' ')}"
    caption = "Insurance pays 2 to 1" if sight.data["stage"] == "insurance" else pays
    return Scene([_table(sight, piles, dealer, caption), *accounts(sight)], clicks=())


def _count(hand: Json) -> str:
    if hand["blackjack"]:
        return "Blackjack"
    total = f"Soft {hand['total']}" if hand["soft"] else str(hand["total"])
    return joined([total, "bust" if hand["total"] > 21 else hand["decision"]])


@draws("pai_gow_poker")
def pai_gow_poker(sight: Sight) -> Scene:
    playing = sight.data["phase"] == "playing"
    hands = {hand["player"]: hand for hand in sight.data["hands"]}
    dealers_turn = playing and not sight.to_act
    piles = [_setting(hands[seat], "", seat in sight.to_act) if seat in hands else [] for seat in sight.seats]
    dealer = _setting(hands[None], "Dealer", dealers_turn) if hands else []
    caption = "Choose two cards for the low hand" if playing and not dealers_turn else ""
    wait = [("Waiting for the house", "set_dealer_hand")] if dealers_turn else []
    return Scene([_table(sight, piles, dealer, caption), Facts(wait), *accounts(sight)], clicks=("low",))


def _setting(hand: Json, owner: str, due: bool) -> list[Cards]:
    cards, low = hand["cards"], hand["low"]
    if not low:
        return [Cards(cards, owner, clickable=due)]
    high = cards[len(low) :] if CONCEALED in low else without(cards, low)
    return [Cards(high, joined([owner, "High"])), Cards(low, joined([owner, "Low"]))]


@draws("baccarat")
def baccarat(sight: Sight) -> Scene:
    options = sight.options
    pairs = [key("player_pair", "Player pair", "11:1"), key("banker_pair", "Banker pair", "11:1")]
    spots = in_rows(
        pairs if options["pair_bets"] else [],
        [key("tie", "Tie", f"{options['tie_pays']}:1", "green")],
        [key("banker", "Banker", _BANKER_PAYS[options["commission"]], "red")],
        [key("player", "Player", "1:1", "blue")],
    )
    return betting_scene(sight, _coup(sight), layout(sight, spots))


def _coup(sight: Sight) -> CardTable | None:
    summary = sight.summary
    if not summary["hands"]["player"]:
        return None
    sides = [
        Place(
            side.title(),
            Cards(cards, spread="row"),
            str(summary["totals"][side]),
            side == summary["next_card"],
        )
        for side, cards in summary["hands"].items()
    ]
    verdicts = {"player": "Player wins", "banker": "Banker wins", "tie": "Tie"}
    return CardTable(sides, caption=verdicts.get(summary["coup"], ""))
