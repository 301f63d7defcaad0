"""Rounds over obstacles: faults by obstacle or as counts, a time allowed, and elimination."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from ruleatlas.core import Data, Json, Label, Laws, PerSeat, Seat, between, who
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.field import Standing, named
from ruleatlas.sports.race.pieces.details import round_index, verify_details
from ruleatlas.sports.race.pieces.race import RACE_LAWS, LawList
from ruleatlas.sports.race.pieces.restarts import RerunLaw, Reruns, void_run
from ruleatlas.sports.race.pieces.runs import RoundLaw, Rounds
from ruleatlas.sports.race.pieces.sanctions import Faults
from ruleatlas.sports.race.pieces.sheet import Fault, Metres, Run, Sheet
from ruleatlas.sports.race.pieces.timing import Precision, Time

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


R = TypeVar("R", bound=ObstacleSheet)


class InSeconds(Precision):
    """Rounds over obstacles or gates are printed as 96.47, not as 1:36.47."""

    def text(self, time_ms: int) -> str:
        return decimal_text(time_ms // self.step_ms, self.decimals)


class FaultRounds(Rounds[R], Faults[R], Reruns[R]):
    codes: Sequence[str] = ("dns", "dnf", "dsq", "el")
    precision: Precision = InSeconds(2)
    fault_places: Sequence[int] = range(1, MOST_OBSTACLES + 1)
    counted: Mapping[str, Sequence[str]] = {}
    """Each figure of the sheet, and the kinds of fault that it counts."""

    def new_track(self) -> Track:
        return Track()

    def elimination(self, sheet: R, player: int, run: Run) -> str | None:
        """Why a run's faults or its time eliminate it, if they do."""
        return None

    def blank_rounds(self, shape: type[R], **own_fields: Any) -> R:
        rounds = range(self.most_rounds)
        figures: list[list[dict[str, int]]] = [[{} for _ in self.seats] for _ in rounds]
        return self.blank(shape, tracks=[self.new_track() for _ in rounds], figures=figures, **own_fields)

    def track(self, sheet: R, player: int, run: Run) -> Track:
        return sheet.tracks[round_index(sheet, player, run)]

    def figures(self, sheet: R, player: int, run: Run) -> dict[str, int]:
        return sheet.figures[round_index(sheet, player, run)][player]

    def set_track(self, sheet: R, number: int | None, given: Track) -> Track:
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

    def enter_figures(self, sheet: R, player: Seat, **given: int | None) -> None:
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

    def tally(self, sheet: R, player: int, run: Run, name: str) -> int:
        return self.figures(sheet, player, run).get(name, self.seen(run, name))

    def record_fault(self, sheet: R, player: int, fault: Fault) -> None:
        obstacles = sheet.tracks[len(sheet.rounds) - 1].obstacles
        if obstacles and (fault.at or 0) > obstacles:
            raise ObstacleLaw.COURSE.broken(f"the course has {obstacles} obstacles")
        super().record_fault(sheet, player, fault)

    def check_run(self, sheet: R, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        for name, figure in self.figures(sheet, player, run).items():
            if self.seen(run, name) > figure:
                raise ObstacleLaw.COUNTS.broken(f"the sheet gives {who(player)} only {figure} {name}")

    def status_of(self, sheet: R, player: int, run: Run) -> str | None:
        eliminated = run.status != "dsq" and self.elimination(sheet, player, run)
        return "el" if eliminated else run.status

    def missing_facts(self, sheet: R, standings: Sequence[Standing], /) -> list[str]:
        short = [seat for seat, run in enumerate(sheet.round.runs) if self._lacks_faults(sheet, seat, run)]
        return [f"the rest of the faults that the sheet gives {named(short)}"] if short else []

    def _lacks_faults(self, sheet: R, player: int, run: Run) -> bool:
        """Faults that are entered after the sheet's figures can only be held to them at the end."""
        figures = self.figures(sheet, player, run)
        in_contention = not (sheet.entrants[player].status or self.status_of(sheet, player, run))
        return in_contention and any(0 < self.seen(run, name) < figure for name, figure in figures.items())

    def working(self, sheet: R, player: int, run: Run) -> Json:
        return super().working(sheet, player, run) | {
            "reason": run.reason or self.elimination(sheet, player, run)
        }

    def fresh_run(self, sheet: R, player: int, voided: Run) -> Run:
        self.figures(sheet, player, voided).clear()
        return void_run(voided)

    def verify_results(self, sheet: R, /) -> None:
        if len(sheet.tracks) != self.most_rounds:
            raise ObstacleLaw.COURSE.broken("each round has one course")
        verify_details(sheet, sheet.figures, self.most_rounds, {})
        super().verify_results(sheet)


def started_periods(over_ms: int, period_ms: int) -> int:
    return max(-(-over_ms // period_ms), 0)
