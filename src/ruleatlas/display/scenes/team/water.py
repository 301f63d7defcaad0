"""Scenes of the team sports that are played in the water."""

from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.team.timed import HALVES, QUARTERS, Sheet, shirt
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined


@draws("water_polo")
def water_polo(sight: Sight) -> Scene:
    sheet = Sheet(sight, QUARTERS)
    rows = [
        [joined([name, shirt(member)]), "●" * count]
        for name, own in zip(sight.names, sight.summary["player_fouls"], strict=True)
        for member, count in own.items()
    ]
    fouls = Table("", ["Player", "Personal fouls"], rows)
    return sheet.scene(fouls, figures={"Penalty goals": sheet.counts("penalty")})


@draws("canoe_polo", "underwater_hockey", "underwater_rugby")
def two_halves(sight: Sight) -> Scene:
    return Sheet(sight, HALVES).scene()
