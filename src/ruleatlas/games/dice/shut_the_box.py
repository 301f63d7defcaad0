"""Shut the Box."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import Annotated, Literal

from ruleatlas.core import (
    About,
    Data,
    Impossible,
    Json,
    Laws,
    Participants,
    Placing,
    Result,
    Ruleset,
    Variant,
    between,
    by_score,
    chance,
    length,
    loss,
    move,
    note,
    ranking,
    win,
)
from ruleatlas.games.dice.faces import FACES, DiceLaw, Face, rolled

Tile = Annotated[int, between(1, 12)]
Dice = Annotated[list[Face], length(1, 2)]
DiceCount = Annotated[int, between(1, 2)]


class Law(Laws):
    TURN = (
        "Each player in turn plays a whole box of the tiles 1 to {options.tiles}, rolling until no set of open tiles"
        " makes the total or all are closed."
    )
    CLOSING = (
        "After a roll the player must close open tiles, each used once, that add up to exactly the total."
    )
    ONE_DIE = (
        "Two dice are rolled. Once every tile above 6 is closed, the player may choose one instead. With `one_die`"
        " sum_six, one die is rolled exactly when the open tiles total 6 or less."
    )
    LOWEST_SCORE = (
        "A box scores the sum of its open tiles, or with `scoring` digits, those tiles read as one number."
        " After round {options.rounds}, the lowest total wins, and ties are shared."
    )
    SHUT_BOX = (
        "A lone player wins only by shutting a box. Under `instant_win`, whoever shuts one wins at once."
    )


class Options(Variant):
    tiles: Annotated[Literal[9, 10, 12], note("How many tiles the box has.")] = 9
    one_die: Annotated[Literal["high_closed", "sum_six", "never"], note("When one die is rolled.")] = (
        "high_closed"
    )
    scoring: Annotated[Literal["sum", "digits"], note("Open tiles are added, or read as one number.")] = "sum"
    instant_win: Annotated[bool, note("Shutting the box wins the game on the spot.")] = False
    rounds: Annotated[int, between(1, 100), note("How many boxes each player plays.")] = 1

    def __post_init__(self) -> None:
        if self.scoring == "digits" and self.tiles != 9:
            raise ValueError("scoring by digits needs nine tiles")


class Ending(Data):
    """How a box was left, and the roll that ended it."""

    open: list[Tile]
    dice: Dice


class Box(Data):
    open: list[Tile]
    dice: Dice | None = None
    """A roll for which tiles have yet to be closed."""
    chosen: DiceCount | None = None
    scores: list[Annotated[int, between(0, 123_456_789)]] = []
    """Of each finished box, in playing order."""
    last_box: Ending | None = None


def sets_making(total: int, tiles: Sequence[int]) -> Iterator[list[int]]:
    for index, tile in enumerate(tiles):
        if tile == total:
            yield [tile]
        elif tile < total:
            yield from ([tile, *rest] for rest in sets_making(total - tile, tiles[index + 1 :]))


class ShutTheBox(Ruleset[Box]):
    about = About(
        scope="A whole game for one to eight players: rolls, closed tiles and scores.",
        basis="Shut the Box as commonly played",
        limitations=("There are no stakes, and no game in which players share one box.",),
    )
    laws = (DiceLaw, Law)
    participants = Participants(1, 8)
    options: Options

    @cached_property
    def tiles(self) -> range:
        return range(1, self.options.tiles + 1)

    def initial(self) -> Box:
        return Box(list(self.tiles))

    def player(self, box: Box) -> int:
        return len(box.scores) % self.players

    def to_act(self, box: Box) -> Sequence[int]:
        return (self.player(box),) if box.dice or len(self.dice_allowed(box)) > 1 else ()

    def dice_allowed(self, box: Box) -> Sequence[int]:
        if self.options.one_die == "sum_six":
            return (1,) if sum(box.open) <= 6 else (2,)
        if self.options.one_die == "high_closed" and max(box.open) <= 6:
            return (box.chosen,) if box.chosen else (1, 2)
        return (2,)

    def roll_is_due(self, box: Box) -> None:
        """No roll waits to be played."""
        if box.dice:
            raise Law.CLOSING.broken(f"tiles that make {sum(box.dice)} must be closed first")

    @move(when=roll_is_due, law=Law.ONE_DIE, weight=5)
    def choose_dice(self, box: Box, count: DiceCount) -> None:
        """Say how many dice you will roll. A roll may also be recorded without this."""
        box.chosen = count

    @chance(when=roll_is_due, law=DiceLaw.DICE)
    def roll(self, box: Box, dice: Dice) -> None:
        """Roll one die or two."""
        if len(dice) not in self.dice_allowed(box):
            raise Law.ONE_DIE.broken("two dice are due" if len(dice) == 1 else "one die is due")
        box.dice, box.chosen = dice, None
        if not any(sets_making(sum(dice), box.open)):
            self.end_turn(box, dice)

    def roll_choices(self, box: Box) -> Iterator[Json]:
        return (
            {"dice": list(dice)} for count in self.dice_allowed(box) for dice in product(FACES, repeat=count)
        )

    def roll_sample(self, box: Box, rng: Random) -> Json:
        return {"dice": rolled(max(self.dice_allowed(box)), rng)}

    @move(law=Law.CLOSING)
    def close(self, box: Box, tiles: Annotated[list[Tile], length(1, 4)]) -> None:
        """Close tiles that add up to the roll."""
        if not box.dice:
            raise Law.CLOSING.broken("the dice have not been rolled")
        if len(set(tiles).intersection(box.open)) != len(tiles):
            raise Law.CLOSING.broken(f"only {', '.join(map(str, box.open))} can be closed, each once")
        if sum(tiles) != sum(box.dice):
            raise Law.CLOSING.broken(f"the tiles make {sum(tiles)} and the roll is {sum(box.dice)}")
        box.open = [tile for tile in box.open if tile not in tiles]
        if not box.open:
            self.end_turn(box, box.dice)
        box.dice = None

    def close_choices(self, box: Box) -> Iterator[Json]:
        return ({"tiles": tiles} for tiles in sets_making(sum(box.dice or ()), box.open))

    def end_turn(self, box: Box, dice: list[int]) -> None:
        digits = self.options.scoring == "digits"
        box.scores.append(int("".join(map(str, [0, *box.open]))) if digits else sum(box.open))
        box.last_box = Ending(box.open, dice)
        box.open, box.dice = list(self.tiles), None

    def totals(self, box: Box) -> list[int]:
        return [sum(box.scores[seat :: self.players]) for seat in self.seats]

    def result(self, box: Box) -> Result | None:
        if self.options.instant_win and 0 in box.scores:
            winner, totals = box.scores.index(0) % self.players, self.totals(box)
            others = [Placing(seat, 2, totals[seat]) for seat in self.seats if seat != winner]
            return win(winner, Law.SHUT_BOX, placings=[Placing(winner, 1, totals[winner]), *others])
        if len(box.scores) < self.players * self.options.rounds:
            return None

        placings = by_score(self.totals(box), lowest_wins=True)
        if self.players > 1:
            return ranking(placings, Law.LOWEST_SCORE)
        return (
            win(0, Law.SHUT_BOX, placings=placings)
            if 0 in box.scores
            else loss(Law.SHUT_BOX, "box_not_shut", placings=placings)
        )

    def summary(self, box: Box) -> Json:
        return {
            "score": self.totals(box),
            "boxes": [box.scores[seat :: self.players] for seat in self.seats],
            "turn": self.player(box),
            "open": box.open,
            "dice": box.dice,
            "last_box": box.last_box,
        }

    def verify(self, box: Box) -> None:
        if not box.open or box.open != [tile for tile in self.tiles if tile in box.open]:
            raise Impossible("the open tiles are not some of the box's, in order", "/open")
        if box.dice and not any(sets_making(sum(box.dice), box.open)):
            raise Impossible("a roll that cannot be played has not ended the turn", "/dice")
        if len(box.scores) > self.players * self.options.rounds or (
            self.options.instant_win and 0 in box.scores[:-1]
        ):
            raise Impossible("play goes on after the end", "/scores")
        if self.options.scoring == "sum" and max(box.scores, default=0) > sum(self.tiles):
            raise Impossible("a score is more than a full box", "/scores")
