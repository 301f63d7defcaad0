"""Toguz kumalak, and its small relative bestemshe."""

from collections.abc import Iterator
from typing import Annotated, Literal

from ruleatlas.core import About, Impossible, Json, Laws, Limits, Pair, Result, Variant, between, move, note
from ruleatlas.games.board.sowing import Pits, counted, scoreboard, sown, verify_seeds
from ruleatlas.games.board.table import BoardGame, DrawLaw, TableLaw

Pit = Annotated[int, between(1, 9), note("One of your own pits, numbered in the order of sowing.")]


class Law(Laws):
    SOWING = (
        "Each player has {options.pits} pits, which start with {options.pits} seeds. A move lifts the seeds "
        "of one and drops them one by one, counterclockwise, beginning with that same pit. A lone seed goes "
        "to the next pit instead."
    )
    CAPTURE = "If the last seed brings an enemy pit to an even number, the seeds of that pit are captured."
    TUZDYK = (
        "If it brings an enemy pit to three, they are captured and the pit becomes the mover's tuzdyk: from "
        "then on every seed that falls there goes to the mover's store. A player gets one tuzdyk at most, "
        "never in pit 9, and never in the pit with the same number as the opponent's. A table may let the "
        "mover decline it. The game with five pits has none."
    )
    NO_SEEDS = "If the player to move has no seeds, the opponent stores the rest and the game is counted."
    MAJORITY = (
        "Storing more than half of the seeds wins at once. At the count more seeds win; equal numbers draw."
    )


class Options(Variant):
    tuzdyk: Annotated[
        Literal["compulsory", "optional"], note("Whether a player may decline to make a tuzdyk.")
    ] = "compulsory"
    pits: Annotated[Literal[5, 9], note("Pits each, and seeds in each: nine, or five for bestemshe.")] = 9


class Game(Pits, kw_only=True):
    tuzdyks: Pair[Annotated[int, between(1, 8)] | None]
    """For each seat, the number of the enemy pit that it owns."""


class ToguzKumalak(BoardGame[Game]):
    about = About(
        scope="Sowing, captures, tuzdyks and the count, with nine pits or five.",
        basis="The tournament game of Kazakhstan and Kyrgyzstan",
        limitations=(
            "The rules of bestemshe, with five pits, have not been checked against a rulebook.",
            "There is no rule for repetition: the players agree a draw, or an official awards the game.",
        ),
    )
    laws = (Law, TableLaw, DrawLaw)
    options: Options

    def initial(self) -> Game:
        width: int = self.options.pits
        return Game([width] * 2 * width, [0, 0], tuzdyks=[None, None])

    def to_act(self, game: Game) -> tuple[int]:
        return (game.turn,)

    @move(law=Law.SOWING)
    def sow(self, game: Game, pit: Pit, decline_tuzdyk: bool = False) -> None:
        """Sow the seeds of one of your pits."""
        mover, origin = game.turn, game.row(game.turn)[pit - 1]
        if not game.pits[origin]:
            if game.tuzdyks[1 - mover] == pit:
                raise Law.TUZDYK.broken(f"pit {pit} is the opponent's tuzdyk")
            raise Law.SOWING.broken(f"pit {pit} is empty")

        game.pits, last = _sown_from(game, origin)
        tuzdyk = self._tuzdyk_at(game, game.pits, last)
        if decline_tuzdyk and not (tuzdyk and self.options.tuzdyk == "optional"):
            raise Law.TUZDYK.broken("the tuzdyk is compulsory" if tuzdyk else "this move makes no tuzdyk")
        if tuzdyk and not decline_tuzdyk:
            game.tuzdyks[mover] = tuzdyk

        for seat, owned in _tuzdyk_pits(game):
            game.capture(seat, [owned])
        if last in game.row(1 - mover) and game.pits[last] % 2 == 0:
            game.capture(mover, [last])

        game.turn = 1 - mover
        self.end_turn(game, mover)
        if not game.has_majority() and not game.seeds(game.turn):
            game.clear_rows()

    def sow_values(self) -> Limits:
        return {"pit": range(1, self.options.pits + 1)}

    def sow_choices(self, game: Game) -> Iterator[Json]:
        for number, pit in enumerate(game.row(game.turn), 1):
            if game.pits[pit]:
                yield {"pit": number}
                if self.options.tuzdyk == "optional" and self._tuzdyk_at(game, *_sown_from(game, pit)):
                    yield {"pit": number, "decline_tuzdyk": True}

    def _tuzdyk_at(self, game: Game, pits: list[int], last: int) -> int | None:
        """The number of the pit in which a sowing ended, if the mover may make a tuzdyk of it."""
        enemy = game.row(1 - game.turn)
        if self.options.pits == 5 or game.tuzdyks[game.turn] or last not in enemy or pits[last] != 3:
            return None
        number = enemy.index(last) + 1
        return None if number in (9, game.tuzdyks[1 - game.turn]) else number

    def verdict(self, game: Game) -> Result | None:
        if not any(game.pits):
            return counted(game, Law.NO_SEEDS)
        return counted(game, Law.MAJORITY) if game.has_majority() else None

    def verify_board(self, game: Game) -> None:
        verify_seeds(game, self.options.pits, self.options.pits)
        if any(game.tuzdyks) and (self.options.pits == 5 or game.tuzdyks[0] == game.tuzdyks[1]):
            raise Impossible("the rules allow no such tuzdyk", "/tuzdyks")
        if any(game.pits[pit] for _, pit in _tuzdyk_pits(game)):
            raise Impossible("a tuzdyk holds seeds", "/pits")
        if not game.seeds(game.turn) and self.verdict(game) is None:
            raise Impossible("the player to move has no seeds, but the rest have not been stored")

    def summary(self, game: Game) -> Json:
        return scoreboard(game) | {"tuzdyks": list(game.tuzdyks)}


def _sown_from(game: Game, origin: int) -> tuple[list[int], int]:
    seeds, lifted = game.pits[origin], list(game.pits)
    lifted[origin] = 0
    return sown(lifted, origin if seeds > 1 else origin + 1, seeds)


def _tuzdyk_pits(game: Game) -> list[tuple[int, int]]:
    """Each tuzdyk's owner, and its index among the pits."""
    return [(seat, game.row(1 - seat)[number - 1]) for seat, number in enumerate(game.tuzdyks) if number]
