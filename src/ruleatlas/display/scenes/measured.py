"""Scenes of measured events: everyone's card of attempts, and who is up."""

from collections.abc import Callable

from ruleatlas.core.figures import decimal_text
from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, item, keyed, nth, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import joined, phrase, spaced

LIFTS = {"snatch": "Sn", "clean_and_jerk": "CJ", "squat": "SQ", "bench": "BP", "deadlift": "DL"}
DISCIPLINES = {
    "long_jump": "LJ",
    "shot_put": "SP",
    "high_jump": "HJ",
    "110m_hurdles": "110mH",
    "100m_hurdles": "100mH",
    "discus": "DT",
    "pole_vault": "PV",
    "javelin": "JT",
}
MOST_BOULDERS_SHOWN = 10


def _up(sight: Sight, task: Callable[[Json], str]) -> Facts:
    """Who is called in each group, to do what; and any standard that they are after."""
    calls = sight.summary["up"]
    rows = []
    for call in calls:
        clock = call.get("time_allowed_ms") and f"{call['time_allowed_ms'] // 1000} s"
        label = f"Up in group {call['group']}" if len(calls) > 1 else "Up"
        rows.append((label, joined([sight.names[call["player"]], task(call), clock])))
    if standard_cm := sight.data.get("standard_cm"):
        rows.append(("Standard", _metres(standard_cm)))
    return Facts(rows)


def _metres(centimetres: int) -> str:
    return f"{decimal_text(centimetres, 2)} m"


@draws("long_jump", "triple_jump", "shot_put", "discus", "javelin", "hammer_throw")
def distances(sight: Sight) -> Scene:
    trials = sight.options["final_trials"] if sight.options["round"] == "final" else 3
    series = [nth(str(index + 1), "series", index) for index in range(trials)]
    card = result_list(sight, series, "Best", [keyed("Wind", "wind")])
    return Scene([_up(sight, lambda call: f"trial {call['attempt']}"), card])


@draws("high_jump", "pole_vault")
def heights(sight: Sight) -> Scene:
    def task(call: Json) -> str:
        return joined(
            [_metres(call["height_cm"]), "jump-off" if "jump_off" in call else f"try {call['attempt']}"]
        )

    bars = [nth(height, "tries", index) for index, height in enumerate(sight.summary["heights"])]
    return Scene([_up(sight, task), result_list(sight, bars, "Best"), _jump_off(sight)])


def _jump_off(sight: Sight) -> Table:
    cards = {
        sight.names[row["player"]]: [each.split() for each in row["jump_off"]]
        for row in sight.summary["standings"]
        if row.get("jump_off")
    }
    bars = [height for height, _ in max(cards.values(), key=len, default=[])]
    rows = [
        [name, *(mark for _, mark in card), *[""] * (len(bars) - len(card))] for name, card in cards.items()
    ]
    return Table("Jump-off", ["", *bars], rows)


@draws("decathlon")
def combined_events(sight: Sight) -> Scene:
    names = [DISCIPLINES.get(name, name) for name in sight.summary["disciplines"]]
    points = [nth(name, "points", index) for index, name in enumerate(names)]
    marks = [
        [sight.names[row["player"]], *map(phrase, row["marks"])]
        for row in sight.summary["standings"]
        if any(row["marks"])
    ]
    return Scene([result_list(sight, points, "Points"), Table("Marks", ["", *names], marks)])


@draws("weightlifting", "powerlifting")
def barbell(sight: Sight) -> Scene:
    def task(call: Json) -> str:
        return f"{spaced(call['lift'])} {call['attempt']} · {call['weight_g'] / 1000:g} kg"

    lifts = [lift for lift in LIFTS if lift in sight.summary["standings"][0]]
    columns = [keyed("Bwt", "bodyweight"), *(column for lift in lifts for column in _lift(sight, lift))]
    if sight.options.get("ranking") == "gl_points":
        card = result_list(sight, [*columns, keyed("Total", "total")], "GL points")
    else:
        card = result_list(sight, columns, "Total", [keyed("GL", "gl_points")])
    return Scene([_up(sight, task), card])


def _lift(sight: Sight, lift: str) -> list[Column]:
    """Three attempts, and the place in that lift alone."""
    places = sight.summary.get("lift_places", {}).get(lift)
    attempts = [_attempt(lift, index) for index in range(3)]
    return [*attempts, Column("Pl", lambda row: places and places[row["player"]])]


def _attempt(lift: str, index: int) -> Column:
    """A miss, which a protocol prints as negative, is struck through."""

    def missed(row: Json) -> bool:
        load = item(row, lift, index)
        return load.startswith("-") and load != "-"

    def load(row: Json) -> str:
        printed = item(row, lift, index)
        return printed.removeprefix("-") or printed

    return Column(f"{LIFTS[lift]}{index + 1}", load, missed, always=True)


@draws("bouldering")
def bouldering(sight: Sight) -> Scene:
    count = sight.options["boulders"]
    shown = range(count if count <= MOST_BOULDERS_SHOWN else 0)
    boulders = [nth(f"B{index + 1}", "boulders", index) for index in shown]
    if sight.options["scoring"] == "tops_zones":
        return Scene([result_list(sight, boulders, "Result")])
    return Scene([result_list(sight, [*boulders, keyed("Tops", "tops"), keyed("Zones", "zones")], "Points")])


@draws("waterski")
def waterski(sight: Sight) -> Scene:
    def task(call: Json) -> str:
        return (
            f"{call['speed_kmh']} km/h on {_metres(call['line_cm'])}" if "line_cm" in call else "opening pass"
        )

    count = sight.options["rounds"]
    rounds = [nth(f"Round {index + 1}", "runs", index) for index in range(count if count > 1 else 0)]
    return Scene(
        [_up(sight, task), result_list(sight, rounds, "Buoys/speed/line", [keyed("Buoys", "buoys")])]
    )
