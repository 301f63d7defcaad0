"""Games with a trump card under the stock: Sixty-Six, Briscola and Durak."""

from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, Scene, action_target
from ruleatlas.display.scenes.cards.sheets import (
    ITALIAN_SUITS,
    lying,
    notes,
    points,
    roles,
    score_sheet,
    suit_words,
    tricks,
)
from ruleatlas.display.sight import Sight


def _stock(sight: Sight) -> list[Cards]:
    stock = sight.data["stock"]
    if sight.data.get("closed_by") is not None:
        return [Cards(stock[-1:] + stock[:-1], "Closed", "pile")]
    upcard = Cards(stock[-1:], "Trump card", "row", target=action_target("exchange"))
    return lying(Cards(stock[:-1], "Stock", "pile"), upcard)


@draws("sixty_six")
def sixty_six(sight: Sight) -> Scene:
    data = sight.data
    married = [
        f"{sight.names[seat]} {40 if suit == data['trumps'] else 20} in {suit_words(suit)}"
        for seat, suits in enumerate(data["marriages"])
        for suit in suits
    ]
    news = {
        "trumps": suit_words(data["trumps"]),
        "marriages": ", ".join(married),
        "closed_by": sight.name(data["closed_by"]),
    }
    said = notes(sight, tricks(sight), points(sight.summary["points_taken"]))
    return Scene(
        [card_table(sight, centre=_stock(sight), notes=said), facts(sight, news), score_sheet(sight)]
    )


@draws("briscola")
def briscola(sight: Sight) -> Scene:
    table = card_table(sight, centre=_stock(sight), notes=notes(sight, points(sight.summary["points_taken"])))
    news = {"briscola": suit_words(sight.data["trumps"], ITALIAN_SUITS)}
    return Scene([table, facts(sight, news), score_sheet(sight, "Deal")])


@draws("durak")
def durak(sight: Sight) -> Scene:
    data = sight.data
    stock = data["stock"]
    bout = [
        Cards([each["card"], each["cover"]], "Beaten") if each["cover"] else Cards([each["card"]], "Attack")
        for each in data["bout"]
    ]
    centre = [*lying(Cards(stock[:-1], "Stock", "pile"), Cards(stock[-1:], "Trump card", "row")), *bout]
    out = [seat for group in data["out"] for seat in group]
    defence = {"picks_up" if data["given_up"] else "defends": data["defender"]}
    table = card_table(sight, centre=centre, notes=roles(sight, attacks=data["attacker"], **defence, out=out))
    news = {"trumps": sight.summary["trumps"], "discarded": len(data["discards"]) or None}
    return Scene([table, facts(sight, news)])
