"""Windsurfing: a fleet series."""

from typing import Annotated, Any

from ruleatlas.core import About, Laws, Participants, between, note
from ruleatlas.sports.race.pieces.low_point import best_first, latest_first
from ruleatlas.sports.race.pieces.series import (
    SERIES_LAWS,
    SERIES_LIMITATIONS,
    Discards,
    MedalLaw,
    MedalRace,
    Scores,
    Series,
    SeriesOptions,
)


class Law(Laws):
    SERIES_TIES = (
        "Equal totals go to the discarded scores, compared best first; then to all scores, best first; then to the"
        " last race, and each before it. A tie that survives is shared."
    )
    PERCENTAGE_PENALTIES = "The only percentage penalty is `scp`: boards have no flag Z."


class Options(SeriesOptions, kw_only=True):
    races: Annotated[int, between(1, 30), note("How many races are scheduled.")] = 5
    discards: Discards = "5,12"
    medal_race: MedalRace = False


class Windsurfing(Series):
    about = About(
        scope="A windsurfing fleet series: codes, penalties, redress, discards and the boards' own tie-break.",
        basis="World Sailing Racing Rules of Sailing, 2025-2028, Appendix B.",
        limitations=(
            *SERIES_LIMITATIONS,
            "Where tied boards have different numbers of discards, comparing only as many as the fewest is this"
            " library's convention.",
        ),
    )
    laws = (*SERIES_LAWS, MedalLaw, Law)
    participants = Participants(2, 200)
    options: Options

    def configure(self) -> None:
        self.scheduled, self.has_medal_race = self.options.races, self.options.medal_race

    def tie_breaks(self, tied: Scores) -> dict[int, tuple[Any, ...]]:
        discards = {seat: best_first(scores, discarded=True) for seat, scores in tied.items()}
        compared = min(map(len, discards.values()))
        return {
            seat: (discards[seat][:compared], best_first(scores), latest_first(scores))
            for seat, scores in tied.items()
        }
