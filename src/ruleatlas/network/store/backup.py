"""Copies of the whole database, taken while the server runs."""

from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, func, select

from ruleatlas.network.settings import SetupError
from ruleatlas.network.store.database import Database, is_postgres
from ruleatlas.network.store.schema import login_attempts, metadata, sessions

ROWS_AT_A_TIME = 1000
CREDENTIALS = ("password_hash", "token_hash")
JSON_COLUMNS = ("document", "card")


def copy(source: Database, target: Database) -> int:
    """Copy everything into an empty database, of either kind, and count the rows."""
    target.migrate()
    copied = 0
    with source.snapshot() as reader, target.writing() as writer:
        if any(writer.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
            raise SetupError(f"The database {target} is not empty.")

        for table in metadata.sorted_tables:
            for rows in _rows(reader, table):
                writer.execute(table.insert(), rows)
                copied += len(rows)
            _continue_numbering(writer, table)
    return copied


def export(connection: Connection) -> Iterator[dict[str, Any]]:
    """Every row as `{"table", "row"}`, less what would let its reader sign in."""
    for table in metadata.sorted_tables:
        if table not in (sessions, login_attempts):
            for rows in _rows(connection, table):
                yield from ({"table": str(table.name), "row": _readable(row)} for row in rows)


def _rows(connection: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=ROWS_AT_A_TIME)
    for rows in connection.execute(query).mappings().partitions():
        yield [dict(row) for row in rows]


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    return {
        str(name): msgspec.json.decode(value) if name in JSON_COLUMNS else value
        for name, value in row.items()
        if name not in CREDENTIALS
    }


def _continue_numbering(connection: Connection, table: Table) -> None:
    """PostgreSQL's sequences do not notice rows that bring their own numbers."""
    if is_postgres(connection) and "number" in table.c:
        sequence = func.pg_get_serial_sequence(table.name, "number")
        connection.execute(select(func.setval(sequence, func.max(table.c.number))))
