"""Stepping through a finished game."""

from typing import Any

import msgspec

from ruleatlas import Match, RuleError
from ruleatlas.network.paging import Page, Window
from ruleatlas.network.refusals import Conflict, bad_value
from ruleatlas.network.rules import Json


class Step(msgspec.Struct):
    step: int
    """How many actions have been applied."""
    action: dict[str, Any] | None
    """The last of them, with its secrets: the game is over."""
    view: dict[str, Any]
    summary: dict[str, Any]


def steps(record: Json, seat: int | None, window: Window) -> Page[Step]:
    """The positions of a record as a seat, or a spectator, saw them. The cursor is the first step wanted."""
    players, actions = record["players"], record["actions"]
    if seat is not None and seat not in range(len(players)):
        raise bad_value(f"The seats of this game are 0 to {len(players) - 1}.")
    player = None if seat is None else players[seat]["id"]

    first = window.position
    found = []
    try:
        match = Match.from_record(record | {"actions": actions[:first], "metadata": {}})
        for step in range(first, min(first + window.size, len(actions)) + 1):
            if step > first:
                match.apply(actions[step - 1])
            found.append(Step(step, actions[step - 1] if step else None, match.view(player), match.summary()))
    except RuleError as error:
        raise Conflict("table.unplayable", f"This record no longer replays: {error.message}") from error
    return window.page(found)
