"""The game of Fanorona: whole turns, the vela, and how it ends."""

import re
from collections.abc import Iterator
from typing import Annotated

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
    quoted,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.fanorona.board import (
    ARRAY,
    GRID,
    STEPS,
    STONES,
    Step,
    can_capture,
    capturing_turns,
    open_steps,
)
from ruleatlas.games.board.grid import EMPTY
from ruleatlas.games.board.points import as_moves, tidied, verify_points
from ruleatlas.games.board.table import BoardGame, DrawLaw, Side, Table, TableLaw

MoveText = Annotated[
    str, length(1, 140), note("A whole turn: e2-e3, or with its ways of capture d3-e3W-e4A.")
]
_TURN = re.compile(r"[a-i][1-5](?:-[a-i][1-5][aw]?)+")
_VELA_ENDS_AT = 5


class Law(Laws):
    NOTATION = (
        "Write a turn as the points that the stone visits, from a1 to i5. Add A to a point reached with a "
        "capture by approach and W to one reached by withdrawal; the letter is needed only if both are possible."
    )
    STEP = (
        "White begins. A stone steps along a line to the next point, if that is empty. Diagonal lines pass "
        "through a1 and every second point from it."
    )
    CAPTURE = (
        "A step captures the unbroken line of enemy stones straight ahead of its end, by approach, or the one "
        "straight behind its start, by withdrawal. It never captures both."
    )
    COMPULSORY_CAPTURE = "A turn must begin with a capture if there is any."
    RELAY = (
        "A stone that has captured may stop, or go on for as long as each step captures. It may not come to a "
        "point twice in a turn, nor step twice running in one direction."
    )
    VELA = (
        "In a vela game, until Black is down to five stones, White takes only the nearest stone of one line "
        "each turn. Black takes none, and loses by leaving White nothing to capture."
    )
    NO_MOVE = "A player who has no stone left, or cannot move, loses."
    REPETITION = "The game is drawn when a position arises for the third time with the same player to move."
    QUIET_MOVES = (
        "Where the table sets a limit, the game is drawn after that many turns each without a capture."
    )


class Options(Variant):
    quiet_limit: Annotated[
        int, between(0, 1000), note("Turns each without a capture that draw; 0 for none.")
    ] = 0
    vela: Annotated[bool, note("The handicap game that follows a loss; the loser takes seat 0.")] = False


class Game(Table):
    board: Annotated[str, length(45)]
    """The points in reading order: w, b or a dot."""
    turn: Side = 0
    ledger: str = ""
    """It has one entry for each turn since a capture."""


