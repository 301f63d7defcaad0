"""A judged event needs its sheets and nothing else: it closes itself when the last one is in."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar

from ruleatlas.core import Impossible, Json, Laws, Limits, Remark, Seat, allowed, between, event, who
from ruleatlas.sports.field import FieldEvent, FieldLaw, Standing, best
from ruleatlas.sports.field.countback import unbroken_ties
from ruleatlas.sports.field.event import F

MOST_ATTEMPTS = 50
MOST_JUDGES = 15

Attempt = Annotated[int, between(1, MOST_ATTEMPTS)]
Judge = Annotated[int, between(1, MOST_JUDGES)]


class JudgedLaw(Laws):
    CONFIRMATION = (
        "Sheets may come in any order. Standings are provisional until everyone has a full score or a status and"
        " no protest is open; then the result is final. A later inquiry, correction or sanction amends the record."
    )


JUDGED_LAWS = (FieldLaw, JudgedLaw)


class Judged(FieldEvent[F]):
    omits: ClassVar[Collection[str]] = ("confirm",)

    @abstractmethod
    def is_complete(self, field: F, player: int, /) -> bool:
        """Whether the judges have nothing more to give a player."""

    def is_awaited(self, field: F, player: int) -> bool:
        return not field.entrants[player].status and not self.is_complete(field, player)

    def unresolved(self, field: F, /) -> list[int]:
        return [seat for seat in self.seats if self.is_awaited(field, seat)]

    def remaining(self, field: F) -> list[int]:
        return [seat for seat in self.seats if not field.entrants[seat].status]

    @event(law=FieldLaw.STATUS, weight=0.1)
    def withdraw(self, field: F, player: Seat, reason: Remark | None = None) -> None:
        """A player leaves: `dns` before performing, and `dnf` afterwards."""
        self.status(field, player, "dnf" if self.has_begun(field, player) else "dns", reason)

    def check_unfinished(self, field: F, player: int, code: str) -> None:
        if code == "dnf" and self.has_begun(field, player) and self.is_complete(field, player):
            raise FieldLaw.STATUS.broken(f"{who(player)} has finished")

    def withdraw_limits(self, field: F) -> Limits:
        return {"player": self.remaining(field)}

    def after_action(self, field: F, /) -> None:
        if self._should_close(field):
            field.stage = "confirmed"

    def _should_close(self, field: F) -> bool:
        # Sheets mostly come in start order, so looking from the back finds someone awaited at once.
        if field.stage != "open" or any(self.is_awaited(field, seat) for seat in reversed(self.seats)):
            return False
        return allowed(self.check_confirmable, field)

    def verify(self, field: F, /) -> None:
        super().verify(field)
        if self._should_close(field):
            raise Impossible("every sheet is in, yet the event is open", "/stage")

    def sample_player(self, field: F) -> Json | None:
        """The next in start order who is awaited, as a parameter."""
        return next(({"player": seat} for seat in self.seats if self.is_awaited(field, seat)), None)


def still_tied(standings: Sequence[Standing]) -> list[list[int]]:
    """The players of each tie that lacks the facts to break it."""
    return [sorted(line.player for line in tied) for tied in unbroken_ties(standings)]


def flag_qualifiers(standings: Sequence[Standing], quota: int) -> None:
    """Mark the best so many, and all who tie with the last of them."""
    for line in best(standings, quota):
        line.qualified = "Q"
