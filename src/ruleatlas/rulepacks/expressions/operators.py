"""Arithmetic, comparison and membership, shared by both forms of expression."""

import operator
from collections.abc import Callable
from typing import Any

from ruleatlas.rulepacks.expressions.frame import CHARACTERS_PER_STEP, Frame, Place
from ruleatlas.rulepacks.expressions.shapes import A_BOOLEAN, A_NUMBER, Shape
from ruleatlas.rulepacks.expressions.terms import Term, composed
from ruleatlas.rulepacks.limits import MAX_NUMBER
from ruleatlas.rulepacks.values import BOOLEAN, NULL, NUMBER, identity, whole

Operation = Callable[[Any, Any], Any]

OUT_OF_RANGE = "the result is beyond 2^53 - 1"


def arithmetic(operation: Operation, left: Term, right: Term, place: Place) -> Term:
    """Add, subtract or multiply two numbers."""
    first, second = left.run, right.run

    def run(frame: Frame) -> Any:
        result = operation(first(frame), second(frame))
        if -MAX_NUMBER <= result <= MAX_NUMBER:
            return result
        raise place.fault(OUT_OF_RANGE)

    return composed(run, A_NUMBER, place, left, right)


def division(operation: Operation, left: Term, right: Term, place: Place) -> Term:
    """The quotient or the remainder of two integers."""
    first, second = left.run, right.run

    def run(frame: Frame) -> Any:
        dividend, divisor = whole(first(frame)), whole(second(frame))
        if dividend is None or divisor is None or divisor <= 0:
            raise place.fault("division needs integers and a positive divisor")
        return operation(dividend, divisor)

    return composed(run, A_NUMBER, place, left, right)


def plain_comparison(operation: Operation, left: Term, right: Term, place: Place) -> Term:
    """A comparison for which Python's own operator is right, and takes constant time."""
    first, second = left.run, right.run
    if right.literal:
        (constant,) = right.literal
        return composed(lambda frame: operation(first(frame), constant), A_BOOLEAN, place, left, right)
    return composed(lambda frame: operation(first(frame), second(frame)), A_BOOLEAN, place, left, right)


def negation(operand: Term, place: Place) -> Term:
    run = operand.run
    return composed(lambda frame: not run(frame), A_BOOLEAN, place, operand)


def length(operand: Term, place: Place) -> Term:
    run = operand.run
    return composed(lambda frame: len(run(frame)), A_NUMBER, place, operand)


def plainly_equal(left: Shape, right: Shape) -> bool:
    """Whether `==` is exact and quick for these: it is not for long values, or for true against 1."""
    if left.only(NULL) or right.only(NULL):
        return True
    return any(left.only(kind, NULL) and right.only(kind, NULL) for kind in (NUMBER, BOOLEAN))


def equal(left: Any, right: Any, frame: Frame, values_per_step: int = 1) -> bool:
    if type(left) is list or type(left) is dict:
        if type(right) is not type(left) or len(left) != len(right):
            return False
        frame.spend_on(left, values_per_step)
        return bool(left == right) and identity(left) == identity(right)

    if type(left) is str and len(left) >= CHARACTERS_PER_STEP:
        frame.spend_on(left, values_per_step)
    return bool(left == right) and (type(left) is bool) is (type(right) is bool)


def contains(array: list[Any], wanted: Any, frame: Frame, values_per_step: int = 1) -> bool:
    """Search an array. Python's own search is quick, so it costs a step for every eight elements."""
    if type(wanted) is list or type(wanted) is dict:
        frame.spend(len(array) // values_per_step)
        return any(equal(wanted, item, frame, values_per_step) for item in array)

    blocks = 1 + len(wanted) // CHARACTERS_PER_STEP if type(wanted) is str else 1
    frame.spend(len(array) * blocks // (8 * values_per_step))
    if wanted not in array:
        return False
    if wanted not in (0, 1):
        return True

    # Python has found 1 or True, 0 or False, and cannot tell them apart.
    is_boolean = type(wanted) is bool
    return any(item == wanted and (type(item) is bool) is is_boolean for item in array)


ORDERINGS: dict[str, Operation] = {
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
}
