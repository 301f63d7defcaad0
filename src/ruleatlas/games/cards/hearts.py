"""Hearts, for three to five players."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    PerSeat,
    Result,
    Score,
    Seat,
    Secret,
    Variant,
    allowed,
    between,
    by_score,
    chance,
    event,
    length,
    move,
    note,
    ranking,
    who,
)
from ruleatlas.games.cards.concessions import CardGame, CardTable, ConcessionLaw
from ruleatlas.games.cards.pack import (
    FULL_PACK,
    Card,
    PackLaw,
    check_holds,
    check_whole_pack,
    concealed,
    dealt,
    in_order,
    shuffled,
    suit,
    verify_conserved,
)
from ruleatlas.games.cards.tricks import CardOrder, Trick, TrickLaw

QUEEN, JACK = "QS", "JD"
ALL_POINTS = 26
REMOVED = {3: ("2D",), 4: (), 5: ("2D", "2C")}
NO_TRUMPS = CardOrder()

Phase = Literal["dealing", "passing", "playing", "moon"]
Moon = Literal["add", "subtract"]
Total = Annotated[int, between(-10_000, 10_000)]


class Law(Laws):
    DEAL = (
        "The pack is dealt out singly, without 2D for three players and without 2D and 2C for five. Aces are"
        " high and nothing is trumps. The last seat deals first, unless another is set up, and the deal rotates."
    )
    SETUP = "Starting scores and the first dealer are set before the first deal, with every score below the target."
    PASSING = (
        "Before play everyone chooses three cards to pass, without seeing those that they will get: to the next"
        " seat, then to the previous one, then across if four play, and then there is a hand with no pass."
    )
    OPENING_LEAD = "Whoever holds the lowest club after the pass leads it."
    FIRST_TRICK = "No heart and not QS may be thrown on the first trick, unless you hold nothing else."
    BREAKING_HEARTS = "A heart may not be led before one has been played, unless you hold only hearts."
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


class Table(CardTable):
    phase: Phase
    dealer: Seat
    starting_scores: PerSeat[Total]
    scores: list[PerSeat[Score]]
    """One line for each finished hand."""
    hands: PerSeat[list[Card]]
    passed: PerSeat[list[Card]]
    """What each seat chose to pass. The cards stay in its hand until all have chosen."""
    taken: PerSeat[list[Card]]
    trick: Trick

    @property
    def totals(self) -> list[int]:
        return list(map(sum, zip(self.starting_scores, *self.scores, strict=True)))

    @property
    def played(self) -> Iterator[Card]:
        return chain(self.trick.cards, *self.taken)


class View(Data):
    phase: Phase
    dealer: Seat
    scores: list[list[int]]
    totals: list[int]
    hands: list[list[str]]
    passed: list[list[str]]
    taken: list[list[Card]]
    trick: Trick
    agreeing: list[Seat]


def cost(card: Card) -> int:
    return 13 if card == QUEEN else int(suit(card) == "H")


def shooter(table: Table) -> int | None:
    return next((seat for seat, cards in enumerate(table.taken) if sum(map(cost, cards)) == ALL_POINTS), None)


class Hearts(CardGame[Table]):
    about = About(
        scope="A whole game: deals, passes, tricks, the moon and the running totals.",
        basis="American Hearts as commonly played",
        limitations=(
            "An illegal card is refused, so there is no penalty for a revoke.",
            "Partnership Hearts and shooting the sun are not covered.",
        ),
    )
    laws = (Law, PackLaw, TrickLaw, ConcessionLaw)
    participants = Participants(3, 5)
    options: Options

    @cached_property
    def pack(self) -> list[Card]:
        return [card for card in FULL_PACK if card not in REMOVED[self.players]]

    @property
    def lowest_club(self) -> Card:
        return "3C" if "2C" in REMOVED[self.players] else "2C"

    def initial(self) -> Table:
        return Table(
            phase="dealing",
            dealer=self.players - 1,
            starting_scores=[0] * self.players,
            scores=[],
            hands=self.no_cards(),
            passed=self.no_cards(),
            taken=self.no_cards(),
            trick=Trick(leader=0),
        )

    def no_cards(self) -> list[list[Card]]:
        return [[] for _ in self.seats]

    def to_act(self, table: Table) -> Sequence[int]:
        match table.phase:
            case "passing":
                return [seat for seat in self.seats if not table.passed[seat]]
            case "playing":
                return [table.trick.next_seat(self.players)]
            case "moon":
                return [seat for seat in self.seats if seat == shooter(table)]
        return []

    # Dealing

    def before_first_deal(self, table: Table) -> None:
        """No hand has been dealt."""
        if table.scores or table.phase != "dealing":
            raise Law.SETUP.broken("the game has begun")

    def between_hands(self, table: Table) -> None:
        """No hand is in progress."""
        if table.phase != "dealing":
            raise Law.DEAL.broken("the hand in progress is not finished")

    @event(when=before_first_deal, weight=0)
    def setup(self, table: Table, dealer: Seat | None = None, scores: PerSeat[Total] | None = None) -> None:
        """Name the first dealer, or carry scores in."""
        if scores and max(scores) >= self.options.target:
            raise Law.SETUP.broken(
                f"a score of {max(scores)} has reached the target of {self.options.target}"
            )
        table.starting_scores = scores or table.starting_scores
        table.dealer = table.dealer if dealer is None else dealer

    @chance(when=between_hands, law=PackLaw.WHOLE_PACK)
    def deal(self, table: Table, cards: Secret[Annotated[list[Card], length(1, 52)]]) -> None:
        """Deal the pack, given from its top card down."""
        check_whole_pack(cards, self.pack)
        table.agreeing.clear()
        table.hands = dealt(cards, self.players, forehand=table.dealer + 1, each=len(cards) // self.players)
        if self.pass_distance(table):
            table.phase = "passing"
        else:
            self.begin_play(table)

    def deal_sample(self, table: Table, rng: Random) -> Json:
        return {"cards": shuffled(self.pack, rng)}

    # Passing

    def pass_distance(self, table: Table) -> int:
        """How many seats onward this hand's cards are passed."""
        cycle = (1, -1, 2, 0) if self.players == 4 else (1, -1, 0)
        return cycle[len(table.scores) % len(cycle)] if self.options.passing else 0

    def passing(self, table: Table) -> None:
        """Cards are being passed."""
        if table.phase != "passing":
            raise Law.PASSING.broken("no cards are to be passed now")

    @move(when=passing, law=Law.PASSING)
    def pass_cards(self, table: Table, actor: Seat, cards: Secret[Annotated[list[Card], length(3)]]) -> None:
        """Choose the three cards that you pass."""
        check_holds(actor, table.hands[actor], cards)
        table.agreeing.clear()
        table.passed[actor] = in_order(cards)
        if all(table.passed):
            table.hands = [self.hand_after_pass(table, seat) for seat in self.seats]
            self.begin_play(table)

    def pass_cards_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"cards": list(cards)} for cards in combinations(table.hands[actor], 3))

    def giver(self, table: Table, receiver: int) -> int:
        return (receiver - self.pass_distance(table)) % self.players

    def hand_after_pass(self, table: Table, seat: int) -> list[Card]:
        kept = [card for card in table.hands[seat] if card not in table.passed[seat]]
        return in_order(kept + table.passed[self.giver(table, seat)])

    # Playing

    def begin_play(self, table: Table) -> None:
        table.phase = "playing"
        table.trick = Trick(leader=next(seat for seat in self.seats if self.lowest_club in table.hands[seat]))

    def playing(self, table: Table) -> None:
        """Tricks are being played."""
        if table.phase == "passing":
            raise Law.PASSING.broken("no card is played until everyone has passed three")
        if table.phase == "moon":
            raise Law.MOON.broken("the moon must first be scored")

    @move(when=playing)
    def play(self, table: Table, actor: Seat, card: Card) -> None:
        """Play a card to the trick."""
        self.check_play(table, actor, card)
        table.agreeing.clear()
        table.hands[actor].remove(card)
        table.trick.cards.append(card)
        if len(table.trick.cards) == self.players:
            self.take_trick(table)

    def play_choices(self, table: Table, actor: Seat) -> Iterator[Json]:
        return ({"card": card} for card in table.hands[actor] if allowed(self.check_play, table, actor, card))

    def check_play(self, table: Table, seat: int, card: Card) -> None:
        hand = table.hands[seat]
        check_holds(seat, hand, [card])
        if not table.trick.cards:
            self.check_lead(table, seat, card)
        NO_TRUMPS.check_follows(table.trick, seat, hand, card)
        if not any(table.taken) and cost(card) and not all(map(cost, hand)):
            raise Law.FIRST_TRICK.broken(f"{card} costs points, and {who(seat)} holds a card that does not")

    def check_lead(self, table: Table, seat: int, card: Card) -> None:
        if not any(table.taken) and card != self.lowest_club:
            raise Law.OPENING_LEAD.broken(f"{who(seat)} must lead {self.lowest_club}")
        others = [held for held in table.hands[seat] if suit(held) != "H"]
        if suit(card) == "H" and others and not self.hearts_broken(table):
            raise Law.BREAKING_HEARTS.broken(f"hearts are not broken and {who(seat)} holds {others[0]}")

    def hearts_broken(self, table: Table) -> bool:
        queen_breaks = self.options.queen_breaks_hearts
        return any(suit(card) == "H" or (queen_breaks and card == QUEEN) for card in table.played)

    def take_trick(self, table: Table) -> None:
        taker = NO_TRUMPS.taker(table.trick, self.players)
        table.taken[taker] += table.trick.cards
        table.trick = Trick(leader=taker)
        if any(table.hands):
            return
        if self.options.moon == "choice" and shooter(table) is not None:
            table.phase = "moon"
        else:
            self.score_hand(table, "subtract" if self.options.moon == "subtract" else "add")

    # Scoring

    def moon_shot(self, table: Table) -> None:
        """The shooter of the moon is to choose how it counts."""
        if table.phase != "moon":
            raise Law.MOON.broken("there is no moon to score")

    @move(when=moon_shot, law=Law.MOON)
    def score_moon(self, table: Table, choice: Moon) -> None:
        """Add 26 to each opponent, or subtract 26 from your own total."""
        table.agreeing.clear()
        self.score_hand(table, choice)

    def score_hand(self, table: Table, moon: Moon) -> None:
        points = [sum(map(cost, cards)) for cards in table.taken]
        if ALL_POINTS in points:
            points = [-each if moon == "subtract" else ALL_POINTS - each for each in points]
        if self.options.jack_of_diamonds:
            points = [each - 10 * (JACK in cards) for each, cards in zip(points, table.taken, strict=True)]

        table.scores.append(points)
        table.phase = "dealing"
        table.dealer = (table.dealer + 1) % self.players
        table.passed, table.taken = self.no_cards(), self.no_cards()

    def played_result(self, table: Table) -> Result | None:
        if table.phase != "dealing" or max(table.totals) < self.options.target:
            return None
        return ranking(by_score(table.totals, lowest_wins=True), Law.LOWEST_TOTAL)

    def winners_by_resignation(self, table: Table, resigner: int) -> Sequence[int]:
        others = {seat: total for seat, total in enumerate(table.totals) if seat != resigner}
        return [seat for seat, total in others.items() if total == min(others.values())]

    # What is shown

    def view(self, table: Table, seat: int | None) -> View:
        known_passes = {seat}
        if seat is not None and table.phase != "passing":
            known_passes.add(self.giver(table, seat))
        return View(
            phase=table.phase,
            dealer=table.dealer,
            scores=table.scores,
            totals=table.totals,
            hands=[[*hand] if owner == seat else concealed(hand) for owner, hand in enumerate(table.hands)],
            passed=[
                [*cards] if by in known_passes else concealed(cards) for by, cards in enumerate(table.passed)
            ],
            taken=table.taken,
            trick=table.trick,
            agreeing=table.agreeing,
        )

    def summary(self, table: Table) -> Json:
        return {
            "phase": table.phase,
            "score": table.totals,
            "hands_played": len(table.scores),
            "pass_to": {1: "next", -1: "previous", 2: "across", 0: None}[self.pass_distance(table)],
            "points_taken": [sum(map(cost, cards)) for cards in table.taken],
            "hearts_broken": self.hearts_broken(table),
        }

    # What cannot be

    def verify(self, table: Table) -> None:
        super().verify(table)
        self.verify_scores(table)
        if table.phase == "dealing":
            verify_conserved([*table.hands, *table.passed, *table.taken, table.trick.cards], [])
            return
        verify_conserved([*table.hands, *table.taken, table.trick.cards], self.pack)
        self.verify_hand_sizes(table)
        self.verify_passes(table)
        if table.phase == "moon" and (self.options.moon != "choice" or shooter(table) is None):
            raise Impossible("there is no moon for a player to score", "/phase")

    def verify_scores(self, table: Table) -> None:
        jack = 10 * self.options.jack_of_diamonds
        possible = (ALL_POINTS, ALL_POINTS * (self.players - 1), -ALL_POINTS)
        if any(sum(line) + jack not in possible for line in table.scores):
            raise Impossible("a hand's scores do not add up", "/scores")
        if table.phase != "dealing" and max(table.totals) >= self.options.target:
            raise Impossible("a hand was dealt after the game had ended", "/scores")

    def verify_hand_sizes(self, table: Table) -> None:
        trick = table.trick
        sizes = {
            len(table.hands[trick.seat_of(index, self.players)]) + (index < len(trick.cards))
            for index in self.seats
        }
        if len(sizes) > 1 or len(trick.cards) >= self.players or (sizes == {0}) != (table.phase == "moon"):
            raise Impossible("the hands' sizes do not fit the trick", "/hands")
        if any(len(cards) % self.players for cards in table.taken):
            raise Impossible("a player has taken part of a trick", "/taken")
        unopened = table.phase == "playing" and not any(table.taken)
        if unopened and self.lowest_club not in (trick.cards[:1] or table.hands[trick.leader]):
            raise Impossible(f"the first trick is not led by {self.lowest_club}", "/trick")

    def verify_passes(self, table: Table) -> None:
        chosen = 3 if self.pass_distance(table) else 0
        if table.phase != "passing":
            if any(len(cards) != chosen for cards in table.passed):
                raise Impossible(f"every player must have passed {chosen} cards", "/passed")
            return
        if not chosen or all(table.passed) or any(table.played):
            raise Impossible("no pass is open", "/phase")
        for cards, hand in zip(table.passed, table.hands, strict=True):
            if cards and (len(cards) != 3 or len(set(cards) & set(hand)) != 3):
                raise Impossible("a pass is not three cards of the player's own hand", "/passed")
