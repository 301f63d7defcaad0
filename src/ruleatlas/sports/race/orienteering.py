"""Foot orienteering, point to point or for a score."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.core.figures import rounded_up
from ruleatlas.sports.field import Standing, named
from ruleatlas.sports.race.pieces import (
    MINUTE,
    RACE_LAWS,
    SECOND,
    SECONDS,
    Clock,
    OrderLaw,
    Race,
    Rank,
    Run,
    Sheet,
    StartMode,
    Time,
)

MOST_CONTROLS = 200
MOST_PUNCHES = 500

Code = Annotated[int, between(1, 9999)]
Codes = Annotated[list[Code], length(1, MOST_CONTROLS)]
Alike = Annotated[list[Code], length(1, 10)]
Value = Annotated[int, between(0, 1000)]
Punches = Annotated[list[Code], length(0, MOST_PUNCHES)]
PunchTimes = Annotated[list[Clock | None], length(0, MOST_PUNCHES)]
Total = Annotated[int, between(-1_000_000, 1_000_000)]

START_MODES: dict[str, StartMode] = {
    "interval": "interval",
    "punch": "own",
    "mass": "mass",
    "pursuit": "pursuit",
}


class Law(Laws):
    COURSE = (
        "A course is a list of control codes, any of which may have alternatives or come several times. The first"
        " reading fixes it, but the limit may still change. With no course, results are taken as checked."
    )
    PUNCHES = (
        "A card is good if it holds the course in order, with a punch for each visit. Extra and wrong punches do no"
        " harm, and their times decide nothing. Otherwise it is `mp`, unless officials vouch for what it lacks."
    )
    STARTS = (
        "Runners leave {options.interval_s} s apart and are timed from the schedule, or from their own start punch;"
        " equal times then share a place. Mass starts and pursuits on a line course are decided at the finish."
    )
    TIME_LIMITS = "On a line course a time beyond the limit is `ot`, unless the card is `mp`."
    SCORE = (
        "On a score course each control counts once, in any order, for its value or else 1. Each minute begun"
        " after the limit costs {options.late_points_per_minute}. The most points win, then the least time, and a"
        " placement's score is its points."
    )


class Options(Variant):
    start: Annotated[Literal["interval", "punch", "mass", "pursuit"], note("How the runners leave.")] = (
        "interval"
    )
    interval_s: Annotated[int, between(30, 300), note("The gap between interval starts.")] = 120
    format: Annotated[Literal["line", "score"], note("Controls in order, or in any order for points.")] = (
        "line"
    )
    late_points_per_minute: Annotated[
        int, between(0, 100), note("What lateness costs on a score course.")
    ] = 1


class Control(Data, kw_only=True, omit_defaults=True):
    codes: Alike
    """Its own code, then any alternatives."""
    value: Value = 1


class Card(Data, kw_only=True, omit_defaults=True, gc=False):
    punches: Punches | None = None
    times_ms: PunchTimes = []
    vouched: Annotated[list[Rank], length(0, MOST_CONTROLS)] = []
    """The numbers of the controls on the course."""
    points: Total | None = None


class ForestSheet(Sheet, kw_only=True, omit_defaults=True):
    cards: PerSeat[Card]
    controls: Annotated[list[Control], length(0, MOST_CONTROLS)] = []


class Orienteering(Race[ForestSheet]):
    about = About(
        scope="A line or score course: starts, punch cards, mispunches, vouched controls, limits and leg times.",
        basis="IOF Foot Orienteering Competition Rules, 2025.",
        limitations=(
            "Everyone runs the same course, so forked courses and relays need a state for each variation.",
            "Officials decide whether a backup mark proves a visit; only their decision is recorded.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, Law)
    participants = Participants(1, 2000)
    options: Options
    precision = SECONDS
    large_field = True
    typical_ms = 42 * MINUTE

    def configure(self) -> None:
        self.start_mode, self.interval_ms = START_MODES[self.options.start], self.options.interval_s * SECOND
        self.for_score = self.options.format == "score"
        self.by_order = self.options.start in ("mass", "pursuit") and not self.for_score
        if not self.for_score:
            self.codes = (*self.codes, "mp", "ot")

    def initial(self) -> ForestSheet:
        return self.blank(ForestSheet, cards=[Card() for _ in self.seats])

    @event(law=Law.COURSE)
    def setup(
        self,
        sheet: ForestSheet,
        controls: Codes | None = None,
        alternatives: Annotated[list[Alike], length(1, MOST_CONTROLS)] | None = None,
        values: Annotated[list[Value], length(1, MOST_CONTROLS)] | None = None,
        limit_ms: Time | None = None,
    ) -> None:
        """Give the limit, or the course: its codes, groups of codes that stand for one control, and values."""
        sheet.limit_ms = limit_ms or sheet.limit_ms
        if controls is None:
            if alternatives or values:
                raise Law.COURSE.needs("give the controls as well")
            return
        if sheet.under_way:
            raise Law.COURSE.broken("the race has begun, so its course is fixed")
        sheet.controls = _course(controls, alternatives or [], values or [1] * len(controls))
        self._check_course(sheet)

    def setup_values(self) -> Limits:
        return {} if self.for_score else {"values": ()}

    def setup_sample(self, sheet: ForestSheet, rng: Random) -> Json | None:
        return {"controls": rng.sample(range(31, 60), 4), "limit_ms": 2 * self.typical_ms}

    def _check_course(self, sheet: ForestSheet) -> None:
        codes = [code for control in sheet.controls for code in control.codes]
        if self.for_score and len(set(codes)) < len(codes):
            raise Law.SCORE.broken("on a score course no code comes twice")

    # Cards

    @event(law=Law.PUNCHES, weight=0.1)
    def read_out(
        self, sheet: ForestSheet, player: Seat, punches: Punches, punch_times_ms: PunchTimes | None = None
    ) -> None:
        """Read a runner's card: the codes in the order punched, and the time since the start of each, if known."""
        self.on_course(sheet, player)
        card = sheet.cards[player]
        if card.punches not in (None, punches):
            raise Law.PUNCHES.broken(f"the card of {who(player)} has been read, with other punches")
        if punch_times_ms and len(punch_times_ms) != len(punches):
            raise Law.PUNCHES.broken(f"there are {len(punches)} punches but {len(punch_times_ms)} times")
        card.punches, card.times_ms = punches, punch_times_ms or card.times_ms

    @event(law=Law.PUNCHES, weight=0.1)
    def vouch(self, sheet: ForestSheet, player: Seat, code: Code, visit: Rank | None = None) -> None:
        """Accept a control that a card lacks. If the course returns to that code, say at which visit."""
        self.on_course(sheet, player)
        numbers = [number for number, control in enumerate(sheet.controls, 1) if code in control.codes]
        if visit is None and len(numbers) > 1:
            raise Law.PUNCHES.needs(f"the course visits {code} {len(numbers)} times, so say which visit")
        if (visit or 1) > len(numbers):
            raise Law.COURSE.broken(f"the course has no such visit to {code}")
        number, vouched = numbers[(visit or 1) - 1], sheet.cards[player].vouched
        if number in vouched:
            raise Law.PUNCHES.broken(f"that visit by {who(player)} is already vouched for")
        vouched.append(number)

    def vouch_limits(self, sheet: ForestSheet) -> Limits:
        return {"code": {code for control in sheet.controls for code in control.codes}}

    def finish(
        self,
        sheet: ForestSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        punches: Punches | None = None,
        punch_times_ms: PunchTimes | None = None,
        points: Total | None = None,
    ) -> None:
        """Record a finish, with the card if it has been read; or, for a score with no course set, the final points."""
        super().finish(sheet, player, time_ms, clock_ms, place)
        if punches is not None or punch_times_ms:
            read = sheet.cards[player].punches if punches is None else punches
            self.read_out(sheet, player, read or [], punch_times_ms)
        if self.for_score and not sheet.controls and points is None:
            raise Law.SCORE.needs("with no course set, give the points")
        if sheet.controls and points is not None:
            raise Law.SCORE.broken("the points come from the card")
        sheet.cards[player].points = points

    def finish_values(self) -> Limits:
        return {**super().finish_values(), **({} if self.for_score else {"points": ()})}

    def finish_sample(self, sheet: ForestSheet, rng: Random) -> Json | None:
        params = super().finish_sample(sheet, rng)
        if params and sheet.controls and sheet.cards[params["player"]].punches is None:
            params["punches"] = [control.codes[0] for control in sheet.controls if rng.random() < 0.97]
        elif params and self.for_score and not sheet.controls:
            params["points"] = rng.randrange(20)
        return params

    # Results

    def _lacking(self, sheet: ForestSheet, player: int) -> int | None:
        """The code of the first control of a line course that a card does not show."""
        card = sheet.cards[player]
        if self.for_score or card.punches is None:
            return None
        for number, (control, punch) in enumerate(zip(sheet.controls, _matched(sheet, card), strict=True), 1):
            if punch is None and number not in card.vouched:
                return control.codes[0]
        return None

    def _late_ms(self, sheet: ForestSheet, run: Run) -> int:
        return max(self.precision.official(run.time_ms or 0) - sheet.limit_ms, 0) if sheet.limit_ms else 0

    def status_of(self, sheet: ForestSheet, player: int, run: Run) -> str | None:
        if self.for_score or run.status not in (None, "ot"):
            return run.status
        if run.finished and self._lacking(sheet, player):
            return "mp"
        return "ot" if self._late_ms(sheet, run) else run.status

    def line(self, sheet: ForestSheet, player: int, run: Run) -> Standing:
        line = super().line(sheet, player, run)
        if self.for_score and line.merit is not None:
            card = sheet.cards[player]
            minutes = rounded_up(self._late_ms(sheet, run), MINUTE) // MINUTE
            lost = minutes * self.options.late_points_per_minute if card.points is None else 0
            points = _collected(sheet, card) - lost
            line.merit, line.score, line.mark = (-points, line.score), points, str(points)
            line.working |= {"late_points": lost} if lost else {}
        return line

    def annotate(self, sheet: ForestSheet, standings: list[Standing]) -> None:
        if not self.for_score:
            super().annotate(sheet, standings)

    def working(self, sheet: ForestSheet, player: int, run: Run) -> Json:
        own = {
            "at": self._lacking(sheet, player) if run.finished else None,
            "legs": self._legs(sheet, player, run),
        }
        return super().working(sheet, player, run) | own

    def _legs(self, sheet: ForestSheet, player: int, run: Run) -> list[str | None] | None:
        """The time to each control and to the finish, where both ends have readings that run forward."""
        card = sheet.cards[player]
        if self.for_score or not (card.times_ms and sheet.controls):
            return None
        readings = [None if punch is None else card.times_ms[punch] for punch in _matched(sheet, card)]
        left = sheet.round.slots[player].deficit_ms or 0
        times = [reading and self.precision.official(reading) for reading in (left, *readings, run.time_ms)]
        return [
            None if start is None or end is None or end < start else self.precision.text(end - start)
            for start, end in pairwise(times)
        ]

    def missing_facts(self, sheet: ForestSheet, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        unread = [
            line.player for line in standings if line.place and sheet.cards[line.player].punches is None
        ]
        return [*facts, f"the card of {named(unread)}"] if unread and sheet.controls else facts

    def verify_results(self, sheet: ForestSheet, /) -> None:
        super().verify_results(sheet)
        self._check_course(sheet)
        for seat, card in enumerate(sheet.cards):
            if card.times_ms and len(card.times_ms) != len(card.punches or ()):
                raise Impossible(f"the card of {who(seat)} has more or fewer times than punches", "/cards")


def _course(
    codes: Sequence[int], alternatives: Sequence[Sequence[int]], values: Sequence[int]
) -> list[Control]:
    if len(values) != len(codes):
        raise Law.SCORE.broken(f"there are {len(codes)} controls but {len(values)} values")
    group_of = {code: group for group in alternatives for code in group}
    if len(group_of) < sum(map(len, alternatives)) or any(
        set(codes).isdisjoint(group) for group in alternatives
    ):
        raise Law.COURSE.broken(
            "each group of alternatives must hold a code of the course, and none of another group"
        )
    return [
        Control(codes=[code, *(other for other in group_of.get(code, ()) if other != code)], value=value)
        for code, value in zip(codes, values, strict=True)
    ]


def _matched(sheet: ForestSheet, card: Card) -> list[int | None]:
    """For each control, the index of the earliest punch that serves for it. A vouched control takes none."""
    punches, following = card.punches or [], 0
    matched: list[int | None] = []
    for number, control in enumerate(sheet.controls, 1):
        later = () if number in card.vouched else range(following, len(punches))
        found = next((index for index in later if punches[index] in control.codes), None)
        matched.append(found)
        following = following if found is None else found + 1
    return matched


def _collected(sheet: ForestSheet, card: Card) -> int:
    if card.points is not None:
        return card.points
    punched = set(card.punches or ())
    return sum(
        control.value
        for number, control in enumerate(sheet.controls, 1)
        if number in card.vouched or not punched.isdisjoint(control.codes)
    )
