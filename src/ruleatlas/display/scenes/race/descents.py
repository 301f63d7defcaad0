"""Scenes of races in which one goes at a time: through gates, down the ice, or over a short course."""

from ruleatlas.display.defaults.result_lists import Column, item, keyed
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene, Table
from ruleatlas.display.scenes.race.timing_sheets import BEHIND, PENALTY, next_up, results, runs, splits
from ruleatlas.display.sight import Sight


@draws("alpine_skiing", "snowboard")
def gates(sight: Sight) -> Scene:
    best_counts = sight.options.get("scoring") == "best"
    times = runs(sight, "Run", best_counts)
    mark = "Best" if best_counts else "Total" if times else "Time"
    table = results(sight, [*times, *splits(sight)], mark, [BEHIND, keyed("Points", "race_points")])
    pairings = [
        [str(seed), sight.names[first], "bye" if second is None else sight.names[second]]
        for seed, (first, second) in enumerate(sight.summary.get("pairings") or (), 1)
    ]
    return Scene([next_up(sight), table, Table("Pairings", ["Seed", "Rider", "Against"], pairings, names=1)])


@draws("bobsleigh", "skeleton", "luge")
def sliding(sight: Sight) -> Scene:
    noun = "Run" if "runs" in sight.options else "Heat"
    legs = [
        Column("Woman", lambda row: item(row, "legs", 0)),
        Column("Man", lambda row: item(row, "legs", 1)),
    ]
    return Scene([next_up(sight, noun), results(sight, [*runs(sight, noun), *legs, PENALTY], "Total")])


def _solo(sight: Sight, *own: Column) -> Table:
    times = runs(sight, "Run", best_counts=True)
    columns = [
        *times,
        *splits(sight),
        Column("Missed", lambda row: ", ".join(map(str, row.get("missed_gates", ())))),
        PENALTY,
    ]
    return results(sight, columns, "Best" if times else "Time", [BEHIND, *own])


@draws("mountain_bike", "parkour")
def against_the_clock(sight: Sight) -> Scene:
    return Scene([next_up(sight), _solo(sight)])


@draws("bmx")
def bmx(sight: Sight) -> Scene:
    heats = {seat: number for number, heat in enumerate(sight.summary["heats"], 1) for seat in heat}
    seeding = keyed("Seed", "seed"), Column("Heat", lambda row: heats.get(row["player"]))
    return Scene([next_up(sight), _solo(sight, *seeding)])
