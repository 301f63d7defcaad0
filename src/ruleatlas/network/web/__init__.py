"""The web client: Jinja pages, and JavaScript modules that the browser loads as they are."""

from pathlib import Path
from typing import Any

from litestar import Response, Router, get
from litestar.static_files import create_static_files_router

from ruleatlas.network.http.callers import Request
from ruleatlas.network.service import Network
from ruleatlas.network.web import checking, pages, pictures, tables, ui_files
from ruleatlas.network.web.rendering import csrf_of

STATIC_HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    # A UI file's frame has no origin, so to it these public files are another site's.
    "Access-Control-Allow-Origin": "*",
}
DATA_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


@get("/session")
async def session(request: Request) -> dict[str, str | None]:
    """For a page that was opened before another tab signed in."""
    return {"csrf_token": await csrf_of(request)}


async def _as_public(response: Response[Any]) -> Response[Any]:
    response.headers.update(STATIC_HEADERS)
    return response


def routes(network: Network) -> list[Router]:
    network.own_uis.append(lambda parlor: ui_files.listing(network, parlor))
    files = create_static_files_router(
        "/static", [Path(__file__).with_name("static")], after_request=_as_public
    )
    data = [session, tables.table_stage, tables.typed_params, tables.record_stages, checking.check_file]
    return [
        pages.router(),
        Router("/", route_handlers=[files, pictures.scene_styles, pictures.picture]),
        Router("/web", route_handlers=data, response_headers=DATA_HEADERS),
    ]
