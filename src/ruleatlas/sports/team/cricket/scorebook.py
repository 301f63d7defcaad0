"""What a cricket scorer keeps: each innings with its card, and the state of play in the middle."""

from typing import Annotated, Literal, get_args

from msgspec import field

from ruleatlas.core import Count, Data, Impossible, Label, Pair, Seat, between, length, quoted
from ruleatlas.sports.endings import Contest
from ruleatlas.sports.roster import Roster

Dismissal = Literal[
    "bowled",
    "caught",
    "lbw",
    "stumped",
    "hit_wicket",
    "run_out",
    "obstructing_the_field",
    "hit_the_ball_twice",
]
"""The ways to be out off a delivery."""
Departure = Literal["run_out", "timed_out", "retired_out", "retired_hurt", "retired_not_out", "absent_hurt"]
"""The ways to leave, or never arrive, between deliveries."""
Status = Literal[Dismissal, Departure, "not_out", "unknown"]
Closure = Literal["all_out", "overs", "target", "par", "declared", "forfeited", "curtailed"]
"""`par` is a chase that was already past its target when that was revised."""

DISMISSALS: tuple[Dismissal, ...] = get_args(Dismissal)
BOWLERS_WICKETS = ("bowled", "caught", "lbw", "stumped", "hit_wicket")
OFF_A_NO_BALL = ("run_out", "obstructing_the_field", "hit_the_ball_twice")
OFF_A_WIDE = ("stumped", "hit_wicket", "run_out", "obstructing_the_field")
AT_EITHER_END = ("run_out", "obstructing_the_field")
RETIREMENTS = ("retired_hurt", "retired_not_out")
MAY_BAT = ("not_out", "unknown", *RETIREMENTS)

Wickets = Annotated[int, between(0, 10)]
Penalty = Annotated[int, between(1, 100)]


class Batting(Data, omit_defaults=True):
    """The batters' figures as columns, which are cheaper to copy than rows. A row is a place in the order."""

    members: list[Label] = []
    runs: list[Count] = []
    balls: list[Count] = []
    fours: list[Count] = []
    sixes: list[Count] = []
    status: list[Status] = []
    bowlers: list[Label | None] = []
    """Who is credited with each wicket."""

    def row(self, member: str) -> int:
        """A batter's row, which is added if need be."""
        if member not in self.members:
            self.members.append(member)
            self.status.append("not_out")
            self.bowlers.append(None)
            for column in (self.runs, self.balls, self.fours, self.sixes):
                column.append(0)
        return self.members.index(member)

    def status_of(self, member: str | None) -> Status | None:
        return self.status[self.members.index(member)] if member in self.members else None

    def mark(self, member: str, status: Status) -> None:
        self.status[self.row(member)] = status

    def is_whole(self) -> bool:
        """Whether each batter has one row, and each row every figure."""
        rows = len(set(self.members))
        figures = len(self.runs) == len(self.balls) == len(self.fours) == len(self.sixes) == rows
        return figures and len(self.members) == len(self.status) == len(self.bowlers) == rows


class Bowling(Data, omit_defaults=True):
    """The bowlers' figures as columns, in the order in which they came on."""

    members: list[Label] = []
    overs: list[Count] = []
    """The overs that each has had any part of."""
    balls: list[Count] = []
    maidens: list[Count] = []
    runs: list[Count] = []
    wickets: list[Wickets] = []

    def row(self, member: str) -> int:
        """A bowler's row, which is added if need be."""
        if member not in self.members:
            self.members.append(member)
            for column in (self.overs, self.balls, self.maidens, self.runs, self.wickets):
                column.append(0)
        return self.members.index(member)

    def is_whole(self) -> bool:
        """Whether each bowler has one row, and each row every figure."""
        rows = len(set(self.members))
        overs = len(self.members) == len(self.overs) == len(self.balls) == len(self.maidens) == rows
        return overs and len(self.runs) == len(self.wickets) == rows


class Innings(Data, omit_defaults=True):
    side: Seat
    begun: bool = False
    closed: Closure | None = None
    runs: Count = 0
    wickets: Wickets = 0
    balls: Count = 0
    """As the umpire counted them."""
    boundaries: Count = 0
    wides: Count = 0
    no_balls: Count = 0
    byes: Count = 0
    leg_byes: Count = 0
    penalty: Count = 0
    ball_limit: Count | None = None
    bowler_limit: Count | None = None
    target: Count | None = None
    revised: bool = False
    """Whether the officials set the target."""
    batting: Batting = field(default_factory=Batting)
    bowling: Bowling = field(default_factory=Bowling)

    @property
    def extras(self) -> int:
        return self.wides + self.no_balls + self.byes + self.leg_byes + self.penalty

    def add_penalty(self, runs: int) -> None:
        self.penalty += runs
        self.runs += runs

    def verify(self) -> None:
        """The figures may come to less than the total, since a sheet need not name everyone."""
        batting, bowling = self.batting, self.bowling
        if not (batting.is_whole() and bowling.is_whole()):
            raise Impossible("a card names a player twice, or lacks a figure", "/innings")
        if sum(batting.runs) + self.extras > self.runs or sum(bowling.wickets) > self.wickets:
            raise Impossible("a card has more runs or wickets than its innings", "/innings")


class Middle(Data, omit_defaults=True):
    """The innings in progress. A name that the sheet has not given is None."""

    striker: Label | None = None
    non_striker: Label | None = None
    bowler: Label | None = None
    in_over: bool = False
    """Whether an over has begun and is not complete."""
    recent: Annotated[list[list[Label]], length(0, 3)] = []
    """The bowlers of the latest overs, the latest last."""
    conceded: Count = 0
    """What the latest over has cost its bowlers."""
    free_hit: bool = False
    retired: Count = 0
    """Batters who have retired and may yet return."""
    absent: Wickets = 0

    def change_ends(self) -> None:
        self.striker, self.non_striker = self.non_striker, self.striker

    def vacate(self, member: str | None) -> None:
        if member == self.striker:
            self.striker = None
        elif member == self.non_striker:
            self.non_striker = None

    def verify(self, innings: Innings) -> None:
        for member in filter(None, (self.striker, self.non_striker)):
            if innings.batting.status_of(member) != "not_out" or self.striker == self.non_striker:
                raise Impossible(f"{quoted(member)} cannot be in", "/middle")
        if self.bowler is not None and self.bowler not in innings.bowling.members:
            raise Impossible("the bowler is not on the card", "/middle")
        bowled = self.in_over or self.bowler or (innings.balls and not innings.closed)
        if bowled and not self.recent:
            raise Impossible("the latest over is missing", "/middle")


class Scorebook(Contest, kw_only=True):
    innings: Annotated[list[Innings], length(1, 200)]
    """Super overs included. While the match goes on, the last is in progress or about to begin."""
    middle: Middle = field(default_factory=Middle)
    rosters: Pair[Roster] = field(default_factory=lambda: [Roster(), Roster()])
    players: Pair[Annotated[int, between(2, 11)]] = field(default_factory=lambda: [11, 11])
    tossed: bool = False
    penalty_owed: Count = 0
    """Penalty runs of the side that has yet to bat."""
    time_called: bool = False
