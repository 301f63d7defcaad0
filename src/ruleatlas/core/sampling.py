"""Random actions, for playouts and practice bots, and the fair draws of chance."""

from random import Random
from typing import TYPE_CHECKING, Any

from ruleatlas.core.offers import Opening, openings
from ruleatlas.core.rulebook import Offer
from ruleatlas.core.schemas import domain
from ruleatlas.core.values import Json, detached

if TYPE_CHECKING:
    from ruleatlas.core.ruleset import Ruleset

OPTIONAL_RATE = 0.15
RARE_WEIGHT = 0.05


def suggest(rules: "Ruleset[Any]", data: Any, rng: Random, actor: int | None, unruly: bool) -> Offer | None:
    candidates = [
        opening
        for opening in openings(rules, data, actor)
        if opening.action.weight and (unruly or not opening.action.rare)
    ]
    if not candidates:
        return None
    weights = [each.action.weight * (RARE_WEIGHT if each.action.rare else 1) for each in candidates]
    [opening] = rng.choices(candidates, weights)
    return _sample(opening, rng)


def due_chance(rules: "Ruleset[Any]", data: Any, rng: Random) -> Offer | None:
    due = (opening for opening in openings(rules, data, None) if opening.action.role == "chance")
    return next(filter(None, (_sample(opening, rng) for opening in due)), None)


def _sample(opening: Opening, rng: Random) -> Offer | None:
    action = opening.action
    if action.sample:
        params = opening.ask(action.sample, rng)
    elif action.choices:
        params = rng.choice(list(opening.ask(action.choices)) or [None])
    else:
        schemas = opening.schemas()
        params = None if schemas is None else random_params(schemas, rng, leave_out=action.only_in_prelude)
    return None if params is None else opening.offer(detached(params))


def random_params(schemas: dict[str, Json], rng: Random, leave_out: tuple[str, ...] = ()) -> Json:
    """Parameters that fit their schemas, though the rules may still refuse them."""
    return {
        name: random_value(schema, rng)
        for name, schema in schemas.items()
        if name not in leave_out and (not schema.get("optional") or rng.random() < OPTIONAL_RATE)
    }


def random_value(schema: Json, rng: Random) -> Any:
    if schema.get("nullable") and rng.random() < OPTIONAL_RATE:
        return None
    match schema["type"]:
        case "array":
            shortest = schema.get("minItems", 0)
            longest = min(schema.get("maxItems", shortest + 4), shortest + 4)
            return [random_value(schema["items"], rng) for _ in range(rng.randint(shortest, longest))]
        case "object":
            return random_params(schema["properties"], rng)
        case "string":
            return str(rng.randint(1, 12)).zfill(schema.get("minLength", 1))[: schema.get("maxLength")]
    values: Any = domain(schema)
    if values is None:
        lowest: Any = schema.get("minimum", min(0, schema.get("maximum", 0)))
        return min(lowest + rng.randint(0, 10), schema.get("maximum", lowest + 10))
    return rng.choice(values)
