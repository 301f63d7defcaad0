"""The parts that scenes are made of. They are data: `svg` and `text` draw them."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ruleatlas.core.values import Json
from ruleatlas.display.parts.boards import Board, Caption, Line, Piece, Plate, Points, Spot, Tone
from ruleatlas.display.parts.cards import Cards, CardTable, Place
from ruleatlas.display.parts.dice import Dice
from ruleatlas.display.parts.scores import Facts, LineScore, Scoreboard, ScoreLine, Table

__all__ = [
    "Board",
    "Caption",
    "CardTable",
    "Cards",
    "Dice",
    "Facts",
    "Line",
    "LineScore",
    "Part",
    "Piece",
    "Place",
    "Plate",
    "Points",
    "Scene",
    "ScoreLine",
    "Scoreboard",
    "Spot",
    "Table",
    "Tone",
    "action_target",
]

Part = Board | Points | CardTable | Cards | Dice | Scoreboard | LineScore | Table | Facts

CLICKS = ("move", "card", "cards", "tile", "tiles", "from", "to", "cell", "point", "pit", "row column")


def action_target(action: str) -> str:
    """The target that stands for a whole action, as the stock does for `draw`."""
    return f"@{action}"


class Scene(Struct, frozen=True):
    """Parts, from top to bottom. None, and a table or a list of facts with nothing in it, is left out."""

    parts: list[Part | None]
    clicks: tuple[str, ...] = CLICKS
    """The parameters whose values are targets, in the order of clicking. `"row column"` joins two."""
    paths: bool = False
    """Whether a list of targets is clicked in order, like the steps of a jump."""
    title: str = ""
    ways: Callable[[Json], list[list[str]]] | None = None
    """Where `clicks` will not do: each series of targets that makes a legal action. None at all needs a button."""
    label: Callable[[Json], str] | None = None
    """What tells an action from others with the same clicks, where its notation would not do."""

    def shown(self) -> Iterator[Part]:
        for part in self.parts:
            if part is not None and not (isinstance(part, Table | Facts) and not part.rows):
                yield part

    def targets(self) -> set[str]:
        clickable = (
            part for part in self.parts if isinstance(part, Board | Points | CardTable | Cards | Dice)
        )
        return {target for part in clickable for target in part.targets() if target}
