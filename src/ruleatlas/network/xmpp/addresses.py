"""The Jabber IDs of everything that the component hosts, and how they map to the names at a table."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from slixmpp import JID, InvalidJID

from ruleatlas.network.parlors import Parlor
from ruleatlas.network.people import PRACTICE_BOT
from ruleatlas.network.referee.changes import REFEREE
from ruleatlas.network.refusals import bad_value

BOOKKEEPER_NODE = "bookkeeper"
PLAYERS_NODE = "players"
"""Those who play over HTTP are its resources."""

SERVICE_RESOURCE = "volity"
REFEREE_RESOURCE = re.compile(r"ref_([0-9a-f]{16})")
BOT_RESOURCE = re.compile(r"bot_([0-9a-f]{16})_([0-9]{1,9})")


def is_jid(name: str) -> bool:
    """Whether a name at a table is that of an XMPP client. No account's name holds the sign."""
    return "@" in name


def parse_jid(text: str) -> JID:
    try:
        jid = JID(text)
    except InvalidJID as error:
        raise bad_value(f"That is not a Jabber ID: {error}.") from error
    if not jid.user:
        raise bad_value("A Jabber ID is written name@host.")
    return jid


def node_of(parlor: Parlor) -> str:
    return quote(parlor.slug, safe="").lower()


@dataclass(frozen=True, slots=True)
class Addresses:
    domain: str
    rooms: str

    @property
    def bookkeeper(self) -> str:
        return f"{BOOKKEEPER_NODE}@{self.domain}/{SERVICE_RESOURCE}"

    def parlor(self, parlor: Parlor) -> str:
        return f"{node_of(parlor)}@{self.domain}/{SERVICE_RESOURCE}"

    def lobby(self, parlor: Parlor) -> str:
        return f"{node_of(parlor)}@{self.rooms}"

    def table(self, parlor: Parlor, table_id: str) -> "TableAddresses":
        return TableAddresses(self, parlor, table_id)


@dataclass(frozen=True, slots=True)
class TableAddresses:
    home: Addresses
    parlor: Parlor
    table_id: str

    @property
    def room(self) -> str:
        return f"ref_{self.table_id}@{self.home.rooms}"

    @property
    def referee(self) -> str:
        return self._at_parlor(f"ref_{self.table_id}")

    def jid_of(self, name: str) -> str:
        if not name or is_jid(name):
            return name
        if name == REFEREE:
            return self.referee
        if name.startswith(f"{PRACTICE_BOT}-"):
            return self._at_parlor(f"bot_{self.table_id}_{quote(name.removeprefix(f'{PRACTICE_BOT}-'))}")
        return f"{PLAYERS_NODE}@{self.home.domain}/{quote(name)}"

    def name_of(self, text: str) -> str:
        """The reverse of `jid_of`, for a Jabber ID in any spelling."""
        if not is_jid(text):
            return text

        jid = parse_jid(text)
        if jid.bare == f"{PLAYERS_NODE}@{self.home.domain}" and jid.resource:
            return unquote(jid.resource)
        bot = BOT_RESOURCE.fullmatch(jid.resource)
        if bot and self.jid_of(name := f"{PRACTICE_BOT}-{bot[2]}") == jid.full:
            return name
        return jid.full

    def _at_parlor(self, resource: str) -> str:
        return f"{node_of(self.parlor)}@{self.home.domain}/{resource}"
