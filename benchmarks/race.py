"""Races: how checking grows with the field, and a state's validation beside `rulesatlas`."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import rulesatlas

import ruleatlas
from benchmarks.harness import Comparison, compare
from ruleatlas.records import check

Json = dict[str, Any]
Sheet = Callable[[list[int]], Iterator[Json]]
"""The actions of a race, from its players in finishing order."""

HOUR = 3_600_000
CHECKPOINTS = ("village", "pass", "lake")
CONTROLS = list(range(31, 51))


def action(kind: str, **params: object) -> Json:
    return {"type": kind, "params": params}


def trail(order: list[int]) -> Iterator[Json]:
    yield action("setup", points=[{"name": name, "mandatory": True} for name in CHECKPOINTS])
    for place, player in sorted(enumerate(order, 1), key=lambda pair: pair[1]):
        yield action("start_list", player=player, category=f"M{player % 8}")
        for hours, name in enumerate(CHECKPOINTS, 1):
            yield action("split", player=player, point=name, time_ms=hours * HOUR + 300 * place)
        yield action("finish", player=player, time_ms=5 * HOUR + 700 * place, place=place)


def orienteering(order: list[int]) -> Iterator[Json]:
    yield action("setup", controls=CONTROLS)
    for place, player in enumerate(order):
        yield action("finish", player=player, time_ms=HOUR + 700 * place, punches=CONTROLS)


def slalom(order: list[int]) -> Iterator[Json]:
    run = [action("finish", player=player, time_ms=50_000 + 7 * place) for place, player in enumerate(order)]
    yield from (*run, action("close_round"), *run)


def circuit(order: list[int]) -> Iterator[Json]:
    for _ in range(10):
        yield from (action("lap", player=player, lap_ms=90_000 + place) for place, player in enumerate(order))


def regatta(order: list[int]) -> Iterator[Json]:
    race = [action("finish", player=player, place=place) for place, player in enumerate(order, 1)]
    yield from (*race, action("close_round")) * 5


def checking(game: str, sheet: Sheet, players: int) -> Callable[[], object]:
    record = ruleatlas.Match(game, [f"p{seat}" for seat in range(players)]).record()
    record["actions"] = [*sheet(Random(1).sample(range(players), players)), action("confirm")]
    if issues := check(record)["issues"]:
        raise AssertionError(issues)
    return partial(check, record)


def validation() -> Comparison:
    players = [{"id": f"p{seat}"} for seat in range(8)]
    ours, theirs = ruleatlas.new_state("S110", players), rulesatlas.new_state("S110", players)
    ours, theirs = (
        ruleatlas.apply_action(ours, action("start")),
        rulesatlas.apply_action(theirs, action("start")),
    )
    for seat in range(6):
        time_ms = 9_800 + 30 * seat
        ours = ruleatlas.apply_action(ours, action("finish", player=seat, time_ms=time_ms))
        theirs = rulesatlas.apply_action(
            theirs, action("record_finish", participant=seat, time_us=time_ms * 1000)
        )
    return compare(
        "100 m: validate_state, against rulesatlas",
        partial(ruleatlas.validate_state, ours),
        partial(rulesatlas.validate_state, theirs),
        at_least=5,
    )


def comparisons() -> Iterator[Comparison]:
    races = (
        ("trail_running", trail, 1000),
        ("orienteering", orienteering, 200),
        ("alpine_skiing", slalom, 14),
        ("circuit_racing", circuit, 8),
        ("sailing", regatta, 20),
    )
    for game, sheet, few in races:
        name = f"{game}: check {10 * few:,} players, against {few:,}"
        yield compare(name, checking(game, sheet, 10 * few), checking(game, sheet, few), at_most=12)
    yield validation()
