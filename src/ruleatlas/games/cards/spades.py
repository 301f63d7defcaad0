"""Partnership Spades."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Pair,
    Participants,
    PerSeat,
    Seat,
    Secret,
    Variant,
    between,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import during, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal, Totals
from ruleatlas.games.cards.pack import FULL_PACK, RANKS, Piece, Pile, check_holds, rank, without
from ruleatlas.games.cards.tricks import TRUMPS, CardOrder, TrickGame, TrickLaw, TrickTable, TrickView

JOKERS = ("BJ", "LJ")
ORDER = CardOrder([*JOKERS, *(each + "S" for each in RANKS)])
Bid = Annotated[int, between(0, 13)]
Bags = Pair[Annotated[int, between(0, 100_000)]]


class Law(Laws):
    SETUP = (
        "The last seat deals first and the deal rotates. Before the first deal another dealer may be set up, and"
        " each team's starting score and bags."
    )
    DEAL = (
        "Each player gets thirteen cards. Aces are high and spades are trumps. Under `jokers`, BJ and LJ replace"
        " 2C and 2D as the two best spades."
    )
    BIDDING = "From forehand each player bids once, from 0, which is nil, to 13. Partners' bids make their contract."
    BLIND_NIL = (
        "Under `blind_nil`, a player whose team is 100 or more behind either bids nil unseen or looks at the cards."
        " After the bidding a blind bidder gives partner two cards and then gets two back."
    )
    BREAKING_SPADES = "A spade may not be led before one has been played, unless you hold only spades."
    SCORING = (
        "A contract wins or loses 10 for each trick bid, and each trick over it is a bag worth 1. A nil wins or"
        " loses 100 by itself, a blind nil 200; its bidder's tricks do not help the contract and are always bags."
    )
    BAGS = (
        "Bags are carried from hand to hand. Every ten cost 100 and are taken off, unless `bag_limit` is 0."
    )
    HIGHEST_TOTAL = (
        "When a hand ends with a team on {options.target} or more, or down to `lose_at`, the higher team wins."
        " A tie plays on."
    )


class Options(Variant):
    target: Annotated[int, between(1, 5000), note("The total that ends the game.")] = 500
    blind_nil: Annotated[bool, note("A team that is 100 behind may bid nil unseen.")] = False
    bag_limit: Annotated[Literal[10, 0], note("How many bags cost 100; 0 for no penalty.")] = 10
    lose_at: Annotated[Annotated[int, between(-5000, -1)] | None, note("A total at which a team loses.")] = (
        None
    )
    jokers: Annotated[bool, note("Two jokers replace 2C and 2D as the best spades.")] = False


class Table(TrickTable, kw_only=True):
    phase: Literal["dealing", "bidding", "giving", "returning", "playing", "ended"]
    bags: Bags
    bids: PerSeat[Bid | None]
    unseen: list[Seat] = []
    """Who may still bid blind, and so has not looked."""
    blind: list[Seat] = []


class View(TrickView, kw_only=True):
    bags: list[int]
    bids: list[int | None]
    blind: list[Seat]


class Spades(TrickGame[Table]):
    about = About(
        scope="A whole game: bids, nil and blind nil, tricks, bags and the running totals.",
        basis="Partnership Spades as commonly played",
        limitations=(
            "Spades for individuals, minimum bids and bonuses for ten or thirteen tricks are not covered.",
        ),
        engines=("OpenSpiel: the cards that may follow a lead, and the scores of random hands",),
    )
    laws = (TrickLaw, *SCORED_LAWS, Law)
    participants = Participants(4)
    options: Options
    sides = 2
    lasting = ("bags",)

    @cached_property
    def pack(self) -> Pile:
        return [*without(FULL_PACK, ("2C", "2D")), *JOKERS] if self.options.jokers else [*FULL_PACK]

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def decided(self, table: Table) -> bool:
        lower, higher = sorted(table.totals)
        sunk = self.options.lose_at is not None and lower <= self.options.lose_at
        return lower < higher and (sunk or higher >= self.options.target)

    def initial(self) -> Table:
        return self.laid(Table, bags=[0, 0], bids=[None] * 4)

    def order(self, table: Table) -> CardOrder:
        return ORDER

    def setup(
        self, table: Table, dealer: Seat | None = None, scores: Totals | None = None, bags: Bags | None = None
    ) -> None:
        """Name the first dealer, or carry in each team's score and bags."""
        super().setup(table, dealer, scores)
        table.bags = bags or table.bags
        self.check_bags(table)

    def check_bags(self, table: Table) -> None:
        if 0 < self.options.bag_limit <= max(table.bags):
            raise Law.BAGS.broken(f"a team carries fewer than {self.options.bag_limit} bags")

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase, totals = "bidding", table.totals
        if self.options.blind_nil and max(totals) - min(totals) >= 100:
            table.unseen = list(self.seats_of(totals.index(min(totals))))

    # Bidding

    def has_looked(self, table: Table) -> None:
        """The player in turn has seen the cards."""
        if table.turn in table.unseen:
            raise Law.BLIND_NIL.broken(f"{who(table.turn)} must first look at the cards, or bid blind")

    def has_not_looked(self, table: Table) -> None:
        """The player in turn may bid blind."""
        if table.phase != "bidding" or table.turn not in table.unseen:
            raise Law.BLIND_NIL.broken(f"{who(table.turn)} cannot bid blind now")

    @move(when=has_not_looked)
    def look(self, table: Table) -> None:
        """Pick up your cards, and give up the blind nil."""
        table.unseen.remove(table.turn)

    @move(when=has_not_looked, weight=0.05)
    def bid_blind_nil(self, table: Table) -> None:
        """Bid nil without seeing your cards."""
        table.blind.append(table.turn)
        self.look(table)
        self.bid(table, 0)

    @move(when=(during(Law.BIDDING, "bidding"), has_looked), law=Law.BIDDING)
    def bid(self, table: Table, tricks: Bid) -> None:
        """Bid a number of tricks; 0 is nil."""
        table.bids[table.turn] = tricks
        if table.turn == table.dealer:
            self.next_exchange(table, table.blind)
        else:
            table.turn = self.after(table.turn)

    def bid_sample(self, table: Table, rng: Random) -> Json:
        hand = table.hands[table.turn]
        return {
            "tricks": sum(rank(card) == "A" for card in hand) + (len(ORDER.of_suit(hand, TRUMPS)) + 1) // 2
        }

    def next_exchange(self, table: Table, waiting: list[int]) -> None:
        if waiting:
            table.phase, table.turn = "giving", waiting[0]
        else:
            self.begin_play(table)

    @move(when=during(Law.BLIND_NIL, "giving", "returning"), law=Law.BLIND_NIL)
    def pass_cards(self, table: Table, actor: Seat, cards: Secret[Annotated[list[Piece], length(2)]]) -> None:
        """Give your partner two cards."""
        check_holds(actor, table.hands[actor], cards)
        partner = self.after(actor, 2)
        table.hands[actor] = without(table.hands[actor], cards)
        self.give(table, partner, cards)
        if table.phase == "giving":
            table.phase, table.turn = "returning", partner
        else:
            self.next_exchange(table, table.blind[table.blind.index(partner) + 1 :])

    def pass_cards_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"cards": list(cards)} for cards in combinations(table.hands[actor], 2))

    # Playing and scoring

    def spades_broken(self, table: Table) -> bool:
        return any(card in ORDER.trumps for card in self.played(table))

    def check_lead(self, table: Table, seat: int, card: str) -> None:
        if card not in ORDER.trumps or self.spades_broken(table):
            return
        if others := [held for held in table.hands[seat] if held not in ORDER.trumps]:
            raise Law.BREAKING_SPADES.broken(f"spades are not broken and {who(seat)} holds {others[0]}")

    def score_hand(self, table: Table) -> None:
        self.close_hand(table, [self.score_team(table, side) for side in range(self.sides)])

    def score_team(self, table: Table, side: int) -> dict[str, int]:
        tricks, seats = self.tricks_won(table), self.seats_of(side)
        nils = [seat for seat in seats if table.bids[seat] == 0]
        contract = sum(known(table.bids[seat], "bids") for seat in seats)
        over = sum(tricks[seat] for seat in seats if seat not in nils) - contract
        bags = max(over, 0) + sum(tricks[seat] for seat in nils)

        table.bags[side] += bags
        penalties = 0
        if self.options.bag_limit:
            penalties, table.bags[side] = divmod(table.bags[side], self.options.bag_limit)
        return {
            "contract": 10 * contract if over >= 0 else -10 * contract,
            "nil": sum((200 if seat in table.blind else 100) * (-1 if tricks[seat] else 1) for seat in nils),
            "bags": bags,
            "bag_penalty": -100 * penalties,
        }

    # What is shown, and what cannot be

    def sees_hand(self, table: Table, seat: int | None, owner: int) -> bool:
        return seat == owner and owner not in table.unseen

    def view(self, table: Table, seat: int | None) -> View:
        return View(**self.shown(table, seat), bags=table.bags, bids=table.bids, blind=table.blind)

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "bids": table.bids,
            "bags": self.by_seat(table.bags),
            "spades_broken": self.spades_broken(table),
        }

    def size_before_play(self, table: Table, seat: int) -> int:
        if table.phase != "returning":
            return 13
        return {table.turn: 15, self.after(table.turn, 2): 11}.get(seat, 13)

    def verify(self, table: Table) -> None:
        super().verify(table)
        self.check_bags(table)

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        seats = self.round_from(self.forehand(table))
        spoken = seats.index(table.turn) if table.phase == "bidding" else self.players
        if any((table.bids[seat] is None) == (place < spoken) for place, seat in enumerate(seats)):
            raise Impossible("the bids do not fit whose turn it is", "/bids")
        giver = {"giving": table.turn, "returning": self.after(table.turn, 2)}.get(table.phase)
        if giver is not None and giver not in table.blind:
            raise Impossible("cards are exchanged only for a blind nil", "/blind")
