"""Classifying a race of laps. Each sport says who is classified, and what a stopped race comes to."""

from abc import abstractmethod
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ruleatlas.core import Json, Result, no_winner
from ruleatlas.sports.field import Standing, demoted, grouped, named, placed, ranked
from ruleatlas.sports.race.pieces.lap_chart import (
    Drive,
    Ending,
    LapChart,
    LapSheet,
    Progress,
    lap_ending_from,
    progress,
    shortest,
)
from ruleatlas.sports.race.pieces.laps import LapLaw, Laps
from ruleatlas.sports.race.pieces.race import RACE_LAWS, LawList
from ruleatlas.sports.race.pieces.runs import RoundLaw
from ruleatlas.sports.race.pieces.sheet import Run

LAP_LAWS: LawList = (*RACE_LAWS, LapLaw, RoundLaw)


class Showing(NamedTuple):
    """What a player has to show for a race, and what that is measured against."""

    laps: int
    winner_laps: int
    retired: bool
    took_flag: bool
    after_flag_ms: int
    stopped: bool

    def covers(self, percent: int) -> bool:
        """Whether the laps make so much of the winner's, rounded down and at least one."""
        return self.laps >= max(self.winner_laps * percent // 100, 1)

    def finished_within(self, window_ms: int) -> bool:
        return self.took_flag and self.after_flag_ms <= window_ms


class LapRace(Laps):
    extra_laps: int = 0
    """How many laps follow the leader's first crossing once the time is up."""
    fewest_laps: int = 1
    """A race that is stopped short of so many is void."""
    laps_counted_back: int = 0
    """How many of the leader's completed laps a stopped race loses."""
    counts_after_red: bool = True

    @abstractmethod
    def unclassified(self, showing: Showing) -> str | None:
        """The status of a player whose race is over, if it earns no place."""

    def separate(self, sheet: LapSheet, index: int, lines: Sequence[Standing]) -> None:
        """Extend the merits of those who are level on laps and time, where the sport does."""

    # When the flag fell

    def ending(self, sheet: LapSheet, index: int) -> Ending:
        chart = sheet.charts[index]
        finishers = [chart.drives[seat] for seat, run in enumerate(sheet.rounds[index].runs) if run.finished]
        laps = shortest([self.scheduled_laps(sheet), *self._laps_by_clock(chart, finishers)])
        flag_ms = chart.first_to_complete(laps) if laps else None
        if chart.stopped and not (flag_ms and flag_ms <= (chart.cutoff_ms or chart.red_ms or inf)):
            return self._stopped_ending(chart, finishers)
        if chart.chequered and finishers and flag_ms is None:
            laps = max(drive.laps or 0 for drive in finishers)
            flag_ms = chart.first_to_complete(laps)
        return Ending(laps, flag_ms)

    def _laps_by_clock(self, chart: LapChart, finishers: Sequence[Drive]) -> list[int]:
        """The distances that the duration and an early flag make. A sheet knows more than a partial chart."""
        distances = []
        for time_ms, extra in ((self.duration_ms, self.extra_laps), (chart.chequered_ms, 0)):
            if time_ms:
                lap = lap_ending_from(chart.lead_times(), time_ms)
                late = [each for each in finishers if each.on_sheet_only and (each.time_ms or 0) >= time_ms]
                distances.append(max([lap + extra if lap else 0, *(each.laps or 0 for each in late)]))
        return distances

    def _stopped_ending(self, chart: LapChart, finishers: Sequence[Drive]) -> Ending:
        last_ms = chart.cutoff_ms or (None if self.counts_after_red else chart.red_ms)
        if any(drive.on_sheet_only for drive in finishers):
            laps = max(drive.laps or 0 for drive in finishers)
        elif chart.cutoff_ms:
            laps = chart.laps_led_by(chart.cutoff_ms)
        else:
            laps = max(chart.laps_led_by(chart.red_ms) - self.laps_counted_back, 0)
        flag_ms = None if chart.cutoff_ms else chart.first_to_complete(laps)
        return Ending(laps, flag_ms, last_ms, void=laps < self.fewest_laps)

    def progresses(self, sheet: LapSheet, index: int, ending: Ending) -> list[Progress]:
        rows = zip(sheet.charts[index].drives, sheet.rounds[index].runs, strict=True)
        return [progress(drive, run.finished, ending) for drive, run in rows]

    def unresolved(self, sheet: LapSheet, /) -> list[int]:
        index = len(sheet.rounds) - 1
        ending, waiting = self.ending(sheet, index), super().unresolved(sheet)
        if sheet.chart.stopped:
            return [] if ending.void else [seat for seat in waiting if not sheet.round.runs[seat].started]
        got = self.progresses(sheet, index, ending)
        return [seat for seat in waiting if not got[seat].took_flag]

    # One race

    def race_standings(self, sheet: LapSheet, index: int) -> list[Standing]:
        ending, runs = self.ending(sheet, index), sheet.rounds[index].runs
        if ending.void:
            return [Standing(seat) for seat in self.seats]

        got = self.progresses(sheet, index, ending)
        lines = [self._line(sheet, index, seat, got[seat]) for seat in self.seats]
        self._classify(sheet, index, lines, got, ending)
        for level in grouped((line for line in lines if line.merit), lambda line: line.merit).values():
            self.separate(sheet, index, level)
        places_lost = {seat: run.places_lost for seat, run in enumerate(runs) if run.places_lost}
        standings = demoted(ranked(lines), places_lost)
        self._add_gaps(standings)
        return standings

    def _line(self, sheet: LapSheet, index: int, seat: int, got: Progress) -> Standing:
        run, drive = sheet.rounds[index].runs[seat], sheet.charts[index].drives[seat]
        over = got.took_flag or run.status or sheet.charts[index].stopped
        unserved = drive.unserved + drive.owed if over else drive.unserved
        added = self.added_ms(sheet, seat, run) + sum(self.unserved_ms[kind] for kind in unserved)
        laps, best = max(got.laps - drive.laps_lost, 0), self._best_lap(drive, got)
        working = {
            "time": got.time_ms and self.precision.text(got.time_ms),
            "penalty": added and self.precision.text(added),
            "penalty_reasons": run.penalty_reasons,
            "to_serve": None if over else drive.owed,
            "unserved": unserved,
            "laps_lost": drive.laps_lost,
            "places_lost": run.places_lost,
            "fastest_lap": best and self.precision.text(best),
            "retired": run.status == "dnf",
            "reason": run.reason,
        }
        line = Standing(
            seat, working={"laps": laps} | {key: value for key, value in working.items() if value}
        )
        line.listing = (-laps, self.grid_place(sheet, index, seat))
        line.status = sheet.entrants[seat].status or (None if run.status == "dnf" else run.status)
        if not line.status and run.started:
            line.score = got.time_ms and got.time_ms + added
            line.merit = (-laps, inf if line.score is None else line.score)
            line.mark = None if line.score is None else self.precision.text(line.score)
        return line

    def _classify(
        self, sheet: LapSheet, index: int, lines: Sequence[Standing], got: Sequence[Progress], ending: Ending
    ) -> None:
        runs, stopped = sheet.rounds[index].runs, sheet.charts[index].stopped
        contenders = [line for line in lines if line.merit]
        flagged = [line for line in contenders if got[line.player].took_flag]
        winner_laps = max((line.working["laps"] for line in flagged or contenders), default=0)
        for line in contenders:
            own, retired = got[line.player], runs[line.player].status == "dnf"
            if own.took_flag or retired or stopped:
                after_ms = (own.time_ms or 0) - (ending.flag_ms or own.time_ms or 0)
                line.status = self.unclassified(
                    Showing(line.working["laps"], winner_laps, retired, own.took_flag, after_ms, stopped)
                )
            if line.status:
                line.merit = line.score = line.mark = None

    def grid_place(self, sheet: LapSheet, index: int, seat: int) -> int:
        round_ = sheet.rounds[index]
        return round_.slots[seat].position or round_.listed + seat + 1

    def _best_lap(self, drive: Drive, got: Progress) -> int | None:
        charted = (lap_ms for lap_ms, _, _ in drive.timed_laps(got.laps))
        return shortest([*charted, drive.fastest_lap_ms if drive.on_sheet_only else None])

    def best_laps(self, sheet: LapSheet, index: int) -> list[int | None]:
        got = self.progresses(sheet, index, self.ending(sheet, index))
        return list(map(self._best_lap, sheet.charts[index].drives, got))

    def _add_gaps(self, standings: Sequence[Standing]) -> None:
        leader = standings[0]
        for line in placed(standings)[1:]:
            if (down := leader.working["laps"] - line.working["laps"]) > 0:
                line.working["gap"] = f"+{down} lap{'s' * (down > 1)}"
            elif not down and leader.score and line.score and line.score >= leader.score:
                line.working["gap"] = f"+{self.precision.text(line.score - leader.score)}"

    # The event

    def races_held(self, sheet: LapSheet) -> list[dict[int, Standing]]:
        """Each player's line in every race that is over and not void."""
        over = len(sheet.rounds) - bool(self.unresolved(sheet))
        held = (index for index in range(over) if not self.ending(sheet, index).void)
        return [{line.player: line for line in self.race_standings(sheet, index)} for index in held]

    def standings(self, sheet: LapSheet, /) -> list[Standing]:
        return self.race_standings(sheet, 0)

    def missing_facts(self, sheet: LapSheet, standings: Sequence[Standing], /) -> list[str]:
        index = len(sheet.rounds) - 1
        ending, chart = self.ending(sheet, index), sheet.chart
        finishers = [seat for seat, run in enumerate(sheet.round.runs) if run.finished]
        if finishers and ending.flag_ms is None and not chart.stopped:
            return ["the flag that ended the race, since nobody has completed the distance"]
        if misfits := [] if chart.stopped else self._misfits(sheet, finishers, ending):
            return [f"a finish for {named(misfits)} that is the first crossing after the flag fell"]

        on_a_lap = grouped(placed(self.race_standings(sheet, index)), lambda line: line.working["laps"])
        level = (line for laps, lines in on_a_lap.items() if laps and len(lines) > 1 for line in lines)
        untimed = [line.player for line in level if line.score is None]
        return [f"a time for {named(untimed)}, whom laps alone cannot rank"] if untimed else []

    def _misfits(self, sheet: LapSheet, finishers: Sequence[int], ending: Ending) -> list[int]:
        """The flag may have fallen sooner than the sheet shows, for someone who is listed only as disqualified."""
        drives = sheet.chart.drives
        unseen = any(
            _disqualified(sheet, seat, run) and not (drives[seat].crossings or drives[seat].time_ms)
            for seat, run in enumerate(sheet.round.runs)
        )
        return [seat for seat in finishers if not _fits(drives[seat], ending, maybe_sooner=unseen)]

    def official_result(self, sheet: LapSheet) -> Result:
        if not self.races_held(sheet):
            return no_winner("no_contest", LapLaw.RED_FLAG, "too_few_laps")
        return super().official_result(sheet)

    def summary(self, sheet: LapSheet, /) -> Json:
        index = len(sheet.rounds) - 1
        ending, chart = self.ending(sheet, index), sheet.chart
        flag = "red" if chart.suspended or chart.stopped else "chequered" if ending.flag_ms else "green"
        summary = super().summary(sheet) | {"laps": ending.laps, "flag": flag}
        if self.most_rounds > 1:
            summary["race"] = [line.row() for line in self.race_standings(sheet, index)]
        return summary | {"fastest_lap": self._fastest_lap(sheet, ending)}

    def _fastest_lap(self, sheet: LapSheet, ending: Ending) -> Json | None:
        laps: list[tuple[int, float, int | None, int]] = []
        for seat, (drive, run) in enumerate(zip(sheet.chart.drives, sheet.round.runs, strict=True)):
            if not _disqualified(sheet, seat, run):
                laps += [(*lap, seat) for lap in drive.timed_laps(progress(drive, run.finished, ending).laps)]
                if drive.fastest_lap_ms and drive.on_sheet_only:
                    laps.append((drive.fastest_lap_ms, inf, None, seat))
        if not laps:
            return None
        lap_ms, _, number, seat = min(laps, key=lambda lap: lap[:2])
        return {"player": seat, "lap": number, "mark": self.precision.text(lap_ms)}


def _disqualified(sheet: LapSheet, seat: int, run: Run) -> bool:
    return "dsq" in (run.status, sheet.entrants[seat].status)


def _fits(drive: Drive, ending: Ending, maybe_sooner: bool) -> bool:
    """Whether a finisher's row is of the crossing at which the flag was out for them."""
    flag_ms, laps = ending.flag_ms or 0, drive.laps or 0
    was_out = maybe_sooner or flag_ms <= (drive.time_ms or 0)
    return was_out and laps <= (ending.laps or 0) and max(drive.crossings[: laps - 1], default=0) < flag_ms


def race_rows(lines: Sequence[Standing], points: Sequence[int]) -> list[Json]:
    return [
        {"race": number, "place": line.place, "status": line.status, "points": scored}
        for number, (line, scored) in enumerate(zip(lines, points, strict=True), 1)
    ]


def points_for(line: Standing, scale: Sequence[int]) -> int:
    return scale[line.place - 1] if line.place and line.place <= len(scale) else 0
