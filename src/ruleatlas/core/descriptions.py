"""A ruleset's published description, and what it says about who may hear of an action."""

from typing import Any

from ruleatlas.core.fields import CONCEALED
from ruleatlas.core.rulebook import Rulebook
from ruleatlas.core.uris import variant_uri
from ruleatlas.core.values import Json


def description(rules: Rulebook[Any]) -> Json:
    game, manual = rules.game, rules.manual()
    options = game.options()
    return {
        "game_id": game.game_id,
        "uri": variant_uri(game.uri, rules.variant),
        "name": game.name,
        "participants": game.participants(rules.variant).to_json(),
        "rules": manual["rules"],
        "actions": manual["actions"],
        "notifications": _notifications(options),
        "errors": [{"code": law["id"], "text": law["text"]} for law in manual["rules"]],
        "options": options,
        "hidden_information": manual["hidden_information"],
        "data_schema": manual["data_schema"],
        "view_schema": manual["view_schema"],
    }


def _notifications(options: list[Json]) -> list[Json]:
    """The calls that a referee on the game network sends to each occupant of a table."""
    calls = [
        ("action", ["seat", "type", "params"], "An action was applied; secret parameters are concealed."),
        ("state", ["view", "legal", "summary"], "The game as the receiver may now see it."),
        *((each["key"], ["setter", "value"], f"The option {each['key']} was set.") for each in options),
    ]
    return [{"method": f"game.{name}", "params": params, "description": text} for name, params, text in calls]


def redacted(action: Json, declared: Json) -> Json | None:
    """An action as anyone but its mover hears of it; None if they do not. `declared` is its manual entry."""
    if declared.get("covert"):
        return None
    schemas = declared["params_schema"]
    params = {
        name: _concealed(value) if schemas.get(name, {}).get("secret") else value
        for name, value in action["params"].items()
    }
    return action | {"params": params}


def _concealed(value: Any) -> Any:
    return [_concealed(item) for item in value] if isinstance(value, list) else CONCEALED
