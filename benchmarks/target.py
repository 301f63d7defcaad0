"""Target sports: how checking a golf tournament grows with the field."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import ruleatlas
from benchmarks.harness import Comparison, compare
from ruleatlas.records import check


def checking(players: int) -> Callable[[], object]:
    """Four rounds, entered hole by hole as the field goes round."""
    rng = Random(1)
    record = ruleatlas.Match("golf", [f"p{seat}" for seat in range(players)], {"holes": 72}).record()
    record["actions"] = [
        {
            "type": "hole",
            "params": {"player": seat, "round": number, "hole": hole, "strokes": rng.randint(3, 6)},
        }
        for number in range(1, 5)
        for hole in range(1, 19)
        for seat in range(players)
    ]
    verdict = check(record)
    if verdict["issues"] or verdict["outcome"]["status"] != "terminal":
        raise AssertionError(verdict)
    return partial(check, record)


def comparisons() -> Iterator[Comparison]:
    yield compare("golf, 72 holes: check 150 players, against 15", checking(150), checking(15), at_most=12)
