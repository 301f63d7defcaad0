"""Six-sided dice, given as their individual faces."""

from random import Random
from typing import Annotated

from ruleatlas.core import Laws, between

FACES = range(1, 7)
Face = Annotated[int, between(1, 6)]


class DiceLaw(Laws):
    DICE = "A roll gives the face of each die that is thrown, from 1 to 6."


def rolled(count: int, rng: Random) -> list[int]:
    return [rng.choice(FACES) for _ in range(count)]
