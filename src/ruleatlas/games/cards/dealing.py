"""The cycle that every card and tile game shares: deal, play the hand, deal again."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    PerSeat,
    Placing,
    Result,
    Seat,
    Secret,
    chance,
    event,
    length,
    win,
)
from ruleatlas.games.cards.concessions import Conceding, ConcessionLaw, Concessions
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import PackLaw, Piece, Pile, check_whole_pack, concealed, shuffled

LARGEST_PACK = 144
BETWEEN_HANDS = ("dealing", "ended")
NOBODY_MOVES = frozenset({*BETWEEN_HANDS, "reshuffling", "cutting", "ruling", "comparing"})
Order = Secret[Annotated[list[Piece], length(1, LARGEST_PACK)]]


class DealLaw(Laws):
    DEAL = "Cards go out singly, starting with the seat after the dealer."
    SETUP = "The last seat deals first, unless another is set up before the first deal."


TABLE_LAWS = (DealLaw.SETUP, PackLaw, ConcessionLaw)


class CardTable(Concessions, kw_only=True):
    phase: str
    """`dealing` while no card is out; `ended` while a finished hand's cards lie where they fell."""
    dealer: Seat
    turn: Seat = 0
    """Who is to move, outside the play of tricks."""
    hands: PerSeat[Pile]


class CardView(Data, kw_only=True):
    phase: str
    dealer: Seat
    to_act: list[Seat]
    hands: list[Pile]
    agreeing: list[Seat]


T = TypeVar("T", bound=CardTable)


