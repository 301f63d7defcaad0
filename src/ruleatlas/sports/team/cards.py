"""Warnings and dismissals. The offender's ban and the side's lost place are kept apart."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from ruleatlas.core import Impossible, Json, Label, Limits, Seat, event, quoted
from ruleatlas.sports.endings import TwoSided
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import S
from ruleatlas.sports.team.sheet import Booking, Sheet
from ruleatlas.sports.team.squads import Squads


class Sanction(NamedTuple):
    time_ms: int = 0
    """The length of the suspension, or of each of its parts."""
    parts: int = 1
    short: bool = True
    """Whether the side is a player short for that time."""
    ends_on_goal: bool = False
    dismisses: bool = False
    """Whether the offender is out of the match."""
    for_good: bool = False
    """Whether the place goes too."""


WARNING = Sanction()
SENDING_OFF = Sanction(dismisses=True, for_good=True)
EXCLUSION = Sanction(dismisses=True)
"""The offender leaves the match, and a team-mate may take the place."""


def earlier(sheet: Sheet, card: Booking, *kinds: str) -> list[Booking]:
    """A named offender's earlier cards, of some kinds or of all."""
    if card.member is None and card.official is None:
        return []
    offender = (card.side, card.member, card.official)
    own = (each for each in sheet.cards if (each.side, each.member, each.official) == offender)
    return [each for each in own if not kinds or each.kind in kinds]


def alongside(sheet: Sheet, card: Booking) -> list[Booking]:
    """The offender's earlier cards that bear the same period and reading as this one."""
    moment = (card.period, card.clock_ms)
    return [each for each in earlier(sheet, card) if (each.period, each.clock_ms) == moment]


class Cards(Squads[S]):
    """A sport gives `card_kinds`, and `sanction_for` where cards add up."""

    bench_costs_place = False
    """Whether a sanction against a substitute or an official also takes a player out of play."""

    def card_kinds(self) -> Mapping[str, Sanction]:
        raise NotImplementedError

    @cached_property
    def sanctions(self) -> Mapping[str, Sanction]:
        return self.card_kinds()

    def sanction_for(self, sheet: S, card: Booking) -> Sanction:
        """What a card brings, given the offender's earlier ones. It refuses a card that cannot be shown."""
        return self.sanctions[card.kind]

    @event(when=TwoSided.live, law=TeamLaw.CARDS, weight=0.4)
    def card(
        self,
        sheet: S,
        side: Seat,
        kind: Label,
        member: Label | None = None,
        official: Label | None = None,
        on_bench: bool | None = None,
    ) -> None:
        """A player or a team official is sanctioned. `on_bench` says where a player was, if the sheet does not."""
        self.book(sheet, self.booking(sheet, side, kind, member, official, on_bench))

    def card_values(self) -> Limits:
        return {"kind": list(self.sanctions)}

    def booking(
        self, sheet: S, side: int, kind: str, member: str | None, official: str | None, on_bench: bool | None
    ) -> Booking:
        """A card shown now."""
        if member is not None and official is not None:
            raise TeamLaw.CARDS.broken("a card is shown to a member or to an official, not to both")
        sheet.rosters[side].check_listed(member)
        if on_bench is None or not self.changes_roll(sheet):
            on_bench = self.known_off(sheet, side, member) or bool(
                on_bench and member not in sheet.rosters[side].on
            )
        card = Booking(side, kind, sheet.period, sheet.reading, member, official)
        card.on_bench = on_bench or official is not None
        card.in_shootout = sheet.shootout is not None
        return card

    def known_off(self, sheet: S, side: int, member: str | None) -> bool:
        return not self.changes_roll(sheet) and sheet.rosters[side].is_off(member)

    def book(self, sheet: S, card: Booking) -> None:
        if self.is_out(sheet, card):
            self.book_again(sheet, card)
        else:
            self.impose(sheet, card, self.sanction_for(sheet, card))

    def is_out(self, sheet: S, card: Booking) -> bool:
        if card.official is not None:
            return card.official in sheet.rosters[card.side].officials_dismissed
        return card.member in sheet.rosters[card.side].dismissed

    def book_again(self, sheet: S, card: Booking) -> None:
        """A sheet may list the dismissal that followed by itself. Nothing else is shown to someone who is out."""
        if not self.confirms(sheet, card):
            raise TeamLaw.CARDS.broken(f"{quoted(card.member or card.official)} is already out of the match")

    def confirms(self, sheet: S, card: Booking) -> bool:
        outright = [kind for kind, sanction in self.sanctions.items() if sanction.dismisses]
        shown = earlier(sheet, card, *outright)
        return card.kind in outright and all(each.kind == "second_yellow" != card.kind for each in shown)

    def impose(self, sheet: S, card: Booking, sanction: Sanction) -> None:
        sheet.cards.append(card)
        if sanction.dismisses:
            self.dismiss(sheet, card, sanction)
        if sanction.dismisses and self.costs_place(card):
            self.count_heads(sheet, card.side)

    def costs_place(self, card: Booking) -> bool:
        return self.bench_costs_place or not card.on_bench

    def dismiss(self, sheet: S, card: Booking, sanction: Sanction) -> None:
        roster = sheet.rosters[card.side]
        if card.official is not None:
            roster.officials_dismissed.append(card.official)
            return

        # An injured player who is sent off takes the empty place along, so that no substitute can fill it.
        vacated = card.member in roster.withdrawn and roster.missing > 0
        if card.member is not None or not card.on_bench:
            roster.dismiss(card.member)
        if sanction.for_good and vacated:
            roster.missing -= 1
        if sanction.for_good and (vacated or self.costs_place(card)):
            roster.lost = min(roster.lost + 1, self.squad.players - roster.missing)
        elif card.member is not None and not card.on_bench:
            roster.replaceable.append(card.member)

    def summary(self, sheet: S, /) -> Json:
        shown = [Counter(card.kind for card in sheet.cards if card.side == side) for side in self.seats]
        return super().summary(sheet) | {
            "cards": [dict(counts) for counts in shown],
            "dismissed": [roster.dismissed + roster.officials_dismissed for roster in sheet.rosters],
        }

    def verify(self, sheet: S, /) -> None:
        super().verify(sheet)
        if any(card.kind not in self.sanctions or card.period > sheet.period for card in sheet.cards):
            raise Impossible("a card is of no known kind, or in a period still to come", "/cards")
