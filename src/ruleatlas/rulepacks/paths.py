"""The `path` of an effect: `/scores/0`, `/scores/{player}`, and in version 1.1 `/board/{row * 3 + column}`."""

from dataclasses import dataclass
from typing import Any

from ruleatlas.core.errors import quoted
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.shapes import NOTHING
from ruleatlas.rulepacks.expressions.syntax import Source, split_embedded
from ruleatlas.rulepacks.expressions.terms import Term
from ruleatlas.rulepacks.expressions.trees import INDEX, compile_source
from ruleatlas.rulepacks.limits import MAX_DEPTH
from ruleatlas.rulepacks.nodes import Node, unknown
from ruleatlas.rulepacks.schemas import FLAWED_SCHEMA, Schema
from ruleatlas.rulepacks.values import NUMBER, STRING

FREE_SEGMENTS = 3

Key = str | int
Segment = Key | Term


@dataclass(frozen=True)
class Path:
    written: tuple[str, ...]
    segments: tuple[Segment, ...]
    target: Schema

    @property
    def cost(self) -> int:
        computed = sum(part.cost for part in self.segments if isinstance(part, Term))
        return computed + max(len(self.segments) - FREE_SEGMENTS, 0)

    def always_meets(self, other: "Path") -> bool:
        """Whether one path equals or contains the other, whatever the parameters."""
        return all(mine == theirs for mine, theirs in zip(self.written, other.written, strict=False))

    def may_meet(self, other: "Path") -> bool:
        return all(
            isinstance(mine, Term) or isinstance(theirs, Term) or mine == theirs
            for mine, theirs in zip(self.segments, other.segments, strict=False)
        )

    def keys(self, frame: Frame) -> tuple[Any, ...]:
        return tuple(part.run(frame) if isinstance(part, Term) else part for part in self.segments)


def read_path(node: Node, scope: Scope, fields: dict[str, Schema], params: dict[str, Schema]) -> Path:
    parts = _split(node)
    if isinstance(parts[0], Source):
        raise node.flaw("a path starts with the name of a field")

    schema = Schema("object", NOTHING, {}, "", properties=fields)
    segments: list[Segment] = []
    for part in parts:
        segment: Segment
        if isinstance(part, Source):
            segment, schema = _computed_step(part, schema, node, scope, params)
        else:
            segment, schema = _written_step(part, schema, node)
        segments.append(segment)

    written = tuple(f"{{{part.text}}}" if isinstance(part, Source) else part for part in parts)
    return Path(written, tuple(segments), schema)


def _split(node: Node) -> list[str | Source]:
    if not node.text().startswith("/"):
        raise node.flaw('a path starts with "/", as in "/scores/0"')

    segments: list[list[str | Source]] = []
    for part in split_embedded(node):
        if isinstance(part, Source):
            segments[-1].append(part)
            continue
        rest, *following = part.split("/")
        if rest:
            raise node.flaw("braces must hold a whole segment of the path")
        segments += [[name] if name else [] for name in following]

    if len(segments) > MAX_DEPTH:
        raise node.flaw(f"a path has at most {MAX_DEPTH} segments")
    if any(len(segment) != 1 for segment in segments):
        raise node.flaw("each segment of a path is a name, an index or one pair of braces")
    if "~" in node.text():
        raise node.flaw("a path cannot hold '~'")
    return [segment[0] for segment in segments]


def _written_step(name: str, schema: Schema, node: Node) -> tuple[Key, Schema]:
    if schema is FLAWED_SCHEMA:
        return name, schema
    if schema.type == "array" and schema.items:
        if not INDEX.fullmatch(name):
            raise node.flaw(f"{quoted(name)} is not an array index; to compute one, put it in braces")
        return int(name), schema.items
    if schema.type != "object":
        raise node.flaw(f"a field of type {schema.type} has no part {quoted(name)}")
    if name not in schema.properties:
        raise node.flaw(unknown("field", name, schema.properties))
    return name, schema.properties[name]


def _computed_step(
    source: Source, schema: Schema, node: Node, scope: Scope, params: dict[str, Schema]
) -> tuple[Term, Schema]:
    extended = scope.vocabulary.extended
    if not extended:
        _require_index_parameter(source, node, params)

    if source.text in params:
        name, place = source.text, Place(node.path)
        key = Term(lambda frame: frame.params[name], params[name].shape, place, cost=0)
    else:
        key = compile_source(source, scope, node.problems)

    if schema is FLAWED_SCHEMA:
        return key, schema
    if schema.type == "array" and schema.items:
        return key.expecting(NUMBER), schema.items

    members = list(schema.properties.values())
    if not extended or schema.type != "object" or len({member.type for member in members}) != 1:
        objects = ", or an object whose properties have one type" if extended else ""
        raise node.flaw(f"braces choose from an array{objects}")
    return key.expecting(STRING), members[0]


def _require_index_parameter(source: Source, node: Node, params: dict[str, Schema]) -> None:
    if source.text not in params or f"{{{source.text}}}" not in node.text():
        raise node.flaw(unknown("parameter", source.text, params))

    schema = params[source.text]
    if schema is not FLAWED_SCHEMA and (schema.type != "integer" or schema.written.get("minimum", -1) < 0):
        raise node.flaw(f"{source.text!r} must be an integer parameter whose minimum is at least 0")
