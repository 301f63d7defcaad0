"""One athlete's trials in a horizontal jump or a throw."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated

from ruleatlas.core import Data, Label, Laws, length, quoted
from ruleatlas.sports.measured.athletics import Centimetres, metres
from ruleatlas.sports.measured.attempts import Decision
from ruleatlas.sports.wind import Wind, is_assisted

MOST_TRIALS = 6
METRES = re.compile(r"([0-9]{1,3})(?:[.,]([0-9]{1,3}))? ?m?")
PASSES = ("-", "–", "—", "p", "pass", "r", "")

Cell = Annotated[str, length(0, 12)]
Series = Annotated[list[Cell], length(0, MOST_TRIALS)]
"""Trials as a sheet prints them: metres, `X` or `-`."""
Winds = Annotated[list[Wind | None], length(0, MOST_TRIALS)]


class MeasuringLaw(Laws):
    MEASUREMENT = (
        "A valid trial has a distance, rounded down to whole centimetres. A foul or a pass has none, and also uses"
        " up a trial. On a sheet they are written `7.98`, `X` and `-`."
    )


class Trial(Data, kw_only=True, omit_defaults=True):
    result: Decision
    distance_cm: Centimetres | None = None
    """On a foul, what was measured under protest."""
    wind_cm_s: Wind | None = None
    reason: Label | None = None

    @property
    def is_protested(self) -> bool:
        return self.result == "foul" and self.distance_cm is not None

    def __str__(self) -> str:
        if self.result == "valid":
            return metres(self.distance_cm or 0)
        return "X" if self.result == "foul" else "-"


def read_centimetres(text: str) -> int | None:
    """A length in metres, rounded down; None if the text is not one."""
    found = METRES.fullmatch(text.strip().lower())
    return int(found[1] + (found[2] or "").ljust(2, "0")[:2]) if found else None


def read_series(series: Sequence[str], winds_cm_s: Sequence[int | None], longest_cm: int) -> list[Trial]:
    if len(winds_cm_s) > len(series):
        raise MeasuringLaw.MEASUREMENT.broken("there are more wind readings than trials")

    trials = [_read_trial(cell, wind, longest_cm) for cell, wind in zip_longest(series, winds_cm_s)]
    while trials and not series[len(trials) - 1].strip():
        trials.pop()
    return trials


def _read_trial(cell: str, wind_cm_s: int | None, longest_cm: int) -> Trial:
    text = cell.strip().lower()
    if text in PASSES:
        return Trial(result="pass")
    if text in ("x", "f", "foul"):
        return Trial(result="foul", wind_cm_s=wind_cm_s)

    distance_cm = read_centimetres(text)
    if not distance_cm or distance_cm > longest_cm:
        raise MeasuringLaw.MEASUREMENT.broken(
            f"{quoted(cell)} is not X, - or a distance up to {metres(longest_cm)} m"
        )
    return Trial(result="valid", distance_cm=distance_cm, wind_cm_s=wind_cm_s)


def taken(trials: Sequence[Trial]) -> Sequence[Trial]:
    """Without the dashes with which a sheet fills up a row."""
    last = max((number for number, trial in enumerate(trials, 1) if trial.result != "pass"), default=0)
    return trials[:last]


def marks(trials: Sequence[Trial], *, with_protested: bool = False) -> list[int]:
    """The valid distances, longest first."""
    counted = (
        trial for trial in trials if trial.result == "valid" or (with_protested and trial.is_protested)
    )
    return sorted((trial.distance_cm or 0 for trial in counted), reverse=True)


def countback(distances: Sequence[int]) -> tuple[int, ...]:
    """A key in which the best mark counts first, then the second best, and any mark beats none."""
    return tuple(-distance for distance in distances) + (0,) * (MOST_TRIALS - len(distances))


def best_trial(trials: Sequence[Trial]) -> Trial | None:
    """Of equal marks, the one with the least help from the wind."""
    valid = [trial for trial in trials if trial.result == "valid"]
    return min(
        valid,
        key=lambda each: (-(each.distance_cm or 0), each.wind_cm_s is None, each.wind_cm_s),
        default=None,
    )


def wind_legal(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.wind_cm_s is not None and not is_assisted(trial.wind_cm_s)]
