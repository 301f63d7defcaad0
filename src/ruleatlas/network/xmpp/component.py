"""One component for every parlor, referee and bot and the bookkeeper, which routes stanzas by their address."""

import logging
from contextlib import suppress
from xml.etree.ElementTree import Element

from slixmpp import JID, InvalidJID
from sqlalchemy.exc import OperationalError

from ruleatlas.network.allowances import Allowances
from ruleatlas.network.invitations import Invitation
from ruleatlas.network.paging import Window
from ruleatlas.network.referee import index
from ruleatlas.network.referee.calls import Reply
from ruleatlas.network.refusals import Fault, OverLimit, Refusal
from ruleatlas.network.service import Network
from ruleatlas.network.xmpp import addresses as names
from ruleatlas.network.xmpp import rpc, stanzas
from ruleatlas.network.xmpp.addresses import Addresses, TableAddresses, is_jid
from ruleatlas.network.xmpp.bookkeeper import BookkeeperEntity
from ruleatlas.network.xmpp.entities import Entity, Site
from ruleatlas.network.xmpp.link import IQ, PRESENCE, Link
from ruleatlas.network.xmpp.parlors import ParlorEntity
from ruleatlas.network.xmpp.referees import RefereeEntity
from ruleatlas.network.xmpp.rooms import Rooms, clients_at
from ruleatlas.network.xmpp.stanzas import DISCO_INFO, DISCO_ITEMS, RPC, Item, StanzaError, stanza

logger = logging.getLogger(__name__)


class Directory(Entity):
    """The component's own domain, where a client that browses the server finds the rest."""

    def __init__(self, listed: list[Item]) -> None:
        super().__init__("network", "ruleatlas")
        self._listed = listed

    async def items(self, node: str) -> list[Item]:
        return await super().items(node) + self._listed


