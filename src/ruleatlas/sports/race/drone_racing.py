"""Drone racing: a time trial over laps."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Json,
    Laws,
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
from ruleatlas.core.figures import rounded
from ruleatlas.sports.field import Standing, ranked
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
    Sheet,
    Time,
)
from ruleatlas.sports.race.pieces.details import round_index, verify_details
from ruleatlas.sports.race.pieces.laps import next_crossing
from ruleatlas.sports.race.pieces.restarts import void_run

MOST_LAPS = 200
MEASURED = 3

Lap = Annotated[int, between(1, MOST_LAPS)]
Gate = Annotated[int, between(1, 100)]
LapTimes = Annotated[list[Time], length(0, MOST_LAPS)]


class Law(Laws):
    COURSE = (
        "A flight is three laps within 180 s unless set otherwise. Only the limit may change once"
        " the race has begun."
    )
    LAPS = (
        "Laps are timed from the signal or, where `clock` is `first_gate`, from the first crossing. A lap with a"
        " missed gate is void, though its time runs; so is one whose gate records lack a gate or leave it out of order."
    )
    FALSE_START = "An early start is `dsq` for the flight."
    SCORING = (
        "`total` ranks the time to complete the valid laps; `best_consecutive` the fastest three unbroken valid laps"
        " of one flight; `best_laps` the mean of the three fastest from any flights; `most_laps` the laps, then the"
        " earlier last crossing. The best flight counts, then the next. Laps past the limit never count. Outside"
        " `total`, laps before a crash do, and too few rank behind all who have enough."
    )


class Options(Variant):
    scoring: Annotated[
        Literal["total", "best_consecutive", "best_laps", "most_laps"], note("What is ranked.")
    ] = "total"
    runs: Annotated[int, between(1, 10), note("How many flights each pilot has.")] = 1
    clock: Annotated[Literal["signal", "first_gate"], note("When timing starts.")] = "signal"


class Flight(Data, kw_only=True, omit_defaults=True):
    crossings: LapTimes = []
    void: Annotated[list[Lap], length(0, MOST_LAPS)] = []
    gates: dict[str, Gate] = {}
    """For each lap with gate records, the gate that is due next."""


class DroneSheet(Sheet, kw_only=True, omit_defaults=True):
    flights: list[PerSeat[Flight]]
    laps: Annotated[int, between(1, 50)] = 3
    gates: Gate | None = None


class DroneRacing(Rounds[DroneSheet], Penalties[DroneSheet], Reruns[DroneSheet]):
    about = About(
        scope="A drone time trial of one or more flights: void laps, the limit and four ways of scoring.",
        basis="FAI Sporting Code, Volume F9, class F9U, with common club formats.",
        limitations=(
            "The details have not been checked against the rulebook. A false detection is removed by"
            " correcting the record.",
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

    @event(law=Law.COURSE, weight=0)
    def setup(
        self,
        sheet: DroneSheet,
        laps: Annotated[int, between(1, 50)] | None = None,
        limit_ms: Time | None = None,
        gates: Gate | None = None,
    ) -> None:
        """Set the laps, the limit, or how many gates come before the timing gate."""
        if sheet.begun and (laps or gates):
            raise Law.COURSE.broken("the race has begun, so its course is fixed")
        sheet.laps, sheet.limit_ms, sheet.gates = (
            laps or sheet.laps,
            limit_ms or sheet.limit_ms,
            gates or sheet.gates,
        )

    @event(law=Law.LAPS, weight=0)
    def lap(
        self, sheet: DroneSheet, player: Seat, time_ms: Time | None = None, lap_ms: Time | None = None
    ) -> None:
        """Record a crossing of the timing gate, by the time since the signal or since the last crossing."""
        run = self.on_course(sheet, player)
        crossings = self._flight(sheet, player, run).crossings
        if len(crossings) == MOST_LAPS:
            raise Law.LAPS.broken(f"a flight has at most {MOST_LAPS} laps")
        crossings.append(next_crossing(player, crossings, time_ms, lap_ms))

    @event(law=Law.LAPS, weight=0)
    def gate(self, sheet: DroneSheet, player: Seat, lap: Lap, at: Gate) -> None:
        """Record the passage of a gate. One taken out of turn counts for nothing."""
        if at > (sheet.gates or 0):
            raise Law.COURSE.needs(f"`setup` has given the course no gate {at}")
        gates = self._flight(sheet, player, self.on_course(sheet, player)).gates
        due = gates.get(str(lap), 1)
        gates[str(lap)] = min(due + (at == due), 100)

    @event(law=Law.LAPS, weight=0)
    def fault(self, sheet: DroneSheet, player: Seat, kind: Literal["missed_gate"], lap: Lap) -> None:
        """Report a gate that was missed and not retaken, which voids the lap."""
        flight = self._flight(sheet, player, self.on_course(sheet, player))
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
        run = self.on_course(sheet, player)
        flight = self._flight(sheet, player, run)
        if laps_ms and flight.crossings and laps_ms != self._lap_times(flight):
            raise Law.LAPS.broken(f"the crossings of {who(player)} make other laps")
        if laps_ms and not flight.crossings:
            flight.crossings = [1] * (
                self.options.clock == "first_gate"
            )  # the dash is unknown, and is not timed
            for lap_ms in laps_ms:
                self.lap(sheet, player, lap_ms=lap_ms)

        time_ms, ends = self.reading(sheet, player, time_ms, clock_ms), self._lap_ends(flight)
        if ends or not self.by_total:
            valid = [end for number, end in enumerate(ends, 1) if self._is_valid(sheet, flight, number)]
            if not ends or (self.by_total and len(valid) < sheet.laps):
                raise Law.LAPS.needs(f"{who(player)} has too few laps for a finish")
            flown = valid[sheet.laps - 1] if self.by_total else ends[-1]
            if time_ms not in (None, flown):
                raise Law.LAPS.broken(f"the laps of {who(player)} make {self.precision.text(flown)}")
            time_ms = flown
        super().finish(sheet, player, time_ms, None, place)

    def finish_sample(self, sheet: DroneSheet, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng, laps_ms=rng.choices(range(19_000, 23_000), k=sheet.laps))

    def fresh_run(self, sheet: DroneSheet, player: int, voided: Run) -> Run:
        sheet.flights[len(sheet.rounds) - 1][player] = Flight()
        return void_run(voided)

    def _lap_ends(self, flight: Flight) -> list[int]:
        if self.options.clock == "signal":
            return flight.crossings
        return [crossing - flight.crossings[0] for crossing in flight.crossings[1:]]

    def _lap_times(self, flight: Flight) -> list[int]:
        return [ended - began for began, ended in pairwise([0, *self._lap_ends(flight)])]

    def _is_valid(self, sheet: DroneSheet, flight: Flight, lap: int) -> bool:
        return lap not in flight.void and flight.gates.get(str(lap), 101) > (sheet.gates or 0)

    def _valid_laps(self, sheet: DroneSheet, flight: Flight) -> dict[int, tuple[int, int]]:
        """The time and the end of each valid lap inside the limit, by its number."""
        laps = enumerate(zip(self._lap_times(flight), self._lap_ends(flight), strict=True), 1)
        return {
            number: lap
            for number, lap in laps
            if self._is_valid(sheet, flight, number) and lap[1] <= (sheet.limit_ms or 0)
        }

    def _total_ms(self, sheet: DroneSheet, flight: Flight, run: Run) -> int | None:
        if not flight.crossings:
            return run.time_ms if (run.time_ms or 0) <= (sheet.limit_ms or 0) else None
        ends = [end for _, end in self._valid_laps(sheet, flight).values()]
        return ends[sheet.laps - 1] if len(ends) >= sheet.laps else None

    def status_of(self, sheet: DroneSheet, player: int, run: Run) -> str | None:
        flight = self._flight(sheet, player, run)
        last_ms = max([run.time_ms or 0, *self._lap_ends(flight)[-1:]])
        short = self.by_total and self._total_ms(sheet, flight, run) is None
        return run.status or (
            "ot" if short and last_ms > (sheet.limit_ms or 0) else "dnf" if short and run.finished else None
        )

    def unresolved(self, sheet: DroneSheet, /) -> list[int]:
        flights, runs = sheet.flights[len(sheet.rounds) - 1], sheet.round.runs
        waiting = super().unresolved(sheet)
        if self.by_total:
            return [seat for seat in waiting if self._total_ms(sheet, flights[seat], runs[seat]) is None]
        return [
            seat for seat in waiting if max(self._lap_ends(flights[seat]), default=0) < (sheet.limit_ms or 0)
        ]

    def _measure(self, sheet: DroneSheet, flight: Flight, run: Run) -> tuple[int, int] | None:
        """A flight's laps that count, negated, and their time with penalties."""
        if run.status in ("dns", "dsq") or (self.by_total and run.status):
            return None
        if self.by_total:
            total = self._total_ms(sheet, flight, run)
            return (-sheet.laps, total + run.penalty_ms) if total else None
        laps = self._valid_laps(sheet, flight)
        if self.options.scoring == "most_laps":
            return (-len(laps), laps[max(laps)][1] + run.penalty_ms) if laps else None
        spans = (range(first, first + count) for first in laps for count in range(1, MEASURED + 1))
        unbroken = (span for span in spans if all(lap in laps for lap in span))
        return min(
            ((-len(span), sum(laps[lap][0] for lap in span) + run.penalty_ms) for span in unbroken),
            default=None,
        )

    def standings(self, sheet: DroneSheet, /) -> list[Standing]:
        return ranked(self._line(sheet, seat) for seat in self.seats)

    def _line(self, sheet: DroneSheet, seat: int) -> Standing:
        flown = [
            (flights[seat], round_.runs[seat])
            for flights, round_ in zip(sheet.flights, sheet.rounds, strict=False)
        ]
        rows = [
            {
                "laps": list(map(self.precision.text, self._lap_times(flight))),
                "valid_laps": list(self._valid_laps(sheet, flight)),
                "status": self.status_of(sheet, seat, run),
            }
            for flight, run in flown
        ]
        line = Standing(seat, status=sheet.entrants[seat].status, working={"runs": rows})
        line.listing = (-max(len(self._valid_laps(sheet, flight)) for flight, _ in flown),)
        measures = sorted(filter(None, (self._measure(sheet, flight, run) for flight, run in flown)))
        if line.status or not measures:
            lapless = "nc" if flown[-1][1].finished else None
            line.status = line.status or self.status_of(sheet, seat, flown[-1][1]) or lapless
            return line
        if self.options.scoring == "best_laps":
            laps, mean = self._best_laps(sheet, flown)
            line.merit, line.score = (-laps, mean), rounded(mean)
        else:
            laps, line.score = -measures[0][0], measures[0][1]
            line.merit = (*measures, (0, 0))
        line.mark, line.working["laps"] = self.precision.text(line.score), laps
        return line

    def _best_laps(self, sheet: DroneSheet, flown: Sequence[tuple[Flight, Run]]) -> tuple[int, Fraction]:
        """A flight's penalties are charged once if any of its laps is among the best."""
        laps = sorted(
            (lap_ms, index)
            for index, (flight, run) in enumerate(flown)
            if run.status != "dsq"
            for lap_ms, _ in self._valid_laps(sheet, flight).values()
        )[:MEASURED]
        penalties = sum(flown[index][1].penalty_ms for index in {index for _, index in laps})
        return len(laps), Fraction(sum(lap_ms for lap_ms, _ in laps) + penalties, len(laps))

    def verify_results(self, sheet: DroneSheet, /) -> None:
        verify_details(sheet, sheet.flights, self.most_rounds, Flight())
        crossings = (
            pair for flights in sheet.flights for flight in flights for pair in pairwise(flight.crossings)
        )
        if not sheet.limit_ms or any(earlier >= later for earlier, later in crossings):
            raise Law.LAPS.broken("a flight has a limit, and its crossings run forward in time")
        super().verify_results(sheet)
