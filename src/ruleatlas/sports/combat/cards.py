"""Bouts that judges mark round by round: their scorecards, the referee's deductions and the panel's verdict."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Millis,
    Pair,
    Result,
    Seat,
    awaiting,
    between,
    draw,
    event,
    no_winner,
    quoted,
    win,
)
from ruleatlas.sports.combat.bout import CORNERS, Absence, BoutLaw, Stop, ahead, dashed, is_final, tally
from ruleatlas.sports.combat.rounds import RoundLaw, RoundNumber, Timed, TimedBout

Marks = Pair[Annotated[int, between(0, 150)]]


class CardLaw(Laws):
    SCORECARD = "Each judge marks each round once, before any deduction."
    PENALTY = "The referee's deductions come off every card."
    DECISION = (
        "A judge's total over the bout is one verdict, and totals are never added across judges. Winning takes a"
        " majority of the whole panel: it is unanimous, a majority decision if the others are level, and else split."
        " The score counts the judges for each fighter."
    )


class MarkedRound(Data):
    round: RoundNumber
    scores: Marks


class Scorecard(Data, omit_defaults=True):
    rounds: list[MarkedRound] = []
    total: Marks | None = None
    """As announced, with deductions made, where the rounds are not known."""
    preferred: Seat | None = None
    """Whom the judge names, or gives a bonus, at the end."""


class Deduction(Data):
    player: Seat
    kind: Label
    points: Annotated[int, between(0, 5)]
    round: RoundNumber


class CardedBout(TimedBout, kw_only=True):
    scorecards: dict[Label, Scorecard] = {}
    deductions: list[Deduction] = []


B = TypeVar("B", bound=CardedBout)


class CardedSport(Timed[B]):
    to_the_cards: ClassVar[Sequence[str]] = ()
    """The methods of stoppage after which the judges decide, the partial round included."""
    drawn_stoppages: ClassVar[Sequence[str]] = ()
    void_stoppages: ClassVar[Sequence[str]] = ()

    @property
    def judges(self) -> int:
        return 3

    @property
    def marks(self) -> range:
        """What a fighter can be given for one round."""
        raise NotImplementedError

    def check_marks(self, bout: B, number: int, scores: Sequence[int]) -> None:
        """Refuse a judge's marks for a round, before deductions."""
        raise NotImplementedError

    def judged_rounds(self, bout: B) -> range:
        """The rounds that count on the cards now."""
        return range(1, bout.round + 1)

    # Scorecards

    @event(bare=True, law=CardLaw.SCORECARD, weight=30)
    def scorecard(self, bout: B, judge: Label, scores: Marks, round: RoundNumber | None = None) -> None:
        """Record a judge's marks for a `round`, which is then over; or with no round the announced totals."""
        card = self.card_of(bout, judge)
        if round is None:
            self.enter_total(bout, card, scores)
        else:
            self.check_marks(bout, round, scores)
            self.enter_round(bout, card, round, scores)

    def scorecard_sample(self, bout: B, rng: Random) -> Json:
        names = [
            *bout.scorecards,
            *(f"judge {number + 1}" for number in range(len(bout.scorecards), self.judges)),
        ]
        unmarked = (
            (number, judge)
            for number in range(1, bout.round + 2)
            for judge in names
            if judge not in bout.scorecards or number not in marked(bout.scorecards[judge])
        )
        number, judge = next(unmarked, (bout.round, names[0]))
        return {"judge": judge, "round": number} | self.marks_sample(rng)

    def marks_sample(self, rng: Random) -> Json:
        return {"scores": rng.sample([10, rng.choice([9, 9, 9, 8, 7])], 2)}

    def card_of(self, bout: B, judge: str) -> Scorecard:
        if judge not in bout.scorecards and len(bout.scorecards) >= self.judges:
            panel = ", ".join(map(quoted, bout.scorecards))
            raise CardLaw.SCORECARD.broken(f"{quoted(judge)} is not on the panel, which is {panel}")
        return bout.scorecards.setdefault(judge, Scorecard())

    def finish_round(self, bout: B, number: int) -> None:
        if number > bout.round:
            self.go_to(bout, number)
        if number == bout.round and not bout.bell and bout.stop is None:
            self.expire(bout)

    def enter_round(self, bout: B, card: Scorecard, number: int, scores: list[int]) -> None:
        self.finish_round(bout, number)
        if number in marked(card) or (card.total and number <= self.rounds):
            raise CardLaw.SCORECARD.broken(f"this judge has already marked round {number}")
        card.rounds.append(MarkedRound(number, scores))

    def enter_total(self, bout: B, card: Scorecard, scores: list[int]) -> None:
        if bout.stop is None:
            self.finish_round(bout, self.rounds)
        span = self.judged_rounds(bout)
        if card.total or span.start > 1 or self.total(bout, card, span):
            raise CardLaw.SCORECARD.broken("this judge's totals are already known")

        so_far, unmarked = self.running_total(bout, card, span), len(span) - len(card.rounds)
        for seat in CORNERS:
            lowest, highest = (so_far[seat] + mark * unmarked for mark in (self.marks[0], self.marks[-1]))
            if not lowest <= scores[seat] <= highest + self.bonus:
                raise CardLaw.SCORECARD.broken(f"no card of this bout can total {dashed(scores)}")
        card.total = scores

    @property
    def bonus(self) -> int:
        """What a judge may add at the end."""
        return 0

    def deduct(self, bout: B, player: int, kind: str, points: int) -> None:
        bout.begun = True
        bout.deductions.append(Deduction(player, kind, points, bout.round))
        if bout.stop is not None and is_final(self.decision(bout)):
            # A last warning disqualifies, though the bout had been sent to the cards.
            bout.stop = None

    def running_total(self, bout: B, card: Scorecard, span: range) -> list[int]:
        totals = [sum(each.scores[seat] for each in card.rounds if each.round in span) for seat in CORNERS]
        for deduction in bout.deductions:
            if deduction.round in span:
                totals[deduction.player] -= deduction.points
        if card.preferred is not None:
            totals[card.preferred] += self.bonus
        return totals

    def total(self, bout: B, card: Scorecard, span: range) -> list[int] | None:
        """A judge's totals, once every one of these rounds is marked."""
        if card.total and span.start == 1:
            return card.total
        return self.running_total(bout, card, span) if marked(card).issuperset(span) else None

    # The panel

    def opinions(self, bout: B, span: range) -> list[int | None]:
        """For whom each judge with a complete card has the bout; None for a level card."""
        totals = [(self.total(bout, card, span), card) for card in bout.scorecards.values()]
        return [
            card.preferred if ahead(total) is None and not self.bonus else ahead(total)
            for total, card in totals
            if total
        ]

    def panel(self, bout: B, span: range) -> Result:
        opinions = self.opinions(bout, span)
        if len(opinions) < self.judges:
            missing = f"the complete cards of {self.judges - len(opinions)} of the {self.judges} judges"
            return awaiting(CardLaw.DECISION, missing, reason="scorecards")

        votes, level = tally(opinions), opinions.count(None)
        if 2 * max(votes) > self.judges:
            manner = "unanimous" if max(votes) == self.judges else "split" if min(votes) else "majority"
            return win(votes.index(max(votes)), CardLaw.DECISION, f"{manner}_decision")
        manner = "unanimous" if level == self.judges else "majority" if 2 * level > self.judges else "split"
        return draw(CardLaw.DECISION, f"{manner}_draw")

    def on_the_cards(self, bout: B) -> Result:
        return self.panel(bout, self.judged_rounds(bout))

    def decision(self, bout: B) -> Result | None:
        return self.on_the_cards(bout) if self.went_the_distance(bout) else None

    def standing(self, bout: B) -> list[int]:
        judged = bout.stop.method in self.to_the_cards if bout.stop else self.went_the_distance(bout)
        return tally(self.opinions(bout, self.judged_rounds(bout))) if judged else [0, 0]

    # Stoppages

    def stop(
        self, bout: B, method: Label, winner: Seat | None = None, technique: Label | None = None
    ) -> None:
        """Record that the bout ends early. Between rounds, name the `round` just ended."""
        if method in self.stoppages and winner is None:
            raise RoundLaw.STOPPAGE.needs(f"name the `winner` by {method}")
        if method not in self.stoppages and winner is not None:
            raise RoundLaw.STOPPAGE.broken(f"the referee names no winner after {method}")
        bout.stop = Stop(method, winner, technique)

    def stop_values(self) -> Limits:
        return {"method": [*self.stoppages, *self.to_the_cards, *self.drawn_stoppages, *self.void_stoppages]}

    @event(rare=True, bare=True, law=BoutLaw.FORFEIT)
    def forfeit(
        self,
        bout: B,
        player: Seat,
        reason: Absence | None = None,
        round: RoundNumber | None = None,
        clock_ms: Millis | None = None,
    ) -> None:
        """Record that a fighter does not appear or retires: after a bell and with no time, in the corner."""
        if not bout.bell or round is not None or clock_ms is not None:
            self.before_event(bout, round, clock_ms)
        super().forfeit(bout, player, reason)

    def stopped(self, bout: B, stop: Stop) -> Result:
        if stop.method in self.to_the_cards:
            return self.technical_decision(bout, stop)
        if stop.method in self.drawn_stoppages:
            return draw(RoundLaw.STOPPAGE, stop.method)
        if stop.method in self.void_stoppages:
            return no_winner("no_contest", RoundLaw.STOPPAGE, stop.method)
        return super().stopped(bout, stop)

    def technical_decision(self, bout: B, stop: Stop) -> Result:
        verdict = self.on_the_cards(bout)
        if verdict.winners:
            return win(verdict.winners, RoundLaw.STOPPAGE, "technical_decision", kind="technical")
        return draw(RoundLaw.STOPPAGE, "technical_draw") if verdict.kind == "draw" else verdict

    def is_possible(self, stop: Stop) -> bool:
        return (stop.method not in self.stoppages and stop.method in self.stop_values()["method"]) or (
            super().is_possible(stop)
        )

    def summary(self, bout: B) -> Json:
        span = self.judged_rounds(bout)
        cards: list[Json] = [
            {
                "judge": judge,
                "rounds": by_round(card),
                "total": self.total(bout, card, span) or self.running_total(bout, card, span),
            }
            for judge, card in bout.scorecards.items()
        ]
        deducted = [sum(each.points for each in bout.deductions if each.player == seat) for seat in CORNERS]
        scoreline = ", ".join(dashed(card["total"]) for card in cards)
        return super().summary(bout) | {"scoreline": scoreline, "scorecards": cards, "deductions": deducted}

    def verify(self, bout: B) -> None:
        super().verify(bout)
        if len(bout.scorecards) > self.judges:
            raise Impossible(f"the panel has {self.judges} judges", "/scorecards")
        for card in bout.scorecards.values():
            if len(marked(card)) < len(card.rounds) or max(marked(card), default=0) > bout.round:
                raise Impossible("a round is marked twice, or before it is fought", "/scorecards")
            for each in card.rounds:
                self.verify_marks(bout, each)
        if any(each.round > bout.round for each in bout.deductions):
            raise Impossible("a deduction lies in the future", "/deductions")

    def earlier_moments(self, bout: B) -> Iterator[B]:
        yield from super().earlier_moments(bout)
        yield self.before_last_call(bout)

    def before_last_call(self, bout: B) -> B:
        """Without the last of each kind of the referee's calls, since their order is not kept."""
        return replace(self.rewound(bout, bout.round, bell=False), deductions=bout.deductions[:-1])

    def rewound(self, bout: B, number: int, *, bell: bool) -> B:
        deductions = [each for each in bout.deductions if each.round <= number]
        return replace(super().rewound(bout, number, bell=bell), deductions=deductions)

    def verify_marks(self, bout: B, entry: MarkedRound) -> None:
        self.check_marks(bout, entry.round, entry.scores)


def marked(card: Scorecard) -> set[int]:
    return {each.round for each in card.rounds}


def by_round(card: Scorecard) -> list[list[int] | None]:
    """A judge's marks up to the last round marked, with None for any that is missing."""
    scores = {each.round: each.scores for each in card.rounds}
    return [scores.get(number + 1) for number in range(max(scores, default=0))]


def penalties(bout: CardedBout, *kinds: str) -> list[int]:
    """How many of these kinds each fighter has had."""
    return tally(each.player for each in bout.deductions if each.kind in kinds)
