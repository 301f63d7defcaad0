"""What Jass and Belote share: runs and fours declared at the first trick, and the trump king and queen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Generic, TypeVar

from ruleatlas.core import CONCEALED, Data, Impossible, Json, Laws, Seat, Secret, length, move, who
from ruleatlas.games.cards.guards import during, passing
from ruleatlas.games.cards.pack import (
    ACE_TEN_VALUES,
    RANKS,
    SUITS,
    Card,
    Pile,
    check_holds,
    in_order,
    rank,
    suit,
)
from ruleatlas.games.cards.tricks import TrickGame, TrickTable, TrickView

FOURS = {"J": 200, "9": 150, "A": 100, "T": 100, "K": 100, "Q": 100}
TRUMP_VALUES = ACE_TEN_VALUES | {"J": 20, "9": 14}
ROYAL_PAIR = 20
Combination = Annotated[list[Card], length(3, 9)]


class DeclarationLaw(Laws):
    DECLARATIONS = "Runs and fours are declared in turn, just before playing to the first trick."


class Declaration(Data):
    player: Seat
    cards: Combination
    """From the highest down."""


class DeclaringTable(TrickTable, kw_only=True):
    declarations: list[Declaration] = []
    first_royal: Seat | None = None
    """Who has played the first of the trump king and queen, in a way that keeps the pair alive."""
    royal_pair: Seat | None = None


class DeclarationView(Data):
    player: Seat
    points: int
    cards: Pile


class DeclaringView(TrickView, kw_only=True):
    declarations: list[DeclarationView]
    royal_pair: Seat | None


T = TypeVar("T", bound=DeclaringTable)


def is_four(cards: Sequence[str]) -> bool:
    return list(cards) == [rank(cards[0]) + each for each in SUITS]


def is_run(cards: Sequence[str]) -> bool:
    return len(set(map(suit, cards))) == 1 and "".join(map(rank, cards)) in RANKS


def worth(cards: Sequence[str]) -> int:
    """What some cards in order are worth as one combination; 0 if they are none."""
    if is_four(cards):
        return FOURS.get(rank(cards[0]), 0)
    return {3: 20, 4: 50}.get(len(cards), 100) if is_run(cards) else 0


def combinations_in(hand: Pile) -> Iterator[Pile]:
    held = in_order(hand)
    yield from ([each + family for family in SUITS] for each in FOURS)
    for start in range(len(held)):
        yield from (held[start:end] for end in range(start + 3, len(held) + 1))


def card_points(cards: Iterable[str], trumps: str | None, plain: Mapping[str, int] = ACE_TEN_VALUES) -> int:
    return sum((TRUMP_VALUES if suit(card) == trumps else plain).get(rank(card), 0) for card in cards)


def royals(trumps: str | None) -> Pile:
    return [f"K{trumps}", f"Q{trumps}"] if trumps in SUITS else []


def announcing(plays: Iterable[Json], name: str, cards: Pile) -> Iterator[Json]:
    """Each play, and for some cards the same with an announcement."""
    for params in plays:
        yield params
        if params["card"] in cards:
            yield params | {name: True}


class DeclaringGame(TrickGame[T], Generic[T]):
    """A subclass says whether declarations are played, and how they rank."""

    sides = 2

    @property
    def declaring(self) -> bool:
        raise NotImplementedError

    def merit(self, table: T, declaration: Declaration, /) -> tuple[Any, ...]:
        raise NotImplementedError

    def first_trick(self, table: T) -> None:
        """Declarations are played, and the first trick is not complete."""
        if not self.declaring:
            raise DeclarationLaw.DECLARATIONS.broken("this table plays without declarations")
        if any(table.taken):
            raise DeclarationLaw.DECLARATIONS.broken("the first trick is over")

    @move(
        when=(during(DeclarationLaw.DECLARATIONS, "playing"), first_trick),
        law=DeclarationLaw.DECLARATIONS,
        covert=True,
        weight=3,
    )
    def declare(self, table: T, actor: Seat, cards: Secret[Combination]) -> None:
        """Declare one run, or four of a kind. The others see only what it is worth, not how many cards it has."""
        self.check_declaration(table, actor, cards)
        table.declarations.append(Declaration(actor, in_order(cards)))

    def declare_choices(self, table: T, actor: Seat) -> Iterator[Json]:
        candidates = ({"cards": cards} for cards in combinations_in(table.hands[actor]))
        return passing(self.check_declaration, table, actor, candidates)

    def check_declaration(self, table: T, seat: int, cards: Sequence[str]) -> None:
        check_holds(seat, table.hands[seat], cards)
        if not worth(in_order(cards)):
            raise DeclarationLaw.DECLARATIONS.broken(
                f"{' '.join(cards)} is neither a run nor a four that counts"
            )
        for earlier in (each.cards for each in table.declarations if each.player == seat):
            if not set(cards).isdisjoint(earlier):
                raise DeclarationLaw.DECLARATIONS.broken(
                    f"{who(seat)} has declared one of those cards already"
                )
            if is_run(in_order([*cards, *earlier])):
                raise DeclarationLaw.DECLARATIONS.broken("one run cannot be declared as two")

    def declaring_side(self, table: T) -> int | None:
        """The side whose declarations score, once the first trick is over."""
        if not table.declarations or not any(table.taken):
            return None
        best = max(self.merit(table, each) for each in table.declarations)
        sides = {self.side_of(each.player) for each in table.declarations if self.merit(table, each) == best}
        return sides.pop() if len(sides) == 1 else None

    def scoring_declarations(self, table: T) -> list[Declaration]:
        side = self.declaring_side(table)
        return [each for each in table.declarations if self.side_of(each.player) == side]

    def declared_points(self, table: T, side: int) -> int:
        return sum(
            worth(each.cards)
            for each in self.scoring_declarations(table)
            if self.side_of(each.player) == side
        )

    def royal_points(self, table: T, side: int) -> int:
        return ROYAL_PAIR * (table.royal_pair in self.seats_of(side))

    def shown(self, table: T, seat: int | None) -> Json:
        scoring = self.scoring_declarations(table)
        declarations = [
            DeclarationView(
                each.player,
                worth(each.cards),
                [*each.cards] if each.player == seat or each in scoring else [CONCEALED],
            )
            for each in table.declarations
        ]
        return super().shown(table, seat) | {"declarations": declarations, "royal_pair": table.royal_pair}

    def verify_hand(self, table: T, /) -> None:
        super().verify_hand(table)
        for each in table.declarations:
            elsewhere = (hand for seat, hand in enumerate(table.hands) if seat != each.player)
            if not worth(each.cards) or any(not set(hand).isdisjoint(each.cards) for hand in elsewhere):
                raise Impossible("a declaration is not a run or a four of its player's", "/declarations")
