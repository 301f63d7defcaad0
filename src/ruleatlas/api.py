"""The stateless functions. None changes its arguments, and none returns anything that it keeps."""

from os import PathLike

from ruleatlas import registry
from ruleatlas.boundary import opening_position, position_of, public
from ruleatlas.core.builtin import Entry
from ruleatlas.core.descriptions import description
from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.rulebook import Game
from ruleatlas.core.values import Json

RulesOrPath = Json | str | PathLike[str]


@public
def list_games(include_candidates: bool = False) -> list[Json]:
    """Every built-in profile record, then each registered rulepack."""
    entries = [entry for entry in registry.catalog() if entry.declared_in or include_candidates]
    return [*map(_catalog_listing, entries), *map(_pack_listing, registry.packs())]


def _catalog_listing(entry: Entry) -> Json:
    if not entry.declared_in:
        return {"game_id": entry.game_id, "name": entry.name, "implementation_status": "candidate"}
    return {"game_id": entry.game_id} | registry.find(entry.game_id).record({})


def _pack_listing(pack: Game) -> Json:
    return {
        "game_id": pack.game_id,
        "name": pack.name,
        "ruleset_id": pack.ruleset_id,
        "ruleset_version": pack.version,
        "implementation_status": "user_defined",
    }


@public
def get_game(
    game_id: str,
    ruleset_version: str | None = None,
    variant: Json | None = None,
    ruleset_id: str | None = None,
) -> Json:
    """A built-in game's profile record, or a registered rulepack."""
    game, variant = registry.resolve(game_id, ruleset_version, ruleset_id, variant)
    return game.record(variant)


@public
def get_capabilities(game_id: str, ruleset_version: str | None = None, ruleset_id: str | None = None) -> Json:
    """What the library offers for a game: how its actions are listed, and how deeply its states are checked."""
    game, _ = registry.resolve(game_id, ruleset_version, ruleset_id)
    return game.capabilities()


@public
def describe(game_id: str, ruleset_version: str | None = None, ruleset_id: str | None = None) -> Json:
    """A ruleset's laws, options, actions, notifications, error codes and schemas."""
    game, variant = registry.resolve(game_id, ruleset_version, ruleset_id)
    return description(registry.rulebook(game, variant, game.participants(variant).fewest))


@public
def new_state(
    game_id: str,
    players: list[Json] | None = None,
    variant: Json | None = None,
    ruleset_version: str | None = None,
    ruleset_id: str | None = None,
) -> Json:
    """The first state of a game. It may need set-up events or a deal before play."""
    game, variant = registry.resolve(game_id, ruleset_version, ruleset_id, variant)
    position = opening_position(game, variant, players)
    return position.state(position.rules.dump(position.data))


def validate_state(state: object) -> Json:
    """Whether a state is valid, and if not, why. It never raises."""
    try:
        return {"valid": True, "scope": _scope_of_valid(state), "issues": []}
    except RuleError as error:
        return {"valid": False, "scope": _scope_of_invalid(state), "issues": [_issue(error)]}


@public
def _scope_of_valid(state: object) -> str:
    return position_of(state).rules.validation_scope


def _scope_of_invalid(state: object) -> str:
    try:
        named = state if isinstance(state, dict) else {}
        capabilities = get_capabilities(named["game_id"], named["ruleset_version"], named["ruleset_id"])
    except (KeyError, RuleError):
        return "structural"
    return str(capabilities["validation_scope"])


def _issue(error: RuleError) -> Json:
    return {"code": error.code, "path": error.path or "", "message": error.message, "severity": "error"}


@public
def legal_actions(state: Json, actor: str | None = None) -> Json:
    """What may happen next; with `actor`, only that player's moves, revealing nothing hidden from them."""
    return position_of(state).legal_actions(actor)


@public
def apply_action(state: Json, action: Json) -> Json:
    """The state after an action, or a `RuleError` that cites the law it breaks."""
    position = position_of(state)
    position.perform(action)
    return position.state(position.settle())


@public
def outcome(state: Json) -> Json:
    """Whether the game is over, who won and by which law, or what is still needed to tell."""
    return position_of(state).outcome()


@public
def view(state: Json, player: str | None = None) -> Json:
    """What a player, or a spectator, may see. A view is not a state."""
    return position_of(state).view(player)


@public
def summary(state: Json) -> Json:
    """The scoreboard: a small dict of public facts."""
    return position_of(state).summary()


@public
def ruleset_uri(state: Json) -> str:
    """The canonical URI of a state's ruleset, options included."""
    return position_of(state).rules.uri


def validate_rules(rules_or_path: object) -> Json:
    """Every problem of a rulepack, each with its path. It never raises."""
    from ruleatlas import rulepacks

    try:
        issues = public(rulepacks.validate)(rules_or_path)
    except RuleError as error:
        issues = [_issue(error)]
    valid = all(issue["severity"] != "error" for issue in issues)
    return {"valid": valid, "scope": "structural", "issues": issues}


@public
def register_rules(rules_or_path: RulesOrPath, overwrite: bool = False) -> Json:
    """Make a rulepack playable in this process, and return it.

    A version's contents never change, whatever `overwrite` says: stored states depend on them.
    """
    from ruleatlas import rulepacks

    return registry.register(rulepacks.load(rules_or_path)).record({})


@public
def unregister_rules(game_id: str, ruleset_version: str | None = None, ruleset_id: str | None = None) -> bool:
    """Remove one registered rulepack. False if none matched."""
    if not isinstance(game_id, str):
        raise RuleError("UNKNOWN_GAME", f"a game is named by a string, not {quoted(game_id)}", "/game_id")
    return registry.unregister(game_id, ruleset_version, ruleset_id)
