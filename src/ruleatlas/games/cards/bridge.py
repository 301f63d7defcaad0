"""Duplicate contract bridge. Seats 0 to 3 are North, East, South and West."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Result,
    Seat,
    Variant,
    allowed,
    awaiting,
    between,
    event,
    indeterminate,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.bridge_scoring import (
    CALLS,
    PASS,
    Auction,
    AuctionLaw,
    Contract,
    Doubling,
    Level,
    Strain,
    auction_of,
    contract_items,
    contract_of,
    imps,
)
from ruleatlas.games.cards.dealing import Order
from ruleatlas.games.cards.guards import during, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Deals, Goal
from ruleatlas.games.cards.pack import FULL_PACK, Pile
from ruleatlas.games.cards.tricks import CardOrder, TrickGame, TrickLaw, TrickTable, TrickView, suit_order

Vulnerability = Literal["none", "ns", "ew", "both"]
Call = Annotated[str, length(1, 4)]
Tricks = Annotated[int, between(0, 13)]
BoardScore = Annotated[int, between(-7600, 7600)]

VULNERABILITIES: tuple[Vulnerability, ...] = ("none", "ns", "ew", "both")
IN_PLAY = ("playing", "claim", "ruling")
LONGEST_AUCTION = 319


class Law(Laws):
    SETUP = (
        "Seats 0 to 3 are North, East, South and West. The board's number gives the dealer and the vulnerability,"
        " unless the deal names them. A starting score for each side may be set up before the first deal."
    )
    DEAL = "Each player gets thirteen cards, singly, starting with the seat after the dealer."
    DUMMY = "The seat after the declarer leads. Dummy's hand is then shown, and the declarer plays its cards."
    CLAIMS = (
        "Any player but dummy may show their hand and claim some of the remaining tricks. Play ends if both defenders"
        " accept, or the declarer accepts a defender's claim. A contested claim goes to the director, unless the"
        " declarer and both defenders agree to play on."
    )
    DIRECTOR = (
        "An official may record a contract whose auction is unknown, award the declarer a total of tricks that"
        " fits the cards played, or assign an adjusted score."
    )
    SCORING = (
        "Tricks bid over six score 20 in a minor and 30 otherwise, with 10 more in notrump, twice that if doubled"
        " and four times if redoubled. With 100 of these add 300, or 500 vulnerable, and otherwise 50. Slams,"
        " doubles, overtricks and undertricks count as in Law 77 of the Laws of Duplicate Bridge."
    )
    IMPS = "With `scoring` by imps, the other table's score is recorded after each board and the difference converted."
    HIGHEST_TOTAL = "The side with the higher total wins once the boards, {options.deals} in all, are scored."


class Options(Variant):
    board: Annotated[int, between(1, 999), note("The number of the first board.")] = 1
    deals: Deals = 1
    scoring: Annotated[
        Literal["duplicate", "imps"], note("Total points, or IMPs against another table's scores.")
    ] = "duplicate"


class Claim(Data):
    player: Seat
    tricks: Tricks
    """How many of the remaining tricks go to the claimer's side."""
    accepted: list[Seat] = []
    playing_on: list[Seat] = []
    """Who would rather play on than have the director rule."""


class Table(TrickTable, kw_only=True):
    phase: Literal["dealing", "bidding", "playing", "claim", "ruling", "comparing", "ended"]
    vulnerable: Vulnerability
    calls: Annotated[list[Call], length(0, LONGEST_AUCTION)] = []
    contract: Contract | None = None
    claim: Claim | None = None
    declarer_tricks: Tricks | None = None
    score_ns: BoardScore | None = None

    @property
    def auction(self) -> Auction:
        return auction_of(self.dealer, tuple(self.calls))

    @property
    def declarer(self) -> int:
        return known(self.contract, "contract").declarer

    @property
    def dummy(self) -> int:
        return (self.declarer + 2) % 4


class View(TrickView, kw_only=True):
    vulnerable: Vulnerability
    calls: list[str]
    contract: Contract | None
    claim: Claim | None


