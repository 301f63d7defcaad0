"""Scoreboards, line scores, tables and loose facts. All their figures are text, as they are printed."""

from msgspec import Struct


class Scoreboard(Struct, frozen=True):
    """Two sides' scores, large enough to read across a room."""

    names: list[str]
    scores: list[str]
    caption: str = ""
    """The period, the clock, or how it ended."""
    notes: list[list[str]] = []
    """Lines under each side, like its scorers."""
    active: int | None = None
    """The side with the ball, the hammer or the throw."""


class ScoreLine(Struct, frozen=True):
    name: str
    periods: list[str]
    total: str
    active: bool = False
    won: list[bool] = []
    """Which periods are printed bold."""


class LineScore(Struct, frozen=True):
    """A line for each side and a column for each set, inning or end, as television shows it."""

    lines: list[ScoreLine]
    headings: list[str]
    total_heading: str = "Total"
    caption: str = ""
    active_means: str = "serving"


class Table(Struct, frozen=True):
    """Standings, a judges' table or a score sheet."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    names: int = 0
    """The column that names each row. It is set to the left, and the others to the right."""
    strong: int | None = None
    """The column that decides."""
    highlighted: list[int] = []
    struck: list[tuple[int, int]] = []
    """The row and column of each mark that does not count."""


class Facts(Struct, frozen=True):
    rows: list[tuple[str, str]]
    """Labels and values. A value may be empty where the label says it all."""
