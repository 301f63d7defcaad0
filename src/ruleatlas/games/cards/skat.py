"""Skat: a suit game from hand at eighteen, or the whole game with its auction."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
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
    Participants,
    Seat,
    Secret,
    Variant,
    between,
    event,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.contracts import (
    ContractGame,
    ContractLaw,
    ContractTable,
    ContractView,
    Matadors,
    unbroken_top,
)
from ruleatlas.games.cards.guards import during, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Deals, Goal
from ruleatlas.games.cards.pack import (
    ACE_TEN_RANKS,
    SUITS,
    Card,
    Pile,
    Suit,
    ace_ten_points,
    check_holds,
    concealed,
    pack_of,
    without,
)
from ruleatlas.games.cards.tricks import CardOrder, TrickLaw

Game = Literal["C", "S", "H", "D", "grand", "null"]
Announcement = Literal["schneider", "schwarz", "ouvert"]
Bid = Annotated[int, between(18, 264)]

JACKS = ("JC", "JS", "JH", "JD")
BASE_VALUES = {"D": 9, "H": 10, "S": 11, "C": 12, "grand": 24}
NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}
ANNOUNCED_LEVELS = {None: 0, "schneider": 1, "schwarz": 2, "ouvert": 3}
LOWEST_BID = 18
BIDS = sorted(
    {base * times for base in (9, 10, 11, 12) for times in range(2, 19)}
    | {24 * times for times in range(2, 12)}
    | set(NULL_VALUES.values())
)


class Law(Laws):
    DEAL = "Each player gets ten of the 32 cards from seven to ace, and the last two are the skat."
    CONTRACT = (
        "Without `auction` the game is a suit game from hand, at a bid of 18. From forehand each player may declare"
        " it or pass, and after three passes the next dealer deals again. An official may record it instead."
    )
    AUCTION = (
        "Middlehand bids rising game values to forehand, who holds each or passes; rearhand then bids to whoever"
        " is left. If nobody has bid, forehand may play at 18. Otherwise the next dealer deals again."
    )
    SKAT = (
        "The declarer either picks up the skat and lays away two cards, or plays from hand without seeing it."
    )
    GAMES = (
        "In a suit game the trumps are JC, JS, JH, JD and then that suit; in a grand, the jacks alone. Suits rank"
        " A T K Q 9 8 7. A null has no trumps, ranks A K Q J T 9 8 7, and is lost with the declarer's first trick."
        " Without `auction` only suit games are played, and nothing is announced."
    )
    ANNOUNCEMENTS = (
        "A suit game or a grand from hand may be announced as schneider, schwarz or ouvert, each including those"
        " before it, and is lost if that is missed. Any null may be ouvert. An ouvert hand is laid face up."
    )
    KONTRA = (
        "Under `kontra` a defender may double before playing a card, and the declarer may redouble before"
        " playing the next."
    )
    GAME_VALUE = (
        "With the skat the declarer needs 61 of the 120 points. The value is 9, 10, 11 or 12 for diamonds, hearts,"
        " spades or clubs, or 24 for grand, times the matadors plus one each for game, hand, schneider, schwarz"
        " and every level announced. A null is 23, from hand 35, ouvert 46 and both 59. A loss costs double."
    )
    OVERBID = (
        "A game worth less than the bid is lost, at the least multiple of its base that reaches the bid. A null"
        " worth less than the bid cannot be declared."
    )
    HIGHEST_TOTAL = (
        "The highest total wins once the agreed hands, {options.deals} in all, are scored. Seeger-Fabian scoring"
        " adds 50 for a game won, takes 50 for one lost and gives each defender 40 for a defeat."
    )


class Options(Variant):
    auction: Annotated[bool, note("The players bid, and the declarer may choose any game.")] = False
    deals: Deals = 1
    scoring: Annotated[Literal["classic", "seeger_fabian"], note("Game values alone, or with bonuses.")] = (
        "classic"
    )
    kontra: Annotated[bool, note("Games may be doubled and redoubled.")] = False


class Contract(Data):
    game: Game
    hand: bool
    announced: Announcement | None = None

    @property
    def null_value(self) -> int:
        return NULL_VALUES[self.hand, self.announced == "ouvert"]


class Table(ContractTable, kw_only=True):
    phase: Literal[
        "dealing", "contract", "bidding", "choosing", "discarding", "declaring", "playing", "ended"
    ]
    skat: Pile = []
    bid: Bid | None = None
    passed: list[Seat] = []
    contract: Contract | None = None
    matadors: Matadors = 0
    held_at_double: Annotated[int, between(0, 10)] = 0
    """How many cards the declarer held when the game was doubled."""


class View(ContractView, kw_only=True):
    skat: Pile
    bid: int | None
    passed: list[Seat]
    contract: Contract | None


@cache
def order_in(game: str) -> CardOrder:
    if game == "null":
        return CardOrder()
    trump_suit = [] if game == "grand" else [each + game for each in "ATKQ987"]
    return CardOrder([*JACKS, *trump_suit], ACE_TEN_RANKS)


def game_value(contract: Contract, matadors: int, bid: int, points: int, tricks: int) -> tuple[bool, int]:
    """Whether the declarer has won, and what the game is worth."""
    if contract.game == "null":
        return tricks == 0, contract.null_value

    announced = ANNOUNCED_LEVELS[contract.announced]
    promised = min(announced, 2)
    made = (points >= 90) + (tricks == 10)
    suffered = (points <= 30) + (tricks == 0)

    base = BASE_VALUES[contract.game]
    value = base * (matadors + 1 + contract.hand + max(made, suffered, promised) + announced)
    if value < bid:
        return False, bid + -bid % base
    return points > 60 and made >= promised, value


class Skat(ContractGame[Table]):
    about = About(
        scope="Hands or a series: the auction, the skat, every kind of game, announcements and game values.",
        basis="The International Skat Order",
        limitations=(
            "Ramsch, Bock rounds and a fourth player who sits out are not covered.",
            "A hand is played to its end: there are no claims, and an illegal card is refused and not penalised.",
        ),
        engines=("OpenSpiel: the legal cards, the trick winners and the card points of random hands",),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(3)
    options: Options
    hand_size = 10

    @cached_property
    def pack(self) -> Pile:
        return [*JACKS, *pack_of("ATKQ987")]

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, deals=self.options.deals)

    def initial(self) -> Table:
        return self.laid(Table)

    def set_aside(self, table: Table) -> Iterable[Sequence[str]]:
        return (table.skat,)

    def order(self, table: Table) -> CardOrder:
        return order_in(known(table.contract, "contract").game)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase, table.skat = "contract", rest
        if self.options.auction:
            table.phase, table.turn = "bidding", self.after(table.dealer, 2)

    @event(when=during(ContractLaw.CONTRACT, "contract"), law=ContractLaw.CONTRACT)
    def contract(self, table: Table, declarer: Seat, trumps: Suit) -> None:
        """Record who plays the hand game, and in which suit."""
        table.declarer, table.bid = declarer, LOWEST_BID
        self.begin_game(table, Contract(trumps, hand=True))

    # The auction

    def still_bidding(self, table: Table) -> list[int]:
        """The first of these listens, and the second bids."""
        return [seat for seat in self.round_from(self.forehand(table)) if seat not in table.passed]

    def open_bids(self, table: Table) -> list[int]:
        seats = self.still_bidding(table)
        if len(seats) == 1:
            return [LOWEST_BID]
        return [] if table.turn == seats[0] else [value for value in BIDS if value > (table.bid or 0)]

    @move(when=during(Law.AUCTION, "bidding"), law=Law.AUCTION)
    def bid(self, table: Table, value: Bid) -> None:
        """Bid a game value."""
        open_bids = self.open_bids(table)
        if value not in open_bids:
            instead = f"the next bid is {open_bids[0]}" if open_bids else f"{who(table.turn)} cannot bid"
            raise Law.AUCTION.broken(f"{value} may not be bid now: {instead}")
        table.bid = value
        self.give_word(table, 0)

    def bid_choices(self, table: Table) -> Iterator[Json]:
        return ({"value": value} for value in self.open_bids(table))

    def bid_sample(self, table: Table, rng: Random) -> Json | None:
        return next(self.bid_choices(table), None)

    @move(when=during(Law.AUCTION, "bidding"))
    def hold(self, table: Table) -> None:
        """Accept the value that was bid to you."""
        if table.bid is None or table.turn != self.still_bidding(table)[0]:
            raise Law.AUCTION.broken(f"nothing has been bid to {who(table.turn)}")
        self.give_word(table, 1)

    @move(name="pass", when=during(Law.AUCTION, "contract", "bidding"))
    def pass_(self, table: Table) -> None:
        """Leave the game to the others."""
        table.passed.append(table.turn)
        self.give_word(table, 1 if table.phase == "bidding" else 0)

    def give_word(self, table: Table, place: int) -> None:
        seats = self.still_bidding(table)
        if len(seats) > 1:
            table.turn = seats[place]
        elif not seats:
            table.phase = "ended"
        else:
            table.turn = seats[0]
            if table.bid:
                table.phase, table.declarer = "choosing", seats[0]

    # Choosing the game

    @move(when=during(Law.SKAT, "choosing"))
    def take_skat(self, table: Table) -> None:
        """Pick up the skat."""
        self.draw_from(table.skat, table, table.turn, 2)
        table.phase = "discarding"

    @move(when=during(Law.SKAT, "discarding"), law=Law.SKAT)
    def discard(self, table: Table, actor: Seat, cards: Secret[Annotated[list[Card], length(2)]]) -> None:
        """Lay away two cards."""
        check_holds(actor, table.hands[actor], cards)
        table.hands[actor] = without(table.hands[actor], cards)
        table.skat, table.phase = self.ordered(cards), "declaring"

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"cards": list(cards)} for cards in combinations(table.hands[actor], 2))

    @move(when=during(Law.SKAT, "contract", "choosing", "declaring"), law=Law.GAMES)
    def declare(self, table: Table, game: Game, announce: Announcement | None = None) -> None:
        """Name the game. It is a hand game unless you have taken the skat."""
        if table.phase == "contract":
            table.declarer, table.bid = table.turn, LOWEST_BID
        contract = Contract(game, table.phase != "declaring", announce)
        check_contract(contract, known(table.bid, "bid"))
        self.begin_game(table, contract)

    def declare_values(self) -> Limits:
        return {} if self.options.auction else {"game": SUITS, "announce": ()}

    def begin_game(self, table: Table, contract: Contract) -> None:
        table.contract = contract
        if trumps := self.order(table).trumps:
            table.matadors = unbroken_top(trumps, table.hands[self.declarer(table)] + table.skat)
        self.begin_play(table)

    def check_in_time(self, table: Table, seat: int) -> None:
        if len(table.hands[seat]) < (table.held_at_double if table.doublers else self.hand_size):
            raise Law.KONTRA.broken(f"{who(seat)} has played a card since it was possible")

    def double(self, table: Table, actor: Seat) -> None:
        super().double(table, actor)
        table.held_at_double = len(table.hands[self.declarer(table)])

    # Scoring

    def after_trick(self, table: Table, taker: int) -> None:
        null_lost = known(table.contract, "contract").game == "null" and taker == table.declarer
        if null_lost or not table.hands[taker]:
            self.score_hand(table)

    def declarer_points(self, table: Table) -> int:
        return ace_ten_points(table.taken[self.declarer(table)] + table.skat)

    def score_hand(self, table: Table) -> None:
        declarer = self.declarer(table)
        contract, bid = known(table.contract, "contract"), known(table.bid, "bid")
        points, tricks = self.declarer_points(table), self.tricks_won(table)[declarer]
        won, value = game_value(contract, table.matadors, bid, points, tricks)

        line = [
            {} if seat != declarer else {"game": value * table.factor * (1 if won else -2)}
            for seat in self.seats
        ]
        if self.options.scoring == "seeger_fabian":
            for seat, items in enumerate(line):
                items["bonus"] = (50 if won else -50) if seat == declarer else (0 if won else 40)
        self.close_hand(table, line)

    # What is shown, and what cannot be

    def sees_hand(self, table: Table, seat: int | None, owner: int) -> bool:
        ouvert = table.contract is not None and table.contract.announced == "ouvert"
        return seat == owner or (ouvert and owner == table.declarer)

    def view(self, table: Table, seat: int | None) -> View:
        laid_away = table.phase == "declaring" or (table.contract is not None and not table.contract.hand)
        seen = was_played(table) or (laid_away and seat == table.declarer)
        skat = table.skat if seen else concealed(table.skat)
        return View(
            **self.shown(table, seat), skat=skat, bid=table.bid, passed=table.passed, contract=table.contract
        )

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "bid": table.bid,
            "contract": table.contract,
            "declarer_points": self.declarer_points(table) if was_played(table) else None,
            "matadors": table.matadors if was_played(table) else None,
        }

    def size_before_play(self, table: Table, seat: int) -> int:
        return 12 if table.phase == "discarding" and seat == table.declarer else 10

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if table.phase == "bidding":
            seats = self.still_bidding(table)
            if table.turn not in seats[:2] or (len(seats) == 1 and table.bid):
                raise Impossible("it is not that player's turn to speak", "/turn")
        elif table.phase == "contract" and (table.bid or self.still_bidding(table)[:1] != [table.turn]):
            raise Impossible("it is not that player's turn to speak", "/turn")
        elif table.phase in ("choosing", "discarding", "declaring") and table.turn != table.declarer:
            raise Impossible("the declarer is to choose the game", "/turn")

        if (table.bid or table.declarer is not None) and table.bid not in BIDS:
            raise Impossible("the bid is not a game value", "/bid")
        if table.contract:
            self.declarer(table)
            check_contract(table.contract, known(table.bid, "bid"))


def was_played(table: Table) -> bool:
    return table.phase == "ended" and table.contract is not None


def check_contract(contract: Contract, bid: int) -> None:
    if contract.game != "null":
        if contract.announced and not contract.hand:
            raise Law.ANNOUNCEMENTS.broken(f"{contract.announced} can be announced only in a hand game")
    elif contract.announced not in (None, "ouvert"):
        raise Law.ANNOUNCEMENTS.broken(f"a null cannot be announced {contract.announced}")
    elif contract.null_value < bid:
        raise Law.OVERBID.broken(f"this null is worth {contract.null_value}, and the bid is {bid}")
