"""Scenes of races."""

from ruleatlas.display.defaults.facts import the_rest
from ruleatlas.display.defaults.sports import standings
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight


@draws("sprint")
def sprint(sight: Sight) -> Scene:
    return Scene(
        [standings(sight, mark="Time"), *the_rest(sight, ("standings", "provisional", "start_list"))]
    )
