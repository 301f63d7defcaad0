"""The bookkeeper as a Jabber entity: the game finder and the UI finder."""

from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import JID

from ruleatlas.network.bookkeeper import directory
from ruleatlas.network.bookkeeper.directory import XMPP_SCHEME, Ui
from ruleatlas.network.parlors import Parlor, known_rulesets
from ruleatlas.network.refusals import NotFound
from ruleatlas.network.xmpp.entities import Entity, Handler, Site, invoke
from ruleatlas.network.xmpp.outside_parlors import OutsideParlors
from ruleatlas.network.xmpp.parlors import ParlorEntity, description, website
from ruleatlas.network.xmpp.rpc import Rpc, response_query
from ruleatlas.network.xmpp.stanzas import Fields, Info, Item, StanzaError


class BookkeeperEntity(Entity):
    def __init__(self, site: Site, parlors: Iterable[ParlorEntity]) -> None:
        super().__init__("bookkeeper", "ruleatlas")
        self.jid = site.addresses.bookkeeper
        self._site, self._network = site, site.network
        self._hosted = {each.parlor.uri: each for each in parlors}
        self._outside = OutsideParlors(site)

    # Discovery

    async def node_info(self, node: str) -> Info:
        try:
            ruleset = self._ruleset(node)
        except NotFound:
            for ui in await self._network.uis(None):
                if ui.url == node:
                    return Info("ui", ui.name, self._ui_fields(ui))
            raise StanzaError("item-not-found") from None
        return Info("ruleset", ruleset.name, self._ruleset_fields(node))

    async def items(self, node: str) -> list[Item]:
        if not node:
            return [Item(self.jid, "rulesets", "Rulesets")]
        if node == "rulesets":
            return [Item(self.jid, each.uri, each.name) for each in await self._network.rulesets()]

        uri, _, branch = node.partition("|")
        ruleset = self._ruleset(uri)
        match branch:
            case "":
                return [Item(self.jid, f"{uri}|parlors", "Parlors"), Item(self.jid, f"{uri}|uis", "UI files")]
            case "parlors":
                return [Item(jid, name=ruleset.name) for jid in await self._parlors(ruleset)]
            case "uis":
                return [Item(self.jid, ui.url, ui.name) for ui in await self._network.uis(ruleset.uri)]
            case "lobby":
                return [Item(jid, name=ruleset.name) for jid in await self._lobbies(ruleset)]
        return await super().items(node)

    def _ruleset(self, uri: str) -> Parlor:
        return known_rulesets()[self._site.rules(uri).base_uri]

    def _ruleset_fields(self, uri: str) -> Fields:
        ruleset = self._ruleset(uri)
        return {
            "name": ruleset.name,
            "description": description(ruleset),
            "uri": self._site.rules(uri).uri,
            "homepage": website(self._site, ruleset),
        }

    def _ui_fields(self, ui: Ui) -> Fields:
        return {
            "client-type": ui.client_types,
            "languages": ui.languages,
            "ruleset": ui.ruleset,
            "reputation": 0,
            "description": ui.description or ui.name,
            "contact-jid": self.jid,
        }

    async def _parlors(self, ruleset: Parlor) -> list[str]:
        own = [self._hosted[ruleset.uri].jid] if ruleset.uri in self._hosted else []
        outside = await self._network.database.read(directory.outside_parlors, ruleset.uri)
        return own + [url.removeprefix(XMPP_SCHEME) for _, _, url in outside if url.startswith(XMPP_SCHEME)]

    async def _lobbies(self, ruleset: Parlor) -> list[str]:
        return [await self._hosted[ruleset.uri].open_lobby()] if ruleset.uri in self._hosted else []

    # Calls

    def methods(self) -> Mapping[str, Handler]:
        lookups: list[Handler] = [
            self.get_info,
            self.get_rulesets,
            self.get_ruleset_info,
            self.get_parlors,
            self.get_factories,
            self.get_lobbies,
            self.get_uis,
            self.get_ui_info,
            self.get_resource_uris,
            self.get_resources,
            self.get_resource_info,
        ]
        return {f"volity.{lookup.__name__}": lookup for lookup in lookups}

    async def call(self, sender: JID, call: Rpc) -> Element:
        """Parlors and referees get their answers bare, not in an array of tokens."""
        if call.method in (for_parlors := self._outside.methods()):
            return response_query(await invoke(for_parlors, sender, call))
        return await super().call(sender, call)

    async def get_rulesets(self, sender: JID) -> list[str]:
        return [each.uri for each in await self._network.rulesets()]

    async def get_ruleset_info(self, sender: JID, uri: str) -> Fields:
        return self._ruleset_fields(uri)

    async def get_parlors(self, sender: JID, uri: str) -> list[str]:
        return await self._parlors(self._ruleset(uri))

    async def get_factories(self, sender: JID, uri: str) -> list[str]:
        """None are listed, though a referee will call any that a player names."""
        self._ruleset(uri)
        return []

    async def get_lobbies(self, sender: JID, uri: str) -> list[str]:
        return await self._lobbies(self._ruleset(uri))

    async def get_uis(
        self, sender: JID, uri: str, wanted: dict[str, str | int | float] | None = None
    ) -> list[str]:
        terms = {key: str(value) for key, value in (wanted or {}).items()}
        asked = terms.get("client-type"), terms.get("language"), terms.get("ruleset-version")
        return [ui.url for ui in await self._network.uis(self._ruleset(uri).uri) if ui.suits(*asked)]

    async def get_ui_info(self, sender: JID, urls: str | list[str]) -> Any:
        listed = {ui.url: ui for ui in await self._network.uis(None)}

        def described(url: str) -> Fields:
            if url not in listed:
                raise _unknown_url(url)
            return {**self._ui_fields(listed[url]), "name": listed[url].name, "url": url}

        return described(urls) if isinstance(urls, str) else [described(url) for url in urls]

    # This bookkeeper lists no shared artwork.

    async def get_resource_uris(self, sender: JID) -> list[str]:
        return []

    async def get_resources(self, sender: JID, uri: str, wanted: dict[str, Any] | None = None) -> list[str]:
        raise NotFound("volity.unknown_uri", "No such resource is listed.", subject=uri)

    async def get_resource_info(self, sender: JID, urls: str | list[str]) -> list[Fields]:
        for url in [urls] if isinstance(urls, str) else urls:
            raise _unknown_url(url)
        return []


def _unknown_url(url: str) -> NotFound:
    return NotFound("volity.unknown_url", "No such file is listed.", subject=url)
