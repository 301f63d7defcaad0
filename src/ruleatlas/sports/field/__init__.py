"""What all events for a field share, whether they are timed, measured or judged."""

from ruleatlas.sports.field.cards import CardLaw, Cards
from ruleatlas.sports.field.entries import Entrant, Field, Seats, TieBreak
from ruleatlas.sports.field.event import FieldEvent, FieldLaw, named, open_ties
from ruleatlas.sports.field.standings import Standing, demoted, grouped, placed, ranked
from ruleatlas.sports.field.ties import (
    Order,
    TieBreaks,
    TieLaw,
    best,
    decision_on,
    exactly_the_best,
    with_ties_broken,
)

__all__ = [
    "CardLaw",
    "Cards",
    "Entrant",
    "Field",
    "FieldEvent",
    "FieldLaw",
    "Order",
    "Seats",
    "Standing",
    "TieBreak",
    "TieBreaks",
    "TieLaw",
    "best",
    "decision_on",
    "demoted",
    "exactly_the_best",
    "grouped",
    "named",
    "open_ties",
    "placed",
    "ranked",
    "with_ties_broken",
]
