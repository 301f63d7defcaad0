"""Tricks: who is to play, what must be followed, and which card takes it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Limits, PerSeat, Seat, move, who
from ruleatlas.games.cards.guards import during, each_card, passing
from ruleatlas.games.cards.ledger import ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import RANKS, SUIT_NAMES, PackLaw, Piece, Pile, check_holds

TRUMPS = "trumps"


class TrickLaw(Laws):
    TRICKS = "Once the play has begun, each player in turn plays one card to the trick."
    FOLLOW_SUIT = "Follow the suit that was led if you can; otherwise play any card."
    BEST_CARD = (
        "The best trump takes the trick, or else the best card of the suit led. Its player leads next."
    )


class Trick(Data):
    leader: Seat
    cards: Pile = []


class CardOrder:
    """How cards follow and beat each other, given the trumps and the plain ranks, both from high to low."""

    def __init__(self, trumps: Sequence[str] = (), ranks: str = RANKS) -> None:
        self.trumps = tuple(trumps)
        self.ranks = ranks

    def suit_of(self, card: str) -> str:
        return TRUMPS if card in self.trumps else card[1]

    def strength(self, card: str) -> int:
        return -self.trumps.index(card) if card in self.trumps else -self.ranks.index(card[0])

    def better(self, cards: Iterable[str], best: str) -> Pile:
        return [card for card in cards if self.beats(card, best)]

    def of_suit(self, cards: Iterable[str], suit: str) -> Pile:
        return [card for card in cards if self.suit_of(card) == suit]

    def beats(self, card: str, best: str) -> bool:
        if self.suit_of(card) == self.suit_of(best):
            return self.strength(card) > self.strength(best)
        return card in self.trumps

    def best(self, cards: Sequence[str]) -> int:
        """The place in a trick of the card that is winning it; of two equal cards, the first."""
        winning = 0
        for place in range(1, len(cards)):
            if self.beats(cards[place], cards[winning]):
                winning = place
        return winning

    def check_follows(self, trick: Trick, seat: int, hand: Sequence[str], card: str) -> None:
        if not trick.cards:
            return
        led = self.suit_of(trick.cards[0])
        if self.suit_of(card) != led and (held := self.of_suit(hand, led)):
            facts = f"{SUIT_NAMES.get(led, led)} were led and {who(seat)} holds {held[-1]}"
            raise TrickLaw.FOLLOW_SUIT.broken(facts)


@cache
def suit_order(trumps: str | None, ranks: str = RANKS, trump_ranks: str | None = None) -> CardOrder:
    """The order when one printed suit, or none, is trumps."""
    return CardOrder([each + trumps for each in trump_ranks or ranks] if trumps else (), ranks)


def check_among(card: str, duty: Sequence[str], law: Laws, seat: int, what: str) -> None:
    """Hold a player who has any card that meets a duty to one of those cards."""
    if duty and card not in duty:
        raise law.broken(f"{who(seat)} must {what}, and holds {duty[-1]}")


class TrickTable(ScoredTable, kw_only=True):
    trick: Trick
    last_trick: Trick | None = None
    """A copy, for show: its cards are among those taken."""
    taken: PerSeat[Pile]


class TrickView(ScoredView, kw_only=True):
    trick: Trick
    last_trick: Trick | None
    taken: list[Pile]


T = TypeVar("T", bound=TrickTable)


class TrickGame(ScoredGame[T], Generic[T]):
    """A subclass gives the `order` of the cards and `score_hand`, and calls `begin_play`."""

    def order(self, table: T, /) -> CardOrder:
        raise NotImplementedError

    def score_hand(self, table: T, /) -> None:
        raise NotImplementedError

    def laid(self, kind: type[T], **fields: Any) -> T:
        return super().laid(kind, trick=Trick(leader=0), taken=self.no_cards(), **fields)

    def piles(self, table: T, /) -> Iterable[Sequence[str]]:
        return (table.trick.cards, *table.taken, *self.set_aside(table))

    def set_aside(self, table: T, /) -> Iterable[Sequence[str]]:
        """Where cards lie that are neither held nor played."""
        return ()

    def playing_order(self, table: T, /) -> Sequence[int]:
        """The seats that play to this trick, from its leader."""
        return self.round_from(table.trick.leader)

    def on_play(self, table: T) -> int:
        return self.playing_order(table)[len(table.trick.cards)]

    def to_act(self, table: T, /) -> Sequence[int]:
        return (self.on_play(table),) if table.phase == "playing" else super().to_act(table)

    def begin_play(self, table: T, leader: int | None = None) -> None:
        table.phase = "playing"
        table.trick = Trick(self.forehand(table) if leader is None else leader)

    @move(when=during(TrickLaw.TRICKS, "playing"), law=PackLaw.OWN_CARDS)
    def play(self, table: T, card: Piece) -> None:
        """Play a card to the trick."""
        seat = self.on_play(table)
        self.check_play(table, seat, card)
        self.lay(table, seat, card)

    def play_values(self) -> Limits:
        return {"card": self._places.keys()}

    def play_choices(self, table: T) -> Iterator[Json]:
        seat = self.on_play(table)
        return passing(self.check_play, table, seat, each_card(table.hands[seat]))

    def check_play(self, table: T, seat: int, card: str) -> None:
        check_holds(seat, table.hands[seat], [card])
        if table.trick.cards:
            self.check_reply(table, seat, card)
        else:
            self.check_lead(table, seat, card)

    def check_lead(self, table: T, seat: int, card: str, /) -> None:
        """Refuse a card that may not be led."""

    def check_reply(self, table: T, seat: int, card: str, /) -> None:
        self.order(table).check_follows(table.trick, seat, table.hands[seat], card)

    def lay(self, table: T, seat: int, card: str, /) -> None:
        trick, seats = table.trick, self.playing_order(table)
        table.hands[seat].remove(card)
        trick.cards.append(card)
        if len(trick.cards) < len(seats):
            return

        taker = seats[self.winning_place(table, trick.cards)]
        table.taken[taker] += trick.cards
        table.last_trick, table.trick = trick, Trick(taker)
        self.after_trick(table, taker)

    def winning_place(self, table: T, cards: Sequence[str], /) -> int:
        return self.order(table).best(cards)

    def after_trick(self, table: T, taker: int, /) -> None:
        if not table.hands[taker]:
            self.score_hand(table)

    def tricks_won(self, table: T) -> list[int]:
        size = len(self.playing_order(table))
        return [len(cards) // size for cards in table.taken]

    def taken_by(self, table: T, seats: Iterable[int]) -> Pile:
        return [card for seat in seats for card in table.taken[seat]]

    def tricks_by_side(self, table: T) -> list[int]:
        won = self.tricks_won(table)
        return [sum(won[side :: self.sides]) for side in range(self.sides)]

    def player_of(self, trick: Trick, card: str) -> int:
        """Who played a card to a trick in which every seat takes part."""
        return self.after(trick.leader, trick.cards.index(card))

    def played(self, table: T) -> Pile:
        return self.taken_by(table, self.seats) + table.trick.cards

    def shown(self, table: T, seat: int | None) -> Json:
        tricks = {"trick": table.trick, "last_trick": table.last_trick, "taken": table.taken}
        return super().shown(table, seat) | tricks

    def scoreboard(self, table: T) -> Json:
        return super().scoreboard(table) | {"tricks": self.tricks_won(table)}

    def size_before_play(self, table: T, seat: int, /) -> int:
        return self.hand_size

    def verify_hand(self, table: T, /) -> None:
        seats, played = self.playing_order(table), len(table.trick.cards)
        if played >= len(seats) or any(len(cards) % len(seats) for cards in table.taken):
            raise Impossible("a trick has the wrong number of cards", "/trick")
        if table.last_trick and not self._distinct.issuperset(table.last_trick.cards):
            raise Impossible("the last trick is not of this pack", "/last_trick")

        if table.phase == "playing":
            self.verify_trick(table)
        elif table.phase not in self.after_play:
            sizes_fit = all(
                len(table.hands[seat]) == self.size_before_play(table, seat) for seat in self.seats
            )
            if played or any(table.taken) or not sizes_fit:
                raise Impossible("the hands' sizes do not fit a hand that is yet to be played", "/hands")

    def verify_trick(self, table: T) -> None:
        """The order of the cards is known, and each player can play to the trick."""
        self.order(table)
        seats, played = self.playing_order(table), len(table.trick.cards)
        sizes = {len(table.hands[seat]) + (place < played) for place, seat in enumerate(seats)}
        if len(sizes) > 1 or not 0 < sizes.pop() <= self.full_hand:
            raise Impossible("the hands' sizes do not fit the trick", "/hands")

    after_play: tuple[str, ...] = ("ended",)
    """The phases that come after the first lead, other than `playing`."""

    @property
    def full_hand(self) -> int:
        """How many cards each player holds at the first lead."""
        return self.hand_size
