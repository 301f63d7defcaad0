"""Hidden fields. Whatever a pack says in public is computed from a spectator's view, so it cannot leak."""

from dataclasses import replace
from typing import Any

from ruleatlas.core.fields import CONCEALED
from ruleatlas.core.values import Json
from ruleatlas.rulepacks.expressions.shapes import A_STRING, Shape, array_of
from ruleatlas.rulepacks.fields import Field
from ruleatlas.rulepacks.nodes import Node, unknown
from ruleatlas.rulepacks.schemas import FLAWED_SCHEMA, Schema, json_schema
from ruleatlas.rulepacks.values import STRING

AUDIENCES = ("everyone", "owner", "nobody")


def read_hidden(node: Node, fields: dict[str, Schema]) -> dict[str, str]:
    """The fields that not everyone sees, and who does."""
    hidden = {}
    for name, member in node.members().items():
        with node.problems.noting():
            audience = member.one_of("audience", AUDIENCES)
            if name not in fields:
                raise member.flaw(unknown("field", name, fields))
            if audience == "owner" and fields[name].type not in ("array", FLAWED_SCHEMA.type):
                raise member.flaw("a field that its owner sees is an array, with one element for each seat")
            if audience != "everyone":
                hidden[name] = audience
    return hidden


def public_shapes(fields: dict[str, Schema], hidden: dict[str, str]) -> dict[str, Shape]:
    return {name: _concealed_shape(each) if name in hidden else each.shape for name, each in fields.items()}


def _concealed_shape(schema: Schema) -> Shape:
    if schema is FLAWED_SCHEMA:
        return schema.shape
    if schema.type != "array" or schema.items is None:
        return A_STRING

    shape = array_of(_concealed_shape(schema.items))
    return replace(shape, kinds=shape.kinds | {STRING}) if schema.written.get("nullable") else shape


def seen_by(seat: int | None, data: Json, root: Field, hidden: dict[str, str]) -> Json:
    """The data as a seat, or a spectator, sees it. What is not concealed is shared with the data."""
    view = dict(data)
    for name, audience in hidden.items():
        view[name] = _concealed(data[name], root.properties[name])
        if audience == "owner" and seat is not None and seat < len(data[name] or ()):
            view[name][seat] = data[name][seat]
    return view


def _concealed(value: Any, field: Field) -> Any:
    """An array still shows its length."""
    if field.items is None or value is None:
        return CONCEALED
    return [_concealed(item, field.items) for item in value]


def view_schema(root: Field, hidden: dict[str, str]) -> Json:
    schema = json_schema(root.schema)
    for name, audience in hidden.items():
        field = root.properties[name]
        schema["properties"][name] = _concealed_schema(field, shown_to_owner=audience == "owner")
    return schema


def _concealed_schema(field: Field, shown_to_owner: bool = False) -> Json:
    if field.items is None:
        return {"const": CONCEALED}

    items = _concealed_schema(field.items)
    if shown_to_owner:
        items = {"anyOf": [items, json_schema(field.items.schema)]}
    array = {"type": "array", "items": items}
    return {"anyOf": [array, {"const": CONCEALED}]} if field.schema.get("nullable") else array
