"""Partnership Euchre."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Participants,
    Seat,
    Secret,
    Variant,
    between,
    move,
    note,
)
from ruleatlas.games.cards.guards import during, each_card, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import (
    JOKER,
    SUIT_NAMES,
    Piece,
    Pile,
    Suit,
    as_suit,
    check_holds,
    concealed,
    pack_of,
)
from ruleatlas.games.cards.tricks import CardOrder, TrickGame, TrickLaw, TrickTable, TrickView

SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


class Law(Laws):
    DEAL = "Each player gets five of the 24 cards from nine to ace. The next is turned up and the rest are buried."
    JOKER = (
        "Under `joker`, XX is the best trump. If it is turned up, the dealer names its suit before looking."
    )
    ORDERING_UP = (
        "From forehand each player passes or orders the upcard's suit as trumps. The dealer then takes the upcard"
        " and discards, unless sitting out. Under `canadian_loner` the dealer's partner may only order it alone."
    )
    NAMING_TRUMPS = (
        "After four passes each player may name any other suit. Under `stick_the_dealer` the dealer must;"
        " otherwise four more passes throw the hand in."
    )
    GOING_ALONE = (
        "The maker may go alone, and the partner then sits out. Under `defend_alone` each defender in turn may"
        " then do the same. The first player after the dealer who is not sitting out leads."
    )
    BOWERS = (
        "The best trumps are the jack of trumps and then the other jack of that colour, which is a trump too."
    )
    SCORING = (
        "The makers score 1 for three or four tricks and 2 for five, or 4 for five alone. With fewer than three"
        " the defenders score 2, or a lone defender 4."
    )
    HIGHEST_TOTAL = "The first team to {options.target} wins."


class Options(Variant):
    stick_the_dealer: Annotated[bool, note("The dealer may not pass a second time.")] = True
    target: Annotated[int, between(1, 100), note("The total that wins.")] = 10
    defend_alone: Annotated[bool, note("A defender may go alone against a lone maker.")] = False
    canadian_loner: Annotated[bool, note("The dealer's partner can order up only by going alone.")] = False
    joker: Annotated[bool, note("A joker is added as the best trump.")] = False


class Table(TrickTable, kw_only=True):
    phase: Literal["dealing", "joker", "ordering", "naming", "defending", "discarding", "playing", "ended"]
    kitty: Pile = []
    """The upcard or the dealer's discard, and then the buried cards."""
    upcard: Piece | None = None
    proposed: Suit | None = None
    trumps: Suit | None = None
    maker: Seat | None = None
    alone: list[Seat] = []


class View(TrickView, kw_only=True):
    kitty: Pile
    upcard: str | None
    proposed: Suit | None
    trumps: Suit | None
    maker: Seat | None
    alone: list[Seat]


@cache
def order_in(trumps: str) -> CardOrder:
    return CardOrder([JOKER, "J" + trumps, "J" + SAME_COLOUR[trumps], *(each + trumps for each in "AKQT9")])


