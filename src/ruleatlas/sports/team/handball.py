"""Indoor handball."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Variant, note, quoted, who
from ruleatlas.sports.roster import Squad
from ruleatlas.sports.team.cards import WARNING, Sanction, alongside, earlier
from ruleatlas.sports.team.laws import COMMON_LAWS
from ruleatlas.sports.team.restarts import Restarts
from ruleatlas.sports.team.schedule import MINUTE, Schedule, in_full
from ruleatlas.sports.team.set_pieces import SetPieces
from ruleatlas.sports.team.sheet import Booking, Sheet
from ruleatlas.sports.team.shootouts import Procedure, Shootouts
from ruleatlas.sports.team.suspensions import Suspensions
from ruleatlas.sports.team.timeouts import Allowance, Timeouts, each_half

TWO_MINUTES = 2 * MINUTE
FOUR_MINUTES = 4 * MINUTE
SUSPENSION = Sanction(TWO_MINUTES)
DISQUALIFICATION = Sanction(TWO_MINUTES, dismisses=True)


class Law(Laws):
    LINEUP = (
        "A side has up to 7 players on court, with or without a goalkeeper, and lists up to 16. It needs 5 to start,"
        " and may play on with fewer."
    )
    PERIODS = "There are two halves of {options.period_minutes} minutes."
    SCORING = "A goal counts 1, from open play or from a 7-metre throw."
    RESTARTS = "Each side throws off in one half, and the side that concedes a goal throws off after it."
    SET_PIECES = "A 7-metre throw or a free throw that is owed at the signal is taken."
    SUBSTITUTIONS = "Substitutions are unlimited, and players may return."
    TIMEOUTS = (
        "A side has three time-outs of a minute: no more than 2 in a half, and 1 in the last 5 minutes. Under"
        " `one_per_half` it has 1 in each half. There are none in overtime."
    )
    CARDS = (
        "A player has at most one yellow card, a side's players three, and its officials one between them, as they"
        " have one suspension. A player's third suspension, a red card or a blue puts the offender out of the match."
    )
    SUSPENSIONS = (
        "A suspension or a disqualification, even of someone on the bench, leaves the side one short for 2 minutes."
        " A player's further offence before play restarts makes it 4. They run side by side, and no goal ends one."
    )
    RESULT = "The side with more goals wins. A level match is drawn, unless a `tie_break` is chosen."
    TIE_BREAK = "Overtime is two halves of 5 minutes, played out, and two more if they end level."
    SHOOTOUT = (
        "Five players of each side, none suspended or disqualified, take 7-metre throws in turn. If those end level,"
        " the other side goes first, and the throws go on in pairs until one side leads."
    )


class Options(Variant):
    tie_break: Annotated[
        Literal["none", "overtime", "shootout"],
        note("What follows a level match. Overtime leads on to a shoot-out."),
    ] = "none"
    timeouts: Annotated[Literal["three", "one_per_half"], note("Each side's time-outs.")] = "three"
    period_minutes: Annotated[Literal[20, 25, 30], note("The length of a half.")] = 30


class Handball(Shootouts[Sheet], Suspensions[Sheet], SetPieces[Sheet], Timeouts[Sheet], Restarts[Sheet]):
    about = About(
        scope="A match: goals, 7-metre throws, punishments, time-outs, overtime and the shoot-out.",
        basis="IHF Rules of the Game, indoor handball, 2022",
        limitations=(
            "Fouls, passive play and the grade of a punishment are for the referees.",
            "Whether a side had the ball when it called a time-out is not checked.",
        ),
    )
    laws = (Law, *COMMON_LAWS)
    options: Options

    squad = Squad(players=7, listed=16, to_start=5)
    bench_costs_place = True
    stated_durations = (TWO_MINUTES, FOUR_MINUTES)
    set_pieces = {"seven_metre": "seven_metre", "free_throw": "goal"}
    procedure = Procedure(first_turn="swaps_once")

    def initial(self) -> Sheet:
        return Sheet()

    def plan(self) -> Schedule:
        tie_break = self.options.tie_break
        overtime = 2 * in_full(2, 5 * MINUTE) if tie_break == "overtime" else []
        return Schedule(
            in_full(2, self.options.period_minutes * MINUTE), overtime, shootout=tie_break != "none"
        )

    def score_kinds(self) -> Mapping[str, int]:
        return {"goal": 1, "seven_metre": 1}

    def allowances(self, sheet: Sheet) -> Sequence[Allowance]:
        if self.options.timeouts == "one_per_half":
            return each_half(1)
        closing = Allowance(1, 2, 2, from_ms=(self.options.period_minutes - 5) * MINUTE)
        return [Allowance(3, 1, 2), *each_half(2), closing]

    # Punishments

    def card_kinds(self) -> Mapping[str, Sanction]:
        return {
            "yellow": WARNING,
            "suspension": SUSPENSION,
            "red": DISQUALIFICATION,
            "blue": DISQUALIFICATION,
        }

    def sanction_for(self, sheet: Sheet, card: Booking) -> Sanction:
        self.check_quota(sheet, card)
        if card.kind != "suspension":
            return self.sanctions[card.kind]
        suspensions = [*earlier(sheet, card, "suspension"), card]
        count = sum(2 if each.duration_ms == FOUR_MINUTES else 1 for each in suspensions)
        return DISQUALIFICATION if count >= 3 else SUSPENSION

    def check_quota(self, sheet: Sheet, card: Booking) -> None:
        alike = [
            each
            for each in sheet.cards
            if (each.side, each.kind, each.official is None) == (card.side, card.kind, card.official is None)
        ]
        if card.official and alike and card.kind in ("yellow", "suspension"):
            raise Law.CARDS.broken(f"the officials of {who(card.side)} have had their one {card.kind}")
        if card.kind == "yellow" and earlier(sheet, card, "yellow"):
            raise Law.CARDS.broken(f"{quoted(card.member)} has already been warned")
        if card.kind == "yellow" and len(alike) >= 3:
            raise Law.CARDS.broken(f"{who(card.side)} has had its three warnings")

    def book(self, sheet: Sheet, card: Booking) -> None:
        punished = [each for each in alongside(sheet, card) if each.kind != "yellow"]
        serving = self.sitting(sheet, card.side, card.member)
        if card.duration_ms != FOUR_MINUTES or not punished or not serving:
            super().book(sheet, card)
            return

        # The 4 minutes include the 2 that the first offence brought.
        card.duration_ms = None
        if not self.is_out(sheet, card):
            super().book(sheet, card)
        elif len(serving) == 1:
            serving[0].left_ms = FOUR_MINUTES

    def confirms(self, sheet: Sheet, card: Booking) -> bool:
        return super().confirms(sheet, card) or (card.kind == "blue" and not earlier(sheet, card, "blue"))
