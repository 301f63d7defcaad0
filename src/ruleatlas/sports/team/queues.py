"""The players of a side who are out, and who come back in the order in which they went."""

from typing import Annotated

from ruleatlas.core import Data, Label, Laws, length, quoted
from ruleatlas.sports.roster import check_distinct


class QueueLaw(Laws):
    QUEUE = "A player who is out takes no part in play. Players return in the order in which they went out."


class Queue(Data):
    waiting: Annotated[list[Label | None], length(0, 12)] = []
    """None for a player whom the sheet has not named."""

    @property
    def size(self) -> int:
        return len(self.waiting)

    def holds(self, member: str | None) -> bool:
        return member is not None and member in self.waiting

    def check_in(self, member: str | None) -> None:
        if self.holds(member):
            raise QueueLaw.QUEUE.broken(f"{quoted(member)} is out")

    def add(self, member: str | None) -> None:
        self.check_in(member)
        self.waiting.append(member)

    def revive(self, count: int = 1) -> None:
        """With nobody waiting, nothing is banked."""
        del self.waiting[:count]

    def drop(self, member: str | None) -> None:
        """Take out a player who will not be coming back."""
        if self.holds(member):
            self.waiting.remove(member)

    def verify(self) -> None:
        check_distinct([member for member in self.waiting if member is not None])
