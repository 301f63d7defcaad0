"""The game of tafl: its moves, and how it ends."""

import re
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
    draw,
    length,
    move,
    note,
    quoted,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.grid import EMPTY, moved
from ruleatlas.games.board.points import as_moves, point_named, tidied, verify_points
from ruleatlas.games.board.table import BoardGame, DrawLaw, Side, Table, TableLaw
from ruleatlas.games.board.tafl.board import ARMIES, ATTACKER, DEFENDER, KING, Board, Rules, board_for

MoveText = Annotated[str, length(1, 12), note("From one square to another: d2-b2.")]
_MOVE = re.compile(r"([a-z][0-9]{1,2})-?([a-z][0-9]{1,2})")
ATTACKERS, DEFENDERS = 0, 1


class Law(Laws):
    NOTATION = "Write a move as its two squares, counted from a1 at the lower left: d2-b2."
    ROOK_MOVE = (
        "The attackers begin. In turn each side moves one of its pieces along a rank or a file, over and onto "
        "empty squares."
    )
    KINGS_SQUARES = (
        "Only the king may stop in a corner or on the throne in the centre, and a table may bar his return "
        "to the throne. Any piece may pass over the empty throne."
    )
    CAPTURE = (
        "A move captures each enemy beside it, other than the king, that has a piece of the mover's, a corner "
        "or the empty throne on its far side. A piece may safely move between two enemies."
    )
    KING_CAPTURE = (
        "The attackers win by closing the last side of the king: all four on the throne, and the other three "
        "next to it. Elsewhere Brandubh needs two opposite sides, of which a corner may be one; Copenhagen "
        "needs four, so that the king is safe on an edge."
    )
    ESCAPE = "The defenders win when the king reaches a corner."
    SHIELDWALL = (
        "In Copenhagen a move that closes one end of a row of two or more enemies along an edge captures "
        "them, all but the king, if each is faced by a piece of the mover's and another, or a corner, closes "
        "the far end."
    )
    ENCIRCLEMENT = "In Copenhagen the attackers win when they cut every defending piece off from the edges."
    EDGE_FORT = (
        "In Copenhagen the defenders win when the king is on an edge and can move, and the attackers could "
        "not get beside him even by capturing every defender that they can come at from two sides."
    )
    NO_MOVE = "A side that cannot move loses."
    REPETITION = (
        "A position that arises for the third time with the same side to move draws in Brandubh, and loses "
        "for the defenders in Copenhagen, unless the table chooses otherwise."
    )


class Options(Variant):
    rules: Annotated[Rules, note("Brandubh on 7 by 7 squares, or Copenhagen on 11 by 11.")] = "brandubh"
    throne_reentry: Annotated[bool, note("Whether the king may return to the throne.")] = True
    repetition: Annotated[
        Literal["draw", "defenders_lose"] | None,
        note("What a third occurrence does, if not as the rules have it."),
    ] = None


class Game(Table):
    board: Annotated[str, length(49, 121)]
    """The squares in reading order: a for an attacker, d for a defender, k for the king, or a dot."""
    turn: Side = ATTACKERS
    ledger: str = ""
    """It has one entry for each ply since a capture."""


class Tafl(BoardGame[Game]):
    about = About(
        scope="Every move, capture and ending of Brandubh and of Copenhagen hnefatafl.",
        basis="Modern reconstructions; no complete historical rules survive",
        limitations=(
            "The test for an edge fort is this project's own definition, and has not been checked against "
            "tournament rulings. It assumes that there are attackers enough for every capture.",
        ),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    @cached_property
    def board(self) -> Board:
        return board_for(self.options.rules)

    def initial(self) -> Game:
        return Game(self.board.array)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move a piece."""
        parts = _MOVE.fullmatch(tidied(move))
        if parts is None:
            raise Law.NOTATION.broken(f"{quoted(move)} is not a move")
        origin, target = (point_named(self.board.index, name, Law.NOTATION) for name in parts.groups())
        piece = game.board[origin]
        if piece not in ARMIES[game.turn]:
            raise Law.ROOK_MOVE.broken(f"the player has no piece on {parts[1]}")
        if target not in self.board.reach(game.board, origin):
            raise Law.ROOK_MOVE.broken(f"no clear rank or file leads from {parts[1]} to {parts[2]}")
        if not self.board.may_stop(piece, target, self.options.throne_reentry):
            raise Law.KINGS_SQUARES.broken(f"this piece may not stop on {parts[2]}")

        board = self.board.after_captures(moved(game.board, origin, target, piece), target, game.turn)
        quiet = board.count(EMPTY) == game.board.count(EMPTY)
        game.ledger = game.ledger + ledger.entry(_identity(game)) if quiet else ""
        self.end_turn(game, game.turn)
        game.board, game.turn = board, 1 - game.turn

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        names = self.board.names
        return as_moves(f"{names[origin]}-{names[target]}" for origin, target in self._moves(game))

    def _moves(self, game: Game) -> Iterator[tuple[int, int]]:
        return self.board.moves(game.board, ARMIES[game.turn], self.options.throne_reentry)

    def verdict(self, game: Game) -> Result | None:
        if KING not in game.board:
            return win(ATTACKERS, Law.KING_CAPTURE)
        if game.board.index(KING) in self.board.corners:
            return win(DEFENDERS, Law.ESCAPE)
        if self.board.copenhagen and self.board.encircled(game.board):
            return win(ATTACKERS, Law.ENCIRCLEMENT)
        if not any(self._moves(game)):
            return win(1 - game.turn, Law.NO_MOVE)
        if self.board.copenhagen and self.board.has_fort(game.board):
            return win(DEFENDERS, Law.EDGE_FORT)
        if ledger.occurrences(game.ledger, _identity(game)) < 3:
            return None
        repetition = self.options.repetition or ("defenders_lose" if self.board.copenhagen else "draw")
        return draw(Law.REPETITION) if repetition == "draw" else win(ATTACKERS, Law.REPETITION)

    def verify_board(self, game: Game) -> None:
        board, pieces = self.board, "".join(ARMIES)
        verify_points(game.board, len(board.array), EMPTY + pieces)
        ledger.verify_ledger(game.ledger)
        if any(game.board.count(piece) > board.array.count(piece) for piece in pieces):
            raise Impossible("a side has more pieces than it starts with")
        if any(game.board[square] in (ATTACKER, DEFENDER) for square in (board.throne, *board.corners)):
            raise Impossible("a piece other than the king stands on the throne or in a corner")
        king = game.board.find(KING)
        if king in board.corners if game.turn == DEFENDERS else king < 0:
            raise Impossible("play went on after the king had escaped or fallen")

    def summary(self, game: Game) -> Json:
        return {
            "board": self.board.rows(game.board),
            "turn": game.turn,
            "pieces": [sum(map(game.board.count, army)) for army in ARMIES],
            "occurrences": ledger.occurrences(game.ledger, _identity(game)),
            "draw_offer": game.draw_offer,
        }


def _identity(game: Game) -> str:
    return f"{game.board}{game.turn}"
