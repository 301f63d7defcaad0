"""The individual pursuit on the track."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Laws, Limits, Participants, Seat, Variant, between, event, note, who
from ruleatlas.core.figures import rounded
from ruleatlas.sports.field import Standing, TieBreaks, TieLaw, grouped, placed, ranked, with_ties_broken
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    THOUSANDTHS,
    Clock,
    FalseStartLaw,
    FalseStarts,
    Fault,
    FaultLaw,
    Faults,
    Heat,
    Pairs,
    Rank,
    Round,
    RoundLaw,
    Rounds,
    Run,
    Sheet,
    Slot,
    SplitLaw,
    Splits,
    Time,
)

MOST_STARTS = 2
FINALISTS = 4
BRONZE, GOLD = 1, 2
"""The heats of the finals, in the order in which they are ridden."""
FINALS = {GOLD: "gold", BRONZE: "bronze"}

TrackLength = Annotated[int, between(13_300, 50_000)]


class Law(Laws):
    PURSUIT = (
        "Riders start in pairs on opposite straights and ride {options.distance_m} m, on a track of 250 m unless"
        " another is set before the first start. Splits are named by the laps ridden: 0.5, 1, 1.5 and so on."
    )
    QUALIFYING = (
        "In qualifying only time ranks, across all heats, and equal times go to the faster last lap if all of them"
        " are known. The best two go to the gold final and the next two to the bronze; a tie that affects this is"
        " broken by the commissaires."
    )
    CATCH = (
        "In qualifying both ride on after a catch, and whoever was caught may neither shelter nor pass again. In a"
        " final a catch wins at once."
    )
    FALSE_START = (
        "A false start, or a mishap in the first half-lap, stops the heat and erases its splits. After a later"
        " mishap the opponent rides on, and in qualifying the victim rides again; in a final the victim loses. A"
        " rider who spoils two starts is `dnf`."
    )
    FINALS = (
        "The finals decide the first four places, whatever their times: a rider who is caught, stops or does not"
        " start loses, and otherwise the slower does. The other places come from qualifying."
    )


class Options(Variant):
    distance_m: Annotated[Literal[4000, 3000, 2000], note("The distance.")] = 4000
    finals: Annotated[bool, note("Whether the races for gold and bronze follow the qualifying.")] = False


class PursuitSheet(Sheet, kw_only=True, omit_defaults=True):
    track_cm: TrackLength = 25_000


class TrackCycling(
    Pairs[PursuitSheet],
    Rounds[PursuitSheet],
    FalseStarts[PursuitSheet],
    Faults[PursuitSheet],
    Splits[PursuitSheet],
    TieBreaks[PursuitSheet],
):
    about = About(
        scope="Individual pursuit qualifying and medal finals: pairs, restarts, catches, last laps and places.",
        basis="UCI Cycling Regulations, Part 3, 2025.",
        limitations=(
            "The limit of two starts has not been checked against the rulebook.",
            "In a final, a mishap after the first half-lap loses the race. Where the commissaires restart it or"
            " rule otherwise, record a recall or their decision instead.",
        ),
    )
    laws = (*RACE_LAWS, FalseStartLaw, FaultLaw, SplitLaw, TieLaw, RoundLaw, Law)
    participants = Participants(1, 60)
    options: Options
    precision = THOUSANDTHS
    lane_names = ("home straight", "back straight")
    tariff = {"caught": 0, "sheltering": "dsq", "passing_again": "dsq"}

    def configure(self) -> None:
        self.most_rounds = 2 if self.options.finals else 1
        self.qualifying = not self.options.finals
        self.typical_ms = self.options.distance_m * 62

    def initial(self) -> PursuitSheet:
        return self.blank(PursuitSheet)

    # The track

    def not_begun(self, sheet: PursuitSheet) -> None:
        """Nobody has started."""
        if sheet.under_way:
            raise Law.PURSUIT.broken("the event has begun, so the track is fixed")

    @event(when=not_begun, law=Law.PURSUIT, weight=0.1)
    def setup(self, sheet: PursuitSheet, track_cm: TrackLength) -> None:
        """Give the length of the track."""
        sheet.track_cm = track_cm
        half_laps = len(self.points(sheet)) + 1
        if abs(half_laps * track_cm - self.options.distance_m * 200) > 200:
            raise Law.PURSUIT.broken("the distance is no whole number of half-laps of that track")

    def setup_sample(self, sheet: PursuitSheet, rng: Random) -> Json | None:
        return {"track_cm": rng.choice((20_000, 25_000, 33_333))}

    def points(self, sheet: PursuitSheet) -> Sequence[str]:
        return _half_laps(self.options.distance_m, sheet.track_cm)

    def _last_lap_ms(self, sheet: PursuitSheet, run: Run) -> int | None:
        bell = run.splits.get(self.points(sheet)[-2])
        return run.time_ms - bell if bell and run.time_ms else None

    # Riding

    def answer_false_start(self, sheet: PursuitSheet, player: int, heat: Heat) -> None:
        self._spoil_start(sheet, player, stops_heat=True)

    @event(law=Law.FALSE_START, weight=0.2)
    def mishap(self, sheet: PursuitSheet, player: Seat, first_half_lap: bool = False) -> None:
        """A rider falls, punctures or breaks something."""
        self.check_in_event(sheet, player)
        if status := self.run_of(sheet, player).status:
            raise Law.FALSE_START.broken(f"{who(player)} is already {status}")
        self._check_final_goes_on(sheet, player)
        run = self.on_course(sheet, player)
        if len(sheet.rounds) > 1 and not first_half_lap and not run.finished:
            run.exclude("dnf", "mishap")
            return
        slot = sheet.round.slots[player]
        slot.false_starts = min(slot.false_starts + 1, MOST_STARTS)
        self._spoil_start(sheet, player, stops_heat=first_half_lap)

    def _spoil_start(self, sheet: PursuitSheet, player: int, stops_heat: bool) -> None:
        runs, heat = sheet.round.runs, self.heat_of(sheet, player)
        if runs[player].finished:
            raise Law.FALSE_START.broken(f"{who(player)} has finished")
        for seat in heat.away.copy() if stops_heat else [player]:
            if not (runs[seat].finished or runs[seat].status):
                self.replace_run(sheet, seat, Run())
        if stops_heat or all(runs[seat].finished for seat in heat.away):
            heat.started, heat.gun_ms = False, None
        if sheet.round.slots[player].false_starts >= MOST_STARTS:
            runs[player].exclude("dnf", "two starts")
            runs[player].sent_back = True

    @event(law=Law.CATCH, weight=0.2)
    def catch(self, sheet: PursuitSheet, player: Seat) -> None:
        """A rider catches the opponent."""
        run, opponent = self.on_course(sheet, player), self.opponent(sheet.round, player)
        if opponent is None:
            raise Law.CATCH.broken(f"{who(player)} rides alone")
        if run.count("caught") or sheet.round.runs[opponent].count("caught"):
            raise Law.CATCH.broken("there has already been a catch in this heat")
        if len(sheet.rounds) > 1 and (run.finished or sheet.round.runs[opponent].finished):
            raise Law.CATCH.broken("this final was ridden to the finish")
        self.record_fault(sheet, opponent, Fault(kind="caught"))

    def fault_values(self) -> Limits:
        return {**super().fault_values(), "kind": [kind for kind in self.tariff if kind != "caught"]}

    def finish(
        self,
        sheet: PursuitSheet,
        player: Seat,
        time_ms: Time | None = None,
        clock_ms: Clock | None = None,
        place: Rank | None = None,
        last_lap_ms: Time | None = None,
    ) -> None:
        """Record a finish: the time, and that of the last lap."""
        self._check_final_goes_on(sheet, player)
        super().finish(sheet, player, time_ms, clock_ms, place)
        run = sheet.round.runs[player]
        if last_lap_ms and run.time_ms:
            if last_lap_ms >= run.time_ms or self._last_lap_ms(sheet, run) not in (None, last_lap_ms):
                raise SplitLaw.SPLITS.broken(f"that last lap does not fit the other times of {who(player)}")
            run.splits[self.points(sheet)[-2]] = run.time_ms - last_lap_ms
            self.check_run(sheet, player, run)

    def _check_final_goes_on(self, sheet: PursuitSheet, player: int) -> None:
        if len(sheet.rounds) > 1 and any(run.count("caught") for run in self._heat_runs(sheet, player)):
            raise Law.CATCH.broken("a catch has ended this final")

    def _heat_runs(self, sheet: PursuitSheet, player: int) -> list[Run]:
        """A rider's run, then any opponent's."""
        seats = (player, self.opponent(sheet.round, player))
        return [sheet.round.runs[seat] for seat in seats if seat is not None]

    # The finals

    def next_round(self, sheet: PursuitSheet) -> None:
        super().next_round(sheet)
        for index, line in enumerate(placed(self._qualifying(sheet))[:FINALISTS]):
            number, lane = GOLD if index < 2 else BRONZE, index % 2 + 1
            sheet.round.slots[line.player] = Slot(heat=number, lane=lane)
            self.heat_of(sheet, line.player).lanes[str(lane)] = line.player
        self.begin_round(sheet)

    def derived_order(self, sheet: PursuitSheet) -> list[int]:
        if len(sheet.rounds) == 1:
            return super().derived_order(sheet)
        return sorted(
            (seat for seat, slot in enumerate(sheet.round.slots) if slot.heat),
            key=lambda seat: (self.heat_number(sheet.round, seat), self.lane_of(sheet.round, seat)),
        )

    def complete_row(self, sheet: PursuitSheet, player: int, row: Slot) -> None:
        if len(sheet.rounds) == 1:
            super().complete_row(sheet, player, row)
        elif row.heat not in (None, sheet.round.slots[player].heat):
            raise Law.FINALS.broken(f"{who(player)} qualified for the other final")

    def unresolved(self, sheet: PursuitSheet, /) -> list[int]:
        waiting = super().unresolved(sheet)
        return [seat for seat in waiting if len(sheet.rounds) == 1 or self._is_contested(sheet, seat)]

    def _is_contested(self, sheet: PursuitSheet, player: int) -> bool:
        """Whether a finalist still needs a time, having neither won nor lost without one."""
        opponent = self.opponent(sheet.round, player)
        if opponent is None or sheet.entrants[opponent].status or sheet.round.runs[opponent].status:
            return False
        return not any(run.count("caught") for run in self._heat_runs(sheet, player))

    # Standings

    def working(self, sheet: PursuitSheet, player: int, run: Run) -> Json:
        last_lap = self._last_lap_ms(sheet, run)
        return super().working(sheet, player, run) | {"last_lap": last_lap and self.precision.text(last_lap)}

    def _by_last_laps(self, sheet: PursuitSheet, round_: Round, lines: list[Standing]) -> list[Standing]:
        for level in grouped(placed(ranked(lines)), lambda line: line.place).values():
            laps = [self._last_lap_ms(sheet, round_.runs[line.player]) for line in level]
            for line, lap in zip(level, laps, strict=True):
                line.merit = (line.place, lap if all(laps) else 0)
        return ranked(lines)

    def _qualifying(self, sheet: PursuitSheet) -> list[Standing]:
        first = sheet.rounds[0]
        lines = [self.line(sheet, seat, run) for seat, run in enumerate(first.runs)]
        for line in lines:
            line.working["heat"] = self.heat_number(first, line.player)
        return with_ties_broken(self._by_last_laps(sheet, first, lines), sheet.tie_breaks)

    def classification(self, sheet: PursuitSheet) -> list[Standing]:
        qualifying = self._qualifying(sheet)
        if len(sheet.rounds) == 1:
            return qualifying
        for line in placed(qualifying):
            line.merit = (FINALISTS + 1, line.place)
        slots = sheet.round.slots
        finalists = [self._final_line(sheet, line) for line in qualifying if not slots[line.player].absent]
        others = [line for line in qualifying if slots[line.player].absent]
        return ranked([*self._by_last_laps(sheet, sheet.round, finalists), *others])

    def _final_line(self, sheet: PursuitSheet, qualified: Standing) -> Standing:
        seat = qualified.player
        run, for_gold = sheet.round.runs[seat], self.heat_number(sheet.round, seat) == GOLD
        line = self.line(sheet, seat, run)
        line.working |= {"final": FINALS[GOLD if for_gold else BRONZE], "qualifying": qualified.mark}
        if line.status != "dsq":
            beaten = (line.status == "dns", run.count("caught"), line.status == "dnf")
            pace = (line.score, 0) if line.score else (inf, qualified.place or 0)
            line.merit = (not for_gold, *beaten, *pace)
        return line

    def annotate(self, sheet: PursuitSheet, standings: list[Standing]) -> None:
        if len(sheet.rounds) > 1:
            return
        super().annotate(sheet, standings)
        for place, level in grouped(placed(standings), lambda line: line.place or 0).items():
            finals = {_final_for(each) for each in range(place, place + len(level))}
            for line in level:
                if len(finals) > 1:
                    line.tie = f"place {place}"
                elif final := _final_for(place):
                    line.qualified, line.working["final"] = "Q", final


def _final_for(place: int) -> str | None:
    return FINALS[GOLD if place <= 2 else BRONZE] if place <= FINALISTS else None


@lru_cache(maxsize=64)
def _half_laps(distance_m: int, track_cm: int) -> tuple[str, ...]:
    """The names of the timing points before the finish."""
    count = rounded(Fraction(distance_m * 200, track_cm))
    return tuple(f"{half // 2}{'.5' if half % 2 else ''}" for half in range(1, count))
