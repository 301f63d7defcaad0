"""The 100 metres."""

from ruleatlas.core import About, Laws
from ruleatlas.sports.race.athletics import (
    TRACK_LAWS,
    TRACK_LIMITATIONS,
    StartRule,
    StraightRace,
    TrackOptions,
    TrackSheet,
    WindLaw,
)


class Law(Laws):
    RACE = (
        "Athletes run 100 m in lanes and are placed as their torsos reach the line; those level to 0.001 s tie."
        " Leaving the lane disqualifies only if the referee says so."
    )


class Options(TrackOptions):
    false_start_rule: StartRule = "immediate"


class Sprint(StraightRace[TrackSheet]):
    about = About(
        scope="A 100 m final or round of heats: false starts, cards, photo or hand times, wind and qualifiers.",
        basis="World Athletics Technical Rules, 2025.",
        limitations=TRACK_LIMITATIONS,
    )
    laws = (Law, *TRACK_LAWS, WindLaw)
    options: Options
    typical_ms = 9_800

    def configure(self) -> None:
        super().configure()
        self.false_start_rule = self.options.false_start_rule

    def initial(self) -> TrackSheet:
        return self.blank(TrackSheet)
