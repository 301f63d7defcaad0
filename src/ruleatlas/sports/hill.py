"""The points of a ski jump, in tenths, as ski jumping and Nordic combined both count them."""

from typing import Annotated

from ruleatlas.core import between

POINTS_AT_K = 600
STYLE_JUDGES = 5
STYLE_SCALE = range(0, 201, 5)

Length = Annotated[int, between(0, 30_000)]
Compensation = Annotated[int, between(-1000, 1000)]
Deduction = Annotated[int, between(0, 1000)]


def distance_points(
    distance_cm: int, k_point_m: int, metre_value: int, points_at_k: int = POINTS_AT_K
) -> int:
    """The distance is measured down to half a metre. A short jump may earn less than nothing."""
    half_metres = distance_cm // 50 - 2 * k_point_m
    return points_at_k + half_metres * metre_value // 2


def jump_points(distance: int, style: int, compensation: int, deduction: int) -> int:
    """Only the whole jump stops at 0."""
    return max(distance + style + compensation - deduction, 0)
