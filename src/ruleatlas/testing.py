"""Random legal games, for testing programs that are built on a ruleset, and rulesets themselves."""

from random import Random

from ruleatlas import registry
from ruleatlas.boundary import public
from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.values import Json
from ruleatlas.match import Match

__all__ = ["playout"]

MAX_ACTIONS = 20_000
UNRULY_RATE = 0.05
"""The share of playouts in which someone may resign, forfeit or be disqualified."""


@public
def playout(
    game_id: str,
    seed: int,
    players: int | None = None,
    variant: Json | None = None,
    *,
    ruleset_version: str | None = None,
) -> Json:
    """The record of a random legal game, played to its end. Within a release, one seed gives one game."""
    game, variant = registry.resolve(game_id, ruleset_version, variant=variant)
    participants = game.participants(variant)
    count = participants.fewest if players is None else players
    if type(count) is not int or not participants.allows(count):
        raise RuleError("INVALID_STATE", f"{game.name} takes {participants} players, not {quoted(count)}")
    if not isinstance(seed, int | str | bytes):
        raise RuleError("MISSING_INFORMATION", f"a seed is an integer, not {quoted(seed)}")

    names = [f"p{seat + 1}" for seat in range(count)]
    match = Match(game.game_id, names, variant, ruleset_version=game.version, ruleset_id=game.ruleset_id)
    _play_to_end(match, Random(seed))
    return match.record()


def _play_to_end(match: Match, rng: Random) -> None:
    unruly = rng.random() < UNRULY_RATE
    while not match.is_over:
        if match.action_count >= MAX_ACTIONS:
            raise RuleError(
                "RESOURCE_LIMIT", f"{match.uri} has not ended after {MAX_ACTIONS:,} random actions"
            )
        action = match.random_action(rng, unruly=unruly) or match.random_action(rng, unruly=True)
        if action is None:
            message = f"no legal action of {match.uri} was found after {match.action_count} random ones"
            raise RuleError("UNSUPPORTED_CAPABILITY", message)
        match.apply(action)
