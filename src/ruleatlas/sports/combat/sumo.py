"""Sumo: one bout, a team match or a three-way play-off."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    Placing,
    Result,
    Seat,
    Variant,
    awaiting,
    event,
    note,
    who,
    win,
)
from ruleatlas.sports.combat.bout import Absence, BoutLaw, Combat, Contest

Ruling = Literal["upheld", "reversed", "rematch"]


class Law(Laws):
    BOUT = (
        "Whoever first touches outside the ring, or inside it with anything but the soles, loses. There are no points,"
        " no time limit and no draws, and the referee always names a winner."
    )
    FALSE_START = "A false start (matta) costs nothing, and the wrestlers start again."
    REVIEW = (
        "Directly after a call the judges may confer (mono-ii), and uphold it, reverse it or order a rematch"
        " (torinaoshi), as often as need be. A call that leads to a rematch counts for nobody. A call that"
        " would end the match is final unless it is recorded with `conference`."
    )
    FOUL = "A forbidden act (hansoku), such as pulling hair or punching, loses the bout, as does a belt that comes off."
    FORFEIT = "A wrestler who is absent from a bout or its rematch, or an empty place in a team, loses it by default."
    TEAMS = "Teams meet member by member in their listed order. All the bouts are fought, and most wins take the match."
    THREE_WAY = (
        "In a three-way play-off two are drawn to meet, the winner stays on against the one who waits, and two wins in"
        " a row take the title."
    )


class Options(Variant):
    team_size: Annotated[Literal[1, 3, 5], note("The members of a team; 1 for individuals.")] = 1
    format: Annotated[Literal["single", "three_way"], note("Two meet, or three in a play-off.")] = "single"

    def __post_init__(self) -> None:
        if self.format == "three_way" and self.team_size > 1:
            raise ValueError("a three-way play-off is between individuals")


class Call(Data, omit_defaults=True):
    winner: Seat
    loser: Seat
    technique: Label | None = None
    review: Ruling | Literal["pending"] | None = None


class Sheet(Contest, kw_only=True):
    calls: list[Call] = []
    false_starts: Count = 0
    restarted: bool = False
    """Whether the next bout has had a false start, so that the last call can no longer be reviewed."""


class Sumo(Combat[Sheet]):
    about = About(
        scope="A bout with its conferences and rematches, a team match, or a three-way play-off.",
        basis="The rules of the Japan Sumo Association, and of the International Sumo Federation for teams",
        limitations=(
            "A winning technique is only a label, and a pause for water in a long bout is not recorded.",
            "Both teams leaving the same place empty is not covered.",
        ),
    )
    laws = (Law, BoutLaw.DISQUALIFICATION, BoutLaw.ABANDONMENT)
    options: Options

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        return Participants(3 if options.format == "three_way" else 2)

    def initial(self) -> Sheet:
        return Sheet()

    def has_begun(self, sheet: Sheet) -> bool:
        return bool(sheet.calls)

    def pairing(self, sheet: Sheet) -> Sequence[int]:
        """Who may be in the next bout: all three until the draw of a play-off is known."""
        if not sheet.calls or self.players == 2:
            return self.seats
        last = sheet.calls[-1]
        if last.review == "rematch":
            return sorted((last.winner, last.loser))
        return [seat for seat in self.seats if seat != last.loser]

    def opponent_of(self, sheet: Sheet, player: int, opponent: int | None) -> int:
        pairing = self.pairing(sheet)
        if player not in pairing:
            raise Law.THREE_WAY.broken(f"{who(player)} sits this bout out")
        others = [seat for seat in pairing if seat != player and opponent in (None, seat)]
        if not others:
            raise Law.BOUT.broken(f"{who(player)} does not meet that opponent now")
        if len(others) > 1:
            raise Law.THREE_WAY.needs("name the `opponent` in the first bout")
        return others[0]

    # Bouts

    def no_conference(self, sheet: Sheet) -> None:
        """The judges are not conferring."""
        if is_conferring(sheet):
            raise Law.REVIEW.broken("the judges are conferring: record their `review`")

    def enter(self, sheet: Sheet, call: Call) -> None:
        sheet.calls.append(call)
        sheet.restarted = False

    @event(when=no_conference, law=Law.BOUT, weight=10)
    def bout(
        self,
        sheet: Sheet,
        winner: Seat,
        technique: Label | None = None,
        opponent: Seat | None = None,
        conference: bool = False,
    ) -> None:
        """Record the referee's call. With `conference` it awaits the judges' review."""
        loser = self.opponent_of(sheet, winner, opponent)
        self.enter(sheet, Call(winner, loser, technique, "pending" if conference else None))

    def bout_limits(self, sheet: Sheet) -> Limits:
        return {"winner": self.pairing(sheet), "opponent": self.pairing(sheet)}

    def bout_sample(self, sheet: Sheet, rng: Random) -> Json:
        winner, opponent = rng.sample(self.pairing(sheet), 2)
        return {"winner": winner, "opponent": opponent, "conference": rng.random() < 0.3}

    @event(when=no_conference)
    def false_start(self, sheet: Sheet) -> None:
        """Record a false start."""
        sheet.false_starts += 1
        sheet.restarted = True

    @event(when=no_conference, law=Law.FOUL, weight=0.3)
    def foul(self, sheet: Sheet, player: Seat, opponent: Seat | None = None) -> None:
        """Record that a wrestler loses the bout by a forbidden act."""
        self.enter(sheet, Call(self.opponent_of(sheet, player, opponent), player, "hansoku"))

    def forfeit(
        self, sheet: Sheet, player: Seat, reason: Absence | None = None, opponent: Seat | None = None
    ) -> None:
        """Record that a wrestler, or a team's next member, loses the bout by default."""
        self.no_conference(sheet)
        self.enter(sheet, Call(self.opponent_of(sheet, player, opponent), player, "fusen"))

    def forfeit_limits(self, sheet: Sheet) -> Limits:
        return {"player": () if is_conferring(sheet) else self.pairing(sheet)}

    def disqualify(self, sheet: Sheet, player: Seat | None = None, both: bool = False) -> None:
        """Disqualify one of two wrestlers or teams, or `both`."""
        if self.players > 2:
            raise Law.THREE_WAY.broken("a wrestler who is out of a play-off forfeits each bout")
        super().disqualify(sheet, player, both)

    # Conferences

    def may_review(self, sheet: Sheet) -> None:
        """A call has just been made."""
        if not is_reviewable(sheet):
            raise Law.REVIEW.broken("there is no fresh call to review")

    @event(when=may_review, law=Law.REVIEW)
    def review(self, sheet: Sheet, result: Ruling, technique: Label | None = None) -> None:
        """Record what the judges decided. A foul that they found is a reversal with the `technique` hansoku."""
        call = sheet.calls[-1]
        call.review = result
        if result == "reversed":
            call.winner, call.loser, call.technique = call.loser, call.winner, None
        call.technique = technique or call.technique

    # The result

    def standing(self, sheet: Sheet) -> list[int]:
        winners = [call.winner for call in decided(sheet)]
        return [winners.count(seat) for seat in self.seats]

    def decision(self, sheet: Sheet) -> Result | None:
        if is_conferring(sheet):
            return awaiting(Law.REVIEW, "the judges' review")
        return self.winner_by(decided(sheet))

    def winner_by(self, bouts: Sequence[Call]) -> Result | None:
        winners = [call.winner for call in bouts]
        if self.players > 2:
            in_a_row = len(winners) > 1 and winners[-1] == winners[-2]
            return win(winners[-1], Law.THREE_WAY, "two_in_a_row") if in_a_row else None
        if len(winners) < self.options.team_size:
            return None
        if self.options.team_size > 1:
            return win(max(self.seats, key=winners.count), Law.TEAMS, "wins")
        if bouts[0].technique == "fusen":
            return win(winners[0], Law.FORFEIT, "fusen", kind="forfeit")
        if bouts[0].technique == "hansoku":
            return win(winners[0], Law.FOUL, "hansoku")
        return win(winners[0], Law.BOUT)

    def placings(self, sheet: Sheet, verdict: Result) -> Sequence[Placing]:
        if self.players == 2:
            return super().placings(sheet, verdict)
        placings = [
            Placing(seat, 1 if seat in verdict.winners else 2, wins)
            for seat, wins in enumerate(self.standing(sheet))
        ]
        return sorted(placings, key=lambda placing: placing.place or 0)

    def summary(self, sheet: Sheet) -> Json:
        bouts = decided(sheet)
        return super().summary(sheet) | {
            "technique": bouts[-1].technique if bouts else None,
            "reversed": bool(bouts) and bouts[-1].review == "reversed",
            "rematches": sum(call.review == "rematch" for call in sheet.calls),
            "false_starts": sheet.false_starts,
            "bouts": [
                {"winner": call.winner, "loser": call.loser, "technique": call.technique} for call in bouts
            ],
            "next": None if self.verdict(sheet) else list(self.pairing(sheet)),
        }

    def verify(self, sheet: Sheet) -> None:
        super().verify(sheet)
        if self.players > 2 and sheet.stop and sheet.stop.method != "no_contest":
            raise Impossible("a play-off ends only by its bouts", "/stop")
        earlier = Sheet()
        for call in sheet.calls:
            if self.decision(earlier) is not None:
                raise Impossible("a bout was fought after the result, or during a conference", "/calls")
            self.opponent_of(earlier, call.winner, call.loser)
            earlier.calls = [*decided(earlier)[-self.options.team_size :], call]


def decided(sheet: Sheet) -> list[Call]:
    return [call for call in sheet.calls if call.review not in ("rematch", "pending")]


def is_conferring(sheet: Sheet) -> bool:
    return bool(sheet.calls) and sheet.calls[-1].review == "pending"


def is_reviewable(sheet: Sheet) -> bool:
    if not sheet.calls or sheet.restarted:
        return False
    return sheet.calls[-1].review in (None, "pending") and sheet.calls[-1].technique != "fusen"
