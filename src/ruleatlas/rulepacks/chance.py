"""How a chance action's parameters are drawn, and the proof that given ones could have been."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from ruleatlas.rulepacks.context import Context
from ruleatlas.rulepacks.expressions import operators
from ruleatlas.rulepacks.expressions.frame import Frame
from ruleatlas.rulepacks.expressions.terms import Term
from ruleatlas.rulepacks.expressions.trees import compile_typed
from ruleatlas.rulepacks.nodes import Node, unknown
from ruleatlas.rulepacks.schemas import FLAWED_SCHEMA, Schema
from ruleatlas.rulepacks.values import ARRAY, copied, identity

METHODS = ("uniform", "shuffle")


class Draw(NamedTuple):
    param: str
    shuffles: bool
    pool: Term
    law: str | None

    def _pool(self, frame: Frame) -> list[Any]:
        pool: list[Any] = self.pool.evaluate(frame)
        frame.spend_on(pool)
        return pool

    def make(self, frame: Frame, rng: Random) -> Any:
        pool = copied(self._pool(frame))
        if self.shuffles:
            rng.shuffle(pool)
            return pool
        if not pool:
            raise self.pool.place.fault("there is nothing to draw from")
        return rng.choice(pool)

    def could_give(self, value: Any, frame: Frame) -> bool:
        if not self.shuffles:
            return operators.contains(self.pool.evaluate(frame), value, frame)
        pool = self._pool(frame)
        return type(value) is list and Counter(map(identity, value)) == Counter(map(identity, pool))


class Unfair(Exception):
    """A parameter is not something that its draw could give."""

    def __init__(self, draw: Draw) -> None:
        self.draw = draw

    def __str__(self) -> str:
        wanted = "hold everything that is shuffled, once each" if self.draw.shuffles else "be a possible draw"
        return f"{self.draw.param} must {wanted}"


def read_draws(node: Node, context: Context, params: dict[str, Schema]) -> list[Draw]:
    members = node.members()
    for name in params:
        if name not in members:
            node.report(f"say how the parameter {name!r} is drawn")

    draws = []
    for name, member in members.items():
        with node.problems.noting():
            if name not in params:
                raise member.flaw(unknown("parameter", name, params))
            draws.append(_read_draw(member, name, params[name], context))
    return draws


def _read_draw(node: Node, param: str, schema: Schema, context: Context) -> Draw:
    node.expect_keys([], [*METHODS, "rule"])
    methods = [method for method in METHODS if node.has(method)]
    if len(methods) != 1:
        raise node.flaw("a draw has either 'uniform' or 'shuffle'")

    shuffles = methods == ["shuffle"]
    if shuffles and schema.type not in ("array", FLAWED_SCHEMA.type):
        raise node.flaw(f"a shuffle gives an array, but {param!r} has the type {schema.type}")
    pool = compile_typed(node.child(methods[0]), context.play, ARRAY)
    return Draw(param, shuffles, pool, context.cited_law(node))
