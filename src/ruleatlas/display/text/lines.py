"""Setting text in lines and columns."""

from collections.abc import Collection, Iterable, Sequence

from rich.text import Text

from ruleatlas.display.words import showable

COLUMNS = 78


def styled(words: str, style: str = "") -> Text:
    """Every string from a scene passes through here."""
    return Text.styled(showable(words), style)


def marker(active: bool) -> Text:
    return styled("▸ " if active else "  ", "bold green")


def padded(cell: Text, width: int, *, left: bool = False) -> Text:
    gap = Text(" " * (width - cell.cell_len))
    return cell + gap if left else gap + cell


def aligned(rows: Sequence[Sequence[Text]], left: Collection[int]) -> list[Text]:
    """Columns, set to the right but for those in `left`."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    return [
        Text("  ").join(padded(cell, widths[column], left=column in left) for column, cell in enumerate(row))
        for row in rows
    ]


def wrapped(items: Iterable[Text], gap: str) -> list[Text]:
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(gap) + item.cell_len <= COLUMNS:
            lines[-1] += Text(gap) + item
        else:
            lines.append(item)
    return lines
