"""Warnings and penalties: what each costs, and the order in which they may be given."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ruleatlas.core import Data, Label, Seat


class Card(Data, omit_defaults=True):
    side: Seat
    kind: Label
    member: Label | None = None
    official: Label | None = None
    offence: Label | None = None


class Penalty(NamedTuple):
    """What a card gives to the offender's opponent."""

    points: int = 0
    game: bool = False
    match: bool = False
    step: int | None = None
    """Its place on a scale on which a side never goes back, though it may skip a step."""
    repeats: bool = False
    """Whether that step may be given again."""


Penalties = Mapping[str, Penalty]

WARNING_POINT_MATCH: Penalties = {
    "warning": Penalty(),
    "point": Penalty(points=1),
    "disqualification": Penalty(match=True),
}


def passed_step(penalties: Penalties, kind: str, earlier: Iterable[Card]) -> Card | None:
    """An earlier card that has taken the offender past this kind on the scale, if there is one."""
    penalty = penalties[kind]
    if penalty.step is None:
        return None

    for card in earlier:
        step = penalties[card.kind].step
        if step is not None and step >= penalty.step + penalty.repeats:
            return card
    return None
