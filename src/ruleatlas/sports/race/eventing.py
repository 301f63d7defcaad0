"""Eventing."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Laws,
    Participants,
    Seat,
    Variant,
    between,
    event,
    length,
    note,
    places,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.field import Standing, grouped, named, placed, ranked
from ruleatlas.sports.race.pieces import SECOND, Clock, Fault, Rank, Run, Time
from ruleatlas.sports.race.pieces.details import round_index
from ruleatlas.sports.race.pieces.fault_rounds import (
    OBSTACLE_LAWS,
    FaultRounds,
    Figure,
    ObstacleLaw,
    ObstacleSheet,
    Track,
    started_periods,
)

PER_SECOND = 4
ERRORS = (0, 20, 60)
MISSING_MEMBER = 10_000
ELIMINATING = ("fall", "wrong_course", "failed_inspection")

Marks = Annotated[int, between(1, 10_000)]


class Law(Laws):
    DRESSAGE = (
        "Each judge's marks lose 2 for a first error and 4 more for a second; a third eliminates. The percentages"
        " and their mean round half up to 0.01, and what the mean lacks of 100, to 0.1, is the penalty."
    )
    FAULTS = (
        "Across country a refusal costs 20, a second at that obstacle 40 more, and a third anywhere eliminates; a"
        " frangible device costs 11, a missed flag {options.missed_flag_points} and dangerous riding 25. In jumping a"
        " knockdown or disobedience costs 4, and a second disobedience eliminates. So does any fall, wrong course"
        " or failed inspection. Whoever has a status starts no later phase."
    )
    TIME_PENALTIES = (
        "Each second begun over the optimum or the time allowed costs 0.4. Over twice that time eliminates."
    )
    RESULT = (
        "Fewest penalties wins, in tenths the placement's score. Ties go to cross-country penalties, nearness to the"
        " optimum in whole seconds, jumping penalties, jumping time, then collective marks."
    )
    TEAMS = "Where there are teams, each sums its best three totals, with 1000 for each that it lacks."


class Options(Variant):
    order: Annotated[Literal["long", "short"], note("The short format jumps before cross-country.")] = "long"
    missed_flag_points: Annotated[Literal[15, 9], note("What a missed flag costs.")] = 15
    teams: Annotated[bool, note("Whether the start list's teams are ranked.")] = False


class Eventing(FaultRounds):
    about = About(
        scope="Dressage, cross-country and jumping: penalties, elimination, tie-breaks and teams.",
        basis="FEI Eventing Rules, 2025.",
        limitations=(
            "Judges mark and call faults; each dressage judge's marks are entered as one sum.",
            "The 9 points for a missed flag are reported for 2026, and have not been checked against the rulebook.",
        ),
    )
    laws = (*OBSTACLE_LAWS, Law)
    participants = Participants(1, 150)
    options: Options
    codes = ("dns", "dnf", "dsq", "el", "wd")
    most_rounds = 3

    def configure(self) -> None:
        later = ("cross_country", "jumping")
        self.phases = ("dressage", *(later if self.options.order == "long" else later[::-1]))
        flag = self.options.missed_flag_points
        self.prices = {
            "dressage": {"error": 0},
            "cross_country": {
                "refusal": 20,
                "frangible_device": 11,
                "missed_flag": flag,
                "dangerous_riding": 25,
            },
            "jumping": {"knockdown": 4, "disobedience": 4},
        }
        self.tariff = {kind: 0 for kinds in self.prices.values() for kind in kinds} | dict.fromkeys(
            ELIMINATING, "el"
        )

    def phase(self, sheet: ObstacleSheet) -> str:
        return self.phases[len(sheet.rounds) - 1]

    @event(law=ObstacleLaw.COURSE)
    def setup(
        self, sheet: ObstacleSheet, optimum_ms: Time | None = None, allowed_ms: Time | None = None
    ) -> None:
        """Set the optimum time across country, or the time allowed for jumping."""
        for phase, time_ms in (("cross_country", optimum_ms), ("jumping", allowed_ms)):
            if time_ms:
                self.set_track(sheet, self.phases.index(phase) + 1, Track(allowed_ms=time_ms))

    def setup_sample(self, sheet: ObstacleSheet, rng: Random) -> Json | None:
        return {"allowed_ms" if self.phase(sheet) == "jumping" else "optimum_ms": self.typical_ms}

    def in_dressage(self, sheet: ObstacleSheet) -> None:
        """Dressage is being ridden."""
        if len(sheet.rounds) > 1:
            raise Law.DRESSAGE.broken("dressage is over")

    @event(when=in_dressage, law=Law.DRESSAGE, weight=8)
    def marks(
        self,
        sheet: ObstacleSheet,
        player: Seat,
        judges_tenths: Annotated[list[Marks], length(1, 5)] | None = None,
        maximum_tenths: Marks | None = None,
        percentage_hundredths: Marks | None = None,
        penalty_tenths: Annotated[int, between(0, 1000)] | None = None,
        collective_tenths: Marks | None = None,
    ) -> None:
        """Record a test: each judge's marks before errors and their maximum, or the final percentage or penalty."""
        run = self.on_course(sheet, player)
        figures = self.figures(sheet, player, run)
        if "penalty" in figures:
            raise Law.DRESSAGE.broken(f"{who(player)} has already been marked")
        penalties = {penalty_tenths, percentage_hundredths and _penalty(percentage_hundredths)}
        if judges_tenths:
            if max(judges_tenths) > (maximum_tenths or 0):
                raise Law.DRESSAGE.needs("give the test's maximum, which no judge's marks exceed")
            lost = ERRORS[min(run.count("error"), 2)]
            each = [
                rounded(Fraction(max(marks - lost, 0) * 10_000, maximum_tenths)) for marks in judges_tenths
            ]
            penalties.add(_penalty(rounded(Fraction(sum(each), len(each)))))
        given = [penalty for penalty in penalties if penalty is not None]
        if len(given) != 1:
            raise Law.DRESSAGE.broken("a test takes marks, a percentage or a penalty, and these must agree")
        figures |= {"penalty": given[0], "collective": collective_tenths or 0}

    def marks_sample(self, sheet: ObstacleSheet, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng, penalty_tenths=rng.randrange(250, 400), collective_tenths=140)

    def record_fault(self, sheet: ObstacleSheet, player: int, fault: Fault) -> None:
        if fault.kind not in (*self.prices[self.phase(sheet)], *ELIMINATING):
            raise Law.FAULTS.broken(f"{fault.kind} is not a fault in {self.phase(sheet)}")
        if fault.kind == "refusal" and not fault.at:
            raise Law.FAULTS.needs("say at which obstacle")
        run = self.run_of(sheet, player)
        if fault.kind == "error" and "penalty" in self.figures(sheet, player, run):
            raise Law.DRESSAGE.broken("errors are entered before the marks")
        super().record_fault(sheet, player, fault)

    def finish(
        self,
        sheet: ObstacleSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        obstacle_points: Figure | None = None,
        held_ms: Time | None = None,
    ) -> None:
        """Record the end of a timed phase: the time, any hold to deduct from it, and the points at obstacles."""
        if not sheet.tracks[len(sheet.rounds) - 1].allowed_ms:
            raise Law.TIME_PENALTIES.needs("a finish belongs to a later phase, whose time `setup` has given")
        time_ms, run = self.reading(sheet, player, time_ms, clock_ms), self.on_course(sheet, player)
        if held_ms and held_ms >= (time_ms or 0):
            raise Law.TIME_PENALTIES.broken("a hold is shorter than the round")
        if obstacle_points is not None:
            uneven = self.phase(sheet) == "jumping" and obstacle_points % 4
            if uneven or self._priced(run, self.phase(sheet)) not in (0, obstacle_points):
                raise ObstacleLaw.COUNTS.broken(f"the faults of {who(player)} cannot make {obstacle_points}")
        self.enter_figures(sheet, player, obstacle_points=obstacle_points)
        super().finish(sheet, player, time_ms and time_ms - (held_ms or 0), None, place)

    def _priced(self, run: Run, phase: str) -> int:
        refusals = Counter(fault.at for fault in run.faults if fault.kind == "refusal")
        repeated = sum(count > 1 for count in refusals.values())
        return sum(price * run.count(kind) for kind, price in self.prices[phase].items()) + 20 * repeated

    def check_run(self, sheet: ObstacleSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        priced = self._priced(run, self.phases[round_index(sheet, player, run)])
        if priced > self.figures(sheet, player, run).get("obstacle_points", priced):
            raise ObstacleLaw.COUNTS.broken(f"the faults of {who(player)} cost more than the sheet gives")

    def elimination(self, sheet: ObstacleSheet, player: int, run: Run) -> str | None:
        for kind, ordinal, most in (
            ("error", "third", 2),
            ("refusal", "third", 2),
            ("disobedience", "second", 1),
        ):
            if run.count(kind) > most:
                return f"{ordinal} {kind}"
        allowed = self.track(sheet, player, run).allowed_ms
        return "time limit" if allowed and (self.official_ms(sheet, player, run) or 0) > 2 * allowed else None

    def line(self, sheet: ObstacleSheet, player: int, run: Run) -> Standing:
        """A phase's merit is what it brings to a tie-break."""
        line, figures = super().line(sheet, player, run), self.figures(sheet, player, run)
        phase = self.phases[round_index(sheet, player, run)]
        if (time := line.score) is not None:
            allowed = self.track(sheet, player, run).allowed_ms or time
            points = figures.get("obstacle_points", self._priced(run, phase))
            line.score = 10 * points + PER_SECOND * started_periods(time - allowed, SECOND)
            off_optimum = abs(started_periods(time, SECOND) * SECOND - allowed)
            line.merit = (line.score, off_optimum if phase == "cross_country" else time)
        elif "penalty" in figures and not line.status:
            line.score, line.merit = figures["penalty"], (-figures.get("collective", 0),)
        line.mark = None if line.score is None else decimal_text(line.score, 1)
        return line

    def unresolved(self, sheet: ObstacleSheet, /) -> list[int]:
        return [
            seat
            for seat in super().unresolved(sheet)
            if "penalty" not in sheet.figures[len(sheet.rounds) - 1][seat]
        ]

    def derived_order(self, sheet: ObstacleSheet) -> list[int]:
        if len(sheet.rounds) == 1:
            return list(self.seats)
        return [line.player for line in self.round_lines(sheet, sheet.rounds[-2]) if line.merit]

    def standings(self, sheet: ObstacleSheet, /) -> list[Standing]:
        return ranked(map(self._overall, *(self.round_lines(sheet, round_) for round_ in sheet.rounds)))

    def _overall(self, *rides: Standing) -> Standing:
        phases = dict(zip(self.phases, rides, strict=False))
        line = Standing(rides[0].player, status=next((ride.status for ride in rides if ride.status), None))
        line.working = {
            name: {"mark": ride.mark, "status": ride.status} | ride.working for name, ride in phases.items()
        }
        scores = [ride.score for ride in rides if ride.score is not None]
        if scores and not line.status:
            line.score, line.mark = sum(scores), decimal_text(sum(scores), 1)
            order = ("cross_country", "jumping", "dressage") if len(scores) == self.most_rounds else ()
            line.merit = (-len(scores), line.score, *(phases[name].merit for name in order))
        return line

    def missing_facts(self, sheet: ObstacleSheet, standings: Sequence[Standing], /) -> list[str]:
        complete = (line for line in standings if line.merit and -line.merit[0] == self.most_rounds)
        ties = grouped(complete, lambda line: (line.merit or ())[:-1]).values()
        tied = (line.player for lines in ties if len(lines) > 1 for line in lines)
        unknown = [seat for seat in tied if not sheet.figures[0][seat].get("collective")]
        return [f"the collective marks of {named(unknown)}, to break a tie"] if unknown else []

    def summary(self, sheet: ObstacleSheet, /) -> Json:
        summary = super().summary(sheet) | {"phase": self.phase(sheet)}
        return summary | {"teams": self._teams(sheet)} if self.options.teams else summary

    def _teams(self, sheet: ObstacleSheet) -> list[Json]:
        teams = grouped(self.standings(sheet), lambda line: sheet.entrants[line.player].team)
        totals = {team: _best_three(lines) for team, lines in teams.items() if team}
        return [
            {"team": team, "place": place, "mark": decimal_text(totals[team], 1)}
            for place, team in places(totals, totals.__getitem__)
        ]


def _penalty(percentage_hundredths: int) -> int:
    return rounded(Fraction(10_000 - percentage_hundredths, 10))


def _best_three(team: Sequence[Standing]) -> int:
    return sum([*(line.score or 0 for line in placed(team)), *[MISSING_MEMBER] * 3][:3])
