"""Net and racket sports beside `rulesatlas`."""

from collections.abc import Iterator
from functools import partial

import rulesatlas

import ruleatlas
from benchmarks.harness import Comparison, compare

PLAYERS = [{"id": "ana"}, {"id": "bea"}]
INTO_THE_SECOND_SET = [0] * 24 + [1] * 8 + [0, 1, 0]


def comparisons() -> Iterator[Comparison]:
    ours, theirs = ruleatlas.new_state("S029", PLAYERS), rulesatlas.new_state("S029", PLAYERS)
    for winner in INTO_THE_SECOND_SET:
        rally = {"type": "rally", "params": {"winner": winner}}
        point = {"type": "award_point", "params": {"player": winner}}
        ours, theirs = ruleatlas.apply_action(ours, rally), rulesatlas.apply_action(theirs, point)

    yield compare(
        "tennis: apply_action, against rulesatlas",
        partial(ruleatlas.apply_action, ours, rally),
        partial(rulesatlas.apply_action, theirs, point),
        at_least=10,
    )
    yield compare(
        "tennis: validate_state, against rulesatlas",
        partial(ruleatlas.validate_state, ours),
        partial(rulesatlas.validate_state, theirs),
        at_least=5,
    )
