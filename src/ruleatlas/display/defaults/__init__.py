"""Scenes that follow from the conventions of views and summaries. A game's own scene can use their pieces."""

from ruleatlas.display.defaults.cards import card_game, is_dealt
from ruleatlas.display.defaults.inferred import inferred_scene
from ruleatlas.display.defaults.sports import field, two_sides
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight


def default_scene(sight: Sight) -> Scene:
    if "standings" in sight.summary:
        return field(sight)
    if "scoreline" in sight.summary and "score" in sight.summary and len(sight.names) == 2:
        return two_sides(sight)
    if "dealer" in sight.data and is_dealt(sight, sight.data.get("hands")):
        return card_game(sight)
    return inferred_scene(sight)
