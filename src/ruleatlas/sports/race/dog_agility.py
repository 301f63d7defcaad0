"""Dog agility."""

from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing, ranked
from ruleatlas.sports.race.pieces import SECOND, Clock, Fault, Rank, Run, Time
from ruleatlas.sports.race.pieces.fault_rounds import (
    OBSTACLE_LAWS,
    FaultCount,
    FaultRounds,
    ObstacleLaw,
    ObstacleSheet,
    Track,
)

FAULT = 500
GRADES = {"excellent": 599, "very_good": 1599, "good": 2599}
ON_CONTACTS = ("missed_contact", "seesaw")


class Law(Laws):
    FAULTS = (
        "A bar, a missed contact, leaving the seesaw early, a helpful touch and a refusal each cost 5. A wrong weave"
        " entry is a refusal; missed poles cost 5 once in all. A third refusal, a wrong course, fouling or leaving"
        " the ring eliminates."
    )
    COURSE_TIME = (
        "The usual course is 20 obstacles in 60 s. Each hundredth over the standard time costs 0.01, and passing"
        " the maximum, usually 120 s, eliminates."
    )
    RESULT = (
        "Fewest faults wins, in hundredths the placement's score; then fewer course faults, unless `tie_break` is"
        " `time`; then time. A run is excellent to 5.99, very good to 15.99 and good to 25.99."
    )
    TWO_RUNS = (
        "A second run is jumping, with no contact obstacles. All may start it; faults and times are summed, and a"
        " status in either run leaves no place."
    )


class Options(Variant):
    runs: Annotated[Literal[1, 2], note("Agility alone, or agility and jumping.")] = 1
    tie_break: Annotated[Literal["course_faults", "time"], note("What first separates equal faults.")] = (
        "course_faults"
    )


class DogAgility(FaultRounds[ObstacleSheet]):
    about = About(
        scope="An agility class of one or two runs: faults, refusals, time faults, elimination and grades.",
        basis="FCI Agility Regulations, 2023.",
        limitations=(
            "The judge calls each fault; which obstacle stands at which number is not recorded.",
            "Course faults as the first tie-break have not been checked against this edition.",
        ),
    )
    laws = (*OBSTACLE_LAWS, Law)
    participants = Participants(1, 500)
    options: Options
    counted = {
        "faults": ("bar", *ON_CONTACTS, "touch", "missed_poles"),
        "refusals": ("refusal", "weave_entry"),
    }
    tariff = {
        **dict.fromkeys((*counted["faults"], *counted["refusals"]), 0),
        **dict.fromkeys(("wrong_course", "fouling", "left_ring"), "el"),
    }

    def configure(self) -> None:
        self.most_rounds = self.options.runs

    def initial(self) -> ObstacleSheet:
        return self.blank_rounds(ObstacleSheet)

    def new_track(self) -> Track:
        return Track(obstacles=20, allowed_ms=60 * SECOND, limit_ms=120 * SECOND)

    @event(law=ObstacleLaw.COURSE, weight=0.3)
    def setup(
        self,
        sheet: ObstacleSheet,
        obstacles: Annotated[int, between(15, 22)] | None = None,
        allowed_ms: Time | None = None,
        limit_ms: Time | None = None,
        round: Annotated[int, between(1, 2)] | None = None,
    ) -> None:
        """Set a run's obstacles, its standard time or its maximum time."""
        track = self.set_track(
            sheet, round, Track(obstacles=obstacles, allowed_ms=allowed_ms, limit_ms=limit_ms)
        )
        if (track.allowed_ms or 0) > (track.limit_ms or 0):
            raise Law.COURSE_TIME.broken("the maximum time cannot be less than the standard time")

    def setup_sample(self, sheet: ObstacleSheet, rng: Random) -> Json | None:
        return {"allowed_ms": rng.randrange(55, 65) * SECOND}

    def record_fault(self, sheet: ObstacleSheet, player: int, fault: Fault) -> None:
        if fault.kind in ON_CONTACTS and len(sheet.rounds) > 1:
            raise Law.TWO_RUNS.broken("a jumping course has no contact obstacles")
        super().record_fault(sheet, player, fault)

    def seen(self, run: Run, name: str) -> int:
        poles_again = max(run.count("missed_poles") - 1, 0) if name == "faults" else 0
        return super().seen(run, name) - poles_again

    def finish(
        self,
        sheet: ObstacleSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        faults: FaultCount | None = None,
        refusals: FaultCount | None = None,
    ) -> None:
        """Record a finish: the time, and how many faults and refusals there were."""
        self.enter_figures(sheet, player, faults=faults, refusals=refusals)
        super().finish(sheet, player, time_ms, clock_ms, place)

    def elimination(self, sheet: ObstacleSheet, player: int, run: Run) -> str | None:
        if self.tally(sheet, player, run, "refusals") >= 3:
            return "third refusal"
        limit = self.track(sheet, player, run).limit_ms
        return "maximum time" if limit and (self.official_ms(sheet, player, run) or 0) > limit else None

    def line(self, sheet: ObstacleSheet, player: int, run: Run) -> Standing:
        line = super().line(sheet, player, run)
        if (time_ms := line.score) is None:
            return line
        course = FAULT * sum(self.tally(sheet, player, run, name) for name in self.counted)
        over_ms = time_ms - (self.track(sheet, player, run).allowed_ms or time_ms)
        late = max(over_ms, 0) // self.precision.step_ms
        line.score, line.mark = course + late, decimal_text(course + late, 2)
        line.merit = (line.score, course if self.options.tie_break == "course_faults" else 0, time_ms)
        line.working |= {
            "course_faults": decimal_text(course, 2),
            "time_faults": decimal_text(late, 2),
            "grade": next((name for name, most in GRADES.items() if line.score <= most), None),
        }
        return line

    def standings(self, sheet: ObstacleSheet, /) -> list[Standing]:
        if self.most_rounds == 1:
            return self.classification(sheet)
        rounds = [self.round_lines(sheet, round_) for round_ in sheet.rounds]
        for lines in rounds:
            ranked(lines)
        return ranked(map(self._combined, *rounds))

    def _combined(self, *runs: Standing) -> Standing:
        line = Standing(runs[0].player, status=next((run.status for run in runs if run.status), None))
        line.working["runs"] = [
            {"run": number, "place": run.place, "mark": run.mark, "status": run.status} | run.working
            for number, run in enumerate(runs, 1)
        ]
        merits = [run.merit for run in runs if run.merit]
        if merits and not line.status:
            faults, course_faults, time_ms = map(sum, zip(*merits, strict=True))
            line.score, line.mark = faults, decimal_text(faults, 2)
            line.merit = (-len(merits), faults, course_faults, time_ms)
            line.working["time"] = self.precision.text(time_ms)
        return line
