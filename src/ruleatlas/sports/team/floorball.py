"""Floorball."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Variant, note, quoted
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import EXCLUSION, WARNING, Sanction, alongside, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.penalty_box import (
    MINOR,
    TEN_MINUTES,
    TWO_MINORS,
    BoxSheet,
    PenaltyBox,
    with_overtime,
)
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.sheet import Booking, Scored, Suspension
from ruleatlas.sports.team.shootouts import Procedure

MATCH_PENALTY = TWO_MINORS._replace(dismisses=True)
ACCOMPANIED_BY = {"personal": "minor", "technical_match": "major", "match": "major"}


class Law(Laws):
    LINEUP = "A side has 6 players on the rink, at most one of them a goalkeeper, and lists up to 20. Play needs 4."
    PERIODS = "There are three periods of {options.period_minutes} minutes of effective time."
    SCORING = "A goal counts 1."
    RESTARTS = "A face-off starts each period, and follows each goal."
    SET_PIECES = "A penalty shot is taken even after time. Its goal ends no penalty."
    SUBSTITUTIONS = "Substitutions are unlimited, and players may return."
    TIMEOUTS = "A side has one time-out of 30 seconds."
    CARDS = (
        "A minor is 2 minutes, and a major two minors in a row. A personal penalty brings a minor, after which the"
        " offender sits for 10 minutes while the side is at strength. A match penalty removes the offender and brings"
        " a major. A player's second major, or second personal penalty, ends that player's match."
    )
    SUSPENSIONS = (
        "At most two of a side's penalties, and one of a player's, run at once; the others wait in order. A team-mate"
        " serves for a goalkeeper, an official or a banned player. A side that concedes while outnumbered ends the"
        " running 2 minutes that began first. A goal during a delayed minor cancels that minor instead."
    )
    RESULT = "The side with more goals wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = (
        "The first goal of overtime wins. It is one period before a shoot-out, or else 20 minutes at a time."
    )
    SHOOTOUT = "Five field players of each side shoot in turn, and then one for each side until one leads."


class Options(Variant):
    tie_break: Annotated[
        Literal["none", "overtime_shootout", "overtime"], note("What follows a level match.")
    ] = "none"
    overtime_minutes: Annotated[
        Literal[5, 10, 20], note("The length of the overtime before a shoot-out.")
    ] = 10
    period_minutes: Annotated[Literal[15, 20], note("The length of a period.")] = 20


class Floorball(PenaltyBox[BoxSheet]):
    about = About(
        scope="A match: goals, bench and personal penalties, penalty shots, overtime and the shoot-out.",
        basis="IFF Rules of the Game 2022",
        limitations=(
            "Offences are for the referees, and penalties are served in the order in which they are recorded.",
            "That a goal from a penalty shot ends no running penalty is not confirmed.",
            "Who may shoot after the first five of a shoot-out is not checked.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=6, listed=20, fewest=4)
    barred_from_shootout = ()
    procedure = Procedure(later_takers="anyone")

    def initial(self) -> BoxSheet:
        return BoxSheet()

    def plan(self) -> Schedule:
        periods = in_full(3, self.options.period_minutes * MINUTE)
        return with_overtime(periods, self.options.tie_break, self.options.overtime_minutes)

    def card_kinds(self) -> Mapping[str, Sanction]:
        penalties = {"minor": MINOR, "major": TWO_MINORS, "personal": MINOR}
        return penalties | {"technical_match": MATCH_PENALTY, "match": MATCH_PENALTY}

    def book(self, sheet: BoxSheet, card: Booking) -> None:
        together = [each.kind for each in alongside(sheet, card)]
        if card.kind == "minor" and self.use_reprieve(sheet, card.side):
            return
        if card.kind not in together and card.kind in map(ACCOMPANIED_BY.get, together):
            sheet.cards.append(card)  # It has already followed from the penalty that it accompanies.
        else:
            super().book(sheet, card)

    def sanction_for(self, sheet: BoxSheet, card: Booking) -> Sanction:
        sanction = self.sanctions[card.kind]
        if card.kind in ("major", "personal") and earlier(sheet, card, card.kind):
            sanction = sanction._replace(dismisses=True)
        serving = [sheet.cards[each.card] for each in sheet.suspensions]
        if any(
            each.kind == ACCOMPANIED_BY.get(card.kind) and each in serving for each in alongside(sheet, card)
        ):
            return EXCLUSION if sanction.dismisses else WARNING
        return sanction

    def impose(self, sheet: BoxSheet, card: Booking, sanction: Sanction) -> None:
        super().impose(sheet, card, sanction)
        if card.kind == "personal" and not sanction.dismisses and not card.official and sheet.phase == "play":
            [ban] = self.parts(sheet, len(sheet.cards) - 1, card, TEN_MINUTES)
            ban.member = card.member
            sheet.suspensions.append(ban)

    def ended_by(self, sheet: BoxSheet, scored: Scored) -> list[Suspension]:
        return [] if "delayed_penalty" in scored.tags else super().ended_by(sheet, scored)

    def check_taker(self, sheet: BoxSheet, side: int, member: str) -> None:
        super().check_taker(sheet, side, member)
        if member == sheet.rosters[side].goalkeeper:
            raise Law.SHOOTOUT.broken(f"{quoted(member)} is the goalkeeper, not a field player")
