"""The game of janggi: arranging the pieces, moving and passing, and how it ends."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec.structs import replace

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Result,
    Variant,
    allowed,
    between,
    by_score,
    draw,
    length,
    move,
    note,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.fen import Fen
from ruleatlas.games.board.janggi.laws import Law
from ruleatlas.games.board.janggi.pieces import ARRAY, CHO, HAN, PIECES, Formation, arranged, material
from ruleatlas.games.board.palace import (
    GENERALS,
    Move,
    PalaceLaw,
    after,
    generals_face,
    identity,
    read_move,
    write_move,
)
from ruleatlas.games.board.palace_game import REPEATED, PalaceGame, PalaceTable
from ruleatlas.games.board.table import DrawLaw, TableLaw

MoveText = Annotated[str, length(1, 20), note("By points, a1 to i10 (a4b4), or pass.")]

PASS = "pass"

_UNARRANGED = PIECES.read_fen(ARRAY).board
_HAN_ARRANGED = {arranged(_UNARRANGED, HAN, formation) for formation in get_args(Formation)}


class Options(Variant):
    scoring: Annotated[
        Literal["draw", "points"], note("Whether bikjang, two passes and repetition draw, or go by material.")
    ] = "draw"
    bikjang: Annotated[bool, note("Whether facing generals must be parted or a draw accepted.")] = True
    repetition: Annotated[
        Literal["adjudicated", "forbidden"],
        note("Whether a third occurrence waits for a ruling, or no move may bring one about."),
    ] = "adjudicated"


class Game(PalaceTable):
    arranging: bool = True
    """Whether the player to act has yet to place the horses and elephants."""
    passes: Annotated[int, between(0, 2)] = 0
    bikjang_accepted: bool = False


class Janggi(PalaceGame[Game]):
    about = About(
        scope="The choice of formations, every move and pass, mate, bikjang, and counting material.",
        basis="Janggi as it is commonly played, with the tournament count of material as an option",
        limitations=(
            "Who is at fault in a repetition is the arbiter's decision.",
            "Tournament rules that allow bikjang only below a certain count of material are not covered.",
        ),
        engines=("Fairy-Stockfish: perft, and random games move by move",),
    )
    laws = (PalaceLaw, Law, TableLaw, DrawLaw)
    options: Options

    pieces = PIECES
    start_law = Law.START_POSITION
    repetition_law = Law.REPETITION

    def initial(self) -> Game:
        return Game(PIECES.read_fen(ARRAY))

    def adjudicates(self) -> bool:
        return self.options.repetition == "adjudicated"

    def is_bikjang(self, board: str) -> bool:
        return self.options.bikjang and generals_face(board)

    def still_arranging(self, game: Game) -> None:
        """The horses and elephants are not all placed."""
        if not game.arranging:
            raise Law.FORMATION.broken("the horses and elephants are already placed")

    def in_play(self, game: Game) -> None:
        """Both sides have placed their horses and elephants."""
        if game.arranging:
            raise Law.FORMATION.broken(f"{PIECES.sides[game.position.turn]} has yet to choose a formation")

    def faced_and_safe(self, game: Game) -> None:
        """The generals face each other, and the player to move is not in check."""
        position = game.position
        if not self.is_bikjang(position.board):
            raise Law.BIKJANG.broken("there is no bikjang to accept")
        if PIECES.in_check(position.board, position.turn):
            raise Law.BIKJANG.broken(f"{PIECES.sides[position.turn]} is in check, so cannot accept the draw")

    def setup(self, game: Game, fen: Fen) -> None:
        """Start from a position in FEN, with no formations to choose."""
        super().setup(game, fen)
        game.arranging = False

    @move(when=still_arranging, law=Law.FORMATION)
    def arrange(self, game: Game, formation: Formation) -> None:
        """Place your horses (H) and elephants (E) on files b, c, g and h."""
        seat = game.position.turn
        game.position = replace(game.position, board=arranged(game.position.board, seat, formation), turn=CHO)
        game.arranging = seat == HAN
        self.end_turn(game, seat)

    @move(name="move", when=in_play, law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move a piece, or pass."""
        meant = _read(game, move)
        if meant is None:
            self._require_may_pass(game)
        else:
            PIECES.require_legal(game.position, meant)
            self._require_permitted(game, meant)

        game.passes = game.passes + 1 if meant is None else 0
        self.advance(game, meant)

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        yield from ({"move": write_move(each)} for each in self._board_moves(game))
        if allowed(self._require_may_pass, game):
            yield {"move": PASS}

    @move(when=faced_and_safe)
    def accept_bikjang(self, game: Game) -> None:
        """Leave the generals facing, which ends the game."""
        game.bikjang_accepted = True

    def _board_moves(self, game: Game) -> Iterator[Move]:
        return (
            each for each in PIECES.legal_moves(game.position) if allowed(self._require_permitted, game, each)
        )

    def _require_may_pass(self, game: Game) -> None:
        position, side = game.position, PIECES.sides[game.position.turn]
        if PIECES.in_check(position.board, position.turn):
            raise Law.PASS.broken(f"{side} is in check")
        if self.is_bikjang(position.board):
            raise Law.PASS.broken(f"the generals face each other: {side} must part them or accept the draw")

    def _require_permitted(self, game: Game, move: Move) -> None:
        """What may rule out a move that the piece itself could make."""
        if self.is_bikjang(game.position.board) and generals_face(after(game.position, move).board):
            raise Law.BIKJANG.broken(f"{write_move(move)} leaves the generals facing")
        if self.adjudicates():
            return
        if ledger.occurrences(game.ledger, identity(after(game.position, move))) >= REPEATED:
            raise Law.REPETITION.broken(
                f"{write_move(move)} would bring the position about for the third time"
            )

    def verdict(self, game: Game) -> Result | None:
        position, ruling = game.position, game.ruling
        if game.bikjang_accepted or game.passes == 2:
            return self._level(game, Law.BIKJANG if game.bikjang_accepted else Law.TWO_PASSES)
        if PIECES.in_check(position.board, position.turn) and not any(self._board_moves(game)):
            return win(1 - position.turn, Law.CHECKMATE)

        if ruling is None:
            return self.suspension() if self.is_suspended(game) else None
        if ruling.loser is not None:
            return win(1 - ruling.loser, Law.REPETITION)
        return self._level(game, Law.REPETITION) if ruling.decision == "draw" else None

    def _level(self, game: Game, law: Law) -> Result:
        """The result of a game that nobody has won on the board."""
        if self.options.scoring == "draw":
            return draw(law)
        points = [material(game.position.board, seat) for seat in self.seats]
        winner = points.index(max(points))
        placings = by_score([round(10 * each) for each in points])
        return win(winner, Law.POINTS, law.id, placings=placings)

    def verify_board(self, game: Game) -> None:
        super().verify_board(game)
        position = game.position
        if game.arranging and position.board not in (
            _HAN_ARRANGED if position.turn == CHO else [_UNARRANGED]
        ):
            raise Impossible("a piece has moved before the formations were chosen", "/arranging")
        if game.passes > ledger.turns(game.ledger) or (
            game.passes and not allowed(self._require_may_pass, game)
        ):
            raise Impossible("the last turn cannot have been a pass", "/passes")
        if game.bikjang_accepted:
            self.faced_and_safe(game)

    def summary(self, game: Game) -> Json:
        board = game.position.board
        points = [material(board, seat) for seat in self.seats]
        return super().summary(game) | {"bikjang": self.is_bikjang(board), "points": points}


def _read(game: Game, text: str) -> Move | None:
    """A move, or None for a pass, which engines write as the general moving to its own point."""
    if text.strip().lower() == PASS:
        return None
    meant = read_move(text)
    if meant is None:
        raise Law.NOTATION.broken(f"{text!r} is not a janggi move")

    general = game.position.board.find(GENERALS[game.position.turn])
    return None if meant == (general, general) else meant
