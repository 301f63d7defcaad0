"""A catalogue entry joined to the class that declares its rules."""

from typing import Any, NamedTuple

from msgspec.structs import asdict

from ruleatlas.core.action_types import action_types
from ruleatlas.core.errors import RuleError, quoted, suggestion
from ruleatlas.core.profiles import Participants
from ruleatlas.core.rulebook import Game, Rulebook
from ruleatlas.core.ruleset import Ruleset, options_type
from ruleatlas.core.schemas import struct_schemas
from ruleatlas.core.uris import variant_uri
from ruleatlas.core.values import Json, typed


class Entry(NamedTuple):
    """One line of the catalogue."""

    game_id: str
    slug: str
    name: str
    family: str
    declared_in: str
    ruleset_id: str
    uri: str


class Builtin(Game):
    version = "1.0.0"

    def __init__(self, entry: Entry, ruleset: type[Ruleset[Any]]) -> None:
        self.entry = entry
        self.ruleset = ruleset
        self.game_id = entry.game_id
        self.name = entry.name
        self.ruleset_id = entry.ruleset_id
        self.uri = entry.uri
        self._options = options_type(ruleset)

    def options(self) -> list[Json]:
        options = []
        for key, schema in struct_schemas(self._options).items():
            description, default = schema.pop("description", ""), schema.pop("default")
            del schema["optional"]
            options.append({"key": key, "description": description, "default": default, "schema": schema})
        return options

    def canonical(self, variant: Json) -> Json:
        defaults = asdict(self._options())
        for key in variant:
            if key not in defaults:
                message = f"{self.name} has no option {quoted(key)}{suggestion(str(key), defaults)}"
                raise RuleError("UNKNOWN_RULESET", message, "/variant")
        chosen = asdict(typed(variant, self._options, "UNKNOWN_RULESET", "/variant"))
        return {key: chosen[key] for key in sorted(chosen) if chosen[key] != defaults[key]}

    def participants(self, variant: Json) -> Participants:
        return self.ruleset.participants_for(self._options(**variant))

    def rulebook(self, variant: Json, players: int) -> Rulebook[Any]:
        return self.ruleset(self, variant, players)

    def capabilities(self) -> Json:
        actions = action_types(self.ruleset).values()
        listed = self.ruleset.lists_moves and any(
            each.role == "move" and not each.anytime for each in actions
        )
        return {
            "new_state": True,
            "validate_state": True,
            "legal_actions": "enumerated" if listed else "event_types",
            "apply_action": True,
            "outcome": True,
            "validation_scope": self.ruleset.validation_scope,
        }

    def record(self, variant: Json) -> Json:
        about = self.ruleset.about
        ruleset = {
            "ruleset_id": self.ruleset_id,
            "ruleset_version": self.version,
            "variant_id": "standard",
            "canonical_rule_epoch": about.basis,
        }
        return {
            "profile_id": self.game_id,
            "slug": self.entry.slug,
            "name": self.name,
            "family": self.entry.family,
            "uri": variant_uri(self.uri, variant),
            "participants": self.participants(variant).to_json(),
            "implementation_status": "accepted",
            "default_ruleset_id": self.ruleset_id,
            "rulesets": [ruleset],
            "capabilities": self.capabilities(),
            "coverage_scope": about.scope,
            "known_limitations": list(about.limitations),
            "provenance": {
                "source_status": "checked_against_sources" if about.sources else "model_written",
                "rule_basis": about.basis,
                "source_refs": list(about.sources),
            },
            "evidence": {"scenarios": True, "engines": list(about.engines), "records": list(about.records)},
        }
