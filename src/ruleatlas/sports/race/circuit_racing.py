"""Circuit racing for cars."""

from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Participants, Variant, between, note
from ruleatlas.sports.race.pieces import SECOND
from ruleatlas.sports.race.pieces.lap_race import LAP_LAWS, LapRace, Showing


class Law(Laws):
    CLASSIFICATION = (
        "A car is classified with {options.classify_percent}% of the winner's laps, rounded down and at least one,"
        " even if it retired, unless `must_finish` is set; any other is `nc`. Laps behind the safety car count."
        " Equal laps and time share a place."
    )
    DURATION = (
        "Where `duration_s` is set, the flag falls no later than the leader's first crossing from then on."
    )
    STOPS = "A `drive_through` that is never served adds 20 s, and a `stop_and_go` 30 s. Served, they add nothing."
    COUNTBACK = (
        "A race that is not resumed ends with the lap {options.countback_laps} before the one that the leader was"
        " on at the red flag. If there is no such lap, there is no contest."
    )


class Options(Variant):
    classify_percent: Annotated[
        int, between(0, 100), note("The share of the winner's laps that classifies.")
    ] = 90
    must_finish: Annotated[bool, note("Whether only cars that take the flag are classified.")] = False
    duration_s: Annotated[int, between(0, 86_400), note("The time limit, from 60; 0 for none.")] = 0
    countback_laps: Annotated[
        Literal[2, 1], note("How far a stopped race goes back from the leader's lap.")
    ] = 2

    def __post_init__(self) -> None:
        if 0 < self.duration_s < 60:
            raise ValueError("a race lasts at least 60 s")


class CircuitRacing(LapRace):
    about = About(
        scope="A car race over laps or time: the flag, classification, penalties, countback and the fastest lap.",
        basis="FIA International Sporting Code, 2025, with common series regulations.",
        limitations=(
            "Stewards choose each penalty; only their decisions are recorded.",
            "Qualifying, pit-stop and tyre rules, and championship points are not covered.",
        ),
        records=("the lap times and classification of a 2023 Formula 1 sprint, from jolpica-f1",),
    )
    laws = (*LAP_LAWS, Law)
    participants = Participants(1, 80)
    options: Options
    unserved_ms = {"drive_through": 20 * SECOND, "stop_and_go": 30 * SECOND}

    def configure(self) -> None:
        self.duration_ms = self.options.duration_s * SECOND
        # The leader had not completed the lap that they were on.
        self.laps_counted_back = self.options.countback_laps - 1

    def unclassified(self, showing: Showing) -> str | None:
        if self.options.must_finish and not self._finished(showing):
            return "dnf" if showing.retired else "nc"
        return None if showing.covers(self.options.classify_percent) else "nc"

    def _finished(self, showing: Showing) -> bool:
        if showing.stopped:
            return showing.took_flag or not showing.retired
        return not showing.retired