class CardGame(Conceding[T], Generic[T]):
    """A subclass gives its `pack`, `hand_size`, `piles`, `begin_hand` and `verify_hand`."""

    lasting: ClassVar[tuple[str, ...]] = ()
    """The game's own fields that outlive a hand. A deal puts all others back as they began."""
    shows_hands: ClassVar[bool] = False
    """Whether the cards still held are laid face up when a hand ends."""

    @property
    def pack(self) -> Pile:
        """Every card, in the order in which a hand is shown."""
        raise NotImplementedError

    @property
    def hand_size(self) -> int:
        return len(self.pack) // self.players

    def piles(self, table: T, /) -> Iterable[Sequence[str]]:
        """Every place, other than a hand, where cards lie."""
        raise NotImplementedError

    def begin_hand(self, table: T, rest: Pile, /) -> None:
        """Open the play. The hands are dealt, it is forehand's turn, and `rest` is what is left of the pack."""
        raise NotImplementedError

    def verify_hand(self, table: T, /) -> None:
        """Refuse what cannot be, given that cards are out and that they make up the pack."""

    # Seats and sides

    @property
    def sides(self) -> int:
        """Partners sit alternately, so that a seat's side is its remainder by this number."""
        return self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.players

    def round_from(self, seat: int) -> Sequence[int]:
        """Every seat in playing order, starting with this one."""
        return self._rounds[seat % self.players]

    @cached_property
    def _rounds(self) -> list[tuple[int, ...]]:
        return [tuple(self.after(first, step) for step in self.seats) for first in self.seats]

    def forehand(self, table: T) -> int:
        return self.after(table.dealer)

    def to_act(self, table: T, /) -> Sequence[int]:
        return () if table.phase in NOBODY_MOVES else (table.turn,)

    # Cards

    def no_cards(self) -> list[Pile]:
        return [[] for _ in self.seats]

    def ordered(self, cards: Iterable[str]) -> Pile:
        """A sorted hand does not tell in what order its cards came."""
        return sorted(cards, key=self._places.__getitem__)

    def give(self, table: T, seat: int, cards: Iterable[str]) -> None:
        table.hands[seat] = self.ordered([*table.hands[seat], *cards])

    def draw_from(self, stock: Pile, table: T, seat: int, count: int = 1) -> Pile:
        """Move cards from the top of a pile to a hand, as many as there are."""
        cards = stock[:count]
        del stock[:count]
        self.give(table, seat, cards)
        return cards

    @cached_property
    def _places(self) -> dict[str, int]:
        return {card: place for place, card in enumerate(self.pack)}

    @cached_property
    def _census(self) -> Pile:
        return sorted(self.pack)

    # Dealing

    def laid(self, kind: type[T], **fields: Any) -> T:
        """A table before the first deal, with the game's own fields."""
        return kind(phase="dealing", dealer=self.players - 1, hands=self.no_cards(), **fields)

    def before_first_deal(self, table: T) -> None:
        """No hand has been dealt."""
        if table.phase != "dealing":
            raise DealLaw.SETUP.broken("the game has begun")

    @event(when=before_first_deal, weight=0, law=DealLaw.SETUP)
    def setup(self, table: T, dealer: Seat | None = None) -> None:
        """Name the first dealer."""
        if dealer is not None:
            table.dealer = dealer

    @chance(when=during(DealLaw.DEAL, *BETWEEN_HANDS), law=PackLaw.WHOLE_PACK)
    def deal(self, table: T, cards: Order) -> None:
        """Deal the pack, given from its top down."""
        self.gather(table)
        self.distribute(table, cards)

    def gather(self, table: T) -> None:
        if table.phase == "ended":
            self.pass_the_deal(table)
            self.clear(table)

    def distribute(self, table: T, cards: Pile) -> None:
        check_whole_pack(cards, self.pack)
        table.turn = self.forehand(table)
        receivers = self.dealt_to(table)
        dealt = self.hand_size * len(receivers)
        for index, seat in enumerate(receivers):
            table.hands[seat] = self.ordered(cards[index : dealt : len(receivers)])
        self.begin_hand(table, cards[dealt:])

    def deal_values(self) -> Limits:
        return {"cards": self._places.keys()}

    def deal_sample(self, table: T, rng: Random) -> Json:
        return {"cards": shuffled(self.pack, rng)}

    def dealt_to(self, table: T, /) -> Sequence[int]:
        return self.round_from(self.forehand(table))

    def pass_the_deal(self, table: T, /) -> None:
        table.dealer = self.after(table.dealer)

    def clear(self, table: T) -> None:
        for field, value in self._blank_hand().items():
            setattr(table, field, value)

    def _blank_hand(self) -> Json:
        blank = self.initial()
        kept = {"dealer", "resigned", "agreeing", "carried", "sheet", *self.lasting}
        return {field: getattr(blank, field) for field in blank.__struct_fields__ if field not in kept}

    # Results, views and checks

    def resigned_result(self, table: T, resigner: int, /) -> Result:
        losers = self.seats_of(self.side_of(resigner))
        winners = [seat for seat in self.seats if seat not in losers]
        placings = [Placing(seat, 1) for seat in winners]
        placings += [Placing(seat, self.sides, status="resigned") for seat in losers]
        return win(winners, ConcessionLaw.RESIGNATION, placings=placings)

    def sees_hand(self, table: T, seat: int | None, owner: int, /) -> bool:
        return seat == owner or (self.shows_hands and table.phase == "ended")

    def shown(self, table: T, seat: int | None) -> Json:
        """The fields of `CardView`."""
        return {
            "phase": table.phase,
            "dealer": table.dealer,
            "to_act": [] if self.is_over(table) else list(self.to_act(table)),
            "hands": [
                hand if self.sees_hand(table, seat, owner) else concealed(hand)
                for owner, hand in enumerate(table.hands)
            ],
            "agreeing": table.agreeing,
        }

    def scoreboard(self, table: T) -> Json:
        """What every game's summary starts with."""
        return {"phase": table.phase, "dealer": table.dealer, "cards_held": list(map(len, table.hands))}

    def verify(self, table: T, /) -> None:
        super().verify(table)
        if table.phase == "dealing":
            if any(getattr(table, field) != value for field, value in self._blank_hand().items()):
                raise Impossible("a hand has begun though nothing is dealt", "/phase")
            return

        cards: Pile = []
        for pile in (*table.hands, *self.piles(table)):
            cards += pile
        if not self._is_pack(cards):
            raise Impossible("the cards in play are not exactly the pack")
        self.verify_hand(table)

    def _is_pack(self, cards: Pile) -> bool:
        if len(self._places) == len(self._census) == len(cards):
            return not self._distinct.difference(cards)
        return sorted(cards) == self._census

    @cached_property
    def _distinct(self) -> frozenset[str]:
        return frozenset(self.pack)
