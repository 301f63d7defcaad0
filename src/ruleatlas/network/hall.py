"""The tables that one worker is serving: opening them, finding their referees, and keeping their time."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence

from sqlalchemy import Connection

from ruleatlas.network.people import Person
from ruleatlas.network.referee import index, upkeep
from ruleatlas.network.referee.calls import Request, dispatch
from ruleatlas.network.referee.changes import Opened
from ruleatlas.network.referee.entries import Entry
from ruleatlas.network.referee.referee import House, Referee
from ruleatlas.network.referee.table import Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.refusals import NotFound
from ruleatlas.network.rules import Rules
from ruleatlas.network.store.schema import entries

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
RETRY_SECONDS = 60
CACHE_SECONDS = 300
"""How long a table that nobody calls or listens to stays in memory."""


class Hall:
    def __init__(self, house: House) -> None:
        self.house = house
        self._referees: dict[str, Referee] = {}

    @property
    def referees(self) -> list[Referee]:
        return list(self._referees.values())

    async def open(
        self, rules: Rules, owner: Person, *, joining: bool = True, calls: Sequence[Request] = ()
    ) -> str:
        """Open a table with its owner as the official. The owner's first `calls` all succeed, or none is opened."""
        limits = self.house.limits
        turn = Turn(Table(secrets.token_hex(8)), time.time(), limits)
        turn.record(Opened(rules.uri, rules.version, owner.account))
        for request in [Request("table.join"), *calls] if joining else calls:
            dispatch(turn, owner, request, walk_in=True)

        table = turn.table
        entry = Entry(turn.now, turn.changes)
        entry.seal(table)

        def create(connection: Connection) -> None:
            index.Card.of(table).insert(
                connection, owner.account, upkeep.due_at(table, limits), limits.open_tables
            )
            connection.execute(entries.insert(), {"table_id": table.id, "seq": 1, "document": entry.encode()})
            rules.store(connection)

        await self.house.database.write(create)
        return table.id

    async def referee(self, table_id: str) -> Referee:
        if table_id not in self._referees:
            if not await self.house.database.read(index.exists, table_id):
                raise NotFound("network.unknown_table", "There is no such table.")
            self._referees.setdefault(table_id, Referee(table_id, self.house))
        return self._referees[table_id]

    def hear(self, table_id: str, seq: int) -> None:
        if referee := self._referees.get(table_id):
            referee.hear_of(seq)

    def hear_anything(self) -> None:
        for referee in self._referees.values():
            referee.hear_of(None)

    def dismiss_listeners(self) -> None:
        for referee in self._referees.values():
            referee.audience.dismiss()

    async def keep_time(self) -> None:
        """Alarms are in the database, so they outlive a restart and ring on whichever worker is up."""
        swept_at = time.monotonic()
        while True:
            try:
                ringing = await self.house.database.read(index.ringing, time.time())
                await asyncio.gather(*(self._wake(table_id, rang_at) for table_id, rang_at in ringing))
            except Exception:
                logger.exception("The tables' alarms could not be read.")
                await asyncio.sleep(1)

            if time.monotonic() - swept_at > CACHE_SECONDS:
                self._forget_unused_since(swept_at)
                swept_at = time.monotonic()
            await asyncio.sleep(TICK_SECONDS)

    async def _wake(self, table_id: str, rang_at: float) -> None:
        try:
            wake_at = await (await self.referee(table_id)).wake()
        except Exception:
            logger.exception("Table %s could not be woken.", table_id)
            wake_at = time.time() + RETRY_SECONDS
        await self.house.database.write(index.reset_alarm, table_id, rang_at, wake_at)

    def _forget_unused_since(self, moment: float) -> None:
        self._referees = {
            table_id: referee
            for table_id, referee in self._referees.items()
            if referee.used_at > moment or not referee.idle
        }
