"""A chat room (XEP-0045) as its owner sees it: making it, who is in it, and destroying it."""

import asyncio
import secrets
from collections.abc import Callable
from xml.etree.ElementTree import Element

from slixmpp import JID, InvalidJID

from ruleatlas.network.xmpp.link import ANSWER_SECONDS, Link
from ruleatlas.network.xmpp.stanzas import StanzaError, caps, element, form, roles_in, stanza

MUC = "http://jabber.org/protocol/muc"
NICK_CHANGED = "303"
OWN_PRESENCE = "110"


class ChatRoom:
    """Its owner goes by the name of its role. `changed` is called whenever anybody's presence does."""

    def __init__(self, link: Link, jid: str, owner: str, role: str, changed: Callable[[], None]) -> None:
        self.jid = jid
        self.entered = False
        self._link, self._owner, self._role, self._changed = link, owner, role, changed
        self._entering: asyncio.Future[None] | None = None
        self._calling_the_roll = False
        self._nicks: dict[str, dict[str, bool]] = {}
        """By nick, the clients that share it, and whether each is a bot."""
        self._stand_ins: dict[str, str] = {}
        """The nicks of those whom the component has brought in, by Jabber ID."""
        self._retries: dict[str, str] = {}
        """The roles of those among them who may still try a second nick."""

    @property
    def occupants(self) -> dict[str, bool]:
        """Whether each is a bot, by full Jabber ID."""
        return {jid: bot for clients in self._nicks.values() for jid, bot in clients.items()}

    async def open(self, title: str) -> None:
        """Make the room, or come back to one that outlived the last connection."""
        self._nicks.clear()
        self._entering = asyncio.get_running_loop().create_future()
        self._join(self._owner, self._role, self._role)
        try:
            await asyncio.wait_for(self._entering, ANSWER_SECONDS)
        except TimeoutError:
            raise StanzaError("remote-server-timeout") from None

        settings = {"muc#roomconfig_whois": "anyone", "muc#roomconfig_roomname": title}
        try:
            await self._link.ask(
                self._owner, self.jid, _as_owner(form("submit", settings, f"{MUC}#roomconfig"))
            )
        except StanzaError:
            self._leave(self._owner, self._role)  # somebody else made the room first
            raise

    def destroy(self, reason: str) -> None:
        self.entered = False
        self._order(_as_owner(element("destroy", element("reason", text=reason))))

    def turn_out(self, jid: str, reason: str) -> None:
        for nick, clients in self._nicks.items():
            if jid in clients:
                item = element("item", element("reason", text=reason), nick=nick, role="none")
                self._order(element("query", item, xmlns=f"{MUC}#admin"))

    def bring_in(self, jid: str, nick: str, role: str) -> None:
        """Show somebody who is at the table but has no XMPP client."""
        try:
            self._stand_ins[jid] = JID(f"{self.jid}/{nick}").resource
        except InvalidJID:
            self._stand_ins[jid] = _spare_nick(role)
        self._retries[jid] = role
        self._join(jid, self._stand_ins[jid], role)

    def take_out(self, jid: str) -> None:
        self._retries.pop(jid, None)
        if nick := self._stand_ins.pop(jid, None):
            self._leave(jid, nick)

    def clear_leftovers(self) -> None:
        """Take out those whom an earlier connection brought in, and this one has not."""
        domain = JID(self._owner).domain
        for nick, clients in self._nicks.items():
            for jid in clients.keys() - self._stand_ins.keys() - {self._owner}:
                if JID(jid).domain == domain:
                    self._leave(jid, nick)

    def hear(self, presence: Element) -> None:
        to, nick = presence.get("to", ""), presence.get("from", "").partition("/")[2]
        if presence.get("type") == "error":
            self._refused(to, StanzaError.of(presence))
        elif to == self._owner and (details := presence.find(f"{{{MUC}#user}}x")) is not None:
            self._follow(nick, presence, details)
            self._changed()

    def _follow(self, nick: str, presence: Element, details: Element) -> None:
        items = details.findall("{*}item")
        statuses = {status.get("code") for status in details.findall("{*}status")}
        available = presence.get("type") is None

        earlier = self._nicks.pop(nick, {})
        if available:
            bot = "bot" in roles_in(presence)
            self._nicks[nick] = {jid: earlier.get(jid, bot) for item in items if (jid := _real_jid(item))}
        elif NICK_CHANGED in statuses and items:
            self._nicks.setdefault(items[0].get("nick", ""), {}).update(earlier)

        if len(earlier) > 1 and self._nicks.get(nick) == earlier:
            self._call_the_roll()
        if OWN_PRESENCE in statuses:
            self.entered, self._calling_the_roll = available, False
            if available and self._entering and not self._entering.done():
                self._entering.set_result(None)

    def _call_the_roll(self) -> None:
        """When one of the clients that share a nick leaves, Prosody still lists it. Joining again lists the rest."""
        if self.entered and not self._calling_the_roll:
            self._calling_the_roll = True
            self._join(self._owner, self._role, self._role)

    def _refused(self, jid: str, error: StanzaError) -> None:
        if jid == self._owner and self._entering and not self._entering.done():
            self._entering.set_exception(error)
        elif role := self._retries.pop(jid, None):
            self._stand_ins[jid] = _spare_nick(role)
            self._join(jid, self._stand_ins[jid], role)

    def _join(self, jid: str, nick: str, role: str) -> None:
        joining = element("x", element("history", maxstanzas="0"), xmlns=MUC)
        self._link.send(stanza("presence", jid, f"{self.jid}/{nick}", joining, caps(role)))

    def _leave(self, jid: str, nick: str) -> None:
        self._link.send(stanza("presence", jid, f"{self.jid}/{nick}", type="unavailable"))

    def _order(self, query: Element) -> None:
        self._link.send(stanza("iq", self._owner, self.jid, query, type="set", id=secrets.token_hex(8)))


def _spare_nick(role: str) -> str:
    """For one whose own name is taken in the room, or is not allowed by XMPP."""
    return f"{role}-{secrets.token_hex(3)}"


def _as_owner(order: Element) -> Element:
    return element("query", order, xmlns=f"{MUC}#owner")


def _real_jid(item: Element) -> str:
    try:
        return JID(item.get("jid", "")).full
    except InvalidJID:
        return ""
