"""President, for three to seven players."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Seat,
    Secret,
    Variant,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.finishing import verify_each_once
from ruleatlas.games.cards.guards import during, known, passing
from ruleatlas.games.cards.ledger import SCORED_LAWS, Deals, Goal, ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import SUITS, Card, Pile, check_holds, concealed, rank, without

RANKS = "2AKQJT9876543"
OPENING_CARD = "3C"


class Law(Laws):
    DEAL = "All 52 cards are dealt singly, so some hands may have one more. Twos are high and threes low."
    EXCHANGE = (
        "Before a later deal's play, whoever came last gives the winner their two best cards and gets any two back."
        " With four or more players, the last but one and the second do so with one card."
    )
    LEADING = (
        "A lead is one to four cards of a rank, and the leader may not pass. In the first deal the holder of 3C"
        " leads and must include it; later the player who came last leads."
    )
    FOLLOWING = (
        "Pass, or play as many cards of one higher rank. Under `equal_rank` the same rank will do, and the next"
        " player is skipped. Under `two_clears` a single two beats anything and clears the pile."
    )
    CLEARING = (
        "A pass lasts until the pile clears, unless `pass_locks` is off. The pile clears when the turn comes round"
        " to whoever played last, who leads; if that player is out, the next one with cards does."
    )
    REVOLUTION = (
        "Under `revolution`, four of a kind reverses the ranks until the next four or the end of the deal."
    )
    FINISHING_ORDER = (
        "A deal ends when one player is left, and each scores the number who finish behind them. The highest total"
        " wins once the agreed deals, {options.deals} in all, are scored."
    )


class Options(Variant):
    deals: Deals = 1
    pass_locks: Annotated[bool, note("A player who passes waits until the pile clears.")] = True
    equal_rank: Annotated[bool, note("The same rank may be played, and skips the next player.")] = False
    two_clears: Annotated[bool, note("A single two beats anything and clears the pile.")] = False
    revolution: Annotated[bool, note("Four of a kind reverses the ranks.")] = False


class Table(ScoredTable, kw_only=True):
    phase: Literal["dealing", "exchanging", "playing", "ended"]
    given: PerSeat[Pile]
    """A copy of what each seat gave in the exchange."""
    top: Pile = []
    top_player: Seat | None = None
    discards: Pile = []
    passed: list[Seat] = []
    reversed: bool = False
    finished: list[Seat] = []
    last_order: list[Seat] = []
    """How the deal before this one finished."""


class View(ScoredView, kw_only=True):
    given: list[Pile]
    discards: Pile
    top: Pile
    top_player: Seat | None
    passed: list[Seat]
    reversed: bool
    finished: list[Seat]


class President(ScoredGame[Table]):
    about = About(
        scope="One deal or several: sets, passing, the finishing order and the exchange of cards.",
        basis="President as commonly played",
        limitations=(
            "Players keep their seats between deals. Jokers, runs and playing out of turn are not covered.",
        ),
    )
    laws = (Law, *SCORED_LAWS)
    participants = Participants(3, 7)
    options: Options
    pack = [each + family for each in RANKS for family in SUITS]
    lasting = ("last_order",)

    def goal(self) -> Goal:
        return Goal(Law.FINISHING_ORDER, deals=self.options.deals)

    def initial(self) -> Table:
        return self.laid(Table, given=self.no_cards())

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.top, table.discards

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase == "exchanging":
            return sorted(high for high, _, _ in self.exchanges(table) if not table.given[high])
        return super().to_act(table)

    def gather(self, table: Table) -> None:
        table.last_order = table.finished.copy()
        super().gather(table)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        for seat in self.dealt_to(table):
            self.draw_from(rest, table, seat)
        if not table.last_order:
            table.phase = "playing"
            table.turn = next(seat for seat in self.seats if OPENING_CARD in table.hands[seat])
            return

        table.phase, table.turn = "exchanging", table.last_order[-1]
        for high, low, count in self.exchanges(table):
            self.hand_over(table, low, high, table.hands[low][:count])

    # The exchange

    def exchanges(self, table: Table) -> list[tuple[int, int, int]]:
        """The higher player, the lower one and how many cards they trade."""
        order = table.last_order
        pairs = 0 if not order else 1 if self.players == 3 else 2
        return [(order[place], order[-1 - place], 2 - place) for place in range(pairs)]

    def exchange_of(self, table: Table, high: int) -> tuple[int, int]:
        return next((low, count) for seat, low, count in self.exchanges(table) if seat == high)

    def hand_over(self, table: Table, giver: int, receiver: int, cards: Sequence[str]) -> None:
        table.hands[giver], table.given[giver] = without(table.hands[giver], cards), self.ordered(cards)
        self.give(table, receiver, cards)

    @move(when=during(Law.EXCHANGE, "exchanging"), law=Law.EXCHANGE)
    def give_back(
        self, table: Table, actor: Seat, cards: Secret[Annotated[list[Card], length(1, 2)]]
    ) -> None:
        """Return as many cards as you were given."""
        low, count = self.exchange_of(table, actor)
        if len(cards) != count:
            raise Law.EXCHANGE.broken(f"{who(actor)} gives back {count}, not {len(cards)}")
        check_holds(actor, table.hands[actor], cards)
        self.hand_over(table, actor, low, cards)
        if not self.to_act(table):
            table.phase = "playing"

    def give_back_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        _, count = self.exchange_of(table, actor)
        return ({"cards": list(cards)} for cards in combinations(table.hands[actor], count))

    # Playing

    @move(when=during(Law.FOLLOWING, "playing"), law=Law.FOLLOWING)
    def play(self, table: Table, actor: Seat, cards: Annotated[list[Card], length(1, 4)]) -> None:
        """Play cards of one rank."""
        self.check_play(table, actor, cards)
        skips = bool(table.top) and rank(cards[0]) == rank(table.top[0])
        table.hands[actor] = without(table.hands[actor], cards)
        table.discards += table.top
        table.top, table.top_player = self.ordered(cards), actor
        table.reversed ^= self.options.revolution and len(cards) == 4
        if not table.hands[actor]:
            table.finished.append(actor)

        if len(table.finished) == self.players - 1:
            self.score_hand(table)
        elif self.clears(cards):
            self.clear_pile(table)
        else:
            self.next_player(table, skipping=skips)

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        groups = [list(cards) for _, cards in groupby(self.ordered(table.hands[actor]), rank)]
        sets = (cards for group in groups for size in range(1, 5) for cards in combinations(group, size))
        return passing(self.check_play, table, actor, ({"cards": list(cards)} for cards in sets))

    def clears(self, cards: Sequence[str]) -> bool:
        return self.options.two_clears and list(map(rank, cards)) == ["2"]

    def check_play(self, table: Table, seat: int, cards: Sequence[str]) -> None:
        check_holds(seat, table.hands[seat], cards)
        if len(set(map(rank, cards))) > 1:
            raise (Law.FOLLOWING if table.top else Law.LEADING).broken(
                f"{' '.join(cards)} are not of one rank"
            )
        if not (table.top or table.discards or table.last_order) and OPENING_CARD not in cards:
            raise Law.LEADING.broken(f"the first lead must include {OPENING_CARD}")
        if not table.top or self.clears(cards):
            return

        if len(cards) != len(table.top):
            raise Law.FOLLOWING.broken(f"the pile asks for {len(table.top)} of a rank, not {len(cards)}")
        ranks = RANKS[::-1] if table.reversed else RANKS
        margin = ranks.index(rank(table.top[0])) - ranks.index(rank(cards[0]))
        if margin < (0 if self.options.equal_rank else 1):
            raise Law.FOLLOWING.broken(f"{cards[0]} does not beat {table.top[0]}")

    @move(name="pass", when=during(Law.FOLLOWING, "playing"), weight=0.2)
    def pass_(self, table: Table, actor: Seat) -> None:
        """Play nothing on this pile."""
        if not table.top:
            raise Law.LEADING.broken(f"{who(actor)} is to lead")
        if self.options.pass_locks:
            table.passed.append(actor)
        self.next_player(table)

    def next_player(self, table: Table, skipping: bool = False) -> None:
        seats = self.round_from(known(table.top_player, "top_player"))
        later = seats[seats.index(table.turn) + 1 :]
        if waiting := [seat for seat in later if table.hands[seat] and seat not in table.passed][skipping:]:
            table.turn = waiting[0]
        else:
            self.clear_pile(table)

    def clear_pile(self, table: Table) -> None:
        table.turn = next(
            seat for seat in self.round_from(known(table.top_player, "top_player")) if table.hands[seat]
        )
        table.discards += table.top
        table.top, table.top_player, table.passed = [], None, []

    def score_hand(self, table: Table) -> None:
        table.finished += [seat for seat in self.seats if table.hands[seat]]
        self.close_hand(table, ({"place": points} for points in self.place_points(table)))

    def place_points(self, table: Table) -> list[int]:
        earned = dict(zip(table.finished, reversed(self.seats), strict=False))
        return [earned.get(seat, 0) for seat in self.seats]

    def standing(self, table: Table) -> list[int]:
        """Whoever has gone out keeps that place, even if the deal is not finished."""
        if table.phase == "ended":
            return table.totals
        return [total + points for total, points in zip(table.totals, self.place_points(table), strict=True)]

    # What is shown, and what cannot be

    def pile_facts(self, table: Table) -> Json:
        return {
            "top": table.top,
            "top_player": table.top_player,
            "passed": table.passed,
            "reversed": table.reversed,
            "finished": table.finished,
        }

    def view(self, table: Table, seat: int | None) -> View:
        parties = [
            each for high, low, _ in self.exchanges(table) if seat in (high, low) for each in (high, low)
        ]
        given = [cards if giver in parties else concealed(cards) for giver, cards in enumerate(table.given)]
        return View(**self.shown(table, seat) | self.pile_facts(table), given=given, discards=table.discards)

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | self.pile_facts(table)

    def verify_hand(self, table: Table) -> None:
        verify_each_once(table.finished, "finished")
        if table.last_order and sorted(table.last_order) != list(self.seats):
            raise Impossible("the last deal's order does not list every player once", "/last_order")
        empty = [seat for seat in self.seats if not table.hands[seat]]
        ended = len(empty) == self.players - 1
        if (table.phase == "ended") != ended or sorted(table.finished) != (
            list(self.seats) if ended else empty
        ):
            raise Impossible("those who have finished are those without cards", "/finished")
        if bool(table.top) != (table.top_player is not None) or len(set(map(rank, table.top))) > 1:
            raise Impossible("the top of the pile is one player's cards of one rank", "/top")
        if not ended and (table.turn in empty or not self.to_act(table)):
            raise Impossible("nobody who can move is to move", "/turn")
