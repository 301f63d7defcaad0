"""What a cricket scorer keeps: each innings with its card, and the state of play in the middle."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

from msgspec import DecodeError, field, json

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


class Batter(Data, array_like=True, gc=False):
    runs: Count = 0
    balls: Count = 0
    fours: Count = 0
    sixes: Count = 0
    status: Status = "not_out"
    bowler: Label | None = None
    """Who is credited with the wicket."""


class Bowler(Data, array_like=True, gc=False):
    overs: Count = 0
    """The overs that the bowler has had any part of."""
    balls: Count = 0
    maidens: Count = 0
    runs: Count = 0
    wickets: Wickets = 0


class Card(Data):
    batters: dict[Label, Batter]
    bowlers: dict[Label, Bowler]


@lru_cache(maxsize=256)
def read_card(text: str) -> Card:
    try:
        return json.decode(text, type=Card)
    except (DecodeError, UnicodeError):
        raise Impossible("the card of a closed innings cannot be read", "/innings") from None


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
    batters: dict[Label, Batter] = {}
    bowlers: dict[Label, Bowler] = {}
    filed: Annotated[str, length(1, 100_000)] | None = None
    """The batters and bowlers of a closed innings, as JSON text. A string is never copied, so a ball costs no
    more on the last day than on the first.
    """

    @property
    def card(self) -> Card:
        return read_card(self.filed) if self.filed else Card(self.batters, self.bowlers)

    def close(self, closure: Closure) -> None:
        self.closed, self.begun, self.filed = closure, True, json.encode(self.card).decode()
        self.batters, self.bowlers = {}, {}

    @property
    def extras(self) -> int:
        return self.wides + self.no_balls + self.byes + self.leg_byes + self.penalty

    def add_penalty(self, runs: int) -> None:
        self.penalty += runs
        self.runs += runs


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
            line = innings.batters.get(member)
            if not line or line.status != "not_out" or self.striker == self.non_striker:
                raise Impossible(f"{quoted(member)} cannot be in", "/middle")
        if self.bowler is not None and self.bowler not in innings.bowlers:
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
