"""Field schemas as a pack writes them. In version 1.1 a bound may wait for the options and the players."""

from dataclasses import dataclass, field, replace
from typing import Any

from ruleatlas.core.values import Json
from ruleatlas.rulepacks.expressions import shapes
from ruleatlas.rulepacks.expressions.frame import Frame, Place
from ruleatlas.rulepacks.expressions.scope import Scope
from ruleatlas.rulepacks.expressions.shapes import Shape
from ruleatlas.rulepacks.expressions.terms import Term
from ruleatlas.rulepacks.expressions.trees import compile_typed
from ruleatlas.rulepacks.limits import MAX_NUMBER
from ruleatlas.rulepacks.nodes import Node, unknown
from ruleatlas.rulepacks.values import ARRAY, NULL, NUMBER, whole

KEYS_BY_TYPE = {
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "boolean": (),
    "string": ("minLength", "maxLength"),
    "enum": ("values",),
    "array": ("items", "minItems", "maxItems"),
    "object": ("properties", "required"),
}
ALL_KEYS = ("nullable", *dict.fromkeys(key for keys in KEYS_BY_TYPE.values() for key in keys))
NEEDED_KEYS = {"enum": "values", "array": "items", "object": "properties"}
BOUNDS = (("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems"))
SIZES = (*BOUNDS[1], *BOUNDS[2])
SCALAR_SHAPES = {
    "integer": shapes.A_NUMBER,
    "number": shapes.A_NUMBER,
    "boolean": shapes.A_BOOLEAN,
    "string": shapes.A_STRING,
}


@dataclass(frozen=True)
class Schema:
    type: str
    shape: Shape
    written: Json
    path: str
    computed: dict[str, Term] = field(default_factory=dict)
    items: "Schema | None" = None
    properties: dict[str, "Schema"] = field(default_factory=dict)

    @property
    def is_settled(self) -> bool:
        """Whether the schema stands as it is written, with no flaw and nothing to compute."""
        parts = [*filter(None, [self.items]), *self.properties.values()]
        return self is not FLAWED_SCHEMA and not self.computed and all(part.is_settled for part in parts)

    def resolved(self, frame: Frame) -> Json:
        """The schema with every `expr` in it replaced by its value."""
        schema = dict(self.written)
        for key, term in self.computed.items():
            schema[key] = term.evaluate(frame)
            frame.spend_on(schema[key])
        if self.computed and (complaint := _impossibility(schema)):
            raise Place(self.path).fault(complaint)

        if self.items:
            schema["items"] = self.items.resolved(frame)
        if self.properties:
            schema["properties"] = {name: part.resolved(frame) for name, part in self.properties.items()}
        return schema


# Stands in for a schema with a flaw, so that its uses raise no more complaints.
FLAWED_SCHEMA = Schema("flawed", shapes.ANYTHING, {}, "")


def read_named_schemas(node: Node, scope: Scope) -> dict[str, Schema]:
    return {name: read_schema(member, scope) for name, member in node.named_members().items()}


def read_schema(node: Node, scope: Scope) -> Schema:
    errors = node.problems.error_count
    schema = node.attempt(lambda written: _read(written, scope), FLAWED_SCHEMA)
    return schema if node.problems.error_count == errors else FLAWED_SCHEMA


def _read(node: Node, scope: Scope) -> Schema:
    node.expect_keys(["type"], ALL_KEYS)
    kind = node.read("type", lambda name: name.one_of("type", KEYS_BY_TYPE), None)
    if kind is None:
        return FLAWED_SCHEMA
    if kind in NEEDED_KEYS and not node.has(NEEDED_KEYS[kind]):
        raise node.flaw(f"{NEEDED_KEYS[kind]!r} is missing")

    computed = _read_computed(node, scope)
    given = {key: value for key, value in node.value.items() if key not in computed}
    _check_given(node._replace(value=given), kind, scope)

    items = read_schema(node.child("items"), scope) if node.has("items") else None
    properties = _read_properties(node, scope)
    schema = Schema(kind, shapes.ANYTHING, node.value, node.path, computed, items, properties)
    shape = _shape(schema)
    if node.read("nullable", Node.flag, False):
        shape = replace(shape, kinds=shape.kinds | {NULL})
    return replace(schema, shape=shape)


def _read_computed(node: Node, scope: Scope) -> dict[str, Term]:
    return {
        key: compile_typed(node.child(key), scope, ARRAY if key == "values" else NUMBER)
        for key in (*BOUNDS[0], *SIZES, "values")
        if node.has(key) and node.child(key).has("expr")
    }


def _check_given(node: Node, kind: str, scope: Scope) -> None:
    for key, member in node.members().items():
        if key in SIZES:
            member.integer(0, MAX_NUMBER)
        elif key in BOUNDS[0]:
            member.of_kind(NUMBER)
        elif key == "values":
            member.of_kind(ARRAY)

        is_stray = key in ALL_KEYS and key not in ("nullable", *KEYS_BY_TYPE[kind])
        if is_stray and scope.vocabulary.extended:
            node.problems.warn(member.path, f"{key!r} does not belong to the type {kind}")

    if complaint := _impossibility(node.value):
        raise node.flaw(complaint)


def _impossibility(schema: Json) -> str | None:
    for key in SIZES:
        if key in schema and (whole(schema[key]) is None or schema[key] < 0):
            return f"{key} must be an integer, and not negative"
    for low, high in BOUNDS:
        if low in schema and high in schema and schema[low] > schema[high]:
            return f"{low} is greater than {high}"
    if schema["type"] == "enum" and schema.get("values") == []:
        return "an enum needs at least one value"
    return None


def _read_properties(node: Node, scope: Scope) -> dict[str, Schema]:
    members = node.child("properties").members() if node.has("properties") else {}
    properties = {name: read_schema(member, scope) for name, member in members.items()}

    def check_required(name: Node) -> None:
        if name.text() not in properties and node.value["type"] == "object":
            raise name.flaw(unknown("property", name.text(), properties))

    if node.has("required"):
        node.child("required").each(check_required)
    return properties


def _shape(schema: Schema) -> Shape:
    if schema.type == "array" and schema.items:
        return shapes.array_of(schema.items.shape)
    if schema.type == "object":
        return shapes.object_of(shapes_of(schema.properties))
    if schema.type != "enum":
        return SCALAR_SHAPES[schema.type]
    if "values" in schema.computed:
        return schema.computed["values"].shape.item
    return shapes.shape_of(schema.written["values"])


def shapes_of(schemas: dict[str, Schema]) -> dict[str, Shape]:
    return {name: schema.shape for name, schema in schemas.items()}


def record_schema(schemas: dict[str, Schema], frame: Frame) -> Json:
    """Named schemas as that of one object which has them all."""
    properties = {name: schema.resolved(frame) for name, schema in schemas.items()}
    return {"type": "object", "properties": properties, "required": list(properties)}


def json_schema(schema: Json) -> Json:
    """A resolved field schema in the words of JSON Schema."""
    kind = schema["type"]
    result: dict[str, Any] = {"type": kind} | {
        key: schema[key] for key in KEYS_BY_TYPE[kind] if key in schema
    }
    if kind == "enum":
        result = {"enum": schema["values"]}
    elif kind == "array":
        result["items"] = json_schema(schema["items"])
    elif kind == "object":
        result["properties"] = {name: json_schema(part) for name, part in schema["properties"].items()}
        result["required"] = list(dict.fromkeys(schema.get("required", ())))
        result["additionalProperties"] = False
    return {"anyOf": [result, {"type": "null"}]} if schema.get("nullable") else result
