"""The game of shogi: its actions, and how it ends."""

from collections.abc import Iterator
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Impossible,
    Json,
    Result,
    Variant,
    draw,
    event,
    head_to_head,
    length,
    move,
    note,
    who,
    win,
)
from ruleatlas.games.board import ledger
from ruleatlas.games.board.shogi import impasse
from ruleatlas.games.board.shogi.laws import Law
from ruleatlas.games.board.shogi.moves import can_move, legal_moves
from ruleatlas.games.board.shogi.notation import play, usi
from ruleatlas.games.board.shogi.pieces import COLOURS, in_check
from ruleatlas.games.board.shogi.position import Position, identity
from ruleatlas.games.board.shogi.setup import (
    Handicap,
    read_sfen,
    starting_position,
    verify_position,
    write_sfen,
)
from ruleatlas.games.board.table import (
    BoardGame,
    DrawLaw,
    Side,
    Table,
    TableLaw,
    require_unstarted,
    setting_up,
)

MoveText = Annotated[str, length(1, 20), note("In USI (7g7f, 8h2b+, P*5e) or CSA notation (+7776FU).")]
Sfen = Annotated[str, length(1, 300), note("A position in SFEN.")]

_SENNICHITE = 4


class Options(Variant):
    impasse: Annotated[
        Literal["agreed_24", "declare_24", "declare_27"],
        note(
            "Whether a player may also end an impasse by declaring, under the 24-point or the 27-point rule."
        ),
    ] = "agreed_24"


class Game(Table):
    position: Position
    handicap: Handicap | None = None
    ledger: str = ""
    impasse_offer: Side | None = None
    """Who has proposed to count."""
    counted: Literal["agreement", "declaration"] | None = None
    """How the game came to be decided on points."""


