"""Mau-Mau, with thirty-two cards."""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    CONCEALED,
    About,
    Impossible,
    Json,
    Laws,
    Participants,
    Result,
    Seat,
    Variant,
    between,
    move,
    note,
)
from ruleatlas.games.cards.guards import during, passing
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import Card, PackLaw, Piece, Pile, check_holds, pack_of, rank
from ruleatlas.games.cards.recycling import RecyclingLaw
from ruleatlas.games.cards.shedding import Shedding, SheddingLaw, SheddingTable, SheddingView

POINTS = {"7": 7, "8": 8, "9": 9, "T": 10, "Q": 3, "K": 4, "A": 11, "J": 20}


class Law(Laws):
    DEAL = (
        "Each player gets five of the 32 cards from seven to ace, and one is turned up. A turned jack goes under"
        " the stock and is replaced; a turned seven or eight acts on the first player."
    )
    DRAWING = (
        "Instead of playing you may always draw a card, or what there is, and your turn ends. Under"
        " `play_after_draw` you may then play that card if it fits, or pass."
    )
    SEVENS = (
        "After a seven the next player draws two cards and loses the turn, or plays another seven and passes the"
        " whole penalty on, unless `stack_sevens` is off. A seven that has been paid for has no more force."
    )
    EIGHTS = "An eight skips the next player. Under `nine_reverses` a nine turns the order of play round."
    JACKS = "A jack may be played on any card but another jack, unless a penalty is waiting."
    NAMING_SUIT = "Whoever plays a jack names the suit that must follow it."
    MAU = "Under `mau_call`, whoever plays their last card but one calls Mau with it, or draws one card."
    GOING_OUT = "Whoever plays their last card wins the hand at once, whatever that card is."
    LOWEST_TOTAL = (
        "With a `target`, the losers of a hand add what they hold: 7 to 10 their number, queen 3, king 4, ace 11"
        " and jack 20, doubled if the last card was a jack. Once a total reaches the target the lowest wins;"
        " a tie for it plays on."
    )


class Options(Variant):
    play_after_draw: Annotated[bool, note("A single drawn card that fits may be played at once.")] = False
    stack_sevens: Annotated[bool, note("A seven answers a seven, and the penalty grows.")] = True
    mau_call: Annotated[bool, note("Going down to one card without calling Mau costs a card.")] = False
    nine_reverses: Annotated[bool, note("A nine reverses the order of play.")] = False
    target: Annotated[int, between(0, 1000), note("The total that ends the game; 0 plays one hand.")] = 0


class Table(SheddingTable, kw_only=True):
    phase: Literal["dealing", "playing", "drawn", "naming", "reshuffling", "ended"]
    penalty: Annotated[int, between(0, 100)] = 0
    reversed: bool = False
    drawing_for: Literal["turn", "sevens", "mau"] = "turn"
    drawn: Piece | None = None
    """The card that was just drawn, while it may still be played."""


class View(SheddingView, kw_only=True):
    penalty: int
    reversed: bool
    drawn: str | None


