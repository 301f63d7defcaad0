"""Connections, transactions and migrations. What differs between SQLite and PostgreSQL is here."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from ruleatlas.network.settings import SetupError

P = ParamSpec("P")
T = TypeVar("T")

MIGRATIONS = Path(__file__).with_name("migrations")
SQLITE_BUSY_SECONDS = 30


class Lock(IntEnum):
    """What writers on different machines must take turns at."""

    MIGRATIONS = 0x52410001
    RATINGS = 0x52410002
    QUOTAS = 0x52410003


class Database:
    def __init__(self, url: str, *, create: bool = True) -> None:
        self.url = _parse(url)
        self.shared = self.url.get_backend_name() == "postgresql"
        """Whether other workers may be serving the same tables."""
        self.engine = _postgres_engine(self.url) if self.shared else _sqlite_engine(self.url, create)

    def reading(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if not self.shared:
                # A deferred transaction that reads first fails at once if another writer got in between.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection that sees the whole database as it was at one moment."""
        with self.engine.connect() as connection:
            if self.shared:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run a query off the event loop."""

        def run() -> T:
            with self.reading() as connection:
                return query(connection, *args, **kw)

        return await asyncio.to_thread(run)

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kw: P.kwargs) -> T:
        """Run one transaction off the event loop."""

        def run() -> T:
            with self.writing() as connection:
                return work(connection, *args, **kw)

        return await asyncio.to_thread(run)

    def migrate(self) -> None:
        """Bring the schema up to date. Any number of processes may do so at once."""
        from alembic import command, config, util

        settings = config.Config()
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        try:
            with self.writing() as connection:
                take(connection, Lock.MIGRATIONS)
                settings.attributes["connection"] = connection
                command.upgrade(settings, "head")
        except DBAPIError as error:
            raise SetupError(f"Cannot open the database {self}: {error.orig}") from error
        except util.CommandError as error:
            raise SetupError(f"The database {self} was written by a later release: {error}") from error

    def close(self) -> None:
        self.engine.dispose()

    def __str__(self) -> str:
        return self.url.set(drivername=self.url.get_backend_name(), query={}).render_as_string()


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def take(connection: Connection, lock: Lock) -> None:
    """Hold a lock until the transaction ends. SQLite has one writer at a time and needs none."""
    if is_postgres(connection):
        connection.execute(select(func.pg_advisory_xact_lock(int(lock))))


def upsert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows, replacing those with the same primary key."""
    insert = postgresql.insert(table) if is_postgres(connection) else sqlite.insert(table)
    others = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=others), rows)


def _parse(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError) as error:
        raise SetupError("A database is named sqlite:///PATH or postgresql://USER@HOST/NAME.") from error

    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise SetupError(f"The database must be SQLite or PostgreSQL, not {url.get_backend_name()}.")
    if url.database in (None, "", ":memory:"):
        raise SetupError("A SQLite database needs a file: sqlite:///PATH.")
    return url


def _postgres_engine(url: URL) -> Engine:
    try:
        return create_engine(url, pool_size=8, hide_parameters=True)
    except ImportError as error:
        raise SetupError("PostgreSQL needs its driver: pip install '.[postgres]' in a clone") from error


def _sqlite_engine(url: URL, create: bool) -> Engine:
    path = Path(str(url.database)).expanduser()
    if not (create or path.exists()):
        raise SetupError(f"There is no database at {path}.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds password hashes and the cards of games in play
    except OSError as error:
        raise SetupError(f"Cannot create the database {path}: {error.strerror}.") from error

    engine = create_engine(
        url.set(database=str(path)),
        connect_args={"timeout": SQLITE_BUSY_SECONDS, "isolation_level": None},
        pool_size=8,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
