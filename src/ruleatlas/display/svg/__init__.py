"""Scenes as SVG. Colours come from one style sheet, which has a light and a dark theme."""

from functools import cache
from importlib.resources import files

from ruleatlas.display import parts
from ruleatlas.display.parts import Part, Scene
from ruleatlas.display.svg import boards, card_tables, dice, points, scores
from ruleatlas.display.svg.markup import Drawing, Markup, element, stacked

GAP = 12


@cache
def style_sheet() -> str:
    return files(__name__).joinpath("scene.css").read_text(encoding="utf-8")


def as_svg(scene: Scene) -> str:
    """One SVG document, with its style sheet in it."""
    style = element("style", Markup(style_sheet()))
    return str(_document(stacked([draw(part) for part in scene.shown()], GAP), scene.title, style))


def panel(part: Part, title: str) -> str:
    """One part as an SVG element, for a page that lays the parts out itself and links to the style sheet."""
    return str(_document(draw(part), title))


def _document(drawing: Drawing, title: str, style: Markup | None = None) -> Markup:
    width, height = round(drawing.width), round(drawing.height)
    return element(
        "svg",
        style,
        drawing.markup,
        kind="scene",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="group",
        aria_label=title,
    )


def draw(part: Part) -> Drawing:
    match part:
        case parts.Board():
            return boards.board(part)
        case parts.Points():
            return points.points(part)
        case parts.CardTable() | parts.Cards():
            return card_tables.on_felt(part)
        case parts.Dice():
            return dice.dice(part)
        case parts.Scoreboard():
            return scores.scoreboard(part)
        case parts.LineScore():
            return scores.line_score(part)
        case parts.Table():
            return scores.table(part)
        case parts.Facts():
            return scores.facts(part)
