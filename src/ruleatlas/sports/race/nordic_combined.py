"""Nordic combined by the Gundersen method."""

from fractions import Fraction
from random import Random
from typing import Annotated, Literal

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
    Remark,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded, time_text
from ruleatlas.sports.field import FieldLaw, Standing, named, ranked
from ruleatlas.sports.hill import STYLE_SCALE, Compensation, Deduction, Length, distance_points, jump_points
from ruleatlas.sports.race.pieces import (
    LONGEST,
    MINUTE,
    RACE_LAWS,
    SECOND,
    TENTHS,
    Clock,
    Course,
    CourseLaw,
    Metres,
    OrderLaw,
    Penalties,
    PenaltyLaw,
    Points,
    Rank,
    Run,
    Sheet,
    SplitLaw,
    Time,
)

EARLIEST_WAVE_S = 60
MOST_POINTS = 25_000

KPoint = Annotated[int, between(10, 200)]
MetreValue = Annotated[int, between(10, 60)]
JumpPoints = Annotated[int, between(0, MOST_POINTS)]
StyleMarks = Annotated[list[Annotated[int, between(0, 200)]], length(5)]


class Law(Laws):
    JUMP = (
        "A jump is measured down to half a metre and scores 60 points at K, by default 90 m with 2.0 points for"
        " each metre more or less. The middle three of five style marks and the wind and gate compensation are"
        " added, and deductions taken off. The total is at least 0, and a fall still counts."
    )
    DEFICITS = (
        "Closing the jump gives each classified jumper a start: {options.points_per_minute} points behind the"
        " leader are a minute, rounded to the nearest second. A disqualification before the race begins"
        " recalculates them. A race sheet may also stand alone, with no jumps."
    )
    PURSUIT = (
        "The race is decided at the line, and its time runs from the leader's start. An early start takes a"
        " penalty."
    )
    WAVE = (
        "Where there is a wave, all with a greater deficit leave in it, and the rest is added to their time."
    )


class Options(Variant):
    points_per_minute: Annotated[int, between(10, 60), note("The jump points that make a minute.")] = 15
    wave_after_s: Annotated[int, between(0, 600), note("When the wave leaves, from 60 s up; 0 for none.")] = 0

    def __post_init__(self) -> None:
        if 0 < self.wave_after_s < EARLIEST_WAVE_S:
            raise ValueError(f"a wave leaves after at least {EARLIEST_WAVE_S} s")


class Hill(Data, kw_only=True, omit_defaults=True):
    k_point_m: KPoint = 90
    metre_value_tenths: MetreValue = 20


class CombinedSheet(Sheet, kw_only=True, omit_defaults=True):
    phase: Literal["entries", "jump", "interval", "race"] = "entries"
    hill: Hill
    jumps_tenths: PerSeat[JumpPoints | None]
    lead_tenths: JumpPoints = 0
    """The score from which the deficits were taken."""


