"""What a sport records of each run beyond the timekeeper's sheet: one table for each round, made beforehand."""

from collections.abc import Sequence
from typing import TypeVar

from ruleatlas.core import Impossible, who
from ruleatlas.sports.race.pieces.sheet import Run, Sheet

D = TypeVar("D")


def round_index(sheet: Sheet, player: int, run: Run) -> int:
    return next(index for index, round_ in enumerate(sheet.rounds) if round_.runs[player] is run)


def verify_details(sheet: Sheet, tables: Sequence[Sequence[D]], rounds: int, blank: D) -> None:
    """Each round has its table, which says nothing of anyone who has not started that round."""
    if len(tables) != rounds or len(sheet.rounds) > rounds:
        raise Impossible(f"the sheet is not one of {rounds} rounds")
    for index, table in enumerate(tables):
        for seat, detail in enumerate(table):
            if detail != blank and not (index < len(sheet.rounds) and sheet.rounds[index].runs[seat].started):
                raise Impossible(f"{who(seat)} has a record of round {index + 1} without having started it")
