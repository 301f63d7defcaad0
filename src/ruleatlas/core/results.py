"""Results as rules give them, in seats. The edge of the library turns one into an outcome, in player IDs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from ruleatlas.core.laws import Laws

T = TypeVar("T")
Status = Literal["terminal", "indeterminate", "awaiting_adjudication"]
Kind = Literal[
    "none", "win", "draw", "tie", "ranking", "disqualification", "forfeit", "no_contest", "technical", "other"
]


class Placing(Struct, frozen=True, gc=False):
    seat: int
    place: int | None
    score: int | float | None = None
    status: str | None = None


class Result(Struct, frozen=True):
    law: str
    """The ID of the law that decides."""
    reason: str
    kind: Kind = "none"
    winners: Sequence[int] = ()
    placings: Sequence[Placing] = ()
    status: Status = "terminal"
    needs: Sequence[str] = ()
    lost_alone: bool = False


def win(
    winners: int | Iterable[int],
    law: Laws,
    reason: str | None = None,
    *,
    kind: Kind = "win",
    placings: Sequence[Placing] = (),
) -> Result:
    """A seat, or the seats of a side, won and all others lost. The reason defaults to the law's ID."""
    seats = (winners,) if isinstance(winners, int) else tuple(winners)
    return Result(law.id, reason or law.id, kind, seats, placings)


def no_winner(
    kind: Kind, law: Laws, reason: str | None = None, *, placings: Sequence[Placing] = ()
) -> Result:
    """A draw, a tie, no contest, a double disqualification, or a ranking in which nobody wins."""
    return Result(law.id, reason or law.id, kind, (), placings)


def draw(law: Laws, reason: str | None = None, *, placings: Sequence[Placing] = ()) -> Result:
    return no_winner("draw", law, reason, placings=placings)


def loss(law: Laws, reason: str | None = None, *, placings: Sequence[Placing] = ()) -> Result:
    """A lone player lost."""
    return Result(law.id, reason or law.id, "other", (), placings, lost_alone=True)


def ranking(placings: Sequence[Placing], law: Laws, reason: str | None = None) -> Result:
    """A ranked field, won by all who are placed first."""
    winners = [placing.seat for placing in placings if placing.place == 1]
    return Result(law.id, reason or law.id, "ranking", winners, placings)


def awaiting(law: Laws, *needs: str, reason: str | None = None) -> Result:
    """An official must decide; `needs` says what."""
    return Result(law.id, reason or law.id, status="awaiting_adjudication", needs=needs)


def indeterminate(law: Laws, *needs: str, reason: str | None = None) -> Result:
    """A fact is missing; `needs` says which."""
    return Result(law.id, reason or law.id, status="indeterminate", needs=needs)


def places(entries: Iterable[T], key: Callable[[T], Any]) -> list[tuple[int, T]]:
    """Number entries from the lowest key up. Equal keys share a place and the next is skipped: 1, 2, 2, 4."""
    keyed = sorted(((key(entry), entry) for entry in entries), key=lambda pair: pair[0])
    placed: list[tuple[int, T]] = []
    for index, (merit, entry) in enumerate(keyed):
        tied = index > 0 and merit == keyed[index - 1][0]
        placed.append((placed[-1][0] if tied else index + 1, entry))
    return placed


def by_score(scores: Sequence[int], *, lowest_wins: bool = False) -> list[Placing]:
    """Place every seat by its score."""
    sign = 1 if lowest_wins else -1
    ranked = places(range(len(scores)), key=lambda seat: sign * scores[seat])
    return [Placing(seat, place, scores[seat]) for place, seat in ranked]


def head_to_head(winner: int | None, scores: Sequence[int], loser_status: str | None = None) -> list[Placing]:
    """Place two sides by the verdict, which need not follow their scores. No winner shares first place."""
    if winner is None:
        return [Placing(0, 1, scores[0]), Placing(1, 1, scores[1])]
    return [Placing(winner, 1, scores[winner]), Placing(1 - winner, 2, scores[1 - winner], loser_status)]
