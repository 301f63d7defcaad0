"""Oware, under the Abapa rules."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import About, Impossible, Json, Laws, Result, Variant, allowed, between, move, note, who
from ruleatlas.games.board import ledger
from ruleatlas.games.board.sowing import Pits, counted, scoreboard, sown, verify_seeds
from ruleatlas.games.board.table import BoardGame, DrawLaw, Side, TableLaw

WIDTH, SEEDS_EACH = 6, 4
Pit = Annotated[int, between(1, WIDTH), note("One of your own pits, numbered in the order of sowing.")]
Finish = Literal["starvation", "grand_slam", "cycle"]


class Law(Laws):
    SOWING = (
        "Each player has six pits, which start with four seeds. A move empties one of them and drops its "
        "seeds one by one into the following pits, counterclockwise, passing over the emptied pit."
    )
    CAPTURE = (
        "If the last seed brings an enemy pit to two or three, its seeds are captured, and so are those of "
        "the enemy pits before it for as long as each holds two or three."
    )
    GRAND_SLAM = (
        "A move that would capture all of the opponent's seeds captures none. A table may instead forbid it "
        "while there is another move, or let it capture and end the game, the mover taking the rest."
    )
    FEEDING = "If the opponent has no seeds, a player must make a move that gives some."
    STARVATION = "If no move can do so, that player stores the remaining seeds and the game is counted."
    CYCLE = (
        "The players may agree to stop, each storing the seeds on their own side. Any sowing cancels the "
        "offer. Where the table says so, a position that arises for the third time stops the game likewise."
    )
    MAJORITY = "Storing 25 seeds wins at once. At the count more seeds win, and 24 each is a draw."


class Options(Variant):
    grand_slam: Annotated[
        Literal["no_capture", "forbidden", "capture"],
        note("What becomes of a move that takes every enemy seed."),
    ] = "no_capture"
    repetition: Annotated[
        Literal["agreed", "automatic"], note("Whether a third occurrence stops the game without agreement.")
    ] = "agreed"


class Game(Pits):
    ledger: str = ""
    """It has one entry for each ply since a capture."""
    stop_offer: Side | None = None
    finish: Finish | None = None
    """Why the board was cleared."""


class Oware(BoardGame[Game]):
    about = About(
        scope="Sowing, captures, feeding, the three treatments of a grand slam, and endless cycles.",
        basis="The Abapa rules of tournament play",
        limitations=("Whether a cycle is endless is for the players to agree; it is not analysed.",),
        engines=("OpenSpiel: random games move by move",),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    def initial(self) -> Game:
        return Game([SEEDS_EACH] * 2 * WIDTH, [0, 0])

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    def no_stop_offered(self, game: Game) -> None:
        """No offer to stop stands."""
        if game.stop_offer is not None:
            raise Law.CYCLE.broken(f"{who(game.stop_offer)} has already offered to stop")

    def stop_offered(self, game: Game) -> None:
        """An offer to stop stands."""
        if game.stop_offer is None:
            raise Law.CYCLE.broken("nobody has offered to stop")

    @move(law=Law.SOWING)
    def sow(self, game: Game, pit: Pit) -> None:
        """Sow the seeds of one of your pits."""
        mover, origin = game.turn, game.row(game.turn)[pit - 1]
        self._check(game, origin)
        pits, captured, slam = _play(game, origin)
        if slam and self.options.grand_slam != "capture":
            captured, slam = [], False

        game.ledger = "" if captured else game.ledger + ledger.entry(_identity(game))
        game.pits, game.turn, game.stop_offer = pits, 1 - mover, None
        game.capture(mover, captured)
        self.end_turn(game, mover)
        if finish := "grand_slam" if slam else self._due_finish(game):
            _finish(game, finish)

    def sow_choices(self, game: Game) -> Iterator[Json]:
        row = enumerate(game.row(game.turn), 1)
        return ({"pit": number} for number, pit in row if allowed(self._check, game, pit))

    @move(anytime=True, when=no_stop_offered)
    def offer_stop(self, game: Game, actor: int) -> None:
        """Offer to end an endless cycle, each player storing the seeds on their own side."""
        game.stop_offer = actor

    def offer_stop_sample(self, game: Game, actor: int, rng: Random) -> Json | None:
        return {} if ledger.occurrences(game.ledger, _identity(game)) > 1 else None

    @move(anytime=True, when=stop_offered)
    def accept_stop(self, game: Game, actor: int) -> None:
        """Accept the opponent's offer to stop."""
        if game.stop_offer == actor:
            raise Law.CYCLE.broken(f"{who(actor)} made the offer, so cannot accept it")
        _finish(game, "cycle")

    def _check(self, game: Game, pit: int) -> None:
        name = f"pit {pit % WIDTH + 1}"
        if not game.pits[pit]:
            raise Law.SOWING.broken(f"{name} is empty")
        playable = _playable(game)
        if pit not in playable:
            raise Law.FEEDING.broken(f"{name} does not reach the opponent, who has no seeds")
        if self.options.grand_slam == "forbidden":
            slams = [each for each in playable if _play(game, each)[2]]
            if pit in slams and slams != playable:
                raise Law.GRAND_SLAM.broken(
                    f"{name} would capture every enemy seed, and there is another move"
                )

    def _due_finish(self, game: Game) -> Finish | None:
        if game.has_majority():
            return None
        if not _playable(game):
            return "starvation"
        automatic = self.options.repetition == "automatic"
        return "cycle" if automatic and ledger.occurrences(game.ledger, _identity(game)) >= 3 else None

    def verdict(self, game: Game) -> Result | None:
        if game.finish:
            return counted(game, Law[game.finish.upper()])
        return counted(game, Law.MAJORITY) if game.has_majority() else None

    def verify_board(self, game: Game) -> None:
        verify_seeds(game, WIDTH, SEEDS_EACH)
        ledger.verify_ledger(game.ledger)
        if any(game.pits) if game.finish else self._due_finish(game):
            raise Impossible("the board is cleared when, and only when, the game is counted", "/finish")

    def summary(self, game: Game) -> Json:
        occurrences = ledger.occurrences(game.ledger, _identity(game))
        return scoreboard(game) | {"occurrences": occurrences, "stop_offer": game.stop_offer}


def _playable(game: Game) -> list[int]:
    """The mover's pits that have seeds, and enough of them to feed an opponent who has none."""
    row, starving = game.row(game.turn), not game.seeds(1 - game.turn)
    return [pit for pit in row if game.pits[pit] >= (row.stop - pit if starving else 1)]


def _play(game: Game, origin: int) -> tuple[list[int], list[int], bool]:
    """The pits after a sowing, those that it would capture, and whether that is a grand slam."""
    pits, last = sown(game.pits, origin + 1, game.pits[origin], skipping=origin)
    pits[origin] = 0
    enemy, captured = game.row(1 - game.turn), []
    while last in enemy and pits[last] in (2, 3):
        captured.append(last)
        last -= 1
    return pits, captured, bool(captured) and all(pit in captured or not pits[pit] for pit in enemy)


def _finish(game: Game, finish: Finish) -> None:
    game.clear_rows()
    game.finish, game.stop_offer = finish, None


def _identity(game: Game) -> str:
    return f"{game.pits}{game.turn}"
