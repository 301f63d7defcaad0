"""Motocross."""

from collections.abc import Sequence
from math import inf
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, Variant, between, event, note, who
from ruleatlas.sports.field import Standing, ranked
from ruleatlas.sports.race.pieces import MINUTE, SECOND, FaultLaw, Faults, keeping_penalties
from ruleatlas.sports.race.pieces.lap_chart import LapSheet
from ruleatlas.sports.race.pieces.lap_race import LAP_LAWS, LapRace, Showing, points_for, race_rows

POINTS = (25, 22, 20, 18, 16, *range(15, 0, -1))
FINISH_WINDOW_MS = 5 * MINUTE


class Law(Laws):
    DISTANCE = (
        "The clock runs {options.duration_s} s from the gate. The leader's first crossing from then on leaves"
        " {options.extra_laps} laps to ride, and that distance stands whatever becomes of the leader."
    )
    CLASSIFICATION = (
        "A rider needs {options.classify_percent}% of the winner's laps, rounded down and at least one, and a finish"
        " within five minutes of the winner. With `classify_percent` at 0 no finish is needed. Equal laps and time"
        " share a place."
    )
    RECALL = "A false start is called back and the clock is reset, unless someone has already finished."
    RED_FLAG = (
        "A red flag ends the race. Before half its time it is run again; later, `close_round` takes the result at"
        " the leader's last completed lap or at a time that officials give, and no finish is needed."
    )
    MOTOS = (
        "Over several motos the places score 25, 22, 20, 18, 16, 15 and so down to 1. The highest sum wins and is"
        " the placement's score; the last moto separates equals."
    )


class Options(Variant):
    duration_s: Annotated[int, between(300, 3600), note("The time before the last laps.")] = 1800
    extra_laps: Annotated[Literal[2, 0, 1], note("The laps that follow the time.")] = 2
    classify_percent: Annotated[
        int, between(0, 100), note("The share of the winner's laps that classifies.")
    ] = 75
    motos: Annotated[Literal[1, 2, 3], note("How many races are scored together.")] = 1


class Motocross(LapRace, Faults[LapSheet]):
    about = About(
        scope="One to three timed motos: the last laps, classification, penalties, stoppages and overall points.",
        basis="FIM Motocross regulations, 2025, adapted to a local race.",
        limitations=(
            "Officials choose the penalties for cutting, flags and noise; only their decisions are recorded.",
            "The 75% and five-minute requirements, which differ by series, and the rules for a stopped race have not"
            " been checked against the rulebook.",
        ),
    )
    laws = (*LAP_LAWS, FaultLaw, Law)
    participants = Participants(1, 60)
    options: Options
    omits = ("serve", "setup")
    usual_laps = None
    tariff = {"outside_help": "dsq"}

    def configure(self) -> None:
        self.duration_ms, self.extra_laps = self.options.duration_s * SECOND, self.options.extra_laps
        self.most_rounds = self.options.motos

    @event(law=Law.RECALL, weight=0.1)
    def recall(self, sheet: LapSheet) -> None:
        """Call a start back, and reset the clock."""
        runs, ending = sheet.round.runs, self.ending(sheet, len(sheet.rounds) - 1)
        for seat, got in enumerate(self.progresses(sheet, len(sheet.rounds) - 1, ending)):
            if got.took_flag or runs[seat].finished:
                raise Law.RECALL.broken(f"{who(seat)} has finished; the race can only be run again")
        self.rerun(sheet)
        sheet.round.runs = [keeping_penalties(run) for run in runs]

    def check_resumable(self, sheet: LapSheet) -> None:
        raise Law.RED_FLAG.broken("a stopped moto is not resumed")

    def check_stoppable(self, sheet: LapSheet) -> None:
        chart = sheet.chart
        stopped_ms = chart.red_ms or max(drive.time_ms or 0 for drive in chart.drives)
        if 2 * stopped_ms < self.duration_ms:
            raise Law.RED_FLAG.broken("the race was stopped before half its time, and is to be run again")

    def unclassified(self, showing: Showing) -> str | None:
        percent = self.options.classify_percent
        if percent and not showing.stopped:
            if showing.retired:
                return "dnf"
            if not showing.finished_within(FINISH_WINDOW_MS):
                return "nc"
        if showing.covers(percent):
            return None
        return "dnf" if showing.retired else "nc"

    def standings(self, sheet: LapSheet, /) -> list[Standing]:
        if self.most_rounds == 1:
            return super().standings(sheet)
        motos = self.races_held(sheet)
        return ranked(self._overall(sheet, seat, [moto[seat] for moto in motos]) for seat in self.seats)

    def _overall(self, sheet: LapSheet, seat: int, motos: Sequence[Standing]) -> Standing:
        points = [points_for(moto, POINTS) for moto in motos]
        line = Standing(seat, status=sheet.entrants[seat].status)
        line.working = {"races": race_rows(motos, points)}
        if motos and not any(moto.place for moto in motos):
            line.status = line.status or motos[-1].status
        elif motos and not line.status:
            line.score, line.mark = sum(points), str(sum(points))
            line.merit = (-line.score, *(moto.place or inf for moto in reversed(motos)))
        return line
