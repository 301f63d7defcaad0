"""Tennis scoring: points make games, games make sets, and sets make the match."""

from functools import cached_property
from random import Random
from typing import Annotated, ClassVar, TypeVar

from msgspec import Struct

from ruleatlas.core import Data, Impossible, Json, Label, Laws, Limits, Seat, between, event
from ruleatlas.sports.net.scoring import SIDES, Race, Tally, dashed, leader, other, plus, wins
from ruleatlas.sports.net.sport import NetSport, Sheet, check_reachable, check_winner

Number = Annotated[int, between(1, 20_000)]

ADVANTAGE_GAME = Race(4)
NO_AD_GAME = Race(4, cap=4)


class LadderLaw(Laws):
    GAME = "A game is won with four points and a lead of two. Points are called 0, 15, 30 and 40."
    SET = "A set is won with six games and a lead of two."


class SetForm(Struct, frozen=True):
    """How a set is won. A tie-break is the game played when both sides are one short of the cap."""

    games: Race
    tiebreak: Race | None = None

    def __str__(self) -> str:
        if self.tiebreak is None or self.games.cap is None:
            return f"played {self.games}"
        level = self.games.cap - 1
        if level == 0:
            return f"one tie-break {self.tiebreak}, recorded as 1-0"
        return f"played to {self.games.target} by 2, with a tie-break {self.tiebreak} at {level}-{level}"


class SetScore(Data, omit_defaults=True):
    games: Tally
    tiebreak: Tally | None = None
    """The points of its tie-break, if it had one and they were recorded."""

    def __str__(self) -> str:
        if self.tiebreak is None:
            return dashed(self.games)
        if sum(self.games) == 1:
            return f"[{dashed(self.tiebreak)}]"
        return f"{dashed(self.games)}({min(self.tiebreak)})"


class LadderSheet(Sheet, kw_only=True):
    sets: list[SetScore] = []
    games: Tally
    points: Tally
    opener: Seat | None = None
    """Who serves this game, or the first point of this tie-break."""


S = TypeVar("S", bound=LadderSheet)


