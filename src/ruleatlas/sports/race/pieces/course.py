"""Passages on the way: plain splits, and a course with mandatory points, cut-offs and a limit."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from ruleatlas.core import Json, Label, Laws, Limits, Seat, event, places, quoted, who
from ruleatlas.sports.field import Standing, grouped
from ruleatlas.sports.race.pieces.race import Race
from ruleatlas.sports.race.pieces.sheet import MOST_POINTS, Metres, Point, Points, Run
from ruleatlas.sports.race.pieces.start_lists import S
from ruleatlas.sports.race.pieces.timing import Clock, Time, elapsed


class SplitLaw(Laws):
    SPLITS = (
        "Splits are optional and may arrive in any order, but a player passes each point once, in the order of the"
        " course and before finishing. A passage without a time is one that an official vouches for."
    )


class CourseLaw(Laws):
    COURSE = (
        "The first reading fixes the course. Cut-offs and the limit may still be changed, for everyone alike."
    )
    MANDATORY_POINTS = (
        "A finish that lacks a mandatory point is `mp` until an official vouches for the passage."
    )
    TIME_LIMITS = (
        "A passage after its cut-off, or any reading after the limit, is `ot`. An official time equal to a limit is"
        " inside it, and penalties do not count against it."
    )


def every(step_m: int, distance_m: int) -> list[str]:
    """Timing points named by their distance from the start. A race too short for any has one at halfway."""
    return [str(metres) for metres in range(step_m, distance_m, step_m) or [distance_m // 2]]


class DistanceLaw(Laws):
    DISTANCE = "The race is over {rules.usual_distance_m} m unless another distance is set before it begins."


class Distance(Race[S]):
    """For a race with no course to describe but its length."""

    usual_distance_m: int

    def distance_m(self, sheet: S) -> int:
        return sheet.distance_m or self.usual_distance_m

    def not_begun(self, sheet: S) -> None:
        """Nobody has been seen racing."""
        if sheet.under_way:
            raise DistanceLaw.DISTANCE.broken("the race has begun, so its distance is fixed")

    @event(when=not_begun, law=DistanceLaw.DISTANCE, weight=0.3)
    def setup(self, sheet: S, distance_m: Metres) -> None:
        """Set the distance."""
        sheet.distance_m = distance_m

    def summary(self, sheet: S, /) -> Json:
        return super().summary(sheet) | {"distance_m": self.distance_m(sheet)}


class Splits(Race[S]):
    timing_points: Sequence[str] = ()
    """The points that the sport itself fixes, in order. With none, the caller names them."""

    def points(self, sheet: S) -> Sequence[str]:
        return self.timing_points

    @event(when=Race.racing, law=SplitLaw.SPLITS)
    def split(
        self, sheet: S, player: Seat, point: Label, time_ms: Time | None = None, clock_ms: Clock | None = None
    ) -> None:
        """Record a passage, timed like the finish; or, without a time, vouch for one."""
        run = self.on_course(sheet, player)
        time_ms = self.reading(sheet, player, time_ms, clock_ms)
        if point in run.splits and (run.splits[point] is not None or time_ms is None):
            raise SplitLaw.SPLITS.broken(f"{who(player)} has already passed {quoted(point)}")
        if point not in run.splits and len(run.splits) == MOST_POINTS:
            raise SplitLaw.SPLITS.broken(f"{who(player)} already has {MOST_POINTS} splits")
        run.splits[point] = time_ms
        self.check_run(sheet, player, run)

    def split_values(self) -> Limits:
        return {"point": self.timing_points} if self.timing_points else {}

    def split_sample(self, sheet: S, rng: Random) -> Json | None:
        points = self.points(sheet) or ("1", "2")
        index = rng.randrange(len(points))
        time_ms = self.typical_ms * (index + 1) // (len(points) + 1) + rng.randrange(50)
        return self.sample_for_next(sheet, rng, point=points[index], time_ms=time_ms)

    def timed_splits(self, sheet: S, run: Run) -> list[tuple[str, int]]:
        """A run's timed passages in the order of the course."""
        if not run.splits:
            return []
        points = self.points(sheet) or sorted(run.splits, key=lambda point: run.splits[point] or 0)
        return [(point, time) for point in points if (time := run.splits.get(point))]

    def check_run(self, sheet: S, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        if not run.splits or not (points := self.points(sheet)):
            return
        if unknown := run.splits.keys() - points:
            raise SplitLaw.SPLITS.broken(f"the course has no point {quoted(min(unknown))}")
        for (point, time), (later, later_time) in pairwise(self.timed_splits(sheet, run)):
            if later_time <= time:
                raise SplitLaw.SPLITS.broken(
                    f"{who(player)} must pass {quoted(point)} before {quoted(later)}"
                )

    def working(self, sheet: S, player: int, run: Run) -> Json:
        official = self.precision.official
        splits = {point: self.precision.text(official(time)) for point, time in self.timed_splits(sheet, run)}
        return super().working(sheet, player, run) | {"splits": splits or None}

    def split_standings(self, sheet: S) -> dict[str, list[Json]]:
        """The ranking at each timed point in the present round, with gaps to the fastest there."""
        passages = [
            (point, self.precision.official(time), seat)
            for seat, run in enumerate(sheet.round.runs)
            if "dsq" not in (run.status, sheet.entrants[seat].status)
            for point, time in self.timed_splits(sheet, run)
        ]
        by_point = grouped(passages, lambda passage: passage[0])
        points = [point for point in self.points(sheet) or by_point if point in by_point]
        return {point: self._split_rows(by_point[point]) for point in points}

    def _split_rows(self, passages: Sequence[tuple[str, int, int]]) -> list[Json]:
        text = self.precision.text
        fastest = min(time for _, time, _ in passages)
        return [
            {"player": seat, "place": place, "mark": text(time), "gap": f"+{text(time - fastest)}"}
            for place, (_, time, seat) in places(passages, key=lambda passage: passage[1])
        ]


class Course(Splits[S]):
    codes: Sequence[str] = ("dns", "dnf", "dsq", "mp", "ot")
    departure_cutoffs: bool = False
    """Whether a cut-off may apply to leaving a point, rather than to reaching it."""

    def points(self, sheet: S) -> Sequence[str]:
        return [point.name for point in sheet.course] or self.timing_points

    @event(law=CourseLaw.COURSE, weight=0.3)
    def setup(
        self,
        sheet: S,
        points: Points | None = None,
        limit_ms: Time | None = None,
        distance_m: Metres | None = None,
    ) -> None:
        """Describe the course, or change its cut-offs or its limit. What is left out stays as it was."""
        if points is not None:
            self.check_course(points)
            if sheet.under_way and self._layout(points) != self._layout(sheet.course):
                raise CourseLaw.COURSE.broken(
                    "the race has begun, so only the cut-offs of its points may change"
                )
            sheet.course = points
        if sheet.under_way and distance_m not in (None, sheet.distance_m):
            raise CourseLaw.COURSE.broken("the race has begun, so its distance is fixed")
        sheet.limit_ms = limit_ms or sheet.limit_ms
        sheet.distance_m = distance_m or sheet.distance_m

    def setup_sample(self, sheet: S, rng: Random) -> Json | None:
        names = self.timing_points or ("1", "2")
        points = [Point(name=name, mandatory=rng.random() < 0.1) for name in names]
        return {"points": points, "limit_ms": self.typical_ms * 2}

    def _layout(self, points: Sequence[Point]) -> list[tuple[str, bool]]:
        given = [(point.name, point.mandatory) for point in points]
        return given or [(name, False) for name in self.timing_points]

    def check_course(self, points: Sequence[Point]) -> None:
        if len({point.name for point in points}) < len(points):
            raise CourseLaw.COURSE.broken("each point needs a name of its own")
        for point in points:
            if point.cutoff_ms is not None and point.cutoff_clock_ms is not None:
                raise CourseLaw.COURSE.broken(f"{quoted(point.name)} has two cut-offs")
            if point.on_departure and not self.departure_cutoffs:
                raise CourseLaw.COURSE.broken("in this sport a cut-off applies to arrival")

    def status_of(self, sheet: S, player: int, run: Run) -> str | None:
        if status := super().status_of(sheet, player, run):
            return status
        if self.cutoff_missed(sheet, player, run):
            return "ot"
        if self.point_missed(sheet, player, run):
            return "mp"
        return (
            "ot" if sheet.limit_ms and self.time_on_course_ms(sheet, player, run) > sheet.limit_ms else None
        )

    def time_on_course_ms(self, sheet: S, player: int, run: Run) -> int:
        """The latest reading, which is held against the limit."""
        return self.precision.official(run.time_ms or max(filter(None, run.splits.values()), default=0))

    def point_missed(self, sheet: S, player: int, run: Run) -> str | None:
        lacking = (point.name for point in sheet.course if point.mandatory and point.name not in run.splits)
        return next(lacking, None) if run.finished else None

    def cutoff_missed(self, sheet: S, player: int, run: Run) -> str | None:
        for point in sheet.course:
            if (cutoff := self._cutoff_ms(sheet, player, point)) is None:
                continue
            if self.precision.official(self.passage_ms(sheet, player, run, point) or 0) > cutoff:
                return point.name
        return None

    def passage_ms(self, sheet: S, player: int, run: Run, point: Point) -> int | None:
        """The reading that is held against a point's cut-off."""
        return run.splits.get(point.name)

    def _cutoff_ms(self, sheet: S, player: int, point: Point) -> int | None:
        if point.cutoff_clock_ms is None:
            return point.cutoff_ms
        start = self.timed_from(sheet, player)
        return None if start is None else elapsed(start, point.cutoff_clock_ms)

    def missing_facts(self, sheet: S, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        by_clock = [point.name for point in sheet.course if point.cutoff_clock_ms is not None]
        for seat, run in enumerate(sheet.round.runs) if by_clock else ():
            if any(map(run.splits.get, by_clock)) and self.timed_from(sheet, seat) is None:
                return [*facts, f"the time of day at which {who(seat)} started, to apply the cut-offs"]
        return facts

    def working(self, sheet: S, player: int, run: Run) -> Json:
        at = (
            None
            if run.status
            else self.cutoff_missed(sheet, player, run) or self.point_missed(sheet, player, run)
        )
        return super().working(sheet, player, run) | {"at": at}

    def verify_results(self, sheet: S, /) -> None:
        self.check_course(sheet.course)
        super().verify_results(sheet)
