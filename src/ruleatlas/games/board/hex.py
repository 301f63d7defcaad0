"""Hex."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from ruleatlas.core import About, Impossible, Json, Laws, Result, Variant, between, length, move, note, win
from ruleatlas.games.board.bits import Bits, holding, lowest
from ruleatlas.games.board.grid import EMPTY, ORTHOGONAL, Grid, put, squares_of
from ruleatlas.games.board.points import STONES, as_moves, point_named, tidied, verify_points
from ruleatlas.games.board.table import DRAW_OFFERS, BoardGame, Side, Table, TableLaw

MoveText = Annotated[str, length(1, 8), note("A cell such as f6, or swap.")]
SWAP = "swap"
HEXAGONAL = (*ORTHOGONAL, (1, 1), (-1, -1))


class Law(Laws):
    NOTATION = "Name a cell by its column, from a at the left, and its row, from 1 at the top."
    EMPTY_CELL = "The players take turns to put a stone in an empty cell. Nobody passes."
    SWAP = (
        "Where the table allows it, the second move may take over the first stone: it changes colour and "
        "goes to the cell with row and column exchanged. The first player then moves again."
    )
    CONNECTION = (
        "The first player wins by a chain of stones from the top row to the bottom, the second by one from "
        "the left column to the right. A cell touches those beside, above and below it, and those to its "
        "upper right and lower left."
    )
    AWARD = "An official may end the game and award it to either player."


class Options(Variant):
    size: Annotated[int, between(2, 19), note("Cells each way.")] = 11
    swap: Annotated[bool, note("Whether the second player may take over the first stone.")] = False


class Game(Table):
    board: Annotated[str, length(4, 361)]
    """The cells from a1, row by row: b for seat 0, w for seat 1, or a dot."""
    turn: Side = 0
    swapped: bool = False


class Hex(BoardGame[Game]):
    about = About(
        scope="The whole game on boards of 2 to 19 cells a side, with or without the swap.",
        basis="The game of Piet Hein and John Nash",
        limitations=(
            "The swap exchanges the stone, never the players' colours.",
            "The board is always a rhombus.",
        ),
        engines=("OpenSpiel: random games move by move",),
    )
    laws = (TableLaw, Law)
    omits = DRAW_OFFERS
    options: Options

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.options.size, self.options.size, from_top=True)

    @cached_property
    def bits(self) -> Bits:
        return Bits(self.options.size, self.options.size, HEXAGONAL)

    def initial(self) -> Game:
        return Game(EMPTY * self.options.size**2)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Place a stone, or take over the first one."""
        if tidied(move) == SWAP:
            self._swap(game)
        else:
            cell = point_named(self.grid.index, move, Law.NOTATION)
            if game.board[cell] != EMPTY:
                raise Law.EMPTY_CELL.broken(f"{self.grid.names[cell]} is occupied")
            game.board = put(game.board, cell, STONES[game.turn])
        self.end_turn(game, game.turn)
        game.turn = 1 - game.turn

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        names = [self.grid.names[cell] for cell in squares_of(game.board, EMPTY)]
        return as_moves([*names, SWAP] if self._may_swap(game) else names)

    def award(self, game: Game, winner: Side | None) -> None:
        """An official awards the game to a player."""
        if winner is None:
            raise Law.AWARD.broken("a game of Hex cannot be drawn")
        super().award(game, winner)

    def award_choices(self, game: Game) -> list[Json]:
        return [{"winner": seat} for seat in self.seats]

    def _may_swap(self, game: Game) -> bool:
        return self.options.swap and game.turn == 1 and "w" not in game.board

    def _swap(self, game: Game) -> None:
        if not self._may_swap(game):
            raise Law.SWAP.broken(
                "only the second move can swap" if self.options.swap else "this table has no swap"
            )
        size = self.options.size
        row, column = divmod(game.board.index("b"), size)
        game.board, game.swapped = put(EMPTY * size**2, column * size + row, "w"), True

    def _chain(self, game: Game, seat: int) -> list[int]:
        """A shortest chain between the seat's two sides, if there is one."""
        bits, stones = self.bits, holding(game.board, STONES[seat])
        start, goal = (bits.right, bits.left) if seat else (bits.bottom, bits.top)
        waves = [stones & start]
        while waves[-1] and not waves[-1] & goal:
            stones &= ~waves[-1]
            waves.append(bits.around(waves[-1]) & stones)
        if not waves[-1]:
            return []

        chain = []
        for wave in reversed(waves):
            link = lowest(wave & goal)
            chain.append(link.bit_length() - 1)
            goal = bits.around(link)
        return chain

    def verdict(self, game: Game) -> Result | None:
        return win(1 - game.turn, Law.CONNECTION) if self._chain(game, 1 - game.turn) else None

    def verify_board(self, game: Game) -> None:
        verify_points(game.board, len(self.grid.squares), EMPTY + STONES)
        if game.swapped and not (self.options.swap and "w" in game.board):
            raise Impossible("there can have been no swap", "/swapped")
        if game.board.count("b") - game.board.count("w") + game.swapped != game.turn:
            raise Impossible("the stones do not show that the players took turns")
        if self._chain(game, game.turn):
            raise Impossible("play went on after two sides were joined")

    def summary(self, game: Game) -> Json:
        return {
            "board": self.grid.rows(game.board),
            "turn": game.turn,
            "swapped": game.swapped,
            "winning_chain": [self.grid.names[cell] for cell in self._chain(game, 1 - game.turn)],
        }
