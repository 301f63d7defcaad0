"""The listeners of one table on this worker."""

import logging
from collections.abc import Callable, Iterable

from ruleatlas.network.people import Person
from ruleatlas.network.referee.listeners import Event, Listener
from ruleatlas.network.referee.table import Table
from ruleatlas.network.referee.views import Viewpoint
from ruleatlas.network.refusals import OverLimit

logger = logging.getLogger(__name__)

Telling = Callable[[Table, Viewpoint], Event]

PLAYER_LISTENERS = 8
"""What each player and the official may have even when spectators have filled the table."""


class Audience:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._listeners)

    def require_room(self, table: Table, person: Person | None, most: int) -> None:
        if len(self._listeners) < most:
            return
        taking_part = person and (person.account == table.official or table.seat_of(person.name) is not None)
        if not taking_part or len(self._of(person)) >= min(most, PLAYER_LISTENERS):
            raise OverLimit("listeners_per_table", f"This table has its limit of {most} listeners.")

    def add(self, listener: Listener, events: Iterable[Event]) -> None:
        self._listeners.append(listener)
        for event in events:
            if not self._deliver(listener, event):
                break

    def remove(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)

    def tell(self, table: Table, telling: Telling, only: Person | None = None) -> None:
        events: dict[Viewpoint, Event] = {}
        for listener in self._of(only) if only else list(self._listeners):
            occupant = table.occupants.get(listener.person.name) if listener.person else None
            if occupant and not occupant.attentive:
                continue

            viewpoint = Viewpoint.of(table, listener.person)
            if viewpoint not in events:
                events[viewpoint] = telling(table, viewpoint)
            self._deliver(listener, events[viewpoint])

    def dismiss(self) -> None:
        leaving, self._listeners = self._listeners, []
        for listener in leaving:
            listener.close()

    def _of(self, person: Person | None) -> list[Listener]:
        return [listener for listener in self._listeners if listener.person == person]

    def _deliver(self, listener: Listener, event: Event) -> bool:
        try:
            if not event.calls or listener.hear(event):
                return True
        except Exception:
            logger.exception("A listener failed and was dropped.")
        self.remove(listener)
        listener.close()
        return False
