"""The parlors of one process: one for each base ruleset that it hosts."""

import unicodedata
from collections.abc import Iterator, Sequence

import msgspec

from ruleatlas import RuleError, register_rules, registry
from ruleatlas.core.errors import quoted, suggestion
from ruleatlas.core.rulebook import Game
from ruleatlas.network.refusals import NotFound, Refusal
from ruleatlas.network.rules import Json, Rules, find_rules, rules_for
from ruleatlas.network.settings import SetupError


class Parlor(msgspec.Struct, frozen=True):
    """Listing one imports no rules."""

    game_id: str
    slug: str
    name: str
    family: str
    uri: str
    version: str

    def rules(self, variant: Json | None = None) -> Rules:
        try:
            return rules_for(self.uri, self.version).varied(variant or {})
        except RuleError as error:
            raise Refusal("volity.bad_config", error.message) from error

    def matches(self, query: str) -> bool:
        text = _folded(f"{self.game_id} {self.slug} {self.name} {self.family} {self.uri}")
        return all(word in text for word in _folded(query).split())


class Parlors:
    def __init__(self, packs: Sequence[str], only: Sequence[str]) -> None:
        hosted = [*_built_in(), *_hosted_packs(packs)]
        self._by_name = {name: each for each in hosted for name in (each.game_id, each.slug, each.uri)}
        if only:
            try:
                hosted = [*dict.fromkeys(map(self.named, only))]
            except NotFound as unknown:
                raise SetupError(unknown.message) from unknown
            self._by_name = {name: each for name, each in self._by_name.items() if each in hosted}
        self._hosted = hosted

    def __iter__(self) -> Iterator[Parlor]:
        return iter(self._hosted)

    def named(self, name: str) -> Parlor:
        """By game ID, slug or base URI."""
        if name not in self._by_name:
            message = f"No parlor here serves {quoted(name)}{suggestion(name, self._by_name)}"
            raise NotFound("volity.unknown_uri", message, subject=name)
        return self._by_name[name]

    def rules(self, name: str) -> Rules:
        """Any ruleset that the bookkeeper knows, in any spelling; of a hosted rulepack, the hosted version."""
        parlor = self._by_name.get(name.partition("?")[0])
        return find_rules(name, parlor.version if parlor else None)


def known_rulesets() -> dict[str, Parlor]:
    """By base URI, whether or not they are hosted here."""
    return {each.uri: each for each in (*_built_in(), *map(_of_pack, registry.packs()))}


def _built_in() -> list[Parlor]:
    entries = (entry for entry in registry.catalog() if entry.declared_in)
    return [Parlor(each.game_id, each.slug, each.name, each.family, each.uri, "1.0.0") for each in entries]


def _hosted_packs(paths: Sequence[str]) -> list[Parlor]:
    hosted: dict[str, Parlor] = {}
    for path in paths:
        try:
            pack = register_rules(path)
        except RuleError as error:
            raise SetupError(f"Cannot host {path}: {error.message}") from error

        parlor = _of_pack(registry.find(pack["game_id"], pack["ruleset_version"], pack["ruleset_id"]))
        if hosted.setdefault(parlor.game_id, parlor) != parlor:
            raise SetupError(f"Cannot host {path}: another rulepack given has the game ID {parlor.game_id}.")
    return list(hosted.values())


def _of_pack(pack: Game) -> Parlor:
    return Parlor(pack.game_id, pack.game_id, pack.name, "rulepack", pack.uri, pack.version)


def _folded(text: str) -> str:
    """Without case, accents or punctuation, so that "petanque" and "tic tac" find their games."""
    letters = (
        each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each)
    )
    return "".join(each if each.isalnum() else " " for each in letters if each not in "'’")
