"""Tarock for three, with 54 cards. Trumps are 1T to 21T and the Sküs, SKT; C is the cavalier."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    PerSeat,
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
from ruleatlas.games.cards.contracts import ContractGame, ContractLaw, ContractTable, ContractView
from ruleatlas.games.cards.guards import during, known, under
from ruleatlas.games.cards.ledger import SCORED_LAWS, Deals, Goal
from ruleatlas.games.cards.pack import Piece, Pile, check_holds, concealed, without
from ruleatlas.games.cards.tricks import TRUMPS, CardOrder, TrickLaw, check_among

Game = Literal["dreier", "solo"]
Honour = Literal["trull", "kings"]

PAGAT = "1T"
TAROCKS = ("SKT", *(f"{number}T" for number in range(21, 0, -1)))
SUIT_RANKS = {"C": "KQCJT987", "D": "KQCJ1234", "H": "KQCJ1234", "S": "KQCJT987"}
PACK = [*TAROCKS, *(rank + suit for suit, ranks in SUIT_RANKS.items() for rank in ranks)]
ORDER = CardOrder(TAROCKS, "KQCJT9871234")
HONOURS: dict[Honour, set[str]] = {"trull": {"SKT", "21T", PAGAT}, "kings": {"KC", "KD", "KH", "KS"}}
FIVES = HONOURS["trull"] | HONOURS["kings"]
COURT_POINTS = {"Q": 4, "C": 3, "J": 2}
GAME_VALUES = {"dreier": 3, "solo": 8}
PAGAT_VALUES = {"dreier": 4, "solo": 8}
HONOUR_VALUE = 3


class Law(Laws):
    DEAL = (
        "Each player gets sixteen of the 54 cards, and the last six are the talon, in two halves. Trumps run from"
        " SKT and 21T down to 1T; black suits rank K Q C J T 9 8 7, and red suits K Q C J 1 2 3 4."
    )
    CONTRACT = (
        "Without `auction` the game is a Dreier. From forehand each player may bid it or pass, and the first to bid"
        " plays it. An official may record it instead, with the leader if that is not forehand."
    )
    AUCTION = (
        "From forehand each player speaks once: pass, dreier if nobody has bid it, or solo, which ends the bidding."
        " Without `auction` only a Dreier is bid. After three passes the next dealer deals again."
    )
    TALON = (
        "In a Dreier the talon is shown, and the declarer takes one half and leaves the other to the defenders."
        " In a Solo all of it goes to the defenders unseen."
    )
    DISCARDS = (
        "The declarer lays away three cards, which count for them: never a king, SKT, 21T or 1T, and other trumps"
        " only face up and when no other card is left."
    )
    ANNOUNCING = (
        "Before the lead the declarer may announce the Pagat under `bonuses`, if holding it. Under `kontra` each"
        " defender in turn may then double the game, and the declarer may redouble."
    )
    FOLLOW_SUIT = "Follow suit if you can, and otherwise play a trump if you can. You never have to overtake."
    EMPEROR_TRICK = "Under `emperor_trick`, 1T takes a trick in which SKT and 21T also fall."
    GAME_VALUE = (
        "Kings, SKT, 21T and 1T count 5, queens 4, cavaliers 3, jacks 2 and other cards 1, less 2 for every three"
        " cards. With 36 of the 70 the declarer wins 3 from each defender, or 8 in a Solo, and otherwise pays it."
    )
    BONUSES = (
        "Under `bonuses`, being dealt the trull or the four kings earns 3 from each other player. 1T in the last"
        " trick wins or loses 4, or 8 in a Solo; if announced it counts double, and any failure pays. Taking"
        " every trick makes the game worth four times as much."
    )
    HIGHEST_TOTAL = "The highest total wins once the agreed hands, {options.deals} in all, are scored."


class Options(Variant):
    auction: Annotated[bool, note("The players bid for a Dreier or a Solo.")] = False
    bonuses: Annotated[
        bool, note("The trull, the kings, the Pagat in the last trick and a slam are paid.")
    ] = False
    kontra: Annotated[bool, note("Games may be doubled and redoubled.")] = False
    emperor_trick: Annotated[bool, note("The Pagat takes a trick that holds the whole trull.")] = False
    deals: Deals = 1


class Table(ContractTable, kw_only=True):
    phase: Literal["dealing", "contract", "bidding", "talon", "discarding", "announcing", "playing", "ended"]
    game: Game | None = None
    talon: Pile = []
    discards: Pile = []
    honours: PerSeat[list[Honour]]
    """What each seat was dealt."""
    pagat_announced: bool = False


class View(ContractView, kw_only=True):
    game: Game | None
    talon: Pile
    discards: Pile
    pagat_announced: bool


def card_points(cards: Sequence[str]) -> int:
    values = (5 if card in FIVES else COURT_POINTS.get(card[0], 1) for card in cards)
    return sum(values) - 2 * (len(cards) // 3)


def free_discards(hand: Iterable[str]) -> Pile:
    return [card for card in hand if card not in FIVES and card not in TAROCKS]


class Tarock(ContractGame[Table]):
    about = About(
        scope="Hands or a series: Dreier and Solo, the talon, the play, card points and bonuses.",
        basis="Austrian Tapp Tarock",
        limitations=(
            "Tariffs differ from table to table. The value of a slam in a Solo is not confirmed by a rulebook.",
            "The bids Unterer and Oberer, and announcements by a defender, are not covered.",
        ),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(3)
    options: Options
    pack = PACK
    hand_size = 16

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, deals=self.options.deals)

    def initial(self) -> Table:
        return self.laid(Table, honours=self.no_cards())

    def set_aside(self, table: Table) -> Iterable[Sequence[str]]:
        return table.talon, table.discards

    def order(self, table: Table) -> CardOrder:
        return ORDER

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.talon, table.trick.leader = rest, self.forehand(table)
        table.honours = [
            [name for name, cards in HONOURS.items() if cards <= set(hand)] for hand in table.hands
        ]
        table.phase = "bidding" if self.options.auction else "contract"

    @event(when=during(ContractLaw.CONTRACT, "contract"), law=ContractLaw.CONTRACT)
    def contract(self, table: Table, declarer: Seat, leader: Seat | None = None) -> None:
        """Record who plays the Dreier, and who leads if not forehand."""
        table.declarer, table.game = declarer, "dreier"
        table.phase, table.turn = "talon", declarer
        if leader is not None:
            table.trick.leader = leader

    # The auction and the talon

    @move(when=during(Law.AUCTION, "contract", "bidding"), law=Law.AUCTION)
    def bid(self, table: Table, game: Game) -> None:
        """Name a game."""
        if game == table.game:
            raise Law.AUCTION.broken(f"{game} has been bid")
        table.declarer, table.game = table.turn, game
        if game == "solo":
            self.begin_announcing(table)
        elif self.options.auction:
            self.next_bidder(table)
        else:
            table.phase = "talon"

    def bid_values(self) -> Limits:
        return {} if self.options.auction else {"game": ["dreier"]}

    def next_bidder(self, table: Table) -> None:
        if table.turn != table.dealer:
            table.turn = self.after(table.turn)
        elif table.game:
            table.phase, table.turn = "talon", self.declarer(table)
        else:
            table.phase = "ended"

    @move(when=during(Law.TALON, "talon"), law=Law.TALON)
    def take_talon(self, table: Table, half: Annotated[int, between(0, 1)]) -> None:
        """Take the first half of the talon (0) or the second (1)."""
        cards = table.talon[3 * half : 3 * half + 3]
        self.give(table, table.turn, cards)
        table.talon, table.phase = without(table.talon, cards), "discarding"

    @move(when=during(Law.DISCARDS, "discarding"), law=Law.DISCARDS)
    def discard(self, table: Table, actor: Seat, cards: Secret[Annotated[list[Piece], length(3)]]) -> None:
        """Lay away three cards."""
        check_holds(actor, table.hands[actor], cards)
        kept = without(table.hands[actor], cards)
        for card in cards:
            if card in FIVES:
                raise Law.DISCARDS.broken(f"{card} may never be laid away")
            if card in TAROCKS and (free := free_discards(kept)):
                raise Law.DISCARDS.broken(f"{card} is a trump, and {who(actor)} would keep {free[-1]}")

        table.hands[actor], table.discards = kept, self.ordered(cards)
        self.begin_announcing(table)

    def discard_values(self) -> Limits:
        return self.deal_values()

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        free = free_discards(table.hands[actor])
        if len(free) >= 3:
            return ({"cards": list(cards)} for cards in combinations(free, 3))
        trumps = [card for card in table.hands[actor] if card in TAROCKS and card not in FIVES]
        return ({"cards": [*cards, *free]} for cards in combinations(trumps, 3 - len(free)))

    # Announcing

    def begin_announcing(self, table: Table) -> None:
        table.phase, table.turn = "announcing", self.declarer(table)
        if not self.options.bonuses:
            self.next_announcer(table)

    def next_announcer(self, table: Table) -> None:
        table.turn = self.after(table.turn)
        if not self.options.kontra or table.doublers or table.turn == table.declarer:
            self.begin_play(table, table.trick.leader)

    @move(when=(under(Law.ANNOUNCING, "bonuses"), during(Law.ANNOUNCING, "announcing")))
    def announce_pagat(self, table: Table, actor: Seat) -> None:
        """Undertake to win the last trick with 1T."""
        if actor != table.declarer or table.doublers:
            raise Law.ANNOUNCING.broken("only the declarer announces the Pagat, before any double")
        check_holds(actor, table.hands[actor], [PAGAT])
        table.pagat_announced = True
        self.next_announcer(table)

    @move(when=(under(Law.ANNOUNCING, "kontra"), during(Law.ANNOUNCING, "announcing")))
    def double(self, table: Table, actor: Seat) -> None:
        """Double the game, as a defender."""
        super().double(table, actor)
        table.turn = self.declarer(table)

    @move(when=(under(Law.ANNOUNCING, "kontra"), during(Law.ANNOUNCING, "announcing")))
    def redouble(self, table: Table, actor: Seat) -> None:
        """Double the game again, as the declarer."""
        super().redouble(table, actor)
        self.next_announcer(table)

    @move(name="pass", when=during(Law.AUCTION, "contract", "bidding", "announcing"))
    def pass_(self, table: Table) -> None:
        """Make no bid, or no announcement."""
        if table.phase == "announcing":
            self.next_announcer(table)
        else:
            self.next_bidder(table)

    # Playing and scoring

    def check_reply(self, table: Table, seat: int, card: str) -> None:
        super().check_reply(table, seat, card)
        if ORDER.suit_of(card) != ORDER.suit_of(table.trick.cards[0]):
            check_among(card, ORDER.of_suit(table.hands[seat], TRUMPS), Law.FOLLOW_SUIT, seat, "trump")

    def winning_place(self, table: Table, cards: Sequence[str]) -> int:
        if self.options.emperor_trick and set(cards) == HONOURS["trull"]:
            return cards.index(PAGAT)
        return ORDER.best(cards)

    def declarer_points(self, table: Table) -> int:
        return card_points(table.taken[self.declarer(table)] + table.discards)

    def score_hand(self, table: Table) -> None:
        declarer = self.declarer(table)
        value = GAME_VALUES[known(table.game, "game")] * table.factor
        items = {"game": value if self.declarer_points(table) >= 36 else -value}
        if self.options.bonuses:
            items["game"] *= 4 if self.tricks_won(table)[declarer] in (0, self.hand_size) else 1
            items["pagat"] = self.pagat_bonus(table)
        self.settle(table, [declarer], items)

        for holder, honours in enumerate(table.honours if self.options.bonuses else ()):
            for seat, line in enumerate(table.sheet[-1]):
                line.update(dict.fromkeys(honours, HONOUR_VALUE * (2 if seat == holder else -1)))

    def pagat_bonus(self, table: Table) -> int:
        """What each defender pays for the last trick."""
        value, last = PAGAT_VALUES[known(table.game, "game")], known(table.last_trick, "last_trick")
        player = self.player_of(last, PAGAT) if PAGAT in last.cards else None
        won = player == table.trick.leader
        if table.pagat_announced:
            return 2 * value if won else -2 * value
        if player is None:
            return 0
        return value if won == (player == table.declarer) else -value

    # What is shown, and what cannot be

    def view(self, table: Table, seat: int | None) -> View:
        played = table.phase == "ended" and table.game is not None
        talon_shown = played or (table.game == "dreier" and table.phase != "bidding")
        face_up = [card for card in table.discards if played or seat == table.declarer or card in TAROCKS]
        return View(
            **self.shown(table, seat),
            game=table.game,
            talon=table.talon if talon_shown else concealed(table.talon),
            discards=face_up + concealed(without(table.discards, face_up)),
            pagat_announced=table.pagat_announced,
        )

    def summary(self, table: Table) -> Json:
        played = table.phase == "ended" and table.game is not None
        return self.scoreboard(table) | {
            "game": table.game,
            "pagat_announced": table.pagat_announced,
            "declarer_points": self.declarer_points(table) if played else None,
        }

    def size_before_play(self, table: Table, seat: int) -> int:
        return 19 if table.phase == "discarding" and seat == table.declarer else 16

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if (table.game is None) != (table.declarer is None):
            raise Impossible("a game and its declarer go together", "/game")
        if table.phase in ("talon", "discarding") and (table.turn != table.declarer or table.discards):
            raise Impossible("the declarer is to exchange with the talon", "/turn")
        if not FIVES.isdisjoint(table.discards):
            raise Impossible("a king or a card of the trull has been laid away", "/discards")
