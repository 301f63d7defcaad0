"""Expressions written as JSON: a scalar, `{"ref": ...}`, `{"op": ..., "args": [...]}` or `{"expr": ...}`."""

import operator
import re
from typing import Any

from ruleatlas.rulepacks.expressions import operators
from ruleatlas.rulepacks.expressions.formulas import compile_formula
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.shapes import A_BOOLEAN, ANYTHING, Shape, object_of
from ruleatlas.rulepacks.expressions.syntax import Source
from ruleatlas.rulepacks.expressions.terms import FLAWED, Run, Term, composed, literal
from ruleatlas.rulepacks.limits import MAX_DEPTH
from ruleatlas.rulepacks.nodes import Node, Problems, unknown
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, KINDS, NUMBER, OBJECT, STRING, name_kinds

REFERENCE = re.compile(r"(state|params|options)(\.[A-Za-z0-9_]+)+")
INDEX = re.compile(r"0|[1-9][0-9]{0,17}")

ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
ARITIES = {
    **dict.fromkeys(["eq", "ne", *operators.ORDERINGS, *ARITHMETIC, "mod", "in"], (2, 2)),
    **dict.fromkeys(["not", "len"], (1, 1)),
    **dict.fromkeys(["and", "or"], (1, 32)),
}


def compile_expression(node: Node, scope: Scope) -> Term:
    """Check an expression in any of its forms, and compile it."""
    if node.has("expr"):
        if not scope.vocabulary.extended:
            raise node.child("expr").flaw('\'expr\' needs "schema_version": "1.1"')
        node.expect_keys(["expr"])
        text = node.child("expr")
        return compile_source(Source(text.text(), text.path), scope, node.problems)

    scope.vocabulary.count_nodes(1, node.path)
    if node.has("ref"):
        node.expect_keys(["ref"])
        return _reference(node.child("ref"), scope)
    if node.has("op") and node.has("args"):
        node.expect_keys(["op", "args"])
        return _operation(node, scope)
    if isinstance(node.value, list | dict):
        forms = '{"expr": ...}, ' if scope.vocabulary.extended else ""
        raise node.flaw(f'an expression is a scalar, {forms}{{"ref": ...}} or {{"op": ..., "args": [...]}}')
    return literal(node.value, Place(node.path))


def compile_source(source: Source, scope: Scope, problems: Problems) -> Term:
    return compile_formula(source, scope, problems, compile_expression)


def compile_typed(node: Node, scope: Scope, *kinds: str) -> Term:
    """Compile an expression that has to give one of the kinds."""
    term = compile_expression(node, scope)
    if not scope.vocabulary.extended:
        return term.strictly(*kinds)
    if isinstance(node.value, str) and STRING not in kinds:
        raise node.flaw(
            f'expected {name_kinds(kinds)}, but this is text; to compute it, write {{"expr": ...}}'
        )
    return term.expecting(*kinds)


def _descend(shape: Shape, segment: str, place: Place) -> tuple[str | int, Shape]:
    """Follow one written segment of a reference: the key to use, and what is found there."""
    if shape is ANYTHING:
        return segment, ANYTHING
    if STRING in shape.kinds:
        raise place.flaw(f"a string has no part {segment!r}")
    if ARRAY in shape.kinds:
        if not INDEX.fullmatch(segment):
            raise place.flaw(f"{segment!r} is not an array index")
        return int(segment), shape.item
    if OBJECT not in shape.kinds:
        raise place.flaw(f"{name_kinds(shape.kinds)} has no part {segment!r}")

    member = shape.member(segment)
    if member is None:
        raise place.flaw(unknown("field", segment, shape.member_names))
    return segment, member


def _reference(node: Node, scope: Scope) -> Term:
    place = Place(node.path)
    if not REFERENCE.fullmatch(node.text()):
        raise place.flaw('a reference looks like "state.scores.0" or "params.player"')

    root, *segments = node.text().split(".")
    if len(segments) > MAX_DEPTH:
        raise place.flaw(f"a reference has at most {MAX_DEPTH} segments")

    shape = _root_shape(root, scope, place)
    keys = []
    for segment in segments:
        key, shape = _descend(shape, segment, place)
        keys.append(key)
    cost = 1 + len(keys) // 8
    return Term(_reader(root, keys, place), shape, place, cost=cost, reads_params=root == "params")


