"""The geometry of a rating chart."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ruleatlas.network.bookkeeper.ratings import RatingChange

LEFT, RIGHT, TOP, BOTTOM = 44, 388, 12, 132
STEP = 25
"""The scale's ends are multiples of twice this, so that its middle is a round number too."""


class Chart(NamedTuple):
    start: tuple[float, float]
    games: list[tuple[float, float, RatingChange]]
    scale: list[tuple[float, int]]


def rating_chart(newest_first: Sequence[RatingChange]) -> Chart | None:
    if not newest_first:
        return None
    games = newest_first[::-1]
    ratings = [games[0].rating - games[0].change, *(game.rating for game in games)]
    low = math.floor((min(ratings) - 1) / (2 * STEP)) * 2 * STEP
    high = math.ceil((max(ratings) + 1) / (2 * STEP)) * 2 * STEP

    def height(rating: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low), 1)

    points = [
        (round(LEFT + (RIGHT - LEFT) * number / len(games), 1), height(game.rating), game)
        for number, game in enumerate(games, start=1)
    ]
    return Chart(
        (LEFT, height(ratings[0])), points, [(height(mark), mark) for mark in (low, (low + high) // 2, high)]
    )
