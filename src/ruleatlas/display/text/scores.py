"""Scoreboards, tables and facts in a terminal."""

from rich.text import Text

from ruleatlas.display.parts import Facts, LineScore, Scoreboard, Table
from ruleatlas.display.text.lines import aligned, marker, styled, wrapped


def scoreboard(shown: Scoreboard) -> list[Text]:
    (home, away), (scored, conceded) = shown.names, shown.scores
    score = styled(f"{home}  ") + styled(f"{scored} – {conceded}", "bold yellow") + styled(f"  {away}")
    notes = [
        line
        for name, lines in zip(shown.names, shown.notes, strict=False)
        if lines
        for line in wrapped([styled(f"{name}:", "dim"), *map(styled, lines)], "  ")
    ]
    return [score + styled(f"    {shown.caption}", "dim"), *notes]


def line_score(shown: LineScore) -> list[Text]:
    rows = [[styled(title, "dim") for title in ("", *shown.headings, shown.total_heading)]]
    for line in shown.lines:
        name = marker(line.active) + styled(line.name, "bold")
        rows.append([name, *map(styled, line.periods), styled(line.total, "bold yellow")])
    caption = [styled(f"  {shown.caption}", "dim")] if shown.caption else []
    return aligned(rows, left=(0,)) + caption


def table(shown: Table) -> list[Text]:
    def cell(row: int, column: int, words: str) -> Text:
        if (row, column) in shown.struck:
            return styled(f"({words})", "dim")
        return styled(words, "bold" if column == shown.strong else "")

    rows = [[styled(title, "dim") for title in shown.headings]]
    rows += [
        [cell(row, column, words) for column, words in enumerate(cells)]
        for row, cells in enumerate(shown.rows)
    ]
    title = [styled(shown.title, "bold")] if shown.title else []
    return title + aligned(rows, left=(shown.names,))


def facts(shown: Facts) -> list[Text]:
    return wrapped(
        (
            styled(f"{label}: ", "dim") + styled(value) if value else styled(label)
            for label, value in shown.rows
        ),
        " · ",
    )
