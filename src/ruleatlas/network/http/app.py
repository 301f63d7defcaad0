"""The application: the API, the operator's two routes, and whatever other transports are installed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from litestar import Litestar, Router, get
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme
from sqlalchemy import select

from ruleatlas import __version__
from ruleatlas.network import transports
from ruleatlas.network.http import account_routes, bookkeeper_routes, table_routes
from ruleatlas.network.http.callers import SESSION_COOKIE, Request, network_of
from ruleatlas.network.http.gate import Gate
from ruleatlas.network.service import Network
from ruleatlas.network.settings import Limits

API = "/api/v1"
API_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def create_app(network: Network) -> Litestar:
    gate = Gate(network)
    jabber = transports.jabber(network)

    @asynccontextmanager
    async def lifespan(_: Litestar) -> AsyncIterator[None]:
        async with network.running(), jabber:
            yield

    return Litestar(
        [_routes(network.limits), *transports.pages(network)],
        state=State({"network": network, "gate": gate}),
        lifespan=[lifespan],
        middleware=[gate],
        exception_handlers=gate.exception_handlers(),
        request_max_body_size=network.limits.body_bytes,
        openapi_config=None,
        logging_config=None,
    )


def _routes(limits: Limits) -> Router:
    routers = [account_routes.router(), table_routes.router(), bookkeeper_routes.router(limits)]
    api = Router(API, route_handlers=[*routers, openapi], response_headers=API_HEADERS)
    return Router("/", route_handlers=[api, health, metrics])


@cache
def _document() -> dict[str, Any]:
    """Built from an application of its own, so that it holds the API and none of the pages."""
    schemes = {
        "bearer": SecurityScheme(type="http", scheme="bearer"),
        "cookie": SecurityScheme(type="apiKey", name=SESSION_COOKIE, security_scheme_in="cookie"),
    }
    config = OpenAPIConfig(
        title="ruleatlas game network",
        version=__version__,
        description="Every status from 400 up has the body `{token, message}`.",
        components=Components(security_schemes=dict(schemes)),
        security=[{"bearer": []}, {"cookie": []}, {}],
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
    )
    return Litestar(
        [_routes(Limits())], openapi_config=config, logging_config=None
    ).openapi_schema.to_schema()


@get("/openapi.json", summary="This document", tags=["Operators"], sync_to_thread=True)
def openapi() -> dict[str, Any]:
    return _document()


@get("/healthz", summary="Whether this worker can reach its database", tags=["Operators"])
async def health(request: Request) -> dict[str, str]:
    await network_of(request).database.read(lambda connection: connection.scalar(select(1)))
    return {"status": "ok"}


@get(
    "/metrics", summary="This worker's counters, for Prometheus", media_type="text/plain", tags=["Operators"]
)
async def metrics(request: Request) -> str:
    hall = network_of(request).hall
    gate: Gate = request.app.state.gate
    series = {
        "requests_total": {"": gate.requests},
        "errors_total": {f'{{status="{status}"}}': count for status, count in sorted(gate.refusals.items())},
        "entries_total": {"": hall.house.entries_committed},
        "tables": {"": len(hall.referees)},
        "listeners": {"": sum(len(referee.audience) for referee in hall.referees)},
    }

    lines = []
    for name, values in series.items():
        lines.append(f"# TYPE ruleatlas_{name} {'counter' if name.endswith('_total') else 'gauge'}")
        lines += [f"ruleatlas_{name}{labels} {value}" for labels, value in values.items()]
    return "\n".join(lines) + "\n"
