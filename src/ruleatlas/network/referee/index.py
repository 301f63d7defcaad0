"""The index of tables, for the game finder and the timers. It is written in the same transaction as the log."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, func, select

from ruleatlas.network.paging import Page, Window
from ruleatlas.network.referee.table import Table
from ruleatlas.network.referee.views import Listing, listing
from ruleatlas.network.refusals import OverLimit
from ruleatlas.network.store.database import Lock, take
from ruleatlas.network.store.schema import table_players, tables

DUE_AT_A_TIME = 200


class Card(msgspec.Struct, frozen=True):
    """A table's row in the index."""

    listing: Listing
    visible: bool
    played_out: bool
    accounts: list[str]

    @classmethod
    def of(cls, table: Table) -> "Card":
        people = {each.person.account for each in table.seated() if not each.person.is_practice_bot}
        played_out = table.game is not None and not table.begun
        return cls(listing(table), table.show_table, played_out, sorted(people | {table.official}))

    def insert(self, connection: Connection, owner: str, wake_at: float | None, most_open: int) -> None:
        take(connection, Lock.QUOTAS)
        unfinished = select(func.count()).select_from(tables).filter_by(owner=owner, played_out=False)
        if connection.execute(unfinished.where(tables.c.state != "closed")).scalar_one() >= most_open:
            raise OverLimit(
                "open_tables", f"You have your limit of {most_open} open tables. Finish or close one."
            )

        fixed = {"id": self.listing.id, "game_id": self.listing.game_id, "owner": owner, "wake_at": wake_at}
        connection.execute(tables.insert(), fixed | self._columns())
        self._list_players(connection)

    def update(self, connection: Connection, before: "Card | None") -> None:
        connection.execute(tables.update().filter_by(id=self.listing.id).values(self._columns()))
        if before is None or self.accounts != before.accounts:
            connection.execute(table_players.delete().filter_by(table_id=self.listing.id))
            self._list_players(connection)

    def _columns(self) -> dict[str, object]:
        document = msgspec.json.encode(self.listing).decode()
        return {
            "state": self.listing.state,
            "visible": self.visible,
            "played_out": self.played_out,
            "document": document,
        }

    def _list_players(self, connection: Connection) -> None:
        rows = [{"table_id": self.listing.id, "player": account} for account in self.accounts]
        connection.execute(table_players.insert(), rows)


def open_tables(connection: Connection, game_id: str | None, window: Window) -> Page[Listing]:
    """The visible tables of one parlor, or of all, newest first."""
    conditions: list[ColumnElement[bool]] = [tables.c.visible]
    if game_id:
        conditions.append(tables.c.game_id == game_id)
    return _page(connection, conditions, window)


def tables_of(connection: Connection, account: str, window: Window) -> Page[Listing]:
    """Where an account has a seat or is the official, hidden tables included."""
    own = select(table_players.c.table_id).filter_by(player=account)
    return _page(connection, [tables.c.id.in_(own)], window)


def every_table(connection: Connection, window: Window) -> Page[Listing]:
    """For a transport that must find its tables again after a restart."""
    return _page(connection, [], window)


def _page(connection: Connection, conditions: list[ColumnElement[bool]], window: Window) -> Page[Listing]:
    query = select(tables.c.number, tables.c.document).where(tables.c.state != "closed", *conditions)
    if window.position:
        query = query.where(tables.c.number < window.position)
    rows = connection.execute(query.order_by(tables.c.number.desc()).limit(window.size + 1)).all()
    listings = [msgspec.json.decode(row.document, type=Listing) for row in rows]
    return window.page(listings, [row.number for row in rows])


def set_alarm(connection: Connection, table_id: str, wake_at: float | None) -> None:
    """An alarm is never late but may be early: a deadline that only moves away costs no write."""
    connection.execute(tables.update().filter_by(id=table_id).values(wake_at=wake_at))


def reset_alarm(connection: Connection, table_id: str, rang_at: float, wake_at: float | None) -> None:
    """Set an alarm that has rung, unless a writer has set it since."""
    connection.execute(tables.update().filter_by(id=table_id, wake_at=rang_at).values(wake_at=wake_at))


def ringing(connection: Connection, now: float) -> Sequence[Row[str, float]]:
    due = select(tables.c.id, tables.c.wake_at).where(tables.c.wake_at <= now)
    return connection.execute(due.order_by(tables.c.wake_at).limit(DUE_AT_A_TIME)).all()


def exists(connection: Connection, table_id: str) -> bool:
    return connection.scalar(select(tables.c.number).filter_by(id=table_id)) is not None
