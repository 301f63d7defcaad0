"""Where the codes of basketball differ."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.schedule import MINUTE
from ruleatlas.sports.team.timeouts import Allowance


class Charge(NamedTuple):
    """What one kind of foul by a player costs."""

    throws: int | None = None
    """None for a foul whose free throws depend on the side's count."""
    team_fouls: int = 1
    personal: bool = True
    """Whether it counts towards fouling out."""
    possession: bool = False
    on_a_shot: bool = False
    """Whether it can be committed on a shooter."""


FIBA_FOULS = {
    "personal": Charge(on_a_shot=True),
    "offensive": Charge(throws=0, possession=True),
    "double": Charge(throws=0),
    "technical": Charge(throws=1),
    "bench_technical": Charge(throws=1, team_fouls=0, personal=False),
    "unsportsmanlike": Charge(throws=2, possession=True, on_a_shot=True),
    "disqualifying": Charge(throws=2, possession=True, on_a_shot=True),
}
NBA_FOULS = FIBA_FOULS | {
    "offensive": Charge(throws=0, team_fouls=0, possession=True),
    "double": Charge(throws=0, team_fouls=0),
    "technical": Charge(throws=1, team_fouls=0, personal=False),
    "team_technical": Charge(throws=1, team_fouls=0, personal=False),
    "away_from_play": Charge(throws=1, possession=True),
    "transition_take": Charge(throws=1, possession=True),
    "clear_path": Charge(throws=2, possession=True),
}
NCAA_FOULS = FIBA_FOULS | {
    "technical": Charge(throws=2),
    "bench_technical": Charge(throws=2, team_fouls=0, personal=False),
}
THREE_A_SIDE_FOULS = FIBA_FOULS | {
    "bench_technical": Charge(throws=1, personal=False),
    "unsportsmanlike": Charge(throws=2, team_fouls=2, on_a_shot=True),
    "disqualifying": Charge(throws=2, team_fouls=2, possession=True, on_a_shot=True),
}


class Code(NamedTuple):
    squad: Squad
    periods: int
    minutes: int
    fouls: Mapping[str, Charge]
    foul_limit: int | None
    bonus_from: int
    """The team foul from which every defensive foul gives free throws."""
    ejections: Sequence[Sequence[str]]
    """Two fouls of the kinds in any one of these put a player out."""
    shot_clock: str
    forfeit_points: int | None = None
    baskets: Mapping[str, int] = {"two_pointer": 2, "three_pointer": 3}


FIVE_A_SIDE = Squad(players=5, listed=12, fewest=2, to_start=5)
TOGETHER = [("technical", "unsportsmanlike")]
APART = [("technical",), ("unsportsmanlike",)]

CODES = {
    "fiba": Code(
        FIVE_A_SIDE,
        periods=4,
        minutes=10,
        fouls=FIBA_FOULS,
        foul_limit=5,
        bonus_from=5,
        ejections=TOGETHER,
        shot_clock="24 seconds, or 14 after an offensive rebound",
        forfeit_points=20,
    ),
    "nba": Code(
        FIVE_A_SIDE._replace(listed=15),
        periods=4,
        minutes=12,
        fouls=NBA_FOULS,
        foul_limit=6,
        bonus_from=5,
        ejections=APART,
        shot_clock="24 seconds, or 14 after an offensive rebound",
    ),
    "ncaa_men": Code(
        FIVE_A_SIDE._replace(listed=30),
        periods=2,
        minutes=20,
        fouls=NCAA_FOULS,
        foul_limit=5,
        bonus_from=7,
        ejections=[("technical",)],
        shot_clock="30 seconds, or 20 after an offensive rebound",
        forfeit_points=2,
    ),
    "fiba_3x3": Code(
        Squad(players=3, listed=4, fewest=1, to_start=3),
        periods=1,
        minutes=10,
        fouls=THREE_A_SIDE_FOULS,
        foul_limit=None,
        bonus_from=7,
        ejections=[("unsportsmanlike",)],
        shot_clock="12 seconds",
        baskets={"one_pointer": 1, "two_pointer": 2},
    ),
}


def timeout_allowances(code: str, period: int, period_ms: int) -> list[Allowance]:
    """Those of regulation time, and that of this period if it is an overtime."""
    if code == "fiba_3x3":
        return [Allowance(1)]
    if period > 4:
        return [Allowance(2 if code == "nba" else 1, period, period)]
    if code == "nba":
        return [Allowance(7, 1, 4), Allowance(4, 4, 4)]
    return [Allowance(2, 1, 2), Allowance(3, 3, 4), Allowance(2, 4, 4, from_ms=period_ms - 2 * MINUTE)]
