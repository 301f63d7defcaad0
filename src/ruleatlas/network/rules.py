"""What the network needs to know of a ruleset, all of it from `describe`."""

import logging
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from ruleatlas import Match, RuleError, describe, register_rules, registry
from ruleatlas.core.uris import variant_uri
from ruleatlas.network.refusals import NotFound
from ruleatlas.network.store.database import upsert
from ruleatlas.network.store.schema import rulepacks

logger = logging.getLogger(__name__)

Json = dict[str, Any]


class Rules:
    """One variant of one version of a ruleset. It is shared between tables: change nothing in it."""

    def __init__(self, name: str, version: str) -> None:
        self._game, self.variant = registry.resolve(name, version)
        self.game_id = self._game.game_id
        self.name = self._game.name
        self.version = version
        self.base_uri = self._game.uri
        self.uri = variant_uri(self.base_uri, self.variant)

        self.participants = self._game.participants(self.variant)
        self.fewest_players = self.participants.fewest
        self.most_players = self.participants.largest

        self.description = describe(self.uri, version)
        self.hidden: bool = self.description["hidden_information"]
        self.actions: dict[str, Json] = {action["type"]: action for action in self.description["actions"]}
        self.roles = {action["role"] for action in self.actions.values()}
        self.settings: Json = {option["key"]: option["default"] for option in self.description["options"]}
        self.settings |= self.variant

    def varied(self, options: Json) -> "Rules":
        _, variant = registry.resolve(self.base_uri, self.version, variant=self.variant | options)
        return rules_for(variant_uri(self.base_uri, variant), self.version)

    def new_match(self, players: list[str]) -> Match:
        return Match(self.uri, players, ruleset_version=self.version)

    def role(self, action: str) -> str | None:
        return self.actions[action]["role"] if action in self.actions else None

    def holds_secret(self, action: str, params: Json) -> bool:
        declared = self.actions[action]
        given = (
            declared["params_schema"].get(name, {}) for name, value in params.items() if value is not None
        )
        return bool(declared.get("covert")) or any(schema.get("secret") for schema in given)

    def store(self, connection: Connection) -> None:
        """Keep a rulepack beside the tables and records that depend on it."""
        if self._game in registry.packs():
            row = {"ruleset_id": self._game.ruleset_id, "ruleset_version": self.version}
            upsert(
                connection,
                rulepacks,
                [row | {"document": msgspec.json.encode(self._game.record({})).decode()}],
            )


@lru_cache(maxsize=2048)
def rules_for(uri: str, version: str) -> Rules:
    return Rules(uri, version)


def find_rules(name: str, version: str | None = None) -> Rules:
    """The rules for an ID, a slug or a URI in any spelling. Of a rulepack, by default the latest registered."""
    base = name.partition("?")[0]
    versions = [pack.version for pack in registry.packs() if base in (pack.game_id, pack.uri)]
    try:
        game, variant = registry.resolve(name, version or (versions[-1] if versions else None))
        return rules_for(variant_uri(game.uri, variant), game.version)
    except RuleError as error:
        raise NotFound("volity.unknown_uri", error.message, subject=name) from error


def register_stored_packs(connection: Connection) -> None:
    for pack in connection.execute(select(rulepacks).order_by(*rulepacks.primary_key)):
        try:
            register_rules(msgspec.json.decode(pack.document))
        except RuleError as error:
            logger.error(
                "The stored rulepack %s %s cannot be used: %s", pack.ruleset_id, pack.ruleset_version, error
            )
