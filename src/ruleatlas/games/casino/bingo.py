"""Bingo, with 75 balls or 90."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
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
    Placing,
    Result,
    Ruleset,
    Seat,
    Variant,
    allowed,
    awaiting,
    between,
    chance,
    event,
    length,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.casino import bingo_cards
from ruleatlas.games.casino.bingo_cards import CardLaw, Pattern

Ball = Annotated[int, between(1, 90)]
Numbers = Annotated[list[Annotated[int, between(0, 90)]], length(15, 27)]
NINETY_BALL_PRIZES: tuple[Pattern, ...] = ("line", "two_lines", "blackout")


class Law(Laws):
    REGISTRATION = (
        "Before the first call, each player registers or is issued a card, or up to {options.cards}."
    )
    CALLS = "Balls are called one at a time and never twice, and mark every card."
    PATTERN = (
        "The first call that completes the pattern wins, and all who complete it on that call share the win."
        " A line is a row, a column or a long diagonal; `x` is both diagonals."
    )
    NINETY_BALL = "With 90 balls only rows count. One line, two lines and the full ticket are won in turn."
    CLAIMS = (
        "With `claims` called, a pattern wins only if it is claimed. The first valid claim stops the calling,"
        " and others may join it until the caller closes the claims."
    )


class Options(Variant):
    pattern: Annotated[Pattern, note("What wins with 75 balls.")] = "line"
    cards: Annotated[int, between(1, 12), note("The most cards that a player may have.")] = 1
    claims: Annotated[Literal["automatic", "called"], note("Whether a winner has to claim.")] = "automatic"
    balls: Annotated[Literal[75, 90], note("Cards of five by five, or tickets of three rows.")] = 75


class Card(Data):
    player: Seat
    numbers: Numbers
    """Row by row: 25 with 0 for the free centre, or the 15 of a ticket."""


class Prize(Data):
    calls: Ball
    """How many balls had been called."""
    players: Annotated[list[Seat], length(1, 100)]


class Hall(Data):
    cards: list[Card] = []
    requests: list[Seat] = []
    """Who has asked for a card that is yet to be issued."""
    called: list[Ball] = []
    claims: list[Seat] = []
    prizes: list[Prize] = []


class Bingo(Ruleset[Hall]):
    about = About(
        scope="One game: the cards, the calls, and who completes which lines.",
        basis="American 75-ball and British 90-ball bingo as commonly played",
        limitations=(
            "There are no stakes. With 90 balls the full ticket wins the game, and the summary lists the line prizes.",
            "A called claim need not include the last number called.",
        ),
    )
    laws = (CardLaw, Law)
    participants = Participants(2, 100)
    lists_moves = False
    options: Options

    @cached_property
    def patterns(self) -> Sequence[Pattern]:
        return NINETY_BALL_PRIZES if self.options.balls == 90 else (self.options.pattern,)

    def initial(self) -> Hall:
        return Hall()

    def to_act(self, hall: Hall) -> Sequence[int]:
        if hall.called:
            claimable = self.completing(hall, hall.cards) if self.options.claims == "called" else []
            return [seat for seat in claimable if seat not in hall.claims]
        held = Counter([card.player for card in hall.cards] + hall.requests)
        return [seat for seat in self.seats if held[seat] < self.options.cards]

    # Cards

    def before_first_call(self, hall: Hall) -> None:
        """No ball has been called."""
        if hall.called:
            raise Law.REGISTRATION.broken("the calling has begun")

    @move(when=before_first_call, law=CardLaw.CARD)
    def register(self, hall: Hall, actor: Seat, numbers: Numbers) -> None:
        """Register a card, giving its numbers row by row. A free or blank cell is 0, or is left out."""
        hall.cards.append(Card(actor, bingo_cards.checked(numbers, self.options.balls)))

    def register_sample(self, hall: Hall, actor: Seat, rng: Random) -> Json:
        return {"numbers": bingo_cards.random_card(self.options.balls, rng)}

    @move(when=before_first_call)
    def request_card(self, hall: Hall, actor: Seat) -> None:
        """Ask for a card of random numbers."""
        hall.requests.append(actor)

    def card_requested(self, hall: Hall) -> None:
        """A player has asked for a card."""
        if not hall.requests:
            raise Law.REGISTRATION.broken("nobody has asked for a card")

    @chance(when=card_requested, law=CardLaw.CARD)
    def issue_card(self, hall: Hall, numbers: Numbers) -> None:
        """Give a card to the player who asked first."""
        self.register(hall, hall.requests.pop(0), numbers)

    def issue_card_sample(self, hall: Hall, rng: Random) -> Json:
        return self.register_sample(hall, hall.requests[0], rng)

    def completing(self, hall: Hall, cards: Sequence[Card]) -> list[int]:
        """The owners of those cards that show the pattern now played for."""
        pattern, called = self.patterns[len(hall.prizes)], set(hall.called)
        return sorted(
            {card.player for card in cards if bingo_cards.winning_lines(card.numbers, called, pattern)}
        )

    # Calling

    def calling(self, hall: Hall) -> None:
        """Every player has a card, and no claim is open."""
        if hall.claims:
            raise Law.CLAIMS.broken(f"{who(hall.claims[0])} has claimed")
        if hall.requests:
            raise Law.REGISTRATION.broken(f"{who(hall.requests[0])} is waiting for a card")
        if not hall.called and (waiting := set(self.seats) - {card.player for card in hall.cards}):
            raise Law.REGISTRATION.broken(f"{who(min(waiting))} has no card")

    @chance(when=calling, law=Law.CALLS)
    def call(self, hall: Hall, number: Ball) -> None:
        """Call a ball."""
        if number in hall.called:
            raise Law.CALLS.broken(f"{number} has been called")
        hall.called.append(number)
        marked = [card for card in hall.cards if number in card.numbers]
        if self.options.claims == "automatic" and (winners := self.completing(hall, marked)):
            hall.prizes.append(Prize(len(hall.called), winners))

    def call_values(self) -> Limits:
        return {"number": range(1, self.options.balls + 1)}

    def call_choices(self, hall: Hall) -> Iterator[Json]:
        return ({"number": number} for number in self.call_values()["number"] if number not in hall.called)

    def claims_are_called(self, hall: Hall) -> None:
        """Winners have to claim."""
        if self.options.claims != "called":
            raise Law.CLAIMS.broken("at this table a win needs no claim")

    @move(when=claims_are_called, anytime=True, weight=5)
    def claim(self, hall: Hall, actor: Seat) -> None:
        """Call bingo."""
        self.check_claim(hall, actor)
        hall.claims.append(actor)

    def claim_choices(self, hall: Hall, actor: Seat) -> list[Json]:
        return [{}] if allowed(self.check_claim, hall, actor) else []

    def check_claim(self, hall: Hall, seat: int) -> None:
        if seat in hall.claims:
            raise Law.CLAIMS.broken(f"{who(seat)} has already claimed")
        if not self.completing(hall, [card for card in hall.cards if card.player == seat]):
            raise Law.CLAIMS.broken(f"no card of {who(seat)} shows the pattern")

    def claimed(self, hall: Hall) -> None:
        """A claim has stopped the calling."""
        if not hall.claims:
            raise Law.CLAIMS.broken("nobody has claimed")

    @event(when=claimed)
    def close_claims(self, hall: Hall) -> None:
        """Give the prize to those who have claimed."""
        hall.prizes.append(Prize(len(hall.called), sorted(hall.claims)))
        hall.claims = []

    # Results

    def is_over(self, hall: Hall) -> bool:
        return len(hall.prizes) >= len(self.patterns)

    def result(self, hall: Hall) -> Result | None:
        if hall.claims and not self.to_act(hall):
            return awaiting(Law.CLAIMS, "the caller's closing of the claims")
        if not self.is_over(hall):
            return None
        winners = hall.prizes[-1].players
        placings = [Placing(seat, 1) for seat in winners]
        placings += [Placing(seat, len(winners) + 1) for seat in self.seats if seat not in winners]
        return win(winners, Law.NINETY_BALL if self.options.balls == 90 else Law.PATTERN, placings=placings)

    def winning_cards(self, hall: Hall, prize: Prize, pattern: Pattern) -> list[Json]:
        called = set(hall.called[: prize.calls])
        return [
            {"player": card.player, "card": index, "lines": lines}
            for index, card in enumerate(hall.cards)
            if card.player in prize.players
            and (lines := bingo_cards.winning_lines(card.numbers, called, pattern))
        ]

    def summary(self, hall: Hall) -> Json:
        prizes = [
            {
                "pattern": pattern,
                "calls": prize.calls,
                "players": prize.players,
                "cards": self.winning_cards(hall, prize, pattern),
            }
            for prize, pattern in zip(hall.prizes, self.patterns, strict=False)
        ]
        return {
            "calls": len(hall.called),
            "called": hall.called,
            "playing_for": next(iter(self.patterns[len(hall.prizes) :]), None),
            "claims": hall.claims,
            "prizes": prizes,
        }

    def verify(self, hall: Hall) -> None:
        for card in hall.cards:
            if bingo_cards.checked(card.numbers, self.options.balls) != card.numbers:
                raise Impossible("a card is not written in full", "/cards")
        if hall.requests and hall.called:
            raise Impossible("a card is owed though the calling has begun", "/requests")
        held = Counter([card.player for card in hall.cards] + hall.requests)
        if max(held.values(), default=0) > self.options.cards or (hall.called and len(held) < self.players):
            raise Impossible("a player has too many cards, or none", "/cards")
        if len(set(hall.called)) != len(hall.called) or max(hall.called, default=0) > self.options.balls:
            raise Impossible("the calls are not different balls", "/called")
        self.verify_prizes(hall)

    def verify_prizes(self, hall: Hall) -> None:
        open_prizes = len(self.patterns) - len(hall.prizes)
        if open_prizes < bool(hall.claims):
            raise Impossible("play goes on after the last prize", "/prizes")
        claimed = [Prize(len(hall.called), sorted(hall.claims))] if hall.claims else []
        for prize, pattern in zip(hall.prizes + claimed, self.patterns, strict=False):
            entitled = sorted({card["player"] for card in self.winning_cards(hall, prize, pattern)})
            if entitled != prize.players or prize.calls > len(hall.called):
                raise Impossible("a winner's cards do not show the pattern", "/prizes")
        if open_prizes and self.options.claims == "automatic" and self.completing(hall, hall.cards):
            raise Impossible("a completed pattern has not won", "/prizes")
