"""One piece of work on a table, which becomes one entry of its log."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from ruleatlas.network.bookkeeper.reports import Report
from ruleatlas.network.invitations import Invitation
from ruleatlas.network.people import Person
from ruleatlas.network.referee.changes import AnyChange, Joined
from ruleatlas.network.referee.listeners import Event
from ruleatlas.network.referee.table import Table
from ruleatlas.network.referee.views import Viewpoint
from ruleatlas.network.refusals import OverLimit
from ruleatlas.network.settings import Limits
from ruleatlas.network.store.log import Effect

CHANCE = random.SystemRandom()


@dataclass(slots=True)
class Turn:
    """Changes are applied as they are recorded, so a method makes its checks before it records any."""

    table: Table
    now: float
    limits: Limits
    arriving: Person | None = None
    """A caller from outside the room, who comes in only if the call changes something."""

    changes: list[AnyChange] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    report: Report | None = None
    """The game that ended, for the bookkeeper."""
    invitation: Invitation | None = None
    resend: Callable[[Table, Viewpoint], Event] | None = None
    """What to tell the caller's own listeners, and nobody else, afterwards."""

    def record(self, change: AnyChange) -> None:
        self.admit()
        change.apply(self.table, self.now)
        self.changes.append(change)

    def admit(self, *, attentive: bool = True) -> None:
        if self.arriving is None:
            return
        person, self.arriving = self.arriving, None
        held = self.table.held_seat(person)
        if held is None:
            self.require_room()
        self.record(Joined(person, attentive, held.seat if held else None))

    def require_room(self) -> None:
        most = max(self.limits.occupants_per_table, self.table.rules.fewest_players + 1)
        if len(self.table.occupants) >= most:
            raise OverLimit("occupants_per_table", f"This table has its limit of {most} occupants.")
