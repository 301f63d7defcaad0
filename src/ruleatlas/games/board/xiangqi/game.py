"""The game of xiangqi: its move, and how it ends."""

from collections.abc import Iterator
from typing import Annotated, Literal

from ruleatlas.core import About, Json, Result, Variant, between, draw, length, move, note, win
from ruleatlas.games.board.palace import PalaceLaw, write_move
from ruleatlas.games.board.palace_game import PalaceGame, PalaceTable
from ruleatlas.games.board.table import DrawLaw, TableLaw
from ruleatlas.games.board.xiangqi import notation
from ruleatlas.games.board.xiangqi.laws import Law
from ruleatlas.games.board.xiangqi.pieces import ARRAY, PIECES

MoveText = Annotated[
    str, length(1, 20), note("By points, a1 to i10 (h3e3), or in Chinese or WXF notation (炮二平五, C2=5).")
]


class Options(Variant):
    repetition: Annotated[
        Literal["adjudicated", "automatic"],
        note("Whether a third occurrence waits for a ruling, or ends the game at once."),
    ] = "adjudicated"
    quiet_limit: Annotated[
        int, between(0, 1000), note("The moves each without a capture that draw; 0 for no limit.")
    ] = 0


class Xiangqi(PalaceGame[PalaceTable]):
    about = About(
        scope="Every move, mate and stalemate, from any valid position, with repetitions put to the arbiter.",
        basis="The moves of the World Xiangqi Rules, 2018",
        limitations=(
            "Perpetual check is reported, but chases are not recognised: the arbiter rules on them.",
            "A position in which neither side can mate is not drawn by itself.",
            "Every move counts toward the quiet limit, checks included.",
        ),
        engines=("Fairy-Stockfish: random games move by move", "OpenSpiel: perft"),
        records=("PGN games and endings in ICCS and Chinese notation",),
    )
    laws = (PalaceLaw, Law, TableLaw, DrawLaw)
    options: Options

    pieces = PIECES
    start_law = Law.START_POSITION
    repetition_law = Law.REPETITION

    def initial(self) -> PalaceTable:
        return PalaceTable(PIECES.read_fen(ARRAY))

    def adjudicates(self) -> bool:
        return self.options.repetition == "adjudicated"

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: PalaceTable, move: MoveText) -> None:
        """Move a piece."""
        meant = notation.read(game.position, move)
        PIECES.require_legal(game.position, meant)
        self.advance(game, meant)

    def make_move_choices(self, game: PalaceTable) -> Iterator[Json]:
        return ({"move": write_move(each)} for each in PIECES.legal_moves(game.position))

    def verdict(self, game: PalaceTable) -> Result | None:
        position = game.position
        if not any(PIECES.legal_moves(position)):
            mated = PIECES.in_check(position.board, position.turn)
            return win(1 - position.turn, Law.CHECKMATE if mated else Law.STALEMATE)
        if result := self._by_repetition(game):
            return result
        return draw(Law.QUIET_MOVES) if 0 < 2 * self.options.quiet_limit <= position.quiet_plies else None

    def _by_repetition(self, game: PalaceTable) -> Result | None:
        if (ruling := game.ruling) is not None:
            if ruling.loser is not None:
                return win(1 - ruling.loser, Law.REPETITION)
            return draw(Law.REPETITION) if ruling.decision == "draw" else None

        if not self.is_repeated(game):
            return None
        if self.adjudicates():
            return self.suspension()
        checking = self.perpetual_checks(game)
        return win(checking.index(False), Law.PERPETUAL_CHECK) if sum(checking) == 1 else draw(Law.REPETITION)
