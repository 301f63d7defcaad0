"""Scenes of rounds over obstacles and gates, in which faults are set beside the time."""

from ruleatlas.core.figures import decimal_text, time_text
from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column, keyed, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Facts, Scene, Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading


def _within(title: str, part: str | int, key: str) -> Column:
    """A figure of one phase, or of the run with this number."""
    return Column(title, lambda row: _part(row, part).get(key))


def _result_of(title: str, part: str | int) -> Column:
    def result(row: Json) -> str:
        ride = _part(row, part)
        return ride.get("mark") or (ride.get("status") or "").upper()

    return Column(title, result, always=True)


def _part(row: Json, part: str | int) -> Json:
    if isinstance(part, str):
        return dict(row.get(part, {}))
    return next((run for run in row["runs"] if run["run"] == part), {})


def _times(sight: Sight, **labels: str) -> Facts:
    """Those times of the present round's course that have been set."""
    track = sight.data["tracks"][sight.summary["round"] - 1]
    return Facts([(label, _seconds(track[key])) for key, label in labels.items() if track.get(key)])


def _seconds(time_ms: int) -> str:
    return f"{decimal_text(time_ms // 10, 2).removesuffix('.00')} s"


@draws("show_jumping")
def show_jumping(sight: Sight) -> Scene:
    if sight.options["table"] == "c":
        columns = [keyed("Time", "time"), keyed("Added", "penalty")]
        return Scene([result_list(sight, columns, "Total", [keyed("Gap", "gap")])])

    faults = [keyed("Jump", "jumping_penalties"), keyed("Time pen", "time_penalties")]
    after = [keyed("Time", "corrected_time")]
    if sight.summary["round"] > 1:
        after += [_result_of("Jump-off", "jump_off"), _within("Time", "jump_off", "corrected_time")]
    return Scene([_times(sight, allowed_ms="Time allowed"), result_list(sight, faults, "Penalties", after)])


@draws("dog_agility")
def dog_agility(sight: Sight) -> Scene:
    times = _times(sight, allowed_ms="Standard time", limit_ms="Maximum time")
    if sight.summary["rounds"] > 1:
        agility = [_result_of("Agility", 1), _within("Time", 1, "time")]
        jumping = [_result_of("Jumping", 2), _within("Time", 2, "time")]
        return Scene([times, result_list(sight, [*agility, *jumping], "Total", [keyed("Time", "time")])])

    columns = [
        keyed("Time", "time"),
        keyed("Course faults", "course_faults"),
        keyed("Time faults", "time_faults"),
    ]
    return Scene([times, result_list(sight, columns, "Total", [keyed("Grade", "grade")])])


@draws("eventing")
def eventing(sight: Sight) -> Scene:
    phase = sight.summary["phase"]
    facts = [("Phase", heading(phase).replace(" ", "-"))]
    if time_ms := sight.data["tracks"][sight.summary["round"] - 1].get("allowed_ms"):
        facts.append(
            ("Time allowed", _seconds(time_ms)) if phase == "jumping" else ("Optimum", time_text(time_ms))
        )

    later = [_timed_phase("XC", "cross_country"), _timed_phase("SJ", "jumping")]
    second, third = later if sight.options["order"] == "long" else later[::-1]
    teams = [[str(row["place"]), row["team"], row["mark"]] for row in sight.summary.get("teams", ())]
    return Scene(
        [
            Facts(facts),
            result_list(sight, [_result_of("Dressage", "dressage"), *second, *third], "Total"),
            Table("Teams", ["", "Team", "Total"], teams, names=1, strong=2),
        ]
    )


def _timed_phase(initials: str, phase: str) -> list[Column]:
    def at_obstacles(row: Json) -> object:
        ride = _part(row, phase)
        return ride.get("jumping_penalties", (ride.get("status") or "").upper())

    return [
        Column(f"{initials} jump", at_obstacles, always=True),
        _within(f"{initials} time", phase, "time_penalties"),
    ]


@draws("canoe_slalom")
def canoe_slalom(sight: Sight) -> Scene:
    if sight.summary["rounds"] > 1:
        runs = [_result_of(f"Run {number}", number) for number in (1, 2)]
        return Scene([result_list(sight, runs, "Best", [keyed("Behind", "gap")]), _gates(sight)])
    columns = [keyed("Time", "time"), Column("Pen", lambda row: row.get("penalty", "").removesuffix(".00"))]
    return Scene([result_list(sight, columns, "Total", [keyed("Behind", "gap")]), _gates(sight)])


def _gates(sight: Sight) -> Table:
    """The present run's penalties, at the gates where anyone had one. A team's boats are added together."""
    cards = {}
    for row in sight.summary["standings"]:
        run = _part(row, sight.summary["round"]) if "runs" in row else row
        card: dict[int, int] = {}
        for gate_and_boat, seconds in run.get("gates", {}).items():
            gate = int(gate_and_boat.partition("/")[0])
            card[gate] = card.get(gate, 0) + seconds
        if card:
            cards[sight.names[row["player"]]] = card

    gates = sorted({gate for card in cards.values() for gate in card})
    rows = [[name, *(str(card.get(gate, "")) for gate in gates)] for name, card in cards.items()]
    return Table("Gates", ["", *map(str, gates)], rows)
