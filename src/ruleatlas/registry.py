"""From an ID, a slug or a URI to a game. A profile's module is imported only when it is asked for."""

import threading
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import get_data
from typing import Any

from ruleatlas.core.builtin import Builtin, Entry
from ruleatlas.core.errors import RuleError, quoted, suggestion
from ruleatlas.core.rulebook import Game, Rulebook
from ruleatlas.core.uris import read_query
from ruleatlas.core.values import Json, plain

# These three keep the names that they have in other implementations.
_RULESET_IDS = {"G105": "builtin.tic_tac_toe.standard"}
_URIS = {"V001": "http://volity.org/games/rps", "V002": "http://volity.org/games/eights"}

_builtins: dict[str, Builtin] = {}
_packs: dict[tuple[str, str, str], Game] = {}
"""By game ID, version and ruleset ID. Replaced whole under the lock, so that readers need none."""
_packs_lock = threading.Lock()


@cache
def catalog() -> tuple[Entry, ...]:
    """Every built-in game, without importing any. One with no `declared_in` is not implemented."""
    _, *lines = (get_data("ruleatlas", "catalog.tsv") or b"").decode().splitlines()
    return tuple(_entry(*line.split("\t")) for line in lines)


def _entry(game_id: str, slug: str, name: str, family: str, declared_in: str) -> Entry:
    ruleset_id = _RULESET_IDS.get(game_id, f"atlas.{slug}")
    uri = _URIS.get(game_id, f"ruleatlas:{game_id}")
    return Entry(game_id, slug, name, family, declared_in, ruleset_id, uri)


@cache
def _entries_by_name() -> dict[str, Entry]:
    implemented = (entry for entry in catalog() if entry.declared_in)
    return {name: entry for entry in implemented for name in (entry.game_id, entry.slug, entry.uri)}


def _builtin(name: str) -> Builtin | None:
    entry = _entries_by_name().get(name)
    if entry is None:
        return None
    if entry.game_id not in _builtins:
        module, _, ruleset = entry.declared_in.partition(":")
        _builtins.setdefault(
            entry.game_id, Builtin(entry, getattr(import_module(f"ruleatlas.{module}"), ruleset))
        )
    return _builtins.setdefault(name, _builtins[entry.game_id])


def packs() -> tuple[Game, ...]:
    return tuple(_packs.values())


def _editions(name: str) -> list[Game]:
    if builtin := _builtin(name):
        return [builtin]
    return [pack for pack in packs() if name in (pack.game_id, pack.uri)]


def _matching(games: list[Game], version: object, ruleset_id: object) -> list[Game]:
    return [
        game
        for game in games
        if (version is None or version == game.version)
        and (ruleset_id is None or ruleset_id == game.ruleset_id)
    ]


def find(name: str, version: object = None, ruleset_id: object = None) -> Game:
    """The one game with this ID, slug or base URI."""
    known = _builtins.get(name)
    if known and version == known.version and ruleset_id == known.ruleset_id:
        return known
    if (
        isinstance(version, str)
        and isinstance(ruleset_id, str)
        and (pack := _packs.get((name, version, ruleset_id)))
    ):
        return pack

    editions = _editions(name)
    if not editions:
        names = [*_entries_by_name(), *(pack.game_id for pack in packs())]
        raise RuleError(
            "UNKNOWN_GAME", f"there is no game {quoted(name)}{suggestion(name, names)}", "/game_id"
        )
    matches = _matching(editions, version, ruleset_id)
    if len(matches) == 1:
        return matches[0]
    choices = ", ".join(f"{game.ruleset_id} {game.version}" for game in matches or editions)
    if matches:
        raise RuleError("RULESET_CONFLICT", f"name a ruleset and a version of {name}: {choices}")
    raise RuleError("UNKNOWN_RULESET", f"{name} has no such ruleset or version, only {choices}")


def resolve(
    name: object, version: object = None, ruleset_id: object = None, variant: object = None
) -> tuple[Game, Json]:
    """A game and its canonical variant, from any name for it and any options given beside a URI's."""
    if not isinstance(name, str):
        raise RuleError("UNKNOWN_GAME", f"a game is named by a string, not {quoted(name)}", "/game_id")
    if not isinstance(variant, dict | None):
        raise RuleError("UNKNOWN_RULESET", "a variant is an object of options", "/variant")
    base, _, query = name.partition("?")
    game = find(base, version, ruleset_id)
    if not variant:
        return game, _variant_in(game, query).copy()

    chosen = plain(variant, "UNKNOWN_RULESET", "/variant")
    for key, value in read_query(query, game.options() if query else []).items():
        if chosen.setdefault(key, value) != value:
            raise RuleError(
                "RULESET_CONFLICT", f"the URI and the variant disagree on {quoted(key)}", "/variant"
            )
    return game, game.canonical(chosen)


@lru_cache(maxsize=256)
def _variant_in(game: Game, query: str) -> Json:
    """Every record of a file names the same few URIs."""
    return game.canonical(read_query(query, game.options() if query else []))


def rulebook(game: Game, variant: Json, players: int) -> Rulebook[Any]:
    """The rules for a variant in any spelling, built once."""
    if not variant:
        return _rulebook(game, players)
    if not all(isinstance(value, str | int | float | None) for value in variant.values()):
        plain(variant, "UNKNOWN_RULESET", "/variant")
        raise RuleError("UNKNOWN_RULESET", "an option's value is a scalar", "/variant")
    return _rulebook(game, players, **variant)


@lru_cache(maxsize=1024, typed=True)
def _rulebook(game: Game, players: int, /, **variant: Any) -> Rulebook[Any]:
    canonical = game.canonical(variant)
    participants = game.participants(canonical)
    if not participants.allows(players):
        raise RuleError(
            "INVALID_STATE", f"{game.name} takes {participants} players, not {players}", "/players"
        )
    return game.rulebook(canonical, players)


def register(pack: Game) -> Game:
    """Add a rulepack, or give the one already registered with the same contents."""
    global _packs
    with _packs_lock:
        for known in _matching(_editions(pack.game_id), pack.version, pack.ruleset_id):
            if known.record({}) == pack.record({}):
                return known
            message = f"{pack.ruleset_id} {pack.version} is registered with other contents: raise the version"
            raise RuleError("RULESET_CONFLICT", message)
        for owner in _editions(pack.uri):
            if owner.game_id != pack.game_id:
                raise RuleError("RULESET_CONFLICT", f"the URI {pack.uri} belongs to {owner.game_id}", "/uri")
        _packs = _packs | {(pack.game_id, pack.version, pack.ruleset_id): pack}
    return pack


def unregister(name: str, version: object, ruleset_id: object) -> bool:
    global _packs
    if name in _entries_by_name():
        raise RuleError("RULESET_CONFLICT", f"{name} is built in and cannot be removed")
    with _packs_lock:
        if not _matching(_editions(name), version, ruleset_id):
            return False
        leaving = find(name, version, ruleset_id)
        _packs = {key: pack for key, pack in _packs.items() if pack is not leaving}
    return True
