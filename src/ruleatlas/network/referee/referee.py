"""One table on one worker: it takes calls in turn, commits each before replying, and tells the listeners.

The table in memory is only a cache of the log. A call works on it directly, and if the commit then fails,
as when another worker took the entry's number first, the table is thrown away and read again.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from ruleatlas import RuleError
from ruleatlas.network.bookkeeper.bookkeeper import Bookkeeper
from ruleatlas.network.invitations import Invitation
from ruleatlas.network.people import Person
from ruleatlas.network.referee import index, upkeep
from ruleatlas.network.referee.audience import Audience
from ruleatlas.network.referee.calls import Reply, Request, dispatch
from ruleatlas.network.referee.changes import Played, Timed
from ruleatlas.network.referee.entries import Entry, decode_entry, fold, recovery
from ruleatlas.network.referee.listeners import Event, Listener
from ruleatlas.network.referee.table import IN_PLAY, Table
from ruleatlas.network.referee.turn import Turn
from ruleatlas.network.referee.views import Viewpoint
from ruleatlas.network.refusals import NotFound, Refusal
from ruleatlas.network.rules import find_rules, register_stored_packs
from ruleatlas.network.settings import Limits
from ruleatlas.network.store.database import Database
from ruleatlas.network.store.log import Log, Overtaken, read_entries

logger = logging.getLogger(__name__)

T = TypeVar("T")

REMEMBERED_REFUSALS = 64


@dataclass(slots=True)
class House:
    """What the referees of one worker share."""

    database: Database
    log: Log
    bookkeeper: Bookkeeper
    limits: Limits
    couriers: list[Callable[[Invitation], None]] = field(default_factory=list)
    """Called with each invitation made on this worker, by transports that can deliver one."""
    entries_committed: int = 0
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("Background work failed.", exc_info=task.exception())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Referee:
    def __init__(self, table_id: str, house: House) -> None:
        self.table_id = table_id
        self.audience = Audience()
        self.used_at = time.monotonic()
        self._house = house
        self._lock = asyncio.Lock()
        self._table: Table | None = None
        self._card: index.Card | None = None
        self._told = 0
        """The last entry that the listeners have heard."""
        self._refusals: dict[tuple[str, str], Reply] = {}
        self._continuing = False

    @property
    def idle(self) -> bool:
        return not (self.audience or self._lock.locked() or self._continuing)

    async def call(self, caller: Person, request: Request, *, walk_in: bool = True) -> Reply:
        """Run a method. The reply comes only once what it acknowledges is committed."""
        key = None if request.request_id is None else (caller.name, str(request.request_id))
        async with self._lock:
            while True:
                try:
                    table = await self._on_time()
                    if key and (reply := self._first_reply(table, key)):
                        return reply
                    reply = await self._attempt(table, caller, request, key, walk_in)
                except Overtaken:
                    continue
                if reply is not None:
                    return reply

    async def read(self, look: Callable[[Table], T]) -> T:
        """Look at the table as committed. `look` must neither change it nor keep it."""
        async with self._lock:
            return look(await self._fresh())

    async def listen(self, listener: Listener, *, after: int | None = None, recover: bool = True) -> None:
        """Attach a listener. It first hears the entries after `after`, or else, with `recover`, the whole state."""
        async with self._lock:
            table = await self._fresh()
            limits = self._house.limits
            self.audience.require_room(table, listener.person, limits.listeners_per_table)

            missed: list[Event] = []
            if after and 0 <= table.seq - after <= limits.listener_backlog // 2:
                if after < table.seq:
                    missed = await self._house.database.read(self._retell, listener.person, after, table.seq)
            elif recover:
                missed = [recovery(table, Viewpoint.of(table, listener.person))]

            self.audience.add(listener, missed)
            if table.state == "closed":
                self.audience.dismiss()

    def forget(self, listener: Listener) -> None:
        self.audience.remove(listener)
        self.used_at = time.monotonic()

    async def wake(self) -> float | None:
        """Do whatever is due, and say when to look again."""
        async with self._lock:
            while True:
                try:
                    table = await self._fresh()
                    if table.unsettled:
                        await self._commit_work(table, upkeep.move_a_bot, always=True)
                    return upkeep.due_at(table, self._house.limits)
                except Overtaken:
                    continue

    def hear_of(self, seq: int | None) -> None:
        """Another worker may have committed this entry, or with None any. Only listeners need it at once."""
        if self.audience and (seq is None or seq > self._told):
            self._house.spawn(self._follow(seq))

    async def _follow(self, seq: int | None) -> None:
        async with self._lock:
            if seq is None or seq > self._told:
                await self._catch_up(await self._loaded())

    def _first_reply(self, table: Table, key: tuple[str, str]) -> Reply | None:
        return Reply.accepting(table.replies[key]) if key in table.replies else self._refusals.get(key)

    async def _attempt(
        self, table: Table, caller: Person, request: Request, key: tuple[str, str] | None, walk_in: bool
    ) -> Reply | None:
        """None means that the table was behind the log, so that the call must be judged again."""
        turn = Turn(table, time.time(), self._house.limits)
        was_due = upkeep.due_at(table, turn.limits)
        try:
            value = dispatch(turn, caller, request, walk_in=walk_in)
            if turn.changes:
                await self._commit(turn, was_due, key, value, upkeep.settle(turn))
            reply = Reply.accepting(value)
        except Refusal as refusal:
            if turn.changes:
                self._table = None
            reply = Reply.refusing(refusal)
        except BaseException:
            self._table = None
            raise

        if not (turn.changes and reply.ok):
            # Nothing was written, so nothing has shown that this worker's copy was up to date.
            seq = table.seq
            if self._house.database.shared and (await self._catch_up(await self._loaded())).seq > seq:
                return None
            if key and not turn.resend:
                self._remember(key, reply)

        if turn.resend and reply.ok:
            self.audience.tell(table, turn.resend, only=caller)
        return reply

    def _remember(self, key: tuple[str, str], reply: Reply) -> None:
        if len(self._refusals) >= REMEMBERED_REFUSALS:
            del self._refusals[next(iter(self._refusals))]
        self._refusals[key] = reply

    async def _commit_work(self, table: Table, work: Callable[[Turn], None], *, always: bool = False) -> None:
        """Commit something that the referee does by itself."""
        turn = Turn(table, time.time(), self._house.limits)
        was_due = upkeep.due_at(table, turn.limits)
        try:
            work(turn)
            if turn.changes or always:
                # A bot that finds no move would otherwise be asked again for ever.
                unsettled = upkeep.settle(turn) and bool(turn.changes)
                await self._commit(turn, was_due, None, None, unsettled)
        except BaseException:
            self._table = None
            raise

    async def _commit(
        self, turn: Turn, was_due: float | None, key: tuple[str, str] | None, value: Any, unsettled: bool
    ) -> None:
        house, table = self._house, turn.table
        entry = Entry(turn.now, turn.changes, key, value if key else None, unsettled)
        entry.seal(table)

        self._keep_index(turn, was_due)
        if turn.report:
            turn.effects.append(await house.bookkeeper.filing(turn.report))
        await house.log.append(table.id, table.seq, entry.encode(), turn.effects)
        house.entries_committed += 1

        self._publish(table, entry)
        if turn.invitation:
            for deliver in house.couriers:
                deliver(turn.invitation)
        if unsettled and not self._continuing:
            self._continuing = True
            house.spawn(self._continue())

    def _keep_index(self, turn: Turn, was_due: float | None) -> None:
        table = turn.table
        if not all(isinstance(change, Played | Timed) for change in turn.changes):
            before, self._card = self._card, index.Card.of(table)
            if self._card != before:
                turn.effects.append(partial(self._card.update, before=before))

        due = upkeep.due_at(table, turn.limits)
        if due is None or was_due is None or due < was_due:
            turn.effects.append(partial(index.set_alarm, table_id=table.id, wake_at=due))

    async def _continue(self) -> None:
        try:
            while self._table and self._table.unsettled:
                await self.wake()
        finally:
            self._continuing = False

    def _publish(self, table: Table, entry: Entry) -> None:
        self._told = table.seq
        try:
            self.audience.tell(table, entry.event)
        except RuleError:
            logger.exception("Table %s could not be shown to its listeners.", table.id)
            self.audience.dismiss()
        if table.state == "closed":
            self.audience.dismiss()

    async def _fresh(self) -> Table:
        """The table with everything that any worker has committed."""
        while True:
            try:
                if self._table and self._house.database.shared:
                    await self._catch_up(self._table)
                return await self._on_time()
            except Overtaken:
                continue

    async def _on_time(self) -> Table:
        """The table once expired clocks have had their effect, so that a late move never counts."""
        table = await self._loaded()
        due = upkeep.due_at(table, self._house.limits)
        if (due is not None and due <= time.time()) or (table.state in IN_PLAY and table.current.fault):
            await self._commit_work(table, upkeep.expire)
        return table

    async def _loaded(self) -> Table:
        self.used_at = time.monotonic()
        if self._table is None:
            heard = self._told if self.audience else None
            self._table, unheard = await self._house.database.read(self._load, heard)
            self._told, self._card = self._table.seq, None
            self._absorb(self._table, unheard)
        return self._table

    def _load(self, connection: Connection, upto: int | None) -> tuple[Table, Sequence[str]]:
        documents = read_entries(connection, self.table_id)
        if not documents:
            raise NotFound("network.unknown_table", "There is no such table.")

        table = fold(self.table_id, documents[:upto])
        _require_rules(connection, table)
        if table.game and table.game.fault:
            logger.warning("The log of table %s does not replay: %s", table.id, table.game.fault)
        return table, documents[table.seq :]

    async def _catch_up(self, table: Table) -> Table:
        self._absorb(table, await self._house.database.read(read_entries, table.id, table.seq))
        return table

    def _absorb(self, table: Table, documents: Sequence[str]) -> None:
        """Take in entries that this worker did not write."""
        try:
            for document in documents:
                self._card = None
                entry = decode_entry(document)
                entry.apply(table)
                self._publish(table, entry)
        except BaseException:
            self._table = None
            self.audience.dismiss()
            raise

    def _retell(self, connection: Connection, person: Person | None, after: int, upto: int) -> list[Event]:
        """The events that a listener missed, each as that person would have heard it at the time."""
        documents = read_entries(connection, self.table_id)
        table = fold(self.table_id, documents[:after])
        events = []
        for entry in map(decode_entry, documents[after:upto]):
            entry.apply(table)
            events.append(entry.event(table, Viewpoint.of(table, person)))
        return events


def _require_rules(connection: Connection, table: Table) -> None:
    """A table opened on another machine may use a rulepack that this one has not met."""
    try:
        find_rules(table.ruleset, table.version)
    except NotFound:
        register_stored_packs(connection)
        find_rules(table.ruleset, table.version)
