"""The score sheet of a timed team sport."""

from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import Count, Data, Label, Pair, Seat, between
from ruleatlas.sports.endings import Contest
from ruleatlas.sports.roster import Roster
from ruleatlas.sports.team.schedule import MINUTE

LAST_PERIOD = 200

PeriodNumber = Annotated[int, between(1, LAST_PERIOD)]
Reading = Annotated[int, between(0, 240 * MINUTE)]
Duration = Annotated[int, between(1, 240 * MINUTE)]
Outcome = Literal["scored", "missed", "retake"]


class Scored(Data, omit_defaults=True):
    side: Seat
    kind: Label
    period: PeriodNumber
    clock_ms: Reading | None = None
    member: Label | None = None
    own_goal: bool = False
    assists: list[Label] = []
    tags: list[Label] = []
    """What else the sport notes of a score, such as `power_play`."""


class Owed(Data):
    side: Seat
    kind: Label
    awarded: bool = True
    """False for one that only follows from another event: it lapses as a miss if the sheet passes over it."""


class Booking(Data, omit_defaults=True):
    side: Seat
    kind: Label
    period: PeriodNumber
    clock_ms: Reading | None = None
    member: Label | None = None
    official: Label | None = None
    on_bench: bool = False
    duration_ms: Duration | None = None
    served_by: Label | None = None
    offence: Label | None = None
    in_shootout: bool = False


class Suspension(Data):
    side: Seat
    card: Count
    """The index of the booking that it follows from."""
    left_ms: Duration
    member: Label | None = None
    served_by: Label | None = None
    short: bool = True
    """Whether it costs the side a place."""
    ends_on_goal: bool = False
    timing: Literal["timed", "untimed", "estimated"] = "timed"
    """One that began without a reading is `untimed`. From the next reading on, `left_ms` is the most it can be."""


class Timeout(Data):
    side: Seat
    period: PeriodNumber
    clock_ms: Reading


class Attempt(Data):
    side: Seat
    scored: bool
    member: Label | None = None
    turn_of: Label | None = None
    """Whoever has since replaced the taker, and so counts as having had this turn."""


class Shootout(Data):
    first: Seat | None = None
    attempts: list[Attempt] = []
    round_from: Pair[Count] = field(default_factory=lambda: [0, 0])
    """How many attempts each side had taken when its current round of takers began."""
    dropped: Pair[list[Label]] = field(default_factory=lambda: [[], []])
    """Those left out to make the numbers equal."""

    @property
    def tally(self) -> list[int]:
        return [sum(each.scored for each in self.attempts if each.side == side) for side in (0, 1)]

    def takers(self, side: int) -> list[str | None]:
        return [each.turn_of or each.member for each in self.attempts if each.side == side]


class Review(Data):
    """What the latest score changed, kept so that it can be annulled."""

    clock_ms: Reading
    released: list[Suspension] = []


class Sheet(Contest, kw_only=True):
    phase: Literal["play", "shootout", "over"] = "play"
    period: PeriodNumber = 1
    """The period in progress or about to start; after play, the last one."""
    under_way: bool = False
    clock_ms: Reading = 0
    timed: bool = False
    """Whether the latest event came with a reading."""
    scores: list[Scored] = []
    review: Review | None = None
    rosters: Pair[Roster] = field(default_factory=lambda: [Roster(), Roster()])
    opener: Seat | None = None
    """The side that starts this period."""
    restart: Seat | None = None
    """The side that is due to put the ball into play."""
    owed: list[Owed] = []
    cards: list[Booking] = []
    suspensions: list[Suspension] = []
    timeouts: list[Timeout] = []
    shootout: Shootout | None = None

    @property
    def reading(self) -> int | None:
        """The time of the current event, if it gave one."""
        return self.clock_ms if self.timed else None

    @property
    def in_interval(self) -> bool:
        return self.period > 1 and not self.under_way

    def count(self, side: int, *kinds: str) -> int:
        """How many scores of these kinds a side has."""
        return sum(scored.side == side and scored.kind in kinds for scored in self.scores)
