"""Scenes of races over a course: on snow, on the road and on the trail."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.scenes.race.timing_sheets import (
    BEHIND,
    PENALTY,
    listed,
    named_time,
    next_up,
    results,
    splits,
)
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import phrase

SEGMENTS = {
    "swim": "Swim",
    "run1": "Run",
    "t1": "T1",
    "bike": "Bike",
    "t2": "T2",
    "run": "Run",
    "run2": "Run",
}
MOST_LEGS = 12


def _start(sight: Sight) -> list[Column]:
    return [listed(sight, "Start", "clock"), listed(sight, "Start", "deficit")]


def _stated(values: Json) -> Facts:
    return Facts([(label, value) for label, value in values.items() if value])


@draws("cross_country_skiing")
def cross_country(sight: Sight) -> Scene:
    columns = [*_start(sight), *splits(sight), PENALTY]
    return Scene([results(sight, columns, after=[BEHIND, keyed("Points", "race_points")])])


@draws("biathlon")
def biathlon(sight: Sight) -> Scene:
    shooting = Column("Shooting", lambda row: "+".join(map(str, row.get("misses", ()))))
    ski_time = Column("Ski time", lambda row: "penalty" in row and row.get("ski_time"))
    return Scene([results(sight, [*_start(sight), shooting, keyed("T", "total_misses"), ski_time, PENALTY])])


@draws("nordic_combined")
def nordic_combined(sight: Sight) -> Scene:
    hill = Facts([("Hill", f"K{sight.data['hill'].get('k_point_m', 90)}")])
    start = keyed("Start", "deficit")
    if sight.summary["phase"] != "race":
        return Scene([hill, results(sight, [], "Jump points", [start])])
    return Scene(
        [hill, results(sight, [keyed("Jump", "jump_points"), start, keyed("Ski time", "ski_time"), PENALTY])]
    )


@draws("ski_mountaineering")
def ski_mountaineering(sight: Sight) -> Scene:
    raw = Column("Raw time", lambda row: "penalty" in row and row.get("time"))
    table = results(sight, [*_start(sight), *splits(sight), raw, PENALTY])
    return Scene([_stated({"Stopped at": sight.summary["stopped_at"]}), table])


@draws("race_walking")
def race_walking(sight: Sight) -> Scene:
    cards = [
        keyed("Paddles", "paddles"),
        keyed("Red cards", "red_cards"),
        keyed("Stop served", "stop_served"),
    ]
    table = results(sight, [*splits(sight), *cards, PENALTY])
    return Scene([_stated({"Distance": f"{sight.summary['distance_m'] / 1000:g} km"}), table])


@draws("road_cycling")
def time_trial(sight: Sight) -> Scene:
    table = results(
        sight, [*_start(sight), *splits(sight), PENALTY], after=[BEHIND, keyed("km/h", "speed_km_h")]
    )
    limit = _stated({"Time limit": sight.summary["time_limit"]})
    return Scene([Facts([*next_up(sight).rows, *limit.rows]), table])


@draws("triathlon")
def triathlon(sight: Sight) -> Scene:
    segments = [named_time(title, "segments", name) for name, title in SEGMENTS.items()]
    return Scene([results(sight, [*segments, PENALTY], "Total")])


@draws("orienteering")
def orienteering(sight: Sight) -> Scene:
    if sight.options["format"] == "score":
        return Scene([results(sight, [keyed("Time", "time"), keyed("Late", "late_points")], "Points", [])])
    codes = [*(str(control["codes"][0]) for control in sight.data.get("controls", ())), "Finish"]
    legs = [
        [sight.names[row["player"]], *map(phrase, row["legs"])]
        for row in sight.summary["standings"]
        if "legs" in row
    ]
    blocks = [
        Table(
            "Leg times",
            ["", *codes[first : first + MOST_LEGS]],
            [[name, *times[first : first + MOST_LEGS]] for name, *times in legs],
        )
        for first in range(0, len(codes), MOST_LEGS)
    ]
    return Scene([results(sight, _start(sight)), *blocks])


@draws("trail_running")
def trail_running(sight: Sight) -> Scene:
    last_seen = Column("Last seen", lambda row: None if row["mark"] else row.get("last_point"))
    teams = [
        [
            phrase(team["place"]),
            team["team"],
            ", ".join(map(sight.name, team["scorers"])),
            phrase(team["mark"]),
        ]
        for team in sight.summary.get("teams", ())
    ]
    table = results(sight, [*splits(sight), PENALTY], after=[BEHIND, last_seen])
    return Scene([table, Table("Teams", ["", "Team", "Scorers", "Time"], teams, names=1, strong=3)])
