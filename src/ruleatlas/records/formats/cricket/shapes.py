"""The parts of a Cricsheet file that bear on the rules. Other keys are passed over."""

from datetime import date
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from ruleatlas.records.jsontext import load_json, misshapen, refuse_oversized
from ruleatlas.records.reader import Chunk


class Runs(Struct):
    batter: int
    total: int
    non_boundary: bool = False


class Wicket(Struct):
    kind: str
    player_out: str


class Replacement(Struct):
    member_in: str = field(name="in")
    out: str | None = None
    team: str | None = None
    reason: str = ""
    role: str = ""


class Replacements(Struct):
    match: list[Replacement] = []
    role: list[Replacement] = []


class Delivery(Struct):
    batter: str
    non_striker: str
    bowler: str
    runs: Runs
    extras: dict[Literal["wides", "noballs", "byes", "legbyes", "penalty"], int] | None = None
    wickets: list[Wicket] | None = None
    replacements: Replacements | None = None


class Over(Struct):
    over: int
    deliveries: list[Delivery]


class Target(Struct):
    overs: Annotated[float, Meta(ge=0, le=1000)] | None = None
    runs: int | None = None


class Miscount(Struct):
    balls: int


class Penalties(Struct):
    pre: int = 0
    post: int = 0


class Innings(Struct):
    team: str
    overs: list[Over] = []
    target: Target | None = None
    penalty_runs: Penalties = field(default_factory=Penalties)
    miscounted_overs: dict[int, Miscount] = {}
    absent_hurt: list[str] = []
    declared: bool = False
    forfeited: bool = False
    super_over: bool = False


class Toss(Struct):
    winner: str
    decision: str


class Outcome(Struct):
    winner: str | None = None
    by: dict[str, int] | None = None
    result: str | None = None
    method: str | None = None
    eliminator: str | None = None


class Event(Struct):
    name: str | None = None


class Info(Struct):
    teams: tuple[str, str]
    match_type: str
    balls_per_over: int = 6
    overs: int | None = None
    dates: list[date] = []
    team_type: str = "club"
    players: dict[str, list[str]] = {}
    toss: Toss | None = None
    outcome: Outcome = field(default_factory=Outcome)
    event: Event = field(default_factory=Event)
    venue: str | None = None


class MatchFile(Struct):
    info: Info
    innings: list[Innings] = []


def decode(chunk: Chunk) -> MatchFile:
    refuse_oversized(chunk)
    try:
        return msgspec.json.decode(chunk.text, type=MatchFile, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        load_json(chunk)  # If the text is no JSON at all, this tells the line.
        raise misshapen("a match as Cricsheet writes it", error) from None
