"""The hurdles."""

from typing import Annotated, Literal, NamedTuple

from ruleatlas.core import About, Laws, Limits, note, who
from ruleatlas.sports.race.athletics import (
    TRACK_LAWS,
    TRACK_LIMITATIONS,
    StartRule,
    StraightRace,
    TrackOptions,
    TrackSheet,
    WindLaw,
)
from ruleatlas.sports.race.pieces import Fault, FaultLaw, Faults, SplitLaw, Splits


class Event(NamedTuple):
    hurdles: int
    has_wind: bool
    typical_ms: int


EVENTS = {
    "110m": Event(10, True, 13_000),
    "100m": Event(10, True, 12_400),
    "400m": Event(10, False, 47_500),
    "60m": Event(5, False, 7_400),
}


class Law(Laws):
    HURDLES = (
        "The {options.event} has {rules.hurdles} hurdles. Knocking any down in the ordinary stride costs nothing,"
        " nor does a fall. It disqualifies not to go over one, to trail a foot or leg below its top, to knock it"
        " down with hand, body or the front of the lead leg, or to displace one so that another athlete is affected."
    )


class Options(TrackOptions):
    event: Annotated[
        Literal["110m", "100m", "400m", "60m"], note("The 400 m and the 60 m have no wind reading.")
    ] = "110m"
    false_start_rule: StartRule = "immediate"


class Hurdles(StraightRace[TrackSheet], Faults[TrackSheet], Splits[TrackSheet]):
    about = About(
        scope="A hurdles final or round of heats: starts, hurdle faults, touchdowns, times, wind and qualifiers.",
        basis="World Athletics Technical Rules, 2025.",
        limitations=(*TRACK_LIMITATIONS, "The heights and spacing of the hurdles are not checked."),
    )
    laws = (Law, *TRACK_LAWS, FaultLaw, SplitLaw, WindLaw)
    options: Options
    tariff = {
        **dict.fromkeys(("knocked_down", "fall"), 0),
        **dict.fromkeys(("not_cleared", "trailing_leg", "pushed_down", "displaced"), "dsq"),
    }

    def configure(self) -> None:
        super().configure()
        self.false_start_rule = self.options.false_start_rule
        self.hurdles, self.has_wind, self.typical_ms = EVENTS[self.options.event]
        self.fault_places = range(1, self.hurdles + 1)
        self.timing_points = [str(hurdle) for hurdle in self.fault_places]

    def initial(self) -> TrackSheet:
        return self.blank(TrackSheet)

    def wind_values(self) -> Limits:
        return super().wind_values() if self.has_wind else {"wind_cm_s": ()}

    def record_fault(self, sheet: TrackSheet, player: int, fault: Fault) -> None:
        if fault.at is None and self.tariff[fault.kind]:
            raise Law.HURDLES.needs("say at which hurdle")
        super().record_fault(sheet, player, fault)
        run = sheet.round.runs[player]
        if (fault.at and run.faults.count(fault) > 1) or run.count(fault.kind) > self.hurdles:
            raise Law.HURDLES.broken(f"{who(player)} meets each of the {self.hurdles} hurdles only once")
