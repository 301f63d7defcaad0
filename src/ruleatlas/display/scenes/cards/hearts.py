"""Hearts."""

from ruleatlas.display.defaults.cards import card_table
from ruleatlas.display.defaults.facts import facts
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.scenes.cards.sheets import score_sheet
from ruleatlas.display.sight import Sight

_DIRECTIONS = {"next": "to the left", "previous": "to the right", "across": "across"}


@draws("hearts")
def hearts(sight: Sight) -> Scene:
    summary = sight.summary
    notes = [
        f"{total} pts · {taken} taken" if taken else f"{total} pts"
        for total, taken in zip(summary["score"], summary["points_taken"], strict=True)
    ]
    news = {
        "pass_three_cards": summary["phase"] == "passing" and _DIRECTIONS[summary["pass_to"]],
        "hearts_broken": summary["hearts_broken"],
    }
    return Scene([card_table(sight, notes=notes), facts(sight, news), score_sheet(sight)])
