"""Artistic gymnastics: an apparatus, the vault final, the all-around and teams."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    Seat,
    Variant,
    between,
    event,
    note,
    quoted,
    who,
)
from ruleatlas.sports.field import grouped
from ruleatlas.sports.judged.pieces.event import Attempt
from ruleatlas.sports.judged.pieces.gymnastics import (
    AFTER_DEDUCTIONS,
    Deductions,
    Difficulty,
    Gymnastics,
    OutOfTen,
    out_of_ten,
    truncated_mean,
)
from ruleatlas.sports.judged.pieces.panels import Panel
from ruleatlas.sports.judged.pieces.performances import (
    Amount,
    Faults,
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    by_panel,
    given,
    penalties,
)
from ruleatlas.sports.judged.pieces.scored import SCORED_LAWS
from ruleatlas.sports.judged.pieces.scores import Score, added, best_of, dropping_the_lowest

TEAM_SCORES = 3
APPARATUS = {
    6: ("floor", "pommel_horse", "rings", "vault", "parallel_bars", "horizontal_bar"),
    4: ("vault", "uneven_bars", "beam", "floor"),
}
TIE_ORDERS = {
    "apparatus": ("execution", "difficulty"),
    "vault": ("best_vault", "best_execution", "best_difficulty"),
    "all_around": ("best_apparatus", "execution", "difficulty"),
    "team": ("best_apparatus",),
}

Apparatus = Literal[
    "floor", "pommel_horse", "rings", "vault", "parallel_bars", "horizontal_bar", "uneven_bars", "beam"
]
Bonus = Annotated[int, between(0, 20)]


class Law(Laws):
    MARKS = (
        "{options.judges} execution judges deduct in tenths from 10, falls included. Four or five lose their highest"
        " and lowest, and more lose two of each. The E score is their mean, cut to thousandths."
    )
    SCORE = (
        "A routine scores D plus E plus any bonus, less neutral penalties, in thousandths and at least 0. An"
        " unfinished routine is still judged. An inquiry may move D either way, but never E."
    )
    PENALTY = (
        "One hand or foot outside (`line`) costs 0.1, and more (`line_major`) 0.3. Penalties for time, a short"
        " exercise or conduct are given as amounts."
    )
    EVENT = (
        "A vault final takes the mean of two vaults, cut to thousandths. The all-around adds every apparatus, and"
        " whoever omits one has no rank. A team adds its best three scores on each, by different members."
        " Attempts are numbered in Olympic order, a team's apparatus by apparatus."
    )
    TIES = (
        "Unless shared, ties go to E and then D. On vault they go to the better vault, the best E, then the best D."
        " In the all-around and for teams, the lowest apparatus is first dropped again and again."
    )


class Options(Variant):
    judges: Annotated[int, between(2, 7), note("Execution judges.")] = 5
    event: Annotated[Literal["apparatus", "vault", "all_around", "team"], note("What is contested.")] = (
        "apparatus"
    )
    apparatus_count: Annotated[Literal[4, 6], note("In the all-around and for teams; 4 for women.")] = 6
    team_routines: Annotated[int, between(3, 5), note("A team's routines on each apparatus.")] = 3
    tie_break: Annotated[Literal["execution", "shared"], note("What separates equal scores.")] = "execution"


class Routine(Performance, kw_only=True, omit_defaults=True):
    difficulty_tenths: Difficulty | None = None
    bonus_tenths: Bonus | None = None
    member: Label | None = None


class Final(Meet[Routine]):
    pass


class ArtisticGymnastics(Gymnastics[Final, Routine]):
    about = About(
        scope="D and E scores, bonus and neutral penalties, on one apparatus or vault, all-around or for teams.",
        basis="FIG Codes of Points and Technical Regulations, 2022-2024.",
        limitations=(
            "The D score is entered; elements and their values are not.",
            "The tie-breaks of vault, all-around and team events have not been checked against the regulations.",
            "A routine that a team leaves out is entered with `fail`. Limits per country are not applied.",
        ),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 120)
    options: Options
    blank = Routine
    tariff = {"line": (100,), "line_major": (300,)}
    declared = ("member",)

    def configure(self) -> None:
        options = self.options
        self.panels = {"execution": Panel(options.judges, AFTER_DEDUCTIONS, truncated_mean)}
        self.tie_order = TIE_ORDERS[options.event] if options.tie_break == "execution" else ()
        self.rotation = APPARATUS[options.apparatus_count] if options.event in ("all_around", "team") else ()
        self.per_apparatus = {"vault": 2, "team": options.team_routines}.get(options.event, 1)
        self.attempts = (len(self.rotation) or 1) * self.per_apparatus

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        apparatus: Apparatus | None = None,
        member: Label | None = None,
        difficulty_tenths: Difficulty | None = None,
        execution_deductions_tenths: Deductions | None = None,
        execution_tenths: OutOfTen | None = None,
        execution_score_thousandths: PanelScore | None = None,
        bonus_tenths: Bonus | None = None,
        line_faults: Faults = 0,
        major_line_faults: Faults = 0,
        penalty_thousandths: Amount = 0,
    ) -> None:
        """Enter a routine, or a part of its sheet. Where there are several, `apparatus` may say which it is."""
        routine = Routine(
            member=member,
            difficulty_tenths=difficulty_tenths,
            bonus_tenths=bonus_tenths,
            marks=by_panel({"execution": out_of_ten(execution_tenths, execution_deductions_tenths)}),
            published=given(execution=execution_score_thousandths),
            penalties=penalties(penalty_thousandths, line=line_faults, line_major=major_line_faults),
        )
        if apparatus and self.rotation:
            attempt = self._attempt_on(meet, player, apparatus, attempt)
        self.enter(meet, player, attempt, routine)

    def performance_values(self) -> Limits:
        return {**super().performance_values(), **({"apparatus": self.rotation} if self.rotation else {})}

    def _attempt_on(self, meet: Final, player: int, apparatus: str, attempt: int | None) -> int:
        first = self.rotation.index(apparatus) * self.per_apparatus + 1
        attempts = range(first, first + self.per_apparatus)
        if attempt and attempt not in attempts:
            raise Law.EVENT.broken(f"attempt {attempt} is not on {apparatus}")
        attempt = attempt or (self.first_unscored(meet, player, first) if len(attempts) > 1 else first)
        if attempt not in attempts:
            raise Law.EVENT.broken(f"{who(player)} has {len(attempts)} scores on {apparatus}")
        return attempt

    def check_series(self, meet: Final, player: int, /) -> None:
        if self.options.event != "team":
            return
        named = [
            (self.rotation[index // self.per_apparatus], routine.member)
            for index, routine in enumerate(meet.performances[player])
            if routine.member
        ]
        for apparatus, member in named:
            if named.count((apparatus, member)) > 1:
                raise Law.EVENT.broken(f"{quoted(member)} already has a routine on {apparatus}")

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        return self.sample_marks(rng) | {"difficulty_tenths": rng.randrange(40, 70)}

    def difficulty(self, routine: Routine, /) -> int | None:
        return None if routine.difficulty_tenths is None else routine.difficulty_tenths * 100

    def adjustments(self, routine: Routine, /) -> dict[str, int]:
        return {"bonus": routine.bonus_tenths * 100} if routine.bonus_tenths else {}

    def score(self, meet: Final, routine: Routine, attempt: int, /) -> Score:
        score = super().score(meet, routine, attempt)
        apparatus = self.rotation[(attempt - 1) // self.per_apparatus] if self.rotation else None
        score.working |= given(apparatus=apparatus, member=routine.member)
        return score

    def total(self, meet: Final, player: int, scores: Sequence[Score], /) -> Score | None:
        if not scores:
            return None
        if self.options.event == "vault":
            return _mean_of_vaults(scores)
        by_apparatus = grouped(scores, lambda score: (score.attempt - 1) // self.per_apparatus)
        is_team = self.options.event == "team"
        totals = {
            index: added(best_of(each, TEAM_SCORES) if is_team else each)
            for index, each in by_apparatus.items()
        }
        total = added(list(totals.values()))
        total.parts["best_apparatus"] = dropping_the_lowest(each.points for each in totals.values())
        if is_team:
            total.working["apparatus_totals"] = [
                self.text(totals[index].points) if index in totals else None
                for index in range(len(self.rotation))
            ]
        return total


def _mean_of_vaults(vaults: Sequence[Score]) -> Score:
    points = [vault.points for vault in vaults]
    total = Score(sum(points) // len(points), {"best_vault": max(points)})
    for name in ("execution", "difficulty"):
        total.parts[f"best_{name}"] = min(vaults, key=lambda vault: vault.merit(name) or ()).parts.get(
            name, 0
        )
    return total
