"""Boxing, professional and amateur."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Label,
    Laws,
    Limits,
    Result,
    Seat,
    Variant,
    awaiting,
    note,
    quoted,
)
from ruleatlas.sports.combat.bout import CORNERS, BoutLaw, Stop, ahead, disqualified
from ruleatlas.sports.combat.cards import CardLaw, Marks, penalties
from ruleatlas.sports.combat.prizefight import MUST, CountKind, FightLaw, RingBout, RingSport, UnifiedRules
from ruleatlas.sports.combat.rounds import RoundLaw, RoundNumber


class Law(Laws):
    SCORECARD = (
        "Each of the {rules.judges} judges marks each of the {rules.rounds} rounds before deductions: 10 to one boxer"
        " and at most 10 to the other, whatever the knockdowns. Amateur rounds are 10-9, 10-8 or 10-7, and an amateur"
        " judge whose totals are level names a winner."
    )
    PENALTY = (
        "The referee deducts 1 or 2 points for a foul, from every card. An amateur's warning costs 1, and the third"
        " disqualifies."
    )
    COUNT = (
        "A knockdown brings a count of at least eight, which the bell does not end. Ten is a knockout, or twenty out of"
        " the ring. Only amateurs have standing counts. Three counts in a round stop an amateur bout or one with"
        " `three_knockdowns`, and four in all an amateur one."
    )
    STOPPAGE = (
        "A knockout or technical knockout wins whatever the cards say, and retiring is a technical knockout. An"
        " accidental foul that ends the bout before {rules.rounds_for_cards} rounds are complete makes it no decision;"
        " later the cards decide, with the partial round marked."
    )
    RECOVERY = (
        "A boxer who cannot go on five minutes after an accidental low blow loses by technical knockout."
    )


class Options(Variant):
    ruleset: Annotated[
        Literal["professional", "amateur"], note("An amateur bout always has three rounds and five judges.")
    ] = "professional"
    rounds: Annotated[Literal[3, 4, 5, 6, 7, 8, 9, 10, 12], note("The rounds of a professional bout.")] = 12
    round_s: Annotated[Literal[120, 180], note("The length of a round.")] = 180
    judges: Annotated[
        Literal[1, 3, 5], note("The judges of a professional bout; with 1 the referee scores.")
    ] = 3
    three_knockdowns: Annotated[bool, note("A third knockdown in one round ends the bout.")] = False

    def __post_init__(self) -> None:
        if self.ruleset == "amateur" and (self.rounds not in (3, 12) or self.judges == 1):
            raise ValueError("an amateur bout has three rounds and five judges")


class Boxing(UnifiedRules[RingBout], RingSport):
    about = About(
        scope="A bout, with judges' cards, deductions, counts, stoppages and technical decisions.",
        basis="Association of Boxing Commissions, Unified Rules of Boxing",
        limitations=(
            "The amateur rules are unconfirmed, and their technical decisions follow the professional ones.",
            "Whether a foul was accidental is for the referee. Commissions differ on when the cards apply.",
        ),
    )
    laws = (Law, CardLaw.DECISION, FightLaw.FOUL_INJURY, RoundLaw.CLOCK, BoutLaw)
    stoppages = ("ko", "tko")
    void_method = "no_decision"
    rest_s = 60
    options: Options

    @property
    def amateur(self) -> bool:
        return self.options.ruleset == "amateur"

    @property
    def rounds(self) -> int:
        return 3 if self.amateur else self.options.rounds

    @property
    def judges(self) -> int:
        return 5 if self.amateur else self.options.judges

    @property
    def marks(self) -> range:
        return range(7 if self.amateur else 1, MUST + 1)

    @cached_property
    def count_kinds(self) -> Sequence[CountKind]:  # type: ignore[override]
        return self.knockdown_kinds if self.amateur else ("knockdown", "ring_out")

    @property
    def most_counts(self) -> tuple[int | None, int | None]:
        return (3, 4) if self.amateur else (3 if self.options.three_knockdowns else None, None)

    @property
    def rounds_for_cards(self) -> int:
        return min(4, self.rounds - 1)

    def round_s(self, bout: RingBout) -> int:
        return self.options.round_s

    def cards_apply(self, bout: RingBout) -> bool:
        return bout.round - 1 + bout.bell >= self.rounds_for_cards

    def fail_to_recover(self, bout: RingBout, player: int) -> None:
        bout.stop = Stop("tko", 1 - player)

    def penalty_values(self) -> Limits:
        return (
            {"kind": ["warning"], "points": [1]}
            if self.amateur
            else {**super().penalty_values(), "points": [1, 2]}
        )

    def check_marks(self, bout: RingBout, number: int, scores: Sequence[int]) -> None:
        super().check_marks(bout, number, scores)
        if self.amateur and ahead(scores) is None:
            raise Law.SCORECARD.broken("an amateur round has a winner")

    def scorecard(
        self,
        bout: RingBout,
        judge: Label,
        scores: Marks | None = None,
        round: RoundNumber | None = None,
        winner: Seat | None = None,
    ) -> None:
        """Record a judge's marks for a `round`, or the announced totals, or the `winner` of a level amateur card."""
        if scores is not None:
            super().scorecard(bout, judge, scores, round)
        elif winner is None:
            raise Law.SCORECARD.needs("give the judge's `scores`")
        if winner is None:
            return
        if judge not in self.undecided_judges(bout):
            raise Law.SCORECARD.broken(f"{quoted(judge)} has no level card to decide")
        bout.scorecards[judge].preferred = winner

    def scorecard_values(self) -> Limits:
        return {} if self.amateur else {"winner": ()}

    def scorecard_sample(self, bout: RingBout, rng: Random) -> Json:
        if undecided := self.undecided_judges(bout):
            return {"judge": undecided[0], "winner": rng.choice(CORNERS)}
        return super().scorecard_sample(bout, rng)

    def undecided_judges(self, bout: RingBout) -> list[str]:
        if not (self.amateur and (bout.stop or self.went_the_distance(bout))):
            return []
        span = self.judged_rounds(bout)
        totals = {
            judge: self.total(bout, card, span)
            for judge, card in bout.scorecards.items()
            if card.preferred is None
        }
        return [judge for judge, total in totals.items() if total and ahead(total) is None]

    def on_the_cards(self, bout: RingBout) -> Result:
        if undecided := self.undecided_judges(bout):
            return awaiting(Law.SCORECARD, *(f"the winner on {judge}'s level card" for judge in undecided))
        return super().on_the_cards(bout)

    def decision(self, bout: RingBout) -> Result | None:
        warnings = penalties(bout, "warning", "foul")
        if self.amateur and (losers := [seat for seat in CORNERS if warnings[seat] >= 3]):
            return disqualified(losers, Law.PENALTY, "disqualification")
        return super().decision(bout)
