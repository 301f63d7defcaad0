"""The game of Gomoku: its openings, its moves and how it ends."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Result,
    Variant,
    between,
    draw,
    length,
    move,
    note,
    win,
)
from ruleatlas.games.board.gomoku.lines import Board, board_of
from ruleatlas.games.board.grid import EMPTY, put, squares_of
from ruleatlas.games.board.points import PASS, STONES, as_moves, point_named, tidied, verify_points
from ruleatlas.games.board.table import BoardGame, DrawLaw, Side, Table, TableLaw

MoveText = Annotated[str, length(1, 8), note("A point such as h8; in renju also pass.")]
Colour = Literal["black", "white"]


class Law(Laws):
    NOTATION = "Name a point by its column, from a at the left, and its row, from 1 at the bottom."
    EMPTY_POINT = "Black and White take turns to put a stone on an empty point, Black first."
    SWAP = (
        "In the swap opening the first seat places a black, a white and a black stone, and the second chooses "
        "a colour. In swap2 the second may instead add a white and a black stone, and leave the choice to the "
        "first. White moves next."
    )
    FIVE_IN_A_ROW = (
        "Five stones of one colour in an unbroken row, column or diagonal win. A longer line wins too in "
        "freestyle, for nobody in exact five, and for White alone in renju."
    )
    OVERLINE = "In renju Black may not make a line of six or more, unless the stone also makes exactly five."
    DOUBLE_FOUR = (
        "In renju Black may not make two fours at once, even in one line, unless the stone also makes exactly "
        "five. A four is four stones that another would turn into exactly five."
    )
    DOUBLE_THREE = (
        "In renju Black may not make two threes at once, unless the stone also makes exactly five. A three is "
        "three stones that a legal stone, making no five, would turn into an unbroken four open at both ends."
    )
    PASS = "A player may pass only in renju, once colours are settled. Two passes in succession draw."
    BOARD_FULL = "A full board without a winning line is a draw."


class Options(Variant):
    size: Annotated[int, between(9, 19), note("Points each way.")] = 15
    rules: Annotated[
        Literal["freestyle", "exact_five", "renju"], note("Which lines win, and which Black may not make.")
    ] = "freestyle"
    opening: Annotated[Literal["none", "swap", "swap2"], note("How the colours are settled.")] = "none"


class Game(Table):
    board: Annotated[str, length(81, 361)]
    """The points in reading order: b, w or a dot."""
    black: Side | None
    """The seat that plays Black, once that is settled."""
    next_stone: Literal["b", "w"] = "b"
    passes: Annotated[int, between(0, 2)] = 0


class Gomoku(BoardGame[Game]):
    about = About(
        scope="Freestyle, exact five and renju on boards of 9 to 19 points a side, with swap and swap2.",
        basis="The traditional game; the forbidden moves are those of the Renju International Federation",
        limitations=(
            "A move that renju forbids is refused. To score it as a loss, an official records a forfeit.",
            "Renju's own tournament openings, and its first stone in the centre, are not enforced.",
        ),
        engines=("OpenSpiel: random freestyle games move by move",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    @cached_property
    def board(self) -> Board:
        return board_of(self.options.size)

    def initial(self) -> Game:
        return Game(EMPTY * self.options.size**2, 0 if self.options.opening == "none" else None)

    def to_act(self, game: Game) -> tuple[int]:
        if game.black is None:
            return (int(_stones(game) in (3, 4)),)
        return (game.black if game.next_stone == "b" else 1 - game.black,)

    def stone_is_due(self, game: Game) -> None:
        """No choice of colour is overdue."""
        if game.black is None and _stones(game) == self._opening_stones:
            raise Law.SWAP.broken("a colour must be chosen first")

    def choice_is_open(self, game: Game) -> None:
        """The opening stones are down, and the colours are not settled."""
        if game.black is not None or _stones(game) not in (3, 5):
            raise Law.SWAP.broken("there is no choice of colour now")

    @property
    def _opening_stones(self) -> int:
        return {"none": -1, "swap": 3, "swap2": 5}[self.options.opening]

    @move(name="move", when=stone_is_due, law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Place the next stone, or in renju pass."""
        self.end_turn(game, self.to_act(game)[0])
        if tidied(move) != PASS:
            self._place(game, point_named(self.board.index, move, Law.NOTATION))
        elif self._may_pass(game):
            game.passes += 1
        else:
            raise Law.PASS.broken("a stone must be placed")
        game.next_stone = "w" if game.next_stone == "b" else "b"

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        names = [
            self.board.names[point] for point in squares_of(game.board, EMPTY) if not self._foul(game, point)
        ]
        return as_moves([*names, PASS] if self._may_pass(game) else names)

    @move(when=choice_is_open, law=Law.SWAP)
    def choose_colour(self, game: Game, actor: int, colour: Colour) -> None:
        """Take Black or White for the rest of the game."""
        game.black = actor if colour == "black" else 1 - actor
        self.end_turn(game, actor)

    def _place(self, game: Game, point: int) -> None:
        name = self.board.names[point]
        if game.board[point] != EMPTY:
            raise Law.EMPTY_POINT.broken(f"{name} is occupied")
        if foul := self._foul(game, point):
            raise Law[foul.upper()].broken(f"{name} is forbidden to Black: {foul.replace('_', ' ')}")
        game.board, game.passes = put(game.board, point, game.next_stone), 0

    def _foul(self, game: Game, point: int) -> str | None:
        restricted = self.options.rules == "renju" and game.next_stone == "b"
        return self.board.foul(game.board, point) if restricted else None

    def _may_pass(self, game: Game) -> bool:
        return self.options.rules == "renju" and game.black is not None

    def _five(self, game: Game, stone: str) -> list[int]:
        exact = self.options.rules == "exact_five" or (self.options.rules == "renju" and stone == "b")
        return self.board.five(game.board, stone, exact)

    def _winning_line(self, game: Game) -> list[int]:
        return self._five(game, "w" if game.next_stone == "b" else "b")

    def verdict(self, game: Game) -> Result | None:
        if self._winning_line(game):
            return win(1 - self.to_act(game)[0], Law.FIVE_IN_A_ROW)
        if game.passes == 2:
            return draw(Law.PASS)
        return None if EMPTY in game.board else draw(Law.BOARD_FULL)

    def verify_board(self, game: Game) -> None:
        verify_points(game.board, len(self.board.squares), EMPTY + STONES)
        if game.black is None:
            if _stones(game) > self._opening_stones:
                raise Impossible("the opening is over, but the colours are not settled", "/black")
        elif game.black if self.options.opening == "none" else _stones(game) < 3:
            raise Impossible("no colour can have been chosen", "/black")

        lead = game.board.count("b") - game.board.count("w")
        if not self._may_pass(game) and (game.passes or lead != STONES.index(game.next_stone)):
            raise Impossible("the stones do not show that the colours took turns, Black first")
        if self._five(game, game.next_stone):
            raise Impossible("play went on after a winning line was made")

    def summary(self, game: Game) -> Json:
        return {
            "board": self.board.rows(game.board),
            "turn": self.to_act(game)[0],
            "black": game.black,
            "next_stone": game.next_stone,
            "stones": [game.board.count(stone) for stone in STONES],
            "winning_line": [self.board.names[point] for point in self._winning_line(game)],
            "draw_offer": game.draw_offer,
        }


def _stones(game: Game) -> int:
    return len(game.board) - game.board.count(EMPTY)
