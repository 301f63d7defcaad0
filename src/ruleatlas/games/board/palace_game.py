"""The course of a game of xiangqi or janggi, in which a repeated position goes to the arbiter."""

from abc import abstractmethod
from typing import ClassVar, Literal, TypeVar

from ruleatlas.core import Data, Impossible, Json, Laws, Result, Seat, awaiting, event
from ruleatlas.games.board import ledger
from ruleatlas.games.board.fen import Fen
from ruleatlas.games.board.palace import Move, Pieces, Position, after, identity, is_irreversible, write_fen
from ruleatlas.games.board.table import BoardGame, Side, Table, require_unstarted, setting_up

REPEATED = 3

Decision = Literal["loss", "draw", "play_on"]


class Ruling(Data):
    decision: Decision
    loser: Side | None


class PalaceTable(Table):
    position: Position
    ledger: str = ""
    ruling: Ruling | None = None
    """The arbiter's ruling on this occurrence of the position."""


P = TypeVar("P", bound=PalaceTable)


class PalaceGame(BoardGame[P]):
    pieces: ClassVar[Pieces]
    start_law: ClassVar[Laws]
    repetition_law: ClassVar[Laws]

    @abstractmethod
    def adjudicates(self) -> bool:
        """Whether this table refers a repetition to the arbiter."""

    def is_repeated(self, game: P) -> bool:
        return ledger.occurrences(game.ledger, identity(game.position)) >= REPEATED

    def is_suspended(self, game: P) -> bool:
        return game.ruling is None and self.adjudicates() and self.is_repeated(game)

    def perpetual_checks(self, game: P) -> list[bool]:
        """For each side, whether all its moves in the repeated cycle gave check."""
        return ledger.perpetual_checks(game.ledger, identity(game.position), game.position.turn, REPEATED)

    def suspension(self) -> Result:
        return awaiting(self.repetition_law, "a ruling on the repetition: a loss, a draw, or play on")

    def to_act(self, game: P) -> tuple[int, ...]:
        return () if self.is_suspended(game) else (game.position.turn,)

    def advance(self, game: P, move: Move | None) -> None:
        """Make a legal move, or pass."""
        before = game.position
        game.position = reached = after(before, move)
        if move is not None and is_irreversible(before.board, move):
            game.ledger = ""
        else:
            game.ledger += ledger.entry(
                identity(before), check=self.pieces.in_check(reached.board, reached.turn)
            )
        game.ruling = None
        self.end_turn(game, before.turn)

    def before_play(self, game: P) -> None:
        """No move has been made, and no position set up."""
        require_unstarted(game, self.start_law)

    def ruling_is_due(self, game: P) -> None:
        """A position has arisen for the third time or later."""
        if not self.is_suspended(game):
            raise self.repetition_law.broken("no repetition awaits a ruling")

    @event(when=before_play, weight=0)
    def setup(self, game: P, fen: Fen) -> None:
        """Start from a position in FEN."""
        with setting_up(game, self.start_law):
            game.position = self.pieces.read_fen(fen)

    @event(when=ruling_is_due)
    def ruling(self, game: P, decision: Decision, player: Seat | None = None) -> None:
        """The arbiter rules on a repetition: a loss for the player named, a draw, or that play goes on."""
        if (decision == "loss") != (player is not None):
            raise self.repetition_law.broken("a ruling names a player if, and only if, it is a loss")
        game.ruling = Ruling(decision, player)

    def ruling_choices(self, game: P) -> list[Json]:
        losses: list[Json] = [{"decision": "loss", "player": seat} for seat in self.seats]
        return [*losses, {"decision": "draw"}, {"decision": "play_on"}]

    def verify_board(self, game: P) -> None:
        self.pieces.verify(game.position)
        ledger.verify_ledger(game.ledger)
        if ledger.turns(game.ledger) > game.position.quiet_plies:
            raise Impossible("the ledger reaches back past a capture", "/ledger")

        if (ruling := game.ruling) is not None:
            well_formed = (ruling.decision == "loss") == (ruling.loser is not None)
            if not (well_formed and self.adjudicates() and self.is_repeated(game)):
                raise Impossible("the ruling does not fit the position", "/ruling")

    def summary(self, game: P) -> Json:
        position = game.position
        return {
            "fen": write_fen(position),
            "turn": position.turn,
            "check": self.pieces.in_check(position.board, position.turn),
            "occurrences": ledger.occurrences(game.ledger, identity(position)),
            "perpetual_check": self.perpetual_checks(game) if self.is_repeated(game) else None,
            "draw_offer": game.draw_offer,
        }
