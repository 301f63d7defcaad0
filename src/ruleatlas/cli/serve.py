"""`ruleatlas serve`: put every ruleset online."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from ruleatlas.cli.terminal import WRONG_CALL, Packs, complain, counted
from ruleatlas.network.refusals import Refusal
from ruleatlas.network.settings import Limits, Settings, SetupError

if TYPE_CHECKING:
    from ruleatlas.network.service import Network

SERVER_MODULES = ("alembic", "argon2", "httpx", "jinja2", "litestar", "platformdirs", "sqlalchemy", "uvicorn")

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="RULEATLAS_DATABASE",
        help="sqlite:///PATH or postgresql://USER@HOST/NAME. By default a SQLite file in your data folder.",
    ),
]


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    database: DatabaseUrl = None,
    workers: Annotated[int, typer.Option(min=1, help="How many processes. Several need PostgreSQL.")] = 1,
    rules: Packs = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="GAME", help="Host only this game. May be given more than once."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where players reach this server, if behind a proxy.")
    ] = None,
    bookkeeper: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Be a parlor of that network, with the token in RULEATLAS_PARLOR_TOKEN."
        ),
    ] = None,
    xmpp: Annotated[
        str | None,
        typer.Option(
            metavar="DOMAIN", help="Be this XMPP component, with the secret in RULEATLAS_XMPP_SECRET."
        ),
    ] = None,
    xmpp_server: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where the XMPP server takes components.")
    ] = "127.0.0.1:5347",
    xmpp_rooms: Annotated[
        str | None, typer.Option(metavar="DOMAIN", help="The XMPP server's chat room service.")
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", envvar="RULEATLAS_LIMITS", help="Change a limit. May be repeated."
        ),
    ] = None,
) -> None:
    """Put every ruleset online: parlors, referees, and a bookkeeper with records and ratings."""
    local_url = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    with operating():
        from ruleatlas.network import server

        settings = Settings(
            database=database or default_database(),
            public_url=(public_url or local_url).rstrip("/"),
            rules=tuple(str(path.absolute()) for path in rules or ()),
            only=tuple(only or ()),
            bookkeeper=bookkeeper,
            parlor_token=_secret("RULEATLAS_PARLOR_TOKEN", "--bookkeeper") if bookkeeper else None,
            xmpp=xmpp,
            xmpp_server=xmpp_server,
            xmpp_rooms=xmpp_rooms,
            xmpp_secret=_secret("RULEATLAS_XMPP_SECRET", "--xmpp") if xmpp else None,
            limits=Limits.parse(limit or ()),
        )
        _check(settings, workers)

        def announce(network: "Network") -> None:
            hosted = counted(len(list(network.parlors)), "ruleset")
            print(f"Serving {hosted} at {local_url} from {network.database}", flush=True)

        server.serve(settings, host, port, workers, announce)


@contextmanager
def operating() -> Iterator[None]:
    """Turn what an operator can mend into one line and an exit status."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in SERVER_MODULES:
            raise
        complain("The game network needs the server extra: pip install '.[server]' in a clone")
        raise typer.Exit(WRONG_CALL) from None
    except (SetupError, Refusal) as error:
        complain(str(error))
        raise typer.Exit(WRONG_CALL) from None


def default_database() -> str:
    from platformdirs import user_data_path

    return f"sqlite:///{user_data_path('ruleatlas', appauthor=False) / 'network.db'}"


def _secret(variable: str, flag: str) -> str:
    if not (secret := os.environ.get(variable, "").strip()):
        raise SetupError(f"{flag} needs its secret in the environment variable {variable}.")
    return secret


def _check(settings: Settings, workers: int) -> None:
    for flag, url in {"--bookkeeper": settings.bookkeeper, "--public-url": settings.public_url}.items():
        if url is not None and not url.startswith(("http://", "https://")):
            raise SetupError(f"{flag} takes an address that starts with http:// or https://.")
    if settings.xmpp and workers > 1:
        raise SetupError("A component connects once: run --xmpp with one worker, beside the others.")
