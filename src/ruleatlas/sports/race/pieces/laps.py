"""Recording a race of laps: crossings, flags, the result sheet's rows and the stewards' penalties."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Literal

from ruleatlas.core import Impossible, Json, Label, Laws, Limits, Remark, Seat, event, who
from ruleatlas.sports.race.pieces.details import round_index
from ruleatlas.sports.race.pieces.lap_chart import (
    MOST_CROSSINGS,
    MOST_LAPS,
    Drive,
    Lap,
    LapChart,
    LapCount,
    LapSheet,
)
from ruleatlas.sports.race.pieces.restarts import void_run
from ruleatlas.sports.race.pieces.runs import Rounds
from ruleatlas.sports.race.pieces.sanctions import Penalties
from ruleatlas.sports.race.pieces.sheet import MOST_FAULTS, Adjustment, Rank, Run
from ruleatlas.sports.race.pieces.timing import LONGEST, THOUSANDTHS, Clock, Time

USUAL_LAPS = 10


class LapLaw(Laws):
    DISTANCE = "The race is over 10 laps, unless `setup` gives another number before it begins."
    LAPS = (
        "A crossing is timed from the start, or by its lap's own time, and follows that player's last. The sheet's"
        " laps and time may stand in for crossings, and must agree with any that are given."
    )
    CHEQUERED_FLAG = (
        "The flag falls for the first on the road to complete the distance, or at the leader's next crossing if it"
        " is shown early. Everyone else ends at their next crossing; later ones are ignored."
    )
    RED_FLAG = (
        "A red flag suspends the race, and a green one resumes it with all laps kept. `close_round` under red ends"
        " it, by the sport's countback or at a time that officials give."
    )
    PENALTY = (
        "A penalty is in time, laps or places. Most laps rank first, then time with its penalties, so that time"
        " never costs a lap; places are dropped last."
    )
    RERUN = "A race that is run again starts from nothing, but whoever was disqualified stays out."
    FASTEST_LAP = (
        "The fastest lap is the earlier of equals. A lap whose time is deleted still counts for distance."
    )


class Laps(Rounds[LapSheet], Penalties[LapSheet]):
    precision = THOUSANDTHS
    start_mode = "mass"
    codes: Sequence[str] = ("dns", "dnf", "dsq", "nc")
    usual_laps: int | None = USUAL_LAPS
    duration_ms: int = 0
    unserved_ms: Mapping[str, int] = {}
    """The penalties that are served on the track, and what each adds if it is not."""

    def initial(self) -> LapSheet:
        return self.blank(LapSheet, charts=[self.new_chart() for _ in range(self.most_rounds)])

    def new_chart(self) -> LapChart:
        return LapChart(drives=[Drive() for _ in self.seats])

    def scheduled_laps(self, sheet: LapSheet) -> int | None:
        return sheet.laps or self.usual_laps

    def not_begun(self, sheet: LapSheet) -> None:
        """Nothing of the race has been recorded."""
        if sheet.begun:
            raise LapLaw.DISTANCE.broken("the race has begun, so its distance is fixed")

    @event(when=not_begun, law=LapLaw.DISTANCE, weight=0.3)
    def setup(self, sheet: LapSheet, laps: Lap) -> None:
        """Set the distance."""
        sheet.laps = laps

    def setup_values(self) -> Limits:
        return {} if self.usual_laps else {"laps": ()}

    def start_list_values(self) -> Limits:
        return {**super().start_list_values(), "clock_ms": ()}

    # Crossings, and the sheet

    @event(law=LapLaw.LAPS)
    def lap(
        self, sheet: LapSheet, player: Seat, time_ms: Time | None = None, lap_ms: Time | None = None
    ) -> None:
        """Record a crossing of the line, by the time since the start or by the lap's own time."""
        run, crossings = self.on_course(sheet, player), sheet.chart.drives[player].crossings
        if len(crossings) == MOST_CROSSINGS:
            raise LapLaw.LAPS.broken(f"a race has at most {MOST_LAPS} laps")
        crossings.append(next_crossing(player, crossings, time_ms, lap_ms))
        self.check_run(sheet, player, run)

    def lap_sample(self, sheet: LapSheet, rng: Random) -> Json | None:
        seat = rng.choice(self.seats)
        laps_left = (self.scheduled_laps(sheet) or USUAL_LAPS) - len(sheet.chart.drives[seat].crossings)
        lap_ms = self.typical_ms // 4 + rng.randrange(900)
        return {"player": seat, "lap_ms": lap_ms} if laps_left > 1 else None

    def finish(
        self,
        sheet: LapSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        laps: Lap | None = None,
        fastest_lap_ms: Time | None = None,
    ) -> None:
        """Record the row of a player who took the flag: the laps, and the time before penalties."""
        drive, time_ms = sheet.chart.drives[player], self.reading(sheet, player, time_ms, clock_ms)
        if self.run_of(sheet, player).finished:
            raise LapLaw.LAPS.broken(f"{who(player)} has already finished")
        if laps is None and time_ms in drive.crossings[:MOST_LAPS]:
            laps = drive.crossings.index(time_ms) + 1
        if laps is None or time_ms is None:
            raise LapLaw.LAPS.needs("a finish takes the laps and the time")
        drive.laps, drive.time_ms, drive.photo, drive.fastest_lap_ms = laps, time_ms, place, fastest_lap_ms
        super().finish(sheet, player, time_ms)

    def finish_sample(self, sheet: LapSheet, rng: Random) -> Json | None:
        laps = self.scheduled_laps(sheet) or USUAL_LAPS
        time_ms = max(laps * self.typical_ms, self.duration_ms) + rng.randrange(20_000)
        fastest = self.typical_ms // 5 - rng.randrange(2000)
        return self.sample_for_next(sheet, rng, laps=laps, time_ms=time_ms, fastest_lap_ms=fastest)

    def status(
        self,
        sheet: LapSheet,
        player: Seat,
        code: Label,
        reason: Remark | None = None,
        laps: LapCount | None = None,
        time_ms: Time | None = None,
        fastest_lap_ms: Time | None = None,
    ) -> None:
        """Record that a player has no ordinary result; a retirement with the laps done and when they ended."""
        drive = sheet.chart.drives[player]
        super().status(sheet, player, code, reason)
        if (time_ms or fastest_lap_ms) and not laps:
            raise LapLaw.LAPS.needs("say how many laps were completed")
        if laps is not None:
            if code == "dns" or drive.laps is not None:
                raise LapLaw.LAPS.broken(f"{who(player)} has no further laps to enter")
            drive.laps, drive.time_ms, drive.fastest_lap_ms = laps, time_ms, fastest_lap_ms
            self.check_run(sheet, player, self.on_course(sheet, player))

    def status_sample(self, sheet: LapSheet, rng: Random) -> Json | None:
        return self.sample_for_next(sheet, rng, code=rng.choice(self.codes))

    def check_run(self, sheet: LapSheet, player: int, run: Run) -> None:
        super().check_run(sheet, player, run)
        drive = sheet.charts[round_index(sheet, player, run)].drives[player]
        if drive.laps is None:
            return
        if drive.laps > (self.scheduled_laps(sheet) or MOST_LAPS):
            raise LapLaw.DISTANCE.broken(
                f"the race is over {self.scheduled_laps(sheet)} laps, not {drive.laps}"
            )
        if not _agrees(drive, run.finished):
            raise LapLaw.LAPS.broken(f"the crossings of {who(player)} do not agree with the sheet")
        if drive.time_ms and (drive.fastest_lap_ms or 0) * drive.laps > drive.time_ms:
            raise LapLaw.FASTEST_LAP.broken(f"the fastest lap of {who(player)} is slower than their average")
        if drive.fastest_lap_ms and not drive.on_sheet_only and drive.fastest_lap_ms not in drive.lap_times():
            raise LapLaw.FASTEST_LAP.broken(f"the crossings of {who(player)} make no such lap")

    @event(law=LapLaw.FASTEST_LAP, weight=0.1)
    def delete_lap_time(self, sheet: LapSheet, player: Seat, lap: Lap) -> None:
        """Strike out the time of a lap, which still counts towards the distance."""
        drive = sheet.chart.drives[player]
        if lap > len(drive.crossings) or lap in drive.deleted:
            raise LapLaw.FASTEST_LAP.broken(f"{who(player)} has no time for lap {lap}")
        drive.deleted.append(lap)

    # Flags

    @event(law=LapLaw.RED_FLAG, rare=True)
    def flag(
        self, sheet: LapSheet, colour: Literal["red", "green", "chequered"], time_ms: Clock | None = None
    ) -> None:
        """Show a flag. One without a time follows every crossing so far."""
        chart = sheet.chart
        if chart.stopped:
            raise LapLaw.RED_FLAG.broken("the race has been ended")
        if chart.suspended != (colour == "green"):
            raise LapLaw.RED_FLAG.broken(f"the race is {'' if chart.suspended else 'not '}suspended")

        latest_ms = chart.latest_ms()
        if colour == "red":
            chart.suspended, chart.red_ms = True, latest_ms if time_ms is None else time_ms
        elif colour == "green":
            self.check_resumable(sheet)
            chart.suspended, chart.red_ms = False, None
        elif chart.chequered:
            raise LapLaw.CHEQUERED_FLAG.broken("the chequered flag has already been shown")
        else:
            chart.chequered = True
            chart.chequered_ms = time_ms or (latest_ms and min(latest_ms + 1, LONGEST))

    def flag_sample(self, sheet: LapSheet, rng: Random) -> Json | None:
        return {"colour": "green" if sheet.chart.suspended else "red"}

    def check_resumable(self, sheet: LapSheet) -> None:
        """Refuse a green flag where the sport does not let this race go on."""

    def check_stoppable(self, sheet: LapSheet) -> None:
        """Refuse to take a result from a suspended race where the sport has it run again."""

    def a_round_follows(self, sheet: LapSheet) -> None:
        """The race is suspended, or another is still to come."""
        if not sheet.chart.suspended:
            super().a_round_follows(sheet)

    def close_round(self, sheet: LapSheet, time_ms: Time | None = None) -> None:
        """End this race and open any next one. Under red, a time is the cut-off that replaces the countback."""
        chart = sheet.chart
        if chart.suspended:
            self.check_stoppable(sheet)
            chart.suspended, chart.stopped, chart.cutoff_ms = False, True, time_ms
        elif time_ms:
            raise LapLaw.RED_FLAG.broken("only a suspended race has a cut-off")
        if len(sheet.rounds) < self.most_rounds:
            super().close_round(sheet)

    def close_round_sample(self, sheet: LapSheet, rng: Random) -> Json | None:
        return {}

    def check_complete(self, sheet: LapSheet) -> None:
        if sheet.chart.suspended:
            raise LapLaw.RED_FLAG.broken("the race is suspended; resume it, or end it with close_round")
        super().check_complete(sheet)

    @event(law=LapLaw.RERUN, weight=0.05)
    def rerun(self, sheet: LapSheet) -> None:
        """Void the race, so that it is run again."""
        sheet.charts[len(sheet.rounds) - 1] = self.new_chart()
        sheet.round.runs = [void_run(run) for run in sheet.round.runs]
        sheet.round.heats = {}

    # Penalties

    def penalty(
        self,
        sheet: LapSheet,
        player: Seat,
        time_ms: Adjustment | None = None,
        reason: Remark | None = None,
        places: Rank | None = None,
        laps: Lap | None = None,
        kind: Label | None = None,
    ) -> None:
        """Add time, drop places, take laps away, or give a penalty that is to be served on the track."""
        if sum(each is not None for each in (time_ms, places, laps, kind)) > 1:
            raise LapLaw.PENALTY.broken("each penalty is of one sort")
        if not (places or laps or kind):
            super().penalty(sheet, player, time_ms, reason)
            return

        run, drive = self.penalised_run(sheet, player, reason), sheet.chart.drives[player]
        run.places_lost = min(run.places_lost + (places or 0), self.players)
        drive.laps_lost = min(drive.laps_lost + (laps or 0), MOST_LAPS)
        if kind:
            if len(drive.owed) + len(drive.unserved) >= MOST_FAULTS:
                raise LapLaw.PENALTY.broken(f"{who(player)} already has {MOST_FAULTS} penalties")
            drive.owed.append(kind)

    def penalty_values(self) -> Limits:
        return {**super().penalty_values(), "kind": list(self.unserved_ms)}

    @event(law=LapLaw.PENALTY, weight=0.2)
    def serve(self, sheet: LapSheet, player: Seat, kind: Label | None = None, done: bool = True) -> None:
        """Record that a penalty was served on the track, or that it was not; the oldest, unless a kind is given."""
        self.on_course(sheet, player)
        drive = sheet.chart.drives[player]
        owed = next((each for each in drive.owed if kind in (None, each)), None)
        if owed is None:
            raise LapLaw.PENALTY.broken(f"{who(player)} has no such penalty to serve")
        drive.owed.remove(owed)
        if not done:
            drive.unserved.append(owed)

    def serve_values(self) -> Limits:
        return {"kind": list(self.unserved_ms)}

    def verify_results(self, sheet: LapSheet, /) -> None:
        if len(sheet.charts) != self.most_rounds or len(sheet.rounds) > self.most_rounds:
            raise Impossible("there is not one lap chart for each race", "/charts")
        if any(chart != self.new_chart() for chart in sheet.charts[len(sheet.rounds) :]):
            raise Impossible("a race that is still to come has a record", "/charts")
        for round_, chart in zip(sheet.rounds, sheet.charts, strict=False):
            for seat, (run, drive) in enumerate(zip(round_.runs, chart.drives, strict=True)):
                if not self._is_possible(run, drive):
                    raise Impossible(f"{who(seat)} cannot have raced like that", "/charts")
        super().verify_results(sheet)

    def _is_possible(self, run: Run, drive: Drive) -> bool:
        return (
            all(earlier < later for earlier, later in pairwise(drive.crossings))
            and all(kind in self.unserved_ms for kind in drive.owed + drive.unserved)
            and len(drive.owed) + len(drive.unserved) <= MOST_FAULTS
            and (run.started or not (drive.crossings or drive.laps))
            and (not run.finished or bool(drive.laps and drive.time_ms == run.time_ms))
        )


def next_crossing(player: int, crossings: Sequence[int], time_ms: int | None, lap_ms: int | None) -> int:
    """The moment of a crossing that is given by the running time, by its lap's time, or by both."""
    last = crossings[-1] if crossings else 0
    crossing = last + lap_ms if lap_ms else time_ms
    if crossing is None:
        raise LapLaw.LAPS.needs("a crossing takes a time")
    if time_ms not in (None, crossing) or not last < crossing <= LONGEST:
        raise LapLaw.LAPS.broken(f"that does not follow the last crossing of {who(player)}")
    return crossing


def _agrees(drive: Drive, finished: bool) -> bool:
    """Whether crossings fit the sheet's row. Only a finisher goes on crossing the line after it."""
    crossings, laps = drive.crossings, drive.laps or 0
    if len(crossings) > laps and not finished:
        return False
    if not crossings or drive.time_ms is None:
        return True
    return crossings[-1] < drive.time_ms if drive.on_sheet_only else crossings[laps - 1] == drive.time_ms
