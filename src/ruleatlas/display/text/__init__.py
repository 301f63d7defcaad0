"""Scenes as lines for a terminal. They read the same without their colours."""

from rich.text import Text

from ruleatlas.display import parts
from ruleatlas.display.parts import Part, Scene
from ruleatlas.display.text import boards, cards, scores


def as_text(scene: Scene) -> str:
    return "\n".join(line.rstrip() for line in as_styled_text(scene).plain.split("\n"))


def as_styled_text(scene: Scene) -> Text:
    """For a Rich console."""
    shown = (part for part in scene.shown() if not (isinstance(part, parts.Board) and part.keypad))
    return Text("\n\n").join(Text("\n").join(draw(part)) for part in shown)


def draw(part: Part) -> list[Text]:
    match part:
        case parts.Board():
            return boards.board(part)
        case parts.Points():
            return boards.points(part)
        case parts.CardTable() | parts.Cards():
            return cards.laid_out(part)
        case parts.Dice():
            return cards.dice(part)
        case parts.Scoreboard():
            return scores.scoreboard(part)
        case parts.LineScore():
            return scores.line_score(part)
        case parts.Table():
            return scores.table(part)
        case parts.Facts():
            return scores.facts(part)
