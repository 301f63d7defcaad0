"""Eventing."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Json,
    Laws,
    Limits,
    Participants,
    PerSeat,
    Seat,
    Variant,
    between,
    event,
    note,
    places,
    who,
)
from ruleatlas.core.figures import decimal_text, rounded_up
from ruleatlas.sports.field import Standing, grouped, named, placed, ranked
from ruleatlas.sports.race.pieces import HUNDREDTHS, SECOND, Clock, Fault, Rank, Run, Time
from ruleatlas.sports.race.pieces.details import round_index
from ruleatlas.sports.race.pieces.dressage import (
    DressageTest,
    Marks,
    PanelMarks,
    Penalty,
    Percentage,
    penalty_for,
)
from ruleatlas.sports.race.pieces.fault_rounds import (
    OBSTACLE_LAWS,
    FaultRounds,
    ObstacleLaw,
    ObstacleSheet,
    Track,
    started_periods,
)

POINT = 10
PER_SECOND = 4
SECOND_REFUSAL_EXTRA = 20
MISSING_MEMBER = 1000 * POINT
COUNTING_MEMBERS = 3
ELIMINATING = ("fall", "wrong_course", "failed_inspection")
ONE_TOO_MANY = {"error": (3, "third"), "refusal": (3, "third"), "disobedience": (2, "second")}

ObstaclePoints = Annotated[int, between(0, 999)]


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


class EventingSheet(ObstacleSheet, kw_only=True, omit_defaults=True):
    tests: PerSeat[DressageTest | None]


class Eventing(FaultRounds[EventingSheet]):
    about = About(
        scope="Dressage, cross-country and jumping: penalties, elimination, tie-breaks and teams.",
        basis="FEI Eventing Rules, 2025.",
        limitations=(
            "Judges mark and call faults; each dressage judge's marks are entered as one sum.",
            "A jumping time is entered with any correction for rebuilding, and a compulsory retirement as a status.",
            "The 9 points for a missed flag are reported for 2026, and have not been checked against the rulebook.",
        ),
    )
    laws = (*OBSTACLE_LAWS, Law)
    participants = Participants(1, 150)
    options: Options
    codes = ("dns", "dnf", "dsq", "el", "wd")
    most_rounds = 3
    precision = HUNDREDTHS

    def configure(self) -> None:
        later = ("cross_country", "jumping")
        self.phases = ("dressage", *(later if self.options.order == "long" else later[::-1]))
        self.prices = {
            "dressage": {"error": 0},
            "cross_country": {
                "refusal": 20,
                "frangible_device": 11,
                "missed_flag": self.options.missed_flag_points,
                "dangerous_riding": 25,
            },
            "jumping": {"knockdown": 4, "disobedience": 4},
        }
        priced = {kind: 0 for kinds in self.prices.values() for kind in kinds}
        self.tariff = priced | dict.fromkeys(ELIMINATING, "el")

    def initial(self) -> EventingSheet:
        return self.blank_rounds(EventingSheet, tests=[None] * self.players)

    def phase(self, sheet: EventingSheet) -> str:
        return self.phases[len(sheet.rounds) - 1]

    @event(law=ObstacleLaw.COURSE)
    def setup(
        self, sheet: EventingSheet, optimum_ms: Time | None = None, allowed_ms: Time | None = None
    ) -> None:
        """Set the optimum time across country, or the time allowed for jumping."""
        for phase, time_ms in (("cross_country", optimum_ms), ("jumping", allowed_ms)):
            if time_ms:
                self.set_track(sheet, self.phases.index(phase) + 1, Track(allowed_ms=time_ms))

    def setup_sample(self, sheet: EventingSheet, rng: Random) -> Json | None:
        return {"allowed_ms" if self.phase(sheet) == "jumping" else "optimum_ms": self.typical_ms}

    # Dressage

    def in_dressage(self, sheet: EventingSheet) -> None:
        """Dressage is being ridden."""
        if self.phase(sheet) != "dressage":
            raise Law.DRESSAGE.broken("dressage is over")

    @event(when=in_dressage, law=Law.DRESSAGE, weight=8)
    def marks(
        self,
        sheet: EventingSheet,
        player: Seat,
        judges_tenths: PanelMarks | None = None,
        maximum_tenths: Marks | None = None,
        percentage_hundredths: Percentage | None = None,
        penalty_tenths: Penalty | None = None,
        collective_tenths: Marks | None = None,
    ) -> None:
        """Record a test: each judge's marks before errors and their maximum, or the final percentage or penalty."""
        errors = self.on_course(sheet, player).count("error")
        if sheet.tests[player]:
            raise Law.DRESSAGE.broken(f"{who(player)} has already been marked")

        test = DressageTest(collective_tenths=collective_tenths)
        penalties = set() if penalty_tenths is None else {penalty_tenths}
        if percentage_hundredths:
            penalties.add(penalty_for(percentage_hundredths))
        if judges_tenths:
            if not maximum_tenths or max(judges_tenths) > maximum_tenths:
                raise Law.DRESSAGE.needs("give the test's maximum, which no judge's marks exceed")
            test.judges_tenths, test.maximum_tenths = judges_tenths, maximum_tenths
            penalties.add(test.penalty(errors))

        if not penalties:
            raise Law.DRESSAGE.needs("a test takes marks, a percentage or a penalty")
        if len(penalties) > 1:
            raise Law.DRESSAGE.broken("a test's marks, percentage and penalty must agree")
        if not judges_tenths:
            test.penalty_tenths = penalties.pop()
        sheet.tests[player] = test

    def marks_sample(self, sheet: EventingSheet, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng, penalty_tenths=rng.randrange(250, 400), collective_tenths=140)

    @event(law=Law.RESULT, weight=0)
    def collective_marks(self, sheet: EventingSheet, player: Seat, collective_tenths: Marks) -> None:
        """Supply the collective marks of a test that was recorded without them, as a tie may call for."""
        test = sheet.tests[player]
        if test is None or test.collective_tenths:
            raise Law.RESULT.broken(f"{who(player)} has no test that lacks its collective marks")
        test.collective_tenths = collective_tenths

    def fresh_run(self, sheet: EventingSheet, player: int, voided: Run) -> Run:
        if self.phase(sheet) == "dressage":
            sheet.tests[player] = None
        return super().fresh_run(sheet, player, voided)

    # Faults, and the timed phases

    def fault_limits(self, sheet: EventingSheet) -> Limits:
        return {"kind": [*self.prices[self.phase(sheet)], *ELIMINATING]}

    def record_fault(self, sheet: EventingSheet, player: int, fault: Fault) -> None:
        if fault.kind not in (*self.prices[self.phase(sheet)], *ELIMINATING):
            raise Law.FAULTS.broken(f"{fault.kind} is not a fault in {self.phase(sheet)}")
        if fault.kind == "refusal" and not fault.at:
            raise Law.FAULTS.needs("say at which obstacle")
        super().record_fault(sheet, player, fault)

    def finish(
        self,
        sheet: EventingSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        obstacle_points: ObstaclePoints | None = None,
        held_ms: Time | None = None,
    ) -> None:
        """Record the end of a timed phase: the time, any hold to deduct from it, and the points at obstacles."""
        if not sheet.tracks[len(sheet.rounds) - 1].allowed_ms:
            raise Law.TIME_PENALTIES.needs("a finish belongs to a later phase, whose time `setup` has given")
        time_ms = self.reading(sheet, player, time_ms, clock_ms)
        if held_ms and held_ms >= (time_ms or 0):
            raise Law.TIME_PENALTIES.broken("a hold is shorter than the round")
        if obstacle_points and not self._can_cost(self.phase(sheet), obstacle_points):
            raise ObstacleLaw.COUNTS.broken(f"no faults of a completed round cost {obstacle_points}")
        self.enter_figures(sheet, player, obstacle_points=obstacle_points)
        super().finish(sheet, player, time_ms and time_ms - (held_ms or 0), None, place)

    def finish_limits(self, sheet: EventingSheet) -> Limits:
        return {"player": ()} if self.phase(sheet) == "dressage" else {}

    def _can_cost(self, phase: str, points: int) -> bool:
        """Refusals cost at most 60 in a round that is completed; any other fault may come again and again."""
        totals = {0, 20, 40, 60} if phase == "cross_country" else {0}
        prices = [price for kind, price in self.prices[phase].items() if kind != "refusal"]
        for total in range(points + 1):
            if any(total - price in totals for price in prices):
                totals.add(total)
        return points in totals

    def seen(self, run: Run, name: str) -> int:
        """The sheet's one figure is the points at obstacles."""
        refusals = Counter(fault.at for fault in run.faults if fault.kind == "refusal")
        repeated = sum(count > 1 for count in refusals.values())
        priced = (
            price * run.count(kind) for prices in self.prices.values() for kind, price in prices.items()
        )
        return sum(priced) + SECOND_REFUSAL_EXTRA * repeated

    def elimination(self, sheet: EventingSheet, player: int, run: Run) -> str | None:
        for kind, (count, ordinal) in ONE_TOO_MANY.items():
            if run.count(kind) >= count:
                return f"{ordinal} {kind}"
        allowed = self.track(sheet, player, run).allowed_ms
        return "time limit" if allowed and (self.official_ms(sheet, player, run) or 0) > 2 * allowed else None

    # Standings

    def line(self, sheet: EventingSheet, player: int, run: Run) -> Standing:
        """A phase's merit is what it brings to a tie-break."""
        line, test = super().line(sheet, player, run), sheet.tests[player]
        phase = self.phases[round_index(sheet, player, run)]
        if phase == "dressage" and test and not line.status:
            errors = run.count("error")
            line.score, line.merit = test.penalty(errors), (-(test.collective_tenths or 0),)
            if test.judges_tenths:
                line.working["percentages"] = [decimal_text(each, 2) for each in test.percentages(errors)]
        elif (time_ms := line.score) is not None:
            allowed_ms = self.track(sheet, player, run).allowed_ms or time_ms
            jumping = POINT * self.tally(sheet, player, run, "obstacle_points")
            late = PER_SECOND * started_periods(time_ms - allowed_ms, SECOND)
            off_optimum_ms = abs(rounded_up(time_ms, SECOND) - allowed_ms)
            line.score = jumping + late
            line.merit = (line.score, off_optimum_ms if phase == "cross_country" else time_ms)
            line.working |= {"jumping_penalties": jumping // POINT, "time_penalties": decimal_text(late, 1)}
        line.mark = None if line.score is None else decimal_text(line.score, 1)
        return line

    def unresolved(self, sheet: EventingSheet, /) -> list[int]:
        waiting = super().unresolved(sheet)
        return (
            [seat for seat in waiting if not sheet.tests[seat]]
            if self.phase(sheet) == "dressage"
            else waiting
        )

    def derived_order(self, sheet: EventingSheet) -> list[int]:
        if len(sheet.rounds) == 1:
            return list(self.seats)
        return [line.player for line in self.round_lines(sheet, sheet.rounds[-2]) if line.merit]

    def standings(self, sheet: EventingSheet, /) -> list[Standing]:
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

    def missing_facts(self, sheet: EventingSheet, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        if len(sheet.rounds) == self.most_rounds:
            but_for_dressage = grouped(placed(standings), lambda line: (line.merit or ())[:-1])
            tied = (line.player for lines in but_for_dressage.values() if len(lines) > 1 for line in lines)
            if unknown := [seat for seat in tied if not _has_collective_marks(sheet.tests[seat])]:
                facts.append(f"the collective marks of {named(unknown)}, to break a tie")
        return facts

    def summary(self, sheet: EventingSheet, /) -> Json:
        summary = super().summary(sheet) | {"phase": self.phase(sheet)}
        return summary | {"teams": self._teams(sheet)} if self.options.teams else summary

    def _teams(self, sheet: EventingSheet) -> list[Json]:
        teams = grouped(self.standings(sheet), lambda line: sheet.entrants[line.player].team)
        totals = {team: _team_total(lines) for team, lines in teams.items() if team}
        return [
            {"team": team, "place": place, "mark": decimal_text(totals[team], 1)}
            for place, team in places(totals, totals.__getitem__)
        ]

    def verify_results(self, sheet: EventingSheet, /) -> None:
        super().verify_results(sheet)
        for seat, test in enumerate(sheet.tests):
            if test and max(test.judges_tenths, default=0) > test.maximum_tenths:
                raise Law.DRESSAGE.broken(f"{who(seat)} has more than full marks")
            if test and not sheet.rounds[0].runs[seat].started:
                raise Law.DRESSAGE.broken(f"{who(seat)} has marks without having ridden")


def _has_collective_marks(test: DressageTest | None) -> bool:
    return bool(test and test.collective_tenths)


def _team_total(team: Sequence[Standing]) -> int:
    counting = sorted(line.score or 0 for line in placed(team))[:COUNTING_MEMBERS]
    return sum(counting) + MISSING_MEMBER * (COUNTING_MEMBERS - len(counting))
