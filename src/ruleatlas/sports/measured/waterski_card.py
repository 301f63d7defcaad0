"""One waterskier's run up the ladder of speeds and lines."""

from typing import Annotated, NamedTuple

from ruleatlas.core import Data, between, length
from ruleatlas.core.figures import decimal_text

LINES_CM = (1825, 1600, 1425, 1300, 1200, 1125, 1075, 1025, 975, 950)
SPEED_STEP = 3
USUAL_BASE = 49
FULL_PASS = 600
BUOY_SCORES = tuple(hundredths for hundredths in range(0, FULL_PASS + 1, 25) if hundredths % 100 != 75)

Speed = Annotated[int, between(25, 58)]
Line = Annotated[int, between(950, 1825)]
Buoys = Annotated[int, between(0, FULL_PASS)]
Points = Annotated[int, between(0, 22 * FULL_PASS)]


class Rung(NamedTuple):
    speed_kmh: int
    line_cm: int


class Pass(Data, kw_only=True, omit_defaults=True):
    rung: Annotated[int, between(0, 21)]
    buoys_hundredths: Buoys = FULL_PASS
    completed: bool = True
    at_risk: bool = False
    """It counts only once a later pass is completed."""


class Run(Data, kw_only=True, omit_defaults=True):
    passes: Annotated[list[Pass], length(0, 22)] = []
    floor_hundredths: Points = 0
    cap_hundredths: Points | None = None
    reride_rung: Annotated[int, between(0, 21)] | None = None
    zeroed: bool = False

    @property
    def skied(self) -> int:
        """What the passes earn, before any ruling."""
        if not self.passes:
            return 0
        last = self.passes[-1]
        rungs = max((each.rung + 1 for each in self.passes if each.completed), default=0)
        return rungs * FULL_PASS + (0 if last.completed else last.buoys_hundredths)

    @property
    def score(self) -> int:
        completed = [each for each in self.passes if each.completed]
        if self.zeroed:
            return 0
        if completed and completed[-1].at_risk:
            return self.floor_hundredths
        score = max(self.skied, self.floor_hundredths)
        return score if self.cap_hundredths is None else min(score, self.cap_hundredths)


def buoys(hundredths: int) -> str:
    return decimal_text(hundredths, 2).rstrip("0").rstrip(".")


def is_a_score(hundredths: int) -> bool:
    return hundredths % FULL_PASS in BUOY_SCORES
