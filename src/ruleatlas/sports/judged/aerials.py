"""Freestyle skiing aerials."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Label, Laws, Participants, Seat, Variant, between, event, length, note
from ruleatlas.core.figures import decimal_text, rounded_down
from ruleatlas.sports.field import Standing, ranked
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, Attempt
from ruleatlas.sports.judged.pieces.panels import Marks, Panel, mean
from ruleatlas.sports.judged.pieces.performances import (
    AttemptLaw,
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    by_panel,
    in_order,
)
from ruleatlas.sports.judged.pieces.scored import Scored
from ruleatlas.sports.judged.pieces.scores import Score, added, best_of

Difficulty = Annotated[int, between(1000, 7000)]
Sums = Annotated[list[PanelScore], length(2, 3)]


def _added(marks: Sequence[int]) -> int:
    return sum(marks) * 10


AIR = Panel(5, range(21), _added)
FORM = Panel(5, range(51), _added)
FIVE_JUDGES = {"air": AIR, "form": FORM, "landing": Panel(5, range(31), _added)}
SEVEN_JUDGES = {
    "air_and_form": Panel(5, range(71), _added),
    "landing": Panel(2, range(31), lambda marks: mean(marks) * 30),
}


class Law(Laws):
    MARKS = (
        "Five judges mark air up to 2.0, form up to 5.0 and landing up to 3.0, in tenths; in each, the middle three"
        " marks are added. Of seven judges, five mark air and form together, and the mean of the other two's"
        " landing marks counts three times."
    )
    SCORE = (
        "The marks that count, times the degree of difficulty, are cut to hundredths. A fall is marked like any"
        " other jump."
    )
    FAIL = (
        "A jump ruled invalid has no score. Where two are added, the second is invalid if it repeats the first."
        " One valid jump earns a place; a skier with none is `dnf`."
    )
    TIES = (
        "Unless ties are shared, they go to the counting jumps' higher marks before difficulty, then form, then"
        " landing."
    )


class Options(Variant):
    jumps: Annotated[Literal[1, 2], note("Jumps for each skier.")] = 1
    combine: Annotated[Literal["best", "sum"], note("How two jumps make a result.")] = "best"
    judges: Annotated[Literal[5, 7], note("Seven is the older panel, with two judges for landing.")] = 5
    tie_break: Annotated[Literal["components", "shared"], note("What separates equal scores.")] = "components"


class Jump(Performance, kw_only=True, omit_defaults=True):
    difficulty_thousandths: Difficulty | None = None
    code: Label | None = None


class Final(Meet[Jump]):
    pass


class Aerials(Scored[Final, Jump]):
    about = About(
        scope="An aerials round of one or two jumps: air, form and landing marks, difficulty and invalid jumps.",
        basis="FIS Freestyle Skiing International Competition Rules and Judging Handbook.",
        limitations=(
            "The degree of difficulty is entered; the table of jumps is not included.",
            "The order of the tie-breaks has not been checked against the rulebook.",
        ),
    )
    laws = (*JUDGED_LAWS, SheetLaw, AttemptLaw, Law)
    participants = Participants(1, 60)
    omits = ("confirm", "penalty")
    options: Options
    blank = Jump
    decimals = 2

    def configure(self) -> None:
        self.attempts = self.options.jumps
        self.panels = FIVE_JUDGES if self.options.judges == 5 else SEVEN_JUDGES
        if self.options.tie_break == "components":
            self.tie_order = ("marks", *list(self.panels)[-2:])

    def initial(self) -> Final:
        return Final(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Final,
        player: Seat,
        attempt: Attempt | None = None,
        code: Label | None = None,
        difficulty_thousandths: Difficulty | None = None,
        air_tenths: Marks | None = None,
        form_tenths: Marks | None = None,
        landing_tenths: Marks | None = None,
        panel_scores_hundredths: Sums | None = None,
    ) -> None:
        """Enter a jump, or a part of its sheet. Panel scores are listed in the order air, form, landing."""
        marks = {"air": air_tenths, "form": form_tenths, "landing": landing_tenths}
        if self.options.judges == 7 and air_tenths and form_tenths:
            marks = {"air_and_form": _combined(air_tenths, form_tenths), "landing": landing_tenths}
        published = in_order(list(self.panels), panel_scores_hundredths)
        jump = Jump(
            code=code,
            difficulty_thousandths=difficulty_thousandths,
            marks=by_panel(marks),
            published=published,
        )
        self.enter(meet, player, attempt, jump)

    def sample_performance(self, meet: Final, rng: Random, /) -> Json:
        panels = {"air": AIR, "form": FORM, "landing": self.panels["landing"]}
        marks = {f"{name}_tenths": panel.sample(rng) for name, panel in panels.items()}
        return marks | {"difficulty_thousandths": rng.randrange(3000, 5000, 25)}

    def lacks(self, meet: Final, jump: Jump, /) -> list[str]:
        return super().lacks(meet, jump) + ([] if jump.difficulty_thousandths else ["difficulty"])

    def score(self, meet: Final, jump: Jump, attempt: int, /) -> Score:
        panels = self.panel_scores(meet, jump)
        marks, difficulty = sum(panels.values()), jump.difficulty_thousandths or 0
        working = {"code": jump.code, "marks": self.text(marks), "difficulty": decimal_text(difficulty, 3)}
        return Score(rounded_down(marks * Fraction(difficulty, 1000)), {"marks": marks, **panels}, working)

    def scores(self, meet: Final, player: int) -> list[Score]:
        scores = super().scores(meet, player)
        codes = [score.working.get("code") for score in scores]
        if self.options.combine == "sum" and len(codes) == 2 and codes[0] and codes[0] == codes[1]:
            scores[1] = Score(0, working={"failed": True, "repeats": codes[0]}, attempt=2)
        return scores

    def total(self, meet: Final, player: int, scores: Sequence[Score], /) -> Score | None:
        valid = [score for score in scores if "failed" not in score.working]
        counting = best_of(valid, 1 if self.options.combine == "best" else 2, self.tie_order)
        return added(counting) if counting else None

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        return True

    def standings(self, meet: Final, /) -> list[Standing]:
        lines = super().standings(meet)
        for line in lines:
            if line.merit is None and not line.status and self.is_complete(meet, line.player):
                line.status = "dnf"
        return ranked(lines)


def _combined(air: Sequence[int], form: Sequence[int]) -> list[int]:
    if len(air) != len(form) or max(air) not in AIR.scale or max(form) not in FORM.scale:
        raise SheetLaw.MARKS.broken("each of five judges marks air up to 2.0 and form up to 5.0")
    return [sum(marks) for marks in zip(air, form, strict=True)]
