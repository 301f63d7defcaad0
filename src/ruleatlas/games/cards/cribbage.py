"""Cribbage, for two or three players or two teams."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Result,
    Seat,
    Secret,
    Variant,
    between,
    chance,
    length,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.cards.cribbage_scoring import LIMIT, count_of, play_points, show_items
from ruleatlas.games.cards.guards import during, each_card, known
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal, Items, ScoredGame, ScoredTable, ScoredView
from ruleatlas.games.cards.pack import FULL_PACK, Card, Pile, check_holds, concealed, rank, without

KEPT = 4
Points = Annotated[int, between(0, 29)]


class Law(Laws):
    DEAL = "Two players get six cards each. Three or four get five, and with three the next card goes to the crib."
    CRIB = "Each player lays away all but four cards, face down, into the dealer's crib."
    STARTER = "A starter is cut from the rest of the pack. If it is a jack, the dealer scores 2."
    PEGGING = (
        "From forehand, cards are played in turn without passing 31; aces count 1 and court cards 10. Making 15 or"
        " 31 scores 2; two, three or four of a rank together 2, 6 or 12; and a run in any order its length."
    )
    GO = (
        "A player who can play must, and one who cannot says go. When nobody can, the last card scores 1 unless it"
        " made 31, and the next player who has cards starts a new count."
    )
    SHOW = (
        "The hands are counted from forehand to the dealer, and then the crib, each with the starter: 2 for each"
        " fifteen and each pair, the length of each longest run, 1 for the jack of the starter's suit, and 4 for a"
        " hand of one suit or 5 with the starter. A flush in the crib needs all five."
    )
    MUGGINS = (
        "With `counting` by muggins, players state what they show and score no more than is there. The next player"
        " may then call muggins, and scores whatever was overlooked."
    )
    PEGGING_OUT = (
        "Reaching {options.target} wins the game at once. It earns 1 match point, 2 if the next side is over 30 short"
        " and 3 if over 60, and games go on until a side has {options.match_points}."
    )


class Options(Variant):
    target: Annotated[Literal[121, 61], note("The score that wins a game.")] = 121
    counting: Annotated[
        Literal["automatic", "muggins"], note("The show is counted for the players, or by them.")
    ] = "automatic"
    match_points: Annotated[int, between(1, 21), note("How many match points win; 1 plays one game.")] = 1


class Table(ScoredTable, kw_only=True):
    """The sheet is that of the present game."""

    phase: Literal["dealing", "discarding", "cutting", "playing", "counting", "muggins", "ended"]
    match_points: list[Count]
    stock: Pile = []
    laid_away: PerSeat[Pile]
    extra: Pile = []
    """With three players, the crib's card from the pack."""
    starter: Card | None = None
    played: PerSeat[Pile]
    series: Pile = []
    """A copy of the cards in the present count."""
    gone: list[Seat] = []
    pegged: list[Items]
    """Each side's points in a hand that is not yet on the sheet."""
    shows: Annotated[int, between(0, 5)] = 0
    """How many hands have been laid out to be counted; the crib is the last."""
    overlooked: Points = 0

    @property
    def crib(self) -> Pile:
        return [card for cards in (*self.laid_away, self.extra) for card in cards]

    @property
    def totals(self) -> list[int]:
        return [total + sum(items.values()) for total, items in zip(super().totals, self.pegged, strict=True)]


class View(ScoredView, kw_only=True):
    match_points: list[int]
    stock: Pile
    crib: Pile
    starter: str | None
    played: list[Pile]
    series: Pile
    gone: list[Seat]
    pegged: list[dict[str, int]]


def playable(table: Table) -> Pile:
    return [card for card in table.hands[table.turn] if count_of([*table.series, card]) <= LIMIT]


