from itertools import groupby
from math import isqrt


def sudoku(data, seat, rng):
    """Digits that have not appeared yet may change places in the solution."""
    unseen = sorted(set(data["solution"]) - set(data["cells"]))
    exchange = str.maketrans(dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True)))
    data["solution"] = data["solution"].translate(exchange)


def nonogram(data, seat, rng):
    """The solution upside down will do, if it has the same runs and contradicts no mark."""
    solution, width = data["solution"], len(data["columns"])
    if not solution:
        return

    def runs(cells):
        lines = [cells[at : at + width] for at in range(0, len(cells), width)]
        lines += [cells[at::width] for at in range(width)]
        return [[list(run) for symbol, run in groupby(line) if symbol != "x"] for line in lines]

    flipped = "".join(solution[at : at + width] for at in reversed(range(0, len(solution), width)))
    agrees = all(mark in (".", wanted) for mark, wanted in zip(data["cells"], flipped, strict=True))
    if agrees and runs(flipped) == runs(solution):
        data["solution"] = flipped


def minesweeper(data, seat, rng):
    """Mines may go anywhere that no revealed number touches. The field is taken to be nearly square."""
    cells, layout = data["cells"], list(data["layout"])
    width = isqrt(len(cells))
    widths = (width, width + 1)
    near = {0, 1, *(each + step for each in widths for step in (-1, 0, 1))}
    revealed = [at for at, mark in enumerate(cells) if mark == "o"]
    far = [at for at in range(len(layout)) if all(abs(at - other) not in near for other in revealed)]
    for at, content in zip(far, rng.sample([layout[at] for at in far], len(far)), strict=True):
        layout[at] = content
    data["layout"] = "".join(layout)


DISGUISES = {"G101": sudoku, "G103": nonogram, "G104": minesweeper}
