"""What every request passes first, and how refusals become responses."""

import logging
import math
from collections import Counter
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import Response
from litestar.exceptions import HTTPException, SerializationException
from litestar.types import ASGIApp, ExceptionHandlersMap, Receive, Scope, Send
from sqlalchemy.exc import OperationalError

from ruleatlas.network.allowances import Allowances
from ruleatlas.network.http.callers import Request, address, session_token
from ruleatlas.network.refusals import OverLimit, Refusal, Unauthenticated, bad_value
from ruleatlas.network.service import Network

logger = logging.getLogger(__name__)


class Problem(msgspec.Struct, omit_defaults=True):
    """The body of every response whose status is 400 or more."""

    token: str
    message: str
    subject: str | None = None


class Gate:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._allowances = Allowances(network.limits.requests_per_minute)
        self.requests = 0
        self.refusals: Counter[int] = Counter()

    def __call__(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            self.requests += 1
            if scope["path"] != "/healthz":
                self._allowances.charge(self._client(Request(scope)))
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise bad_value("An address cannot hold a null character.")
            await app(scope, receive, send)

        return guarded

    def _client(self, request: Request) -> str:
        token = session_token(request)
        person = self._network.accounts.last_known(token) if token else None
        return f"account {person.account}" if person else address(request)

    def exception_handlers(self) -> ExceptionHandlersMap:
        return {Exception: self._respond, HTTPException: self._respond}

    def _respond(self, request: Request, error: Exception) -> Response[Problem]:
        status, problem = _explain(request, error)
        self.refusals[status] += 1

        headers = dict(getattr(error, "headers", None) or {})
        if isinstance(error, Unauthenticated):
            headers["WWW-Authenticate"] = "Bearer"
        if isinstance(error, OverLimit) and error.retry_after:
            headers["Retry-After"] = str(math.ceil(error.retry_after))
        return Response(problem, status_code=status, headers=headers, media_type="application/json")


def _explain(request: Request, error: Exception) -> tuple[int, Problem]:
    if isinstance(error, Refusal):
        return int(error.status), Problem(error.token, error.message, error.subject)
    if isinstance(error, RecursionError | SerializationException | UnicodeDecodeError):
        return 400, Problem("network.bad_request", f"The body is not JSON that can be read: {error}")
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        most = request.route_handler.resolve_request_max_body_size()
        return 413, Problem("network.over_limit", f"A body may have {most} bytes here.", "body_bytes")
    if isinstance(error, HTTPException) and error.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
        token = "network." + HTTPStatus(error.status_code).name.lower()
        return error.status_code, Problem(token, _details(error.extra) or error.detail)

    logger.error("%s %r failed.", request.method, request.scope["path"], exc_info=error)
    if isinstance(error, OperationalError):
        return 503, Problem("volity.offline", "The database is not answering. Repeat the request.")
    return 500, Problem(
        "network.internal_error", "The server failed. Repeat the request to learn what came of it."
    )


def _details(extra: Any) -> str:
    if not isinstance(extra, list):
        return ""
    return "; ".join(f"{each.get('key', 'body')}: {each.get('message')}"[:300] for each in extra[:5])
