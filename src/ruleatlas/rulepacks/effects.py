"""Reading an action's effects. `rewriting` carries them out."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.terms import FLAWED, Term
from ruleatlas.rulepacks.expressions.trees import compile_expression, compile_typed
from ruleatlas.rulepacks.limits import MAX_EFFECTS
from ruleatlas.rulepacks.nodes import Node
from ruleatlas.rulepacks.paths import Path, read_path
from ruleatlas.rulepacks.schemas import FLAWED_SCHEMA, Schema
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, NUMBER, OBJECT, STRING, name_kinds

OPERAND_KEYS = {"set": "value", "inc": "by", "append": "value", "remove_at": "index"}
TARGET_TYPES = {"inc": ("integer", "number"), "append": ("array",), "remove_at": ("array",)}
ADDITION_STEPS = 3
"""An `inc` also pays for the addition that it stands for, as in the contract's other implementations."""


@dataclass(frozen=True, slots=True)
class Effect:
    op: str
    path: Path
    operand: Term
    condition: Term | None
    place: Place

    @property
    def cost(self) -> int:
        condition = self.condition.cost if self.condition else 0
        addition = ADDITION_STEPS if self.op == "inc" else 0
        return self.path.cost + self.operand.cost + condition + addition

    @property
    def may_add_values(self) -> bool:
        return self.op == "append" or not self.operand.shape.kinds.isdisjoint([ARRAY, OBJECT])


class Effects:
    """The effects of one action."""

    def __init__(self, effects: list[Effect]) -> None:
        self.all = effects
        self.cost = sum(effect.cost for effect in effects)
        self.fields = {effect.path.written[0] for effect in effects}
        self.may_add_values = any(effect.may_add_values for effect in effects)
        self.may_overlap = any(one.path.may_meet(other.path) for one, other in combinations(effects, 2))


def read_effects(node: Node, scope: Scope, fields: dict[str, Schema], params: dict[str, Schema]) -> Effects:
    found = node.each(lambda effect: _read_effect(effect, scope, fields, params), 1, MAX_EFFECTS)
    effects = [effect for effect in found if effect]

    certain = [effect for effect in effects if effect.condition is None]
    for index, effect in enumerate(certain):
        earlier = next((other for other in certain[:index] if other.path.always_meets(effect.path)), None)
        if earlier:
            node.problems.report(effect.place.flaw(f"writes to the same place as {earlier.place.path}"))
    return Effects(effects)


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
    return Effect(op, path, _paid_for(operand, scope), condition, Place(node.path))


def _paid_for(operand: Term, scope: Scope) -> Term:
    """A value is checked and copied as it is written, so a large one must be paid for."""
    if operand.shape.kinds.isdisjoint([ARRAY, OBJECT, STRING]):
        return operand
    read, values_per_step = operand.run, scope.vocabulary.values_per_step

    def run(frame: Frame) -> Any:
        value = read(frame)
        frame.spend_on(value, values_per_step)
        return value

    return replace(operand, run=run)


def _warn_of_misfit(node: Node, op: str, operand: Term, target: Schema) -> None:
    """Version 1.0 lets an effect that can never succeed pass validation, and 1.1 accepts all that it does."""
    wanted = {"set": target.shape.kinds, "append": target.shape.item.kinds}.get(op, frozenset([NUMBER]))
    if operand.shape.kinds and operand.shape.kinds.isdisjoint(wanted):
        advice = '; to compute it, write {"expr": ...}' if isinstance(node.value, str) else ""
        found = name_kinds(operand.shape.kinds)
        node.problems.warn(node.path, f"expected {name_kinds(wanted)}, but this is {found}{advice}")
