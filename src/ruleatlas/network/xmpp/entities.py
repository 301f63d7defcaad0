"""What everything with a Jabber ID on the component can do: be discovered, and be called."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
from slixmpp import JID

from ruleatlas.core.errors import quoted, suggestion
from ruleatlas.network.referee.calls import Reply
from ruleatlas.network.refusals import Fault, NotFound
from ruleatlas.network.rules import Rules
from ruleatlas.network.service import Network
from ruleatlas.network.xmpp.addresses import Addresses
from ruleatlas.network.xmpp.link import Link
from ruleatlas.network.xmpp.rpc import Rpc, faulty, reply_query
from ruleatlas.network.xmpp.stanzas import Info, Item, StanzaError

Handler = Callable[..., Awaitable[Any]]
"""A function of the sender, and then of the call's arguments, which its annotations describe."""


@dataclass(frozen=True, slots=True)
class Site:
    """What the entities of one component share."""

    network: Network
    link: Link
    addresses: Addresses

    def rules(self, uri: str) -> Rules:
        """By a URI in any spelling, with or without a version after it or the page that Volity's code appends."""
        try:
            return self.network.parlors.rules(uri.partition("#")[0].removesuffix("/index.html"))
        except NotFound as unknown:
            raise NotFound(unknown.token, unknown.message, subject=uri) from unknown


class Entity:
    """By itself it has a role and no more, as do practice bots and those who play over HTTP."""

    def __init__(self, role: str, name: str = "") -> None:
        self.role = role
        self.name = name

    async def info(self) -> Info:
        return Info(self.role, self.name, {"volity-role": self.role})

    async def node_info(self, node: str) -> Info:
        raise StanzaError("item-not-found")

    async def items(self, node: str) -> list[Item]:
        if node:
            raise StanzaError("item-not-found")
        return []

    def methods(self) -> Mapping[str, Handler]:
        return {"volity.get_info": self.get_info}

    async def call(self, sender: JID, call: Rpc) -> Element:
        return reply_query(Reply.accepting(await invoke(self.methods(), sender, call)))

    async def get_info(self, sender: JID) -> Mapping[str, Any]:
        return (await self.info()).fields


async def invoke(methods: Mapping[str, Handler], sender: JID, call: Rpc) -> Any:
    if call.method not in methods:
        message = f"There is no method {quoted(call.method)}{suggestion(call.method, methods)}"
        raise faulty(Fault.UNKNOWN_METHOD, message)

    handler = methods[call.method]
    signature = inspect.signature(handler)
    try:
        _sender, *given = signature.bind(sender, *call.args).arguments.items()
    except TypeError as error:
        raise faulty(Fault.ARGUMENT_COUNT, f"{call.method}: {error}.") from error
    try:
        args = [msgspec.convert(value, signature.parameters[name].annotation) for name, value in given]
    except msgspec.ValidationError as error:
        raise faulty(Fault.ARGUMENT_TYPE, f"{call.method}: {error}.") from error
    return await handler(sender, *args)
