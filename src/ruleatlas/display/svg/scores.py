"""Scoreboards, line scores, tables and facts."""

from itertools import accumulate

from ruleatlas.display.parts import Facts, LineScore, Scoreboard, ScoreLine, Table
from ruleatlas.display.svg.markup import (
    WIDTH,
    Drawing,
    Markup,
    circle,
    element,
    fitted,
    flowed,
    group,
    labelled,
    line,
    moved,
    rect,
    text,
    text_width,
)
from ruleatlas.display.words import clipped, joined

MARGIN = 16
ROW, HEADER = 33, 30
CELL_SIZE, HEADING_SIZE, CHIP_SIZE = 16, 13, 14
LINE_ROW = 54
LONGEST_CELL = 36


def scoreboard(shown: Scoreboard) -> Drawing:
    notes = shown.notes or [[], []]
    longest = max(map(len, notes))
    height = 142 + (18 * longest + 8 if longest else 0) + 26 * bool(shown.caption)
    top = 26 * bool(shown.caption)
    size = min(72, 190 / max(1, *(text_width(score, 1.15) for score in shown.scores)))

    drawn = [
        rect(0, 0, WIDTH, height, "screen", 14),
        text(WIDTH / 2, 24, fitted(shown.caption, 14, WIDTH - 2 * MARGIN), 14, "lit strong"),
        text(WIDTH / 2, top + 94, "–", 36, "dim", aria_hidden="true"),
    ]
    for side, (name, score) in enumerate(zip(shown.names, shown.scores, strict=True)):
        column = labelled(
            joined([f"{name} {score}", *notes[side]]),
            None,
            text(0, 28, fitted(name, 19, 212), 19, "bright strong"),
            group(rect(-26, 45, 52, 4, "swatch", 2), kind=("blue", "red")[side]),
            circle(38, 47, 4, "lit") if side == shown.active else None,
            text(0, 94, score, size, "bright strong"),
            *(
                text(0, 144 + 18 * row, fitted(note, 13, 220), 13, "dim")
                for row, note in enumerate(notes[side])
            ),
        )
        drawn.append(moved(WIDTH * (1 + 2 * side) / 4, top, column))
    return Drawing(WIDTH, height, group(*drawn))


def line_score(shown: LineScore) -> Drawing:
    size = 22 if len(shown.headings) <= 5 else 16
    widths = [
        size * 0.8
        + max(text_width(title, 13), *(text_width(each.periods[index], size) for each in shown.lines), size)
        for index, title in enumerate(shown.headings)
    ]
    total = 24 + max(44, *(text_width(each.total, 30) for each in shown.lines))
    width = max(WIDTH, 150 + sum(widths) + total)
    edges = list(accumulate(widths, initial=width - total - sum(widths) - 6))
    centres = [edge + each / 2 for edge, each in zip(edges, widths, strict=False)] + [width - total / 2]
    bottom = HEADER + LINE_ROW * len(shown.lines)
    height = bottom + (34 if shown.caption else 6)

    titles = [
        text(x, 18, title, 13, "dim")
        for x, title in zip(centres, [*shown.headings, shown.total_heading], strict=True)
    ]
    drawn = [rect(0, 0, width, height, "screen", 14), group(*titles, aria_hidden="true")]
    for row, each in enumerate(shown.lines):
        label = joined(
            [
                each.name,
                shown.active_means * each.active,
                " ".join(each.periods),
                f"{shown.total_heading} {each.total}",
            ]
        )
        box = rect(width - total + 4, 4, total - 12, LINE_ROW - 8, "inset", 8)
        cells = _score_line(each, centres, size, edges[0])
        drawn.append(moved(0, HEADER + LINE_ROW * row, labelled(label, None, box, *cells)))
    drawn.append(text(MARGIN, bottom + 15, fitted(shown.caption, 15, width - 2 * MARGIN), 15, "start lit"))
    return Drawing(width, height, group(*drawn))


def _score_line(shown: ScoreLine, centres: list[float], size: float, name_ends: float) -> list[Markup]:
    middle = LINE_ROW / 2
    cells = [circle(20, middle, 5, "lit")] if shown.active else []
    cells.append(text(34, middle, fitted(shown.name, 19, name_ends - 34), 19, "start bright strong"))
    for index, score in enumerate(shown.periods):
        faded = index < len(shown.won) and not shown.won[index]
        cells.append(text(centres[index], middle, score, size, "dim" if faded else "bright strong"))
    return [*cells, text(centres[-1] - 2, middle, shown.total, 28, "lit strong")]


def table(shown: Table) -> Drawing:
    rows = [[clipped(cell, LONGEST_CELL) for cell in row] for row in (shown.headings, *shown.rows)]
    widths = [
        14 + max(text_width(title, HEADING_SIZE), *(text_width(cell, CELL_SIZE + 0.5) for cell in cells))
        for title, *cells in zip(*rows, strict=True)
    ]
    widths[shown.names] += max(0, WIDTH - MARGIN - sum(widths))
    edges = list(accumulate(widths, initial=MARGIN / 2))
    width, top = edges[-1] + MARGIN / 2, 34 if shown.title else 4
    height = top + ROW * len(rows) + 4

    lines = [
        moved(0, top + ROW * index, _row(shown, index - 1, row, edges)) for index, row in enumerate(rows)
    ]
    title = text(
        MARGIN - 1, 21, fitted(shown.title, 17, width - 2 * MARGIN), 17, "start strong", aria_hidden="true"
    )
    grid = group(*lines, role="table", aria_label=shown.title or None)
    return Drawing(width, height, group(rect(0.5, 0.5, width - 1, height - 1, "panel", 14), title, grid))


def _row(shown: Table, index: int, cells: list[str], edges: list[float]) -> Markup:
    """Row -1 is the headings."""
    drawn = [line(edges[0], 0, edges[-1], 0, "divider")] if index >= 0 else []
    if index in shown.highlighted:
        drawn.append(rect(edges[0], 1, edges[-1] - edges[0], ROW - 2, "highlight", 6))

    for column, cell in enumerate(cells):
        x, anchor = (edges[column] + 7, "start") if column == shown.names else (edges[column + 1] - 7, "end")
        if index < 0:
            drawn.append(group(text(x, ROW / 2, cell, HEADING_SIZE, f"{anchor} muted"), role="columnheader"))
            continue
        style = "struck muted" if (index, column) in shown.struck else "strong" * (column == shown.strong)
        role = "rowheader" if column == shown.names else "cell"
        drawn.append(group(text(x, ROW / 2, cell, CELL_SIZE, f"{anchor} {style}"), role=role))
    return group(*drawn, role="row")


def facts(shown: Facts) -> Drawing:
    width, height, markup = flowed([_chip(*row) for row in shown.rows], WIDTH, 6)
    return Drawing(WIDTH, height, moved((WIDTH - width) / 2, 0, markup))


def _chip(label: str, value: str) -> Drawing:
    label = clipped(label, LONGEST_CELL)
    brief = fitted(value, CHIP_SIZE, WIDTH - 40 - text_width(label, CHIP_SIZE))
    width = 18 + text_width(f"{label} {brief}".strip(), CHIP_SIZE)
    spans = (
        element("tspan", label, kind="muted" if value else "strong"),
        " ",
        element("tspan", brief, kind="strong"),
    )
    words = element("text", *spans, x=width / 2, y=18.5, font_size=CHIP_SIZE)
    return Drawing(
        width,
        28,
        labelled(f"{label} {value}".strip(), None, rect(0.5, 0.5, width - 1, 27, "panel", 14), words),
    )
