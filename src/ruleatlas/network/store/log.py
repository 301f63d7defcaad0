"""The tables' logs: appending durably, reading back, and hearing what other workers append."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, select, text
from sqlalchemy.exc import IntegrityError

from ruleatlas.network.store.database import Database
from ruleatlas.network.store.schema import entries

logger = logging.getLogger(__name__)

Effect = Callable[[Connection], object]
"""Further work for the transaction that appends an entry."""

CHANNEL = "ruleatlas_tables"
RECONNECT_SECONDS = 1

INSERT = entries.insert()
NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', news) FROM unnest(CAST(:news AS text[])) AS news")
ENTRIES_AFTER = (
    select(entries.c.document)
    .where(entries.c.table_id == bindparam("table_id"), entries.c.seq > bindparam("after"))
    .order_by(entries.c.seq)
)


class Overtaken(Exception):
    """Another writer took this place in the log first."""


@dataclass(slots=True)
class Append:
    row: dict[str, Any]
    effects: Sequence[Effect]
    done: asyncio.Future[None]


def read_entries(connection: Connection, table_id: str, after: int = 0) -> Sequence[str]:
    return connection.scalars(ENTRIES_AFTER, {"table_id": table_id, "after": after}).all()


class Log:
    """Entries that arrive while a commit is under way share the next one, so busy tables share one flush."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[Append] = []
        self._writer: asyncio.Task[None] | None = None

    async def append(self, table_id: str, seq: int, document: str, effects: Sequence[Effect] = ()) -> None:
        """Return once the entry and its effects are committed together, or raise with neither done."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(Append({"table_id": table_id, "seq": seq, "document": document}, effects, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await asyncio.shield(done)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[Append]) -> None:
        try:
            await self._database.write(self._insert, batch)
        except Exception as error:
            if len(batch) == 1:
                batch[0].done.set_exception(error)
                return
            # One table's trouble must not fail the others.
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
        else:
            for append in batch:
                append.done.set_result(None)

    def _insert(self, connection: Connection, batch: list[Append]) -> None:
        # Every worker takes its keys in the same order, so that two batches cannot deadlock.
        rows = sorted((append.row for append in batch), key=lambda row: row["table_id"])
        try:
            connection.execute(INSERT, rows)
        except IntegrityError as error:
            raise Overtaken from error

        for append in batch:
            for effect in append.effects:
                effect(connection)

        if self._database.shared:
            connection.execute(NOTIFY, {"news": [f"{row['table_id']} {row['seq']}" for row in rows]})

    async def follow(self, hear: Callable[[str, int], None], resume: Callable[[], None]) -> None:
        """Call `hear(table_id, seq)` for every entry that any worker commits to PostgreSQL.

        What is committed while the connection is down is never announced, so `resume` is called each time
        that it comes up.
        """
        import psycopg

        url = self._database.url.set(drivername="postgresql").render_as_string(hide_password=False)
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
                    await connection.execute(f"LISTEN {CHANNEL}")
                    resume()
                    async for news in connection.notifies():
                        table_id, seq = news.payload.split()
                        hear(table_id, int(seq))
            except psycopg.OperationalError as error:
                logger.warning("Lost the database's notifications; connecting again: %s", error)
                await asyncio.sleep(RECONNECT_SECONDS)
