"""The way into the library: a caller's arguments become a position, and only `RuleError` comes back out."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from msgspec import UNSET

from ruleatlas import registry
from ruleatlas.core.envelopes import StateEnvelope, read_players
from ruleatlas.core.errors import RuleError
from ruleatlas.core.position import Position
from ruleatlas.core.rulebook import Game
from ruleatlas.core.values import Json, plain, typed

P = ParamSpec("P")
T = TypeVar("T")


def internal_error(error: Exception) -> RuleError:
    return RuleError("INTERNAL_ERROR", f"a bug in ruleatlas: {type(error).__name__}: {error}")


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Let nothing but `RuleError` escape, except Python's own complaint about a wrong call."""

    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except RuleError:
            raise
        except Exception as error:
            if error.__traceback__ and error.__traceback__.tb_next is None:
                raise
            raise internal_error(error) from error

    return guarded


def opening_position(game: Game, variant: Json, players: object) -> Position:
    if players is None:
        raise RuleError("MISSING_INFORMATION", f"say who plays {game.name}", "/players")
    by_id = read_players(players)
    rules = registry.rulebook(game, variant, len(by_id))
    return Position(rules, by_id, rules.load(rules.first_stored))


def position_of(state: object) -> Position:
    envelope = typed(state, StateEnvelope, "INVALID_STATE")
    game = registry.find(envelope.game_id, envelope.ruleset_version, envelope.ruleset_id)
    players = read_players(envelope.players)
    position = Position(registry.rulebook(game, envelope.variant, len(players)), players, None)
    if envelope.metadata is not UNSET:
        position.metadata = plain(envelope.metadata, "INVALID_STATE", "/metadata")
    try:
        position.data = position.rules.load(envelope.data)
    except RuleError as error:
        raise position.published(error) from None
    return position
