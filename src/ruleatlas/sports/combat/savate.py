"""Savate assaut."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Result,
    Seat,
    Variant,
    awaiting,
    between,
    event,
    note,
    win,
)
from ruleatlas.sports.combat.bout import CORNERS, BoutLaw, Stop, dashed, disqualified
from ruleatlas.sports.combat.cards import CardedBout, CardedSport, CardLaw, MarkedRound, Marks, penalties
from ruleatlas.sports.combat.rounds import RoundLaw, RoundNumber, Ruling

PAIRS = ([2, 2], [3, 2], [2, 3], [3, 1], [1, 3])


class Law(Laws):
    SCORECARD = (
        "For each of the {options.rounds} rounds a judge gives a pair of marks for technique and another for touches:"
        " 2-2, 3-2 or 3-1, either way round. A round marked no decision adds nothing. Under `single` marking there is"
        " one pair, and a judge may add a bonus point with the last round."
    )
    PENALTY = (
        "A warning or a disqualification that the referee proposes stands only with a majority of the judges. A warning"
        " takes {rules.warning_points} from the offender on every card, and the third disqualifies."
    )
    TIE_BREAK = "If neither has a majority of the judges, the official delegate names the winner, unless `draws` stand."
    STOPPAGE = (
        "There are no counts or knockouts. A bout that is stopped has a named winner, no decision, or goes to the cards"
        " with the partial round marked."
    )


class Options(Variant):
    rounds: Annotated[Literal[2, 3, 4, 5], note("The scheduled rounds.")] = 3
    round_s: Annotated[Literal[60, 90, 120], note("The length of a round.")] = 120
    judges: Annotated[Literal[3, 5], note("The size of the panel.")] = 3
    marking: Annotated[
        Literal["double", "single"],
        note("Technique and touches are marked apart, or one pair of marks is given."),
    ] = "double"
    draws: Annotated[bool, note("A bout without a majority is drawn.")] = False


class Savate(Ruling[CardedBout], CardedSport[CardedBout]):
    about = About(
        scope="An assaut, with two-category cards, warnings put to the judges and the delegate's ruling.",
        basis="Fédération Internationale de Savate refereeing rules, with the two-category score sheet",
        limitations=("The later single marking is unconfirmed.", "Combat, with its counts, is not covered."),
    )
    laws = (Law, CardLaw.DECISION, RoundLaw.CLOCK, BoutLaw)
    stoppages = ("stoppage",)
    to_the_cards = ("technical_decision",)
    void_stoppages = ("no_decision",)
    rest_s = 60
    options: Options

    @property
    def double(self) -> bool:
        return self.options.marking == "double"

    @property
    def rounds(self) -> int:
        return self.options.rounds

    @property
    def judges(self) -> int:
        return self.options.judges

    @property
    def marks(self) -> range:
        return range(7 if self.double else 4)

    @property
    def bonus(self) -> int:
        return 0 if self.double else 1

    @property
    def warning_points(self) -> int:
        return 2 if self.double else 1

    def initial(self) -> CardedBout:
        return CardedBout()

    def round_s(self, bout: CardedBout) -> int:
        return self.options.round_s

    def scorecard(
        self,
        bout: CardedBout,
        judge: Label,
        scores: Marks | None = None,
        round: RoundNumber | None = None,
        touches: Marks | None = None,
        no_decision: bool = False,
        bonus: Seat | None = None,
    ) -> None:
        """Record a judge's `scores` for technique and `touches` in a `round`; or with no round the announced totals."""
        card = self.card_of(bout, judge)
        if round is None and (scores is None or touches or no_decision or bonus is not None):
            raise Law.SCORECARD.needs("say which `round` is marked")
        if round is None:
            self.enter_total(bout, card, scores or [])
            return

        pairs = [pair for pair in (scores, touches) if pair is not None]
        if len(pairs) != (0 if no_decision else 1 + self.double):
            raise Law.SCORECARD.broken(
                f"a round has {1 + self.double} pairs of marks, or is no decision and has none"
            )
        for pair in pairs:
            self.check_marks(bout, round, pair)
        self.enter_round(bout, card, round, [sum(pair[seat] for pair in pairs) for seat in CORNERS])

        if bonus is not None and round != (bout.round if bout.stop else self.rounds):
            raise Law.SCORECARD.broken("the bonus comes with the last round")
        card.preferred = card.preferred if bonus is None else bonus

    def scorecard_values(self) -> Limits:
        return {"bonus": ()} if self.double else {"touches": ()}

    def marks_sample(self, rng: Random) -> Json:
        return {"scores": rng.choice(PAIRS), "touches": rng.choice(PAIRS) if self.double else None}

    def check_marks(self, bout: CardedBout, number: int, scores: Sequence[int]) -> None:
        if scores not in PAIRS:
            raise Law.SCORECARD.broken(f"a pair of marks is 2-2, 3-2 or 3-1, not {dashed(scores)}")

    def verify_marks(self, bout: CardedBout, entry: MarkedRound) -> None:
        touches = PAIRS if self.double else ([0, 0],)
        possible = ([first[0] + second[0], first[1] + second[1]] for first in PAIRS for second in touches)
        if any(entry.scores) and entry.scores not in possible:
            raise Impossible(f"no round adds up to {dashed(entry.scores)}", "/scorecards")

    @event(law=Law.PENALTY)
    def penalty(
        self,
        bout: CardedBout,
        player: Seat,
        kind: Literal["warning", "disqualification"] = "warning",
        approvals: Annotated[int, between(0, 5)] | None = None,
    ) -> None:
        """Record what the referee proposed. It stands unless too few judges gave their `approvals`."""
        if approvals is not None and 2 * approvals <= self.judges:
            self.deduct(bout, player, "rejected", 0)
        elif kind == "warning":
            self.deduct(bout, player, kind, self.warning_points)
        else:
            bout.stop = Stop(kind, 1 - player)

    def penalty_values(self) -> Limits:
        return {"approvals": range(self.judges + 1)}

    def penalty_sample(self, bout: CardedBout, rng: Random) -> Json:
        return {"player": rng.choice(CORNERS)}

    def on_the_cards(self, bout: CardedBout) -> Result:
        verdict = super().on_the_cards(bout)
        if verdict.kind != "draw" or self.options.draws:
            return verdict
        if bout.ruling is None:
            return awaiting(Law.TIE_BREAK, "the official delegate's decision")
        return win(bout.ruling, Law.TIE_BREAK, "delegate_decision")

    def decision(self, bout: CardedBout) -> Result | None:
        if losers := [seat for seat in CORNERS if penalties(bout, "warning")[seat] >= 3]:
            return disqualified(losers, Law.PENALTY, "disqualification")
        return super().decision(bout)

    def summary(self, bout: CardedBout) -> Json:
        return super().summary(bout) | {"warnings": penalties(bout, "warning")}
