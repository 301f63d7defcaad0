"""Timed penalties. They run on playing time, so they pause in intervals and carry into later periods."""

from collections.abc import Collection

from ruleatlas.core import Impossible, Json, Label, Limits, Seat, event, quoted, who
from ruleatlas.core.figures import time_text
from ruleatlas.sports.roster import RosterLaw
from ruleatlas.sports.team.cards import Cards, Sanction
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import PeriodGame, S
from ruleatlas.sports.team.sheet import Booking, Duration, Review, Scored, Suspension


def follows(later: Suspension, first: Suspension) -> bool:
    """Whether two suspensions are served one after the other, as those of one offender are."""
    return later.card == first.card or (later.member is not None and later.member == first.member)


def soonest(suspensions: list[Suspension]) -> list[Suspension]:
    """Of those that a goal can end, the one with the least time left, if any."""
    return sorted((each for each in suspensions if each.ends_on_goal), key=lambda each: each.left_ms)[:1]


def remove(suspensions: list[Suspension], ended: Suspension) -> None:
    suspensions[:] = [each for each in suspensions if each is not ended]


class Suspensions(Cards[S]):
    most_running: int | None = None
    """How many places suspensions can cost a side at once. Further ones wait their turn."""
    stated_durations: Collection[int] = ()
    """The lengths that an official may give a suspension, where there is a choice."""
    stand_ins = False
    """Whether a team-mate may have to serve a penalty."""
    barred_from_shootout: Collection[str] | None = None
    """The kinds of card whose unexpired time keeps a player out of a shoot-out; None for all."""

    def card(
        self,
        sheet: S,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        on_bench: bool | None = None,
        duration_ms: Duration | None = None,
        served_by: Label | None = None,
    ) -> None:
        """A player or a team official is sanctioned. `on_bench` says where a player was, if the sheet does not."""
        card = self.booking(sheet, side, kind, member, official, on_bench)
        card.duration_ms, card.served_by = duration_ms, served_by
        self.book(sheet, card)

    def card_values(self) -> Limits:
        values = {**super().card_values(), "duration_ms": self.stated_durations}
        return values if self.stand_ins else values | {"served_by": []}

    def impose(self, sheet: S, card: Booking, sanction: Sanction) -> None:
        if card.duration_ms and not sanction.time_ms:
            raise TeamLaw.CARDS.broken(f"a card of kind {card.kind} has no duration")
        if card.served_by != card.member:
            self.check_playing(sheet, card.side, card.served_by)
        if sanction.dismisses:
            # What is left to serve matters only while it keeps the side short.
            sheet.suspensions = [
                each
                for each in sheet.suspensions
                if not self.is_offenders(each, card) or (each.short and not sanction.for_good)
            ]
        if sanction.time_ms and sheet.phase == "play":
            self.suspend(sheet, card, sanction)

        super().impose(sheet, card, sanction)
        if sanction.time_ms and sanction.short and self.costs_place(card):
            self.count_heads(sheet, card.side)

    def is_offenders(self, suspension: Suspension, card: Booking) -> bool:
        return card.member is not None and (suspension.side, suspension.member) == (card.side, card.member)

    def suspend(self, sheet: S, card: Booking, sanction: Sanction) -> None:
        sheet.suspensions += self.parts(sheet, len(sheet.cards), card, sanction)

    def parts(self, sheet: S, index: int, card: Booking, sanction: Sanction) -> list[Suspension]:
        """The suspensions that a card brings, in the order in which they are served."""
        short = sanction.short and self.costs_place(card)
        if not sanction.time_ms or (not short and (card.official or sanction.dismisses)):
            return []
        return [
            Suspension(
                side=card.side,
                card=index,
                left_ms=card.duration_ms or sanction.time_ms,
                member=self.server(sheet, card),
                served_by=card.served_by if short else None,
                short=short,
                ends_on_goal=sanction.ends_on_goal,
                timing="timed" if sheet.timed else "untimed",
            )
            for _ in range(sanction.parts)
        ]

    def server(self, sheet: S, card: Booking) -> str | None:
        """The player who sits out a card's time."""
        return card.member

    # The clocks

    def running(self, sheet: S, side: int) -> list[Suspension]:
        """A side's suspensions whose clocks run, oldest first. Time that costs a place is served first."""
        own = [each for each in sheet.suspensions if each.side == side]
        own.sort(key=lambda each: not each.short)
        running: list[Suspension] = []
        for index, suspension in enumerate(own):
            box_full = suspension.short and len(running) == self.most_running
            if not box_full and not any(follows(suspension, first) for first in own[:index]):
                running.append(suspension)
        return running

    def costing(self, sheet: S, side: int) -> list[Suspension]:
        """The suspensions that keep a side short now."""
        return [each for each in self.running(sheet, side) if each.short]

    def places(self, sheet: S, side: int) -> int:
        return super().places(sheet, side) - len(self.costing(sheet, side))

    def heads(self, sheet: S, side: int) -> int:
        perhaps_over = sum(each.timing == "estimated" for each in self.costing(sheet, side))
        return super().heads(sheet, side) + perhaps_over

    def pass_time(self, sheet: S, time_ms: int) -> None:
        super().pass_time(sheet, time_ms)
        if not sheet.suspensions:
            return
        for side in self.seats:
            self.serve(sheet, side, time_ms)
        for suspension in sheet.suspensions:
            if suspension.timing == "untimed":
                suspension.timing = "estimated"

    def serve(self, sheet: S, side: int, time_ms: int) -> None:
        while time_ms and (
            clocks := [each for each in self.running(sheet, side) if each.timing != "untimed"]
        ):
            step = min(time_ms, *(each.left_ms for each in clocks))
            time_ms -= step
            for suspension in clocks:
                suspension.left_ms -= step
            sheet.suspensions = [each for each in sheet.suspensions if each.left_ms]

    def open_shootout(self, sheet: S) -> None:
        super().open_shootout(sheet)
        if (barred := self.barred_from_shootout) is not None:
            sheet.suspensions = [each for each in sheet.suspensions if sheet.cards[each.card].kind in barred]

    # Who is sitting

    def sitting(self, sheet: S, side: int, member: str | None) -> list[Suspension]:
        if member is None:
            return []
        return [
            each
            for each in sheet.suspensions
            if each.side == side and member in (each.member, each.served_by)
        ]

    def may_have_ended(self, sheet: S, suspension: Suspension) -> bool:
        """Whether the player's reappearance is enough to show that a suspension is over."""
        return suspension.timing == "estimated"

    def check_not_suspended(self, sheet: S, side: int, member: str | None) -> None:
        for suspension in self.sitting(sheet, side, member):
            if not self.may_have_ended(sheet, suspension):
                known = sheet.timed and suspension.timing == "timed"
                until = (
                    f"for {time_text(suspension.left_ms)} more"
                    if known
                    else "until a release or a later reading"
                )
                raise RosterLaw.ELIGIBILITY.broken(f"{quoted(member)} is suspended {until}")
            remove(sheet.suspensions, suspension)

    def check_playing(self, sheet: S, side: int, member: str | None) -> None:
        super().check_playing(sheet, side, member)
        self.check_not_suspended(sheet, side, member)

    def replace(
        self, sheet: S, side: int, member_out: str | None, member_in: str | None, reason: str | None
    ) -> None:
        self.check_not_suspended(sheet, side, member_in)
        self.check_place_open(sheet, side, member_out)
        super().replace(sheet, side, member_out, member_in, reason)

    def roll(self, sheet: S, side: int, member_out: str | None, member_in: str | None) -> None:
        self.check_place_open(sheet, side, member_out)
        super().roll(sheet, side, member_out, member_in)

    def check_place_open(self, sheet: S, side: int, member: str | None) -> None:
        """Nobody replaces a player whose suspension keeps the side short."""
        if any(each.short for each in self.sitting(sheet, side, member)):
            self.check_not_suspended(sheet, side, member)

    def lineup_size(self, sheet: S, side: int, members: list[str]) -> int:
        if self.changes_roll(sheet):
            for member in members:
                self.check_not_suspended(sheet, side, member)
        keeping_positions = [each for each in self.costing(sheet, side) if each.member in members]
        return super().lineup_size(sheet, side, members) + len(keeping_positions)

    # Early ends

    @event(when=PeriodGame.in_play, law=TeamLaw.SUSPENSIONS, weight=0.4)
    def release(self, sheet: S, side: Seat, member: Label | None = None) -> None:
        """A suspension ends: the member's, or else the side's oldest. One that has already ended is passed over."""
        running = self.running(sheet, side)
        ending = [each for each in running if member is None or member in (each.member, each.served_by)]
        if ending:
            self.check_release(sheet, ending[0])
            remove(sheet.suspensions, ending[0])
        elif self.sitting(sheet, side, member):
            raise TeamLaw.SUSPENSIONS.broken(f"the time of {quoted(member)} has not started")
        elif not any(
            card.side == side and member in (None, card.member, card.served_by) for card in sheet.cards
        ):
            raise TeamLaw.SUSPENSIONS.broken(
                f"{quoted(member) if member else who(side)} has had no suspension"
            )

    def release_limits(self, sheet: S) -> Limits:
        return {"side": sorted({card.side for card in sheet.cards})}

    def check_release(self, sheet: S, suspension: Suspension) -> None:
        if sheet.timed and suspension.timing == "timed" and not self.may_have_ended(sheet, suspension):
            raise TeamLaw.SUSPENSIONS.broken(f"the suspension has {time_text(suspension.left_ms)} to run")

    def ended_by(self, sheet: S, scored: Scored) -> list[Suspension]:
        """The suspensions that a score ends."""
        return []

    def oldest_if_outnumbered(self, sheet: S, side: int) -> list[Suspension]:
        if self.places(sheet, side) >= self.places(sheet, 1 - side):
            return []
        return soonest(self.costing(sheet, side))

    def add_score(self, sheet: S, scored: Scored) -> None:
        super().add_score(sheet, scored)
        assert sheet.review
        sheet.review.released = self.ended_by(sheet, scored)
        for suspension in sheet.review.released:
            remove(sheet.suspensions, suspension)

    def undo_score(self, sheet: S, scored: Scored, review: Review) -> None:
        super().undo_score(sheet, scored, review)
        for suspension in reversed(review.released):
            # Time played since the score has already come off the next part, if there is one.
            if not any(each.card == suspension.card for each in sheet.suspensions):
                suspension.left_ms -= sheet.clock_ms - review.clock_ms
            if suspension.left_ms > 0:
                sheet.suspensions.insert(0, suspension)

    def summary(self, sheet: S, /) -> Json:
        running = self.running(sheet, 0) + self.running(sheet, 1)
        rows = [
            {
                "side": each.side,
                "member": each.member,
                "kind": sheet.cards[each.card].kind,
                "left": time_text(each.left_ms) if each.timing == "timed" else None,
                "running": any(each is clock for clock in running),
                "short": each.short,
            }
            for each in sheet.suspensions
        ]
        return super().summary(sheet) | {"suspensions": rows}

    def verify(self, sheet: S, /) -> None:
        super().verify(sheet)
        for suspension in sheet.suspensions + (sheet.review.released if sheet.review else []):
            if suspension.card >= len(sheet.cards) or sheet.cards[suspension.card].side != suspension.side:
                raise Impossible("a suspension follows from no card", "/suspensions")
