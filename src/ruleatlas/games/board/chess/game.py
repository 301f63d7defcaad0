"""The game of chess: its actions, and how it ends."""

from collections.abc import Iterator
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    BrokenLaw,
    Impossible,
    Json,
    Result,
    Variant,
    between,
    draw,
    event,
    length,
    move,
    note,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.chess.laws import Law
from ruleatlas.games.board.chess.material import cannot_mate, is_dead
from ruleatlas.games.board.chess.moves import can_move, legal_moves
from ruleatlas.games.board.chess.notation import play, uci
from ruleatlas.games.board.chess.pieces import in_check
from ruleatlas.games.board.chess.position import Position, after, identity
from ruleatlas.games.board.chess.setup import (
    ORTHODOX,
    read_fen,
    starting_position,
    verify_position,
    write_fen,
)
from ruleatlas.games.board.fen import Fen
from ruleatlas.games.board.table import (
    BoardGame,
    DrawLaw,
    Ending,
    Table,
    TableLaw,
    require_unstarted,
    setting_up,
)

_LONGEST_MOVE = 20

MoveText = Annotated[
    str, length(1, _LONGEST_MOVE), note("In UCI (g1f3, e7e8q) or algebraic notation (Nf3, e8=Q, O-O).")
]
ArrayNumber = Annotated[int, between(0, 959), note("A Chess960 array; 518 is the usual one.")]

_PLIES_TO_THREEFOLD, _PLIES_TO_FIVEFOLD = 8, 16
"""The fewest quiet plies in which a position can arise that often."""


class Options(Variant):
    draw_claims: Annotated[
        Literal["claim", "automatic"],
        note("Whether a third occurrence and fifty quiet moves must be claimed, or draw at once."),
    ] = "claim"
    chess960: Annotated[
        bool,
        note("Allow the 960 arrays and their castling, which is listed as the king moving onto its rook."),
    ] = False


class Game(Table):
    position: Position
    ledger: str = ""
    claimed: bool = False
    """Whether a draw has been claimed, and rightly."""


