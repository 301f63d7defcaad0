"""Judging by comparison: each judge puts the whole field in order."""

from random import Random
from typing import Annotated, TypeVar

from ruleatlas.core import Impossible, Json, Laws, Limits, PerSeat, Seat, between, event, length, who
from ruleatlas.sports.field import Field, Seats, named
from ruleatlas.sports.judged.pieces.event import MOST_JUDGES, Attempt, Judge, Judged
from ruleatlas.sports.judged.pieces.panels import ByJudge

MOST_ROUNDS = 10

Place = Annotated[int, between(1, 200)]
Ballot = PerSeat[Place | None]
Placings = dict[int, list[int]]
"""Each player's place with every judge."""


class BallotLaw(Laws):
    BALLOT = (
        "Each judge places every remaining competitor once, without ties. The sheets are entered judge by judge,"
        " or competitor by competitor."
    )
    CLOSING_UP = "Whoever withdraws or is disqualified is struck from every sheet, and the places close up."


class BallotBox(Field, kw_only=True, omit_defaults=True):
    ballots: Annotated[list[Annotated[list[Ballot], length(1, MOST_JUDGES)]], length(0, MOST_ROUNDS)]
    """By round, then by judge."""


B = TypeVar("B", bound=BallotBox)


class Ballots(Judged[B]):
    judges: int
    rounds: int
    """How many rounds or dances are ranked."""

    def blank_ballots(self) -> list[list[list[int | None]]]:
        return [[[None] * self.players for _ in range(self.judges)] for _ in range(self.rounds)]

    @event(law=BallotLaw.BALLOT, weight=30)
    def ranking(self, box: B, judge: Judge, order: Seats, attempt: Attempt | None = None) -> None:
        """Enter one judge's order, best first. Without `attempt` it is for the first round that they lack."""
        remaining = self.remaining(box)
        if len(set(order)) != len(order):
            raise BallotLaw.BALLOT.broken(f"judge {judge} places someone twice")
        if left_out := [seat for seat in remaining if seat not in order]:
            raise BallotLaw.BALLOT.broken(f"judge {judge} does not place {named(left_out)}")

        sheets = [
            ballots[judge - 1] for ballots in (box.ballots[attempt - 1 : attempt] if attempt else box.ballots)
        ]
        ballot = next((sheet for sheet in sheets if any(sheet[seat] is None for seat in remaining)), None)
        if ballot is None:
            raise BallotLaw.BALLOT.broken(f"the sheet of judge {judge} is already in; amend it instead")
        known = [place for seat in order if (place := ballot[seat])]
        if known != sorted(known):
            raise BallotLaw.BALLOT.broken(f"judge {judge} has already given places in another order")
        ballot[:] = [order.index(seat) + 1 if seat in order else None for seat in self.seats]

    def ranking_values(self) -> Limits:
        return {
            "judge": range(1, self.judges + 1 if self.rounds else 1),
            "attempt": range(1, self.rounds + 1),
        }

    def ranking_sample(self, box: B, rng: Random) -> Json | None:
        remaining = self.remaining(box)
        for ballots in box.ballots:
            for judge, ballot in enumerate(ballots, start=1):
                if any(ballot[seat] is None for seat in remaining):
                    return {"judge": judge, "order": rng.sample(remaining, len(remaining))}
        return None

    @event(law=BallotLaw.BALLOT, weight=0)
    def marks(self, box: B, player: Seat, places: ByJudge[Place], attempt: Attempt | None = None) -> None:
        """Enter one competitor's place with each judge. Without `attempt` it is for the first round they lack."""
        self.check_in_event(box, player)
        if len(places) != self.judges:
            raise BallotLaw.BALLOT.broken(f"there are {self.judges} judges, not {len(places)}")
        rounds = box.ballots[attempt - 1 : attempt] if attempt else box.ballots
        ballots = next((each for each in rounds if any(ballot[player] is None for ballot in each)), None)
        if ballots is None:
            raise BallotLaw.BALLOT.broken(f"{who(player)} has already been placed; amend the marks instead")

        for judge, (ballot, place) in enumerate(zip(ballots, places, strict=True), start=1):
            if ballot[player] not in (None, place):
                raise BallotLaw.BALLOT.broken(f"judge {judge} has given {who(player)} place {ballot[player]}")
            if ballot[player] is None and place in ballot:
                raise BallotLaw.BALLOT.broken(
                    f"judge {judge} has given place {place} to {who(ballot.index(place))}"
                )
            ballot[player] = place

    def marks_values(self) -> Limits:
        return {
            "places": range(1, self.players + 1 if self.rounds else 1),
            "attempt": range(1, self.rounds + 1),
        }

    def marks_limits(self, box: B) -> Limits:
        return {"player": self.unresolved(box)}

    def is_complete(self, box: B, player: int, /) -> bool:
        return all(ballot[player] for ballots in reversed(box.ballots) for ballot in ballots)

    def has_begun(self, box: B, player: int, /) -> bool:
        return any(ballot[player] for ballots in box.ballots for ballot in ballots)

    def placings(self, box: B) -> dict[int, Placings]:
        """The closed-up places of each round whose sheets are all in, by the round's number."""
        remaining = self.remaining(box)
        return {
            attempt: _closed_up(ballots, remaining)
            for attempt, ballots in enumerate(box.ballots, start=1)
            if all(ballot[seat] for ballot in ballots for seat in remaining)
        }

    def missing_sheets(self, box: B) -> list[list[int]]:
        """For each round, the judges whose sheets are not complete."""
        remaining = self.remaining(box)
        return [
            [
                judge
                for judge, ballot in enumerate(ballots, start=1)
                if not all(ballot[seat] for seat in remaining)
            ]
            for ballots in box.ballots
        ]

    def summary(self, box: B, /) -> Json:
        rounds = enumerate(self.missing_sheets(box), start=1)
        missing = [{"attempt": attempt, "judges": judges} for attempt, judges in rounds if judges]
        return super().summary(box) | {"missing": missing}

    def verify_results(self, box: B, /) -> None:
        if len(box.ballots) != self.rounds or any(len(ballots) != self.judges for ballots in box.ballots):
            raise Impossible("there is not one sheet for each judge and round", "/ballots")
        for ballots in box.ballots:
            for ballot in ballots:
                given = [place for place in ballot if place]
                if len(set(given)) != len(given) or max(given, default=0) > self.players:
                    raise Impossible("a sheet repeats a place, or gives one beyond the field", "/ballots")


def _closed_up(ballots: list[list[int | None]], remaining: list[int]) -> Placings:
    placings: Placings = {seat: [] for seat in remaining}
    for ballot in ballots:
        for place, (_, seat) in enumerate(sorted((ballot[seat], seat) for seat in remaining), start=1):
            placings[seat].append(place)
    return placings
