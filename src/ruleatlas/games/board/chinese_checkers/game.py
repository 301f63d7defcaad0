"""The game of Chinese checkers: turns, finishing, and the order of the field."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from math import sqrt
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Limits,
    Participants,
    Placing,
    Result,
    Ruleset,
    Seat,
    Variant,
    draw,
    event,
    length,
    move,
    note,
    places,
    ranking,
    who,
    win,
)
from ruleatlas.games.board.bits import painted
from ruleatlas.games.board.chinese_checkers import star
from ruleatlas.games.board.grid import EMPTY, moved, put, squares_of
from ruleatlas.games.board.points import PASS, as_moves, point_named, tidied, verify_points
from ruleatlas.games.board.table import Reason

MoveText = Annotated[
    str, length(1, 200), note("The holes that the marble visits, as d1-e5 or c1-e5-g6; or pass.")
]


class Law(Laws):
    NOTATION = (
        "The rows of the star run from a, at the first player's point, to q, and the holes of each are "
        "numbered from the left. Write a move as the holes that the marble visits: c1-e5."
    )
    OWN_MARBLE = (
        "Each player starts with {options.marbles} marbles in a point of the star, and aims for the opposite "
        "one. Turns go clockwise, and each moves one of the player's own marbles."
    )
    STEP_OR_HOP = (
        "A marble either steps to a neighbouring empty hole, or makes one or more hops, each over a "
        "neighbouring marble to the empty hole behind. With long jumps it may hop a marble at any distance "
        "in line, to land as far behind it, if the other holes on the way are empty."
    )
    NO_RETURN = "A chain of hops may not land twice in one hole, nor where it began."
    STAY_HOME = "A marble that begins a turn in its target must end it there."
    PASS = "A player who cannot move passes. Nobody else may."
    FINISH = (
        "A player finishes by filling the target or, under the blocking rule, when it is full and holds at "
        "least one of their marbles. Their marbles stay, and the others play on for places. Partners sit "
        "opposite, and are placed together when both have finished."
    )
    RESIGNATION = (
        "A player who resigns takes the last place still open, with any partner. Their marbles are removed."
    )
    FORFEIT = "An official may declare that a player has forfeited, which has the same effect."
    AWARD = "An official may end the game and award it to one side, or to none as a draw."


class Options(Variant):
    blocking_rule: Annotated[bool, note("Whether others' marbles help to fill a target.")] = True
    long_jumps: Annotated[bool, note("Whether a marble may hop another at a distance.")] = False
    marbles: Annotated[Literal[10, 15], note("Marbles each; fifteen is for two players.")] = 10
    teams: Annotated[bool, note("Whether opposite seats are partners, among four or six players.")] = False

    def __post_init__(self) -> None:
        if self.teams and self.marbles == 15:
            raise ValueError("fifteen marbles are for two players, and teams for four or six")


class Departure(Data):
    player: Seat
    reason: Reason | Literal["resignation"]


class Award(Data):
    winner: Seat | None


class Game(Data):
    board: Annotated[str, length(121)]
    """The holes from a1, row by row: a seat's digit, or a dot."""
    turn: Seat = 0
    finished: Annotated[list[Seat], length(0, 6)] = []
    departures: Annotated[list[Departure], length(0, 5)] = []
    award: Award | None = None


