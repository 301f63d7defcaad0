"""Basketball, under the codes of FIBA, the NBA, men's college play and 3x3."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Label, Laws, Limits, Seat, Variant, between, event, note, who
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.basketball_codes import CODES, Code, timeout_allowances
from ruleatlas.sports.team.basketball_fouls import BasketballSheet, FoulLaw, Fouls
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.legs import LegLaw, TwoLegs
from ruleatlas.sports.team.periods import ahead
from ruleatlas.sports.team.schedule import MINUTE, Period, Schedule, in_full
from ruleatlas.sports.team.sheet import Scored
from ruleatlas.sports.team.timeouts import Allowance, Timeouts

THREE_A_SIDE_TARGET = 21
THREE_A_SIDE_OVERTIME_TARGET = 2
DEFAULT_POINTS = 2


class Law(Laws):
    LINEUP = "A side needs its {rules.squad.players} players to start, and lists up to {rules.squad.listed}."
    PERIODS = (
        "Regulation time is {rules.code.periods} × {rules.period_minutes} minutes, on a clock that stops when play"
        " does. In 3x3 it also ends when a side has 21 points."
    )
    SCORING = (
        "A free throw counts 1, and a basket 2, or 3 from beyond the arc; in 3x3, 1 and 2. A ball put into a"
        " side's own basket counts for the opponents as one from inside the arc."
    )
    RESTARTS = (
        "The side that concedes a basket throws in. The shot clock is {rules.code.shot_clock}, and running it out"
        " is a turnover."
    )
    POSSESSION = (
        "The side that loses the opening jump has the arrow, which gives it the next held ball or start of a"
        " period and then turns. NCAA: each overtime opens with a jump. NBA: there is no arrow, and the side that"
        " wins the jump starts the fourth quarter, the other the second and third. 3x3 has neither."
    )
    SUBSTITUTIONS = "Substitutions are unlimited, and players may return."
    TIMEOUTS = (
        "A side has 2 time-outs in the first half, 3 in the second but only 2 in its last 2 minutes, and 1 in"
        " each overtime. NBA: 7, no more than 4 of them in the fourth quarter, and 2 in each overtime. 3x3: 1."
        " The NCAA's are not checked."
    )
    RESULT = "The side with more points wins. Free throws owed at the buzzer are taken first."
    TIE_BREAK = (
        "A level game has overtimes of 5 minutes until one ends with a leader. In 3x3 the first side to add 2"
        " points wins."
    )
    FORFEIT = (
        "A side that forfeits loses, by 20-0 under FIBA's rules and 2-0 under the NCAA's. So does a side left"
        " with fewer than 2 players, or in 3x3 with none: the score stands if it was behind, and is 2-0 if not."
    )


class Options(Variant):
    code: Annotated[Literal["fiba", "nba", "ncaa_men", "fiba_3x3"], note("Whose rules apply.")] = "fiba"
    tie_break: Annotated[Literal["overtime", "none"], note("What follows a level game.")] = "overtime"
    period_minutes: Annotated[
        Annotated[int, between(5, 20)] | None, note("The length of a period, if it is not the code's.")
    ] = None
    check_timeouts: Annotated[
        bool, note("Hold the sides to the code's time-outs. Older seasons had other allowances.")
    ] = True


class Basketball(TwoLegs[BasketballSheet], Fouls, Timeouts[BasketballSheet]):
    about = About(
        scope="A game or a second leg: baskets, fouls, free throws, the arrow, time-outs and overtime.",
        basis="FIBA Official Basketball Rules 2024, with the main differences of the NBA, the NCAA and 3x3",
        limitations=(
            "Violations, the shot clock and the kind of a foul are for the officials, as is which penalties cancel.",
            "Flagrant fouls are recorded as unsportsmanlike or disqualifying.",
            "The NCAA's classes of technical foul are not told apart, and a bench's is never a team foul there.",
            "The NBA's rule that keeps a fouled-out player on when there is no substitute is not covered.",
        ),
        records=("One NBA game with overtime, from its official play-by-play",),
    )
    laws = (Law, FoulLaw, LegLaw, *COMMON_LAWS, Law.FORFEIT)
    omits = ("toss",)
    options: Options

    goalkeepers = False
    too_few_forfeit = True

    @property
    def code_name(self) -> str:
        return self.options.code

    @property
    def code(self) -> Code:
        return CODES[self.options.code]

    @property
    def squad(self) -> Squad:
        return self.code.squad

    @property
    def period_minutes(self) -> int:
        return self.options.period_minutes or self.code.minutes

    def initial(self) -> BasketballSheet:
        return BasketballSheet()

    def plan(self) -> Schedule:
        overtime = Period(None if self.code_name == "fiba_3x3" else 5 * MINUTE)
        regulation = in_full(self.code.periods, self.period_minutes * MINUTE)
        return Schedule(regulation, repeated=[overtime] if self.options.tie_break == "overtime" else [])

    # Scoring

    def score_kinds(self) -> Mapping[str, int]:
        return {**self.code.baskets, "free_throw": 1}

    def add_score(self, sheet: BasketballSheet, scored: Scored) -> None:
        inside_the_arc = self.usual_kind(sheet, scored.side)
        if scored.own_goal and scored.kind != inside_the_arc:
            raise Law.SCORING.broken(f"an own basket counts {self.points[inside_the_arc]}")
        super().add_score(sheet, scored)

    def won_outright(self, sheet: BasketballSheet) -> bool:
        if self.code_name != "fiba_3x3":
            return False
        target = THREE_A_SIDE_OVERTIME_TARGET if self.in_overtime(sheet) else THREE_A_SIDE_TARGET
        return max(self.period_scores(sheet)[-1]) >= target

    def first_leg_values(self) -> Limits:
        return {"score": []} if self.code_name == "fiba_3x3" else {}

    def forfeit_score(self, sheet: BasketballSheet, loser: int, reason: str | None, /) -> list[int] | None:
        points = self.code.forfeit_points
        if reason == "too_few_players" and not self.before_start(sheet):
            points = None if ahead(self.totals(sheet)) == 1 - loser else DEFAULT_POINTS
        return [0 if side == loser else points for side in self.seats] if points else None

    # Possession

    @property
    def has_arrow(self) -> bool:
        return self.code_name in ("fiba", "ncaa_men")

    def jump_due(self, sheet: BasketballSheet) -> None:
        """Play is started by a jump now."""
        opens = sheet.period == 1 or (self.code_name == "ncaa_men" and self.in_overtime(sheet))
        first = opens and sheet.arrow is None and all(each.period < sheet.period for each in sheet.scores)
        if not (self.code_name == "nba" or (self.has_arrow and first)):
            raise Law.POSSESSION.broken("no jump ball is due now")

    @event(when=(Fouls.in_play, jump_due), law=Law.POSSESSION, weight=0.5)
    def jump_ball(self, sheet: BasketballSheet, side: Seat) -> None:
        """The side gains the ball from a jump."""
        if sheet.period == 1 and sheet.jump_winner is None and not sheet.scores:
            sheet.jump_winner = side
        if self.has_arrow:
            sheet.arrow = 1 - side
        sheet.restart = None
        sheet.under_way = True

    @event(when=Fouls.in_play, law=Law.POSSESSION, weight=0.2)
    def held_ball(self, sheet: BasketballSheet, side: Seat | None = None) -> None:
        """A held ball is called. `side` is the one that is given the throw-in, if the sheet says."""
        if side is not None and sheet.arrow not in (None, side):
            raise Law.POSSESSION.broken(f"the arrow points to {who(1 - side)}")
        sheet.restart = sheet.arrow if side is None else side
        sheet.under_way = True
        if self.has_arrow and sheet.restart is not None:
            sheet.arrow = 1 - sheet.restart

    def held_ball_limits(self, sheet: BasketballSheet) -> Limits:
        return {} if sheet.arrow is None else {"side": [sheet.arrow]}

    def next_opener(self, sheet: BasketballSheet) -> int | None:
        if self.code_name == "fiba" or (self.has_arrow and not self.in_overtime(sheet)):
            return sheet.arrow
        if self.code_name != "nba" or sheet.jump_winner is None or self.in_overtime(sheet):
            return None
        return sheet.jump_winner if sheet.period == 4 else 1 - sheet.jump_winner

    def open_period(self, sheet: BasketballSheet) -> None:
        super().open_period(sheet)
        sheet.arrow = 1 - sheet.opener if self.has_arrow and sheet.opener is not None else None

    # Changes and time-outs

    def substitute(
        self,
        sheet: BasketballSheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player replaces another. After an `injury`, somebody else takes the player's free throws."""
        super().substitute(sheet, side, member_out, member_in, reason)
        if reason == "injury":
            self.excuse_shooter(sheet, side, member_out)

    def withdraw(self, sheet: BasketballSheet, side: Seat, member: Label | None = None) -> None:
        """A player leaves without sanction, and nobody takes the place."""
        super().withdraw(sheet, side, member)
        self.excuse_shooter(sheet, side, member)

    def allowances(self, sheet: BasketballSheet) -> Sequence[Allowance] | None:
        if self.code_name == "ncaa_men" or not self.options.check_timeouts:
            return None
        return timeout_allowances(self.code_name, sheet.period, self.period_minutes * MINUTE)

    def summary(self, sheet: BasketballSheet, /) -> Json:
        # The arrow turns only when the throw-in that opens the period has been made.
        waiting = self.has_arrow and sheet.in_interval
        return super().summary(sheet) | {"arrow": sheet.opener if waiting else sheet.arrow}
