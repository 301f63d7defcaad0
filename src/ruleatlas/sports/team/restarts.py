"""Who starts a period, and who restarts after a score."""

from collections.abc import Sequence
from typing import Literal

from ruleatlas.core import Json, Label, Limits, Seat, event, who
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame, S
from ruleatlas.sports.team.sheet import Review, Scored


class Restarts(PeriodGame[S]):
    """The sides start the periods of a stage in turn, and the side that concedes restarts."""

    starts_alternate = True
    """False where every period opens with a contest for the ball."""
    conceders_restart = True
    """False where a contest for the ball follows a score."""

    def restarts_after(self, sheet: S, scored: Scored) -> int | None:
        """The side that puts the ball into play after a score, if it is not contested."""
        return 1 - scored.side if self.conceders_restart else None

    def next_opener(self, sheet: S) -> int | None:
        """The side that starts the period which has just come up."""
        if sheet.opener is None or self.current(sheet).opens or not self.starts_alternate:
            return None
        return 1 - sheet.opener

    def toss_due(self, sheet: S) -> None:
        """A stage of the match is about to start."""
        self.live(sheet)
        if sheet.shootout:
            due = not sheet.shootout.attempts
        else:
            due = self.starts_alternate and self.current(sheet).opens and not sheet.under_way
        if not due:
            raise TeamLaw.RESTARTS.broken("no toss is due now")

    @event(when=toss_due, law=TeamLaw.RESTARTS)
    def toss(self, sheet: S, side: Seat, choice: Literal["start", "ends"] = "start") -> None:
        """The side wins the toss. It starts, unless it chooses ends and so leaves the start to the other."""
        starter = side if choice == "start" else 1 - side
        if sheet.shootout:
            sheet.shootout.first = starter
        else:
            sheet.opener = sheet.restart = starter

    @event(when=PeriodGame.in_play, law=TeamLaw.RESTARTS, weight=0.2)
    def restart(self, sheet: S, side: Seat) -> None:
        """The side starts a period, or restarts after a score."""
        if sheet.restart not in (None, side):
            raise TeamLaw.RESTARTS.broken(f"it is for {who(1 - side)} to restart")
        if not sheet.under_way:
            sheet.opener = side
        sheet.restart = None
        sheet.under_way = True

    def restart_limits(self, sheet: S) -> Limits:
        return {} if sheet.restart is None else {"side": [sheet.restart]}

    def open_period(self, sheet: S) -> None:
        super().open_period(sheet)
        sheet.opener = sheet.restart = self.next_opener(sheet)

    def add_score(self, sheet: S, scored: Scored) -> None:
        super().add_score(sheet, scored)
        sheet.restart = self.restarts_after(sheet, scored)

    def undo_score(self, sheet: S, scored: Scored, review: Review) -> None:
        super().undo_score(sheet, scored, review)
        sheet.restart = None

    def summary(self, sheet: S, /) -> Json:
        playing = sheet.phase == "play" and not sheet.ending
        return super().summary(sheet) | {"restart": sheet.restart if playing else None}


class Turnovers(Restarts[S]):
    turnover_kinds: Sequence[str] = ("shot_clock", "violation")

    @event(when=PeriodGame.in_play, law=TeamLaw.RESTARTS, weight=0.2)
    def turnover(self, sheet: S, side: Seat, kind: Label | None = None) -> None:
        """The side loses the ball."""
        self.hand_over(sheet, 1 - side)

    def turnover_values(self) -> Limits:
        return {"kind": self.turnover_kinds}

    def hand_over(self, sheet: S, side: int) -> None:
        """The side gains the ball."""
        sheet.restart = side
        sheet.under_way = True
