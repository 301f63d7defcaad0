"""What a transport implements in order to hear a table."""

from typing import Any, NamedTuple, Protocol

from ruleatlas.network.people import Person


class Call(NamedTuple):
    """A call from the referee to a client. `params` is in the declared order, and must not be changed."""

    method: str
    params: dict[str, Any]


class Event(NamedTuple):
    """The calls for one listener that bring it up to entry `seq` of the log."""

    seq: int
    calls: list[Call]
    recovery: bool = False
    """Whether the calls tell the whole state afresh, rather than one entry."""


class Listener(Protocol):
    """Its methods run on the event loop while the table waits, so they only queue and return."""

    @property
    def person(self) -> Person | None:
        """Whose eyes it has; None for an anonymous spectator."""

    def hear(self, event: Event) -> bool:
        """Take an event. Return False if too far behind to take it: the listener is then closed."""

    def close(self) -> None:
        """No more will come: the table closed, the server is stopping, or the listener was dropped."""
