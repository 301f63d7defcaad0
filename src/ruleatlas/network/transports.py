"""How transports other than the HTTP API attach to a network. Each is a package with one entry point.

- `ruleatlas.network.web` has `routes(network)`, which gives Litestar routers to mount at the root.
- `ruleatlas.network.xmpp` has `running(network)`, an async context manager that lasts as long as the server.

A transport authenticates a `Person`, and then needs only these:

    table_id = await network.hall.open(parlor.rules(variant), person)
    referee = await network.hall.referee(table_id)
    reply = await referee.call(person, Request("volity.sit"))
    await referee.listen(listener)
"""

from contextlib import AbstractAsyncContextManager, nullcontext
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ruleatlas.network.service import Network
from ruleatlas.network.settings import SetupError

WEB = "ruleatlas.network.web"
XMPP = "ruleatlas.network.xmpp"


def pages(network: Network) -> list[Any]:
    return list(import_module(WEB).routes(network)) if find_spec(WEB) else []


def jabber(network: Network) -> AbstractAsyncContextManager[object]:
    if not network.settings.xmpp:
        return nullcontext()
    try:
        component: AbstractAsyncContextManager[object] = import_module(XMPP).running(network)
    except ImportError as error:
        raise SetupError(f"--xmpp needs its extra: pip install '.[xmpp]' in a clone ({error})") from error
    return component
