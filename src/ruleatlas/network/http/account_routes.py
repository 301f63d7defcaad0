"""Routes for accounts, guests and sessions."""

from typing import Annotated

import msgspec
from litestar import Response, Router, delete, get, post
from msgspec import Meta

from ruleatlas.network import invitations
from ruleatlas.network.accounts import Session
from ruleatlas.network.http import callers
from ruleatlas.network.http.callers import Cursor, Limit, Request, caller, network_of
from ruleatlas.network.paging import PAGE_SIZE, Page, Window
from ruleatlas.network.refusals import Forbidden


class Arrival(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    cookie: Annotated[bool, Meta(description="Keep the token in a cookie, out of the page's reach.")] = False


class Credentials(Arrival):
    name: Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*\Z")]
    password: Annotated[str, Meta(max_length=1024)]


class SessionView(msgspec.Struct, omit_defaults=True):
    name: str
    guest: bool
    token: str | None = None
    csrf_token: str | None = None


@post("/accounts", summary="Create an account and sign in")
async def create_account(request: Request, data: Credentials) -> Response[SessionView]:
    _require_own_page(request, data)
    return _welcome(request, await network_of(request).accounts.register(data.name, data.password), data)


@post("/sessions", summary="Sign in")
async def sign_in(request: Request, data: Credentials) -> Response[SessionView]:
    _require_own_page(request, data)
    session = await network_of(request).accounts.sign_in(data.name, data.password, callers.address(request))
    return _welcome(request, session, data)


@post("/guests", summary="Play at once, unrated")
async def admit_guest(request: Request, data: Arrival | None = None) -> Response[SessionView]:
    arrival = data or Arrival()
    _require_own_page(request, arrival)
    return _welcome(request, await network_of(request).accounts.admit_guest(), arrival)


@get("/sessions/current", summary="Who you are, and the CSRF token for your cookie")
async def current_session(request: Request) -> SessionView:
    person = await caller(request)
    csrf_token = callers.csrf_token(callers.session_token(request) or "")
    return SessionView(person.name, person.kind == "guest", csrf_token=csrf_token)


@delete("/sessions/current", summary="Sign out")
async def sign_out(request: Request) -> Response[None]:
    await caller(request)
    await network_of(request).accounts.sign_out(callers.session_token(request) or "")
    return Response(None, cookies=[callers.session_cookie(request, "")])


@get("/invitations", summary="Your invitations to tables that are still open")
async def list_invitations(
    request: Request, cursor: Cursor = None, limit: Limit = PAGE_SIZE
) -> Page[invitations.Invitation]:
    person = await caller(request)
    return await network_of(request).database.read(
        invitations.received, person.account, Window(cursor, limit)
    )


def _require_own_page(request: Request, arrival: Arrival) -> None:
    """A form on another site cannot send this content type, so it cannot sign a visitor in to its own account."""
    if arrival.cookie and request.content_type[0] != "application/json":
        raise Forbidden("network.bad_csrf_token", "Ask for a cookie with Content-Type: application/json.")


def _welcome(request: Request, session: Session, arrival: Arrival) -> Response[SessionView]:
    name, guest = session.person.name, session.person.kind == "guest"
    if not arrival.cookie:
        return Response(SessionView(name, guest, token=session.token))
    shown = SessionView(name, guest, csrf_token=callers.csrf_token(session.token))
    return Response(shown, cookies=[callers.session_cookie(request, session.token)])


def router() -> Router:
    handlers = [create_account, sign_in, admit_guest, current_session, sign_out, list_invitations]
    return Router("/", route_handlers=handlers, tags=["Accounts"])
