"""Sixty-Six, and with twenty cards Schnapsen."""

from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    PerSeat,
    Seat,
    Variant,
    between,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import during, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import ACE_TEN_RANKS, Pile, Suit, ace_ten_points, check_holds, pack_of
from ruleatlas.games.cards.stocks import StockGame, StockTable, StockView
from ruleatlas.games.cards.tricks import CardOrder, TrickLaw, check_among, suit_order

ENOUGH = 66
OUT_OF_SCHNEIDER = 33


class Law(Laws):
    DEAL = (
        "Each player gets six of the 24 cards, which rank A T K Q J 9; with a `pack` of 20, five and no nines. The"
        " pack's last card lies face up, shows the trumps and is drawn last."
    )
    FOLLOW_SUIT = (
        "While the stock is open any card may be played, and both draw after each trick, the winner first. Once it"
        " is closed or gone you must win in the suit led if you can, or else follow, or else trump."
    )
    EXCHANGE = (
        "Before leading to an open stock, a player who has a trick may give the trump nine for the upcard. With 20"
        " cards the jack is given, and no trick is needed."
    )
    MARRIAGES = (
        "Before leading to an open stock you may show a king and queen of one suit, and must lead one of them. They"
        " count 20, or 40 in trumps, once you have a trick. With 20 cards they may be shown at any lead."
    )
    CLOSING = (
        "Before leading you may close the stock, and nobody draws again. A closer who does not reach 66 first gives"
        " the opponent 2, or 3 if the opponent then had no trick. One who does is paid by the opponent's standing"
        " at the closing, or at the end under the option `closing`."
    )
    SIXTY_SIX = (
        "An ace counts 11, a ten 10, a king 4, a queen 3 and a jack 2. Reaching 66 wins 1 game point, 2 if the"
        " opponent is under 33 and 3 if without a trick. If nobody closed, the last trick counts 10 and a tie"
        " scores nothing; with 20 cards the last trick wins a hand that is still undecided."
    )
    CLAIMS = (
        "With declared `claims`, 66 wins only when the player on lead claims it. A false claim gives the opponent 2,"
        " or 3 if without a trick. A hand that is played out is counted without a claim."
    )
    GAME_POINTS = "The first player to {options.target} game points wins."


class Options(Variant):
    target: Annotated[int, between(1, 100), note("How many game points win.")] = 7
    claims: Annotated[Literal["automatic", "declared"], note("Whether 66 must be claimed.")] = "automatic"
    closing: Annotated[
        Literal["at_close", "at_end"], note("When the standing of a successful closer's opponent is judged.")
    ] = "at_close"
    pack: Annotated[Literal[24, 20], note("How many cards; 20 plays Schnapsen.")] = 24


class Closing(Data):
    player: Seat
    stake: Annotated[int, between(1, 3)]
    """The game points that the opponent's standing was worth."""


class Table(StockTable, kw_only=True):
    phase: Literal["dealing", "playing", "ended"]
    marriages: PerSeat[list[Suit]]
    showing: Suit | None = None
    """The marriage from which the lead must be made."""
    closing: Closing | None = None

    @property
    def stock_open(self) -> bool:
        return bool(self.stock) and self.closing is None


class View(StockView, kw_only=True):
    marriages: list[list[Suit]]
    showing: Suit | None
    closed_by: Seat | None


def couple(suit: str) -> Pile:
    return ["K" + suit, "Q" + suit]


