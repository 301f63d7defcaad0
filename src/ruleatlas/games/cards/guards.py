"""Small tools for declaring a card game's actions and checking its states."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ruleatlas.core import BrokenLaw, Impossible, Json, Laws
from ruleatlas.core.actions import Guard

V = TypeVar("V")


def during(law: Laws, *phases: str) -> Guard:
    """A guard that keeps an action to some phases."""
    wanted = " or ".join(phases)

    def in_phase(rules: Any, table: Any) -> None:
        if table.phase not in phases:
            raise law.broken(f"the phase is {table.phase}, not {wanted}")

    in_phase.__doc__ = f"The phase is {wanted}."
    return in_phase


def under(law: Laws, option: str) -> Guard:
    """A guard that keeps an action to the tables that play with an option."""

    def with_option(rules: Any, table: Any) -> None:
        if not getattr(rules.options, option):
            raise law.broken(f"this table plays without the option {option}")

    with_option.__doc__ = f"The option `{option}` is on."
    return with_option


def passing(
    check: Callable[..., object], table: Any, seat: int, candidates: Iterable[Json]
) -> Iterator[Json]:
    """Those sets of parameters that an action's own check lets through."""
    for params in candidates:
        try:
            check(table, seat, **params)
        except BrokenLaw:
            continue
        yield params


def each_card(cards: Iterable[str], name: str = "card") -> Iterator[Json]:
    """One set of parameters for each different card."""
    return ({name: card} for card in dict.fromkeys(cards))


def known(fact: V | None, field: str) -> V:
    """A fact that the present phase cannot be without."""
    if fact is None:
        raise Impossible(f"this phase needs the {field}", f"/{field}")
    return fact
