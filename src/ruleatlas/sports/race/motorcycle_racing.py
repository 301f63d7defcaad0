"""Motorcycle circuit racing."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import About, Laws, Limits, Participants, Seat, Variant, between, event, note
from ruleatlas.sports.field import Standing, grouped, named, placed
from ruleatlas.sports.race.pieces import SECOND
from ruleatlas.sports.race.pieces.lap_chart import LapSheet
from ruleatlas.sports.race.pieces.lap_race import LAP_LAWS, LapRace, Showing, points_for

POINTS = {
    "none": (),
    "sprint": (12, 9, 7, 6, 5, 4, 3, 2, 1),
    "grand_prix": (25, 20, 16, 13, 11, *range(10, 0, -1)),
}


class Law(Laws):
    CLASSIFICATION = (
        "A rider must complete {options.classify_percent}% of the winner's laps, rounded down and at least one, and"
        " take the flag within {options.finish_window_s} s of its fall, penalties apart, or is `nc`. A retirement"
        " is `dnf` however late it comes."
    )
    EQUAL_TIMES = (
        "Equal laps and time go to the photo finish, given as `place`, and then to the faster best lap."
    )
    LONG_LAPS = (
        "A jump start brings two long laps. Each `long_lap` that is never served adds {options.long_lap_s} s."
    )
    COUNTBACK = (
        "A race that is not resumed ends at the leader's last crossing, and no crossing after the red flag counts."
        " Nobody need take the flag, but those who were no longer racing (`dnf`), or did not ride back to the pit"
        " lane in five minutes (`nc`), have no place. With fewer than three laps there is no contest."
    )
    POINTS = "Where `points` names a scale, each place is shown with its championship points."


class Options(Variant):
    classify_percent: Annotated[
        int, between(0, 100), note("The share of the winner's laps that classifies.")
    ] = 75
    finish_window_s: Annotated[
        int, between(60, 900), note("How long after the winner a rider may finish.")
    ] = 300
    long_lap_s: Annotated[int, between(1, 60), note("What a long lap that is not served adds.")] = 3
    points: Annotated[Literal["none", "sprint", "grand_prix"], note("The scale of championship points.")] = (
        "none"
    )


class MotorcycleRacing(LapRace):
    about = About(
        scope="A motorcycle circuit race: the finish window, long laps, red-flag countback and points.",
        basis="FIM Grand Prix Regulations, 2025, adapted to a local race.",
        limitations=(
            "Stewards rule on track limits and riding; only their decisions are recorded. Restarts over a new"
            " distance are separate races.",
            "Rounding the 75% down, and 3 s for an unserved long lap, have not been checked against the rulebook.",
        ),
    )
    laws = (*LAP_LAWS, Law)
    participants = Participants(1, 60)
    options: Options
    fewest_laps = 3
    counts_after_red = False

    def configure(self) -> None:
        self.unserved_ms = {"long_lap": self.options.long_lap_s * SECOND}

    def finish_values(self) -> Limits:
        return {"place": range(1, self.players + 1)}

    @event(law=Law.LONG_LAPS, weight=0.2)
    def false_start(self, sheet: LapSheet, player: Seat) -> None:
        """Charge a rider with a jump start, which brings two long laps."""
        self.penalty(sheet, player, kind="long_lap", reason="jump start")
        self.penalty(sheet, player, kind="long_lap")

    def unclassified(self, showing: Showing) -> str | None:
        if showing.retired:
            return "dnf"
        in_time = showing.stopped or showing.finished_within(self.options.finish_window_s * SECOND)
        return None if in_time and showing.covers(self.options.classify_percent) else "nc"

    def separate(self, sheet: LapSheet, index: int, lines: Sequence[Standing]) -> None:
        if len(lines) == 1:
            return
        photos = [sheet.chart.drives[line.player].photo for line in lines]
        best_laps = self.best_laps(sheet, index)
        for line, photo in zip(lines, photos, strict=True):
            line.merit = (*(line.merit or ()), photo if all(photos) else 0, best_laps[line.player] or 0)

    def standings(self, sheet: LapSheet, /) -> list[Standing]:
        standings = super().standings(sheet)
        if scale := POINTS[self.options.points]:
            for line in standings:
                line.working["points"] = points_for(line, scale)
        return standings

    def missing_facts(self, sheet: LapSheet, standings: Sequence[Standing], /) -> list[str]:
        facts = super().missing_facts(sheet, standings)
        for level in grouped(placed(standings), lambda line: (line.working["laps"], line.score)).values():
            photos = {sheet.chart.drives[line.player].photo for line in level}
            told_apart = len(level) == 1 or (None not in photos and len(photos) == len(level))
            if not told_apart and not all("fastest_lap" in line.working for line in level):
                facts.append(f"the photo finish or the best laps of {named([line.player for line in level])}")
        return facts
