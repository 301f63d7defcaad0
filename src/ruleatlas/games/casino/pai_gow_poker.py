"""Pai Gow Poker."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Pair,
    Participants,
    Result,
    Seat,
    Secret,
    awaiting,
    chance,
    event,
    length,
    move,
    note,
)
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.pack import (
    FULL_PACK,
    JOKER,
    PackLaw,
    Piece,
    Pile,
    check_whole_pack,
    concealed,
    shuffled,
    verify_conserved,
    without,
)
from ruleatlas.games.casino.house import (
    HOUSE_LIMITATION,
    LOSES,
    PUSHES,
    Bet,
    HouseLaw,
    HouseOptions,
    Ledger,
    Odds,
    betting_closed,
)
from ruleatlas.games.casino.layout import HandGame
from ruleatlas.games.poker.ranking import (
    ACE_HIGH,
    FLUSH,
    HIGH_CARD,
    STRAIGHT,
    STRAIGHT_FLUSH,
    Merit,
    any_five,
    high,
    matched,
)

PACK = (*FULL_PACK, JOKER)
DEALT = 7
JOKER_AS_ACE = ACE_HIGH | {JOKER[0]: ACE_HIGH["A"]}
JOKER_FILLS = (STRAIGHT, FLUSH, STRAIGHT_FLUSH)


class Law(Laws):
    DEAL = (
        "From 52 cards and the joker XX, seven go singly to each seat that has bet and, last, to the dealer."
    )
    SETTING = (
        "Each sets two cards as the low hand and five as the high hand, which must not rank below the two."
        " The players set first, and then the dealer's cards are shown and set."
    )
    HOUSE_WAY = (
        "Where no setting is given for the dealer, the low hand is a pair if it can be. The high hand is then of the"
        " best kind possible, and the low hand as high as that allows."
    )
    RANKING = (
        "Hands rank as in poker, and two cards make only a pair or high cards. Five aces beat a straight flush."
        " A-2-3-4-5 is the lowest straight, or with `wheel` second the next below the ace-high one."
    )
    JOKER = (
        "In the high hand the joker may fill a straight or a flush, as the best such card that is not in that hand."
        " Otherwise it is an ace."
    )
    COMPARISON = (
        "High is compared with high and low with low, and the dealer wins exact ties. Winning both pays even money"
        " less {rules.commission} per cent, winning one is a push, and winning neither loses."
    )
    FACE_UP = (
        "Under `face_up` the dealer shows and sets first, and there is no commission."
        " All bets push if the best that the dealer's seven cards make is ace high."
    )


class Options(HouseOptions):
    wheel: Annotated[Literal["lowest", "second"], note("How A-2-3-4-5 ranks among straights.")] = "lowest"
    commission: Annotated[Literal[5, 0], note("The per cent taken from a win.")] = 5
    face_up: Annotated[bool, note("The dealer sets first and in the open, and takes no commission.")] = False


class Hand(Data):
    player: Seat | None
    """None for the dealer."""
    cards: Annotated[list[Piece], length(DEALT)]
    low: Pair[Piece] | None = None


class Table(Ledger, kw_only=True):
    hands: list[Hand] = []
    """The dealer's is the last."""
    stock: list[Piece] = []


class SeenHand(Data):
    player: int | None
    cards: Pile
    low: Pile | None


class View(Data):
    phase: str
    balances: list[int]
    bets: list[Bet]
    hands: list[SeenHand]


def low_merit(two: Sequence[str]) -> Merit:
    return matched(two, JOKER_AS_ACE)


