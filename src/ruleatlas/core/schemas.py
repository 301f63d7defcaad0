"""Field schemas: the portable description of a parameter or an option, derived from its type."""

from collections.abc import Collection, Mapping
from itertools import product
from math import prod
from typing import Any

from msgspec import NODEFAULT, inspect, to_builtins

from ruleatlas.core.values import Json

Limits = Mapping[str, Collection[Any]]
"""For some parameters, the values still possible: a `range`, or any other collection."""

_BOUNDS = {"ge": "minimum", "le": "maximum", "multiple_of": "multipleOf"}
_ANNOTATIONS = ("description", "format", "secret", "optional", "default", "nullable")


def struct_schemas(shape: type) -> dict[str, Json]:
    """The schema of each field of a struct."""
    info = inspect.type_info(shape)
    assert isinstance(info, inspect.StructType)
    return _field_schemas(info)


def _field_schemas(info: inspect.StructType) -> dict[str, Json]:
    schemas = {}
    for field in info.fields:
        schema = schemas[field.encode_name] = _schema(field.type)
        if not field.required:
            schema["optional"] = True
        if field.default is not NODEFAULT:
            schema["default"] = to_builtins(field.default)
    return schemas


def _schema(info: inspect.Type) -> Json:
    match info:
        case inspect.Metadata():
            return _schema(info.type) | _annotations(info)
        case inspect.UnionType():
            return _union(info)
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.IntType():
            return _present(type="integer", **{key: getattr(info, bound) for bound, key in _BOUNDS.items()})
        case inspect.StrType():
            return _present(
                type="string", minLength=info.min_length, maxLength=info.max_length, pattern=info.pattern
            )
        case inspect.LiteralType():
            return {"type": "enum", "values": list(info.values)}
        case inspect.ListType():
            items = _schema(info.item_type)
            return _present(type="array", items=items, minItems=info.min_length, maxItems=info.max_length)
        case inspect.StructType():
            required = [field.encode_name for field in info.fields if field.required]
            return {"type": "object", "properties": _field_schemas(info), "required": required}
    raise TypeError(f"a parameter or an option cannot be of type {info}")


def _present(**keys: Any) -> Json:
    return {key: value for key, value in keys.items() if value is not None}


def _annotations(info: inspect.Metadata) -> Json:
    extra = info.extra or {}
    formats = [name for name in ("seat", "per_seat") if name in extra]
    return _present(
        description=(info.extra_json_schema or {}).get("description"),
        format=formats[0] if formats else None,
        secret=extra.get("secret"),
    )


def _union(info: inspect.UnionType) -> Json:
    members = [_schema(member) for member in info.types if not isinstance(member, inspect.NoneType)]
    nullable = {"nullable": True} if info.includes_none else {}
    if len(members) == 1:
        return members[0] | nullable
    domains = [domain(member) for member in members]
    if None in domains:
        raise TypeError(f"a union in a parameter or an option must be finite: {info}")
    return {"type": "enum", "values": [value for values in domains for value in values or ()]} | nullable


def domain(schema: Json) -> Collection[Any] | None:
    """Every value of a scalar schema but null, or None if there is no end to them."""
    match schema:
        case {"type": "boolean"}:
            return (False, True)
        case {"type": "enum", "values": list(values)}:
            return values
        case {"type": "integer", "minimum": lowest, "maximum": highest}:
            step = schema.get("multipleOf", 1)
            return range(lowest + -lowest % step, highest + 1, step)
    return None


def combinations(schemas: Mapping[str, Json], most: int) -> list[Json] | None:
    """Every set of parameters that fits the schemas, or None if there are more than `most`."""
    choices: list[list[Json]] = []
    for name, schema in schemas.items():
        values = domain(schema)
        if values is None or len(values) > most:
            return None
        choices.append(_spellings(name, schema, values))
    if prod(map(len, choices)) > most:
        return None
    return [{name: value for part in parts for name, value in part.items()} for parts in product(*choices)]


def _spellings(name: str, schema: Json, values: Collection[Any]) -> list[Json]:
    values = [*values, None] if schema.get("nullable") else values
    if not schema.get("optional"):
        return [{name: value} for value in values]
    return [{}, *({name: value} for value in values if value != schema.get("default"))]


def seated(schema: Json, players: int) -> Json:
    """A copy of a schema in which seats stop at the player count."""
    schema = dict(schema)
    if "values" in schema:
        schema["values"] = list(schema["values"])
    if "items" in schema:
        schema["items"] = seated(schema["items"], players)
    if "properties" in schema:
        schema["properties"] = {name: seated(part, players) for name, part in schema["properties"].items()}
        schema["required"] = list(schema["required"])
    if schema.get("format") == "seat" and "maximum" in schema:
        schema["maximum"] = min(schema["maximum"], players - 1)
    if schema.get("format") == "per_seat":
        schema["minItems"] = schema["maxItems"] = players
    return schema


def narrowed(schemas: Mapping[str, Json], limits: Limits) -> dict[str, Json] | None:
    """Schemas cut down to the values still possible, or None if a required parameter has none left."""
    remaining = {}
    for name, schema in schemas.items():
        if name not in limits:
            remaining[name] = schema
        elif limits[name]:
            remaining[name] = _limited(schema, limits[name])
        elif not schema.get("optional"):
            return None
    return remaining


def _limited(schema: Json, values: Collection[Any]) -> Json:
    if schema["type"] == "array":
        return schema | {"items": _limited(schema["items"], values)}
    kept = {key: schema[key] for key in _ANNOTATIONS if key in schema}
    if isinstance(values, range) and values.start % values.step == 0:
        step = values.step if values.step > 1 else None
        return _present(type="integer", minimum=values[0], maximum=values[-1], multipleOf=step) | kept
    ordered = sorted(values) if isinstance(values, set | frozenset) else values
    return {"type": "enum", "values": list(ordered)} | kept
