"""A match of one or more games, racks or frames."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Pair, Result, Score, Seat, between, event, note, who
from ruleatlas.sports.target.duel import Duel, DuelSport, leader, scoreline

BestOf = Annotated[Literal[1, 3, 5], note("The most games that can be played.")]
GamePoints = Annotated[int, between(0, 999)]


class MatchLaw(Laws):
    MATCH = (
        "The match is the best of {rules.best_of}, and ends when one side has a majority. A game may be recorded"
        " whole, and must then agree with whatever of it is already recorded. Whoever concedes a game loses it,"
        " even when ahead."
    )


class Game(Data):
    winner: Seat | None
    score: Pair[Score] | None = None


class Games(Duel, kw_only=True):
    games: list[Game] = []
    opener: Seat = 0
    """Who plays first in the present game or, where a game has ends, in the present end."""


G = TypeVar("G", bound=Games)


class BestOfSport(DuelSport[G]):
    """The position of the last game stays in the data once the match is over."""

    victory: ClassVar[Laws]
    """The law that wins a single game."""
    best_of = 1
    points_only_rise = True

    @abstractmethod
    def game_begun(self, match: G, /) -> bool: ...

    @abstractmethod
    def new_game(self, match: G, /) -> None:
        """Set up the next game for `match.opener`."""

    def points(self, match: G, /) -> list[int] | None:
        """The score of the present game, in a sport whose games have one."""
        return None

    def is_final_score(self, won: int, lost: int, /) -> bool:
        return won > lost

    def next_opener(self, match: G, /) -> int:
        return (match.first + len(match.games)) % 2

    def begun(self, match: G, /) -> bool:
        return bool(match.games) or self.game_begun(match)

    def start_with(self, match: G, first: int, /) -> None:
        match.first = match.opener = first
        self.new_game(match)

    @event(name="game", when=DuelSport.live, law=MatchLaw.MATCH, weight=0.02)
    def game_(self, match: G, winner: Seat, score: Pair[GamePoints] | None = None) -> None:
        """Record a whole game, rack or frame."""
        if score is not None:
            self.check_game_score(match, winner, score)
        self.finish_game(match, winner, score)

    def check_game_score(self, match: G, winner: int, score: list[int]) -> None:
        so_far = self.points(match)
        if so_far is None:
            raise MatchLaw.MATCH.broken("a game has a winner but no score")
        if not self.is_final_score(score[winner], score[1 - winner]):
            raise self.victory.broken(f"{who(winner)} cannot have won a game that ended {scoreline(score)}")
        if self.points_only_rise and any(final < now for final, now in zip(score, so_far, strict=True)):
            raise MatchLaw.MATCH.broken(f"the game already stands at {scoreline(so_far)}")

    def give_up_game(self, match: G, loser: int) -> None:
        self.finish_game(match, 1 - loser, self.points(match))

    def finish_game(self, match: G, winner: int | None, score: list[int] | None) -> None:
        match.games.append(Game(winner, score))
        if not self.match_over(match.games):
            match.opener = self.next_opener(match)
            self.new_game(match)

    def match_over(self, games: list[Game]) -> bool:
        return len(games) >= self.best_of or 2 * max(games_won(games)) > self.best_of

    def played_score(self, match: G, /) -> list[int]:
        if self.best_of > 1:
            return games_won(match.games)
        points = match.games[0].score if match.games else self.points(match)
        return list(points or games_won(match.games))

    def played_result(self, match: G, /) -> Result | None:
        if not self.match_over(match.games):
            return None
        law = self.victory if self.best_of == 1 else MatchLaw.MATCH
        return self.verdict(match, leader(games_won(match.games)), law)

    def summary(self, match: G, /) -> Json:
        board = super().summary(match)
        if "game" in self.omits:
            return board
        games = [{"winner": game.winner, "score": game.score and list(game.score)} for game in match.games]
        over = self.match_over(match.games)
        return board | {"games": games, "points": games[-1]["score"] if over else self.points(match)}

    def verify(self, match: G, /) -> None:
        super().verify(match)
        if match.games and self.match_over(match.games[:-1]):
            raise Impossible("a game was played after the match was won", "/games")
        if "game" not in self.omits and any(game.winner is None for game in match.games):
            raise Impossible("a game has no winner", "/games")


class PlayersMatch(BestOfSport[G]):
    """A match between two individuals."""

    @event(when=DuelSport.live, law=MatchLaw.MATCH, rare=True)
    def concede(self, match: G, player: Seat) -> None:
        """Give up the present frame or rack. Giving up the match is a `forfeit`."""
        self.give_up_game(match, player)


class SidesMatch(BestOfSport[G]):
    """A match between two sides, which may be teams."""

    @event(when=DuelSport.live, law=MatchLaw.MATCH, rare=True)
    def concede(self, match: G, side: Seat) -> None:
        """Give up the present game. Giving up the match is a `forfeit`."""
        self.give_up_game(match, side)


def games_won(games: list[Game]) -> list[int]:
    winners = [game.winner for game in games]
    return [winners.count(0), winners.count(1)]
