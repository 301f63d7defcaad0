"""Who has the ball: at the start of a half, after a series, and through overtime."""

from typing import Literal

from ruleatlas.core import Impossible, Json, Seat, event, who
from ruleatlas.sports.team.gridiron.sheet import TOUCHDOWNS, GridironLaw, GridironSheet, other
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import ahead
from ruleatlas.sports.team.sheet import LAST_PERIOD
from ruleatlas.sports.team.squads import Squads
from ruleatlas.sports.team.timeouts import Timeouts

TRY_SWING = 2
"""The most by which a try can change the score."""


class Possessions(Squads[GridironSheet], Timeouts[GridironSheet]):
    """A code gives its field, and says how a half, an overtime series and play after a score begin."""

    goal: int
    """The length of the field."""
    goalkeepers = False
    own_goals = False

    def open_half(self, sheet: GridironSheet, receiver: int | None) -> None:
        raise NotImplementedError

    def open_series(self, sheet: GridironSheet, side: int | None) -> None:
        """Give a side its turn in a round of overtime."""
        raise NotImplementedError

    def resume_after(self, sheet: GridironSheet, scorer: int | None) -> None:
        """Put the ball in play after a try or a field goal."""
        raise NotImplementedError

    def next_opener(self, sheet: GridironSheet) -> int | None:
        """The side that has the ball first in the half or round that has just come up."""
        raise NotImplementedError

    def line_to_gain(self, spot: int) -> int:
        raise NotImplementedError

    def initial(self) -> GridironSheet:
        sheet = GridironSheet()
        self.open_half(sheet, None)
        return sheet

    def in_rounds(self, sheet: GridironSheet) -> bool:
        """Whether this is an overtime without a clock, in which each round is a period."""
        return self.current(sheet).length_ms is None

    def opens_half(self, sheet: GridironSheet) -> bool:
        regulation = len(self.schedule.regulation)
        return sheet.period in (1, regulation // 2 + 1, regulation + 1) or self.in_rounds(sheet)

    # The ball

    def moved(self, spot: int, yards: int, forward: bool) -> int:
        """A spot after a penalty, which stops at half the distance to the goal line."""
        return spot + min(yards, (self.goal - spot) // 2) if forward else spot - min(yards, spot // 2)

    def with_carried(self, sheet: GridironSheet, side: int | None, spot: int) -> int:
        if side is not None:
            for foul in sheet.carried:
                spot = self.moved(spot, foul.yards, forward=foul.side != side)
            sheet.carried = []
        return spot

    def first_down(self, sheet: GridironSheet, side: int | None, spot: int) -> None:
        """A side starts a possession."""
        ball, spot = sheet.ball, self.with_carried(sheet, side, spot)
        ball.due, ball.side, ball.try_spots = "down", side, {}
        ball.spot, ball.down, ball.line = spot, 1, self.line_to_gain(spot)

    def hand_over(self, sheet: GridironSheet, spot: int) -> None:
        if not self.end_series(sheet):
            self.first_down(sheet, other(sheet.ball.side), spot)

    def finish_score(self, sheet: GridironSheet) -> None:
        """A try or a field goal is over."""
        if not self.end_series(sheet):
            self.resume_after(sheet, sheet.ball.side)

    def begin_play(self, sheet: GridironSheet) -> None:
        sheet.under_way, sheet.review = True, None
        sheet.score_implied = sheet.round_implied = sheet.untimed_down = False

    def toss_due(self, sheet: GridironSheet) -> None:
        """A half, or overtime, is about to start."""
        self.in_play(sheet)
        if sheet.under_way or not self.opens_half(sheet):
            raise TeamLaw.RESTARTS.broken("no choice of possession is due now")

    @event(when=toss_due, law=TeamLaw.RESTARTS, weight=5)
    def toss(
        self, sheet: GridironSheet, side: Seat, choice: Literal["receive", "defend"] = "receive"
    ) -> None:
        """The side has the choice for this half or round, and takes the ball or leaves it to the other."""
        self.start_with(sheet, side if choice == "receive" else 1 - side)

    def start_with(self, sheet: GridironSheet, side: int | None) -> None:
        sheet.opener = side
        if self.in_rounds(sheet):
            sheet.ball.series = 0
            self.open_series(sheet, side)
        else:
            self.open_half(sheet, side)

    # Overtime

    def end_series(self, sheet: GridironSheet) -> bool:
        """A possession ends. Tells whether overtime has settled what comes next."""
        if not self.in_overtime(sheet):
            return False
        ball = sheet.ball
        if ball.series == 0 and sheet.opener is None:
            sheet.opener = ball.offence
        ball.series = min(ball.series + 1, 2)
        if ball.series == 2 and self.win_if_ahead(sheet):
            return True
        if not self.in_rounds(sheet):
            return False

        if ball.series == 1:
            self.open_series(sheet, other(ball.side))
        else:
            self.open_period(sheet)
            sheet.round_implied = True
        return True

    def win_if_ahead(self, sheet: GridironSheet) -> bool:
        if ahead(self.totals(sheet)) is None:
            return False
        sheet.phase, sheet.ball.series = "over", 2
        return True

    # Periods

    def go_to_period(self, sheet: GridironSheet, period: int) -> None:
        if not (sheet.round_implied and period == sheet.period - 1):
            super().go_to_period(sheet, period)

    def period_may_end(self, sheet: GridironSheet) -> None:
        """No possession, try or untimed down is owed, as far as the sheet gives plays."""
        if not sheet.tracked or sheet.round_implied:
            return
        if self.in_rounds(sheet):
            raise TeamLaw.TIE_BREAK.broken("a round goes on until each side has had its possession")
        if sheet.untimed_down:
            raise TeamLaw.PERIODS.broken("the period is extended for an untimed down")
        last = sheet.period >= len(self.schedule.regulation)
        if self.try_is_due(sheet) and not (last and ahead(self.totals(sheet), TRY_SWING + 1) is not None):
            raise GridironLaw.TRY.broken(f"{who(sheet.scores[-1].side)} has a try to take first")

    def end_period(self, sheet: GridironSheet) -> None:
        """The period ends. A round of overtime ends by itself where the sheet shows both possessions."""
        if sheet.round_implied:
            sheet.round_implied = False
        else:
            super().end_period(sheet)

    def try_is_due(self, sheet: GridironSheet) -> bool:
        return sheet.ball.due == "try" and bool(sheet.scores) and sheet.scores[-1].kind in TOUCHDOWNS

    def close_period(self, sheet: GridironSheet) -> None:
        """A scoring summary leaves out the tries and the overtime series that fail."""
        sheet.round_implied = False
        self.period_may_end(sheet)
        sheet.untimed_down = False
        if self.in_rounds(sheet):
            sheet.ball.series = 1
            self.end_series(sheet)
            sheet.round_implied = False
            return
        if self.try_is_due(sheet):
            self.finish_score(sheet)
        if sheet.phase == "play":
            super().close_period(sheet)

    def open_period(self, sheet: GridironSheet) -> None:
        if sheet.period == LAST_PERIOD:
            raise TeamLaw.TIE_BREAK.broken(f"a game is followed for at most {LAST_PERIOD} periods")
        super().open_period(sheet)
        sheet.review = None
        if self.opens_half(sheet):
            self.start_with(sheet, self.next_opener(sheet))

    def summary(self, sheet: GridironSheet, /) -> Json:
        return super().summary(sheet) | {"play": None if self.is_over(sheet) else self.next_play(sheet)}

    def next_play(self, sheet: GridironSheet) -> Json:
        ball = sheet.ball
        known = sheet.tracked or ball.due == "try" or (self.opens_half(sheet) and not sheet.under_way)
        on_down = known and ball.due == "down"
        return {
            "due": ball.due if known else None,
            "side": ball.side if known else None,
            "spot": ball.spot if known and ball.due != "try" else None,
            "down": ball.down if on_down else None,
            "to_go": ball.line - ball.spot if on_down else None,
            "line_to_gain": ball.line if on_down else None,
            "goal_to_go": ball.line == self.goal if on_down else None,
            "try_spots": ball.try_spots,
        }

    def verify(self, sheet: GridironSheet, /) -> None:
        super().verify(sheet)
        for ball in filter(None, (sheet.ball, sheet.before_score)):
            if not all(0 < spot < self.goal for spot in (ball.spot, *ball.try_spots.values())):
                raise Impossible("the ball is not in the field of play", "/ball")
            if ball.due == "down" and not ball.spot < ball.line <= self.goal:
                raise Impossible("the line to gain is not between the ball and the goal line", "/ball")
            if (ball.due == "try") != bool(ball.try_spots) or (ball.series and not self.in_overtime(sheet)):
                raise Impossible("what is due does not fit the game", "/ball")
        if (sheet.review and not sheet.before_score) or (sheet.score_implied and not sheet.scores):
            raise Impossible("there is no such score", "/scores")
