"""A table's chat room, kept in step with the table.

Whoever enters the room comes to the table, and whoever is at the table without an XMPP client is shown in the
room. The table is the truth and outlives the room, which is made when it is first needed.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from slixmpp import JID

from ruleatlas.network.people import Person
from ruleatlas.network.referee.calls import Request
from ruleatlas.network.referee.listeners import Event
from ruleatlas.network.referee.referee import Referee
from ruleatlas.network.referee.table import Table
from ruleatlas.network.refusals import NotFound, Refusal
from ruleatlas.network.xmpp.addresses import TableAddresses, is_jid
from ruleatlas.network.xmpp.chat import ChatRoom
from ruleatlas.network.xmpp.dialects import dialect_of
from ruleatlas.network.xmpp.entities import Site
from ruleatlas.network.xmpp.rpc import rpc
from ruleatlas.network.xmpp.stanzas import StanzaError

logger = logging.getLogger(__name__)

LONGEST_JID = 128


def person_of(jid: JID, *, bot: bool = False) -> Person:
    return Person(jid.full, jid.bare, "bot" if bot else "member")


def clients_at(table: Table) -> list[Person]:
    return [occupant.person for occupant in table.present() if is_jid(occupant.person.name)]


class Client:
    """An occupant of the room, as a listener to the table."""

    def __init__(self, site: Site, addresses: TableAddresses, person: Person) -> None:
        self.person = person
        self.dialect = dialect_of(addresses.parlor.game_id)(addresses)
        self.listening = False
        self._link, self._referee = site.link, addresses.referee

    def hear(self, event: Event) -> bool:
        for call in self.dialect.told(event):
            self._link.tell(self._referee, self.person.name, call)
        return True

    def close(self) -> None:
        self.listening = False

    def dismiss(self) -> None:
        if not self.person.is_human:
            self._link.tell(self._referee, self.person.name, rpc("volity.leave_table"))


class Room:
    """It also listens to the table, as a spectator, to learn who comes and goes by other ways."""

    person = None

    def __init__(self, site: Site, addresses: TableAddresses, rooms: "Rooms") -> None:
        self.addresses = addresses
        self.chat = ChatRoom(site.link, addresses.room, addresses.referee, "referee", self._notice_presence)
        self.clients: dict[str, Client] = {}
        self._site, self._rooms = site, rooms
        self._referee: Referee | None = None
        self._lock = asyncio.Lock()
        self._open = self._gone = False
        self._noticed: dict[str, bool] = {}

    @property
    def referee(self) -> Referee:
        """For those whose turn it is, and who therefore know that there is one."""
        assert self._referee is not None
        return self._referee

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for the room to be open, and for all that reached it earlier, such as the caller's arrival."""
        async with self._lock:
            if self._gone:
                raise StanzaError("item-not-found")
            if not self._open:
                try:
                    await self._prepare()
                except BaseException:
                    self.abandon()
                    raise
            yield

    async def open(self) -> None:
        async with self.turn():
            pass

    def soon(self, work: Callable[..., Awaitable[None]] | None = None, *args: object) -> None:
        """Open the room in the background, and then do some work in its turn."""

        async def in_turn() -> None:
            with suppress(StanzaError, Refusal):
                async with self.turn():
                    if work:
                        await work(*args)

        self._site.network.hall.house.spawn(in_turn())

    async def listen(self, client: Client, *, recover: bool) -> None:
        if not client.listening:
            await self.referee.listen(client, recover=recover)
            client.listening = True

    async def _prepare(self) -> None:
        await self._find_referee()
        self._rooms.chats[self.chat.jid] = self.chat
        try:
            await self.chat.open(self.addresses.parlor.name)
        except StanzaError as error:
            logger.warning("The room %s could not be made: %s. Check --xmpp-rooms.", self.chat.jid, error)
            raise

        await self.referee.listen(self)
        if self._gone:
            raise StanzaError("item-not-found")
        self.chat.clear_leftovers()
        self._open, self._noticed = True, self._outsiders()
        await self._reconcile(self._noticed)

    async def _find_referee(self) -> None:
        try:
            self._referee = await self._site.network.hall.referee(self.addresses.table_id)
            game_id, state = await self.referee.read(lambda table: (table.rules.game_id, table.state))
        except NotFound:
            raise StanzaError("item-not-found") from None

        if state == "closed":
            self.chat.destroy("The table has closed.")  # it may have outlived a crash
        if state == "closed" or game_id != self.addresses.parlor.game_id:
            raise StanzaError("item-not-found")

    async def _reconcile(self, in_room: dict[str, bool]) -> None:
        """Catch up on who came and went while the component was away. Those who stayed get the state again."""
        for person in await self.referee.read(clients_at):
            self.clients[person.name] = Client(self._site, self.addresses, person)
            if person.name not in in_room:
                await self._depart(person.name)

        attentive = await self.referee.read(lambda table: [o.person for o in table.present() if o.attentive])
        for client in list(self.clients.values()):
            if client.person in attentive:
                with suppress(Refusal):
                    await self.listen(client, recover=True)
        for jid in in_room.keys() - self.clients.keys():
            await self._arrive(jid, in_room[jid])

    # From the room to the table

    def _outsiders(self) -> dict[str, bool]:
        domain = self.addresses.home.domain
        return {jid: bot for jid, bot in self.chat.occupants.items() if JID(jid).domain != domain}

    def _notice_presence(self) -> None:
        if not self._open:
            return
        if not self.chat.entered:
            # The server's operator has destroyed the room, or turned the referee out.
            self.abandon()
            self._rooms.of(self.addresses).soon()
            return

        earlier, self._noticed = self._noticed, self._outsiders()
        for jid in earlier.keys() - self._noticed.keys():
            self.soon(self._depart, jid)
        for jid in self._noticed.keys() - earlier.keys():
            self.soon(self._arrive, jid, self._noticed[jid])

    async def _arrive(self, jid: str, bot: bool) -> None:
        # A bare domain could be spelled like an account of this network, and take its seat and rating.
        if not JID(jid).user or len(jid) > LONGEST_JID:
            self.chat.turn_out(
                jid, f"A player's Jabber ID is name@host, of at most {LONGEST_JID} characters."
            )
            return

        person = person_of(JID(jid), bot=bot)
        reply = await self.referee.call(person, Request("table.join", {"attentive": False}))
        if reply.ok:
            self.clients[jid] = Client(self._site, self.addresses, person)
        else:
            self.chat.turn_out(jid, reply.message or reply.token)

    async def _depart(self, jid: str) -> None:
        if client := self.clients.pop(jid, None):
            self.referee.forget(client)
            await self.referee.call(client.person, Request("table.leave"), walk_in=False)

    # From the table to the room

    def hear(self, event: Event) -> bool:
        for method, params in event.calls:
            if method == "table.player_joined" and not is_jid(name := params["player"]):
                role = "bot" if params["kind"] == "practice_bot" else "player"
                self.chat.bring_in(self.addresses.jid_of(name), name, role)
            elif method == "table.player_left":
                self._see_out(params["player"])
        return True

    def _see_out(self, name: str) -> None:
        self.chat.take_out(self.addresses.jid_of(name))
        if client := self.clients.pop(name, None):
            self.referee.forget(client)
            client.dismiss()

    def close(self) -> None:
        for client in self.clients.values():
            client.dismiss()
        self.chat.destroy("The referee has left.")
        self.abandon()

    def abandon(self) -> None:
        """Stop serving the room, and leave the table as it is."""
        self._open, self._gone = False, True
        self._rooms.forget(self)
        if self._referee:
            self.referee.forget(self)
            for client in self.clients.values():
                self.referee.forget(client)


class Rooms:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._by_referee: dict[str, Room] = {}
        self.chats: dict[str, ChatRoom] = {}
        """Of the rooms that have proved to have a table, by the room's Jabber ID."""

    @property
    def all(self) -> list[Room]:
        return list(self._by_referee.values())

    def of(self, addresses: TableAddresses) -> Room:
        """Whether there is such a table shows when the room is opened."""
        if addresses.referee not in self._by_referee:
            self._by_referee[addresses.referee] = Room(self._site, addresses, self)
        return self._by_referee[addresses.referee]

    def forget(self, room: Room) -> None:
        if self._by_referee.get(room.addresses.referee) is room:
            del self._by_referee[room.addresses.referee]
        if self.chats.get(room.chat.jid) is room.chat:
            del self.chats[room.chat.jid]
