"""Jabber-RPC: the network as a component of an XMPP server, speaking Volity's protocol."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from urllib.parse import urlsplit

from slixmpp import JID, InvalidJID

from ruleatlas.network.service import Network
from ruleatlas.network.settings import SetupError
from ruleatlas.network.xmpp.addresses import Addresses
from ruleatlas.network.xmpp.component import Component

COMPONENT_PORT = 5347
FIRST_ATTEMPT_SECONDS = 5


def running(network: Network) -> AbstractAsyncContextManager[None]:
    """Bad settings are refused at once. A server that does not answer is retried for as long as we run."""
    settings = network.settings
    domain = _domain("--xmpp", settings.xmpp or "")
    addresses = Addresses(domain, _domain("--xmpp-rooms", settings.xmpp_rooms or f"rooms.{domain}"))
    return _connected(network, addresses, *_server(settings.xmpp_server))


@asynccontextmanager
async def _connected(network: Network, addresses: Addresses, host: str, port: int) -> AsyncIterator[None]:
    component = Component(network, addresses, network.settings.xmpp_secret or "")
    network.hall.house.couriers.append(component.deliver)
    connection = asyncio.create_task(component.link.keep_up(host, port, component.connected))
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(component.link.tried.wait(), FIRST_ATTEMPT_SECONDS)
        yield
    finally:
        connection.cancel()
        component.destroy_rooms()
        await component.link.close()


def _domain(flag: str, text: str) -> str:
    with suppress(InvalidJID):
        if (jid := JID(text.strip())).domain and jid.full == jid.domain:
            return jid.domain
    raise SetupError(f"{flag} takes a domain, such as games.example.org.")


def _server(text: str) -> tuple[str, int]:
    with suppress(ValueError):
        if (address := urlsplit(f"//{text.strip()}")).hostname and not address.path:
            return address.hostname, address.port or COMPONENT_PORT
    raise SetupError(f"--xmpp-server takes HOST:PORT, such as 127.0.0.1:{COMPONENT_PORT}.")
