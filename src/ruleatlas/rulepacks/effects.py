"""Effects. All of them read the old state, and write to a copy of only the parts that they change."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.rulepacks.expressions.frame import Fault, Frame, Place
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term
from ruleatlas.rulepacks.expressions.trees import compile_expression, compile_typed
from ruleatlas.rulepacks.fields import Field, Mismatch
from ruleatlas.rulepacks.limits import MAX_EFFECTS
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.paths import Path, read_path
from ruleatlas.rulepacks.schemas import FLAWED_SCHEMA, Schema
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, NUMBER, OBJECT, STRING, name_kinds, whole

OPERAND_KEYS = {"set": "value", "inc": "by", "append": "value", "remove_at": "index"}
TARGET_TYPES = {"inc": ("integer", "number"), "append": ("array",), "remove_at": ("array",)}


def _set(old: Any, value: Any, field: Field) -> Any:
    return field.check(value)


def _inc(old: Any, amount: Any, field: Field) -> Any:
    if type(old) not in (int, float) or type(amount) not in (int, float):
        raise Mismatch("can grow only from a number, by a number")
    return field.check(old + amount)


def _append(old: Any, value: Any, field: Field) -> Any:
    if type(old) is not list or field.items is None:
        raise Mismatch("is not an array")
    field.check_length(len(old) + 1)
    try:
        return [*old, field.items.check(value)]
    except Mismatch as mismatch:
        raise Mismatch(f"has an element that {mismatch.message}") from None


def _remove_at(old: Any, position: Any, field: Field) -> Any:
    index = whole(position)
    if type(old) is not list or field.items is None or index is None or not 0 <= index < len(old):
        raise Mismatch("has no element at that index")
    field.check_length(len(old) - 1)
    return old[:index] + old[index + 1 :]


CHANGES: dict[str, Callable[[Any, Any, Field], Any]] = {
    "set": _set,
    "inc": _inc,
    "append": _append,
    "remove_at": _remove_at,
}


class Effect:
    __slots__ = ("change", "condition", "cost", "locate", "may_be_large", "operand", "path", "place")

    def __init__(self, op: str, path: Path, operand: Term, condition: Term | None, place: Place) -> None:
        self.change = CHANGES[op]
        self.path = path
        self.locate = path.locator()
        self.operand = operand.run
        self.may_be_large = not operand.shape.kinds.isdisjoint([ARRAY, OBJECT, STRING])
        self.condition = condition.run if condition else None
        self.cost = path.cost + operand.cost + (condition.cost if condition else 0)
        self.place = place

    def write(self, keys: Sequence[Any], operand: Any, old: Any, new: Any, field: Field) -> None:
        """Walk the old data, the new and the schema together, copying what the new still shares."""
        parent, last_key = new, keys[0]
        for key in keys:
            if type(old) is dict and key in old and key in field.properties:
                field = field.properties[key]
            elif type(old) is list and type(key) is int and 0 <= key < len(old) and field.items:
                field = field.items
            else:
                raise self.place.fault("the path leads to nothing")

            if new is old:
                new = parent[last_key] = old.copy()
            parent, last_key = new, key
            old, new = old[key], new[key]

        try:
            parent[last_key] = self.change(old, operand, field)
        except Mismatch as mismatch:
            raise self.misfit(mismatch) from None

    def misfit(self, mismatch: Mismatch) -> Fault:
        part = "a part of " if mismatch.path else ""
        return self.place.fault(f"{part}{'/'.join(self.path.written)} {mismatch.message}")


class Effects:
    """The effects of one action."""

    def __init__(self, effects: list[Effect], values_per_step: int) -> None:
        self.effects = effects
        self.values_per_step = values_per_step
        self.cost = sum(effect.cost for effect in effects)
        self.fields = {effect.path.written[0] for effect in effects}
        self.may_grow = any(effect.change is _append or effect.may_be_large for effect in effects)
        self.may_overlap = any(one.path.may_meet(other.path) for one, other in combinations(effects, 2))

    def apply(self, frame: Frame, root: Field) -> Json:
        """The new data. It shares with the old whatever has not changed."""
        frame.spend(self.cost)
        old = frame.data
        new = old.copy()
        claims = _Claims() if self.may_overlap else None

        for effect in self.effects:
            if effect.condition and not effect.condition(frame):
                continue
            keys, operand = effect.locate(frame), effect.operand(frame)
            if claims:
                claims.add(tuple(keys), effect.place)
            if effect.may_be_large:
                frame.spend_on(operand, self.values_per_step)
            effect.write(keys, operand, old, new, root)
        return new


class _Claims:
    """The paths written so far in one action."""

    def __init__(self) -> None:
        self.paths: set[tuple[Any, ...]] = set()
        self.ancestors: set[tuple[Any, ...]] = set()

    def add(self, path: tuple[Any, ...], place: Place) -> None:
        lineage = [path[:length] for length in range(1, len(path) + 1)]
        if path in self.ancestors or not self.paths.isdisjoint(lineage):
            raise place.fault("two effects write to the same place")
        self.paths.add(path)
        self.ancestors.update(lineage)


def read_effects(node: Node, scope: Scope, fields: dict[str, Schema], params: dict[str, Schema]) -> Effects:
    found = node.each(lambda effect: _read_effect(effect, scope, fields, params), 1, MAX_EFFECTS)
    effects = [effect for effect in found if effect]

    certain = [effect for effect in effects if effect.condition is None]
    for index, effect in enumerate(certain):
        earlier = next((other for other in certain[:index] if other.path.always_meets(effect.path)), None)
        if earlier:
            node.problems.report(effect.place.flaw(f"writes to the same place as {earlier.place.path}"))
    return Effects(effects, scope.vocabulary.values_per_step)


def _read_effect(
    node: Node, scope: Scope, fields: dict[str, Schema], params: dict[str, Schema]
) -> Effect | None:
    op = node.read("op", lambda name: name.one_of("effect", OPERAND_KEYS), None)
    conditional = ["when"] if scope.vocabulary.extended else []
    if op is None:
        node.expect_keys(["op", "path"], [*OPERAND_KEYS.values(), *conditional], newer=["when"])
        return None
    node.expect_keys(["op", "path", OPERAND_KEYS[op]], conditional, newer=["when"])

    condition = node.read("when", lambda when: compile_typed(when, scope, BOOLEAN), None)
    operand = node.read(OPERAND_KEYS[op], lambda value: compile_expression(value, scope), FLAWED)
    path = node.read("path", lambda written: read_path(written, scope, fields, params), None)
    if path is None or path.target is FLAWED_SCHEMA:
        return None
    if op != "set" and path.target.type not in TARGET_TYPES[op]:
        wanted = " or ".join(TARGET_TYPES[op])
        raise node.child("path").flaw(f"{op} needs a field of type {wanted}, not {path.target.type}")

    if scope.vocabulary.extended and operand is not FLAWED:
        _warn_of_misfit(node.child(OPERAND_KEYS[op]), op, operand, path.target)
    if node.has("when") and condition is None:
        return None
    return Effect(op, path, operand, condition, Place(node.path))


def _warn_of_misfit(node: Node, op: str, operand: Term, target: Schema) -> None:
    """Version 1.0 lets an effect that can never succeed pass validation, and 1.1 accepts all that it does."""
    wanted = {"set": target.shape.kinds, "append": target.shape.item.kinds}.get(op, frozenset([NUMBER]))
    if operand.shape.kinds and operand.shape.kinds.isdisjoint(wanted):
        advice = '; to compute it, write {"expr": ...}' if isinstance(node.value, str) else ""
        found = name_kinds(operand.shape.kinds)
        node.problems.warn(node.path, f"expected {name_kinds(wanted)}, but this is {found}{advice}")
