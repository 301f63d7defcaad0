"""What the scenes of judged sports share: columns from the attempts, and the judges' marks behind one score."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from ruleatlas.core.values import Json
from ruleatlas.display.defaults.result_lists import Column
from ruleatlas.display.defaults.sports import judges
from ruleatlas.display.parts import Table
from ruleatlas.display.sight import Sight
from ruleatlas.display.words import heading

Figure = Callable[[Json], object]
"""From an attempt to one of its figures."""


def attempt_of(row: Json, number: int) -> Json:
    return next((each for each in row.get("attempts", ()) if each["attempt"] == number), {})


def figure(key: str) -> Figure:
    return lambda attempt: attempt.get(key)


def panel(name: str) -> Figure:
    return lambda attempt: attempt.get("panels", {}).get(name, {}).get("score")


def penalties(attempt: Json) -> str:
    total = sum(Decimal(each["points"]) for each in attempt.get("penalties", ()))
    return f"−{total}" if total else ""


def detail(title: str, of: Figure, number: int = 1) -> Column:
    return Column(title, lambda row: of(attempt_of(row, number)))


def details(figures: Mapping[str, Figure]) -> list[Column]:
    """The parts of a score, in an event of one attempt."""
    return [detail(title, of) for title, of in figures.items()]


def score(title: str, number: int) -> Column:
    """An attempt's score, struck through if it does not count."""
    return Column(
        title,
        lambda row: attempt_of(row, number).get("score"),
        lambda row: attempt_of(row, number).get("counts") is False,
        always=True,
    )


def scores(titles: Sequence[object]) -> list[Column]:
    return [score(str(title), number) for number, title in enumerate(titles, start=1)]


def featured(sight: Sight) -> tuple[str, list[Json]]:
    """Whose marks are shown: the viewer's, or else those of the last in start order to have got furthest."""
    marked = {row["player"]: row["attempts"] for row in sight.summary["standings"] if row.get("attempts")}
    if not marked:
        return "", []
    seat: int = max(marked, key=lambda seat: (seat == sight.seat, len(marked[seat]), seat))
    return sight.names[seat], marked[seat]


def dropped_judges(marked: Json) -> list[int]:
    """Which judges gave the dropped marks. Of equal marks, the first is taken."""
    marks = list(marked["marks"])
    for mark in marked.get("dropped", ()):
        marks[marks.index(mark)] = None
    return [judge for judge, mark in enumerate(marks) if mark is None]


def marks_table(title: str, lines: Mapping[str, Json]) -> Table:
    """Each line has `marks`, those `dropped` and a `score`; one with only a published score is left out."""
    marked = {name: line for name, line in lines.items() if "marks" in line}
    return judges(
        title,
        {name: line["marks"] for name, line in marked.items()},
        [line["score"] for line in marked.values()],
        [dropped_judges(line) for line in marked.values()],
    )


def latest_marks(sight: Sight) -> Table:
    """A line for each panel of one performance."""
    name, attempts = featured(sight)
    panels = attempts[-1]["panels"] if attempts else {}
    return marks_table(f"Judges' marks: {name}", {heading(key): line for key, line in panels.items()})


def series_marks(sight: Sight, label: Callable[[Json], str]) -> Table:
    """A line for each attempt of one competitor, with the marks of all its panels side by side."""
    name, attempts = featured(sight)
    marked = [each for each in attempts if any("marks" in line for line in each["panels"].values())]
    marks, dropped = {}, []
    for attempt in marked:
        row: list[str] = []
        struck: list[int] = []
        for line in (line for line in attempt["panels"].values() if "marks" in line):
            struck += [len(row) + judge for judge in dropped_judges(line)]
            row += line["marks"]
        marks[label(attempt)] = row
        dropped.append(struck)
    return judges(f"Judges' marks: {name}", marks, [each["score"] for each in marked], dropped)
