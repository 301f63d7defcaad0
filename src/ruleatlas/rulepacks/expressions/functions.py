"""The nine functions that a formula may call."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ruleatlas.rulepacks.expressions import operators
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.sequences import array_literal, integer
from ruleatlas.rulepacks.expressions.shapes import A_BOOLEAN, A_NUMBER, array_of
from ruleatlas.rulepacks.expressions.terms import Term, composed
from ruleatlas.rulepacks.limits import MAX_NUMBER
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, KINDS, NUMBER, OBJECT, STRING, name_kinds


class Function(NamedTuple):
    compile: Callable[[list[Term], Place], Term]
    least: int = 1
    most: int = 1


def uniform_array(array: Term, *kinds: str) -> Term:
    """An array, paid for in full, whose elements all have the same one of the kinds."""
    array = array.expecting(ARRAY)
    item = array.shape.item
    if item.kinds and item.kinds.isdisjoint(kinds):
        raise array.place.flaw(f"each element must be {name_kinds(kinds)}, not {name_kinds(item.kinds)}")

    read = array.run
    is_certain = any(item.only(kind) for kind in kinds)
    may_be_text = STRING in item.kinds

    def run(frame: Frame) -> Any:
        values = read(frame)
        if may_be_text:
            frame.spend_on(values)
        else:
            frame.spend(len(values))

        if not is_certain:
            found = {KINDS[type(value)] for value in values}
            if len(found) > 1 or not found.issubset(kinds):
                raise array.place.fault(f"the elements must be of one kind: {name_kinds(kinds)}")
        return values

    return composed(run, array_of(item.narrowed(kinds)), array.place, array)


def quantifier(decide: Callable[[Any], bool], booleans: Term, place: Place) -> Term:
    read = booleans.run
    return composed(lambda frame: decide(read(frame)), A_BOOLEAN, place, booleans)


def _quantify(decide: Callable[[Any], bool], args: list[Term], place: Place) -> Term:
    return quantifier(decide, uniform_array(args[0], BOOLEAN), place)


def _len(args: list[Term], place: Place) -> Term:
    return operators.length(args[0].expecting(ARRAY, STRING, OBJECT), place)


def _abs(args: list[Term], place: Place) -> Term:
    read = args[0].expecting(NUMBER).run
    return composed(lambda frame: abs(read(frame)), A_NUMBER, place, *args)


def _extreme(pick: Callable[[Any], Any], args: list[Term], place: Place) -> Term:
    candidates = uniform_array(args[0] if len(args) == 1 else array_literal(args, place), NUMBER, STRING)
    read = candidates.run

    def run(frame: Frame) -> Any:
        values = read(frame)
        if not values:
            raise place.fault("an empty array has no least or greatest element")
        return pick(values)

    return composed(run, candidates.shape.item, place, candidates)


def _sum(args: list[Term], place: Place) -> Term:
    numbers = uniform_array(args[0], NUMBER)
    read = numbers.run

    def run(frame: Frame) -> Any:
        # Not the built-in `sum`, which rounds fractions differently from one Python release to the next.
        total = 0
        for number in read(frame):
            total += number
        if abs(total) > MAX_NUMBER:
            raise place.fault(operators.OUT_OF_RANGE)
        return total

    return composed(run, A_NUMBER, place, numbers)


def _sorted(args: list[Term], place: Place) -> Term:
    values = uniform_array(args[0], NUMBER, STRING)
    read = values.run
    return composed(lambda frame: sorted(read(frame)), values.shape, place, values)


def _range(args: list[Term], place: Place) -> Term:
    reads = [arg.expecting(NUMBER).run for arg in args]

    def run(frame: Frame) -> list[int]:
        bounds = [integer(read(frame), place) for read in reads]
        if bounds[2:] == [0]:
            raise place.fault("a range cannot step by 0")

        numbers = range(*bounds)
        frame.spend(len(numbers))
        return list(numbers)

    return composed(run, array_of(A_NUMBER), place, *args)


QUANTIFIERS: dict[str, Callable[[Any], bool]] = {"any": any, "all": all}

FUNCTIONS = {
    "len": Function(_len),
    "min": Function(partial(_extreme, min), most=32),
    "max": Function(partial(_extreme, max), most=32),
    "abs": Function(_abs),
    "sum": Function(_sum),
    "any": Function(partial(_quantify, any)),
    "all": Function(partial(_quantify, all)),
    "range": Function(_range, most=3),
    "sorted": Function(_sorted),
}
