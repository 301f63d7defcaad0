"""What football and futsal share: yellow and red cards, and kicks from the penalty mark between equal numbers."""

from ruleatlas.core import Seat, event, quoted, who
from ruleatlas.sports.roster import Members, check_distinct
from ruleatlas.sports.team.cards import Cards, Sanction, earlier
from ruleatlas.sports.team.laws import TeamLaw
from ruleatlas.sports.team.periods import S
from ruleatlas.sports.team.sheet import Booking
from ruleatlas.sports.team.shootouts import Shootouts


class Cautions(Cards[S]):
    """Two yellows make a red, except that those of the match do not carry into a shoot-out."""

    def sanction_for(self, sheet: S, card: Booking) -> Sanction:
        cautioned = any(each.in_shootout == card.in_shootout for each in earlier(sheet, card, "yellow"))
        offender = card.member or card.official
        if (
            card.kind == "second_yellow"
            and offender
            and not cautioned
            and not self.unnamed_caution(sheet, card)
        ):
            raise TeamLaw.CARDS.broken(f"{quoted(offender)} has no caution that still counts")
        return self.sanctions["red" if card.kind == "yellow" and cautioned else card.kind]

    def unnamed_caution(self, sheet: S, card: Booking) -> bool:
        unnamed = (card.side, "yellow", None, None)
        return any((each.side, each.kind, each.member, each.official) == unnamed for each in sheet.cards)


class EqualNumbers(Shootouts[S]):
    """The larger side leaves players out of the shoot-out to match the smaller."""

    def kickers(self, sheet: S, side: int) -> int | None:
        """How many of a side's players are entitled to kick, if that is known."""
        raise NotImplementedError

    @event(when=Shootouts.in_shootout, law=TeamLaw.SHOOTOUT, weight=0)
    def reduce(self, sheet: S, side: Seat, members: Members) -> None:
        """The larger side names those whom it leaves out of the shoot-out."""
        assert sheet.shootout
        dropped = sheet.shootout.dropped[side]
        check_distinct(members)
        for member in members:
            self.check_taker(sheet, side, member)
        dropped += members

        own, others = self.kickers(sheet, side), self.kickers(sheet, 1 - side)
        if own is not None and others is not None and len(dropped) > own - others:
            raise TeamLaw.SHOOTOUT.broken(
                f"{who(side)} has {own} players to {others}, and cannot leave out so many"
            )

    def check_taker(self, sheet: S, side: int, member: str) -> None:
        super().check_taker(sheet, side, member)
        if sheet.shootout and member in sheet.shootout.dropped[side]:
            raise TeamLaw.SHOOTOUT.broken(f"{quoted(member)} was left out to make the numbers equal")
