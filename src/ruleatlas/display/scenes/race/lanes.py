"""Scenes of races in lanes or pairs: the track, the pool, the regatta course and the oval."""

from ruleatlas.display.defaults.result_lists import Column, item, keyed
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene
from ruleatlas.display.scenes.race.timing_sheets import (
    BEHIND,
    PENALTY,
    REACTION,
    listed,
    next_up,
    results,
    results_by_heat,
    runs,
    splits,
)
from ruleatlas.display.sight import Sight

RELAY_LEGS = 4
CAUGHT = Column("Caught", lambda row: "caught" in row.get("faults", ()))


def _lane(sight: Sight) -> Column:
    return listed(sight, "Lane", "lane")


def _metres(point: str) -> str:
    return f"{point} m" if point.isdigit() else point


@draws("sprint", "hurdles")
def track(sight: Sight) -> Scene:
    return Scene([*results_by_heat(sight, [_lane(sight)], [REACTION])])


@draws("relay")
def relay(sight: Sight) -> Scene:
    def leg(index: int) -> Column:
        return Column(
            f"Leg {index + 1}",
            lambda row: f"{item(row, 'members', index)} {item(row, 'legs', index)}".strip(),
        )

    return Scene([*results_by_heat(sight, [_lane(sight), *map(leg, range(RELAY_LEGS))], [REACTION])])


@draws("swimming")
def swimming(sight: Sight) -> Scene:
    columns = [keyed("Heat", "heat"), _lane(sight), REACTION, *splits(sight, _metres)]
    race = Facts([("Freestyle", f"{sight.options['distance_m']} m")])
    return Scene([race, results(sight, columns, after=[BEHIND, keyed("Withdrawn", "withdrawn")])])


@draws("rowing", "canoe_sprint")
def regatta(sight: Sight) -> Scene:
    return Scene([*results_by_heat(sight, [_lane(sight), *splits(sight, _metres)], [BEHIND])])


@draws("dragon_boat")
def dragon_boat(sight: Sight) -> Scene:
    races = runs(sight, "Race")
    columns = [_lane(sight), *races, PENALTY, keyed("Places lost", "places_lost")]
    course = Facts([("Distance", f"{sight.options['distance_m']} m")])
    return Scene([course, results(sight, columns, "Total" if races else "Time")])


@draws("speed_skating")
def speed_skating(sight: Sight) -> Scene:
    races = runs(sight, "Race")
    columns = [
        listed(sight, "Pair", "heat"),
        listed(sight, "Lane", "lane_name"),
        *races,
        *splits(sight, _metres),
    ]
    table = results(sight, columns, "Total" if races else "Time", [BEHIND, keyed("Points", "points")])
    return Scene(
        [Facts([("Distance", f"{sight.options['distance_m']} m"), *next_up(sight, "Race").rows]), table]
    )


@draws("track_cycling")
def individual_pursuit(sight: Sight) -> Scene:
    last_lap, final = keyed("Last lap", "last_lap"), keyed("Final", "final")
    if sight.summary["round"] > 1:
        return Scene([results(sight, [final, keyed("Qualifying", "qualifying"), last_lap], after=[CAUGHT])])
    columns = [keyed("Heat", "heat"), *splits(sight, lambda laps: f"Lap {laps}"), last_lap]
    return Scene([results(sight, columns, after=[BEHIND, final, CAUGHT])])