def vulnerability_of(board: int) -> Vulnerability:
    return VULNERABILITIES[(board - 1 + (board - 1) // 4) % 4]


class Bridge(TrickGame[Table]):
    about = About(
        scope="One board or several: the auction, the play, claims, and duplicate or IMP scoring.",
        basis="The Laws of Duplicate Bridge, 2017",
        limitations=(
            "An irregular call or card is refused, so the director's remedies for one are not applied.",
            "A claim is not tested against the cards: the opponents accept it, or the director awards the tricks.",
            "Alerts, matchpoints across a field, split or weighted scores and rubber scoring are not covered.",
        ),
        engines=(
            "endplay: the score of every contract, result and vulnerability",
            "OpenSpiel: the legal calls, the legal cards and the scores of random boards",
        ),
        records=(
            "Boards from world and European championships, an online qualifier and a robot match, in PBN",
        ),
    )
    laws = (AuctionLaw, TrickLaw, *SCORED_LAWS, Law)
    participants = Participants(4)
    options: Options
    pack = list[str](FULL_PACK)
    hand_size = 13
    sides = 2
    after_play = ("claim", "ruling", "comparing", "ended")

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, deals=self.options.deals)

    def initial(self) -> Table:
        table = self.laid(Table, vulnerable=vulnerability_of(self.options.board))
        self.pass_the_deal(table)
        return table

    def order(self, table: Table) -> CardOrder:
        strain = known(table.contract, "contract").strain
        return suit_order(None if strain == "NT" else strain)

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase == "playing":
            seat = self.on_play(table)
            return (table.declarer if seat == table.dummy else seat,)
        if table.phase == "claim":
            claim = known(table.claim, "claim")
            opponents = self.seats_of(1 - self.side_of(claim.player))
            return [seat for seat in opponents if seat != table.dummy and seat not in claim.accepted]
        return (table.auction.turn,) if table.phase == "bidding" else ()

    def board(self, table: Table) -> int:
        """The number of the board that is in play, or is to be dealt."""
        return self.options.board + len(table.sheet)

    def pass_the_deal(self, table: Table) -> None:
        table.dealer = (self.board(table) - 1) % 4

    def deal(
        self, table: Table, cards: Order, dealer: Seat | None = None, vulnerable: Vulnerability | None = None
    ) -> None:
        """Deal the pack, given from its top down. The dealer and vulnerability are the board's unless named."""
        self.gather(table)
        table.dealer = table.dealer if dealer is None else dealer
        table.vulnerable = vulnerable or vulnerability_of(self.board(table))
        self.distribute(table, cards)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase = "bidding"

    # The auction

    @move(when=during(AuctionLaw.AUCTION, "bidding"), law=AuctionLaw.AUCTION)
    def call(self, table: Table, call: Call) -> None:
        """Bid, as in 1C or 3NT; or call Pass, X to double or XX to redouble."""
        auction = table.auction.after(call)
        table.calls.append(call)
        if not auction.over:
            return
        if found := contract_of(table.dealer, tuple(table.calls)):
            self.contract(table, found.level, found.strain, found.declarer, found.doubled)
        else:
            self.score_board(table, 0, {})

    def call_values(self) -> Limits:
        return {"call": CALLS}

    def call_choices(self, table: Table) -> Iterator[Json]:
        auction = table.auction
        return ({"call": call} for call in CALLS if allowed(auction.after, call))

    def call_sample(self, table: Table, rng: Random) -> Json:
        cheapest = list(self.call_choices(table))[:7]
        return rng.choice(cheapest) if rng.random() < 0.5 else {"call": PASS}

    def before_first_call(self, table: Table) -> None:
        """The cards are dealt and nobody has called."""
        if table.phase != "bidding" or table.calls:
            raise Law.DIRECTOR.broken("a contract is recorded only in the place of a whole auction")

    @event(when=before_first_call, law=Law.DIRECTOR, weight=0)
    def contract(
        self, table: Table, level: Level, strain: Strain, declarer: Seat, doubled: Doubling = 0
    ) -> None:
        """Record the contract of a board whose auction is unknown. `doubled` is 1, or 2 for a redouble."""
        table.contract = Contract(level, strain, declarer, doubled)
        self.begin_play(table, self.after(declarer))

    # Claims and rulings

    def tricks_left(self, table: Table) -> int:
        return self.hand_size - sum(self.tricks_won(table))

    def tricks_made(self, table: Table) -> int:
        return self.tricks_by_side(table)[self.side_of(table.declarer)]

    @move(anytime=True, rare=True, when=during(Law.CLAIMS, "playing"), law=Law.CLAIMS, weight=0.2)
    def claim(self, table: Table, actor: Seat, tricks: Tricks) -> None:
        """Claim this many of the remaining tricks for your side, and concede the others."""
        if actor == table.dummy:
            raise Law.CLAIMS.broken(f"{who(actor)} is dummy")
        if tricks > self.tricks_left(table):
            raise Law.CLAIMS.broken(f"only {self.tricks_left(table)} tricks remain")
        table.phase, table.claim = "claim", Claim(actor, tricks)

    def claim_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"tricks": tricks} for tricks in range(self.tricks_left(table) + 1) if actor != table.dummy)

    @move(when=during(Law.CLAIMS, "claim"))
    def accept_claim(self, table: Table, actor: Seat) -> None:
        """Agree to the claim."""
        claim = known(table.claim, "claim")
        claim.accepted.append(actor)
        if not self.to_act(table):
            share = claim.tricks if claim.player == table.declarer else self.tricks_left(table) - claim.tricks
            self.award_tricks(table, self.tricks_made(table) + share)

    @move(rare=True, when=during(Law.CLAIMS, "claim"), weight=10)
    def contest_claim(self, table: Table) -> None:
        """Send the claim to the director."""
        table.phase = "ruling"

    @move(anytime=True, when=during(Law.CLAIMS, "ruling"))
    def play_on(self, table: Table, actor: Seat) -> None:
        """Agree to set the contested claim aside and play the cards out."""
        willing = known(table.claim, "claim").playing_on
        if actor == table.dummy or actor in willing:
            raise Law.CLAIMS.broken(f"{who(actor)} is dummy, or has already agreed")
        willing.append(actor)
        if len(willing) >= self.players - 1:
            table.phase, table.claim = "playing", None

    @event(rare=True, when=during(Law.DIRECTOR, *IN_PLAY), law=Law.DIRECTOR, weight=0.2)
    def award_tricks(self, table: Table, declarer_tricks: Tricks) -> None:
        """End the play with the declarer's total of tricks, as agreed at the table or ruled."""
        possible = self.possible_totals(table)
        if declarer_tricks not in possible:
            facts = f"the declarer can end with {possible[0]} to {possible[-1]} tricks, not {declarer_tricks}"
            raise Law.DIRECTOR.broken(facts)

        side = self.side_of(table.declarer)
        vulnerable = table.vulnerable in ("both", ("ns", "ew")[side])
        table.declarer_tricks = declarer_tricks
        self.score_board(
            table, side, contract_items(known(table.contract, "contract"), declarer_tricks, vulnerable)
        )

    def award_tricks_limits(self, table: Table) -> Limits:
        return {"declarer_tricks": self.possible_totals(table)}

    def possible_totals(self, table: Table) -> range:
        made = self.tricks_made(table)
        return range(made, made + self.tricks_left(table) + 1)

    @event(when=during(Law.DIRECTOR, "bidding", *IN_PLAY), law=Law.DIRECTOR, weight=0)
    def adjust_score(self, table: Table, score_ns: BoardScore) -> None:
        """End the board with an assigned score for North-South."""
        self.score_board(table, 0, {"adjusted": score_ns})

    # Scoring

    def score_hand(self, table: Table) -> None:
        self.award_tricks(table, self.tricks_made(table))

    def score_board(self, table: Table, side: int, items: dict[str, int]) -> None:
        table.score_ns = sum(items.values()) * (-1 if side else 1)
        if self.options.scoring == "imps":
            table.phase = "comparing"
        else:
            self.credit(table, side, items)

    def credit(self, table: Table, side: int, items: dict[str, int]) -> None:
        """A minus for one side is written as a plus for the other."""
        if sum(items.values()) < 0:
            side, items = 1 - side, {name: -points for name, points in items.items()}
        self.award(table, side, items)

    @event(when=during(Law.IMPS, "comparing"), law=Law.IMPS)
    def compare(self, table: Table, score_ns: BoardScore) -> None:
        """Record North-South's score at the other table."""
        self.credit(table, 0, {"imps": imps(known(table.score_ns, "score_ns") - score_ns)})

    def played_result(self, table: Table) -> Result | None:
        if table.phase == "ruling":
            return awaiting(Law.CLAIMS, "the director's award of tricks, or an adjusted score")
        if table.phase == "comparing":
            return indeterminate(Law.IMPS, "the score at the other table")
        return super().played_result(table)

    # What is shown, and what cannot be

    def sees_hand(self, table: Table, seat: int | None, owner: int) -> bool:
        led = table.contract is not None and bool(table.trick.cards or table.last_trick)
        claiming = table.claim is not None and table.claim.player == owner
        return seat == owner or claiming or (led and owner == table.dummy)

    def view(self, table: Table, seat: int | None) -> View:
        return View(
            **self.shown(table, seat),
            vulnerable=table.vulnerable,
            calls=table.calls,
            contract=table.contract,
            claim=table.claim,
        )

    def summary(self, table: Table) -> Json:
        contract = table.contract
        return self.scoreboard(table) | {
            "board": self.board(table) - (table.phase == "ended"),
            "vulnerable": table.vulnerable,
            "contract": str(contract) if contract else PASS if table.auction.over else None,
            "declarer": contract and contract.declarer,
            "declarer_tricks": table.declarer_tricks,
            "score_ns": table.score_ns,
        }

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if table.calls and table.contract != contract_of(table.dealer, tuple(table.calls)):
            raise Impossible("the contract is not the one that was bid", "/contract")
        if table.phase == "bidding" and (table.contract or table.auction.over):
            raise Impossible("the auction is over", "/phase")
        if table.phase == "comparing":
            known(table.score_ns, "score_ns")
        elif table.phase in ("claim", "ruling"):
            self.verify_trick(table)
            claim = known(table.claim, "claim")
            unanswerable = table.phase == "claim" and not self.to_act(table)
            if claim.player == table.dummy or claim.tricks > self.tricks_left(table) or unanswerable:
                raise Impossible("no such claim can be open", "/claim")
