"""Comprehensions. A loop pays for all of its rounds before it starts, so none can run away."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.shapes import array_of
from ruleatlas.rulepacks.expressions.terms import Term, composed

Stream = Callable[[Frame], Iterator[Any]]


class Clause(NamedTuple):
    """`for TARGET in SOURCE if CONDITION`, with one slot for a name, or a tuple of them to unpack into."""

    target: int | tuple[int, ...]
    source: Term
    condition: Term | None


def lazy_comprehension(clauses: list[Clause], element: Term, place: Place) -> Term:
    """A term whose value is an iterator, for `any` and `all` to stop early. It never reaches the pack."""
    inner = element
    for clause in reversed(clauses):
        stream = _stream(clause, inner, is_innermost=inner is element)
        parts = [inner, clause.source, *filter(None, [clause.condition])]
        inner = replace(composed(stream, array_of(element.shape), place, *parts), cost=1 + clause.source.cost)
    return inner


def comprehension(clauses: list[Clause], element: Term, place: Place) -> Term:
    lazy = lazy_comprehension(clauses, element, place)
    stream = lazy.run
    return replace(lazy, run=lambda frame: list(stream(frame)))


def _stream(clause: Clause, body: Term, is_innermost: bool) -> Stream:
    read_source, run_body = clause.source.run, body.run
    holds = clause.condition.run if clause.condition else None
    slot = clause.target if isinstance(clause.target, int) else None
    slots = clause.target if isinstance(clause.target, tuple) else ()
    numbered_slots, width = tuple(enumerate(slots)), len(slots)
    round_cost = 1 + width + body.cost + (clause.condition.cost if clause.condition else 0)

    def stream(frame: Frame) -> Iterator[Any]:
        values, known = read_source(frame), frame.known
        frame.spend(len(values) * round_cost)

        for value in values:
            if slot is not None:
                known[slot] = value
            elif type(value) is list and len(value) == width:
                for index, part_slot in numbered_slots:
                    known[part_slot] = value[index]
            else:
                raise clause.source.place.fault(f"each element must be an array of {width} values")

            if holds is not None and not holds(frame):
                continue
            if is_innermost:
                yield run_body(frame)
            else:
                yield from run_body(frame)

    return stream
