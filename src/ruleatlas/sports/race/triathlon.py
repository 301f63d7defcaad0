"""Triathlon, duathlon and aquathlon."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Label,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Variant,
    event,
    length,
    note,
    quoted,
    who,
)
from ruleatlas.sports.field import CardLaw, Cards
from ruleatlas.sports.field.entries import MOST_CARDS
from ruleatlas.sports.race.pieces import (
    LONGEST,
    MINUTE,
    RACE_LAWS,
    SECOND,
    SECONDS,
    Clock,
    Course,
    CourseLaw,
    FaultLaw,
    Faults,
    Metres,
    OrderLaw,
    Point,
    Points,
    Rank,
    Run,
    Sheet,
    SplitLaw,
    StartMode,
    Time,
)

Segments = Annotated[list[Time | None], length(3, 5)]
"""None where a mat was missed."""


class Tariff(NamedTuple):
    blue_s: int
    yellow_s: int
    disqualifying_blues: int


TARIFFS = {
    "sprint": Tariff(30, 10, 2),
    "standard": Tariff(60, 15, 2),
    "middle": Tariff(120, 30, 3),
    "long": Tariff(180, 60, 3),
}
SEGMENTS = {
    "triathlon": ("swim", "t1", "bike", "t2", "run"),
    "duathlon": ("run1", "t1", "bike", "t2", "run2"),
    "aquathlon": ("swim", "t1", "run"),
}
START_MODES: dict[str, StartMode] = {"mass": "mass", "interval": "interval", "rolling": "own"}


class Law(Laws):
    SEGMENTS = (
        "One clock runs through {rules.segment_list}; a split is named for the segment that it ends. Segment times"
        " may differ from the total by a second each, and the total rules. A missed mat is no skipped segment."
    )
    WAVES = "After a mass start each wave is decided at the line, and different waves are compared by time."
    CARDS = (
        "A blue card, for drafting where that is illegal, costs {rules.prices.blue_s} s, and"
        " {rules.prices.disqualifying_blues} of them disqualify. A yellow card costs {rules.prices.yellow_s} s. A red"
        " card disqualifies. Where drafting is legal, an athlete who is lapped on the bike is `lap`."
    )
    SERVING = (
        "A card's time is either served on the course, and so already in the result, or added to it, as"
        " `penalty_mode` says. A stop that officials report as not served disqualifies."
    )


class Options(Variant):
    distance: Annotated[
        Literal["standard", "sprint", "middle", "long"], note("It fixes what cards cost.")
    ] = "standard"
    start: Annotated[
        Literal["mass", "interval", "rolling"],
        note("Time runs from a wave's gun, the list, or one's own start."),
    ] = "mass"
    penalty_mode: Annotated[Literal["served", "added"], note("Where a card's time is paid.")] = "served"
    drafting: Annotated[Literal["illegal", "legal"], note("Whether riders may shelter behind others.")] = (
        "illegal"
    )
    legs: Annotated[Literal["triathlon", "duathlon", "aquathlon"], note("Which segments are raced.")] = (
        "triathlon"
    )


class Athlete(Data, kw_only=True, omit_defaults=True, gc=False):
    segments_ms: Segments | None = None
    served: Annotated[list[Label], length(0, MOST_CARDS)] = []


class TriathlonSheet(Sheet, kw_only=True, omit_defaults=True):
    athletes: PerSeat[Athlete]


class Triathlon(Course[TriathlonSheet], Faults[TriathlonSheet], Cards[TriathlonSheet]):
    about = About(
        scope="An individual triathlon, duathlon or aquathlon: waves, segments, cut-offs, cards and categories.",
        basis="World Triathlon Competition Rules, 2025.",
        limitations=(
            "Cutting times to seconds, and the length of a yellow card's stop over the middle and long distances,"
            " have not been checked against the rulebook.",
            "A stop is taken to have been served unless officials report otherwise.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, CourseLaw, SplitLaw, FaultLaw, CardLaw, Law)
    participants = Participants(1, 5000)
    options: Options
    precision = SECONDS
    large_field = True
    ranks_to_confirm = False
    tariff = {"skipped_segment": "dsq", "skipped_lap": "dsq"}
    typical_ms = 109 * MINUTE

    def configure(self) -> None:
        self.prices, self.segments = TARIFFS[self.options.distance], SEGMENTS[self.options.legs]
        self.segment_list, self.timing_points = ", ".join(self.segments), self.segments[:-1]
        self.start_mode, self.by_order = START_MODES[self.options.start], self.options.start == "mass"
        self.stops_s = {"yellow": self.prices.yellow_s}
        if "bike" in self.segments and self.options.drafting == "illegal":
            self.stops_s["blue"] = self.prices.blue_s
        elif "bike" in self.segments:
            self.codes = (*self.codes, "lap")
        self.card_kinds = (*self.stops_s, "red")

    def initial(self) -> TriathlonSheet:
        return self.blank(TriathlonSheet, athletes=[Athlete() for _ in self.seats])

    def setup(
        self,
        sheet: TriathlonSheet,
        points: Points | None = None,
        limit_ms: Time | None = None,
        distance_m: Metres | None = None,
    ) -> None:
        """Set cut-offs at the ends of segments, or the overall limit. What is left out stays as it was."""
        if points is not None:
            self.check_course(points)
            known = {point.name: point for point in (*sheet.course, *points)}
            points = [known.get(name) or Point(name=name) for name in self.timing_points]
        super().setup(sheet, points, limit_ms, distance_m)

    def check_course(self, points: Sequence[Point]) -> None:
        super().check_course(points)
        for point in points:
            if point.name not in self.timing_points:
                raise Law.SEGMENTS.broken(
                    f"{quoted(point.name)} is not one of {', '.join(self.timing_points)}"
                )

    # Cards

    def sending_off(self, cards: Sequence[str]) -> str | None:
        if "red" in cards:
            return "red card"
        return "drafting" if cards.count("blue") >= self.prices.disqualifying_blues else None

    @event(law=Law.SERVING, weight=0.3)
    def serve(
        self, sheet: TriathlonSheet, player: Seat, kind: Label | None = None, done: bool = True
    ) -> None:
        """An athlete makes the stop for a card, by default the oldest; or is reported not to have."""
        run, owed = self.on_course(sheet, player), self._stops_owed(sheet, player)
        if not owed or kind not in (None, *owed):
            raise Law.SERVING.broken(f"{who(player)} owes no such stop")
        if done:
            sheet.athletes[player].served.append(kind or owed[0])
        else:
            run.exclude("dsq", "penalty not served")

    def serve_values(self) -> Limits:
        return {"kind": list(self.stops_s)} if self.options.penalty_mode == "served" else {"player": ()}

    def serve_limits(self, sheet: TriathlonSheet) -> Limits:
        return {"player": [seat for seat in self.seats if self._stops_owed(sheet, seat)]}

    def _stops_owed(self, sheet: TriathlonSheet, player: int) -> list[str]:
        owed = [card for card in sheet.entrants[player].cards if card in self.stops_s]
        for kind in sheet.athletes[player].served:
            if kind not in owed:
                raise Impossible(f"{who(player)} has served a stop without its card", "/athletes")
            owed.remove(kind)
        return owed

    def added_ms(self, sheet: TriathlonSheet, player: int, run: Run) -> int:
        if self.options.penalty_mode == "served":
            return 0
        return sum(self.stops_s[card] for card in self._stops_owed(sheet, player)) * SECOND

    # Times

    def finish(
        self,
        sheet: TriathlonSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        segments_ms: Segments | None = None,
    ) -> None:
        """Record a finish: the total, the judge's place, and the time of each segment and transition."""
        if segments_ms:
            sheet.athletes[player].segments_ms = segments_ms
            if time_ms is None and clock_ms is None and all(segments_ms):
                time_ms = min(_ends(segments_ms)[-1], LONGEST)
        super().finish(sheet, player, time_ms, clock_ms, place)

    def check_run(self, sheet: TriathlonSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        if not (durations := sheet.athletes[player].segments_ms):
            return
        if len(durations) != len(self.segments):
            raise Law.SEGMENTS.broken(f"there are {len(self.segments)} segments, not {len(durations)}")
        ends = zip(self.segments, _ends(durations), self._readings(run), strict=False)
        for count, (segment, summed, reading) in enumerate(ends, 1):
            if reading and abs(reading - summed) > count * SECOND:
                raise Law.SEGMENTS.broken(
                    f"the segments of {who(player)} do not add up to the time after {segment}"
                )

    def _readings(self, run: Run) -> list[int | None]:
        return [*map(run.splits.get, self.timing_points), run.time_ms]

    def passage_ms(self, sheet: TriathlonSheet, player: int, run: Run, point: Point) -> int | None:
        ends = dict(zip(self.segments, _ends(sheet.athletes[player].segments_ms or ()), strict=False))
        return run.splits.get(point.name) or ends.get(point.name)

    def point_missed(self, sheet: TriathlonSheet, player: int, run: Run) -> str | None:
        """A segment's time shows that its end was passed."""
        durations = sheet.athletes[player].segments_ms or ()
        timed = {name: None for name, time in zip(self.segments, durations, strict=False) if time}
        return super().point_missed(sheet, player, replace(run, splits=timed | run.splits))

    def working(self, sheet: TriathlonSheet, player: int, run: Run) -> Json:
        between_mats = [
            None if start is None or end is None else end - start
            for start, end in pairwise([0, *self._readings(run)])
        ]
        durations = sheet.athletes[player].segments_ms or between_mats
        segments = {
            name: self.precision.text(time)
            for name, time in zip(self.segments, durations, strict=True)
            if time
        }
        return super().working(sheet, player, run) | {"segments": segments or None}

    def verify_results(self, sheet: TriathlonSheet, /) -> None:
        super().verify_results(sheet)
        for seat, athlete in enumerate(sheet.athletes):
            if athlete.segments_ms and not (sheet.round.runs[seat].finished):
                raise Impossible(f"{who(seat)} has segment times but no finish", "/athletes")
            if athlete.served:
                self._stops_owed(sheet, seat)


def _ends(durations: Sequence[int | None]) -> list[int]:
    """The time at the end of each segment, as far as the first that was not timed."""
    return list(accumulate(time or 0 for time in takewhile(bool, durations)))
