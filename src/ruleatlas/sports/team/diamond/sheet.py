"""The score sheet of a game of baseball or softball."""

from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import Count, Data, Label, Pair, Seat, between, length
from ruleatlas.sports.endings import Contest

SLOTS = 9
HOME = 4
OUT = -1

Slot = Annotated[int, between(0, SLOTS - 1)]
Outs = Annotated[int, between(0, 3)]
InningNumber = Annotated[int, between(1, 200)]
Destination = Literal[1, 2, 3, "home", "out"]
PlayResult = Literal[
    "hit",
    "home_run",
    "walk",
    "hit_by_pitch",
    "interference",
    "strikeout",
    "out",
    "error",
    "fielders_choice",
    "runner_play",
]
Position = Literal[
    "pitcher",
    "catcher",
    "first_base",
    "second_base",
    "third_base",
    "shortstop",
    "left_field",
    "centre_field",
    "right_field",
    "designated",
    "pinch_hitter",
    "pinch_runner",
]
BATTING_ONLY = ("designated", "pinch_hitter", "pinch_runner")


class Runner(Data, omit_defaults=True):
    """Known by a place in the batting order, so that a substitute takes over the base with it."""

    slot: Slot
    stand_in: Label | None = None


Bases = Annotated[list[Runner | None], length(3)]


class Team(Data, omit_defaults=True):
    order: Annotated[list[Label], length(0, SLOTS)] = []
    """Empty if the sheet has not named it."""
    up: Slot = 0
    up_known: bool = True
    """False after a half that was given only as its runs."""
    hits: Count = 0
    starters: list[Label] = []
    """In batting order, and then the one who only fields."""
    bench: list[Label] | None = None
    designated: Slot | None = None
    """The slot of the designated batter, while the side has one."""
    tenth: Label | None = None
    """The player for whom that slot bats."""
    pitcher: Label | None = None
    catcher: Label | None = None
    batters_owed: Outs = 0
    """How many more the pitcher must face."""
    visits: Count = 0
    """Those of the defence that still count against it."""
    exits: dict[Label, Count] = {}
    """How often each player has left the game."""
    ejected: list[Label] = []
    barred: list[Label] = []
    """Those who may pitch no more."""
    bleeding: dict[Label, Label] = {}
    """Who stands in for each player who is off for treatment."""

    @property
    def playing(self) -> list[str]:
        return [*self.order, self.tenth] if self.tenth else self.order

    def name_of(self, runner: Runner) -> str | None:
        return runner.stand_in or (self.order[runner.slot] if self.order and self.up_known else None)


class Advance(Data):
    start: Outs
    """The base held before the play; 0 for the batter."""
    end: Annotated[int, between(OUT, HOME)]
    forced: bool
    runner: Runner


class Play(Data):
    """The latest play and what it began from, kept while it can be appealed."""

    result: PlayResult
    half: Count
    outs: Annotated[int, between(0, 2)]
    bases: Bases
    up: Slot
    advances: Annotated[list[Advance], length(0, 4)]
    runs: Annotated[int, between(0, 4)] = 0
    by_count: bool = False
    """Whether it followed by itself from ball four or strike three."""


class Ballgame(Contest, kw_only=True):
    first: Seat = 0
    """The side that bats in the top of each inning."""
    halves: Annotated[list[Count], length(1, 400)] = field(default_factory=lambda: [0])
    """The runs of each half-inning. While the game goes on, the last is in progress or about to begin."""
    under_way: bool = False
    over: bool = False
    outs: Outs = 0
    balls: Outs = 0
    strikes: Annotated[int, between(0, 2)] = 0
    bases: Bases = field(default_factory=lambda: [None, None, None])
    batting_visits: Count = 0
    teams: Pair[Team] = field(default_factory=lambda: [Team(), Team()])
    last: Play | None = None

    @property
    def inning(self) -> int:
        return (len(self.halves) + 1) // 2

    @property
    def bottom(self) -> bool:
        return len(self.halves) % 2 == 0

    @property
    def batting(self) -> int:
        return 1 - self.first if self.bottom else self.first

    @property
    def offence(self) -> Team:
        return self.teams[self.batting]

    @property
    def defence(self) -> Team:
        return self.teams[1 - self.batting]

    @property
    def lead(self) -> int:
        """How far the side that bats last is ahead."""
        return sum(self.halves[1::2]) - sum(self.halves[::2])

    def line(self, side: int) -> list[int]:
        return self.halves[side != self.first :: 2]
