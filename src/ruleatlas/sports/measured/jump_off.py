"""A jump-off for first place, followed from the tries of those who tied."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from ruleatlas.core import Data
from ruleatlas.sports.measured.athletics import Centimetres


class JumpOffTry(Data):
    height_cm: Centimetres
    cleared: bool


class JumpOff(NamedTuple):
    went_out: dict[int, int]
    """For each of the beaten, how long they lasted: the higher, the better they rank."""
    due: list[int]
    """Who has still to try in this round; nobody once it is decided."""
    height_cm: int


def follow(
    tries: Mapping[int, Sequence[JumpOffTry]], retired: Collection[int], first_cm: int, step_cm: int
) -> JumpOff:
    alive, height_cm = list(tries), first_cm
    went_out: dict[int, int] = {}
    for number in count():
        taken = {seat: tries[seat][number] for seat in alive if number < len(tries[seat])}
        height_cm = next((each.height_cm for each in taken.values()), height_cm)
        willing = [seat for seat in alive if seat in taken or seat not in retired]
        if not willing:
            break

        # Declining a round ranks behind failing in it.
        went_out |= {seat: 2 * number for seat in alive if seat not in willing}
        due = [seat for seat in willing if seat not in taken]
        if len(willing) == 1:
            break
        if due:
            return JumpOff(went_out, due, height_cm)

        cleared = [seat for seat in willing if taken[seat].cleared]
        alive = cleared or willing
        went_out |= {seat: 2 * number + 1 for seat in willing if seat not in alive}
        height_cm = min(height_cm + step_cm, 12_000) if cleared else max(height_cm - step_cm, 1)
    return JumpOff(went_out, [], height_cm)