def _root_shape(root: str, scope: Scope, place: Place) -> Shape:
    if root == "options" and scope.vocabulary.extended:
        return scope.vocabulary.fixed["options"].shape

    members = {"state": scope.fields, "params": scope.params}.get(root)
    if members is None:
        raise place.flaw(f"{root!r} cannot be read here")
    return object_of(members)


def _reader(root: str, keys: list[Any], place: Place) -> Run:
    *above, key = keys
    if root == "options":
        return lambda frame: frame.fixed["options"][key]
    if not above:
        return (lambda frame: frame.data[key]) if root == "state" else (lambda frame: frame.params[key])

    read_owner = _reader(root, above, place)
    field = above[0] if root == "state" and len(above) == 1 else None

    def run(frame: Frame) -> Any:
        try:
            return (frame.data[field] if field else read_owner(frame))[key]
        except (LookupError, TypeError):
            raise place.fault("the reference points at nothing") from None

    return run


def _operation(node: Node, scope: Scope) -> Term:
    name = node.child("op").one_of("operator", ARITIES)
    least, most = ARITIES[name]
    args = node.child("args").each(
        lambda arg: arg.attempt(lambda part: compile_expression(part, scope), FLAWED), least, most
    )
    place = Place(node.path)

    if name in ("eq", "ne"):
        return _equality(name == "eq", args[0], args[1], place, scope)
    if name == "in":
        return _membership(args[0], args[1].strictly(ARRAY), place, scope)
    if name == "len":
        return operators.length(args[0].strictly(STRING, ARRAY, OBJECT), place)
    if name in ("not", "and", "or"):
        return _logic(name, [arg.strictly(BOOLEAN) for arg in args], place)

    left, right = (arg.strictly(NUMBER) for arg in args)
    if name == "mod":
        return operators.division(operator.mod, left, right, place)
    if name in ARITHMETIC:
        return operators.arithmetic(ARITHMETIC[name], left, right, place)
    return operators.plain_comparison(operators.ORDERINGS[name], left, right, place)


def _logic(name: str, args: list[Term], place: Place) -> Term:
    if name == "not":
        return operators.negation(args[0], place)

    combine = all if name == "and" else any
    runs = [arg.run for arg in args]

    def run(frame: Frame) -> bool:
        # Every argument is evaluated, so that a fault in any of them shows.
        results = [each(frame) for each in runs]
        return combine(results)

    return composed(run, A_BOOLEAN, place, *args)


def _equality(wanted: bool, left: Term, right: Term, place: Place, scope: Scope) -> Term:
    if left.shape.kinds.isdisjoint(right.shape.kinds):
        raise place.flaw(f"{name_kinds(left.shape.kinds)} never equals {name_kinds(right.shape.kinds)}")
    if any(left.shape.only(kind) and right.shape.only(kind) for kind in (NUMBER, BOOLEAN)):
        return operators.plain_comparison(operator.eq if wanted else operator.ne, left, right, place)

    first, second = left.run, right.run
    values_per_step = scope.vocabulary.values_per_step

    def run(frame: Frame) -> bool:
        one, other = first(frame), second(frame)
        if KINDS[type(one)] != KINDS[type(other)]:
            raise place.fault("values of two different kinds were compared")
        return operators.equal(one, other, frame, values_per_step) is wanted

    return composed(run, A_BOOLEAN, place, left, right)


def _membership(wanted: Term, array: Term, place: Place, scope: Scope) -> Term:
    first, second = wanted.run, array.run
    values_per_step = scope.vocabulary.values_per_step

    def run(frame: Frame) -> bool:
        return operators.contains(second(frame), first(frame), frame, values_per_step)

    return composed(run, A_BOOLEAN, place, wanted, array)
