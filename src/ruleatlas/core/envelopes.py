"""Reading the envelopes that callers hand in: states, players and actions."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import UNSET, Struct, UnsetType, ValidationError, convert

from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.fields import MAX_PLAYERS
from ruleatlas.core.values import Json, plain, typed


class StateEnvelope(Struct, forbid_unknown_fields=True, gc=False):
    game_id: str
    ruleset_id: str
    ruleset_version: str
    variant: dict[str, Any]
    players: list[Any]
    data: dict[str, Any]
    metadata: dict[str, Any] | UnsetType = UNSET


class ActionEnvelope(Struct, forbid_unknown_fields=True, gc=False):
    type: str
    params: dict[str, Any]
    actor: str | None = None
    metadata: dict[str, Any] | UnsetType = UNSET


def read_actions(log: Sequence[object]) -> tuple[list[ActionEnvelope], RuleError | None]:
    """The envelopes of a log as far as they are well formed, and what is wrong with the next."""
    with suppress(ValidationError, UnicodeError):
        return convert(log, list[ActionEnvelope]), None

    envelopes = []
    for action in log:
        try:
            envelopes.append(typed(action, ActionEnvelope, "ILLEGAL_ACTION"))
        except RuleError as refusal:
            return envelopes, refusal
    return envelopes, None


def read_players(players: object) -> dict[str, Json]:
    """Private copies of the players, by ID, in seat order."""
    if not isinstance(players, list):
        raise RuleError("INVALID_STATE", "players must be a list", "/players")
    if len(players) > MAX_PLAYERS:
        raise RuleError("RESOURCE_LIMIT", f"more than {MAX_PLAYERS:,} players", "/players")

    by_id: dict[str, Json] = {}
    for player in players:
        name = player.get("id") if isinstance(player, dict) else None
        if not isinstance(name, str) or not name:
            message = 'a player is an object with a nonempty string "id"'
            raise RuleError("INVALID_STATE", message, f"/players/{len(by_id)}")
        if name in by_id:
            raise RuleError(
                "INVALID_STATE", f"two players are called {quoted(name)}", f"/players/{len(by_id)}/id"
            )
        simple = len(player) == 1 and name.isascii()
        by_id[name] = {"id": name} if simple else plain(player, "INVALID_STATE", f"/players/{len(by_id)}")
    return by_id
