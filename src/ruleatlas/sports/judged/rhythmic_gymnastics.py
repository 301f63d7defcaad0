"""Rhythmic gymnastics, for individuals and groups."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note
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
from ruleatlas.sports.judged.pieces.scores import Score, added, best_of

LENGTHS_S = {"individual": (75, 90), "group": (135, 150)}
COST_OF_A_SECOND = 50

Duration = Annotated[int, between(0, 600_000)]


class Law(Laws):
    MARKS = (
        "Artistry and execution each have {options.judges} judges, who deduct in tenths from 10. From four up, each"
        " panel loses its highest and lowest. Its score is the mean, cut to thousandths and at least 0."
    )
    SCORE = (
        "A routine scores body and apparatus difficulty plus artistry and execution, less penalties, in thousandths."
        " One that is abandoned counts if it is marked. An inquiry may move either difficulty, either way."
    )
    TIME = "A routine lasts from {rules.shortest_s} to {rules.longest_s} s. Each whole second outside costs 0.05."
    PENALTY = (
        "Each crossing of the `boundary` by gymnast or apparatus costs 0.30; a loss of the apparatus is already in"
        " the execution marks. Other penalties are given as amounts."
    )
    TIES = "The counting routines are added. Ties go to their execution, then artistry, then difficulty."


class Options(Variant):
    routines: Annotated[int, between(1, 4), note("In the order hoop, ball, clubs, ribbon.")] = 1
    counted: Annotated[Literal["all", 3], note("The routines that count; in qualification the best 3.")] = (
        "all"
    )
    judges: Annotated[int, between(2, 5), note("Judges on each panel.")] = 4
    entry: Annotated[Literal["individual", "group"], note("Sets the length of a routine.")] = "individual"

    def __post_init__(self) -> None:
        if self.counted == 3 and self.routines < 3:
            raise ValueError("three routines can count only of three or four")


class Routine(Performance, kw_only=True, omit_defaults=True):
    body_difficulty_tenths: Difficulty | None = None
    apparatus_difficulty_tenths: Difficulty | None = None
    duration_ms: Duration | None = None


class Final(Meet[Routine]):
    pass


class RhythmicGymnastics(Gymnastics[Final, Routine]):
    about = About(
        scope="Difficulty, artistry and execution scores with time and boundary penalties, over one to four routines.",
        basis="FIG Rhythmic Gymnastics Code of Points, 2022-2024.",
        limitations=("Both difficulty scores are entered as agreed; the difficulties behind them are not.",),
    )
    laws = (*SCORED_LAWS, Law)
    participants = Participants(1, 120)
    options: Options
    blank = Routine
    tariff = {"boundary": (300,)}

    def configure(self) -> None:
        options = self.options
        self.attempts = options.routines
        self.counted = options.routines if options.counted == "all" else options.counted
        self.shortest_s, self.longest_s = LENGTHS_S[options.entry]
        self.panels = dict.fromkeys(
            ("artistry", "execution"), Panel(options.judges, AFTER_DEDUCTIONS, truncated_mean)
        )

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        body_difficulty_tenths: Difficulty | None = None,
        apparatus_difficulty_tenths: Difficulty | None = None,
        artistry_deductions_tenths: Deductions | None = None,
        execution_deductions_tenths: Deductions | None = None,
        artistry_tenths: OutOfTen | None = None,
        execution_tenths: OutOfTen | None = None,
        artistry_score_thousandths: PanelScore | None = None,
        execution_score_thousandths: PanelScore | None = None,
        duration_ms: Duration | None = None,
        boundary_faults: Faults = 0,
        penalty_thousandths: Amount = 0,
    ) -> None:
        """Enter a routine, or a part of its sheet. A time fault is given by the duration or as a penalty."""
        marks = {
            "artistry": out_of_ten(artistry_tenths, artistry_deductions_tenths),
            "execution": out_of_ten(execution_tenths, execution_deductions_tenths),
        }
        routine = Routine(
            body_difficulty_tenths=body_difficulty_tenths,
            apparatus_difficulty_tenths=apparatus_difficulty_tenths,
            duration_ms=duration_ms,
            marks=by_panel(marks),
            published=given(artistry=artistry_score_thousandths, execution=execution_score_thousandths),
            penalties=penalties(penalty_thousandths, boundary=boundary_faults),
        )
        self.enter(meet, player, attempt, routine)

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        body, apparatus = rng.randrange(60, 120), rng.randrange(30, 70)
        return self.sample_marks(rng) | {
            "body_difficulty_tenths": body,
            "apparatus_difficulty_tenths": apparatus,
        }

    def difficulty(self, routine: Routine, /) -> int | None:
        body, apparatus = routine.body_difficulty_tenths, routine.apparatus_difficulty_tenths
        return None if body is None or apparatus is None else (body + apparatus) * 100

    def costs(self, routine: Routine) -> list[tuple[str, int]]:
        costs = super().costs(routine)
        if routine.duration_ms is not None:
            outside_ms = max(
                routine.duration_ms - self.longest_s * 1000, self.shortest_s * 1000 - routine.duration_ms
            )
            if outside_ms >= 1000:
                costs.append(("time", outside_ms // 1000 * COST_OF_A_SECOND))
        return costs

    def check_performance(self, meet: Final, routine: Routine, /) -> None:
        if routine.duration_ms is not None and routine.count("time"):
            raise Law.TIME.broken("give either the duration or the time penalty")

    def total(self, meet: Final, player: int, scores: Sequence[Score], /) -> Score | None:
        return added(best_of(scores, self.counted, self.tie_order)) if scores else None

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        return len(scores) >= self.counted
