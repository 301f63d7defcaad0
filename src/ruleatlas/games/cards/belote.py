"""Belote, for two teams."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Laws,
    Participants,
    Seat,
    Variant,
    between,
    move,
    note,
    who,
)
from ruleatlas.games.cards.declarations import (
    FOURS,
    Declaration,
    DeclaringGame,
    DeclaringTable,
    DeclaringView,
    announcing,
    card_points,
    is_four,
    royals,
    worth,
)
from ruleatlas.games.cards.guards import during, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import (
    ACE_TEN_RANKS,
    RANKS,
    SUIT_NAMES,
    Piece,
    Pile,
    Suit,
    concealed,
    pack_of,
    rank,
    suit,
)
from ruleatlas.games.cards.tricks import TRUMPS, CardOrder, TrickLaw, check_among, suit_order

TRUMP_RANKS = "J9ATKQ87"
ALL_POINTS, CAPOT = 162, 252


class Law(Laws):
    DEAL = (
        "Each player gets five of the 32 cards and one is turned up. The taker gets that and two more, and the"
        " others three, singly from forehand."
    )
    TAKING = (
        "From forehand each player passes or takes the upcard's suit as trumps, and in a second round any other"
        " suit. After eight passes the next dealer deals again."
    )
    FOLLOW_SUIT = "Follow suit if you can. Trumps rank J 9 A T K Q 8 7, and other suits A T K Q J 9 8 7."
    TRUMPING = (
        "When trumps are led, beat the best if you can. If you cannot follow and partner is not winning, trump:"
        " higher than any trump played if you can, and otherwise lower, unless `undertrump` is off."
    )
    BELOTE = "The trump king and queen in one hand score 20, if each is announced as it is played. It is never lost."
    DECLARATIONS = (
        "Under `declarations`, just before your first card you may declare four jacks (200), nines (150), aces,"
        " tens, kings or queens (100), which rank in that order, and below them runs of five or more (100), four"
        " (50) or three (20), which rank by value, top card and then trumps. No card serves twice. The team with"
        " the best scores all of its own, and a full tie cancels both teams'."
    )
    POINTS = (
        "An ace counts 11, a ten 10, a king 4, a queen 3 and a jack 2, but the trump jack 20 and nine 14. The last"
        " trick adds 10, or 100 to a team that takes all eight."
    )
    CONTRACT = (
        "If the takers have more than the defenders, each team scores its own. With less, the defenders score 162,"
        " or 252 for every trick, and all declarations. In a tie the takers' trick points go to the winners of the"
        " next hand that is decided. The belote counts towards this unless `belote_counts` is off."
    )
    HIGHEST_TOTAL = (
        "When a hand ends with a team on {options.target} or more, the higher team wins. A tie plays on."
    )


class Options(Variant):
    target: Annotated[int, between(1, 10_000), note("The total that ends the game.")] = 1000
    undertrump: Annotated[bool, note("A player who cannot overtrump must still play a trump.")] = True
    belote_counts: Annotated[bool, note("The belote counts towards the contract.")] = True
    declarations: Annotated[bool, note("Runs and fours may be declared.")] = False


class Table(DeclaringTable, kw_only=True):
    phase: Literal["dealing", "first_round", "second_round", "playing", "ended"]
    stock: Pile = []
    """The upcard, and then the cards that are yet to be dealt."""
    upcard: Piece | None = None
    trumps: Suit | None = None
    taker: Seat | None = None
    in_dispute: Count = 0
    """The points that tied hands have left waiting."""


class View(DeclaringView, kw_only=True):
    stock: Pile
    upcard: str | None
    trumps: Suit | None
    taker: Seat | None
    in_dispute: int


class Belote(DeclaringGame[Table]):
    about = About(
        scope="A whole game: taking, the duties of play, the belote, declarations, contracts and totals.",
        basis="French Belote for four",
        limitations=("Scores are not rounded. Coinche and contracts in all trumps or none are not covered.",),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(4)
    options: Options
    hand_size = 5
    full_hand = 8
    lasting = ("in_dispute",)

    @cached_property
    def pack(self) -> Pile:
        return pack_of(ACE_TEN_RANKS)

    @property
    def declaring(self) -> bool:
        return self.options.declarations

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table)

    def set_aside(self, table: Table) -> Iterable[Sequence[str]]:
        return (table.stock,)

    def order(self, table: Table) -> CardOrder:
        return suit_order(known(table.trumps, "trumps"), ACE_TEN_RANKS, TRUMP_RANKS)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase, table.stock, table.upcard = "first_round", rest, rest[0]

    @move(when=during(Law.TAKING, "first_round", "second_round"), law=Law.TAKING, weight=0.5)
    def take(self, table: Table, actor: Seat, trumps: Suit) -> None:
        """Take the contract in a suit."""
        if (trumps == suit(table.stock[0])) != (table.phase == "first_round"):
            raise Law.TAKING.broken(f"{SUIT_NAMES[trumps]} cannot be taken in this round")
        table.trumps, table.taker = trumps, actor

        self.draw_from(table.stock, table, actor)
        for seat in [*self.round_from(self.forehand(table))] * 3:
            if len(table.hands[seat]) < self.full_hand:
                self.draw_from(table.stock, table, seat)
        self.begin_play(table)

    @move(name="pass", when=during(Law.TAKING, "first_round", "second_round"))
    def pass_(self, table: Table) -> None:
        """Decline to take."""
        if table.turn == table.dealer:
            table.phase = "second_round" if table.phase == "first_round" else "ended"
        table.turn = self.after(table.turn)

    # Playing

    def play(self, table: Table, card: Piece, belote: bool = False) -> None:
        """Play a card to the trick, announcing the belote or not."""
        seat = self.on_play(table)
        self.check_play(table, seat, card)
        if belote:
            if card not in self.belote_cards(table, seat):
                raise Law.BELOTE.broken(f"{who(seat)} has no belote to announce with {card}")
            table.first_royal, table.royal_pair = seat, table.first_royal
        self.lay(table, seat, card)

    def play_choices(self, table: Table) -> Iterator[Json]:
        return announcing(
            super().play_choices(table), "belote", self.belote_cards(table, self.on_play(table))
        )

    def belote_cards(self, table: Table, seat: int) -> Pile:
        pair = royals(table.trumps)
        return pair if table.first_royal == seat or set(pair) <= set(table.hands[seat]) else []

    def check_reply(self, table: Table, seat: int, card: str) -> None:
        super().check_reply(table, seat, card)
        order, cards, hand = self.order(table), table.trick.cards, table.hands[seat]
        led, winning = order.suit_of(cards[0]), order.best(cards)
        partner_wins = winning == len(cards) - 2
        if led != TRUMPS and (partner_wins or order.of_suit(hand, led)):
            return

        trumps = order.of_suit(hand, TRUMPS)
        check_among(card, order.better(trumps, cards[winning]), Law.TRUMPING, seat, f"beat {cards[winning]}")
        if self.options.undertrump:
            check_among(card, trumps, Law.TRUMPING, seat, "play a trump")

    def merit(self, table: Table, declaration: Declaration) -> tuple[Any, ...]:
        top = declaration.cards[0]
        if is_four(declaration.cards):
            return True, -list(FOURS).index(rank(top))
        return False, worth(declaration.cards), -RANKS.index(rank(top)), suit(top) == table.trumps

    # Scoring

    def trick_points(self, table: Table, side: int) -> int:
        cards = self.taken_by(table, self.seats_of(side))
        if len(cards) == len(self.pack):
            return CAPOT
        took_last = not any(table.hands) and side == self.side_of(table.trick.leader)
        return card_points(cards, table.trumps) + 10 * took_last

    def score_hand(self, table: Table) -> None:
        line = [
            {
                "tricks": self.trick_points(table, side),
                "declarations": self.declared_points(table, side),
                "belote": self.royal_points(table, side),
            }
            for side in range(self.sides)
        ]
        side = self.side_of(known(table.taker, "taker"))
        takers, defenders = line[side], line[1 - side]
        lead = sum(takers.values()) - sum(defenders.values())
        if not self.options.belote_counts:
            lead -= takers["belote"] - defenders["belote"]

        if lead == 0:
            table.in_dispute += takers.pop("tricks")
        else:
            (takers if lead > 0 else defenders)["disputed"], table.in_dispute = table.in_dispute, 0
        if lead < 0:
            del takers["tricks"]
            defenders["tricks"] = max(defenders["tricks"], ALL_POINTS)
            defenders["declarations"] += takers.pop("declarations")
        self.close_hand(table, line)

    # What is shown, and what cannot be

    def contract_facts(self, table: Table) -> Json:
        return {
            "upcard": table.upcard,
            "trumps": table.trumps,
            "taker": table.taker,
            "in_dispute": table.in_dispute,
        }

    def view(self, table: Table, seat: int | None) -> View:
        stock = table.stock[:1] + concealed(table.stock[1:])
        return View(**self.shown(table, seat), **self.contract_facts(table), stock=stock)

    def summary(self, table: Table) -> Json:
        points = [self.trick_points(table, side) if any(table.taken) else 0 for side in range(self.sides)]
        return self.scoreboard(table) | self.contract_facts(table) | {"points_taken": self.by_seat(points)}

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if table.phase == "playing":
            known(table.taker, "taker")
        if table.stock[:1] != ([table.upcard] if table.taker is None else []):
            raise Impossible("the upcard lies on the stock until somebody takes", "/stock")
