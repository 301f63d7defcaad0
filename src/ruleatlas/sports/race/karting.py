"""Karting."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated

from ruleatlas.core import About, Json, Laws, Participants, Variant, between, note, who
from ruleatlas.sports.field import Standing, grouped, named, placed, ranked
from ruleatlas.sports.race.pieces import SECOND, Fault, FaultLaw, Faults
from ruleatlas.sports.race.pieces.lap_chart import LapSheet
from ruleatlas.sports.race.pieces.lap_race import LAP_LAWS, LapRace, Showing, race_rows

FULL_RACE = Fraction(3, 4)
CORRIDOR = ("corridor_partly", "corridor_wholly")


class Law(Laws):
    CLASSIFICATION = (
        "Every starter is classified, however early they retire; those out on the first lap follow in grid order."
        " Formation laps are not recorded. Equal laps and time share a place."
    )
    DURATION = "Where `duration_s` is set, the leader's first crossing from then on begins the last lap."
    ONCE_A_RACE = "A kart is charged once in a race for its front fairing, and once for the start corridor."
    STOPPED_RACE = (
        "A race stopped before two laps is void. After 75% of its laps, rounded up, or of its time, it is not"
        " resumed. One that is ended counts to the last lap that the leader completed."
    )
    HEATS = (
        "Over several heats a win scores 0, another place its number, and `dns` or `dsq` the entries plus one. The"
        " lowest sum ranks first and is the placement's score; the start list's `previous_place` separates equals."
    )


class Options(Variant):
    heats: Annotated[int, between(1, 8), note("How many races are scored together.")] = 1
    duration_s: Annotated[
        int, between(0, 3600), note("The time before the last lap, from 120; 0 to race laps.")
    ] = 0

    def __post_init__(self) -> None:
        if 0 < self.duration_s < 120:
            raise ValueError("a timed race lasts at least 120 s")


class Karting(LapRace, Faults[LapSheet]):
    about = About(
        scope="A kart race or a set of heats: classification, fairing and start penalties, stoppages, heat points.",
        basis="FIA Karting General Prescriptions, 2025.",
        limitations=(
            "Stewards price contact and jump starts. Tariffs and heat points vary by series, and all race every heat.",
            "The corridor penalties and the rules for a stopped race have not been checked against the rulebook.",
            "Grid order for those out on the first lap is this library's convention.",
        ),
    )
    laws = (*LAP_LAWS, FaultLaw, Law)
    participants = Participants(1, 60)
    options: Options
    omits = ("serve",)
    codes = ("dns", "dnf", "dsq")
    columns = ("previous_place",)
    extra_laps = 1
    fewest_laps = 2
    tariff = {
        "front_fairing": 5 * SECOND,
        "corridor_partly": 3 * SECOND,
        "corridor_wholly": 10 * SECOND,
        "underweight": "dsq",
        "black_flag_ignored": "dsq",
    }

    def configure(self) -> None:
        self.most_rounds, self.duration_ms = self.options.heats, self.options.duration_s * SECOND
        if self.duration_ms:
            self.usual_laps = None

    def start_list_sample(self, sheet: LapSheet, rng: Random) -> Json | None:
        seat = rng.choice(self.seats)
        return {"player": seat, "previous_place": seat + 1}

    def record_fault(self, sheet: LapSheet, player: int, fault: Fault) -> None:
        alike = CORRIDOR if fault.kind in CORRIDOR else (fault.kind,)
        if any(map(self.run_of(sheet, player).count, alike)):
            raise Law.ONCE_A_RACE.broken(f"{who(player)} has already been charged with that")
        super().record_fault(sheet, player, fault)

    def check_resumable(self, sheet: LapSheet) -> None:
        chart, distance = sheet.chart, self.scheduled_laps(sheet)
        laps = chart.laps_led_by(chart.red_ms)
        if laps < self.fewest_laps:
            raise Law.STOPPED_RACE.broken("the race was stopped before two laps, and can only be run again")
        run = Fraction(laps, distance) if distance else Fraction(chart.red_ms or 0, self.duration_ms)
        if run >= FULL_RACE:
            raise Law.STOPPED_RACE.broken("75% of the race has been run, so it ends")

    def unclassified(self, showing: Showing) -> str | None:
        return None

    def separate(self, sheet: LapSheet, index: int, lines: Sequence[Standing]) -> None:
        for line in lines:
            if line.merit and line.score is None:
                line.merit += (self.grid_place(sheet, index, line.player),)

    def standings(self, sheet: LapSheet, /) -> list[Standing]:
        if self.most_rounds == 1:
            return super().standings(sheet)
        heats = self.races_held(sheet)
        return ranked(self._overall(sheet, seat, [heat[seat] for heat in heats]) for seat in self.seats)

    def _overall(self, sheet: LapSheet, seat: int, heats: Sequence[Standing]) -> Standing:
        points = [0 if heat.place == 1 else heat.place or self.players + 1 for heat in heats]
        line = Standing(seat, status=sheet.entrants[seat].status)
        line.working = {"races": race_rows(heats, points)}
        if heats and not line.status:
            line.score, line.mark = sum(points), str(sum(points))
            line.merit = (line.score, sheet.entry(seat).previous_place or 0)
        return line

    def missing_facts(self, sheet: LapSheet, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        if 1 < self.most_rounds == len(sheet.rounds):
            by_points = grouped(placed(standings), lambda line: line.score)
            tied = (line.player for lines in by_points.values() if len(lines) > 1 for line in lines)
            if unknown := [seat for seat in tied if not sheet.entry(seat).previous_place]:
                facts.append(f"the qualifying place of {named(unknown)}, to separate equal points")
        return facts
