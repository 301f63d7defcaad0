"""Crazy Eights, as the Volity network played it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from ruleatlas.core import About, Impossible, Json, Laws, Participants, Result, Seat, move, ranking
from ruleatlas.games.cards.concessions import ConcessionLaw
from ruleatlas.games.cards.guards import during, each_card
from ruleatlas.games.cards.ledger import Goal
from ruleatlas.games.cards.pack import RANKS, Card, PackLaw, Pile, check_holds, pack_of, pip_value, rank
from ruleatlas.games.cards.recycling import RecyclingLaw
from ruleatlas.games.cards.shedding import Shedding, SheddingTable, SheddingView


class Law(Laws):
    DEAL = (
        "Two players get seven cards each from a pack of 52, and three or four get five. The next card is turned"
        " up as the starter, and the first seat begins."
    )
    MATCHING = "Play a card of the current suit or of the top discard's rank, or any eight."
    NAMING_SUIT = (
        "After playing an eight, name the suit that must follow. An eight as starter keeps its own suit."
    )
    DRAWING = (
        "A player with nothing to play is dealt cards until one fits. You may also draw by choice, and it stays"
        " your turn. A player who can neither play nor draw is passed over."
    )
    LOWEST_POINTS = (
        "The first empty hand ends the game. Players rank by the fewest points held: an eight counts 50, a court"
        " card 10, an ace 1 and any other card its number."
    )


class Table(SheddingTable, kw_only=True):
    phase: Literal["dealing", "playing", "naming", "reshuffling", "ended"]


def points(card: str) -> int:
    return 50 if rank(card) == "8" else pip_value(card)


def playable(table: Table) -> Pile:
    return [card for card in table.hands[table.turn] if rank(card) == "8" or table.matches(card)]


class CrazyEights(Shedding[Table]):
    about = About(
        scope="One hand: matching, eights, drawing, reshuffles and the ranking by points held.",
        basis="Volity's Crazy Eights, version 1.1",
        limitations=(
            "No card but the eight has a special effect, and there is no match over several hands.",
            "Unlike Volity's own referee, it keeps the top discard out of a reshuffle and needs two players.",
        ),
    )
    laws = (Law, RecyclingLaw, PackLaw, ConcessionLaw)
    participants = Participants(2, 4)
    omits = ("setup",)

    @cached_property
    def pack(self) -> Pile:
        return pack_of(RANKS)

    @property
    def hand_size(self) -> int:
        return 7 if self.players == 2 else 5

    def goal(self) -> Goal:
        return Goal(Law.LOWEST_POINTS, lowest_wins=True)

    def initial(self) -> Table:
        return self.laid(Table)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.discards, table.stock = rest[:1], rest[1:]
        self.draw_until_able(table)

    def in_play(self, table: Table) -> None:
        """No suit is waiting to be named."""
        if table.phase == "naming":
            raise Law.NAMING_SUIT.broken("a suit must first be named for the eight")

    @move(when=(in_play, during(Law.MATCHING, "playing")), law=PackLaw.OWN_CARDS)
    def play(self, table: Table, actor: Seat, card: Card) -> None:
        """Play a card to the discards."""
        check_holds(actor, table.hands[actor], [card])
        if rank(card) != "8":
            self.check_matches(table, card)

        self.shed(table, actor, card)
        if not table.hands[actor]:
            self.close_hand(table, ({"cards_held": sum(map(points, hand))} for hand in table.hands))
        elif rank(card) == "8":
            table.phase = "naming"
        else:
            self.end_turn(table)

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return each_card(playable(table))

    def cards_to_draw(self, table: Table) -> None:
        """There is a card to draw, in the stock or under the top discard."""
        if not table.stock and not self.spent(table):
            raise Law.DRAWING.broken("the stock is empty and there is nothing to reshuffle")

    @move(when=(in_play, during(Law.DRAWING, "playing"), cards_to_draw), weight=0.05)
    def draw(self, table: Table) -> None:
        """Draw a card, and keep the turn."""
        self.draw_cards(table, 1)

    def after_drawing(self, table: Table, cards: Pile) -> None:
        self.draw_until_able(table)

    def end_turn(self, table: Table) -> None:
        table.turn = self.after(table.turn)
        self.draw_until_able(table)

    def draw_until_able(self, table: Table) -> None:
        """Passes cannot go all the way round: with nothing left to draw, somebody holds an eight."""
        table.phase = "playing"
        while not playable(table):
            if table.stock:
                self.draw_from(table.stock, table, table.turn)
            elif self.spent(table):
                self.draw_cards(table, 1)
                return
            else:
                table.turn = self.after(table.turn)

    def final_standings(self, table: Table) -> Result:
        return ranking(self.placings(table.totals), Law.LOWEST_POINTS)

    def view(self, table: Table, seat: int | None) -> SheddingView:
        return SheddingView(**self.shown(table, seat))

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table)

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if (table.named or table.phase == "naming") and rank(table.discards[-1]) != "8":
            raise Impossible("a suit is named only for an eight", "/named")
