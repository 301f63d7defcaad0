"""The score sheet of a game of downs, and the laws that its codes share."""

from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import Data, Label, Laws, Pair, Seat, between
from ruleatlas.sports.team.sheet import Sheet

Spot = Annotated[int, between(0, 100)]
"""Whole yards from the own goal line of the side that has the ball."""
Down = Annotated[int, between(1, 4)]
Yards = Literal[0, 5, 10, 15]

TOUCHDOWNS = ("touchdown", "defensive_touchdown")
TRIES = ("extra_point", "two_point")
TRY_SCORES = (*TRIES, "try_return", "try_safety")


class GridironLaw(Laws):
    DOWNS = "The offence has four downs to reach the line to gain."
    TRY = "A touchdown is followed by a try."
    FOULS = (
        "An accepted foul moves the ball from the spot of enforcement, but never more than half the distance to"
        " the goal line. The down is repeated, or counts, or gives way to a first down. A foul does not move the"
        " line to gain, and may be carried over to the next kickoff or series."
    )
    DISQUALIFICATION = "A flagrant foul, or a second unsportsmanlike one, puts the player out of the game."
    RESULT = (
        "The side with more points wins. A level game goes to overtime, or is drawn under `tie_break=none`."
    )


class Ball(Data):
    """What is to be played next."""

    due: Literal["kickoff", "down", "try"] = "down"
    side: Seat | None = None
    """The side that kicks or snaps, if it is known."""
    spot: Spot = 1
    down: Down = 1
    line: Spot = 11
    try_spots: dict[Label, Spot] = {}
    """Where each try that is open would be snapped."""
    series: Annotated[int, between(0, 2)] = 0
    """How many of the sides have had their possession in overtime."""

    @property
    def offence(self) -> int | None:
        """The side that has the ball, or is about to receive it."""
        return other(self.side) if self.due == "kickoff" else self.side


class Carried(Data):
    side: Seat
    yards: Yards


class GridironSheet(Sheet, kw_only=True):
    ball: Ball = field(default_factory=Ball)
    tracked: bool = False
    """Whether the sheet gives plays. Until it does, downs and spots are unknown."""
    before_score: Ball | None = None
    score_implied: bool = False
    """Whether the latest score followed from a play, and has not been listed too."""
    round_implied: bool = False
    """Whether a round of overtime has just ended by itself."""
    untimed_down: bool = False
    carried: list[Carried] = []
    unsportsmanlike: Pair[list[Label]] = field(default_factory=lambda: [[], []])
    sitting_out: Pair[list[Label]] = field(default_factory=lambda: [[], []])


def other(side: int | None) -> int | None:
    return None if side is None else 1 - side
