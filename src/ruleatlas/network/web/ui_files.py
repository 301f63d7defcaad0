"""UI files: our own, one for each ruleset, and where a table page may find the others."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from litestar import Response, get

from ruleatlas.network.bookkeeper.directory import HTML_CLIENT, Ui
from ruleatlas.network.http.callers import Request, network_of
from ruleatlas.network.parlors import Parlor
from ruleatlas.network.service import Network
from ruleatlas.network.web.rendering import html

_ORIGIN = re.compile(r"https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?(?=[/?#]|\Z)")
"""Nothing else may reach a page's content security policy."""


def listing(network: Network, parlor: Parlor) -> Ui:
    return Ui(
        parlor.uri, f"{network.settings.public_url}/ui/{quote(parlor.game_id)}", f"{parlor.name} by ruleatlas"
    )


def runnable(uis: Iterable[Ui]) -> list[Ui]:
    return [ui for ui in uis if HTML_CLIENT in ui.client_types and origin(ui)]


def origin(ui: Ui) -> str:
    if ui.owner is None:
        return "'self'"
    return found[0] if (found := _ORIGIN.match(ui.url)) else ""


def address(ui: Ui) -> str:
    """Our own file is reached by whatever name the visitor has for this server."""
    return ui.url if ui.owner else ui.url[ui.url.rindex("/ui/") :]


@get("/ui/{game_id:str}")
async def ui_file(request: Request, game_id: str) -> Response[str]:
    parlor = network_of(request).parlors.named(game_id)
    return html("ui_file", 200, {"frame-ancestors": "*", "connect-src": "'none'"}, parlor=parlor)
