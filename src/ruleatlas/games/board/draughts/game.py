"""The game of draughts: its actions, and how it ends."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Count,
    Impossible,
    Json,
    Result,
    Variant,
    draw,
    event,
    length,
    move,
    note,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.draughts.board import Board, Rules, board_for
from ruleatlas.games.board.draughts.laws import Law
from ruleatlas.games.board.draughts.notation import legal_moves, play
from ruleatlas.games.board.draughts.setup import read_fen, verify_squares, write_fen
from ruleatlas.games.board.fen import Fen
from ruleatlas.games.board.grid import EMPTY
from ruleatlas.games.board.table import (
    BoardGame,
    DrawLaw,
    Side,
    Table,
    TableLaw,
    require_unstarted,
    setting_up,
)

MoveText = Annotated[str, length(1, 120), note("The squares that the piece visits: 11-15, 24x15x6.")]

_QUIET_PLIES = {"english": 80, "international": 50}


class Options(Variant):
    rules: Annotated[Rules, note("English draughts on 32 squares, or international on 50.")] = "english"
    draw_claims: Annotated[
        Literal["automatic", "claim"], note("Whether a draw that is due ends the game, or must be claimed.")
    ] = "automatic"


class Game(Table):
    board: Annotated[str, length(32, 50)]
    """The squares in the order of their numbers: b and w for men, B and W for kings."""
    turn: Side
    ledger: str = ""
    """It has one entry for each ply since a capture or a man's move."""
    lone_king_plies: Count = 0
    """How long the present ending against a lone king has lasted, in the international game."""
    claimed: bool = False


class Draughts(BoardGame[Game]):
    about = About(
        scope="Every move, capture and draw of English and international draughts, from any valid position.",
        basis="The rules of the WCDF for the English game, and of the FMJD for the international",
        limitations=(
            "A missed capture is refused; there is no huffing.",
            "Openings are not balloted: play the ballot's moves, or set up its position.",
            "The count against a lone king starts afresh when three pieces are reduced to two.",
        ),
        engines=("pydraughts: random games of both kinds move by move", "OpenSpiel: perft"),
        records=("PDN games and problems of English draughts",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    @cached_property
    def board(self) -> Board:
        return board_for(self.options.rules)

    def initial(self) -> Game:
        return Game(self.board.array, 0)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    def before_play(self, game: Game) -> None:
        """No move has been made, and no position set up."""
        require_unstarted(game, Law.START_POSITION)

    def draw_is_due(self, game: Game) -> None:
        """A repetition or a count of moves calls for a draw."""
        if self._due_draw(game) is None:
            raise Law.DRAW_CLAIM.broken("neither a repetition nor a count of moves calls for a draw")

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move a piece, through all of its jumps."""
        before, mover = game.board, game.turn
        reached, reversible = play(self.board, before, mover, move)
        game.ledger = game.ledger + ledger.entry(_identity(game)) if reversible else ""
        game.board, game.turn = reached, 1 - mover

        if self.board.international:
            allowance = _lone_king_allowance(reached)
            goes_on = allowance and allowance == _lone_king_allowance(before)
            game.lone_king_plies = game.lone_king_plies + 1 if goes_on else 0
        self.end_turn(game, mover)

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        return ({"move": each} for each in legal_moves(self.board, game.board, game.turn))

    @move(when=draw_is_due)
    def claim_draw(self, game: Game) -> None:
        """Claim a draw that is due."""
        game.claimed = True

    @event(when=before_play, law=Law.START_POSITION, weight=0)
    def setup(self, game: Game, fen: Fen) -> None:
        """Start from a position in the FEN of PDN, such as B:W21,K30:B1,K9."""
        with setting_up(game, Law.START_POSITION):
            game.board, game.turn = read_fen(self.board, fen)

    def verdict(self, game: Game) -> Result | None:
        if not self.board.can_move(game.board, game.turn):
            return win(1 - game.turn, Law.NO_MOVE)
        if (game.claimed or self.options.draw_claims == "automatic") and (law := self._due_draw(game)):
            return draw(law)
        return None

    def _due_draw(self, game: Game) -> Law | None:
        if game.lone_king_plies and game.lone_king_plies >= _lone_king_allowance(game.board):
            return Law.LONE_KING
        if not game.ledger:
            return None
        if ledger.occurrences(game.ledger, _identity(game)) >= 3:
            return Law.REPETITION
        return Law.QUIET_MOVES if ledger.turns(game.ledger) >= _QUIET_PLIES[self.options.rules] else None

    def verify_board(self, game: Game) -> None:
        verify_squares(self.board, game.board, game.turn)
        ledger.verify_ledger(game.ledger)
        if game.lone_king_plies and not (self.board.international and _lone_king_allowance(game.board)):
            raise Impossible("moves are counted against a lone king, but this is no such ending")
        if game.claimed:
            self.draw_is_due(game)

    def summary(self, game: Game) -> Json:
        count = game.board.count
        return {
            "fen": write_fen(self.board, game.board, game.turn),
            "turn": game.turn,
            "pieces": [sum(map(count, army)) for army in self.board.armies],
            "kings": [count(army[1]) for army in self.board.armies],
            "occurrences": ledger.occurrences(game.ledger, _identity(game)),
            "quiet_plies": ledger.turns(game.ledger),
            "draw_offer": game.draw_offer,
        }


def _identity(game: Game) -> str:
    return f"{game.board}{game.turn}"


def _lone_king_allowance(squares: str) -> int:
    """How many plies this ending may last in the international game, or 0 if no lone king defends it."""
    pieces = squares.replace(EMPTY, "")
    if len(pieces) > 4 or "B" not in pieces or "W" not in pieces:
        return 0
    black = pieces.lower().count("b")
    if 1 not in (black, len(pieces) - black):
        return 0
    return 32 if len(pieces) == 4 else 10
