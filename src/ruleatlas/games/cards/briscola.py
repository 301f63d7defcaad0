"""Briscola. Coins are written D, cups H, swords S and batons C; the knight is Q."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Laws,
    Participants,
    Result,
    Seat,
    Variant,
    between,
    draw,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import during, known, under
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import Pile, check_holds, pack_of, rank
from ruleatlas.games.cards.stocks import StockGame, StockTable, StockView
from ruleatlas.games.cards.tricks import CardOrder, TrickLaw, suit_order

RANKS = "A3KQJ76542"
POINTS = {"A": 11, "3": 10, "K": 4, "Q": 3, "J": 2}


class Law(Laws):
    DEAL = (
        "Each player gets three of the 40 cards; three players leave out 2H. Coins are D, cups H, swords S and"
        " batons C, and Q is the knight. The pack's last card lies face up, shows the trumps and is drawn last."
    )
    TRICKS = "Each player in turn plays any card. After a trick everyone draws one, starting with its winner."
    EXCHANGE = (
        "Under `trump_exchange` a player who has won a trick may, in turn, give the trump seven for an upcard that"
        " counts, or the trump two for a seven, six, five or four."
    )
    PARTNERS = (
        "Four play as two teams. Under `show_partner` partners see each other's hands once the stock is gone."
    )
    POINTS = (
        "Cards rank ace (11 points), three (10), king (4), knight (3), jack (2), seven, six, five, four, two."
    )
    MOST_POINTS = (
        "The side with most points wins the deal, and a tie for most is a draw. With `games_to_win` above 1, deals"
        " go on until a side has won that many."
    )


class Options(Variant):
    games_to_win: Annotated[
        int, between(1, 20), note("How many deals win the match; 1 plays a single deal.")
    ] = 1
    trump_exchange: Annotated[bool, note("The trump seven or two may be swapped for the upcard.")] = False
    show_partner: Annotated[bool, note("Partners see each other's last three cards.")] = False


class Table(StockTable, kw_only=True):
    phase: Literal["dealing", "playing", "ended"]


def card_points(cards: Iterable[str]) -> int:
    return sum(POINTS.get(rank(card), 0) for card in cards)


class Briscola(StockGame[Table]):
    about = About(
        scope="A deal or a match, for two or three players or two teams of two.",
        basis="Italian Briscola as commonly played",
        limitations=("Signals between partners, Briscola Chiamata and games for six are not covered.",),
    )
    laws = (TrickLaw.BEST_CARD, Law, *SCORED_LAWS)
    participants = Participants(2, 4)
    options: Options
    hand_size = 3

    @cached_property
    def pack(self) -> Pile:
        return [card for card in pack_of(RANKS) if card != "2H" or self.players != 3]

    @property
    def sides(self) -> int:
        return 3 if self.players == 3 else 2

    @property
    def single_deal(self) -> bool:
        return self.options.games_to_win == 1

    def goal(self) -> Goal:
        return Goal(Law.MOST_POINTS, 0 if self.single_deal else self.options.games_to_win)

    def initial(self) -> Table:
        return self.laid(Table)

    def order(self, table: Table) -> CardOrder:
        return suit_order(known(table.trumps, "trumps"), RANKS)

    def check_reply(self, table: Table, seat: int, card: str) -> None:
        """There is never a duty to follow."""

    @move(when=(under(Law.EXCHANGE, "trump_exchange"), during(Law.EXCHANGE, "playing")))
    def exchange(self, table: Table, actor: Seat) -> None:
        """Swap the trump seven or two for the upcard."""
        if not table.stock or rank(table.stock[-1]) == "2":
            raise Law.EXCHANGE.broken("there is no upcard that can be taken")
        if not table.taken[actor]:
            raise Law.EXCHANGE.broken(f"{who(actor)} has not won a trick")
        card = f"{7 if card_points(table.stock[-1:]) else 2}{table.trumps}"
        check_holds(actor, table.hands[actor], [card])
        self.swap_for_upcard(table, actor, card)

    def after_trick(self, table: Table, taker: int) -> None:
        self.draw_round(table, taker)
        super().after_trick(table, taker)

    def points(self, table: Table) -> list[int]:
        return [card_points(self.taken_by(table, self.seats_of(side))) for side in range(self.sides)]

    def score_hand(self, table: Table) -> None:
        points = self.points(table)
        if self.single_deal:
            self.close_hand(table, ({"card_points": each} for each in points))
        else:
            self.award(table, points.index(max(points)), {"game": int(points.count(max(points)) == 1)})

    def final_standings(self, table: Table) -> Result:
        totals = table.totals
        if totals.count(max(totals)) > 1:
            return draw(Law.MOST_POINTS, placings=self.placings(totals))
        return super().final_standings(table)

    def sees_hand(self, table: Table, seat: int | None, owner: int) -> bool:
        if seat is not None and self.options.show_partner and not table.stock:
            return self.side_of(seat) == self.side_of(owner)
        return seat == owner

    def view(self, table: Table, seat: int | None) -> StockView:
        return StockView(**self.shown(table, seat))

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {"points_taken": self.by_seat(self.points(table))}
