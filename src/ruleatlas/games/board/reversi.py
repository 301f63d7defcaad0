"""Reversi."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Result,
    Variant,
    draw,
    head_to_head,
    length,
    move,
    note,
    win,
)
from ruleatlas.games.board.bits import Bits, from_squares, holding, painted, to_squares
from ruleatlas.games.board.grid import COMPASS, EMPTY, Grid, put
from ruleatlas.games.board.points import PASS, STONES, as_moves, point_named, tidied, verify_points
from ruleatlas.games.board.table import BoardGame, DrawLaw, Side, Table, TableLaw

MoveText = Annotated[str, length(1, 8), note("A square such as f5, or pass.")]


class Law(Laws):
    NOTATION = "Name a square by its column, from a at the left, and its row, from 1 at the top."
    CENTRE = (
        "The four centre squares start with two discs of each colour, White's at the upper left and lower "
        "right. In the free opening the players fill them by turns instead, and flip nothing."
    )
    EMPTY_SQUARE = "Black begins. In turn each player puts a disc on an empty square."
    OUTFLANK = (
        "The disc must trap an unbroken straight line of enemy discs against another of its own colour. "
        "Every line so trapped is flipped, and the flipped discs trap nothing further."
    )
    PASS = "A player who has nowhere to put a disc passes. Nobody else may."
    DISC_COUNT = (
        "The game ends when neither player can put down a disc. The one with the {options.goal} discs wins, "
        "and equal numbers draw. When playing for the most, the score adds the empty squares to the "
        "winner's discs, or shares them in a draw."
    )


class Options(Variant):
    size: Annotated[Literal[6, 8, 10], note("Squares each way.")] = 8
    opening: Annotated[
        Literal["fixed", "free"], note("Whether the centre starts filled, or the players fill it.")
    ] = "fixed"
    goal: Annotated[Literal["most", "fewest"], note("Whether more discs win, or fewer.")] = "most"


class Game(Table):
    board: Annotated[str, length(36, 100)]
    """The squares from a1, row by row: b, w or a dot."""
    turn: Side = 0


class Board(Grid):
    def __init__(self, size: int) -> None:
        super().__init__(size, size, from_top=True)
        self.bits = Bits(size, size, COMPASS)
        self.lines = tuple(self.rays(square, COMPASS) for square in self.squares)
        corner = (size + 1) * (size // 2 - 1)
        self.centre = (corner, corner + 1, corner + size, corner + size + 1)
        self.blank = EMPTY * size**2
        self.array = painted(painted(self.blank, self.centre, "w"), self.centre[1:3], "b")

    def flips(self, board: str, square: int, seat: int) -> list[int]:
        own, enemy = STONES[seat], STONES[1 - seat]
        flipped: list[int] = []
        for line in self.lines[square]:
            for distance, along in enumerate(line):
                if board[along] != enemy:
                    if board[along] == own:
                        flipped += line[:distance]
                    break
        return flipped

    def openings(self, board: str, seat: int) -> Iterator[int]:
        """Sets of squares where the seat may put a disc, found a direction at a time."""
        own, enemy = holding(board, STONES[seat]), holding(board, STONES[1 - seat])
        for direction in COMPASS:
            run = self.bits.shifted(own, direction) & enemy
            while run:
                run = self.bits.shifted(run, direction)
                yield run & ~(own | enemy)
                run &= enemy

    def can_place(self, board: str, seat: int) -> bool:
        return any(self.openings(board, seat))


@cache
def board_of(size: int) -> Board:
    return Board(size)


class Reversi(BoardGame[Game]):
    about = About(
        scope="Placing, flipping, passing and the final count, on boards of 6, 8 and 10 squares a side.",
        basis="The modern rules of Othello tournaments; the free opening is that of the original game",
        limitations=(
            "Each player's supply of discs is unlimited.",
            "A game that is resigned or lost on time has no tournament score.",
        ),
        engines=("OpenSpiel: perft, and random games move by move",),
        records=("Tournament games from the WTHOR archive",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    @cached_property
    def board(self) -> Board:
        return board_of(self.options.size)

    def initial(self) -> Game:
        return Game(self.board.array if self.options.opening == "fixed" else self.board.blank)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Put down a disc, or pass."""
        if tidied(move) != PASS:
            game.board = self._placed(game, point_named(self.board.index, move, Law.NOTATION))
        elif squares := self._squares(game):
            raise Law.PASS.broken(f"a disc can go on {squares[0]}")
        self.end_turn(game, game.turn)
        game.turn = 1 - game.turn

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        return as_moves(self._squares(game) or [PASS])

    def _placed(self, game: Game, square: int) -> str:
        name, disc = self.board.names[square], STONES[game.turn]
        if game.board[square] != EMPTY:
            raise Law.EMPTY_SQUARE.broken(f"{name} is occupied")
        if _in_opening(game):
            if square not in self.board.centre:
                raise Law.CENTRE.broken(f"{name} is not one of the four centre squares")
            return put(game.board, square, disc)

        flipped = self.board.flips(game.board, square, game.turn)
        if not flipped:
            raise Law.OUTFLANK.broken(f"a disc on {name} would flip nothing")
        return painted(game.board, [square, *flipped], disc)

    def _squares(self, game: Game) -> list[str]:
        squares = from_squares(self.board.centre) & holding(game.board, EMPTY)
        if not squares:
            for found in self.board.openings(game.board, game.turn):
                squares |= found
        return [self.board.names[square] for square in to_squares(squares)]

    def verdict(self, game: Game) -> Result | None:
        can_place = self.board.can_place
        if can_place(game.board, game.turn) or can_place(game.board, 1 - game.turn) or _in_opening(game):
            return None
        black, white = _discs(game)
        winner = None if black == white else int((white > black) == (self.options.goal == "most"))
        placings = head_to_head(winner, self._final_score(game))
        if winner is None:
            return draw(Law.DISC_COUNT, placings=placings)
        return win(winner, Law.DISC_COUNT, placings=placings)

    def _final_score(self, game: Game) -> list[int]:
        black, white = _discs(game)
        if self.options.goal == "fewest":
            return [black, white]
        squares = len(game.board)
        if black == white:
            return [squares // 2, squares // 2]
        return [squares - white, white] if black > white else [black, squares - black]

    def verify_board(self, game: Game) -> None:
        verify_points(game.board, len(self.board.squares), EMPTY + STONES)
        discs, centre = holding(game.board, STONES), from_squares(self.board.centre)
        if discs & centre != centre:
            black, white = _discs(game)
            if self.options.opening == "fixed" or discs & ~centre or black - white != game.turn:
                raise Impossible("a centre square is empty, and this is no stage of the free opening")
        elif self.board.bits.flood(centre, discs) != discs:
            raise Impossible("a disc is cut off from the centre")

    def summary(self, game: Game) -> Json:
        return {
            "board": self.board.rows(game.board),
            "turn": game.turn,
            "discs": _discs(game),
            "score": self._final_score(game) if self.verdict(game) else _discs(game),
            "draw_offer": game.draw_offer,
        }


def _discs(game: Game) -> list[int]:
    return [game.board.count(disc) for disc in STONES]


def _in_opening(game: Game) -> bool:
    return len(game.board) - game.board.count(EMPTY) < 4
