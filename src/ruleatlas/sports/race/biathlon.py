"""Biathlon."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal, NamedTuple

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
    between,
    event,
    length,
    note,
    who,
)
from ruleatlas.sports.field import Standing, named
from ruleatlas.sports.race.pieces import (
    MINUTE,
    RACE_LAWS,
    SECOND,
    TENTHS,
    Clock,
    Course,
    CourseLaw,
    Fault,
    FaultLaw,
    Faults,
    OrderLaw,
    Penalties,
    PenaltyLaw,
    Price,
    Rank,
    Run,
    Sheet,
    SplitLaw,
    StartMode,
    Time,
)

TARGETS = 5
EVASION_MS = 2 * MINUTE
COUNTED = ("miss", "unfired_round", "skipped_loop")

Position = Literal["prone", "standing"]
Shot = Literal["hit", "miss", "cross_fire"]
Targets = Annotated[int, between(0, TARGETS)]
Misses = Annotated[list[Targets], length(1, 4)]


class Format(NamedTuple):
    start: StartMode
    positions: tuple[Position, ...]
    miss_s: int
    """Zero where a miss means a penalty loop."""


ALTERNATING: tuple[Position, ...] = ("prone", "standing", "prone", "standing")
PRONE_FIRST: tuple[Position, ...] = ("prone", "prone", "standing", "standing")
FORMATS = {
    "individual": Format("interval", ALTERNATING, 60),
    "short_individual": Format("interval", ALTERNATING, 45),
    "sprint": Format("interval", ("prone", "standing"), 0),
    "pursuit": Format("pursuit", PRONE_FIRST, 0),
    "mass_start": Format("mass", PRONE_FIRST, 0),
}


class Law(Laws):
    SHOOTING = (
        "Each bout has five targets, shot {rules.position_list}. A hit on a neighbour's target counts for nobody."
        " Misses are given as faults, as single shots or with the finish, and these must agree. A finisher has"
        " shot every bout. One of which nothing is recorded was clean, unless that athlete's shots are entered singly."
    )
    MISSES = "Each target left standing {rules.miss_wording}."
    RESULT = (
        "The result is the ski time plus the time for misses and penalties, less any credit. A time that is marked"
        " as including the misses does not take them again. An interval start is 30 s apart, and its equal results"
        " share a place; pursuits and mass starts are decided at the line."
    )
    FAULTS = (
        "A round left unfired is a miss and adds a further 120 s, as does each penalty loop not skied. A skipped"
        " bout, the wrong position or a breach of rifle safety disqualifies."
    )


class Options(Variant):
    format: Annotated[
        Literal["individual", "short_individual", "sprint", "pursuit", "mass_start"],
        note("It fixes the start, the bouts and what a miss costs."),
    ] = "individual"
    miss_penalty_s: Annotated[
        Annotated[int, between(15, 120)] | None, note("What a miss adds, if not the format's own figure.")
    ] = None

    def __post_init__(self) -> None:
        if self.miss_penalty_s and not FORMATS[self.format].miss_s:
            raise ValueError(f"in the {self.format} a miss means a penalty loop, and adds no time")


class Shooting(Data, kw_only=True, omit_defaults=True):
    shots: dict[str, Annotated[list[Shot], length(1, TARGETS)]] = {}
    """By the bout's number."""
    misses: Misses | None = None
    """As the result sheet gives them."""
    in_time: bool = False
    """The finishing time already holds what the misses add."""


class BiathlonSheet(Sheet, kw_only=True, omit_defaults=True):
    shooting: PerSeat[Shooting]


class Bout(NamedTuple):
    """All that is recorded of one bout."""

    shots: Sequence[Shot]
    unfired: int
    reported: int
    """The misses that were entered as faults."""
    on_sheet: int | None

    @property
    def misses(self) -> int:
        seen = len(self.shots) - self.shots.count("hit") + self.unfired
        return max(seen, self.reported, self.on_sheet or 0)

    @property
    def incomplete(self) -> bool:
        counted = self.on_sheet is not None or (self.reported > 0 and not self.shots)
        return not counted and len(self.shots) + self.unfired < TARGETS

    @property
    def contradictory(self) -> bool:
        if self.shots.count("hit") + self.misses > TARGETS:
            return True
        return self.on_sheet is not None and (
            self.misses > self.on_sheet or 0 < self.reported < self.on_sheet
        )


