"""Carrying out effects. Each gives new data that shares with the old whatever it has not changed."""

from collections.abc import Callable
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.rulepacks.effects import Effect, Effects
from ruleatlas.rulepacks.expressions.frame import Frame
from ruleatlas.rulepacks.expressions.terms import Term
from ruleatlas.rulepacks.fields import Field, Mismatch
from ruleatlas.rulepacks.values import whole

Rewrite = Callable[[Frame, Any], Any]
"""From a value to what an effect makes of it. The operands come from the frame, which shows the old state."""

NO_SUCH_PLACE = "does not exist"
COPIED_PER_STEP = 128
NUMBERS = (int, float)


class Rewriter:
    """One action's effects, bound to the fields of one variant."""

    def __init__(self, effects: Effects, root: Field) -> None:
        self.effects = effects
        self.cost = effects.cost + len(root.properties) // COPIED_PER_STEP
        self.steps = [_bound(effect, root) for effect in effects.all]

    def apply(self, frame: Frame) -> Json:
        frame.spend(self.cost)
        if self.effects.may_overlap:
            self._refuse_overlap(frame)

        data = frame.data.copy()
        for effect, name, rewrite in self.steps:
            if effect.condition is None or effect.condition.run(frame):
                try:
                    data[name] = rewrite(frame, data[name])
                except Mismatch as mismatch:
                    part = "a part of " if mismatch.path else ""
                    raise effect.place.fault(
                        f"{part}{'/'.join(effect.path.written)} {mismatch.message}"
                    ) from None
        return data

    def _refuse_overlap(self, frame: Frame) -> None:
        paths: set[tuple[Any, ...]] = set()
        ancestors: set[tuple[Any, ...]] = set()
        for effect in self.effects.all:
            if effect.condition is None or effect.condition.run(frame):
                path = effect.path.keys(frame)
                lineage = [path[:length] for length in range(1, len(path) + 1)]
                if path in ancestors or not paths.isdisjoint(lineage):
                    raise effect.place.fault("two effects write to the same place")
                paths.add(path)
                ancestors.update(lineage)


def _bound(effect: Effect, root: Field) -> tuple[Effect, str, Rewrite]:
    name = effect.path.written[0]
    return effect, name, _rewrite(effect, 1, root.properties[name])


def _rewrite(effect: Effect, depth: int, field: Field) -> Rewrite:
    """The effect as seen from a value part of the way down its path."""
    if depth == len(effect.path.segments):
        return CHANGES[effect.op](effect, field)
    if field.items:
        return _in_array(effect, depth, field.items)
    return _in_object(effect, depth, field)


def _key_reader(segment: str | int | Term) -> Callable[[Frame], Any]:
    return segment.run if isinstance(segment, Term) else lambda frame: segment


def _in_array(effect: Effect, depth: int, items: Field) -> Rewrite:
    read_index = _key_reader(effect.path.segments[depth])
    inner = _rewrite(effect, depth + 1, items)

    def rewrite(frame: Frame, old: Any) -> Any:
        index = read_index(frame)
        if type(index) is not int:
            index = whole(index)
        if old is None or index is None or not 0 <= index < len(old):
            raise Mismatch(NO_SUCH_PLACE)
        if len(old) >= COPIED_PER_STEP:
            frame.spend(len(old) // COPIED_PER_STEP)

        new = old.copy()
        new[index] = inner(frame, old[index])
        return new

    return rewrite


def _in_object(effect: Effect, depth: int, field: Field) -> Rewrite:
    read_name = _key_reader(effect.path.segments[depth])

    def rewrite(frame: Frame, old: Any) -> Any:
        name = read_name(frame)
        if not field.properties or old is None or name not in old:
            raise Mismatch(NO_SUCH_PLACE)
        frame.spend(len(old) // COPIED_PER_STEP)

        # The properties may differ in their bounds, so the rest waits until one is chosen.
        inner = _rewrite(effect, depth + 1, field.properties[name])
        return old | {name: inner(frame, old[name])}

    return rewrite


def _set(effect: Effect, field: Field) -> Rewrite:
    operand, check = effect.operand.run, field.check
    return lambda frame, old: check(operand(frame))


def _inc(effect: Effect, field: Field) -> Rewrite:
    operand, check = effect.operand.run, field.check

    def rewrite(frame: Frame, old: Any) -> Any:
        amount = operand(frame)
        if type(old) not in NUMBERS or type(amount) not in NUMBERS:
            raise Mismatch("can grow only from a number, by a number")
        return check(old + amount)

    return rewrite


def _append(effect: Effect, field: Field) -> Rewrite:
    def rewrite(frame: Frame, old: Any) -> Any:
        value = effect.operand.run(frame)
        if old is None or field.items is None:
            raise Mismatch("is not an array")
        field.check_length(len(old) + 1)
        frame.spend(len(old) // COPIED_PER_STEP)

        try:
            return [*old, field.items.check(value)]
        except Mismatch as mismatch:
            raise mismatch.within(len(old)) from None

    return rewrite


def _remove_at(effect: Effect, field: Field) -> Rewrite:
    def rewrite(frame: Frame, old: Any) -> Any:
        index = whole(effect.operand.run(frame))
        if old is None or field.items is None or index is None or not 0 <= index < len(old):
            raise Mismatch("has no element at that index")
        field.check_length(len(old) - 1)
        frame.spend(len(old) // COPIED_PER_STEP)
        return old[:index] + old[index + 1 :]

    return rewrite


CHANGES: dict[str, Callable[[Effect, Field], Rewrite]] = {
    "set": _set,
    "inc": _inc,
    "append": _append,
    "remove_at": _remove_at,
}
