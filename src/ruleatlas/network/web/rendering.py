"""Templates, and the policy that every page carries."""

from functools import partial
from typing import Any
from urllib.parse import quote

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from litestar import Response

from ruleatlas.display import words
from ruleatlas.network.http.callers import Request, csrf_token, session_token, visitor

POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}

_templates = Environment(
    loader=PackageLoader("ruleatlas.network.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.policies["json.dumps_function"] = lambda value, **_: msgspec.json.encode(value).decode()
_templates.filters |= {"segment": partial(quote, safe=""), "verdict": words.verdict, "counted": words.counted}


def html(
    template: str, status: int = 200, policy: dict[str, str] | None = None, /, **context: Any
) -> Response[str]:
    """A document. `policy` changes directives of the content security policy."""
    directives = POLICY | (policy or {})
    headers = {
        "Content-Security-Policy": "; ".join(f"{name} {sources}" for name, sources in directives.items()),
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    text = _templates.get_template(f"{template}.html").render(context)
    return Response(text, status_code=status, media_type="text/html", headers=headers)


async def page(
    request: Request, template: str, policy: dict[str, str] | None = None, /, **context: Any
) -> Response[str]:
    """A page that knows who is looking."""
    return html(template, 200, policy, person=await visitor(request), csrf=await csrf_of(request), **context)


async def csrf_of(request: Request) -> str | None:
    return csrf_token(session_token(request) or "") if await visitor(request) else None
