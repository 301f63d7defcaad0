"""Who is calling: a bearer token, or the web client's cookie together with its CSRF token."""

import hmac
from typing import Annotated, Any

import litestar
from litestar.datastructures import Cookie
from litestar.params import Parameter

from ruleatlas.network.people import Person
from ruleatlas.network.refusals import Forbidden, Unauthenticated
from ruleatlas.network.service import Network

Request = litestar.Request[Any, Any, Any]

SESSION_COOKIE = "ruleatlas_session"
CSRF_HEADER = "x-csrf-token"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")

Cursor = Annotated[str | None, Parameter(description="The `next` of the page before.")]
Limit = Annotated[int, Parameter(ge=1, le=1000, description="The most items to give.")]


def network_of(request: Request) -> Network:
    network: Network = request.app.state.network
    return network


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def session_token(request: Request) -> str | None:
    return bearer_token(request) or request.cookies.get(SESSION_COOKIE)


def csrf_token(token: str) -> str:
    """Derived from the session, so that a page on another site can neither read nor plant it."""
    return hmac.new(token.encode(), b"csrf", "sha256").hexdigest()


async def visitor(request: Request) -> Person | None:
    """The caller, if any. A bad bearer token is refused; a stale cookie is only a stranger's."""
    accounts = network_of(request).accounts
    if (token := bearer_token(request)) is not None:
        return await accounts.identify(token)
    if not (token := request.cookies.get(SESSION_COOKIE)):
        return None

    try:
        person = await accounts.identify(token)
    except Unauthenticated:
        return None

    offered = request.headers.get(CSRF_HEADER, "")
    if request.method not in SAFE_METHODS and not hmac.compare_digest(
        offered.encode(), csrf_token(token).encode()
    ):
        raise Forbidden(
            "network.bad_csrf_token", "A request that uses the cookie needs its X-CSRF-Token header."
        )
    return person


async def caller(request: Request) -> Person:
    person = await visitor(request)
    if person is None:
        raise Unauthenticated("network.no_token", "Sign in, and send the header Authorization: Bearer TOKEN.")
    return person


def session_cookie(request: Request, token: str) -> Cookie:
    """With an empty token, the cookie that removes it."""
    network = network_of(request)
    secure = request.scope["scheme"] == "https" or network.settings.public_url.startswith("https:")
    lifetime = int(network.limits.session_seconds) if token else 0
    return Cookie(SESSION_COOKIE, value=token, max_age=lifetime, secure=secure, httponly=True, samesite="lax")


def address(request: Request) -> str:
    return request.client.host if request.client else ""
