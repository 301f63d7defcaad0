"""Comparisons in a formula, which may be chained: `0 <= x < width`."""

import ast
import operator
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from ruleatlas.rulepacks.expressions import operators
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.operators import Operation
from ruleatlas.rulepacks.expressions.shapes import A_BOOLEAN, Shape
from ruleatlas.rulepacks.expressions.terms import Term, composed
from ruleatlas.rulepacks.values import ARRAY, KINDS, NULL, NUMBER, OBJECT, STRING, name_kinds

Test = Callable[[Any, Any, Frame], bool]

ORDERINGS: dict[type, Operation] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Link(NamedTuple):
    """One operator of a chain. `plain` is Python's own, where the shapes show it to be exact and quick."""

    test: Test
    plain: Operation | None = None


def comparison(signs: list[ast.cmpop], operands: list[Term], place: Place) -> Term:
    links = [_link(sign, *pair) for sign, pair in zip(signs, pairwise(operands), strict=True)]
    if len(links) == 1 and links[0].plain:
        return operators.plain_comparison(links[0].plain, operands[0], operands[1], place)

    first = operands[0].run
    rest = [(*link, operand.run) for link, operand in zip(links, operands[1:], strict=True)]

    def run(frame: Frame) -> bool:
        left = first(frame)
        for test, plain, read in rest:
            right = read(frame)
            if not (plain(left, right) if plain else test(left, right, frame)):
                return False
            left = right
        return True

    return composed(run, A_BOOLEAN, place, *operands)


def _link(sign: ast.cmpop, left: Term, right: Term) -> Link:
    if type(sign) in ORDERINGS:
        return _ordering(ORDERINGS[type(sign)], left, right)
    if isinstance(sign, ast.In | ast.NotIn):
        return _membership(isinstance(sign, ast.In), left, right)
    if isinstance(sign, ast.Is | ast.IsNot) and not right.shape.only(NULL):
        raise right.place.flaw("'is' goes with None only; use == or !=")
    return _equality(isinstance(sign, ast.Eq | ast.Is), left, right)


def _require_common_kind(left: Shape, right: Shape, place: Place) -> None:
    if left.kinds and right.kinds and left.kinds.isdisjoint(right.kinds):
        raise place.flaw(f"{name_kinds(left.kinds)} never equals {name_kinds(right.kinds)}")


def _equality(wanted: bool, left: Term, right: Term) -> Link:
    _require_common_kind(left.shape, right.shape, right.place)

    def test(one: Any, other: Any, frame: Frame) -> bool:
        return operators.equal(one, other, frame) is wanted

    plain = operator.eq if wanted else operator.ne
    return Link(test, plain if operators.plainly_equal(left.shape, right.shape) else None)


def _ordering(operation: Operation, left: Term, right: Term) -> Link:
    kinds = left.expecting(NUMBER, STRING).shape.kinds
    right.expecting(*(kinds or (NUMBER, STRING)))

    def test(one: Any, other: Any, frame: Frame) -> bool:
        kind = KINDS[type(one)]
        if kind not in (NUMBER, STRING) or KINDS[type(other)] != kind:
            raise left.place.fault("only two numbers, or two strings, have an order")
        if kind == STRING:
            frame.spend_on(one)
        return bool(operation(one, other))

    return Link(test, operation if left.shape.only(NUMBER) and right.shape.only(NUMBER) else None)


def _membership(wanted: bool, left: Term, right: Term) -> Link:
    container = right.expecting(ARRAY, STRING, OBJECT).shape
    if container.only(ARRAY):
        _require_common_kind(left.shape, container.item, left.place)
    elif ARRAY not in container.kinds:
        left.expecting(STRING)

    def test(part: Any, holder: Any, frame: Frame) -> bool:
        if type(holder) is list:
            return operators.contains(holder, part, frame) is wanted
        if type(part) is not str or type(holder) not in (str, dict):
            raise right.place.fault("'in' searches an array, or a string or an object for a string")

        frame.spend_on(part)
        if type(holder) is str:
            frame.spend(len(holder) // 8)
        return (part in holder) is wanted

    return Link(test)
