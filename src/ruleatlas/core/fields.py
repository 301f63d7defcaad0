"""The types from which a ruleset declares its data, options and parameters."""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")

MAX_PLAYERS = 10_000
CONCEALED = "?"


class Data(Struct, forbid_unknown_fields=True):
    """A ruleset's data, a part of it, or a view of it."""


class Variant(Struct, forbid_unknown_fields=True):
    """A ruleset's table options. `__post_init__` raises `ValueError` for options that do not go together."""


def between(lowest: int, highest: int) -> Meta:
    return Meta(ge=lowest, le=highest)


def length(shortest: int, longest: int | None = None) -> Meta:
    """Bound a list or a string; one argument fixes its length."""
    return Meta(min_length=shortest, max_length=shortest if longest is None else longest)


def note(description: str) -> Meta:
    return Meta(description=description)


Seat = Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1, extra={"seat": True})]
"""A player's index. The core holds it below the player count, in data and in parameters."""

PerSeat = Annotated[list[T], Meta(max_length=MAX_PLAYERS, extra={"per_seat": True})]
"""One item for each player. The core holds its length to the player count."""

Secret = Annotated[T, Meta(extra={"secret": True})]
"""A parameter that only the mover may hear."""

Pair = Annotated[list[T], length(2)]
Count = Annotated[int, between(0, 1_000_000)]
Score = Annotated[int, between(-1_000_000_000, 1_000_000_000)]
Millis = Annotated[int, between(0, 366 * 24 * 3_600_000)]
Label = Annotated[str, length(1, 100)]
"""The caller's own name for something: a team member, a judge, a category."""
Remark = Annotated[str, length(1, 500)]
