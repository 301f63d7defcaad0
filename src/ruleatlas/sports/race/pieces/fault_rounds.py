"""Rounds over obstacles: faults by obstacle or as counts, a time allowed, and elimination."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from ruleatlas.core import Data, Json, Label, Laws, Seat, between, who
from ruleatlas.core.fields import PerSeat
from ruleatlas.sports.race.pieces.details import round_index, verify_details
from ruleatlas.sports.race.pieces.race import RACE_LAWS, LawList
from ruleatlas.sports.race.pieces.restarts import RerunLaw, Reruns, void_run
from ruleatlas.sports.race.pieces.runs import RoundLaw, Rounds
from ruleatlas.sports.race.pieces.sanctions import Faults
from ruleatlas.sports.race.pieces.sheet import Fault, Metres, Run, Sheet
from ruleatlas.sports.race.pieces.timing import Time

MOST_OBSTACLES = 60

Obstacles = Annotated[int, between(1, MOST_OBSTACLES)]
Figure = Annotated[int, between(0, 100_000)]
FaultCount = Annotated[int, between(0, 99)]


class ObstacleLaw(Laws):
    COURSE = "A round's first result fixes its obstacles. Its times may still be changed, for everyone alike."
    COUNTS = (
        "Faults are given one by one or as the sheet's figures, and where both are given they must agree."
    )


OBSTACLE_LAWS: LawList = (*RACE_LAWS, RoundLaw, RerunLaw, ObstacleLaw)


class Track(Data, kw_only=True, omit_defaults=True):
    obstacles: Obstacles | None = None
    allowed_ms: Time | None = None
    limit_ms: Time | None = None
    length_m: Metres | None = None


class ObstacleSheet(Sheet, kw_only=True, omit_defaults=True):
    tracks: list[Track]
    figures: list[PerSeat[dict[Label, Figure]]]
    """By round, what the result sheet gives for each run besides its time."""


class FaultRounds(Rounds[ObstacleSheet], Faults[ObstacleSheet], Reruns[ObstacleSheet]):
    codes: Sequence[str] = ("dns", "dnf", "dsq", "el")
    fault_places: Sequence[int] = range(1, MOST_OBSTACLES + 1)
    counted: Mapping[str, Sequence[str]] = {}
    """Each figure of the sheet, and the kinds of fault that it counts."""

    def new_track(self) -> Track:
        return Track()

    def elimination(self, sheet: ObstacleSheet, player: int, run: Run) -> str | None:
        """Why a run's faults or its time eliminate it, if they do."""
        return None

    def initial(self) -> ObstacleSheet:
        rounds = range(self.most_rounds)
        figures: list[list[dict[str, int]]] = [[{} for _ in self.seats] for _ in rounds]
        return self.blank(ObstacleSheet, tracks=[self.new_track() for _ in rounds], figures=figures)

    def track(self, sheet: ObstacleSheet, player: int, run: Run) -> Track:
        return sheet.tracks[round_index(sheet, player, run)]

    def figures(self, sheet: ObstacleSheet, player: int, run: Run) -> dict[str, int]:
        return sheet.figures[round_index(sheet, player, run)][player]

    def set_track(self, sheet: ObstacleSheet, number: int | None, given: Track) -> Track:
        """Change the track of the round with this number, or else of the present one."""
        number = number or len(sheet.rounds)
        if not len(sheet.rounds) <= number <= self.most_rounds:
            raise ObstacleLaw.COURSE.broken(f"round {number} is not still to be ridden or run")
        track = sheet.tracks[number - 1]
        begun = number == len(sheet.rounds) and sheet.round.order is not None
        if begun and given.obstacles not in (None, track.obstacles):
            raise ObstacleLaw.COURSE.broken("the round has begun, so its obstacles are fixed")
        for name in Track.__struct_fields__:
            setattr(track, name, getattr(given, name) or getattr(track, name))
        return track

    def enter_figures(self, sheet: ObstacleSheet, player: Seat, **given: int | None) -> None:
        run = self.on_course(sheet, player)
        for name, figure in given.items():
            if figure is not None:
                if 0 < self.seen(run, name) < figure:
                    raise ObstacleLaw.COUNTS.broken(
                        f"the faults of {who(player)} do not make {figure} {name}"
                    )
                self.figures(sheet, player, run)[name] = figure

    def seen(self, run: Run, name: str) -> int:
        return sum(map(run.count, self.counted.get(name, ())))

    def tally(self, sheet: ObstacleSheet, player: int, run: Run, name: str) -> int:
        return self.figures(sheet, player, run).get(name, self.seen(run, name))

    def record_fault(self, sheet: ObstacleSheet, player: int, fault: Fault) -> None:
        obstacles = sheet.tracks[len(sheet.rounds) - 1].obstacles
        if obstacles and (fault.at or 0) > obstacles:
            raise ObstacleLaw.COURSE.broken(f"the course has {obstacles} obstacles")
        super().record_fault(sheet, player, fault)

    def check_run(self, sheet: ObstacleSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        for name, figure in self.figures(sheet, player, run).items():
            if self.seen(run, name) > figure:
                raise ObstacleLaw.COUNTS.broken(f"the sheet gives {who(player)} only {figure} {name}")

    def status_of(self, sheet: ObstacleSheet, player: int, run: Run) -> str | None:
        return run.status or ("el" if self.elimination(sheet, player, run) else None)

    def working(self, sheet: ObstacleSheet, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {
            "reason": run.reason or self.elimination(sheet, player, run)
        }

    def fresh_run(self, sheet: ObstacleSheet, player: int, voided: Run) -> Run:
        self.figures(sheet, player, voided).clear()
        return void_run(voided)

    def verify_results(self, sheet: ObstacleSheet, /) -> None:
        if len(sheet.tracks) != self.most_rounds:
            raise ObstacleLaw.COURSE.broken("each round has one course")
        verify_details(sheet, sheet.figures, self.most_rounds, {})
        super().verify_results(sheet)


def started_periods(over_ms: int, period_ms: int) -> int:
    return max(-(-over_ms // period_ms), 0)