class Component:
    def __init__(self, network: Network, addresses: Addresses, secret: str) -> None:
        self.link = Link(addresses.domain, secret, self._receive)
        self._network, self._addresses = network, addresses
        self._spawn = network.hall.house.spawn
        self._allowances = Allowances(network.limits.requests_per_minute)

        self._site = site = Site(network, self.link, addresses)
        self._rooms = Rooms(site)
        self._parlors = {
            names.node_of(each): ParlorEntity(site, self._rooms, each) for each in network.parlors
        }
        self._bookkeeper = BookkeeperEntity(site, self._parlors.values())
        listed = [Item(each.jid, name=each.name) for each in self._parlors.values()]
        self._directory = Directory([Item(addresses.bookkeeper, name="Bookkeeper"), *listed])

    # Coming and going

    def connected(self) -> None:
        """Whatever was known of the rooms is from before the connection was lost."""
        for room in self._rooms.all:
            room.abandon()
        for parlor in self._parlors.values():
            parlor.lobby.entered = False
        self._spawn(self._return_to_rooms())

    async def _return_to_rooms(self) -> None:
        window: Window | None = Window()
        while window:
            page = await self._network.database.read(index.every_table, window)
            for listing in page.items:
                with suppress(Refusal):
                    referee = await self._network.hall.referee(listing.id)
                    if await referee.read(lambda table: is_jid(table.owner) or bool(clients_at(table))):
                        self._rooms.of(self._table(listing.game_id, listing.id)).soon()
            window = Window(page.next) if page.next else None

    def destroy_rooms(self) -> None:
        for room in self._rooms.all:
            room.close()
        for parlor in self._parlors.values():
            if parlor.lobby.entered:
                parlor.lobby.destroy("The parlor has closed.")

    def deliver(self, invitation: Invitation) -> None:
        """An XMPP client's own invitation is not passed on here, since it waits to hear whether that worked."""

        async def pass_on() -> None:
            with suppress(Refusal, StanzaError):
                addresses = self._table(invitation.game_id, invitation.table)
                await RefereeEntity(self._site, self._rooms, addresses).deliver(invitation)

        if is_jid(invitation.invitee) and not is_jid(invitation.player):
            self._spawn(pass_on())

    def _table(self, game_id: str, table_id: str) -> TableAddresses:
        return self._addresses.table(self._network.parlors.named(game_id), table_id)

    # Routing

    def _receive(self, received: Element) -> None:
        try:
            sender, to = JID(received.get("from")), JID(received.get("to"))
        except InvalidJID:
            return

        if received.tag == IQ:
            self._spawn(self._answer(received, sender, to))
        elif received.tag == PRESENCE and sender.domain == self._addresses.rooms:
            self._hear_from_room(received, sender, to)
        elif received.tag == PRESENCE and received.get("type") in ("subscribe", "probe"):
            self._show_presence(received, sender, to)

    def _entity(self, jid: JID) -> Entity:
        parlor, is_service = self._parlors.get(jid.user), jid.resource in ("", names.SERVICE_RESOURCE)
        if not jid.user:
            return self._directory
        if jid.user == names.BOOKKEEPER_NODE and is_service:
            return self._bookkeeper
        if jid.user == names.PLAYERS_NODE:
            return Entity("player")
        if parlor and is_service:
            return parlor
        if addresses := self._refereed_by(jid):
            return RefereeEntity(self._site, self._rooms, addresses)
        if parlor and names.BOT_RESOURCE.fullmatch(jid.resource):
            return Entity("bot", "Practice bot")
        raise StanzaError("item-not-found")

    def _refereed_by(self, jid: JID) -> TableAddresses | None:
        parlor, referee = self._parlors.get(jid.user), names.REFEREE_RESOURCE.fullmatch(jid.resource)
        return self._addresses.table(parlor.parlor, referee[1]) if parlor and referee else None

    def _hear_from_room(self, presence: Element, sender: JID, to: JID) -> None:
        if sender.user in self._parlors:
            self._parlors[sender.user].lobby.hear(presence)
        elif chat := self._rooms.chats.get(sender.bare):
            chat.hear(presence)
        elif presence.get("type") is None and (addresses := self._refereed_by(to)):
            self._rooms.of(addresses).soon()  # somebody has entered a room that outlived a crash

    def _show_presence(self, presence: Element, sender: JID, to: JID) -> None:
        """Players keep parlors in their rosters."""
        entity = self._bookkeeper if to.user == names.BOOKKEEPER_NODE else self._parlors.get(to.user)
        if entity is None:
            return
        if presence.get("type") == "subscribe":
            self.link.send(stanza("presence", to.bare, sender.bare, type="subscribed"))
        self.link.send(stanza("presence", entity.jid, sender.full, stanzas.caps(entity.role)))

    # Answering

    async def _answer(self, iq: Element, sender: JID, to: JID) -> None:
        def respond(payload: Element, kind: str) -> bool:
            return self.link.send(
                stanza("iq", iq.attrib["to"], iq.attrib["from"], payload, type=kind, id=iq.get("id", ""))
            )

        try:
            if not respond(await self._result(iq, sender, self._entity(to)), "result"):
                raise StanzaError("resource-constraint")
        except StanzaError as error:
            respond(error.element(), "error")
        except Exception:
            logger.exception("A query to %s failed.", to)
            respond(StanzaError("internal-server-error").element(), "error")

    async def _result(self, iq: Element, sender: JID, entity: Entity) -> Element:
        query = iq.find("{*}query")
        if query is not None and (iq.get("type"), query.tag) == ("set", f"{{{RPC}}}query"):
            return await self._call(entity, sender, query)
        if query is None or iq.get("type") != "get":
            raise StanzaError("service-unavailable")
        try:
            self._allowances.charge(sender.bare)
            return await _discover(entity, query)
        except Refusal as refusal:
            raise StanzaError(
                "resource-constraint" if isinstance(refusal, OverLimit) else "item-not-found"
            ) from None

    async def _call(self, entity: Entity, sender: JID, query: Element) -> Element:
        try:
            self._allowances.charge(sender.bare)
            return await entity.call(sender, rpc.read_call(query, self._network.limits.body_bytes))
        except StanzaError:
            raise
        except Exception as error:
            return rpc.reply_query(Reply.refusing(_refusal_for(error)))


async def _discover(entity: Entity, query: Element) -> Element:
    node = query.get("node", "")
    if query.tag == f"{{{DISCO_ITEMS}}}query":
        return stanzas.items_query(await entity.items(node), node)
    if query.tag != f"{{{DISCO_INFO}}}query":
        raise StanzaError("service-unavailable")

    if node == f"{stanzas.VOLITY_CAPS}#{entity.role}":
        return stanzas.role_query(node)
    if node in ("", f"{stanzas.VOLITY_CAPS}#{stanzas.VOLITY_VERSION}"):
        return stanzas.info_query(await entity.info(), node)
    return stanzas.info_query(await entity.node_info(node), node)


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error

    logger.error("A call failed.", exc_info=error)
    if isinstance(error, OperationalError):
        return Refusal("volity.offline", "The database is not answering.")
    return rpc.faulty(Fault.INTERNAL_ERROR, "The server failed. Ask for the state to learn what came of it.")
