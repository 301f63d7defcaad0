"""The values on a ten-ring target face."""

from typing import Literal

Ring = Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, "X", "M"]
"""As a scorer writes it: X is an inner ten, and M a miss."""

INNER_TEN = 11


def closeness(ring: Ring) -> int:
    """A ring's rank, in which an inner ten stands above a ten."""
    if isinstance(ring, int):
        return ring
    return INNER_TEN if ring == "X" else 0


def ring_points(rank: int) -> int:
    return min(rank, 10)
