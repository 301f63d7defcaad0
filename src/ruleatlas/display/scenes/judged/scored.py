"""Scenes of the sports that judges score: the leaderboard, and below it one competitor's marks."""

from collections.abc import Mapping, Sequence

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed, nth, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.scenes.judged.marks import (
    Figure,
    attempt_of,
    detail,
    details,
    dropped_judges,
    featured,
    figure,
    latest_marks,
    marks_table,
    panel,
    penalties,
    score,
    scores,
    series_marks,
)
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading, joined, phrase

APPARATUS = {6: ("FX", "PH", "SR", "VT", "PB", "HB"), 4: ("VT", "UB", "BB", "FX")}
GYMNASTICS = {
    "D": figure("difficulty"),
    "A": panel("artistry"),
    "E": panel("execution"),
    "ToF": figure("flight"),
    "HD": figure("displacement"),
    "Bonus": figure("bonus"),
    "Pen": penalties,
}
MOST_RIDES_SHOWN = 8


def _leaderboard(sight: Sight, attempts: Sequence[object], parts: Mapping[str, Figure]) -> Table:
    """The score of each attempt; or, where there is only one, its parts."""
    return result_list(sight, scores(attempts) if len(attempts) > 1 else details(parts), "Total")


def _numbered(noun: str, count: int) -> list[str]:
    return [f"{noun} {number}" for number in range(1, count + 1)]


@draws("artistic_gymnastics")
def artistic_gymnastics(sight: Sight) -> Scene:
    options = sight.options
    rotation = APPARATUS[options["apparatus_count"]]
    if options["event"] == "team":
        totals = [nth(name, "apparatus_totals", index) for index, name in enumerate(rotation)]
        return Scene([result_list(sight, totals, "Total"), latest_marks(sight)])
    attempts = {"vault": _numbered("Vault", 2), "all_around": rotation}.get(options["event"], ())
    return Scene([_leaderboard(sight, attempts, GYMNASTICS), latest_marks(sight)])


def _gymnastics(sight: Sight, routines: Sequence[str]) -> Scene:
    contested = routines[: sight.options.get("routines", 1)]
    return Scene([_leaderboard(sight, contested, GYMNASTICS), latest_marks(sight)])


@draws("rhythmic_gymnastics")
def rhythmic_gymnastics(sight: Sight) -> Scene:
    return _gymnastics(sight, ("Hoop", "Ball", "Clubs", "Ribbon"))


@draws("acrobatic_gymnastics")
def acrobatic_gymnastics(sight: Sight) -> Scene:
    return _gymnastics(sight, ("Balance", "Dynamic", "Combined"))


@draws("aerobic_gymnastics", "trampoline")
def plain_routines(sight: Sight) -> Scene:
    return _gymnastics(sight, _numbered("Routine", 2))


@draws("figure_skating")
def figure_skating(sight: Sight) -> Scene:
    segments = ("Short", "Free") if sight.options["segments"] == "both" else ()
    parts = {"TES": figure("element_score"), "PCS": figure("component_score"), "Ded": penalties}
    name, programs = featured(sight)
    protocol = _protocol(name, programs[-1]) if programs else []
    return Scene([_leaderboard(sight, segments, parts), *protocol])


def _protocol(name: str, program: Json) -> list[Table]:
    panels, elements = program["panels"], program.get("elements", ())
    graded = [panels.get(f"element_{number}", {"marks": []}) for number in range(1, len(elements) + 1)]
    grades = [line["marks"] for line in graded]
    struck = [(row, 3 + judge) for row, line in enumerate(graded) for judge in dropped_judges(line)]
    judges = max(map(len, grades), default=0)
    rows = [
        [
            f"{number} {element['code'] or ''}".strip(),
            element["base"],
            element["goe"],
            *(given or [""] * judges),
            element["score"],
        ]
        for number, (element, given) in enumerate(zip(elements, grades, strict=True), start=1)
    ]
    headings = ["", "Base", "GOE", *(f"J{judge + 1}" for judge in range(judges)), "Score"]
    components = {heading(key): line for key, line in panels.items() if not key.startswith("element_")}
    return [
        Table(f"Elements: {name}", headings, rows, strong=len(headings) - 1, struck=struck),
        marks_table("Program components, before factoring", components),
    ]


