"""The bundled JSON Schemas, and field schemas, as assertions."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator


@cache
def validator(name):
    return Draft202012Validator(
        json.loads(files("ruleatlas").joinpath(f"contracts/{name}.schema.json").read_text())
    )


def assert_fits(value, contract):
    validator(contract).validate(value)


def params_fit(params, schemas):
    """Whether parameters stay within offered schemas, as far as those narrow values."""
    return all(
        value is None or (name in schemas and value_fits(value, schemas[name]))
        for name, value in params.items()
    )


def value_fits(value, schema):
    match schema["type"]:
        case "enum":
            return value in schema["values"]
        case "integer":
            within = schema.get("minimum", value) <= value <= schema.get("maximum", value)
            return within and value % schema.get("multipleOf", 1) == 0
        case "array":
            return all(item is None or value_fits(item, schema["items"]) for item in value)
    return True
