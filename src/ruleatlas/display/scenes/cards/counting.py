"""Games of adding cards up: Scopa, cribbage and Thirty-One."""

from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, Scene, Table
from ruleatlas.display.scenes.cards.sheets import itemised, lying, notes, roles, score_sheet, side_names
from ruleatlas.display.sight import Sight


@draws("scopa")
def scopa(sight: Sight) -> Scene:
    data = sight.data
    centre = [
        *lying(Cards(data["stock"], "Stock", "pile")),
        Cards(data["layout"], "Table", "row", clickable=True),
    ]
    taken = [count and f"{count} taken" for count in sight.summary["cards_taken"]]
    sweeps = [count and f"{count} {'scopa' if count == 1 else 'scope'}" for count in data["scope"]]
    table = card_table(sight, centre=centre, notes=notes(sight, taken, sweeps))
    return Scene([table, score_sheet(sight, "Deal")], clicks=("card", "take"))


@draws("cribbage")
def cribbage(sight: Sight) -> Scene:
    data, summary = sight.data, sight.summary
    pegging = data["phase"] == "playing"
    centre = lying(
        Cards([data["starter"]] if data["starter"] else [], "Starter", "row"),
        Cards(data["series"] if pegging else [], f"Count {summary['count']}"),
        Cards(data["crib"], f"{sight.name(data['dealer'])}'s crib"),
    )
    played = [lying(Cards(cards, "Played" if pegging else "Hand")) for cards in data["played"]]
    said = notes(
        sight,
        [f"{total} pts" for total in summary["score"]],
        roles(sight, crib=data["dealer"], go=data["gone"]),
    )
    return Scene([card_table(sight, centre=centre, melds=played, notes=said), _pegs(sight)])


def _pegs(sight: Sight) -> Table:
    """What each side has pegged in this hand, and how far it has to go."""
    data, target = sight.data, sight.options["target"]
    rows = itemised(data["sheet"][-1] if data["phase"] == "ended" and data["sheet"] else data["pegged"])
    rows.append(["Total", *map(str, data["totals"])])
    total = len(rows) - 1
    rows.append(["Holes to go", *(str(max(target - each, 0)) for each in data["totals"])])
    if sight.options["match_points"] > 1:
        rows.append(["Match points", *map(str, data["match_points"])])
    return Table("", ["", *side_names(sight)], rows, highlighted=[total])


@draws("thirty_one")
def thirty_one(sight: Sight) -> Scene:
    data = sight.data
    values = [tenths and f"{tenths / 10:g}" for tenths in sight.summary["values_tenths"]]
    said = notes(sight, values, _lives(sight), roles(sight, knocked=data["knocker"]))
    centre = [
        Cards(data["layout"], "Table", "row", clickable=True),
        *lying(Cards(data["stock"], "Stock", "pile")),
    ]
    last_round = data["knocker"] is not None and data["phase"] == "playing"
    table = card_table(sight, centre=centre, notes=said)
    return Scene([table, facts(sight, {"last_round": last_round})], clicks=("give", "take"))


def _lives(sight: Sight) -> list[str]:
    if not sight.options["lives"]:
        return [""] * len(sight.names)
    out = [seat for group in sight.data["out"] for seat in group]
    words = {0: "swimming", 1: "1 life"}
    return [
        "out" if seat in out else words.get(lives, f"{lives} lives")
        for seat, lives in enumerate(sight.data["lives"])
    ]