class Fanorona(BoardGame[Game]):
    about = About(
        scope="Captures by approach and withdrawal, relays and draws, in the ordinary game and the vela.",
        basis="The traditional game of Madagascar",
        limitations=(
            "A whole turn is one action.",
            "The rules of the vela vary, and those used here have not been checked against a rulebook.",
        ),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    def initial(self) -> Game:
        return Game(ARRAY)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move a stone, through all of the captures that you choose to make."""
        steps = _read(game, move)
        board = self._vela_turn(game, steps) if self._in_vela(game) else _ordinary_turn(game, steps)
        quiet = board.count(EMPTY) == game.board.count(EMPTY)
        game.ledger = game.ledger + ledger.entry(_identity(game)) if quiet else ""
        self.end_turn(game, game.turn)
        game.board, game.turn = board, 1 - game.turn

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        steps, vela, names = list(open_steps(game.board, game.turn)), self._in_vela(game), GRID.names
        captures = [
            names[step.origin] + rest
            for step in ([] if vela and game.turn else steps)
            for rest in capturing_turns(game.board, step, (step.origin,), relay=not vela)
        ]
        return as_moves(captures or [f"{names[step.origin]}-{names[step.target]}" for step in steps])

    def _in_vela(self, game: Game) -> bool:
        return self.options.vela and game.board.count("b") > _VELA_ENDS_AT

    def _vela_turn(self, game: Game, steps: list[tuple[Step, str]]) -> str:
        step, way = steps[0]
        if len(steps) > 1 or (game.turn and way):
            raise Law.VELA.broken(
                "Black may not capture yet" if game.turn else "White takes one stone a turn"
            )
        _require_empty(game.board, step)
        return step.made(game.board, [] if game.turn else _first_capture(game, step, way)[:1])

    def verdict(self, game: Game) -> Result | None:
        if not any(open_steps(game.board, game.turn)):
            return win(1 - game.turn, Law.NO_MOVE)
        if game.turn == 0 and self._in_vela(game) and not can_capture(game.board, 0):
            return win(0, Law.VELA)
        if ledger.occurrences(game.ledger, _identity(game)) >= 3:
            return draw(Law.REPETITION)
        return (
            draw(Law.QUIET_MOVES) if 0 < 2 * self.options.quiet_limit <= ledger.turns(game.ledger) else None
        )

    def verify_board(self, game: Game) -> None:
        verify_points(game.board, len(ARRAY), EMPTY + STONES)
        ledger.verify_ledger(game.ledger)
        if max(map(game.board.count, STONES)) > ARRAY.count("w"):
            raise Impossible("a player has more than 22 stones")
        if STONES[1 - game.turn] not in game.board:
            raise Impossible("the player who moved last has no stone")

    def summary(self, game: Game) -> Json:
        return {
            "board": GRID.rows(game.board),
            "turn": game.turn,
            "stones": [game.board.count(stone) for stone in STONES],
            "vela": self._in_vela(game),
            "occurrences": ledger.occurrences(game.ledger, _identity(game)),
            "quiet_plies": ledger.turns(game.ledger),
            "draw_offer": game.draw_offer,
        }


def _read(game: Game, move: str) -> list[tuple[Step, str]]:
    """A turn's steps, each with the way of capture that is written for it."""
    if not _TURN.fullmatch(text := tidied(move)):
        raise Law.NOTATION.broken(f"{quoted(move)} is not a turn")
    start, *stops = text.split("-")
    point, steps = GRID.index[start], []
    if game.board[point] != STONES[game.turn]:
        raise Law.STEP.broken(f"the player has no stone on {start}")
    for stop in stops:
        step = STEPS[point].get(GRID.index[stop[:2]])
        if step is None:
            raise Law.STEP.broken(f"{stop[:2]} is not next to {GRID.names[point]} along a line")
        steps.append((step, stop[2:].upper()))
        point = step.target
    return steps


def _ordinary_turn(game: Game, steps: list[tuple[Step, str]]) -> str:
    (last, way), *relay = steps
    _require_empty(game.board, last)
    taken = _first_capture(game, last, way)
    board, visited = last.made(game.board, taken), [last.origin]

    for step, way in relay:
        name = GRID.names[step.target]
        _require_empty(board, step)
        if not taken:
            raise Law.RELAY.broken("a step that captures nothing is the whole turn")
        if step.target in visited:
            raise Law.RELAY.broken(f"the stone has already been on {name}")
        if step.direction == last.direction:
            raise Law.RELAY.broken(f"the step to {name} keeps the direction of the one before")
        if not (taken := _capture(board, step, way)):
            raise Law.RELAY.broken(f"the step to {name} captures nothing")
        board, last = step.made(board, taken), step
        visited.append(step.origin)
    return board


def _require_empty(board: str, step: Step) -> None:
    if board[step.target] != EMPTY:
        raise Law.STEP.broken(f"{GRID.names[step.target]} is occupied")


def _first_capture(game: Game, step: Step, way: str) -> list[int]:
    taken = _capture(game.board, step, way)
    if not taken and can_capture(game.board, game.turn):
        raise Law.COMPULSORY_CAPTURE.broken("this step captures nothing, and another would")
    return taken


def _capture(board: str, step: Step, way: str) -> list[int]:
    captures, name = step.captures(board), GRID.names[step.target]
    if way and way not in captures:
        raise Law.CAPTURE.broken(f"the step to {name} captures nothing in that way")
    if not way and len(captures) > 1:
        raise Law.CAPTURE.needs(f"write {name}A to capture by approach, or {name}W by withdrawal")
    return captures[way] if way else next(iter(captures.values()), [])


def _identity(game: Game) -> str:
    return f"{game.board}{game.turn}"
