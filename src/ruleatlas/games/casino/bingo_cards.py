"""Bingo cards: which are valid, and which lines a set of calls completes."""

from collections.abc import Sequence, Set
from itertools import pairwise
from random import Random
from typing import Literal

from ruleatlas.core import Laws

Pattern = Literal["line", "two_lines", "four_corners", "x", "blackout"]

FREE, CENTRE, WIDTH = 0, 12, 5
TICKET_ROWS = {f"row_{row + 1}": slice(WIDTH * row, WIDTH * row + WIDTH) for row in range(3)}
DIAGONALS = {"diagonal_down": slice(0, 25, 6), "diagonal_up": slice(4, 21, 4)}
CARD_LINES = (
    {f"row_{row + 1}": slice(WIDTH * row, WIDTH * row + WIDTH) for row in range(WIDTH)}
    | {f"column_{letter}": slice(column, 25, WIDTH) for column, letter in enumerate("BINGO")}
    | DIAGONALS
)
CORNERS = (0, 4, 20, 24)


class CardLaw(Laws):
    CARD = (
        "The columns B, I, N, G and O of a 75-ball card hold different numbers from 1-15, 16-30, 31-45, 46-60 and"
        " 61-75. Its centre is free, and counts as marked."
    )
    TICKET = (
        "A 90-ball ticket has three rows of five numbers in nine columns, which hold 1-9, 10-19 and so on to 80-90."
        " Each column has at least one number, and they rise downward."
    )


def checked(numbers: Sequence[int], balls: int) -> list[int]:
    """A valid card as it is stored."""
    return _checked_card(list(numbers)) if balls == 75 else _checked_ticket(numbers)


def _checked_card(cells: list[int]) -> list[int]:
    if len(cells) == 24:
        cells.insert(CENTRE, FREE)
    if len(cells) != 25 or cells[CENTRE] != FREE or len(set(cells)) != 25:
        raise CardLaw.CARD.broken("a card is 24 different numbers around a free centre")
    for cell, number in enumerate(cells):
        if cell != CENTRE and (number - 1) // 15 != cell % WIDTH:
            raise CardLaw.CARD.broken(f"{number} does not belong in column {'BINGO'[cell % WIDTH]}")
    return cells


def ticket_column(number: int) -> int:
    return min(number // 10, 8)


def _checked_ticket(cells: Sequence[int]) -> list[int]:
    numbers = [number for number in cells if number]
    if len(numbers) != 15 or len(cells) not in (15, 27):
        raise CardLaw.TICKET.broken("a ticket is 15 numbers, alone or in its 27 cells")
    if len(cells) == 27:
        _check_grid(cells)
    if any(len(set(map(ticket_column, numbers[row]))) != WIDTH for row in TICKET_ROWS.values()):
        raise CardLaw.TICKET.broken("a row has two numbers in one column")
    for column in range(9):
        down = [number for number in numbers if ticket_column(number) == column]
        if not down or any(upper >= lower for upper, lower in pairwise(down)):
            raise CardLaw.TICKET.broken(f"column {column + 1} is empty, or does not rise downward")
    return numbers


def _check_grid(cells: Sequence[int]) -> None:
    for start in (0, 9, 18):
        placed = [
            column == ticket_column(number)
            for column, number in enumerate(cells[start : start + 9])
            if number
        ]
        if len(placed) != WIDTH or not all(placed):
            raise CardLaw.TICKET.broken(f"row {start // 9 + 1} is not five numbers in their own columns")


def winning_lines(numbers: Sequence[int], called: Set[int], pattern: Pattern) -> list[str]:
    """The lines by which a card shows a pattern; none if it does not."""
    marked = [number == FREE or number in called for number in numbers]
    if pattern == "four_corners":
        return ["corners"] if all(marked[cell] for cell in CORNERS) else []
    lines = DIAGONALS if pattern == "x" else CARD_LINES if len(numbers) == 25 else TICKET_ROWS
    complete = [name for name, cells in lines.items() if all(marked[cells])]
    needed = {"line": 1, "two_lines": 2}.get(pattern, len(lines))
    return complete if len(complete) >= needed else []


def random_card(balls: int, rng: Random) -> list[int]:
    if balls == 75:
        columns = [rng.sample(range(first, first + 15), WIDTH) for first in range(1, 76, 15)]
        cells = [column[row] for row in range(WIDTH) for column in columns]
        return cells[:CENTRE] + cells[CENTRE + 1 :]

    order = rng.sample(range(9), 9)
    rows = [order[:WIDTH], order[-WIDTH:], rng.sample(order, WIDTH)]
    pools = [[number for number in range(1, 91) if ticket_column(number) == column] for column in range(9)]
    downward = [iter(sorted(rng.sample(pool, 3))) for pool in pools]
    return [next(downward[column]) for row in rows for column in sorted(row)]