class Cribbage(ScoredGame[Table]):
    about = About(
        scope="A game or a match: the crib, the starter, pegging, the show, muggins and skunks.",
        basis="Six-card cribbage as commonly played",
        limitations=(
            "Points in the play are always scored in full: muggins applies to the show alone.",
            "Five-card cribbage is not covered, and in a match the deal goes on rotating from game to game.",
        ),
        engines=("OpenSpiel: the legal cards and the scores of random games",),
    )
    laws = (Law, *SCORED_LAWS)
    participants = Participants(2, 4)
    options: Options
    pack = list[str](FULL_PACK)
    lasting = ("match_points",)

    @property
    def hand_size(self) -> int:
        return 6 if self.players == 2 else 5

    @property
    def sides(self) -> int:
        return 3 if self.players == 3 else 2

    def goal(self) -> Goal:
        return Goal(Law.PEGGING_OUT, self.options.target)

    def initial(self) -> Table:
        return self.laid(
            Table,
            match_points=[0] * self.sides,
            laid_away=self.no_cards(),
            played=self.no_cards(),
            pegged=[{} for _ in range(self.sides)],
        )

    def piles(self, table: Table) -> Iterable[Sequence[str]]:
        return table.stock, table.crib, [table.starter] if table.starter else [], *table.played

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase == "discarding":
            return [seat for seat in self.seats if not table.laid_away[seat]]
        return super().to_act(table)

    def gather(self, table: Table) -> None:
        if self.game_won(table):
            table.sheet, table.carried = [], [0] * self.sides
        super().gather(table)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        extra = int(self.players == 3)
        table.phase, table.extra, table.stock = "discarding", rest[:extra], rest[extra:]

    # The crib and the starter

    @move(when=during(Law.CRIB, "discarding"), law=Law.CRIB)
    def discard(self, table: Table, actor: Seat, cards: Secret[Annotated[list[Card], length(1, 2)]]) -> None:
        """Lay away your cards for the crib."""
        if len(cards) != self.hand_size - KEPT:
            raise Law.CRIB.broken(f"{who(actor)} would keep {self.hand_size - len(cards)} cards, not {KEPT}")
        check_holds(actor, table.hands[actor], cards)
        table.hands[actor], table.laid_away[actor] = without(table.hands[actor], cards), self.ordered(cards)
        if all(table.laid_away):
            table.phase = "cutting"

    def discard_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"cards": list(cards)} for cards in combinations(table.hands[actor], self.hand_size - KEPT))

    @chance(when=during(Law.STARTER, "cutting"), law=Law.STARTER)
    def cut(self, table: Table, card: Card) -> None:
        """Turn up the starter."""
        if card not in table.stock:
            raise Law.STARTER.broken(f"{card} has been dealt")
        table.stock.remove(card)
        table.phase, table.starter, table.turn = "playing", card, self.forehand(table)
        self.peg(table, table.dealer, "heels", 2 * (rank(card) == "J"))

    def cut_sample(self, table: Table, rng: Random) -> Json:
        return {"card": rng.choice(table.stock)}

    # The play

    @move(when=during(Law.PEGGING, "playing"), law=Law.PEGGING)
    def play(self, table: Table, actor: Seat, card: Card) -> None:
        """Add a card to the count."""
        check_holds(actor, table.hands[actor], [card])
        if card not in playable(table):
            raise Law.PEGGING.broken(
                f"{card} would take the count from {count_of(table.series)} past {LIMIT}"
            )
        table.hands[actor].remove(card)
        table.played[actor].append(card)
        table.series.append(card)
        if not self.peg(table, actor, "play", play_points(table.series)):
            self.next_to_play(table)

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return each_card(playable(table))

    @move(when=during(Law.GO, "playing"))
    def go(self, table: Table, actor: Seat) -> None:
        """Say that you cannot play."""
        if cards := playable(table):
            raise Law.GO.broken(f"{who(actor)} can play {cards[-1]}")
        table.gone.append(actor)
        self.next_to_play(table)

    def holders_after(self, table: Table, seat: int) -> list[int]:
        return [each for each in self.round_from(seat + 1) if table.hands[each] and each not in table.gone]

    def next_to_play(self, table: Table) -> None:
        full = count_of(table.series) == LIMIT
        if not full and (seats := self.holders_after(table, table.turn)):
            table.turn = seats[0]
            return

        last = next(seat for seat in self.seats if table.series[-1] in table.played[seat])
        if self.peg(table, last, "play", int(not full)):
            return
        table.series, table.gone = [], []
        if seats := self.holders_after(table, last):
            table.turn = seats[0]
        else:
            self.next_show(table)

    # The show

    def shower(self, table: Table) -> int:
        return self.after(table.dealer, min(table.shows, self.players))

    def crib_shown(self, table: Table) -> bool:
        return table.shows > self.players

    def show_points(self, table: Table) -> int:
        crib = self.crib_shown(table)
        cards = table.crib if crib else table.played[self.shower(table)]
        return sum(show_items(cards, known(table.starter, "starter"), crib=crib).values())

    def peg_show(self, table: Table, points: int) -> bool:
        return self.peg(table, self.shower(table), "crib" if self.crib_shown(table) else "hand", points)

    def next_show(self, table: Table) -> None:
        while not self.crib_shown(table):
            table.shows += 1
            if self.options.counting == "muggins":
                table.phase, table.turn = "counting", self.shower(table)
                return
            if self.peg_show(table, self.show_points(table)):
                return
        self.write_up(table)

    @move(when=during(Law.MUGGINS, "counting"), law=Law.MUGGINS)
    def count(self, table: Table, points: Points) -> None:
        """State what the hand or the crib on show is worth."""
        worth = self.show_points(table)
        if not self.peg_show(table, min(points, worth)):
            table.phase, table.turn = "muggins", self.after(table.turn)
            table.overlooked = max(worth - points, 0)

    @move(when=during(Law.MUGGINS, "muggins"))
    def muggins(self, table: Table, actor: Seat) -> None:
        """Take whatever the last count overlooked."""
        if not self.peg(table, actor, "muggins", table.overlooked):
            self.next_show(table)

    @move(name="pass", when=during(Law.MUGGINS, "muggins"))
    def pass_(self, table: Table) -> None:
        """Let the last count stand."""
        self.next_show(table)

    # Scoring

    def peg(self, table: Table, seat: int, item: str, points: int) -> bool:
        """Score, and tell whether that has won the game."""
        side = self.side_of(seat)
        if points:
            table.pegged[side][item] = table.pegged[side].get(item, 0) + points
        if not self.game_won(table):
            return False

        short = self.options.target - sorted(table.totals)[-2]
        table.match_points[side] += 1 + (short > 30) + (short > 60)
        self.write_up(table)
        return True

    def write_up(self, table: Table) -> None:
        self.close_hand(table, table.pegged)
        table.pegged = [{} for _ in range(self.sides)]

    def game_won(self, table: Table) -> bool:
        return max(table.totals) >= self.options.target

    def decided(self, table: Table) -> bool:
        if table.phase != "ended" and self.game_won(table):
            return True
        return max(table.match_points) >= self.options.match_points

    def standing(self, table: Table) -> list[int]:
        return table.match_points if self.options.match_points > 1 else table.totals

    def final_standings(self, table: Table) -> Result:
        placings = self.placings(self.standing(table))
        return win((each.seat for each in placings if each.place == 1), Law.PEGGING_OUT, placings=placings)

    # What is shown, and what cannot be

    def view(self, table: Table, seat: int | None) -> View:
        seen = table.crib if self.crib_shown(table) else [] if seat is None else table.laid_away[seat]
        return View(
            **self.shown(table, seat),
            match_points=table.match_points,
            stock=concealed(table.stock),
            crib=self.ordered(seen) + concealed(without(table.crib, seen)),
            starter=table.starter,
            played=table.played,
            series=table.series,
            gone=table.gone,
            pegged=table.pegged,
        )

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "starter": table.starter,
            "count": count_of(table.series),
            "match_points": self.by_seat(table.match_points),
        }

    def verify(self, table: Table) -> None:
        if len(table.pegged) != self.sides or len(table.match_points) != self.sides:
            raise Impossible(f"scores are kept for {self.sides} sides", "/pegged")
        super().verify(table)

    def verify_hand(self, table: Table) -> None:
        for hand, played, laid_away in zip(table.hands, table.played, table.laid_away, strict=True):
            if (len(hand) + len(played), len(laid_away)) not in (
                (self.hand_size, 0),
                (KEPT, self.hand_size - KEPT),
            ):
                raise Impossible("a player keeps four cards and lays away the rest", "/hands")
        if (table.phase == "discarding") == all(table.laid_away):
            raise Impossible("the crib is complete just when everyone has laid away", "/phase")
        if (table.phase in ("discarding", "cutting")) != (table.starter is None):
            raise Impossible("the starter is cut between the crib and the play", "/starter")

        played = [card for cards in table.played for card in cards]
        if (
            not set(table.series) <= set(played)
            or count_of(table.series) > LIMIT
            or (played and not table.starter)
        ):
            raise Impossible("the count is not of cards that can have been played", "/series")
        if table.phase == "playing" and not table.hands[table.turn]:
            raise Impossible("the player in turn has no card", "/turn")
