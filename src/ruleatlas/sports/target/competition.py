"""A field that is ranked on its score sheets, with countbacks and play-offs. The last score ends it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from ruleatlas.core import (
    Data,
    Json,
    Laws,
    Participants,
    Result,
    Score,
    Seat,
    allowed,
    no_winner,
    who,
    win,
)
from ruleatlas.sports.field import Field, FieldEvent, FieldLaw, Standing, grouped, named, placed, ranked
from ruleatlas.sports.field.countback import NEEDS, Criterion, separate, unbroken_ties


class CompetitionLaw(Laws):
    CONFIRMATION = (
        "Standings are provisional until everyone has a full score or a status and nothing is left to decide. The"
        " result is then final. A tie-break that needs detail which was not recorded waits for it."
    )
    PLAYOFF = (
        "A play-off begins once every score is in. It orders only those who are tied, all of whom take each turn"
        " of it, and is never added to a total."
    )


COMPETITION_LAWS = (FieldLaw, CompetitionLaw)


class Try(Data):
    """One turn of a play-off."""

    player: Seat
    score: Score


class Scores(Field, kw_only=True, omit_defaults=True):
    playoff: list[Try] = []


class Separation(NamedTuple):
    groups: list[list[int]]
    """Best first. Those in one group are still level."""
    due: list[int]


S = TypeVar("S", bound=Scores)


def follow_playoff(tied: list[int], tries: Sequence[Try], places: int, lowest_first: bool) -> Separation:
    """Follow a play-off until its first so many places are settled, or wait on turns still to be taken."""
    scores = {seat: [each.score for each in tries if each.player == seat] for seat in tied}
    separation = Separation([], [])
    waiting = [(tied, 0)]
    while waiting:
        level, turn = waiting.pop()
        contested = len(level) > 1 and sum(map(len, separation.groups)) < places
        due = [seat for seat in level if len(scores[seat]) <= turn] if contested else []
        if due or not contested:
            separation.groups.append(level)
            separation.due.extend(due)
            continue
        for score in sorted({scores[seat][turn] for seat in level}, reverse=lowest_first):
            waiting.append(([seat for seat in level if scores[seat][turn] == score], turn + 1))
    return separation


def _ties(lines: Iterable[Standing]) -> list[list[Standing]]:
    return [level for level in grouped(lines, lambda line: line.merit).values() if len(level) > 1]


class Competition(FieldEvent[S]):
    participants = Participants(1, 200)
    omits = ("confirm",)
    playoff_places = 0
    """How many of the first places are played off."""
    playoff_lowest_wins = False
    head_to_head: Laws | None = None
    """In a match of two, the law that decides it."""

    @abstractmethod
    def owes(self, field: S, player: int, /) -> bool:
        """Whether a player still has something to record before the field can move on."""

    @abstractmethod
    def line(self, field: S, player: int, /) -> Standing:
        """A player's score so far, before any tie is broken."""

    def criteria(self, field: S, /) -> Sequence[Criterion]:
        """The countback, for the ties that are not played off."""
        return ()

    def move_on(self, field: S, /) -> None:
        """Make the cut or elimination that is due, now that nobody owes a score."""

    def _owing(self, field: S) -> Iterable[int]:
        """Last seat first: sheets mostly run in seat order, so the first to be asked usually settles it."""
        if self.head_to_head and any(entrant.status for entrant in field.entrants):
            return ()
        return (
            seat
            for seat in reversed(self.seats)
            if not field.entrants[seat].status and self.owes(field, seat)
        )

    def all_in(self, field: S) -> bool:
        return next(iter(self._owing(field)), None) is None

    def after_action(self, field: S, /) -> None:
        if field.stage == "open" and self.all_in(field):
            self.move_on(field)
            if self.all_in(field) and allowed(self.check_confirmable, field):
                field.stage = "confirmed"

    def unresolved(self, field: S, /) -> Sequence[int]:
        return sorted(self._owing(field)) or self.playoff_due(field)

    def _lines(self, field: S) -> list[Standing]:
        lines = [self.line(field, seat) for seat in self.seats]
        for line, entrant in zip(lines, field.entrants, strict=True):
            if entrant.status:
                line.merit, line.status = None, entrant.status
            elif line.merit is None and self.head_to_head and field.entrants[1 - line.player].status:
                line.merit = ()
        return ranked(lines)

    def _playoffs(self, field: S, lines: list[Standing]) -> Iterable[Separation]:
        for tied in _ties(placed(lines)):
            if (places := self.playoff_places + 1 - (tied[0].place or 0)) > 0:
                yield follow_playoff(
                    [line.player for line in tied], field.playoff, places, self.playoff_lowest_wins
                )

    def playoff_due(self, field: S, /) -> list[int]:
        if not self.playoff_places or not self.all_in(field):
            return []
        return [seat for playoff in self._playoffs(field, self._lines(field)) for seat in playoff.due]

    def check_playoff_due(self, field: S, player: int) -> None:
        if player not in self.playoff_due(field):
            raise CompetitionLaw.PLAYOFF.broken(f"{who(player)} has no turn to take in a play-off")

    def play_off(self, field: S, player: int, score: int) -> None:
        self.check_playoff_due(field, player)
        field.playoff.append(Try(player, score))

    def standings(self, field: S, /) -> list[Standing]:
        lines = self._lines(field)
        if not self.all_in(field):
            return lines
        by_seat = {line.player: line for line in lines}
        playing = set()
        for playoff in list(self._playoffs(field, lines)):
            for rank, group in enumerate(playoff.groups):
                playing |= set(group) if set(group) & set(playoff.due) else set()
                for line in map(by_seat.__getitem__, group):
                    # Where only first place is played for, all who lose it share second.
                    line.merit = (*(line.merit or ()), min(rank, 1) if self.playoff_places == 1 else rank)
        for each in field.playoff:
            by_seat[each.player].working.setdefault("playoff", []).append(each.score)
        separate([line for line in placed(lines) if line.player not in playing], self.criteria(field))
        return ranked(lines)

    def missing_facts(self, field: S, standings: Sequence[Standing], /) -> list[str]:
        return [
            f"the {tied[0].working[NEEDS]} of {named([line.player for line in tied])}"
            for tied in unbroken_ties(standings)
        ]

    def official_result(self, field: S) -> Result:
        result = super().official_result(field)
        law = self.head_to_head
        if law is None or not result.winners:
            return result
        if len(result.winners) > 1:
            return no_winner("draw", law, placings=result.placings)
        loser = result.placings[-1]
        if loser.status:
            return win(
                result.winners, FieldLaw.STATUS, loser.status, kind="forfeit", placings=result.placings
            )
        return win(result.winners, law, placings=result.placings)

    def summary(self, field: S, /) -> Json:
        return super().summary(field) | {"playoff_due": self.playoff_due(field)}
