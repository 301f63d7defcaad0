"""Cards for conduct."""

from collections.abc import Sequence

from ruleatlas.core import Impossible, Label, Laws, Limits, Remark, Seat, event, who
from ruleatlas.sports.field.entries import MOST_CARDS
from ruleatlas.sports.field.event import F, FieldEvent


class CardLaw(Laws):
    CARDS = "A yellow card is a warning. A second, even if the first was in an earlier round, or a red disqualifies."


class Cards(FieldEvent[F]):
    card_kinds: Sequence[str] = ("yellow", "red")
    sent_off_as: str = "dsq"

    @event(law=CardLaw.CARDS, weight=0.2)
    def card(self, field: F, player: Seat, kind: Label, reason: Remark | None = None) -> None:
        """Show a player a card."""
        self.check_may_record(field, player)
        entrant = field.entrants[player]
        if len(entrant.cards) == MOST_CARDS:
            raise CardLaw.CARDS.broken(f"{who(player)} already has {MOST_CARDS} cards")

        entrant.cards = [*entrant.cards, kind]
        if (why := self.sending_off(entrant.cards)) and not entrant.status:
            entrant.status, entrant.reason = self.sent_off_as, reason or why

    def card_values(self) -> Limits:
        return {"kind": self.card_kinds}

    def sending_off(self, cards: Sequence[str]) -> str | None:
        """Why these cards put their holder out of the event, if they do."""
        if "red" in cards:
            return "red card"
        return "second yellow card" if cards.count("yellow") > 1 else None

    def verify_results(self, field: F, /) -> None:
        super().verify_results(field)
        for seat, entrant in enumerate(field.entrants):
            if entrant.cards and not set(entrant.cards) <= set(self.card_kinds):
                raise Impossible(f"{who(seat)} holds a card that this sport does not show")
            if entrant.cards and self.sending_off(entrant.cards) and not entrant.status:
                raise Impossible(f"the cards of {who(seat)} should have ended their event")
