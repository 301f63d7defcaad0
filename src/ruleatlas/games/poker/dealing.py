"""Taking a hand through its streets. The cards come from a pack given in advance, or are reported as they fall."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Annotated

from ruleatlas.core import Json, Laws, Limits, Seat, Secret, chance, event, length, quoted, who
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import FULL_PACK, PackLaw, Piece, Pile, check_whole_pack, shuffled
from ruleatlas.games.poker.betting import Betting
from ruleatlas.games.poker.pots import collect_bets
from ruleatlas.games.poker.table import UNKNOWN, Round, Street, Table

PACK = frozenset(FULL_PACK)
BETWEEN_HANDS = ("waiting", "ended")
Cards = Annotated[list[Piece], length(1, 7)]


class DealLaw(Laws):
    DEAL = (
        "A hand is dealt singly from the button's left, out of one pack of 52 cards. Either the whole pack is"
        " given in advance, or each street's cards are reported when they are due, and no card appears twice."
    )
    UNKNOWN_CARDS = "A card that is reported face down may be unknown, written ??, until it has to be shown."


def piles(table: Table) -> tuple[Pile, ...]:
    return (table.stock, table.burns, table.board, *table.hands, *table.discards)


def check_unseen(table: Table, cards: Sequence[str]) -> None:
    """Refuse reported cards that are no cards, or that are already out."""
    out = set(table.board).union(*table.hands, *table.discards)
    for card in cards:
        if card == UNKNOWN:
            continue
        if card not in PACK:
            raise DealLaw.DEAL.broken(f"{quoted(card)} is not a card")
        if card in out:
            raise DealLaw.DEAL.broken(f"{card} has already been dealt")
        out.add(card)


def check_known(cards: Sequence[str], what: str) -> None:
    if UNKNOWN in cards:
        raise DealLaw.UNKNOWN_CARDS.needs(f"{what} must be known")


class Dealing(Betting):
    """A subclass gives the `streets`, the `small_bet` and the forced bets, and ends the hand in `end_betting`."""

    @cached_property
    def streets(self) -> Sequence[Street]:
        raise NotImplementedError

    @property
    def small_bet(self) -> int:
        raise NotImplementedError

    def post_forced_bets(self, table: Table) -> None:
        raise NotImplementedError

    def open_round(self, table: Table) -> None:
        """Start the betting on a street whose cards are out."""
        raise NotImplementedError

    def end_betting(self, table: Table) -> None:
        raise NotImplementedError

    def face_up(self, hand: Pile) -> Pile:
        """Those of a player's cards that all can see."""
        return []

    def initial(self) -> Table:
        return Table(
            button=self.players - 1,
            buy_ins=[1000] * self.players,
            stacks=[1000] * self.players,
            **self.cleared(),
        )

    def cleared(self) -> Json:
        """The fields that every hand begins afresh, of those that have no default."""
        return {
            "bets": [0] * self.players,
            "committed": [0] * self.players,
            "dead": [0] * self.players,
            "returned": [0] * self.players,
            "round": self.new_round(0),
            "hands": [[] for _ in self.seats],
            "discards": [[] for _ in self.seats],
            "drawn": [None] * self.players,
            "shown_aces": [None] * self.players,
        }

    def new_round(self, street: int) -> Round:
        doubled = self.structure == "fixed_limit" and street >= len(self.streets) // 2
        return Round(self.small_bet * (2 if doubled else 1), [None] * self.players)

    # The course of a hand

    def begin_hand(self, table: Table, stock: Pile) -> None:
        if table.phase == "ended":
            for field, blank in self.cleared().items():
                setattr(table, field, blank)
            table.street, table.burns, table.board, table.shown = 0, [], [], []
            table.folded = [seat for seat in self.seats if not table.stacks[seat]]
            table.button = self.live(table)[0]
        table.phase, table.stock, table.observed = "dealing", stock, UNKNOWN in stock
        self.post_forced_bets(table)

    def post_antes(self, table: Table, ante: int) -> None:
        """Equal antes make side pots like any bet. Those set up seat by seat are dead money."""
        posted = table.posts and table.posts.antes
        for seat in self.live(table):
            paid = min(posted[seat] if posted else ante, table.stacks[seat])
            table.stacks[seat] -= paid
            if posted:
                table.dead[seat] += paid
            else:
                table.committed[seat] += paid

    def close_round(self, table: Table) -> None:
        collect_bets(table)
        if len(table.folded) == self.players - 1 or table.street == len(self.streets) - 1:
            self.end_betting(table)
            return
        table.street += 1
        table.round = self.new_round(table.street)
        self.begin_street(table)

    def begin_street(self, table: Table) -> None:
        if len(table.stock) > 1:
            table.burns.append(table.stock.pop(0))
        self.deal_on(table)

    def due(self, table: Table) -> Street:
        return self.streets[table.street]

    def deal_on(self, table: Table) -> None:
        """Deal the street if the pack is known, and open its betting once the cards are out."""
        street, hands = self.due(table), table.hands
        short = [seat for seat in self.live(table) if len(hands[seat]) < street.hole]
        if table.observed and (short or len(table.board) < street.board):
            table.phase = "dealing"
            return

        while short and len(hands[short[0]]) < street.hole:
            for seat in short:
                hands[seat].append(table.stock.pop(0))
        while len(table.board) < street.board:
            table.board.append(table.stock.pop(0))
        self.open_round(table)

    # A pack given in advance

    @chance(when=during(DealLaw.DEAL, *BETWEEN_HANDS), law=PackLaw.WHOLE_PACK)
    def deal(self, table: Table, cards: Secret[Annotated[list[Piece], length(52)]]) -> None:
        """Play a hand from this pack, given from its top down. Later streets then follow by themselves."""
        check_whole_pack(cards, FULL_PACK)
        self.begin_hand(table, cards)
        self.deal_on(table)

    def deal_values(self) -> Limits:
        return {"cards": FULL_PACK}

    def deal_sample(self, table: Table, rng: Random) -> Json:
        return {"cards": shuffled(FULL_PACK, rng)}

    # Cards reported as they fall

    def lacking(self, table: Table, seat: int) -> int:
        """How many cards a seat is owed."""
        if table.phase in BETWEEN_HANDS:
            return self.streets[0].hole if table.stacks[seat] else 0
        if not table.observed or seat in table.folded:
            return 0
        return self.due(table).hole - len(table.hands[seat])

    @event(weight=0, law=DealLaw.DEAL)
    def deal_to(self, table: Table, player: Seat, cards: Secret[Cards]) -> None:
        """Report cards dealt to one player, in a hand whose pack is not given. Write ?? for an unknown one."""
        if len(cards) > (owed := self.lacking(table, player)):
            raise DealLaw.DEAL.broken(f"{who(player)} is owed {owed} cards now, not {len(cards)}")
        if table.phase in BETWEEN_HANDS:
            self.begin_hand(table, [UNKNOWN] * len(PACK))

        self.take_reported(table, player, cards)
        table.hands[player] += cards
        check_known(self.face_up(table.hands[player]), "a card dealt face up")
        if player in table.shown:
            table.shown.remove(player)
        if table.phase == "dealing":
            self.deal_on(table)

    def deal_to_limits(self, table: Table) -> Limits:
        return {"player": [seat for seat in self.seats if self.lacking(table, seat)]}

    def board_due(self, table: Table) -> None:
        """Shared cards are due."""
        if table.phase in ("bring_in", "betting"):
            raise DealLaw.DEAL.broken(f"the betting is not over: {who(table.turn)} is to act")
        if table.phase != "dealing" or len(table.board) == self.due(table).board:
            raise DealLaw.DEAL.broken("no shared card is due")

    @event(when=board_due, weight=0, law=DealLaw.DEAL)
    def deal_board(self, table: Table, cards: Cards) -> None:
        """Report shared cards, in a hand whose pack is not given."""
        street = self.due(table)
        if len(cards) > (owed := street.board - len(table.board)):
            raise DealLaw.DEAL.broken(f"the {street.name} lacks {owed} cards, not {len(cards)}")
        check_known(cards, "a shared card")
        self.take_reported(table, None, cards)
        table.board += cards
        self.deal_on(table)

    def take_reported(self, table: Table, seat: int | None, cards: Sequence[str]) -> None:
        """Take cards for a seat, or for the board, off the unknown stock."""
        check_unseen(table, cards)
        del table.stock[: len(cards)]
