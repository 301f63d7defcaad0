"""Karate kumite."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Result, Seat, Variant, draw, event, note, win
from ruleatlas.sports.combat.bout import BoutLaw, Criterion, ahead, disqualified, first_ahead, winner_of
from ruleatlas.sports.combat.points import (
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    counted,
    lead,
    of_technique,
    of_this_exchange,
    penalised_out,
    total,
)
from ruleatlas.sports.combat.rounds import RoundLaw, Voting

GAP = 8
CLOSING_MS = 15_000
LAST_STEPS = (Step("hansoku_chui"), Step("hansoku", loses=True))
LADDERS = {
    "classic": (Step("chukoku"), Step("keikoku"), *LAST_STEPS),
    "unified": (*[Step("chui")] * 3, *LAST_STEPS),
}


class Law(Laws):
    SCORE = "Yuko scores 1, waza-ari 2 and ippon 3. Both fighters may score in one exchange."
    GAP = "A lead of eight points wins at once. Eight points alone are no target."
    TIME = (
        "After {options.duration_s} seconds the leader wins. A level bout goes to senshu where that is in use and,"
        " under the unified rules, then to more ippon and more waza-ari. Penalties break no tie."
    )
    SENSHU = (
        "Senshu goes to the first fighter to score alone in an exchange. A holder who is penalised for avoiding combat"
        " in the last 15 seconds loses it, and then nobody can have it."
    )
    VOTE = "Four judges and the referee decide a bout that is still level, none abstaining, unless `draws` are allowed."
    PENALTY = (
        "Category 1 and category 2, which includes avoiding combat, each run chukoku, keikoku, hansoku-chui, hansoku."
        " The unified rules have one scale: three chui, hansoku-chui, hansoku. A step may be skipped but not repeated."
        " None gives points, and hansoku loses. With `draws`, a win by hansoku, shikkaku or kiken is recorded 8-0."
    )
    STOPPAGE = "A fighter who is not back on their feet within ten seconds loses."


class Options(Variant):
    ruleset: Annotated[
        Literal["classic", "unified"], note("Two categories of penalty, or the one scale and senshu of 2023.")
    ] = "classic"
    senshu: Annotated[bool, note("The first unopposed score wins a level bout; always so if unified.")] = (
        False
    )
    duration_s: Annotated[Literal[90, 120, 180], note("The fighting time.")] = 180
    draws: Annotated[bool, note("A level bout is drawn, as in team matches and round robins.")] = False


class Bout(PointsBout, kw_only=True):
    senshu: Seat | None = None
    senshu_lost: bool = False


class Karate(Voting[Bout], PointsSport[Bout]):
    about = About(
        scope="A kumite bout, with exchanges, both scales of penalties, senshu and hantei.",
        basis="World Karate Federation kumite rules, 2015",
        limitations=(
            "The tie-breaks of the unified rules are unconfirmed.",
            "Without a reading of the clock in the last 15 seconds, senshu is lost only by `remove_senshu`.",
            "Team matches and video reviews are not covered.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    techniques = {"yuko": 1, "waza_ari": 2, "ippon": 3}
    penalty_kinds = ("category_1", "category_2", "avoiding_combat")
    stoppages = ("ten_second_rule",)
    method_names = {"walkover": "kiken", "retirement": "kiken", "disqualification": "shikkaku"}
    options: Options

    @cached_property
    def penalty_levels(self) -> Sequence[str]:  # type: ignore[override]
        return list(dict.fromkeys(step.level for step in LADDERS[self.options.ruleset]))

    @property
    def unified(self) -> bool:
        return self.options.ruleset == "unified"

    @property
    def voters(self) -> Sequence[int]:
        return (5,)

    def initial(self) -> Bout:
        return Bout()

    def round_s(self, bout: Bout) -> int:
        return self.options.duration_s

    def penalise(self, bout: Bout, call: Call) -> None:
        if call.kind is None and not self.unified:
            raise Law.PENALTY.needs("each category has its own scale: give the penalty's `kind`")
        contact = call.kind == "category_1"
        earlier = [each for each in bout.sanctions if self.unified or (each.kind == "category_1") == contact]
        self.sanction(bout, call, self.next_step(call, LADDERS[self.options.ruleset], earlier))

        closing = (bout.clock_ms or 0) >= self.options.duration_s * 1000 - CLOSING_MS
        if call.kind == "avoiding_combat" and closing and bout.senshu == call.player:
            self.remove_senshu(bout)

    def after_exchange(self, bout: Bout) -> None:
        scored = counted(of_this_exchange(bout))
        if (
            (self.unified or self.options.senshu)
            and bout.senshu is None
            and not bout.senshu_lost
            and 0 in scored
        ):
            bout.senshu = ahead(scored)

    def senshu_is_held(self, bout: Bout) -> None:
        """A fighter has senshu."""
        if bout.senshu is None:
            raise Law.SENSHU.broken("nobody has senshu")

    @event(when=senshu_is_held, weight=0.1)
    def remove_senshu(self, bout: Bout) -> None:
        """Record that the holder forfeits senshu."""
        bout.senshu, bout.senshu_lost = None, True

    def tie_criteria(self, bout: Bout) -> Iterator[Criterion]:
        yield "senshu", [bout.senshu == 0, bout.senshu == 1]
        for technique in ("ippon", "waza_ari") if self.unified else ():
            yield technique, of_technique(bout.awards, technique)

    def decision(self, bout: Bout) -> Result | None:
        if losers := penalised_out(bout):
            return disqualified(losers, Law.PENALTY, "hansoku")
        score = total(bout.awards)
        if lead(score) >= GAP:
            return win(score.index(max(score)), Law.GAP, "point_gap")
        if not bout.bell:
            return None
        if separated := first_ahead([("points", score), *self.tie_criteria(bout)]):
            return win(separated[0], Law.TIME, "senshu" if separated[1] == "senshu" else "points")
        return draw(Law.VOTE, "hikiwake") if self.options.draws else self.by_vote(bout, "hantei")

    def standing(self, bout: Bout) -> list[int]:
        verdict = self.verdict(bout) if self.options.draws else None
        if verdict and verdict.winners and verdict.kind != "win":
            return [0, GAP] if winner_of(verdict) else [GAP, 0]
        return total(bout.awards)

    def summary(self, bout: Bout) -> Json:
        return super().summary(bout) | {"senshu": bout.senshu}
