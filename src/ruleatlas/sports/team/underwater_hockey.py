"""Underwater hockey."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Count, Label, Laws, Seat, Variant, between, note
from ruleatlas.sports.roster import Squad, check_distinct
from ruleatlas.sports.team.cards import SENDING_OFF, WARNING, Sanction
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Duration, Outcome, Scored, Sheet, Suspension
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts, each_half


class Law(Laws):
    LINEUP = "A side has 6 players in the water, and lists up to 10."
    PERIODS = (
        "There are two halves of {options.period_minutes} minutes, 3 minutes apart. The clock stops only for time-outs"
        " and penalty shots."
    )
    SCORING = "A goal counts 1, as does a penalty goal that the referee awards."
    RESTARTS = (
        "A centre start opens each period and follows each goal; an advantage puck or an equal puck, a foul."
    )
    SET_PIECES = (
        "A penalty shot sets two attackers against one defender, none of them serving a penalty, and is played even"
        " after the horn. The defender's foul gives a penalty goal, and an attacker's is a miss."
    )
    SUBSTITUTIONS = "Substitutions are unlimited, and players may return."
    TIMEOUTS = "A side has one time-out of a minute in each half, but not while a penalty shot is pending."
    CARDS = (
        "The referee may caution a player or a team, give a time penalty, or dismiss, which costs the place for the"
        " match. Cautions never add up by themselves."
    )
    SUSPENSIONS = (
        "A time penalty costs the place for 1, 2 or 5 minutes from the restart, after any time that the player still"
        " owes, or until the official's release. No goal shortens it."
    )
    RESULT = "The side with more goals wins."
    TIE_BREAK = (
        "Unless `tie_break` is none, a level match has two halves of 5 minutes, played out, and then goes on until a"
        " goal. There are no time-outs in these."
    )


class Options(Variant):
    tie_break: Annotated[Literal["overtime", "none"], note("What follows a level match.")] = "overtime"
    period_minutes: Annotated[int, between(8, 15), note("The length of a half.")] = 15


class PoolSheet(Sheet, kw_only=True):
    stoppage_from: Count = 0
    """How many cards came before play last restarted."""


class UnderwaterHockey(
    Suspensions[PoolSheet], SetPieces[PoolSheet], Timeouts[PoolSheet], Restarts[PoolSheet]
):
    about = About(
        scope="A match: goals, penalty shots, sanctions, time-outs and overtime.",
        basis="CMAS Underwater Hockey Rules of Play, 13th edition, February 2025",
        limitations=(
            "Fouls and their severity are for the referees.",
            "A time penalty runs from its card unless the restart is recorded, and its player is shown as back as"
            " soon as it runs out, even in a stoppage.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    omits = ("toss",)
    options: Options

    squad = Squad(players=6, listed=10)
    goalkeepers = False
    starts_alternate = False
    conceders_restart = False
    stated_durations = (MINUTE, 2 * MINUTE, 5 * MINUTE)
    set_pieces = {"penalty_shot": "penalty_shot"}

    def initial(self) -> PoolSheet:
        return PoolSheet()

    def plan(self) -> Schedule:
        overtime = in_full(2, 5 * MINUTE) + sudden_death(None) if self.options.tie_break == "overtime" else []
        return Schedule(in_full(2, self.options.period_minutes * MINUTE), overtime)

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty_shot": 1, "penalty_goal": 1}

    def allowances(self, sheet: PoolSheet) -> Sequence[Allowance]:
        return each_half(1)

    def has_timeout(self, sheet: PoolSheet, side: int) -> bool:
        return not self.awarded(sheet) and super().has_timeout(sheet, side)

    def attempt(
        self,
        sheet: PoolSheet,
        side: Seat,
        result: Outcome,
        kind: Label | None = None,
        member: Label | None = None,
        partner: Label | None = None,
        defender: Label | None = None,
    ) -> None:
        """A `member` and a `partner` take a penalty shot against a `defender`."""
        check_distinct([attacker for attacker in (member, partner) if attacker])
        self.check_playing(sheet, side, partner)
        self.check_playing(sheet, 1 - side, defender)
        super().attempt(sheet, side, result, kind, member)

    # Sanctions

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"caution": WARNING, "time_penalty": Sanction(MINUTE), "dismissal": SENDING_OFF}

    def card(
        self,
        sheet: PoolSheet,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        on_bench: bool | None = None,
        duration_ms: Duration | None = None,
        served_by: Label | None = None,
        offence: Label | None = None,
    ) -> None:
        """A player, an official or the whole team is sanctioned."""
        if kind == "time_penalty" and duration_ms is None:
            raise Law.SUSPENSIONS.needs("a time penalty needs its duration")
        card = self.booking(sheet, side, kind, member, official, on_bench)
        card.duration_ms, card.offence = duration_ms, offence
        self.book(sheet, card)

    def restart(
        self, sheet: PoolSheet, side: Seat, kind: Literal["centre", "advantage_puck", "equal_puck"] = "centre"
    ) -> None:
        """Play restarts, and the side has or wins the puck. The time penalties of this stoppage start now."""
        super().restart(sheet, side)
        for suspension in sheet.suspensions:
            if sheet.timed and suspension.card >= sheet.stoppage_from:
                suspension.left_ms = sheet.cards[suspension.card].duration_ms or suspension.left_ms
        sheet.stoppage_from = len(sheet.cards)

    def add_score(self, sheet: PoolSheet, scored: Scored) -> None:
        super().add_score(sheet, scored)
        sheet.stoppage_from = len(sheet.cards)

    def open_period(self, sheet: PoolSheet) -> None:
        super().open_period(sheet)
        sheet.stoppage_from = len(sheet.cards)

    def check_release(self, sheet: PoolSheet, suspension: Suspension) -> None:
        """The official keeps a penalty's time, so the match clock cannot contradict a release."""
