"""Blackjack."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    Seat,
    Secret,
    between,
    chance,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.pack import (
    FULL_PACK,
    Card,
    PackLaw,
    check_whole_pack,
    pip_value,
    rank,
    shuffled,
    verify_conserved,
)
from ruleatlas.games.casino.blackjack_table import Hand, Table, is_blackjack, is_soft, total
from ruleatlas.games.casino.house import (
    EVENS,
    HOUSE_LIMITATION,
    LOSES,
    PUSHES,
    Bet,
    HouseLaw,
    HouseOptions,
    Odds,
    betting_closed,
)
from ruleatlas.games.casino.layout import HAND, HandGame

MOST_HANDS = 4
INSURANCE = "insurance"
Shoe = Secret[Annotated[list[Card], length(1, 8 * 52)]]


class Law(Laws):
    SHOE = (
        "A round is dealt from a fresh {options.decks}-pack shoe, or from what is left of the last. If the shoe"
        " empties, the discards are reshuffled; if there are none, the round is void."
    )
    DEAL = (
        "One card goes to each seat that has bet, one face up to the dealer, a second to each, and the hole card."
        " Courts count 10, and aces 11 or 1."
    )
    INSURANCE = "Against an ace, insurance costs half the stake and pays 2 to 1 if the dealer has blackjack."
    BLACKJACK = (
        "The dealer checks for blackjack, which ends the round. A player's first two cards making 21 pay 3 to 2,"
        " or 6 to 5 by option, and push against the dealer's. After a split they are a plain 21."
    )
    PLAY = "Each hand in turn hits or stands. A total of 21 stands, and one over 21 loses whatever the dealer does."
    DOUBLE = "Any two cards, also after a split, may be doubled: an equal stake, for exactly one more card."
    SPLIT = (
        "Two cards of equal value may be split for an equal stake, up to four hands, each completed before the next"
        " gets its card. Split aces get one card each and no further play."
    )
    SURRENDER = "Where it is offered, a player may give up half the stake as the first decision."
    DEALER = (
        "If any hand is unsettled the dealer draws to 17, and on soft 17 must {options.soft_17}."
        " A higher total or a dealer's bust pays even money, and equal totals push."
    )
    NO_HOLE_CARD = (
        "With `hole_card` none, the dealer's second card comes after all play. A blackjack then takes doubled and"
        " split stakes too, and there is no surrender."
    )


class Options(HouseOptions):
    decks: Annotated[int, between(1, 8), note("How many packs the shoe holds.")] = 1
    soft_17: Annotated[Literal["stand", "hit"], note("What the dealer does on soft 17.")] = "stand"
    blackjack_pays: Annotated[Literal["3_to_2", "6_to_5"], note("The odds on a blackjack.")] = "3_to_2"
    surrender: Annotated[Literal["late", "none"], note("Whether a hand may be given up for half.")] = "late"
    hole_card: Annotated[
        Literal["peek", "none"], note("Whether the dealer takes and checks a hole card.")
    ] = "peek"


class View(Data):
    phase: str
    stage: str
    balances: list[int]
    bets: list[Bet]
    hands: list[Hand]
    dealer: list[str]
    shoe: int
    discards: int


class Blackjack(HandGame[Table]):
    about = About(
        scope="Rounds against the dealer, with insurance, doubling, splitting and surrender.",
        basis="American blackjack as commonly dealt",
        limitations=(
            HOUSE_LIMITATION,
            "There are no side bets, burn cards or cut card, and a seat plays one box.",
        ),
        engines=("OpenSpiel: the result of random hands that only hit and stand",),
    )
    laws = (HouseLaw, PackLaw.WHOLE_PACK, Law)
    participants = Participants(1, 7)
    options: Options

    @cached_property
    def pack(self) -> Sequence[Card]:
        return FULL_PACK * self.options.decks

    def initial(self) -> Table:
        return Table(balances=self.bankrolls())

    def at_stake(self, table: Table) -> list[tuple[int, int]]:
        hands = table.hands if table.phase == "playing" else []
        return super().at_stake(table) + [(hand.player, hand.stake) for hand in hands]

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase != "playing":
            return super().to_act(table)
        if self.owed_a_card(table) is not None:
            return ()
        return table.undecided or [self.in_play(table).player]

    # The dealer's work

    @chance(when=betting_closed, law=Law.SHOE)
    def deal(self, table: Table, cards: Shoe | None = None) -> None:
        """Deal a round: from a fresh shoe, given from its top down, or from what is left of the last."""
        if cards is not None:
            check_whole_pack(cards, self.pack)
            table.shoe, table.discards = cards, []
        elif table.hands:
            table.discards += table.cards_out()
        else:
            raise Law.SHOE.needs("the first round needs the order of the shoe")
        table.hands = [Hand(bet.player, bet.stake) for bet in self.lift_bets(table)]
        table.phase, table.stage, table.dealer = "playing", "dealing", []
        self.play_on(table)

    def deal_sample(self, table: Table, rng: Random) -> Json:
        return {} if 2 * len(table.shoe) > len(self.pack) else {"cards": shuffled(self.pack, rng)}

    def shoe_is_empty(self, table: Table) -> None:
        """The shoe has run out in the middle of a round."""
        if table.phase != "playing" or self.owed_a_card(table) is None:
            raise Law.SHOE.broken("the shoe has not run out")

    @chance(when=shoe_is_empty, law=Law.SHOE)
    def reshuffle(self, table: Table, cards: Shoe) -> None:
        """Make the discards a new shoe, given from its top down."""
        check_whole_pack(cards, table.discards)
        table.shoe, table.discards = cards, []
        self.play_on(table)

    def reshuffle_sample(self, table: Table, rng: Random) -> Json:
        return {"cards": shuffled(table.discards, rng)}

    def play_on(self, table: Table) -> None:
        """Deal and settle until a player must decide, or a reshuffle is due."""
        while table.phase == "playing":
            cards = self.owed_a_card(table)
            if cards is None:
                if self.awaits_player(table):
                    return
                self.next_stage(table)
            elif table.shoe:
                cards.append(table.shoe.pop(0))
            elif table.discards:
                return
            else:
                self.settle_round(table, void=True)

    def awaits_player(self, table: Table) -> bool:
        return bool(table.undecided) or (table.stage == "players" and table.current is not None)

    def owed_a_card(self, table: Table) -> list[Card] | None:
        if table.stage == "dealing":
            first = [(hand.cards, 1) for hand in table.hands] + [(table.dealer, 1)]
            second = [(hand.cards, 2) for hand in table.hands] + [(table.dealer, self.dealt_to_dealer)]
            return next((cards for cards, size in first + second if len(cards) < size), None)
        if table.stage == "players" and (hand := table.current) and len(hand.cards) < hand.size:
            return hand.cards
        return table.dealer if table.stage == "dealer" and self.dealer_draws(table) else None

    @property
    def dealt_to_dealer(self) -> int:
        return 2 if self.options.hole_card == "peek" else 1

    def dealer_draws(self, table: Table) -> bool:
        cards = table.dealer
        hits_17 = self.options.soft_17 == "hit" and is_soft(cards)
        return len(cards) < 2 or (total(cards) < 17 + hits_17 and any(hand.contests for hand in table.hands))

    def next_stage(self, table: Table) -> None:
        if table.stage == "dealing":
            table.stage = "insurance"
            if rank(table.dealer[0]) == "A":
                table.undecided = [hand.player for hand in table.hands]
        elif table.stage == "insurance" and not is_blackjack(table.dealer):
            table.stage = "players"
        elif table.stage != "dealer":
            table.stage = "dealer"
        else:
            self.settle_round(table)

    def settle_round(self, table: Table, void: bool = False) -> None:
        for bet in self.lift_bets(table):
            self.settle(table, bet, PUSHES if void else 2 if is_blackjack(table.dealer) else LOSES)
        for hand in table.hands:
            self.settle(
                table, Bet(hand.player, HAND, hand.stake), PUSHES if void else self.odds(hand, table.dealer)
            )
        table.phase, table.stage = "closed", "dealer"
        self.end_round(table)

    def odds(self, hand: Hand, dealer: Sequence[str]) -> Odds:
        if is_blackjack(dealer):
            return PUSHES if hand.natural else LOSES
        if hand.natural:
            return Fraction(3, 2) if self.options.blackjack_pays == "3_to_2" else Fraction(6, 5)
        if hand.decision == "surrendered":
            return Fraction(-1, 2)
        own, house = total(hand.cards), total(dealer)
        if own > 21 or own < house <= 21:
            return LOSES
        return PUSHES if own == house else EVENS

    # Insurance

    def insurance_offered(self, table: Table) -> None:
        """The dealer shows an ace, and has not yet checked."""
        if not table.undecided:
            raise Law.INSURANCE.broken("no insurance is on offer")

    @move(when=insurance_offered)
    def insure(self, table: Table, actor: Seat) -> None:
        """Bet half your stake that the dealer has blackjack."""
        premium = next(hand.stake for hand in table.hands if hand.player == actor) // 2
        if not premium:
            raise Law.INSURANCE.broken("half of that stake is less than a chip")
        self.charge(table, actor, premium)
        self.add_stake(table, actor, INSURANCE, premium)
        self.decline_insurance(table, actor)

    @move(when=insurance_offered)
    def decline_insurance(self, table: Table, actor: Seat) -> None:
        """Go without insurance."""
        table.undecided.remove(actor)
        self.play_on(table)

    # Playing a hand

    def in_play(self, table: Table) -> Hand:
        hand = table.current
        if table.phase != "playing" or table.stage != "players" or hand is None:
            raise Law.PLAY.broken("no hand is being played")
        return hand

    def playing(self, table: Table) -> None:
        """A hand awaits its player's decision."""
        self.in_play(table)

    @move(when=playing, weight=2)
    def hit(self, table: Table) -> None:
        """Take a card."""
        self.in_play(table).size += 1
        self.play_on(table)

    @move(when=playing, weight=2)
    def stand(self, table: Table) -> None:
        """Take no more cards."""
        self.in_play(table).decision = "stood"
        self.play_on(table)

    @move(when=playing)
    def double(self, table: Table) -> None:
        """Double your stake, and take exactly one card."""
        hand = self.in_play(table)
        if len(hand.cards) > 2:
            raise Law.DOUBLE.broken(f"the hand has {len(hand.cards)} cards")
        self.charge(table, hand.player, hand.stake)
        hand.stake, hand.size, hand.decision = 2 * hand.stake, 3, "doubled"
        self.play_on(table)

    @move(when=playing, weight=4)
    def split(self, table: Table) -> None:
        """Make two hands of a pair, with an equal stake on the second."""
        hand = self.in_play(table)
        if len(hand.cards) > 2 or len(set(map(pip_value, hand.cards))) > 1:
            raise Law.SPLIT.broken(f"{' '.join(hand.cards)} is not two cards of equal value")
        if sum(each.player == hand.player for each in table.hands) >= MOST_HANDS:
            raise Law.SPLIT.broken(f"{who(hand.player)} already has {MOST_HANDS} hands")
        self.charge(table, hand.player, hand.stake)

        place = table.hands.index(hand)
        table.hands[place : place + 1] = [
            Hand(hand.player, hand.stake, [card], split=True, decision="stood" if rank(card) == "A" else None)
            for card in hand.cards
        ]
        self.play_on(table)

    @move(when=playing, weight=0.3)
    def surrender(self, table: Table) -> None:
        """Give up the hand, and half of its stake."""
        hand = self.in_play(table)
        if "none" in (self.options.surrender, self.options.hole_card):
            raise Law.SURRENDER.broken("this table offers no surrender")
        if hand.split or len(hand.cards) > 2:
            raise Law.SURRENDER.broken("it is not the hand's first decision")
        hand.decision = "surrendered"
        self.play_on(table)

    # What is shown

    def dealer_shows(self, table: Table) -> list[str]:
        hidden = table.stage != "dealer"
        return [CONCEALED if hidden and place else card for place, card in enumerate(table.dealer)]

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            table.phase,
            table.stage,
            table.balances,
            table.bets,
            table.hands,
            self.dealer_shows(table),
            shoe=len(table.shoe),
            discards=len(table.discards),
        )

    def summary(self, table: Table) -> Json:
        shown = self.dealer_shows(table)
        hands = [
            {
                "player": hand.player,
                "stake": hand.stake,
                "cards": hand.cards,
                "total": total(hand.cards),
                "soft": is_soft(hand.cards),
                "blackjack": hand.natural,
                "decision": hand.decision,
                "in_play": table.stage == "players" and hand is table.current,
            }
            for hand in table.hands
        ]
        dealer_total = total([card for card in shown if card != CONCEALED])
        return super().summary(table) | {"hands": hands, "dealer": shown, "dealer_total": dealer_total}

    def verify(self, table: Table) -> None:
        super().verify(table)
        verify_conserved((table.shoe, table.discards, table.cards_out()), self.pack if table.hands else ())
        if any(len(hand.cards) > hand.size for hand in table.hands):
            raise Impossible("a hand holds more cards than it called for", "/hands")
        undecided = set(table.undecided)
        seated = {hand.player for hand in table.hands} if table.stage == "insurance" else set()
        if len(undecided) != len(table.undecided) or not undecided <= seated:
            raise Impossible("no insurance is on offer to that seat", "/undecided")
        if table.phase == "playing":
            self.verify_round(table)
        elif table.stage != ("dealer" if table.hands else "dealing"):
            raise Impossible("a round has been left unfinished", "/stage")

    def verify_round(self, table: Table) -> None:
        if not table.hands or any(bet.on != INSURANCE for bet in table.bets):
            raise Impossible("the stakes do not fit a round in play", "/bets")
        if table.stage in ("insurance", "players") and len(table.dealer) != self.dealt_to_dealer:
            raise Impossible("the dealer's cards do not fit the stage", "/dealer")
        owed = self.owed_a_card(table) is not None
        if not (table.discards and not table.shoe if owed else self.awaits_player(table)):
            raise Impossible("the round waits for neither a decision nor a reshuffle", "/stage")
