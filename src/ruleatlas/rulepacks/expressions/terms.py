"""A compiled expression."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.shapes import ANYTHING, Shape, shape_of
from ruleatlas.rulepacks.values import KINDS, name_kinds

Run = Callable[[Frame], Any]


@dataclass(frozen=True, slots=True)
class Term:
    run: Run
    shape: Shape
    place: Place
    cost: int = 1
    """Its nodes. Whoever runs a term pays this first; loops and large values pay the rest as they go."""
    depth: int = 1
    reads_params: bool = False
    reads_actor: bool = False

    # A leaf says what it is, so that the operator above can read it without a call.
    literal: tuple[Any] | None = None
    field: str | None = None
    slot: int | None = None

    def evaluate(self, frame: Frame) -> Any:
        frame.spend(self.cost)
        return self.run(frame)

    def strictly(self, *kinds: str) -> "Term":
        """This term, which must be certain to have one of the kinds."""
        if self.shape is ANYTHING or self.shape.only(*kinds):
            return self.expecting(*kinds)
        raise self.place.flaw(f"expected {name_kinds(kinds)}, but this may be {name_kinds(self.shape.kinds)}")

    def expecting(self, *kinds: str) -> "Term":
        """This term, which must be able to have one of the kinds, with a run-time check if it may not."""
        if self.shape.only(*kinds):
            return self
        if self.shape.kinds.isdisjoint(kinds):
            raise self.place.flaw(f"expected {name_kinds(kinds)}, but this is {name_kinds(self.shape.kinds)}")

        run, place = self.run, self.place

        def checked(frame: Frame) -> Any:
            value = run(frame)
            if KINDS[type(value)] not in kinds:
                raise place.fault(f"expected {name_kinds(kinds)}, found {name_kinds([KINDS[type(value)]])}")
            return value

        shape = self.shape.narrowed(kinds)
        return replace(self, run=checked, shape=shape, literal=None, field=None, slot=None)


def literal(value: Any, place: Place) -> Term:
    return Term(lambda frame: value, shape_of([value]), place, literal=(value,))


def composed(run: Run, shape: Shape, place: Place, *parts: Term) -> Term:
    return Term(
        run,
        shape,
        place,
        cost=1 + sum(part.cost for part in parts),
        depth=1 + max((part.depth for part in parts), default=0),
        reads_params=any(part.reads_params for part in parts),
        reads_actor=any(part.reads_actor for part in parts),
    )


# Stands in for an expression with a flaw, so that checking goes on. A pack that has one never runs.
FLAWED = Term(lambda frame: None, ANYTHING, Place(""))
