"""Lacrosse Sixes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Seat, Variant, between, event, note
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Turnovers
from ruleatlas.sports.team.schedule import MINUTE, SECOND, Schedule, in_full, sudden_death
from ruleatlas.sports.team.sheet import Booking, Sheet
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts, each_half


class Law(Laws):
    LINEUP = "A side has 6 players on the field, one of them in goal, and lists up to 12."
    PERIODS = (
        "There are four quarters of {options.period_minutes} minutes, with breaks of 2, 5 and 2 minutes."
    )
    SCORING = "A goal counts 1, provided that the shot left before the horn."
    RESTARTS = (
        "A draw starts each period, unless a side keeps the ball because a penalty carries over. After a goal there"
        " is no draw: the goalkeeper who conceded restarts. Running out the 30-second shot clock is a turnover."
    )
    SUBSTITUTIONS = "Substitutions are unlimited, and players may return."
    TIMEOUTS = "A side has two time-outs of 30 seconds in each half."
    CARDS = (
        "A minor foul is a turnover or 30 seconds off, and a major 60 seconds. A player's third major, or an"
        " expulsion, ends that player's match. An expulsion costs the place for 2 minutes."
    )
    SUSPENSIONS = (
        "Every penalty is served in full, whoever scores and whatever the other side is serving. A nominated"
        " team-mate serves for the bench and for an expelled player."
    )
    RESULT = "The side with more goals wins."
    TIE_BREAK = "A level match has periods of 4 minutes until a goal, unless `tie_break` is none."


class Options(Variant):
    tie_break: Annotated[Literal["overtime", "none"], note("What follows a level match.")] = "overtime"
    period_minutes: Annotated[int, between(4, 12), note("The length of a quarter.")] = 8


class Lacrosse(Suspensions[Sheet], Timeouts[Sheet], Turnovers[Sheet]):
    about = About(
        scope="A match of Sixes: goals, draws, turnovers, penalties, time-outs and overtime.",
        basis="World Lacrosse Sixes rules, first edition, 2021",
        limitations=(
            "Fouls and the shot clock are for the officials. A delayed penalty is recorded when play stops.",
            "Field and box lacrosse are not covered.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    omits = ("toss",)
    options: Options

    squad = Squad(players=6, listed=12)
    starts_alternate = False
    bench_costs_place = True
    stand_ins = True
    turnover_kinds = ("shot_clock", "violation", "minor")

    def initial(self) -> Sheet:
        return Sheet()

    def plan(self) -> Schedule:
        overtime = sudden_death(4 * MINUTE) if self.options.tie_break == "overtime" else []
        return Schedule(in_full(4, self.options.period_minutes * MINUTE), repeated=overtime)

    def allowances(self, sheet: Sheet) -> Sequence[Allowance]:
        return each_half(2, periods=4)

    def card_kinds(self) -> Mapping[str, Sanction]:
        expulsion = Sanction(2 * MINUTE, dismisses=True)
        return {"minor": Sanction(30 * SECOND), "major": Sanction(MINUTE), "expulsion": expulsion}

    def sanction_for(self, sheet: Sheet, card: Booking) -> Sanction:
        sanction = self.sanctions[card.kind]
        fouls_out = card.kind == "major" and card.member and len(earlier(sheet, card, "major")) >= 2
        return sanction._replace(dismisses=True) if fouls_out else sanction

    def draw_due(self, sheet: Sheet) -> None:
        """The period has had no draw and no goal."""
        scored = sheet.scores and sheet.scores[-1].period == sheet.period
        if scored or sheet.opener is not None:
            raise Law.RESTARTS.broken("a draw is held only at the start of a period")

    @event(when=(Turnovers.in_play, draw_due), law=Law.RESTARTS)
    def draw(self, sheet: Sheet, side: Seat) -> None:
        """The side wins the draw that opens a period."""
        sheet.opener, sheet.restart = side, None
        sheet.under_way = True
