"""Canoe polo."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Label, Laws, Limits, Pair, Seat, Variant, between, event, note, quoted
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import SENDING_OFF, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Turnovers
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Scored, Sheet, Suspension
from ruleatlas.sports.team.suspensions import Suspensions, soonest

Restart = Literal["centre", "free_shot", "free_throw", "sideline", "goal_line", "corner"]
STEPS = ("green", "yellow", "red")
TWO_MINUTES = Sanction(2 * MINUTE, ends_on_goal=True)


class Law(Laws):
    LINEUP = "A side has 5 players on the water, and lists up to 8. With fewer than 3 the match is abandoned."
    PERIODS = "There are two halves of {options.period_minutes} minutes, 3 minutes apart."
    SCORING = (
        "A goal counts 1, provided that the shot left before the signal. A free shot may score directly; a free throw"
        " and the other restarts may not."
    )
    RESTARTS = (
        "A sprint for the ball opens each period, and the side that concedes restarts at the centre. The shot clock"
        " is 60 seconds. There are no team time-outs."
    )
    SET_PIECES = "A goal penalty shot is taken even after time."
    SUBSTITUTIONS = (
        "Substitutions are unlimited, but a player who left by the wrong route is not replaced before the next"
        " stoppage."
    )
    CARDS = (
        "A player's cards rise through green, yellow and red; a step may be skipped, but not repeated. A red ends the"
        " player's match, and an ejection takes the place as well. An official is warned with a green, then sent away."
    )
    SUSPENSIONS = (
        "A green, a yellow or a red leaves the side one short for 2 minutes. Each goal that it concedes ends the"
        " oldest of these, even if the opponents are as short."
    )
    RESULT = "The side with more goals wins."
    TIE_BREAK = "A level match has periods of 5 minutes until a goal, unless `tie_break` is none."


class Options(Variant):
    tie_break: Annotated[Literal["overtime", "none"], note("What follows a level match.")] = "overtime"
    period_minutes: Annotated[int, between(7, 10), note("The length of a half.")] = 10


class CanoePoloSheet(Sheet, kw_only=True):
    last_restart: Restart | None = None
    wrongly_off: Pair[list[Label]] = field(default_factory=lambda: [[], []])


class CanoePolo(Suspensions[CanoePoloSheet], SetPieces[CanoePoloSheet], Turnovers[CanoePoloSheet]):
    about = About(
        scope="A match: goals, restarts, goal penalty shots, cards and overtime.",
        basis="ICF Canoe Polo Competition Rules 2023",
        limitations=(
            "Fouls and the shot clock are for the officials.",
            "The card that comes with a goal penalty shot is not inferred, and has to be recorded.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    omits = ("toss",)
    options: Options

    squad = Squad(players=5, listed=8, fewest=3)
    goalkeepers = False
    starts_alternate = False
    set_pieces = {"penalty_shot": "penalty_shot"}

    def initial(self) -> CanoePoloSheet:
        return CanoePoloSheet()

    def plan(self) -> Schedule:
        overtime = sudden_death(5 * MINUTE) if self.options.tie_break == "overtime" else []
        return Schedule(in_full(2, self.options.period_minutes * MINUTE), repeated=overtime)

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty_shot": 1}

    def restart(self, sheet: CanoePoloSheet, side: Seat, kind: Restart = "centre") -> None:
        """The side puts the ball into play."""
        if kind != "centre":
            sheet.restart = None
        super().restart(sheet, side)
        self.note_stoppage(sheet)
        sheet.last_restart = kind

    def restart_limits(self, sheet: CanoePoloSheet) -> Limits:
        return {}

    def score(
        self,
        sheet: CanoePoloSheet,
        side: Seat,
        kind: Label | None = None,
        member: Label | None = None,
        own_goal: bool | None = None,
        direct: bool = False,
    ) -> None:
        """The side scores; if `direct`, straight from the latest restart."""
        if direct and sheet.last_restart not in (None, "free_shot"):
            raise Law.SCORING.broken("only a free shot may score directly")
        super().score(sheet, side, kind, member, own_goal)

    def add_score(self, sheet: CanoePoloSheet, scored: Scored) -> None:
        super().add_score(sheet, scored)
        self.note_stoppage(sheet)

    def open_period(self, sheet: CanoePoloSheet) -> None:
        super().open_period(sheet)
        self.note_stoppage(sheet)

    def note_stoppage(self, sheet: CanoePoloSheet) -> None:
        sheet.last_restart = None
        sheet.wrongly_off = [[], []]

    @event(when=Turnovers.in_play, law=Law.SUBSTITUTIONS, weight=0.1)
    def wrong_exit(self, sheet: CanoePoloSheet, side: Seat, member: Label) -> None:
        """A player leaves the playing area by the wrong route."""
        self.check_playing(sheet, side, member)
        if member not in sheet.wrongly_off[side]:
            sheet.wrongly_off[side].append(member)

    def check_place_open(self, sheet: CanoePoloSheet, side: int, member: str | None) -> None:
        if member in sheet.wrongly_off[side]:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member)} cannot be replaced before the next stoppage")
        super().check_place_open(sheet, side, member)

    # Cards

    def card_kinds(self) -> Mapping[str, Sanction]:
        red = TWO_MINUTES._replace(dismisses=True)
        return {"green": TWO_MINUTES, "yellow": TWO_MINUTES, "red": red, "ejection": SENDING_OFF}

    def sanction_for(self, sheet: CanoePoloSheet, card: Booking) -> Sanction:
        if card.official and card.kind == "yellow":
            raise Law.CARDS.broken("an official is shown a green card or a red")
        if card.kind in STEPS and (reached := earlier(sheet, card, *STEPS[STEPS.index(card.kind) :])):
            offender = quoted(card.member or card.official)
            raise Law.CARDS.broken(
                f"{offender} has had a {reached[-1].kind} card, so the next must be higher"
            )
        return self.sanctions[card.kind]

    def impose(self, sheet: CanoePoloSheet, card: Booking, sanction: Sanction) -> None:
        super().impose(sheet, card, sanction)
        self.note_stoppage(sheet)

    def ended_by(self, sheet: CanoePoloSheet, scored: Scored) -> list[Suspension]:
        return soonest(self.costing(sheet, 1 - scored.side))
