"""Which clicks on a scene make which legal action, so that a client needs no code for any one game."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ruleatlas.core.values import Json
from ruleatlas.display.parts import Scene, action_target


class Gesture(Struct):
    """A listed action, and the targets to click for it. Several actions may share the same clicks."""

    action: Json
    targets: list[str]
    ordered: bool
    """False where the targets are a set, like three cards to pass."""


def gestures(scene: Scene, actions: list[Json]) -> list[Gesture]:
    """A gesture for each way to make each action. Its targets are empty if it needs a button instead."""
    known = scene.targets()
    longest_first = sorted(known, key=lambda target: (-len(target), target))
    within = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def gesture(action: Json) -> Gesture:
        if (whole := action_target(action["type"])) in known:
            return Gesture(action, [whole], ordered=True)
        values = list(_clicked_values(scene, action["params"]))
        targets = [target for value in values for target in _named(value, known, within)]
        is_set = any(isinstance(value, list) for value in values) and not scene.paths
        return Gesture(action, targets, ordered=not is_set)

    if scene.ways:
        return [
            Gesture(action, way, ordered=True) for action in actions for way in scene.ways(action) or [[]]
        ]
    return [gesture(action) for action in actions]


def _clicked_values(scene: Scene, params: Json) -> Iterator[Any]:
    for click in scene.clicks:
        values = [params.get(name) for name in click.split()]
        if None not in values:
            yield values[0] if len(values) == 1 else " ".join(map(str, values))


def _named(value: Any, known: set[str], within: re.Pattern[str]) -> list[str]:
    """The targets in a value: itself, its items, or those that a move such as `e7e8q` spells out."""
    if isinstance(value, list):
        return [target for item in value for target in _named(item, known, within)]
    if str(value) in known:
        return [str(value)]
    spelt = within.findall(value) if isinstance(value, str) else []
    return spelt if len(spelt) > 1 else []
