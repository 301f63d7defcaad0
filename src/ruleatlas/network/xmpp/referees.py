"""A table's referee as a Jabber entity."""

from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import JID

from ruleatlas.network.invitations import Invitation
from ruleatlas.network.people import Person
from ruleatlas.network.referee.calls import METHODS, OK, Reply, Request
from ruleatlas.network.referee.methods import require_seat, require_state
from ruleatlas.network.referee.table import IN_PLAY, SETUP, Table
from ruleatlas.network.refusals import Fault, Refusal
from ruleatlas.network.xmpp.addresses import TableAddresses, is_jid, parse_jid
from ruleatlas.network.xmpp.entities import Entity, Site
from ruleatlas.network.xmpp.rooms import Client, Room, Rooms
from ruleatlas.network.xmpp.rpc import Rpc, faulty, reply_query, rpc
from ruleatlas.network.xmpp.stanzas import Info, Item, element, form, stanza

VOLITY_FORM = "http://volity.org/protocol/form"
BOT_START_SECONDS = 60
PASSER_BY = Person("", "")


class RefereeEntity(Entity):
    def __init__(self, site: Site, rooms: Rooms, addresses: TableAddresses) -> None:
        super().__init__("referee", addresses.parlor.name)
        self._site, self._rooms, self._addresses = site, rooms, addresses

    @property
    def _room(self) -> Room:
        return self._rooms.of(self._addresses)

    async def info(self) -> Info:
        room = self._room
        async with room.turn():
            reply = await room.referee.call(PASSER_BY, Request("volity.get_info"), walk_in=False)
        if not reply.ok:
            raise Refusal("volity.referee_not_ready", "This table has closed.")

        fields = {
            name: int(value) if isinstance(value, bool) else value for name, value in reply.value.items()
        }
        places = {"parlor": self._site.addresses.parlor(self._addresses.parlor), "table": room.chat.jid}
        return Info(self.role, self.name, fields | places)

    async def items(self, node: str) -> list[Item]:
        await self._room.open()
        return await super().items(node)

    async def call(self, sender: JID, call: Rpc) -> Element:
        if call.method == "volity.get_info":
            return await super().call(sender, call)

        room = self._room
        async with room.turn():
            client = room.clients.get(sender.full)
            if client is None:
                raise Refusal("volity.jid_not_present", "You are not in the room.", subject=sender.full)
            request = await room.referee.read(partial(_request, client, call))
            factory = self._factory_in(request)
            if factory is None:
                if call.method == "volity.send_state":
                    await room.listen(client, recover=False)
                reply = await room.referee.call(client.person, request, walk_in=False)

        # Whoever is called next may be slow to answer, and must not hold up the table.
        if factory:
            return reply_query(Reply.accepting(await self._order_bot(factory, call.args[0])))
        if reply.ok and call.method == "volity.invite_player":
            await self._pass_on(sender, *call.args)
        return reply_query(client.dialect.reply(call, reply))

    def _factory_in(self, request: Request) -> JID | None:
        """The outside factory that a request for a bot names. Our own addresses are struck from it."""
        params = request.params
        if request.method != "volity.add_bot" or not isinstance(params, dict):
            return None
        if not (params.get("provider") and all(isinstance(value, str) for value in params.values())):
            return None

        provider = parse_jid(params["provider"])
        if provider.bare == JID(self._addresses.referee).bare:
            del params["provider"]
        return None if provider.domain == self._site.addresses.domain else provider

    async def _order_bot(self, factory: JID, uri: str) -> str:
        order = rpc("volity.new_bot", uri, self._addresses.room)
        match await self._site.link.call(self._addresses.referee, factory.full, order, BOT_START_SECONDS):
            case [token, str(bot)] if token == OK:
                return bot
            case ["volity.bot_not_available", *_]:
                raise Refusal("volity.bot_not_available", "The factory has no such bot.")
        raise _relay_failed(factory.full)

    async def _pass_on(self, sender: JID, player: str, message: str = "") -> None:
        invitee = self._addresses.name_of(player)
        if is_jid(invitee):
            await self._invite(sender.full, parse_jid(invitee), message)

    async def deliver(self, invitation: Invitation) -> None:
        """Pass on an invitation that was made over HTTP."""
        await self._room.open()
        inviter = self._addresses.jid_of(invitation.player)
        await self._invite(inviter, parse_jid(invitation.invitee), invitation.message)

    async def _invite(self, inviter: str, invitee: JID, message: str) -> None:
        link, addresses = self._site.link, self._addresses
        fields = {
            "player": inviter,
            "table": addresses.room,
            "referee": addresses.referee,
            "parlor": addresses.home.parlor(addresses.parlor),
            "ruleset": addresses.parlor.uri,
            "name": self.name,
        } | ({"message": message} if message else {})

        if invitee.resource:
            if (
                await link.call(addresses.referee, invitee.full, rpc("volity.receive_invitation", fields))
                is None
            ):
                raise _relay_failed(invitee.full)
            return

        body = f"{inviter} invites you to play {self.name} at {addresses.room}. {message}".strip()
        details = element("volity", form("result", fields, f"{VOLITY_FORM}/invite"), xmlns=VOLITY_FORM)
        link.send(stanza("message", addresses.referee, invitee.bare, element("body", text=body), details))


def _relay_failed(jid: str) -> Refusal:
    return Refusal("volity.relay_failed", f"{jid} did not answer.", subject=jid)


def _request(client: Client, call: Rpc, table: Table) -> Request:
    if call.method in ("table.join", "table.leave"):
        raise faulty(Fault.UNKNOWN_METHOD, "Come and go by entering and leaving the room.")
    _require_standing(table, client.person, client.dialect.method(call))
    return client.dialect.request(call, table)


def _require_standing(table: Table, caller: Person, method: str) -> None:
    """Volity objects to the table's state and the caller's seat before it reads any argument."""
    rules, word = table.rules, method.removeprefix("game.")
    action: dict[str, Any] = rules.actions.get(word, {})
    if method in METHODS:
        require_state(table, METHODS[method].states)
        if METHODS[method].seated:
            require_seat(table, caller)
    elif word == method:
        return
    elif word in rules.settings and not (action and table.state in IN_PLAY):
        require_state(table, SETUP)
    elif action:
        require_state(table, IN_PLAY)
        if action["role"] == "move" and not table.current.scored:
            require_seat(table, caller)
