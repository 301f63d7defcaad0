"""Show jumping."""

from collections.abc import Sequence
from enum import IntEnum, auto
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note, who
from ruleatlas.sports.field import Standing, best, ranked
from ruleatlas.sports.race.pieces import (
    SECOND,
    Clock,
    Metres,
    Penalties,
    Rank,
    RoundLaw,
    Rounds,
    Run,
    Time,
    lateness,
)
from ruleatlas.sports.race.pieces.fault_rounds import (
    OBSTACLE_LAWS,
    FaultCount,
    FaultRounds,
    ObstacleLaw,
    Obstacles,
    ObstacleSheet,
    Track,
    started_periods,
)
from ruleatlas.sports.race.pieces.timing import DAY

FAULT = 4
REBUILD_MS = 6 * SECOND
BELL_MS = 45 * SECOND
LONG_COURSE_M = 600


class Law(Laws):
    FAULTS = (
        "A knockdown costs 4, as does a first disobedience; one that displaces a fence also adds 6 s, and is no"
        " knockdown. A second disobedience, a fall, a wrong course or outside help eliminates. A combination is"
        " numbered element by element."
    )
    START = "The clock starts at the line, or 45 s after the bell if that is sooner."
    PENALTY = (
        "The 6 s, and any time `penalty`, are corrections of the clock. They are part of the round's time, and so"
        " count towards time faults and the limit."
    )
    TABLE_A = (
        "The usual course is 12 fences in 80 s. Each {options.time_fault_s} s begun over the time allowed"
        " costs 1, and more than twice that time eliminates. Fewest penalties, the placement's score, then time."
    )
    TABLE_C = (
        "Under table C a knockdown adds 4 s and time alone ranks. The limit is 120 s, or 180 s from 600 m."
    )
    JUMP_OFF = (
        "Where there is a jump-off, those level on penalties for first ride it against its own time allowed. Unless"
        " disqualified they stay ahead of the rest, even if they do not complete it;"
        " last of them come any who do not start it."
    )


class Reached(IntEnum):
    """How far a rider got, which ranks before anything else."""

    JUMP_OFF_FINISH = auto()
    JUMP_OFF_START = auto()
    JUMP_OFF = auto()
    FIRST_ROUND = auto()


class Options(Variant):
    jump_off: Annotated[bool, note("Whether equal penalties for first place are jumped off.")] = False
    table: Annotated[Literal["a", "c"], note("Faults are penalties, or seconds.")] = "a"
    time_fault_s: Annotated[Literal[1, 4], note("The period that costs one time fault.")] = 1

    def __post_init__(self) -> None:
        if self.jump_off and self.table == "c":
            raise ValueError("table C has no penalties on which to be level")


