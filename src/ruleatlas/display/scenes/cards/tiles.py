"""Dominoes and Mahjong."""

from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Cards, Scene, action_target
from ruleatlas.display.scenes.cards.sheets import lying, notes, score_sheet
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, spaced

_WINDS = ("East", "South", "West", "North")


@draws("dominoes")
def dominoes(sight: Sight) -> Scene:
    data = sight.data
    centre = lying(
        *(Cards(data[arm], heading(arm), "chain", "domino") for arm in ("up", "line", "down")),
        Cards(data["boneyard"], "Boneyard", "pile", "domino", target=action_target("draw")),
    )
    fives = [points and f"{points} in fives" for points in sight.summary["fives"]]
    table = card_table(sight, centre=centre, notes=notes(sight, fives), kind="domino")
    return Scene([table, facts(sight, {"open_ends": sight.summary["ends"]}), score_sheet(sight)])


@draws("mahjong")
def mahjong(sight: Sight) -> Scene:
    data, summary = sight.data, sight.summary
    winds = [_WINDS[(seat - data["dealer"]) % 4] for seat in sight.seats]
    shapes = {each["player"]: spaced(each["shape"]) for each in summary["wins"]}
    said = notes(sight, winds, [shapes.get(seat) for seat in sight.seats])

    offer = "Added to a pung" if data["phase"] == "robbing" else "Discard"
    centre = lying(
        Cards(data["wall"], "Wall", "pile", "tile"),
        Cards(
            [data["offered"]] if data["offered"] else [],
            f"{offer} by {sight.name(summary['discarder'])}",
            "row",
            "tile",
        ),
    )
    melds = [_laid_out(sight, seat) for seat in sight.seats]
    return Scene([card_table(sight, centre=centre, melds=melds, notes=said, kind="tile")])


def _laid_out(sight: Sight, seat: int) -> list[Cards]:
    data = sight.data
    groups = [(meld["tiles"], heading(meld["kind"])) for meld in data["melds"][seat]]
    groups += [(data["flowers"][seat], "Flowers"), (data["discards"][seat], "Discards")]
    return lying(*(Cards(tiles, label, "row", "tile") for tiles, label in groups))
