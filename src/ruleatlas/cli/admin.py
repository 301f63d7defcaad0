"""`ruleatlas admin`: the operator's commands. They work on the database, whether or not the server is running."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from ruleatlas.cli.serve import DatabaseUrl, default_database, operating
from ruleatlas.cli.terminal import counted, printable
from ruleatlas.network.settings import SetupError

if TYPE_CHECKING:
    from ruleatlas.network.store.database import Database

app = typer.Typer(help="Look after a game network's database.", no_args_is_help=True)


@contextmanager
def _opened(url: str | None, *, create: bool = False) -> Iterator["Database"]:
    with operating():
        from ruleatlas.network.store.database import Database

        with closing(Database(url or default_database(), create=create)) as database:
            database.migrate()
            yield database


@app.command()
def void(
    record: Annotated[str, typer.Argument(help="The record's ID.")],
    reason: Annotated[str | None, typer.Option(help="Shown with the record.")] = None,
    database: DatabaseUrl = None,
) -> None:
    """Strike out a game record, and rebuild the ratings without it."""
    with _opened(database) as store, store.writing() as connection:
        from ruleatlas.network.bookkeeper import records

        records.void(connection, record, reason)
    print(f"Record {record} is void.")


@app.command()
def rebuild_ratings(database: DatabaseUrl = None) -> None:
    """Compute every rating afresh from the records."""
    with _opened(database) as store, store.writing() as connection:
        from ruleatlas.network.bookkeeper import records

        games = records.rebuild_ratings(connection)
    print(f"Rebuilt the ratings from {counted(games, 'game')}.")


@app.command()
def reset_password(
    name: Annotated[str, typer.Argument(help="The account.")], database: DatabaseUrl = None
) -> None:
    """Give an account a new random password, print it, and end the account's sessions."""
    with _opened(database) as store, store.writing() as connection:
        from ruleatlas.network import accounts

        password = accounts.new_token()[:20]
        accounts.reset_password(connection, name, password)
    print(password)


@app.command()
def add_parlor(
    name: Annotated[str, typer.Argument(help="Its players are rated as NAME:ACCOUNT.")],
    database: DatabaseUrl = None,
) -> None:
    """Admit an outside parlor and print its token. Any token that it had stops working."""
    with _opened(database, create=True) as store, store.writing() as connection:
        from ruleatlas.network.bookkeeper import directory

        token = directory.admit_parlor(connection, name)
    print(token)


@app.command()
def remove_parlor(
    name: Annotated[str, typer.Argument(help="The parlor.")], database: DatabaseUrl = None
) -> None:
    """Revoke an outside parlor's token. Its records stay."""
    with _opened(database) as store, store.writing() as connection:
        from ruleatlas.network.bookkeeper import directory

        directory.revoke_parlor(connection, name)
    print(f"Parlor {name} is removed.")


@app.command()
def remove_ui(
    url: Annotated[str, typer.Argument(help="The UI file's address.")], database: DatabaseUrl = None
) -> None:
    """Take a UI file out of the UI finder."""
    with _opened(database) as store, store.writing() as connection:
        from ruleatlas.network.bookkeeper import directory

        directory.remove_ui(connection, url)
    print(f"{printable(url)} is no longer listed.")


@app.command()
def backup(
    target: Annotated[str, typer.Argument(help="A new SQLite file, or the URL of an empty database.")],
    database: DatabaseUrl = None,
) -> None:
    """Copy everything into another database. To restore, serve that one or copy it back."""
    with _opened(database) as store:
        from ruleatlas.network.store import backup as copies
        from ruleatlas.network.store.database import Database

        with closing(Database(target if "://" in target else f"sqlite:///{target}")) as copy:
            if copy.url == store.url:
                raise SetupError("A database cannot be its own backup.")
            rows = copies.copy(store, copy)
    print(f"Copied {counted(rows, 'row')} to {copy}.")


@app.command()
def export(
    records_only: Annotated[
        bool, typer.Option("--records", help="Only the game records, as `ruleatlas check` reads them.")
    ] = False,
    database: DatabaseUrl = None,
) -> None:
    """Write everything but passwords and tokens to standard output, as JSON lines."""
    with _opened(database) as store:
        from ruleatlas.network.bookkeeper import records
        from ruleatlas.network.store import backup as copies

        with store.snapshot() as connection:
            for line in records.every(connection) if records_only else copies.export(connection):
                sys.stdout.buffer.write(msgspec.json.encode(line) + b"\n")
