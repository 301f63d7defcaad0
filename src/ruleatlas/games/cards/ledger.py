"""The match ledger: an itemised line for each hand, and an end by a target or a number of deals."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from ruleatlas.core import (
    Impossible,
    Json,
    Label,
    Laws,
    Placing,
    Result,
    Score,
    Seat,
    between,
    by_score,
    draw,
    length,
    note,
    ranking,
    win,
)
from ruleatlas.games.cards.concessions import ConcessionLaw
from ruleatlas.games.cards.dealing import CardGame, CardTable, CardView
from ruleatlas.games.cards.pack import PackLaw

Items = dict[Label, Score]
"""What one side scored in one hand, by what it was for."""
Total = Annotated[int, between(-100_000, 100_000)]
Totals = Annotated[list[Total], length(2, 8)]
Deals = Annotated[int, between(1, 100), note("How many hands are scored.")]


class LedgerLaw(Laws):
    SETUP = (
        "The last seat deals first and the deal rotates. Before the first deal another dealer may be set up,"
        " and a starting score for each side, short of what would end the game."
    )


SCORED_LAWS = (LedgerLaw, PackLaw, ConcessionLaw)


class Goal(NamedTuple):
    """What ends a match: a `target` if there is one, else so many `deals`."""

    law: Laws
    target: int = 0
    deals: int = 1
    lowest_wins: bool = False
    ties_shared: bool = False
    """Otherwise a tie for the lead at the target plays on."""

    def best(self, totals: Iterable[int]) -> int:
        return min(totals) if self.lowest_wins else max(totals)

    def reached(self, totals: Sequence[int], hands: int) -> bool:
        if not self.target:
            return hands >= self.deals
        return max(totals) >= self.target and (self.ties_shared or totals.count(self.best(totals)) == 1)


class ScoredTable(CardTable, kw_only=True):
    carried: list[Total]
    """Each side's starting score."""
    sheet: list[list[Items]] = []
    """For each scored hand, each side's items."""

    @property
    def totals(self) -> list[int]:
        totals = self.carried.copy()
        for line in self.sheet:
            for side, items in enumerate(line):
                totals[side] += sum(items.values())
        return totals


class ScoredView(CardView, kw_only=True):
    sheet: list[list[dict[str, int]]]
    totals: list[int]


T = TypeVar("T", bound=ScoredTable)


class ScoredGame(CardGame[T], Generic[T]):
    """A subclass gives its `goal`, and calls `close_hand`."""

    def goal(self) -> Goal:
        raise NotImplementedError

    @cached_property
    def _goal(self) -> Goal:
        return self.goal()

    def laid(self, kind: type[T], **fields: Any) -> T:
        return super().laid(kind, carried=[0] * self.sides, **fields)

    def before_first_deal(self, table: T) -> None:
        if table.phase != "dealing" or table.sheet:
            raise LedgerLaw.SETUP.broken("the game has begun")

    def setup(self, table: T, dealer: Seat | None = None, scores: Totals | None = None) -> None:
        """Name the first dealer, or carry in a score for each side."""
        super().setup(table, dealer)
        if scores is None:
            return
        if len(scores) != self.sides:
            raise LedgerLaw.SETUP.broken(f"there are {self.sides} sides and {len(scores)} scores")

        table.carried = scores
        if self.decided(table):
            raise LedgerLaw.SETUP.broken("those scores would have ended the game")

    def close_hand(self, table: T, line: Iterable[Mapping[str, int]]) -> None:
        """End the hand, and write down each side's items."""
        table.sheet.append([{name: points for name, points in items.items() if points} for items in line])
        table.phase = "ended"

    def award(self, table: T, side: int, items: Mapping[str, int]) -> None:
        """End a hand in which one side alone scores."""
        self.close_hand(table, (items if each == side else {} for each in range(self.sides)))

    def settle(self, table: T, declarers: Sequence[int], items: Mapping[str, int]) -> None:
        """End a hand in which each defender pays the items, and the declarers share what is paid."""
        share = (self.players - len(declarers)) // len(declarers)
        factors = [share if seat in declarers else -1 for seat in self.seats]
        self.close_hand(table, ({name: factor * each for name, each in items.items()} for factor in factors))

    def decided(self, table: T, /) -> bool:
        return self._goal.reached(table.totals, len(table.sheet))

    def played_result(self, table: T, /) -> Result | None:
        if table.phase != "ended" or not self.decided(table):
            return None
        return self.final_standings(table)

    def final_standings(self, table: T, /) -> Result:
        placings = self.placings(self.standing(table))
        winners = [placing.seat for placing in placings if placing.place == 1]
        if self.sides > 2:
            return ranking(placings, self._goal.law)
        if len(winners) == self.players:
            return draw(self._goal.law, placings=placings)
        return win(winners, self._goal.law, placings=placings)

    def placings(self, totals: Sequence[int]) -> list[Placing]:
        sides = by_score(totals, lowest_wins=self._goal.lowest_wins)
        return [Placing(seat, side.place, side.score) for side in sides for seat in self.seats_of(side.seat)]

    def won_outright(self, table: T, winner: int, law: Laws) -> Result:
        """One side won whatever the scores, and the others share second place."""
        totals = table.totals
        sides = sorted(range(self.sides), key=lambda side: side != winner)
        placings = [
            Placing(seat, 1 if side == winner else 2, totals[side])
            for side in sides
            for seat in self.seats_of(side)
        ]
        return win(self.seats_of(winner), law, placings=placings)

    def standing(self, table: T, /) -> list[int]:
        """What each side is placed by, if the game ends now."""
        return table.totals

    def resigned_result(self, table: T, resigner: int, /) -> Result:
        """The side that resigns comes last, and the others are placed as they stand."""
        totals, loser = self.standing(table), self.side_of(resigner)
        others = [side for side in range(self.sides) if side != loser]
        ranked = by_score([totals[side] for side in others], lowest_wins=self._goal.lowest_wins)

        placings = [
            Placing(seat, side.place, side.score)
            for side in ranked
            for seat in self.seats_of(others[side.seat])
        ]
        winners = [placing.seat for placing in placings if placing.place == 1]
        placings += [Placing(seat, self.sides, totals[loser], "resigned") for seat in self.seats_of(loser)]
        return win(winners, ConcessionLaw.RESIGNATION, placings=placings)

    def shown(self, table: T, seat: int | None) -> Json:
        return super().shown(table, seat) | {"sheet": table.sheet, "totals": table.totals}

    def by_seat(self, by_side: Sequence[Any]) -> list[Any]:
        return [by_side[self.side_of(seat)] for seat in self.seats]

    def scoreboard(self, table: T) -> Json:
        board = super().scoreboard(table) | {
            "score": self.by_seat(table.totals),
            "hands_played": len(table.sheet),
            "last_hand": self.by_seat(table.sheet[-1]) if table.sheet else None,
        }
        if self.sides < self.players:
            board["teams"] = [list(self.seats_of(side)) for side in range(self.sides)]
        return board

    def verify(self, table: T, /) -> None:
        if {len(table.carried), *map(len, table.sheet)} != {self.sides}:
            raise Impossible(f"scores are kept for {self.sides} sides", "/sheet")
        super().verify(table)
        if table.phase != "ended" and self.decided(table):
            raise Impossible("play goes on after the game has ended", "/sheet")
