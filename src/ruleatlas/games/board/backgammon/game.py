"""The game of backgammon: rolls, plays, the cube, resignations and the score."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import to_builtins

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Pair,
    Result,
    Variant,
    between,
    chance,
    event,
    head_to_head,
    length,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.board.backgammon.checkers import (
    ARRAY,
    CHECKERS,
    OFF,
    Position,
    multiple_lost,
    pips,
    plays,
    verify_checkers,
)
from ruleatlas.games.board.backgammon.laws import Law
from ruleatlas.games.board.backgammon.notation import play, written
from ruleatlas.games.board.table import (
    DRAW_OFFERS,
    BoardGame,
    Side,
    Table,
    TableLaw,
    require_unstarted,
    setting_up,
)

Cube = Literal[1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096]
Dice = Pair[Annotated[int, between(1, 6)]]
Multiple = Annotated[int, between(1, 3), note("1 for a single game, 2 for a gammon, 3 for a backgammon.")]
Checkers = Annotated[
    list[Annotated[int, between(0, CHECKERS)]],
    length(26),
    note("Borne off, on points 1 to 24, and on the bar."),
]
MoveText = Annotated[str, length(1, 80), note("The whole play: 24/18 13/11.")]
MatchScore = Pair[Annotated[int, between(0, 24)]]
Crawford = Annotated[
    bool, note("Whether this is a Crawford game. If not given, it is when a player is one point short.")
]
Cause = Literal["borne_off", "double", "offered_resignation", "resignation"]


class Options(Variant):
    match_length: Annotated[int, between(0, 25), note("Points that win the match; 0 for a single game.")] = 0
    jacoby: Annotated[bool, note("Whether gammons count single until a double is taken.")] = False
    beavers: Annotated[bool, note("Whether a doubled player may redouble at once and keep the cube.")] = False
    cube_limit: Annotated[Cube, note("The highest value of the cube; 1 for no cube.")] = 64

    def __post_init__(self) -> None:
        if self.match_length and (self.jacoby or self.beavers):
            raise ValueError("the Jacoby rule and beavers do not apply in a match")


class Offer(Data):
    player: Side
    multiple: Multiple


class Won(Data):
    """One game of the score sheet."""

    winner: Side
    points: Annotated[int, between(1, 3 * 4096)]
    cause: Cause


class Game(Table):
    checkers: Pair[Checkers]
    """Between the games of a match, the last position stays until the next is opened."""
    phase: Literal["opening", "roll", "play", "doubled"] = "opening"
    turn: Side = 0
    dice: Dice | None = None
    cube: Annotated[int, between(1, 4096)] = 1
    cube_owner: Side | None = None
    resignation: Offer | None = None
    sheet: Annotated[list[Won], length(0, 49)] = []
    carried: MatchScore | None = None
    """The score from which a match was taken up."""
    crawford: bool = False
    """Whether the first game on the sheet is a Crawford game."""


class Backgammon(BoardGame[Game]):
    about = About(
        scope="Rolls, checker play, the doubling cube and resignations, in a single game or a match.",
        basis="The standard rules of tournament and money play",
        limitations=(
            "An illegal play is refused; it cannot be condoned.",
            "There are no automatic doubles and no raccoons.",
            "In a match a player may double even when the cube can gain them nothing.",
        ),
        engines=("OpenSpiel: the positions that each roll can reach, and gammons, in random games",),
        records=("Online matches in the .mat format",),
    )
    laws = (TableLaw, Law)
    omits = DRAW_OFFERS
    options: Options

    def initial(self) -> Game:
        return Game([list(ARRAY), list(ARRAY)], crawford=self.options.match_length == 1)

    def to_act(self, game: Game) -> tuple[int, ...]:
        if game.resignation:
            return (1 - game.resignation.player,)
        if game.phase == "doubled":
            return (1 - game.turn,)
        return () if game.phase == "opening" else (game.turn,)

    def before_play(self, game: Game) -> None:
        """No die has been rolled, and no position set up."""
        require_unstarted(game, Law.START_POSITION)

    def not_resigning(self, game: Game) -> None:
        """No offer to resign awaits an answer."""
        if game.resignation:
            raise Law.OFFERED_RESIGNATION.broken(f"{who(game.resignation.player)} has offered to resign")

    def resigning(self, game: Game) -> None:
        """An offer to resign awaits an answer."""
        if game.resignation is None:
            raise Law.OFFERED_RESIGNATION.broken("nobody has offered to resign")

    def under_way(self, game: Game) -> None:
        """A game has been opened."""
        if game.phase == "opening":
            raise Law.OFFERED_RESIGNATION.broken("the game has not been opened")

    def roll_is_due(self, game: Game) -> None:
        """No roll is still to be played, and no double to be answered."""
        if game.phase == "play":
            raise Law.WHOLE_ROLL.broken(f"{who(game.turn)} has a roll that can be played")
        if game.phase == "doubled":
            raise Law.DOUBLE.broken("the double has not been answered")

    def rolled(self, game: Game) -> None:
        """The dice have been rolled."""
        if game.phase != "play":
            raise Law.ROLL.broken("there is no roll to play")

    def may_double(self, game: Game) -> None:
        """The player is about to roll, and may turn the cube."""
        if game.phase != "roll":
            raise Law.DOUBLE.broken("a player may double only before rolling")
        self._check_cube(game)

    def doubled(self, game: Game) -> None:
        """A double awaits an answer."""
        if game.phase != "doubled":
            raise Law.DOUBLE.broken("nobody has doubled")

    def may_beaver(self, game: Game) -> None:
        """The table allows beavers, and the cube has room for one."""
        if not self.options.beavers:
            raise Law.BEAVER.broken("this table has no beavers")
        if 4 * game.cube > self.options.cube_limit:
            raise Law.CUBE_LIMIT.broken(f"the cube may not reach {4 * game.cube}")

    @chance(when=(not_resigning, roll_is_due), law=Law.ROLL)
    def roll(self, game: Game, dice: Dice) -> None:
        """Roll two dice. At the opening the first is seat 0's and the second seat 1's."""
        game.started = True
        if game.phase == "opening":
            if dice[0] == dice[1]:
                return
            game.checkers, game.turn = [list(ARRAY), list(ARRAY)], int(dice[1] > dice[0])
            game.cube, game.cube_owner = 1, None
        if _position(game).can_play(dice):
            game.phase, game.dice = "play", dice
        else:
            game.phase, game.turn = "roll", 1 - game.turn

    def roll_choices(self, game: Game) -> list[Json]:
        return [{"dice": [first, second]} for first in range(1, 7) for second in range(1, 7)]

    @move(name="move", when=(not_resigning, rolled), law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Play the roll."""
        assert game.dice
        mover, reached = game.turn, play(_position(game), game.dice, move)
        game.checkers[mover], game.checkers[1 - mover] = list(reached.own), list(reached.enemy)
        game.phase, game.dice, game.turn = "roll", None, 1 - mover
        if reached.own[OFF] == CHECKERS:
            self._end_game(game, mover, multiple_lost(reached.enemy), "borne_off")

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        assert game.dice
        return ({"move": written(steps)} for steps in plays(_position(game), game.dice).values())

    @move(when=(not_resigning, may_double), weight=0.02)
    def double(self, game: Game) -> None:
        """Offer to double the stake."""
        game.phase = "doubled"

    @move(when=(not_resigning, doubled), weight=4)
    def take(self, game: Game) -> None:
        """Accept a double, and own the cube."""
        game.phase, game.cube, game.cube_owner = "roll", 2 * game.cube, 1 - game.turn

    @move(when=(not_resigning, doubled, may_beaver))
    def beaver(self, game: Game) -> None:
        """Accept a double and redouble at once, keeping the cube."""
        self.take(game)
        game.cube *= 2

    @move(when=(not_resigning, doubled))
    def drop(self, game: Game) -> None:
        """Refuse a double, and lose the game at the old stake."""
        self._end_game(game, game.turn, 1, "double")

    @move(anytime=True, rare=True, when=(not_resigning, under_way), law=Law.OFFERED_RESIGNATION)
    def offer_resignation(self, game: Game, actor: int, multiple: Multiple = 1) -> None:
        """Offer to lose this game for a multiple of the cube."""
        game.resignation = Offer(actor, multiple)

    @move(when=resigning)
    def accept_resignation(self, game: Game, actor: int) -> None:
        """Win the game for what the opponent has offered."""
        assert game.resignation
        self._end_game(game, actor, game.resignation.multiple, "offered_resignation")

    @move(when=resigning)
    def decline_resignation(self, game: Game) -> None:
        """Turn down the opponent's offer to resign."""
        game.resignation = None

    def resign(self, game: Game, actor: int) -> None:
        """Give up the match, or a single game for the most that it could still cost."""
        winner = 1 - actor
        if self.options.match_length:
            _close_game(game, Won(winner, self.options.match_length - _score(game)[winner], "resignation"))
        else:
            self._end_game(game, winner, _most_at_stake(game, actor), "resignation")

    @event(when=before_play, law=Law.START_POSITION, weight=0)
    def setup(
        self,
        game: Game,
        checkers: Pair[Checkers] | None = None,
        turn: Side = 0,
        score: MatchScore | None = None,
        crawford: Crawford | None = None,
    ) -> None:
        """Start from a position, with the seat in `turn` about to roll; or take up a match at a score."""
        with setting_up(game, Law.START_POSITION):
            game.carried = score
            game.crawford = self._is_one_short(score or [0]) if crawford is None else crawford
            if checkers:
                game.checkers, game.turn, game.phase = checkers, turn, "roll"
            self.verify_board(game)

    def _check_cube(self, game: Game) -> None:
        if self._is_crawford(game):
            raise Law.CRAWFORD.broken("this is the Crawford game")
        if game.cube_owner == 1 - game.turn:
            raise Law.DOUBLE.broken(f"{who(1 - game.turn)} owns the cube")
        if game.cube >= self.options.cube_limit:
            raise Law.CUBE_LIMIT.broken(f"the cube may not go above {self.options.cube_limit} in this game")

    def _is_crawford(self, game: Game) -> bool:
        if not game.sheet:
            return game.crawford
        return self._is_one_short(_score(game)) and not self._is_one_short(_score(game, before_last=True))

    def _is_one_short(self, score: list[int]) -> bool:
        return max(score) == self.options.match_length - 1

    def _end_game(self, game: Game, winner: int, multiple: int, cause: Cause) -> None:
        if self.options.jacoby and game.cube_owner is None:
            multiple = 1
        _close_game(game, Won(winner, multiple * game.cube, cause))

    def _is_decided(self, game: Game, before_last: bool = False) -> bool:
        return max(_score(game, before_last)) >= (self.options.match_length or 1)

    def verdict(self, game: Game) -> Result | None:
        if not self._is_decided(game):
            return None
        last = game.sheet[-1]
        on_points = self.options.match_length and last.cause != "resignation"
        law = Law.MATCH if on_points else Law[last.cause.upper()]
        reason = "dropped" if law is Law.DOUBLE else None
        return win(last.winner, law, reason, placings=head_to_head(last.winner, _score(game)))

    def verify_board(self, game: Game) -> None:
        verify_checkers(*game.checkers)
        if game.cube.bit_count() != 1 or game.cube > self.options.cube_limit:
            raise Impossible("the cube has no such value", "/cube")
        if (game.cube == 1) != (game.cube_owner is None):
            raise Impossible("the cube has an owner once it has been turned, and not before", "/cube_owner")
        blocked = game.dice and not _position(game).can_play(game.dice)
        if blocked or (game.phase == "play") != bool(game.dice):
            raise Impossible("the dice lie on the board only while they can be played", "/dice")
        self._verify_score(game)
        if game.phase != "opening" and CHECKERS in (side[OFF] for side in game.checkers):
            raise Impossible("a player has already borne off every checker", "/checkers")
        if game.phase == "doubled":
            self._check_cube(game)
        if game.cube > 1 and game.phase != "opening" and self._is_crawford(game):
            raise Impossible("the cube has been turned in the Crawford game", "/cube")
        if game.resignation:
            self.under_way(game)

    def _verify_score(self, game: Game) -> None:
        if self._is_decided(game, before_last=game.phase == "opening"):
            raise Impossible("play goes on from a score that has already won")
        if game.crawford and self.options.match_length and not self._is_one_short(game.carried or [0]):
            raise Impossible("no Crawford game is played until a player is one point short", "/crawford")

    def summary(self, game: Game) -> Json:
        between_games = game.phase == "opening"
        return {
            "checkers": [list(side) for side in game.checkers],
            "pips": [pips(side) for side in game.checkers],
            "phase": game.phase,
            "turn": None if between_games else game.turn,
            "dice": game.dice and list(game.dice),
            "cube": game.cube,
            "cube_owner": game.cube_owner,
            "resignation": to_builtins(game.resignation),
            "points": _points(game.sheet[-1:] if between_games else []),
            "score": _score(game),
            "crawford": self._is_crawford(game),
        }


def _position(game: Game) -> Position:
    return Position(tuple(game.checkers[game.turn]), tuple(game.checkers[1 - game.turn]))


def _close_game(game: Game, won: Won) -> None:
    game.sheet.append(won)
    game.phase, game.dice, game.resignation, game.started = "opening", None, None, True


def _score(game: Game, before_last: bool = False) -> list[int]:
    won = _points(game.sheet[:-1] if before_last else game.sheet)
    return [carried + points for carried, points in zip(game.carried or (0, 0), won, strict=True)]


def _points(sheet: list[Won]) -> list[int]:
    return [sum(won.points for won in sheet if won.winner == seat) for seat in (0, 1)]


def _most_at_stake(game: Game, loser: int) -> int:
    """While the armies have not passed each other, any checker may yet be hit."""
    own, enemy = game.checkers[loser], game.checkers[1 - loser]
    rearmost = [max(point for point, count in enumerate(side) if count) for side in (own, enemy)]
    return 3 if sum(rearmost) > 25 and not own[OFF] else multiple_lost(own)
