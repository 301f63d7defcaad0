"""American football, under the international, college and NFL codes."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import About, Laws, Variant, between, event, note
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.gridiron.downs import Downs
from ruleatlas.sports.team.gridiron.sheet import GridironLaw, GridironSheet, other
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.schedule import MINUTE, SECOND, Period, Schedule, in_full
from ruleatlas.sports.team.timeouts import Allowance, each_half

QUARTERS = 4
KICKOFF, SAFETY_KICK, TOUCHBACK, OVERTIME_SPOT = 35, 20, 20, 75


class Code(NamedTuple):
    period_minutes: int
    kickoff_touchback: int
    kick_try: int = 97
    two_point_try: int = 97
    forfeit_points: int = 1
    runoff_minutes: int = 1


CODES = {
    "ifaf": Code(12, 20),
    "ncaa": Code(15, 25),
    "nfl": Code(15, 35, kick_try=85, two_point_try=98, forfeit_points=2, runoff_minutes=2),
}


class Law(Laws):
    LINEUP = "A side has 11 players on the field."
    SUBSTITUTIONS = "Players change freely, and changes need not be recorded."
    PERIODS = (
        "There are four quarters of {rules.period_minutes} minutes. Down and distance carry over after the first"
        " and the third, never over half-time. A quarter can be extended for an untimed down, and late in a half"
        " the officials can run 10 seconds off the clock."
    )
    SCORING = (
        "A touchdown is 6 points, a field goal 3 and a safety 2. A try is 1 by kick and 2 by run or pass; on a try"
        " a defensive return is 2 and a safety 1."
    )
    RESTARTS = (
        "Each half opens with a kickoff from the 35, and the scorer kicks off after a try or a field goal. After a"
        " safety the side that conceded it kicks from its 20. A touchback goes to the {rules.kickoff_touchback}"
        " from a kickoff, and otherwise to the 20."
    )
    DOWNS = (
        "The offence has four downs to gain 10 yards or reach the goal line, or else hands over the ball where it"
        " lies. A side that loses the ball and regains it has a first down. A missed field goal hands over at the"
        " previous spot (in the NFL the spot of the kick), or at the 20 if that is better for the opponents."
    )
    TRY = (
        "A touchdown is followed by a try from the 3; in the NFL from the 2, or the 15 for a kick. It is due even"
        " with no time left, unless it cannot change the result. There is none after a touchdown that wins in"
        " overtime."
    )
    TIMEOUTS = (
        "A side has 3 time-outs in each half and 1 in each round of overtime. In NFL overtime it has 2, or in a"
        " play-off 3 for every two periods."
    )
    TIE_BREAK = (
        "In each untimed round both sides have a series from the opponents' 25, and they take turns to go first."
        " In round 2 a try must go for two, and from round 3 each side has only a two-point play. NFL overtime is"
        " instead a period of 10 minutes, or in a play-off as many of 15 as it takes: each side has a possession,"
        " and then the next score wins. Under the 2017 rules a touchdown on the first possession wins. In every"
        " code a defensive score ends the game."
    )
    FORFEIT = "A forfeit is scored 1-0, or 2-0 in the NFL, unless the winner already leads."


class Options(Variant):
    code: Annotated[
        Literal["ifaf", "ncaa", "nfl"],
        note("The rule book: it sets quarters, touchbacks, tries and overtime."),
    ] = "ifaf"
    tie_break: Annotated[
        Literal["overtime", "none", "nfl_playoff", "nfl_2017", "nfl_2017_playoff"],
        note(
            "What follows a level game: the code's overtime, nothing, or the NFL's for a play-off. Under its 2017"
            " rules, an opening touchdown wins."
        ),
    ] = "overtime"
    kickoff_touchback: Annotated[
        Literal[20, 25, 30, 35] | None, note("The spot after a touchback on a kickoff, if not the code's.")
    ] = None
    period_minutes: Annotated[
        Annotated[int, between(8, 15)] | None, note("The length of a quarter, if not the code's.")
    ] = None


class AmericanFootball(Downs):
    about = About(
        scope="A game down by down, or as a scoring summary: spots, fouls, kicks, tries and overtime.",
        basis="IFAF American Football Rules 2023, with the NCAA's and the NFL's differences as options",
        limitations=(
            "Spots are whole yards. Whether a foul occurred, where it is enforced from and what it does to the"
            " down are the officials' decisions.",
            "The touchback to the 20 on a kickoff under the IFAF code has not been confirmed.",
            "When the clock stops, the play clock and formations are not checked.",
        ),
        records=("nflscrapR: five NFL play-off games of the 2018 season, down by down",),
    )
    laws = (GridironLaw, Law, *COMMON_LAWS, Law.FORFEIT)
    options: Options

    squad = Squad(players=11)
    goal = 100
    distances = (5, 10, 15)
    results = (
        "gain",
        "incomplete",
        "turnover",
        "punt",
        "kickoff",
        "kick_recovered",
        "regained",
        "touchback",
        "missed_field_goal",
    )

    @cached_property
    def code(self) -> Code:
        return CODES[self.options.code]

    @property
    def period_minutes(self) -> int:
        return self.options.period_minutes or self.code.period_minutes

    @property
    def kickoff_touchback(self) -> int:
        return self.options.kickoff_touchback or self.code.kickoff_touchback

    @property
    def playoff(self) -> bool:
        return self.options.tie_break.endswith("playoff")

    def plan(self) -> Schedule:
        quarters, tie_break = in_full(QUARTERS, self.period_minutes * MINUTE), self.options.tie_break
        if tie_break == "none":
            return Schedule(quarters)
        if self.playoff:
            return Schedule(quarters, repeated=[Period(15 * MINUTE)])
        if tie_break == "nfl_2017" or self.options.code == "nfl":
            return Schedule(quarters, [Period(10 * MINUTE)])
        return Schedule(quarters, repeated=[Period(None)])

    def score_kinds(self) -> Mapping[str, int]:
        return {
            "touchdown": 6,
            "defensive_touchdown": 6,
            "field_goal": 3,
            "safety": 2,
            "extra_point": 1,
            "two_point": 2,
            "try_return": 2,
            "try_safety": 1,
        }

    def allowances(self, sheet: GridironSheet) -> Sequence[Allowance]:
        if not self.in_overtime(sheet):
            return each_half(3, QUARTERS)
        if self.playoff:
            first = sheet.period - (sheet.period + 1) % 2
            return [Allowance(3, first, first + 1)]
        return [Allowance(1 if self.in_rounds(sheet) else 2, sheet.period, sheet.period)]

    # Kicks and downs

    def kick_from(self, sheet: GridironSheet, side: int | None, spot: int) -> None:
        ball = sheet.ball
        ball.due, ball.side, ball.spot, ball.try_spots = (
            "kickoff",
            side,
            self.with_carried(sheet, side, spot),
            {},
        )

    def open_half(self, sheet: GridironSheet, receiver: int | None) -> None:
        self.kick_from(sheet, other(receiver), KICKOFF)

    def resume_after(self, sheet: GridironSheet, scorer: int | None) -> None:
        self.kick_from(sheet, scorer, KICKOFF)

    def resume_after_safety(self, sheet: GridironSheet, scorer: int) -> None:
        self.kick_from(sheet, 1 - scorer, SAFETY_KICK)

    def line_to_gain(self, spot: int) -> int:
        return min(spot + 10, self.goal)

    def spot_on_downs(self, spot: int) -> int:
        return self.goal - spot

    def touchback_spot(self, sheet: GridironSheet) -> int:
        return self.kickoff_touchback if sheet.ball.due == "kickoff" else TOUCHBACK

    def miss_field_goal(self, sheet: GridironSheet, spot: int | None) -> None:
        if spot in (0, self.goal):
            raise Law.DOWNS.needs("record a kick that is returned to a goal line as a punt or a score")
        if spot is None and self.options.code == "nfl" and sheet.tracked and not self.in_rounds(sheet):
            raise Law.DOWNS.needs("give the `spot` of the kick, as the opponents measure it")
        self.hand_over(sheet, max(spot or self.goal - sheet.ball.spot, TOUCHBACK))

    def try_spots(self, sheet: GridironSheet) -> dict[str, int]:
        two_point = {"two_point": self.code.two_point_try}
        return two_point if self.round(sheet) > 1 else {"extra_point": self.code.kick_try, **two_point}

    @event(when=Downs.timed_period, weight=0.05)
    def runoff(self, sheet: GridironSheet) -> None:
        """The officials take 10 seconds off the clock."""
        late = self.in_last(sheet, self.code.runoff_minutes * MINUTE) or not sheet.timed
        if not late or sheet.period in (1, 3):
            raise Law.PERIODS.broken("time is run off only at the end of a half")
        length_ms = self.current(sheet).length_ms or 0
        self.pass_time(sheet, min(10 * SECOND, length_ms - sheet.clock_ms))

    # Overtime

    def round(self, sheet: GridironSheet) -> int:
        return sheet.period - QUARTERS if self.in_rounds(sheet) else 0

    def opens_half(self, sheet: GridironSheet) -> bool:
        return sheet.period % 2 == 1 or self.in_rounds(sheet)

    def next_opener(self, sheet: GridironSheet) -> int | None:
        """At half-time a captain chooses afresh."""
        return other(sheet.opener) if self.round(sheet) > 1 else None

    def open_series(self, sheet: GridironSheet, side: int | None) -> None:
        if self.round(sheet) > 2:
            self.open_try(sheet, side)
        else:
            self.first_down(sheet, side, OVERTIME_SPOT)

    def opening_touchdown_wins(self) -> bool:
        return self.options.tie_break.startswith("nfl_2017")

    def leader(self, sheet: GridironSheet, through: int, by: int = 1) -> int | None:
        """A period of a play-off does not decide while a side is still owed its possession."""
        owed = through < sheet.period or (sheet.tracked and sheet.ball.series < 2)
        return None if self.playoff and through > QUARTERS and owed else super().leader(sheet, through, by)

    def forfeit_score(self, sheet: GridironSheet, loser: int, reason: str | None, /) -> list[int] | None:
        totals = self.totals(sheet)
        if totals[1 - loser] > totals[loser]:
            return None
        return [0 if side == loser else self.code.forfeit_points for side in self.seats]