class Euchre(TrickGame[Table]):
    about = About(
        scope="A whole game: making trumps, lone hands, tricks and the running totals.",
        basis="North American Euchre as commonly played",
        limitations=(
            "Farmer's hands, no-trump calls and games for other than four players are not covered.",
        ),
        engines=("OpenSpiel: the legal cards and the points of random hands",),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(4)
    options: Options
    hand_size = 5
    sides = 2

    @cached_property
    def pack(self) -> Pile:
        return [JOKER] * self.options.joker + pack_of("AKQJT9")

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table)

    def set_aside(self, table: Table) -> Iterable[Sequence[str]]:
        return (table.kitty,)

    def order(self, table: Table) -> CardOrder:
        return order_in(known(table.trumps, "trumps"))

    def playing_from(self, table: Table, first: int) -> list[int]:
        return [seat for seat in self.round_from(first) if self.after(seat, 2) not in table.alone]

    def playing_order(self, table: Table) -> Sequence[int]:
        return self.playing_from(table, table.trick.leader)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.kitty, table.upcard = rest, rest[0]
        if rest[0] == JOKER:
            table.phase, table.turn = "joker", table.dealer
        else:
            self.choose_suit(table, as_suit(rest[0]))

    # Making trumps

    @move(when=during(Law.JOKER, "joker"), law=Law.JOKER)
    def choose_suit(self, table: Table, suit: Suit) -> None:
        """Name the suit for which the turned joker stands."""
        table.phase, table.turn, table.proposed = "ordering", self.forehand(table), suit

    @move(when=during(Law.ORDERING_UP, "ordering"), law=Law.ORDERING_UP, weight=0.3)
    def order_up(self, table: Table, alone: bool = False) -> None:
        """Make the upcard's suit trumps."""
        if self.options.canadian_loner and table.turn == self.after(table.dealer, 2) and not alone:
            raise Law.ORDERING_UP.broken("the dealer's partner may order up only by going alone")
        self.make_trumps(table, known(table.proposed, "proposed"), alone)

    @move(when=during(Law.NAMING_TRUMPS, "naming"), law=Law.NAMING_TRUMPS)
    def name_trumps(self, table: Table, trumps: Suit, alone: bool = False) -> None:
        """Make another suit trumps."""
        if trumps == table.proposed:
            raise Law.NAMING_TRUMPS.broken(f"{SUIT_NAMES[trumps]} were turned down")
        self.make_trumps(table, trumps, alone)

    def make_trumps(self, table: Table, suit: Suit, alone: bool) -> None:
        table.trumps, table.maker, table.alone = suit, table.turn, [table.turn] * alone
        if alone and self.options.defend_alone:
            table.phase, table.turn = "defending", self.after(table.turn)
        else:
            self.exchange(table)

    @move(when=during(Law.GOING_ALONE, "defending"))
    def defend_alone(self, table: Table) -> None:
        """Play without your partner against the lone maker."""
        table.alone.append(table.turn)
        self.exchange(table)

    @move(name="pass", when=during(Law.ORDERING_UP, "ordering", "naming", "defending"))
    def pass_(self, table: Table) -> None:
        """Decline to make trumps, or to defend alone."""
        if table.phase == "defending":
            if self.after(table.turn) == table.maker:
                self.exchange(table)
            else:
                table.turn = self.after(table.turn, 2)
            return

        if table.turn == table.dealer:
            if table.phase == "naming" and self.options.stick_the_dealer:
                raise Law.NAMING_TRUMPS.broken("the dealer must name trumps")
            table.phase = "naming" if table.phase == "ordering" else "ended"
        table.turn = self.after(table.turn)

    def dealer_exchanges(self, table: Table) -> bool:
        return table.trumps == table.proposed and table.dealer in self.playing_from(table, 0)

    def exchange(self, table: Table) -> None:
        if self.dealer_exchanges(table):
            self.draw_from(table.kitty, table, table.dealer)
            table.phase, table.turn = "discarding", table.dealer
        else:
            self.begin_tricks(table)

    @move(when=during(Law.ORDERING_UP, "discarding"), law=Law.ORDERING_UP)
    def discard(self, table: Table, actor: Seat, card: Secret[Piece]) -> None:
        """Lay away one card, face down."""
        check_holds(actor, table.hands[actor], [card])
        table.hands[actor].remove(card)
        table.kitty.insert(0, card)
        self.begin_tricks(table)

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return each_card(table.hands[actor])

    def begin_tricks(self, table: Table) -> None:
        self.begin_play(table, self.playing_from(table, self.forehand(table))[0])

    def score_hand(self, table: Table) -> None:
        makers = self.side_of(known(table.maker, "maker"))
        tricks = self.tricks_by_side(table)[makers]
        if tricks < 3:
            self.award(table, 1 - makers, {"euchre": 4 if len(table.alone) == 2 else 2})
        elif tricks < 5:
            self.award(table, makers, {"made": 1})
        else:
            self.award(table, makers, {"march": 4 if table.alone else 2})

    # What is shown, and what cannot be

    def sees_hand(self, table: Table, seat: int | None, owner: int) -> bool:
        return seat == owner and not (table.phase == "joker" and owner == table.dealer)

    def trump_facts(self, table: Table) -> Json:
        return {"upcard": table.upcard, "trumps": table.trumps, "maker": table.maker, "alone": table.alone}

    def view(self, table: Table, seat: int | None) -> View:
        facts = self.shown(table, seat) | self.trump_facts(table)
        return View(**facts, kitty=concealed(table.kitty), proposed=table.proposed)

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | self.trump_facts(table)

    def size_before_play(self, table: Table, seat: int) -> int:
        return 6 if table.phase == "discarding" and seat == table.turn else 5

    def verify_hand(self, table: Table) -> None:
        lone_sides = [self.side_of(seat) for seat in table.alone]
        if len(set(lone_sides)) < len(lone_sides) or table.alone[:1] not in ([], [table.maker]):
            raise Impossible("only the maker goes alone, and then perhaps one defender", "/alone")
        super().verify_hand(table)

        if table.phase in ("ordering", "naming"):
            known(table.proposed, "proposed")
        elif table.phase in ("defending", "discarding", "playing"):
            known(table.trumps, "trumps")
            makers = self.side_of(known(table.maker, "maker"))
            if table.phase == "defending" and (len(table.alone) != 1 or self.side_of(table.turn) == makers):
                raise Impossible("only a defender answers a lone maker", "/turn")
