"""The scene of a speed-skipping trial: each judge's count, and the score."""

from ruleatlas.display.defaults.result_lists import Column, item, keyed, result_list
from ruleatlas.display.finder import draws
from ruleatlas.display.parts import Scene
from ruleatlas.display.sight import Sight

MOST_JUDGES = 5


@draws("rope_skipping")
def rope_skipping(sight: Sight) -> Scene:
    judges = [_judge(index) for index in range(MOST_JUDGES)]
    deductions = Column("Deductions", lambda row: f"−{row['deductions']}" if row["deductions"] else "")
    recount = Column("", lambda row: row["open_to_recount"] and "open to a recount")
    return Scene([result_list(sight, [*judges, keyed("Count", "count"), deductions], "Score", [recount])])


def _judge(index: int) -> Column:
    return Column(f"J{index + 1}", lambda row: row["counts"] and item(row, "counts", index))
