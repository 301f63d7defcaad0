"""Drone racing: a time trial over laps."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import About, Json, Laws, Participants, Seat, Variant, between, event, note, who
from ruleatlas.core.figures import rounded
from ruleatlas.sports.field import Standing, named, placed, ranked
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    SECOND,
    THOUSANDTHS,
    Clock,
    Penalties,
    PenaltyLaw,
    Rank,
    RerunLaw,
    Reruns,
    RoundLaw,
    Rounds,
    Run,
    Time,
)
from ruleatlas.sports.race.pieces.details import round_index, verify_details
from ruleatlas.sports.race.pieces.flights import (
    MOST_LAPS,
    Distance,
    DroneSheet,
    Flight,
    Gate,
    Lap,
    LapTimes,
    unbroken,
)
from ruleatlas.sports.race.pieces.laps import next_crossing
from ruleatlas.sports.race.pieces.restarts import void_run

MEASURED = 3
CUT_SHORT = ("dnf", "ot")


class Law(Laws):
    COURSE = "A flight is three laps within 180 s unless set otherwise. Once racing begins, only the limit may change."
    LAPS = (
        "Laps are timed from the signal or, where `clock` is `first_gate`, from the first crossing. A lap with a"
        " missed gate is void, though its time runs; so is one whose gate records lack a gate or leave it out of order."
    )
    FALSE_START = "An early start is `dsq` for the flight."
    SCORING = (
        "`total` ranks the time to complete the valid laps; `best_consecutive` the fastest three unbroken valid laps"
        " of one flight; `best_laps` the mean of the three fastest from any flights; `most_laps` the laps, then the"
        " earlier last crossing. The best flight counts, then the next. Laps past the limit never count. Outside"
        " `total`, laps before a crash do, too few rank behind all who have enough, and none at all is `nc`."
    )


class Options(Variant):
    scoring: Annotated[
        Literal["total", "best_consecutive", "best_laps", "most_laps"], note("What is ranked.")
    ] = "total"
    runs: Annotated[int, between(1, 10), note("How many flights each pilot has.")] = 1
    clock: Annotated[Literal["signal", "first_gate"], note("When timing starts.")] = "signal"


class Measure(NamedTuple):
    """The laps that count, and their time with penalties."""

    laps: int
    time_ms: int | Fraction

    def merit(self) -> tuple[int, int | Fraction]:
        return -self.laps, self.time_ms


NO_MEASURE = Measure(0, 0)


class DroneRacing(Rounds[DroneSheet], Penalties[DroneSheet], Reruns[DroneSheet]):
    about = About(
        scope="A drone time trial of one or more flights: void laps, the limit and four ways of scoring.",
        basis="FAI Sporting Code, Volume F9, class F9U, with common club formats.",
        limitations=(
            "The details have not been checked against the rulebook. A false detection is removed by"
            " correcting the record.",
            "Under `best_laps`, adding a flight's penalties once to the sum of the laps, if any is from that flight,"
            " is this library's convention.",
        ),
    )
    laws = (*RACE_LAWS, RoundLaw, PenaltyLaw, RerunLaw, Law)
    participants = Participants(1, 200)
    options: Options
    codes = ("dns", "dnf", "dsq", "ot")
    precision = THOUSANDTHS

    def configure(self) -> None:
        self.most_rounds, self.by_total = self.options.runs, self.options.scoring == "total"

    def initial(self) -> DroneSheet:
        flights = [[Flight() for _ in self.seats] for _ in range(self.most_rounds)]
        return self.blank(DroneSheet, flights=flights, limit_ms=180 * SECOND)

    def _flight(self, sheet: DroneSheet, player: int, run: Run) -> Flight:
        return sheet.flights[round_index(sheet, player, run)][player]

    def _in_the_air(self, sheet: DroneSheet, player: int) -> Flight:
        return self._flight(sheet, player, self.on_course(sheet, player))

    @event(law=Law.COURSE, weight=0)
    def setup(
        self,
        sheet: DroneSheet,
        laps: Distance | None = None,
        limit_ms: Time | None = None,
        gates: Gate | None = None,
    ) -> None:
        """Set the laps, the limit, or how many gates come before the timing gate."""
        if sheet.begun and (laps or gates):
            raise Law.COURSE.broken("the race has begun, so its course is fixed")
        sheet.laps = laps or sheet.laps
        sheet.limit_ms = limit_ms or sheet.limit_ms
        sheet.gates = gates or sheet.gates

    # A flight

    @event(law=Law.LAPS, weight=0)
    def lap(
        self, sheet: DroneSheet, player: Seat, time_ms: Time | None = None, lap_ms: Time | None = None
    ) -> None:
        """Record a crossing of the timing gate, by the time since the signal or by the lap's own time."""
        flight = self._in_the_air(sheet, player)
        if len(flight.crossings) == MOST_LAPS:
            raise Law.LAPS.broken(f"a flight has at most {MOST_LAPS} laps")
        if self.options.clock == "first_gate" and flight.dash_ms is None and time_ms:
            if flight.crossings or lap_ms:
                raise Law.LAPS.needs(
                    f"the first crossing of {who(player)} is unknown, so give lap times alone"
                )
            flight.dash_ms = time_ms
        else:
            on_the_clock = None if time_ms is None else time_ms - (flight.dash_ms or 0)
            flight.crossings.append(next_crossing(player, flight.crossings, on_the_clock, lap_ms))

    @event(law=Law.LAPS, weight=0)
    def gate(self, sheet: DroneSheet, player: Seat, lap: Lap, at: Gate) -> None:
        """Record the passage of a gate. One taken out of turn counts for nothing."""
        if at > (sheet.gates or 0):
            raise Law.COURSE.needs(f"`setup` has given the course no gate {at}")
        gates = self._in_the_air(sheet, player).gates
        if at == gates.setdefault(str(lap), 0) + 1:
            gates[str(lap)] = at

    @event(law=Law.LAPS, weight=0)
    def fault(self, sheet: DroneSheet, player: Seat, kind: Literal["missed_gate"], lap: Lap) -> None:
        """Report a gate that was missed and not retaken, which voids the lap."""
        flight = self._in_the_air(sheet, player)
        flight.void = sorted({*flight.void, lap})

    @event(law=Law.FALSE_START, weight=0.1)
    def false_start(self, sheet: DroneSheet, player: Seat) -> None:
        """Charge a pilot with an early start."""
        self.on_course(sheet, player).exclude("dsq", "early start")

    def finish(
        self,
        sheet: DroneSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        laps_ms: LapTimes | None = None,
    ) -> None:
        """End a flight: with its total or its lap times, or with neither after its crossings."""
        flight, time_ms = self._in_the_air(sheet, player), self.reading(sheet, player, time_ms, clock_ms)
        if laps_ms:
            self._enter_laps(sheet, player, laps_ms)
        if self.by_total and not flight.crossings:
            flight.total_ms = time_ms
        else:
            time_ms = self._flown_ms(sheet, player, time_ms)
        super().finish(sheet, player, time_ms, None, place)

    def _enter_laps(self, sheet: DroneSheet, player: int, laps_ms: list[int]) -> None:
        recorded = [lap.time_ms for lap in self._in_the_air(sheet, player).laps]
        if recorded != laps_ms[: len(recorded)]:
            raise Law.LAPS.broken(f"the crossings of {who(player)} make other laps")
        for lap_ms in laps_ms[len(recorded) :]:
            self.lap(sheet, player, lap_ms=lap_ms)

    def _flown_ms(self, sheet: DroneSheet, player: int, stated_ms: int | None) -> int:
        flight = self._in_the_air(sheet, player)
        flown_ms = sheet.distance_ms(flight) if self.by_total else flight.last_ms
        if not flown_ms:
            raise Law.LAPS.needs(f"{who(player)} has too few laps for a finish")
        if stated_ms not in (None, flown_ms):
            raise Law.LAPS.broken(f"the laps of {who(player)} make {self.precision.text(flown_ms)}")
        return flown_ms

    def finish_sample(self, sheet: DroneSheet, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng, laps_ms=rng.choices(range(19_000, 23_000), k=sheet.laps))

    def fresh_run(self, sheet: DroneSheet, player: int, voided: Run) -> Run:
        sheet.flights[len(sheet.rounds) - 1][player] = Flight()
        return void_run(voided)

    # What a flight comes to

    def status_of(self, sheet: DroneSheet, player: int, run: Run) -> str | None:
        flight = self._flight(sheet, player, run)
        if run.status or self._measure(sheet, flight, run):
            return run.status
        if not sheet.is_within_limit(flight.last_ms):
            return "ot" if self.by_total else "nc"
        if run.finished:
            return "dnf" if self.by_total else "nc"
        return None

    def unresolved(self, sheet: DroneSheet, /) -> list[int]:
        flights = sheet.flights[len(sheet.rounds) - 1]
        return [seat for seat in super().unresolved(sheet) if not self._is_over(sheet, flights[seat])]

    def _is_over(self, sheet: DroneSheet, flight: Flight) -> bool:
        if self.by_total:
            return sheet.total_ms(flight) is not None
        return flight.last_ms >= (sheet.limit_ms or 0)

    def missing_facts(self, sheet: DroneSheet, standings: Sequence[Standing], /) -> list[str]:
        at_odds = [
            seat
            for seat, flight in enumerate(sheet.flights[len(sheet.rounds) - 1])
            if flight.crossings and flight.total_ms not in (None, sheet.distance_ms(flight))
        ]
        return [f"laps that make the total of {named(at_odds)}"] if at_odds else []

    def _measure(self, sheet: DroneSheet, flight: Flight, run: Run) -> Measure | None:
        if run.status == "dsq" or (self.by_total and run.status):
            return None
        if self.by_total:
            total_ms = sheet.total_ms(flight)
            return Measure(sheet.laps, total_ms + run.penalty_ms) if total_ms else None

        laps = sheet.valid_laps(flight)
        if not laps:
            return None
        if self.options.scoring == "most_laps":
            return Measure(len(laps), laps[-1].end_ms + run.penalty_ms)
        measures = (
            Measure(len(series), sum(lap.time_ms for lap in series) + run.penalty_ms)
            for series in unbroken(laps, MEASURED)
        )
        return min(measures, key=Measure.merit)

    def _best_laps(self, sheet: DroneSheet, seat: int) -> Measure | None:
        runs = [round_.runs[seat] for round_ in sheet.rounds]
        laps = sorted(
            (lap.time_ms, index)
            for index, run in enumerate(runs)
            if run.status != "dsq"
            for lap in sheet.valid_laps(sheet.flights[index][seat])
        )[:MEASURED]
        if not laps:
            return None
        penalties = sum(runs[index].penalty_ms for index in {index for _, index in laps})
        return Measure(len(laps), Fraction(sum(lap_ms for lap_ms, _ in laps) + penalties, len(laps)))

    def _measures(self, sheet: DroneSheet, seat: int) -> list[Measure]:
        """A pilot's results, the best first."""
        if self.options.scoring == "best_laps":
            measures = [self._best_laps(sheet, seat)]
        else:
            flown = zip(sheet.flights, sheet.rounds, strict=False)
            measures = [self._measure(sheet, flights[seat], round_.runs[seat]) for flights, round_ in flown]
        return sorted(filter(None, measures), key=Measure.merit)

    # Standings

    def standings(self, sheet: DroneSheet, /) -> list[Standing]:
        standings = ranked(self._line(sheet, seat) for seat in self.seats)
        winner_laps = standings[0].working["laps"]
        self.annotate(sheet, [line for line in standings if line.working["laps"] == winner_laps])

        cut_short = [line for line in standings if line.status in CUT_SHORT]
        flew = placed(standings) + sorted(cut_short, key=lambda line: -line.working["laps"])
        return flew + [line for line in standings if not line.place and line.status not in CUT_SHORT]

    def _line(self, sheet: DroneSheet, seat: int) -> Standing:
        rows = [self._flight_row(sheet, seat, index) for index in range(len(sheet.rounds))]
        laps = max(len(row["valid_laps"]) for row in rows)
        line = Standing(seat, status=sheet.entrants[seat].status, working={"laps": laps, "runs": rows})
        measures = self._measures(sheet, seat)
        if line.status or not measures:
            line.status = line.status or _status_over([row["status"] for row in rows])
            return line

        best = measures[0]
        line.merit = tuple(measure.merit() for measure in (*measures, NO_MEASURE))
        line.score, line.mark, line.working["laps"] = rounded(best.time_ms), self._mark(best), best.laps
        return line

    def _mark(self, measure: Measure) -> str:
        """The laps are printed before the time, wherever the scoring does not imply them."""
        time = self.precision.text(rounded(measure.time_ms))
        implied = self.by_total or (self.options.scoring != "most_laps" and measure.laps == MEASURED)
        return time if implied else f"{measure.laps}/{time}"

    def _flight_row(self, sheet: DroneSheet, seat: int, index: int) -> Json:
        flight, run = sheet.flights[index][seat], sheet.rounds[index].runs[seat]
        measure = None if self.options.scoring == "best_laps" else self._measure(sheet, flight, run)
        row = {
            "run": index + 1,
            "mark": self._mark(measure) if measure else None,
            "status": self.status_of(sheet, seat, run),
            "lap_times": [self.precision.text(lap.time_ms) for lap in flight.laps],
            "valid_laps": [lap.number for lap in sheet.valid_laps(flight)],
        }
        remarks = {
            "penalty": run.penalty_ms and self.precision.text(run.penalty_ms),
            "penalty_reasons": run.penalty_reasons,
            "reason": run.reason,
        }
        return row | {key: value for key, value in remarks.items() if value}

    def verify_results(self, sheet: DroneSheet, /) -> None:
        verify_details(sheet, sheet.flights, self.most_rounds, Flight())
        if not sheet.limit_ms:
            raise Law.COURSE.broken("a flight has a limit")
        for flights in sheet.flights:
            if any(earlier >= later for flight in flights for earlier, later in pairwise(flight.crossings)):
                raise Law.LAPS.broken("a flight's crossings run forward in time")
        super().verify_results(sheet)


def _status_over(statuses: Sequence[str | None]) -> str | None:
    """Of a pilot with no result: nothing while a flight is still to be flown, and `dns` only if none was."""
    if not all(statuses):
        return None
    return min(reversed(statuses), key=lambda status: (status == "dns", status == "dsq"))