class PaiGowPoker(HandGame[Table]):
    about = About(
        scope="Rounds against the dealer: the deal, the setting of both hands, the joker and the payout.",
        basis="Pai Gow Poker as commonly dealt",
        limitations=(
            HOUSE_LIMITATION,
            "House ways differ, so any dealer's setting but a foul is accepted. The one built in is no casino's own.",
            "A foul setting is refused and not forfeited. Players never bank, and there are no side bets.",
        ),
    )
    laws = (HouseLaw, PackLaw, Law)
    participants = Participants(1, 6)
    options: Options

    @property
    def commission(self) -> int:
        return 0 if self.options.face_up else self.options.commission

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    # Ranking

    def high_merit(self, five: Sequence[str]) -> Merit:
        if JOKER not in five:
            return self.natural_merit(five)
        four = without(five, [JOKER])
        filled = (self.natural_merit([*four, card]) for card in FULL_PACK if card not in four)
        return max([matched(five, JOKER_AS_ACE), *(merit for merit in filled if merit[0] in JOKER_FILLS)])

    def natural_merit(self, five: Sequence[str]) -> Merit:
        merit = high(five)
        if self.options.wheel == "second" and merit in ((STRAIGHT, 5), (STRAIGHT_FLUSH, 5)):
            return (merit[0], ACE_HIGH["K"], 1)
        return merit

    def merits(self, cards: Pile, low: Sequence[str]) -> tuple[Merit, Merit]:
        return self.high_merit(without(cards, low)), low_merit(low)

    def is_foul(self, cards: Pile, low: Sequence[str]) -> bool:
        five, two = self.merits(cards, low)
        return five < two

    def check_setting(self, hand: Hand, low: Pile) -> None:
        if len(set(low) & set(hand.cards)) != 2:
            raise PackLaw.OWN_CARDS.broken(f"{' and '.join(low)} are not two of the hand's cards")
        if self.is_foul(hand.cards, low):
            raise Law.SETTING.broken(f"the other five cards would rank below {' '.join(low)}")

    def low_hands(self, hand: Hand) -> list[Pile]:
        return [list(low) for low in combinations(hand.cards, 2) if not self.is_foul(hand.cards, low)]

    def house_way(self, hand: Hand) -> Pile:
        def preference(low: Pile) -> tuple[int, int, Merit, Merit]:
            five, two = self.merits(hand.cards, low)
            return two[0], five[0], two, five

        return max(self.low_hands(hand), key=preference)

    # A round

    @chance(when=betting_closed, law=PackLaw.WHOLE_PACK)
    def deal(self, table: Table, cards: Secret[Annotated[list[Piece], length(len(PACK))]]) -> None:
        """Deal the pack, given from its top down."""
        check_whole_pack(cards, PACK)
        owners = [*(bet.player for bet in table.bets), None]
        dealt = DEALT * len(owners)
        table.hands = [
            Hand(owner, sorted(cards[first : dealt : len(owners)], key=PACK.index))
            for first, owner in enumerate(owners)
        ]
        table.phase, table.stock = "playing", cards[dealt:]

    def deal_values(self) -> Limits:
        return {"cards": PACK}

    def deal_sample(self, table: Table, rng: Random) -> Json:
        return {"cards": shuffled(PACK, rng)}

    def unset(self, table: Table) -> list[int]:
        return [hand.player for hand in table.hands if hand.player is not None and not hand.low]

    def dealer_is_due(self, table: Table) -> bool:
        if table.phase != "playing" or table.hands[-1].low:
            return False
        return self.options.face_up or not self.unset(table)

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase != "playing":
            return super().to_act(table)
        return () if self.dealer_is_due(table) else self.unset(table)

    def hand_of(self, table: Table, seat: int) -> Hand:
        return next(hand for hand in table.hands if hand.player == seat)

    @move(when=during(Law.SETTING, "playing"), law=Law.SETTING)
    def set_hand(self, table: Table, actor: Seat, low: Secret[Pair[Piece]]) -> None:
        """Name the two cards of your low hand."""
        self.arrange(table, self.hand_of(table, actor), low)

    def set_hand_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"low": low} for low in self.low_hands(self.hand_of(table, actor)))

    def dealer_to_set(self, table: Table) -> None:
        """The dealer's cards are shown and not yet set."""
        if not self.dealer_is_due(table):
            raise Law.SETTING.broken("it is not the dealer's turn to set")

    @event(when=dealer_to_set, law=Law.SETTING)
    def set_dealer_hand(self, table: Table, low: Pair[Piece] | None = None) -> None:
        """Name the two cards of the dealer's low hand, or leave them to the house way."""
        dealer = table.hands[-1]
        self.arrange(table, dealer, low or self.house_way(dealer))

    def set_dealer_hand_choices(self, table: Table) -> Iterator[Json]:
        yield {}
        yield from ({"low": low} for low in self.low_hands(table.hands[-1]))

    def arrange(self, table: Table, hand: Hand, low: Pile) -> None:
        self.check_setting(hand, low)
        hand.low = sorted(low, key=PACK.index)
        all_push = hand.player is None and self.options.face_up and self.is_ace_high(hand.cards)
        if all_push or all(each.low for each in table.hands):
            for bet in self.lift_bets(table):
                self.settle(table, bet, PUSHES if all_push else self.odds(table, bet.player))
            self.end_round(table)

    def is_ace_high(self, cards: Pile) -> bool:
        return max(map(self.high_merit, any_five(cards)))[:2] == (HIGH_CARD, ACE_HIGH["A"])

    def odds(self, table: Table, seat: int) -> Odds:
        own, dealer = (
            self.merits(hand.cards, hand.low or ()) for hand in (self.hand_of(table, seat), table.hands[-1])
        )
        won = sum(mine > theirs for mine, theirs in zip(own, dealer, strict=True))
        return (LOSES, PUSHES, Fraction(100 - self.commission, 100))[won]

    def result(self, table: Table) -> Result | None:
        if self.dealer_is_due(table):
            return awaiting(Law.SETTING, "the setting of the dealer's hand")
        return super().result(table)

    # What is shown

    def seen(self, table: Table, hand: Hand, seat: int | None) -> SeenHand:
        dealer_shows = self.options.face_up or not self.unset(table)
        visible = dealer_shows if hand.player is None else hand.player == seat
        if visible or table.phase != "playing":
            return SeenHand(hand.player, hand.cards, hand.low)
        return SeenHand(hand.player, concealed(hand.cards), hand.low and concealed(hand.low))

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            table.phase, table.balances, table.bets, [self.seen(table, hand, seat) for hand in table.hands]
        )

    def summary(self, table: Table) -> Json:
        return super().summary(table) | {"hands": self.view(table, None).hands}

    def verify(self, table: Table) -> None:
        super().verify(table)
        verify_conserved((table.stock, *(hand.cards for hand in table.hands)), PACK if table.hands else ())
        for hand in table.hands:
            if hand.low:
                self.check_setting(hand, hand.low)
        if table.phase != "playing":
            return
        owners = [*(bet.player for bet in table.bets), None]
        if [hand.player for hand in table.hands] != owners or len(set(owners)) != max(len(owners), 2):
            raise Impossible("the hands are not those of the seats that bet and the dealer", "/hands")
        *players, dealer = (bool(hand.low) for hand in table.hands)
        in_order = (not all(players) if dealer else not any(players)) if self.options.face_up else not dealer
        if not in_order:
            raise Impossible("the hands were not set in order", "/hands")
