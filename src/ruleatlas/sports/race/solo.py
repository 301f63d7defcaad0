"""What downhill, BMX and parkour share: one timed run each, or the better of two, perhaps to qualify."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import Laws, note
from ruleatlas.core.fields import MAX_PLAYERS
from ruleatlas.sports.field import Standing
from ruleatlas.sports.race.pieces import (
    RACE_LAWS,
    FaultLaw,
    Faults,
    LawList,
    Penalties,
    PenaltyLaw,
    RerunLaw,
    Reruns,
    RoundLaw,
    RunLaw,
    Runs,
    S,
    SplitLaw,
    qualify,
)

RunCount = Annotated[Literal[1, 2], note("One run, or the better of two.")]
TieRule = Annotated[
    Literal["shared", "previous_round"], note("Equal results share a place, or go to the better qualifier.")
]


class SoloLaw(Laws):
    EQUAL_TIMES = (
        "Equal results share a place, unless `tie_break` is `previous_round`: then the better `previous_place` of"
        " the start list wins. Nothing else carries over from qualifying."
    )
    ADVANCING = (
        "Where `advance` is set nobody wins: so many go through (`Q`), with all who tie with the last."
    )


SOLO_LAWS: LawList = (*RACE_LAWS, RunLaw, RoundLaw, RerunLaw, PenaltyLaw, FaultLaw, SplitLaw)


class SoloRace(Runs[S], Penalties[S], Faults[S], Reruns[S]):
    scoring = "best"
    columns: Sequence[str] = ("clock_ms", "previous_place")
    advance: int = 0
    by_previous_round: bool = False

    def set_format(self, runs: int, advance: int, tie_break: str = "shared") -> None:
        self.most_rounds, self.advance = runs, advance
        self.qualifying = advance > 0
        self.by_previous_round = tie_break == "previous_round"

    def previous_place(self, sheet: S, player: int) -> int:
        """Those without a place in qualifying count as behind all who have one."""
        return sheet.entry(player).previous_place or MAX_PLAYERS + 1

    def countback(self, sheet: S, player: int) -> tuple[int, ...]:
        return (self.previous_place(sheet, player),) if self.by_previous_round else ()

    def annotate(self, sheet: S, standings: list[Standing]) -> None:
        super().annotate(sheet, standings)
        qualify(standings, self.advance)
