"""Water polo."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import About, Json, Label, Laws, Limits, Seat, Variant, between, event, note
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import EXCLUSION, WARNING, Sanction, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Turnovers
from ruleatlas.sports.team.schedule import MINUTE, SECOND, Schedule, in_full
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Owed, Scored, Sheet, Suspension
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts

PERSONAL_FOULS = ("exclusion", "penalty")


class Edition(NamedTuple):
    listed: int
    possession_s: int
    second_possession_s: int
    exclusion_s: int
    half_time_minutes: int


EDITIONS = {2019: Edition(13, 30, 20, 20, 3), 2025: Edition(14, 28, 18, 18, 5)}


class Law(Laws):
    LINEUP = "A side has 7 players in the water, one of them in goal, and lists up to {rules.edition.listed}."
    PERIODS = (
        "There are four periods of {options.period_minutes} minutes of actual play. Breaks are 2 minutes, and"
        " {rules.edition.half_time_minutes} at half-time."
    )
    SCORING = "A goal counts 1, even if the ball was in flight at the signal."
    RESTARTS = (
        "The side that concedes restarts. Possession lasts {rules.edition.possession_s} seconds, and"
        " {rules.edition.second_possession_s} after a corner, a regained rebound or an exclusion."
    )
    SET_PIECES = (
        "A penalty throw is taken even after time. In the match's last minute the coach may instead keep the ball,"
        " with a full possession."
    )
    SUBSTITUTIONS = "Substitutions are unlimited, but wait while a penalty throw is pending."
    TIMEOUTS = (
        "A side has two time-outs of a minute, when it has the ball. A further one loses the ball, and one called"
        " without it gives a penalty throw."
    )
    CARDS = (
        "Exclusions and penalty fouls are personal fouls, and a player's third ends that player's match. So do"
        " misconduct and brutality, and brutality in play also gives a penalty throw. Officials can be shown"
        " yellow and red."
    )
    SUSPENSIONS = (
        "An exclusion, or misconduct in play, leaves the side one short until {rules.edition.exclusion_s} seconds"
        " pass, either side scores, or it regains the ball, which the player's reappearance is taken to show."
        " Brutality costs the place for 4 full minutes."
    )
    RESULT = "The side with more goals wins."
    TIE_BREAK = "A level match is drawn, unless `tie_break` calls for a shoot-out. There is no extra time."
    SHOOTOUT = (
        "Five players of each side shoot in turn, and then go on in the same order until one side leads."
    )


class Options(Variant):
    tie_break: Annotated[Literal["none", "shootout"], note("What follows a level match.")] = "none"
    edition: Annotated[Literal[2019, 2025], note("The edition of the rules.")] = 2019
    period_minutes: Annotated[int, between(5, 8), note("The length of a period.")] = 8


class WaterPolo(Shootouts[Sheet], Suspensions[Sheet], SetPieces[Sheet], Timeouts[Sheet], Turnovers[Sheet]):
    about = About(
        scope="A match: goals, personal fouls and exclusions, penalty throws, time-outs and the shoot-out.",
        basis="FINA Water Polo Rules 2019-2021",
        limitations=(
            "Ordinary fouls and the possession clock are for the officials.",
            "A card with no reading, before any other event of its period, is taken to come in the interval.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    starts_alternate = False
    stopped_clock = True
    barred_from_shootout = ()
    set_pieces = {"penalty": "penalty"}
    procedure = Procedure(later_takers="same_order")

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.options.edition]

    @property
    def squad(self) -> Squad:
        return Squad(players=7, listed=self.edition.listed)

    def initial(self) -> Sheet:
        return Sheet()

    def plan(self) -> Schedule:
        periods = in_full(4, self.options.period_minutes * MINUTE)
        return Schedule(periods, shootout=self.options.tie_break == "shootout")

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "penalty": 1}

    # Fouls

    def card_kinds(self) -> Mapping[str, Sanction]:
        exclusion = Sanction(self.edition.exclusion_s * SECOND, ends_on_goal=True)
        return {
            "exclusion": exclusion,
            "penalty": WARNING,
            "misconduct": exclusion._replace(dismisses=True),
            "brutality": Sanction(4 * MINUTE, dismisses=True),
            "yellow": WARNING,
            "red": EXCLUSION,
        }

    def sanction_for(self, sheet: Sheet, card: Booking) -> Sanction:
        sanction = self.sanctions[card.kind]
        if card.kind == "misconduct" and sheet.in_interval:
            return EXCLUSION
        if card.kind in PERSONAL_FOULS and card.official:
            raise Law.CARDS.broken("only a player commits a personal foul")
        third = card.kind in PERSONAL_FOULS and len(earlier(sheet, card, *PERSONAL_FOULS)) >= 2
        return sanction._replace(dismisses=True) if third else sanction

    def costs_place(self, card: Booking) -> bool:
        return super().costs_place(card) and card.kind != "red"

    def impose(self, sheet: Sheet, card: Booking, sanction: Sanction) -> None:
        if sanction.time_ms:
            self.check_not_suspended(sheet, card.side, card.member)
        super().impose(sheet, card, sanction)
        in_play = sheet.phase == "play" and not sheet.in_interval and not card.on_bench
        if sheet.phase == "play" and (card.kind == "penalty" or (card.kind == "brutality" and in_play)):
            self.owe_penalty(sheet, 1 - card.side)

    def may_have_ended(self, sheet: Sheet, suspension: Suspension) -> bool:
        return suspension.ends_on_goal or super().may_have_ended(sheet, suspension)

    def heads(self, sheet: Sheet, side: int) -> int:
        return super().heads(sheet, side) + sum(each.ends_on_goal for each in self.costing(sheet, side))

    def ended_by(self, sheet: Sheet, scored: Scored) -> list[Suspension]:
        return [each for each in sheet.suspensions if each.ends_on_goal]

    def hand_over(self, sheet: Sheet, side: int) -> None:
        super().hand_over(sheet, side)
        self.end_exclusions(sheet, side)

    def end_exclusions(self, sheet: Sheet, side: int) -> None:
        sheet.suspensions = [each for each in sheet.suspensions if each.side != side or not each.ends_on_goal]

    # Penalty throws

    def owe_penalty(self, sheet: Sheet, side: int) -> None:
        if not self.awarded(sheet):
            sheet.owed = [Owed(side, "penalty", awarded=False)]

    def penalty_declinable(self, sheet: Sheet) -> None:
        """A penalty throw is owed in the last period."""
        if not sheet.owed or sheet.period < 4:
            raise Law.SET_PIECES.broken("no penalty throw is owed in the last minute")

    @event(when=(SetPieces.in_play, penalty_declinable), law=Law.SET_PIECES)
    def decline_penalty(self, sheet: Sheet) -> None:
        """In the last minute, the side that is owed a penalty throw keeps the ball instead."""
        if sheet.timed and not self.in_last(sheet, MINUTE):
            raise Law.SET_PIECES.broken("the last minute has not begun")
        self.hand_over(sheet, sheet.owed.pop().side)

    def substitute(
        self,
        sheet: Sheet,
        side: Seat,
        member_out: Label | None = None,
        member_in: Label | None = None,
        reason: Label | None = None,
    ) -> None:
        """One player replaces another."""
        pending = self.awarded(sheet) or (sheet.timed and sheet.owed)
        if pending and member_out not in sheet.rosters[side].replaceable:
            raise Law.SUBSTITUTIONS.broken("a penalty throw is pending")
        super().substitute(sheet, side, member_out, member_in, reason)

    # Time-outs

    def allowances(self, sheet: Sheet) -> Sequence[Allowance]:
        return [Allowance(2)]

    def timeout(self, sheet: Sheet, side: Seat, in_possession: bool = True) -> None:
        """The side calls a time-out. One that it is not entitled to is punished."""
        if not in_possession:
            self.owe_penalty(sheet, 1 - side)
            return
        self.end_exclusions(sheet, side)
        if self.has_timeout(sheet, side):
            super().timeout(sheet, side)
        else:
            self.hand_over(sheet, 1 - side)

    def timeout_limits(self, sheet: Sheet) -> Limits:
        return {}

    def summary(self, sheet: Sheet, /) -> Json:
        fouls = [card for card in sheet.cards if card.member and card.kind in PERSONAL_FOULS]
        counts = [dict(Counter(card.member for card in fouls if card.side == side)) for side in self.seats]
        return super().summary(sheet) | {"player_fouls": counts}
