"""Armwrestling."""

from random import Random
from typing import Annotated, Literal, get_args

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Pair,
    Result,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    win,
)
from ruleatlas.sports.combat.bout import CORNERS, Absence, BoutLaw, Combat, Contest, ahead, tally

Caution = Literal["warning", "early_start", "delay", "peg"]
Foul = Literal["foul", "elbow", "shoulder", "intentional_slip", "referees_grip"]
Offence = Literal[Caution, Foul, "late"]
WARNINGS = get_args(Caution)


class Law(Laws):
    MATCH = (
        "The best of {options.best_of} bouts with the {options.arm} arm wins the match. It stops once it is won, unless"
        " `all_bouts` are pulled."
    )
    PIN = "A pin wins the bout, unless it is made while fouling."
    GRIP = (
        "If no grip is agreed within {options.grip_s} seconds the referee sets it, as also after a foul. A slip without"
        " a foul puts the two in straps for the rest of the bout."
    )
    PENALTY = (
        "Two warnings, for an early start, delay or letting go of the peg, become one foul. The bout is lost by"
        " {options.fouls_to_lose} fouls, by any foul in a losing position, or by not reaching the table in 60 seconds."
        " Simultaneous fouls that would lose it for both are cancelled. Each bout starts with a clean sheet."
    )
    FORFEIT = "A competitor who withdraws gives the opponent the remaining bouts."


class Options(Variant):
    best_of: Annotated[Literal[1, 3, 5, 7], note("The most bouts that can be pulled.")] = 3
    arm: Annotated[Literal["right", "left"], note("The arm that is pulled with.")] = "right"
    fouls_to_lose: Annotated[Literal[2, 3], note("The fouls that lose a bout.")] = 2
    grip_s: Annotated[Literal[30, 60], note("The time allowed for agreeing a grip.")] = 30
    all_bouts: Annotated[bool, note("Every bout is pulled even after the match is decided.")] = False


class Call(Data):
    """A pin or a penalty within an exchange."""

    type: Literal["score", "penalty"]
    player: Seat
    kind: Offence = "foul"
    losing_position: bool = False


class Table(Data):
    """The bout in progress."""

    warnings: Pair[Annotated[int, between(0, 1)]]
    fouls: Pair[Annotated[int, between(0, 2)]]
    straps: bool = False
    referees_grip: bool = False


class Sheet(Contest, kw_only=True):
    winners: Annotated[list[Seat], length(0, 7)] = []
    table: Table


class Armwrestling(Combat[Sheet]):
    about = About(
        scope="A match of bouts, by their winners or by pins, warnings, fouls, slips and grips.",
        basis="World Armwrestling Federation table rules, in a best-of-three format",
        limitations=(
            "The set grip after a first foul, and the cancelling of simultaneous deciding fouls, are unconfirmed.",
            "What is a losing position, and the minute between bouts, are for the referees.",
        ),
    )
    laws = (Law, BoutLaw.DISQUALIFICATION, BoutLaw.ABANDONMENT)
    overruling = ("walkover", "retirement")
    options: Options

    def initial(self) -> Sheet:
        return Sheet(table=clean_table())

    def has_begun(self, sheet: Sheet) -> bool:
        return bool(sheet.winners) or sheet.table != clean_table()

    @event(law=Law.MATCH)
    def bout(self, sheet: Sheet, winner: Seat) -> None:
        """Record who won a bout, by whatever means."""
        sheet.winners.append(winner)
        sheet.table = clean_table()

    @event(law=Law.PIN)
    def score(self, sheet: Sheet, player: Seat) -> None:
        """Record a pin."""
        self.bout(sheet, player)

    @event(law=Law.PENALTY, weight=3)
    def penalty(
        self, sheet: Sheet, player: Seat, kind: Offence = "foul", losing_position: bool = False
    ) -> None:
        """Record a warning, a foul, or that a competitor is `late` to the table."""
        self.exchange(sheet, [Call("penalty", player, kind, losing_position)])

    @event(law=Law.PENALTY)
    def exchange(self, sheet: Sheet, events: Annotated[list[Call], length(1, 4)]) -> None:
        """Record a pin and penalties that came at the same time."""
        table = sheet.table
        warnings, fouls, beaten = list(table.warnings), list(table.fouls), [False, False]
        for call in (call for call in events if call.type == "penalty"):
            warnings[call.player] += call.kind in WARNINGS
            if call.kind not in WARNINGS or warnings[call.player] == 2:
                warnings[call.player] %= 2
                fouls[call.player] += 1
                last_foul = fouls[call.player] >= self.options.fouls_to_lose
                beaten[call.player] |= last_foul or call.losing_position or call.kind == "late"

        pins = {call.player for call in events if call.type == "score"}
        if len(pins) > 1:
            raise Law.PIN.broken("both cannot pin at once")
        clean_pins = [seat for seat in pins if fouls[seat] == table.fouls[seat]]
        if clean_pins:
            self.bout(sheet, clean_pins[0])
        elif (loser := ahead(beaten)) is not None:
            self.bout(sheet, 1 - loser)
        elif not any(beaten):
            table.referees_grip |= fouls != table.fouls
            table.warnings, table.fouls = warnings, fouls

    def exchange_sample(self, sheet: Sheet, rng: Random) -> Json:
        return {"events": [{"type": "penalty", "player": seat} for seat in CORNERS]}

    @event(weight=0.5)
    def slip(self, sheet: Sheet) -> None:
        """Record that the grip slipped without a foul."""
        sheet.table.straps = True

    @event(weight=0.5)
    def grip_timeout(self, sheet: Sheet) -> None:
        """Record that no grip was agreed in time."""
        sheet.table.referees_grip = True

    def forfeit(self, sheet: Sheet, player: Seat, reason: Absence | None = None) -> None:
        """Record that a competitor withdraws, and gives up the remaining bouts."""
        super().forfeit(sheet, player, reason)
        if max(self.standing(sheet)) > self.options.best_of // 2:
            sheet.stop = None
        while self.decision(sheet) is None:
            self.bout(sheet, 1 - player)

    def standing(self, sheet: Sheet) -> list[int]:
        return tally(sheet.winners)

    def is_finished(self, winners: list[int]) -> bool:
        if self.options.all_bouts:
            return len(winners) >= self.options.best_of
        return max(tally(winners)) > self.options.best_of // 2

    def decision(self, sheet: Sheet) -> Result | None:
        won = self.standing(sheet)
        return win(won.index(max(won)), Law.MATCH, "bouts") if self.is_finished(sheet.winners) else None

    def summary(self, sheet: Sheet) -> Json:
        table = sheet.table
        return super().summary(sheet) | {
            "bouts": sheet.winners,
            "warnings": table.warnings,
            "fouls": table.fouls,
            "straps": table.straps,
            "referees_grip": table.referees_grip,
        }

    def verify(self, sheet: Sheet) -> None:
        super().verify(sheet)
        if self.is_finished(sheet.winners[:-1]):
            raise Impossible("a bout was pulled after the match was over", "/winners")
        if self.is_finished(sheet.winners) and sheet.table != clean_table():
            raise Impossible("a bout was begun after the match was over", "/table")
        if max(sheet.table.fouls) >= self.options.fouls_to_lose:
            raise Impossible("those fouls would have lost the bout", "/table/fouls")


def clean_table() -> Table:
    return Table([0, 0], [0, 0])
