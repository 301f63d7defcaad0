"""Mixed martial arts."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Result, Variant, note
from ruleatlas.sports.combat.bout import BoutLaw, ahead
from ruleatlas.sports.combat.cards import CardedBout, CardLaw
from ruleatlas.sports.combat.prizefight import FightLaw, UnifiedRules
from ruleatlas.sports.combat.rounds import RoundLaw


class Law(Laws):
    SCORECARD = (
        "Three judges mark each of the {options.rounds} rounds 10-10, 10-9, 10-8 or 10-7, before deductions."
    )
    PENALTY = "Only the referee deducts points, and they come off every card."
    STOPPAGE = (
        "A knockout, a technical knockout, a submission or a technical submission wins whatever the cards say, and"
        " retiring is a technical knockout. An accidental foul that ends the fight is no contest until more than half"
        " the rounds are complete, or under `half_time` more than half the time; then the cards decide, with the"
        " partial round marked."
    )
    EXTRA_ROUND = (
        "With `extra_round`, a draw is followed by one round that alone decides, and is not marked level."
    )


class Options(Variant):
    rounds: Annotated[Literal[2, 3, 5], note("The scheduled rounds.")] = 3
    round_s: Annotated[Literal[180, 300], note("The length of a round; 180 for amateurs.")] = 300
    technical_after: Annotated[
        Literal["rounds", "half_time"],
        note(
            "After an accidental foul the cards apply once most of the rounds, or most of the time, are over."
        ),
    ] = "rounds"
    extra_round: Annotated[bool, note("One more round decides a draw.")] = False


class MixedMartialArts(UnifiedRules[CardedBout]):
    about = About(
        scope="A fight, with judges' cards, deductions, finishes, fouls and technical decisions.",
        basis="Association of Boxing Commissions, Unified Rules of MMA",
        limitations=(
            "The threshold `half_time`, which some commissions use, is unconfirmed.",
            "Whether a foul was accidental is for the referee. To overturn a result, amend the record.",
        ),
        records=("851 three-round UFC decisions: 451 by the judges' totals and 400 round by round",),
    )
    laws = (Law, CardLaw.DECISION, FightLaw.RECOVERY, FightLaw.FOUL_INJURY, RoundLaw.CLOCK, BoutLaw)
    stoppages = ("ko", "tko", "submission", "technical_submission")
    void_method = "no_contest"
    rest_s = 60
    options: Options

    @property
    def rounds(self) -> int:
        return self.options.rounds

    @property
    def most_rounds(self) -> int:
        return self.rounds + self.options.extra_round

    def initial(self) -> CardedBout:
        return CardedBout()

    def round_s(self, bout: CardedBout) -> int:
        return self.options.round_s

    def cards_apply(self, bout: CardedBout) -> bool:
        complete = bout.round - 1 + bout.bell
        if 2 * complete > self.rounds or self.options.technical_after == "rounds":
            return 2 * complete > self.rounds
        if bout.bell or 2 * bout.round <= self.rounds:
            return False
        if 2 * complete == self.rounds:
            return True
        if bout.clock_ms is None:
            raise Law.STOPPAGE.needs("half time falls in this round: give `clock_ms`")
        return 2 * bout.clock_ms > self.options.round_s * 1000

    def judged_rounds(self, bout: CardedBout) -> range:
        return range(bout.round if bout.round > self.rounds else 1, bout.round + 1)

    def check_marks(self, bout: CardedBout, number: int, scores: Sequence[int]) -> None:
        super().check_marks(bout, number, scores)
        if self.rounds < number <= self.most_rounds and ahead(scores) is None:
            raise Law.EXTRA_ROUND.broken("the extra round cannot be marked level")

    def decision(self, bout: CardedBout) -> Result | None:
        verdict = super().decision(bout)
        return None if verdict and verdict.kind == "draw" and bout.round < self.most_rounds else verdict
