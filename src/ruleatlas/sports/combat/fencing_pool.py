"""A fencing pool, in which all meet once."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import Annotated, NamedTuple

from ruleatlas.core import (
    Data,
    Impossible,
    Json,
    Laws,
    Pair,
    Placing,
    Result,
    Seat,
    between,
    places,
    ranking,
    who,
)

Touches = Pair[Annotated[int, between(0, 90)]]


class PoolLaw(Laws):
    POOL = (
        "In a pool all meet once. They rank by the share of their bouts won, then touches scored less those received,"
        " then touches scored; equals share a place. All the bouts of one who withdraws or is excluded are struck out."
    )


class PoolBout(Data):
    players: Pair[Seat]
    score: Touches
    winner: Seat


class Line(NamedTuple):
    """A fencer's row of the pool sheet."""

    player: int
    victories: int
    bouts: int
    scored: int
    received: int

    @property
    def order(self) -> tuple[Fraction, int, int]:
        return -Fraction(self.victories, self.bouts or 1), self.received - self.scored, -self.scored


class Pool(Data):
    bouts: list[PoolBout] = []
    withdrawn: list[Seat] = []
    excluded: list[Seat] = []

    def check_present(self, player: int) -> None:
        if player in self.withdrawn + self.excluded:
            raise PoolLaw.POOL.broken(f"{who(player)} is out of the pool")

    def check_to_meet(self, players: Sequence[int]) -> None:
        for player in players:
            self.check_present(player)
        if players[0] == players[1]:
            raise PoolLaw.POOL.broken("a bout needs two fencers")
        if any(set(bout.players) == set(players) for bout in self.bouts):
            raise PoolLaw.POOL.broken(f"{who(players[0])} and {who(players[1])} have already met")

    def remaining(self, seats: range) -> list[int]:
        return [seat for seat in seats if seat not in self.withdrawn + self.excluded]

    def valid_bouts(self) -> list[PoolBout]:
        struck = {*self.withdrawn, *self.excluded}
        return [bout for bout in self.bouts if struck.isdisjoint(bout.players)]

    def is_complete(self, seats: range) -> bool:
        return len(self.valid_bouts()) >= comb(len(self.remaining(seats)), 2)

    def line(self, player: int) -> Line:
        own = [bout for bout in self.valid_bouts() if player in bout.players]
        scored = sum(bout.score[bout.players.index(player)] for bout in own)
        received = sum(sum(bout.score) for bout in own) - scored
        return Line(player, sum(bout.winner == player for bout in own), len(own), scored, received)

    def ranked(self, seats: range) -> list[tuple[int, Line]]:
        return places(map(self.line, self.remaining(seats)), key=lambda line: line.order)

    def struck_out(self) -> list[tuple[int, str]]:
        return [(seat, "withdrawn") for seat in self.withdrawn] + [
            (seat, "excluded") for seat in self.excluded
        ]

    def result(self, seats: range) -> Result | None:
        if not self.is_complete(seats):
            return None
        placings = [Placing(line.player, place, line.victories) for place, line in self.ranked(seats)]
        return ranking(
            placings + [Placing(seat, None, None, status) for seat, status in self.struck_out()], PoolLaw.POOL
        )

    def summary(self, seats: range) -> Json:
        standings: list[Json] = [
            line._asdict()
            | {"place": place, "mark": f"{line.victories}/{line.bouts}", "status": None}
            | {"indicator": line.scored - line.received}
            for place, line in self.ranked(seats)
        ]
        standings += [
            {"player": seat, "place": None, "mark": None, "status": why} for seat, why in self.struck_out()
        ]
        return {"provisional": not self.is_complete(seats), "standings": standings, "bouts": self.bouts}

    def verify(self) -> None:
        pairs = {frozenset(bout.players) for bout in self.bouts if bout.players[0] != bout.players[1]}
        if len(pairs) < len(self.bouts) or any(bout.winner not in bout.players for bout in self.bouts):
            raise Impossible("each pair meets once, and one of the two wins", "/pool/bouts")
        if len({*self.withdrawn, *self.excluded}) < len(self.withdrawn + self.excluded):
            raise Impossible("a fencer left the pool twice", "/pool")
