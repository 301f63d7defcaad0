"""The game of Go: play, the agreement on dead stones, and the count."""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Annotated, Literal

from msgspec import Meta

from ruleatlas.core import (
    About,
    Count,
    Data,
    Impossible,
    Json,
    Pair,
    Result,
    Variant,
    allowed,
    between,
    by_score,
    draw,
    event,
    length,
    move,
    no_winner,
    note,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.bits import from_squares, painted, to_squares
from ruleatlas.games.board.go.board import Goban, goban
from ruleatlas.games.board.go.laws import Law
from ruleatlas.games.board.grid import EMPTY, squares_of
from ruleatlas.games.board.points import PASS, STONES, as_moves, point_named, tidied
from ruleatlas.games.board.table import (
    BoardGame,
    DrawLaw,
    Side,
    Table,
    TableLaw,
    require_unstarted,
    setting_up,
)

MoveText = Annotated[str, length(1, 8), note("A point such as d4, or pass.")]
Names = Annotated[list[Annotated[str, length(2, 3)]], length(0, 361)]
Point = Annotated[int, between(0, 360)]
Points = Annotated[list[Point], length(0, 361)]
Komi = Annotated[int, Meta(ge=-3610, le=3610, multiple_of=5)]


class Options(Variant):
    size: Annotated[int, between(5, 19), note("Lines each way.")] = 9
    komi_tenths: Annotated[Komi | None, note("White's komi: 75 if not given, or 5 with a handicap.")] = None
    handicap: Annotated[Literal[0, 2, 3, 4, 5, 6, 7, 8, 9], note("Stones that Black places first.")] = 0
    ko: Annotated[
        Literal["positional", "situational", "simple"], note("Which repetitions of a position are barred.")
    ] = "positional"
    scoring: Annotated[
        Literal["area", "territory"], note("Whether stones or prisoners count beside the surrounded points.")
    ] = "area"
    suicide: Annotated[bool, note("Whether a group of two or more may fill its own last liberty.")] = False


class Marks(Data):
    """What is proposed or settled for the count."""

    proposer: Side | None
    """Nobody, for an official's list."""
    dead: Points
    seki: Points


class Game(Table):
    board: Annotated[str, length(25, 361)]
    """The points in reading order: b, w or a dot. Dead stones stay on it, and are listed in `marks`."""
    captures: Pair[Count]
    turn: Side = 0
    phase: Literal["handicap", "play", "scoring", "counted", "void"] = "play"
    passed: bool = False
    """Whether the last move was a first pass."""
    ko: Point | None = None
    """Where a stone may not be taken back at once."""
    ledger: str = ""
    marks: Marks | None = None


class Go(BoardGame[Game]):
    about = About(
        scope="Play, handicaps, three ko rules and both ways of counting, on boards of 5 to 19 lines.",
        basis="The rules common to the Chinese, Japanese and American codes, with their differences as options",
        limitations=(
            "Life and death are never judged: the players or an official name the dead stones and the seki.",
            "Handicap stones are placed freely; the traditional star points are not enforced.",
            "There are no pass stones, and no Japanese rules of hypothetical play.",
        ),
        engines=("sgfmill: captures and area in random games", "OpenSpiel: random games move by move"),
        records=("SGF games on 9x9 and 19x19 boards",),
    )
    laws = (Law, TableLaw, DrawLaw)
    lists_moves = False
    options: Options

    @cached_property
    def goban(self) -> Goban:
        return goban(self.options.size)

    @cached_property
    def komi(self) -> float:
        if self.options.komi_tenths is None:
            return 0.5 if self.options.handicap else 7.5
        return self.options.komi_tenths / 10

    def initial(self) -> Game:
        return Game(
            EMPTY * self.options.size**2, [0, 0], phase="handicap" if self.options.handicap else "play"
        )

    def to_act(self, game: Game) -> tuple[int, ...]:
        if game.phase != "scoring":
            return (game.turn,)
        proposer = game.marks.proposer if game.marks else None
        return tuple(seat for seat in self.seats if seat != proposer)

    def before_play(self, game: Game) -> None:
        """No move has been made, no position set up, and there is no handicap."""
        require_unstarted(game, Law.START_POSITION)
        if self.options.handicap or game.phase != "play":
            raise Law.START_POSITION.broken("handicap stones are played as moves")

    def in_play(self, game: Game) -> None:
        """Play has not stopped for the count."""
        if game.phase == "scoring":
            raise Law.TWO_PASSES.broken("both players have passed, and play has not been resumed")

    def in_scoring(self, game: Game) -> None:
        """Both players have passed."""
        if game.phase != "scoring":
            raise Law.TWO_PASSES.broken("play has not stopped for the count")

    def proposal_made(self, game: Game) -> None:
        """Dead stones have been proposed."""
        if game.marks is None:
            raise Law.DEAD_STONES.broken("nothing has been proposed")

    def in_cycle(self, game: Game) -> None:
        """Under simple ko, the position has arisen before."""
        if self.options.ko != "simple":
            raise Law.LONG_CYCLE.broken("only a game under simple ko can be voided")
        if ledger.occurrences(game.ledger, self._identity(game.board, game.turn)) < 2:
            raise Law.LONG_CYCLE.broken("this position has not arisen before")

    @move(name="move", when=in_play, law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Place a stone, or pass."""
        mover = game.turn
        if move not in self.goban.index and tidied(move) == PASS:
            self._pass(game)
        else:
            self._place(game, point_named(self.goban.index, move, Law.NOTATION))
        self.end_turn(game, mover)

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        points = (point for point in squares_of(game.board, EMPTY) if allowed(self._judge, game, point))
        names = [self.goban.names[point] for point in points]
        return as_moves(names if game.phase == "handicap" else [*names, PASS])

    def make_move_sample(self, game: Game, rng: Random) -> Json:
        """A player who fills their own eyes never runs out of moves."""
        points = [
            at for at in squares_of(game.board, EMPTY) if not self.goban.is_eye(game.board, at, game.turn)
        ]
        return {"move": rng.choice([PASS, *(self.goban.names[point] for point in points)])}

    def _pass(self, game: Game) -> None:
        if game.phase == "handicap":
            raise Law.HANDICAP.broken("Black has handicap stones still to place")
        if self.options.ko == "situational":
            game.ledger += ledger.entry(self._identity(game.board, game.turn))
        if game.passed:
            game.phase = "scoring"
        game.passed, game.ko, game.turn = not game.passed, None, 1 - game.turn

    def _place(self, game: Game, point: int) -> None:
        board, captives, given_up = self._judge(game, point)
        if game.phase == "handicap":
            game.board = board
            if board.count("b") == self.options.handicap:
                game.phase, game.turn = "play", 1
            return

        before, mover = game.board, game.turn
        game.ledger += ledger.entry(self._identity(before, mover))
        game.board, game.turn, game.passed, game.ko = board, 1 - mover, False, None
        game.captures[mover] += len(captives)
        game.captures[1 - mover] += given_up
        if len(captives) == 1 and self.goban.is_eye(before, point, 1 - mover):
            game.ko = captives[0]

    def _judge(self, game: Game, point: int) -> tuple[str, list[int], int]:
        """The board after a legal stone, its captives, and how many stones it gives up by suicide."""
        name = self.goban.names[point]
        if game.board[point] != EMPTY:
            raise Law.EMPTY_POINT.broken(f"{name} is occupied")
        if point == game.ko:
            raise Law.KO.broken(f"{name} retakes the ko at once")

        board, captives = self.goban.placed(game.board, point, game.turn)
        if own := self.goban.smothered(board, point):
            if len(own) == 1 or not self.options.suicide:
                raise Law.SUICIDE.broken(f"a stone at {name} would have no liberty, and captures nothing")
            board = painted(board, own, EMPTY)
        if (
            self.options.ko != "simple"
            and ledger.occurrences(game.ledger, self._identity(board, 1 - game.turn)) > 1
        ):
            raise Law.SUPERKO.broken(f"{name} would bring back an earlier position")
        return board, captives, len(own)

    def _identity(self, board: str, turn: int) -> str:
        return board if self.options.ko == "positional" else board + STONES[turn]

    @move(when=in_scoring, law=Law.DEAD_STONES)
    def propose_count(
        self, game: Game, actor: int, dead: Names | None = None, seki: Names | None = None
    ) -> None:
        """Propose the dead stones, if any, and under territory scoring the eyes in seki."""
        game.marks = self._marks(game, actor, dead, seki)

    def propose_count_sample(self, game: Game, actor: int, rng: Random) -> Json:
        return {}

    @move(when=(in_scoring, proposal_made), weight=5)
    def accept_count(self, game: Game) -> None:
        """Accept the opponent's proposal, which ends the game."""
        game.phase = "counted"

    @move(when=in_scoring, weight=0.1)
    def resume(self, game: Game) -> None:
        """Play on instead of counting."""
        game.phase, game.marks = "play", None

    @event(when=in_scoring, law=Law.DEAD_STONES, weight=0)
    def official_count(self, game: Game, dead: Names | None = None, seki: Names | None = None) -> None:
        """An official names the dead stones and the eyes in seki, which ends the game."""
        game.phase, game.marks = "counted", self._marks(game, None, dead, seki)

    @event(when=(in_play, in_cycle), rare=True)
    def void_game(self, game: Game) -> None:
        """An official voids a game that is caught in a long cycle."""
        game.phase = "void"

    @event(when=before_play, law=Law.START_POSITION, weight=0)
    def setup(
        self, game: Game, black: Names | None = None, white: Names | None = None, turn: Side = 0
    ) -> None:
        """Start from a position: the points of each colour's stones, and the seat to move."""
        blacks, whites = self._points(black), self._points(white)
        with setting_up(game, Law.START_POSITION):
            if both := set(blacks) & set(whites):
                raise Impossible(f"{self.goban.names[min(both)]} is given to both colours")
            game.board, game.turn = painted(painted(game.board, blacks, "b"), whites, "w"), turn
            self.goban.verify(game.board)

    def _points(self, names: list[str] | None) -> list[int]:
        return sorted({point_named(self.goban.index, name, Law.NOTATION) for name in names or ()})

    def _marks(
        self, game: Game, proposer: int | None, dead: list[str] | None, seki: list[str] | None
    ) -> Marks:
        marks = Marks(proposer, self._points(dead), self._points(seki))
        self._check_marks(game.board, marks)
        return marks

    def _check_marks(self, board: str, marks: Marks) -> None:
        names = self.goban.names
        if vacant := [point for point in marks.dead if board[point] == EMPTY]:
            raise Law.DEAD_STONES.broken(f"there is no stone at {names[vacant[0]]}")
        if left_out := self.goban.rest_of_groups(board, marks.dead):
            raise Law.DEAD_STONES.broken(f"{names[left_out[0]]} is left out, but belongs to a dead group")
        if marks.seki and self.options.scoring == "area":
            raise Law.SEKI.broken("under area scoring the eyes in a seki count like any others")
        if taken := [point for point in marks.seki if board[point] != EMPTY and point not in marks.dead]:
            raise Law.SEKI.broken(f"{names[taken[0]]} holds a living stone")

    def _count(self, game: Game) -> tuple[list[float], list[int]]:
        """Each seat's total and territory, with the stones that are marked taken as dead."""
        marks = game.marks or Marks(None, [], [])
        board = painted(game.board, marks.dead, EMPTY)
        territories = [points & ~from_squares(marks.seki) for points in self.goban.territories(board)]
        if self.options.scoring == "area":
            stones = [board.count("b"), board.count("w") + self.options.handicap]
        else:
            lifted = [game.board.count(stone) - board.count(stone) for stone in STONES]
            stones = [game.captures[0] + lifted[1], game.captures[1] + lifted[0]]
        black, white = (territories[seat].bit_count() + stones[seat] for seat in self.seats)
        return [float(black), white + self.komi], territories

    def is_over(self, game: Game) -> bool:
        return game.ending is not None or game.phase in ("counted", "void")

    def verdict(self, game: Game) -> Result | None:
        if game.phase == "void":
            return no_winner("no_contest", Law.LONG_CYCLE)
        if game.phase != "counted":
            return None
        (black, white), _ = self._count(game)
        placings = by_score([round(10 * black), round(10 * white)])
        if black == white:
            return draw(Law.COUNT, placings=placings)
        return win(int(white > black), Law.COUNT, placings=placings)

    def verify_board(self, game: Game) -> None:
        self.goban.verify(game.board)
        ledger.verify_ledger(game.ledger)
        if game.ko is not None and game.board[game.ko : game.ko + 1] != EMPTY:
            raise Impossible("the ko is not an empty point", "/ko")
        if not game.started and game.board.strip(EMPTY):
            raise Impossible("there are stones on the board of a game that has not started")
        if game.phase == "handicap":
            if (
                game.turn
                or game.passed
                or "w" in game.board
                or game.board.count("b") >= self.options.handicap
            ):
                raise Impossible("the position does not fit the placing of handicap stones")
        elif game.phase == "void":
            self.in_cycle(game)
        if game.marks is not None or game.phase == "counted":
            self._verify_marks(game)

    def _verify_marks(self, game: Game) -> None:
        marks = game.marks
        agreeing = game.phase == "scoring" and marks is not None and marks.proposer is not None
        if marks is None or not (agreeing or game.phase == "counted"):
            raise Impossible("the marks for the count do not fit the phase", "/marks")
        if max(marks.dead + marks.seki, default=0) >= len(game.board):
            raise Impossible("a marked point is off the board", "/marks")
        self._check_marks(game.board, marks)

    def summary(self, game: Game) -> Json:
        return {
            "board": self.goban.rows(game.board),
            "turn": game.turn,
            "phase": game.phase,
            "stones": [game.board.count(stone) for stone in STONES],
            "captures": list(game.captures),
            "komi": self.komi,
            "ko": None if game.ko is None else self.goban.names[game.ko],
            "draw_offer": game.draw_offer,
            **self._shown_count(game),
        }

    def _shown_count(self, game: Game) -> Json:
        if game.phase not in ("scoring", "counted"):
            return {"score": None, "margin": None, "dead": [], "territory": [[], []]}
        (black, white), territories = self._count(game)
        names = self.goban.names
        return {
            "score": [black, white],
            "margin": abs(black - white),
            "dead": [names[point] for point in game.marks.dead] if game.marks else [],
            "territory": [[names[point] for point in to_squares(points)] for points in territories],
        }
