"""What a running expression can see, and what it may still spend."""

from typing import Any, NamedTuple

from msgspec import Struct

from ruleatlas.core.errors import RuleError
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.limits import MAX_DEPTH, MAX_STEPS, exceeded
from ruleatlas.rulepacks.nodes import Flaw

CHARACTERS_PER_STEP = 64


class Fault(Exception):
    """An expression could not be computed. The message names no value, since a value may be secret."""

    def __init__(self, path: str, message: str) -> None:
        self.path = path
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} (rulepack {self.path})"


class Place(NamedTuple):
    """Where in the pack an expression, or a part of one, was written."""

    path: str
    column: int | None = None

    def flaw(self, message: str) -> Flaw:
        return Flaw(self.path, self._with_column(message))

    def fault(self, message: str) -> Fault:
        return Fault(self.path, self._with_column(message))

    def _with_column(self, message: str) -> str:
        return message if self.column is None else f"column {self.column}: {message}"


class Frame(Struct, gc=False):
    """One call's evaluation. Expressions only read the values here, and never change them."""

    fixed: Json
    data: Json
    params: Json = {}
    actor: int | None = None
    steps: int = MAX_STEPS
    known: dict[str | int, Any] = {}
    """Definitions already computed, by name, and comprehension variables, by slot number."""

    def look_at(self, data: Json) -> None:
        self.data = data
        self.known = {}

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise out_of_steps()

    def spend_on(self, value: object, values_per_step: int = 1) -> None:
        """Pay for going through a whole value.

        Parts of a value may be shared, so it can be far larger than it was costly to make.
        """
        weight = 0
        allowance = self.steps * values_per_step
        level = [value]
        for _ in range(MAX_DEPTH + 1):
            below: list[object] = []
            for part in level:
                if type(part) is str:
                    weight += len(part) // CHARACTERS_PER_STEP
                elif type(part) is list:
                    weight += len(part)
                    below += part
                elif type(part) is dict:
                    weight += len(part)
                    below += part.values()
                    below += part
                if weight > allowance:
                    raise out_of_steps()
            if not below:
                return self.spend(weight // values_per_step)
            level = below
        raise exceeded(f"the rulepack made a value nested more than {MAX_DEPTH} deep")


def out_of_steps() -> RuleError:
    return exceeded(f"the rulepack needs more than {MAX_STEPS:,} evaluation steps")
