"""Field hockey."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ruleatlas.core import About, Label, Laws, Seat, Variant, note, quoted
from ruleatlas.core.figures import time_text
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import SENDING_OFF, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Sheet
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import Suspensions

GREEN = Sanction(2 * MINUTE)
YELLOW = Sanction(5 * MINUTE)


class Law(Laws):
    LINEUP = "A side has up to 11 players on the field, with or without a goalkeeper, and lists up to 18."
    PERIODS = "There are {options.periods} periods of {options.period_minutes} minutes."
    SCORING = "A field goal, or a goal from a penalty corner or a penalty stroke, counts 1."
    RESTARTS = "Each side starts one half with a centre pass, and the side that concedes a goal takes one."
    SET_PIECES = (
        "A period is prolonged to complete a penalty corner or a stroke, and any that follows from it. A goal from"
        " one belongs to that period."
    )
    SUBSTITUTIONS = (
        "Substitutions are unlimited, except from the award of a penalty corner until it is complete. Then only the"
        " defending goalkeeper may be replaced, for `injury` or `suspension`."
    )
    CARDS = "A red card removes the offender and the place for the match. Greens and yellows do not add up to one."
    SUSPENSIONS = (
        "A green card is 2 minutes. A yellow is the time that the umpire gives: at least 5 minutes, and longer than"
        " the player's last. The side is one short throughout, even for an offence on the bench."
    )
    RESULT = "The side with more goals wins."
    TIE_BREAK = "A level match is drawn, unless `tie_break` calls for a shoot-out. There is no extra time."
    SHOOTOUT = (
        "Five players of each side, none with a red card, go one-on-one for 8 seconds in turn. If they end level, the"
        " same five go on in pairs, in any order, the side that starts changing with each series of five. A stroke"
        " given for the goalkeeper's foul is part of the same attempt."
    )


class Options(Variant):
    tie_break: Annotated[Literal["none", "shootout"], note("What follows a level match.")] = "none"
    periods: Annotated[Literal[2, 4], note("The number of periods.")] = 4
    period_minutes: Annotated[Literal[15, 17, 20, 30, 35], note("The length of a period.")] = 15


class FieldHockeySheet(Sheet, kw_only=True):
    first_pass: Seat | None = None
    """The side that started the match, once the first period is over."""


class FieldHockey(
    Shootouts[FieldHockeySheet],
    Suspensions[FieldHockeySheet],
    SetPieces[FieldHockeySheet],
    Restarts[FieldHockeySheet],
):
    about = About(
        scope="A match: goals, penalty corners and strokes, cards, substitutions and the shoot-out.",
        basis="FIH Rules of Hockey 2023 and tournament regulations",
        limitations=(
            "Offences are for the umpires, and video referrals are not counted.",
            "Who starts the second and fourth quarters is not checked.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=11, listed=18)
    added_time = True
    own_goals = False
    bench_costs_place = True
    stated_durations = range(2 * MINUTE, 71 * MINUTE, MINUTE)
    barred_from_shootout = ()
    set_pieces = {"penalty_corner": "penalty_corner", "penalty_stroke": "penalty_stroke"}
    reasons = ("injury", "suspension")
    procedure = Procedure(later_takers="same_takers", first_turn="swaps_each_series")

    def initial(self) -> FieldHockeySheet:
        return FieldHockeySheet()

    def plan(self) -> Schedule:
        periods = in_full(self.options.periods, self.options.period_minutes * MINUTE)
        return Schedule(periods, shootout=self.options.tie_break == "shootout")

    def score_kinds(self) -> Mapping[str, int]:
        return {"field_goal": 1, "penalty_corner": 1, "penalty_stroke": 1}

    def next_opener(self, sheet: FieldHockeySheet) -> int | None:
        if sheet.period == 2:
            sheet.first_pass = sheet.opener
        second_half = sheet.period == self.options.periods // 2 + 1
        return 1 - sheet.first_pass if second_half and sheet.first_pass is not None else None

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {"green": GREEN, "yellow": YELLOW, "red": SENDING_OFF}

    def sanction_for(self, sheet: FieldHockeySheet, card: Booking) -> Sanction:
        if card.kind == "green" and card.duration_ms not in (None, GREEN.time_ms):
            raise Law.SUSPENSIONS.broken("a green card is always 2 minutes")
        if card.kind == "yellow":
            self.check_yellow(sheet, card)
        return self.sanctions[card.kind]

    def check_yellow(self, sheet: FieldHockeySheet, card: Booking) -> None:
        before = [each.duration_ms or YELLOW.time_ms for each in earlier(sheet, card, "yellow")]
        if card.duration_ms is None:
            if before:
                raise Law.SUSPENSIONS.needs("a second yellow card needs its duration")
        elif card.duration_ms < YELLOW.time_ms:
            raise Law.SUSPENSIONS.broken("a yellow card is at least 5 minutes")
        elif before and card.duration_ms <= before[-1]:
            offender = quoted(card.member or card.official)
            raise Law.SUSPENSIONS.broken(
                f"{offender} has had {time_text(before[-1])}, so this must be longer"
            )

    def substitute(
        self,
        sheet: FieldHockeySheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player replaces another. During a penalty corner it takes a `reason`."""
        roster, awarded = sheet.rosters[side], self.awarded(sheet)
        in_goal = roster.goalkeeper is None or member_out in (None, roster.goalkeeper)
        if awarded and awarded.kind == "penalty_corner" and not (awarded.side != side and in_goal and reason):
            raise Law.SUBSTITUTIONS.broken("a penalty corner has yet to be completed")
        if reason == "suspension" and in_goal:
            # The side stays short, since a field player goes off to let the other goalkeeper on.
            self.check_playing(sheet, side, member_in)
            roster.goalkeeper = member_in
        else:
            super().substitute(sheet, side, member_out, member_in, reason)