class Chess(BoardGame[Game]):
    about = About(
        scope="Every move, mate, stalemate and draw of chess and Chess960, from any valid position.",
        basis="FIDE Laws of Chess, 2023",
        limitations=(
            "Dead positions, and whether a side could still mate, are judged by material alone. "
            "The arbiter awards a draw in a blocked position.",
            "Clocks and penalties are the arbiter's: an illegal move or a wrong claim is only refused.",
            "A position that is set up is checked for consistency, not for whether a game could reach it.",
        ),
        engines=("python-chess: perft, and random games of chess and Chess960 move by move",),
        records=("PGN games from masters, clubs, engines and online play",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    def initial(self) -> Game:
        return Game(ORTHODOX)

    def to_act(self, game: Game) -> tuple[int]:
        return (game.position.turn,)

    def perform(self, game: Game, name: str, params: Json, actor: int | None) -> None:
        """Take a short cut for a plain, legal move, which itself proves that there was no mate or stalemate.

        Looking for those first costs as much as the move. All else, every refusal included, goes the long way.
        """
        text = params.get("move") if name == "move" and actor is None and len(params) == 1 else None
        if type(text) is str and len(text) <= _LONGEST_MOVE and not (game.ending or self._draw_law(game)):
            try:
                return self.make_move(game, text)
            except BrokenLaw:
                pass
        return super().perform(game, name, params, actor)

    def before_play(self, game: Game) -> None:
        """No move has been made, and no position set up."""
        require_unstarted(game, Law.START_POSITION)

    def claim_is_near(self, game: Game) -> None:
        """A repetition or the fiftieth quiet move may be at hand."""
        if game.position.quiet_plies + 1 < _PLIES_TO_THREEFOLD:
            raise Law.DRAW_CLAIM.broken("a pawn has moved or a piece been taken too recently for any claim")

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move a piece."""
        before = game.position
        game.position = reached = play(before, move, self.options.chess960)
        game.ledger = game.ledger + ledger.entry(identity(before)) if reached.quiet_plies else ""
        self.end_turn(game, before.turn)

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        position = game.position
        return ({"move": uci(position, each, self.options.chess960)} for each in legal_moves(position))

    @move(when=claim_is_near)
    def claim_draw(self, game: Game, move: MoveText | None = None) -> None:
        """Claim a draw by repetition or by the fifty-move rule, as things stand or with the move named."""
        if move is not None:
            self.make_move(game, move)
        if _claimable(game.position, game.ledger) is None:
            times = ledger.occurrences(game.ledger, identity(game.position))
            facts = f"{'once' if times == 1 else 'twice'}, after {game.position.quiet_plies} quiet plies"
            raise Law.DRAW_CLAIM.broken(f"the position has arisen only {facts}")
        game.claimed = True

    def claim_draw_choices(self, game: Game) -> Iterator[Json]:
        position = game.position
        if _claimable(position, game.ledger):
            yield {}

        earlier = game.ledger + ledger.entry(identity(position))
        for each in legal_moves(position):
            reached = after(position, each)
            if reached.quiet_plies and _claimable(reached, earlier):
                yield {"move": uci(position, each, self.options.chess960)}

    @event(when=before_play, law=Law.START_POSITION, weight=0)
    def setup(self, game: Game, fen: Fen | None = None, number: ArrayNumber | None = None) -> None:
        """Start from a position in FEN or, in Chess960, from a numbered array."""
        with setting_up(game, Law.START_POSITION):
            if fen is not None and number is None:
                game.position = read_fen(fen, self.options.chess960)
            elif fen is not None or number is None:
                raise Impossible("give either a FEN or the number of an array")
            elif self.options.chess960:
                game.position = starting_position(number)
            else:
                raise Impossible("the numbered arrays need the option chess960")

    def verdict(self, game: Game) -> Result | None:
        position = game.position
        if not can_move(position):
            mated = in_check(position.board, position.turn)
            return win(1 - position.turn, Law.CHECKMATE) if mated else draw(Law.STALEMATE)
        law = self._draw_law(game)
        return None if law is None else draw(law)

    def _draw_law(self, game: Game) -> Law | None:
        """The law by which the game is drawn although a move is left, if any."""
        position = game.position
        if is_dead(position.board):
            return Law.DEAD_POSITION

        law = _unclaimed_draw(position, game.ledger) if position.quiet_plies >= _PLIES_TO_FIVEFOLD else None
        if law is None and (game.claimed or self.options.draw_claims == "automatic"):
            return _claimable(position, game.ledger)
        return law

    def table_result(self, game: Game, ending: Ending) -> Result:
        given_up = ending.cause == "resignation" or ending.reason in ("time", "illegal_move")
        if given_up and ending.winner is not None and cannot_mate(game.position.board, ending.winner):
            return draw(Law.MATING_MATERIAL)
        return super().table_result(game, ending)

    def verify_board(self, game: Game) -> None:
        verify_position(game.position, self.options.chess960)
        ledger.verify_ledger(game.ledger)
        if ledger.turns(game.ledger) > game.position.quiet_plies:
            raise Impossible("the ledger reaches back past a capture or a pawn move", "/ledger")
        if game.claimed and _claimable(game.position, game.ledger) is None:
            raise Impossible("a draw was claimed without grounds", "/claimed")

    def summary(self, game: Game) -> Json:
        position = game.position
        return {
            "fen": write_fen(position),
            "turn": position.turn,
            "check": in_check(position.board, position.turn),
            "occurrences": ledger.occurrences(game.ledger, identity(position)),
            "draw_offer": game.draw_offer,
        }


def _claimable(position: Position, earlier: str) -> Law | None:
    if ledger.occurrences(earlier, identity(position)) >= 3:
        return Law.THREEFOLD_REPETITION
    return Law.FIFTY_MOVES if position.quiet_plies >= 100 else None


def _unclaimed_draw(position: Position, earlier: str) -> Law | None:
    if ledger.occurrences(earlier, identity(position)) >= 5:
        return Law.FIVEFOLD_REPETITION
    return Law.SEVENTY_FIVE_MOVES if position.quiet_plies >= 150 else None
