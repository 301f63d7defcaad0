"""Flag football, five a side."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Label, Laws, Seat, Variant, event, note, quoted
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.gridiron.downs import Downs
from ruleatlas.sports.team.gridiron.sheet import GridironLaw, GridironSheet, Spot, other
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.schedule import MINUTE, Period, Schedule, in_full
from ruleatlas.sports.team.timeouts import Allowance, each_half

START, MIDFIELD, NO_RUNNING_ZONE = 5, 25, 45
FIRST_ROUND = 3
"""The period with which overtime begins."""


class Law(Laws):
    LINEUP = "A side has 5 players on the field, from a list of up to 15."
    SUBSTITUTIONS = "Players change freely. One whom the officials send off for a down misses the next."
    PERIODS = (
        "There are two halves of {options.period_minutes} minutes, the clock stopping only in the last 2 of each."
        " A half can be extended for an untimed down."
    )
    SCORING = (
        "A touchdown is 6 points and a safety 2. A try is 1 from 5 yards or 2 from 10; on a try a defensive return"
        " is 2 and a safety 1. There are no kicks."
    )
    RESTARTS = (
        "Each side starts one half at its own 5. After a try or a touchback the opponents start at their 5, and"
        " after a safety the side that scored it does."
    )
    DOWNS = (
        "The field is 50 yards long. The offence has four downs to reach midfield and then four to score, and"
        " midfield gives a first down only once in a series. If it fails, the opponents start at their 5. After an"
        " interception they start where the return ends."
    )
    NO_RUNNING = "A snap within 5 yards of the opponents' goal line must lead to a forward pass."
    TRY = "A touchdown is followed by a try, unless it wins in overtime or the try cannot change the result."
    TIMEOUTS = "A side has 2 time-outs of 60 seconds in each half, and none in overtime."
    TIE_BREAK = (
        "Overtime has no clock. Each side has a series from midfield, with no line to gain, in which a defensive"
        " score wins at once. Then they take one 1-point try each, in the same order, until one leads."
    )


class Options(Variant):
    tie_break: Annotated[Literal["overtime", "none"], note("What follows a level game.")] = "overtime"
    period_minutes: Annotated[Literal[10, 11, 12, 13, 14, 15, 20], note("The length of a half.")] = 20


class FlagFootball(Downs):
    about = About(
        scope="A game down by down, or as a scoring summary: spots, fouls, tries and overtime.",
        basis="IFAF Flag Football Rules 2023",
        limitations=(
            "Spots are whole yards, and the 25 counts as having passed midfield: give 24 for a ball that is short.",
            "Whether a foul occurred, where it is enforced from and what it does to the down are the officials'"
            " decisions. The pass clock and the running of the game clock are not checked.",
        ),
    )
    laws = (GridironLaw, Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=5, listed=15)
    goal = 50
    distances = (5, 10)
    results = ("gain", "incomplete", "turnover", "regained", "touchback")

    def plan(self) -> Schedule:
        rounds = [Period(None)] if self.options.tie_break == "overtime" else []
        return Schedule(in_full(2, self.options.period_minutes * MINUTE), repeated=rounds)

    def score_kinds(self) -> Mapping[str, int]:
        return {
            "touchdown": 6,
            "defensive_touchdown": 6,
            "safety": 2,
            "extra_point": 1,
            "two_point": 2,
            "try_return": 2,
            "try_safety": 1,
        }

    def allowances(self, sheet: GridironSheet) -> Sequence[Allowance]:
        return each_half(2)

    # Possession

    def toss_due(self, sheet: GridironSheet) -> None:
        """The game, or overtime, is about to start."""
        super().toss_due(sheet)
        if sheet.period not in (1, FIRST_ROUND) and sheet.opener is not None:
            raise Law.RESTARTS.broken("who starts now follows from the last toss")

    def next_opener(self, sheet: GridironSheet) -> int | None:
        if sheet.period < FIRST_ROUND:
            return other(sheet.opener)
        return None if sheet.period == FIRST_ROUND else sheet.opener

    def open_half(self, sheet: GridironSheet, receiver: int | None) -> None:
        self.first_down(sheet, receiver, START)

    def open_series(self, sheet: GridironSheet, side: int | None) -> None:
        if sheet.period == FIRST_ROUND:
            self.first_down(sheet, side, MIDFIELD)
            sheet.ball.line = self.goal
        else:
            self.open_try(sheet, side)

    def resume_after(self, sheet: GridironSheet, scorer: int | None) -> None:
        self.first_down(sheet, other(scorer), START)

    def resume_after_safety(self, sheet: GridironSheet, scorer: int) -> None:
        self.first_down(sheet, scorer, START)

    def try_spots(self, sheet: GridironSheet) -> dict[str, int]:
        one_point = {"extra_point": self.goal - 5}
        return one_point if sheet.period > FIRST_ROUND else one_point | {"two_point": self.goal - 10}

    # Downs

    def line_to_gain(self, spot: int) -> int:
        return MIDFIELD if spot < MIDFIELD else self.goal

    def renew_downs(self, sheet: GridironSheet) -> None:
        ball = sheet.ball
        ball.down, ball.line = 1, max(ball.line, self.line_to_gain(ball.spot))

    def spot_on_downs(self, spot: int) -> int:
        return START

    def touchback_spot(self, sheet: GridironSheet) -> int:
        return START

    def play(
        self,
        sheet: GridironSheet,
        result: Label,
        spot: Spot | None = None,
        side: Seat | None = None,
        member: Label | None = None,
        forward_pass: bool | None = None,
    ) -> None:
        """A down of the `side`. The `spot` is where the ball ends, for the side that then has it; at a goal line it
        is a score.
        """
        snap = sheet.ball.spot
        if forward_pass is False and snap >= NO_RUNNING_ZONE and result == "gain" and (spot or 0) > snap:
            raise Law.NO_RUNNING.broken(f"the ball cannot be run forward from the {snap}")
        super().play(sheet, result, spot, side, member)

    @event(when=Downs.in_play, law=Law.SUBSTITUTIONS, weight=0.05)
    def sit_out(self, sheet: GridironSheet, side: Seat, member: Label) -> None:
        """The player must leave the field for the next down."""
        self.check_playing(sheet, side, member)
        sheet.sitting_out[side].append(member)

    def check_playing(self, sheet: GridironSheet, side: int, member: str | None) -> None:
        super().check_playing(sheet, side, member)
        if sheet.tracked and member in sheet.sitting_out[side]:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member)} must sit out this down")
