"""The individual time trial on the road."""

from fractions import Fraction
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, PerSeat, Seat, Variant, between, event, note, who
from ruleatlas.core.figures import decimal_text, rounded_up, time_text
from ruleatlas.sports.field import Standing, placed
from ruleatlas.sports.race.pieces import (
    HOUR,
    MINUTE,
    PRECISIONS,
    RACE_LAWS,
    SECOND,
    Course,
    CourseLaw,
    FaultLaw,
    Faults,
    Penalties,
    PenaltyLaw,
    Round,
    Run,
    Sheet,
    SplitLaw,
)


class Law(Laws):
    TIME_TRIAL = (
        "Riders leave {options.interval_s} s apart unless the list says otherwise, and are timed from the schedule"
        " even if late. An early start takes a penalty. A rider who is caught rides on, and mishaps earn no time"
        " back. Equal results share a place, whatever the controls showed."
    )
    PERCENTAGE_LIMIT = (
        "Where there is a percentage limit, a rider is `ot` who is slower than the best result plus that share,"
        " rounded up to a second. It moves with the best result until that is confirmed."
    )
    READMISSION = "The commissaires may readmit a rider who is outside a limit or a cut-off."
    AVERAGE_SPEED = "Where the distance is known, average speed is shown, rounded down to 0.001 km/h."


class Options(Variant):
    interval_s: Annotated[int, between(30, 300), note("The gap between starts.")] = 60
    precision: Annotated[
        Literal["hundredth", "thousandth", "tenth", "second"], note("What times are cut to.")
    ] = "hundredth"
    time_limit_percent: Annotated[int, between(0, 100), note("The limit over the best time; 0 for none.")] = 0


class TrialSheet(Sheet, kw_only=True, omit_defaults=True):
    readmitted: PerSeat[bool]


class RoadCycling(Course[TrialSheet], Penalties[TrialSheet], Faults[TrialSheet]):
    about = About(
        scope="An individual time trial: the schedule, controls, penalties, time limits and average speed.",
        basis="UCI Cycling Regulations, Part 2, 2025.",
        limitations=(
            "The commissaires set the penalties for drafting and help; their table is not applied.",
            "The rounding of the percentage limit and of average speed is this library's convention.",
        ),
    )
    laws = (Law, *RACE_LAWS, CourseLaw, SplitLaw, PenaltyLaw, FaultLaw)
    participants = Participants(1, 250)
    options: Options
    start_mode = "interval"
    early_start_ms = 1
    tariff = {"short_cut": "dsq", "illegal_bicycle": "dsq"}
    typical_ms = 36 * MINUTE

    def configure(self) -> None:
        self.interval_ms = self.options.interval_s * SECOND
        self.precision = PRECISIONS[self.options.precision]

    def initial(self) -> TrialSheet:
        return self.blank(TrialSheet, readmitted=[False] * self.players)

    @event(law=Law.READMISSION, weight=0.1)
    def readmit(self, sheet: TrialSheet, player: Seat) -> None:
        """The commissaires let a rider who is out of time back into the result."""
        if self.round_lines(sheet, sheet.round)[player].status != "ot":
            raise Law.READMISSION.broken(f"{who(player)} is not out of time")
        sheet.readmitted[player] = True
        run = sheet.round.runs[player]
        run.status, run.reason = None, None

    def status_of(self, sheet: TrialSheet, player: int, run: Run) -> str | None:
        if sheet.readmitted[player]:
            return run.status or ("mp" if self.point_missed(sheet, player, run) else None)
        return super().status_of(sheet, player, run)

    def _percentage_limit_ms(self, lines: list[Standing]) -> int | None:
        results = [line.score for line in lines if line.score is not None]
        if not (results and self.options.time_limit_percent):
            return None
        return rounded_up(Fraction(min(results) * (100 + self.options.time_limit_percent), 100), SECOND)

    def round_lines(self, sheet: TrialSheet, round_: Round) -> list[Standing]:
        lines = super().round_lines(sheet, round_)
        limit = self._percentage_limit_ms(lines)
        for line, run in zip(lines, round_.runs, strict=True):
            time = self.official_ms(sheet, line.player, run)
            if (
                limit
                and line.score
                and time
                and min(time, line.score) > limit
                and not sheet.readmitted[line.player]
            ):
                line.merit, line.score, line.status = None, None, "ot"
        return lines

    def working(self, sheet: TrialSheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {"readmitted": sheet.readmitted[player] or None}

    def annotate(self, sheet: TrialSheet, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        for line in placed(standings):
            if sheet.distance_m and line.score:
                line.working["speed_km_h"] = decimal_text(sheet.distance_m * HOUR // line.score, 3)

    def summary(self, sheet: TrialSheet, /) -> Json:
        limit = self._percentage_limit_ms(self.round_lines(sheet, sheet.round))
        own = {"splits": self.split_standings(sheet), "time_limit": limit and time_text(limit)}
        return super().summary(sheet) | own
