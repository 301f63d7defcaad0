"""The base of every timed team sport: the clock, the periods, the score and the result."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from ruleatlas.core import (
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Result,
    Seat,
    draw,
    event,
    head_to_head,
    win,
)
from ruleatlas.core.figures import time_text
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.team.laws import SheetLaw, TeamLaw
from ruleatlas.sports.team.schedule import Period, Schedule
from ruleatlas.sports.team.sheet import LAST_PERIOD, PeriodNumber, Reading, Review, Scored, Sheet, Shootout

S = TypeVar("S", bound=Sheet)


def ahead(score: list[int], by: int = 1) -> int | None:
    """The side that leads by at least so much."""
    return score.index(max(score)) if abs(score[0] - score[1]) >= by else None


class PeriodGame(TwoSided[S]):
    """A sport gives `plan` and `score_kinds`. The other pieces extend `pass_time`, `add_score` and the like."""

    added_time = False
    """Whether a period may run past its nominal length."""
    own_goals = True

    def plan(self) -> Schedule:
        """The periods to be played under these options."""
        raise NotImplementedError

    def score_kinds(self) -> Mapping[str, int]:
        """What each kind of score is worth. The first is meant when a score names none."""
        return {"goal": 1}

    @cached_property
    def schedule(self) -> Schedule:
        return self.plan()

    @cached_property
    def points(self) -> Mapping[str, int]:
        return self.score_kinds()

    def current(self, sheet: S) -> Period:
        period = self.schedule.period(sheet.period)
        assert period
        return period

    def in_overtime(self, sheet: S) -> bool:
        return sheet.period > len(self.schedule.regulation)

    def in_last(self, sheet: S, time_ms: int) -> bool:
        """Whether the clock is known to have reached the period's last so many milliseconds."""
        length_ms = self.current(sheet).length_ms
        return length_ms is not None and sheet.clock_ms >= length_ms - time_ms

    # The clock

    def before_event(
        self, sheet: S, period: PeriodNumber | None = None, clock_ms: Reading | None = None
    ) -> None:
        if sheet.abandoned:
            return
        if period is not None:
            self.go_to_period(sheet, period)
        sheet.timed = clock_ms is not None and sheet.phase == "play"
        if clock_ms is not None and sheet.timed:
            self.read_clock(sheet, clock_ms)

    def go_to_period(self, sheet: S, period: int) -> None:
        if period < sheet.period:
            raise SheetLaw.CLOCK.broken(f"period {period} is over")
        while period > sheet.period and sheet.phase == "play":
            self.close_period(sheet)
        if sheet.phase == "over":
            raise TeamLaw.PERIODS.broken(
                f"the match ends with period {sheet.period}; there is no period {period}"
            )
        if sheet.phase == "shootout" and period > sheet.period + 1:
            raise TeamLaw.PERIODS.broken(
                f"the shoot-out follows period {sheet.period}; there is no period {period}"
            )

    def read_clock(self, sheet: S, clock_ms: int) -> None:
        if clock_ms < sheet.clock_ms:
            raise SheetLaw.CLOCK.broken(f"{time_text(clock_ms)} is earlier than {time_text(sheet.clock_ms)}")
        latest = self.latest_reading(sheet)
        if latest is not None and clock_ms > latest:
            raise TeamLaw.PERIODS.broken(f"period {sheet.period} ends at {time_text(latest)}")
        if clock_ms > sheet.clock_ms:
            self.pass_time(sheet, clock_ms - sheet.clock_ms)

    def latest_reading(self, sheet: S) -> int | None:
        return None if self.added_time else self.current(sheet).length_ms

    def pass_time(self, sheet: S, time_ms: int) -> None:
        sheet.clock_ms += time_ms
        sheet.under_way = True

    # Periods

    def in_play(self, sheet: S) -> None:
        """The periods of play are not over, and the match is not abandoned."""
        self.live(sheet)
        if sheet.phase != "play":
            raise TeamLaw.PERIODS.broken("play is over, and only the shoot-out remains")

    def period_may_end(self, sheet: S) -> None:
        """Nothing has to be played before the period ends."""
        if self.current(sheet).length_ms is None:
            raise TeamLaw.TIE_BREAK.broken("this period goes on until a side wins")

    @event(when=(in_play, period_may_end))
    def end_period(self, sheet: S) -> None:
        """The period ends. The last one decides the match or opens the tie-break."""
        length_ms = self.current(sheet).length_ms or 0
        if sheet.timed and sheet.clock_ms < length_ms:
            early = time_text(sheet.clock_ms)
            raise TeamLaw.PERIODS.broken(f"period {sheet.period} lasts {time_text(length_ms)}, not {early}")
        self.close_period(sheet)

    def close_period(self, sheet: S) -> None:
        period = self.current(sheet)
        if period.length_ms is None or sheet.period == LAST_PERIOD:
            raise TeamLaw.TIE_BREAK.broken("this period goes on until a side wins")
        self.pass_time(sheet, max(period.length_ms - sheet.clock_ms, 0))
        sheet.review = None

        if period.decides and self.leader(sheet, sheet.period) is not None:
            sheet.phase = "over"
        elif self.schedule.period(sheet.period + 1):
            self.open_period(sheet)
        elif self.schedule.shootout:
            self.open_shootout(sheet)
        else:
            sheet.phase = "over"

    def open_period(self, sheet: S) -> None:
        sheet.period += 1
        sheet.clock_ms = 0
        sheet.under_way = False

    def open_shootout(self, sheet: S) -> None:
        sheet.phase = "shootout"
        sheet.shootout = Shootout()

    # Scoring

    @event(when=in_play, law=TeamLaw.SCORING, weight=3)
    def score(
        self,
        sheet: S,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
    ) -> None:
        """The side scores. For an own goal, `side` is still the one that gains and `member` is the opponent."""
        self.add_score(sheet, self.scored(sheet, side, kind, member, own_goal))

    def score_values(self) -> Limits:
        return {"kind": list(self.points)} | ({} if self.own_goals else {"own_goal": []})

    def scored(
        self, sheet: S, side: int, kind: str | None, member: str | None = None, own_goal: bool | None = None
    ) -> Scored:
        """A score made now."""
        kind = kind or self.usual_kind(sheet, side)
        return Scored(side, kind, sheet.period, sheet.reading, member, bool(own_goal))

    def usual_kind(self, sheet: S, side: int) -> str:
        return next(iter(self.points))

    def add_score(self, sheet: S, scored: Scored) -> None:
        sheet.review = Review(sheet.clock_ms)
        sheet.scores.append(scored)
        sheet.under_way = True
        if self.won_outright(sheet):
            sheet.phase = "over"

    def won_outright(self, sheet: S) -> bool:
        """Whether the score ends the match before the period does."""
        lead = self.current(sheet).winning_lead
        return lead is not None and self.leader(sheet, sheet.period, lead) is not None

    def reviewable(self, sheet: S) -> None:
        """There is a score to review."""
        if sheet.review is None:
            raise SheetLaw.REVIEW.broken("no score is open to review")

    @event(when=(in_play, reviewable), weight=0.05)
    def annul(self, sheet: S) -> None:
        """A review cancels the latest score and its consequences."""
        assert sheet.review
        self.undo_score(sheet, sheet.scores.pop(), sheet.review)
        sheet.review = None

    def undo_score(self, sheet: S, scored: Scored, review: Review) -> None:
        """Take back what followed from an annulled score."""

    def totals(self, sheet: S, through: int = LAST_PERIOD) -> list[int]:
        """The score at the end of a period, or now."""
        totals = [0, 0]
        for scored in sheet.scores:
            if scored.period <= through:
                totals[scored.side] += self.points[scored.kind]
        return totals

    # The result

    def leader(self, sheet: S, through: int, by: int = 1) -> int | None:
        """The side that would win on the score at the end of a period."""
        return ahead(self.totals(sheet, through), by)

    def played_score(self, sheet: S, /) -> list[int]:
        return self.totals(sheet)

    def is_over(self, sheet: S, /) -> bool:
        return sheet.phase == "over" or (sheet.ending is not None and not sheet.abandoned)

    def played_result(self, sheet: S, /) -> Result | None:
        if sheet.phase != "over":
            return None
        winner = ahead(sheet.shootout.tally) if sheet.shootout else self.leader(sheet, sheet.period)
        placings = head_to_head(winner, self.played_score(sheet))
        law, stage = self.deciding_stage(sheet)
        if winner is None:
            return draw(law, stage, placings=placings)
        return win(winner, law, stage, placings=placings)

    def deciding_stage(self, sheet: S) -> tuple[Laws, str]:
        if sheet.shootout:
            return TeamLaw.SHOOTOUT, "shootout"
        return (TeamLaw.TIE_BREAK, "overtime") if self.in_overtime(sheet) else (TeamLaw.RESULT, "regulation")

    # The scoreboard

    def score_text(self, sheet: S) -> str:
        return "-".join(map(str, self.played_score(sheet)))

    def scoreline(self, sheet: S) -> str:
        """The score, with whatever a shoot-out or a first leg adds to it."""
        return self.score_text(sheet)

    def period_scores(self, sheet: S) -> list[list[int]]:
        periods = [[0, 0] for _ in range(sheet.period)]
        for scored in sheet.scores:
            periods[scored.period - 1][scored.side] += self.points[scored.kind]
        return periods

    def phase_name(self, sheet: S) -> str:
        if sheet.ending:
            return "abandoned" if sheet.abandoned else "over"
        if sheet.phase != "play":
            return sheet.phase
        if sheet.in_interval:
            return "interval"
        return "overtime" if self.in_overtime(sheet) else "regulation"

    def summary(self, sheet: S, /) -> Json:
        return super().summary(sheet) | {
            "scoreline": self.scoreline(sheet),
            "periods": self.period_scores(sheet),
            "phase": self.phase_name(sheet),
            "period": sheet.period,
            "clock": time_text(sheet.clock_ms) if sheet.timed else None,
        }

    # What cannot be

    def verify(self, sheet: S, /) -> None:
        super().verify(sheet)
        if self.schedule.period(sheet.period) is None:
            raise Impossible(f"the match has no period {sheet.period}", "/period")
        latest = self.latest_reading(sheet)
        if latest is not None and sheet.clock_ms > latest:
            raise Impossible("the clock is past the end of the period", "/clock_ms")
        for scored in sheet.scores:
            if scored.kind not in self.points or scored.period > sheet.period:
                raise Impossible("a score is of no known kind, or in a period still to come", "/scores")
        if sheet.review and not (sheet.scores and sheet.review.clock_ms <= sheet.clock_ms):
            raise Impossible("there is no such score to review", "/review")
        self.verify_stages(sheet)
        self.verify_phase(sheet)

    def verify_stages(self, sheet: S) -> None:
        finished = sheet.period if sheet.shootout else sheet.period - 1
        for number in range(len(self.schedule.regulation), finished + 1):
            period = self.schedule.period(number)
            if period and period.decides and self.leader(sheet, number) is not None:
                raise Impossible(f"the match was won in period {number}", "/period")

    def verify_phase(self, sheet: S) -> None:
        last = self.schedule.period(sheet.period + 1) is None
        if sheet.shootout:
            possible = last and self.schedule.shootout and sheet.phase != "play"
        elif sheet.phase == "over":
            won = self.current(sheet).decides and self.leader(sheet, sheet.period) is not None
            possible = won or (last and not self.schedule.shootout)
        else:
            possible = sheet.phase == "play" and not self.won_outright(sheet)
        if not possible:
            raise Impossible("the phase does not follow from the score and the period", "/phase")
