"""Random values that fit a field, for playouts. The guards may still refuse them."""

import math
from random import Random
from string import ascii_lowercase
from typing import Any

from ruleatlas.rulepacks.expressions.frame import Frame
from ruleatlas.rulepacks.fields import Field
from ruleatlas.rulepacks.values import copied

NULL_RATE = 0.15
SPREAD = 10
"""How far past its one bound, or past 0, a value goes when it has no other."""


def random_value(field: Field, rng: Random, frame: Frame) -> Any:
    schema = field.schema
    frame.spend(1)
    if schema.get("nullable") and rng.random() < NULL_RATE:
        return None

    match schema["type"]:
        case "boolean":
            return rng.random() < 0.5
        case "enum":
            value = rng.choice(schema["values"])
            frame.spend_on(value)
            return copied(value)
        case "string":
            length = _random_size(schema.get("minLength", 0), schema.get("maxLength"), rng)
            frame.spend(length)
            return "".join(rng.choices(ascii_lowercase, k=length))
        case "array" if field.items:
            length = _random_size(schema.get("minItems", 0), schema.get("maxItems"), rng)
            return [random_value(field.items, rng, frame) for _ in range(length)]
        case "object":
            return {name: random_value(member, rng, frame) for name, member in field.properties.items()}
    return _random_number(schema.get("minimum"), schema.get("maximum"), rng)


def _random_size(shortest: float, longest: float | None, rng: Random) -> int:
    return rng.randint(int(shortest), int(min(shortest + SPREAD, math.inf if longest is None else longest)))


def _random_number(lowest: float | None, highest: float | None, rng: Random) -> float:
    if lowest is None:
        lowest = 0 if highest is None else min(0, highest - SPREAD)
    if highest is None:
        highest = lowest + SPREAD
    if math.ceil(lowest) > highest:
        return rng.uniform(lowest, highest)
    return rng.randint(math.ceil(lowest), math.floor(highest))