class SixtySix(StockGame[Table]):
    about = About(
        scope="A match: tricks, marriages, the exchange, closing, claims and game points.",
        basis="German Sechsundsechzig, and Austrian Schnapsen as an option",
        limitations=(
            "The summary shows both players' points, though at a table each must keep them in mind.",
            "Games for three or four, and Bummerl over several matches, are not covered.",
        ),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    options: Options

    @property
    def schnapsen(self) -> bool:
        return self.options.pack == 20

    @cached_property
    def pack(self) -> Pile:
        return pack_of(ACE_TEN_RANKS[: self.hand_size])

    @property
    def hand_size(self) -> int:
        return self.options.pack // 4

    def goal(self) -> Goal:
        return Goal(Law.GAME_POINTS, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table, marriages=self.no_cards())

    def order(self, table: Table) -> CardOrder:
        return suit_order(known(table.trumps, "trumps"), ACE_TEN_RANKS)

    # Before the lead

    def check_before_lead(self, table: Table, law: Laws, needs_stock: bool = True) -> None:
        if table.trick.cards or table.showing:
            raise law.broken("that is done only before a lead is begun")
        if needs_stock and not table.stock_open:
            raise law.broken(f"the stock is {'closed' if table.stock else 'gone'}")

    @move(when=during(Law.EXCHANGE, "playing"))
    def exchange(self, table: Table, actor: Seat) -> None:
        """Swap the lowest trump for the upcard."""
        self.check_before_lead(table, Law.EXCHANGE)
        if not self.schnapsen and not table.taken[actor]:
            raise Law.EXCHANGE.broken(f"{who(actor)} has not won a trick")
        card = f"{'J' if self.schnapsen else '9'}{table.trumps}"
        check_holds(actor, table.hands[actor], [card])
        self.swap_for_upcard(table, actor, card)

    @move(when=during(Law.CLOSING, "playing"), weight=0.05)
    def close(self, table: Table, actor: Seat) -> None:
        """Close the stock."""
        self.check_before_lead(table, Law.CLOSING)
        table.closing = Closing(actor, self.stake_against(table, 1 - actor))

    @move(when=during(Law.MARRIAGES, "playing"), law=Law.MARRIAGES)
    def show_marriage(self, table: Table, actor: Seat, suit: Suit) -> None:
        """Show the king and queen of a suit."""
        self.check_before_lead(table, Law.MARRIAGES, needs_stock=not self.schnapsen)
        check_holds(actor, table.hands[actor], couple(suit))
        table.marriages[actor].append(suit)
        table.showing = suit
        self.end_if_enough(table, actor)

    @move(when=during(Law.CLAIMS, "playing"))
    def claim(self, table: Table, actor: Seat) -> None:
        """Claim to have 66."""
        if self.options.claims != "declared":
            raise Law.CLAIMS.broken("at this table 66 wins without a claim")
        if table.trick.cards:
            raise Law.CLAIMS.broken(f"{who(actor)} is not on lead")

        if self.points(table, actor) >= ENOUGH:
            self.win_hand(table, actor)
        elif table.closing and table.closing.player == actor:
            self.win_hand(table, 1 - actor)
        else:
            self.award(table, 1 - actor, {"false_claim": 2 if table.taken[1 - actor] else 3})

    def claim_sample(self, table: Table, actor: Seat, rng: Random) -> Json | None:
        return {} if self.points(table, actor) >= ENOUGH else None

    # Playing

    def check_lead(self, table: Table, seat: int, card: str) -> None:
        if table.showing:
            check_among(card, couple(table.showing), Law.MARRIAGES, seat, "lead from the marriage")

    def check_reply(self, table: Table, seat: int, card: str) -> None:
        if table.stock_open:
            return
        order, lead = self.order(table), table.trick.cards[0]
        following = order.of_suit(table.hands[seat], order.suit_of(lead))
        check_among(card, following, Law.FOLLOW_SUIT, seat, "follow suit")
        check_among(
            card, order.better(following or table.hands[seat], lead), Law.FOLLOW_SUIT, seat, f"beat {lead}"
        )

    def lay(self, table: Table, seat: int, card: str) -> None:
        table.showing = None
        super().lay(table, seat, card)

    def after_trick(self, table: Table, taker: int) -> None:
        self.end_if_enough(table, taker)
        if table.phase == "ended":
            return
        if table.stock_open:
            self.draw_round(table, taker)
        super().after_trick(table, taker)

    # Scoring

    def points(self, table: Table, seat: int) -> int:
        if not table.taken[seat]:
            return 0
        marriages = sum(40 if suit == table.trumps else 20 for suit in table.marriages[seat])
        took_last = not any(table.hands) and not table.stock and seat == table.trick.leader
        return ace_ten_points(table.taken[seat]) + marriages + 10 * (took_last and not self.schnapsen)

    def stake_against(self, table: Table, loser: int) -> int:
        if not table.taken[loser]:
            return 3
        return 2 if self.points(table, loser) < OUT_OF_SCHNEIDER else 1

    def end_if_enough(self, table: Table, seat: int) -> None:
        if self.options.claims == "automatic" and self.points(table, seat) >= ENOUGH:
            self.win_hand(table, seat)

    def score_hand(self, table: Table) -> None:
        points = [self.points(table, seat) for seat in self.seats]
        if table.closing:
            closer = table.closing.player
            self.win_hand(table, closer if points[closer] >= ENOUGH else 1 - closer)
        elif self.schnapsen:
            self.win_hand(table, table.trick.leader)
        elif points[0] == points[1]:
            self.close_hand(table, ({}, {}))
        else:
            self.win_hand(table, points.index(max(points)))

    def win_hand(self, table: Table, winner: int) -> None:
        closing = table.closing
        if closing and closing.player != winner:
            self.award(table, winner, {"failed_closing": max(closing.stake, 2)})
        elif closing and self.options.closing == "at_close":
            self.award(table, winner, {"game": closing.stake})
        else:
            self.award(table, winner, {"game": self.stake_against(table, 1 - winner)})

    # What is shown, and what cannot be

    def view(self, table: Table, seat: int | None) -> View:
        closed_by = table.closing.player if table.closing else None
        return View(
            **self.shown(table, seat), marriages=table.marriages, showing=table.showing, closed_by=closed_by
        )

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "points_taken": [self.points(table, seat) for seat in self.seats],
            "closed_by": table.closing.player if table.closing else None,
        }

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if table.showing and not set(couple(table.showing)) <= set(table.hands[table.trick.leader]):
            raise Impossible("the marriage on show is not in the leader's hand", "/showing")
