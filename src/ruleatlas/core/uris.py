"""Ruleset URIs: a base, then the options that are off their defaults. One variant has one spelling."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from ruleatlas.core.errors import RuleError, quoted
from ruleatlas.core.values import Json

_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_NUMBER = re.compile(r"-?[0-9]{1,16}(\.[0-9]{1,17})?")


def spelled(value: Any) -> str:
    """An option's value as a URI writes it."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return str(value)


def variant_uri(base: str, variant: Mapping[str, Any]) -> str:
    query = "&".join(f"{key}={quote(spelled(variant[key]), safe='')}" for key in sorted(variant))
    return f"{base}?{query}" if query else base


def read_query(query: str, options: list[Json]) -> Json:
    """The variant that a URI's query spells. What fits no option stays text, for the ruleset to refuse."""
    schemas = {option["key"]: option["schema"] for option in options}
    variant: Json = {}
    for pair in filter(None, query.split("&")):
        key, _, text = map(unquote, pair.partition("="))
        if key in variant:
            raise RuleError("UNKNOWN_RULESET", f"the option {quoted(key)} is given twice")
        variant[key] = _read_value(text, schemas.get(key, {}))
    return variant


def _read_value(text: str, schema: Json) -> Any:
    if text == "null" and schema.get("nullable"):
        return None
    match schema.get("type"):
        case "boolean":
            return _BOOLEANS.get(text.lower(), text)
        case "enum":
            return next((value for value in schema["values"] if spelled(value) == text), text)
        case "integer" | "number" if _NUMBER.fullmatch(text):
            return float(text) if "." in text else int(text)
    return text