class ShowJumping(FaultRounds[ObstacleSheet], Penalties[ObstacleSheet]):
    about = About(
        scope="A jumping class under table A or C: faults, time faults, elimination and a jump-off.",
        basis="FEI Jumping Rules, 2025.",
        limitations=(
            "The jury rules on faults and stops the clock. Team and two-phase classes are not covered.",
        ),
    )
    laws = (*OBSTACLE_LAWS, Law)
    participants = Participants(1, 150)
    options: Options
    tariff = {
        **dict.fromkeys(("knockdown", "disobedience", "disobedience_with_rebuild"), 0),
        **dict.fromkeys(("fall", "wrong_course", "outside_help"), "el"),
    }
    counted = {
        "knockdowns": ("knockdown",),
        "disobediences": ("disobedience", "disobedience_with_rebuild"),
        "rebuilds": ("disobedience_with_rebuild",),
    }

    def configure(self) -> None:
        self.most_rounds, self.table_c = 1 + self.options.jump_off, self.options.table == "c"

    def initial(self) -> ObstacleSheet:
        sheet = self.blank_rounds(ObstacleSheet)
        sheet.tracks[0] = Track(obstacles=12, allowed_ms=None if self.table_c else 80 * SECOND)
        return sheet

    @event(law=ObstacleLaw.COURSE, weight=0.5)
    def setup(
        self,
        sheet: ObstacleSheet,
        obstacles: Obstacles | None = None,
        allowed_ms: Time | None = None,
        distance_m: Metres | None = None,
        round: Annotated[int, between(1, 2)] | None = None,
    ) -> None:
        """Describe this round's course, or the jump-off's; or change the time allowed."""
        if self.table_c and allowed_ms:
            raise Law.TABLE_C.broken("table C has no time allowed")
        self.set_track(sheet, round, Track(obstacles=obstacles, allowed_ms=allowed_ms, length_m=distance_m))

    def setup_sample(self, sheet: ObstacleSheet, rng: Random) -> Json | None:
        return {"distance_m": 450} if self.table_c else {"allowed_ms": 70 * SECOND}

    def start(
        self,
        sheet: ObstacleSheet,
        player: Seat | None = None,
        clock_ms: Clock | None = None,
        heat: Rank | None = None,
        bell_clock_ms: Clock | None = None,
    ) -> None:
        """A rider crosses the start line, perhaps at a known time after the bell."""
        if bell_clock_ms is not None:
            if clock_ms is None or lateness(bell_clock_ms, clock_ms) < 0:
                raise Law.START.needs("give the time, after the bell, at which the line was crossed")
            if lateness(bell_clock_ms, clock_ms) > BELL_MS:
                clock_ms = (bell_clock_ms + BELL_MS) % DAY
        super().start(sheet, player, clock_ms, heat)

    def finish(
        self,
        sheet: ObstacleSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        knockdowns: FaultCount | None = None,
        disobediences: FaultCount | None = None,
        rebuilds: FaultCount | None = None,
    ) -> None:
        """Record a finish: the running time before corrections, and the sheet's counts of faults."""
        disobediences = disobediences if disobediences is not None else rebuilds or None
        self.enter_figures(
            sheet, player, knockdowns=knockdowns, disobediences=disobediences, rebuilds=rebuilds
        )
        super().finish(sheet, player, time_ms, clock_ms, place)

    def check_run(self, sheet: ObstacleSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        knockdowns, disobediences, rebuilds = (self.tally(sheet, player, run, name) for name in self.counted)
        if rebuilds > disobediences:
            raise Law.FAULTS.broken(f"{who(player)} has more rebuilds than disobediences")

        fences = self.track(sheet, player, run).obstacles or knockdowns
        down = [fault.at for fault in run.faults if fault.kind == "knockdown" and fault.at]
        fell_twice = knockdowns > fences or len(set(down)) < len(down)
        may_have_jumped_twice = disobediences > 0  # after a refusal, a whole combination is taken again
        if fell_twice and not may_have_jumped_twice:
            raise Law.FAULTS.broken(f"{who(player)} cannot have knocked a fence down twice")

    def corrections_ms(self, sheet: ObstacleSheet, player: int, run: Run) -> int:
        return run.penalty_ms + REBUILD_MS * self.tally(sheet, player, run, "rebuilds")

    def added_ms(self, sheet: ObstacleSheet, player: int, run: Run) -> int:
        knockdowns = self.tally(sheet, player, run, "knockdowns") if self.table_c else 0
        return self.corrections_ms(sheet, player, run) + knockdowns * FAULT * SECOND

    def elimination(self, sheet: ObstacleSheet, player: int, run: Run) -> str | None:
        if self.tally(sheet, player, run, "disobediences") > 1:
            return "second disobedience"
        limit_ms = self._limit_ms(self.track(sheet, player, run))
        time_ms = (self.official_ms(sheet, player, run) or 0) + self.corrections_ms(sheet, player, run)
        return "time limit" if limit_ms and time_ms > limit_ms else None

    def _limit_ms(self, track: Track) -> int | None:
        if self.table_c:
            return (180 if (track.length_m or 0) >= LONG_COURSE_M else 120) * SECOND
        return track.allowed_ms and 2 * track.allowed_ms

    def line(self, sheet: ObstacleSheet, player: int, run: Run) -> Standing:
        line = super().line(sheet, player, run)
        if line.score is None or self.table_c:
            return line
        time, allowed = line.score, self.track(sheet, player, run).allowed_ms or line.score
        jumping = FAULT * sum(
            self.tally(sheet, player, run, name) for name in ("knockdowns", "disobediences")
        )
        late = started_periods(time - allowed, self.options.time_fault_s * SECOND)
        line.working |= {"corrected_time": line.mark, "jumping_penalties": jumping, "time_penalties": late}
        line.score, line.mark, line.merit = jumping + late, str(jumping + late), (jumping + late, time)
        return line

    def annotate(self, sheet: ObstacleSheet, standings: list[Standing]) -> None:
        if self.table_c:
            super().annotate(sheet, standings)

    def _level_for_first(self, sheet: ObstacleSheet) -> list[int]:
        lines = ranked(self.round_lines(sheet, sheet.rounds[0]))
        return sorted(line.player for line in best(lines, 1, lambda line: line.score))

    def derived_order(self, sheet: ObstacleSheet) -> list[int]:
        return self._level_for_first(sheet) if len(sheet.rounds) > 1 else list(self.seats)

    def a_round_follows(self, sheet: ObstacleSheet) -> None:
        """A jump-off is called for."""
        super().a_round_follows(sheet)
        if len(self._level_for_first(sheet)) < 2:
            raise RoundLaw.ROUNDS.broken("no two riders are level for first")

    def check_complete(self, sheet: ObstacleSheet) -> None:
        if len(sheet.rounds) < self.most_rounds and len(self._level_for_first(sheet)) > 1:
            raise Law.JUMP_OFF.broken("riders are level for first; close_round opens the jump-off")
        super(Rounds, self).check_complete(sheet)

    def classification(self, sheet: ObstacleSheet) -> list[Standing]:
        lines = self.round_lines(sheet, sheet.rounds[0])
        jumping_off = self.starters(sheet) if len(sheet.rounds) > 1 else []
        for line in lines:
            if line.merit and line.player in jumping_off:
                _add_jump_off(line, self.line(sheet, line.player, sheet.round.runs[line.player]))
            elif line.merit:
                line.merit = (Reached.FIRST_ROUND, *line.merit)
        return ranked(lines)

    def missing_facts(self, sheet: ObstacleSheet, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        jumped_off = len(sheet.rounds) > 1 and any(run.finished for run in sheet.round.runs)
        if jumped_off and not sheet.tracks[1].allowed_ms:
            facts.append("the time allowed for the jump-off")
        return facts


def _add_jump_off(line: Standing, ride: Standing) -> None:
    line.working["jump_off"] = {"mark": ride.mark, "status": ride.status} | ride.working
    if ride.merit:
        line.merit = (Reached.JUMP_OFF_FINISH, *ride.merit)
    elif ride.status == "dsq":
        line.merit, line.score, line.mark, line.status = None, None, None, "dsq"
    else:
        line.merit = (Reached.JUMP_OFF if ride.status == "dns" else Reached.JUMP_OFF_START,)
