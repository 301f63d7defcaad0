"""Ski jumping, for individuals and teams."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Seat,
    Variant,
    between,
    event,
    note,
    places,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded, rounded_down
from ruleatlas.sports import hill
from ruleatlas.sports.field import Seats, Standing
from ruleatlas.sports.hill import Compensation, Deduction, Length
from ruleatlas.sports.judged.pieces.event import Attempt
from ruleatlas.sports.judged.pieces.panels import Marks, Panel
from ruleatlas.sports.judged.pieces.performances import (
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    by_panel,
    given,
    penalties,
)
from ruleatlas.sports.judged.pieces.scored import SCORED_LAWS, Scored
from ruleatlas.sports.judged.pieces.scores import Score

METRE_VALUES = {
    20: 48,
    25: 44,
    30: 40,
    35: 36,
    40: 32,
    50: 28,
    60: 24,
    70: 22,
    80: 20,
    100: 18,
    135: 16,
    180: 12,
}
"""Tenths of a point for a metre, by the smallest K-point of each band."""
FLYING_FROM_M = 180
FLYING_POINTS_AT_K = 1200
TEAMS_IN_LAST_ROUND = 8

Round = Annotated[int, between(1, 4)]


class Law(Laws):
    MARKS = "Five judges mark style from 0 to 20 in halves, landing and any fall included. The middle three are added."
    DISTANCE = (
        "Distance is measured down to half a metre. The K-point of {options.k_point} m earns {rules.k_text} points,"
        " with {rules.metre_text} more or less for each metre."
    )
    JUMP = (
        "A jump scores distance and style points less deductions, and at least 0. Scores are in tenths and are"
        " added; equal totals share the place. One who misses a later round keeps what they have."
    )
    COMPENSATION = (
        "Wind and gate points are added only in a competition with `compensation`. There every jump has its wind"
        " points, even if they are 0."
    )
    CUT = (
        "After the first round the best `cut` jumpers go on; of teams, the best eight reach the last round. So do"
        " all who tie with the last of them, and anyone the jury admits after a long fall. The rest rank behind."
        " A disqualification lets the next one in, until the round after the cut has begun."
    )
    CANCELLATION = (
        "A cancelled round is erased. It is jumped again or, after the first, the earlier rounds stand."
    )
    FAIL = "A jump that is disqualified alone scores 0, and the jumper or the team continues."


class Options(Variant):
    k_point: Annotated[int, between(20, 200), note("The hill's K-point, in metres.")] = 90
    rounds: Annotated[Literal[1, 2, 4], note("The rounds, whose scores are added.")] = 1
    cut: Annotated[
        int, between(0, 100), note("How many go on after the first round; 0 for all, teams too.")
    ] = 30
    compensation: Annotated[bool, note("Whether wind and gate points are added.")] = False
    team_size: Annotated[
        Literal[1, 2, 4], note("Jumpers in a team. Its jumps are numbered straight through.")
    ] = 1


class Jump(Performance, kw_only=True, omit_defaults=True):
    distance_cm: Length | None = None
    wind_tenths: Compensation | None = None
    gate_tenths: Compensation | None = None


class Competition(Meet[Jump], kw_only=True, omit_defaults=True):
    rounds: Round
    """Fewer than planned once a round has been cancelled for good."""
    through: Seats | None = None
    """Those who made the cut, once it is made."""
    admitted: Seats = []


class SkiJumping(Scored[Competition, Jump]):
    about = About(
        scope="A ski-jumping competition: distance and style points, compensation, rounds, the cut and teams.",
        basis="FIS International Competition Rules, ski jumping.",
        limitations=(
            "Wind and gate compensation are entered as points, not computed.",
            "The metre values of hills under K50 and from K135 up have not been checked against the rulebook.",
            "Knock-out pairings are not covered, and the jury decides whether a fall was long enough to admit.",
        ),
        records=("jumps of 14 FIS competitions of 2012 to 2019, from the Ski Jumping Data Center",),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 100)
    options: Options
    blank = Jump
    decimals = 1
    panels = {"style": Panel(hill.STYLE_JUDGES, hill.STYLE_SCALE)}

    def configure(self) -> None:
        options = self.options
        self.attempts = options.rounds * options.team_size
        self.metre_value = METRE_VALUES[max(band for band in METRE_VALUES if band <= options.k_point)]
        self.points_at_k = FLYING_POINTS_AT_K if options.k_point >= FLYING_FROM_M else hill.POINTS_AT_K
        self.k_text, self.metre_text = self.text(self.points_at_k), self.text(self.metre_value)

        teams = options.team_size > 1
        self.quota = TEAMS_IN_LAST_ROUND if teams and options.cut else options.cut
        self.cut_after = max(options.rounds - 1, 1) if teams else 1
        self.jumps_before_cut = self.cut_after * options.team_size

    def initial(self) -> Competition:
        return Competition(
            entrants=self.new_entrants(), performances=self.no_performances(), rounds=self.options.rounds
        )

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Competition,
        player: Seat,
        attempt: Attempt | None = None,
        distance_cm: Length | None = None,
        style_tenths: Marks | None = None,
        style_score_tenths: PanelScore | None = None,
        wind_tenths: Compensation | None = None,
        gate_tenths: Compensation | None = None,
        deduction_tenths: Deduction = 0,
    ) -> None:
        """Enter a jump, or a part of its sheet."""
        jump = Jump(
            distance_cm=distance_cm,
            wind_tenths=wind_tenths,
            gate_tenths=gate_tenths,
            marks=by_panel({"style": style_tenths}),
            published=given(style=style_score_tenths),
            penalties=penalties(deduction_tenths * 100),
        )
        self.enter(meet, player, attempt, jump)

    def sample_performance(self, meet: Competition, rng: Random, /) -> Json:
        distance_cm = self.options.k_point * 100 + rng.randrange(-1000, 1000, 50)
        jump = {"distance_cm": distance_cm, "style_tenths": self.panels["style"].sample(rng)}
        return jump | ({"wind_tenths": rng.randint(-80, 80)} if self.options.compensation else {})

    def sheet_for(self, meet: Competition, player: int, attempt: int | None) -> Jump:
        number = attempt or min(self.first_unscored(meet, player), self.attempts)
        if number > meet.rounds * self.options.team_size:
            raise Law.CANCELLATION.broken(f"the competition ends with round {meet.rounds}")
        if number > max(self.attempts_due(meet, player), len(meet.performances[player])):
            raise Law.CUT.broken(f"{who(player)} did not make the cut")
        return super().sheet_for(meet, player, attempt)

    def enter(self, meet: Competition, player: int, attempt: int | None, part: Jump) -> None:
        concerns_cut = (attempt or self.first_unscored(meet, player)) <= self.jumps_before_cut
        super().enter(meet, player, attempt, part)
        if concerns_cut:
            meet.through = None

    def check_performance(self, meet: Competition, jump: Jump, /) -> None:
        if (jump.wind_tenths or jump.gate_tenths) and not self.options.compensation:
            raise Law.COMPENSATION.broken("this competition has no wind or gate points")

    def lacks(self, meet: Competition, jump: Jump, /) -> list[str]:
        figures = {"distance": jump.distance_cm, "wind": jump.wind_tenths if self.options.compensation else 0}
        return super().lacks(meet, jump) + [name for name, figure in figures.items() if figure is None]

    def score(self, meet: Competition, jump: Jump, attempt: int, /) -> Score:
        distance_cm = jump.distance_cm or 0
        distance = hill.distance_points(distance_cm, self.options.k_point, self.metre_value, self.points_at_k)
        style = rounded(self.panel_scores(meet, jump)["style"])
        wind, gate = jump.wind_tenths or 0, jump.gate_tenths or 0
        working = {
            "distance": decimal_text(rounded_down(distance_cm, 50) // 10, 1),
            "distance_points": self.text(distance),
        }
        if self.options.compensation:
            working |= {"wind": self.text(wind), "gate": self.text(gate)}
        return Score(hill.jump_points(distance, style, wind + gate, self.deducted(jump)), working=working)

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        return True

    # The cut

    def has_cut(self, meet: Competition) -> bool:
        return 0 < self.quota < self.players and meet.rounds > self.cut_after

    def is_cut(self, meet: Competition, player: int) -> bool:
        return meet.through is not None and player not in meet.through and player not in meet.admitted

    def attempts_due(self, meet: Competition, player: int, /) -> int:
        return self.jumps_before_cut if self.is_cut(meet, player) else meet.rounds * self.options.team_size

    def scores(self, meet: Competition, player: int) -> list[Score]:
        due = self.attempts_due(meet, player)
        return [score for score in super().scores(meet, player) if score.attempt <= due]

    def tier(self, meet: Competition, player: int, /) -> int:
        return int(self.is_cut(meet, player))

    def _cut_is_due(self, meet: Competition) -> bool:
        return self.has_cut(meet) and all(
            meet.entrants[seat].status or self.first_unscored(meet, seat) > self.jumps_before_cut
            for seat in reversed(self.seats)
        )

    def _make_cut(self, meet: Competition) -> None:
        points = {}
        for seat in self.seats:
            scores = [
                each.points for each in self.scores(meet, seat) if each.attempt <= self.jumps_before_cut
            ]
            if scores and meet.entrants[seat].status != "dsq":
                points[seat] = sum(scores)
        meet.through = [
            seat for place, seat in places(points, lambda seat: -points[seat]) if place <= self.quota
        ]

    def after_action(self, meet: Competition, /) -> None:
        is_settled = meet.through is not None and any(
            len(series) > self.jumps_before_cut for series in meet.performances
        )
        if not is_settled and self._cut_is_due(meet):
            self._make_cut(meet)
        super().after_action(meet)

    @event(law=Law.CUT, weight=0.1)
    def admit(self, meet: Competition, player: Seat) -> None:
        """The jury lets a player go on after a long fall, whatever their rank."""
        self.check_in_event(meet, player)
        if not self.has_cut(meet) or player in meet.admitted:
            raise Law.CUT.broken(f"{who(player)} goes on in any case")
        meet.admitted.append(player)

    def admit_limits(self, meet: Competition) -> Limits:
        return {"player": self.remaining(meet) if self.has_cut(meet) else []}

    def decisions_due(self, meet: Competition, /) -> list[str]:
        """A later jump may be entered before the cut is known, and then turn out to have no right to be there."""
        return [
            f"the admission of {who(seat)}, who missed the cut, or a rerun that erases their later jump"
            for seat in self.remaining(meet)
            if self.is_cut(meet, seat)
            and any(jump != Jump() for jump in meet.performances[seat][self.jumps_before_cut :])
        ]

    def standings(self, meet: Competition, /) -> list[Standing]:
        lines = super().standings(meet)
        for line in lines if meet.through is not None else ():
            line.working["made_cut"] = not self.is_cut(meet, line.player)
        return lines

    # The jury

    def rerun(self, meet: Competition, player: Seat, attempt: Attempt | None = None) -> None:
        super().rerun(meet, player, attempt)
        if (attempt or 1) <= self.jumps_before_cut:
            meet.through = None

    @event(law=Law.CANCELLATION, rare=True)
    def cancel_round(self, meet: Competition, round: Round, rerun: bool = False) -> None:
        """Erase a round for everyone. The first is always jumped again, and a later one with `rerun`."""
        if round > meet.rounds:
            raise Law.CANCELLATION.broken(f"the competition ends with round {meet.rounds}")
        for series in meet.performances:
            del series[(round - 1) * self.options.team_size :]
        if round > 1 and not rerun:
            meet.rounds = round - 1
        if not self._cut_is_due(meet):
            meet.through = None

    def verify_results(self, meet: Competition, /) -> None:
        super().verify_results(meet)
        jumps = meet.rounds * self.options.team_size
        if jumps > self.attempts or any(len(series) > jumps for series in meet.performances):
            raise Impossible("there are more rounds than the competition has", "/rounds")
        if (meet.through is not None) != self._cut_is_due(meet):
            raise Impossible("the cut is made when its round is complete, and only then", "/through")
