"""What is known of each entrant in a field, whatever the contest."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import Data, Label, PerSeat, Remark, Seat, length
from ruleatlas.core.fields import MAX_PLAYERS

MOST_CARDS = 20
EXCLUSIONS = ("exc", "dsq")
"""The statuses that are sanctions, the graver last."""

Seats = Annotated[list[Seat], length(0, MAX_PLAYERS)]


class Entrant(Data, kw_only=True, omit_defaults=True, gc=False):
    category: Label | None = None
    team: Label | None = None
    status: Label | None = None
    """A code that holds for the whole event."""
    reason: Remark | None = None
    cards: Annotated[Sequence[Label], length(0, MOST_CARDS)] = ()
    under_protest: bool = False


def is_graver(code: str | None, present: str | None) -> bool:
    """Whether a status is a sanction that replaces the present one."""
    return code in EXCLUSIONS and present not in EXCLUSIONS[EXCLUSIONS.index(code) :]


class TieBreak(Data, kw_only=True, omit_defaults=True):
    order: Seats
    all_advance: bool = False


class Field(Data, kw_only=True, omit_defaults=True):
    entrants: PerSeat[Entrant]
    stage: Literal["open", "confirmed", "abandoned"] = "open"
    tie_breaks: list[TieBreak] = []
