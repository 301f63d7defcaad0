"""One lifter's attempts at each lift."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ruleatlas.core import Count, Data, between, length
from ruleatlas.core.figures import decimal_text
from ruleatlas.sports.measured.attempts import Decision

ATTEMPTS = 3
KILO = 1000
HEAVIEST = 1000 * KILO

Load = Annotated[int, between(1, HEAVIEST)]
Total = Annotated[int, between(1, 3 * HEAVIEST)]
Loads = Annotated[list[Annotated[int, between(-HEAVIEST, HEAVIEST)]], length(0, ATTEMPTS)]
"""As a protocol prints them: a miss is negative, and an attempt not taken is 0 or left off."""
Bodyweight = Annotated[int, between(10 * KILO, 400 * KILO)]
Sex = Literal["male", "female"]
Lights = Annotated[list[bool], length(3)]


class Attempt(Data, omit_defaults=True):
    result: Decision
    weight_g: Load | None = None
    turn: Count = 0
    """Its number among the group's attempts, where those are recorded one by one."""

    def __str__(self) -> str:
        return ("" if self.result == "valid" else "-") + (kilos(self.weight_g) if self.weight_g else "")


class Lift(Data, kw_only=True, omit_defaults=True):
    attempts: Annotated[list[Attempt], length(0, ATTEMPTS)] = []
    declared_g: Load | None = None
    declarations: Annotated[int, between(0, 3)] = 0
    """Those made for the coming attempt."""
    replacing: bool = False

    @property
    def loaded(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.weight_g]

    @property
    def best_g(self) -> int | None:
        return max((each.weight_g or 0 for each in self.attempts if each.result == "valid"), default=None)

    @property
    def best_attempt(self) -> int:
        """The index of the attempt that made the best lift. Loads rise, so it is the last good one."""
        return max(index for index, each in enumerate(self.attempts) if each.result == "valid")

    @property
    def opener_g(self) -> int | None:
        return self.loaded[0].weight_g if self.loaded else self.declared_g


class Lifter(Data, kw_only=True, omit_defaults=True):
    lifts: Annotated[list[Lift], length(1, 3)]
    only_best: bool = False
    """The sheet does not show when the lifts were made."""
    total_g: Total | None = None
    """From a sheet that gives no lifts."""
    entry_total_g: Total | None = None
    bodyweight_g: Bodyweight | None = None
    sex: Sex | None = None


def kilos(grams: int) -> str:
    return decimal_text(grams, 3).rstrip("0").rstrip(".")


def read_loads(loads_g: Sequence[int]) -> Lift:
    results: dict[bool, Decision] = {True: "valid", False: "foul"}
    return Lift(
        attempts=[Attempt(results[load > 0], abs(load)) if load else Attempt("pass") for load in loads_g]
    )
