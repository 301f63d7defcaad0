"""The game of morris: placing, moving, mills and how it ends."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Laws,
    Pair,
    Result,
    Variant,
    between,
    draw,
    length,
    move,
    note,
    quoted,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.grid import EMPTY, moved, put, squares_of
from ruleatlas.games.board.morris.board import MEN, Board, board_for
from ruleatlas.games.board.points import as_moves, point_named, tidied
from ruleatlas.games.board.table import BoardGame, DrawLaw, Side, Table, TableLaw

MoveText = Annotated[str, length(1, 24), note("A whole turn: d2, d2-d3, or with a removal d2-d3xg7.")]
_MOVE = re.compile(r"(?:([a-g][1-7])-?)?([a-g][1-7])((?:x[a-g][1-7])*)")
_QUIET_PLIES = 100


class Law(Laws):
    NOTATION = (
        "Points are named on a grid from a1 to g7. Write a placing as d2 and a move as d2-d3, and add each "
        "man removed as xg7."
    )
    PLACING = "White begins. The players take turns to place their {options.men} men on empty points."
    SLIDING = (
        "When all are placed, a player moves one of their men along a line to the next point, if it is empty."
    )
    FLYING = (
        "Where the table allows it, and never with six men, a player who is down to three men and has none "
        "to place may move to any empty point."
    )
    MILL = (
        "A player who completes three in a drawn line, a mill, must remove an enemy man from the board. Two "
        "mills made at once remove {options.double_mill}. No other move removes anything."
    )
    PROTECTED = "A man that stands in a mill may be removed only if all the men of its colour do."
    TWO_MEN = "A player loses who has fewer than three men, on the board and in hand."
    NO_MOVE = "A player who cannot move loses."
    BOARD_FULL = "With twelve men, the game is drawn if placing fills the board."
    REPETITION = "The game is drawn when a position arises for the third time with the same player to move."
    QUIET_MOVES = "The game is drawn after fifty moves each in which no man is placed or removed."


class Options(Variant):
    men: Annotated[
        Literal[6, 9, 12], note("Men each. Six play on the outer two squares; twelve add diagonal lines.")
    ] = 9
    flying: Annotated[bool, note("Whether a player's last three men may move anywhere.")] = True
    double_mill: Annotated[Literal[1, 2], note("Men removed for closing two mills at once.")] = 1


class Game(Table):
    board: Annotated[str, length(49)]
    """The grid in reading order: w, b, a dot for an empty point, or a space where there is no point."""
    in_hand: Pair[Annotated[int, between(0, 12)]]
    turn: Side = 0
    ledger: str = ""
    """It has one entry for each ply since a man was placed or removed."""


class Morris(BoardGame[Game]):
    about = About(
        scope="Placing, moving, flying, mills and draws, with six, nine or twelve men.",
        basis="The traditional game",
        limitations=(
            "A move and its removals are one action.",
            "Draws by repetition and by the count of moves are automatic, and need no claim.",
        ),
        engines=("OpenSpiel: random games with nine men, move by move",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    @cached_property
    def board(self) -> Board:
        return board_for(self.options.men)

    def initial(self) -> Game:
        return Game(self.board.blank, [self.options.men] * 2)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Place or move a man, and remove what its mills earn."""
        origin, target, victims = self._read(move)
        self._check_step(game, origin, target)
        board = self._removed(_stepped(game, origin, target), target, victims, MEN[1 - game.turn])

        reversible = origin is not None and not victims
        game.ledger = game.ledger + ledger.entry(_identity(game)) if reversible else ""
        game.in_hand[game.turn] -= origin is None
        self.end_turn(game, game.turn)
        game.board, game.turn = board, 1 - game.turn

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        names, enemy = self.board.names, MEN[1 - game.turn]
        for origin, target in self._steps(game):
            step = names[target] if origin is None else f"{names[origin]}-{names[target]}"
            board = _stepped(game, origin, target)
            removals = self._removals(board, enemy, self._earned(board, target, enemy))
            distinct = {frozenset(victims): victims for victims in removals}.values()
            yield from as_moves(
                "x".join([step, *(names[point] for point in victims)]) for victims in distinct
            )

    def _read(self, move: str) -> tuple[int | None, int, list[int]]:
        parts = _MOVE.fullmatch(tidied(move))
        if parts is None:
            raise Law.NOTATION.broken(f"{quoted(move)} is not a move")
        names = [parts[2], *parts[3].split("x")[1:]]
        target, *victims = (point_named(self.board.index, name, Law.NOTATION) for name in names)
        return point_named(self.board.index, parts[1], Law.NOTATION) if parts[1] else None, target, victims

    def _check_step(self, game: Game, origin: int | None, target: int) -> None:
        names, placing = self.board.names, game.in_hand[game.turn] > 0
        law = Law.PLACING if placing else Law.SLIDING
        if placing != (origin is None):
            raise law.broken("there are men still to place" if placing else "there is no man left to place")
        if game.board[target] != EMPTY:
            raise law.broken(f"{names[target]} is occupied")
        if origin is None:
            return
        if game.board[origin] != MEN[game.turn]:
            raise law.broken(f"the player has no man on {names[origin]}")
        if target not in self.board.links[origin] and not self._flies(game):
            raise law.broken(f"{names[target]} is not next to {names[origin]} along a line")

    def _removed(self, board: str, target: int, victims: list[int], enemy: str) -> str:
        earned = self._earned(board, target, enemy)
        if len(victims) != earned:
            due = ("no man", "one man", "two men")[earned]
            raise Law.MILL.broken(f"this move removes {due}, not {len(victims)}")
        for point in victims:
            if board[point] != enemy:
                raise Law.MILL.broken(f"there is no enemy man on {self.board.names[point]}")
            if point not in self.board.exposed(board, enemy):
                raise Law.PROTECTED.broken(f"{self.board.names[point]} is in a mill, and another man is not")
            board = put(board, point, EMPTY)
        return board

    def _earned(self, board: str, target: int, enemy: str) -> int:
        return min(self.board.mills_at(board, target), self.options.double_mill, board.count(enemy))

    def _removals(self, board: str, enemy: str, count: int) -> Iterator[tuple[int, ...]]:
        if not count:
            yield ()
            return
        for point in self.board.exposed(board, enemy):
            yield from ((point, *rest) for rest in self._removals(put(board, point, EMPTY), enemy, count - 1))

    def _flies(self, game: Game) -> bool:
        return self.options.flying and self.options.men != 6 and _men(game, game.turn) == 3

    def _steps(self, game: Game) -> Iterator[tuple[int | None, int]]:
        if game.in_hand[game.turn]:
            yield from ((None, target) for target in squares_of(game.board, EMPTY))
            return
        flies = self._flies(game)
        for origin in squares_of(game.board, MEN[game.turn]):
            targets = self.board.links if flies else self.board.links[origin]
            yield from ((origin, target) for target in targets if game.board[target] == EMPTY)

    def verdict(self, game: Game) -> Result | None:
        if _men(game, game.turn) < 3:
            return win(1 - game.turn, Law.TWO_MEN)
        if EMPTY not in game.board:
            return draw(Law.BOARD_FULL)
        if not any(self._steps(game)):
            return win(1 - game.turn, Law.NO_MOVE)
        if ledger.occurrences(game.ledger, _identity(game)) >= 3:
            return draw(Law.REPETITION)
        return draw(Law.QUIET_MOVES) if ledger.turns(game.ledger) >= _QUIET_PLIES else None

    def verify_board(self, game: Game) -> None:
        if game.board.replace("w", EMPTY).replace("b", EMPTY) != self.board.blank:
            raise Impossible("the men do not stand on the points of this board", "/board")
        if max(_men(game, 0), _men(game, 1)) > self.options.men:
            raise Impossible(f"a player has more than {self.options.men} men")
        white, black = game.in_hand
        if (white or black) and (black - white != game.turn or game.ledger):
            raise Impossible("the men in hand do not show that the players took turns to place", "/in_hand")
        if _men(game, 1 - game.turn) < 3:
            raise Impossible("play went on after a player was down to two men")
        ledger.verify_ledger(game.ledger)

    def summary(self, game: Game) -> Json:
        return {
            "board": self.board.rows(game.board),
            "turn": game.turn,
            "in_hand": list(game.in_hand),
            "on_board": [game.board.count(man) for man in MEN],
            "occurrences": ledger.occurrences(game.ledger, _identity(game)),
            "quiet_plies": ledger.turns(game.ledger),
            "draw_offer": game.draw_offer,
        }


def _men(game: Game, seat: int) -> int:
    return game.board.count(MEN[seat]) + game.in_hand[seat]


def _stepped(game: Game, origin: int | None, target: int) -> str:
    man = MEN[game.turn]
    return put(game.board, target, man) if origin is None else moved(game.board, origin, target, man)


def _identity(game: Game) -> str:
    return f"{game.board}{game.turn}"
