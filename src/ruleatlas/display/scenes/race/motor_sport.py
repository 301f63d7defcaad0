"""Scenes of motor sport: a timing screen, a rally's stage times and a drone pilot's laps."""

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import counted, joined, phrase, spaced

MOST_STAGES_SHOWN = 8
MOST_LAPS_SHOWN = 8
MOST_FLIGHTS_SHOWN = 5


@draws("circuit_racing", "karting", "motorcycle_racing", "motocross")
def timing_screen(sight: Sight) -> Scene:
    summary = sight.summary
    if "race" not in summary:
        return Scene([_race_control(sight), _classification(sight, summary["standings"])])

    noun = "Moto" if "motos" in sight.options else "Heat"
    races = [_race_points(noun, index) for index in range(summary["rounds"])]
    latest = _classification(sight, summary["race"], f"{noun} {summary['round']}")
    return Scene([_race_control(sight), result_list(sight, races, "Points"), latest])


def _race_control(sight: Sight) -> Facts:
    summary = sight.summary
    led = max(row.get("laps", 0) for row in summary.get("race") or summary["standings"])
    rows = [
        ("Laps", f"{led} of {summary['laps']}" if summary["laps"] else str(led)),
        ("Flag", summary["flag"]),
    ]
    if fastest := summary["fastest_lap"]:
        lap = fastest["lap"] and f"lap {fastest['lap']}"
        rows.append(("Fastest lap", joined([sight.names[fastest["player"]], fastest["mark"], lap])))
    return Facts(rows)


def _classification(sight: Sight, rows: list[Json], title: str = "") -> Table:
    after = [
        keyed("Gap", "gap"),
        keyed("Best lap", "fastest_lap"),
        keyed("Pts", "points"),
        Column("", _sanctions),
    ]
    return result_list(sight, [keyed("Laps", "laps")], "Time", after, rows=rows, title=title)


def _sanctions(row: Json) -> str:
    return joined(
        [
            row.get("retired") and row["status"] != "dnf" and "retired",
            row.get("penalty") and f"penalty {row['penalty']}",
            row.get("laps_lost") and f"−{counted(row['laps_lost'], 'lap')}",
            row.get("places_lost") and f"−{counted(row['places_lost'], 'place')}",
            *(f"{spaced(kind)} due" for kind in row.get("to_serve", ())),
        ]
    )


def _race_points(noun: str, index: int) -> Column:
    def points(row: Json) -> str:
        race = _numbered(row["races"], "race", index + 1)
        return f"{race['points']} {(race['status'] or '').upper()}".strip() if race else ""

    return Column(f"{noun} {index + 1}", points, always=True)


def _numbered(entries: list[Json], key: str, number: int) -> Json:
    return next((entry for entry in entries if entry[key] == number), {})


@draws("rally")
def rally(sight: Sight) -> Scene:
    summary = sight.summary
    timed = {stage["stage"] for row in summary["standings"] for stage in row["stages"]}
    reached = sum(stage <= max(timed, default=0) for stage in summary["stages"])
    first = max(reached - MOST_STAGES_SHOWN, 0)
    stages = [_stage_time(stage) for stage in summary["stages"][first : first + MOST_STAGES_SHOWN]]
    return Scene([result_list(sight, [*stages, keyed("Penalty", "penalty")], "Total", [keyed("Gap", "gap")])])


def _stage_time(number: int) -> Column:
    """A notional time is marked N, and that of a missed stage R."""

    def time(row: Json) -> str:
        stage = _numbered(row["stages"], "stage", number)
        return f"{stage['mark']}{' N' * stage['notional']}{' R' * stage['missed']}" if stage else ""

    return Column(f"SS{number}", time, always=True)


@draws("drone_racing")
def drone_racing(sight: Sight) -> Scene:
    summary = sight.summary
    heading, gap = phrase(sight.options["scoring"]).capitalize(), keyed("Gap", "gap")
    flown = max(len(row["runs"][-1]["lap_times"]) for row in summary["standings"])
    laps = [_lap(number) for number in range(1, max(flown, 3) + 1)[-MOST_LAPS_SHOWN:]]
    if summary["rounds"] == 1:
        penalty = Column("Penalty", lambda row: row["runs"][0].get("penalty"))
        return Scene([result_list(sight, [*laps, penalty], heading, [gap])])

    flights = [_flight(index) for index in range(summary["round"])[-MOST_FLIGHTS_SHOWN:]]
    latest = [row | row["runs"][-1] | {"place": None} for row in summary["standings"]]
    card = result_list(
        sight, [*laps, keyed("Penalty", "penalty")], heading, rows=latest, title=flights[-1].heading
    )
    return Scene([result_list(sight, flights, heading, [gap]), card])


def _flight(index: int) -> Column:
    def result(row: Json) -> str:
        flight = row["runs"][index]
        return str(flight["mark"] or (flight["status"] or "").upper())

    return Column(f"Flight {index + 1}", result)


def _lap(number: int) -> Column:
    """A lap that does not count is struck through."""

    def time(row: Json) -> str:
        return "".join(row["runs"][-1]["lap_times"][number - 1 : number])

    def is_void(row: Json) -> bool:
        return bool(time(row)) and number not in row["runs"][-1]["valid_laps"]

    return Column(f"Lap {number}", time, is_void, always=True)
