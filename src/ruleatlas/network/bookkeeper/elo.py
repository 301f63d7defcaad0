"""Volity's Elo: every seat plays every other, all at their ratings from before the game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

NEWCOMER_GAMES = 20
NEWCOMER_K = 30
REGULAR_K = 15

Places = Sequence[Sequence[int]]
"""Seats, best first, with those that tied together."""


class Standing(NamedTuple):
    rating: float = 1500.0
    games: int = 0

    @property
    def k(self) -> int:
        return NEWCOMER_K if self.games < NEWCOMER_GAMES else REGULAR_K

    def expected_against(self, other: "Standing") -> float:
        return 1 / (1 + 10 ** ((other.rating - self.rating) / 400))


def changes(places: Places, standings: Mapping[int, Standing]) -> dict[int, float]:
    """How far each placed seat's rating moves."""
    place_of = {seat: place for place, seats in enumerate(places) for seat in seats}

    def surprise(seat: int, other: int) -> float:
        ahead = place_of[other] - place_of[seat]
        score = 0.5 if ahead == 0 else float(ahead > 0)
        return score - standings[seat].expected_against(standings[other])

    return {
        seat: standings[seat].k * sum(surprise(seat, other) for other in place_of if other != seat)
        for seat in place_of
    }