class MauMau(Shedding[Table]):
    about = About(
        scope="A hand or a match to a target, with sevens, eights, jacks and reshuffles.",
        basis="German Mau-Mau as commonly played",
        limitations=("House rules vary widely; only those among the options are covered.",),
    )
    laws = (SheddingLaw, Law, RecyclingLaw, *SCORED_LAWS)
    participants = Participants(2, 5)
    options: Options
    hand_size = 5

    @cached_property
    def pack(self) -> Pile:
        return pack_of("AKQJT987")

    def goal(self) -> Goal:
        return Goal(Law.LOWEST_TOTAL, self.options.target, lowest_wins=True)

    def initial(self) -> Table:
        return self.laid(Table)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        while rank(rest[0]) == "J":
            rest.append(rest.pop(0))
        table.discards, table.stock = rest[:1], rest[1:]
        table.turn = table.dealer
        self.let_card_act(table)

    @move(when=during(SheddingLaw.MATCHING, "playing", "drawn"), law=PackLaw.OWN_CARDS)
    def play(self, table: Table, actor: Seat, card: Card, mau: bool = False) -> None:
        """Play a card to the discards, calling Mau or not."""
        self.check_play(table, actor, card, mau)
        self.shed(table, actor, card)
        table.drawn = None
        if rank(card) == "9" and self.options.nine_reverses:
            table.reversed = not table.reversed

        if not table.hands[actor]:
            self.score_hand(table)
        elif self.must_call(len(table.hands[actor])) and not mau:
            table.drawing_for = "mau"
            self.draw_cards(table, 1)
        else:
            self.let_card_act(table)

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        calls: tuple[Json, ...] = ({}, {"mau": True}) if self.options.mau_call else ({},)
        plays = ({"card": card} | call for card in table.hands[actor] for call in calls)
        return passing(self.check_play, table, actor, plays)

    def check_play(self, table: Table, seat: int, card: str, mau: bool = False) -> None:
        check_holds(seat, table.hands[seat], [card])
        if mau and not self.must_call(len(table.hands[seat]) - 1):
            raise Law.MAU.broken("no call of Mau is due")
        if table.phase == "drawn" and card != table.drawn:
            raise Law.DRAWING.broken(f"only the card just drawn, {table.drawn}, may be played")

        if table.penalty:
            if rank(card) != "7" or not self.options.stack_sevens:
                raise Law.SEVENS.broken(f"{card} does not answer the penalty of {table.penalty} cards")
        elif rank(card) != "J":
            self.check_matches(table, card)
        elif rank(table.discards[-1]) == "J":
            raise Law.JACKS.broken(f"{card} may not go on {table.discards[-1]}")

    def must_call(self, cards_left: int) -> bool:
        return self.options.mau_call and cards_left == 1

    def let_card_act(self, table: Table) -> None:
        match rank(table.discards[-1]):
            case "J":
                table.phase = "naming"
                return
            case "7":
                table.penalty += 2
            case "8":
                self.end_turn(table)
        self.end_turn(table)

    def end_turn(self, table: Table) -> None:
        table.phase, table.drawn = "playing", None
        table.turn = self.after(table.turn, -1 if table.reversed else 1)

    @move(when=during(Law.DRAWING, "playing"))
    def draw(self, table: Table) -> None:
        """Draw one card, or the penalty for the sevens."""
        count, table.drawing_for = table.penalty or 1, "sevens" if table.penalty else "turn"
        table.penalty = 0
        self.draw_cards(table, count)

    def draw_sample(self, table: Table, rng: Random) -> Json | None:
        able = any(self.play_choices(table, table.turn))
        return None if able and rng.random() < 0.95 else {}

    def after_drawing(self, table: Table, cards: Pile) -> None:
        if table.drawing_for == "mau":
            self.let_card_act(table)
        elif table.drawing_for == "turn" and self.options.play_after_draw and cards:
            # The player decides even on a card that does not fit, or the others would learn that it does not.
            table.phase, table.drawn = "drawn", cards[0]
        else:
            self.end_turn(table)

    @move(name="pass", when=during(Law.DRAWING, "drawn"), weight=0.2)
    def pass_(self, table: Table) -> None:
        """Keep the card that you drew."""
        self.end_turn(table)

    def score_hand(self, table: Table) -> None:
        held = [
            sum(POINTS[rank(card)] for card in hand) if self.options.target else 0 for hand in table.hands
        ]
        on_jack = rank(table.discards[-1]) == "J"
        self.close_hand(table, ({"cards_held": each, "jack_finish": each * on_jack} for each in held))

    def final_standings(self, table: Table) -> Result:
        if self.options.target:
            return super().final_standings(table)
        return self.won_outright(table, table.hands.index([]), Law.GOING_OUT)

    def view(self, table: Table, seat: int | None) -> View:
        drawn = table.drawn and (table.drawn if seat == table.turn else CONCEALED)
        return View(**self.shown(table, seat), penalty=table.penalty, reversed=table.reversed, drawn=drawn)

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {"penalty": table.penalty}

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        top = rank(table.discards[-1])
        if (table.named or table.phase == "naming") and top != "J":
            raise Impossible("a suit is named only for a jack", "/named")
        if table.penalty % 2 or (table.penalty and top != "7"):
            raise Impossible("a penalty is two cards for each seven on top", "/penalty")
        if (table.phase == "drawn") != (table.drawn in table.hands[table.turn]):
            raise Impossible("a drawn card waits in the hand of the player in turn", "/drawn")