class Shogi(BoardGame[Game]):
    about = About(
        scope="Every move and drop, mate, repetition, perpetual check and impasse, with the usual handicaps.",
        basis="The rules of the Japan Shogi Association, and the 27-point declaration of amateur play",
        limitations=(
            "An illegal move is refused, not punished: an official enters the forfeit.",
            "A drawn game is not replayed, and there is no limit of 500 moves.",
            "Pieces given as a handicap count toward an agreed impasse, but not toward a declaration.",
            "A position needs both kings, so mating problems that omit one cannot be set up.",
        ),
        engines=("cshogi: perft, and random games move by move",),
        records=("CSA and KIF games from professional and computer play",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    def initial(self) -> Game:
        return Game(starting_position())

    def to_act(self, game: Game) -> tuple[int]:
        return (game.position.turn,)

    def before_play(self, game: Game) -> None:
        """No move has been made, and no position set up."""
        require_unstarted(game, Law.START_POSITION)

    def kings_have_entered(self, game: Game) -> None:
        """Both kings are in the enemy's three ranks and out of check."""
        for seat, colour in enumerate(COLOURS):
            if not impasse.has_entered(game.position, seat):
                raise Law.IMPASSE.broken(f"{colour}'s king is not safely in the enemy's three ranks")

    def declaring_is_allowed(self, game: Game) -> None:
        """The table plays a declaration rule."""
        if self.options.impasse == "agreed_24":
            raise Law.DECLARATION.broken("at this table an impasse is counted only by agreement")

    @move(name="move", law=Law.NOTATION)
    def make_move(self, game: Game, move: MoveText) -> None:
        """Move or drop a piece."""
        before = game.position
        game.position = play(before, move)
        game.ledger += ledger.entry(identity(before), check=in_check(game.position.board, game.position.turn))

        if game.impasse_offer != before.turn:
            game.impasse_offer = None
        self.end_turn(game, before.turn)

    def make_move_choices(self, game: Game) -> Iterator[Json]:
        return ({"move": usi(each)} for each in legal_moves(game.position))

    @move(anytime=True, when=kings_have_entered)
    def offer_impasse(self, game: Game, actor: int) -> None:
        """Propose to stop and count points. The offer stands until the opponent moves."""
        if game.impasse_offer is not None:
            raise Law.IMPASSE.broken(f"{who(game.impasse_offer)} has already proposed to count")
        game.impasse_offer = actor

    @move(anytime=True, when=kings_have_entered)
    def accept_impasse(self, game: Game, actor: int) -> None:
        """Agree to stop and count points."""
        if game.impasse_offer != 1 - actor:
            raise Law.IMPASSE.broken(f"{who(1 - actor)} has not proposed to count")
        game.counted = "agreement"

    @move(when=declaring_is_allowed, rare=True)
    def declare_impasse(self, game: Game) -> None:
        """Declare that your entered king has the points to end the game. If it has not, you lose."""
        game.counted = "declaration"

    @event(when=before_play, law=Law.START_POSITION, weight=0)
    def setup(self, game: Game, sfen: Sfen | None = None, handicap: Handicap | None = None) -> None:
        """Start with a handicap, from a position in SFEN, or from such a position of a handicap game."""
        with setting_up(game, Law.START_POSITION):
            if sfen is None and handicap is None:
                raise Impossible("give an SFEN or a handicap")
            game.position = starting_position(handicap) if sfen is None else read_sfen(sfen)
            game.handicap = handicap
            verify_position(game.position, handicap)

    def verdict(self, game: Game) -> Result | None:
        if game.counted is None:
            return self._by_play(game)
        return self._by_count(game) if game.counted == "agreement" else self._by_declaration(game.position)

    def _by_play(self, game: Game) -> Result | None:
        position = game.position
        if not can_move(position):
            reason = None if in_check(position.board, position.turn) else "no_legal_move"
            return win(1 - position.turn, Law.CHECKMATE, reason)
        if ledger.occurrences(game.ledger, identity(position)) < _SENNICHITE:
            return None

        checking = ledger.perpetual_checks(game.ledger, identity(position), position.turn, _SENNICHITE)
        return win(checking.index(False), Law.PERPETUAL_CHECK) if sum(checking) == 1 else draw(Law.REPETITION)

    def _by_count(self, game: Game) -> Result:
        points = [impasse.points(game.position, seat, game.handicap) for seat in self.seats]
        enough = [seat for seat in self.seats if points[seat] >= impasse.ENOUGH_TO_DRAW]
        if len(enough) == 1:
            return win(enough, Law.IMPASSE, placings=head_to_head(enough[0], points))
        return draw(Law.IMPASSE, placings=head_to_head(None, points))

    def _by_declaration(self, position: Position) -> Result:
        rule, declarer = self.options.impasse, position.turn
        points = impasse.declared_points(position)
        if points >= impasse.ENOUGH_TO_WIN[rule][declarer]:
            return win(declarer, Law.DECLARATION)
        if rule == "declare_24" and points >= impasse.ENOUGH_TO_DRAW:
            return draw(Law.DECLARATION)
        return win(1 - declarer, Law.DECLARATION, "failed_declaration")

    def verify_board(self, game: Game) -> None:
        verify_position(game.position, game.handicap)
        ledger.verify_ledger(game.ledger)
        if game.counted is None:
            return

        if self._by_play(game) is not None:
            raise Impossible("points were counted after the game had ended", "/counted")
        if game.counted == "declaration":
            self.declaring_is_allowed(game)
        else:
            self.kings_have_entered(game)

    def summary(self, game: Game) -> Json:
        position = game.position
        return {
            "sfen": write_sfen(position),
            "turn": position.turn,
            "check": in_check(position.board, position.turn),
            "occurrences": ledger.occurrences(game.ledger, identity(position)),
            "points": [impasse.points(position, seat, game.handicap) for seat in self.seats],
            "draw_offer": game.draw_offer,
            "impasse_offer": game.impasse_offer,
        }