class Biathlon(Course[BiathlonSheet], Penalties[BiathlonSheet], Faults[BiathlonSheet]):
    about = About(
        scope="A biathlon individual, sprint, pursuit or mass start: shooting, loops, penalties and results.",
        basis="IBU Event and Competition Rules, 2024.",
        limitations=(
            "Range officials report shots, loops and safety; relays and their spare rounds are not covered.",
            "The two minutes for an unfired round have not been checked against the rulebook.",
        ),
    )
    laws = (*RACE_LAWS, OrderLaw, CourseLaw, SplitLaw, PenaltyLaw, FaultLaw, Law)
    participants = Participants(1, 150)
    options: Options
    precision = TENTHS
    interval_ms = 30 * SECOND
    typical_ms = 48 * MINUTE

    def configure(self) -> None:
        self.start_mode, self.positions, miss_s = FORMATS[self.options.format]
        self.miss_s = self.options.miss_penalty_s or miss_s
        self.fault_places = range(1, len(self.positions) + 1)
        loops: dict[str, Price] = {} if miss_s else {"skipped_loop": EVASION_MS}
        breaches = dict.fromkeys(("skipped_bout", "wrong_position", "rifle_safety"), "dsq")
        self.tariff = {"miss": 0, "unfired_round": EVASION_MS, **loops, **breaches}
        self.by_order = self.start_mode != "interval"
        if self.by_order:
            self.codes = (*self.codes, "lap")

    @property
    def position_list(self) -> str:
        return ", ".join(self.positions)

    @property
    def miss_wording(self) -> str:
        return f"adds {self.miss_s} s" if self.miss_s else "means a loop of 150 m, which is in the ski time"

    def initial(self) -> BiathlonSheet:
        return self.blank(BiathlonSheet, shooting=[Shooting() for _ in self.seats])

    @event(law=Law.SHOOTING, weight=0)
    def shot(
        self, sheet: BiathlonSheet, player: Seat, bout: Rank, result: Shot, position: Position | None = None
    ) -> None:
        """Record one shot, and the position from which it was fired."""
        run = self.on_course(sheet, player)
        sheet.shooting[player].shots.setdefault(str(bout), []).append(result)
        if position not in (None, self.positions[bout - 1]):
            run.exclude("dsq", f"wrong position at {bout}")
        self.check_run(sheet, player, run)

    def shot_values(self) -> Limits:
        return {"bout": self.fault_places}

    def fault(
        self, sheet: BiathlonSheet, player: Seat, kind: Label, at: Rank | None = None, count: Targets = 1
    ) -> None:
        """Record a fault at a bout; misses, unfired rounds and skipped loops take a count."""
        if kind in COUNTED and at is None:
            raise Law.FAULTS.needs("say at which bout")
        if kind not in COUNTED and count != 1:
            raise Law.FAULTS.broken(f"{kind} takes no count")
        self.on_course(sheet, player)
        if count:
            self.record_fault(sheet, player, Fault(kind=kind, at=at, count=count))

    def finish(
        self,
        sheet: BiathlonSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        misses: Misses | None = None,
        includes_misses: bool = False,
    ) -> None:
        """Record a finish: the ski time, or a time that includes the misses, and the misses of each bout."""
        shooting = sheet.shooting[player]
        if misses and shooting.misses not in (None, misses):
            raise Law.SHOOTING.broken(f"{who(player)} already has other misses")
        if includes_misses and time_ms is None:
            raise Law.RESULT.needs("give the time that includes the misses")
        run = sheet.round.runs[player]
        adds_only_misses = misses and not shooting.misses and (time_ms, clock_ms, place) == (None, None, None)
        shooting.misses = misses or shooting.misses
        shooting.in_time |= includes_misses
        if run.finished and adds_only_misses:
            self.check_run(sheet, player, run)
        else:
            super().finish(sheet, player, time_ms, clock_ms, place)

    def finish_sample(self, sheet: BiathlonSheet, rng: Random) -> Json | None:
        params = super().finish_sample(sheet, rng)
        return params and params | {"misses": [rng.choice((0, 0, 1, 2)) for _ in self.positions]}

    def _bouts(self, sheet: BiathlonSheet, player: int, run: Run) -> list[Bout]:
        shooting = sheet.shooting[player]
        return [
            Bout(
                shots=shooting.shots.get(str(number), ()),
                unfired=_count(run, "unfired_round", number),
                reported=_count(run, "miss", number),
                on_sheet=shooting.misses[number - 1] if shooting.misses else None,
            )
            for number in self.fault_places
        ]

    def _misses_ms(self, sheet: BiathlonSheet, player: int, run: Run) -> int:
        return sum(bout.misses for bout in self._bouts(sheet, player, run)) * self.miss_s * SECOND

    def check_run(self, sheet: BiathlonSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        misses = sheet.shooting[player].misses
        if misses and len(misses) != len(self.positions):
            raise Law.SHOOTING.broken(f"a finisher has shot {len(self.positions)} bouts, not {len(misses)}")

        for number, bout in enumerate(self._bouts(sheet, player, run), 1):
            if bout.contradictory:
                raise Law.SHOOTING.broken(f"the five targets of {who(player)} do not add up at bout {number}")
            if _count(run, "skipped_loop", number) > (TARGETS if bout.on_sheet is None else bout.on_sheet):
                raise Law.FAULTS.broken(f"{who(player)} did not owe so many loops at bout {number}")
        ski_ms = self.official_ms(sheet, player, run)
        if sheet.shooting[player].in_time and ski_ms is not None and ski_ms <= 0:
            raise Law.RESULT.broken(f"the time of {who(player)} is too short to include the misses")

    def official_ms(self, sheet: BiathlonSheet, player: int, run: Run) -> int | None:
        time = super().official_ms(sheet, player, run)
        if time is not None and sheet.shooting[player].in_time:
            return time - self._misses_ms(sheet, player, run)
        return time

    def time_on_course_ms(self, sheet: BiathlonSheet, player: int, run: Run) -> int:
        return self.official_ms(sheet, player, run) or super().time_on_course_ms(sheet, player, run)

    def added_ms(self, sheet: BiathlonSheet, player: int, run: Run) -> int:
        return super().added_ms(sheet, player, run) + self._misses_ms(sheet, player, run)

    def working(self, sheet: BiathlonSheet, player: int, run: Run) -> Json:
        working = super().working(sheet, player, run)
        bouts = self._bouts(sheet, player, run)
        while bouts and not (run.finished or bouts[-1].shots or bouts[-1].misses):
            bouts.pop()
        if not bouts:
            return working
        misses = [bout.misses for bout in bouts]
        return working | {"misses": misses, "total_misses": sum(misses), "ski_time": working["time"]}

    def missing_facts(self, sheet: BiathlonSheet, standings: Sequence[Standing], /) -> list[str]:
        runs = sheet.round.runs
        short = [
            line.player
            for line in standings
            if line.place
            and sheet.shooting[line.player].shots
            and any(bout.incomplete for bout in self._bouts(sheet, line.player, runs[line.player]))
        ]
        facts = super().missing_facts(sheet, standings)
        return [*facts, f"the remaining shots of {named(short)}"] if short else facts

    def verify_results(self, sheet: BiathlonSheet, /) -> None:
        for seat, (shooting, run) in enumerate(zip(sheet.shooting, sheet.round.runs, strict=True)):
            if (shooting.shots or shooting.misses) and not run.started:
                raise Impossible(f"{who(seat)} has shot without starting", "/shooting")
        super().verify_results(sheet)


def _count(run: Run, kind: str, bout: int) -> int:
    return sum(fault.count for fault in run.faults if (fault.kind, fault.at) == (kind, bout))
