"""Which entries of an action that cannot be listed deserve a button of their own."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

from ruleatlas import RuleError, apply_action
from ruleatlas.core.schemas import combinations, domain
from ruleatlas.network.rules import Json
from ruleatlas.records.sheets.entries import required

Trial = Literal["accepted", "incomplete", "refused"]

MOST_TAPS = 16
MOST_VALUES = 8
"""A number that can take more values than this is typed."""
TELLING = ("kind", "technique", "points", "value")
"""Optional parameters that still say what happened, and so are spelt out on the buttons."""


def trial(state: Json | None, action: str, params: Json) -> Trial:
    """Without a state to try it on, as where there are secrets, anything may be."""
    try:
        if state is not None:
            apply_action(state, {"type": action, "params": params})
    except RuleError as error:
        return "incomplete" if error.code == "MISSING_INFORMATION" else "refused"
    return "accepted"


def taps(state: Json | None, action: str, schemas: Json) -> list[Json]:
    """Each set of the required choices that the rules would not refuse; none if there are too many."""
    found = combinations({name: schemas[name] for name in required(schemas)}, 2 * MOST_TAPS) or []
    for name in TELLING if state else ():
        if name in schemas and name not in required(schemas):
            values = list(islice(domain(schemas[name]) or (), MOST_TAPS))
            finer = [each for params in found for each in _spelt_out(state, action, params, name, values)]
            found = finer if len(finer) <= MOST_TAPS else found

    possible = [params for params in found if trial(state, action, params) != "refused"]
    return possible if len(possible) <= MOST_TAPS else []


def _spelt_out(
    state: Json | None, action: str, params: Json, name: str, values: Sequence[object]
) -> list[Json]:
    """A number that can be only one thing goes without saying."""
    possible = [each for value in values if trial(state, action, each := params | {name: value}) != "refused"]
    is_news = possible and (isinstance(values[0], str) or 1 < len(possible) <= MOST_VALUES)
    return possible if is_news else [params]
