"""A parlor as a Jabber entity."""

import asyncio
from collections.abc import Mapping
from urllib.parse import quote

from slixmpp import JID

from ruleatlas.network.paging import FIRST_PAGE
from ruleatlas.network.parlors import Parlor
from ruleatlas.network.referee import index
from ruleatlas.network.referee.calls import Request
from ruleatlas.network.referee.seating import PRACTICE_BOT_URI
from ruleatlas.network.refusals import Fault
from ruleatlas.network.xmpp.chat import ChatRoom
from ruleatlas.network.xmpp.dialects import version_of
from ruleatlas.network.xmpp.entities import Entity, Handler, Site
from ruleatlas.network.xmpp.rooms import Rooms, person_of
from ruleatlas.network.xmpp.rpc import faulty
from ruleatlas.network.xmpp.stanzas import VOLITY_VERSION, Info, Item, StanzaError

NODES = {"ruleset": "Its ruleset", "open_games": "Open tables", "bots": "Bots"}


def website(site: Site, parlor: Parlor) -> str:
    return f"{site.network.settings.public_url}/rulesets/{quote(parlor.game_id)}"


def description(parlor: Parlor) -> str:
    return f"{parlor.name}, refereed by ruleatlas."


class ParlorEntity(Entity):
    def __init__(self, site: Site, rooms: Rooms, parlor: Parlor) -> None:
        super().__init__("parlor", parlor.name)
        self.parlor = parlor
        self.jid = site.addresses.parlor(parlor)
        self.lobby = ChatRoom(site.link, site.addresses.lobby(parlor), self.jid, self.role, lambda: None)
        self._opening_lobby = asyncio.Lock()
        self._site, self._rooms = site, rooms

    async def info(self) -> Info:
        fields: dict[str, str | int] = {
            "volity-role": self.role,
            "ruleset": self.parlor.uri,
            "ruleset-version": version_of(self.parlor),
            "description": description(self.parlor),
            "website": website(self._site, self.parlor),
            "volity-version": VOLITY_VERSION,
            "visible": 1,
        }
        return Info(self.role, self.name, fields)

    async def items(self, node: str) -> list[Item]:
        addresses = self._site.addresses
        match node:
            case "":
                return [Item(self.jid, each, name) for each, name in NODES.items()]
            case "ruleset":
                return [Item(addresses.bookkeeper, self.parlor.uri, self.name)]
            case "bots":
                return [Item(self.jid, PRACTICE_BOT_URI, "Practice bot")]
            case "open_games":
                tables = await self._site.network.database.read(
                    index.open_tables, self.parlor.game_id, FIRST_PAGE
                )
                return [
                    Item(addresses.table(self.parlor, each.id).referee, name=each.name)
                    for each in tables.items
                ]
        return await super().items(node)

    async def open_lobby(self) -> str:
        """The ruleset's chat room is made when somebody first asks where it is."""
        async with self._opening_lobby:
            if not self.lobby.entered:
                await self.lobby.open(f"{self.name} lobby")
        return self.lobby.jid

    def methods(self) -> Mapping[str, Handler]:
        return {**super().methods(), "volity.new_table": self.new_table}

    async def new_table(self, sender: JID) -> str:
        if not sender.user:
            raise faulty(Fault.CALLER_REJECTED, "A player's Jabber ID is name@host.")

        hall, owner = self._site.network.hall, person_of(sender)
        table_id = await hall.open(self.parlor.rules(), owner, joining=False)
        room = self._rooms.of(self._site.addresses.table(self.parlor, table_id))
        try:
            await room.open()
        except StanzaError as error:
            await (await hall.referee(table_id)).call(owner, Request("table.close"))
            raise faulty(Fault.INTERNAL_ERROR, f"The table's room could not be made: {error}.") from error
        return room.chat.jid
