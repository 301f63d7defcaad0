"""Sport and combat sambo."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Json,
    Label,
    Laws,
    Limits,
    Millis,
    Pair,
    Result,
    Seat,
    Variant,
    awaiting,
    between,
    event,
    note,
    win,
)
from ruleatlas.sports.combat.bout import CORNERS, BoutLaw, Criterion, ahead, disqualified, fewer, first_ahead
from ruleatlas.sports.combat.points import (
    Call,
    PointsBout,
    PointsLaw,
    PointsSport,
    Step,
    counted,
    latest,
    lead,
    of_technique,
    of_this_exchange,
    of_value,
    penalised_out,
    total,
)
from ruleatlas.sports.combat.rounds import RoundLaw

GAP = 8
MEDICAL_MS = 120_000
HOLDS = {"short_hold": 2, "full_hold": 4}
THROWS = {"standing_side": 4, "standing_front": 2, "falling_back": 4, "falling_side": 2, "falling_front": 1}
LADDER = (
    Step("first_warning"),
    Step("second_warning", 1),
    Step("third_warning", 1),
    Step("fourth_warning", loses=True),
)
SPORT_STOPPAGES = ("clean_throw", "submission")


class Law(Laws):
    SCORE = (
        "An attacker who stays standing scores 4 for a throw on to the side, and 2 on to the front or seat. One who"
        " falls too scores 4 for the back, 2 for the side and 1 for the front. In combat sambo a knockdown scores 4."
    )
    HOLD = (
        "A hold-down scores 2 at 10 seconds and 4 at 20, but an athlete gets at most 4 for holds in a bout. A full"
        " hold after a short one takes its place."
    )
    GAP = "A lead of eight points, those from warnings included, wins at once."
    PENALTY = (
        "The first warning gives the opponent nothing, the second and third a point each, and the fourth disqualifies."
        " One for a prohibited hold always gives a point, and a second of those disqualifies."
    )
    MEDICAL_TIME = "An athlete who needs more than two minutes of medical attention in all loses."
    TIME = (
        "After {options.duration_s} seconds the leader wins. A level bout goes to more technical points, more 4s, more"
        " 2s, the last technical action, and fewer warnings; then whoever was last warned alone loses. If nothing"
        " separates the two, the officials give a deciding warning."
    )
    STOPPAGE = (
        "A clean throw on to the back by a standing attacker, or submission to a painful hold within its 60 seconds, is"
        " total victory. In combat sambo so is a knockout, a choke or a second knockdown."
    )


class Options(Variant):
    duration_s: Annotated[Literal[180, 240, 300], note("The fighting time.")] = 300
    style: Annotated[Literal["sport", "combat"], note("Combat sambo adds strikes and chokes.")] = "sport"


class Bout(PointsBout, kw_only=True):
    medical_ms: Pair[Millis]


class Sambo(PointsSport[Bout]):
    about = About(
        scope="A bout, with throws, hold-downs, warnings, medical time and the criteria for a level score.",
        basis="International Sambo Federation (FIAS) sport rules, December 2021",
        limitations=(
            "The rules for combat sambo are unconfirmed.",
            "A score given only by its `value` is taken for a throw, so it does not count towards the limit on holds.",
        ),
    )
    laws = (Law, PointsLaw.EXCHANGE, RoundLaw.CLOCK, BoutLaw)
    penalty_kinds = ("ordinary", "prohibited")
    stoppages = (*SPORT_STOPPAGES, "knockout", "choke")
    options: Options

    @cached_property
    def techniques(self) -> Mapping[str, int]:  # type: ignore[override]
        return THROWS | HOLDS | ({"knockdown": 4} if self.options.style == "combat" else {})

    def initial(self) -> Bout:
        return Bout(medical_ms=[0, 0])

    def round_s(self, bout: Bout) -> int:
        return self.options.duration_s

    def stop_values(self) -> Limits:
        return {"method": self.stoppages if self.options.style == "combat" else SPORT_STOPPAGES}

    @event(when=PointsSport.fighting, law=Law.HOLD)
    def hold(self, bout: Bout, player: Seat, duration_ms: Annotated[int, between(0, 60_000)]) -> None:
        """Record a whole hold-down."""
        self.begin_exchange(bout)
        if duration_ms >= 10_000:
            technique = "full_hold" if duration_ms >= 20_000 else "short_hold"
            self.award(bout, player, HOLDS[technique], technique)

    def award(self, bout: Bout, player: int, value: int, technique: str | None) -> None:
        held = [award for award in bout.awards if award.player == player and award.technique in HOLDS]
        if technique in HOLDS and total(held)[player] >= HOLDS["full_hold"]:
            return
        if technique == "full_hold" and held:
            bout.awards.remove(held[0])
        super().award(bout, player, value, technique)

    @event(when=PointsSport.fighting, law=Law.MEDICAL_TIME, weight=0.1)
    def medical(self, bout: Bout, player: Seat, duration_ms: Annotated[int, between(0, 600_000)]) -> None:
        """Record the time that an athlete took for medical attention."""
        self.engage(bout)
        bout.medical_ms[player] += duration_ms

    # Warnings

    def may_penalise(self, bout: Bout) -> None:
        """The fighting is not over, or a deciding warning is due."""

    def penalty(  # type: ignore[override]
        self, bout: Bout, player: Seat, kind: Label | None = None
    ) -> None:
        """Warn an athlete, during the bout or to decide one that nothing else separates."""
        if not bout.bell:
            super().penalty(bout, player, kind)
            return
        bout.exchanges += 1
        self.penalise(bout, Call("penalty", player, kind=kind))

    def penalty_values(self) -> Limits:
        return {"kind": self.penalty_kinds}

    def penalise(self, bout: Bout, call: Call) -> None:
        step = self.next_step(call, LADDER, bout.sanctions)
        if call.kind == "prohibited":
            repeated = counted(each for each in bout.sanctions if each.kind == call.kind)[call.player] > 0
            step = Step(step.level, loses=True) if repeated or step.loses else Step(step.level, 1)
        self.sanction(bout, call, step)

    # The result

    def tie_criteria(self, bout: Bout) -> Iterator[Criterion]:
        technical = [award for award in bout.awards if award.technical]
        yield "technical_points", total(technical)
        yield "four_point_actions", of_value(technical, 4)
        yield "two_point_actions", of_value(technical, 2)
        yield "last_action", latest(technical)
        yield "fewer_warnings", fewer(counted(bout.sanctions))
        yield "last_warning", latest(bout.sanctions)[::-1]

    def rewound(self, bout: Bout, number: int, *, bell: bool) -> Bout:
        return replace(super().rewound(bout, number, bell=bell), medical_ms=[0, 0])

    def before_last_exchange(self, bout: Bout) -> Bout:
        """A full hold may have replaced a short one, which kept the opponent's lead smaller."""
        earlier = super().before_last_exchange(bout)
        for seat, held in enumerate(of_technique(of_this_exchange(bout), "full_hold")):
            if held and ahead(total(earlier.awards)) == 1 - seat:
                super().award(earlier, seat, HOLDS["short_hold"], "short_hold")
        return earlier

    def decision(self, bout: Bout) -> Result | None:
        if losers := penalised_out(bout):
            return disqualified(losers, Law.PENALTY, "warnings")
        for seat in CORNERS:
            if bout.medical_ms[seat] > MEDICAL_MS:
                return win(1 - seat, Law.MEDICAL_TIME)
        if (striker := ahead([count > 1 for count in of_technique(bout.awards, "knockdown")])) is not None:
            return win(striker, Law.STOPPAGE, "knockdowns")

        score = self.standing(bout)
        if lead(score) >= GAP:
            return win(score.index(max(score)), Law.GAP, "superiority")
        if not bout.bell:
            return None
        if separated := first_ahead([("points", score), *self.tie_criteria(bout)]):
            return win(separated[0], Law.TIME, "points")
        return awaiting(Law.TIME, "a deciding warning", reason="deciding_warning")

    def summary(self, bout: Bout) -> Json:
        technical = total(award for award in bout.awards if award.technical)
        return super().summary(bout) | {"technical_points": technical, "medical_ms": bout.medical_ms}