class NordicCombined(Course[CombinedSheet], Penalties[CombinedSheet]):
    about = About(
        scope="One jump and a Gundersen pursuit: jump points, start deficits, waves, penalties and the finish.",
        basis="FIS Nordic Combined International Competition Rules, 2024.",
        limitations=(
            "Wind and gate compensation are entered as points, not computed.",
            "The provisional jump, the compact and mass-start formats and team events are not covered.",
        ),
    )
    laws = (Law, *RACE_LAWS, OrderLaw, CourseLaw, SplitLaw, PenaltyLaw)
    participants = Participants(1, 100)
    options: Options
    precision = TENTHS
    start_mode = "pursuit"
    by_order = True
    early_start_ms = TENTHS.step_ms
    typical_ms = 25 * MINUTE

    def initial(self) -> CombinedSheet:
        return self.blank(CombinedSheet, hill=Hill(), jumps_tenths=[None] * self.players)

    def setup(
        self,
        sheet: CombinedSheet,
        points: Points | None = None,
        limit_ms: Time | None = None,
        distance_m: Metres | None = None,
        k_point_m: KPoint | None = None,
        metre_value_tenths: MetreValue | None = None,
    ) -> None:
        """Describe the hill and the course. What is left out stays as it was."""
        if (k_point_m or metre_value_tenths) and sheet.phase != "entries":
            raise Law.JUMP.broken("the first jump has fixed the hill")
        sheet.hill.k_point_m = k_point_m or sheet.hill.k_point_m
        sheet.hill.metre_value_tenths = metre_value_tenths or sheet.hill.metre_value_tenths
        super().setup(sheet, points, limit_ms, distance_m)

    # The jump

    def jumping(self, sheet: CombinedSheet) -> None:
        """The jump is open."""
        if sheet.phase not in ("entries", "jump"):
            raise Law.DEFICITS.broken("the jump is closed")

    @event(when=jumping, law=Law.JUMP, weight=40)
    def marks(
        self,
        sheet: CombinedSheet,
        player: Seat,
        distance_cm: Length | None = None,
        style_tenths: StyleMarks | None = None,
        wind_tenths: Compensation = 0,
        gate_tenths: Compensation = 0,
        deduction_tenths: Deduction = 0,
        total_tenths: JumpPoints | None = None,
    ) -> None:
        """Record a jump: its distance, style marks and compensation, or the total that the sheet gives."""
        if (status := sheet.round.runs[player].status) not in (None, "dsq"):
            raise FieldLaw.STATUS.broken(f"{who(player)} is {status}")
        if sheet.jumps_tenths[player] is not None:
            raise Law.JUMP.broken(f"{who(player)} has already jumped")

        if distance_cm is not None and style_tenths:
            distance = distance_points(distance_cm, sheet.hill.k_point_m, sheet.hill.metre_value_tenths)
            style = sum(sorted(style_tenths)[1:-1])
            points = jump_points(distance, style, wind_tenths + gate_tenths, deduction_tenths)
            if total_tenths not in (None, points):
                raise Law.JUMP.broken(f"the jump of {who(player)} scores {decimal_text(points, 1)}")
            total_tenths = points
        if total_tenths is None:
            raise Law.JUMP.needs("a jump takes a distance and five style marks, or its total")
        sheet.jumps_tenths[player], sheet.phase = total_tenths, "jump"

    def marks_values(self) -> Limits:
        return {"style_tenths": STYLE_SCALE}

    def marks_sample(self, sheet: CombinedSheet, rng: Random) -> Json | None:
        style = [rng.randrange(160, 200, 5) for _ in range(5)]
        return self.sample_for_next(sheet, rng, distance_cm=rng.randrange(8000, 10_000), style_tenths=style)

    @event(when=jumping, weight=3)
    def close_round(self, sheet: CombinedSheet) -> None:
        """Close the jump, which gives everyone their start."""
        if waiting := self.unresolved(sheet):
            raise Law.DEFICITS.broken(f"there is neither a jump nor a status for {named(waiting)}")
        sheet.phase = "interval"
        self._set_starts(sheet)

    def _set_starts(self, sheet: CombinedSheet) -> None:
        jumps = {
            seat: points
            for seat, points in enumerate(sheet.jumps_tenths)
            if points is not None and not self._is_out_of_jump(sheet, seat)
        }
        sheet.lead_tenths = max(jumps.values(), default=0)
        longest_wait = self.options.wave_after_s * SECOND or LONGEST
        for seat, slot in enumerate(sheet.round.slots):
            slot.deficit_ms = min(self._deficit_ms(sheet, seat), longest_wait) if seat in jumps else None

    def _is_out_of_jump(self, sheet: CombinedSheet, player: int) -> bool:
        """A jumper who merely stays away from the race keeps their jump, and so the others their deficits."""
        return bool(sheet.entrants[player].status) or sheet.round.runs[player].status not in (None, "dns")

    def _deficit_ms(self, sheet: CombinedSheet, player: int) -> int:
        points = sheet.jumps_tenths[player]
        behind = 0 if points is None else max(sheet.lead_tenths - points, 0)
        return rounded(Fraction(behind * MINUTE, self.options.points_per_minute * 10), SECOND)

    # Statuses

    def has_begun(self, sheet: CombinedSheet, player: int, /) -> bool:
        jumped = sheet.phase == "jump" and sheet.jumps_tenths[player] is not None
        return jumped or super().has_begun(sheet, player)

    def status(self, sheet: CombinedSheet, player: Seat, code: Label, reason: Remark | None = None) -> None:
        """Record that a player has no ordinary result, in the jump or in the race."""
        super().status(sheet, player, code, reason)
        if sheet.phase == "interval" and code == "dsq":
            self._set_starts(sheet)
        elif sheet.phase == "interval" and code != "dns":
            sheet.phase = "race"

    def disqualify(self, sheet: CombinedSheet, player: Seat, reason: Remark | None = None) -> None:
        super().disqualify(sheet, player, reason)
        if sheet.phase == "interval":
            self._set_starts(sheet)

    # The race

    def racing(self, sheet: CombinedSheet) -> None:
        """No jump is in progress."""
        if sheet.phase == "jump":
            raise Law.DEFICITS.broken("the jump must be closed before the race")

    def after_action(self, sheet: CombinedSheet, /) -> None:
        heat = sheet.round.heats.get("1")
        if heat and sheet.phase in ("entries", "interval"):
            runs = sheet.round.runs
            if heat.started or any(runs[seat].finished or not runs[seat].status for seat in heat.away):
                sheet.phase = "race"

    def finish(
        self,
        sheet: CombinedSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        ski_time_ms: Time | None = None,
    ) -> None:
        """Record a finish: the time since the leader's start or the skier's own time, and the judge's place."""
        waited = sheet.round.slots[player].deficit_ms
        if waited is None and sheet.lead_tenths:
            raise Law.DEFICITS.broken(f"{who(player)} was not classified in the jump")
        if ski_time_ms:
            if waited is None:
                raise Law.PURSUIT.needs(f"a ski time needs the deficit of {who(player)}")
            total = min(waited + ski_time_ms, LONGEST)
            if time_ms is not None and self.precision.official(time_ms) != self.precision.official(total):
                raise Law.PURSUIT.broken(
                    f"deficit and ski time give {who(player)} {self.precision.text(total)}"
                )
            time_ms = total
        super().finish(sheet, player, time_ms, clock_ms, place)

    def added_ms(self, sheet: CombinedSheet, player: int, run: Run) -> int:
        wave_ms = self.options.wave_after_s * SECOND
        not_waited = max(self._deficit_ms(sheet, player) - wave_ms, 0) if wave_ms else 0
        return super().added_ms(sheet, player, run) + not_waited

    # Standings

    def starters(self, sheet: CombinedSheet) -> list[int]:
        starters = super().starters(sheet)
        if sheet.phase == "jump" or all(points is None for points in sheet.jumps_tenths):
            return starters
        slots = sheet.round.slots
        classified = (seat for seat in starters if slots[seat].deficit_ms is not None)
        return sorted(classified, key=lambda seat: (slots[seat].deficit_ms, -(sheet.jumps_tenths[seat] or 0)))

    def unresolved(self, sheet: CombinedSheet, /) -> list[int]:
        waiting = super().unresolved(sheet)
        return [seat for seat in waiting if sheet.phase != "jump" or sheet.jumps_tenths[seat] is None]

    def check_complete(self, sheet: CombinedSheet) -> None:
        self.racing(sheet)
        super().check_complete(sheet)

    def classification(self, sheet: CombinedSheet) -> list[Standing]:
        lines = super().classification(sheet)
        if sheet.phase not in ("jump", "interval"):
            return lines
        for line in lines:
            if (points := sheet.jumps_tenths[line.player]) is not None and not line.status:
                line.merit, line.mark = (-points,), decimal_text(points, 1)
        return ranked(lines)

    def working(self, sheet: CombinedSheet, player: int, run: Run) -> Json:
        working = super().working(sheet, player, run)
        points, waited = sheet.jumps_tenths[player], sheet.round.slots[player].deficit_ms
        working["jump_points"] = None if points is None else decimal_text(points, 1)
        if waited is not None:
            not_waited = self.added_ms(sheet, player, run) - run.penalty_ms
            time = self.official_ms(sheet, player, run)
            working["deficit"] = time_text(waited + not_waited)
            working["ski_time"] = None if time is None else self.precision.text(time - waited)
            working["penalty"] = self.precision.text(run.penalty_ms) if run.penalty_ms else None
        return working

    def summary(self, sheet: CombinedSheet, /) -> Json:
        return super().summary(sheet) | {"phase": sheet.phase}

    def verify_results(self, sheet: CombinedSheet, /) -> None:
        super().verify_results(sheet)
        if sheet.phase != "race" and any(run.finished for run in sheet.round.runs):
            raise Impossible("someone has finished a race that has not begun", "/phase")
