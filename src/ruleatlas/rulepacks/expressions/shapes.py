"""What is known of a value before the game runs: its possible kinds, and the same of its parts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ruleatlas.rulepacks.limits import MAX_DEPTH
from ruleatlas.rulepacks.values import ARRAY, BOOLEAN, KINDS, NUMBER, OBJECT, STRING, kind_of

# Past these sizes a shape says "unknown", and the check moves from validation to run time.
MAX_LAYOUTS = 16
MAX_MEMBERS_JOINED = 256


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """A shape is a promise: compiled code skips the run-time checks that it makes needless."""

    kinds: frozenset[str]
    element: "Shape | None" = None
    """Of an array's elements. None if they are unknown."""
    layouts: tuple[Mapping[str, "Shape"], ...] | None = None
    """An object's members follow one of these. None if they are unknown."""
    depth: int = 0

    def only(self, *kinds: str) -> bool:
        return self.kinds.issubset(kinds)

    @property
    def item(self) -> "Shape":
        return self.element or ANYTHING

    @property
    def member_names(self) -> Iterable[str]:
        return (name for layout in self.layouts or () for name in layout)

    def member(self, name: str) -> "Shape | None":
        if self.layouts is None:
            return ANYTHING
        found = [layout[name] for layout in self.layouts if name in layout]
        return either(found) if found else None

    def any_member(self) -> "Shape":
        if self.layouts is None or sum(map(len, self.layouts)) > MAX_MEMBERS_JOINED:
            return ANYTHING
        return either(member for layout in self.layouts for member in layout.values())

    def narrowed(self, kinds: Iterable[str]) -> "Shape":
        return Shape(self.kinds.intersection(kinds), self.element, self.layouts, self.depth)


ANYTHING = Shape(frozenset(KINDS.values()))
NOTHING = Shape(frozenset())
A_BOOLEAN = Shape(frozenset([BOOLEAN]))
A_NUMBER = Shape(frozenset([NUMBER]))
A_STRING = Shape(frozenset([STRING]))


def array_of(element: Shape) -> Shape:
    if element.depth >= MAX_DEPTH:
        return Shape(frozenset([ARRAY]))
    return Shape(frozenset([ARRAY]), element, depth=element.depth + 1)


def object_of(members: Mapping[str, Shape]) -> Shape:
    return Shape(frozenset([OBJECT]), layouts=(members,))


def either(shapes: Iterable[Shape]) -> Shape:
    """The shape of a value that has one of these."""
    distinct = list(dict.fromkeys(shapes))
    if len(distinct) <= 1:
        return distinct[0] if distinct else NOTHING

    kinds = frozenset(kind for shape in distinct for kind in shape.kinds)
    elements = [shape.item for shape in distinct if ARRAY in shape.kinds]
    element = either(elements) if elements and ANYTHING not in elements else None
    layouts = _joined_layouts([shape for shape in distinct if OBJECT in shape.kinds])
    return Shape(kinds, element, layouts, element.depth + 1 if element else 0)


def _joined_layouts(objects: list[Shape]) -> tuple[Mapping[str, Shape], ...] | None:
    if any(shape.layouts is None for shape in objects):
        return None
    layouts = {id(layout): layout for shape in objects for layout in shape.layouts or ()}
    return tuple(layouts.values()) if len(layouts) <= MAX_LAYOUTS else None


def shape_of(values: list[Any]) -> Shape:
    """The shape that all these values have."""
    items = []
    members = defaultdict(list)
    for value in values:
        if type(value) is list:
            items += value
        elif type(value) is dict:
            for name, member in value.items():
                members[name].append(member)

    kinds = frozenset(map(kind_of, values))
    element = shape_of(items) if ARRAY in kinds else None
    layout = {name: shape_of(found) for name, found in members.items()}
    return Shape(kinds, element, (layout,), element.depth + 1 if element else 0)
