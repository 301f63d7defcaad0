"""Separating equal marks, by criteria for which a result sheet may lack the facts."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ruleatlas.sports.field.event import named
from ruleatlas.sports.field.standings import Standing, grouped

NEEDS = "tie_needs"


class Criterion(NamedTuple):
    name: str
    key: Callable[[int], Any]
    """From a seat to its merit, the lower the better; None where the fact was not given."""


UNSTATED = Criterion("", lambda seat: None)


def separate(lines: Sequence[Standing], criteria: Sequence[Criterion], stated: Criterion = UNSTATED) -> None:
    """Extend equal merits by one criterion after another. Where a fact is missing, the stated places decide."""
    ties = grouped((line for line in lines if line.merit), lambda line: (line.group, line.merit))
    for tied in ties.values():
        if len(tied) > 1 and criteria:
            _separate_tie(tied, criteria, stated)


def _separate_tie(tied: list[Standing], criteria: Sequence[Criterion], stated: Criterion) -> None:
    criterion, *later = criteria
    if not _is_known(criterion, tied):
        if not _is_known(stated, tied):
            for line in tied:
                line.working[NEEDS] = criterion.name
            return
        criterion, later = stated, []

    for line in tied:
        line.merit = (*(line.merit or ()), criterion.key(line.player))
    if len({line.merit for line in tied}) > 1:
        for line in tied:
            line.working["separated_by"] = criterion.name
    separate(tied, later, stated)


def _is_known(criterion: Criterion, tied: Sequence[Standing]) -> bool:
    return all(criterion.key(line.player) is not None for line in tied)


def unbroken_ties(standings: Sequence[Standing]) -> list[list[Standing]]:
    """The lines of each tie that lacks the facts to break it."""
    lacking = (line for line in standings if NEEDS in line.working)
    return list(grouped(lacking, lambda line: line.place).values())


def facts_to_separate(standings: Sequence[Standing]) -> list[str]:
    return [
        f"the {tied[0].working[NEEDS]} or the places of {named([line.player for line in tied])}"
        for tied in unbroken_ties(standings)
    ]
