"""Hearts, for three to five players."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from random import Random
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
    between,
    length,
    move,
    note,
    who,
)
from ruleatlas.games.cards.guards import during
from ruleatlas.games.cards.ledger import SCORED_LAWS, Goal
from ruleatlas.games.cards.pack import FULL_PACK, Card, Pile, check_holds, concealed, suit, without
from ruleatlas.games.cards.tricks import CardOrder, TrickGame, TrickLaw, TrickTable, TrickView

QUEEN, JACK = "QS", "JD"
ALL_POINTS = 26
REMOVED = {3: ("2D",), 4: (), 5: ("2D", "2C")}
NO_TRUMPS = CardOrder()

Moon = Literal["add", "subtract"]


class Law(Laws):
    DEAL = "The pack is dealt out singly, without 2D for three players and without 2D and 2C for five."
    PASSING = (
        "Before play everyone chooses three cards to pass, without seeing those that they will get: to the next"
        " seat, then to the previous one, then across if four play, and then there is a hand with no pass."
    )
    OPENING_LEAD = "Whoever holds the lowest club after the pass leads it."
    FIRST_TRICK = "No heart and not QS may be thrown on the first trick, unless you hold nothing else."
    BREAKING_HEARTS = "A heart may not be led before one has been played, unless you hold only hearts."
    BEST_CARD = (
        "Aces are high and nothing is trumps. The best card of the suit led takes the trick and leads next."
    )
    POINTS = (
        "Each heart that you take costs 1 and QS costs 13. Under `jack_of_diamonds`, taking JD counts -10."
    )
    MOON = (
        "Whoever takes all the hearts and QS scores nothing for them, and each opponent scores 26."
        " Under the option `moon`, the shooter takes off 26 instead, or chooses."
    )
    LOWEST_TOTAL = (
        "When a hand ends on a total of {options.target} or more, the lowest total wins. A tie is shared."
    )


class Options(Variant):
    target: Annotated[int, between(1, 1000), note("The total that ends the game.")] = 100
    jack_of_diamonds: Annotated[bool, note("Taking JD counts -10. The moon does not need it.")] = False
    moon: Annotated[
        Literal["add", "subtract", "choice"],
        note("The moon adds 26 to each opponent, takes 26 off the shooter, or lets the shooter choose."),
    ] = "add"
    passing: Annotated[bool, note("Three cards are passed before most hands.")] = True
    queen_breaks_hearts: Annotated[bool, note("Hearts may also be led once QS has been played.")] = False


class Table(TrickTable, kw_only=True):
    phase: Literal["dealing", "passing", "playing", "moon", "ended"]
    passed: PerSeat[list[Card]]
    """What each seat chose to pass. The cards stay in its hand until all have chosen."""


class View(TrickView, kw_only=True):
    passed: list[Pile]


def cost(card: str) -> int:
    return 13 if card == QUEEN else int(suit(card) == "H")


def shooter(table: Table) -> int | None:
    return next((seat for seat, cards in enumerate(table.taken) if sum(map(cost, cards)) == ALL_POINTS), None)


class Hearts(TrickGame[Table]):
    about = About(
        scope="A whole game: deals, passes, tricks, the moon and the running totals.",
        basis="American Hearts as commonly played",
        limitations=(
            "An illegal card is refused, so there is no penalty for a revoke.",
            "Partnership Hearts and shooting the sun are not covered.",
        ),
        engines=("OpenSpiel: the legal cards and the points of random hands",),
    )
    laws = (TrickLaw, Law, *SCORED_LAWS)
    participants = Participants(3, 5)
    options: Options
    after_play = ("moon", "ended")

    @cached_property
    def pack(self) -> Pile:
        return [card for card in FULL_PACK if card not in REMOVED[self.players]]

    @property
    def lowest_club(self) -> str:
        return "3C" if "2C" in REMOVED[self.players] else "2C"

    def goal(self) -> Goal:
        return Goal(Law.LOWEST_TOTAL, self.options.target, lowest_wins=True, ties_shared=True)

    def initial(self) -> Table:
        return self.laid(Table, passed=self.no_cards())

    def order(self, table: Table) -> CardOrder:
        return NO_TRUMPS

    def to_act(self, table: Table) -> Sequence[int]:
        if table.phase == "passing":
            return [seat for seat in self.seats if not table.passed[seat]]
        return super().to_act(table)

    def begin_hand(self, table: Table, rest: Pile) -> None:
        if self.pass_distance(len(table.sheet)):
            table.phase = "passing"
        else:
            self.lead_lowest_club(table)

    # Passing

    def pass_distance(self, hand: int) -> int:
        """How many seats onward the cards are passed in a hand, counted from zero."""
        cycle = (1, -1, 2, 0) if self.players == 4 else (1, -1, 0)
        return cycle[hand % len(cycle)] if self.options.passing else 0

    @move(when=during(Law.PASSING, "passing"), law=Law.PASSING)
    def pass_cards(self, table: Table, actor: Seat, cards: Secret[Annotated[list[Card], length(3)]]) -> None:
        """Choose the three cards that you pass."""
        check_holds(actor, table.hands[actor], cards)
        table.passed[actor] = sorted(cards, key=FULL_PACK.index)
        if not all(table.passed):
            return

        for seat in self.seats:
            table.hands[seat] = without(table.hands[seat], table.passed[seat])
            self.give(table, seat, table.passed[self.giver(table, seat)])
        self.lead_lowest_club(table)

    def pass_cards_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"cards": list(cards)} for cards in combinations(table.hands[actor], 3))

    def pass_cards_sample(self, table: Table, actor: Seat, rng: Random) -> Json:
        return {"cards": self.ordered(rng.sample(table.hands[actor], 3))}

    def giver(self, table: Table, receiver: int) -> int:
        hand = len(table.sheet) - (table.phase == "ended")
        return self.after(receiver, -self.pass_distance(hand))

    # Playing

    def lead_lowest_club(self, table: Table) -> None:
        self.begin_play(table, next(seat for seat in self.seats if self.lowest_club in table.hands[seat]))

    def check_lead(self, table: Table, seat: int, card: str) -> None:
        if not any(table.taken) and card != self.lowest_club:
            raise Law.OPENING_LEAD.broken(f"{who(seat)} must lead {self.lowest_club}")
        if suit(card) != "H" or self.hearts_broken(table):
            return
        if others := [held for held in table.hands[seat] if suit(held) != "H"]:
            raise Law.BREAKING_HEARTS.broken(f"hearts are not broken and {who(seat)} holds {others[0]}")

    def check_reply(self, table: Table, seat: int, card: str) -> None:
        super().check_reply(table, seat, card)
        if not any(table.taken) and cost(card) and not all(map(cost, table.hands[seat])):
            raise Law.FIRST_TRICK.broken(f"{card} costs points, and {who(seat)} holds a card that does not")

    def hearts_broken(self, table: Table) -> bool:
        queen_breaks = self.options.queen_breaks_hearts
        return any(suit(card) == "H" or (queen_breaks and card == QUEEN) for card in self.played(table))

    # Scoring

    def score_hand(self, table: Table) -> None:
        moon_shooter = shooter(table)
        if self.options.moon == "choice" and moon_shooter is not None:
            table.phase, table.turn = "moon", moon_shooter
        else:
            self.score_moon(table, "subtract" if self.options.moon == "subtract" else "add")

    @move(when=during(Law.MOON, "moon"), law=Law.MOON)
    def score_moon(self, table: Table, choice: Moon) -> None:
        """Add 26 to each opponent, or subtract 26 from your own total."""
        self.close_hand(table, [self.items(table, seat, choice) for seat in self.seats])

    def items(self, table: Table, seat: int, moon: Moon) -> dict[str, int]:
        cards, moon_shooter = table.taken[seat], shooter(table)
        if moon_shooter is None:
            items = {"hearts": sum(suit(card) == "H" for card in cards), "queen": 13 * (QUEEN in cards)}
        elif moon == "add":
            items = {"moon": 0 if seat == moon_shooter else ALL_POINTS}
        else:
            items = {"moon": -ALL_POINTS if seat == moon_shooter else 0}
        return items | {"jack": -10 * (self.options.jack_of_diamonds and JACK in cards)}

    # What is shown

    def view(self, table: Table, seat: int | None) -> View:
        known_passes = {seat}
        if seat is not None and table.phase != "passing":
            known_passes.add(self.giver(table, seat))
        passed: list[Pile] = [
            [*cards] if by in known_passes else concealed(cards) for by, cards in enumerate(table.passed)
        ]
        return View(**self.shown(table, seat), passed=passed)

    def summary(self, table: Table) -> Json:
        return self.scoreboard(table) | {
            "pass_to": {1: "next", -1: "previous", 2: "across", 0: None}[
                self.pass_distance(len(table.sheet))
            ],
            "points_taken": [sum(map(cost, cards)) for cards in table.taken],
            "hearts_broken": self.hearts_broken(table),
        }

    # What cannot be

    def verify_hand(self, table: Table) -> None:
        super().verify_hand(table)
        self.verify_scores(table)
        if table.phase == "passing":
            self.verify_open_pass(table)
        elif table.phase == "playing":
            self.verify_opening(table)
        elif table.phase == "moon" and (self.options.moon != "choice" or shooter(table) != table.turn):
            raise Impossible("there is no moon for that player to score", "/phase")

    def verify_scores(self, table: Table) -> None:
        jack = 10 * self.options.jack_of_diamonds
        possible = (ALL_POINTS, ALL_POINTS * (self.players - 1), -ALL_POINTS)
        for line in table.sheet:
            if sum(sum(items.values()) for items in line) + jack not in possible:
                raise Impossible("a hand's scores do not add up", "/sheet")

    def verify_open_pass(self, table: Table) -> None:
        if not self.pass_distance(len(table.sheet)) or all(table.passed):
            raise Impossible("no pass is open", "/phase")
        for cards, hand in zip(table.passed, table.hands, strict=True):
            if cards and (len(cards) != 3 or len(set(cards) & set(hand)) != 3):
                raise Impossible("a pass is not three cards of the player's own hand", "/passed")

    def verify_opening(self, table: Table) -> None:
        chosen = 3 if self.pass_distance(len(table.sheet)) else 0
        if set(map(len, table.passed)) != {chosen}:
            raise Impossible(f"every player must have passed {chosen} cards", "/passed")
        trick = table.trick
        if not any(table.taken) and self.lowest_club not in (trick.cards[:1] or table.hands[trick.leader]):
            raise Impossible(f"the first trick is not led by {self.lowest_club}", "/trick")