class Ladder(NetSport[S]):
    calls: ClassVar[tuple[str, ...]] = ("0", "15", "30", "40")

    @cached_property
    def game_race(self) -> Race:
        return ADVANTAGE_GAME

    @cached_property
    def ordinary_set(self) -> SetForm:
        raise NotImplementedError

    @cached_property
    def final_set(self) -> SetForm:
        return self.ordinary_set

    def configure(self) -> None:
        self.set_forms = [*[self.ordinary_set] * (self.best_of - 1), self.final_set, self.ordinary_set]
        """By the number of sets already played, up to a full match."""

    def tiebreak(self, sheet: S) -> Race | None:
        """The tie-break in progress."""
        if sheet.games[0] != sheet.games[1]:
            return None
        form = self.set_forms[len(sheet.sets)]
        return form.tiebreak if form.games.is_level_at_cap(sheet.games) else None

    def points_race(self, sheet: S) -> Race:
        return self.tiebreak(sheet) or self.game_race

    def score(self, sheet: S) -> list[int]:
        return wins([played.games for played in sheet.sets])

    def is_won(self, sheet: S) -> bool:
        return len(sheet.sets) >= self.to_win and super().is_won(sheet)

    def has_begun(self, sheet: S) -> bool:
        return set_has_begun(sheet) or bool(sheet.sets)

    # Service

    def turns_in_game(self, sheet: S) -> int:
        """How often the service has changed sides in this game: in a tie-break, after each odd point."""
        return (sum(sheet.points) + 1) // 2 if self.tiebreak(sheet) else 0

    def server(self, sheet: S) -> int | None:
        return None if sheet.opener is None else (sheet.opener + self.turns_in_game(sheet)) % 2

    def put_in_to_serve(self, sheet: S, side: int) -> None:
        sheet.opener = (side + self.turns_in_game(sheet)) % 2

    def server_index(self, sheet: S) -> int | None:
        return (sum(sheet.games) + self.turns_in_game(sheet)) // 2

    def pass_service(self, sheet: S, games: int) -> None:
        """Move the service on by so many finished games."""
        if games % 2:
            sheet.opener = other(sheet.opener)

    # Points, games and sets

    def rally(
        self,
        sheet: S,
        winner: Seat,
        reason: Label | None = None,
        server: Seat | None = None,
        member: Label | None = None,
        set_number: Number | None = None,
        game_number: Number | None = None,
    ) -> None:
        """Record who won a point. The server, and the numbers of the set and its game, are checked if given."""
        self.check_place(sheet, set_number, game_number)
        self.serve(sheet, server, member)
        self.award_rally(sheet, winner)

    def check_place(self, sheet: S, set_number: int | None, game_number: int | None) -> None:
        if set_number is None and game_number is None:
            return
        this_set, this_game = len(sheet.sets) + 1, sum(sheet.games) + 1
        if set_number is not None and set_number < this_set:
            raise LadderLaw.SET.broken(f"set {set_number} is over, at {sheet.sets[set_number - 1]}")
        if set_number is not None and set_number > this_set:
            raise LadderLaw.SET.broken(f"set {this_set} is not over, at {dashed(sheet.games)}")
        if game_number is not None and game_number < this_game:
            raise LadderLaw.GAME.broken(f"game {game_number} of set {this_set} has already been won")
        if game_number is not None and game_number > this_game:
            score = dashed(sheet.points)
            raise LadderLaw.GAME.broken(
                f"game {this_game} of set {this_set} is not over, at {score} in points"
            )

    def rally_limits(self, sheet: S) -> Limits:
        place = {"set_number": [len(sheet.sets) + 1], "game_number": [sum(sheet.games) + 1]}
        return {**super().rally_limits(sheet), **place}

    def award_rally(self, sheet: S, winner: int) -> None:
        sheet.faults = 0
        sheet.last_point = winner
        sheet.points[winner] += 1
        if self.points_race(sheet).is_won(sheet.points):
            self.close_game(sheet, winner, sheet.points)

    def award_game(self, sheet: S, winner: int) -> None:
        self.close_game(sheet, winner, self.points_race(sheet).awarded(sheet.points, winner))

    def close_game(self, sheet: S, winner: int, points: list[int] | None) -> None:
        tiebreak = points if self.tiebreak(sheet) else None
        sheet.games[winner] += 1
        sheet.points, sheet.faults, sheet.in_play = [0, 0], 0, False
        self.pass_service(sheet, 1)

        if self.set_forms[len(sheet.sets)].games.is_won(sheet.games):
            sheet.sets.append(SetScore(sheet.games, tiebreak))
            sheet.games = [0, 0]

    def between_games(self, sheet: S) -> None:
        """No game is in progress."""
        if sheet.in_play:
            raise LadderLaw.GAME.broken("a game that has begun is finished point by point")

    @event(name="game", when=(NetSport.ready, between_games), law=LadderLaw.GAME, weight=60)
    def whole_game(self, sheet: S, winner: Seat, score: Tally | None = None) -> None:
        """Record a whole game or tie-break, with its `score` in points if that is known."""
        if score is not None:
            race = self.points_race(sheet)
            if not race.is_final(score):
                raise LadderLaw.GAME.broken(f"a game {race} cannot end {dashed(score)}")
            check_winner(LadderLaw.GAME, score, winner)
            check_reachable(LadderLaw.GAME, sheet.points, score)
        self.close_game(sheet, winner, score)

    def whole_game_sample(self, sheet: S, rng: Random) -> Json:
        return {"winner": rng.choice(SIDES)}

    def between_sets(self, sheet: S) -> None:
        """No set is in progress."""
        if sheet.in_play or any(sheet.games):
            raise LadderLaw.SET.broken("a set that has begun is finished by games or points")

    @event(name="set", when=(NetSport.ready, between_sets), law=LadderLaw.SET, weight=20)
    def whole_set(
        self, sheet: S, score: Tally, winner: Seat | None = None, tiebreak: Tally | None = None
    ) -> None:
        """Record a whole set by its games, with the points of its `tiebreak` if they are known."""
        form = self.set_forms[len(sheet.sets)]
        played = SetScore(score, tiebreak)
        if form.games.cap == 1 and tiebreak is None and sum(score) > 1:
            played = SetScore(plus([0, 0], leader(score)), tiebreak=score)

        check_set(form, played)
        check_winner(LadderLaw.SET, score, winner)
        sheet.sets.append(played)
        sheet.points = [0, 0]
        self.pass_service(sheet, sum(played.games))

    def whole_set_sample(self, sheet: S, rng: Random) -> Json:
        race = self.set_forms[len(sheet.sets)].games
        level = rng.randrange(race.cap or race.target)
        return {"score": race.awarded([level, level], rng.choice(SIDES))}

    # The scoreboard

    def called_first(self, sheet: S) -> int:
        return self.server(sheet) or 0

    def points_shown(self, sheet: S) -> list[str]:
        if self.tiebreak(sheet):
            return [str(points) for points in sheet.points]
        if min(sheet.points) < 3:
            return [self.calls[points] for points in sheet.points]
        return ["AD" if points > min(sheet.points) else self.calls[3] for points in sheet.points]

    def call(self, sheet: S) -> str:
        shown = self.points_shown(sheet)
        if "AD" in shown:
            return "advantage"
        if shown == ["40", "40"] and not self.tiebreak(sheet):
            return "deuce"
        return dashed(reversed(shown) if self.called_first(sheet) else shown)

    def ends(self, sheet: S) -> Json:
        """`ends_swapped` since the first point, and whether to `change_ends` now."""
        raise NotImplementedError

    def chances(self, sheet: S) -> Json:
        """The sides that the next point could give a game, a break of service, a set or the match."""
        sides = () if self.is_over(sheet) else SIDES
        set_race = self.set_forms[len(sheet.sets)].games
        for_game = [side for side in sides if self.points_race(sheet).is_one_short(sheet.points, side)]
        for_set = [side for side in for_game if set_race.is_one_short(sheet.games, side)]
        receiver = None if self.tiebreak(sheet) else other(self.server(sheet))
        return {
            "game_point": for_game,
            "break_point": [side for side in for_game if side == receiver],
            "set_point": for_set,
            "match_point": [side for side in for_set if self.score(sheet)[side] + 1 == self.to_win],
        }

    def scoreboard(self, sheet: S) -> Json:
        sets = list(sheet.sets)
        if set_has_begun(sheet) or not sets:
            sets.append(SetScore(sheet.games))
        return {
            "scoreline": " ".join(map(str, sets)),
            "sets": [list(each.games) for each in sets],
            "periods": [list(each.games) for each in sets],
            "games": list(sheet.games),
            "points": self.points_shown(sheet),
            "call": None if self.is_over(sheet) else self.call(sheet),
            "tiebreak": self.tiebreak(sheet) is not None,
            "deciding_point": self.points_race(sheet).is_level_at_cap(sheet.points),
            **self.service_summary(sheet),
            **self.ends(sheet),
            **self.chances(sheet),
        }

    # What cannot be

    def verify(self, sheet: S) -> None:
        super().verify(sheet)
        won, enough = [0, 0], self.to_win
        for index, played in enumerate(sheet.sets):
            if enough in won:
                raise Impossible("a set was played after the match was won", "/sets")
            check_set(self.set_forms[index], played)
            won[played.games[1] > played.games[0]] += 1

        if enough in won and (set_has_begun(sheet) or sheet.ending):
            raise Impossible("play went on after the match was won", "/games")
        if self.set_forms[len(sheet.sets)].games.is_won(sheet.games):
            raise Impossible(f"the set would have ended before {dashed(sheet.games)}", "/games")
        if self.points_race(sheet).is_won(sheet.points):
            raise Impossible(f"the game would have ended before {dashed(sheet.points)}", "/points")
        if not (sheet.in_play or sheet.cards) and any(sheet.points):
            raise Impossible("a game that has not begun has points", "/points")


def set_has_begun(sheet: LadderSheet) -> bool:
    return sheet.in_play or any(sheet.games) or any(sheet.points)


def check_set(form: SetForm, played: SetScore) -> None:
    if not form.games.is_final(played.games):
        raise LadderLaw.SET.broken(f"a set that is {form} cannot end {dashed(played.games)}")
    if played.tiebreak is None:
        return

    if form.tiebreak is None or not had_tiebreak(form, played):
        raise LadderLaw.SET.broken(f"a set that ends {dashed(played.games)} has no tie-break")
    if not form.tiebreak.is_final(played.tiebreak):
        raise LadderLaw.SET.broken(f"a tie-break {form.tiebreak} cannot end {dashed(played.tiebreak)}")
    check_winner(LadderLaw.SET, played.tiebreak, leader(played.games))


def had_tiebreak(form: SetForm, played: SetScore) -> bool:
    return min(played.games) + 1 == form.games.cap
