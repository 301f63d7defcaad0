"""Scoring a low-point series: race points, discards, the medal race and ties."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

from ruleatlas.core import Json, Laws, Result, Variant, length, no_winner, note
from ruleatlas.core.figures import time_text
from ruleatlas.sports.field import FieldLaw, Standing, best, grouped, named, ranked
from ruleatlas.sports.race.pieces.fleet_races import FleetLaw, FleetRaces
from ruleatlas.sports.race.pieces.low_point import (
    POINT,
    FleetRace,
    RaceScore,
    Regatta,
    Sailed,
    apply_means,
    averaged_races,
    best_first,
    discard_worst,
    latest_first,
    net,
    place_points,
    points_text,
    with_percentages,
)
from ruleatlas.sports.race.pieces.race import LawList

FINALISTS = 10

Discards = Annotated[
    str, length(1, 100), note("`none`, or rising counts of races that each earn a discard: `4,8`.")
]
MedalRace = Annotated[bool, note("Whether the best ten sail an extra race for double points.")]
Scores = Mapping[int, Sequence[RaceScore]]

SERIES_LIMITATIONS = (
    "The committees decide protests, penalties and redress; only their decisions are recorded.",
    "Split fleets are not combined, and nothing of an abandoned race carries over to its resail.",
    "Leaving the medal race, and other races scored by a mean, out of a mean is this library's convention.",
)


class SeriesLaw(Laws):
    RACE_POINTS = (
        "A place scores its number, and tied boats average the places that they cover. A code scores the entries"
        " plus one; where `non_finish` is `starting_area`, any but `dnc` scores the boats that came plus one."
    )
    DISCARDS = (
        "A discard is earned at each of these counts of races scored: {options.discards}. The worst score goes, the"
        " earliest of equals, but never a `dne`. The lowest net total wins; in tenths, it is the placement's score."
    )
    SERIES_TIES = (
        "Equal totals go to the scores that count, compared best first; then to the last race, and each before it,"
        " discards included. A tie that survives is shared."
    )


class MedalLaw(Laws):
    MEDAL_RACE = (
        "Where there is a medal race, the best ten sail it and keep the top places. It scores double, a code 22; it"
        " is never discarded, and is the first thing to break a tie."
    )


SERIES_LAWS: LawList = (FieldLaw, FleetLaw, SeriesLaw)


def discard_counts(discards: str) -> list[int]:
    if discards == "none":
        return []
    counts = list(map(int, discards.split(","))) if re.fullmatch(r"[0-9]+(, ?[0-9]+)*", discards) else [0]
    if any(earlier >= later for earlier, later in pairwise([1, *counts])):
        raise ValueError("discards is `none`, or rising counts of races from 2, such as `4,8`")
    return counts


class SeriesOptions(Variant, kw_only=True):
    discards: Discards = "2"
    non_finish: Annotated[
        Literal["entries", "starting_area"],
        note("Whether a code counts the entries, or the boats that came."),
    ] = "entries"

    def __post_init__(self) -> None:
        discard_counts(self.discards)


class Series(FleetRaces):
    options: SeriesOptions

    # What a sport may override

    def finishing_ms(self, boat: Sailed) -> int:
        """The time by which a boat is ranked."""
        return boat.time_ms or 0

    def printed_times(self, boat: Sailed) -> Json:
        return {"time": time_text(boat.time_ms)} if boat.time_ms else {}

    def codes_of(self, regatta: Regatta, seat: int) -> list[str | None]:
        """A boat's code in each race."""
        return [race.boats[seat].code for race in regatta.races]

    def tie_breaks(self, tied: Scores) -> dict[int, tuple[Any, ...]]:
        """What separates boats with equal totals; the lower the better."""
        return {
            seat: (best_first(scores, discarded=False), latest_first(scores)) for seat, scores in tied.items()
        }

    # Race points

    def _finish_points(self, regatta: Regatta, race: FleetRace) -> dict[int, int]:
        finishers = {
            seat: boat
            for seat, boat in enumerate(race.boats)
            if (boat.place or boat.time_ms) and not (boat.code or regatta.entrants[seat].status)
        }
        by_place = all(boat.place for boat in finishers.values())
        return place_points(
            {
                seat: (boat.place or 0) if by_place else self.finishing_ms(boat)
                for seat, boat in finishers.items()
            }
        )

    def _non_finish_points(self, race: FleetRace) -> tuple[int, int]:
        """What `dnc` scores, and what any other code does."""
        entries = came = self.players if race.finalists is None else max(len(race.finalists), FINALISTS)
        if race.finalists is None and self.options.non_finish == "starting_area":
            came = sum(boat.has_result and boat.code != "dnc" for boat in race.boats)
        return (entries + 1) * POINT, (came + 1) * POINT

    def race_scores(self, regatta: Regatta, number: int, codes: Sequence[str | None]) -> dict[int, RaceScore]:
        race = regatta.races[number - 1]
        finish_points = self._finish_points(regatta, race)
        absent, non_finish = self._non_finish_points(race)
        medal = race.finalists is not None
        scores = {}
        for seat in self.seats if race.finalists is None else race.finalists:
            boat = race.boats[seat]
            code = codes[seat] or (None if boat.finished else "dnc")
            points = boat.points_tenths
            if points is None:
                points = absent if code == "dnc" else finish_points.get(seat, non_finish)
                points = with_percentages(points, boat.penalties, non_finish) * (2 if medal else 1)
            elif not code:
                points = with_percentages(points, boat.penalties, non_finish)
            score = RaceScore(number, points + boat.dpi_tenths, code, medal, times=self.printed_times(boat))
            scores[seat] = _with_decisions(score, boat)
        return scores

    def races_scored(self, regatta: Regatta) -> int:
        """The open race joins the totals once every boat has a result in it."""
        races = regatta.races
        complete = regatta.ended or regatta.stage == "confirmed" or not self.unscored(regatta)
        return len(races) if complete and (not races or not races[-1].is_blank) else len(races) - 1

    def series_scores(self, regatta: Regatta, races: int) -> list[list[RaceScore]]:
        codes = [self.codes_of(regatta, seat) for seat in self.seats]
        table = [
            self.race_scores(regatta, index + 1, [own[index] for own in codes]) for index in range(races)
        ]
        opening = sum(race.finalists is None for race in regatta.races[:races])
        discards = sum(count <= opening for count in discard_counts(self.options.discards))

        series = [[race[seat] for race in table if seat in race] for seat in self.seats]
        for scores in series:
            apply_means(scores)
            discard_worst(scores, discards)
        return series

    # Standings

    def standings(self, regatta: Regatta, /) -> list[Standing]:
        series = self.series_scores(regatta, self.races_scored(regatta))
        lines = [_line(seat, scores, regatta.entrants[seat].status) for seat, scores in enumerate(series)]
        for merit, level in grouped(lines, lambda line: line.merit).items():
            if merit:
                tie_breaks = self.tie_breaks({line.player: series[line.player] for line in level})
                for line in level:
                    line.merit = (*merit, *tie_breaks[line.player])
        return ranked(lines)

    def finalists(self, regatta: Regatta) -> list[int]:
        return [line.player for line in best(self.standings(regatta), FINALISTS)]

    def missing_facts(self, regatta: Regatta, standings: Sequence[Standing], /) -> list[str]:
        lacking = [
            seat
            for seat, scores in enumerate(self.series_scores(regatta, len(regatta.races)))
            if any(score.mean and not averaged_races(score, scores) for score in scores)
            and not regatta.entrants[seat].status
        ]
        return [f"redress in points for {named(lacking)}, who has no race to average"] if lacking else []

    def official_result(self, regatta: Regatta) -> Result:
        if not regatta.races:
            return no_winner("no_contest", FleetLaw.RACES, "no_race_sailed")
        return super().official_result(regatta)

    def summary(self, regatta: Regatta, /) -> Json:
        return super().summary(regatta) | {
            "race": None if regatta.ended else len(regatta.races),
            "races": self.scheduled,
            "races_scored": self.races_scored(regatta),
            "finalists": regatta.races[-1].finalists if regatta.races else None,
        }


def _with_decisions(score: RaceScore, boat: Sailed) -> RaceScore:
    if boat.redress is None:
        score.code = score.code or next(iter(boat.penalties), None)
    elif isinstance(boat.redress, int):
        score.code, score.points = "rdg", boat.redress
    else:
        score.code, score.mean = "rdg", boat.redress
    return score


def _line(seat: int, scores: Sequence[RaceScore], status: str | None) -> Standing:
    if status or not scores:
        return Standing(seat, status=status)
    medal = [score.points for score in scores if score.medal]
    working = {
        "total": points_text(sum(score.points for score in scores)),
        "races": [each.row() for each in scores],
    }
    total = net(scores)
    return Standing(seat, (not medal, total, *medal), total, points_text(total), working=working)
