"""The vertical race of ski mountaineering."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from ruleatlas.core import About, Json, Label, Laws, Participants, Variant, between, event, note, quoted
from ruleatlas.sports.field import Standing, named
from ruleatlas.sports.race.pieces import (
    MINUTE,
    PRECISIONS,
    RACE_LAWS,
    SECOND,
    Course,
    CourseLaw,
    OrderLaw,
    Penalties,
    PenaltyLaw,
    Run,
    Sheet,
    SplitLaw,
)


class Law(Laws):
    RACE = (
        "The race is one climb on skins. A mass start is decided at the line, each wave being timed from its own"
        " gun. In an interval start, {options.interval_s} s apart, equal times share a place. The jury prices"
        " offences in seconds, even after the finish, or disqualifies."
    )
    STOPPED_RACE = (
        "If the race is stopped for good, the jury names a checkpoint and the passages there are the result."
        " Those who had not reached it are `nc`."
    )


class Options(Variant):
    start: Annotated[Literal["mass", "interval"], note("How the athletes leave.")] = "mass"
    interval_s: Annotated[int, between(10, 120), note("The gap between interval starts.")] = 30
    precision: Annotated[Literal["tenth", "second", "hundredth"], note("What times are cut to.")] = "tenth"


class ClimbSheet(Sheet, kw_only=True, omit_defaults=True):
    stopped_at: Label | None = None


class SkiMountaineering(Course[ClimbSheet], Penalties[ClimbSheet]):
    about = About(
        scope="A vertical race: waves, checkpoints, cut-offs, penalties, categories and a race that is stopped.",
        basis="ISMF Sporting Rules, 2024-25.",
        limitations=(
            "The jury sets each penalty; the table of offences is not applied.",
            "Timing to tenths, and the result of a stopped race, have not been checked against the rulebook.",
        ),
    )
    laws = (Law, *RACE_LAWS, OrderLaw, CourseLaw, SplitLaw, PenaltyLaw)
    participants = Participants(1, 500)
    options: Options
    typical_ms = 20 * MINUTE

    def configure(self) -> None:
        self.start_mode, self.interval_ms = self.options.start, self.options.interval_s * SECOND
        self.precision = PRECISIONS[self.options.precision]
        self.by_order = self.options.start == "mass"

    def initial(self) -> ClimbSheet:
        return self.blank(ClimbSheet)

    def not_stopped(self, sheet: ClimbSheet) -> None:
        """The race has not been stopped."""
        if sheet.stopped_at:
            raise Law.STOPPED_RACE.broken(f"the race is already stopped at {quoted(sheet.stopped_at)}")

    @event(when=not_stopped, law=Law.STOPPED_RACE, rare=True, weight=0)
    def stop(self, sheet: ClimbSheet, point: Label) -> None:
        """Stop the race for good, and take the result at a checkpoint. Passages may still be entered."""
        if point not in self.points(sheet) and not any(point in run.splits for run in sheet.round.runs):
            raise Law.STOPPED_RACE.broken(f"the course has no checkpoint {quoted(point)}")
        sheet.stopped_at = point

    def _shortened(self, sheet: ClimbSheet) -> ClimbSheet:
        """The sheet as if the race had been meant to end where it was stopped."""
        if not (last := sheet.stopped_at):
            return sheet
        points = self.points(sheet)
        course = sheet.course[: points.index(last) + 1] if last in points else []
        runs = [_ending_at(last, run) for run in sheet.round.runs]
        return replace(sheet, course=course, limit_ms=None, rounds=[replace(sheet.round, runs=runs)])

    def classification(self, sheet: ClimbSheet) -> list[Standing]:
        return super().classification(self._shortened(sheet))

    def unresolved(self, sheet: ClimbSheet, /) -> list[int]:
        return [] if sheet.stopped_at else super().unresolved(sheet)

    def missing_facts(self, sheet: ClimbSheet, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(self._shortened(sheet), standings)
        if not (last := sheet.stopped_at):
            return facts
        points, runs = self.points(sheet), sheet.round.runs
        onwards = points[points.index(last) :] if last in points else [last]
        untimed = [
            line.player
            for line in standings
            if line.status == "nc"
            and (runs[line.player].finished or runs[line.player].splits.keys() & onwards)
        ]
        return [*facts, f"a time at {quoted(last)} for {named(untimed)}"] if untimed else facts

    def summary(self, sheet: ClimbSheet, /) -> Json:
        return super().summary(sheet) | {"stopped_at": sheet.stopped_at}


def _ending_at(point: str, run: Run) -> Run:
    time_ms = run.splits.get(point)
    return replace(run, time_ms=time_ms, place=None, status=run.status or (None if time_ms else "nc"))
