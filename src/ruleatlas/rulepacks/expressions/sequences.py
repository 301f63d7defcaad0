"""Reaching into arrays, strings and objects, and making new arrays and strings."""

from typing import Any

from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.shapes import A_STRING, NOTHING, Shape, array_of, either
from ruleatlas.rulepacks.expressions.terms import Run, Term, composed
from ruleatlas.rulepacks.nodes import unknown
from ruleatlas.rulepacks.values import ARRAY, NULL, NUMBER, OBJECT, STRING, whole


def element_shape(sequence: Shape) -> Shape:
    """What going through an array or a string yields."""
    of_array = [sequence.item] if ARRAY in sequence.kinds else []
    of_string = [A_STRING] if STRING in sequence.kinds else []
    return either(of_array + of_string)


def integer(value: object, place: Place) -> int:
    number = whole(value)
    if number is None:
        raise place.fault("expected an integer")
    return number


def array_literal(items: list[Term], place: Place) -> Term:
    runs = [item.run for item in items]
    shape = array_of(either(item.shape for item in items))
    return composed(lambda frame: [run(frame) for run in runs], shape, place, *items)


def attribute(owner: Term, name: str, place: Place) -> Term:
    if OBJECT not in owner.shape.kinds and owner.shape is not NOTHING:
        raise place.flaw(f"only an object has fields, so there is no {name!r} here")
    owner = owner.expecting(OBJECT)
    shape = owner.shape.member(name)
    if shape is None:
        raise place.flaw(unknown("field", name, owner.shape.member_names))

    read = owner.run
    return composed(lambda frame: _member(read(frame), name, place), shape, place, owner)


def _member(members: dict[str, Any], name: str, place: Place) -> Any:
    if name not in members:
        raise place.fault("the object has no such field")
    return members[name]


def subscript(owner: Term, key: Term, place: Place) -> Term:
    owner = owner.expecting(ARRAY, STRING, OBJECT)
    if OBJECT in owner.shape.kinds and (owner.shape.only(OBJECT) or key.shape.only(STRING)):
        return _lookup(owner.expecting(OBJECT), key.expecting(STRING), place)

    owner, key = owner.expecting(ARRAY, STRING), key.expecting(NUMBER)
    return composed(_indexer(owner, key, place), element_shape(owner.shape), place, owner, key)


def _lookup(owner: Term, key: Term, place: Place) -> Term:
    if key.literal:
        return attribute(owner, key.literal[0], key.place)

    members, name = owner.run, key.run

    def run(frame: Frame) -> Any:
        wanted = name(frame)
        frame.spend_on(wanted)
        return _member(members(frame), wanted, place)

    return composed(run, owner.shape.any_member(), place, owner, key)


def _indexer(owner: Term, key: Term, place: Place) -> Run:
    read_sequence, read_index = owner.run, key.run

    def run(frame: Frame) -> Any:
        sequence, index = read_sequence(frame), read_index(frame)
        try:
            return sequence[index if type(index) is int else integer(index, key.place)]
        except IndexError:
            raise place.fault("the index is out of range") from None

    if owner.field is None or key.slot is None:
        return run
    field, slot = owner.field, key.slot

    # `board[cell]` inside a comprehension is where a board game spends its time.
    def run_directly(frame: Frame) -> Any:
        try:
            return frame.data[field][frame.known[slot]]
        except (IndexError, TypeError):
            return run(frame)

    return run_directly


def sliced(owner: Term, bounds: list[Term], place: Place) -> Term:
    owner = owner.expecting(ARRAY, STRING)
    read = owner.run
    read_bounds = [bound.expecting(NUMBER, NULL).run for bound in bounds]

    def run(frame: Frame) -> Any:
        sequence = read(frame)
        given = [read_bound(frame) for read_bound in read_bounds]
        start, stop, step = (None if bound is None else integer(bound, place) for bound in given)
        if step == 0:
            raise place.fault("a slice cannot step by 0")

        part = sequence[start:stop:step]
        frame.spend(len(part))
        return part

    return composed(run, owner.shape, place, owner, *bounds)


def concatenation(left: Term, right: Term, place: Place) -> Term:
    """Join two arrays, or two strings."""
    first, second = left.run, right.run

    def run(frame: Frame) -> Any:
        head, tail = first(frame), second(frame)
        frame.spend(len(head) + len(tail))
        return head + tail

    return composed(run, either([left.shape, right.shape]), place, left, right)


def repetition(sequence: Term, times: Term, place: Place) -> Term:
    read, read_times = sequence.run, times.run

    def run(frame: Frame) -> Any:
        pattern, copies = read(frame), max(integer(read_times(frame), times.place), 0)
        frame.spend(len(pattern) * copies)
        return pattern * copies

    return composed(run, sequence.shape, place, sequence, times)
