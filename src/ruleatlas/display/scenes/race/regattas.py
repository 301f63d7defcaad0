"""The scene of a sailing series: each boat's races, with her discards struck out."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene
from ruleatlas.display.sight import Sight

MOST_RACES_SHOWN = 12


@draws("sailing", "windsurfing", "kiteboarding")
def series(sight: Sight) -> Scene:
    summary = sight.summary
    latest = summary["race"] or summary["races_scored"]
    medal_race = latest if summary["finalists"] else None
    numbers = range(1, latest + 1)[-MOST_RACES_SHOWN:]
    races = [_race("Medal" if number == medal_race else f"R{number}", number) for number in numbers]

    sailed = min(summary["races_scored"], latest - 1) if medal_race else summary["races_scored"]
    scores = (race for row in summary["standings"][:1] for race in row.get("races", ()))
    facts = [
        ("Sailed", f"{sailed} of {summary['races']}"),
        ("Discards", str(sum(race["discarded"] for race in scores))),
        ("Entries", str(len(sight.names))),
    ]
    return Scene([Facts(facts), result_list(sight, [*races, keyed("Total", "total")], "Net")])


def _race(heading: str, number: int) -> Column:
    def score(row: Json) -> Json:
        return next((race for race in row.get("races", ()) if race["race"] == number), {})

    def points(row: Json) -> str:
        race = score(row)
        return f"{race['points']} {(race['code'] or '').upper()}".strip() if race else ""

    return Column(heading, points, lambda row: score(row).get("discarded", False), always=True)
