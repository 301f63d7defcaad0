"""What bobsleigh, skeleton and luge share: runs that are summed, a cut before the last, and a window to start in."""

from typing import Annotated, Literal

from ruleatlas.core import Laws, Millis, Seat, Variant, between, note
from ruleatlas.sports.field import Standing, best
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    SECOND,
    Clock,
    Fault,
    FaultLaw,
    Faults,
    Heat,
    LawList,
    Rank,
    RerunLaw,
    Reruns,
    RoundLaw,
    RunLaw,
    Runs,
    Sheet,
    SplitLaw,
    Splits,
    StartLaw,
    leaders_reversed,
    slowest_first,
)

SMALLEST_CUT = 10
REVERSED_IN_SECOND_HEAT = 20


class SlidingLaw(Laws):
    START_WINDOW = (
        "A sled must leave within {rules.start_window_s} s of the signal; any later is a `late_start`."
    )
    CUT = (
        "Where there is a cut, only so many of the best, and all who tie with the last of them, make the last run."
        " The others are `dnq`, and are placed behind them on the runs that they had. Neither a single run nor a"
        " split separates equal totals."
    )


class HeatOrderLaw(Laws):
    START_ORDER = (
        "Of four heats, the second runs from 20th to 1st and then from 21st down, and the third from first to"
        " last. The last heat starts with the slowest. Those who are level keep their previous order."
    )


SLIDING_LAWS: LawList = (*RACE_LAWS, RoundLaw, RunLaw, SlidingLaw, FaultLaw, RerunLaw, SplitLaw)


def check_cut(cut: int) -> None:
    if 0 < cut < SMALLEST_CUT:
        raise ValueError(f"a cut keeps at least {SMALLEST_CUT} sleds")


class HeatOptions(Variant, kw_only=True):
    heats: Annotated[Literal[4, 2], note("How many heats are summed.")] = 4
    cut: Annotated[int, between(0, 30), note("How many start the last heat, from 10 up; 0 for all.")] = 20

    def __post_init__(self) -> None:
        check_cut(self.cut)


class SlidingRace(Runs[Sheet], Faults[Sheet], Reruns[Sheet], Splits[Sheet]):
    start_window_s: int
    cut: int
    typical_ms = 55_000

    def initial(self) -> Sheet:
        return self.blank(Sheet)

    def start(
        self,
        sheet: Sheet,
        player: Seat | None = None,
        clock_ms: Clock | None = None,
        heat: Rank | None = None,
        after_signal_ms: Millis | None = None,
    ) -> None:
        """A sled leaves, so long after its signal; or, with no player, the run is opened."""
        super().start(sheet, player, clock_ms, heat)
        if after_signal_ms is None:
            return
        if player is None:
            raise StartLaw.START.needs("say whose start this is")
        if after_signal_ms > self.start_window_s * SECOND:
            self.record_fault(sheet, player, Fault(kind="late_start"))

    def fire_gun(self, sheet: Sheet, heat: Heat, clock_ms: int | None) -> None:
        """Opening a run fixes its field."""
        super().fire_gun(sheet, heat, clock_ms)
        if sheet.round.order is None:
            self.begin_round(sheet)

    def later_order(self, sheet: Sheet, still_in: list[Standing]) -> list[int]:
        if len(sheet.rounds) == self.most_rounds:
            return slowest_first(best(still_in, self.cut or self.players))
        if len(sheet.rounds) == 2:
            return self.second_order(sheet, still_in)
        return [line.player for line in still_in]

    def second_order(self, sheet: Sheet, still_in: list[Standing]) -> list[int]:
        """Who starts the second of four runs."""
        return leaders_reversed(still_in, REVERSED_IN_SECOND_HEAT)
