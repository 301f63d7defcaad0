"""Team time-outs. Those that a side does not use lapse."""

from collections.abc import Sequence
from typing import NamedTuple

from ruleatlas.core import Json, Limits, Seat, event, who
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame, S
from ruleatlas.sports.team.sheet import LAST_PERIOD, Timeout


class Allowance(NamedTuple):
    """So many time-outs for each side in a span of periods, or in the closing part of one."""

    most: int
    first: int = 1
    last: int = LAST_PERIOD
    from_ms: int = 0

    def covers(self, period: int, clock_ms: int) -> bool:
        return self.first <= period <= self.last and clock_ms >= self.from_ms


def each_half(most: int, periods: int = 2) -> list[Allowance]:
    """An allowance for each half of so many periods, and none in overtime."""
    return [Allowance(most, 1, periods // 2), Allowance(most, periods // 2 + 1, periods)]


class Timeouts(PeriodGame[S]):
    def allowances(self, sheet: S) -> Sequence[Allowance] | None:
        """A time-out must fall under one of these, and keep within each that it falls under. None: unchecked."""
        raise NotImplementedError

    def timeouts_left(self, sheet: S, side: int) -> int:
        taken = [each for each in sheet.timeouts if each.side == side]
        left = [
            allowance.most - sum(allowance.covers(each.period, each.clock_ms) for each in taken)
            for allowance in self.allowances(sheet) or ()
            if allowance.covers(sheet.period, sheet.clock_ms)
        ]
        return max(min(left, default=0), 0)

    def has_timeout(self, sheet: S, side: int) -> bool:
        return self.allowances(sheet) is None or self.timeouts_left(sheet, side) > 0

    @event(when=PeriodGame.in_play, law=TeamLaw.TIMEOUTS, weight=0.2)
    def timeout(self, sheet: S, side: Seat) -> None:
        """The side takes a time-out."""
        if not self.has_timeout(sheet, side):
            raise TeamLaw.TIMEOUTS.broken(f"{who(side)} has no time-out to take at this stage")
        sheet.timeouts.append(Timeout(side, sheet.period, sheet.clock_ms))

    def timeout_limits(self, sheet: S) -> Limits:
        return {"side": [side for side in self.seats if self.has_timeout(sheet, side)]}

    def summary(self, sheet: S, /) -> Json:
        left = [self.timeouts_left(sheet, side) for side in self.seats]
        return super().summary(sheet) | {"timeouts_left": None if self.allowances(sheet) is None else left}
