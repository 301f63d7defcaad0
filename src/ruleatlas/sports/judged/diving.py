"""Springboard and platform diving, individual and synchronised."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from msgspec import Meta

from ruleatlas.core import (
    About,
    Json,
    Label,
    Laws,
    Participants,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.judged.pieces.event import JUDGED_LAWS, Attempt, Judge
from ruleatlas.sports.judged.pieces.panels import HALVES, ByJudge, Mark, Panel, mean
from ruleatlas.sports.judged.pieces.performances import (
    AttemptLaw,
    Meet,
    PanelScore,
    Performance,
    SheetLaw,
    given,
)
from ruleatlas.sports.judged.pieces.scored import Scored
from ruleatlas.sports.judged.pieces.scores import Score
from ruleatlas.sports.judged.pieces.sheets import panel_name

MOST_DIVES = 12
GROUPS = 5
ARMSTAND = "6"
BALK_TENTHS = 20
CAPS = {"wrong_position": 20, "unsafe": 20, "arm_position": 45}
SYNCHRO_FIXED_DIVES = 2
SYNCHRO_FIXED_DIFFICULTY = 20

Number = Annotated[str, Meta(min_length=3, max_length=5, pattern=r"^[1-6][0-9]{2,3}[A-D]?$")]
Difficulty = Annotated[int, between(10, 60)]
Balks = Annotated[int, between(0, 2)]
Call = Literal["wrong_position", "unsafe", "arm_position"]


class Law(Laws):
    LIST = (
        "Each diver makes {options.dives} dives and repeats no number, even in another position. A list of five or"
        " six covers five groups, and on the individual platform no group twice. Armstands belong to the platform."
    )
    MARKS = (
        "{options.judges} judges mark from 0 to 10 in halves, and the middle {options.kept_marks} are added. A mark"
        " that is missing becomes the mean of the panel's others, to the nearest half."
    )
    SYNCHRO = (
        "In synchronised diving five marks count: the middle three for synchronisation, with each diver's middle"
        " execution mark from 11 judges, or the middle two of all four from 9. The first two dives have"
        " difficulty 2.0."
    )
    SCORE = (
        "A dive scores its counting marks times its difficulty, in hundredths; five marks count at three fifths."
        " The highest total wins and ties are shared. One who retires keeps their points, behind all who finish."
    )
    CALLS = (
        "The referee caps every mark at 2 for a wrong position or an unsafe dive, and at 4.5 for the arms at entry."
        " A balk then takes 2 from each mark, down to 0, and a second balk fails the dive."
    )
    FAIL = "A failed or wrong dive scores 0 and uses its round. The diver continues."


class Options(Variant):
    dives: Annotated[int, between(1, MOST_DIVES), note("Dives in a list; groups are checked for 5 or 6.")] = 6
    judges: Annotated[Literal[3, 5, 7, 9, 11], note("3, 5 or 7; in synchronised diving 9 or 11.")] = 7
    board: Annotated[Literal["springboard", "platform"], note("What is dived from.")] = "springboard"
    synchro: Annotated[bool, note("Whether pairs dive together.")] = False
    kept_marks: Annotated[Literal[3, 5], note("5 is the older rule for seven judges.")] = 3

    def __post_init__(self) -> None:
        if self.synchro != (self.judges > 7):
            raise ValueError("synchronised diving, and only that, takes judges=9 or judges=11")
        if self.kept_marks == 5 and self.judges != 7:
            raise ValueError("five marks are kept only from seven judges")


class Dive(Performance, kw_only=True, omit_defaults=True):
    number: Number | None = None
    difficulty_tenths: Difficulty | None = None
    balks: Balks | None = None
    call: Call | None = None


class Contest(Meet[Dive]):
    pass


def _panel(judges: int, kept: int, counting: int) -> Panel:
    """A panel that gives `kept` of a dive's `counting` marks, which together weigh as much as three."""
    return Panel(judges, HALVES, lambda marks: sum(marks) * 30 // counting, drop=(judges - kept) // 2)


SYNCHRO_PANELS = {
    9: {"execution": _panel(4, 2, 5), "synchronisation": _panel(5, 3, 5)},
    11: {"execution_1": _panel(3, 1, 5), "execution_2": _panel(3, 1, 5), "synchronisation": _panel(5, 3, 5)},
}


class Diving(Scored[Contest, Dive]):
    about = About(
        scope="A diving contest: lists, awards, balks, the referee's calls, failed dives and synchronised panels.",
        basis="World Aquatics Diving Rules, 2022-2025.",
        limitations=(
            "Degrees of difficulty are entered; the table of dives is not included.",
            "A list is checked only as far as its dive numbers are given, and limits on difficulty are not checked.",
            "A missing mark in synchronised diving is replaced in the same way as in individual diving.",
        ),
        records=(
            "two events of the Sydney 2000 Olympic Games, from Emerson, Seltzer and Lin, by that year's rule",
        ),
    )
    laws = (*JUDGED_LAWS, SheetLaw, AttemptLaw, Law)
    participants = Participants(1, 60)
    omits = ("confirm", "penalty")
    options: Options
    blank = Dive
    decimals = 2
    declared = ("number", "difficulty_tenths")

    def configure(self) -> None:
        judges, kept = self.options.judges, self.options.kept_marks
        self.attempts = self.options.dives
        self.panels = SYNCHRO_PANELS.get(judges) or {"execution": _panel(judges, kept, kept)}

    def initial(self) -> Contest:
        return Contest(entrants=self.new_entrants(), performances=self.no_performances())

    @event(law=Law.LIST, weight=0)
    def setup(
        self,
        meet: Contest,
        player: Seat,
        numbers: Annotated[list[Number], length(1, MOST_DIVES)],
        difficulties_tenths: Annotated[list[Difficulty], length(1, MOST_DIVES)],
    ) -> None:
        """Enter a diver's list: each dive's number with its position, such as 105B, and its difficulty."""
        if not len(numbers) == len(difficulties_tenths) == self.attempts:
            raise Law.LIST.broken(f"a list has {self.attempts} dives, each with its difficulty")
        for attempt, (number, difficulty) in enumerate(
            zip(numbers, difficulties_tenths, strict=True), start=1
        ):
            self.enter(meet, player, attempt, Dive(number=number, difficulty_tenths=difficulty))

    @event(law=SheetLaw.MARKS, weight=30)
    def performance(
        self,
        meet: Contest,
        player: Seat,
        attempt: Attempt | None = None,
        number: Number | None = None,
        difficulty_tenths: Difficulty | None = None,
        marks_tenths: ByJudge[Mark | None] | None = None,
        execution_score_hundredths: PanelScore | None = None,
        balks: Balks = 0,
        call: Call | None = None,
    ) -> None:
        """Enter a dive, or a part of its sheet. A mark never given is null; synchronisation marks come last."""
        dive = Dive(
            number=number,
            difficulty_tenths=difficulty_tenths,
            marks=self._by_panel(marks_tenths) if marks_tenths else {},
            published=given(execution=execution_score_hundredths),
            balks=balks or None,
            call=call,
            failed=balks == 2,
        )
        self.enter(meet, player, attempt, dive)

    def _by_panel(self, marks: Sequence[int | None]) -> dict[str, list[int | None]]:
        if len(marks) != self.options.judges:
            raise SheetLaw.MARKS.broken(f"a dive takes {self.options.judges} marks, not {len(marks)}")
        rows = {}
        for name, panel in self.panels.items():
            row, marks = marks[: panel.judges], marks[panel.judges :]
            rows[name] = [_replacement(row) if mark is None else mark for mark in row]
        return {name: list(row) for name, row in rows.items()}

    def sample_performance(self, meet: Contest, rng: Random, /) -> Json:
        marks = [mark for panel in self.panels.values() for mark in panel.sample(rng)]
        return {"difficulty_tenths": rng.randrange(20, 39), "marks_tenths": marks}

    @event(law=Law.CALLS, weight=0)
    def balk(self, meet: Contest, player: Seat, attempt: Attempt | None = None) -> None:
        """The diver stops and begins again. Without `attempt` it is the dive that is about to be marked."""
        dive = self.sheet_for(meet, player, attempt)
        if dive.failed:
            raise Law.CALLS.broken(f"that dive of {who(player)} has failed")
        dive.balks = 2 if dive.balks else 1
        dive.failed = dive.balks == 2
        self.check_sheet(meet, dive)

    @event(law=SheetLaw.MARKS, weight=0)
    def missing_mark(
        self,
        meet: Contest,
        player: Seat,
        judge: Judge,
        attempt: Attempt | None = None,
        panel: Label = "execution",
    ) -> None:
        """A judge gave no mark: put the mean of the others in its place."""
        name = panel_name(panel) or panel
        others = self.sheet_for(meet, player, attempt).marks.get(name, [])
        self.enter_marks(meet, player, attempt, name, judge, [_replacement(others)])

    balk_values = missing_mark_values = Scored.performance_values

    def check_series(self, meet: Contest, player: int, /) -> None:
        numbers = [dive.number.rstrip("ABCD") for dive in meet.performances[player] if dive.number]
        groups = {number[0] for number in numbers}
        on_platform = self.options.board == "platform"
        if len(set(numbers)) < len(numbers):
            raise Law.LIST.broken(f"{who(player)} repeats a dive")
        if ARMSTAND in groups and not on_platform:
            raise Law.LIST.broken("an armstand dive needs the platform")

        needed = self.attempts if on_platform and not self.options.synchro else GROUPS
        if self.attempts in (5, 6) and len(groups) + self.attempts - len(numbers) < needed:
            raise Law.LIST.broken(f"the list of {who(player)} cannot cover {needed} groups")

    def lacks(self, meet: Contest, dive: Dive, /) -> list[str]:
        return super().lacks(meet, dive) + ([] if dive.difficulty_tenths else ["difficulty"])

    def sheet_for(self, meet: Contest, player: int, attempt: int | None) -> Dive:
        dive = super().sheet_for(meet, player, attempt)
        for fixed in meet.performances[player][:SYNCHRO_FIXED_DIVES] if self.options.synchro else ():
            fixed.difficulty_tenths = SYNCHRO_FIXED_DIFFICULTY
        return dive

    def enter(self, meet: Contest, player: int, attempt: int | None, part: Dive) -> None:
        if self.options.synchro and part.difficulty_tenths:
            is_fixed = (attempt or self.first_unscored(meet, player)) <= SYNCHRO_FIXED_DIVES
            part.difficulty_tenths = SYNCHRO_FIXED_DIFFICULTY if is_fixed else part.difficulty_tenths
        super().enter(meet, player, attempt, part)

    def counted_marks(self, dive: Dive, panel: str, /) -> list[int] | None:
        marks = dive.full_marks(panel)
        cap = CAPS[dive.call] if dive.call else HALVES[-1]
        return marks and [max(min(mark, cap) - (BALK_TENTHS if dive.balks else 0), 0) for mark in marks]

    def score(self, meet: Contest, dive: Dive, attempt: int, /) -> Score:
        difficulty = dive.difficulty_tenths or 0
        points = rounded(sum(self.panel_scores(meet, dive).values()) * difficulty, 10) // 10
        working: Json = {"number": dive.number, "difficulty": decimal_text(difficulty, 1)}
        return Score(points, working=working | given(balks=dive.balks, call=dive.call))

    def keeps_score(self, scores: Sequence[Score], /) -> bool:
        return True

    def tier(self, meet: Contest, player: int, /) -> int:
        return int(meet.entrants[player].status == "dnf")


def _replacement(marks: Sequence[int | None]) -> int:
    others = [mark for mark in marks if mark is not None]
    if len(others) != len(marks) - 1:
        raise SheetLaw.MARKS.needs("a missing mark is replaced once all the panel's others are in")
    return rounded(mean(others), HALVES.step)
