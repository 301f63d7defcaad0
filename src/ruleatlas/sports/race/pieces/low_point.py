"""The arithmetic of a low-point series, in tenths of a point."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Struct

from ruleatlas.core import Data, Json, Label, PerSeat, Remark, between, length
from ruleatlas.core.figures import decimal_text, rounded
from ruleatlas.sports.field import Field, Seats, grouped
from ruleatlas.sports.race.pieces.sheet import Rank
from ruleatlas.sports.race.pieces.timing import Time

POINT = 10
MOST_RACES = 50
MOST_PENALTIES = 10
MOST_TENTHS = 100_000
PERCENTAGE_PENALTY = Fraction(20, 100)

Tenths = Annotated[int, between(0, MOST_TENTHS)]
RaceNumber = Annotated[int, between(1, MOST_RACES + 1)]
Rating = Annotated[int, between(100, 9999)]
Mean = Literal["other_races", "earlier_races"]


class Sailed(Data, kw_only=True, omit_defaults=True):
    """What is recorded of one boat in one race."""

    place: Rank | None = None
    time_ms: Time | None = None
    rating: Rating | None = None
    points_tenths: Tenths | None = None
    """A score that the committee gave outright, for the finish or for the code."""
    code: Label | None = None
    reason: Remark | None = None
    penalties: Annotated[list[Label], length(0, MOST_PENALTIES)] = []
    dpi_tenths: Tenths = 0
    redress: Tenths | Mean | None = None
    tangles: Annotated[int, between(0, MOST_PENALTIES)] = 0

    @property
    def finished(self) -> bool:
        return bool(self.place or self.time_ms) or (self.points_tenths is not None and not self.code)

    @property
    def has_result(self) -> bool:
        return self.finished or bool(self.code) or self.redress is not None


class FleetRace(Data, kw_only=True, omit_defaults=True):
    boats: PerSeat[Sailed]
    finalists: Seats | None = None
    """Who sails it, if it is the medal race."""

    @property
    def is_blank(self) -> bool:
        return all(boat == Sailed() for boat in self.boats)


class Regatta(Field, kw_only=True, omit_defaults=True):
    races: Annotated[list[FleetRace], length(0, MOST_RACES + 1)]
    ended: bool = False
    """Until then, the last race is open."""
    ratings: PerSeat[Rating | None]


class RaceScore(Struct):
    race: int
    points: int
    code: str | None = None
    medal: bool = False
    mean: Mean | None = None
    discarded: bool = False
    times: Json = {}

    def row(self) -> Json:
        return {
            "race": self.race,
            "points": points_text(self.points),
            "code": self.code,
            "discarded": self.discarded,
        } | self.times


def points_text(tenths: int) -> str:
    return decimal_text(tenths, 1).removesuffix(".0")


def place_points(order: Mapping[int, int]) -> dict[int, int]:
    """Score boats from the lowest key up. Those who are tied average the places that they cover."""
    points: dict[int, int] = {}
    for _, tied in sorted(grouped(order, order.__getitem__).items()):
        first, last = len(points) + 1, len(points) + len(tied)
        points |= dict.fromkeys(tied, (first + last) * POINT // 2)
    return points


def with_percentages(points: int, penalties: Collection[str], non_finish: int) -> int:
    added = rounded(non_finish * PERCENTAGE_PENALTY) * sum(kind != "dpi" for kind in penalties)
    return max(points, min(points + added, non_finish))


def averaged_races(score: RaceScore, scores: Sequence[RaceScore]) -> list[int]:
    return [
        other.points
        for other in scores
        if not (other.mean or other.medal) and (score.mean == "other_races" or other.race < score.race)
    ]


def apply_means(scores: Sequence[RaceScore]) -> None:
    for score in scores:
        if score.mean and (points := averaged_races(score, scores)):
            score.points = rounded(Fraction(sum(points), len(points))) * (2 if score.medal else 1)


def discard_worst(scores: Sequence[RaceScore], count: int) -> None:
    """The sort is stable, so of equal scores the earliest goes."""
    open_to_discard = (score for score in scores if score.code != "dne" and not score.medal)
    for score in sorted(open_to_discard, key=lambda score: -score.points)[:count]:
        score.discarded = True


def net(scores: Sequence[RaceScore]) -> int:
    return sum(score.points for score in scores if not score.discarded)


def best_first(scores: Sequence[RaceScore], *, discarded: bool | None = None) -> list[int]:
    return sorted(score.points for score in scores if discarded in (None, score.discarded))


def latest_first(scores: Sequence[RaceScore]) -> list[int]:
    return [score.points for score in reversed(scores)]
