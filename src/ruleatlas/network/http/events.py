"""A table's calls as server-sent events.

Each call is one message, `{"method", "params"}`. The last call of entry 13 has the ID `13`; those before it
have `12.1`, `12.2` and so on. A client that resumes from any ID therefore hears each call exactly once.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable

import msgspec

from ruleatlas.network.people import Person
from ruleatlas.network.referee.listeners import Event
from ruleatlas.network.referee.referee import Referee

HEARTBEAT_SECONDS = 15
EVENT_ID = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?")


class EventStream:
    def __init__(self, person: Person | None, backlog: int, last_event_id: str | None) -> None:
        self.person = person
        resumed = EVENT_ID.fullmatch(last_event_id or "")
        self.after = int(resumed[1]) if resumed else None
        self._heard_of_next = int(resumed[2] or 0) if resumed else 0
        self._backlog = backlog
        self._waiting: list[bytes] = [b"retry: 1000\n\n"]
        self._stirred = asyncio.Event()
        self._closed = False

    def hear(self, event: Event) -> bool:
        if len(self._waiting) > self._backlog:
            return False
        self._waiting.append(self._messages(event))
        self._stirred.set()
        return True

    def close(self) -> None:
        self._closed = True
        self._stirred.set()

    async def chunks(
        self, referee: Referee, still_allowed: Callable[[], Awaitable[bool]]
    ) -> AsyncIterator[bytes]:
        """The body. It also ends, within a heartbeat or two, when the listener's session does."""
        heartbeat = asyncio.create_task(self._beat())
        checked_at = time.monotonic()
        try:
            while self._waiting or not self._closed:
                if not self._waiting:
                    self._stirred.clear()
                    await self._stirred.wait()
                if time.monotonic() - checked_at > HEARTBEAT_SECONDS:
                    checked_at = time.monotonic()
                    if not await still_allowed():
                        return

                chunk, self._waiting = b"".join(self._waiting), []
                yield chunk
        finally:
            heartbeat.cancel()
            referee.forget(self)

    async def _beat(self) -> None:
        while not self._closed:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if not self._waiting:
                self._waiting.append(b":\n\n")
                self._stirred.set()

    def _messages(self, event: Event) -> bytes:
        resuming = not event.recovery and event.seq - 1 == self.after
        skipped = self._heard_of_next if resuming else 0

        messages = []
        for number, call in enumerate(event.calls[skipped:], start=skipped + 1):
            if number == len(event.calls):
                messages.append(b"id: %d\n" % event.seq)
            elif not event.recovery:
                messages.append(b"id: %d.%d\n" % (event.seq - 1, number))
            messages.append(
                b"data: %b\n\n" % msgspec.json.encode({"method": call.method, "params": call.params})
            )
        return b"".join(messages)