@draws("ski_jumping")
def ski_jumping(sight: Sight) -> Scene:
    rounds, team_size = sight.options["rounds"], sight.options["team_size"]
    if team_size > 1:
        columns = scores(
            [f"{each + 1}.{member + 1}" for each in range(rounds) for member in range(team_size)]
        )
    elif rounds > 1:
        jumps = [
            (detail("m", figure("distance"), each), score(f"Round {each}", each))
            for each in range(1, rounds + 1)
        ]
        columns = [column for jump in jumps for column in jump]
    else:
        distance = {"Metres": figure("distance"), "Distance": figure("distance_points")}
        added = {"Style": panel("style"), "Wind": figure("wind"), "Gate": figure("gate"), "Ded": penalties}
        columns = details(distance | added)
    marks = series_marks(sight, lambda jump: f"{jump['attempt']}. {jump.get('distance', '–')} m")
    return Scene([result_list(sight, columns, "Total"), marks])


@draws("aerials")
def aerials(sight: Sight) -> Scene:
    panels = {heading(name): panel(name) for name in ("air", "form", "air_and_form", "landing")}
    parts = {"Jump": figure("code"), **panels, "DD": figure("difficulty")}
    return Scene([_leaderboard(sight, _numbered("Jump", sight.options["jumps"]), parts), latest_marks(sight)])


@draws("diving")
def diving(sight: Sight) -> Scene:
    def label(dive: Json) -> str:
        difficulty = dive.get("difficulty") and f"DD {dive['difficulty']}"
        return f"{dive['attempt']}. {joined([dive.get('number'), difficulty])}"

    dives = scores(range(1, sight.options["dives"] + 1))
    return Scene([result_list(sight, dives, "Total"), series_marks(sight, label)])


@draws("artistic_swimming")
def artistic_swimming(sight: Sight) -> Scene:
    if sight.options["system"] == "legacy":
        parts = {"EX": panel("execution"), "AI": panel("artistic_impression"), "DIF": panel("difficulty")}
    else:
        parts = {"Elements": figure("elements"), "Artistic": figure("artistic_impression")}
    columns = [keyed("Carried", "carried"), *details(parts | {"Pen": _referees_penalties})]
    return Scene([result_list(sight, columns, "Total"), latest_marks(sight)])


def _referees_penalties(routine: Json) -> str:
    """Errors of synchronisation are already out of the elements' score."""
    ruled = [each for each in routine.get("penalties", ()) if not each["kind"].endswith("_error")]
    return penalties({"penalties": ruled})


@draws("surfing")
def surfing(sight: Sight) -> Scene:
    summary = sight.summary
    ridden = max((ride["attempt"] for row in summary["standings"] for ride in row["attempts"]), default=2)
    waves = range(1, ridden + 1) if ridden <= MOST_RIDES_SHOWN else ()
    columns = [_wave(number) for number in waves] or [Column("Best two", _best_two)]
    facts = [("Priority", ", ".join(map(sight.name, summary["priority"])))] if summary["priority"] else []
    facts += [("Time is up", "")] if summary["time_up"] and summary["provisional"] else []
    return Scene(
        [
            result_list(sight, columns, "Total", [Column("Needs", _needs)]),
            Facts(facts),
            series_marks(sight, lambda ride: f"Wave {ride['attempt']}"),
        ]
    )


def _wave(number: int) -> Column:
    plain = score(str(number), number)
    return plain._replace(
        cell=lambda row: "INT" if "interference" in attempt_of(row, number) else plain.cell(row)
    )


def _best_two(row: Json) -> str:
    return " + ".join(ride["score"] for ride in row["attempts"] if ride["counts"])


def _needs(row: Json) -> str:
    return "combo" if row.get("needs_two_rides") else phrase(row.get("needs"))


@draws("cheerleading")
def cheerleading(sight: Sight) -> Scene:
    days = _numbered("Day", 2) if sight.options["first_day_percent"] else []
    parts = {"Raw score": figure("raw_score"), "Deductions": penalties}
    return Scene([_leaderboard(sight, days, parts), latest_marks(sight)])


@draws("dressage")
def dressage(sight: Sight) -> Scene:
    def verdict(index: int) -> Figure:
        def printed(ride: Json) -> str:
            given = ride["judges"][index] if ride else {}
            return f"{given['percentage']} ({given['place']})" if "place" in given else ""

        return printed

    letters = sight.data.get("test", {}).get("judges", ())
    columns = [detail(letter, verdict(index))._replace(always=True) for index, letter in enumerate(letters)]
    return Scene([result_list(sight, [*columns, detail("Errors", _errors)], "Total %")])


def _errors(ride: Json) -> int | None:
    return sum(each["kind"] == "error" for each in ride.get("penalties", ())) or None
