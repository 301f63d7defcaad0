"""Schieber Jass. Acorns are written C, roses H, shields S and bells D; the Ober is Q and the Unter J."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Seat,
    Variant,
    between,
    move,
    note,
    who,
)
from ruleatlas.games.cards.declarations import (
    Declaration,
    DeclaringGame,
    DeclaringTable,
    DeclaringView,
    announcing,
    card_points,
    is_run,
    royals,
    worth,
)
from ruleatlas.games.cards.guards import during, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import ACE_TEN_VALUES, SUITS, Piece, Pile, pack_of, rank, suit
from ruleatlas.games.cards.tricks import TRUMPS, CardOrder, TrickLaw, suit_order

Trumps = Literal["C", "D", "H", "S", "obenabe", "undenufe"]

RANKS = "AKQJT9876"
TRUMP_RANKS = "J9AKQT876"
NO_TRUMP_POINTS = {
    "obenabe": ACE_TEN_VALUES | {"8": 8},
    "undenufe": ACE_TEN_VALUES | {"8": 8, "6": 11, "A": 0},
}
MULTIPLIERS = {"C": 1, "H": 1, "S": 2, "D": 2, "obenabe": 3, "undenufe": 3}


class Law(Laws):
    DEAL = "Each player gets nine cards. Acorns are C, roses H, shields S and bells D; Ober is Q and Unter J."
    CHOOSING = (
        "Forehand names the trumps or pushes to partner, who must, and forehand leads. Under `no_trump` obenabe,"
        " with aces high, and undenufe, with sixes high, may be named too."
    )
    FOLLOW_SUIT = (
        "Follow suit or trump, as you like, and if you cannot follow play anything. The trump jack never has to be"
        " played. Trumps rank J 9 A K Q T 8 7 6, and other suits A K Q J T 9 8 7 6."
    )
    UNDERTRUMPING = (
        "When a plain lead has been trumped, a lower trump may be played only from a hand of trumps."
    )
    STOECK = (
        "The trump king and queen in one hand score 20, if announced with the second of them. With an immediate"
        " `finish` their holder may show them at any time before that, to count at once."
    )
    DECLARATIONS = (
        "Under `weis`, just before your first card you may declare runs of three (20), four (50) or more (100) and"
        " four jacks (200), nines (150), aces, kings, queens or tens (100); no card serves twice. The team with the"
        " best scores all of its own. Ties go to more cards, the better top card, trumps and then the earlier seat."
    )
    POINTS = (
        "An ace counts 11, a ten 10, a king 4, an Ober 3 and an Unter 2, but the trump Unter 20 and nine 14. Without"
        " trumps an eight counts 8, and in undenufe the six has the ace's 11. The last trick adds 5 and all nine 100."
        " Under `multipliers` everything counts double in shields and bells, and triple without trumps."
    )
    HIGHEST_TOTAL = (
        "When a hand ends with a team on {options.target} or more, the higher team wins and a tie plays on. With an"
        " immediate `finish` the first team to get there wins, counting Stöck, then Weis, then the trick."
    )


class Options(Variant):
    target: Annotated[int, between(1, 10_000), note("The total that ends the game.")] = 1000
    no_trump: Annotated[bool, note("Obenabe and Undenufe may be named.")] = False
    multipliers: Annotated[bool, note("Shields and bells count double, and no trumps triple.")] = False
    weis: Annotated[bool, note("Runs and fours may be declared.")] = False
    finish: Annotated[
        Literal["end_of_deal", "immediate"], note("Whether the target ends the game in the middle of a hand.")
    ] = "end_of_deal"


class Table(DeclaringTable, kw_only=True):
    phase: Literal["dealing", "choosing", "playing", "ended"]
    trumps: Trumps | None = None


class View(DeclaringView, kw_only=True):
    trumps: Trumps | None


class Jass(DeclaringGame[Table]):
    about = About(
        scope="A whole game of Schieber: choosing trumps, tricks, Stöck, Weis and the running totals.",
        basis="Swiss Schieber as commonly played",
        limitations=(
            "With an immediate finish the game ends by itself: nobody claims it, and so nobody claims it falsely.",
            "Four eights, sevens or sixes are no Weis, and Slalom and Coiffeur are not covered.",
        ),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(4)
    options: Options

    @cached_property
    def pack(self) -> Pile:
        return pack_of(RANKS)

    @property
    def declaring(self) -> bool:
        return self.options.weis

    def goal(self) -> Goal:
        return Goal(Law.HIGHEST_TOTAL, self.options.target)

    def initial(self) -> Table:
        return self.laid(Table)

    def order(self, table: Table) -> CardOrder:
        trumps = known(table.trumps, "trumps")
        if trumps in NO_TRUMP_POINTS:
            return suit_order(None, RANKS if trumps == "obenabe" else RANKS[::-1])
        return suit_order(trumps, RANKS, TRUMP_RANKS)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        table.phase = "choosing"

    @move(when=during(Law.CHOOSING, "choosing"), law=Law.CHOOSING)
    def name_trumps(self, table: Table, trumps: Trumps) -> None:
        """Name a suit, or a game without trumps."""
        table.trumps = trumps
        self.begin_play(table)

    def name_trumps_values(self) -> Limits:
        return {"trumps": [*SUITS, *NO_TRUMP_POINTS] if self.options.no_trump else SUITS}

    @move(when=during(Law.CHOOSING, "choosing"))
    def push(self, table: Table, actor: Seat) -> None:
        """Leave the choice to your partner."""
        if actor != self.forehand(table):
            raise Law.CHOOSING.broken(f"{who(actor)} was pushed to, and must choose")
        table.turn = self.after(actor, 2)

    # Playing

    def play(self, table: Table, card: Piece, stoeck: bool = False) -> None:
        """Play a card to the trick, announcing Stöck or not."""
        seat = self.on_play(table)
        self.check_play(table, seat, card)
        if stoeck:
            if card not in self.completing_stoeck(table, seat):
                raise Law.STOECK.broken(f"{card} is not {who(seat)}'s second of the trump king and queen")
            table.royal_pair = seat
            if self.goes_out(table):
                return
        elif card in royals(table.trumps) and table.first_royal is None:
            table.first_royal = seat
        self.lay(table, seat, card)

    def play_choices(self, table: Table) -> Iterator[Json]:
        return announcing(
            super().play_choices(table), "stoeck", self.completing_stoeck(table, self.on_play(table))
        )

    def completing_stoeck(self, table: Table, seat: int) -> Pile:
        return royals(table.trumps) if table.first_royal == seat and table.royal_pair is None else []

    def stoeck_could_finish(self, table: Table) -> None:
        """The game finishes at once, and Stöck has not been counted."""
        if self.options.finish != "immediate":
            raise Law.STOECK.broken("at this table Stöck is announced with its second card")
        if table.royal_pair is not None:
            raise Law.STOECK.broken("Stöck has been counted")

    @move(anytime=True, when=(during(Law.STOECK, "playing"), stoeck_could_finish), weight=0.1)
    def show_stoeck(self, table: Table, actor: Seat) -> None:
        """Count Stöck now, before its second card is played."""
        held = sum(card in table.hands[actor] for card in royals(table.trumps))
        if held < (1 if table.first_royal == actor else 2):
            raise Law.STOECK.broken(f"{who(actor)} has no Stöck to show")
        table.royal_pair = actor
        self.goes_out(table)

    def check_reply(self, table: Table, seat: int, card: str) -> None:
        order, trick, hand = self.order(table), table.trick, table.hands[seat]
        if card not in order.trumps:
            order.check_follows(trick, seat, [held for held in hand if held != f"J{table.trumps}"], card)
        elif trick.cards[0] not in order.trumps and order.of_suit(hand, TRUMPS) != hand:
            best = trick.cards[order.best(trick.cards)]
            if not order.beats(card, best):
                raise Law.UNDERTRUMPING.broken(f"{card} is below {best}, and {who(seat)} holds a plain card")

    def merit(self, table: Table, declaration: Declaration) -> tuple[Any, ...]:
        cards = declaration.cards
        height = RANKS.find(rank(cards[0])) * (1 if table.trumps == "undenufe" else -1)
        in_trumps = is_run(cards) and suit(cards[0]) == table.trumps
        place = self.round_from(self.forehand(table)).index(declaration.player)
        return worth(cards), len(cards), height, in_trumps, -place

    # Scoring

    def after_trick(self, table: Table, taker: int) -> None:
        first = sum(self.tricks_won(table)) == 1
        if not (first and self.goes_out(table, with_tricks=False)) and not self.goes_out(table):
            super().after_trick(table, taker)

    def goes_out(self, table: Table, with_tricks: bool = True) -> bool:
        """End the game, if it finishes at once and a team has reached the target."""
        if self.options.finish != "immediate":
            return False
        line = self.line(table, with_tricks)
        totals = (total + sum(items.values()) for total, items in zip(table.totals, line, strict=True))
        if max(totals) < self.options.target:
            return False
        self.close_hand(table, line)
        return True

    def line(self, table: Table, with_tricks: bool = True) -> list[dict[str, int]]:
        trumps = known(table.trumps, "trumps")
        factor = MULTIPLIERS[trumps] if self.options.multipliers else 1
        line = []
        for side in range(self.sides):
            cards = self.taken_by(table, self.seats_of(side)) if with_tricks else []
            items = {
                "stoeck": self.royal_points(table, side),
                "weis": self.declared_points(table, side),
                "cards": card_points(cards, trumps, NO_TRUMP_POINTS.get(trumps, ACE_TEN_VALUES)),
                "last_trick": 5 * (not any(table.hands) and side == self.side_of(table.trick.leader)),
                "match": 100 * (len(cards) == len(self.pack)),
            }
            line.append({name: factor * points for name, points in items.items()})
        return line

    def score_hand(self, table: Table) -> None:
        self.close_hand(table, self.line(table))

    def view(self, table: Table, seat: int | None) -> View:
        return View(**self.shown(table, seat), trumps=table.trumps)

    def summary(self, table: Table) -> Json:
        points = [sum(items.values()) for items in self.line(table)] if table.phase == "playing" else [0, 0]
        return self.scoreboard(table) | {"trumps": table.trumps, "points_taken": self.by_seat(points)}

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        if table.phase == "choosing" and self.side_of(table.turn) == self.side_of(table.dealer):
            raise Impossible("forehand's team chooses the trumps", "/turn")
