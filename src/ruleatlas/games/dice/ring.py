"""An elimination ring: turns go round the seats still in, and the last of them wins."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from ruleatlas.core import Data, Impossible, Laws, Placing, Result, Ruleset, Seat, win


class RingLaw(Laws):
    LAST_ONE_IN = "The last player in wins, and the others are placed by the order in which they went out."


class Ring(Data, kw_only=True):
    turn: Seat = 0
    eliminated: list[Seat] = []


R = TypeVar("R", bound=Ring)


class RingGame(Ruleset[R], Generic[R]):
    def holdings(self, ring: R, /) -> Sequence[int]:
        """Each seat's dice or lives. A seat with none is out."""
        raise NotImplementedError

    def next_in(self, ring: R, seat: int, step: int = 1) -> int:
        """The nearest other seat that is still in."""
        seat = (seat + step) % self.players
        return self.next_in(ring, seat, step) if seat in ring.eliminated else seat

    def let_open(self, ring: R, seat: int) -> None:
        """Give a seat the next round, or put it out and give the round to its neighbour."""
        if self.holdings(ring)[seat]:
            ring.turn = seat
        else:
            ring.eliminated.append(seat)
            ring.turn = self.next_in(ring, seat)

    def result(self, ring: R, /) -> Result | None:
        if len(ring.eliminated) < self.players - 1:
            return None
        order = [ring.turn, *reversed(ring.eliminated)]
        return win(
            ring.turn,
            RingLaw.LAST_ONE_IN,
            placings=[Placing(seat, place) for place, seat in enumerate(order, 1)],
        )

    def verify(self, ring: R, /) -> None:
        if sorted(ring.eliminated) != [seat for seat, held in enumerate(self.holdings(ring)) if not held]:
            raise Impossible("the eliminated players are not those with nothing left", "/eliminated")
        if ring.turn in ring.eliminated:
            raise Impossible("it is the turn of a player who is out", "/turn")
