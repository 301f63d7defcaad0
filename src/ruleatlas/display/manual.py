"""A game's page, built from its description. The command line and the web client each write it their own way."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

Json = Mapping[str, Any]

MOST_VALUES = 14


class Item(NamedTuple):
    term: str
    text: str
    details: tuple[tuple[str, str], ...] = ()


class Section(NamedTuple):
    title: str
    lead: str
    items: list[Item]
    numbered: bool = False


def manual(description: Json, profile: Json) -> list[Section]:
    """The sections of a page. A rulepack's `profile` is the pack, which states less about itself."""
    laws = [Item(law["id"], law["text"]) for law in description["rules"]]
    options = [Item(option["key"], _option(option)) for option in description["options"]]
    limits = [Item("", text) for text in profile.get("known_limitations", ())]

    sections = [
        Section(
            description["name"],
            profile.get("coverage_scope") or profile.get("description", ""),
            [Item("", fact) for fact in _facts(description, profile)],
        ),
        Section(
            "Rules and error codes", "A refusal or a result cites a rule by its code.", laws, numbered=True
        ),
        Section(
            "Options", f"Set them in the URI: {description['uri'].partition('?')[0]}?name=value", options
        ),
        Section("Actions", "", list(map(_action, description["actions"]))),
        Section("Limits", "", limits),
    ]
    return [section for section in sections if section.items]


def _facts(description: Json, profile: Json) -> Iterator[str]:
    names = (description["game_id"], profile.get("slug"), description["uri"])
    yield f"Known as: {', '.join(filter(None, names))}"

    seats = description["participants"]
    counts = " or ".join(map(str, seats.get("counts", ()))) or _span(seats["min"], seats["max"])
    yield f"Participants: {counts}"

    if description["hidden_information"]:
        yield "Some facts are hidden from some players."
    if basis := profile.get("provenance", {}).get("rule_basis"):
        yield f"Basis: {basis}"
    if evidence := profile.get("evidence"):
        yield f"Tested by: {'; '.join(['scenarios', *evidence['engines'], *evidence['records']])}"


def _option(option: Json) -> str:
    values = _kind(option["schema"])
    return f"{option['description']} ({values}; default {_literal(option['default'])})".lstrip()


def _action(action: Json) -> Item:
    parameters = tuple((name, parameter(schema)) for name, schema in action["params_schema"].items())
    return Item(action["type"], f"({action['role']}) {action['description']}", parameters)


def parameter(schema: Json) -> str:
    """What a parameter takes, in words."""
    notes = [_kind(schema)]
    if schema.get("default") is not None:
        notes.append(f"default {_literal(schema['default'])}")
    elif schema.get("optional"):
        notes.append("optional")
    if schema.get("secret"):
        notes.append("secret")
    return f"{'; '.join(notes)}. {schema.get('description', '')}".removesuffix(". ")


def _kind(schema: Json) -> str:
    nullable = schema.get("nullable") and not schema.get("optional")
    return _values(schema) + (", or null" if nullable else "")


def _values(schema: Json) -> str:
    match schema:
        case {"format": "seat"}:
            return "a seat"
        case {"format": "per_seat"}:
            return f"for each seat, {_kind(schema['items'])}"
        case {"type": "enum", "values": values}:
            more = f" and {len(values) - MOST_VALUES} more" if len(values) > MOST_VALUES else ""
            return "one of " + ", ".join(map(_literal, values[:MOST_VALUES])) + more
        case {"type": "array", "items": items}:
            size = _span(schema.get("minItems"), schema.get("maxItems"))
            return f"a list{size and f' of {size}'}, each {_kind(items)}"
        case {"type": "object", "properties": fields}:
            return "{" + "; ".join(f"{name}: {_kind(field)}" for name, field in fields.items()) + "}"
        case {"type": "integer" | "number" as kind}:
            span = _span(schema.get("minimum"), schema.get("maximum"))
            step = f", in steps of {schema['multipleOf']}" if "multipleOf" in schema else ""
            return f"{kind}{span and f', {span}'}{step}"
        case _:
            return "true or false" if schema["type"] == "boolean" else "text"


def _span(lowest: float | None, highest: float | None) -> str:
    if highest is None:
        return "" if lowest is None else f"at least {lowest:,}"
    if lowest is None:
        return f"at most {highest:,}"
    return f"{lowest:,}" if lowest == highest else f"{lowest:,} to {highest:,}"


def _literal(value: Any) -> str:
    return value if isinstance(value, str) and value else json.dumps(value)
