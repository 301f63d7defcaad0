"""What the sowing games share: two rows of pits in one circuit, a store each, and the count."""

from collections.abc import Iterable
from typing import Annotated

from ruleatlas.core import Impossible, Json, Laws, Pair, Result, between, by_score, draw, length, win
from ruleatlas.games.board.table import Side, Table

Seeds = Annotated[int, between(0, 162)]


class Pits(Table):
    pits: Annotated[list[Seeds], length(10, 18)]
    """Seat 0's row and then seat 1's, in the order of sowing."""
    stores: Pair[Seeds]
    turn: Side = 0

    def row(self, seat: int) -> range:
        """The indices of a seat's pits."""
        width = len(self.pits) // 2
        return range(seat * width, (seat + 1) * width)

    def seeds(self, seat: int) -> int:
        return sum(self.pits[pit] for pit in self.row(seat))

    def capture(self, seat: int, pits: Iterable[int]) -> None:
        for pit in pits:
            self.stores[seat] += self.pits[pit]
            self.pits[pit] = 0

    def clear_rows(self) -> None:
        """Each player stores the seeds on their own side."""
        for seat in (0, 1):
            self.capture(seat, self.row(seat))

    def has_majority(self) -> bool:
        """Whether a store holds more than half of all the seeds."""
        return 2 * max(self.stores) > sum(self.pits) + sum(self.stores)


def sown(pits: list[int], start: int, seeds: int, skipping: int | None = None) -> tuple[list[int], int]:
    """The pits after seeds are dropped one by one from `start` onward, and where the last one fell."""
    pits, pit = list(pits), start - 1
    while seeds:
        pit = (pit + 1) % len(pits)
        if pit != skipping:
            pits[pit] += 1
            seeds -= 1
    return pits, pit


def counted(game: Pits, law: Laws) -> Result:
    first, second = game.stores
    placings = by_score(game.stores)
    return (
        draw(law, placings=placings) if first == second else win(int(second > first), law, placings=placings)
    )


def verify_seeds(game: Pits, width: int, each: int) -> None:
    if len(game.pits) != 2 * width:
        raise Impossible(f"each player has {width} pits", "/pits")
    if sum(game.pits) + sum(game.stores) != 2 * width * each:
        raise Impossible(f"the pits and stores do not hold {2 * width * each} seeds")


def scoreboard(game: Pits) -> Json:
    return {
        "pits": [[game.pits[pit] for pit in game.row(seat)] for seat in (0, 1)],
        "score": list(game.stores),
        "turn": game.turn,
        "draw_offer": game.draw_offer,
    }
