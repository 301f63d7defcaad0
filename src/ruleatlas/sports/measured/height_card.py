"""One athlete's tries at a rising bar."""

from collections.abc import Sequence
from typing import Annotated, Literal, cast, get_args

from ruleatlas.core import Laws, length, quoted

MOST_HEIGHTS = 60
FAILURES_ALLOWED = 3

Tries = Literal["", "O", "XO", "XXO", "X", "XX", "XXX", "-", "X-", "XX-"]
"""What an athlete did at one height."""
TriesCard = Annotated[list[Tries], length(0, MOST_HEIGHTS)]
WrittenTries = Annotated[list[Annotated[str, length(0, 8)]], length(0, MOST_HEIGHTS)]

SPELLINGS = str.maketrans({"0": "O", "–": "-", "—": "-", "P": "-", " ": None, "R": None})


class TriesLaw(Laws):
    THREE_FAILURES = (
        "A try is a clearance (`O`), a failure (`X`) or a pass (`-`), which gives up the rest of that height. An"
        " athlete may enter at any height. Three failures in a row, at whatever heights, end their competition."
    )


def read_tries(written: Sequence[str], heights: int) -> list[Tries]:
    """A row as printed, in either case. A cell left empty or unfinished is a pass."""
    cells = [cell.upper().translate(SPELLINGS).replace("---", "-").replace("--", "-") for cell in written]
    for cell, original in zip(cells, written, strict=True):
        if cell not in get_args(Tries):
            raise TriesLaw.THREE_FAILURES.broken(f"{quoted(original)} is not written like O, XO, X- or XXX")

    while cells and cells[-1] in ("", "-"):
        cells.pop()
    if len(cells) > heights:
        raise TriesLaw.THREE_FAILURES.broken(f"the row has {len(cells)} cells, for {heights} heights")
    card = cast(list[Tries], cells)
    check_tries(card)
    return card


def check_tries(card: Sequence[str]) -> None:
    _, three_failures, later = jumps(card).partition("X" * FAILURES_ALLOWED)
    if three_failures and later:
        raise TriesLaw.THREE_FAILURES.broken("there is a try after three failures in a row")


def jumps(card: Sequence[str]) -> str:
    """Every try that was taken, in order."""
    return "".join(card).replace("-", "")


def is_out(card: Sequence[str]) -> bool:
    return jumps(card).endswith("X" * FAILURES_ALLOWED)


def cell_at(card: Sequence[str], index: int) -> str:
    return card[index] if index < len(card) else ""


def highest(card: Sequence[str], containing: str) -> int | None:
    """The index of the highest cell that holds one of these marks."""
    return max((index for index, cell in enumerate(card) if set(cell) & set(containing)), default=None)


def with_mark(card: Sequence[str], index: int, mark: str) -> list[Tries]:
    padded = [*card, *[""] * (index + 1 - len(card))]
    padded[index] += mark
    return cast(list[Tries], padded)


def countback(card: Sequence[str], best: int) -> tuple[int, int]:
    """The tries at the best height, and the failures up to and including it."""
    return len(card[best]), "".join(card[: best + 1]).count("X")
