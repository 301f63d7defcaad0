"""Underwater rugby."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import field

from ruleatlas.core import About, Label, Laws, Pair, Seat, Variant, between, length, note, quoted, who
from ruleatlas.sports.roster import Members, Squad, check_distinct
from ruleatlas.sports.team.cards import WARNING, Sanction
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full, sudden_death
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Duration, Scored, Sheet, Suspension
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import Suspensions, soonest
from ruleatlas.sports.team.timeouts import Allowance, Timeouts, each_half

RESERVES = 3
TIME_PENALTY = Sanction(2 * MINUTE, ends_on_goal=True)


class Law(Laws):
    LINEUP = "A side has 6 players in the water, up to 6 exchange players, and up to 3 reserves."
    PERIODS = "There are two halves of {options.period_minutes} minutes of effective time, 5 minutes apart."
    SCORING = "A goal counts 1."
    RESTARTS = "Each period opens with the ball in the middle. After a goal, the side that conceded has it."
    SET_PIECES = "A penalty throw sets one attacker against one defender for 45 seconds, even after the horn."
    SUBSTITUTIONS = (
        "The twelve exchange freely. Up to 3 times, a `reserve` may replace one of them for good, and takes no part"
        " until then."
    )
    TIMEOUTS = "A side has one time-out of a minute in each half."
    CARDS = (
        "A warning is for a named offence. If the player repeats it, or anyone does after a warning to the team, it"
        " brings a time penalty. An expulsion ends the player's match, and the referee says whether the player's"
        " unexpired time penalty is still served."
    )
    SUSPENSIONS = (
        "A time penalty leaves the side one short for 2 minutes, a double for two such parts, and an expulsion for 5"
        " full minutes. A side that concedes with more time penalties running than its opponents, expulsions apart,"
        " ends the oldest part."
    )
    RESULT = "The side with more goals wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = "Overtime lasts until a goal, or for 15 minutes."
    SHOOTOUT = (
        "Three attackers of each side take penalty throws in turn, and then one each until a side leads."
    )


class Options(Variant):
    tie_break: Annotated[Literal["none", "overtime_shootout"], note("What follows a level match.")] = "none"
    period_minutes: Annotated[int, between(8, 15), note("The length of a half.")] = 15


class ReserveSheet(Sheet, kw_only=True):
    reserves: Pair[list[Label]] = field(default_factory=lambda: [[], []])


class UnderwaterRugby(
    Shootouts[ReserveSheet],
    Suspensions[ReserveSheet],
    SetPieces[ReserveSheet],
    Timeouts[ReserveSheet],
    Restarts[ReserveSheet],
):
    about = About(
        scope="A match: goals, warnings, time penalties, expulsions, reserves, overtime and the shoot-out.",
        basis="CMAS International Rules for Underwater Rugby, January 2024",
        limitations=(
            "Fouls are for the referees, and two offences are the same only if they have the same name.",
            "The overtime and the shoot-out are not confirmed.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=6, listed=12)
    goalkeepers = False
    starts_alternate = False
    stand_ins = True
    set_pieces = {"penalty_throw": "penalty_throw"}
    reasons = ("injury", "reserve")
    procedure = Procedure(series=3, later_takers="anyone")

    def initial(self) -> ReserveSheet:
        return ReserveSheet()

    def plan(self) -> Schedule:
        halves = in_full(2, self.options.period_minutes * MINUTE)
        if self.options.tie_break == "none":
            return Schedule(halves)
        return Schedule(halves, sudden_death(15 * MINUTE), shootout=True)

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty_throw": 1}

    def allowances(self, sheet: ReserveSheet) -> Sequence[Allowance]:
        return each_half(1)

    # Sanctions

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {
            "warning": WARNING,
            "time_penalty": TIME_PENALTY,
            "double_time_penalty": TIME_PENALTY._replace(parts=2),
            "expulsion": Sanction(5 * MINUTE, dismisses=True),
        }

    def card(
        self,
        sheet: ReserveSheet,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        on_bench: bool | None = None,
        duration_ms: Duration | None = None,
        served_by: Label | None = None,
        offence: Label | None = None,
        keep_penalty: bool | None = None,
    ) -> None:
        """A player, an official or the team is sanctioned. After an expulsion, `keep_penalty` keeps time owed."""
        card = self.booking(sheet, side, kind, member, official, on_bench)
        card.served_by, card.offence = served_by, offence
        owing = [each for each in sheet.suspensions if self.is_offenders(each, card) and each.ends_on_goal]
        if kind == "expulsion" and owing and not keep_penalty and not self.is_out(sheet, card):
            if keep_penalty is None:
                raise Law.CARDS.needs(f"say whether the time penalty of {quoted(member)} is kept")
            sheet.suspensions = [each for each in sheet.suspensions if each not in owing]

        if kind == "time_penalty" and self.follows_warning(sheet, card):
            sheet.cards.append(card)
        else:
            self.book(sheet, card)

    def follows_warning(self, sheet: ReserveSheet, card: Booking) -> bool:
        """Whether this is the time penalty that the last card, a repeated warning, has already brought."""
        if not sheet.suspensions or sheet.suspensions[-1].card != len(sheet.cards) - 1:
            return False
        last = sheet.cards[-1]
        return (last.kind, last.side, last.member, last.clock_ms) == (
            "warning",
            card.side,
            card.member,
            card.clock_ms,
        )

    def sanction_for(self, sheet: ReserveSheet, card: Booking) -> Sanction:
        repeated = card.offence and any(
            (each.kind, each.side, each.offence) == (card.kind, card.side, card.offence)
            and (each.member, each.official) in ((None, None), (card.member, card.official))
            for each in sheet.cards
        )
        return TIME_PENALTY if card.kind == "warning" and repeated else self.sanctions[card.kind]

    def ended_by(self, sheet: ReserveSheet, scored: Scored) -> list[Suspension]:
        running = [[each for each in self.costing(sheet, side) if each.ends_on_goal] for side in self.seats]
        conceders = running[1 - scored.side]
        return soonest(conceders) if len(conceders) > len(running[scored.side]) else []

    # Reserves

    def lineup(
        self,
        sheet: ReserveSheet,
        side: Seat,
        members: Members,
        bench: Members | None = None,
        goalkeeper: Label | None = None,
        captain: Label | None = None,
        reserves: Annotated[list[Label], length(0, RESERVES)] | None = None,
    ) -> None:
        """Name those in the water, the exchange players as the `bench`, and the `reserves`."""
        if reserves is not None or self.before_start(sheet):
            sheet.reserves[side] = reserves or []
        super().lineup(sheet, side, members, bench, goalkeeper, captain)
        check_distinct(sheet.rosters[side].on + sheet.rosters[side].bench + sheet.reserves[side])

    def check_playing(self, sheet: ReserveSheet, side: int, member: str | None) -> None:
        if member in sheet.reserves[side]:
            raise Law.SUBSTITUTIONS.broken(f"{quoted(member)} is a reserve, and has not been brought in")
        super().check_playing(sheet, side, member)

    def substitute(
        self,
        sheet: ReserveSheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """Two players exchange, or a reserve replaces one for good."""
        if reason == "reserve" or member_in in sheet.reserves[side]:
            self.bring_in(sheet, side, member_out, member_in)
        else:
            super().substitute(sheet, side, member_out, member_in, reason)

    def bring_in(self, sheet: ReserveSheet, side: int, member_out: str | None, reserve: str | None) -> None:
        roster = sheet.rosters[side]
        if roster.substitutions >= RESERVES:
            raise Law.SUBSTITUTIONS.broken(f"{who(side)} has brought in all {RESERVES} reserves")
        if reserve is not None and (roster.knows(reserve) or reserve == member_out):
            raise Law.SUBSTITUTIONS.broken(f"{quoted(reserve)} is not a reserve")
        self.check_playing(sheet, side, member_out)

        sheet.reserves[side] = [each for each in sheet.reserves[side] if each != reserve]
        roster.substitutions += 1
        roster.supersede(member_out, reserve)