class ChineseCheckers(Ruleset[Game]):
    about = About(
        scope="Steps, hops and the order of finishing for two, three, four or six players, alone or in pairs.",
        basis="The traditional game",
        limitations=(
            "There is no limit on moves and no rule for repetition: an official awards a game that stalls.",
            "One route is listed for each origin and destination, though any valid route is accepted.",
        ),
        engines=("OpenSpiel: the holes that each marble can reach, in random games",),
    )
    laws = (Law,)
    participants = Participants.among(2, 3, 4, 6)
    options: Options

    @classmethod
    def participants_for(cls, options: Options) -> Participants:
        if options.teams:
            return Participants.among(4, 6)
        return Participants(2) if options.marbles == 15 else cls.participants

    @cached_property
    def far_tips(self) -> list[int]:
        return star.far_tips(self.players)

    @cached_property
    def targets(self) -> list[frozenset[int]]:
        return [star.camp(tip, self.options.marbles) for tip in self.far_tips]

    @cached_property
    def sides(self) -> list[range]:
        """The seats that are placed together."""
        count = self.players // 2 if self.options.teams else self.players
        return [self.seats[first::count] for first in range(count)]

    def initial(self) -> Game:
        board = EMPTY * len(star.HOLES)
        for seat, point in enumerate(star.POINTS_USED[self.players]):
            board = painted(board, star.camp(star.TIPS[point], self.options.marbles), str(seat))
        return Game(board)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move a marble by a step or a chain of hops, or pass."""
        if tidied(move) != PASS:
            route = [point_named(star.INDEX, name, Law.NOTATION) for name in move.split("-")]
            self._check_route(game, route)
            game.board = moved(game.board, route[0], route[-1], str(game.turn))
            game.finished += [seat for seat in self._playing(game) if self._is_home(game.board, seat)]
        elif any(self._routes(game)):
            raise Law.PASS.broken("a marble can move")
        self._pass_turn(game)

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        return as_moves([_written(route) for route in self._routes(game)] or [PASS])

    def make_move_sample(self, game: Game, rng: Random) -> Json:
        """Marbles that move at random never arrive, so favour the moves that gain most ground."""
        tip = self.far_tips[game.turn]

        def merit(route: list[int]) -> float:
            before, after = star.distance(route[0], tip), star.distance(route[-1], tip)
            return before * sqrt(before) - after * sqrt(after) + rng.expovariate(1)

        best = max(self._routes(game), key=merit, default=None)
        return {"move": _written(best) if best else PASS}

    @move(anytime=True, rare=True)
    def resign(self, game: Game, actor: int) -> None:
        """Give up the game."""
        self._depart(game, Departure(actor, "resignation"), Law.RESIGNATION)

    @event(rare=True)
    def forfeit(self, game: Game, player: Seat, reason: Reason = "other") -> None:
        """An official records that a player has lost on time, by absence, by an illegal move or otherwise."""
        self._depart(game, Departure(player, reason), Law.FORFEIT)

    def forfeit_limits(self, game: Game) -> Limits:
        return {"player": self._playing(game)}

    @event(rare=True)
    def award(self, game: Game, winner: Seat | None) -> None:
        """An official awards the game to a player's side or, with no winner, declares it drawn."""
        game.award = Award(winner)
        self._check_award(game, winner)

    def _check_award(self, game: Game, winner: int | None) -> None:
        home = self._sides_home(game)
        if home and winner not in home[0]:
            raise Law.AWARD.broken(f"{who(home[0][0])} has already taken first place")
        if winner in self._departed(game):
            raise Law.AWARD.broken("that player has left the game")

    def _check_route(self, game: Game, route: list[int]) -> None:
        origin, target = route[0], self.targets[game.turn]
        if len(route) < 2:
            raise Law.NOTATION.broken("a move names at least two holes")
        if game.board[origin] != str(game.turn):
            raise Law.OWN_MARBLE.broken(f"the player has no marble on {star.NAMES[origin]}")
        if len(set(route)) < len(route):
            raise Law.NO_RETURN.broken("the route comes to one hole twice")

        board = put(game.board, origin, EMPTY)
        steps = len(route) == 2 and route[1] in star.NEIGHBOURS[origin] and board[route[1]] == EMPTY
        for start, landing in () if steps else pairwise(route):
            if landing not in star.hops(board, start, self.options.long_jumps):
                raise Law.STEP_OR_HOP.broken(f"{_written([start, landing])} is neither a lone step nor a hop")
        if origin in target and route[-1] not in target:
            raise Law.STAY_HOME.broken(f"{star.NAMES[route[-1]]} is outside the target")

    def _routes(self, game: Game) -> Iterator[list[int]]:
        target = self.targets[game.turn]
        for origin in squares_of(game.board, str(game.turn)):
            routes = star.routes(game.board, origin, self.options.long_jumps)
            yield from (route for route in routes if origin not in target or route[-1] in target)

    def _is_home(self, board: str, seat: int) -> bool:
        found = {board[hole] for hole in self.targets[seat]}
        return str(seat) in found and EMPTY not in found and (self.options.blocking_rule or len(found) == 1)

    def _depart(self, game: Game, departure: Departure, law: Law) -> None:
        if departure.player not in self._playing(game):
            raise law.broken(f"{who(departure.player)} is no longer playing")
        game.departures.append(departure)
        for seat in self._side(departure.player):
            game.board = game.board.replace(str(seat), EMPTY)
        if game.turn not in self._playing(game):
            self._pass_turn(game)

    def _pass_turn(self, game: Game) -> None:
        game.turn = min(
            self._playing(game), key=lambda seat: (seat - game.turn - 1) % self.players, default=0
        )

    def _side(self, seat: int) -> range:
        return self.sides[seat % len(self.sides)]

    def _departed(self, game: Game) -> list[int]:
        return [seat for departure in game.departures for seat in self._side(departure.player)]

    def _playing(self, game: Game) -> list[int]:
        out = game.finished + self._departed(game)
        return [seat for seat in self.seats if seat not in out]

    def _sides_home(self, game: Game) -> list[range]:
        """The sides that have finished, in the order in which their last players did."""
        home = [side for side in self.sides if all(seat in game.finished for seat in side)]
        return sorted(home, key=lambda side: max(map(game.finished.index, side)))

    def is_over(self, game: Game) -> bool:
        return (
            game.award is not None
            or len(self._sides_home(game)) + len(game.departures) >= len(self.sides) - 1
        )

    def result(self, game: Game) -> Result | None:
        if not self.is_over(game):
            return None
        if game.award and game.award.winner is None:
            return draw(Law.AWARD)

        law, reason = self._deciding_law(game)
        placings = self._placings(game)
        if len(self.sides) > 2:
            return ranking(placings, law, reason)
        winners = [placing.seat for placing in placings if placing.place == 1]
        return win(winners, law, reason, kind="forfeit" if law is Law.FORFEIT else "win", placings=placings)

    def _deciding_law(self, game: Game) -> tuple[Law, str | None]:
        if game.award:
            return Law.AWARD, None
        if self._sides_home(game):
            return Law.FINISH, None
        reason = game.departures[-1].reason
        if reason == "resignation":
            return Law.RESIGNATION, None
        return Law.FORFEIT, None if reason == "other" else reason

    def _placings(self, game: Game) -> list[Placing]:
        """Those who finished come first, then those still playing, then those who left, the earliest last."""
        ahead = self._sides_home(game)
        if game.award and game.award.winner is not None and not ahead:
            ahead = [self._side(game.award.winner)]
        merits = {side: order for order, side in enumerate(ahead)}
        statuses = {}
        for order, departure in enumerate(game.departures):
            side = self._side(departure.player)
            merits[side] = 2 * self.players - order
            statuses[side] = "resigned" if departure.reason == "resignation" else "forfeited"

        ranked = places(self.sides, key=lambda side: merits.get(side, self.players))
        return [Placing(seat, place, status=statuses.get(side)) for place, side in ranked for seat in side]

    def verify(self, game: Game) -> None:
        verify_points(game.board, len(star.HOLES), EMPTY + "012345"[: self.players])
        departed, playing = self._departed(game), self._playing(game)
        if len(set(departed)) < len(departed) or len(departed) == self.players:
            raise Impossible("a side has left twice, or nobody is left", "/departures")
        if len(set(game.finished)) < len(game.finished) or any(
            e.player in game.finished for e in game.departures
        ):
            raise Impossible("a player has finished twice, or has both finished and left", "/finished")
        for seat in self.seats:
            self._verify_marbles(game, seat, seat in departed)
        if game.turn not in playing and not self.is_over(game):
            raise Impossible("the player to move is no longer playing", "/turn")
        if game.award:
            self._check_award(game, game.award.winner)

    def _verify_marbles(self, game: Game, seat: int, departed: bool) -> None:
        if game.board.count(str(seat)) != (0 if departed else self.options.marbles):
            raise Impossible(f"{who(seat)} has the wrong number of marbles", "/board")
        if seat not in game.finished:
            if self._is_home(game.board, seat):
                raise Impossible(f"{who(seat)} is home, but is not listed as finished", "/finished")
        elif not departed and not self._arrived(game, seat):
            raise Impossible(f"{who(seat)} has finished without reaching the target", "/finished")

    def _arrived(self, game: Game, seat: int) -> int:
        return [game.board[hole] for hole in self.targets[seat]].count(str(seat))

    def summary(self, game: Game) -> Json:
        return {
            "board": [game.board[row[0] : row[-1] + 1] for row in star.ROWS],
            "turn": game.turn,
            "in_target": [self._arrived(game, seat) for seat in self.seats],
            "finished": list(game.finished),
            "departed": self._departed(game),
        }


def _written(route: list[int]) -> str:
    return "-".join(star.NAMES[hole] for hole in route)
