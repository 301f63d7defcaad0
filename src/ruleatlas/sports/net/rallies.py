"""Sports in which points alone make each game or set, and the best of several makes the match."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Annotated, ClassVar, Literal, TypeVar

from ruleatlas.core import Impossible, Json, Laws, Pair, Seat, between, event
from ruleatlas.sports.net.scoring import SIDES, Race, dashed, leader, other, plus, wins
from ruleatlas.sports.net.sport import NetSport, Sheet, check_reachable, check_winner

Points = Pair[Annotated[int, between(-2, 10_000)]]
"""By side. Only racquetball's penalties go below zero."""


class RallyLaw(Laws):
    GAME = "A game is played {rules.race}."
    SET = "A set is played {rules.race}."


class RallySheet(Sheet, kw_only=True):
    finished: list[Points] = []
    """The final score of each game or set."""
    points: Points
    opener: Seat | None = None
    """Who served first in this game or set."""
    server: Seat | None = None
    turns: Annotated[int, between(0, 1_000_000)] = 0
    """How often the service has changed sides in it."""


S = TypeVar("S", bound=RallySheet)


class RallySport(NetSport[S]):
    """Unless a profile says otherwise: every rally scores, its winner serves, and first service alternates."""

    unit: ClassVar[Literal["game", "set"]] = "game"
    omits: ClassVar[Sequence[str]] = ("set",)
    lowest_score: ClassVar[int] = 0

    @cached_property
    def race(self) -> Race:
        raise NotImplementedError

    @cached_property
    def decider(self) -> Race:
        return self.race

    def is_decider(self, sheet: S) -> bool:
        return len(sheet.finished) == self.best_of - 1

    def present_race(self, sheet: S) -> Race:
        return self.decider if self.is_decider(sheet) else self.race

    def score(self, sheet: S) -> list[int]:
        return wins(sheet.finished)

    def has_begun(self, sheet: S) -> bool:
        return game_has_begun(sheet) or bool(sheet.finished)

    # Service

    def server(self, sheet: S) -> int | None:
        return sheet.server

    def put_in_to_serve(self, sheet: S, side: int) -> None:
        if sheet.server is None or not sheet.in_play:
            sheet.opener = (side + sheet.turns) % 2
        sheet.server = side

    def server_index(self, sheet: S) -> int | None:
        return None if sheet.opener is None else sheet.turns // 2

    def pass_service(self, sheet: S) -> None:
        sheet.server = other(sheet.server)
        sheet.turns += 1

    def give_service(self, sheet: S, side: int) -> None:
        if sheet.server == 1 - side:
            self.pass_service(sheet)
        sheet.server = side

    def move_service(self, sheet: S, winner: int) -> None:
        """Settle who serves next, once a rally has been scored."""
        self.give_service(sheet, winner)

    def next_opener(self, sheet: S) -> int | None:
        """Who serves first after the game or set just finished; None where a toss decides."""
        return other(sheet.opener)

    # Scoring

    def scores_by_winning(self, sheet: S, side: int) -> bool:
        return True

    def award_rally(self, sheet: S, winner: int) -> None:
        sheet.faults = 0
        if self.scores_by_winning(sheet, winner):
            sheet.points[winner] += 1
            sheet.last_point = winner
        self.move_service(sheet, winner)
        self.after_point(sheet)

    def after_point(self, sheet: S) -> None:
        if self.present_race(sheet).is_won(sheet.points):
            self.close(sheet, sheet.points)

    def award_game(self, sheet: S, winner: int) -> None:
        self.close(sheet, self.present_race(sheet).awarded(sheet.points, winner))

    def close(self, sheet: S, final: list[int]) -> None:
        sheet.finished.append(final)
        sheet.opener = sheet.server = self.next_opener(sheet)
        sheet.points, sheet.turns, sheet.faults = [0, 0], 0, 0
        sheet.in_play, sheet.last_point = False, None
        self.renew_timeouts(sheet)

    def renew_timeouts(self, sheet: S) -> None:
        sheet.timeouts = [0, 0]

    # Sheets without rallies

    @property
    def unit_law(self) -> Laws:
        return RallyLaw.GAME if self.unit == "game" else RallyLaw.SET

    def not_begun(self, sheet: S) -> None:
        """No game or set is in progress."""
        if sheet.in_play:
            raise self.unit_law.broken(f"a {self.unit} that has begun is finished rally by rally")

    @event(name="game", when=(NetSport.ready, not_begun), law=RallyLaw.GAME, weight=40)
    def whole_game(self, sheet: S, score: Points, winner: Seat | None = None) -> None:
        """Record a whole game by its final score."""
        self.record_whole(sheet, score, winner)

    @event(name="set", when=(NetSport.ready, not_begun), law=RallyLaw.SET, weight=60)
    def whole_set(self, sheet: S, score: Points, winner: Seat | None = None) -> None:
        """Record a whole set by its final score."""
        self.record_whole(sheet, score, winner)

    def whole_game_sample(self, sheet: S, rng: Random) -> Json:
        race = self.present_race(sheet)
        level = rng.randrange(race.cap or race.target)
        return {"score": race.awarded([level, level], rng.choice(SIDES))}

    whole_set_sample = whole_game_sample

    def record_whole(self, sheet: S, score: list[int], winner: int | None) -> None:
        self.check_final(len(sheet.finished), score)
        check_winner(self.unit_law, score, winner)
        check_reachable(self.unit_law, sheet.points, score)
        self.close(sheet, score)

    def check_final(self, index: int, score: Sequence[int]) -> None:
        race = self.decider if index == self.best_of - 1 else self.race
        if min(score) < self.lowest_score or not race.is_final(score):
            raise self.unit_law.broken(f"a {self.unit} {race} cannot end {dashed(score)}")

    # The scoreboard

    def changes_during(self, points: Sequence[int], deciding: bool) -> int:
        """How often ends have changed within a game or set that stands at this score."""
        return 0

    def ends(self, sheet: S) -> Json:
        during = self.changes_during(sheet.points, self.is_decider(sheet))
        earlier = sum(
            1 + self.changes_during(plus(final, leader(final), -1), deciding=False)
            for final in sheet.finished
        )
        due = bool(sheet.finished) and not sheet.in_play
        if sheet.last_point is not None and not due:
            before = plus(sheet.points, sheet.last_point, -1)
            due = during > self.changes_during(before, self.is_decider(sheet))

        if self.is_over(sheet):
            return {"ends_swapped": None, "change_ends": False}
        return {"ends_swapped": (earlier + during) % 2 == 1, "change_ends": due}

    def chances(self, sheet: S) -> Json:
        """The sides that the next rally could give the game or set, and the match."""
        race = self.present_race(sheet)
        close = [side for side in SIDES if race.is_one_short(sheet.points, side) and not self.is_over(sheet)]
        for_unit = [side for side in close if sheet.server is None or self.scores_by_winning(sheet, side)]
        return {
            f"{self.unit}_point": for_unit,
            "match_point": [side for side in for_unit if self.score(sheet)[side] + 1 == self.to_win],
        }

    def call(self, sheet: S) -> str:
        return dashed(reversed(sheet.points) if sheet.server else sheet.points)

    def scoreboard(self, sheet: S) -> Json:
        periods = list(sheet.finished)
        if game_has_begun(sheet) or not periods:
            periods.append(sheet.points)
        return {
            "scoreline": " ".join(map(dashed, periods)),
            "periods": periods,
            "points": sheet.points,
            "call": None if self.is_over(sheet) else self.call(sheet),
            **self.service_summary(sheet),
            **self.ends(sheet),
            **self.chances(sheet),
        }

    # What cannot be

    def awards_the_rest(self, reason: str | None) -> bool:
        """Whether a forfeit for this reason gives the winner the games or sets still needed."""
        return False

    def verify(self, sheet: S) -> None:
        super().verify(sheet)
        won, enough = [0, 0], self.to_win
        for index, final in enumerate(sheet.finished):
            if enough in won:
                raise Impossible(f"a {self.unit} was played after the match was won", "/finished")
            self.check_final(index, final)
            won[leader(final)] += 1

        cut_short = sheet.ending is not None and not self.awards_the_rest(sheet.ending.reason)
        if enough in won and (cut_short or game_has_begun(sheet)):
            raise Impossible("play went on after the match was won", "/points")
        if min(sheet.points) < self.lowest_score or self.present_race(sheet).is_won(sheet.points):
            raise Impossible(f"no {self.unit} in progress stands at {dashed(sheet.points)}", "/points")


def game_has_begun(sheet: RallySheet) -> bool:
    return sheet.in_play or any(sheet.points)


def service_block_ends(points: Sequence[int], block: int, race: Race) -> bool:
    """Whether the service changes at this score: after each block, and after each point from deuce."""
    played = sum(points)
    return played % block == 0 or played > 2 * (race.target - 1)


def has_just_reached(sheet: RallySheet, mark: int) -> bool:
    """Whether the last point made a side the first to reach a score."""
    side = sheet.last_point
    return side is not None and sheet.points[side] == mark > sheet.points[1 - side]
