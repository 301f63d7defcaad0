"""Brazilian jiu-jitsu."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Result, Variant, note, win
from ruleatlas.sports.combat.bout import BoutLaw, Criterion, disqualified, fewer, first_ahead
from ruleatlas.sports.combat.points import (
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    counted,
    of_technique,
    penalised_out,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Voting

ADVANTAGE, TWO_POINTS, OUT = Step("advantage"), Step("two_points", 2), Step("disqualification", loses=True)
LADDERS = {
    "adult": (Step("marked"), ADVANTAGE, TWO_POINTS, OUT),
    "youth": (Step("marked"), ADVANTAGE, TWO_POINTS, TWO_POINTS, TWO_POINTS, OUT),
}


class Law(Laws):
    SCORE = (
        "A takedown, a sweep and knee on belly score 2, a guard pass 3, and mount, back mount and back control 4. One"
        " sequence may score several. Advantages are counted apart, and no number of them equals a point."
    )
    PENALTY = (
        "Serious fouls and stalling share one scale: a mark, an advantage to the opponent, 2 points to the opponent,"
        " and disqualification. Youths concede 2 points three times before that. A severe foul disqualifies at once."
    )
    TIME = "After {options.duration_s} seconds more points win, then more advantages, then fewer penalties."
    VOTE = "The referee, or the majority of three, decides a match that is level in all of those."
    STOPPAGE = "A submission, a loss of consciousness or a stoppage ends the match, whatever the score."


class Options(Variant):
    duration_s: Annotated[
        Literal[120, 180, 240, 300, 360, 420, 480, 600], note("The length of the match, by belt and age.")
    ] = 600
    referees: Annotated[Literal[1, 3], note("How many decide a level match.")] = 1
    ladder: Annotated[
        Literal["adult", "youth"], note("The fourth penalty disqualifies, or up to the age of 15 the sixth.")
    ] = "adult"


class BrazilianJiuJitsu(Voting[PointsBout], PointsSport[PointsBout]):
    about = About(
        scope="A match, with points, advantages, penalties and the referees' decision.",
        basis="International Brazilian Jiu-Jitsu Federation rule book, version 6",
        limitations=(
            "The three seconds of control, and which holds a belt may use, are for the referee.",
            "An award for action before the bell is entered before `end_round`, at full time if need be.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    techniques = {
        "takedown": 2,
        "sweep": 2,
        "knee_on_belly": 2,
        "guard_pass": 3,
        "mount": 4,
        "back_mount": 4,
        "back_control": 4,
        "advantage": 0,
    }
    penalty_kinds = ("serious", "stalling", "severe")
    stoppages = ("submission", "stoppage", "unconscious")
    options: Options

    @property
    def voters(self) -> Sequence[int]:
        return (self.options.referees,)

    def initial(self) -> PointsBout:
        return PointsBout()

    def round_s(self, bout: PointsBout) -> int:
        return self.options.duration_s

    def penalise(self, bout: PointsBout, call: Call) -> None:
        step = (
            OUT
            if call.kind == "severe"
            else self.next_step(call, LADDERS[self.options.ladder], bout.sanctions)
        )
        self.sanction(bout, call, step)
        if step == ADVANTAGE:
            self.concede(bout, call.player, 0, "advantage")

    def tie_criteria(self, bout: PointsBout) -> Iterator[Criterion]:
        yield "advantages", of_technique(bout.awards, "advantage")
        yield "penalties", fewer(counted(bout.sanctions))

    def decision(self, bout: PointsBout) -> Result | None:
        if losers := penalised_out(bout):
            return disqualified(losers, Law.PENALTY, "disqualification")
        if not bout.bell:
            return None
        if separated := first_ahead([("points", self.standing(bout)), *self.tie_criteria(bout)]):
            return win(separated[0], Law.TIME, separated[1])
        return self.by_vote(bout, "referee_decision")

    def summary(self, bout: PointsBout) -> Json:
        return super().summary(bout) | {"advantages": of_technique(bout.awards, "advantage")}
